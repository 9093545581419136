"""Names the kind of fault that a witness shows. The name is a guide, and no part of the verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from fpsem.explain.witness import Execution, Witness
from fpsem.ir.program import POISON, UNDEF, Constant, Kind, LaneValue
from fpsem.ir.types import FloatType, PointerType, Scalar, Type, element_type, lane_types
from fpsem.machine.state import End, State
from fpsem.numerics.arithmetic import to_fraction
from fpsem.numerics.formats import Format
from fpsem.records import NamedTuple

if TYPE_CHECKING:
    from fpsem.explain.memory import Mismatch

_ROUNDING_ULPS = 16  # results that are further apart are simply different
_MOST_LANES = 16  # of a reduction's operand

_Float = tuple[Format, LaneValue]


class _Operation(NamedTuple):
    """The floats that went into one lane of an op, and the one that came out."""

    operands: list[_Float]
    result: _Float


def fault_of(
    witness: Witness, arguments: Sequence[Constant], mismatches: Sequence[Mismatch] = ()
) -> str:
    source, target = witness.source, witness.targets[0]
    if target.state.end is End.UB:
        return "new UB"
    if _calls(source.state) != _calls(target.state):
        return "different calls"

    def between(type: Scalar, allowed: LaneValue, given: LaneValue, varies: bool) -> str:
        if given is POISON:
            return "more poison"
        if varies or not isinstance(allowed, int) or not isinstance(given, int):
            return "more undef"
        if not isinstance(type, FloatType):
            return "different value"
        sides = [
            list(_operations(side, other, arguments))
            for side, other in permutations((source, target))
        ]
        return _float_fault(type.format, allowed, given, sides)

    types = [
        *(type for event in source.state.events for type in event.types),
        source.steps[0].function.result,
    ]
    scalars = (scalar for type in types for scalar in lane_types(type))
    for ours, theirs, type in zip(
        source.state.visible_lanes, target.state.visible_lanes, scalars, strict=False
    ):
        allowed, given = (
            _seen(type, side.lane(x)) for side, x in ((source, ours), (target, theirs))
        )
        if allowed is not POISON and allowed != given:
            return between(type, allowed, given, len(witness.targets) > 1 or target.varies(theirs))
    for cell, _, allowed, given in mismatches:
        return between(cell.type, allowed, given, False)
    if _statuses(source) != _statuses(target):
        return "status flags"
    varies = len(witness.targets) > 1 or any(map(target.varies, target.lanes))
    return "different memory" if source.state.store.memory and not varies else "more undef"


def _seen(type: Scalar, lane: LaneValue) -> LaneValue:
    """Of a pointer, the address: the sides mark and number their blocks each in its own way."""
    is_pointer = isinstance(type, PointerType)
    return lane % (1 << type.storage_width) if is_pointer and isinstance(lane, int) else lane


def _calls(state: State) -> object:
    return state.end, [(event.callee, event.types, event.abi) for event in state.events]


def _statuses(execution: Execution) -> list[int]:
    return [execution.values[status] for status in execution.state.statuses]


def _float_fault(format: Format, allowed: int, given: int, sides: list[list[_Operation]]) -> str:
    if format.is_nan(allowed) or format.is_nan(given):
        return "NaN"
    if format.is_zero(allowed) and format.is_zero(given):
        return "sign of zero"
    if len({any(map(_overflows, side)) for side in sides}) > 1:
        return "overflow"
    ours, theirs = _number((format, allowed)), _number((format, given))
    if ours is None or theirs is None:
        return "different value"
    # Cancellation exposes the rounding errors of the larger numbers before it.
    units = [_unit(format, min(abs(ours), abs(theirs)))]
    units += [_cancelled_unit(operation) for side in sides for operation in side]
    ulps = min(_ROUNDING_ULPS, 1 << format.precision // 2)
    return "rounding" if abs(ours - theirs) <= max(ulps * units[0], *units) else "different value"


def _operations(
    execution: Execution, other: Execution, arguments: Sequence[Constant]
) -> Iterator[_Operation]:
    entry = execution.steps[0].function
    known: dict[tuple[str, str | None], Sequence[LaneValue]] = {
        (entry.name, parameter.name): argument.lanes
        for parameter, argument in zip(entry.parameters, arguments, strict=True)
    }
    for step in execution.telling_steps(other):
        if isinstance(step, int):
            continue
        instruction, scope = step.instruction, step.function.name
        if instruction is None or not step.lanes:
            continue
        known[scope, instruction.name] = lanes = [*map(execution.lane, step.lanes)]
        if instruction.kind is not Kind.OPERATION:
            continue
        operands = [
            _floats(
                operand.type,
                operand.lanes
                if isinstance(operand, Constant)
                else known.get((scope, operand.name), [UNDEF]),
            )
            for operand in instruction.operands
        ]
        for index, result in enumerate(_floats(instruction.type, lanes)):
            parts = [
                each[index : index + 1] if len(each) == len(lanes) else each for each in operands
            ]
            yield _Operation([lane for part in parts for lane in part[:_MOST_LANES]], result)


def _floats(type: Type, lanes: Sequence[LaneValue]) -> list[_Float]:
    scalar = element_type(type)
    return [(scalar.format, lane) for lane in lanes] if isinstance(scalar, FloatType) else []


def _overflows(operation: _Operation) -> bool:
    """An infinity from numbers that are finite and not zero."""
    format, bits = operation.result
    is_infinite = isinstance(bits, int) and format.is_infinite(bits)
    return is_infinite and bool(operation.operands) and all(map(_number, operation.operands))


def _cancelled_unit(operation: _Operation) -> Fraction:
    """The last place of two operands, if the result is the little by which they differ."""
    result = _number(operation.result)
    sizes = [abs(number) for number in map(_number, operation.operands) if number]
    for first, second in combinations(sizes, 2):
        if result is not None and abs(result) == abs(first - second) < first / 2:
            return _unit(operation.result[0], max(first, second))
    return Fraction(0)


def _number(value: _Float) -> Fraction | None:
    format, bits = value
    if not isinstance(bits, int) or format.is_nan(bits) or format.is_infinite(bits):
        return None
    return to_fraction(format, bits)


def _unit(format: Format, size: Fraction) -> Fraction:
    """The last place of a number of this size."""
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(exponent, format.min_exponent) if size else format.min_exponent
    return Fraction(2) ** (exponent - format.fraction_bits)
