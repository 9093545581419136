"""Lowers the conversions of f8E8M0FNU. It has no sign or fraction, so the IR holds its byte."""

from __future__ import annotations

from fpsem.ir.program import Attribute, Operand
from fpsem.syntax.mlir import catalog
from fpsem.syntax.mlir.builder import Site
from fpsem.syntax.mlir.records import element_of
from fpsem.syntax.mlir.types import SCALE, width


def convert(site: Site) -> list[Operand]:
    """`arith.extf` from a scale, or `arith.truncf` to one."""
    site.takes(1)
    is_widening, result = site.name == "arith.extf", site.result()
    narrow = site.operation.operands[0].type if is_widening else site.operation.result_types[0]
    site.require(element_of(narrow) == SCALE)
    if (width(result if is_widening else site.operands[0].type) or 0) <= 8:
        raise site.error(f"must give a {'wider' if is_widening else 'narrower'} type")
    attributes: dict[str, Attribute] = {}
    if not is_widening and site.options.has("roundingmode"):
        mode = site.options.choice("roundingmode", catalog.ARITH_ROUNDINGS)
        attributes["rounding"] = catalog.ARITH_ROUNDINGS[mode]
    return site.finish(f"{site.name}.scale", attributes)


def check_scaling(site: Site) -> None:
    """In the signature of a scaling cast, a byte stands for a scale and for nothing else."""
    site.takes(2)
    site.result()
    value, factor = (element_of(operand.type) for operand in site.operation.operands)
    if SCALE in (value, element_of(site.operation.result_types[0])):
        raise site.unsupported(f"of a value of type {SCALE}")
    site.require(str(factor).startswith(("f", "bf", "tf")))
