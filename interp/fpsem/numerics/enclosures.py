"""Correct rounding by Ziv's method: enclose the value ever more tightly until it rounds one way.

Each kernel approximates its function to a few units in the last of `bits` bits. It does so by
composing mpmath's basic functions in a way that cancels nothing, or that adds the bits it will
cancel. The enclosure is that approximation widened by 2^16 such units.

Callers must first settle the results that lie on a rounding boundary, as no enclosure decides them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mpmath import libmp
from mpmath.libmp import (
    fone,
    mpf_abs,
    mpf_add,
    mpf_atan2,
    mpf_div,
    mpf_exp,
    mpf_ln2,
    mpf_ln10,
    mpf_log,
    mpf_mul,
    mpf_neg,
    mpf_shift,
    mpf_sqrt,
    mpf_sub,
)

from fpsem.errors import UndecidedError
from fpsem.numerics.arithmetic import Result, round_exact
from fpsem.numerics.formats import Format
from fpsem.numerics.operands import Operand

# mpmath's raw number: sign, significand, exponent, and the significand's length.
Number = Any

_GUARD_BITS = 16
_ATTEMPTS = 7


def _top(x: Number) -> int:
    return int(x[2] + x[3])


def _lost_near_zero(x: Number) -> int:
    """The bits that cancel when a result about as small as x is computed by way of 1 + x."""
    return max(0, -_top(x)) + 2


def _with_sign_of(x: Number, size: Number) -> Number:
    return mpf_neg(size) if x[0] else size


def _tan(x: Number, bits: int) -> Number:
    cosine, sine = libmp.mpf_cos_sin(x, bits)
    return mpf_div(sine, cosine, bits)


def _other_leg(x: Number, bits: int) -> Number:
    return mpf_sqrt(mpf_sub(fone, mpf_mul(x, x), bits), bits)


def _asinh(x: Number, bits: int) -> Number:
    bits += _lost_near_zero(x)
    root = mpf_sqrt(mpf_add(mpf_mul(x, x), fone, bits), bits)
    return _with_sign_of(x, mpf_log(mpf_add(mpf_abs(x), root, bits), bits))


def _acosh(x: Number, bits: int) -> Number:
    bits += int(x[3])  # x is no closer to 1 than its last bit
    root = mpf_sqrt(mpf_sub(mpf_mul(x, x), fone, bits), bits)
    return mpf_log(mpf_add(x, root, bits), bits)


def _atanh(x: Number, bits: int) -> Number:
    bits += _lost_near_zero(x)
    ratio = mpf_div(mpf_add(fone, x, bits), mpf_sub(fone, x, bits), bits)
    return mpf_shift(mpf_log(ratio, bits), -1)


def _exp_of_product(x: Number, factor: Callable[[int], Number], bits: int) -> Number:
    """e^(x·factor), for a small factor. Absolute error in the exponent becomes relative error."""
    return mpf_exp(mpf_mul(x, factor(bits + max(0, _top(x)) + 4)), bits)


def _pow(x: Number, y: Number, bits: int) -> Number:
    logarithm_bits = bits + max(0, _top(y)) + abs(_top(x)).bit_length() + 2
    size = mpf_exp(mpf_mul(y, mpf_log(mpf_abs(x), logarithm_bits)), bits)
    return _with_sign_of(x, size) if y[2] == 0 else size


def _expm1(x: Number, bits: int) -> Number:
    return mpf_sub(mpf_exp(x, bits + _lost_near_zero(x)), fone, bits)


def _sigmoid(x: Number, bits: int) -> Number:
    return mpf_div(fone, mpf_add(fone, mpf_exp(mpf_neg(x), bits), bits), bits)


def _log1p(x: Number, bits: int) -> Number:
    return mpf_log(mpf_add(fone, x, bits + _lost_near_zero(x)), bits)


def _lgamma(x: Number, bits: int) -> Number:
    if not x[0] and _top(x) > 4:
        return libmp.mpf_loggamma(x, bits)
    # Where gamma is near ±1, only the result shows how many bits have cancelled.
    spare = 16
    while True:
        result = mpf_log(mpf_abs(libmp.mpf_gamma(x, bits + spare)), bits + spare)
        if result[1] and _top(result) > -spare:
            return result
        spare *= 2


_KERNELS: dict[str, Callable[..., Number]] = {
    "sin": libmp.mpf_sin,
    "cos": libmp.mpf_cos,
    "tan": _tan,
    "sinpi": libmp.mpf_sin_pi,
    "cospi": libmp.mpf_cos_pi,
    "asin": lambda x, bits: mpf_atan2(x, _other_leg(x, bits), bits),
    "acos": lambda x, bits: mpf_atan2(_other_leg(x, bits), x, bits),
    "atan": libmp.mpf_atan,
    "atan2": mpf_atan2,
    "sinh": lambda x, bits: libmp.mpf_cosh_sinh(x, bits)[1],
    "cosh": lambda x, bits: libmp.mpf_cosh_sinh(x, bits)[0],
    "tanh": libmp.mpf_tanh,
    "asinh": _asinh,
    "acosh": _acosh,
    "atanh": _atanh,
    "exp": mpf_exp,
    "exp2": lambda x, bits: _exp_of_product(x, mpf_ln2, bits),
    "exp10": lambda x, bits: _exp_of_product(x, mpf_ln10, bits),
    "expm1": _expm1,
    "sigmoid": _sigmoid,
    "log": mpf_log,
    "log2": lambda x, bits: mpf_div(mpf_log(x, bits), mpf_ln2(bits), bits),
    "log10": lambda x, bits: mpf_div(mpf_log(x, bits), mpf_ln10(bits), bits),
    "log1p": _log1p,
    "pow": _pow,
    "erf": libmp.mpf_erf,
    "erfc": libmp.mpf_erfc,
    "tgamma": libmp.mpf_gamma,
    "lgamma": _lgamma,
}


def approximate(name: str, operands: tuple[Operand, ...], bits: int) -> tuple[bool, int, int]:
    """Return the sign, a significand of exactly `bits` bits, and the exponent."""
    numbers = [
        (int(x.negative), libmp.MPZ(x.odd), x.exponent, x.top - x.exponent)
        if x.odd
        else libmp.fzero
        for x in operands
    ]
    sign, significand, exponent, length = _KERNELS[name](*numbers, bits)
    return bool(sign), int(significand << bits >> length), int(exponent + length - bits)


def round_function(
    name: str, format: Format, operands: tuple[Operand, ...], rounding: int
) -> Result:
    """Round a function's value at finite operands."""
    bits = format.precision + _GUARD_BITS + 16
    for _ in range(_ATTEMPTS):
        negative, significand, exponent = approximate(name, operands, bits)
        # Floats and ties have precision + 1 bits. All numbers between two of them round alike.
        shift = bits - format.precision - 1
        cell = significand - (1 << _GUARD_BITS) >> shift
        if cell == significand + (1 << _GUARD_BITS) >> shift:
            return round_exact(format, negative, cell << 1 | 1, exponent + shift - 1, rounding)
        bits *= 2
    raise UndecidedError(f"{name} is too close to a rounding boundary of {format} to be rounded")
