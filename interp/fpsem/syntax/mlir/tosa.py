"""Lowers TOSA's ops, whose operands and attributes differ from release to release."""

from __future__ import annotations

import re

from fpsem.ir import types as ir
from fpsem.ir.program import Attribute, Constant, Operand
from fpsem.syntax.mlir import constants, records
from fpsem.syntax.mlir.builder import Site
from fpsem.syntax.mlir.tosa_shapes import is_zero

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
        return _cast_to(site, result, site.apply(attributes | {"axis": _axis(site, result)}))

    scalars = [_shift(site)] if name == "mul" else []
    if name == "negate":
        _drop_zero_points(site)
    broadcasts = _BROADCASTING.fullmatch(name)
    written, shapes = result, [ir.shape_of(operand.type) or () for operand in site.operands]
    fit = [ir.stretches(x, result.shape) if broadcasts else x == result.shape for x in shapes]
    if not all(fit) and any(None in shape for shape in (*shapes, result.shape)):
        # The types say more of the sizes in some places than in others, so the op gets none.
        site.require(all(len(shape) == len(result.shape) for shape in shapes))
        site.operands = [_forgetting(site, operand) for operand in site.operands]
        result = site.types[0] = ir.VectorType((None,) * len(result.shape), result.element)
    if broadcasts:
        site.operands = [_broadcast(site, operand, result.shape) for operand in site.operands]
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
    results = site.apply(attributes, broadcasts=bool(broadcasts) and result.count is None)
    return _cast_to(site, written, results)


def _forgetting(site: Site, operand: Operand) -> Operand:
    assert isinstance(operand.type, ir.VectorType)
    type = ir.VectorType((None,) * len(operand.type.shape), operand.type.element)
    return _cast_to(site, type, [operand])[0]


def _cast_to(site: Site, type: ir.Type, values: list[Operand]) -> list[Operand]:
    return (
        values if values[0].type == type else [site.emit("tensor.cast", values, type, name="cast")]
    )


def _axis(site: Site, result: ir.VectorType) -> int:
    site.takes(1)
    source, axis = site.operands[0].type, site.options.integer("axis")
    assert isinstance(source, ir.VectorType)
    site.require(0 <= axis < len(source.shape) and source.element == result.element)
    expected = (*source.shape[:axis], 1, *source.shape[axis + 1 :])
    if result.shape != expected and None in expected + result.shape:
        site.types[0] = result = ir.VectorType(expected, result.element)
    site.require(result.shape == expected)
    return axis


def _broadcast(site: Site, operand: Operand, shape: tuple[int | None, ...]) -> Operand:
    source = operand.type
    assert isinstance(source, ir.VectorType)
    if source.shape == shape:
        return operand
    site.require(ir.stretches(source.shape, shape))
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
    if not all(map(is_zero, site.operands[1:])):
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
