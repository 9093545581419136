import random
import struct
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

import gmpy2
import pytest

from fpsem.numerics.formats import (
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    INEXACT,
    OVERFLOW,
    UNDERFLOW,
    X86_FP80,
    Rounding,
    format_named,
)
from fpsem.numerics.text import format_decimal, format_hex, parse_float, parse_number
from tests.numerics.oracle import (
    BYTE,
    MODES,
    NON_IEEE,
    STANDARD,
    boundaries,
    by_mpfr,
    samples,
    value_of,
)


def floats(format):
    return (
        range(2**format.width) if format.width <= 8 else boundaries(format) + samples(format, 200)
    )


@pytest.mark.parametrize("format", (BYTE, *STANDARD), ids=str)
def test_decimals_round_as_mpfr_rounds_them(format):
    generator = random.Random(0)
    reach = (format.bias + format.precision) // 3 + 3
    for rounding in list(MODES) * 60:
        digits = generator.getrandbits(generator.randint(1, 130)) + 1
        power = generator.randint(-reach, reach) - len(str(digits))
        text = f"{generator.choice('+-')}{digits}e{power}"
        x, y = (
            gmpy2.mpfr(part, part.bit_length() + 2) for part in Fraction(text).as_integer_ratio()
        )
        expected = by_mpfr(format, lambda context, x=x, y=y: context.div(x, y), rounding)
        assert parse_number(format, text, rounding) == expected, (text, rounding)


@pytest.mark.parametrize(
    ("text", "bits", "status"),
    [
        ("-0.0", 0x8000, 0),
        (".5", 0x3800, 0),
        ("2.", 0x4000, 0),
        ("0x1.8p3", 0x4A00, 0),
        ("-0X.8P-23", 0x8001, 0),
        ("2049", 0x6800, INEXACT),
        ("2049." + "0" * 100_000 + "1", 0x6801, INEXACT),
        ("0." + "0" * 100_000 + "1e100001", 0x3C00, 0),
        ("1e" + "0" * 10_000 + "1", 0x4900, 0),
        ("0e" + "9" * 10_000, 0, 0),
        ("1e" + "9" * 10_000, 0x7C00, OVERFLOW | INEXACT),
        ("1e-" + "9" * 10_000, 0, UNDERFLOW | INEXACT),
        ("0x1p-" + "9" * 10_000, 0, UNDERFLOW | INEXACT),
        ("9" * 100_000, 0x7C00, OVERFLOW | INEXACT),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numbers_of_any_shape_and_length(text, bits, status):
    assert parse_number(HALF, text) == (bits, status)


def test_every_digit_of_a_long_exact_decimal_counts():
    text = gmpy2.digits(gmpy2.mpz(5) ** 16494) + "e-16494"
    assert parse_number(FP128, text, Rounding.UPWARD) == (1, 0)


@pytest.mark.parametrize(
    "text", ["", ".", "-", "e5", "1e", "1_0", " 1", "1\n", "0x", "0xp1", "1.2.3", "--1", "inf", "٣"]
)
def test_bad_syntax_is_refused(text):
    with pytest.raises(ValueError, match="is not a number"):
        parse_number(FLOAT, text)


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        ("+inf", 0x7F800000),
        ("-inf", 0xFF800000),
        ("qnan", 0x7FC00000),
        ("-nan", 0xFFC00000),
        ("snan", 0x7F800001),
        ("nan(0x5)", 0x7FC00005),
        ("-snan(0x5)", 0xFF800005),
        ("0x7fc00001", 0x7FC00001),
    ],
)
def test_special_spellings(text, bits):
    assert parse_float(FLOAT, text) == bits


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("half", "0x10000", "wider than the 16 bits"),
        ("half", "-0x3c00", "bits take no sign"),
        ("half", "nan(0x200)", "at most 0x1ff"),
        ("half", "snan(0x0)", "needs a payload"),
        ("x86_fp80", "0x3FFF0000000000000000", "not a canonical"),
        ("f8E4M3FN", "inf", "no infinity"),
        ("f8E4M3FN", "snan", "no signaling"),
        ("f4E2M1FN", "nan", "no NaN"),
    ],
)
def test_values_that_a_format_lacks_are_refused(format, text, message):
    with pytest.raises(ValueError, match=message):
        parse_float(format_named(format), text)


@pytest.mark.parametrize("format", (BYTE, *STANDARD, *NON_IEEE), ids=str)
def test_written_floats_read_back(format):
    for bits in floats(format):
        assert parse_float(format, format_decimal(format, bits)) == bits
        assert parse_float(format, format_hex(format, bits)) == bits


@pytest.mark.parametrize("format", (BYTE, HALF, FLOAT, FP128), ids=str)
def test_no_shorter_decimal_reads_back(format):
    for bits in floats(format):
        if not 0 < bits <= format.largest:
            continue
        length = len(Decimal(format_decimal(format, bits)).normalize(Context(99)).as_tuple().digits)
        for direction in (ROUND_FLOOR, ROUND_CEILING) if length > 1 else ():
            shorter = Context(length - 1, direction).divide(
                *value_of(format, bits).as_integer_ratio()
            )
            assert parse_float(format, str(shorter)) != bits


def test_doubles_are_written_as_python_writes_them():
    powers_of_two = range(0, DOUBLE.infinity, DOUBLE.smallest_normal)
    for bits in [*powers_of_two, *samples(DOUBLE, 2000), 1, parse_float(DOUBLE, "1e23")]:
        assert format_decimal(DOUBLE, bits) == repr(struct.unpack("d", struct.pack("Q", bits))[0])


def test_spellings():
    written = [format_decimal(FLOAT, bits) for bits in (1, 0x40A00000, 0xFFC00000, 0x7F800005)]
    assert written == ["1e-45", "5.0", "-nan", "snan(0x5)"]
    assert format_hex(FLOAT, 1) == "0x00000001"
    assert format_hex(X86_FP80, X86_FP80.one) == "0x3FFF8000000000000000"
