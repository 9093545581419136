"""Runs the checks of `fpsem check`, prints each result in its turn, and sums them up."""

from __future__ import annotations

import argparse
import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fpsem.batch.build import Build, Wave
from fpsem.cli import terminal, verdicts
from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import FpsemError, counted
from fpsem.explain.results import CheckResult
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Task

if TYPE_CHECKING:
    from fpsem.batch.baseline import Baseline

_MOST_ROWS = 15
_PLACE = r" \(.*:[0-9]+\)$"  # at the end of a message


class Report:
    def __init__(self, arguments: argparse.Namespace, baseline: Baseline | None) -> None:
        self._arguments, self._baseline = arguments, baseline
        self.tally: Counter[str] = Counter()  # see `verdicts.exit_status`
        self.new: Counter[str] = Counter()  # the same, without what the baseline lists
        self.planned = 0
        self._wrong: list[CheckResult] = []  # in this wave, and not known
        self._to_group: list[tuple[Task, CheckResult]] = []
        self._tables: dict[str, Counter[str]] = {
            title: Counter() for title in ("Guilty passes", "Unknown", "Unsupported")
        }

    def run(self, build: Build, spec: Spec) -> None:
        done = 0
        for part in build.parts:
            stretch = f"files {done + 1}-{done + len(part)} of {len(build.files)}: "
            stretch, done = stretch * (len(build.parts) > 1), done + len(part)
            with terminal.progress(len(part), f"{stretch}reading") as advance:
                wave = build.plan(part, advance)
            self._begin(wave)
            with_file = len(build.parts) > 1 or _has_several_files(wave)
            answers = build.answers(wave, spec, self._arguments.scheduler)
            bar = terminal.progress(wave.size, f"{stretch}checking")
            with contextlib.closing(answers), bar as advance:
                for answer in answers:
                    self._add(answer, with_file)
                    advance()
            if self._wrong and not self._arguments.json:
                from fpsem.batch.excuses import with_tasks

                tasks = (task for unit in wave.units for task in unit.plan.tasks)
                self._to_group += with_tasks(self._wrong, tasks)
                self._wrong.clear()
        if len(self._to_group) == self.new["invalid"] > 1:  # a cached result has no task
            from fpsem.cli import excuses

            terminal.write(*excuses.describe(self._to_group, spec, self._arguments))

    def tables(self) -> Iterator[str]:
        for title, counts in self._tables.items():
            rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
            if rest := rows[_MOST_ROWS:]:
                rows[_MOST_ROWS:] = [(counted(len(rest), "other"), sum(n for _, n in rest))]
            if rows:
                width = len(str(counts.total()))
                yield paint(title, "bold")
                yield from (f"  {count:>{width}}  {sanitise(name)}" for name, count in rows)

    def _begin(self, wave: Wave) -> None:
        self.planned += wave.size
        for notice in wave.notices:
            terminal.note(notice, "warning")
        for error in wave.errors:
            self._add(error)
        if self._baseline and not (self._arguments.func or self._arguments.src_fn):
            self._baseline.add_whole_files(unit.file for unit in wave.units if not unit.plan.errors)

    def _add(self, answer: CheckResult | FpsemError, with_file: bool = False) -> None:
        arguments = self._arguments
        if isinstance(answer, FpsemError):
            self.tally["error"] += 1
            self.new["error"] += 1
            terminal.report_error(answer)
            return
        is_known = self._baseline is not None and self._baseline.is_known(answer)
        self._count(answer, is_known)
        if arguments.json:
            terminal.write_json(answer.to_json() | ({"known": is_known} if self._baseline else {}))
        elif is_known:
            if not arguments.quiet:
                terminal.write(verdicts.headline(answer, with_file, ", known"))
        elif not (arguments.quiet and answer.ok and not (answer.warnings or answer.premises)):
            shown = arguments.quiet, arguments.proof, arguments.each_pass
            terminal.write(*verdicts.describe(answer, with_file, *shown))

    def _count(self, result: CheckResult, is_known: bool) -> None:
        words = [result.verdict, *["bounded"] * (result.reason == "bounded")]
        self.tally.update([*words, *["known"] * is_known, *["cached"] * result.cached])
        self.new.update([] if is_known else words)
        if result.verdict == "invalid" and not is_known:
            self._wrong.append(result)
        if result.verdict == "invalid" and self._arguments.passes:
            self._tables["Guilty passes"][result.guilty_pass or "not found"] += 1
        elif result.verdict == "unknown":
            self._tables["Unknown"][result.reason] += 1
        elif result.verdict == "unsupported":
            self._tables["Unsupported"][re.sub(_PLACE, "", result.message)] += 1


def _has_several_files(wave: Wave) -> bool:
    files = {(each.file, each.target_file) for unit in wave.units for each in unit.results}
    for task in (job.task for unit in wave.units for job in unit.plan.jobs):
        files.add((task.source.module.file, task.target.module.file))
    return len(files) > 1
