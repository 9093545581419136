"""Spells a pointer by the first global, argument or instruction that points into its block."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence

from fpsem.ir.buffers import Buffer, with_offset
from fpsem.ir.literals import format_lane
from fpsem.ir.program import UNDEF, Constant, LaneValue, Parameter
from fpsem.ir.types import PointerType, Scalar, Type, holds_pointers, lane_types
from fpsem.machine.state import State
from fpsem.numerics.arithmetic import signed
from fpsem.outcomes.lane_sets import LaneSet, bracketed, lane_text, size
from fpsem.outcomes.memory import Cell, Platform, is_local, parts_of
from fpsem.semantics.memory.pointers import FIRST_ESCAPED, FIRST_HIDDEN, FIRST_LOCAL, block_numbered
from fpsem.terms.evaluate import Model
from fpsem.terms.term import Term

_MOST_POINTERS = 8  # that are listed for one lane


def _some(term: Term) -> LaneValue:
    """A value that it may have, other than zero: an allocation may also give null."""
    if term.op == "if":
        return next((each for each in map(_some, term.args[1:]) if each), UNDEF)
    return term.data if term.op == "constant" else UNDEF


class Names:
    def __init__(
        self,
        platform: Platform,
        model: Model,
        parameters: Sequence[Parameter],
        arguments: Sequence[Constant],
    ) -> None:
        self.platform, self._model = platform, model
        self._anchors: dict[int, tuple[str, int]] = {0: ("null", 0)}
        for number, each in {**platform.blocks.variables, **platform.blocks.constants}.items():
            self._anchors[number] = f"@{each.name}", self.extent(number)[0]
        for parameter, value in zip(parameters, arguments, strict=False):
            self._name(parameter.name, value.type, value.expanded())

    def learn(self, states: Iterable[State]) -> Names:
        """Name the blocks that executions of one program make or find."""
        for state in states:
            for step in state.trace():
                if (
                    step.lanes
                    and step.instruction
                    and step.instruction.name
                    and holds_pointers(step.type)
                ):
                    self._name(
                        step.instruction.name, step.type, [_some(x.term) for x in step.lanes]
                    )
            # The outside knows a local by another number.
            escaped = [event.view.memory.escaped for event in state.events if event.view]
            for index, number in enumerate(escaped[-1] if escaped else ()):
                self._anchors.setdefault(FIRST_ESCAPED + index, self.anchor(number))
        return self

    def outside(self) -> Names:
        """For another program on the same inputs, whose locals are its own."""
        other = copy.copy(self)
        other._anchors = {
            block: anchor
            for block, anchor in self._anchors.items()
            if not is_local(block) and not FIRST_ESCAPED <= block < FIRST_HIDDEN
        }
        return other

    def _name(self, name: str, whole: Type, lanes: Sequence[LaneValue]) -> None:
        for type, lane in zip(lane_types(whole), lanes, strict=False):
            if isinstance(type, PointerType) and isinstance(lane, int):
                block, address = parts_of(lane, type)
                taken = {text for text, _ in self._anchors.values()} if len(lanes) > 1 else ()
                if f"%{name}" not in taken:
                    self._anchors.setdefault(block, (f"%{name}", address))

    def extent(self, block: int) -> tuple[int, int]:
        """The first address and the size of a block that the program has not made."""
        terms = self.platform.blocks.extent(
            block_numbered(block), self.platform.pointer.storage_width
        )
        return self._model.evaluate(terms[0]), self._model.evaluate(terms[1])

    def anchor(self, block: int) -> tuple[str, int]:
        """A name, and the address that it stands for."""
        if block not in self._anchors and is_local(block):
            self._anchors[block] = f"local{block - FIRST_LOCAL + 1}", 0
        elif block not in self._anchors:
            count = sum(name.startswith("block") for name, _ in self._anchors.values())
            self._anchors[block] = f"block{count + 1}", self.extent(block)[0]
        return self._anchors[block]

    def distance(self, block: int, address: int) -> int:
        width = self.platform.pointer.storage_width
        return signed((address - self.anchor(block)[1]) % (1 << width), width)

    def order(self, cell: Cell) -> tuple[int, int]:
        """Blocks go as they were named: globals, arguments, and then the rest."""
        distance = self.distance(cell.block, cell.address)
        return list(self._anchors).index(cell.block), distance

    def place(self, block: int, address: int) -> str:
        return with_offset(self.anchor(block)[0], self.distance(block, address))

    def cell(self, cell: Cell) -> str:
        """As C would index it, if it lies a whole number of elements on."""
        index, rest = divmod(self.distance(cell.block, cell.address), cell.size)
        if rest:
            return f"*({self.place(cell.block, cell.address)})"
        return f"{self.anchor(cell.block)[0].removeprefix('%')}[{index}]"

    def lane(self, type: Scalar, lane: LaneValue) -> str:
        if isinstance(type, PointerType) and isinstance(lane, int):
            return self.place(*parts_of(lane, type))
        return format_lane(type, lane)

    def lanes(self, type: Scalar, lane: LaneSet) -> str:
        if not isinstance(type, PointerType) or lane.is_undef:
            return lane_text(type, lane)
        words = ["some pointer"]
        if not lane.parts and size(lane.ranges) <= _MOST_POINTERS:
            members = (each for low, high in lane.ranges for each in range(low, high + 1))
            words = [*dict.fromkeys(self.lane(type, each) for each in members)]
        words += ["poison"] * lane.poison
        return f"({' | '.join(words)})" if len(words) > 1 else words[0]

    def arguments(self, values: Iterable[Constant], buffers: Iterable[Buffer]) -> list[str]:
        """As `fpsem run` reads them: the first pointer into a buffer spells it out."""
        pending = {each.block: each for each in buffers if each.name.startswith("%")}

        def text(type: Scalar, lane: LaneValue) -> str:
            if isinstance(type, PointerType) and isinstance(lane, int):
                block, address = parts_of(lane, type)
                if buffer := pending.pop(block, None):
                    offset = signed(
                        (address - buffer.start) % (1 << type.storage_width), type.storage_width
                    )
                    return with_offset(self.buffer(buffer), offset)
            return self.lane(type, lane)

        return [bracketed(x.type, map(text, lane_types(x.type), x.expanded())) for x in values]

    def buffer(self, buffer: Buffer) -> str:
        return buffer.spelled(self.lane(buffer.type, lane) for lane in buffer.lanes)
