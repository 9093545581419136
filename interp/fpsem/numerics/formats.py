"""Binary formats, rounding modes and status flags.

A float is an `int`: its sign, exponent and fraction fields, with no explicit integer bit. For every
format but x86_fp80 that is also how it is stored; `to_storage` and `from_storage` convert.
"""

from __future__ import annotations

import enum
import re
from functools import cache


class Rounding(enum.IntEnum):
    """The five IEEE 754 modes, numbered as C's FLT_ROUNDS numbers them."""

    TOWARD_ZERO = 0
    NEAREST_EVEN = 1
    UPWARD = 2
    DOWNWARD = 3
    NEAREST_AWAY = 4


# The status flags, as bits of an int.
INVALID, DIVIDE_BY_ZERO, OVERFLOW, UNDERFLOW, INEXACT = 1, 2, 4, 8, 16
STATUS_NAMES = ("invalid", "divide-by-zero", "overflow", "underflow", "inexact")


class Specials(enum.Enum):
    """Which encodings are not finite numbers."""

    IEEE = "ieee"  # two infinities, and NaNs with payloads
    NAN_ALL_ONES = "nan-all-ones"  # no infinity; one NaN of each sign
    NAN_NEGATIVE_ZERO = "nan-negative-zero"  # no infinity and no -0; its encoding is the only NaN
    NONE = "none"  # every encoding is a number


class Format:
    """A binary format. There is one object per name, so formats compare by identity.

    A *magnitude* is an encoding without its sign. Magnitudes order as their numbers do, from 0 to
    `largest`. `infinity` is the next one, whether or not the format can encode it.
    """

    def __init__(
        self,
        name: str,
        exponent_bits: int,
        fraction_bits: int,
        specials: Specials = Specials.IEEE,
        bias: int | None = None,
        explicit_integer_bit: bool = False,
    ) -> None:
        self.name = name
        self.exponent_bits = exponent_bits
        self.fraction_bits = fraction_bits
        self.specials = specials
        self.explicit_integer_bit = explicit_integer_bit
        self.bias = (1 << exponent_bits - 1) - 1 if bias is None else bias
        self.precision = fraction_bits + 1
        self.width = 1 + exponent_bits + fraction_bits
        self.storage_width = self.width + explicit_integer_bit
        self.sign_bit = 1 << self.width - 1
        self.fraction_mask = (1 << fraction_bits) - 1
        self.quiet_bit = 1 << fraction_bits - 1
        self.smallest_normal = 1 << fraction_bits
        self.is_ieee = specials is Specials.IEEE
        self.has_nan = specials is not Specials.NONE
        self.has_negative_zero = specials is not Specials.NAN_NEGATIVE_ZERO
        reserved = {Specials.IEEE: self.smallest_normal, Specials.NAN_ALL_ONES: 1}.get(specials, 0)
        self.infinity = self.sign_bit - reserved
        self.largest = self.infinity - 1
        self.one = self.bias << fraction_bits
        self.min_exponent = 1 - self.bias
        self.max_exponent = (self.largest >> fraction_bits) - self.bias
        # The result of an invalid operation. A format without NaNs has to make do with zero.
        self.default_nan = {
            Specials.IEEE: self.infinity | self.quiet_bit,
            Specials.NAN_ALL_ONES: self.sign_bit - 1,
            Specials.NAN_NEGATIVE_ZERO: self.sign_bit,
            Specials.NONE: 0,
        }[specials]

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return format_named, (self.name,)

    def is_negative(self, bits: int) -> bool:
        """Whether the sign bit is set, be it of a number or of a NaN."""
        return bits >= self.sign_bit

    def magnitude(self, bits: int) -> int:
        return bits & self.sign_bit - 1

    def is_nan(self, bits: int) -> bool:
        if self.is_ieee:
            return bits & self.sign_bit - 1 > self.infinity
        if self.specials is Specials.NAN_ALL_ONES:
            return bits & self.sign_bit - 1 == self.infinity
        return self.has_nan and bits == self.sign_bit

    def is_signaling(self, bits: int) -> bool:
        return self.is_ieee and self.is_nan(bits) and not bits & self.quiet_bit

    def is_infinite(self, bits: int) -> bool:
        return self.is_ieee and bits & self.sign_bit - 1 == self.infinity

    def is_zero(self, bits: int) -> bool:
        return bits == 0 or (bits == self.sign_bit and self.has_negative_zero)

    def is_subnormal(self, bits: int) -> bool:
        return 0 < bits & self.sign_bit - 1 < self.smallest_normal

    def with_sign(self, bits: int, negative: int) -> int:
        """Set the sign bit. Without a negative zero, zero and the NaN have no sign to set."""
        magnitude = bits & self.sign_bit - 1
        if not magnitude and not self.has_negative_zero:
            return bits
        return magnitude | self.sign_bit if negative else magnitude

    def encode(self, negative: int, magnitude: int) -> int:
        """Give a magnitude its sign.

        Where infinity has no encoding it becomes the default NaN or, failing that, `largest`.
        """
        if magnitude >= self.infinity and not self.is_ieee:
            if self.has_nan:
                return self.default_nan
            magnitude = self.largest
        return self.with_sign(magnitude, negative)

    def to_storage(self, bits: int) -> int:
        if not self.explicit_integer_bit:
            return bits
        integer_bit = self.smallest_normal if self.magnitude(bits) >= self.smallest_normal else 0
        return (
            bits >> self.fraction_bits << self.precision | integer_bit | bits & self.fraction_mask
        )

    def from_storage(self, stored: int) -> int | None:
        """Return None for an encoding that is not canonical, such as an x87 unnormal."""
        if not self.explicit_integer_bit:
            return stored
        bits = stored >> self.precision << self.fraction_bits | stored & self.fraction_mask
        return bits if self.to_storage(bits) == stored else None


HALF = Format("half", 5, 10)
BFLOAT = Format("bfloat", 8, 7)
FLOAT = Format("float", 8, 23)
DOUBLE = Format("double", 11, 52)
FP128 = Format("fp128", 15, 112)
X86_FP80 = Format("x86_fp80", 15, 63, explicit_integer_bit=True)

FORMATS = {
    format.name: format
    for format in (
        *(HALF, BFLOAT, FLOAT, DOUBLE, FP128, X86_FP80),
        Format("tf32", 8, 10),
        Format("f8E4M3FN", 4, 3, Specials.NAN_ALL_ONES),
        Format("f8E5M2FNUZ", 5, 2, Specials.NAN_NEGATIVE_ZERO, bias=16),
        Format("f8E4M3FNUZ", 4, 3, Specials.NAN_NEGATIVE_ZERO, bias=8),
        Format("f8E4M3B11FNUZ", 4, 3, Specials.NAN_NEGATIVE_ZERO, bias=11),
        Format("f6E3M2FN", 3, 2, Specials.NONE),
        Format("f6E2M3FN", 2, 3, Specials.NONE),
        Format("f4E2M1FN", 2, 1, Specials.NONE),
    )
}


@cache
def ieee_format(exponent_bits: int, fraction_bits: int) -> Format:
    """The IEEE-style format with these field widths, named as MLIR would name it: `f8E4M3`."""
    for format in (HALF, BFLOAT, FLOAT, DOUBLE, FP128):
        if (format.exponent_bits, format.fraction_bits) == (exponent_bits, fraction_bits):
            return format
    name = f"f{1 + exponent_bits + fraction_bits}E{exponent_bits}M{fraction_bits}"
    return Format(name, exponent_bits, fraction_bits)


def format_named(name: str) -> Format | None:
    """Look a format up. Any `f<width>E<exponent bits>M<fraction bits>` names an IEEE-style one."""
    if name in FORMATS:
        return FORMATS[name]
    match = re.fullmatch(r"f([0-9]{1,3})E([0-9]{1,2})M([0-9]{1,3})", name)
    if not match:
        return None
    width, exponent_bits, fraction_bits = map(int, match.groups())
    if width != 1 + exponent_bits + fraction_bits or not 2 <= exponent_bits <= 18:
        return None
    return ieee_format(exponent_bits, fraction_bits) if 2 <= fraction_bits <= 256 else None
