"""Reads affine maps, and the ops that only compute with them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from fpsem.errors import InputError, Location
from fpsem.ir.affine import AffineExpression, AffineMap
from fpsem.ir.program import Operand
from fpsem.syntax.mlir import constants
from fpsem.syntax.mlir.builder import Rule, Site
from fpsem.syntax.mlir.parser import Form, Parser
from fpsem.syntax.mlir.records import INDEX, Attribute, Number, Operation, Tagged
from fpsem.syntax.mlir.scanner import Scanner, Source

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


def _applying_form(parser: Parser, operation: Operation) -> None:
    """`#map(%d)[%s]`"""
    operation.attributes["map"] = parser.attribute()
    uses = parser.bracketed("(", parser.use)
    uses += parser.bracketed("[", parser.use) if parser.token == "[" else []
    operation.attributes |= parser.optional_dictionary()
    operation.operands, operation.result_types = parser.typed(uses, [INDEX] * len(uses)), [INDEX]


def _applying(site: Site) -> list[Operand]:
    map = map_of(site.options.required("map"), site.location)
    site.takes(map.dimensions + map.symbols)
    site.require(len(map.results) == 1 if site.name == "affine.apply" else map.results)
    site.require(site.operation.result_types == [INDEX])
    return site.finish(site.name, {"map": map})


_APPLYING = ("affine.apply", "affine.min", "affine.max")
FORMS: dict[str, Form] = dict.fromkeys(_APPLYING, _applying_form)
RULES: dict[str, Rule] = dict.fromkeys(_APPLYING, _applying)
