"""The cases of the one-argument transcendental functions that are settled without approximation.

These are the special values, the exact results, and the arguments so small or so large that the
result hugs a rounding boundary or leaves the range. A rule returns None for all other arguments.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import factorial, isqrt

from fpsem.numerics.arithmetic import Result, from_integer, round_exact, round_ratio
from fpsem.numerics.formats import Format
from fpsem.numerics.operands import (
    Operand,
    beside,
    beside_ratio,
    infinity,
    invalid,
    one,
    out_of_range,
    pole,
    span,
    zero,
)

Rule = Callable[[Format, Operand, int], Result | None]


def _near_identity(
    format: Format, x: Operand, rounding: int, order: int, larger: bool
) -> Result | None:
    """Settle a small argument of a function that is x·(1 ± d), with d below |x|^order."""
    if not x.odd:
        return zero(format, x.negative)
    if order * x.top < -format.precision - 2:
        return beside(format, x.negative, x.odd, x.exponent, larger, rounding)
    return None


def _near_one(format: Format, x: Operand, rounding: int, order: int, larger: bool) -> Result | None:
    """Settle a small argument of a function that is 1 ± d, with d below 8·|x|^order."""
    if not x.odd:
        return one(format)
    if order * x.top < -format.precision - 5:
        return beside(format, False, 1, 0, larger, rounding)
    return None


def _saturated(format: Format, x: Operand, rounding: int, exponent: int = 0) -> Result:
    """A function's value just short of its limit, 2^exponent with the sign of x."""
    if x.is_infinite:
        return round_exact(format, x.negative, 1, exponent, rounding)
    return beside(format, x.negative, 1, exponent, False, rounding)


def _sin(format: Format, x: Operand, rounding: int) -> Result | None:
    return invalid(format) if x.is_infinite else _near_identity(format, x, rounding, 2, False)


def _cos(format: Format, x: Operand, rounding: int) -> Result | None:
    return invalid(format) if x.is_infinite else _near_one(format, x, rounding, 2, False)


def _tan(format: Format, x: Operand, rounding: int) -> Result | None:
    return invalid(format) if x.is_infinite else _near_identity(format, x, rounding, 2, True)


def _sinpi(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.is_infinite:
        return invalid(format)
    if x.exponent >= 0:
        return zero(format, x.negative)
    return one(format, x.negative != (x.odd & 3 == 3)) if x.exponent == -1 else None


def _cospi(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.is_infinite:
        return invalid(format)
    if x.exponent >= 0:
        return one(format, x.exponent == 0)
    return zero(format) if x.exponent == -1 else _near_one(format, x, rounding, 2, False)


def _asin(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.top > 0 and not x.is_unit:
        return invalid(format)
    return _near_identity(format, x, rounding, 2, True)


def _acos(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.is_unit:
        return None if x.negative else zero(format)
    return invalid(format) if x.top > 0 else None


def _sinh(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.reaches(span(format)):
        return out_of_range(format, x.negative, True, x.is_infinite, rounding)
    return _near_identity(format, x, rounding, 2, True)


def _cosh(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.reaches(span(format)):
        return out_of_range(format, False, True, x.is_infinite, rounding)
    return _near_one(format, x, rounding, 2, True)


def _tanh(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.reaches(format.precision // 2 + 2):
        return _saturated(format, x, rounding)
    return _near_identity(format, x, rounding, 2, False)


def _asinh(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.is_infinite:
        return infinity(format, x.negative)
    return _near_identity(format, x, rounding, 2, False)


def _acosh(format: Format, x: Operand, rounding: int) -> Result | None:
    return invalid(format) if x.top <= 0 else _log(format, x, rounding)


def _atanh(format: Format, x: Operand, rounding: int) -> Result | None:
    return pole(format, x.negative) if x.is_unit else _asin(format, x, rounding)


def _exp(format: Format, x: Operand, rounding: int) -> Result | None:
    """What holds for every base from 2 to 10."""
    if x.reaches(span(format)):
        return out_of_range(format, False, not x.negative, x.is_infinite, rounding)
    return _near_one(format, x, rounding, 1, not x.negative)


def _exp2(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.exponent >= 0 and not x.reaches(span(format)):
        return round_exact(format, False, 1, -x.whole if x.negative else x.whole, rounding)
    return _exp(format, x, rounding)


def _exp10(format: Format, x: Operand, rounding: int) -> Result | None:
    # Larger powers of ten have too many bits to be a float or a tie.
    if x.exponent >= 0 and not x.reaches(format.precision + 2):
        numerator, denominator = (1, 10**x.whole) if x.negative else (10**x.whole, 1)
        return round_ratio(format, False, numerator, denominator, rounding)
    return _exp(format, x, rounding)


def _expm1(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.negative and x.reaches(format.precision + 1):
        return _saturated(format, x, rounding)
    if x.reaches(span(format)):
        return out_of_range(format, False, True, x.is_infinite, rounding)
    return _near_identity(format, x, rounding, 1, not x.negative)


def _sigmoid(format: Format, x: Operand, rounding: int) -> Result | None:
    if not x.negative and x.reaches(format.precision + 1):
        return _saturated(format, x, rounding)
    if x.reaches(span(format)):
        return out_of_range(format, False, False, x.is_infinite, rounding)
    if not x.odd:
        return round_exact(format, False, 1, -1, rounding)
    if x.top < -format.precision - 2:
        return beside(format, False, 1, -1, not x.negative, rounding)
    return None


def _log(format: Format, x: Operand, rounding: int) -> Result | None:
    """What holds for every base."""
    if not x.odd:
        return pole(format, True)
    if x.negative:
        return invalid(format)
    if x.is_infinite:
        return infinity(format)
    return zero(format) if x.is_unit else None


def _log2(format: Format, x: Operand, rounding: int) -> Result | None:
    if settled := _log(format, x, rounding):
        return settled
    return from_integer(format, x.exponent, rounding) if x.odd == 1 else None


def _log10(format: Format, x: Operand, rounding: int) -> Result | None:
    if 0 < x.exponent < format.precision and not x.negative and x.odd == 5**x.exponent:
        return from_integer(format, x.exponent, rounding)
    return _log(format, x, rounding)


def _log1p(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.negative and x.top > 0:
        return pole(format, True) if x.is_unit else invalid(format)
    if x.is_infinite:
        return infinity(format)
    return _near_identity(format, x, rounding, 1, x.negative)


def _erf(format: Format, x: Operand, rounding: int) -> Result | None:
    # The distance to the limit is below e^(-x²).
    if x.reaches(isqrt(format.precision) + 1):
        return _saturated(format, x, rounding)
    return None if x.odd else zero(format, x.negative)


def _erfc(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.negative and x.reaches(isqrt(format.precision) + 1):
        return _saturated(format, Operand(False, x.odd, x.exponent), rounding, 1)
    if x.reaches(isqrt(span(format)) + 1):
        return out_of_range(format, False, False, x.is_infinite, rounding)
    return _near_one(format, x, rounding, 1, x.negative)


def _tgamma(format: Format, x: Operand, rounding: int) -> Result | None:
    if not x.odd:
        return pole(format, x.negative)
    if x.negative and x.exponent >= 0:
        return invalid(format)
    if x.reaches(2 * span(format)):
        negative = x.negative and x.whole % 2 == 0
        return out_of_range(format, negative, not x.negative, x.is_infinite, rounding)
    # Larger factorials have too many bits to be a float or a tie.
    if x.exponent >= 0 and not x.reaches(format.precision + 10):
        return from_integer(format, factorial(x.whole - 1), rounding)
    if x.top < -2 * format.precision - 4:  # the value is 1/x - 0.577...
        return beside_ratio(format, x.negative, Operand(False, 1, 0), x, x.negative, rounding)
    return None


def _lgamma(format: Format, x: Operand, rounding: int) -> Result | None:
    if x.is_infinite:
        return infinity(format)
    if not x.odd or (x.negative and x.exponent >= 0):
        return pole(format)
    return zero(format) if x.odd == 1 and x.exponent in (0, 1) else None


RULES: dict[str, Rule] = {
    "sin": _sin,
    "cos": _cos,
    "tan": _tan,
    "sinpi": _sinpi,
    "cospi": _cospi,
    "asin": _asin,
    "acos": _acos,
    "atan": partial(_near_identity, order=2, larger=False),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": _tanh,
    "asinh": _asinh,
    "acosh": _acosh,
    "atanh": _atanh,
    "exp": _exp,
    "exp2": _exp2,
    "exp10": _exp10,
    "expm1": _expm1,
    "sigmoid": _sigmoid,
    "log": _log,
    "log2": _log2,
    "log10": _log10,
    "log1p": _log1p,
    "erf": _erf,
    "erfc": _erfc,
    "tgamma": _tgamma,
    "lgamma": _lgamma,
}
