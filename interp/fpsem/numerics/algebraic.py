"""Roots and powers, as far as integer arithmetic settles them."""

from __future__ import annotations

from math import isqrt

from fpsem.numerics.arithmetic import Result, round_exact
from fpsem.numerics.formats import Format
from fpsem.numerics.operands import (
    Operand,
    beside,
    infinity,
    invalid,
    one,
    out_of_range,
    pole,
    span,
    zero,
)

# Up to this many bits, computing a power outright is no slower than approximating it.
_CHEAP_BITS = 2048


def _round_root(
    format: Format, numerator: int, denominator: int, exponent: int, rounding: int
) -> Result:
    """Round the square root of numerator/denominator·2^exponent."""
    shift = max(0, 2 * format.precision + 6 + denominator.bit_length() - numerator.bit_length())
    shift += (exponent - shift) & 1
    square, rest = divmod(numerator << shift, denominator)
    root = isqrt(square)
    sticky = root << 1 | (rest > 0 or root * root != square)
    return round_exact(format, False, sticky, (exponent - shift) // 2 - 1, rounding)


def reciprocal_root(format: Format, x: Operand, rounding: int) -> Result:
    if not x.odd:
        return pole(format, x.negative)
    if x.negative:
        return invalid(format)
    return zero(format) if x.is_infinite else _round_root(format, 1, x.odd, -x.exponent, rounding)


def cube_root(format: Format, x: Operand, rounding: int) -> Result:
    if not x.odd or x.is_infinite:
        return out_of_range(format, x.negative, x.is_infinite, True, rounding)
    shift = 3 * format.precision + 6 - x.odd.bit_length()
    shift += (x.exponent - shift) % 3
    cube = x.odd << shift
    # From above, Newton's method falls until it reaches the floor of the root.
    root = 1 << (cube.bit_length() + 2) // 3
    while (better := (2 * root + cube // (root * root)) // 3) < root:
        root = better
    sticky = root << 1 | (root**3 != cube)
    return round_exact(format, x.negative, sticky, (x.exponent - shift) // 3 - 1, rounding)


def hypotenuse(format: Format, x: Operand, y: Operand, rounding: int) -> Result:
    if x.top < y.top:
        x, y = y, x
    if x.is_infinite:
        return infinity(format)
    if not y.odd:
        return round_exact(format, False, x.odd, x.exponent, rounding)
    if x.top - y.top > format.precision + 2:
        return beside(format, False, x.odd, x.exponent, True, rounding)
    exponent = min(x.exponent, y.exponent)
    square = (x.odd << x.exponent - exponent) ** 2 + (y.odd << y.exponent - exponent) ** 2
    return _round_root(format, square, 1, 2 * exponent, rounding)


def _rational_power(
    format: Format, negative: bool, x: Operand, y: Operand, rounding: int
) -> Result | None:
    """Round ±|x|^y if it is rational and short, as every float and every tie is. |x| is not 1."""
    base, exponent = x.odd, x.exponent
    for _ in range(-y.exponent):
        root = isqrt(base)
        if exponent & 1 or root * root != base:
            return None
        base, exponent = root, exponent >> 1
    count = y.odd << max(y.exponent, 0)
    if (base.bit_length() - 1) * count > max(_CHEAP_BITS, format.precision + 1):
        return None
    power = base**count
    if not y.negative:
        return round_exact(format, negative, power, exponent * count, rounding)
    shift = format.precision + 2 + power.bit_length()
    quotient, rest = divmod(1 << shift, power)
    sticky = quotient << 1 | (rest > 0)
    return round_exact(format, negative, sticky, -exponent * count - shift - 1, rounding)


def power(format: Format, x: Operand, y: Operand, rounding: int) -> Result | None:
    """Settle x^y, or return None if it has to be approximated."""
    if not y.odd:
        return one(format)
    negative = x.negative and y.exponent == 0
    if not x.odd:
        if y.negative:
            return infinity(format) if y.is_infinite else pole(format, negative)
        return zero(format, negative)
    grows = (x.top > 0) != y.negative
    if x.is_infinite:
        return out_of_range(format, negative, grows, True, rounding)
    if x.negative and y.exponent < 0:
        return invalid(format)
    if x.is_unit:
        return one(format, negative)
    # The size of log2(x) is between 2^-precision and the span.
    span_bits = span(format).bit_length()
    if y.top > format.precision + span_bits + 1:
        return out_of_range(format, negative, grows, y.is_infinite, rounding)
    if y.top < -format.precision - span_bits - 2:
        return beside(format, False, 1, 0, grows, rounding)
    return _rational_power(format, negative, x, y, rounding)
