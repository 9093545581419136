"""All that a function can do, as terms over its inputs, choices and picks."""

from __future__ import annotations

from fpsem.ir.types import Type
from fpsem.semantics.choices import Chooser
from fpsem.semantics.effects import Event
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.logic import if_, or_
from fpsem.terms.term import FALSE, Term

# An external call by its position in the trace, its callee and its types; or the return.
Place = tuple[int, str, tuple[Type, ...], tuple[str, ...]] | None


class Observation:
    """What the outside sees at one place, where `happens` holds."""

    def __init__(self, happens: Term, lanes: Lanes, status: Term) -> None:
        self.happens = happens
        self.lanes = lanes
        self.status = status


class Behaviour:
    """Once `ub` holds, the other terms mean nothing."""

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.ub = self.cut_off = self.unmodelled = FALSE
        self.observations: dict[Place, Observation] = {}

    @property
    def unfinished(self) -> Term:
        return or_(self.cut_off, self.unmodelled)

    def observe(self, place: Place, happens: Term, lanes: Lanes, status: Term) -> None:
        known = self.observations.get(place)
        if known:
            lanes = choose_lanes(happens, lanes, known.lanes)
            status = if_(happens, status, known.status)
            happens = or_(happens, known.happens)
        self.observations[place] = Observation(happens, lanes, status)

    def observe_event(self, position: int, happens: Term, event: Event) -> None:
        self.observe(
            (position, event.callee, event.types, event.abi), happens, event.arguments, event.status
        )


def choose_lanes(condition: Term, then: Lanes, otherwise: Lanes) -> Lanes:
    return tuple(
        Lane(if_(condition, a.term, b.term), if_(condition, a.poison, b.poison))
        for a, b in zip(then, otherwise, strict=True)
    )
