"""Gives each FileCheck capture of a value, a block or a type the name that it has in IR."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fpsem.batch.filecheck.directives import CAPTURE
from fpsem.errors import UnsupportedError
from fpsem.ir.editing import Names

LABEL = re.compile(r'([-\w$.]+|"[^"]*"):')
ENTRY = ".entry"  # for a first block that has no label
_VARIABLE = re.compile("\0([0-9]+)\0")  # stands for a capture until all have been seen


def capture_name(name: str) -> str:
    """As update_test_checks.py names the capture of a local value."""
    if name.isdigit():
        return f"TMP{name}"
    return re.sub(r"[.-]", "_", re.sub(r"^\.", "DOT", name.strip('"'))).upper()


def with_names(lines: Sequence[str], parameters: Sequence[str], types: Sequence[str]) -> list[str]:
    """`lines` are a header and a body. `parameters` are those that the header does not capture."""
    captures: list[str] = []
    latest: dict[str, int] = {}
    patterns: list[str | None] = []  # with the sigil, even if that stands before the capture

    def variable(found: re.Match[str]) -> str:
        name, pattern = found["name"], found["pattern"]
        if pattern is not None or name not in latest:
            latest[name] = len(captures)
            captures.append(name)
            has_sigil = found.string.endswith("%", 0, found.start())
            patterns.append(pattern and "%" * has_sigil + pattern)
        return f"\0{latest[name]}\0" + (":" if pattern and pattern.endswith(":") else "")

    marked = [CAPTURE.sub(variable, line).replace("%\0", "\0") for line in lines]
    names = _names(marked, captures, patterns, parameters, types)

    def spelled(found: re.Match[str]) -> str:
        name = names[int(found[1])]
        name = name if re.fullmatch(r'[-\w$.]+|".*"', name) else f'"{name}"'
        return name if found.string == found[0] + ":" else f"%{name}"

    return [_VARIABLE.sub(spelled, line) for line in marked]


def _names(
    lines: Sequence[str],
    captures: Sequence[str],
    patterns: Sequence[str | None],
    parameters: Sequence[str],
    types: Sequence[str],
) -> dict[int, str]:
    text = "\n".join(lines[1:])
    labels = [found[1] for line in lines if (found := LABEL.fullmatch(line))]
    defined = {int(number) for number in re.findall("(?m)^\0([0-9]+)\0(?: =|:$)", text)}
    blocks = {int(number) for number in re.findall("label \0([0-9]+)\0", text)}
    incoming = re.findall(r"(?m)= phi .*", text)
    blocks |= {int(each) for phi in incoming for each in re.findall(", \0([0-9]+)\0 ?]", phi)}
    in_header = {int(number) for number in _VARIABLE.findall(lines[0])}
    fresh = Names()
    fresh.taken.update(parameters, labels, types, re.findall(r"%([-\w$.]+)", "\n".join(lines)))
    _require_numbering(lines, captures)
    local = {number for number, each in enumerate(patterns) if each and each.startswith("%")}
    names: dict[int, str] = {}
    for number, capture in enumerate(captures):
        among = labels if number in blocks else [*parameters, *types]
        known = [name for name in among if capture_name(name) == capture]
        may_be_local = number in local or patterns[number] in (None, ".*", ".+")
        if number not in defined and len(known) == 1 and may_be_local:
            names[number] = known[0]
        elif number in defined or number in in_header:
            names[number] = fresh.fresh(capture.lower().replace("$", ""))
    _bind_the_rest(lines, captures, names, blocks, local, parameters)
    return names


def _bind_the_rest(
    lines: Sequence[str],
    captures: Sequence[str],
    names: dict[int, str],
    blocks: set[int],
    local: set[int],
    parameters: Sequence[str],
) -> None:
    """A capture that is named after nothing is bound only if there is one thing that it can be."""
    left = [number for number in range(len(captures)) if number not in names]
    values = [number for number in left if number not in blocks]
    used = {*names.values(), *re.findall(r"%([-\w$.]+)", "\n".join(lines[1:]))}
    if len(values) == len(parameters) == 1 and values[0] in local and parameters[0] not in used:
        names[values[0]] = parameters[0]
    entries = [number for number in left if number in blocks]
    if len(entries) == 1 and not lines[1].endswith(":"):
        names[entries[0]] = ENTRY
    for number in left:
        if number not in names:
            raise UnsupportedError(f"cannot tell what [[{captures[number]}]] stands for")


def _require_numbering(lines: Sequence[str], captures: Sequence[str]) -> None:
    """`[[TMP3]]` is the block `3:` only while the script has not kept names from an older run."""
    if not any(re.fullmatch("[0-9]+:", line) for line in lines):
        return
    text = _VARIABLE.sub(lambda found: captures[int(found[1])], "\n".join(lines))
    defined = re.findall(r"(?m)^(?:TMP([0-9]+) =|([0-9]+):$)", text)
    numbers = [int(value or block) for value, block in defined]
    if "label TMP" in text and numbers != sorted(set(numbers)):
        raise UnsupportedError("the captures are not numbered as the blocks are")
