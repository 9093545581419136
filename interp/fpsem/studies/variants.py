"""A pair with other fast-math flags, and what can be learned about it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence

from fpsem.checker.decide import Decision, decide, undecided
from fpsem.checker.goals import Goal, Settings, Side, Sides
from fpsem.checker.pair import make_pair
from fpsem.checker.prove import engines_for
from fpsem.checker.replay import Replay, replay
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError, UnsupportedError
from fpsem.ir.editing import mapped
from fpsem.ir.program import Instruction
from fpsem.records import NamedTuple, evolve
from fpsem.spec.link import Program
from fpsem.spec.reading import Reading
from fpsem.syntax.flagging import takes_fast_math

RIGHT = ("valid", "licensed")


class Placement(NamedTuple):
    """One flag on one instruction."""

    position: int  # of the instruction in its function
    rank: int  # of the flag in the spec
    flag: str
    instruction: str  # its name, with the sigil
    line: int


Flags = frozenset[Placement]


def by_instruction(placements: Iterable[Placement]) -> dict[str, list[str]]:
    flags: dict[str, list[str]] = {}
    for each in sorted(placements):
        flags.setdefault(each.instruction, []).append(each.flag)
    return flags


def spell(placements: Iterable[Placement]) -> str:
    """As in "nnan nsz on %a, ninf on %b and %r"."""
    by_flags: dict[str, list[str]] = {}
    for name, flags in by_instruction(placements).items():
        by_flags.setdefault(" ".join(flags), []).append(name)
    return ", ".join(f"{flags} on {' and '.join(names)}" for flags, names in by_flags.items())


class Flagging:
    """The flags that one function has, and those that it could have. Callees keep their own."""

    def __init__(self, side: Side, program: Program, reading: Reading) -> None:
        self.side = side
        spec = reading.spec
        self.names = [
            name for name, flag in spec.flags.items() if flag.kind in ("value", "rewrite")
        ]
        linked = {each.name: each for each in program.entry.instructions()}
        self.linked: dict[int, Instruction] = {}
        possible, written = [], []
        for position, each in enumerate(side[1].instructions()):
            name = f"%{each.name}" if each.name else f"line {each.location.line}"
            self.linked[position] = resolved = linked.get(each.name, each) if each.name else each
            takes = spec.ops[resolved.op].flags if resolved.op in spec.ops else ()
            has_room = takes_fast_math(side[0].language, each)
            for rank, flag in enumerate(self.names):
                placement = Placement(position, rank, flag, name, each.location.line)
                if flag in each.flags:
                    written.append(placement)
                if has_room and flag in takes:
                    possible.append(placement)
        self.written: Flags = frozenset(written)
        self.possible: Flags = self.written.union(possible)

    def having(self, placements: Flags) -> Side:
        if placements == self.written:
            return self.side
        module, function = self.side
        wanted: dict[int, set[str]] = {}
        for placement in placements:
            wanted.setdefault(placement.position, set()).add(placement.flag)
        positions = {step: position for position, step in enumerate(function.instructions())}

        def flagged(step: Instruction) -> Instruction:
            flags = step.flags.difference(self.names).union(wanted.get(positions[step], ()))
            return step if flags == step.flags else evolve(step, flags=flags)

        return module, mapped(function, flagged)


class Variants:
    """Checks the pair under any flags, and remembers the answers."""

    def __init__(self, sides: Sides, pair: Goal) -> None:
        self.reading = pair.reading
        self.settings: Settings = pair.settings
        self.source = Flagging(sides[0], pair.source, pair.reading)
        self.target = Flagging(sides[1], pair.target, pair.reading)
        self.rewrite_flags = pair.reading.spec.rewrite_flags
        self._callees_may_rewrite = any(
            each.flags & self.rewrite_flags
            for function in pair.source.functions.values()
            if function is not pair.source.entry
            for each in function.instructions()
        )
        self._decisions: dict[tuple[Flags, Flags], Decision] = {}

    def pair(self, source: Flags, target: Flags) -> Goal:
        sides = self.source.having(source), self.target.having(target)
        return make_pair(self.reading, *sides, self.settings)

    def decide(self, source: Flags, target: Flags, deadline: Deadline) -> Decision:
        if (source, target) not in self._decisions:
            try:
                deadline.check()
                decision = decide(self.pair(source, target), deadline)
            except UndecidedError as error:
                decision = undecided(error)
            except UnsupportedError as error:
                decision = Decision("unknown", "incomplete", error.message)
            self._decisions[source, target] = decision
        return self._decisions[source, target]

    @property
    def premises(self) -> tuple[str, ...]:
        """Those of every verdict so far."""
        decisions = self._decisions.values()
        return tuple(dict.fromkeys(premise for each in decisions for premise in each.premises))

    def may_rewrite(self, source: Flags) -> bool:
        """Whether a licence could excuse a counterexample."""
        return self._callees_may_rewrite or any(each.flag in self.rewrite_flags for each in source)

    def still_differs(
        self, source: Flags, target: Flags, example: Replay, deadline: Deadline
    ) -> bool:
        with contextlib.suppress(UnsupportedError, UndecidedError):
            deadline.check()
            return differs_on(self.pair(source, target), example, deadline)
        return False

    def useful(self, placements: Iterable[Placement]) -> Flags:
        """Without the source's rewrite flags on instructions of which no licence can speak."""
        from fpsem.checker.strategies.licences.catalogue import catalogue_of

        catalogue = catalogue_of(self.reading.spec)
        return frozenset(
            each
            for each in placements
            if each.flag not in self.rewrite_flags
            or catalogue.meaning_of(self.source.linked[each.position])
        )


def differs_on(pair: Goal, example: Replay, deadline: Deadline) -> bool:
    """True if the input of an earlier counterexample is one here too. It is far quicker than a
    check, and as sure."""
    with contextlib.suppress(UndecidedError):
        deadline.check()
        return replay(pair, example.environment, engines_for(pair.reading, deadline)) is not None
    return False


def by_flag(placements: Iterable[Placement]) -> Sequence[Placement]:
    return sorted(placements, key=lambda each: (each.rank, each.position))
