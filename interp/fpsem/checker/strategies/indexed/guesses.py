"""Guesses which value of the target stands for one of the source. No proof rests on this."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence

from fpsem.checker.strategies.numbering.sampling import Simulator, noise
from fpsem.ir.types import FloatType, Scalar, Type
from fpsem.numerics.text import parse_number
from fpsem.semantics.tensors.nodes import Literal, Node, Part, Step, cone
from fpsem.solve import samples
from fpsem.spec.values import sort_of

_ROWS, _SAMPLES = 6, 22
_MOST_CANDIDATES = 3
Columns = list[list[int]]  # the bits and the poison of each lane, in each row


def like_places(roots: Mapping[Node, Node]) -> dict[Node, Node]:
    """The nodes that the same operands lead to, from each side's root."""
    found, pending = {}, list(roots.items())
    while pending:
        ours, theirs = pending.pop()
        if ours not in found:
            found[ours] = theirs
            if len(ours.operands) == len(theirs.operands):
                pending += zip(ours.operands, theirs.operands, strict=True)
    return found


def telling_inputs(
    inputs: Sequence[Node],
    ours: Sequence[Node],
    theirs: Sequence[Node],
    partners: Mapping[Node, Node],
    choice: int,
) -> Iterator[list[int]]:
    """Values for the inputs on which the results differ, if each op makes the same choice."""
    generator, guesses = random.Random(0), Guesses(_SAMPLES, choice)
    for node in inputs:
        assert isinstance(node.type, Scalar)
        sort = sort_of(node.type)
        simple = samples.simple_values(sort)
        special = samples.special_values(sort) if isinstance(node.type, FloatType) else simple
        column = [generator.choice(simple[:10]) for _ in range(3)]
        column += [special[n % len(special)] for n in range(8)]
        # Each argument has its own zero, so that products can be -0.
        column += [special[row >> getattr(node, "argument", 0) % 3 & 1] for row in (5, 6)]
        column += [guesses.fine_value(node.type) for _ in range(_SAMPLES - len(column) - 3)]
        column += [samples.random_value(sort, generator) for _ in range(3)]
        guesses.columns[node] = [column, [0] * _SAMPLES]
    guesses.columns |= {a: guesses.columns[b] for a, b in partners.items() if b in guesses.columns}
    pairs = [
        [guesses.of(x, {}, guesses.columns) for x in pair]
        for pair in zip(ours, theirs, strict=True)
    ]
    for row in range(_SAMPLES):
        for node, (a, b) in zip(ours, pairs, strict=True):
            are_nans = isinstance(node.type, FloatType) and all(
                node.type.format.is_nan(x[0][row]) for x in (a, b)
            )
            if not a[1][row] and (b[1][row] or (a[0][row] != b[0][row] and not are_nans)):
                yield [guesses.columns[each][0][row] for each in inputs]
                break


class Guesses:
    def __init__(self, rows: int = _ROWS, choice: int = 0) -> None:
        self._rows, self._choice = rows, choice
        self._simulator = Simulator()
        self._random = random.Random(0)
        self.columns: dict[Node, Columns] = {}

    def like(self, node: Node, partners: Mapping[Node, Node], among: Sequence[Node]) -> list[Node]:
        """The likeliest come first."""
        wanted = {partners.get(each, each) for each in node.operands}
        typed = [each for each in among if each.type == node.type]
        beside = [each for each in typed if set(each.operands) == wanted]
        ours = self.of(node, partners, {})
        alike = [each for each in typed if _agree(node.type, ours, self.of(each, {}, self.columns))]
        if not alike and isinstance(node, Step) and len(node.template.chooser.made) > 3:
            alike = beside  # it may stray from the value that the sample gives it
        return sorted(alike, key=lambda each: each not in beside)[:_MOST_CANDIDATES]

    def of(self, root: Node, partners: Mapping[Node, Node], known: dict[Node, Columns]) -> Columns:
        for node in () if root in known else cone([root], partners or known):
            if node in known:
                continue
            if node in partners or (known is not self.columns and not node.operands):
                known[node] = self.of(partners.get(node, node), {}, self.columns)
            else:
                known[node] = self._computed(node, [known[each] for each in node.operands])
        return known[root]

    def _computed(self, node: Node, operands: Sequence[Columns]) -> Columns:
        zeros = [0] * self._rows
        if isinstance(node, Step):
            flat = [column for each in operands for column in each]
            return self._simulator.outputs(
                node.template, self._choice, flat, self._rows, lambda _: zeros, noise
            )[:-3]
        if isinstance(node, Part):
            return operands[0][2 * node.lane : 2 * node.lane + 2]
        if isinstance(node, Literal):
            (lane,) = node.constant.lanes
            return (
                [[lane] * self._rows, zeros] if isinstance(lane, int) else [zeros, [1] * self._rows]
            )
        return [[self._any(node.type, row) for row in range(self._rows)], zeros]

    def fine_value(self, type: Scalar) -> int:
        """With many bits, so that the order of roundings shows."""
        if isinstance(type, FloatType):
            return parse_number(type.format, f"{self._random.uniform(-2, 2):.2f}")[0]
        return self._random.getrandbits(type.width)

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
