import itertools
import math
import operator
import random
from fractions import Fraction

import gmpy2
import pytest

from fpsem.numerics import arithmetic
from fpsem.numerics.formats import (
    DIVIDE_BY_ZERO,
    DOUBLE,
    FLOAT,
    HALF,
    INEXACT,
    INVALID,
    OVERFLOW,
    UNDERFLOW,
    Rounding,
    ieee_format,
)
from tests.numerics.oracle import (
    BYTE,
    MODES,
    NON_IEEE,
    STANDARD,
    boundaries,
    by_mpfr,
    by_search,
    samples,
    to_mpfr,
    value_of,
)

IEEE = (BYTE, *STANDARD)
MPFR_NAMES = {
    "add": "add",
    "multiply": "mul",
    "divide": "div",
    "square_root": "sqrt",
    "fused_multiply_add": "fma",
    "truncated_remainder": "fmod",
    "nearest_remainder": "remainder",
}
ROUNDED = {"add": operator.add, "multiply": operator.mul, "divide": operator.truediv}
REMAINDERS = {"truncated_remainder": math.trunc, "nearest_remainder": round}


def check(name, format, operands, *rounding):
    numbers = [to_mpfr(format, bits) for bits in operands]
    expected = by_mpfr(
        format,
        lambda context: getattr(context, MPFR_NAMES[name])(*numbers),
        rounding[0] if rounding else Rounding.NEAREST_EVEN,
        operands,
    )
    assert getattr(arithmetic, name)(format, *operands, *rounding) == expected, (operands, rounding)


def singles(format):
    return range(256) if format is BYTE else boundaries(format) + samples(format, 150)


def pairs(format):
    if format is BYTE:
        return itertools.product(range(256), repeat=2)
    drawn = zip(samples(format, 500, 1), samples(format, 500, 2), strict=True)
    return itertools.chain(itertools.product(boundaries(format), repeat=2), drawn)


def numbers(format):
    return [bits for bits in range(2**format.width) if not format.is_nan(bits)]


@pytest.mark.parametrize("format", IEEE, ids=str)
@pytest.mark.parametrize("name", ROUNDED)
def test_basic_operations_match_mpfr(name, format):
    for pair, rounding in itertools.product(pairs(format), MODES):
        check(name, format, pair, rounding)


@pytest.mark.parametrize("format", IEEE, ids=str)
@pytest.mark.parametrize("name", REMAINDERS)
def test_remainders_match_mpfr(name, format):
    for pair in pairs(format):
        check(name, format, pair)


@pytest.mark.parametrize("format", IEEE, ids=str)
def test_square_root_matches_mpfr(format):
    for bits, rounding in itertools.product(singles(format), MODES):
        check("square_root", format, (bits,), rounding)


def test_fused_multiply_add_matches_mpfr_on_every_triple_of_a_tiny_format():
    for index, triple in enumerate(itertools.product(range(32), repeat=3)):
        check("fused_multiply_add", ieee_format(2, 2), triple, index % 5)


@pytest.mark.parametrize("format", IEEE, ids=str)
def test_fused_multiply_add_matches_mpfr(format):
    generator = random.Random(0)
    pool = boundaries(format) + samples(format, 100)
    for _ in range(1500):
        a, b, c = generator.choices(pool, k=3)
        cancelling = arithmetic.multiply(format, a, b, 1)[0] ^ format.sign_bit
        for addend in (c, cancelling):
            check("fused_multiply_add", format, (a, b, addend), generator.choice(MODES))


@pytest.mark.parametrize("source", IEEE, ids=str)
def test_conversions_match_mpfr(source):
    for index, (target, bits) in enumerate(itertools.product(IEEE, singles(source))):
        x, rounding = to_mpfr(source, bits), index % 5
        expected = by_mpfr(target, lambda context, x=x: context.mul(x, 1), rounding)
        if source.is_nan(bits):
            expected = target.default_nan, INVALID * source.is_signaling(bits)
        assert arithmetic.convert(source, target, bits, rounding) == expected, (target, bits)


@pytest.mark.parametrize("format", IEEE, ids=str)
def test_scaling_matches_mpfr(format):
    generator = random.Random(0)
    for bits, rounding in itertools.product(singles(format), MODES):
        count = generator.randint(-format.bias, format.bias) - generator.randint(
            0, format.precision
        )
        x, factor = to_mpfr(format, bits), gmpy2.exp2(count)
        expected = by_mpfr(format, lambda c, x=x, y=factor: c.mul(x, y), rounding, (bits,))
        assert arithmetic.scale(format, bits, count, rounding) == expected, (bits, count)


def test_huge_counts_need_no_huge_shifts():
    one, tiny, huge = DOUBLE.one, UNDERFLOW | INEXACT, OVERFLOW | INEXACT
    assert arithmetic.scale(DOUBLE, one, 2**127, Rounding.DOWNWARD) == (DOUBLE.largest, huge)
    assert arithmetic.scale(DOUBLE, one, -(2**127), Rounding.UPWARD) == (1, tiny)
    assert arithmetic.scale(DOUBLE, one, -(2**127), Rounding.NEAREST_AWAY) == (0, tiny)


@pytest.mark.parametrize("format", IEEE, ids=str)
def test_integers_and_ratios_match_mpfr(format):
    generator = random.Random(0)
    for rounding in list(MODES) * 100:
        value = generator.getrandbits(generator.randint(1, format.precision + 9))
        value *= generator.choice((-1, 1))
        expected = by_mpfr(format, lambda c, x=value: c.mul(gmpy2.mpfr(x, 200), 1), rounding)
        assert arithmetic.from_integer(format, value, rounding) == expected
        divisor = generator.getrandbits(generator.randint(1, 150)) + 1
        x, y = gmpy2.mpfr(value, 200), gmpy2.mpfr(divisor, 200)
        expected = by_mpfr(format, lambda context, x=x, y=y: context.div(x, y), rounding)
        assert arithmetic.round_ratio(format, value < 0, abs(value), divisor, rounding) == expected


def round_half_away(value):
    return math.trunc(value + Fraction(1 if value > 0 else -1, 2))


@pytest.mark.parametrize("format", (*IEEE, *NON_IEEE), ids=str)
def test_parts_and_whole_numbers_match_fractions(format):
    for bits in singles(format) if format.is_ieee else range(2**format.width):
        if format.is_nan(bits) or format.is_infinite(bits):
            assert arithmetic.exponent_of(format, bits) == 0
            result = format.default_nan if format.is_nan(bits) else bits
            status = INVALID * format.is_signaling(bits)
            assert arithmetic.round_to_integral(format, bits, 1) == (result, status)
            continue
        value = value_of(format, bits)
        assert arithmetic.to_fraction(format, bits) == value
        assert arithmetic.to_integer(format, bits) == math.trunc(value)
        assert arithmetic.exponent_of(format, bits) == gmpy2.get_exp(to_mpfr(format, bits))
        for rounding, whole in enumerate(
            (math.trunc, round, math.ceil, math.floor, round_half_away)
        ):
            result, status = arithmetic.round_to_integral(format, bits, rounding)
            if abs(whole(value)) <= value_of(format, format.largest):
                assert value_of(format, result) == whole(value)
                assert result == format.with_sign(result, format.is_negative(bits))
                assert status == INEXACT * (whole(value) != value)
            else:
                assert (result, status) == by_search(format, Fraction(whole(value)), rounding)


@pytest.mark.parametrize("format", (BYTE, DOUBLE, *NON_IEEE), ids=str)
def test_comparisons_match_mpfr(format):
    pool = boundaries(format) if format is DOUBLE else range(2**format.width)
    for (a, x), (b, y) in itertools.product([(i, to_mpfr(format, i)) for i in pool], repeat=2):
        assert (arithmetic.less(format, a, b), arithmetic.equal(format, a, b)) == (x < y, x == y)


@pytest.mark.parametrize("format", NON_IEEE, ids=str)
def test_formats_without_infinity_match_a_search(format):
    generator = random.Random(0)
    for _ in range(600):
        a, b, c = generator.choices(numbers(format), k=3)
        x, y, z = (value_of(format, bits) for bits in (a, b, c))
        mode = generator.choice(MODES)
        outcomes = [(x * y + z, arithmetic.fused_multiply_add(format, a, b, c, mode))]
        for name, exact in ROUNDED.items() if y else ():
            outcomes.append((exact(x, y), getattr(arithmetic, name)(format, a, b, mode)))
        for name, whole in REMAINDERS.items() if y else ():
            outcomes.append((x - y * whole(x / y), getattr(arithmetic, name)(format, a, b)))
        for value, (bits, status) in outcomes:
            if value:
                assert (bits, status) == by_search(format, value, mode), (a, b, c, mode)
            else:
                assert format.is_zero(bits) and not status, (a, b, c, mode)


@pytest.mark.parametrize("format", NON_IEEE, ids=str)
def test_special_values_in_formats_without_infinity(format):
    stand_in = format.default_nan if format.has_nan else format.largest
    assert arithmetic.divide(format, format.one, 0, 1) == (stand_in, DIVIDE_BY_ZERO)
    assert arithmetic.convert(HALF, format, HALF.infinity, 1) == (stand_in, INEXACT)
    assert arithmetic.divide(format, 0, 0, 1) == (format.default_nan, INVALID)
    assert arithmetic.square_root(format, format.sign_bit | 1, 1) == (format.default_nan, INVALID)
    assert format.is_zero(arithmetic.convert(HALF, format, HALF.sign_bit, 1)[0])
    nan = format.default_nan
    for bits in (0, format.one, nan) if format.has_nan else ():
        for name in ROUNDED:
            assert getattr(arithmetic, name)(format, bits, nan, 1) == (nan, 0)
            assert getattr(arithmetic, name)(format, nan, bits, 1) == (nan, 0)
        assert arithmetic.fused_multiply_add(format, bits, bits, nan, 1) == (nan, 0)
        assert arithmetic.convert(format, HALF, nan, 1) == (HALF.default_nan, 0)


def test_unassigned_mode_numbers_round_to_nearest_even():
    for a, b, rounding in itertools.product(range(0, 256, 5), range(0, 256, 3), (5, 6, 7)):
        for operation in (arithmetic.add, arithmetic.multiply):
            assert operation(BYTE, a, b, rounding) == operation(BYTE, a, b, Rounding.NEAREST_EVEN)


def test_tininess_is_judged_after_rounding():
    normal = FLOAT.smallest_normal
    assert arithmetic.round_exact(FLOAT, False, 2**25 - 1, -151, 1) == (normal, INEXACT)
    assert arithmetic.round_exact(FLOAT, False, 2**24 - 1, -150, 1) == (normal, UNDERFLOW | INEXACT)
