"""Reads affine maps, and the ops that only compute with them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from fpsem.errors import InputError, Location
from fpsem.ir.affine import AffineExpression, AffineMap
from fpsem.ir.program import Operand
from fpsem.ir.types import BOOLEAN
from fpsem.syntax.mlir import constants, structure, tensors
from fpsem.syntax.mlir.builder import Rule, Site
from fpsem.syntax.mlir.parser import Form, Parser
from fpsem.syntax.mlir.records import (
    DYNAMIC_POSITION,
    INDEX,
    Attribute,
    Number,
    Operation,
    Tagged,
    Unit,
    Value,
)
from fpsem.syntax.mlir.scanner import Scanner, Source

_VALUE = re.compile(r"%([0-9]+(?:#[0-9]+)?|[A-Za-z_$.-][\w$.-]*(?:#[0-9]+)?)")
_CONSTRAINT = re.compile(r"([^<>=]*)([<>=])\s*=([^<>=]*)")
_LONGEST_MAP = 4000  # characters, which bounds the depth of its expressions


def map_of(attribute: Attribute, location: Location) -> AffineMap:
    if not isinstance(attribute, Tagged) or attribute.tag != "affine_map":
        raise InputError("expected affine_map<...>", location)
    if len(attribute.body) > _LONGEST_MAP:
        raise InputError("this affine map is too long", location)
    try:
        return _parsed(attribute.body)
    except InputError as error:
        raise InputError(f"in an affine map: {error.message}", location) from None


def maps_of(attribute: Attribute, location: Location) -> tuple[AffineMap, ...]:
    if not isinstance(attribute, list):
        raise InputError("expected a list of affine maps", location)
    return tuple(map_of(each, location) for each in attribute)


@lru_cache(maxsize=256)
def _parsed(text: str) -> AffineMap:
    scanner = Scanner(Source(text, ""), 0, len(text))

    def name() -> str:
        return scanner.take("word", "a name")

    dimensions = scanner.bracketed("(", name)
    symbols = scanner.bracketed("[", name) if scanner.token == "[" else []
    scanner.expect("->")
    results = scanner.bracketed("(", lambda: expression(scanner, dimensions + symbols))
    if scanner.kind != "end":
        raise scanner.expected("the end of the map")
    return AffineMap(len(dimensions), len(symbols), tuple(results))


def expression(scanner: Scanner, names: Sequence[str]) -> AffineExpression:
    """A sum of products, over the inputs that have these names."""
    total = _product(scanner, names)
    while scanner.token in ("+", "-"):
        is_added, term = scanner.advance() == "+", _product(scanner, names)
        total = ("+", total, term if is_added else ("*", term, -1))
    return total


def _product(scanner: Scanner, names: Sequence[str]) -> AffineExpression:
    value = _factor(scanner, names)
    while scanner.token in ("*", "floordiv", "ceildiv", "mod"):
        value = (scanner.advance(), value, _factor(scanner, names))
    return value


def _factor(scanner: Scanner, names: Sequence[str]) -> AffineExpression:
    with scanner.nested():
        if scanner.accept("-"):
            return ("*", _factor(scanner, names), -1)
        if scanner.accept("("):
            inner = expression(scanner, names)
            scanner.expect(")")
            return inner
    if scanner.token in names:
        return ("input", names.index(scanner.advance()))
    if scanner.kind != "number":
        raise scanner.expected("a dimension, a symbol or a number")
    location = scanner.location()
    return constants.integer(Number(scanner.take("number", "a number")), location)


def applied_map(parser: Parser, operation: Operation, key: str) -> list[Value]:
    """Read `#map(%d)[%s]` into an attribute, and return the values."""
    operation.attributes[key] = parser.attribute()
    uses = parser.bracketed("(", parser.use)
    uses += parser.bracketed("[", parser.use) if parser.token == "[" else []
    return parser.typed(uses, [INDEX] * len(uses))


def spelled_map(text: str, location: Location) -> tuple[Attribute, list[Value]]:
    """From expressions over values, such as `%i + 1, symbol(%n)`."""
    names = list(dict.fromkeys(_VALUE.findall(text)))
    results = _VALUE.sub(lambda match: f"d{names.index(match[1])}", text).replace("symbol", "")
    inputs = ", ".join(f"d{at}" for at in range(len(names)))
    values = [Value(name.removesuffix("#0"), INDEX, location) for name in names]
    return Tagged("affine_map", f"({inputs}) -> ({results})"), values


def _applying_form(parser: Parser, operation: Operation) -> None:
    operation.operands, operation.result_types = applied_map(parser, operation, "map"), [INDEX]
    operation.attributes |= parser.optional_dictionary()


def _if_form(parser: Parser, operation: Operation) -> None:
    operation.operands = applied_map(parser, operation, "condition")
    structure.arms(parser, operation)


def condition(site: Site) -> Operand:
    """Whether the operands of an `affine.if` lie in its set."""
    written = site.options.required("condition")
    if not isinstance(written, Tagged) or written.tag != "affine_set":
        raise site.error("needs affine_set<...>")
    inputs, _, rest = written.body.partition(":")
    tests = [_CONSTRAINT.fullmatch(x) for x in rest.strip()[1:-1].split(",") if x.strip()]
    parts = [test.groups() for test in tests if test]
    site.require(len(parts) == len(tests))
    gaps = [f"({b}) - ({a})" if sign == "<" else f"({a}) - ({b})" for a, sign, b in parts]
    gaps += [f"({b}) - ({a})" for a, sign, b in parts if sign == "="]
    map = map_of(Tagged("affine_map", f"{inputs} -> ({', '.join(gaps)})"), site.location)
    site.takes(map.dimensions + map.symbols)
    return site.emit("affine.contains", site.operands, BOOLEAN, {"map": map})


def _basis_form(parser: Parser, operation: Operation) -> None:
    """`%i into (4, %n) : index, index`, or `[disjoint] [%i, %j] by (4, %n) : index`."""
    if parser.accept("disjoint"):
        operation.attributes["disjoint"] = Unit()
    uses = parser.bracketed("[", parser.use) if parser.token == "[" else [parser.use()]
    parser.expect("into" if operation.name == "affine.delinearize_index" else "by")
    basis = tensors.mixed_list(parser, operation, "static_basis", "(")
    operation.operands = tensors.indices(parser, uses) + basis
    operation.attributes |= parser.optional_dictionary()
    parser.expect(":")
    operation.result_types = parser.types()


def _with_basis(site: Site) -> list[Operand]:
    written = site.operation.attributes.get("static_basis")
    entries = written if isinstance(written, list) else []
    dynamic = sum(isinstance(x, Number) and x.text == str(DYNAMIC_POSITION) for x in entries)
    first = len(site.operands) - dynamic
    (basis,) = tensors.mixed_operands(site, first, ["static_basis"])
    site.require(all(each == INDEX for each in site.operation.result_types))
    if site.name == "affine.delinearize_index":
        site.require(first == 1 and len(site.types) - len(basis) in (0, 1))
        return site.finish(site.name)
    site.require(first - len(basis) in (0, 1) and first)
    is_disjoint = site.options.switch("disjoint")
    return site.finish(site.name, {"segments": (first, len(basis)), "disjoint": is_disjoint})


def _applying(site: Site) -> list[Operand]:
    map = map_of(site.options.required("map"), site.location)
    site.takes(map.dimensions + map.symbols)
    site.require(len(map.results) == 1 if site.name == "affine.apply" else map.results)
    site.require(site.operation.result_types == [INDEX])
    return site.finish(site.name, {"map": map})


_APPLYING = ("affine.apply", "affine.min", "affine.max")
_WITH_BASIS = ("affine.delinearize_index", "affine.linearize_index")
FORMS: dict[str, Form] = {
    **dict.fromkeys(_APPLYING, _applying_form),
    **dict.fromkeys(_WITH_BASIS, _basis_form),
    "affine.if": _if_form,
}
RULES: dict[str, Rule] = {
    **dict.fromkeys(_APPLYING, _applying),
    **dict.fromkeys(_WITH_BASIS, _with_basis),
}
