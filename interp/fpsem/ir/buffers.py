"""Pointers as people type them: `float[1, -0.0]` is a new buffer, and `%a + 4` points into one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from fpsem import limits
from fpsem.errors import InputError
from fpsem.ir.literals import parse_type, parse_value
from fpsem.ir.program import Constant, LaneValue
from fpsem.ir.types import ArrayType, PointerType, Scalar, Type, lane_types
from fpsem.records import NamedTuple

ALIGNMENT = 256
_FIRST_BLOCK = 1 << 14  # above the globals, and among the blocks that an argument may point into
_POINTER = re.compile(
    r"(?:\b(?P<qualities>(?:(?:read-only|heap|freed) +){0,3})"
    r"(?P<type>\w+)\[(?P<elements>[^\[\]]*)\]"
    r"|(?P<name>[%@][\w.$]+(?:-[A-Za-z_][\w.$]*)*|null))"
    r"(?: *(?P<sign>[-+]) *(?P<bytes>[0-9]{1,20}))?"
)


class Buffer(NamedTuple):
    name: str  # of the argument that brings it, or of a global
    block: int
    start: int
    type: Scalar
    lanes: tuple[LaneValue, ...]
    qualities: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        return len(self.lanes) * size_of(self.type)

    def spelled(self, elements: Iterable[str]) -> str:
        return " ".join([*sorted(self.qualities), f"{self.type}[{', '.join(elements)}]"])


class Extent(NamedTuple):
    block: int
    start: int
    size: int


def size_of(type: Scalar) -> int:
    return -(-type.storage_width // 8)


def can_hold(type: Type) -> bool:
    """Whether an array of it has no padding."""
    return isinstance(type, Scalar) and type.storage_width in (8, 16, 32, 64, 128)


def with_offset(text: str, distance: int) -> str:
    return f"{text} {'-' if distance < 0 else '+'} {abs(distance)}" if distance else text


def start_after(end: int, alignment: int = 1) -> int:
    """With a gap, so that no pointer just past one block equals the start of the next."""
    step = max(ALIGNMENT, alignment)
    return (end // step + 2) * step


class Buffers(list[Buffer]):
    """Those of one list of arguments. A name stands for the first pointer of its argument."""

    def __init__(self, globals: Mapping[str, Extent] | None = None) -> None:
        super().__init__()
        self.globals = globals or {}
        self._named = {"null": (0, 0), **{name: x[:2] for name, x in self.globals.items()}}
        self._end = max((each.start + each.size for each in self.globals.values()), default=0)
        self._given = {0}

    def value(self, type: Type, text: str, name: str = "") -> Constant:
        """Only an argument, which has a `name`, may bring new buffers."""
        scalars = lane_types(type)
        pointer = next(each for each in scalars if isinstance(each, PointerType))
        text = self.numbered(text, pointer, name)
        try:
            value = parse_value(type, text)
        except InputError:
            if type != pointer:
                raise
            value = Constant(type, (-1,))
        for scalar, lane in zip(scalars, value.lanes, strict=True):
            if (
                isinstance(scalar, PointerType)
                and isinstance(lane, int)
                and lane not in self._given
            ):
                raise InputError("a pointer is null, a buffer such as float[1, 2], or %name + 4")
        return value

    def numbered(self, text: str, type: PointerType, name: str = "") -> str:
        """The text with each pointer as its lane's bits, for `parse_value`."""

        def number(match: re.Match[str]) -> str:
            if match["type"]:
                if not name:
                    raise InputError("only an argument can be a new buffer; name it, as in %a + 4")
                block, address = self.add(name, *self._buffer(match, type), type)[1:3]
            elif match["name"] in self._named:
                block, address = self._named[match["name"]]
            elif match["name"].startswith("@"):
                raise InputError(f"{match['name']} is not a variable that the function uses")
            else:
                raise InputError(f"{match['name']} is not an earlier argument that is a pointer")
            address += int(f"{match['sign'] or ''}{match['bytes'] or 0}")
            address %= 1 << type.storage_width
            if name:
                self._named.setdefault(name, (block, address))
            self._given.add(lane := block << type.storage_width | address)
            return str(lane)

        return _POINTER.sub(number, text)

    def add(
        self,
        name: str,
        type: Scalar,
        lanes: tuple[LaneValue, ...],
        qualities: frozenset[str],
        pointer: PointerType,
    ) -> Buffer:
        block, start = _FIRST_BLOCK + len(self), start_after(self._end)
        self.append(buffer := Buffer(name, block, start, type, lanes, qualities))
        self._end = start + buffer.size
        if self._end >> pointer.storage_width - 1:
            raise InputError(f"the buffers do not fit in {pointer.storage_width}-bit addresses")
        return buffer

    def contents(self, name: str, text: str, pointer: PointerType) -> Buffer:
        """The first elements of a global or of an argument's buffer, given as `float[1, 2]`."""
        match = _POINTER.fullmatch(text.strip())
        if not (match and match["type"]):
            raise InputError(f"'{text.strip()}' is not a buffer, such as float[1, 2]")
        own = (Extent(each.block, each.start, each.size) for each in self if each.name == name)
        extent = self.globals.get(name) or next(own, None)
        if extent is None:
            raise InputError(f"{name} is neither a variable in use nor an argument with a buffer")
        found = Buffer(name, extent.block, extent.start, *self._buffer(match, pointer)[:2])
        if found.size > extent.size:
            raise InputError(f"{name} has {extent.size} bytes, and not {found.size}")
        return found

    def _buffer(
        self, match: re.Match[str], pointer: PointerType
    ) -> tuple[Scalar, tuple[LaneValue, ...], frozenset[str]]:
        type, text = (
            pointer if match["type"] == "ptr" else parse_type(match["type"]),
            match["elements"],
        )
        if not (isinstance(type, Scalar) and can_hold(type)):
            raise InputError(f"a buffer cannot hold {match['type']}; give its bytes as i8")
        count = text.count(",") + 1 if text.strip() else 0
        if count * size_of(type) > limits.MAX_BYTES_AT_ONCE:
            raise InputError(f"a buffer may have at most {limits.MAX_BYTES_AT_ONCE} bytes")
        read = self.value if type == pointer and count else parse_value
        return type, read(ArrayType(count, type), text).lanes, frozenset(match["qualities"].split())
