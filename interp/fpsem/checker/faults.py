"""Names the kind of fault that a witness shows. The name is a guide, and no part of the verdict."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.checker.witness import Execution, Witness
from fpsem.ir.program import POISON, Constant, Kind, LaneValue
from fpsem.ir.types import FloatType, Type, element_type
from fpsem.machine.state import End, State
from fpsem.numerics.formats import Format
from fpsem.spec.values import Lane

_ROUNDING_ULPS = 16  # results that are further apart are simply different


def fault_of(witness: Witness, arguments: Sequence[Constant]) -> str:
    source, target = witness.source, witness.targets[0]
    if target.state.end is End.UB:
        return "new UB"
    if _calls(source.state) != _calls(target.state):
        return "different calls"
    for ours, theirs in zip(_seen(source.state), _seen(target.state), strict=True):
        allowed, given = source.lane(ours), target.lane(theirs)
        if allowed is POISON or allowed == given:
            continue
        if not isinstance(allowed, int) or not isinstance(given, int):
            return "more poison"
        if len(witness.targets) > 1 or target.varies(theirs):
            return "more undef"
        if isinstance(ours.term.sort, int):
            return "different value"
        overflow = _overflows(source, arguments) != _overflows(target, arguments)
        return _float_fault(ours.term.sort, allowed, given, overflow)
    return "status flags" if _statuses(source) != _statuses(target) else "more undef"


def _calls(state: State) -> object:
    return state.end, [(event.callee, event.types) for event in state.events]


def _seen(state: State) -> list[Lane]:
    return [*(lane for event in state.events for lane in event.arguments), *state.result]


def _statuses(execution: Execution) -> list[int]:
    state = execution.state
    return [execution.values[part.status] for part in state.events] + [
        execution.values[state.status]
    ]


def _float_fault(format: Format, allowed: int, given: int, overflow: bool) -> str:
    if format.is_nan(allowed) or format.is_nan(given):
        return "NaN"
    if format.is_zero(allowed) and format.is_zero(given):
        return "sign of zero"
    if overflow:
        return "overflow"
    near = abs(allowed - given) <= min(_ROUNDING_ULPS, 1 << format.precision // 2)
    same_sign = format.is_negative(allowed) == format.is_negative(given)
    return "rounding" if near and same_sign else "different value"


def _overflows(execution: Execution, arguments: Sequence[Constant]) -> bool:
    """Whether some op made an infinity out of floats that were finite and not zero."""
    entry = execution.steps[0].function
    known: dict[tuple[str, str | None], Sequence[LaneValue]] = {
        (entry.name, parameter.name): argument.lanes
        for parameter, argument in zip(entry.parameters, arguments, strict=True)
    }
    for step in execution.steps:
        instruction = step.instruction
        if instruction is None or not step.lanes:
            continue
        result = known[step.function.name, instruction.name] = [*map(execution.lane, step.lanes)]
        operands = [
            (format, lane)
            for operand in instruction.operands
            for format, lane in _floats(
                operand.type,
                operand.lanes
                if isinstance(operand, Constant)
                else known.get((step.function.name, operand.name), ()),
            )
        ]
        if (
            instruction.kind is Kind.OPERATION
            and any(format.is_infinite(lane) for format, lane in _floats(instruction.type, result))
            and operands
            and not any(form.is_infinite(lane) or form.is_zero(lane) for form, lane in operands)
        ):
            return True
    return False


def _floats(type: Type, lanes: Sequence[LaneValue]) -> list[tuple[Format, int]]:
    scalar = element_type(type)
    if not isinstance(scalar, FloatType):
        return []
    return [(scalar.format, lane) for lane in lanes if isinstance(lane, int)]
