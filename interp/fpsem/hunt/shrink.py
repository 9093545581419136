"""Test-case reduction: the simpler functions to try in place of one that shows a fault."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from fpsem.hunt.cases import tidied
from fpsem.hunt.constants import edge_lanes
from fpsem.hunt.mutate import is_free_constant
from fpsem.hunt.operators import op_of
from fpsem.ir.editing import bypassed, mapped, replaced, with_operand, with_parameter
from fpsem.ir.program import Block, Constant, Function, Instruction, Kind, Local, Operand
from fpsem.ir.types import StructType, VectorType, element_type, lane_types
from fpsem.records import evolve
from fpsem.spec.model import Spec
from fpsem.syntax.restrictions import needs_tensors

_SIMPLER_CONSTANTS = 3


def simplifications(spec: Spec, function: Function) -> Iterator[Function]:
    """The largest cuts come first. Each is strictly simpler, so shrinking ends."""
    cuts = (_earlier_results, _fewer_instructions, plainer, partial(scalar, spec), fewer_flags)
    for moves in (*cuts, partial(_constants, spec), _separate_parameters):
        yield from map(tidied, moves(function))


def _steps(function: Function) -> list[Instruction]:
    return [step for step in function.instructions() if step.kind not in (Kind.RETURN, Kind.BRANCH)]


def _earlier_results(function: Function) -> Iterator[Function]:
    if len(function.blocks) != 1:
        return
    label, (*steps, exit) = function.blocks[0].label, function.blocks[0].instructions
    for at, step in enumerate(steps):
        result = Local(step.type, step.name or "")
        if step.name and exit.operands != (result,) and not isinstance(step.type, StructType):
            body = Block(label, (*steps[: at + 1], evolve(exit, operands=(result,))))
            yield evolve(function, result=step.type, annotations=(), blocks=(body,))


def _fewer_instructions(function: Function) -> Iterator[Function]:
    steps = _steps(function)
    for step in reversed(steps if len(steps) > 1 else ()):
        if step.name:
            widened, parameter = with_parameter(function, step.type)
            yield bypassed(widened, step, parameter)
        else:
            yield replaced(function, step, None)
    for step in steps if len(steps) > 1 else ():
        for operand in dict.fromkeys(step.operands if step.kind is not Kind.PHI else ()):
            if step.name and operand.type == step.type:
                yield bypassed(function, step, operand)


def plainer(function: Function) -> Iterator[Function]:
    if function.subnormal_modes:
        yield evolve(function, subnormal_modes={})
    if function.annotations:
        yield evolve(function, annotations=())
    for parameter in function.parameters:
        if parameter.annotations:
            plain = evolve(parameter, annotations=())
            parameters = tuple(plain if p is parameter else p for p in function.parameters)
            yield evolve(function, parameters=parameters)
    for step in _steps(function):
        if step.annotations or any(step.operand_annotations):
            yield replaced(function, step, evolve(step, annotations=(), operand_annotations=()))


def scalar(spec: Spec, function: Function) -> Iterator[Function]:
    """One lane of a function that treats each lane alone."""
    steps = _steps(function)
    if not isinstance(function.result, VectorType) or any(
        not isinstance(step.type, VectorType)
        or step.type.shape != function.result.shape
        or not ((op := op_of(spec, step)) and op.is_elementwise)
        or needs_tensors(step.op)
        for step in steps
    ):
        return
    parameters = tuple(evolve(p, type=element_type(p.type)) for p in function.parameters)
    narrowed = evolve(function, parameters=parameters, result=function.result.element)
    for lane in (0, -1):
        yield mapped(narrowed, partial(_lane_of_step, lane))


def _lane_of_step(lane: int, step: Instruction) -> Instruction:
    def of(operand: Operand) -> Operand:
        if isinstance(operand, Constant) and isinstance(operand.type, VectorType):
            return Constant(operand.type.element, (operand.lanes[lane],))
        return evolve(operand, type=element_type(operand.type))

    callee = step.callee and re.sub(r"\.v[0-9]+(?=[a-z])", ".", step.callee)
    operands = tuple(map(of, step.operands))
    return evolve(step, operands=operands, type=element_type(step.type), callee=callee)


def fewer_flags(function: Function) -> Iterator[Function]:
    flagged = [step for step in _steps(function) if step.flags]
    every = sorted({flag for step in flagged for flag in step.flags})
    for dropped in (frozenset(every), *(frozenset({flag}) for flag in every)) if every else ():
        yield mapped(function, partial(_without, dropped))
    for step in flagged if len(flagged) > 1 else ():
        for dropped in (step.flags, *(frozenset({flag}) for flag in sorted(step.flags))):
            yield replaced(function, step, _without(dropped, step))


def _without(flags: frozenset[str], step: Instruction) -> Instruction:
    return evolve(step, flags=step.flags - flags)


def _constants(spec: Spec, function: Function) -> Iterator[Function]:
    for step in _steps(function):
        for at, operand in enumerate(step.operands):
            if isinstance(operand, Constant) and is_free_constant(spec, step, at):
                widened, parameter = with_parameter(function, operand.type)
                yield replaced(widened, step, with_operand(step, at, parameter))
                for simpler in _simpler(operand):
                    yield replaced(function, step, with_operand(step, at, simpler))


def _separate_parameters(function: Function) -> Iterator[Function]:
    """A parameter that is used twice suggests that the fault needs equal operands."""
    parameters = {parameter.name for parameter in function.parameters}
    seen: set[Operand] = set()
    for step in _steps(function):
        for at, operand in enumerate(step.operands):
            if isinstance(operand, Local) and operand.name in parameters and operand in seen:
                widened, parameter = with_parameter(function, operand.type)
                yield replaced(widened, step, with_operand(step, at, parameter))
            seen.add(operand)


def _simpler(constant: Constant) -> Iterator[Constant]:
    type = constant.type
    if len(constant.lanes) > 1:
        yield from (Constant(type, (lane,)) for lane in dict.fromkeys(constant.lanes))
        return
    lanes, lane = edge_lanes(lane_types(element_type(type))[0]), constant.lanes[0]
    earlier = lanes[: lanes.index(lane)] if lane in lanes else lanes
    yield from (Constant(type, (each,)) for each in earlier[::2][:_SIMPLER_CONSTANTS])
