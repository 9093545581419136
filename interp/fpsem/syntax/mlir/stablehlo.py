"""Reads the elementwise ops of StableHLO and CHLO. The IR's integers have no sign, so an op on a
`ui` type gets the attribute `unsigned`."""

from __future__ import annotations

import re

from fpsem.ir import types as ir
from fpsem.ir.program import Attribute, Constant, Operand
from fpsem.syntax.mlir import constants, records
from fpsem.syntax.mlir.builder import Rule, Site
from fpsem.syntax.mlir.parser import Form, Parser
from fpsem.syntax.mlir.records import Number, Operation, Signature, Tagged
from fpsem.syntax.mlir.types import width

DIALECTS = ("stablehlo.", "chlo.")
_DIRECTIONS = ("EQ", "NE", "GE", "GT", "LE", "LT")
_COMPARE_TYPES = ("NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED")
_FORMAT = re.compile(r"e([0-9]{1,9})m([0-9]{1,9})")
# The operands that may have rank 0, and then serve every element.
_STRETCHED = {"stablehlo.clamp": (0, 2), "stablehlo.select": (0,)}
_SIGNLESS = ("stablehlo.select", "stablehlo.bitcast_convert")
_NOT_ON_BOOLEANS = re.compile(
    r"stablehlo\.(subtract|divide|remainder|power|negate|abs|sign|shift_.*)"
)


def _compare_form(parser: Parser, operation: Operation) -> None:
    """`LT, %a, %b, FLOAT : (A, A) -> R`"""
    operation.attributes["comparison_direction"] = parser.take("word", "a direction such as LT")
    uses = []
    for _ in range(2):
        parser.expect(",")
        uses.append(parser.use())
    if parser.accept(","):
        operation.attributes["compare_type"] = parser.take("word", "a type such as FLOAT")
    operation.attributes |= parser.optional_dictionary()
    parser.apply_signature(operation, uses)


def _select_form(parser: Parser, operation: Operation) -> None:
    """`%c, %a, %b : C, A`, or with a whole signature."""
    uses = parser.uses()
    operation.attributes |= parser.optional_dictionary()
    type = parser.type_after(":")
    if not isinstance(type, Signature):
        value = parser.type_after(",")
        type = Signature((type, value, value), (value,))
    operation.operands, operation.result_types = parser.typed(uses, type.inputs), list(type.results)


def _reduce_precision_form(parser: Parser, operation: Operation) -> None:
    """`%a, format = e5m10 : A`"""
    use = parser.use()
    for token in (",", "format", "="):
        parser.expect(token)
    if not (sizes := _FORMAT.fullmatch(parser.token)):
        raise parser.expected("a format such as e5m10")
    parser.advance()
    operation.attributes |= {"exponent_bits": Number(sizes[1]), "mantissa_bits": Number(sizes[2])}
    operation.attributes |= parser.optional_dictionary()
    type = parser.type_after(":")
    type = type if isinstance(type, Signature) else Signature((type,), (type,))
    operation.operands = parser.typed([use], type.inputs)
    operation.result_types = list(type.results)


def _barrier_form(parser: Parser, operation: Operation) -> None:
    operation.attributes |= parser.optional_dictionary()
    operation.operands = parser.bracketed("(", parser.typed_use) if parser.token == "(" else []
    operation.operands += parser.typed_uses()
    operation.result_types = [operand.type for operand in operation.operands]


def _is_unsigned(type: records.Type) -> bool:
    return str(records.element_of(type)).startswith("ui")


def lower(site: Site) -> list[Operand]:
    """Any op that has no rule of its own."""
    accuracy = site.options.unread.get("result_accuracy")
    if isinstance(accuracy, Tagged) and "<DEFAULT>" in accuracy.body:
        site.options.optional("result_accuracy")
    return _elementwise(site, {})


def _elementwise(site: Site, attributes: dict[str, Attribute]) -> list[Operand]:
    inputs = [operand.type for operand in site.operation.operands]
    if inputs and site.name not in _SIGNLESS and _is_unsigned(inputs[0]):
        site.require(site.name not in ("stablehlo.abs", "stablehlo.sign"))
        attributes["unsigned"] = True
    if inputs and _NOT_ON_BOOLEANS.fullmatch(site.name):
        site.require(records.element_of(inputs[0]) != records.I1)
    shape = ir.shape_of(site.types[0]) if site.types else None
    for index, operand in enumerate(site.operands):
        own = ir.shape_of(operand.type)
        if own is None or shape is None or own == shape:
            continue
        if own == () and index in _STRETCHED.get(site.name, ()):
            site.operands[index] = _stretched(site, operand, shape)
        elif None in own + shape:
            raise site.unsupported("between static and dynamic sizes")
    return site.apply(attributes)


def _stretched(site: Site, operand: Operand, shape: tuple[int | None, ...]) -> Operand:
    assert isinstance(operand.type, ir.VectorType)
    type = ir.VectorType(shape, operand.type.element)
    if isinstance(operand, Constant):
        return Constant(type, operand.lanes)
    return site.emit("vector.broadcast", [operand], type, name="broadcast")


def _compare(site: Site) -> list[Operand]:
    site.takes(2)
    options, type = site.options, site.operation.operands[0].type
    direction = options.choice("comparison_direction", _DIRECTIONS)
    given = options.choice("compare_type", _COMPARE_TYPES) if options.has("compare_type") else ""
    if isinstance(ir.element_type(site.operands[0].type), ir.FloatType):
        fitting = ["FLOAT", "TOTALORDER"]
    else:
        is_natural = _is_unsigned(type) or records.element_of(type) == records.I1
        fitting = ["UNSIGNED" if is_natural else "SIGNED"]
    if given not in ("", "NOTYPE", *fitting):
        raise site.unsupported(f"of {type} as {given}")
    kind = given if given in fitting else fitting[0]
    return _elementwise(site, {"comparison_direction": direction, "compare_type": kind})


def _convert(site: Site) -> list[Operand]:
    site.result()
    is_unsigned = _is_unsigned(site.operation.result_types[0])
    return _elementwise(site, {"to_unsigned_type": True} if is_unsigned else {})


def _bitcast(site: Site) -> list[Operand]:
    site.takes(1)
    if width(site.operands[0].type) != width(site.result()):
        raise site.unsupported("between elements of different widths")
    return _elementwise(site, {})


def _reduce_precision(site: Site) -> list[Operand]:
    exponent, mantissa = map(site.options.integer, ("exponent_bits", "mantissa_bits"))
    if exponent < 1 or mantissa < 0:
        raise site.error("needs at least 1 bit of exponent and 0 of mantissa")
    return _elementwise(site, {"exponent_size": exponent, "mantissa_size": mantissa})


def _constant_like(site: Site) -> list[Operand]:
    site.takes(1)
    type, value = site.result(), constants.constant(site.options.required("value"), site.location)
    site.require(value.type == ir.element_type(type))
    site.require(ir.shape_of(type) == ir.shape_of(site.operands[0].type))
    if None in (ir.shape_of(type) or ()):
        raise site.unsupported("of a dynamic size")
    return [Constant(type, value.lanes)]


def _barrier(site: Site) -> list[Operand]:
    site.require([operand.type for operand in site.operands] == site.types)
    return site.operands


FORMS: dict[str, Form] = {
    "stablehlo.compare": _compare_form,
    "stablehlo.optimization_barrier": _barrier_form,
    "stablehlo.reduce_precision": _reduce_precision_form,
    "stablehlo.select": _select_form,
}
RULES: dict[str, Rule] = {
    "chlo.constant_like": _constant_like,
    "stablehlo.bitcast_convert": _bitcast,
    "stablehlo.compare": _compare,
    "stablehlo.convert": _convert,
    "stablehlo.optimization_barrier": _barrier,
    "stablehlo.reduce_precision": _reduce_precision,
}
