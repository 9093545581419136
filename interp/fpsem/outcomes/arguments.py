"""Values as a caller of `run` gives them: text, Python numbers, or sequences of those."""

from __future__ import annotations

import decimal
import math
import numbers
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from fpsem import limits
from fpsem.errors import InputError, counted
from fpsem.ir.literals import format_lane, parse_value
from fpsem.ir.program import Constant, Function
from fpsem.ir.types import FloatType, Scalar, Type, lane_types
from fpsem.outcomes.lane_sets import bracketed

_LLVM_BITS = re.compile(r"(f0x|0x[HRKL])[0-9a-fA-F]+|0x[0-9a-fA-F]{16}")


def parse_arguments(
    function: Function,
    given: Sequence[object],
    parse: Callable[[Type, object, str, str], Constant] = lambda *given: parse_given(*given[:3]),
) -> tuple[Constant, ...]:
    """`parse` takes what `parse_given` does, and the parameter's name."""
    parameters = function.parameters
    if len(given) != len(parameters):
        listed = ", ".join(f"{parameter.type} %{parameter.name}" for parameter in parameters)
        takes = counted(len(parameters), "argument")
        raise InputError(f"@{function.name}({listed}) takes {takes}, not {len(given)}")
    return tuple(
        parse(each.type, value, f"argument {position} (%{each.name})", f"%{each.name}")
        for position, (each, value) in enumerate(zip(parameters, given, strict=True), 1)
    )


def parse_given(type: Type, value: object, role: str) -> Constant:
    """`role` names the value in an error."""
    scalars = lane_types(type)
    try:
        if isinstance(value, str):
            return _parse_text(type, value.strip().removeprefix(f"{type} "))
        items = (
            list(_flattened(value, 0)) if isinstance(value, Iterable) else [value] * len(scalars)
        )
        if len(items) != len(scalars):
            raise InputError(f"it has {len(items)} lanes, but {type} has {len(scalars)}")
        lanes = (parse_value(s, _text(s, item)) for s, item in zip(scalars, items, strict=True))
        return Constant(type, tuple(lane.lanes[0] for lane in lanes))
    except InputError as error:
        raise InputError(f"{role}: {error.message}") from None


def _parse_text(type: Type, text: str) -> Constant:
    """A float may also be pasted from LLVM IR, wherever that spelling has no other meaning."""
    try:
        return parse_value(type, text)
    except InputError:
        if not (isinstance(type, FloatType) and _LLVM_BITS.fullmatch(text)):
            raise
    from fpsem.syntax.llvm.literals import read_float

    return Constant(type, (read_float(text, type.format),))


def _flattened(value: object, depth: int) -> Iterator[object]:
    if depth > limits.MAX_NESTING_DEPTH:
        raise InputError("it is nested too deeply")
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        for item in value:
            yield from _flattened(item, depth + 1)
    else:
        yield value


def _text(type: Scalar, value: object) -> str:
    """Exact, so that the number is rounded once."""
    if isinstance(value, str | decimal.Decimal):
        return str(value)
    if isinstance(value, numbers.Integral):
        # Without the exponent, hexadecimal digits would be a float's bits.
        return hex(int(value)) + "p0" * isinstance(type, FloatType)
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        number = float(value)
        if not isinstance(type, FloatType):
            return repr(number)
        return "-nan" if math.isnan(number) and math.copysign(1, number) < 0 else number.hex()
    raise InputError(f"{value!r} is not a value of type {type}")


def format_value(value: Constant) -> str:
    return bracketed(value.type, map(format_lane, lane_types(value.type), value.expanded()))
