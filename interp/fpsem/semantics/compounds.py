"""The scalar ops of which some rules are made, as a matrix product is of products and sums."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.errors import InputError
from fpsem.ir.types import Type
from fpsem.records import NamedTuple
from fpsem.semantics.application import Application
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.store import Store
from fpsem.semantics.templates import Operation, Templates, Unknown
from fpsem.spec.model import Op
from fpsem.spec.values import Lane, Lanes, sorts_of
from fpsem.terms.term import FALSE, fresh_variable


class Part(NamedTuple):
    operation: Operation
    operands: Lanes
    result: Lane


class Compound(NamedTuple):
    """Each lane that it reads is one of its operands', or the result of an earlier part."""

    operands: list[Lanes]
    parts: list[Part]
    result: Lanes


class _Tracer(Application):
    whole: Operation
    parts: list[Part]

    def evaluate(
        self, op: Op, operands: Sequence[Lanes], operand_types: tuple[Type, ...], result_type: Type
    ) -> Lanes:
        sorts = sorts_of(result_type)
        if not (self.depth == 1 == len(sorts) and op.is_elementwise):
            return super().evaluate(op, operands, operand_types, result_type)
        result = Lane(fresh_variable(sorts[0], "lane"), fresh_variable(1, "is poison"))
        step = self.whole._replace(op=op, operand_types=operand_types, result_type=result_type)
        self.parts.append(Part(step, sum(operands, ()), result))
        return (result,)


def compound_of(templates: Templates, whole: Operation, store: Store) -> Compound | None:
    """None if the op does more than apply others, on operands that have one value each."""
    chooser = Chooser(two_members_differ)
    said = whole.flags, dict(whole.attributes)
    tracer = _Tracer(templates.reading, chooser, whole.environment, *said, store=store)
    tracer.whole, tracer.parts = whole, []
    operands = [
        templates.stand_in(position, type, Unknown.BITS_OR_POISON).lanes
        for position, type in enumerate(whole.operand_types)
    ]
    try:
        effect = tracer.run(whole.op, operands, whole.operand_types, whole.result_type)
    except InputError:  # it needs some operand to be a constant
        return None
    parts = tracer.parts
    known = {lane for each in operands for lane in each} | {each.result for each in parts}
    read = [*effect.lanes, *(lane for each in parts for lane in each.operands)]
    is_plain = effect.ub is FALSE is effect.unmodelled and effect.store == store
    if not (parts and is_plain and known.issuperset(read)):
        return None
    steps = (
        templates.of(each, store, (Unknown.BITS_OR_POISON,) * len(each.operand_types))
        for each in {part.operation for part in parts}
    )
    are_plain = all(not x.has_effects and x.is_same_within(whole.op) for x in steps)
    return Compound(operands, parts, effect.lanes) if are_plain else None
