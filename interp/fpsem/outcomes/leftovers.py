"""What an execution leaves in the memory that its caller can read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fpsem.ir.buffers import Buffer, with_offset
from fpsem.ir.types import Scalar, lane_types
from fpsem.machine.state import End, State
from fpsem.machine.step import Machine
from fpsem.outcomes.lane_sets import LaneSet
from fpsem.outcomes.memory import Cell, GivenMemory, cells_of, unmarked
from fpsem.outcomes.names import Names
from fpsem.records import NamedTuple
from fpsem.semantics.memory.contents import Clobber
from fpsem.semantics.memory.pointers import block_numbered
from fpsem.spec.values import Lane
from fpsem.terms.term import TRUE, Term, postorder


class Leftover(NamedTuple):
    """A buffer, or one element elsewhere. An element that is up to a callee has no type."""

    before: str
    types: tuple[Scalar | None, ...] = ()
    after: str = ""

    def text(self, names: Names, lanes: Iterator[LaneSet]) -> str:
        elements = (names.lanes(type, next(lanes)) if type else "?" for type in self.types)
        return f"{self.before}{', '.join(elements)}{self.after}"


def with_leftovers(
    machine: Machine, names: Names, state: State, only: Sequence[Cell] | None
) -> tuple[State, tuple[Leftover, ...]]:
    """What may have been written or freed. Its lanes come before those of the result."""
    memory, model, platform = state.store.memory, machine.environment, names.platform
    if state.end is not End.RETURNED or not (memory and model):
        return state, ()
    buffers = model.buffers if isinstance(model, GivenMemory) else []
    found: list[Leftover] = []
    lanes: list[Lane] = []

    def settled(terms: Sequence[Term]) -> list[Term]:
        return model.specialise(terms, machine.chooser.origins.__contains__)

    def read(cell: Cell) -> Lane | None:
        lane = Lane(*settled(platform.read(memory, cell)))
        return None if any(map(_is_callees, postorder(lane))) else lane

    def known(term: Term) -> int | None:
        (term,) = settled([term]) if term.op != "constant" else [term]
        return term.data if term.op == "constant" else None

    def may_change(buffer: Buffer) -> bool:
        history = memory.outer.history
        written = (known(layer.place.block) for layer in history if not isinstance(layer, Clobber))
        if not {None, buffer.block}.isdisjoint(written):
            return True
        return any(read(cell) is None for cell in cells_of(buffer)[:1])

    def types(cells: Sequence[Cell]) -> Iterator[Scalar | None]:
        for cell in cells:
            lane = read(cell)
            lanes.extend([lane] if lane else [])
            yield cell.type if lane else None

    for buffer in buffers:
        block = block_numbered(buffer.block)
        if memory.freed(block) is TRUE:
            found.append(Leftover(f"{buffer.name} freed"))
        elif "read-only" not in buffer.qualities and may_change(buffer):
            after = with_offset("]", -names.distance(buffer.block, buffer.start))
            found.append(
                Leftover(f"{buffer.name} = {buffer.type}[", (*types(cells_of(buffer)),), after)
            )
    shown = {
        (each.block, at) for each in buffers for at in range(each.start, each.start + each.size)
    }
    others = {cell[:2]: cell for cell in platform.written(memory, known) if cell[:2] not in shown}
    for cell in [cell for _, cell in sorted(others.items())] if only is None else only:
        if cell.block not in memory.locals or memory.locals[cell.block].is_live is TRUE:
            found.append(Leftover(f"{names.cell(cell)} = ", (*types([cell]),)))
    result = map(unmarked, state.result, lane_types(machine.executor.program.entry.result))
    return state._replace(result=(*lanes, *result)), tuple(found)


def _is_callees(term: Term) -> bool:
    return term.op == "function" and term.data.kind == "memory" and term.data.number > 0
