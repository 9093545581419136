"""An argument of a real function, and the results that need no approximation."""

from __future__ import annotations

from fpsem.numerics.arithmetic import Result, decompose, round_exact
from fpsem.numerics.formats import DIVIDE_BY_ZERO, INVALID, Format, Rounding

# An exponent beyond the range of every format.
FAR = 1 << 128


class Operand:
    """The number ±odd·2^exponent, whose size lies in [2^(top-1), 2^top).

    A zero has `odd` 0 and a `top` below all others. An infinity stands as the even number 2^FAR.
    """

    __slots__ = ("exponent", "negative", "odd", "top")

    def __init__(self, negative: bool, significand: int, exponent: int) -> None:
        self.negative = negative
        if significand:
            zeros = (significand & -significand).bit_length() - 1
            self.odd = significand >> zeros
            self.exponent = exponent + zeros
            self.top = exponent + significand.bit_length()
        else:
            self.odd, self.exponent, self.top = 0, 1, -FAR

    @property
    def is_infinite(self) -> bool:
        return self.exponent == FAR

    @property
    def is_unit(self) -> bool:
        """Whether this is 1 or -1."""
        return self.odd == 1 and self.exponent == 0

    @property
    def whole(self) -> int:
        """The size, truncated. It must be known to be moderate."""
        return self.odd << self.exponent if self.exponent >= 0 else self.odd >> -self.exponent

    def reaches(self, bound: int) -> bool:
        """Whether the size is at least `bound`."""
        return self.top > bound.bit_length() or self.whole >= bound


def operand(format: Format, bits: int) -> Operand:
    """Unpack a float that is not a NaN."""
    if format.is_infinite(bits):
        return Operand(format.is_negative(bits), 1, FAR)
    return Operand(*decompose(format, bits))


def span(format: Format) -> int:
    """A bound such that 2^span overflows and 2^-span is far below the least subnormal."""
    return abs(format.max_exponent) + abs(format.min_exponent) + format.precision + 4


def invalid(format: Format) -> Result:
    return format.default_nan, INVALID


def zero(format: Format, negative: bool = False) -> Result:
    return format.with_sign(0, negative), 0


def one(format: Format, negative: bool = False) -> Result:
    return round_exact(format, negative, 1, 0, Rounding.NEAREST_EVEN)


def infinity(format: Format, negative: bool = False) -> Result:
    return format.encode(negative, format.infinity), 0


def pole(format: Format, negative: bool = False) -> Result:
    return format.encode(negative, format.infinity), DIVIDE_BY_ZERO


def out_of_range(format: Format, negative: bool, huge: bool, exact: bool, rounding: int) -> Result:
    """Round a number that is far too large or far too small; if `exact`, infinity or zero."""
    if exact:
        return infinity(format, negative) if huge else zero(format, negative)
    return round_exact(format, negative, 1, span(format) if huge else -span(format), rounding)


def beside(
    format: Format, negative: bool, significand: int, exponent: int, larger: bool, rounding: int
) -> Result:
    """Round a number whose size is just above or just below significand·2^exponent.

    "Just" means that no rounding boundary lies between them. If the significand fits the format, a
    relative distance below 2^-(precision+1) ensures that.
    """
    shift = format.precision + 3
    nudged = (significand << shift) + (1 if larger else -1)
    return round_exact(format, negative, nudged, exponent - shift, rounding)


def beside_ratio(
    format: Format, negative: bool, top: Operand, bottom: Operand, larger: bool, rounding: int
) -> Result:
    """Round a number within a relative 2^-(2·precision+2) of the ratio of two floats' sizes.

    Such a ratio is either on a rounding boundary or farther than that from all of them.
    """
    shift = format.precision + 3 + bottom.odd.bit_length()
    quotient, rest = divmod(top.odd << shift, bottom.odd)
    exponent = top.exponent - bottom.exponent - shift
    return beside(format, negative, quotient, exponent, larger or rest > 0, rounding)
