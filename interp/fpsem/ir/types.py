"""Types. A value of any type is a flat tuple of scalar lanes."""

from __future__ import annotations

import math
from collections.abc import Sequence

from fpsem.numerics.formats import Format
from fpsem.records import frozen


@frozen
class IntType:
    width: int

    def __str__(self) -> str:
        return f"i{self.width}"

    def __hash__(self) -> int:  # each application of an op hashes its types
        return self.width

    @property
    def storage_width(self) -> int:
        return self.width


@frozen
class FloatType:
    format: Format

    def __str__(self) -> str:
        return self.format.name

    def __hash__(self) -> int:
        return self.format.width

    @property
    def width(self) -> int:
        return self.format.width

    @property
    def storage_width(self) -> int:
        return self.format.storage_width


# Above its address, a pointer's lane holds its block, and above that a bit for each parameter that
# it is based on.
BLOCK_BITS, MARK_BITS = 24, 64


@frozen
class PointerType:
    space: int = 0
    storage_width: int = 64  # of an address

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"

    def __hash__(self) -> int:
        return self.space

    @property
    def width(self) -> int:
        return MARK_BITS + BLOCK_BITS + self.storage_width


Scalar = IntType | FloatType | PointerType


class Scalable(int):
    """This many times `vscale`. It counts as its least value, but equals no plain number."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scalable) and int(self) == int(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__

    def __str__(self) -> str:
        return f"vscale x {int(self)}"


def holds_scalable(value: object) -> bool:
    """Whether a shape or an attribute depends on `vscale`."""
    return Scalable in map(type, value if isinstance(value, tuple) else (value,))


@frozen
class VectorType:
    """A vector or a tensor, with lanes in row-major order. `None` is a size known at run time.

    With a `layout`, which is only compared, it is a buffer that holds such a tensor.
    """

    shape: tuple[int | None, ...]
    element: Scalar
    layout: str | None = None

    def __str__(self) -> str:
        sizes = "".join(f"{'?' if size is None else size} x " for size in self.shape)
        if self.layout is not None:
            return f"buffer<{sizes}{self.element}{self.layout and ', '}{self.layout}>"
        return f"<{sizes}{self.element}>"

    def __hash__(self) -> int:
        return hash(self.shape)

    @property
    def count(self) -> int | None:
        sizes = [size for size in self.shape if size is not None]
        return math.prod(sizes) if len(sizes) == len(self.shape) else None


@frozen
class ArrayType:
    count: int
    element: Type

    def __str__(self) -> str:
        return f"[{self.count} x {self.element}]"


@frozen
class StructType:
    """A struct, or the several results of one op or function."""

    members: tuple[Type, ...]

    def __str__(self) -> str:
        return "{ " + ", ".join(map(str, self.members)) + " }" if self.members else "void"


Type = IntType | FloatType | PointerType | VectorType | ArrayType | StructType

VOID = StructType(())
BOOLEAN = IntType(1)
# A byte of memory with its provenance, which a copy keeps.
RAW_BYTE = IntType(8 + BLOCK_BITS + MARK_BITS + 8)


def lane_types(type: Type) -> tuple[Scalar, ...]:
    """The type of each lane. The shape must be static."""
    if isinstance(type, VectorType):
        if type.count is None:
            raise ValueError(f"{type} has no fixed number of lanes")
        return (type.element,) * type.count
    if isinstance(type, ArrayType):
        return lane_types(type.element) * type.count
    if isinstance(type, StructType):
        return tuple(lane for member in type.members for lane in lane_types(member))
    return (type,)


def is_scalable(type: Type) -> bool:
    if isinstance(type, StructType):
        return any(map(is_scalable, type.members))
    if isinstance(type, ArrayType):
        return is_scalable(type.element)
    return isinstance(type, VectorType) and holds_scalable(type.shape)


def element_type(type: Type) -> Type:
    """The element of a vector; any other type is its own element."""
    return type.element if isinstance(type, VectorType) else type


def shape_of(type: Type) -> tuple[int | None, ...] | None:
    return type.shape if isinstance(type, VectorType) else None


def joined(types: Sequence[Type]) -> Type:
    """The one type that stands for the results of an op or a function."""
    return types[0] if len(types) == 1 else StructType(tuple(types))


def members_of(type: Type) -> tuple[Type, ...]:
    """The members of a struct; any other type is its own only member."""
    return type.members if isinstance(type, StructType) else (type,)


def stretches(source: tuple[int | None, ...], target: tuple[int | None, ...]) -> bool:
    """Whether new leading dimensions, and repeating those of size 1, make `source` `target`."""
    pairs = zip(reversed(source), reversed(target), strict=False)
    return len(source) <= len(target) and all(size in (1, wanted) for size, wanted in pairs)


def holds_buffers(type: Type) -> bool:
    if isinstance(type, StructType):
        return any(map(holds_buffers, type.members))
    if isinstance(type, ArrayType):
        return holds_buffers(type.element)
    return isinstance(type, VectorType) and type.layout is not None


def holds_pointers(type: Type) -> bool:
    if isinstance(type, StructType):
        return any(map(holds_pointers, type.members))
    if isinstance(type, ArrayType | VectorType):
        return holds_pointers(type.element)
    return isinstance(type, PointerType)
