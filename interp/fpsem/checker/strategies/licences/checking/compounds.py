"""The scalar ops of which some rules are made, as a matrix product is of products and sums."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.checker.strategies.licences.checking.graph import Graph
from fpsem.ir.program import Instruction
from fpsem.ir.types import FloatType, Type
from fpsem.records import NamedTuple
from fpsem.semantics.application import Application
from fpsem.semantics.environment import Environment
from fpsem.spec.model import Op
from fpsem.spec.values import Lane, Lanes, sort_of
from fpsem.terms.term import fresh_variable


class Part(NamedTuple):
    op: Op
    operands: Lanes
    type: FloatType  # of its operands too
    result: Lane


class _Tracer(Application):
    parts: list[Part]

    def evaluate(
        self, op: Op, operands: Sequence[Lanes], operand_types: tuple[Type, ...], result_type: Type
    ) -> Lanes:
        is_plain = isinstance(result_type, FloatType) and set(operand_types) == {result_type}
        if not (self.depth and is_plain and op.is_elementwise):
            return super().evaluate(op, operands, operand_types, result_type)
        assert isinstance(result_type, FloatType)
        result = Lane(fresh_variable(sort_of(result_type), "lane"), fresh_variable(1, "is poison"))
        self.parts.append(Part(op, tuple(lane for (lane,) in operands), result_type, result))
        return (result,)


def parts_of(
    graph: Graph, step: Instruction, operands: Sequence[Lanes]
) -> tuple[list[Part], Lanes] | None:
    """And its result; or None if it does more than apply them. Each has the op's flags."""
    reading = graph.goal.reading
    tracer = _Tracer(reading, graph.chooser, Environment())
    tracer.parts, types = [], tuple(each.type for each in step.operands)
    if step.attributes or step.annotations:
        return None
    lanes = tracer.run(reading.spec.ops[step.op], operands, types, step.type).lanes
    known = {lane for each in operands for lane in each} | {each.result for each in tracer.parts}
    read = [*lanes, *(lane for each in tracer.parts for lane in each.operands)]
    return (tracer.parts, lanes) if tracer.parts and known.issuperset(read) else None
