"""Which fast-math flags a source needs, and which its target may keep."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from fpsem.checker.decide import Decision
from fpsem.checker.pair import make_pair, require_lanes
from fpsem.checker.replay import Replay
from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, UnsupportedError
from fpsem.explain.results import CheckResult
from fpsem.records import evolve
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.minimal import Search
from fpsem.studies.tasks import Task, answer_of, explained, map_tasks, result_of, unsupported_result
from fpsem.studies.variants import RIGHT, Flags, Placement, Variants, by_flag, by_instruction

JSON_VERSION = 1
_SHARE_OF_ONE_CHECK = 0.3  # of the time limit, so that a hard check leaves time for the others


class Choice(NamedTuple):
    """Flags under which a check found the rewrite right."""

    flags: Flags
    verdict: str
    is_tight: bool  # shown to be minimal for a source, or maximal for a target
    keeps: Choices | None = None  # for a source


class Choices(NamedTuple):
    sets: tuple[Choice, ...] = ()
    is_complete: bool = False


class FlagsResult(NamedTuple):
    written: CheckResult  # the verdict on the pair as it stands
    source_flags: Flags = frozenset()
    target_flags: Flags = frozenset()
    needs: Choices = Choices()  # for a target without flags
    needs_for_target: Choices = Choices()  # for the target as it stands
    keeps: Choices = Choices()  # with the source as it stands
    # If no set is found: the verdict with every flag on the source, and none on the target.
    remaining: CheckResult | None = None
    remaining_exactly: CheckResult | None = None  # if that is unknown: with every value flag

    @property
    def answer(self) -> str:
        """found, impossible, unknown or unsupported."""
        if self.needs.sets or self.keeps.sets or self.written.ok:
            return "found"
        if self.remaining and self.remaining.verdict == "invalid":
            return "impossible"
        return "unsupported" if self.written.verdict == "unsupported" else "unknown"

    def to_json(self) -> dict[str, Any]:
        written = self.written.to_json()
        same = ("function", "file", "line", "target_function", "target_file", "profile")
        same_too = ("policies", "assumed", "seconds", "verdict", "message", "premises")
        return {
            "version": JSON_VERSION,
            **{key: written[key] for key in (*same, *same_too)},
            "answer": self.answer,
            "source_flags": by_instruction(self.source_flags),
            "target_flags": by_instruction(self.target_flags),
            "source_needs": _choices_json(self.needs),
            "source_needs_for_target_flags": _choices_json(self.needs_for_target),
            "target_keeps": _choices_json(self.keeps),
            "with_every_flag": self.remaining and self.remaining.to_json(),
            "with_every_value_flag": self.remaining_exactly and self.remaining_exactly.to_json(),
        }


def _choices_json(choices: Choices) -> dict[str, Any]:
    sets = [
        {"flags": by_instruction(each.flags), "verdict": each.verdict, "tight": each.is_tight}
        | ({"target_keeps": _choices_json(each.keeps)} if each.keeps else {})
        for each in choices.sets
    ]
    return {"sets": sets, "complete": choices.is_complete}


def find_flags(
    tasks: Iterable[Task], spec: Spec, jobs: int | None = None, scheduler: str | None = None
) -> Generator[FlagsResult | FpsemError, None, None]:
    """One answer for each task, in order. The time limit is for all the checks of one pair."""
    for task, report in map_tasks(partial(study, spec=spec), tasks, jobs, scheduler):
        if isinstance(report.answer, FlagsResult) and report.failure != "exception":
            yield report.answer
        else:
            answer = answer_of(task, spec, report)
            yield answer if isinstance(answer, FpsemError) else FlagsResult(answer)


def study(task: Task, spec: Spec) -> Iterator[FlagsResult]:
    """Ever fuller answers, so that a caller who runs out of time has the last one."""
    start = time.perf_counter()
    try:
        found = _Study(task, spec)
    except UnsupportedError as error:
        yield FlagsResult(unsupported_result(task, spec, error, time.perf_counter() - start))
        return
    for _ in found.run():
        result = found.result()
        seconds = round(time.perf_counter() - start, 6)
        yield result._replace(written=evolve(result.written, seconds=seconds))


class _Question:
    """A search for the least to change on one side, while the other stays as it is."""

    def __init__(self, owner: _Study, flags_of: Callable[[Flags], tuple[Flags, Flags]]) -> None:
        self._study = owner
        self._flags_of = flags_of
        self._example: Replay | None = None  # that of the set which is being grown
        self.search = Search(self, owner.deadline)

    def decide(self, items: Flags) -> Decision:
        return self._study.decide(*self._flags_of(items))

    def suffices(self, items: Flags) -> bool | None:
        decision = self.decide(items)
        self._example = decision.replay if decision.verdict == "invalid" else None
        return None if decision.verdict == "unknown" else decision.verdict in RIGHT

    def still_fails(self, items: Flags) -> bool | None:
        source, target = self._flags_of(items)
        variants = self._study.variants
        if variants.may_rewrite(source) or self._example is None:
            verdict = self.decide(items).verdict
            return None if verdict == "unknown" else verdict not in RIGHT
        return variants.still_differs(source, target, self._example, self._study.share())

    def choices(self, side: int) -> Choices:
        sets = [
            Choice(
                self._flags_of(each)[side], self.decide(each).verdict, self.search.is_minimal(each)
            )
            for each in self.search.found
        ]
        sets.sort(key=lambda each: (len(each.flags) * (-1 if side else 1), sorted(each.flags)))
        return Choices(tuple(sets), self.search.is_complete)


class _Study:
    def __init__(self, task: Task, spec: Spec) -> None:
        self.task, self.spec = task, spec
        options = task.options
        self.deadline = Deadline(options.timeout)
        reading = Reading(spec, options.profile, options.policies)
        pair = make_pair(reading, task.source, task.target, options.settings)
        require_lanes(pair, "flags")
        self.variants = Variants((task.source, task.target), pair)
        self.source, self.target = self.variants.source, self.variants.target
        self._remaining: list[CheckResult] = []  # with every flag, and then every value flag
        self._needs: dict[Flags, _Question] = {}  # by the target's flags
        self._keeps: dict[Flags, _Question] = {}  # by the source's

    def share(self) -> Deadline:
        return self.deadline.within(self.task.options.timeout * _SHARE_OF_ONE_CHECK)

    def decide(self, source: Flags, target: Flags) -> Decision:
        return self.variants.decide(source, target, self.share())

    def run(self) -> Iterator[None]:
        """The cheap and the most wanted come first: value flags before rewrite flags."""
        bare: Flags = frozenset()
        everything = self.variants.useful(self.source.possible) | self.source.written
        values = [each for each in everything if each.flag not in self.variants.rewrite_flags]
        yield
        if self.decide(self.source.written, self.target.written).verdict not in RIGHT:
            yield from self._explain_failure(everything)
            if self._is_hopeless:
                return
            if self._remaining and len(values) < len(everything):
                yield from self._explain_failure(frozenset(values))
        yield from self._find_needs(bare, values, is_whole=False)
        if self.decide(self.source.written, self.target.written).verdict == "licensed":
            yield from self._find_needs(bare, self.source.written, is_whole=False)
        yield from self._find_keeps(self.source.written)
        yield from self._find_needs(bare, everything)
        for found in self._needs[bare].search.found:
            yield from self._find_keeps(found)
        if not self.target.written:
            return
        # A target may have only those rewrite flags that its source has somewhere.
        kept = {each.flag for each in self.target.written}
        everything |= {
            each for each in self.source.possible if each.flag in kept - _names(everything)
        }
        yield from self._find_needs(self.target.written, values, is_whole=False)
        yield from self._find_needs(self.target.written, everything)

    @property
    def _is_hopeless(self) -> bool:
        return bool(self._remaining) and self._remaining[0].verdict == "invalid"

    def _explain_failure(self, source: Flags) -> Iterator[None]:
        decision = self.decide(source, frozenset())
        if decision.verdict in RIGHT:
            return
        result = result_of(self.task, self.spec, decision, 0.0)
        self._remaining.append(result)
        yield
        pair = self.variants.pair(source, frozenset())
        for fuller in explained(result, pair, decision, self.deadline):
            self._remaining[-1] = fuller
            yield

    def _find_needs(
        self, target: Flags, universe: Iterable[Placement], is_whole: bool = True
    ) -> Iterator[None]:
        if target not in self._needs:
            self._needs[target] = _Question(self, lambda items: (items, target))
        yield from self._needs[target].search.run(by_flag(universe), is_whole)
        yield

    def _find_keeps(self, source: Flags) -> Iterator[None]:
        if source not in self._keeps:
            offered = self._offered(source)
            self._keeps[source] = _Question(self, lambda dropped: (source, offered - dropped))
            yield from self._keeps[source].search.run(by_flag(offered))
            yield

    def _offered(self, source: Flags) -> Flags:
        """The target's own flags, and the source's. A rewrite flag spreads only if it is on all
        the instructions that could use it, since no check can show that spreading does harm."""
        rewrite_flags = self.variants.rewrite_flags
        partial_flags = _names(self.variants.useful(self.source.possible) - source) & rewrite_flags
        spreading = _names(source) - partial_flags
        gained = rewrite_flags - _names(source)
        return frozenset(
            each
            for each in self.target.possible
            if each.flag in spreading or (each in self.target.written and each.flag not in gained)
        )

    def result(self) -> FlagsResult:
        source, target = self.source.written, self.target.written
        written = result_of(self.task, self.spec, self.decide(source, target), 0.0)
        written = evolve(written, premises=self.variants.premises)

        def choices(questions: dict[Flags, _Question], key: Flags, side: int) -> Choices:
            unasked = Choices((), self._is_hopeless)
            return questions[key].choices(side) if key in questions else unasked

        needs = choices(self._needs, frozenset(), 0)
        sets = [each._replace(keeps=choices(self._keeps, each.flags, 1)) for each in needs.sets]
        return FlagsResult(
            written,
            source,
            target,
            needs._replace(sets=tuple(sets)),
            choices(self._needs, target, 0),
            choices(self._keeps, source, 1),
            *([] if sets else self._remaining),
        )


def _names(placements: Flags) -> set[str]:
    return {each.flag for each in placements}
