"""Plans and runs studies of accuracy, in which a function without a target is its own."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager

from fpsem.batch.pairing import Names, Notice, defined_name, has_own_pair
from fpsem.batch.plan import Plan
from fpsem.errors import FpsemError, InputError, UndecidedError, suggestion
from fpsem.ir.program import Module
from fpsem.ir.types import FloatType, element_type, members_of
from fpsem.spec.model import Spec
from fpsem.studies.accuracy.results import METRICS, REFERENCES, AccuracyResult, Progress
from fpsem.workers.pool import core_count

ACCURACY_TIMEOUT = 60.0


class AccuracyPlan(Plan):
    keeps_unchanged = True

    def _pairs(
        self, source: Module, target: Module | None
    ) -> Iterable[Names | InputError | Notice]:
        ours, theirs = self.selection.source_function, self.selection.target_function
        if target or theirs or has_own_pair(source) or not source.definitions():
            return super()._pairs(source, target)
        if ours:
            return [(defined_name(source, ours),) * 2]
        names = [
            name
            for name, function in source.definitions().items()
            if any(isinstance(element_type(t), FloatType) for t in members_of(function.result))
        ]
        return [(name, name) for name in names or source.definitions()]


def no_progress(steps: int) -> AbstractContextManager[Callable[[], None]]:
    return contextlib.nullcontext(lambda: None)


def run_studies(
    plan: Plan,
    spec: Spec,
    ranges: Mapping[str, str],
    metric: str,
    against: str,
    jobs: int | None,
    progress: Progress = no_progress,
) -> Iterator[AccuracyResult | FpsemError]:
    """One answer for each task. An error is given, not raised, so that the rest still run."""
    for word, known, what in ((metric, METRICS, "metric"), (against, REFERENCES, "reference")):
        if word not in known:
            raise InputError(f"unknown {what} '{word}'; there are {', '.join(known)}")
    ranges = {name.removeprefix("%"): text for name, text in ranges.items()}
    _require_parameters(plan, ranges)
    try:
        from fpsem.studies.accuracy.study import Request, study
    except ImportError as error:
        if error.name != "flint":
            raise
        raise InputError("install fpsem[accuracy] to measure accuracy") from None
    request = Request(ranges, metric, against, jobs or core_count())
    for task in plan.tasks:
        try:
            yield study(task, spec, request, progress)
        except UndecidedError as error:
            yield UndecidedError(f"@{task.source.function.name}: {error.message}", error.location)
        except FpsemError as error:
            yield error


def _require_parameters(plan: Plan, names: Iterable[str]) -> None:
    functions = [task.source.function for task in plan.tasks]
    if not functions or any(function.unsupported for function in functions):
        return
    known = dict.fromkeys(each.name for function in functions for each in function.parameters)
    for name in names:
        if name not in known:
            listed = f"; there are {', '.join(known)}" if known else ""
            raise InputError(f"no parameter is named '{name}'{suggestion(name, known) or listed}")
