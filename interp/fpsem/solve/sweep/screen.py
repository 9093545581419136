"""Finds a cheap over-approximation of the goal, so that most inputs skip most of the goal.

Much of a goal is about NaNs, and matters for few inputs. The screen is the goal with some conjuncts
left out, so it is implied whichever they are; samples only guide the choice.
"""

from __future__ import annotations

import random

from fpsem.deadline import Deadline
from fpsem.solve.sweep.inputs import index_variable
from fpsem.solve.sweep.tables import is_real
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.logic import and_, not_, or_
from fpsem.terms.magnitudes import MAGNITUDE_PRIMITIVES
from fpsem.terms.term import TRUE, Term, postorder

_VECTORS = 64
_ROWS_PER_VECTOR = 4  # neighbours share a vector, and one that passes lets all through
_ARITHMETIC_COST = 8  # in instructions; anything else costs one


def screen_for(goal: Term, deadline: Deadline) -> Term:
    """`goal` is a function of the index. TRUE if no screen would pay."""
    screener = _Screener(goal, deadline)
    screen = screener.weaken(goal, True)
    return screen if screener.cost(screen) < 0.9 * screener.total else TRUE


class _Screener:
    def __init__(self, goal: Term, deadline: Deadline) -> None:
        self.deadline = deadline
        generator = random.Random(0)
        starts = [generator.getrandbits(32) for _ in range(_VECTORS)]
        rows = [start ^ 3 * row for start in starts for row in range(_ROWS_PER_VECTOR)]
        self.values = {index_variable(): rows}
        # The instructions that each term needs, as a bit set.
        self.needs: dict[Term, int] = {}
        self.instructions = 0
        self.known: dict[tuple[Term, bool], Term] = {}
        self.inexact: set[Term] = set()  # over a real function, which a screen cannot hold
        for term in postorder([goal]):
            if is_real(term) or not self.inexact.isdisjoint(term.args):
                self.inexact.add(term)
        self.measure(goal)
        self.total = self.needs[goal].bit_count()

    def measure(self, root: Term) -> None:
        self.deadline.check()
        order = postorder([root], self.needs)
        rows = _VECTORS * _ROWS_PER_VECTOR
        self.values = evaluate_columns(order, self.values, rows, lambda term, key: 0)
        for term in order:
            count = _ARITHMETIC_COST if term.op in MAGNITUDE_PRIMITIVES else int(bool(term.args))
            needs = (1 << count) - 1 << self.instructions
            self.instructions += count
            for arg in term.args:
                needs |= self.needs[arg]
            self.needs[term] = needs

    def cost(self, screen: Term) -> float:
        """Of the screen for every vector, and of the whole goal for those that pass it."""
        self.measure(screen)
        column = self.values[screen]
        passing = {row // _ROWS_PER_VECTOR for row, holds in enumerate(column) if holds}
        return self.needs[screen].bit_count() + self.total * len(passing) / _VECTORS

    def weaken(self, term: Term, wanted: bool) -> Term:
        """A truth that holds wherever `term` is as wanted."""
        if (term, wanted) not in self.known:
            self.known[term, wanted] = self._weaken(term, wanted)
        return self.known[term, wanted]

    def _weaken(self, term: Term, wanted: bool) -> Term:
        op, args = term.op, term.args
        if op == "not":
            return self.weaken(args[0], not wanted)
        if op in ("and", "or"):
            join = self.both if (op == "and") == wanted else or_
            return join(self.weaken(args[0], wanted), self.weaken(args[1], wanted))
        if op == "if":
            return or_(
                self.both(self.weaken(args[0], True), self.weaken(args[1], wanted)),
                self.both(self.weaken(args[0], False), self.weaken(args[2], wanted)),
            )
        if term in self.inexact:
            return TRUE
        return term if wanted else not_(term)

    def both(self, a: Term, b: Term) -> Term:
        return min(a, b, and_(a, b), key=self.cost)
