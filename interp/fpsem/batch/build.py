"""Checks any number of files, some at a time, so that a whole build need not fit in memory."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fpsem import limits
from fpsem.batch.checking import answered
from fpsem.batch.files import Files, is_c
from fpsem.batch.inputs import Selection, load, with_passes_run
from fpsem.batch.plan import Plan
from fpsem.errors import FpsemError, InputError, InternalError
from fpsem.explain.results import CheckResult
from fpsem.records import NamedTuple, evolve
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Options
from fpsem.workers.pool import core_count, map_limited
from fpsem.workers.worker import Report

if TYPE_CHECKING:
    from fpsem.batch.cache import ResultCache

_FILES_AT_A_TIME = 64  # at least
_FILES_FOR_EACH_WORKER = 8
_READING_SECONDS = 5 * limits.TOOL_TIMEOUT_SECONDS  # for clang, opt, and reading what they print


class Unit(NamedTuple):
    """What one file, or one pair of files, came to."""

    file: str
    plan: Plan
    key: str | None = None  # under which its results are to be kept
    results: Sequence[CheckResult] = ()  # those that were kept, in place of its jobs


class Wave(NamedTuple):
    units: list[Unit]
    errors: list[FpsemError]
    notices: list[str]

    @property
    def size(self) -> int:
        return sum(len(unit.plan.jobs) + len(unit.results) for unit in self.units)


class Build:
    def __init__(
        self,
        paths: Sequence[str],
        options: Options,
        selection: Selection,
        workers: int | None = None,
        cache: ResultCache | None = None,
    ) -> None:
        self._workers, self._cache = workers or core_count(), cache
        self._whole = Plan(options, selection)  # it gathers all but the jobs
        self._read = partial(_read, options=options, selection=selection, cache=cache)
        self._checked = 0
        self.files = self._whole.files_in(paths)
        size = max(_FILES_AT_A_TIME, _FILES_FOR_EACH_WORKER * self._workers)
        self.parts = [self.files[at : at + size] for at in range(0, len(self.files) or 1, size)]
        self._left, self._pairs, self._told = len(self.parts), 0, (0, 0)

    @property
    def unchanged(self) -> int:
        return self._whole.unchanged

    def plan(self, part: list[Files], advance: Callable[[], None] = lambda: None) -> Wave:
        """Each of `parts` is to be planned in turn. `advance` is called after each file."""
        whole, units = self._whole, []
        with contextlib.closing(self._units(part)) as found:
            for unit in found:
                units.append(unit)
                whole.errors += unit.plan.errors
                whole.notices += self._notices(unit)
                whole.unchanged += unit.plan.unchanged
                whole.seen |= unit.plan.seen
                self._pairs += len(unit.plan.jobs) + len(unit.results)
                advance()
        self._left -= 1
        if not self._left:
            whole.finish(self._pairs)
        (errors, notices), self._told = self._told, (len(whole.errors), len(whole.notices))
        return Wave(units, whole.errors[errors:], whole.notices[notices:])

    def answers(
        self, wave: Wave, spec: Spec, scheduler: str | None = None
    ) -> Generator[CheckResult | FpsemError, None, None]:
        """In the order of the input."""
        jobs = (job for unit in wave.units for job in unit.plan.jobs)
        answers = answered(jobs, spec, self._workers, scheduler, self._checked + 1)
        self._checked += wave.size
        with contextlib.closing(answers):
            for _, plan, key, kept in wave.units:
                yield from (evolve(result, cached=True) for result in kept)
                results = []
                for own, (job, answer) in zip(plan.jobs, answers, strict=False):
                    results += [answer] if job is own and isinstance(answer, CheckResult) else []
                    yield answer
                if key and len(results) == len(plan.jobs) and not plan.errors:
                    self._keep(key, plan, results)
            yield from (answer for _, answer in answers)  # none, but it may raise an interrupt
        if self._cache and not self._left:
            self._cache.prune()

    def _keep(self, key: str, plan: Plan, results: list[CheckResult]) -> None:
        from fpsem.batch.cache import Entry

        assert self._cache is not None
        self._cache.write(key, Entry(results, plan.notices, plan.unchanged, plan.seen))

    def _notices(self, unit: Unit) -> list[str]:
        is_alone = len(self.files) == 1
        return [
            text if is_alone or unit.file in text else f"{unit.file}: {text}"
            for text in unit.plan.notices
        ]

    def _units(self, part: list[Files]) -> Generator[Unit, None, None]:
        """Reading is left to workers where it means waiting for tools."""
        sources = [files.source for files in part]
        has_tools = self._whole.selection.passes is not None or any(map(is_c, sources))
        if not has_tools or min(len(part), self._workers) < 2 or "-" in sources:
            yield from (unit for files in part for unit in self._read(files))
            return
        reports = map_limited(self._read, part, lambda _: _READING_SECONDS, self._workers)
        with contextlib.closing(reports):
            for files, report in reports:
                yield report.answer or self._lost(files.source, report)

    def _lost(self, file: str, report: Report) -> Unit:
        plan = Plan(self._whole.options, self._whole.selection)
        if report.failure == "exception":
            plan.errors.append(InternalError(f"while reading {file}: {report.detail}"))
        else:
            cause = {"timeout": "out of time", "memory": "out of memory"}.get(report.failure)
            plan.errors.append(InputError(f"cannot read {file}: {cause or report.detail}"))
        return Unit(file, plan)


def _read(
    files: Files, options: Options, selection: Selection, cache: ResultCache | None
) -> Iterator[Unit]:
    plan, key = Plan(options, selection), None
    try:
        loaded = load(files, selection)
        if cache:
            loaded = with_passes_run(loaded, selection)
            if entry := cache.read(key := cache.key(loaded)):
                results, plan.notices, plan.unchanged, plan.seen = entry
                yield Unit(files.source, plan, results=results)
                return
        plan.add_loaded(loaded)
    except FpsemError as error:
        plan.errors.append(error)
    yield Unit(files.source, plan, key)
