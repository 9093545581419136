"""Runs the optimiser under test on many functions at once."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fpsem.batch.passes import Optimised
from fpsem.deadline import Deadline
from fpsem.errors import FpsemError
from fpsem.hunt.cases import SOURCE, Case, case_of
from fpsem.hunt.forms import differ
from fpsem.records import evolve
from fpsem.studies.tasks import Side, side_of
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_module
from fpsem.syntax.mlir.printer import print_function
from fpsem.tools import ToolError, find_tool, run_tool

HANG_SECONDS = 10.0  # for one function, which normally takes milliseconds
_PROBES = {
    "llvm": "define float @src(float %x) {\n  ret float %x\n}\n",
    "mlir": "func.func @src(%x: f32) -> f32 {\n  return %x : f32\n}\n",
}


class Change(NamedTuple):
    """Both sides as they were read back from text, so what is checked is what the tool saw."""

    source: Side
    target: Side

    @property
    def case(self) -> Case:
        return case_of(self.source.module, self.source.function.name)


class Failure(NamedTuple):
    kind: str  # crash, hang, or refusal, which is an orderly error and no fault of the tool's
    message: str


Outcome = Change | Failure | None  # None if the function is as it was


def text_of(cases: Sequence[Case], language: str) -> str:
    """One case is named @src, and several @src0, @src1 and so on."""
    functions = [evolve(case.function, name=name) for case, name in _named(cases)]
    if language == "mlir":
        return "\n".join(map(print_function, functions))
    return print_module([*functions, *(each for case in cases for each in case.declarations)])


def case_from(text: str, language: str) -> Case:
    return case_of(read_text(text, "<hunt>", language), SOURCE)


def _named(cases: Sequence[Case]) -> list[tuple[Case, str]]:
    return [(case, f"{SOURCE}{at if len(cases) > 1 else ''}") for at, case in enumerate(cases)]


class Optimiser:
    def __init__(self, language: str, passes: str, tool: str | None) -> None:
        """Raise InputError unless the tool takes these passes."""
        self.language, self._passes = language, passes
        self._path = find_tool("opt" if language == "llvm" else "mlir-opt", tool)
        self.name = os.path.basename(self._path)
        self.command = self.optimise(_PROBES[language]).command
        lines = run_tool([self._path, "--version"], timeout=HANG_SECONDS).splitlines()
        versions = [line for line in lines if re.search("version", line, re.IGNORECASE)]
        self.version = (versions or lines or ["unknown version"])[0].strip()

    def optimise(self, text: str, seconds: float = HANG_SECONDS) -> Optimised:
        source = read_text(text, "<hunt>", self.language)
        return Optimised(source, text, self._passes, self._path, seconds)

    def run(self, cases: Sequence[Case], deadline: Deadline) -> Iterator[Outcome]:
        """In order. A batch that fails is halved until the functions at fault stand alone."""
        if not cases:
            return
        deadline.check()
        # A batch that is merely slow is split too, which does no harm.
        limit = HANG_SECONDS if len(cases) == 1 else HANG_SECONDS * (0.2 + len(cases) / 500)
        try:
            seconds = min(limit, deadline.on_the_clock)
            result = self.optimise(text_of(cases, self.language), seconds)
        except FpsemError as error:
            failure = _failure(error)
        else:
            yield from (_outcome(result, name) for _, name in _named(cases))
            return
        if failure.kind == "hang":
            deadline.check()
        if len(cases) == 1:
            yield failure
        else:
            yield from self.run(cases[: len(cases) // 2], deadline)
            yield from self.run(cases[len(cases) // 2 :], deadline)


def _outcome(result: Optimised, name: str) -> Outcome:
    if name not in result.module.functions or not result.module.functions[name].is_defined:
        return Failure("refusal", "the function is missing from the output")
    change = Change(side_of(result.source, name), side_of(result.module, name))
    return change if differ(change.source.function, change.target.function) else None


def _failure(error: FpsemError) -> Failure:
    if not isinstance(error, ToolError):
        return Failure("refusal", error.message)
    if error.kind == "missing":
        raise error
    return Failure(error.kind, error.summary)
