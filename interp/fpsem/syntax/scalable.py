"""Writes out a function over scalable vectors for one value of `vscale`."""

from __future__ import annotations

import re

from fpsem import limits
from fpsem.errors import InputError, UnsupportedError
from fpsem.ir.calls import reachable
from fpsem.ir.editing import mapped, with_operand, with_types
from fpsem.ir.program import Attribute, Constant, Function, Instruction, LaneValue, Local, Module
from fpsem.ir.types import (
    ArrayType,
    IntType,
    Scalable,
    StructType,
    Type,
    VectorType,
    is_scalable,
    lane_types,
)
from fpsem.records import evolve
from fpsem.syntax.mangling import without_type_suffixes

_OF_PARTS = ("llvm.vector.extract", "llvm.vector.insert")  # the index of a scalable part scales
_RANGE = re.compile(r"unchecked:vscale_range\(([0-9]+)(?:,([0-9]+))?\)")


def vscale_range(function: Function) -> tuple[int, int | None] | None:
    """The least and the greatest power of two that `vscale` may be, if the function says."""
    for found in filter(None, map(_RANGE.fullmatch, sorted(function.properties))):
        least, greatest = int(found[1]), int(found[2] or found[1]) or None
        ends = (least, greatest or least)
        if any(end.bit_count() != 1 for end in ends) or ends[0] > ends[1]:
            raise InputError("vscale_range needs two powers of two, in order", function.location)
        return least, greatest
    return None


def least_vscale(module: Module, function: Function) -> int:
    own = vscale_range(function)
    if {vscale_range(each) for each in reachable(module, function).values()} - {None, own}:
        message = "a callee with another vscale_range is not modelled"
        raise UnsupportedError(message, function.location)
    return own[0] if own else 1


def at_vscale(module: Module, function: Function, vscale: int) -> tuple[Module, Function]:
    """The function and all that it calls, with vectors of fixed sizes."""

    def new_type(type: Type) -> Type:
        return _fixed(type, vscale)

    def new_constant(old: Constant) -> Constant:
        return Constant(new_type(old.type), _lanes(old, vscale))

    def written_out(each: Function) -> Function:
        each = mapped(each, lambda step: _scaled(step, vscale))
        return with_types(each, new_type, new_constant)

    functions = {name: written_out(each) for name, each in reachable(module, function).items()}
    return evolve(module, functions={**module.functions, **functions}), functions[function.name]


def _fixed(type: Type, vscale: int) -> Type:
    if not is_scalable(type):
        return type
    if isinstance(type, StructType):
        return StructType(tuple(_fixed(member, vscale) for member in type.members))
    if isinstance(type, ArrayType):
        return ArrayType(type.count, _fixed(type.element, vscale))
    assert isinstance(type, VectorType)
    shape = tuple(size * vscale if isinstance(size, Scalable) else size for size in type.shape)
    return VectorType(shape, type.element)


def _lanes(constant: Constant, vscale: int) -> tuple[LaneValue, ...]:
    """A scalable constant is a splat, or an aggregate that is filled with one value."""
    type = constant.type
    if isinstance(type, VectorType) or not is_scalable(type):
        return constant.lanes
    if len(set(constant.lanes)) > 1:
        raise UnsupportedError(f"a constant of type {type} with differing members is not modelled")
    return constant.lanes[:1] * len(lane_types(_fixed(type, vscale)))


def _scaled(step: Instruction, vscale: int) -> Instruction:
    """All that counts lanes or bytes of a scalable vector, apart from the types."""

    def scaled(value: Attribute) -> Attribute:
        if isinstance(value, tuple) and any(isinstance(each, Scalable) for each in value):
            return tuple(e * vscale if isinstance(e, Scalable) else e for e in value)  # type: ignore[return-value]
        return value * vscale if isinstance(value, Scalable) else value

    attributes = {key: scaled(value) for key, value in step.attributes.items()}
    types = [step.type, *(operand.type for operand in step.operands)]
    vectors = [type for type in types if isinstance(type, VectorType) and is_scalable(type)]
    if any((vector.count or 0) * vscale > limits.MAX_LANES for vector in vectors):
        raise UnsupportedError(f"a vscale of {vscale} gives too many lanes", step.location)
    if vectors and step.op == "llvm.shufflevector":
        attributes["mask"] = attributes["mask"] * vscale  # type: ignore[operator]
    elif vectors and "offsets" in attributes:
        lanes, size = (vectors[0].count or 0) * vscale, vectors[0].element.storage_width // 8
        attributes |= {"size": lanes * size, "offsets": tuple(range(0, lanes * size, size))}
    elif without_type_suffixes(step.callee or step.op) in _OF_PARTS:
        part = step.type if len(step.operands) < 3 else step.operands[1].type
        match step.operands[-1:]:
            case [Constant(IntType() as type, (int(index),))] if is_scalable(part):
                moved = Constant(type, (min(index * vscale, (1 << type.width) - 1),))
                step = with_operand(step, len(step.operands) - 1, moved)
    return evolve(step, attributes=attributes)


def with_broadcasts(function: Function) -> Function:
    """LLVM spells a broadcast as an insertion at lane 0, and a shuffle that repeats that lane."""
    inserted = {
        step.name: step.operands[1]
        for step in function.instructions()
        if step.op == "llvm.insertelement"
        and step.operands[2] == Constant(step.operands[2].type, (0,))
    }

    def joined(step: Instruction) -> Instruction:
        if step.op != "llvm.shufflevector" or set(step.attributes["mask"]) != {0}:  # type: ignore[arg-type]
            return step
        vector = step.operands[0]
        if not isinstance(vector, Local) or vector.name not in inserted:
            return step
        return evolve(step, op="vector.broadcast", operands=(inserted[vector.name],), attributes={})

    function = mapped(function, joined)
    operands = (operand for step in function.instructions() for operand in step.operands)
    idle = inserted.keys() - {operand.name for operand in operands if isinstance(operand, Local)}
    return mapped(function, lambda step: None if step.name in idle else step)
