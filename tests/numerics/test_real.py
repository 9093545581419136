import itertools
import subprocess
import sys
from fractions import Fraction

import gmpy2
import pytest

from fpsem.numerics import enclosures, unary
from fpsem.numerics.formats import (
    DIVIDE_BY_ZERO,
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    INEXACT,
    INVALID,
    OVERFLOW,
    UNDERFLOW,
    Rounding,
    format_named,
)
from fpsem.numerics.operands import operand
from fpsem.numerics.real import FUNCTIONS, evaluate
from fpsem.numerics.text import parse_float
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

UNARY = [name for name, arity in FUNCTIONS.items() if arity == 1]
BINARY = ["atan2", "hypot", "pow"]


def sigmoid(context, x):
    wide = gmpy2.context(precision=3 * context.precision + 64)
    if gmpy2.is_regular(x):
        # Beyond these bounds the result rounds as it does at them, and `wide` would lose it.
        least = wide.exp2(-context.precision - 8)
        x = min(max(x, -20000), context.precision + 8)
        x = x if gmpy2.cmp_abs(wide.plus(x), least) > 0 else wide.mul(least, gmpy2.sign(x))
    return context.div(1, wide.add(1, wide.exp(wide.minus(x))))


def circular(context, x, cosine):
    """sinpi and cospi, which gmpy2 does not offer."""
    if not gmpy2.is_finite(x):
        return context.sin(x)
    turns = abs(Fraction(*map(int, x.as_integer_ratio()))) % 2
    sign = -1 if gmpy2.is_signed(x) and not cosine else 1
    if turns.denominator <= 2:
        return context.mul(gmpy2.mpfr((0, 1, 0, -1)[(int(2 * turns) + cosine) % 4]), sign)
    wide = gmpy2.context(precision=4 * context.precision + 64)
    angle = wide.mul(wide.const_pi(), gmpy2.mpq(sign * turns))
    return context.cos(angle) if cosine else context.sin(angle)


def reciprocal_root(context, x):
    # IEEE 754 keeps the sign of a zero, and MPFR does not.
    return context.div(1, x) if x == 0 else context.rec_sqrt(x)


REFERENCES = {
    "sigmoid": sigmoid,
    "sinpi": lambda context, x: circular(context, x, False),
    "cospi": lambda context, x: circular(context, x, True),
    "rsqrt": reciprocal_root,
    "tgamma": lambda context, x: context.gamma(x),
    "lgamma": lambda context, x: context.lgamma(x)[0],
}


def reference(name, format, arguments):
    function = REFERENCES.get(name) or getattr(gmpy2.context().__class__, name)
    numbers = [to_mpfr(format, bits) for bits in arguments]
    return lambda context: function(context, *numbers)


def check(name, format, arguments, rounding):
    expected = by_mpfr(format, reference(name, format, arguments), rounding, arguments)
    assert evaluate(name, format, arguments, rounding) == expected, (format, arguments, rounding)


@pytest.mark.parametrize("name", UNARY)
def test_unary_functions_match_mpfr_on_every_byte(name):
    for bits, rounding in itertools.product(range(256), MODES):
        check(name, BYTE, (bits,), rounding)


@pytest.mark.parametrize("name", UNARY)
def test_unary_functions_match_mpfr_in_standard_formats(name):
    for format in STANDARD:
        for index, bits in enumerate(boundaries(format) + samples(format, 70, name)):
            check(name, format, (bits,), index % 5)


@pytest.mark.parametrize("name", BINARY)
def test_binary_functions_match_mpfr_on_every_pair_of_bytes(name):
    for index, pair in enumerate(itertools.product(range(256), repeat=2)):
        check(name, BYTE, pair, index % 5)


@pytest.mark.parametrize("name", BINARY)
@pytest.mark.parametrize("format", STANDARD, ids=str)
def test_binary_functions_match_mpfr_in_standard_formats(name, format):
    pairs = list(itertools.product(boundaries(format), repeat=2))
    pairs += zip(samples(format, 300, 1), samples(format, 300, 2), strict=True)
    for index, pair in enumerate(pairs):
        check(name, format, pair, (index + index // 30) % 5)


@pytest.mark.parametrize("format", (BYTE, *STANDARD), ids=str)
def test_pown_matches_mpfr(format):
    counts = (0, 1, -1, 2, -2, 3, -7, 40, 2049, -4098, 2**31 - 1, -(2**31), 2**53 + 1, 2**200 + 1)
    bases = boundaries(format) + samples(format, 20)
    for index, (bits, count) in enumerate(itertools.product(bases, counts)):
        x, y = to_mpfr(format, bits), gmpy2.mpfr(count, 256)
        expected = by_mpfr(format, lambda context, x=x, y=y: context.pow(x, y), index % 5, (bits,))
        assert evaluate("pown", format, (bits, count), index % 5) == expected, (bits, count)


@pytest.mark.parametrize("format", NON_IEEE, ids=str)
def test_formats_without_infinity_match_a_search(format):
    wide = gmpy2.context(precision=200)
    for name in ("sin", "log", "atan", "cbrt", "exp2", "lgamma"):
        for bits in range(1, 2**format.width, 3):
            if format.is_nan(bits) or (name == "exp2" and abs(value_of(format, bits)) > 100):
                continue
            exact = reference(name, format, (bits,))(wide)
            if gmpy2.is_regular(exact):
                expected = by_search(
                    format, Fraction(*map(int, exact.as_integer_ratio())), bits % 5
                )
                assert evaluate(name, format, (bits,), bits % 5) == expected, (name, bits)


@pytest.mark.parametrize("name", unary.RULES)
def test_approximations_use_a_small_part_of_their_margin(name):
    wide = gmpy2.context(precision=400)
    for format, bits in ((FLOAT, 56), (DOUBLE, 85), (FP128, 145), (DOUBLE, 340)):
        for argument in samples(format, 25, name):
            x = operand(format, argument)
            if unary.RULES[name](format, x, Rounding.NEAREST_EVEN) is None:
                negative, significand, exponent = enclosures.approximate(name, (x,), bits)
                exact = wide.mul(reference(name, format, (argument,))(wide), wide.exp2(-exponent))
                error = wide.sub(exact, -significand if negative else significand)
                assert abs(error) < 16, (format, argument)


EVEN, AWAY, UP, DOWN = (
    Rounding.NEAREST_EVEN,
    Rounding.NEAREST_AWAY,
    Rounding.UPWARD,
    Rounding.DOWNWARD,
)


@pytest.mark.parametrize(
    ("name", "format", "arguments", "rounding", "result", "status"),
    [
        ("pow", HALF, "63 2", EVEN, "3968", INEXACT),
        ("pow", HALF, "63 2", AWAY, "3970", INEXACT),
        ("pow", HALF, "169 1.5", EVEN, "2196", INEXACT),
        ("pow", HALF, "169 1.5", AWAY, "2198", INEXACT),
        ("pow", DOUBLE, "6561 0.375", DOWN, "27", 0),
        ("pow", DOUBLE, "0x1p-1024 0x1p-10", UP, "0.5", 0),
        ("pow", FLOAT, "1 snan", EVEN, "1", INVALID),
        ("pow", FLOAT, "nan -0", EVEN, "1", 0),
        ("pow", FLOAT, "-0 -3", EVEN, "-inf", DIVIDE_BY_ZERO),
        ("pow", FP128, "3 1e-4000", DOWN, "1", INEXACT),
        ("hypot", FLOAT, "nan -inf", EVEN, "inf", 0),
        ("hypot", FLOAT, "3 -4", UP, "5", 0),
        ("exp2", HALF, "-25", EVEN, "0", UNDERFLOW | INEXACT),
        ("exp2", HALF, "-25", AWAY, "0x0001", UNDERFLOW | INEXACT),
        ("exp10", DOUBLE, "22", UP, "1e22", 0),
        ("exp10", DOUBLE, "23", EVEN, "1e23", INEXACT),
        ("log10", DOUBLE, "1e22", DOWN, "22", 0),
        ("cbrt", FLOAT, "-27", UP, "-3", 0),
        ("rsqrt", FLOAT, "-0", EVEN, "-inf", DIVIDE_BY_ZERO),
        ("sinpi", FLOAT, "-3", EVEN, "-0", 0),
        ("cospi", FLOAT, "-1.5", DOWN, "0", 0),
        ("tgamma", DOUBLE, "23", DOWN, "1124000727777607680000", 0),
        ("exp", FP128, "1e4000", EVEN, "inf", OVERFLOW | INEXACT),
        ("sin", DOUBLE, "1e22", EVEN, "-0.8522008497671888", INEXACT),
        ("log", format_named("f8E4M3FNUZ"), "0", EVEN, "nan", DIVIDE_BY_ZERO),
        ("log", format_named("f6E2M3FN"), "0", EVEN, "-7.5", DIVIDE_BY_ZERO),
    ],
)
def test_known_values(name, format, arguments, rounding, result, status):
    operands = tuple(parse_float(format, text) for text in arguments.split())
    assert evaluate(name, format, operands, rounding) == (parse_float(format, result), status)


def test_huge_angles_are_reduced_exactly():
    for name in ("sin", "cos", "tan"):
        check(name, FP128, (parse_float(FP128, "1e4000"),), UP)
        check(name, DOUBLE, (parse_float(DOUBLE, "0x1.6ac5b262ca1ffp+849"),), EVEN)


def test_lgamma_survives_cancellation_at_its_roots():
    for format, root in itertools.product(STANDARD, ("1", "2", "-2.4570247382208006230394541476")):
        for step in (-1, 0, 1):
            check("lgamma", format, (parse_float(format, root) + step,), DOWN)


def test_unknown_functions_and_wrong_arities_are_refused():
    for name, arguments in (("sine", (0,)), ("sin", (0, 0))):
        with pytest.raises(ValueError, match="no real function"):
            evaluate(name, FLOAT, arguments, EVEN)


def test_settled_cases_do_not_import_mpmath():
    script = (
        "import sys; from fpsem.numerics import formats, real; f = formats.FLOAT\n"
        "for name, arity in real.FUNCTIONS.items():\n"
        "    real.evaluate(name, f, (f.one if name == 'acos' else 0,) * arity, 1)\n"
        "real.evaluate('pow', f, (f.one + 5, f.one + f.smallest_normal), 1)\n"
        "assert 'mpmath' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
