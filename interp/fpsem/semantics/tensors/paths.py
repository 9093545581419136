"""Divides the values of sizes and indices into cases, in each of which every condition is settled.

A case starts from one point. Each condition is decided as it falls at that point, and recorded. The
solver then finds a point that no case so far covers, until there is none.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from fpsem.errors import UndecidedError
from fpsem.solve.integers import IntegerSolver
from fpsem.terms import indices
from fpsem.terms.indices import Integer, Point
from fpsem.terms.logic import and_, not_, or_
from fpsem.terms.term import FALSE, TRUE, Term

_MOST_CASES = 4096


class _ExcludedError(Exception):
    """No point of this case meets an assumption."""


class Paths:
    def __init__(self, solver: IntegerSolver) -> None:
        self.solver = solver
        self.point = Point()
        self.condition = TRUE  # of the present case, and of those around it
        self.memory: ChainMap[Hashable, Any] = ChainMap()  # what has been worked out under it
        self.stopped: dict[UndecidedError, Term] = {}  # the condition under which each was raised
        self._own = TRUE  # the part of the condition that the innermost case has added
        self._covered = [FALSE]  # for each level, by its earlier cases and by broken assumptions

    def each_case(self, given: Term, follow: Callable[[], object]) -> None:
        """Call `follow` until every point that meets `given` and all its assumptions is covered."""
        outer = self.point, self.condition, self.memory, self._own
        self._covered.append(FALSE)
        try:
            for _ in range(_MOST_CASES):
                self.solver.deadline.check()
                self.condition, self._own = and_(outer[1], given), TRUE
                self.memory = outer[2].new_child()
                if not self._move_to(TRUE):
                    return
                try:
                    follow()
                except _ExcludedError:
                    pass
                except UndecidedError as error:
                    self.stopped.setdefault(error, self.condition)
                    raise
                if self._own is TRUE:
                    return
                self._covered[-1] = or_(self._covered[-1], self._own)
            raise UndecidedError(f"the sizes and indices fall into more than {_MOST_CASES} cases")
        finally:
            self._covered.pop()
            self.point, self.condition, self.memory, self._own = outer

    def each_position(
        self, sizes: Sequence[Integer], follow: Callable[[list[Integer]], object]
    ) -> None:
        highs = [indices.bounds(size)[1] for size in sizes]
        if all(high > 0 for high in highs):
            position = [
                indices.variable(0, high - 1, True, size)
                for size, high in zip(sizes, highs, strict=True)
            ]
            self.each_case(indices.within(position, sizes), lambda: follow(position))

    def _move_to(self, wanted: Term) -> bool:
        """Find a point of this case that meets a condition, and that is not covered yet."""
        conditions = [self.condition, wanted, *map(not_, self._covered)]
        if all(map(self.point.holds, conditions)):
            return True
        found = None if FALSE in conditions else self.solver.satisfy(conditions)
        self.point = found or self.point
        return found is not None

    def _record(self, condition: Term) -> None:
        self.condition, self._own = and_(self.condition, condition), and_(self._own, condition)
        for part in _conjuncts(condition):
            self.memory[part] = True

    def _is_recorded(self, condition: Term) -> bool:
        if condition is TRUE or condition in self.memory:
            return True
        return condition.op == "and" and all(map(self._is_recorded, condition.args))

    def decide(self, condition: Term) -> bool:
        if condition.op == "constant":
            return condition is TRUE
        holds = self.point.holds(condition)
        if not self._is_recorded(literal := condition if holds else not_(condition)):
            self._record(literal)
        return holds

    def assume(self, condition: Term) -> None:
        """Where it fails, nothing needs to be shown."""
        if self._is_recorded(condition):
            return
        if not self._move_to(condition):
            raise _ExcludedError
        self._covered[-1] = or_(self._covered[-1], and_(self._own, not_(condition)))
        self._record(condition)

    def implies(self, condition: Term) -> bool:
        """Whether it is known to hold throughout this case."""
        if self._is_recorded(condition):
            return True
        if not self.point.holds(condition):
            return False
        try:
            if self.solver.satisfy([self.condition, not_(condition)]):
                return False
        except UndecidedError:
            self.solver.deadline.check()
            return False
        self.memory[condition] = True
        return True


def _conjuncts(condition: Term) -> list[Term]:
    found = [condition]
    for term in found:
        found += term.args if term.op == "and" else ()
    return found
