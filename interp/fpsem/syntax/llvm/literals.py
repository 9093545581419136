"""Numbers, in the spellings of every release. Errors have no location; callers add it."""

from __future__ import annotations

import re
import struct
from functools import lru_cache

from fpsem.errors import InputError, UnsupportedError
from fpsem.limits import MAX_LITERAL_LENGTH
from fpsem.numerics.arithmetic import convert
from fpsem.numerics.formats import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    INEXACT,
    X86_FP80,
    Format,
    Rounding,
)
from fpsem.numerics.text import parse_number
from fpsem.syntax.llvm.tokens import quoted

_LETTERS = {"H": HALF, "R": BFLOAT, "K": X86_FP80, "L": FP128}
_HEX = "[0-9a-fA-F]"
_DECIMAL = r"[-+]?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?"
_ON_TRUNK = "; the profile llvm-trunk rounds it"
_PRINTED = r"-?[0-9]\.[0-9]{6}e[-+][0-9]{2}"
_LONGEST_DECIMAL = 12


def read_integer(token: str, width: int) -> int:
    """Like LLVM, this wraps a number that does not fit."""
    _check_length(token)
    if re.fullmatch("-?[0-9]+", token):
        value = int(token)
    elif token in ("true", "false") and width == 1:
        value = int(token == "true")
    elif re.fullmatch(f"[us]0x{_HEX}+", token):
        value = int(token[3:], 16)
        if token[0] == "s" and value:
            value -= 1 << value.bit_length()  # LLVM takes the highest set bit as the sign
    else:
        hint = f"; write u{token}" if re.fullmatch(f"0x{_HEX}{{1,32}}", token) else ""
        raise InputError(f"expected a value of type i{width}, found {quoted(token)}{hint}")
    return value & (1 << width) - 1


@lru_cache(maxsize=4096)
def read_float(token: str, format: Format, rounds: bool = False) -> int:
    """A NaN's payload is part of `token`, as in `+snan(0x1)`.

    With `rounds`, a number that is not exact is rounded to the format, as trunk does.
    """
    _check_length(token)
    if re.fullmatch(_DECIMAL, token):
        return _decimal(token, format, rounds)
    if match := re.fullmatch(f"(f0x|0x[HRKL]?)({_HEX}+)", token):
        if match[1] == "0x":
            return _double_pattern(token, format)
        return _bit_pattern(match[1], match[2], format)
    if re.fullmatch(rf"[-+]?0x{_HEX}+(?:\.{_HEX}*)?[pP][-+]?[0-9]+", token):
        bits, status = parse_number(format, token)
        if status & INEXACT and not rounds:
            raise _inexact(token, format, bits, _ON_TRUNK)
        return _in_range(token, format, bits) if status & INEXACT else bits
    if match := re.fullmatch(rf"([-+]?)(?:(inf)|qnan|(s?nan)\(0x({_HEX}+)\))", token):
        sign = format.sign_bit if match[1] == "-" else 0
        if match[2]:
            return sign | format.infinity
        payload, is_signaling = int(match[4] or "0", 16), match[3] == "snan"
        if payload >= format.quiet_bit or (is_signaling and not payload):
            raise InputError(f"no NaN of type {format} has the payload in {quoted(token)}")
        return sign | format.infinity | payload | (0 if is_signaling else format.quiet_bit)
    hint = "; write +qnan or +snan(0x1)" if token.lower().endswith("nan") else ""
    raise InputError(f"expected a value of type {format}, found {quoted(token)}{hint}")


def _check_length(token: str) -> None:
    if len(token) > MAX_LITERAL_LENGTH:
        raise InputError(f"this number is over the limit of {MAX_LITERAL_LENGTH} characters")


def _decimal(token: str, format: Format, rounds: bool) -> int:
    if token.lstrip("+-").isdigit():
        raise InputError(
            f"{quoted(token)} is an integer; for {format} write {quoted(token + '.0')}"
        )
    if not _fits_double(format):
        return parse_number(format, token)[0]
    # LLVM rounds a decimal to double, and then wants it to fit the type exactly.
    bits = _narrow(parse_number(DOUBLE, token)[0], format)
    if bits is not None:
        return bits
    nearest = parse_number(format, token)[0]
    if rounds:
        return _in_range(token, format, nearest)
    if re.fullmatch(_PRINTED, token) and 0 < format.magnitude(nearest) < format.infinity:
        return nearest  # trunk prints a decimal whenever it rounds back to the value
    raise _inexact(token, format, nearest, _ON_TRUNK)


def _in_range(token: str, format: Format, rounded: int) -> int:
    if not 0 < format.magnitude(rounded) < format.infinity:
        raise InputError(f"{quoted(token)} is out of the range of {format}")
    return rounded


def _double_pattern(token: str, format: Format) -> int:
    double = int(token, 16)
    if double >> 64 or not _fits_double(format):
        example = format_float(format.one, format)
        raise InputError(f"{quoted(token)} is not a {format} constant; 1.0 is written {example}")
    bits = _narrow(double, format)
    if bits is not None:
        return bits
    if (len(token) - 2) * 4 == format.width:
        raise InputError(
            f"a constant that starts with 0x holds the bits of a double; for the {format} with "
            f"these bits write {format_float(double, format)} or f{token}"
        )
    if DOUBLE.is_nan(double):
        raise InputError(f"the payload of {quoted(token)} does not fit in {format}")
    raise _inexact(token, format, convert(DOUBLE, format, double, Rounding.NEAREST_EVEN)[0])


def _bit_pattern(prefix: str, digits: str, format: Format) -> int:
    owner = _LETTERS.get(prefix[-1], format)
    if owner is not format:
        raise InputError(f"a constant that starts with {prefix} has type {owner}, not {format}")
    stored = int(digits, 16)
    if stored >> format.storage_width or (
        prefix in ("0xK", "0xL") and len(digits) * 4 > format.storage_width
    ):
        raise InputError(f"this constant has more bits than {format} does")
    # The two long forms are read a word at a time, which shows when digits are missing.
    if prefix == "0xL":
        low, high = (digits[:16], digits[16:]) if len(digits) >= 16 else ("0", digits)
        stored = int(high or "0", 16) << 64 | int(low, 16)
    elif prefix == "0xK":
        stored = int(digits[:4], 16) << 64 | int(digits[4:] or "0", 16)
    bits = format.from_storage(stored)
    if bits is None:
        raise UnsupportedError(f"an {format} encoding that is not canonical is not modelled")
    return bits


def _inexact(token: str, format: Format, nearest: int, advice: str = "") -> InputError:
    spelling = format_float(nearest, format)
    return InputError(
        f"{quoted(token)} is not exact in {format}; the nearest is {spelling}{advice}"
    )


def _fits_double(format: Format) -> bool:
    return (
        format.exponent_bits <= DOUBLE.exponent_bits
        and format.fraction_bits <= DOUBLE.fraction_bits
    )


def _narrow(double: int, format: Format) -> int | None:
    """The same value, NaN or not, if the format has it."""
    if format is DOUBLE:
        return double
    if not DOUBLE.is_nan(double):
        bits, status = convert(DOUBLE, format, double, Rounding.NEAREST_EVEN)
        return None if status & INEXACT else bits
    fraction, lost = divmod(double & DOUBLE.fraction_mask, 1 << DOUBLE.precision - format.precision)
    return (
        None if lost else format.with_sign(format.infinity | fraction, DOUBLE.is_negative(double))
    )


def _widen(bits: int, format: Format) -> int:
    if not format.is_nan(bits):
        return convert(format, DOUBLE, bits, Rounding.NEAREST_EVEN)[0]
    fraction = (bits & format.fraction_mask) << DOUBLE.precision - format.precision
    return DOUBLE.with_sign(DOUBLE.infinity | fraction, format.is_negative(bits))


def _host_double(bits: int) -> float:
    """For choosing digits to print, never for arithmetic."""
    value: float = struct.unpack(">d", bits.to_bytes(8, "big"))[0]
    return value


def format_float(bits: int, format: Format) -> str:
    """Spell a value as LLVM 22 takes it: a short decimal if there is one, else its bits."""
    if format is X86_FP80:
        return f"0xK{format.to_storage(bits):020X}"
    if format is FP128:
        return f"0xL{bits & (1 << 64) - 1:016X}{bits >> 64:016X}"
    if format.is_ieee and _fits_double(format):
        double = _widen(bits, format)
        if format.magnitude(bits) < format.infinity:
            decimal = repr(_host_double(double))
            if len(decimal) <= _LONGEST_DECIMAL:
                return decimal if "." in decimal else decimal.replace("e", ".0e")
        if format in (FLOAT, DOUBLE):
            return f"0x{double:016X}"
    prefix = {HALF: "0xH", BFLOAT: "0xR"}.get(format, "f0x")
    return f"{prefix}{bits:0{(format.width + 3) // 4}X}"


def exact_decimal(bits: int) -> str:
    """All the digits of a positive, finite `float`."""
    from decimal import Decimal

    digits = f"{Decimal(_host_double(_widen(bits, FLOAT))):f}"
    return digits if "." in digits else digits + ".0"
