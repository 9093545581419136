"""Lowers TOSA's ops, whose operands and attributes differ from release to release."""

from __future__ import annotations

import re

from fpsem.ir import types as ir
from fpsem.ir.program import Attribute, Constant, Operand
from fpsem.syntax.mlir import constants, records
from fpsem.syntax.mlir.builder import Site

_I8 = ir.IntType(8)
_WITH_NAN_MODE = ("clamp", "maximum", "minimum", "reduce_max", "reduce_min")
_BROADCASTING = re.compile(
    r"add|sub|mul|pow|intdiv|m(ax|in)imum|equal|greater(_equal)?|select|(arithmetic|bitwise|logical)_.*"
)


def lower(site: Site) -> list[Operand]:
    name = site.name.removeprefix("tosa.")
    for type in (*(value.type for value in site.operation.operands), *site.operation.result_types):
        site.require(isinstance(type, records.Shaped))
        if str(records.element_of(type)).startswith("ui"):
            raise site.unsupported("on unsigned integers")
    site.require(site.types)
    result = site.types[0]
    assert isinstance(result, ir.VectorType)
    attributes: dict[str, Attribute] = {}
    if name in _WITH_NAN_MODE:
        attributes["nan_mode"] = "PROPAGATE"
        if site.options.has("nan_mode"):
            attributes["nan_mode"] = site.options.choice("nan_mode", ("PROPAGATE", "IGNORE"))
    if name.startswith("reduce_"):
        return site.apply(attributes | {"axis": _axis(site, result)})

    scalars = [_shift(site)] if name == "mul" else []
    if name == "negate":
        _drop_zero_points(site)
    broadcasts = _BROADCASTING.fullmatch(name)
    if broadcasts:
        site.operands = [_broadcast(site, operand, result.shape) for operand in site.operands]
    elif any(_is_resized(operand.type, result) for operand in site.operands):
        raise site.unsupported("between static and dynamic sizes")
    if name == "mul":
        site.takes(2)
        is_integer = all(
            isinstance(ir.element_type(t), ir.IntType) for t in (result, site.operands[0].type)
        )
        site.require(is_integer or result == site.operands[0].type)
    elif name == "clamp":
        scalars = [_bound(site, side, result.element) for side in ("min", "max")]
    elif name == "arithmetic_right_shift":
        attributes["round"] = bool(site.options.integer("round"))
    site.operands += scalars
    return site.apply(attributes, broadcasts=bool(broadcasts) and result.count is None)


def _is_resized(source: ir.Type, result: ir.VectorType) -> bool:
    assert isinstance(source, ir.VectorType)
    return source.shape != result.shape and None in source.shape + result.shape


def _axis(site: Site, result: ir.VectorType) -> int:
    site.takes(1)
    source, axis = site.operands[0].type, site.options.integer("axis")
    assert isinstance(source, ir.VectorType)
    site.require(0 <= axis < len(source.shape) and source.element == result.element)
    expected = (*source.shape[:axis], 1, *source.shape[axis + 1 :])
    if result.shape != expected and None in expected + result.shape:
        raise site.unsupported("between static and dynamic sizes")
    site.require(result.shape == expected)
    return axis


def _broadcast(site: Site, operand: Operand, shape: tuple[int | None, ...]) -> Operand:
    source = operand.type
    assert isinstance(source, ir.VectorType)
    if source.shape == shape:
        return operand
    if not ir.stretches(source.shape, shape):
        site.require(None in source.shape + shape)
        raise site.unsupported("between static and dynamic sizes")
    target = ir.VectorType(shape, source.element)
    if isinstance(operand, Constant) and len(operand.lanes) == 1:
        return Constant(target, operand.lanes)
    return site.emit("vector.broadcast", [operand], target, name="broadcast")


def _shift(site: Site) -> Operand:
    if len(site.operands) != 3:
        shift = site.options.integer("shift") if site.options.has("shift") else 0
        if not -128 <= shift < 256:
            raise site.error("has a shift that does not fit in i8")
        return Constant(_I8, (shift % 256,))
    operand = site.operands.pop()
    site.require(operand.type == ir.VectorType((1,), _I8))
    if isinstance(operand, Constant):
        return Constant(_I8, operand.lanes)
    return site.emit("vector.extract", [operand], _I8, {"position": (0,)}, name="shift")


def _drop_zero_points(site: Site) -> None:
    if len(site.operands) != 3:
        return
    for point in site.operands[1:]:
        element = ir.element_type(point.type)
        zeros = (
            (0, element.format.with_sign(0, True)) if isinstance(element, ir.FloatType) else (0,)
        )
        if not isinstance(point, Constant) or any(lane not in zeros for lane in point.lanes):
            raise site.unsupported("with a zero point that may not be zero")
    del site.operands[1:]


def _bound(site: Site, side: str, element: ir.Scalar) -> Constant:
    """Releases 16 and 19 give a float and an integer bound, neither of the element's own type."""
    options = site.options
    if options.has(f"{side}_val") or not options.has(f"{side}_fp"):
        bound = constants.constant(options.required(f"{side}_val"), site.location)
        site.require(bound.type == element)
        return bound
    whole = options.integer(f"{side}_int")
    bound = constants.constant(options.required(f"{side}_fp"), site.location)
    if isinstance(element, ir.IntType):
        limit = 1 << element.width - 1
        return Constant(element, (max(-limit, min(whole, limit - 1)) % (2 * limit),))
    assert isinstance(element, ir.FloatType)
    (bits, *_) = bound.lanes
    if not isinstance(bound.type, ir.FloatType) or not isinstance(bits, int):
        raise site.error(f"needs a float as '{side}_fp'")
    return Constant(element, (constants.reformat(bound.type.format, element.format, bits),))
