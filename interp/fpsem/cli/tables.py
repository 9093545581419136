"""Tables of verdicts, for a terminal or as Markdown."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from fpsem.cli.terminal import paint, sanitise
from fpsem.cli.verdicts import COLOURS
from fpsem.explain.results import CheckResult

_GAP = "  "
_NARROWEST_NAME = 12
_NARROWEST_REMARK = 16
_WIDTH_OF_A_PIPE = 100


def row_names(results: Sequence[CheckResult]) -> list[str]:
    """The shortest that tell the pairs apart: by file, by function, or by both."""
    files = Counter(result.file for result in results)
    folders = zip(*(file.split(os.sep)[:-1] for file in files), strict=False)
    shared = list(itertools.takewhile(lambda names: len(set(names)) == 1, folders))
    sources = Counter((result.file, result.function) for result in results)
    targets = {(result.target_file, result.target_function) for result in results}
    names = []
    for result in results:
        file = os.sep.join(result.file.split(os.sep)[len(shared) :])
        function = f"@{result.function}"
        key = result.file, result.function
        if sources[key] > 1 or key in targets:
            elsewhere = result.target_file != result.file
            function += f" => {os.path.basename(result.target_file) if elsewhere else ''}"
            function += f"{' ' if elsewhere else ''}@{result.target_function}"
        if function == "@src" and files[result.file] == 1:
            names.append(file)
        else:
            names.append(function if len(files) == 1 else f"{file} {function}")
    return names


def text(header: Sequence[str], body: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name that is too long gets a line of its own, and the last column wraps.

    Where even a word of that column does not fit, it goes below the row.
    """
    rows = [[sanitise(cell) for cell in row] for row in (header, *body)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    room = _width()
    room -= sum(widths[1:-1]) + len(_GAP) * (len(widths) - 1)
    widths[0] = min(widths[0], max(room - min(widths[-1], _NARROWEST_REMARK), _NARROWEST_NAME))
    remark_width = max(room - widths[0], len(header[-1]))
    indent = " " * (sum(widths[:-1]) + len(_GAP) * (len(widths) - 1))
    for position, (name, *cells, remark) in enumerate(rows):
        if len(name) > widths[0]:
            yield name
            name = ""
        parts = [
            paint(cell, COLOURS.get(cell, "bold") if position else "bold")
            + " " * (width - len(cell))
            for cell, width in zip(cells, widths[1:-1], strict=True)
        ]
        styles = () if position else ("bold",)
        is_below = any(len(word) > remark_width for word in remark.split())
        first, *rest = textwrap.wrap(
            "" if is_below else remark, remark_width, break_long_words=False, break_on_hyphens=False
        ) or [""]
        start = paint(name, *styles) + " " * (widths[0] - len(name))
        yield _GAP.join([start, *parts, paint(first, *styles)]).rstrip()
        yield from (indent + line for line in rest)
        yield from wrapped(f"  {header[-1]} {remark}") if is_below else ()


def wrapped(note: str) -> list[str]:
    return textwrap.wrap(note, _width(), subsequent_indent="  ", break_on_hyphens=False)


def _width() -> int:
    return shutil.get_terminal_size((_WIDTH_OF_A_PIPE, 0)).columns


def markdown(header: Sequence[str], body: Sequence[Sequence[str]]) -> Iterator[str]:
    yield _markdown_row(list(map(escape, header)))
    yield _markdown_row(["---"] * len(header))
    for name, *cells in body:
        # As code, a function's name does not mention the user of that name in a forum.
        code = sanitise(name).replace("|", "\\|").replace("`", "'")
        yield _markdown_row([f"`{code}`", *map(escape, cells)])


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|]", r"\\\g<0>", sanitise(text))
