"""Turns what a user gives as MLIR's passes into the arguments of mlir-opt, or of a tool like it."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from fpsem.errors import InputError
from fpsem.records import NamedTuple
from fpsem.tools import run_process

_LISTED = re.compile(r"^ {6}--([\w-]+) ", re.MULTILINE)  # `--help` indents a pass's options further


class _Pass(NamedTuple):
    name: str
    options: str = ""

    def in_pipeline(self) -> str:
        return f"{self.name}{{{self.options}}}" if self.options else self.name


def arguments_for(passes: str, command: Sequence[str]) -> list[str]:
    """From the tool's own options, a textual pipeline, or a list such as `canonicalize,cse`."""
    passes = passes.strip()
    if passes.startswith("builtin.module("):
        return [f"--pass-pipeline={passes}"]
    if _is_pipeline(passes):
        return [f"--pass-pipeline=builtin.module({passes})"]
    listed = _listed(passes, command)
    return [f"--{name}={options}" if options else f"--{name}" for name, options in listed]


def nested_arguments_for(passes: str, command: Sequence[str]) -> list[str] | None:
    """For a list with a pass that runs only on a function, and that the tool will not nest."""
    if _is_pipeline(passes.strip()):
        return None
    known, others, steps = _known(command[0]), [], []
    for each in _listed(passes, command):
        if each.name not in known:
            others.append(f"--{each.name}={each.options}".removesuffix("="))
            continue
        step = each.in_pipeline()
        probe = run_process([*command, f"--pass-pipeline=builtin.module({step})"], "module {}")
        is_misplaced = "PassManager intended to run on" in probe.errors
        steps.append(f"func.func({step})" if is_misplaced else step)
    return [*others, f"--pass-pipeline=builtin.module({','.join(steps)})"] if steps else None


def _is_pipeline(passes: str) -> bool:
    """Brackets in the options of a pass do not nest anything."""
    return not passes.startswith("-") and any(
        re.match(r"[\w.-]+\(", piece) for piece in _split(passes, lambda each: each in ", \t\n")
    )


def _listed(passes: str, command: Sequence[str]) -> list[_Pass]:
    found: list[_Pass] = []
    for word in _split(passes, str.isspace):
        is_open = False  # the options before are bare, so a comma may be one of theirs
        for piece in _split(word, ",".__eq__):
            match = re.fullmatch(r"-*([\w.-]*)(?:\{(.*)\}|=?(.*))", piece, re.DOTALL)
            assert match
            name, braced, assigned = match.groups()
            if is_open and name not in _known(command[0]):
                found[-1] = found[-1]._replace(options=f"{found[-1].options},{_unquoted(piece)}")
            else:
                found.append(_Pass(name, _unquoted(assigned) if braced is None else braced))
                is_open = bool(assigned) and assigned[-1] not in "\"'"
    return found


def _split(text: str, separates: Callable[[str], bool]) -> Iterator[str]:
    """At each separator that is outside all quotes and brackets."""
    depth, quote, start = 0, "", 0
    for at, character in enumerate(text):
        if quote:
            quote = "" if character == quote else quote
        elif character in "\"'":
            quote = character
        elif character in "({[)}]":
            depth += 1 if character in "({[" else -1
        elif depth == 0 and separates(character):
            yield from filter(None, [text[start:at]])
            start = at + 1
    if depth or quote:
        raise InputError(f"cannot read the passes '{text}': a quote or a bracket is not closed")
    yield from filter(None, [text[start:]])


def _unquoted(text: str) -> str:
    return " ".join(shlex.split(text))


@cache
def _known(tool: str) -> frozenset[str]:
    """The tool's passes and pipelines."""
    return frozenset(_LISTED.findall(run_process([tool, "--help"]).output))
