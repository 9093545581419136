"""References that share no code with fpsem.numerics: MPFR, and a search among exact rationals."""

import random
from bisect import bisect_right
from fractions import Fraction
from functools import cache

import gmpy2

from fpsem.numerics.formats import (
    BFLOAT,
    DIVIDE_BY_ZERO,
    DOUBLE,
    FLOAT,
    FORMATS,
    FP128,
    HALF,
    INEXACT,
    INVALID,
    OVERFLOW,
    UNDERFLOW,
    X86_FP80,
    Rounding,
    ieee_format,
)

BYTE = ieee_format(4, 3)
STANDARD = (HALF, BFLOAT, FLOAT, DOUBLE, FP128, X86_FP80)
NON_IEEE = tuple(format for format in FORMATS.values() if not format.is_ieee)
MODES = range(5)
MPFR_MODES = (gmpy2.RoundToZero, gmpy2.RoundToNearest, gmpy2.RoundUp, gmpy2.RoundDown)


def size_of(format, magnitude):
    """A magnitude's value, as if the exponent field had no reserved values."""
    field, fraction = divmod(magnitude, 2**format.fraction_bits)
    significand = Fraction(fraction, 2**format.fraction_bits) + (field > 0)
    return significand * Fraction(2) ** (max(field, 1) - format.bias)


def value_of(format, bits):
    return size_of(format, format.magnitude(bits)) * (-1 if format.is_negative(bits) else 1)


@cache
def to_mpfr(format, bits):
    sign = "-" if format.is_negative(bits) else ""
    if format.is_nan(bits) or format.is_infinite(bits):
        return gmpy2.mpfr("nan" if format.is_nan(bits) else sign + "inf")
    field, fraction = divmod(format.magnitude(bits), 2**format.fraction_bits)
    significand = fraction + (field > 0) * 2**format.fraction_bits
    exponent = max(field, 1) - format.bias - format.fraction_bits
    return gmpy2.mpfr(f"{sign}0x{significand:x}p{exponent}", format.precision, 16)


def from_mpfr(format, number):
    if gmpy2.is_nan(number):
        return format.default_nan
    sign = format.sign_bit if gmpy2.is_signed(number) else 0
    if not gmpy2.is_regular(number):
        return sign | (format.infinity if number else 0)
    significand, exponent = map(int, number.as_mantissa_exp())
    leading = max(exponent + significand.bit_length() - 1, format.min_exponent)
    shift = exponent - leading + format.fraction_bits
    significand = abs(significand) << max(shift, 0) >> max(-shift, 0)
    return sign | ((leading - format.min_exponent) << format.fraction_bits) + significand


@cache
def _contexts(format, rounding):
    """MPFR set to the format's range, and to its precision alone."""
    settings = {"precision": format.precision, "round": MPFR_MODES[rounding]}
    emin, emax = format.min_exponent - format.fraction_bits + 1, format.max_exponent + 1
    return (
        gmpy2.context(emin=emin, emax=emax, subnormalize=True, **settings),
        gmpy2.context(**settings),
    )


def _run(context, compute):
    context.clear_flags()
    return compute(context)


def by_mpfr(format, compute, rounding, operands=()):
    """The bits and status of `compute(context)`, which must be a single MPFR operation."""
    if rounding == Rounding.NEAREST_AWAY:
        return _ties_away(format, compute, operands)
    bounded, unbounded = _contexts(format, rounding)
    result = _run(bounded, compute)
    bits = from_mpfr(format, result)
    status = INVALID if any(map(format.is_signaling, operands)) else 0
    if gmpy2.is_nan(result):
        return bits, status if any(map(format.is_nan, operands)) else INVALID
    status |= bounded.divzero * DIVIDE_BY_ZERO | bounded.overflow * OVERFLOW
    if bounded.inexact:
        status |= INEXACT
        if format.magnitude(bits) <= format.smallest_normal:
            tiny = gmpy2.cmp_abs(_run(unbounded, compute), to_mpfr(format, format.smallest_normal))
            status |= UNDERFLOW if tiny < 0 else 0
    return bits, status


@cache
def _one_more_bit(format):
    return gmpy2.context(precision=format.precision + 1)


def _ties_away(format, compute, operands):
    """MPFR lacks this mode. It differs from nearest-even only on an exact tie."""
    bits, status = by_mpfr(format, compute, Rounding.NEAREST_EVEN, operands)
    if not status & INEXACT or status & OVERFLOW:
        return bits, status
    context = _one_more_bit(format)
    exact = _run(context, compute)
    magnitude = format.magnitude(bits)
    if not context.inexact and abs(gmpy2.get_exp(exact)) < 1 << format.exponent_bits + 8:
        tie = (size_of(format, magnitude) + size_of(format, magnitude + 1)) / 2
        if abs(Fraction(*map(int, exact.as_integer_ratio()))) == tie:
            return bits + 1, status
    return bits, status


@cache
def _sizes(format):
    return [size_of(format, magnitude) for magnitude in range(format.infinity + 1)]


def by_search(format, value, rounding):
    """Round a rational that is not zero by finding its neighbours, in a small format."""
    sizes, size, negative = _sizes(format), abs(value), value < 0

    def goes_up(low, high, is_odd):
        middle = (low + high) / 2
        nearest = size > middle or (size == middle and is_odd)
        return size > low and (False, nearest, not negative, negative, size >= middle)[rounding]

    below = bisect_right(sizes, size) - 1
    if below == format.infinity:
        reaches_infinity = (False, True, not negative, negative, True)[rounding]
        return format.encode(negative, format.largest + reaches_infinity), OVERFLOW | INEXACT
    magnitude = below + goes_up(sizes[below], sizes[below + 1], below % 2 == 1)
    status = 0 if size == sizes[below] else INEXACT
    normal = sizes[format.smallest_normal]
    if status and size < normal and not goes_up(normal - sizes[1] / 2, normal, True):
        status |= UNDERFLOW
    return format.encode(negative, magnitude), status | OVERFLOW * (magnitude > format.largest)


def boundaries(format):
    """The special values, the ends of each range, and the numbers around 1/2, 1, 2 and 3."""
    step, one = format.smallest_normal, format.one
    magnitudes = [0, 1, 3, step - 1, step, one - step, one - 1, one, one + 1, one + step]
    magnitudes += [one + step + step // 2, format.largest, format.infinity]
    magnitudes += [format.infinity + 1, format.default_nan]
    return [sign | magnitude for magnitude in magnitudes for sign in (0, format.sign_bit)]


def samples(format, count, seed=0):
    """Seeded floats, with many short significands and many moderate exponents."""
    generator = random.Random(f"{format} {seed}")
    last = format.largest >> format.fraction_bits
    result = []
    for _ in range(count):
        reach = generator.choice((2, 8, 2 * format.precision + 8, last))
        field = generator.randint(max(0, format.bias - reach), min(last, format.bias + reach))
        fraction = generator.getrandbits(format.fraction_bits)
        cut = generator.randint(0, format.fraction_bits)
        shapes = (fraction, fraction >> cut << cut, fraction >> cut, ~(fraction >> cut))
        fraction = generator.choice(shapes) & format.fraction_mask
        result.append(
            generator.choice((0, format.sign_bit)) | field << format.fraction_bits | fraction
        )
    return result
