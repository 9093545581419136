"""Operands at which implementations go wrong, by the shape of an op's signature.

Each list begins with what matters most, since a small suite takes only its start.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from fpsem.ir.types import FloatType, IntType, Scalar, Type, lane_types
from fpsem.numerics.arithmetic import to_fraction
from fpsem.numerics.edges import float_named
from fpsem.numerics.formats import Format
from fpsem.numerics.text import parse_number

Point = tuple[int, ...]

# The words for floats are those of `numerics.edges`.
_UNARY = """
    2; -0; nan; tiny; -2.5; inf; snan; 0.5-; -1; max; 0; -inf; 0.1; -tiny; 1; 100; 0.5; 1+; least-;
    -0.5; 1.5; big-; 1-; big+; -max; -nan5; least; -0.75; 3.5; 10; -1+; 4; 1e-3; -100; 1e4
"""
_BINARY = """
    3 5; -0 0; 1 nan; tiny tiny; 1+ 1.5+; snan 1; inf -inf; 1 tie+; 1 -tie+; 0 -0; max max;
    least 0.5; -0 -0; 1 0; nan 1; 1 1-; 1 -1; 1 tie; 1+ tie; 1 snan; -6 3; 0 inf; tiny 0.5;
    tiny++ 0.5; tiny big; 1 1; -0 1; max 0.5; 0 0; nan5 -snan; least+ -least; least 2; -1 -0;
    1+ 1.5; 1+++ 1.5; max edge; max edge-; -tiny 2; inf inf; 5 -inf; least- 1+; max tiny; -2.5 0.5;
    0 tiny; least least-; 0.1 10; -inf 0.5; tiny 1.5; 1 3; snan 0; 2 -2; -1 inf; tiny++ 2;
    nan nan
"""
_TERNARY = """
    2 3 5; 1+ 1+ -1++; -0 1 -0; 1+ 1.5 -tiny; nan 1 2; tiny 2 tiny; inf 0 1; max 2 -max; 1 1 -1;
    1+++ 1.5 tiny; 1 2 snan; -0 1 0; least 0.5 0; tiny 0.5 tiny; -tiny tiny 0; 1 inf -inf;
    1+ 1- -1; max max -inf; 0 inf nan5; 1 1 tie; 1+ 1 tie; tie+ 1-- 1+; 0.1 10 -1; max 1 edge;
    tiny big 0; 5 1 3; 0.5 1 3; 1 nan 2; least+ 1 -least; 0 -0 0; 3 0.1 1e-3; -1 -1 -1
"""
_SCALED = """
    3 2; 1+ 3; -0 -1; nan 0; 1.5 under; 1 over; snan 1; tiny span; 0.1 7; -2 -3; inf 0; 1 under;
    1+ under; 1.1 -5; 0 3; max -span; snan 0; 1 top; 1 bottom; -inf 3; least+ -1; -1 top; 1.7 12
"""
_INTEGERS = """
    7 3 2; bottom -1 1; top 1 0; 5 0 3; -7 2 9; bottom 1 -1; 0 -1 width; 1 width 1; -1 1 -1;
    top top top; bottom bottom 5; 7 -2 -9; 1 last last
"""


def _exactly(format: Format, value: Fraction) -> int:
    """The nearest float to a value whose denominator is a power of two."""
    sign, shift = "-" * (value < 0), value.denominator.bit_length() - 1
    return parse_number(format, f"{sign}{abs(value.numerator):#x}p-{shift}")[0]


def _integer(width: int, word: str, format: Format | None) -> int:
    named = {"top": (1 << width - 1) - 1, "bottom": 1 << width - 1, "width": width}
    named["last"] = width - 1
    if format:
        named["over"] = format.max_exponent + 1
        named["under"] = format.min_exponent - format.precision
        named["span"] = named["over"] - named["under"] - 2
    value = named.get(word.removeprefix("-"))
    return (int(word) if value is None else -value if word[0] == "-" else value) % (1 << width)


def _table(text: str, types: Sequence[Scalar]) -> list[Point]:
    format = next((type.format for type in types if isinstance(type, FloatType)), None)
    return [
        tuple(
            float_named(type.format, word)
            if isinstance(type, FloatType)
            else _integer(type.width, word, format)
            for type, word in zip(types, row.split(), strict=False)
        )
        for row in text.split(";")
    ]


def around(format: Format, values: Iterable[Fraction]) -> Iterator[Point]:
    for value in values:
        bits = _exactly(format, value)
        if 0 < format.magnitude(bits) < format.largest:
            yield from ((bits + 1,), (bits,), (bits - 1,))


def _ties_of(format: Format) -> list[Fraction]:
    """Just beside a tie, a conversion that goes through a third format rounds the wrong way."""
    tie, tiny = Fraction(1, 1 << format.precision), to_fraction(format, 1)
    overflow = to_fraction(format, format.largest) + tie * 2**format.max_exponent
    least = to_fraction(format, format.smallest_normal)
    return [1 + tie, tiny / 2, overflow, -1 - 3 * tie, 3 * tiny / 2, least - tiny / 2]


def _integer_ties(width: int, format: Format) -> Iterator[Point]:
    for top in (width - 2, format.precision, width - 1, format.max_exponent):
        if format.precision <= top < width:
            tie = 1 << top - format.precision
            for value in (tie + 1, tie, 3 * tie - 1, 3 * tie, (1 << top) - tie):
                yield ((1 << top) + value,)


def _interleaved(*lists: Iterable[Point]) -> list[Point]:
    return [point for row in itertools.zip_longest(*lists) for point in row if point is not None]


def boundaries(operands: Sequence[Scalar], result: Type) -> list[Point]:
    floats = [isinstance(type, FloatType) for type in operands]
    if len(operands) == 1:
        return _unary(operands[0], next(iter(lane_types(result)), operands[0]))
    if len(operands) in (2, 3) and all(floats):
        return _table(_BINARY if len(operands) == 2 else _TERNARY, operands)
    if floats == [True, False]:
        return _table(_SCALED, operands)
    if len(operands) in (2, 3) and not any(floats):
        return _table(_INTEGERS, operands)
    return []


def _unary(operand: Scalar, result: Scalar) -> list[Point]:
    if not isinstance(operand, FloatType):
        ties = _integer_ties(operand.width, result.format) if isinstance(result, FloatType) else ()
        return _interleaved(_table(_INTEGERS, [operand]), ties)
    edges: list[Fraction] = []
    if isinstance(result, FloatType) and result.format.precision < operand.format.precision:
        edges = _ties_of(result.format)
    elif isinstance(result, IntType) and result.width > 1:
        half = Fraction(1 << result.width - 1)
        edges = [half, -half, 2 * half]
    return _interleaved(_table(_UNARY, [operand]), around(operand.format, edges))
