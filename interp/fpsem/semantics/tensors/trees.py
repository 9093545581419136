"""The orders of a fold that may be bracketed in any way, with its starts put in anywhere."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from functools import cache

from fpsem.errors import UndecidedError
from fpsem.ir.program import POISON, Instruction, Kind
from fpsem.ir.types import BOOLEAN
from fpsem.semantics.tensors.nodes import Fold, Literal, Node
from fpsem.semantics.tensors.run import Run

_MOST_ITEMS, _MOST_VALUES = 128, 16
Values = tuple[Node, ...]


def backwards(run: Run, fold: Fold) -> list[Node]:
    """One order that is unlike the sequence: from the last item, with the starts at both ends."""
    totals = list(fold.starts)
    for position in reversed(list(run.positions(fold.extents))):
        totals = fold.combine(position, fold.items(position), totals)
    return fold.combine((-1,), fold.starts, totals)


def in_any_order(run: Run, fold: Fold) -> list[Node]:
    """A choice among all the results that constant items can have, if those are few constants."""
    items = [tuple(fold.items(position)) for position in run.positions(fold.extents)]
    if len(items) > _MOST_ITEMS:
        raise UndecidedError("the fold has too many orders")

    @cache
    def joined(left: Values, right: Values) -> Values:
        with run.aside():
            found = tuple(fold.combine((), left, right))
            for task in run.tasks:  # grows as they are done
                for position in run.positions(task.extents):
                    task.work(position)
            if run.risks or not all(isinstance(each, Literal) for each in found):
                raise UndecidedError("the orders of the fold were not worked out")
        return found

    def closed(values: Iterable[Values], starts: list[Values] | None) -> list[Values]:
        run.paths.solver.deadline.check()
        found = list(dict.fromkeys(values))
        for value in found:
            for start in list(found) if starts is None else starts:
                found += [
                    x for x in {joined(value, start): 0, joined(start, value): 0} if x not in found
                ]
            if len(found) > _MOST_VALUES:
                raise UndecidedError("the fold has too many results")
        return found

    starts = closed([tuple(fold.starts)], None)
    spans = {(n, n + 1): closed([item], starts) for n, item in enumerate(items)}
    for length in range(2, len(items) + 1):
        for low, high in enumerate(range(length, len(items) + 1)):
            halves = (
                itertools.product(spans[low, n], spans[n, high]) for n in range(low + 1, high)
            )
            spans[low, high] = closed(itertools.starmap(joined, itertools.chain(*halves)), starts)
    *others, chosen = spans[0, len(items)] if items else starts
    for other in others:
        either = _role(run, "freeze", [run.scalars.literal(BOOLEAN, POISON)])
        chosen = tuple(
            _role(run, "select", [either, *pair]) for pair in zip(other, chosen, strict=True)
        )
    return list(chosen)


def _role(run: Run, role: str, operands: list[Node]) -> Node:
    step = Instruction(
        Kind.OPERATION, run.scalars.reading.spec.roles[role], run.location, name="order"
    )
    types = tuple(each.type for each in operands)
    return run.apply(step, [[each] for each in operands], types, types[-1])[0]
