"""TVM's data types, and the bits of its immediates."""

from __future__ import annotations

import re
import struct

from fpsem import limits
from fpsem.errors import InputError, Location, UnsupportedError
from fpsem.ir.types import BOOLEAN, FloatType, IntType, Scalar
from fpsem.numerics.arithmetic import convert
from fpsem.numerics.formats import DOUBLE, Rounding, format_named
from fpsem.records import frozen

_FORMAT_NAMES = {
    "float16": "half",
    "bfloat16": "bfloat",
    "float32": "float",
    "float64": "double",
    "e4m3_float8": "f8E4M3FN",
    "e5m2_float8": "f8E5M2",
}
_SMALL_FLOAT = re.compile(r"float([468])_(e[0-9]m[0-9][a-z0-9]*)")
_INTEGER = re.compile(r"(u?)int([1-9][0-9]{0,3})")
NAME = re.compile(r"(bool|u?int[0-9]+|b?float[0-9]+(_\w+)?|e[0-9]m[0-9]_float8)(x\w+)?")


@frozen
class DataType:
    scalar: Scalar
    is_unsigned: bool = False

    def __str__(self) -> str:
        return f"u{self.scalar}" if self.is_unsigned and self != BOOL else str(self.scalar)

    @property
    def is_float(self) -> bool:
        return isinstance(self.scalar, FloatType)

    @property
    def is_emulated(self) -> bool:
        """Whether TVM computes it in a wider float on a CPU."""
        return self.is_float and (self.width < 16 or str(self.scalar) == "bfloat")

    @property
    def width(self) -> int:
        return self.scalar.width


BOOL = DataType(BOOLEAN, True)


def named(name: str, location: Location) -> DataType:
    if name == "bool":
        return BOOL
    match = _INTEGER.fullmatch(name)
    # Only some releases take an integer of one bit for a Boolean.
    if match and 1 < int(match[2]) <= limits.MAX_INTEGER_WIDTH:
        return DataType(IntType(int(match[2])), bool(match[1]))
    small = _SMALL_FLOAT.fullmatch(name)
    format = format_named(
        f"f{small[1]}{small[2].upper()}" if small else _FORMAT_NAMES.get(name, "")
    )
    if format is None:
        raise UnsupportedError(f"the type '{name[:100]}' is not modelled", location)
    return DataType(FloatType(format))


def holds(dtype: DataType, other: DataType) -> bool:
    """Whether a cast from `other` to the float type `dtype` surely loses no more than a double."""
    return dtype.width == 64 or (dtype.width == 32 and other.width <= 16)


def rounded(number: float, dtype: DataType, location: Location) -> float:
    """The value that an immediate has in generated code."""
    if not isinstance(dtype.scalar, FloatType):
        return number
    bits = bits_of(number, dtype, location)
    double = convert(dtype.scalar.format, DOUBLE, bits, Rounding.NEAREST_EVEN)[0]
    return float(struct.unpack("<d", struct.pack("<Q", double))[0])


def bits_of(number: float, dtype: DataType, location: Location) -> int:
    """An immediate holds a double, which is rounded to its type when code is generated."""
    if isinstance(dtype.scalar, FloatType):
        try:
            double: int = struct.unpack("<Q", struct.pack("<d", float(number)))[0]
        except OverflowError:
            raise InputError("this number is too large", location) from None
        format = dtype.scalar.format
        return (
            double
            if format is DOUBLE
            else convert(DOUBLE, format, double, Rounding.NEAREST_EVEN)[0]
        )
    if isinstance(number, float) and not number.is_integer():
        raise InputError(f"{number} is not a value of {dtype}", location)
    least = 0 if dtype.is_unsigned else -(1 << dtype.width - 1)
    if not least <= number < least + (1 << dtype.width):
        raise InputError(f"this number does not fit in {dtype}", location)
    return int(number) % (1 << dtype.width)
