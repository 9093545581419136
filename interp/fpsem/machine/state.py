"""The machine's states. None is changed once it is made."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable, Iterator, Mapping

from fpsem.errors import Location
from fpsem.ir.control_flow import Trips
from fpsem.ir.program import Block, Function, Instruction, Kind
from fpsem.ir.types import VOID, Type
from fpsem.machine.behaviour import Behaviour
from fpsem.records import NamedTuple
from fpsem.semantics.choices import Chooser
from fpsem.semantics.effects import Activation, Event, Value
from fpsem.semantics.store import Store
from fpsem.spec.model import Rule
from fpsem.spec.values import Lanes
from fpsem.terms.logic import or_
from fpsem.terms.term import Term


class End(enum.Enum):
    RETURNED = "returned"
    UB = "ub"
    NEVER_RETURNS = "never returns"  # from the last external call
    CUT_OFF = "cut off"  # by the bound on loops and recursion
    UNMODELLED = "unmodelled"


class Values(Mapping[str, Value]):
    """A frame's values. Successive frames share one table, and each sees only its own part."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._table = {name: (place, value) for place, (name, value) in enumerate(values.items())}
        self._size = len(self._table)

    def __getitem__(self, name: str) -> Value:
        place, value = self._table[name]
        if place >= self._size:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        return itertools.islice(self._table, self._size)

    def __len__(self) -> int:
        return self._size

    def with_value(self, name: str, value: Value) -> Values:
        if len(self._table) > self._size or name in self._table:
            return Values({**self, name: value})
        self._table[name] = self._size, value
        longer = object.__new__(Values)
        longer._table, longer._size = self._table, self._size + 1
        return longer


class Frame(NamedTuple):
    activation: Activation
    block: Block
    position: int  # of the next instruction; in a caller, of the call
    values: Values
    trips: Trips
    # The edge into this block, and the values at that moment, which all its phis read.
    came_from: str = ""
    incoming: Mapping[str, Value] = {}
    arguments: tuple[Lanes, ...] = ()

    @property
    def instruction(self) -> Instruction:
        return self.block.instructions[self.position]


class Step(NamedTuple):
    """What one step did. Its terms may mention choices that are still open."""

    previous: Step | None
    function: Function
    depth: int
    instruction: Instruction | None  # None for the step that takes the arguments
    lanes: Lanes | None
    fired: tuple[tuple[Rule, Term], ...]  # each rule, and the condition under which it decided
    choices: tuple[tuple[str, Term], ...]  # a rule's id, and the constant or variable chosen

    @property
    def location(self) -> Location:
        return (self.instruction or self.function).location

    @property
    def type(self) -> Type:
        """That of `lanes`."""
        if self.instruction is None or self.instruction.kind is Kind.RETURN:
            return self.function.result
        return self.instruction.type


class State(NamedTuple):
    """A state is one execution for each value of its open choices that meets `condition`."""

    frames: tuple[Frame, ...]
    condition: Term
    store: Store
    events: tuple[Event, ...] = ()
    last: Step | None = None
    end: End | None = None
    result: Lanes = ()

    @property
    def status(self) -> Term:
        return self.store.status

    @property
    def statuses(self) -> list[Term]:
        """Before each external call, and at the end."""
        return [*(event.status for event in self.events), self.status]

    @property
    def visible_lanes(self) -> Lanes:
        """The arguments of each external call, and then the result."""
        return (*(lane for event in self.events for lane in event.arguments), *self.result)

    def trace(self) -> list[Step]:
        steps = []
        step = self.last
        while step:
            steps.append(step)
            step = step.previous
        return steps[::-1]


def behaviour_of(states: Iterable[State], chooser: Chooser) -> Behaviour:
    """Join the machine's final states. Their conditions must exclude one another."""
    behaviour = Behaviour(chooser)
    for state in states:
        behaviour.blocks = state.store.memory.blocks if state.store.memory else None
        for position, event in enumerate(state.events):
            behaviour.observe_event(position, state.condition, event)
        if state.end is End.RETURNED:
            type = state.frames[0].activation.function.result if state.frames else VOID
            behaviour.observe_return(state.condition, state.result, type, state.store)
        elif state.end is End.UB:
            behaviour.ub = or_(behaviour.ub, state.condition)
        elif state.end is End.CUT_OFF:
            behaviour.cut_off = or_(behaviour.cut_off, state.condition)
        elif state.end is End.UNMODELLED:
            behaviour.unmodelled = or_(behaviour.unmodelled, state.condition)
    return behaviour
