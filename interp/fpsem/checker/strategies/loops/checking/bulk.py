"""Takes a fill or a copy in the target for a loop, which can then be paired with the source's."""

from __future__ import annotations

from fpsem.checker.goals import Goal
from fpsem.ir.program import Instruction, Local
from fpsem.ir.types import PointerType
from fpsem.semantics.promises import broken_rules
from fpsem.spec.outside import promises_of
from fpsem.syntax.llvm.pieces import BULK, base_of, in_pieces

PREMISE = "a fill or a copy of any length does what its pieces would do in turn"


def gained(goal: Goal) -> Instruction | None:
    """The one that the target has and the source lacks, if its pieces can do no better than it."""
    ours, theirs = (
        [step for step in side.entry.instructions() if step.op in BULK]
        for side in (goal.source, goal.target)
    )
    return theirs[0] if len(theirs) == 1 and not ours and _is_apart(goal, theirs[0]) else None


def as_loop(goal: Goal, step: Instruction, size: int) -> Goal:
    target = goal.target
    entry = in_pieces(target.entry, step, size)
    functions = {**target.functions, entry.name: entry}
    return goal._replace(target=target._replace(entry=entry, functions=functions))


def _is_apart(goal: Goal, step: Instruction) -> bool:
    """Whether the ranges of a copy cannot overlap, or the pieces are undefined if they do."""
    entry = goal.target.entry
    bases = [base_of(entry, x) for x in step.operands if isinstance(x.type, PointerType)]
    symbols = {x.attributes.get("symbol") for x in bases if isinstance(x, Instruction)} - {None}
    if len(bases) == 1 or len(symbols) == 2:
        return True
    positions = {each.name: position for position, each in enumerate(entry.parameters)}
    given = {positions[each.name] for each in bases if isinstance(each, Local)}
    promises = promises_of(goal.reading.spec, entry)
    return len(given) + len(symbols) == 2 and any(
        broken_rules(goal.reading, ("alias", position), promises) for position in given
    )
