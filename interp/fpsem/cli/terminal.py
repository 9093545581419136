"""Everything that reaches the user's terminal goes through here."""

from __future__ import annotations

import contextlib
import functools
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import TextIO, TypeVar

from fpsem.errors import (
    FpsemError,
    InternalError,
    Location,
    UndecidedError,
    UnsupportedError,
    is_out_of_memory,
)

Subject = TypeVar("Subject")

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_LONGEST_EXCERPT = 160
_BAR_WIDTH = 40
_hide_progress: list[Callable[[], None]] = []


def prepare() -> None:
    """Neither a closed stream nor a name that its encoding lacks may stop the command."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # otherwise a worker's pipe would take its descriptor
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def sanitise(text: str) -> str:
    """Spell out the characters with which an input could move the cursor or forge a line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(text: str, *styles: str, stream: TextIO | None = None) -> str:
    """Sanitised text, in colour if its stream (by default, standard output) shows colour."""
    text = sanitise(text)
    if not (text and styles and is_terminal(stream or sys.stdout)) or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{text}\x1b[0m"


def write(*lines: str, stream: TextIO | None = None) -> None:
    """Print lines that are already painted or sanitised."""
    for hide in _hide_progress:
        hide()
    print(*lines, sep="\n", file=stream or sys.stdout, flush=True)


def write_json(data: object) -> None:
    import json

    write(json.dumps(data))


def note(message: str, label: str = "fpsem") -> None:
    """A line for people, on standard error."""
    write(f"{paint(label + ':', 'bold', stream=sys.stderr)} {sanitise(message)}", stream=sys.stderr)


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """In place of Python's own form, which quotes fpsem's source."""
    note(str(message), "warning")


def last_words(say: Callable[[Subject], None], subject: Subject) -> None:
    """Failing to say why a command failed must not change its status to 1, which is `invalid`."""
    with contextlib.suppress(Exception):
        say(subject)


def report_error(error: FpsemError) -> None:
    """`file:line:column: error: message`, then the line with a caret."""
    kinds = {
        InternalError: "internal error",
        UnsupportedError: "unsupported",
        UndecidedError: "unknown",
    }
    kind = next((name for type, name in kinds.items() if isinstance(error, type)), "error")
    place = paint(f"{error.location or 'fpsem'}:", "bold", stream=sys.stderr)
    label = paint(f"{kind}:", "bold", "red", stream=sys.stderr)
    lines = [f"{place} {label} {sanitise(error.message)}"]
    if isinstance(error, InternalError):
        lines.append("This is a bug in fpsem. Please report it, with the input.")
    elif error.location and error.location.text.strip():
        lines += _excerpt(error.location)
    write(*lines, stream=sys.stderr)


def report_unexpected(error: Exception) -> None:
    if is_out_of_memory(error):
        error.__traceback__ = error.__context__ = None  # their frames hold what filled it
        report_error(FpsemError("out of memory; give fpsem more, or a smaller input"))
    elif isinstance(error, OSError) and error.strerror:  # a full disk or a limit, and no bug
        subject = f"{error.filename}: " if error.filename else ""
        report_error(FpsemError(subject + error.strerror))
    else:
        from fpsem.workers.child import describe_exception

        report_error(InternalError(describe_exception(error)))


def _excerpt(location: Location) -> list[str]:
    import unicodedata

    text, column = location.text.replace("\t", " ").rstrip(), max(location.column - 1, 0)
    start = max(0, column - _LONGEST_EXCERPT // 2) if len(text) > _LONGEST_EXCERPT else 0
    before = sanitise(text[start:column])
    width = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in before)
    caret = paint("^", "bold", "green", stream=sys.stderr)
    return [sanitise(text[start : start + _LONGEST_EXCERPT]), " " * width + caret]


@contextlib.contextmanager
def progress(total: int, description: str = "checking") -> Iterator[Callable[[], None]]:
    """Give a function to call as each piece is done. Only a terminal shows the bar."""
    if total < 2 or not is_terminal(sys.stderr):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress_bar import ProgressBar

    # rich's live display needs a thread, which forbids forking, and redraws more slowly than a
    # pair is decided.
    console, done = Console(stderr=True), 0
    width = max(1, min(_BAR_WIDTH, console.width - len(f"{description} {total}/{total}") - 2))

    @functools.cache
    def bar(filled: int) -> str:
        with console.capture() as captured:
            console.print(ProgressBar(width, filled, width), end="")
        return captured.get()

    def show(line: str = "") -> None:
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    def advance(count: int = 1) -> None:
        nonlocal done
        done += count
        show(f"{description} {done}/{total} {bar(done * width // total)}")

    _hide_progress.append(show)
    try:
        advance(0)
        yield advance
    finally:
        _hide_progress.pop()()
