"""All that a function can do, as terms over its inputs, choices and picks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fpsem.ir.types import Type, lane_types
from fpsem.semantics.choices import Chooser
from fpsem.semantics.effects import Event
from fpsem.semantics.store import Store
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.logic import if_, or_
from fpsem.terms.term import FALSE, Term

if TYPE_CHECKING:
    from fpsem.semantics.memory.blocks import Blocks
    from fpsem.semantics.memory.state import View

# An external call by its position in the trace, its callee and its types; or the return.
Place = tuple[int, str, tuple[Type, ...], tuple[str, ...]] | None


class Observation:
    """What the outside sees at one place, where `happens` holds."""

    def __init__(self, happens: Term, lanes: Lanes, status: Term) -> None:
        self.happens = happens
        self.lanes = lanes
        self.status = status
        # Of memory, each with when it is the one. They differ in the locals that have escaped.
        self.views: dict[tuple[int, ...], tuple[Term, View]] = {}


class Behaviour:
    """Once `ub` holds, the other terms mean nothing."""

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.ub = self.cut_off = self.unmodelled = FALSE
        self.observations: dict[Place, Observation] = {}
        self.blocks: Blocks | None = None

    @property
    def unfinished(self) -> Term:
        return or_(self.cut_off, self.unmodelled)

    def observe(
        self, place: Place, happens: Term, lanes: Lanes, status: Term, view: View | None = None
    ) -> None:
        seen = Observation(happens, lanes, status)
        if known := self.observations.get(place):
            lanes = choose_lanes(happens, lanes, known.lanes)
            seen = Observation(
                or_(happens, known.happens), lanes, if_(happens, status, known.status)
            )
            seen.views = known.views
        if view:
            if other := seen.views.get(view.memory.escaped):
                happens, view = or_(happens, other[0]), view.join(happens, other[1])
            seen.views[view.memory.escaped] = happens, view
        self.observations[place] = seen

    def observe_event(self, position: int, happens: Term, event: Event) -> None:
        place = position, event.callee, event.types, event.abi
        self.observe(place, happens, event.arguments, event.status, event.view)

    def observe_return(self, happens: Term, lanes: Lanes, type: Type, store: Store) -> None:
        view = None
        if store.memory:
            from fpsem.semantics.memory.escapes import at_return

            view, lanes = at_return(store.memory, lanes, lane_types(type))
        self.observe(None, happens, lanes, store.status, view)


def choose_lanes(condition: Term, then: Lanes, otherwise: Lanes) -> Lanes:
    return tuple(
        Lane(if_(condition, a.term, b.term), if_(condition, a.poison, b.poison))
        for a, b in zip(then, otherwise, strict=True)
    )
