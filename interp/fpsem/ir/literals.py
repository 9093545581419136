"""Types and values as people type them: `<2 x float>`, `-0.0`, `snan`, `<1.5, poison>`."""

from __future__ import annotations

import re

from fpsem import limits
from fpsem.errors import InputError
from fpsem.ir.program import Constant, LaneValue, Special
from fpsem.ir.types import (
    VOID,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    Scalar,
    StructType,
    Type,
    VectorType,
    lane_types,
)
from fpsem.numerics.arithmetic import signed
from fpsem.numerics.formats import format_named
from fpsem.numerics.text import format_decimal, parse_float


def parse_type(text: str) -> Type:
    """An aggregate's members must be scalars or vectors."""
    text = text.strip()
    if text == "void":
        return VOID
    if text.startswith("{") and text.endswith("}") and "{" not in text[1:]:
        return StructType(tuple(map(parse_type, text[1:-1].split(","))))
    if match := re.fullmatch(r"\[([0-9]{1,4}) x ([^\[{]+)\]", text):
        return ArrayType(int(match[1]), parse_type(match[2]))
    if match := re.fullmatch(r"<((?:[1-9][0-9]{0,2} x ){1,3})(\w+)>", text):
        return VectorType(tuple(map(int, match[1].split(" x ")[:-1])), _parse_scalar(match[2]))
    return _parse_scalar(text)


def _parse_scalar(text: str) -> Scalar:
    if re.fullmatch("i[1-9][0-9]{0,5}", text) and int(text[1:]) <= limits.MAX_INTEGER_WIDTH:
        return IntType(int(text[1:]))
    if match := re.fullmatch(r"ptr(?: addrspace\(([0-9]{1,7})\))?", text):
        return PointerType(int(match[1] or 0))
    format = format_named(text)
    if format is None:
        raise InputError(f"'{text}' is not a type")
    return FloatType(format)


def parse_value(type: Type, text: str) -> Constant:
    """Lanes are separated by commas, and brackets are optional. One value fills every lane."""
    scalars = lane_types(type)
    words = [word.strip() for word in re.sub(r"[<>\[\]{}]", " ", text).split(",")]
    if len(words) == 1:
        words *= len(scalars)
    if len(words) != len(scalars):
        raise InputError(f"'{text}' has {len(words)} lanes, but {type} has {len(scalars)}")
    return Constant(type, tuple(map(_parse_lane, scalars, words)))


def _parse_lane(type: Scalar, word: str) -> LaneValue:
    if word in ("undef", "poison"):
        return Special(word)
    if isinstance(type, FloatType):
        try:
            return parse_float(type.format, word)
        except ValueError as error:
            raise InputError(str(error)) from None
    if isinstance(type, PointerType) and word == "null":
        return 0
    if type.width == 1 and word in ("true", "false"):
        return int(word == "true")
    if not re.fullmatch(r"[-+]?([0-9]{1,1300}|0[xX][0-9a-fA-F]+)", word):
        raise InputError(f"'{word}' is not a value of type {type}")
    value = int(word, 16 if "x" in word.lower() else 10)
    if not -(1 << type.width - 1) <= value < 1 << type.width:
        raise InputError(f"{word} does not fit in {type}")
    return value % (1 << type.width)


def format_lane(type: Scalar, lane: LaneValue) -> str:
    """Text that `parse_value` reads back."""
    if isinstance(lane, Special):
        return lane.value
    if isinstance(type, FloatType):
        return format_decimal(type.format, lane)
    if isinstance(type, PointerType):  # `outcomes/names.py` can name its block
        return "a pointer" if lane else "null"
    if type.width == 1:
        return "true" if lane else "false"
    return str(signed(lane, type.width))
