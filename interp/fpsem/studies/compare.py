"""One pair's verdicts under several meanings, and the policies on which they turn."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from fpsem.checker.decide import decide
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, UnsupportedError
from fpsem.explain.results import CheckResult
from fpsem.records import evolve
from fpsem.spec.watching import WatchedReading
from fpsem.studies.columns import Column, accepts
from fpsem.studies.readings import other_readings
from fpsem.studies.tasks import (
    Task,
    answer_of,
    hard_limit,
    map_tasks,
    result_of,
    unsupported_result,
    with_vacuity,
)
from fpsem.terms.term import forget_terms
from fpsem.workers.child import renew_limit

JSON_VERSION = 1
DECIDED = ("valid", "licensed", "invalid")
_SHARE_OF_ONE_PROBE = 0.3  # of the time limit, which all the probes of a pair share


class Table(NamedTuple):
    columns: tuple[Column, ...]
    # Whether to try readings that no column has: "always", "if-changed" or "never".
    explores: str = "never"


class Turn(NamedTuple):
    """Changing these policies of the first decided column, all together, changes its verdict."""

    policies: Mapping[str, str]
    verdict: str


class Row(NamedTuple):
    cells: tuple[CheckResult, ...]
    turns: tuple[Turn, ...] = ()
    untried: tuple[str, ...] = ()  # policies of which some reading was left undecided
    seconds: float = 0.0

    @property
    def differs(self) -> bool:
        return len({cell.verdict for cell in self.cells}) > 1

    @property
    def turns_on(self) -> list[str]:
        return list(dict.fromkeys(" + ".join(turn.policies) for turn in self.turns))

    @property
    def change(self) -> str:
        """From the first column to the last: broken, allowed, undecided, or nothing."""
        before, after = self.cells[0], self.cells[-1]
        if before.verdict not in DECIDED or after.verdict not in DECIDED:
            return "undecided"
        return "" if before.ok == after.ok else "broken" if before.ok else "allowed"

    def to_json(self, table: Table) -> dict[str, Any]:
        first = self.cells[0].to_json()
        named = list(zip((column.name for column in table.columns), self.cells, strict=True))
        same = ("function", "file", "line", "target_function", "target_file", "assumed")
        own = ("profile", "policies", "reason", "message", "warnings", "premises")
        return {
            "version": JSON_VERSION,
            **{key: first[key] for key in same},
            "verdicts": {name: cell.verdict for name, cell in named},
            "columns": {name: {key: cell.to_json()[key] for key in own} for name, cell in named},
            "differs": self.differs,
            "turns_on": list(dict.fromkeys(name for turn in self.turns for name in turn.policies)),
            "turns": [turn._asdict() for turn in self.turns],
            "undecided_policies": list(self.untried),
            "seconds": round(self.seconds, 6),
        }


def compare(
    tasks: Iterable[Task], table: Table, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Row | FpsemError, None, None]:
    """One row for each task, in order. The time limit is for each cell."""

    def rows(tasks: Iterable[Task], known: tuple[CheckResult, ...]) -> Iterator[Row | FpsemError]:
        for task, report in map_tasks(partial(_fill, table, known), tasks, jobs, scheduler):
            row = report.answer if isinstance(report.answer, Row) else Row(known)
            is_error = report.failure == "exception" or isinstance(report.answer, FpsemError)
            if len(row.cells) == len(table.columns) and not is_error:
                yield row
                continue
            # The worker was lost in a cell. That one is unknown, and another worker does the rest.
            column = table.columns[min(len(row.cells), len(table.columns) - 1)]
            cell = answer_of(_under(task, column), column.spec, report)
            yield from [cell] if isinstance(cell, FpsemError) else rows([task], (*row.cells, cell))

    yield from rows(tasks, ())


def _under(task: Task, column: Column) -> Task:
    options = task.options._replace(profile=column.profile, policies=column.overrides)
    return task._replace(options=options)


def _fill(table: Table, known: tuple[CheckResult, ...], task: Task) -> Iterator[Row]:
    """`known` are the cells that an earlier worker left."""
    start = time.perf_counter()
    checks = _Checks(task)
    row = Row(known)
    for column in table.columns[len(known) :]:
        cell = checks.result(column, Deadline(task.options.timeout))
        row = Row((*row.cells, cell), seconds=time.perf_counter() - start)
        if len(row.cells) < len(table.columns):
            yield row
    prober = _Prober(checks, table, row)
    for _ in prober.run():
        yield Row(row.cells, tuple(prober.turns), prober.untried, time.perf_counter() - start)


class _Checks:
    """A check stands for every reading that agrees on the policies which it consulted."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._known: list[tuple[Column, Mapping[str, str], CheckResult]] = []

    def find(self, column: Column) -> tuple[Mapping[str, str], CheckResult] | None:
        for other, consulted, result in self._known:
            if other.spec is column.spec and consulted.items() <= column.policies.items():
                return consulted, result
        return None

    def result(self, column: Column, deadline: Deadline) -> CheckResult:
        if found := self.find(column):
            return evolve(found[1], profile=column.profile, policies=dict(column.overrides))
        renew_limit(hard_limit(deadline.on_the_clock))
        forget_terms()
        task, spec = _under(self.task, column), column.spec
        reading = WatchedReading(spec, column.profile, column.overrides)
        try:
            pair = make_pair(reading, task.source, task.target, task.options.settings)
            result = result_of(task, spec, with_vacuity(decide(pair, deadline), pair, deadline), 0)
        except UnsupportedError as error:
            result = unsupported_result(task, spec, error, 0)
        self._known.append((column, reading.consulted, result))
        return result


class _Prober:
    """Changes the policies of the first decided column, one at a time."""

    def __init__(self, checks: _Checks, table: Table, row: Row) -> None:
        self.checks = checks
        self.decided = [
            (column, cell.verdict)
            for column, cell in zip(table.columns, row.cells, strict=True)
            if cell.verdict in DECIDED
        ]
        self.explores = table.explores == "always" or (table.explores != "never" and row.differs)
        self.deadline = Deadline(checks.task.options.timeout)
        self.turns: list[Turn] = []
        self._waiting: list[tuple[str, str]] = []
        self._undecided: list[str] = []

    @property
    def untried(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._undecided, *(name for name, _ in self._waiting)]))

    def run(self) -> Iterator[None]:
        if not self.decided:
            yield
            return
        base, verdict = self.decided[0]
        differences = [
            (_changes(base, column), other) for column, other in self.decided if other != verdict
        ]
        singles = [change for changes, _ in differences for change in changes.items()]
        if self.explores:
            found = self.checks.find(base)
            singles += other_readings(
                base.spec, base.policies, found[0] if found else base.policies
            )
        self._waiting = list(dict.fromkeys(singles))
        while self._waiting:
            yield
            name, value = self._waiting[0]
            other = self._verdict({name: value})
            if other not in DECIDED:
                self._undecided.append(name)
            elif other != verdict:
                self.turns.append(Turn({name: value}, other))
            del self._waiting[0]
        yield
        for changes, other in differences:
            if not any(
                turn.verdict == other and turn.policies.items() <= changes.items()
                for turn in self.turns
            ):
                self._add_combination(changes, other)
                yield

    def _add_combination(self, changes: dict[str, str], verdict: str) -> None:
        """Nothing if the policies do not explain the verdict, as when the rules differ."""
        if self._verdict(changes) != verdict:
            return
        for name in list(changes):
            fewer = {key: value for key, value in changes.items() if key != name}
            if self._verdict(fewer) == verdict:
                changes = fewer
        self.turns.append(Turn(changes, verdict))

    def _verdict(self, changes: Mapping[str, str]) -> str:
        base = self.decided[0][0]
        column = base._replace(
            overrides={**base.overrides, **changes}, policies={**base.policies, **changes}
        )
        if self.deadline.passed and not self.checks.find(column):
            return "unknown"
        seconds = self.checks.task.options.timeout * _SHARE_OF_ONE_PROBE
        return self.checks.result(column, self.deadline.within(seconds)).verdict


def _changes(base: Column, other: Column) -> dict[str, str]:
    return {
        name: value
        for name, value in other.policies.items()
        if value != base.policies.get(name) and accepts(base.spec, name, value)
    }
