"""Proves the usual obligations once the source's values are replaced by the target's."""

from __future__ import annotations

import contextlib
import itertools

from fpsem.checker.goals import Goal
from fpsem.checker.obligations import parts_of
from fpsem.checker.proofs import Declined, Proof, Refutation, leaf
from fpsem.checker.prove import Prover
from fpsem.checker.replay import replay
from fpsem.checker.strategies.numbering.graph import Graph, OutOfReachError, Sets
from fpsem.checker.strategies.numbering.pairing import Pairing
from fpsem.checker.strategies.numbering.sampling import Simulator
from fpsem.checker.strategies.numbering.substitution import Substitution
from fpsem.checker.strategies.numbering.suspects import can_fail, suspects
from fpsem.checker.vacuity import allows_anything
from fpsem.errors import UndecidedError
from fpsem.semantics.templates import templates_of
from fpsem.solve.engines import Engines, Unsatisfiable
from fpsem.terms.assuming import given_not
from fpsem.terms.logic import all_of, not_, or_
from fpsem.terms.term import FALSE, TRUE, Term, variables_of

MOST_TRIPS = 10_000  # of a loop whose conditions are concrete
_WORTH_SAMPLING = 48  # nodes of both sides; with fewer, the engines find a simpler counterexample
_REPLAYS = 3


def by_numbering(goal: Goal, prover: Prover) -> Proof | Refutation | Declined:
    goal = goal._replace(settings=goal.settings._replace(trips=MOST_TRIPS))
    templates, sets = templates_of(goal.reading), Sets()
    try:
        source = Graph(goal, goal.source, templates, sets, prover.deadline)
        if source.behaviour.cut_off is not FALSE and None not in source.behaviour.observations:
            return Declined()
        target = Graph(goal, goal.target, templates, sets, prover.deadline)
        excused, doubts = parts_of(source.behaviour, target.behaviour, simplifies=False)
    except OutOfReachError:
        return Declined()
    simulator = Simulator()
    if source.behaviour.unfinished is FALSE is target.behaviour.unfinished:
        pairing = Pairing(source, target, simulator, prover.deadline)
        substitution = Substitution(source, target, prover.engines)
        substitution.make(pairing.windows.values(), pairing.choices)
        allowed = substitution.term(excused)
        left = given_not(allowed, list(map(substitution.term, doubts)))
        doubts = [part for part, rest in zip(doubts, left, strict=True) if rest is not TRUE]
        is_brief = prover.engines.is_brief and source.behaviour.blocks
        if is_brief and any(x in source.producers and x.sort != 1 for x in variables_of(left)):
            return Declined()  # some value of the source that matters has no counterpart
        rest = _closed(allowed, left, source, target, prover.engines)
        if isinstance(rest, Proof):
            prover.engines.used["value-numbering"] = None
            counts = f"{len(substitution.covered)} of the source's {len(source.nodes)}"
            claim = f"{counts} scalar operations are refined by the target's"
            binds = can_fail(allows_anything(source.behaviour), source, simulator, prover.deadline)
            return Proof("value-numbering", claim, (*substitution.proofs, rest), is_binding=binds)
    if len(source.nodes) + len(target.nodes) >= _WORTH_SAMPLING:
        found = suspects(
            or_(excused, all_of(doubts)), source, target, simulator, prover.deadline.share(0.5)
        )
        with contextlib.suppress(UndecidedError):
            for model, choice in itertools.islice(found, _REPLAYS):
                if replayed := replay(goal, model, prover.engines, choice):
                    prover.engines.used["search"] = None
                    return Refutation(replayed)
    return Declined()


def _closed(
    allowed: Term, parts: list[Term], source: Graph, target: Graph, engines: Engines
) -> Proof | Declined:
    """For any values of the opaque results."""
    claim = "the sides then agree in results, calls and undefined behaviour"
    formula = or_(allowed, all_of(parts))
    if formula is TRUE:
        return Proof("simplify", claim)
    with contextlib.suppress(UndecidedError):
        answer = engines.until(engines.deadline.share(0.25)).decide(not_(formula))
        if isinstance(answer, Unsatisfiable):
            return leaf(answer, claim)
    return Declined()
