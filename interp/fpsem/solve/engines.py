"""Decides a quantifier-free formula with the engines, cheapest first."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterable

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.solve.normalise import Normaliser
from fpsem.solve.search import Sampler, enumerate_all, search
from fpsem.terms.evaluate import Model
from fpsem.terms.term import Term

ENGINES = ("enumerate", "search", "abstract", "exact", "sweep")
_ENUMERATED_BITS = 8
Facts = Callable[[Term], Iterable[Term]]


class Engines:
    def __init__(
        self, deadline: Deadline, facts: Facts | None = None, allowed: Collection[str] = ENGINES
    ) -> None:
        self.deadline = deadline
        self.facts = facts
        self.allowed = allowed
        self.lower = Normaliser().lower
        self.used: dict[str, None] = {}  # the engines that decided something, in order

    def satisfy(self, formula: Term) -> Model | None:
        """A model, or None if there provably is none. Otherwise raise UndecidedError."""
        goal = formula if formula.op == "constant" else self.lower(formula)
        if goal.op == "constant":
            self.used["normalise"] = None
            return Model() if goal.data else None
        sampler = Sampler([goal])
        bits = sum(variable.width for variable in sampler.variables)
        stages: list[tuple[str, Callable[[], Model | None]]] = [
            ("search", lambda: self._search(goal, sampler, [0], 24)),
            ("abstract", lambda: self._solve(goal, 0.5, exact=False)),
            ("search", lambda: self._search(goal, sampler, range(1, 5), 400)),
            ("exact", lambda: self._solve(goal, 1.0, exact=True)),
            ("search", lambda: self._search(goal, sampler, range(8, 40), 1000)),
            ("exact", lambda: self._solve(goal, self.deadline.remaining, exact=True)),
        ]
        if bits <= _ENUMERATED_BITS and not sampler.has_functions:
            stages.insert(0, ("enumerate", lambda: enumerate_all(goal, sampler)))
        failure = UndecidedError("no engine applies")
        for name, stage in stages:
            self.deadline.check()
            if name in self.allowed:
                try:
                    model = stage()
                except UndecidedError as error:
                    failure = error
                    continue
                self.used[name] = None
                return model
        raise failure

    def _search(self, goal: Term, sampler: Sampler, batches: Iterable[int], rows: int) -> Model:
        share = self.deadline.within(self.deadline.remaining / 10)
        with contextlib.suppress(UndecidedError):
            for batch in batches:
                if model := search(goal, sampler, batch, rows):
                    return model
                share.check()
        raise UndecidedError("sampling found no counterexample")

    def _solve(self, goal: Term, seconds: float, exact: bool) -> Model | None:
        from fpsem.solve.solver import solve

        return solve(goal, self.deadline.within(seconds), self.facts, exact)
