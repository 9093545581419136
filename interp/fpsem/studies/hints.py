"""One small change that makes a wrong rewrite right. A check has confirmed each that is given."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

from fpsem.checker.decide import Decision, decide
from fpsem.checker.goals import Goal, Sides
from fpsem.checker.pair import make_pair
from fpsem.deadline import CountedDeadline, Deadline
from fpsem.errors import UndecidedError, UnsupportedError
from fpsem.ir.program import POISON, UNDEF
from fpsem.studies.readings import as_options, in_practice, other_readings
from fpsem.studies.variants import RIGHT, Flags, Variants, by_flag, differs_on, spell

BUDGET_SECONDS = 0.3  # as counted, and not as measured, so that every run finds the same hint
_TICK = 0.001  # about the seconds from one look at a deadline to the next, for a short pair
_SHORT = 20  # instructions
_LONGEST = 2000  # instructions; in that time a longer pair could not even be linked again


def hint_for(
    sides: Sides, pair: Goal, decision: Decision, consulted: Iterable[str], deadline: Deadline
) -> str:
    """Nothing if no change is confirmed within the budget. The `consulted` policies matter."""
    functions = (*pair.source.functions.values(), *pair.target.functions.values())
    length = sum(len(block.instructions) for each in functions for block in each.blocks)
    if length > _LONGEST:
        return ""
    budget = CountedDeadline(BUDGET_SECONDS, _TICK * max(1, length / _SHORT), deadline)
    repairs = _Repairs(sides, pair, decision, budget)
    with contextlib.suppress(UndecidedError, UnsupportedError):
        for hint in repairs.hints(list(consulted)):
            if hint:
                return hint
            repairs.budget.check()
    return ""


class _Repairs:
    def __init__(self, sides: Sides, pair: Goal, decision: Decision, budget: Deadline) -> None:
        self.sides, self.pair, self.budget = sides, pair, budget
        self.example, self.lacks_licence = decision.replay, decision.reason == "no-licence"
        self.variants = Variants(sides, pair)
        self.source, self.target = self.variants.source.written, self.variants.target.written

    def hints(self, consulted: list[str]) -> Iterator[str]:
        """One string for each attempt; it is empty if the attempt failed."""
        rewrite_flags = self.variants.rewrite_flags
        lacking = self.variants.source.possible - self.source
        yield from self._inputs()
        if self.lacks_licence:  # which opt asks of fewer instructions
            yield self._in_practice()
        yield from map(self._dropping, _groups(self.target))
        values = frozenset(each for each in lacking if each.flag not in rewrite_flags)
        yield from map(self._adding, _groups(values))
        yield from self._rewrite_flags(lacking - values)
        yield from self._readings(consulted)
        if not self.lacks_licence:
            yield self._in_practice()

    def _in_practice(self) -> str:
        reading = self.pair.reading
        if not (changes := in_practice(reading)):
            return ""
        pair = make_pair(reading.with_policies(changes), *self.sides, self.pair.settings)
        verdict = decide(pair, self.budget).verdict
        return f"{verdict} under {as_options(reading, changes)}" if verdict in RIGHT else ""

    def _inputs(self) -> Iterator[str]:
        lanes = (
            [lane for each in self.example.arguments for lane in each.lanes] if self.example else []
        )
        for special, settings in (
            (UNDEF, self.pair.settings._replace(undef_inputs=False)),
            (POISON, self.pair.settings._replace(poison_inputs=False)),
        ):
            if special in lanes:
                pair = make_pair(self.pair.reading, *self.sides, settings)
                verdict, word = decide(pair, self.budget).verdict, special.value
                if verdict in RIGHT:
                    yield f"{verdict} if no input is {word}, as with --disable-{word}-input"

    def _is_refuted(self, source: Flags, target: Flags) -> bool:
        """By the counterexample in hand, which costs far less than a check."""
        if self.example is None or self.variants.may_rewrite(source):
            return False
        return self.variants.still_differs(source, target, self.example, self.budget)

    def _verdict(self, source: Flags, target: Flags) -> str:
        """Empty unless the rewrite is shown to be right."""
        if self._is_refuted(source, target):
            return ""
        verdict = self.variants.decide(source, target, self.budget).verdict
        return verdict if verdict in RIGHT else ""

    def _fewest(self, group: Flags, is_added: bool) -> tuple[str, Flags]:
        """The verdict with one flag changed in as few of these places as time allows."""

        def sides(changed: Flags) -> tuple[Flags, Flags]:
            if is_added:
                return self.source | changed, self.target
            return self.source, self.target - changed

        if self._is_refuted(*sides(group)):
            return "", group
        # Proofs cost the most, so go straight to one place where the counterexample can guide.
        if len(group) > 1 and self.example and not self.variants.may_rewrite(sides(group)[0]):
            for each in sorted(group, reverse=True):
                if verdict := self._verdict(*sides(frozenset([each]))):
                    return verdict, frozenset([each])
        verdict = self._verdict(*sides(group))
        for each in sorted(group) if verdict else ():
            if len(group) > 1 and (fewer := self._verdict(*sides(group - {each}))):
                verdict, group = fewer, group - {each}
        return verdict, group

    def _dropping(self, group: Flags) -> str:
        verdict, group = self._fewest(group, is_added=False)
        return verdict and f"{verdict} without {spell(group)} in the target"

    def _adding(self, group: Flags) -> str:
        verdict, group = self._fewest(group, is_added=True)
        return verdict and f"{verdict} with {spell(group)} in the source"

    def _rewrite_flags(self, lacking: Flags) -> Iterator[str]:
        """One check with them all usually shows that none would help."""
        useful = self.variants.useful(lacking)
        if useful and self._verdict(self.source | useful, self.target):
            # The flag that permits the least is the best advice.
            groups = sorted(_groups(useful), key=lambda group: -min(group).rank)
            yield from map(self._adding, groups)

    def _readings(self, consulted: list[str]) -> Iterator[str]:
        reading = self.pair.reading
        is_exact = not self.variants.may_rewrite(self.source)
        for name, value in other_readings(reading.spec, reading.policies, consulted):
            pair = make_pair(reading.with_policies({name: value}), *self.sides, self.pair.settings)
            if self.example and is_exact and differs_on(pair, self.example, self.budget):
                yield ""
                continue
            verdict = decide(pair, self.budget).verdict
            yield f"{verdict} under --policy {name}={value}" if verdict in RIGHT else ""


def _groups(placements: Flags) -> list[Flags]:
    flags = dict.fromkeys(each.flag for each in by_flag(placements))
    return [frozenset(each for each in placements if each.flag == flag) for flag in flags]
