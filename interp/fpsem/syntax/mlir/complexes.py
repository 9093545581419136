"""Reads the complex dialect. A complex number is a struct of its two parts."""

from __future__ import annotations

from fpsem.errors import InputError
from fpsem.ir import types as ir
from fpsem.ir.program import Constant, Operand
from fpsem.syntax.mlir import constants
from fpsem.syntax.mlir.builder import Site
from fpsem.syntax.mlir.parser import Form, Parser
from fpsem.syntax.mlir.records import I1, Operation, Tagged
from fpsem.syntax.mlir.types import part_of, width

_TO_REAL = ("complex.re", "complex.im", "complex.abs", "complex.angle")
_TESTS = ("complex.eq", "complex.neq")


def _form(parser: Parser, operation: Operation) -> None:
    """`%a, %b fastmath<...> : complex<f32>`, from which the other types follow."""
    name = operation.name
    if name == "complex.constant":
        operation.attributes["value"] = parser.attribute()
    uses = parser.uses()
    if parser.accept("fastmath"):
        operation.attributes["fastmath"] = Tagged("fastmath", parser.skip_brackets())
    operation.attributes |= parser.optional_dictionary()
    type = parser.type_after(":")
    if (part := part_of(type)) is None:
        raise InputError(f"{name} needs a complex type, not {type}", operation.location)
    operation.operands = parser.typed(
        uses, [part if name == "complex.create" else type] * len(uses)
    )
    operation.result_types = [part if name in _TO_REAL else I1 if name in _TESTS else type]


def lower(site: Site) -> list[Operand]:
    """No signature can say that a struct is a complex number, or that a float is its part."""
    result, written = site.result(), site.operation.result_types[0]
    inputs = [operand.type for operand in site.operation.operands]
    if site.name == "complex.bitcast":
        site.takes(1)
        site.require(_bits(site.operands[0].type) == _bits(result) != 0)
        return site.finish("llvm.bitcast", {"big_endian": site.builder.is_big_endian})
    if site.name == "complex.constant":
        site.takes(0)
        given = site.options.required("value")
        parts = (
            [constants.constant(each, site.location) for each in given]
            if isinstance(given, list)
            else []
        )
        site.require(part_of(written) and ir.StructType(tuple(p.type for p in parts)) == result)
        return [Constant(result, tuple(part.lanes[0] for part in parts))]
    if site.name == "complex.create":
        site.require(inputs == [part_of(written)] * 2)
    else:
        site.require(inputs and part_of(inputs[0]))
        site.require(site.name not in _TO_REAL or written == part_of(inputs[0]))
    return site.apply({})


def _bits(type: ir.Type) -> int:
    return 0 if isinstance(type, ir.VectorType) else sum(width(m) or 0 for m in ir.members_of(type))


FORMS: dict[str, Form] = dict.fromkeys(
    (*_TO_REAL, *_TESTS, "complex.create", "complex.constant"), _form
)
