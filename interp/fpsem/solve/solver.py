"""Finds a model of a lowered goal, or proves that there is none.

This is CEGAR. Arithmetic starts out uninterpreted, under cheap lemmas. Each model is checked by the
exact evaluator. If it is spurious, only the applications that it relies on and gets wrong are
refined, by further lemmas or by bit-blasting their circuits.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.solve import lemmas, relations
from fpsem.solve.backend import Backend
from fpsem.solve.lowering.circuits import circuit, scale_count
from fpsem.solve.lowering.normalise import Normaliser
from fpsem.solve.selections import distribute_equalities
from fpsem.terms import bits
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import all_of, and_, equal, implies
from fpsem.terms.magnitudes import MAGNITUDE_PRIMITIVES
from fpsem.terms.primitives import evaluator_of
from fpsem.terms.term import TRUE, Term, constant, postorder

Facts = Callable[[Term], Iterable[Term]]

_FACT_ROUNDS = 2
_POINT_ROUNDS, _BRIEF_POINT_ROUNDS = 24, 4
_RELATION_ROUNDS = 6
_MOST_PEERS = 8
_REAL = ("real", "status")
# Primitives whose circuits only shift and round, so that even an abstract solve affords them.
_CHEAP = frozenset(
    f"magnitude_{name}" for name in ("convert", "round", "scale", "from_integer", "to_integer")
)


def solve(
    goal: Term,
    deadline: Deadline,
    facts: Facts | None = None,
    exact: bool = True,
    scripts: list[str] | None = None,
    is_brief: bool = False,
) -> Model | None:
    """A model in which `goal` is true, confirmed by the evaluator, or None if there is none.

    `facts` gives truths about an application of `real`. Unless `exact`, no adder, multiplier or
    divider is built. Raises UndecidedError if neither answer is reached.
    """
    if goal.op == "constant":
        return Model() if goal is TRUE else None
    rounds = 2 if not exact else _BRIEF_POINT_ROUNDS if is_brief else _POINT_ROUNDS
    return _Refinement(goal, deadline, facts, exact, Backend(_signature, scripts)).run(rounds)


def _signature(term: Term) -> tuple[Hashable, Sequence[Term]]:
    """Operands are put in a form that does not depend on their width."""
    op, args = term.op, term.args
    inner, data = term.data if op == "magnitude_status" else (op, term.data)
    if inner == "magnitude_scale":
        args = (args[0], scale_count(args[1], data), args[2])
    elif inner == "magnitude_from_integer":
        args = (bits.zero_extend(args[0], max(args[0].width, 66)), args[1])
    # Two formats of one width must not share a function.
    formats = [arg.sort for arg in (term, *args) if not isinstance(arg.sort, int)]
    return (op, term.data, *formats), args


class _Refinement:
    def __init__(
        self, goal: Term, deadline: Deadline, facts: Facts | None, exact: bool, backend: Backend
    ) -> None:
        self._original = goal
        self._goal = distribute_equalities(goal, deadline)
        self._order = postorder([self._goal])
        self._deadline = deadline
        self._facts = facts
        self._truths = TRUE  # the facts that have been stated
        self._pins: list[Term] = []  # arguments at which real functions have been evaluated
        self._exact = exact
        self._backend = backend
        self._seen: set[Term] = set()
        self._applications: dict[Hashable, list[Term]] = {}
        self._relation_rounds = 0

    def run(self, point_rounds: int) -> Model | None:
        self._point_rounds = point_rounds  # that are left
        self._state_facts(self._require(self._goal))
        while self._is_satisfiable():
            model, values = self._read_model()
            if model.evaluate(self._original):
                return model
            mistakes = self._mistakes(self._goal, values)
            if any(term.op in _REAL for term in mistakes):
                # A fact may hold only because the arithmetic in it is wrong.
                in_facts = self._mistakes(self._truths, values).items()
                mistakes |= {term: right for term, right in in_facts if term.op not in _REAL}
            self._refine(mistakes, values)
        return None

    def _is_satisfiable(self) -> bool:
        """Prefer a model at the points just learnt, or each new one would move elsewhere."""
        if self._pins and self._backend.is_satisfiable(self._deadline, self._pins):
            return True
        self._pins = []
        return self._backend.is_satisfiable(self._deadline)

    def _require(self, truth: Term) -> list[Term]:
        """Assert it, with the lemmas of its new applications. Gives its new real functions."""
        self._backend.require(truth)
        new = postorder([truth], self._seen)
        self._seen.update(new)
        for term in new:
            if term.op in MAGNITUDE_PRIMITIVES:
                self._deadline.check()
                self._backend.require(all_of(lemmas.basic(term)))
                peers = self._applications.setdefault((term.op, term.data), [])
                if peers:
                    self._backend.require(lemmas.commutativity(term))
                peers.append(term)
        for number in new:
            if number.op == "magnitude_from_integer":
                self._relate_round_trips(number)
        return [term for term in new if term.op == "real"]

    def _relate_round_trips(self, number: Term) -> None:
        integers = [t for t in postorder(number.args[:1]) if t.op == "magnitude_to_integer"]
        for integer in integers[-_MOST_PEERS:]:
            self._require(lemmas.round_trip(integer, number))

    def _state_facts(self, applications: list[Term]) -> None:
        if self._facts is None:
            return
        normaliser = Normaliser()
        for _ in range(_FACT_ROUNDS):
            truths = []
            for application in applications:
                self._deadline.check()
                truths += [normaliser.lower(fact) for fact in self._facts(application)]
            stated = all_of(truths)
            applications = self._require(stated)
            self._truths = and_(self._truths, stated)
        self._order = postorder([self._goal, self._truths])

    def _read_model(self) -> tuple[Model, dict[Term, int]]:
        """The solver's model, and the value that each part of the goal has in the abstraction."""
        model = Model()
        values: dict[Term, int] = {}
        for term in self._order:
            op = term.op
            operands = tuple([values[arg] for arg in term.args])
            if op == "constant":
                values[term] = term.data
            elif op == "variable":
                values[term] = model.values[term] = self._backend.value(term)
            elif op == "function":
                values[term] = self._backend.value(term)
                model.tables.setdefault(term.data, {})[operands] = values[term]
            elif op in MAGNITUDE_PRIMITIVES or op in _REAL:
                values[term] = self._backend.value(term)
            else:
                values[term] = int(evaluator_of(term)(*operands))
        return model, values

    def _mistakes(self, root: Term, values: dict[Term, int]) -> dict[Term, int]:
        """The right value of each wrong application on which the truth of `root` rests."""
        mistakes = {}
        needed = {root}
        for term in reversed(self._order):
            if term not in needed:
                continue
            op, args = term.op, term.args
            if op == "if":
                args = (args[0], args[1] if values[args[0]] else args[2])
            elif term.sort == 1 and op in ("and", "or") and values[term] == (op == "or"):
                deciding = [arg for arg in args if values[arg] == values[term]]
                args = (next((arg for arg in deciding if arg in needed), deciding[0]),)
            elif op in MAGNITUDE_PRIMITIVES or op in _REAL:
                right = evaluator_of(term)(*[values[arg] for arg in args])
                if right != values[term]:
                    mistakes[term] = right
            needed.update(args)
        return mistakes

    def _relate(self, mistakes: dict[Term, int], values: dict[Term, int]) -> bool:
        """Assert the further lemmas about costly primitives that this model breaks, if any."""
        self._relation_rounds += 1
        if self._relation_rounds > _RELATION_ROUNDS:
            return False
        broken = False
        for term in mistakes:
            self._deadline.check()
            if term.op in _REAL or (term.op in _CHEAP and not relations.is_widening(term)):
                continue
            groups = [all_of(relations.estimates(term)), relations.as_scaling(term)]
            peers = [other for other in self._applications[term.op, term.data] if other is not term]
            peers = [other for other in peers if other in values]
            if len(peers) <= _MOST_PEERS:
                groups += [all_of(relations.monotonicity(term, other)) for other in peers]
            for part in postorder(groups, values):
                operands = [values[arg] for arg in part.args]
                values[part] = int(evaluator_of(part)(*operands)) if operands else part.data
            for group in groups:
                if not values[group]:
                    self._require(group)
                    broken = True
        return broken

    def _refine(self, mistakes: dict[Term, int], values: dict[Term, int]) -> None:
        if not mistakes:
            raise UndecidedError("the solver gave a model that the evaluator rejects")
        if self._relate(mistakes, values):
            return
        real = [term for term in mistakes if term.op in _REAL]
        arithmetic = [term for term in mistakes if term.op not in _REAL]
        chosen = [term for term in arithmetic if term.op in _CHEAP]
        if not chosen and self._exact:
            chosen = arithmetic
        for term in chosen:
            self._deadline.check()
            self._backend.require(equal(term, circuit(term)))
        if not chosen:
            self._point_rounds -= 1
            if not real:
                raise UndecidedError("the question depends on exact arithmetic")
            if self._point_rounds < 0:
                raise UndecidedError("the question depends on the values of a real function")
        for term in real:
            here = all_of(equal(arg, constant(arg.sort, values[arg])) for arg in term.args)
            self._backend.require(implies(here, equal(term, constant(term.sort, mistakes[term]))))
            if term is real[-1]:  # the innermost, whose arguments rest on no other mistake
                self._pins.append(here)
