"""Conversions to and from the formats of at most 8 bits, which are small enough to cover whole."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from fpsem.conform.generator.boundaries import around
from fpsem.conform.vectors import Form
from fpsem.ir.program import Constant
from fpsem.ir.types import FloatType, IntType, Scalar
from fpsem.numerics.arithmetic import to_fraction
from fpsem.numerics.edges import float_named
from fpsem.numerics.formats import BFLOAT, DOUBLE, FLOAT, FORMATS, HALF, Format, ieee_format

NARROW = (
    *(ieee_format(5, 2), ieee_format(4, 3), ieee_format(3, 4)),
    *(format for format in FORMATS.values() if format.width <= 8),
)
_OCP = (ieee_format(5, 2), FORMATS["f8E4M3FN"])
_WIDE = (FLOAT, HALF, BFLOAT, DOUBLE)
_SCALE = None  # f8E8M0FNU, which is no `Format`
# For each op: the formats that it widens, those that it narrows to, and whether it is the op on
# which the quick level covers them whole.
_CONVERSIONS: dict[str, tuple[tuple[Format | None, ...], tuple[Format | None, ...], bool]] = {
    "arith.extf": (NARROW, (), True),
    "arith.truncf": ((), NARROW, True),
    "arith.extf.scale": ((_SCALE,), (), True),
    "arith.truncf.scale": ((), (_SCALE,), True),
    "stablehlo.convert": (NARROW, NARROW, False),
    "tosa.cast": (_OCP, _OCP, False),
    "tvm.cast": (_OCP, _OCP, False),
}
_SPECIAL = ("0", "-0", "tiny", "max", "-max", "inf", "-inf", "nan")


def narrow_questions(op: str, is_thorough: bool) -> Iterator[tuple[Form, tuple[Constant, ...]]]:
    """The quick level covers a format whole beside `float`, and otherwise takes its two ends."""
    widened, narrowed, is_main = _CONVERSIONS.get(op, ((), (), False))
    for wide in _WIDE if is_main else (FLOAT,):
        is_whole = is_thorough or (is_main and wide is FLOAT)
        for narrow in widened:
            form = Form(op, (_type(narrow),), FloatType(wide))
            for bits in _encodings(narrow, is_whole):
                yield form, (Constant(form.operands[0], (bits,)),)
        for narrow in narrowed:
            form = Form(op, (FloatType(wide),), _type(narrow))
            for bits in _into(wide, narrow, is_whole):
                yield form, (Constant(form.operands[0], (bits,)),)


def _type(format: Format | None) -> Scalar:
    return FloatType(format) if format else IntType(8)


def _encodings(format: Format | None, is_whole: bool) -> list[int]:
    if is_whole:
        return list(range(1 << format.width if format else 256))
    if format is None:
        return [0, 1, 127, 254, 255]
    least = format.smallest_normal
    return [1, format.sign_bit | least - 1, least, format.largest, format.sign_bit]


def _steps(format: Format | None) -> list[Fraction]:
    """Its magnitudes in order, and the one that would follow them."""
    if format is None:
        return [Fraction(2) ** exponent for exponent in range(-127, 129)]
    values = [to_fraction(format, bits) for bits in range(format.largest + 1)]
    return [*values, values[-1] + Fraction(2) ** (format.max_exponent - format.fraction_bits)]


def _into(wide: Format, narrow: Format | None, is_whole: bool) -> Iterator[int]:
    """Each value, each tie, and the floats on both sides of each tie."""
    steps = _steps(narrow)
    last_subnormal = narrow.smallest_normal - 1 if narrow else 1
    gaps = range(len(steps) - 1) if is_whole else (0, last_subnormal, len(steps) - 2)
    if is_whole:
        yield from (float_named(wide, word) for word in _SPECIAL)
    for gap in gaps:
        signs = (1,) if narrow is None else (1, -1) if is_whole else ((-1) ** gap,)
        for sign in signs:
            low, high = sign * steps[gap], sign * steps[gap + 1]
            yield from (bits for (bits,) in around(wide, [(low + high) / 2]))
            yield from [bits for (bits,) in around(wide, [high])][1:2]
