"""Turns MLIR's types into the IR's."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from fpsem import limits
from fpsem.errors import InputError, Location, UnsupportedError
from fpsem.ir import types as ir
from fpsem.numerics.formats import format_named
from fpsem.syntax.mangling import SHORT_NAMES
from fpsem.syntax.mlir.records import Array, Attribute, Named, Number, Shaped, Struct, Type

_FORMAT_NAMES = {short: name for name, short in SHORT_NAMES.items()}
SCALE = Named("f8E8M0FNU")
_HELD_AS = {"index": "i64", SCALE.text: "i8"}
_COMPLEX = re.compile(r"complex<\s*(\w+)\s*>")
_SHAPE = re.compile(r"!tosa\.shape<\s*([0-9]{1,2})\s*>")
_INTEGER = re.compile(r"[su]?i([0-9]+)")


@lru_cache(maxsize=256)
def _scalar(name: str) -> ir.Scalar | None:
    match = _INTEGER.fullmatch(_HELD_AS.get(name, name))
    if match:
        width = int(match[1])
        return ir.IntType(width) if 0 < width <= limits.MAX_INTEGER_WIDTH else None
    format = format_named(_FORMAT_NAMES.get(name, name))
    return ir.FloatType(format) if format else None


def part_of(type: Type) -> Named | None:
    """The type of each part of a complex number."""
    match = _COMPLEX.fullmatch(type.text) if isinstance(type, Named) else None
    return Named(match[1]) if match else None


def lower_type(type: Type, location: Location) -> ir.Type:
    if isinstance(type, Named) and (scalar := _scalar(type.text)):
        return scalar
    if isinstance(type, Shaped) and 0 not in type.shape:
        element = lower_type(type.element, location)
        if type.kind == "memref":
            return _buffer(type, element, location)
        if isinstance(element, ir.Scalar) and len(type.shape) <= limits.MAX_NESTING_DEPTH:
            return ir.VectorType(type.shape, element)
    if isinstance(type, Array):
        count_lanes(type, location)
        return ir.ArrayType(type.count, lower_type(type.element, location))
    if isinstance(type, Struct):
        count_lanes(type, location)
        return ir.StructType(tuple(lower_type(member, location) for member in type.members))
    if (part := part_of(type)) and isinstance(scalar := _scalar(part.text), ir.FloatType):
        return ir.StructType((scalar, scalar))
    if isinstance(type, Named) and (match := _SHAPE.fullmatch(type.text)):
        return ir.VectorType((int(match[1]),), ir.IntType(64))
    if type == Named("..."):
        raise UnsupportedError("variadic functions are not modelled", location)
    raise UnsupportedError(f"the type {str(type)[:200]} is not modelled", location)


def _buffer(type: Shaped, element: ir.Type, location: Location) -> ir.Type:
    """The axes of an element that is a vector follow those of the memref."""
    inner, scalar = ir.shape_of(element) or (), ir.element_type(element)
    is_plain = isinstance(scalar, ir.Scalar) and not ir.is_scalable(element)
    is_vector = isinstance(type.element, Shaped) and type.element.kind == "vector" and inner
    if not is_plain or (element != scalar and not is_vector):
        raise UnsupportedError(f"the type {str(type)[:200]} is not modelled", location)
    if len(type.shape) > limits.MAX_NESTING_DEPTH or (type.layout and 0 in type.layout.strides):
        raise UnsupportedError(f"the type {str(type)[:200]} is not modelled", location)
    assert isinstance(scalar, ir.Scalar)
    parts = type.layout, type.space, inner and f"of {type.element}"
    return ir.VectorType(type.shape + inner, scalar, ", ".join(str(x) for x in parts if x))


def count_lanes(type: Type, location: Location) -> int:
    """The lanes of a value that has to be spelled out one by one."""
    count = 2 if part_of(type) else 1
    if isinstance(type, Shaped):
        if None in type.shape or ir.holds_scalable(type.shape):
            raise UnsupportedError(f"{type} needs a static shape here", location)
        count = math.prod(size or 0 for size in type.shape[: limits.MAX_NESTING_DEPTH])
    elif isinstance(type, Array):
        count = type.count * count_lanes(type.element, location)
    elif isinstance(type, Struct):
        count = sum(count_lanes(member, location) for member in type.members)
    if count > limits.MAX_LANES:
        message = f"{str(type)[:200]} has more than {limits.MAX_LANES} lanes"
        raise UnsupportedError(message, location)
    return count


def member_at(type: Type, position: Sequence[Attribute], location: Location) -> Type:
    for entry in position:
        is_index = isinstance(entry, Number) and entry.text.isdigit()
        index = int(entry.text) if isinstance(entry, Number) and is_index else -1
        if isinstance(type, Array) and 0 <= index < type.count:
            type = type.element
        elif isinstance(type, Struct) and 0 <= index < len(type.members):
            type = type.members[index]
        else:
            lower_type(type, location)
            raise InputError(f"{type} has no member at that position", location)
    return type


def slice_of(type: Type, rank: int) -> Type:
    """What is left of a vector once its first `rank` indices are given."""
    if not isinstance(type, Shaped):
        return type
    return Shaped(type.kind, type.shape[rank:], type.element) if type.shape[rank:] else type.element


def width(type: ir.Type) -> int | None:
    """The bits in a scalar, or in one element of a vector."""
    element = ir.element_type(type)
    return element.storage_width if isinstance(element, ir.Scalar) else None
