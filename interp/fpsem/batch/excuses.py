"""Groups the invalid pairs of a run by the reading that would accept them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from fpsem.batch.jobs import AS_IR
from fpsem.checker.decide import decide
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import UnsupportedError
from fpsem.explain.results import CheckResult
from fpsem.records import NamedTuple
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.readings import as_options, in_practice
from fpsem.studies.tasks import Options, Task, map_tasks
from fpsem.studies.variants import RIGHT

NONE, UNDECIDED = "none", "undecided"
_SHARE = 0.3  # of the time that is left, for one reading


class _Wrong(NamedTuple):
    task: Task
    consulted: tuple[str, ...]  # the policies that the counterexample met

    @property
    def options(self) -> Options:
        return self.task.options


def with_tasks(
    results: Iterable[CheckResult], tasks: Iterable[Task]
) -> list[tuple[Task, CheckResult]]:
    by_names = {
        (
            ours.module.file.removesuffix(AS_IR),
            ours.function.name,
            theirs.module.file,
            theirs.function.name,
        ): task
        for task in tasks
        for ours, theirs in [task[:2]]
    }
    keys = ((r, (r.file, r.function, r.target_file, r.target_function)) for r in results)
    return [(by_names[key], result) for result, key in keys if key in by_names]


def grouped(
    wrong: Sequence[tuple[Task, CheckResult]], spec: Spec, jobs: int | None, scheduler: str | None
) -> dict[str, list[CheckResult]]:
    """By the options under which a check accepts them, the largest group first. UNDECIDED and NONE
    come last."""
    items = [
        _Wrong(task, tuple(result.counterexample.policies if result.counterexample else ()))
        for task, result in wrong
    ]
    groups: dict[str, list[CheckResult]] = {}
    with contextlib.closing(map_tasks(partial(_excuse, spec), items, jobs, scheduler)) as reports:
        for (_, result), (_, report) in zip(wrong, reports, strict=True):
            key = report.answer if isinstance(report.answer, str) else UNDECIDED
            groups.setdefault(key, []).append(result)
    order = sorted(groups, key=lambda key: (key == NONE, key == UNDECIDED, -len(groups[key]), key))
    return {key: groups[key] for key in order}


def _excuse(spec: Spec, item: _Wrong) -> Iterator[str]:
    """It tries only readings that a profile has: `snan=ub` would excuse much, and mean little."""
    options, deadline = item.options, Deadline(item.options.timeout)
    reading = Reading(spec, options.profile, options.policies)
    verdicts = []

    def accepts(changes: dict[str, str]) -> bool:
        with contextlib.suppress(UnsupportedError):
            changed = reading.with_policies(changes)
            pair = make_pair(changed, item.task.source, item.task.target, options.settings)
            verdicts.append(decide(pair, deadline.share(_SHARE)).verdict)
            return verdicts[-1] in RIGHT
        return False

    lenient = in_practice(reading)
    if lenient and accepts(lenient):
        yield as_options(reading, lenient)
        singles = ({name: value} for name, value in lenient.items())
        yield as_options(reading, next((each for each in singles if accepts(each)), lenient))
        return
    held = {each: None for profile in spec.profiles.values() for each in profile.policies.items()}
    for name, value in held:
        is_new = name not in lenient and value != reading.policies[name]
        if name in item.consulted and is_new and accepts({name: value}):
            yield as_options(reading, {name: value})
            return
    yield UNDECIDED if "unknown" in verdicts else NONE
