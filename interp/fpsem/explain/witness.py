"""Picks one execution of each side out of a replay, whose choices are still open."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator

from fpsem.checker.obligations import lane_refines
from fpsem.checker.replay import Replay, Run
from fpsem.errors import UndecidedError
from fpsem.ir.program import POISON, LaneValue
from fpsem.machine.behaviour import Behaviour
from fpsem.machine.state import State, Step
from fpsem.records import NamedTuple
from fpsem.solve.engines import Engines
from fpsem.spec.values import Lane
from fpsem.terms import floats
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import all_of, and_, equal, implies, not_, or_
from fpsem.terms.term import FALSE, Term, constant, variables_of

# Values to give every pick at once, to see whether a lane depends on them: 0, ones and patterns.
_PROBES = (0, -1, 1, int("3c" * 512, 16), int("c5" * 512, 16))
_LONGEST_RUN = 2000  # steps and lanes, for all to be shown
_MOST_CHOICES = 1000
_NEAR = 5  # steps


class Execution:
    """The final state that a model leads to, and the value of all that it computed."""

    def __init__(self, run: Run, model: Model) -> None:
        self.model = model
        self.origins = run.machine.chooser.origins
        holds = model.evaluate_all(state.condition for state in run.states)
        self.state: State = next(state for state in run.states if holds[state.condition])
        self.steps = self.state.trace()
        self.lanes = set[Lane]().union(*(step.lanes or () for step in self.steps))
        roots = [term for lane in (*self.lanes, *self.state.visible_lanes) for term in lane]
        conditions = {when for step in self.steps for _, when in step.fired}
        self.values = model.evaluate_all([*roots, *conditions, *self.state.statuses])
        picks = [term for term, origin in self.origins.items() if origin.is_pick]
        self._probed = [
            Model(model.values | {pick: probe % (1 << pick.width) for pick in picks}).evaluate_all(
                roots
            )
            for probe in (_PROBES if picks else ())
        ]

    def lane(self, lane: Lane) -> LaneValue:
        return _lane_value(lane, self.values)

    def telling_steps(self, other: Execution) -> list[Step | int]:
        """All; or of a long run the ends, and where it first has a value that the other never has.

        A number stands for so many steps that are left out.
        """
        steps = self.steps
        if sum(len(step.lanes or ()) + 1 for step in steps) <= _LONGEST_RUN:
            return list(steps)
        shared = set(map(other.lane, other.lanes))
        new = {lane for lane in self.lanes if self.lane(lane) not in shared}
        first = next((i for i, step in enumerate(steps) if not new.isdisjoint(step.lanes or ())), 0)
        places = (0, first, len(steps) - 1)
        found: list[Step | int] = []
        for is_near, run in itertools.groupby(
            range(len(steps)), lambda i: any(abs(i - place) <= _NEAR for place in places)
        ):
            indices = list(run)
            found += [steps[i] for i in indices] if is_near else [len(indices)]
        return found

    def varies(self, lane: Lane) -> bool:
        """True only if another use may see another value."""
        return any(_lane_value(lane, values) != self.lane(lane) for values in self._probed)


def _lane_value(lane: Lane, values: dict[Term, int]) -> LaneValue:
    return POISON if values[lane.poison] else values[lane.term]


class Witness(NamedTuple):
    source: Execution
    targets: list[Execution]  # several if it takes several uses of one result to show the fault


def witness_of(replay: Replay, engines: Engines) -> Witness:
    violation = replay.violation
    models = [Model(violation.model.values | member) for member in violation.members or [{}]]
    targets = [Execution(replay.target, model) for model in models]
    closest = _aligned(replay.source, targets[0])
    if not has_many_choices(replay.source):
        with contextlib.suppress(UndecidedError):
            wishes = _wishes(replay.source.behaviour, replay.target.behaviour, models[0])
            if replay.source.behaviour.blocks:
                wishes = itertools.chain(wishes, _wishes_of_memory(replay, models[0]))
            _grant(closest, wishes, engines)
    return Witness(Execution(replay.source, closest), targets)


def has_many_choices(run: Run) -> bool:
    """Too many to ask the engines about in the time that an explanation has."""
    return len(run.machine.chooser.origins) > _MOST_CHOICES


def _aligned(source: Run, target: Execution) -> Model:
    """Let the source choose as the target did wherever they do the same thing."""
    chosen = {
        (origin.subject, origin.ordinal): target.model.values.get(term, 0)
        for term, origin in target.origins.items()
    }
    origins = source.machine.chooser.origins
    return Model(
        {term: chosen.get((origin.subject, origin.ordinal), 0) for term, origin in origins.items()}
    )


def _wishes(source: Behaviour, target: Behaviour, model: Model) -> Iterator[Term]:
    """Ways for the source to resemble what the target did, the weightiest first."""
    likenesses = []
    for place in {**source.observations, **target.observations}:
        ours, theirs = source.observations.get(place), target.observations.get(place)
        if ours is None:
            continue
        if theirs is None or not model.evaluate(theirs.happens):
            yield not_(ours.happens)
            continue
        yield ours.happens
        values = model.evaluate_all(term for lane in theirs.lanes for term in lane)
        for lane, other in zip(ours.lanes, theirs.lanes, strict=True):
            wanted = constant(other.term.sort, values[other.term])
            same = FALSE if values[other.poison] else equal(lane.term, wanted)
            yield or_(lane.poison, same)
            if not isinstance(wanted.sort, int):
                is_alike = equal(floats.is_nan(lane.term), floats.is_nan(wanted))
                unsigned = (floats.with_sign(term, FALSE) for term in (lane.term, wanted))
                likenesses += [is_alike, and_(is_alike, equal(*unsigned))]
                likenesses.append(equal(floats.sign(lane.term), floats.sign(wanted)))
        yield equal(ours.status, constant(theirs.status.sort, model.evaluate(theirs.status)))
    yield from likenesses


def _wishes_of_memory(replay: Replay, model: Model) -> Iterator[Term]:
    from fpsem.checker.memory import compared

    source, environment = replay.source, replay.environment
    comparisons = compared(source.behaviour, replay.target.behaviour)
    yield from Model(environment.values | model.values, environment.tables).specialise(
        [implies(when, lane_refines(ours, theirs)) for when, ours, theirs in comparisons],
        source.machine.chooser.origins.__contains__,
    )


def _grant(model: Model, wishes: Iterable[Term], engines: Engines) -> None:
    """Change the model to meet each wish that can be met along with the earlier ones."""
    granted: list[Term] = []
    for wish in wishes:
        engines.deadline.check()
        if not model.evaluate(wish):
            together = all_of([*granted, wish])
            found = engines.satisfy(together)
            if found is None:
                continue
            model.values |= {term: found.values.get(term, 0) for term in variables_of([together])}
        granted.append(wish)
