"""The arguments of a function that has pointers, and what it is seen to leave."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from fpsem.errors import InputError
from fpsem.ir.buffers import Buffer, Buffers
from fpsem.ir.program import Constant
from fpsem.ir.types import ArrayType, PointerType, StructType, Type, holds_pointers, lane_types
from fpsem.machine.state import End, State
from fpsem.outcomes.arguments import parse_arguments, parse_given
from fpsem.outcomes.memory import GivenMemory, Platform, cells_of, unmarked
from fpsem.outcomes.names import Names
from fpsem.spec.link import Program

_FLOATS = {"e": "half", "f": "float", "d": "double"}


class Given:
    """After the arguments, each of `items` may say what a global holds: `@g = float[1, 2]`."""

    def __init__(self, program: Program, items: Sequence[object]) -> None:
        self.program, self.platform = program, Platform(program)
        self.buffers = Buffers(self.platform.globals)
        count = len(items)
        while count and isinstance(last := items[count - 1], str) and "=" in last:
            count -= 1
        self.arguments = parse_arguments(program.entry, items[:count], self.parse)
        self.globals = [self._contents(str(item)) for item in items[count:]]
        if strays := [each.name for each in self.globals if each.name not in self.platform.globals]:
            raise InputError(f"{strays[0]} is a parameter, so give its value without the name")

    def parse(self, type: Type, value: object, role: str, name: str = "") -> Constant:
        if not holds_pointers(type):
            return parse_given(type, value, role)
        try:
            return self.buffers.value(type, _text(type, value), name)
        except InputError as error:
            raise InputError(f"{role}: {error.message}") from None

    def _contents(self, item: str) -> Buffer:
        name, _, text = item.partition("=")
        return self.buffers.contents(name.strip(), text, self.platform.pointer)

    def observed(self, text: str) -> tuple[str, tuple[Buffer, ...]]:
        """The parts of `1.5; %a = float[2, 3]`."""
        parts = text.split(";")
        results = [part.strip() for part in parts if "=" not in part]
        if len(results) > 1:
            raise InputError(f"'{text}' gives more than one result")
        return (*results, "void")[0], tuple(self._contents(part) for part in parts if "=" in part)

    def memory(self) -> GivenMemory:
        return GivenMemory(self.platform, [*self.buffers, *self.globals])

    def texts(self) -> tuple[str, ...]:
        names = Names(self.platform, self.memory(), self.program.entry.parameters, self.arguments)
        globals = (f"{each.name} = {names.buffer(each)}" for each in self.globals)
        return *names.arguments(self.arguments, self.buffers), *globals


def _text(type: Type, value: Any) -> str:
    """An array of Python's or NumPy's, or bytes, is a buffer of its own type, bit for bit."""
    if value is None or isinstance(value, str):
        return "null" if value is None else value.strip().removeprefix(f"{type} ")
    try:
        view = memoryview(value)
    except TypeError:
        view = None
    code = view.format.lstrip("@=") if view is not None else ""
    if view is None or not isinstance(type, PointerType) or code not in [*_FLOATS, *"bBhHiIlLqQ"]:
        raise InputError("a pointer is None, text such as 'float[1, 2]', or an array of numbers")
    data, size = view.tobytes(), view.itemsize
    words = (
        int.from_bytes(data[at : at + size], sys.byteorder) for at in range(0, len(data), size)
    )
    elements = ", ".join(f"0x{word:0{2 * size}x}" for word in words)
    return f"{_FLOATS.get(code, f'i{8 * size}')}[{elements}]"


def with_contents(
    memory: GivenMemory, states: Sequence[State], result: Constant, left: Sequence[Buffer]
) -> tuple[list[State], Constant]:
    """As if the function also returned what these buffers hold."""
    cells = [cell for buffer in left for cell in cells_of(buffer)]

    def extended(state: State) -> State:
        if state.end is not End.RETURNED or not state.store.memory:
            return state
        lanes = map(unmarked, state.result, lane_types(result.type))
        return state._replace(result=(*lanes, *(memory.read(state.store.memory, x) for x in cells)))

    type = StructType((result.type, *(ArrayType(len(each.lanes), each.type) for each in left)))
    lanes = (*result.expanded(), *(lane for each in left for lane in each.lanes))
    return [*map(extended, states)], Constant(type, lanes)
