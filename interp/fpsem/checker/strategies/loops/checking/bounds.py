"""Proves refinement where the source goes back to a loop's header only so often.

Each number of trips is a case of its own. It mostly settles the integer arguments, so that both
sides run straight through, on any data and at any addresses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.loops.checking import wording
from fpsem.checker.strategies.loops.checking.claims import Claim, close, ending
from fpsem.checker.strategies.loops.checking.context import Context, Sight, Solver, conjuncts
from fpsem.checker.strategies.loops.checking.coverage import Coverage
from fpsem.checker.strategies.loops.checking.laws import Law
from fpsem.checker.strategies.loops.checking.relation import Cut, NoProofError, is_content
from fpsem.checker.strategies.loops.checking.steps import Answer, Response, Run, Step, stops
from fpsem.errors import BoundedError, UndecidedError
from fpsem.machine.stretches import Course
from fpsem.solve.engines import Engines
from fpsem.terms.logic import all_of, and_, any_of, equal, not_, or_
from fpsem.terms.term import FALSE, TRUE, Term, constant, postorder

_MOST_TRIPS, _FIRST_END = 136, 32  # in all, and before some execution has ended
_MOST_SPLITS = 12  # of one number of trips, by the values of the arguments


def within_bound(
    goal: Goal, laws: Sequence[Law], answer: Callable[[Step], Answer], engines: Engines
) -> Proof:
    """A proof if the source never goes further. Otherwise raise BoundedError, if there is a bound
    that is worth the name, and else NoProofError or UndecidedError.
    """
    cases, coverage = _Cases(goal, engines), Coverage(goal, engines)
    parts: list[Proof] = []
    reached, is_enough = -1, False
    try:
        while reached < (_MOST_TRIPS if parts else _FIRST_END):
            for context, known in cases.of(reached + 1):
                step = _run(goal, reached + 1, context, known, laws)
                response = Response(step, answer(step), known)
                proof, context = _proved(response, context, cases.unfinished, engines)
                parts.append(proof._replace(claim=f"where the source makes {reached + 1} trips"))
                coverage.note(step, context)
            reached += 1
            if not cases.go_beyond(reached):
                lemmas = [proof for law in laws for proof in law.proofs]
                claim = f"the source makes at most {reached} trips, and each case refines"
                return Proof("trip-counts", claim, (*parts, *lemmas))
            is_enough = bool(parts) and coverage.is_complete()
            if is_enough and reached >= goal.settings.unroll:
                break
    except UndecidedError:
        if not is_enough:
            raise
    if not is_enough:
        raise NoProofError("no short execution passes twice through every loop")
    verb = "licensed" if any(part.licences for part in parts) else "proved"
    raise BoundedError(f"{verb} for trips up to {reached} only", {"trips": reached})


class _Cases:
    """They come from a run of the source of their own, whose choices are left open."""

    def __init__(self, goal: Goal, engines: Engines) -> None:
        self.goal, self.deadline = goal, engines.deadline
        self.solver, self._limit = Solver(engines.deadline), -1

    def _reaches(self, trips: int) -> Term:
        if trips > self._limit + 1 or self._limit < 0:
            self._limit = limit = max(2 * self._limit, self.goal.settings.unroll, trips)
            course = Course(lambda arrival: arrival.generation <= limit)
            self._run = Run(self.goal, self.goal.source, None, course, self.deadline).stretch
            blocks = self._run.behaviour.blocks
            # They are numbered as they are met, so a case that skips a branch would mix them up.
            if blocks and len(blocks.placed) > 1:
                raise NoProofError("the cases do not follow the addresses of several locals")
        guards = (each.guard for each in self._run.arrivals if each.generation == trips)
        return any_of(guards) if trips else TRUE

    @property
    def unfinished(self) -> Term:
        """Where the trips were not counted to the end, so that no later case has the input."""
        return self._run.behaviour.unfinished

    def go_beyond(self, trips: int) -> bool:
        guard, behaviour = self._reaches(trips + 1), self._run.behaviour
        if not trips & (trips - 1):  # undefined behaviour is the dearer reason, and a rare one
            guard = and_(guard, not_(behaviour.ub))
        if Context(guard, self.solver).example():
            return True
        if Context(behaviour.cut_off, self.solver).example():  # so it had no chance to arrive
            raise UndecidedError(f"the source was not followed beyond {trips} trips")
        return False

    def of(self, trips: int) -> Iterator[tuple[Context, dict[Term, Term]]]:
        """Each with the inputs that it settles."""
        further = self._reaches(trips + 1)
        condition = and_(self._reaches(trips), not_(further))
        context = Context(condition, self.solver)
        if not context.example():
            return
        inputs = _integers_in(condition)
        context.learn_constants(inputs)
        known = {x: context.normal(x) for x in inputs if context.normal(x).op == "constant"}
        rest = [x for x in inputs if x not in known and x.op == "variable"]
        splits: list[dict[Term, Term]] = []
        while example := context.example(not_(any_of(map(_are, splits)))):
            splits.append({term: constant(term.sort, example(term)) for term in rest})
            if len(splits) > _MOST_SPLITS:
                splits = [{}]
                break
        for split in splits:
            settled = known | split
            yield Context(and_(condition, _are(settled)), self.solver, settled), settled


def _are(values: dict[Term, Term]) -> Term:
    return all_of(map(equal, values, values.values()))


def _integers_in(condition: Term) -> list[Term]:
    """The arguments and the bytes of memory that it reads as integers, addresses aside."""
    found, pending = [], dict.fromkeys([condition])
    for term in reversed(postorder([condition])):
        if term in pending and isinstance(term.sort, int):
            is_argument = term.op == "variable" and term.data.kind == "argument"
            if (is_argument and not term.data.options) or (is_content(term) and term.sort == 8):
                found += [term] * (term.sort > 1)
            elif term.op != "function":
                pending.update(dict.fromkeys(term.args))
    return found


def _run(
    goal: Goal, trips: int, context: Context, known: dict[Term, Term], laws: Sequence[Law]
) -> Step:
    def is_possible(guard: Term) -> bool:
        return bool(context.example(guard))

    courses = (
        Course(lambda arrival: arrival.generation <= trips, is_possible=is_possible),
        Course(lambda arrival: arrival.generation <= 2 * trips + 2, is_possible=is_possible),
    )
    return Step(goal, Cut(), courses, context.solver.deadline, laws, known)


def _proved(
    response: Response, case: Context, uncounted: Term, engines: Engines
) -> tuple[Proof, Context]:
    """And what it was proved under."""
    step = response.step
    # If the source's choices take it further, that is another case. A licence may take it anywhere.
    further = stops(step.source)
    totals = {term for node in step.ours.nodes for term in node.lane}
    is_elsewhere = response(further) if totals.isdisjoint(postorder([further])) else FALSE
    truths = response.premise(), or_(not_(is_elsewhere), uncounted), *case.truths
    context = Context(all_of(conjuncts(truths)), step.solver, case.normal.equals)
    ends = not_(response(or_(stops(step.target), step.source.behaviour.unfinished)))
    claims = [Claim("both sides end, within the spec", TRUE, ends, False), *ending(response)]
    if step.inspected:
        guards = [response(each.guard) for each in step.target.arrivals[:1]]
        context.learn(dict.fromkeys(context.orders(guards), TRUE), Sight.EXTENTS)
    leaves = close(claims, context, response.conditions, engines)
    return Proof("case", "", tuple(leaves), licences=wording.licences(response)), context
