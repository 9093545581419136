"""Makes the nodes of both sides, so that what is computed alike without a choice is one node."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from fpsem.errors import UndecidedError, UnsupportedError
from fpsem.ir.program import POISON, UNDEF, Constant, Instruction, LaneValue
from fpsem.ir.types import BOOLEAN, IntType, Scalar, Type, lane_types
from fpsem.records import NamedTuple
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.inputs import constant_lanes
from fpsem.semantics.rules import SpecRules
from fpsem.semantics.store import Store
from fpsem.semantics.templates import Given, Operation, Template, Unknown, is_constant, templates_of
from fpsem.semantics.tensors.lifting import Lifted, Wrap, lifted, signed
from fpsem.semantics.tensors.nodes import (
    Element,
    Literal,
    Node,
    Number,
    Opaque,
    Part,
    Place,
    Position,
    Step,
    cone,
)
from fpsem.semantics.tensors.paths import Paths
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes
from fpsem.terms import indices
from fpsem.terms.indices import Integer
from fpsem.terms.logic import not_, or_, truth
from fpsem.terms.term import FALSE, TRUE, Term

N = TypeVar("N", bound=Node)
INDEX = IntType(64)


class Fixed(NamedTuple):
    """Values for elements of the arguments. One that comes to serve as an index is added, as 0."""

    values: dict[tuple[int, Position], LaneValue]
    others: Callable[[Scalar], LaneValue] | None = None  # if every element is to have one


class Scalars:
    def __init__(self, reading: Reading, paths: Paths, gives_poison: bool) -> None:
        self.reading, self.paths, self.gives_poison = reading, paths, gives_poison
        self.templates = templates_of(reading)
        # The elements of arguments that have served as indices, each with its value.
        self.inputs: dict[Element, Integer] = {}
        self.fixed: Fixed | None = None  # if it is set, none of those is a variable
        self.largest_input: int | None = None  # in magnitude, of those that are variables
        self._rewrite_flags = reading.spec.rewrite_flags
        self._chooser = Chooser(two_members_differ)
        self._folding = SpecRules(reading, self._chooser, explain=False)
        self._nodes: dict[Hashable, Any] = {}
        self._sites: dict[Hashable, int] = {}
        self._lifted: dict[Node, tuple[Lifted, Term] | None] = {}

    def site(self, *key: Hashable) -> int:
        return self._sites.setdefault(key, len(self._sites))

    def _node(self, kind: Callable[..., N], *parts: Any) -> N:
        node: N | None = self._nodes.get((kind, parts))
        if node is None:
            node = self._nodes[kind, parts] = kind(*parts)
        return node

    def literal(self, type: Type, lane: LaneValue) -> Literal:
        if lane is UNDEF:
            raise UnsupportedError("undef is not modelled beside ops on tensors")
        return self._node(Literal, Constant(type, (lane,)))

    def of_lane(self, type: Type, lane: Lane) -> Literal:
        return self.literal(type, POISON if lane.poison is TRUE else lane.term.data)

    def element(self, type: Scalar, argument: int, position: Position) -> Node:
        if self.fixed:
            values, others = self.fixed
            if others and (argument, position) not in values:
                values[argument, position] = others(type)
            if (argument, position) in values:
                return self.literal(type, values[argument, position])
        return self._node(Element, type, argument, position, self.gives_poison)

    def opaque(self, type: Type, place: Place) -> Node:
        """One node for each place, so that a case which turns on its value can be closed."""
        return self._node(Opaque, type, place, None)

    def _wrapped(self, value: Integer, width: int) -> Integer:
        """A value that seems too large may not be so in this case."""
        found, half = indices.wrapped(value, width), 1 << width - 1
        if found is value or isinstance(value, int):
            return found
        return value if self.paths.implies(indices.within([value + half], [2 * half])) else found

    def number(self, type: IntType, value: Lifted) -> Node:
        """A condition is decided at once, since it mostly selects."""
        if isinstance(value, Term):
            return self.literal(type, int(self.paths.decide(value)))
        if isinstance(value, int):
            return self.literal(type, value % (1 << type.width))
        return self._node(Number, type, self._wrapped(value, type.width))

    def template(self, operation: Operation, operands: Sequence[Sequence[Node]]) -> Template:
        def given(nodes: Sequence[Node]) -> Given:
            first = nodes[0]
            if len(nodes) == 1 and isinstance(first, Literal) and isinstance(first.type, IntType):
                return self._lanes(nodes)[0]
            is_plain = not any(node.may_be_poison for node in nodes)
            return Unknown.BITS if is_plain else Unknown.BITS_OR_POISON

        return self.templates.of(operation, Store.initial(), tuple(map(given, operands)))

    def _lanes(self, nodes: Sequence[Any]) -> Lanes:
        return tuple(constant_lanes(node.constant, self._chooser)[0] for node in nodes)

    def apply(
        self,
        instruction: Instruction,
        operation: Operation,
        operands: Sequence[Sequence[Node]],
        place: Place,
        require: Callable[[Term | Step], None],
    ) -> list[Node]:
        """The result's lanes. `require` gets what must hold, or a step that must be defined."""
        flat, types = (
            tuple(n for nodes in operands for n in nodes),
            lane_types(operation.result_type),
        )
        # A flag that licenses a rewrite must not go with the op that has it.
        if all(type(n) is Literal for n in flat) and not operation.flags & self._rewrite_flags:
            effect = self._folding(operation, [*map(self._lanes, operands)], Store.initial())
            if effect.ub is effect.unmodelled is FALSE and all(map(is_constant, effect.lanes)):
                return [*map(self.of_lane, types, effect.lanes)]
        template = self.template(operation, operands)
        if template.wiring:
            moved: list[Any] = [*flat, *template.wiring.constants]
            found = (moved[at] for at in template.wiring.places)
            return [
                self.of_lane(type, each) if isinstance(each, Lane) else each
                for type, each in zip(types, found, strict=True)
            ]
        if template.gives_set:
            raise UnsupportedError(
                "undef is not modelled beside ops on tensors", instruction.location
            )
        effect, risk = template.effect, or_(template.effect.ub, template.effect.unmodelled)
        if all(type(n) in (Literal, Number) or n in self.inputs for n in flat):
            roots = [effect.ub, effect.unmodelled, *(t for lane in effect.lanes for t in lane)]
            known: Any = self._through(template, flat, roots, self._wrapped)
            if known and known[1] is FALSE:
                require(not_(known[0]))
                if all(self.paths.implies(not_(poison)) for poison in known[3::2]):
                    return [*map(self.number, types, known[2::2])]  # type: ignore[arg-type]
                risk = FALSE
        key = template, flat, place if template.chooses else None
        if key not in self._nodes:
            at = (
                ",".join(map(str, place.point))
                if indices.Index not in map(type, place.point)
                else ""
            )
            label = f"{instruction.name or 'unnamed'}{f'[{at}]' if at else ''}"
            self._nodes[key] = Step(instruction, *key, label)
        step: Step = self._nodes[key]
        if risk is not FALSE:
            require(step)
        if isinstance(step.type, Scalar):
            return [step]
        return [self._node(Part, type, step, lane) for lane, type in enumerate(types)]

    def _through(
        self,
        template: Template,
        operands: Sequence[Node],
        roots: Sequence[Term],
        wrap: Wrap = indices.wrapped,
    ) -> list[Lifted] | None:
        variables: dict[Term, Lifted] = {}
        for lane, node in zip(
            (x for each in template.operands for x in each), operands, strict=True
        ):
            known = self._lift(node)
            if known is None:
                return None
            variables |= {t: v for t, v in zip(lane, known, strict=True) if t.op == "variable"}
        return lifted(roots, variables, wrap)

    def index(self, node: Node) -> tuple[Integer, Term]:
        """Its signed value, and whether it is poison."""
        known = self._lift(node)
        if known is None:
            raise UndecidedError(
                "an index or a branch depends on a value that is computed from data"
            )
        return signed(known[0]), known[1]

    def can_lift(self, node: Node) -> bool:
        return all(isinstance(each.type, IntType) for each in cone([node])) and bool(
            self._lift(node)
        )

    def _lift(self, node: Node) -> tuple[Lifted, Term] | None:
        if node not in self._lifted:
            for each in cone([node], self._lifted):
                if each not in self._lifted:
                    self._lifted[each] = self._lifted_alone(each)
        return self._lifted[node]

    def _lifted_alone(self, node: Node) -> tuple[Lifted, Term] | None:
        if not isinstance(node.type, IntType):
            return None
        value: Integer
        poison, half = FALSE, 1 << node.type.width - 1
        if isinstance(node, Step):
            known: Any = self._through(node.template, node.operands, node.template.effect.lanes[0])
            return (known[0], known[1]) if known else None
        if isinstance(node, Literal):
            (lane,) = node.constant.lanes
            value, poison = (
                (lane ^ half) - half if isinstance(lane, int) else 0,
                truth(lane is POISON),
            )
        elif isinstance(node, Number):
            value = node.value
        elif self.fixed:
            if not isinstance(node, Element) or indices.Index in map(type, node.position):
                return None
            lane = self.fixed.values.setdefault((node.argument, node.position), 0)
            return self._lifted_alone(self.literal(node.type, lane))
        elif isinstance(node, Element | Opaque):
            is_local = not isinstance(node, Element) or any(map(indices.is_local, node.position))
            most = self.largest_input if isinstance(node, Element) and self.largest_input else half
            value = indices.variable(max(-half, -most), min(half - 1, most), is_local)
            if node.may_be_poison:
                poison = indices.equal(indices.variable(0, 1, is_local), 0)
            if isinstance(node, Element):
                self.inputs[node] = value
        else:
            return None
        return not_(indices.equal(value, 0)) if node.type == BOOLEAN else value, poison
