"""Finds and runs outside programs, such as opt and llvm-dis."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from fpsem.errors import InputError
from fpsem.limits import MAX_FILE_BYTES, TOOL_TIMEOUT_SECONDS
from fpsem.processes import FloodError, communicate, started

_LONGEST_COMPLAINT = 300


class ToolError(InputError):
    """A program failed. `kind` is missing, hang, crash, or refusal, which is an orderly error.

    To print without end is to hang.
    """

    def __init__(self, kind: str, summary: str, advice: str) -> None:
        super().__init__(f"{summary}; {advice}")
        self.args = self.kind, self.summary, self.advice = kind, summary, advice


class Finished(NamedTuple):
    status: int  # a signal's number, negated
    output: str
    errors: str


def find_tool(name: str, explicit: str | None = None) -> str:
    """Return the path of `explicit`, else of the newest `name` or `name-N` on PATH."""
    if explicit is not None:
        path = shutil.which(os.path.expanduser(explicit))
        if path is None:
            raise InputError(f"'{explicit}' is not a program that can be run; give {name}'s path")
        return path
    plain = shutil.which(name)
    for version, candidate in sorted(_versioned(name), reverse=True):
        path = shutil.which(candidate)
        if path is not None:
            # A distribution's plain name is often its oldest release, and a developer's the newest.
            return path if plain is None or _is_older(plain, version[0]) else plain
    if plain is not None:
        return plain
    raise InputError(
        f"cannot find '{name}' or '{name}-<version>'; install it, or add its folder to PATH"
    )


def as_typed(path: str) -> str:
    """The shortest words with which a shell finds this very program, from any folder."""
    name = os.path.basename(path)
    return name if shutil.which(name) == os.path.abspath(path) else os.path.abspath(path)


def _is_older(path: str, release: int) -> bool:
    try:
        match = re.search(r"version ([0-9]{1,9})", run_tool([path, "--version"], timeout=10))
    except InputError:
        return False
    return match is not None and int(match[1]) < release


def _versioned(name: str) -> set[tuple[tuple[int, ...], str]]:
    pattern = re.compile(re.escape(name) + r"-([0-9]+(?:\.[0-9]+)*)(?:\.exe)?")
    found = set()
    for folder in os.get_exec_path():
        with contextlib.suppress(OSError):
            for entry in os.listdir(folder or os.curdir):
                if match := pattern.fullmatch(entry):
                    found.add((tuple(map(int, match[1].split("."))), entry))
    return found


def run_process(
    argv: Sequence[str],
    input: str | bytes | None = None,
    timeout: float = TOOL_TIMEOUT_SECONDS,
    *,
    keeps_errors: bool = False,
    **environment: str,
) -> Finished:
    """Run a program to its end, whatever its status. Raise `ToolError` if it has none."""
    data = input.encode(errors="surrogateescape") if isinstance(input, str) else input or b""
    try:
        with started(argv, os.environ | environment) as process:
            output, errors = communicate(process, data, timeout, MAX_FILE_BYTES, keeps_errors)
    except FloodError:
        summary = f"{os.path.basename(argv[0])} printed more than {MAX_FILE_BYTES >> 20} MiB"
        raise ToolError("hang", summary, "try it on a smaller input") from None
    except subprocess.TimeoutExpired:
        summary = f"{os.path.basename(argv[0])} did not finish in {timeout:g} seconds"
        raise ToolError("hang", summary, "try it on a smaller input") from None
    except (OSError, ValueError) as error:
        summary = f"cannot run '{argv[0]}': {getattr(error, 'strerror', None) or error}"
        raise ToolError("missing", summary, "check that it is installed") from None
    text = output.decode(errors="surrogateescape")
    return Finished(process.returncode, text, errors.decode(errors="replace"))


def run_tool(
    argv: Sequence[str], input: str | bytes | None = None, timeout: float = TOOL_TIMEOUT_SECONDS
) -> str:
    """Return what a program prints. Every way of failing is a `ToolError` of one line."""
    status, output, errors = run_process(argv, input, timeout)
    if status == 0:
        return output
    name, complaint = os.path.basename(argv[0]), _complaint(errors)
    if status < 0:
        summary = f"{name} crashed ({_signal_name(-status)}){complaint}"
        raise ToolError("crash", summary, "run it by hand to see why, or try another release")
    summary = f"{name} failed with status {status}{complaint}"
    raise ToolError("refusal", summary, "check its input and options, and that it is recent enough")


def _complaint(stderr: str) -> str:
    """The line most likely to say what went wrong."""
    lines = [line.strip() for line in stderr.splitlines() if line.strip()]
    telling = [line for line in lines if re.search("error|assert", line, re.IGNORECASE)] or lines
    if not telling:
        return ""
    return ": " + "".join(c if c.isprintable() else " " for c in telling[0][:_LONGEST_COMPLAINT])


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"


def shell_script(command: str, input: str) -> str:
    """Lines to paste into a shell, which give a command its input."""
    return f"{command} <<'EOF'\n{input.rstrip()}\nEOF"
