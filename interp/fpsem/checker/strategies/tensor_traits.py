"""Tests what the one-element strategy takes from a spec, since a user's spec may say anything.

The machine itself applies an `elementwise` op lane by lane. Any other op that meets a tensor is run
on variables, and must only move lanes, each to its own position or as a broadcast does.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from fpsem import limits
from fpsem.checker.goals import Side
from fpsem.ir.calls import reachable
from fpsem.ir.program import Annotation, Function, Instruction, Kind, Local
from fpsem.ir.types import FloatType, StructType, Type, VectorType, element_type, stretches
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.executor import Executor
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.spec.link import Program
from fpsem.spec.outside import Outside
from fpsem.spec.reading import Reading
from fpsem.spec.tensors import is_large, retyped, tensors_in
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.floats import to_bits
from fpsem.terms.term import FALSE

_MOST_LANES = 1024  # a larger or dynamic shape is tried with at most three elements along each axis
Shape = tuple[int, ...]


def keeps_elements_apart(reading: Reading, side: Side) -> bool:
    ops, roles = reading.spec.ops, reading.spec.roles
    if not all(ops[roles[role]].is_elementwise for role in ("input", "output", "argument")):
        return False
    for function in reachable(*side).values():
        for type, promises in _annotated(function):
            if any(tensors_in(type)) and not all(ops[a.op].is_elementwise for a in promises):
                return False
        for step in function.instructions():
            types = (step.type, *(operand.type for operand in step.operands))
            is_applied = step.kind is not Kind.CALL or step.flags
            if not is_applied or not any(any(tensors_in(type)) for type in types):
                continue
            if ops[step.op].is_elementwise:
                continue
            if step.kind is Kind.CALL or not _only_moves(reading, function, step):
                return False
    return True


def shows_value(reading: Reading, function: Function, views: Sequence[Instruction]) -> bool:
    """Whether the first view gives a lane's bits, and the second whether it is poison."""
    type = element_type(views[0].operands[0].type)
    (lane,) = _variables(0, type)

    def seen(view: Instruction, lane: Lane) -> Lanes | None:
        return _run(reading, function, view, [(lane,)], [type], element_type(view.type))

    bits = to_bits(lane.term) if isinstance(type, FloatType) else lane.term
    return (
        all(reading.spec.ops[view.op].is_elementwise for view in views)
        and seen(views[0], Lane(lane.term)) == (Lane(bits),)
        and seen(views[0], lane) is not None
        and seen(views[1], lane) == (Lane(lane.poison),)
    )


def _annotated(function: Function) -> Iterator[tuple[Type, Sequence[Annotation]]]:
    yield function.result, function.annotations
    yield from ((parameter.type, parameter.annotations) for parameter in function.parameters)
    for step in function.instructions():
        yield step.type, step.annotations
        types = (operand.type for operand in step.operands)
        yield from zip(types, step.operand_annotations, strict=False)


def _variables(position: int, type: Type) -> Lanes:
    chooser = Chooser(two_members_differ)
    return any_value(argument(position), type, World(gives_undef=False), chooser)


def _run(
    reading: Reading,
    function: Function,
    step: Instruction,
    operands: Sequence[Lanes],
    types: Sequence[Type],
    result: Type,
) -> Lanes | None:
    """None unless the op is defined, chooses nothing and has no effect."""
    program = Program(function, {}, Outside(reads_status=True))
    executor = Executor(reading, program, World(), Chooser(two_members_differ))
    effects = executor.start()
    store = effects.store
    probe = Instruction(
        Kind.OPERATION,
        step.op,
        step.location,
        tuple(Local(type, "") for type in types),
        type=result,
        flags=step.flags,
        attributes=step.attributes,
    )
    lanes = executor.compute(probe, operands, effects)
    is_plain = effects.ub is effects.unmodelled is FALSE and effects.store == store
    return lanes if is_plain and not executor.chooser.origins else None


def _only_moves(reading: Reading, function: Function, step: Instruction) -> bool:
    """Whether it copies lanes with one element, and does the same at each position with more."""
    operands = step.operands[:1] if step.kind is Kind.PHI else step.operands
    written = [
        *(operand.type for operand in operands),
        function.result if step.kind is Kind.RETURN else step.type,
    ]
    tensors = [tensor for type in written for tensor in tensors_in(type)]
    most = 3 if any(is_large(tensor, _MOST_LANES) for tensor in tensors) else _MOST_LANES

    def capped(tensor: VectorType) -> VectorType:
        return VectorType(tuple(min(size or most, most) for size in tensor.shape), tensor.element)

    def run(types: list[Type]) -> tuple[list[Lane], Lanes | None]:
        inputs = list(itertools.starmap(_variables, enumerate(types[:-1])))
        outputs = _run(reading, function, step, inputs, types[:-1], types[-1])
        return list(itertools.chain(*inputs)), outputs

    if any(is_large(capped(tensor), limits.MAX_LANES) for tensor in tensors):
        return False
    elements, routed = run([retyped(type, element_type) for type in written])
    types = [retyped(type, capped) for type in written]
    lanes, found = run(types)
    if routed is None or found is None or not set(routed) <= set(elements):
        return False
    shapes = [shape for type in types[:-1] for shape in _shapes(type)]
    starts = list(itertools.accumulate(map(math.prod, shapes), initial=0))
    repeats = "repeats" in reading.spec.ops[step.op].traits
    expected: list[Lane] = []
    for lane, shape in zip(routed, _shapes(types[-1]), strict=True):
        origin = elements.index(lane)
        if shapes[origin] != shape and not (repeats and stretches(shapes[origin], shape)):
            return False
        expected += [lanes[starts[origin] + at] for at in _broadcast(shapes[origin], shape)]
    return list(found) == expected


def _shapes(type: Type) -> list[Shape]:
    if isinstance(type, StructType):
        return [shape for member in type.members for shape in _shapes(member)]
    return [tuple(size or 0 for size in type.shape) if isinstance(type, VectorType) else ()]


def _broadcast(source: Shape, target: Shape) -> list[int]:
    """For each lane of the target shape, the lane of the source shape that it repeats."""
    offsets = [0]
    for size, count in zip((1,) * (len(target) - len(source)) + source, target, strict=True):
        offsets = [offset * size + min(at, size - 1) for offset in offsets for at in range(count)]
    return offsets
