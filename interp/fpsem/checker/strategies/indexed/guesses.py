"""Guesses which value of the target stands for one of the source. No proof rests on this."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from fpsem.checker.strategies.numbering.sampling import Simulator, noise
from fpsem.ir.types import FloatType, Type
from fpsem.numerics.text import parse_number
from fpsem.semantics.tensors.nodes import Literal, Node, Part, Step, cone

_ROWS = 6
_MOST_CANDIDATES = 3
Columns = list[list[int]]  # the bits and the poison of each lane, in each row


class Guesses:
    def __init__(self) -> None:
        self._simulator = Simulator()
        self._random = random.Random(0)
        self._columns: dict[Node, Columns] = {}

    def like(self, node: Node, partners: Mapping[Node, Node], among: Sequence[Node]) -> list[Node]:
        """The likeliest come first."""
        wanted = {partners.get(each, each) for each in node.operands}
        typed = [each for each in among if each.type == node.type]
        beside = [each for each in typed if set(each.operands) == wanted]
        ours = self._of(node, partners, {})
        alike = [
            each for each in typed if _agree(node.type, ours, self._of(each, {}, self._columns))
        ]
        if not alike and isinstance(node, Step) and len(node.template.chooser.made) > 3:
            alike = beside  # it may stray from the value that the sample gives it
        return sorted(alike, key=lambda each: each not in beside)[:_MOST_CANDIDATES]

    def _of(self, root: Node, partners: Mapping[Node, Node], known: dict[Node, Columns]) -> Columns:
        for node in () if root in known else cone([root], partners or known):
            if node in known:
                continue
            if node in partners or (known is not self._columns and not node.operands):
                known[node] = self._of(partners.get(node, node), {}, self._columns)
            else:
                known[node] = self._computed(node, [known[each] for each in node.operands])
        return known[root]

    def _computed(self, node: Node, operands: Sequence[Columns]) -> Columns:
        zeros = [0] * _ROWS
        if isinstance(node, Step):
            flat = [column for each in operands for column in each]
            return self._simulator.outputs(node.template, 0, flat, _ROWS, lambda _: zeros, noise)[
                :-3
            ]
        if isinstance(node, Part):
            return operands[0][2 * node.lane : 2 * node.lane + 2]
        if isinstance(node, Literal):
            (lane,) = node.constant.lanes
            return [[lane] * _ROWS, zeros] if isinstance(lane, int) else [zeros, [1] * _ROWS]
        return [[self._any(node.type, row) for row in range(_ROWS)], zeros]

    def _any(self, type: Type, row: int) -> int:
        number = self._random.randint(-250 if row % 2 else 1, 250)
        if isinstance(type, FloatType):
            return parse_number(type.format, str(number / 32))[0]
        return (number >> row) % (1 << getattr(type, "width", 1))


def _agree(type: Type, ours: Columns, theirs: Columns) -> bool:
    """The signs of zeros and the bits of NaNs are often choices."""

    def alike(a: int, b: int) -> bool:
        if a == b or not isinstance(type, FloatType):
            return a == b
        return any(test(a) and test(b) for test in (type.format.is_nan, type.format.is_zero))

    rows = list(zip(ours[0], ours[1], theirs[0], strict=True))
    return not all(ours[1]) and all(poison or alike(a, b) for a, poison, b in rows)
