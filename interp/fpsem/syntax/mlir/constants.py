"""Gives literals their bits, exactly as MLIR's parser does."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence

from fpsem.errors import InputError, Location, UnsupportedError
from fpsem.ir import types as ir
from fpsem.ir.program import Constant, LaneValue
from fpsem.numerics.arithmetic import convert
from fpsem.numerics.formats import DOUBLE, Format, Rounding
from fpsem.syntax.mlir.records import I64, Attribute, Dense, Named, Number, Shaped, Tagged
from fpsem.syntax.mlir.types import SCALE, count_lanes, lower_type, width


def integer(attribute: Attribute | None, location: Location) -> int:
    if not isinstance(attribute, Number) or "." in attribute.text:
        raise InputError("expected an integer", location)
    text = attribute.text
    if text in ("true", "false"):
        return int(text == "true")
    return int(text, 16 if "x" in text else 10)


def filled(type: ir.Type, lane: LaneValue) -> Constant:
    """The constant whose lanes are all the same."""
    count = 1 if isinstance(type, ir.VectorType) else len(ir.lane_types(type))
    return Constant(type, (lane,) * count)


def from_lanes(type: ir.Type, lanes: Sequence[LaneValue]) -> Constant:
    return filled(type, lanes[0]) if len(set(lanes)) == 1 else Constant(type, tuple(lanes))


def constant(attribute: Attribute, location: Location) -> Constant:
    """The value of a typed attribute."""
    if isinstance(attribute, Number) and attribute.type == SCALE:
        attribute = Number(_scale_byte(attribute, location), SCALE)
    if isinstance(attribute, Number):
        type = lower_type(
            attribute.type or (Named("f64") if "." in attribute.text else I64), location
        )
        if not isinstance(type, ir.Scalar):
            raise InputError(f"a number cannot have type {attribute.type}", location)
        return Constant(type, (_bits(attribute, type, location),))
    if isinstance(attribute, Dense):
        return _dense(attribute, location)
    if isinstance(attribute, Tagged) and attribute.tag:
        raise UnsupportedError(f"a constant given as {attribute.tag}<...> is not read", location)
    if isinstance(attribute, list | str):
        raise UnsupportedError("a constant given as a list or a string is not read", location)
    raise InputError("expected a number or dense<...>", location)


def _bits(number: Number, type: ir.Scalar, location: Location) -> int:
    text = number.text
    if isinstance(type, ir.IntType):
        value = integer(number, location)
        if not -(1 << type.width - 1) <= value < 1 << type.width:
            raise InputError(f"{text[:40]} does not fit in {type}", location)
        if text in ("true", "false") and type.width != 1:
            raise InputError(f"{text} is not a value of {type}", location)
        return value % (1 << type.width)
    assert isinstance(type, ir.FloatType)  # MLIR's types are never read as pointers
    if "." in text:
        # MLIR rounds twice, to a double and then to the type; so must we.
        (double,) = struct.unpack("<Q", struct.pack("<d", float(text)))
        return reformat(DOUBLE, type.format, double)
    if not text.startswith("0x"):
        message = f"a float is written with a point, or as its bits in hex, not as {text[:40]}"
        raise InputError(message, location)
    if int(text, 16) >> type.format.storage_width:
        raise InputError(f"{text[:40]} has too many bits for {type}", location)
    return _from_storage(int(text, 16), type, location)


def _scale_byte(number: Number, location: Location) -> str:
    """The nearest power of two, the greater at a tie, and the NaN if that is too large."""
    if number.text.startswith("0x"):
        return number.text
    if "." not in number.text or number.text.startswith("-"):
        raise InputError(f"{number.text[:40]} is not a value of {SCALE}", location)
    fraction, exponent = math.frexp(min(max(float(number.text), 2.0**-127), 2.0**128))
    return str(exponent + 126 + (fraction >= 0.75))


def _scale_bytes(elements: Attribute, location: Location) -> Attribute:
    if isinstance(elements, list):
        return [_scale_bytes(each, location) for each in elements]
    return Number(_scale_byte(elements, location)) if isinstance(elements, Number) else elements


def reformat(source: Format, target: Format, bits: int) -> int:
    return bits if source is target else convert(source, target, bits, Rounding.NEAREST_EVEN)[0]


def _from_storage(stored: int, type: ir.Scalar, location: Location) -> int:
    bits = type.format.from_storage(stored) if isinstance(type, ir.FloatType) else stored
    if bits is None:
        raise UnsupportedError(f"{stored:#x} is not a canonical {type}", location)
    return bits


def _dense(dense: Dense, location: Location) -> Constant:
    type, elements = lower_type(dense.type, location), dense.elements
    if not isinstance(type, ir.VectorType) or not isinstance(dense.type, Shaped):
        raise InputError(f"dense<...> needs a vector or a tensor, not {dense.type}", location)
    if dense.type.element == SCALE and not isinstance(elements, bytes):
        elements = _scale_bytes(elements, location)
    if isinstance(elements, Number):
        return filled(type, _bits(elements, type.element, location))
    if isinstance(elements, str | bytes):
        return from_lanes(type, _blob(elements, dense.type, type.element, location))
    count_lanes(dense.type, location)
    level: list[Attribute] = [elements]
    for size in type.shape:
        if not all(isinstance(row, list) and len(row) == size for row in level):
            raise InputError(f"the elements do not have the shape of {dense.type}", location)
        level = [item for row in level if isinstance(row, list) for item in row]
    numbers = [item for item in level if isinstance(item, Number)]
    if len(numbers) != len(level):
        raise InputError(f"the elements do not have the shape of {dense.type}", location)
    return from_lanes(type, [_bits(number, type.element, location) for number in numbers])


def _blob(blob: str | bytes, type: Shaped, element: ir.Scalar, location: Location) -> list[int]:
    """Elements are little-endian and padded to bytes, but a hex string packs i1 eight to a byte."""
    try:
        data = blob if isinstance(blob, bytes) else bytes.fromhex(blob.removeprefix("0x"))
    except ValueError:
        data = b""
    if not data or (isinstance(blob, str) and not blob.startswith("0x")):
        raise InputError('expected hex digits in pairs, such as "0x0000803F"', location)
    bits = width(element) or 0
    if bits == 1 and isinstance(blob, str):
        if data in (b"\x00", b"\xff"):
            return [data[0] & 1]
        count = count_lanes(type, location)
        if len(data) == (count + 7) // 8:
            return [data[index // 8] >> index % 8 & 1 for index in range(count)]
    # Releases differ on whether tf32 takes three bytes or four.
    for size in (3, 4) if type.element == Named("tf32") else ((bits + 7) // 8,):
        if len(data) == size or len(data) == size * count_lanes(type, location):
            words = (
                int.from_bytes(data[start : start + size], "little") % (1 << bits)
                for start in range(0, len(data), size)
            )
            return [_from_storage(word, element, location) for word in words]
    raise InputError(f"{len(data)} bytes are not the size of {type}", location)
