"""Checks tasks, each under hard limits."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial

from fpsem.batch.jobs import Job, in_context
from fpsem.checker.decide import decide
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, UnsupportedError
from fpsem.explain.results import CheckResult
from fpsem.records import evolve
from fpsem.spec.model import Spec
from fpsem.spec.watching import WatchedReading
from fpsem.studies.tasks import (
    Task,
    answer_of,
    explained,
    map_tasks,
    result_of,
    unsupported_result,
    with_vacuity,
)


def run_task(task: Task, spec: Spec) -> CheckResult:
    """Decide in this process, where the time limit is only a request."""
    *_, result = _results(task, spec)
    return result


def run_tasks(
    tasks: Iterable[Task], spec: Spec, jobs: int | None = None, scheduler: str | None = None
) -> Generator[CheckResult | FpsemError, None, None]:
    """One answer for each task, in order. An error is given, not raised, so the rest still run."""
    reports = map_tasks(partial(_results, spec=spec), tasks, jobs, scheduler)
    with contextlib.closing(reports):
        for position, (task, report) in enumerate(reports, 1):
            answer = answer_of(task, spec, report)
            if task.options.smt2 is not None and isinstance(answer, CheckResult):
                from fpsem.batch.scripts import with_scripts_written

                answer = with_scripts_written(answer, position, task.options.smt2)
            yield answer


def run_jobs(
    jobs: Sequence[Job], spec: Spec, workers: int | None = None, scheduler: str | None = None
) -> Generator[CheckResult | FpsemError, None, None]:
    """As `run_tasks`, with each verdict put in the context of its module."""
    answers = run_tasks((job.task for job in jobs), spec, workers, scheduler)
    with contextlib.closing(answers):
        for job, answer in zip(jobs, answers, strict=False):
            yield in_context(job, answer) if isinstance(answer, CheckResult) else answer


def _results(task: Task, spec: Spec) -> Iterator[CheckResult]:
    """The verdict first, and then with more and more detail, which may never come."""
    start, options = time.perf_counter(), task.options
    deadline = Deadline(options.timeout)
    reading = WatchedReading(spec, options.profile, options.policies)
    try:
        pair = make_pair(reading, task.source, task.target, options.settings)
        decision = decide(pair, deadline, keeps_scripts=options.smt2 is not None)
        decision = with_vacuity(decision, pair, deadline)
    except UnsupportedError as error:
        yield unsupported_result(task, spec, error, time.perf_counter() - start)
        return
    verdict = result = result_of(task, spec, decision, time.perf_counter() - start)
    yield result
    if not options.explain:
        return
    for result in explained(verdict, pair, decision, deadline):
        yield result
    if result.verdict == "invalid" and not deadline.passed:
        with contextlib.suppress(Exception):  # nothing is lost without a hint
            from fpsem.studies.hints import hint_for

            sides = task.source, task.target
            if hint := hint_for(sides, pair, decision, reading.consulted, deadline):
                yield evolve(result, hint=hint)
