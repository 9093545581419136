"""Refutes "for all inputs there are choices such that ...", by instantiating the choices.

This is CEGIS. Each round asks for an input that no instance so far covers. If the formula has
choices for that input, they are generalised to Skolem terms and become the next instance; if not,
it is a counterexample.
"""

from __future__ import annotations

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from fpsem.errors import UndecidedError
from fpsem.records import NamedTuple
from fpsem.solve.engines import Engines, Unsatisfiable
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import and_, not_
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import TRUE, Term, constant, postorder, variables_of

_COMBINATIONS = 400  # of guesses, tried on one input
_SURVIVORS = 16  # of those that work there, tried on other inputs
_ROWS = 24
_SECONDS_AN_INPUT = 2.0


class Eliminated(NamedTuple):
    """`formula` implies that the variables have values that satisfy the original."""

    formula: Term
    is_exact: bool  # the converse holds too


class Hints:
    """Likely Skolem terms for the existential variables. They affect only speed."""

    def __init__(self) -> None:
        self.counterparts: dict[Term, Term] = {}
        self.relatives: dict[Term, Sequence[Term]] = {}


def refute(
    formula: Term, bound: Collection[Term], engines: Engines, hints: Hints
) -> Model | Unsatisfiable:
    """Values of the other variables for which no values of `bound` satisfy the formula."""
    return _Refuter(formula, bound, engines, hints).run()


class _Refuter:
    def __init__(
        self, formula: Term, bound: Collection[Term], engines: Engines, hints: Hints
    ) -> None:
        self.formula = formula
        self.engines = engines
        self.hints = hints
        variables = variables_of([formula])
        self.bound = dict.fromkeys(filter(set(bound).__contains__, variables))
        self.free = set(variables).difference(self.bound)
        self.relatives = {
            term: [relative for relative in hints.relatives.get(term, ()) if relative in self.free]
            for term in self.bound
        }
        self.wide = [term for term in self.bound if term.sort != 1]
        self.uncovered = TRUE
        self._relaxed: Eliminated | None = None
        self._guesses: dict[Term, list[Term]] | None = None
        self._failures: list[Model] = []

    def run(self) -> Model | Unsatisfiable:
        first = self._first_values()
        instance = self.instance(first)
        is_complete = instance.is_exact and not first
        while True:
            self.uncovered = and_(self.uncovered, not_(instance.formula))
            model = self.engines.decide(self.uncovered)
            if isinstance(model, Unsatisfiable):
                return model
            from fpsem.solve.search import simplify  # most right folds never get here

            if is_complete:
                return simplify(self.uncovered, model)
            if not self.wide and self.relaxed.is_exact:
                instance, is_complete = self.relaxed, True
                continue
            self._failures.append(model)
            try:
                found = self.guess(model) or self.witness(model)
            except UndecidedError:
                # Whether exp(undef) can be 5 is hard to say, but not whether it can be -1.
                if easier := self.first_refuting(self._other_inputs()):
                    return easier
                raise
            if found is None:
                simpler = simplify(self.uncovered, model)
                is_same = simpler.values.items() <= model.values.items()
                return model if is_same else self.first_refuting([simpler]) or model
            instance = found

    def _first_values(self) -> dict[Term, Term]:
        """Each variable's counterpart, or failing that its relatives in turn."""
        values = {}
        turns: Counter[Term] = Counter()
        for term in self.bound:
            relatives = self.relatives.get(term)
            counterpart = self.hints.counterparts.get(term)
            if counterpart and (counterpart in self.free or counterpart.op == "constant"):
                values[term] = counterpart
            elif term.sort == 1:
                continue
            elif relatives:
                values[term] = relatives[min(turns[relatives[0]], len(relatives) - 1)]
                turns[relatives[0]] += 1
            else:
                values[term] = self.guesses[term][0]
        return values

    def instance(self, values: Mapping[Term, Term]) -> Eliminated:
        """The formula with these values put in, and the other one-bit variables eliminated."""
        lowered = self.engines.lower(substitute(self.formula, values))
        remaining = [term for term in self.bound if term.sort == 1 and term not in values]
        if not remaining or lowered.op == "constant":
            return Eliminated(self.engines.lower(lowered), True)
        from fpsem.solve.eliminate import eliminate

        formula, is_exact = eliminate(lowered, remaining, self.engines.deadline)
        return Eliminated(self.engines.lower(formula), is_exact)

    @property
    def relaxed(self) -> Eliminated:
        if self._relaxed is None:
            self._relaxed = self.instance({})
        return self._relaxed

    @property
    def guesses(self) -> dict[Term, list[Term]]:
        if self._guesses is None:
            from fpsem.solve.quantifiers.instantiation import candidates

            self._guesses = candidates(self.formula, self.wide, self.bound, self.relatives)
        return self._guesses

    def guess(self, model: Model) -> Eliminated | None:
        """An instance of guessed Skolem terms that covers `model`, and most of what is left."""
        relevant = set(variables_of([self.relaxed.formula]))
        wide = [term for term in self.wide if term in relevant]
        options = [self.guesses[term] for term in wide]
        if math.prod(map(len, options)) <= _COMBINATIONS:
            combinations = list(itertools.product(*options))
        else:
            combinations = _skewed(options, len(self._failures))
        holds = self._try(wide, combinations, [model])
        survivors = list(dict.fromkeys(itertools.compress(combinations, holds)))[: 4 * _SURVIVORS]
        if not survivors:
            return None
        if len(survivors) > 1:
            others = self._failures[-4:] + self._other_inputs()
            holds = self._try(wide, survivors, others)
            scores = [
                sum(holds[i * len(others) : (i + 1) * len(others)]) for i in range(len(survivors))
            ]
            # The less there is to a guess, the less there is to prove about it. So the simplest
            # of the good ones goes first, and a later round can cover what it leaves.
            good = itertools.compress(survivors, [4 * score >= 3 * max(scores) for score in scores])
            survivors = [min(good, key=lambda terms: len(postorder(terms)))]
        values = {term: self.guesses[term][0] for term in self.wide}
        instance = self.instance(values | dict(zip(wide, survivors[0], strict=True)))
        return instance if model.evaluate(instance.formula) else None

    def _other_inputs(self) -> list[Model]:
        from fpsem.solve.search import Sampler

        sampler = Sampler([self.uncovered])
        rows = 4 * _ROWS
        values = sampler.evaluate(sampler.columns(0, rows), rows)
        failing = [row for row in range(rows) if values[self.uncovered][row]]
        return [sampler.model(values, row) for row in failing[:_ROWS]]

    def _try(
        self, wide: list[Term], combinations: Sequence[tuple[Term, ...]], models: list[Model]
    ) -> list[int]:
        """Whether the formula can hold, for each combination and within it each model."""
        from fpsem.solve.search import Sampler

        terms = {term for combination in combinations for term in combination}
        known = [model.evaluate_all(terms) for model in models]
        sampler = Sampler([self.relaxed.formula])
        columns = {
            term: [model.values.get(term, 0) for model in models] * len(combinations)
            for term in sampler.variables
        }
        for position, term in enumerate(wide):
            columns[term] = [values[each[position]] for each in combinations for values in known]
        rows = len(combinations) * len(models)
        return sampler.evaluate(columns, rows, models[0].tables)[self.relaxed.formula]

    def at(self, model: Model) -> Term:
        return model.specialise([self.formula], self.bound.__contains__)[0]

    def first_refuting(self, models: Iterable[Model]) -> Model | None:
        """One that is quickly shown to have no choices. Half the time is kept for other work."""
        share = self.engines.deadline.share(0.5)
        for model in itertools.takewhile(lambda _: not share.passed, models):
            with contextlib.suppress(UndecidedError):
                engines = self.engines.until(share.within(_SECONDS_AN_INPUT), is_brief=True)
                if engines.satisfy(self.at(model)) is None:
                    return model
        return None

    def witness(self, model: Model) -> Eliminated | None:
        """An instance that covers `model`, from the solver's choices; None if it has none."""
        choices = self.engines.satisfy(self.at(model))
        if choices is None:
            return None
        values = {}
        for term in self.bound:
            value = choices.values.get(term, 0)
            likely = self.guesses.get(term) or self.relatives[term]
            same = (guess for guess in likely if model.evaluate(guess) == value)
            values[term] = next(same, constant(term.sort, value))
        instance = self.instance({term: values[term] for term in self.wide})
        return instance if model.evaluate(instance.formula) else self.instance(values)


def _skewed(options: list[list[Term]], seed: int) -> list[tuple[Term, ...]]:
    """Combinations with one of each, favouring the early ones."""
    from random import Random

    draw = Random(seed).random
    return [
        tuple(terms[int(len(terms) * draw() ** 2.5)] for terms in options)
        for _ in range(_COMBINATIONS)
    ]
