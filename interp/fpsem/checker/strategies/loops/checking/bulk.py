"""Takes a fill or a copy in the target for a loop, which can then be paired with the source's."""

from __future__ import annotations

from collections.abc import Callable

from fpsem.checker.goals import Goal
from fpsem.ir.control_flow import Loops
from fpsem.ir.program import Instruction, Kind, Local
from fpsem.ir.types import PointerType
from fpsem.semantics.promises import broken_rules
from fpsem.spec.outside import promises_of
from fpsem.syntax.llvm import pieces

PREMISE = "a fill or a copy of any length does what its pieces would do in turn"


def as_loop(goal: Goal, size: Callable[[], int]) -> Goal | None:
    """If the target has one and the source none, and its pieces can do no better than it."""
    target = goal.target
    ours, theirs = (
        [step for step in side.entry.instructions() if step.op in pieces.BULK]
        for side in (goal.source, target)
    )
    if ours or len(theirs) != 1 or not _is_apart(goal, theirs[0]):
        return None
    marks = (mark.op for each in theirs[0].operand_annotations for mark in each)
    if goal.reading.spec.roles["initialises"] in marks:  # it binds even where there is no piece
        return None
    if idle := _idle_loop_after(goal, theirs[0]):
        entry = pieces.in_step(target.entry, theirs[0], size(), *idle)
    else:
        entry = pieces.in_pieces(target.entry, theirs[0], size())
    functions = {**target.functions, entry.name: entry}
    return goal._replace(target=target._replace(entry=entry, functions=functions))


def _idle_loop_after(goal: Goal, bulk: Instruction) -> tuple[str, str] | None:
    """The header and the latch of what a pass has left of the loop, if that cannot tell when memory
    is written, and is left only from its latch.
    """
    spec, entry = goal.reading.spec, goal.target.entry
    loops = Loops(entry)
    home = next(block for block in entry.blocks if bulk in block.instructions)
    *rest, branch = home.instructions[home.instructions.index(bulk) + 1 :]
    header = branch.labels[0] if len(branch.labels) == 1 else ""
    body = loops.bodies.get(header, set())
    leads_to = {block.label: set(block.instructions[-1].labels) for block in entry.blocks}
    entering = [label for label in leads_to if label not in body and leads_to[label] & body]
    latches = [label for label in body if header in leads_to[label]]
    leaving = [label for label in body if not leads_to[label] or leads_to[label] - body]
    if entering != [home.label] or len(latches) != 1 or leaving != latches:
        return None
    used = {x.name for step in entry.instructions() for x in step.operands if isinstance(x, Local)}

    def is_idle(step: Instruction) -> bool:
        op = spec.ops[step.op]
        has_access = spec.roles["memory"] in op.traits and not op.is_elementwise
        is_unread = step.op == pieces.LOAD and step.name not in used and not step.annotations
        return step.kind is not Kind.CALL and (is_unread or not has_access)

    steps = [*rest, *(step for label in body for step in loops.blocks[label].instructions)]
    is_plain = pieces.is_two_way(loops.blocks[latches[0]].instructions[-1])
    return (header, latches[0]) if is_plain and all(map(is_idle, steps)) else None


def _is_apart(goal: Goal, step: Instruction) -> bool:
    """Whether the ranges of a copy cannot overlap, or the pieces are undefined if they do."""
    entry = goal.target.entry
    bases = [pieces.base_of(entry, x) for x in step.operands if isinstance(x.type, PointerType)]
    symbols = {x.attributes.get("symbol") for x in bases if isinstance(x, Instruction)} - {None}
    if len(bases) == 1 or len(symbols) == 2:
        return True
    positions = {each.name: position for position, each in enumerate(entry.parameters)}
    given = {positions[each.name] for each in bases if isinstance(each, Local)}
    promises = promises_of(goal.reading.spec, entry)
    return len(given) + len(symbols) == 2 and any(
        broken_rules(goal.reading, ("alias", position), promises) for position in given
    )
