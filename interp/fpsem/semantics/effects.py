"""What a step works on, and what it does beside giving a result."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fpsem.ir.program import Function
from fpsem.ir.types import Type
from fpsem.records import NamedTuple
from fpsem.semantics.environment import Environment
from fpsem.semantics.store import Store
from fpsem.spec.model import Rule
from fpsem.spec.outside import Promise
from fpsem.spec.values import Lanes
from fpsem.terms.logic import or_
from fpsem.terms.term import FALSE, TRUE, Term

if TYPE_CHECKING:
    from fpsem.semantics.memory.state import Memory, View


class Value:
    """The lanes that a name stands for. Equal `number`s mark values that are computed alike."""

    __slots__ = ("is_used", "lanes", "number")

    def __init__(self, lanes: Lanes, number: int) -> None:
        self.lanes = lanes
        self.number = number
        self.is_used = False


class Event(NamedTuple):
    """An external call. It also sees the status flags raised since the one before."""

    callee: str
    types: tuple[Type, ...]
    arguments: Lanes  # of all the arguments, joined
    status: Term
    abi: tuple[str, ...] = ()  # how the values are passed
    view: View | None = None  # of memory


class Activation(NamedTuple):
    """One call of a function that has a body."""

    function: Function
    environment: Environment
    promises: frozenset[Promise]  # the function's, and the call's
    caller: Activation | None = None

    def stack(self) -> Iterator[Activation]:
        """This one first."""
        activation: Activation | None = self
        while activation:
            yield activation
            activation = activation.caller

    @property
    def is_plain_callee(self) -> bool:
        return self.caller is not None and "strictfp" not in self.function.properties

    @property
    def enclosing(self) -> frozenset[Promise]:
        return frozenset().union(*(activation.promises for activation in self.stack()))


class Effects:
    def __init__(self, activation: Activation, store: Store) -> None:
        self.activation = activation
        self.store = store
        self.condition = TRUE  # under which the step goes this way, if it can go several
        self.ub = self.unmodelled = self.never_returns = FALSE
        self.event: Event | None = None
        self.fired: list[tuple[Rule, Term]] = []

    @property
    def memory(self) -> Memory:
        assert self.store.memory
        return self.store.memory

    @memory.setter
    def memory(self, memory: Memory) -> None:
        self.store = self.store._replace(memory=memory)

    def breaks(self, rules: list[Rule], when: Term = TRUE) -> None:
        if rules:
            self.ub = or_(self.ub, when)
            self.fired += [(rule, when) for rule in rules]
