"""The values that a variable ranges over, numbered in order."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from fpsem.errors import InputError
from fpsem.numerics.arithmetic import convert, signed
from fpsem.numerics.formats import DOUBLE, FP128, Format, Rounding
from fpsem.numerics.text import format_decimal, parse_number
from fpsem.solve.sweep.host import value_of
from fpsem.terms import bits
from fpsem.terms.logic import if_, or_
from fpsem.terms.term import Sort, Term, constant


def ordinal_of(sort: Sort, encoding: int) -> int:
    """Floats are numbered from +0 on, with -0 just below it. An integer is its own number."""
    if isinstance(sort, int):
        return signed(encoding, sort)
    size = sort.magnitude(encoding)
    return -size - sort.has_negative_zero if sort.is_negative(encoding) else size


def ordinal_term(format: Format, encoding: Term) -> Term:
    """With two bits to spare."""
    size = bits.resize(bits.extract(encoding, 0, format.width - 1), format.width + 2)
    below = bits.plus(bits.negate(size), -format.has_negative_zero)
    return if_(bits.bit(encoding, format.width - 1), below, size)


def encoding_term(format: Format, ordinal: Term) -> Term:
    ordinal = bits.resize(ordinal, format.width)
    size = bits.negate(bits.plus(ordinal, format.has_negative_zero))
    negative = or_(size, constant(format.width, format.sign_bit))
    return if_(bits.bit(ordinal, format.width - 1), negative, ordinal)


def approximately(format: Format, encoding: int) -> float:
    return value_of(convert(format, DOUBLE, encoding, Rounding.TOWARD_ZERO)[0])


class Domain(NamedTuple):
    """The ordinals from `low` to `high`, ends included."""

    sort: Sort
    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    def encoding(self, ordinal: int) -> int:
        sort = self.sort
        if isinstance(sort, int):
            return ordinal % (1 << sort)
        return ordinal if ordinal >= 0 else -ordinal - sort.has_negative_zero | sort.sign_bit

    def encoding_at(self, offset: Term) -> Term:
        """The bits of the value that is `offset` from the lowest."""
        sort = self.sort
        ordinal = bits.plus(
            bits.resize(offset, sort if isinstance(sort, int) else sort.width), self.low
        )
        return ordinal if isinstance(sort, int) or self.low >= 0 else encoding_term(sort, ordinal)

    def number(self, ordinal: int) -> float:
        """To the precision and the range of a double."""
        if isinstance(self.sort, int):
            return float(max(-(1 << 1023), min(ordinal, 1 << 1023)))
        return approximately(self.sort, self.encoding(ordinal))

    def between(self, share: float) -> int:
        """The ordinal of a value that is about this share of the way from the lowest."""
        number = self.number(self.low) * (1 - share) + self.number(self.high) * share
        return self.near(number if math.isfinite(number) else 0.0)

    def near(self, number: float) -> int:
        if isinstance(self.sort, int):
            return self.clamp(int(number))
        encoding = parse_number(self.sort, number.hex(), Rounding.TOWARD_ZERO)[0]
        return self.clamp(ordinal_of(self.sort, encoding))

    def clamp(self, ordinal: int) -> int:
        return max(self.low, min(ordinal, self.high))

    def text(self, ordinal: int) -> str:
        if isinstance(self.sort, int):
            return str(ordinal)
        return format_decimal(self.sort, self.encoding(ordinal))

    def binade(self, ordinal: int) -> Domain:
        """The part with this value's sign and exponent. Zero and the subnormals are one part."""
        if isinstance(self.sort, int):
            size, shift = abs(ordinal), 0
            first = 1 << size.bit_length() >> 1
            last = max(2 * first - 1, 0)
        else:
            shift = self.sort.has_negative_zero
            size = ordinal if ordinal >= 0 else -ordinal - shift
            first, last = size & ~self.sort.fraction_mask, size | self.sort.fraction_mask
        low, high = (first, last) if ordinal >= 0 else (-last - shift, min(-first - shift, -1))
        return Domain(self.sort, max(low, self.low), min(high, self.high))

    def binades(self) -> Iterator[Domain]:
        ordinal = self.low
        while ordinal <= self.high:
            yield (part := self.binade(ordinal))
            ordinal = part.high + 1


def every_encoding(sort: Sort) -> Domain:
    if isinstance(sort, int):
        return Domain(sort, 0, (1 << sort) - 1)
    return Domain(sort, -sort.sign_bit + 1 - sort.has_negative_zero, sort.sign_bit - 1)


def every_finite(sort: Sort) -> Domain:
    if isinstance(sort, int):
        return Domain(1, 0, 1) if sort == 1 else Domain(sort, -(1 << sort - 1), (1 << sort - 1) - 1)
    return Domain(sort, -sort.largest - sort.has_negative_zero, sort.largest)


def parse_range(name: str, text: str, sort: Sort) -> Domain:
    """Each end is read as the nearest value. A range that reaches zero holds both zeros."""
    low, dots, high = (part.strip() for part in text.partition(".."))
    if not (dots and low and high) or high.startswith("."):
        raise InputError(f"the range of {name} must be LO..HI, not '{text}'")
    try:
        found = _integers(sort, low, high) if isinstance(sort, int) else _floats(sort, low, high)
    except ValueError as error:
        raise InputError(f"in the range of {name}: {error}") from None
    if found.size < 1:
        kind = f"i{sort}" if isinstance(sort, int) else f"finite {sort}"
        raise InputError(f"the range of {name} is empty: no {kind} lies from {low} to {high}")
    return found


def _integers(width: int, *ends: str) -> Domain:
    for end in ends:
        if not re.fullmatch(r"[-+]?[0-9]{1,600}", end):
            raise ValueError(f"'{end}' is not a whole number")
    low, high = map(int, ends)
    if width == 1 and low < 0 and high >= -1:  # read as signed, true is -1
        return Domain(1, int(high < 0), 1)
    whole = every_finite(width) if low < 0 else every_encoding(width)
    return Domain(width, max(low, whole.low), min(high, whole.high))


def _floats(format: Format, *ends: str) -> Domain:
    numbers = [re.sub(r"(?i)^([+-]?)inf(inity)?$", r"\g<1>1e99999999", end) for end in ends]
    precise = [ordinal_of(FP128, parse_number(FP128, number)[0]) for number in numbers]
    if precise[0] > precise[1] and precise != [0, -1]:
        return Domain(format, 0, -1)
    low, high = (_end(format, number) for number in numbers)
    whole = every_finite(format)
    low = -format.has_negative_zero if low == 0 else low
    high = 0 if high == -format.has_negative_zero else high
    return Domain(format, max(low, whole.low), min(high, whole.high))


def _end(format: Format, number: str) -> int:
    encoding = parse_number(format, number)[0]
    if format.is_nan(encoding):  # the overflow of a format without infinities
        return -format.sign_bit - 1 if number.startswith("-") else format.sign_bit
    return ordinal_of(format, encoding)
