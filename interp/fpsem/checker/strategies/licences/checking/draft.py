"""The blocks of a function while it is being spelled out."""

from __future__ import annotations

from fpsem.ir.control_flow import Loops
from fpsem.ir.program import Block, Function, Instruction, Kind, Local


class Draft:
    def __init__(self) -> None:
        self._blocks: dict[str, list[Instruction]] = {}
        self.idle: set[Instruction] = set()  # these go if nothing uses them
        # For each local, what does no more than write to it. That stays if the local does.
        self.writers: dict[str, list[Instruction]] = {}

    def new_block(self) -> str:
        self._blocks[label := f"path{len(self._blocks)}"] = []
        return label

    def add(self, label: str, step: Instruction, is_idle: bool = False) -> None:
        """A join may ask for a value at the end of a block that has been left."""
        steps = self._blocks[label]
        is_closed = bool(steps) and steps[-1].kind is Kind.BRANCH
        steps.insert(0 if step.kind is Kind.PHI else len(steps) - is_closed, step)
        if is_idle:
            self.idle.add(step)

    def finished(self) -> tuple[Block, ...]:
        steps = [each for block in self._blocks.values() for each in block]
        by_name = {each.name: each for each in steps}
        pending = [each for each in steps if each not in self.idle]
        needed = set(pending)
        while pending:
            step = pending.pop()
            read = [by_name.get(each.name) for each in step.operands if isinstance(each, Local)]
            more = set(filter(None, [*read, *self.writers.get(step.name or "", ())])) - needed
            needed |= more
            pending += more
        return tuple(
            Block(label, tuple(filter(needed.__contains__, block)))
            for label, block in self._blocks.items()
        )


def meeting_points(function: Function) -> dict[str, str | None]:
    """For each block, the first that every way on to a return goes through."""
    loops = Loops(function)
    labels = sorted(loops.order, key=loops.order.__getitem__, reverse=True)
    later = {label: set(labels) for label in labels}
    is_changing = True
    while is_changing:
        is_changing = False
        for label in labels:
            last = loops.blocks[label].instructions[-1]
            found = set() if last.kind is Kind.RETURN else set(labels)
            found = found.intersection(*(later[each] for each in last.labels)) | {label}
            is_changing |= found != later[label]
            later[label] = found
    return {
        label: max(sorted(later[label] - {label}), key=lambda x: len(later[x]), default=None)
        for label in labels
    }
