"""A branch on data takes both arms, and selects between what they leave."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fpsem.errors import Location, UndecidedError
from fpsem.ir.program import POISON, Instruction, Kind
from fpsem.ir.types import BOOLEAN
from fpsem.semantics.tensors.nodes import Literal, Node, Place, Position, Tensor, Value
from fpsem.semantics.tensors.run import Run
from fpsem.terms import indices

Arm = Callable[[], list[Value]]


def both_arms(run: Run, at: Location, condition: Node, arms: Sequence[Arm]) -> list[Value]:
    """The first is for a condition that holds. Neither may be undefined."""
    heaps, results = [], []
    for arm in arms:
        with run.changed(is_speculative=True, heap=dict(run.heap)):
            results.append(arm())
            heaps.append(run.heap)
    if any(block in run.heap for block in heaps[0].keys() ^ heaps[1].keys()):
        raise UndecidedError(f"a lifetime depends on the branch on data at line {at.line}")
    select = partial(_select, run, at, condition)
    run.heap = {x: select(held, heaps[1][x]) for x, held in heaps[0].items() if x in heaps[1]}
    return list(map(select, *results))


def either(run: Run, condition: Node, arms: Sequence[Arm]) -> list[Value]:
    """One arm if the condition is known, or has to be for an arm to be defined. Otherwise both."""
    place, at = run.place(), run.location
    placed = [
        partial(run.at_place, Place(run.scalars.site(place.site, "arm", n), place.point), (), arm)
        for n, arm in enumerate(arms)
    ]
    if not isinstance(condition, Literal) or POISON in condition.constant.lanes:
        owed = len(run.tasks)
        try:
            return run.at_place(place, (), partial(both_arms, run, at, condition, placed))
        except UndecidedError:
            run.paths.solver.deadline.check()
            if not run.scalars.can_lift(condition):
                raise
            del run.tasks[owed:]
    return placed[run.paths.decide(indices.equal(run.index(condition), 0))]()


def _select(run: Run, at: Location, condition: Node, first: Any, second: Any) -> Any:
    if isinstance(first, tuple):
        return tuple(map(partial(_select, run, at, condition), first, second))
    if isinstance(first, Node):
        op = run.scalars.reading.spec.roles["select"]
        step, types = Instruction(Kind.OPERATION, op, at, name="merged"), (first.type,) * 2
        return run.apply(step, [[condition], [first], [second]], (BOOLEAN, *types), first.type)[0]
    if first is second:
        run.place()
        return first
    if not isinstance(first, Tensor) or not run.paths.implies(
        indices.all_equal(first.sizes, second.sizes)
    ):
        raise UndecidedError(f"a size depends on the branch on data at line {at.line}")

    def make(position: Position) -> list[Node]:
        one, other = (run.read(each, position) for each in (first, second))
        return [one if one is other else _select(run, at, condition, one, other)]

    (selected,) = run.generate(first.sizes, [first.element], make)
    selected.bases = first, second
    return selected
