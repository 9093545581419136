"""Values that come from outside a program: arguments, and what external calls return."""

from __future__ import annotations

from collections.abc import Iterator

from fpsem.ir.program import POISON, UNDEF, Constant
from fpsem.ir.types import PointerType, Type, lane_types
from fpsem.semantics.choices import Chooser
from fpsem.semantics.world import POISON_ASPECT, UNDEF_ASPECT, World, constant_lanes
from fpsem.spec.values import Lane, Lanes, sort_of
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import if_
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import FALSE, Term, variable

__all__ = [
    "POISON_ASPECT",
    "UNDEF_ASPECT",
    "World",
    "any_value",
    "argument",
    "constant_lanes",
    "is_undef_flag",
    "value_in_model",
]


def _variables(value: Symbol, type: Type) -> Iterator[tuple[Term, Term, Term]]:
    """For each lane: its bits, whether it is poison, and whether it is undef."""
    for index, scalar in enumerate(lane_types(type)):
        lane = value._replace(lane=index, sorts=(sort_of(scalar),))
        poison, undef = (
            variable(1, lane._replace(aspect=each)) for each in (POISON_ASPECT, UNDEF_ASPECT)
        )
        if isinstance(scalar, PointerType):
            from fpsem.semantics.memory.pointers import any_pointer

            yield any_pointer(lane, scalar, variable), poison, undef
        else:
            yield variable(sort_of(scalar), lane), poison, undef


def any_value(value: Symbol, type: Type, world: World, chooser: Chooser) -> Lanes:
    """Each lane is bits, poison or wholly undef, as far as the world allows."""
    lanes = []
    for bits, poison, undef in _variables(value, type):
        chooser.site = bits
        term = if_(undef, chooser.pick(bits.sort, "undef"), bits) if world.gives_undef else bits
        lanes.append(Lane(term, poison if world.gives_poison else FALSE))
    return tuple(lanes)


def value_in_model(value: Symbol, type: Type, model: Model) -> Constant:
    """What a model makes of `any_value`."""
    given = model.values.get
    lanes = [
        POISON if given(poison) else UNDEF if given(undef) else model.evaluate(bits)
        for bits, poison, undef in _variables(value, type)
    ]
    return Constant(type, tuple(lanes))


def is_undef_flag(term: Term) -> bool:
    return term.op == "variable" and term.data.aspect == UNDEF_ASPECT


def argument(position: int) -> Symbol:
    return Symbol("argument", number=position)
