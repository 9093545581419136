"""What a constant of one format stands for in another. Where that is in doubt, it has none."""

from __future__ import annotations

from fractions import Fraction

from fpsem.errors import UnsupportedError
from fpsem.numerics.arithmetic import convert, decompose, signed
from fpsem.numerics.edges import float_named
from fpsem.numerics.formats import Format, Rounding
from fpsem.numerics.text import format_decimal

_LIMITS = ("0", "inf", "nan", "snan", "snan-top", "tiny", "least-", "least", "max")
_LONGEST_DECIMAL = 400  # in powers of two; a longer expansion is not one that a person wrote


def float_counterpart(bits: int, old: Format, new: Format) -> int:
    """A limit of the format is that limit, and a number that was not rounded is itself."""
    magnitude, shown = old.magnitude(bits), format_decimal(old, bits)
    for word in _LIMITS:
        if magnitude == float_named(old, word):
            return new.with_sign(float_named(new, word), old.is_negative(bits))
    converted, is_inexact = convert(old, new, bits, Rounding.NEAREST_EVEN)
    if old.is_nan(bits):
        doubt = "its payload is arbitrary"
    elif _depends_on_format(magnitude, old):
        doubt = f"it may be that number, or stand for the precision or range of {old}"
    elif _is_rounded(magnitude, old):
        doubt = "it is a rounding of some other number"
    elif is_inexact:
        doubt = "it would be rounded"
    else:
        return converted
    raise UnsupportedError(f"{shown} has no counterpart in {new}: {doubt}")


def require_no_limit(bits: int, format: Format, changed: Format) -> None:
    """A constant may be a limit of a narrower format, which would now be another."""
    narrowed, is_inexact = convert(format, changed, bits, Rounding.NEAREST_EVEN)
    limits = [float_named(changed, word) for word in ("tiny", "least", "max")]
    if changed.width < format.width and not is_inexact and changed.magnitude(narrowed) in limits:
        shown = format_decimal(format, bits)
        raise UnsupportedError(f"{shown} has no counterpart: it may stand for a limit of {changed}")


def _depends_on_format(magnitude: int, format: Format) -> bool:
    _, significand, exponent = decompose(format, magnitude)
    power = exponent + significand.bit_length() - 1
    powers = (format.fraction_bits, format.precision, format.max_exponent)
    return significand.bit_count() == 1 and abs(power) in powers


def _is_rounded(magnitude: int, format: Format) -> bool:
    """It needs most of the precision, and its shortest decimal is not its value."""
    _, significand, exponent = decompose(format, magnitude)
    if len(f"{significand:b}".rstrip("0")) <= format.precision // 2:
        return False
    return abs(exponent) > _LONGEST_DECIMAL or (
        Fraction(format_decimal(format, magnitude)) != significand * Fraction(2) ** exponent
    )


def integer_counterpart(bits: int, old: Format, new: Format) -> int:
    """For an integer that holds a float's bits. Each thing that it may mean must agree."""
    pairs = zip(_meanings(old), _meanings(new), strict=True)
    found = {theirs for ours, theirs in pairs if ours == bits}
    if len(found) == 1:
        return found.pop()
    doubt = "it may mean several things" if found else f"it is no mask, field or shift of {old}"
    shown = f"i{old.storage_width} {signed(bits, old.storage_width)}"
    raise UnsupportedError(f"{shown} has no counterpart in i{new.storage_width}: {doubt}")


def _meanings(format: Format) -> list[int]:
    ones, sign = (1 << format.storage_width) - 1, 1 << format.storage_width - 1
    exponents = (1 << format.exponent_bits) - 1
    below_exponent = format.storage_width - 1 - format.exponent_bits
    floats = [format.to_storage(float_named(format, word)) for word in ("inf", "nan", "max", "1")]
    fields = [exponents << below_exponent, format.fraction_mask, format.quiet_bit]
    fields += [format.to_storage(format.smallest_normal), format.smallest_normal]
    masks = [mask | each for mask in (0, *floats, *fields) for each in (0, sign)]
    numbers = [1, format.storage_width - 1, below_exponent, format.bias, exponents]
    return [*masks, *(ones ^ mask for mask in masks), *numbers, -format.bias & ones]
