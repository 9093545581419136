"""Makes `a * b` choose its NaN as the target's `b * a` does, so that both give one term.

The order of a choice's options changes no outcome, so a wrong guess here costs only the proof.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache

from fpsem.ir.program import Function, Instruction, Kind, Local, Operand
from fpsem.semantics.choices import Chooser
from fpsem.spec.values import Lane

_DEPTH = 8  # of instructions that only move a value
_FORMS = 2  # of its payload that each operand offers


class OrderedChooser(Chooser):
    def in_order(self, options: tuple[object, ...], operands: Sequence[Lane]) -> tuple[object, ...]:
        first, second = options[1 : 1 + _FORMS], options[1 + _FORMS : 1 + 2 * _FORMS]
        if len(second) < _FORMS or tuple(operands[:2]) not in self.commuted:
            return options
        return options[0], *second, *first, *options[1 + 2 * _FORMS :]


@lru_cache(maxsize=2)
def commuted(source: Function, target: Function) -> frozenset[Instruction]:
    """The source's instructions whose first two operands the target seems to have exchanged."""
    theirs = set(_outlines(target).values())
    return frozenset(
        step
        for step, (op, a, b) in _outlines(source).items()
        if (op, b, a) in theirs and (op, a, b) not in theirs
    )


def _outlines(function: Function) -> dict[Instruction, tuple[Hashable, ...]]:
    makers = {step.name: step for step in function.instructions()}
    positions = {each.name: position for position, each in enumerate(function.parameters)}

    def origin(operands: Sequence[Operand], depth: int = _DEPTH) -> Hashable:
        """Where the first that is no constant comes from, whether or not it is in a vector."""
        value = next((each for each in operands if isinstance(each, Local)), None)
        step = makers.get(value.name) if value and depth else None
        if step is None:
            return value and positions.get(value.name)
        if step.kind is Kind.PHI:
            return step.kind
        is_moved = any(each.type != step.type for each in step.operands)
        return origin(step.operands, depth - 1) if is_moved else step.op

    return {
        step: (step.op, origin(step.operands[:1]), origin(step.operands[1:2]))
        for step in function.instructions()
        if step.kind is Kind.OPERATION and [x.type for x in step.operands[:2]] == [step.type] * 2
    }
