"""Runs an op's rules once on stand-ins, to learn what the op does whatever its operands are."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache

from fpsem.ir.program import Attribute
from fpsem.ir.types import Type
from fpsem.records import NamedTuple
from fpsem.semantics.application import Application, Effect
from fpsem.semantics.choices import Chooser, Origin
from fpsem.semantics.environment import Environment, is_rounding
from fpsem.semantics.store import Store
from fpsem.spec.model import Op
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes, sorts_of
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import FALSE, Sort, Term, constant, postorder, variable


class Operation(NamedTuple):
    """All that decides what an op does, but for its operands and the store."""

    op: Op
    flags: frozenset[str]
    attributes: tuple[tuple[str, Attribute], ...]
    operand_types: tuple[Type, ...]
    result_type: Type
    environment: Environment

    def run(
        self,
        reading: Reading,
        chooser: Chooser,
        operands: Sequence[Lanes],
        store: Store,
        explain: bool = False,
    ) -> Effect:
        application = Application(
            reading, chooser, self.environment, self.flags, dict(self.attributes), explain, store
        )
        return application.run(self.op, operands, self.operand_types, self.result_type)


class Unknown(enum.IntEnum):
    """How little is known of an operand's lanes."""

    BITS = 0
    BITS_OR_POISON = 1
    SET = 2  # each use may see another value


Given = Unknown | Lane  # or it is this constant


def is_constant(lane: Lane) -> bool:
    return lane.term.op == "constant" == lane.poison.op


def as_given(operands: Sequence[Lanes], otherwise: Unknown) -> tuple[Given, ...]:
    """Scalar integer constants, such as an index, often decide what an op does."""
    return tuple(
        [
            lanes[0]
            if len(lanes) == 1 and type(lanes[0].term.sort) is int and is_constant(lanes[0])
            else otherwise
            for lanes in operands
        ]
    )


class Wiring(NamedTuple):
    """How an op moves lanes, if that is all that it does."""

    places: list[int]  # of each of the result's lanes, among the operands' and then the constants
    constants: Lanes

    def apply(self, operands: Sequence[Lanes]) -> Lanes:
        if len(self.places) == 1 and operands and self.places[0] < len(operands[0]):
            return (operands[0][self.places[0]],)  # without copying a wide vector
        return tuple(map((sum(operands, ()) + self.constants).__getitem__, self.places))


class _StandIn:
    """One operand. The lanes of a set are picks, whose origins say which lane they stand for."""

    def __init__(self, position: int, type: Type, known: Unknown) -> None:
        lanes = []
        for index, sort in enumerate(sorts_of(type)):
            symbol = Symbol("auxiliary", "operand", position + 1, index)
            poison = variable(1, symbol._replace(aspect="is poison")) if known else FALSE
            lanes.append(Lane(variable(sort, symbol), poison))
        self.lanes = tuple(lanes)
        self.origins = {
            term: Origin(True, "operand", (part, lane), -1)
            for lane in (lanes if known is Unknown.SET else ())
            for part, term in enumerate(lane)
        }


class _Probe(Chooser):
    """Names its variables by their order alone, so that equal rules give identical terms."""

    def __init__(self) -> None:
        super().__init__(self._several)
        self.made: list[Term] = []
        self.questions: dict[Term, Lanes] = {}  # each says whether those have several values
        self.drawn: list[tuple[Term, Term]] = []  # each pick that was replaced, and by what

    def _several(self, _: Chooser, lanes: Sequence[Lane]) -> Term:
        question = variable(1, f"several of {[term.id for x in lanes for term in x]}")
        self.questions[question] = tuple(lanes)
        return question

    def _variable(self, sort: Sort, is_pick: bool, rule: str) -> Term:
        self.made.append(
            variable(sort, Symbol("pick" if is_pick else "choice", "", len(self.made)))
        )
        return self.made[-1]

    def replace_picks(
        self,
        lanes: Sequence[Lane],
        replacement: Callable[[Term], Term],
        replaced: dict[Term, Term] | None = None,
    ) -> Lanes:
        def noted(pick: Term) -> Term:
            self.drawn.append((pick, replacement(pick)))
            return self.drawn[-1][1]

        return super().replace_picks(lanes, noted, replaced)


class Template:
    """What an operation makes of operands about which only so much is given."""

    def __init__(
        self, templates: Templates, operation: Operation, store: Store, given: tuple[Given, ...]
    ) -> None:
        self.templates, self.operation, self.store, self.given = templates, operation, store, given
        self.chooser = _Probe()
        self.operands: list[Lanes] = []
        for position, (type, known) in enumerate(zip(operation.operand_types, given, strict=True)):
            if isinstance(known, Lane):
                self.operands.append((known,))
            else:
                stand_in = templates.stand_in(position, type, known)
                self.operands.append(stand_in.lanes)
                self.chooser.adopt(stand_in.origins)
        self.effect = operation.run(templates.reading, self.chooser, self.operands, store, True)
        self.raised = self.effect.store.status
        self.has_effects = not (
            self.effect.ub is self.effect.unmodelled is FALSE and self.effect.store == store
        )
        self.wiring = None if self.has_effects else self._wiring()

    def given_instead(self, given: Sequence[Given]) -> Template:
        return self.templates.of(self.operation, self.store, tuple(given))

    def is_same_within(self, outer: Op) -> bool:
        """Whether it does the same as a step of that op's rules."""
        operation, probe = self.operation, _Probe()
        said = operation.flags, dict(operation.attributes)
        step = Application(self.templates.reading, probe, operation.environment, *said)
        step.depth, step.outermost, step.store = 1, outer, self.store
        effect = step.run(
            operation.op, self.operands, operation.operand_types, operation.result_type
        )
        return effect[:4] == self.effect[:4]

    def _wiring(self) -> Wiring | None:
        lanes = self.effect.lanes
        places = self.templates.places(self.operands)
        if self.chooser.has_picks:
            members = [lane.term for lane in lanes if lane.term.op != "constant"]
            # Two lanes that share one pick are more than a copy of each.
            if len(set(members)) < len(members):
                return None
            lanes = tuple(map(self._original, lanes)) if self.chooser.made else lanes
        constants = tuple({lane for lane in lanes if lane not in places})
        if not all(map(is_constant, constants)):
            return None
        if constants:
            places = places | dict(zip(constants, itertools.count(sum(map(len, self.operands)))))
        return Wiring(list(map(places.__getitem__, lanes)), constants)

    def _original(self, lane: Lane) -> Lane:
        """The operand's lane from which this one was picked anew, if any."""
        match [self.chooser.origins.get(term) for term in lane]:
            case [Origin(True, _, (0, Lane() as original), ordinal), poison]:
                if poison == (True, "operand", (1, original), ordinal):
                    return original
        return lane

    @cached_property
    def outputs(self) -> tuple[Term, ...]:
        """Each lane's bits and poison, then the conditions for UB and unmodelled, and the flags."""
        lanes = (term for lane in self.effect.lanes for term in lane)
        return (*lanes, self.effect.ub, self.effect.unmodelled, self.raised)

    @cached_property
    def terms(self) -> list[Term]:
        return postorder(self.outputs)

    @cached_property
    def chooses(self) -> bool:
        """Whether two executions on the same operands can differ."""
        origins = self.chooser.origins
        return any(term in origins and not origins[term].is_pick for term in self.terms)

    @cached_property
    def gives_set(self) -> bool:
        return bool(self.chooser.open_terms(self.effect.lanes))

    @cached_property
    def reads_rounding(self) -> bool:
        return any(term.op == "variable" and is_rounding(term) for term in self.terms)

    @cached_property
    def reads_environment(self) -> bool:
        """Whether it depends on anything but its operands, its choices and the spec's functions."""
        own = ("auxiliary", "choice", "pick", "function")
        unknowns = (term for term in self.terms if term.op in ("variable", "function"))
        return any(term.data.kind not in own for term in unknowns)

    @cached_property
    def on_sets(self) -> Template:
        return self.given_instead(
            [known if isinstance(known, Lane) else Unknown.SET for known in self.given]
        )

    @cached_property
    def general(self) -> Template:
        """With nothing given."""
        return self.given_instead([Unknown.SET] * len(self.given))

    @property
    def is_pointwise(self) -> bool:
        """Whether each member of the result comes from one member of each operand, and no more."""
        return not self.on_sets.chooser.drawn

    @cached_property
    def meaning(self) -> Hashable:
        """Equal for operations that do the same to the same operands, whatever they are called."""
        return self.on_sets.outputs, tuple(self.on_sets.chooser.drawn)


class Templates:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._stand_ins: dict[Hashable, _StandIn] = {}
        self._places: dict[Hashable, dict[Lane, int]] = {}
        self._known: dict[Hashable, Template] = {}

    def stand_in(self, position: int, type: Type, known: Unknown) -> _StandIn:
        key = position, type, known
        if key not in self._stand_ins:
            self._stand_ins[key] = _StandIn(*key)
        return self._stand_ins[key]

    def places(self, operands: Sequence[Lanes]) -> dict[Lane, int]:
        """Where each lane of a stand-in is, among those of all the operands."""
        key = tuple([None if is_constant(x[0]) else id(x) for x in operands if x])
        if key not in self._places:
            lanes = enumerate(itertools.chain(*operands))
            self._places[key] = {lane: place for place, lane in lanes if not is_constant(lane)}
        return self._places[key]

    def of(self, operation: Operation, store: Store, given: tuple[Given, ...]) -> Template:
        """The template's store has no flags raised, so that it shows which the op raises."""
        if not store.modes:
            return self._known.get((operation, given, 0)) or self._at(operation, given, 0)
        # An event may change the environment, but to most ops every event is like the first.
        template = self._at(operation, given, 1)
        if store.modes > 1 and template.wiring is None and template.reads_environment:
            return self._at(operation, given, store.modes)
        return template

    def _at(self, operation: Operation, given: tuple[Given, ...], modes: int) -> Template:
        key = operation, given, modes
        template = self._known.get(key)
        if template is None:
            store = Store.initial()._replace(modes=modes)
            template = self._known[key] = Template(self, operation, store, given)
        return template


def templates_of(reading: Reading) -> Templates:
    # Any term but TRUE and FALSE is a new one once terms have been forgotten.
    return _templates_of(reading, constant(2, 0))


@lru_cache(maxsize=4)
def _templates_of(reading: Reading, _: Term) -> Templates:
    return Templates(reading)
