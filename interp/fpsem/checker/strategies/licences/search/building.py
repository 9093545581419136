"""Writes the instructions of a new region, over the source's own values."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache

from fpsem.checker.strategies.licences.checking.graph import ROUTES, Graph, Node
from fpsem.errors import UndecidedError
from fpsem.ir.program import Constant, Instruction, Kind, Local, Operand
from fpsem.ir.types import BOOLEAN, FloatType, Type, VectorType, lane_types
from fpsem.records import evolve
from fpsem.spec.model import Meaning
from fpsem.spec.signature import SignatureError, check_signature

# The source's value for one of the target's, and whether it is the opposite.
Twin = Callable[[Operand], tuple[Operand, bool] | None]


class CannotBuildError(UndecidedError):
    """The source has no value for a leaf, or the spec no op for a part."""


class Builder:
    def __init__(self, ours: Graph, theirs: Graph, root: Instruction, names: Iterator[str]) -> None:
        self.ours, self.theirs, self.root, self.names = ours, theirs, root, names
        self.instructions: list[Instruction] = []
        self._copies: dict[Operand, Operand] = {}

    def add(self, instruction: Instruction) -> Local:
        name = f"{instruction.name or self.root.name}#{next(self.names)}"
        self.instructions.append(evolve(instruction, name=name, operand_annotations=()))
        self.ours.define(self.instructions[-1:])
        return Local(instruction.type, name)

    def apply(self, kind: str, *operands: Operand, flags: frozenset[str] = frozenset()) -> Local:
        """`kind` is "selection", "name" for the operand itself, or an operator."""
        spec, type = self.ours.goal.reading.spec, operands[-1].type
        for op in self._ops(kind):
            try:
                check_signature(spec.ops[op], tuple(each.type for each in operands), type)
            except SignatureError:
                continue
            flags = flags.intersection(spec.ops[op].flags)
            location = self.root.location
            return self.add(Instruction(Kind.OPERATION, op, location, operands, None, type, flags))
        raise CannotBuildError(f"no op means {kind}")

    def _ops(self, kind: str) -> Iterator[str]:
        """Those of the programs come first, so that a dialect keeps to its own."""

        def fits(meaning: Meaning | None) -> bool:
            tree = meaning.formula if meaning else None
            if not tree:
                return meaning is not None and meaning.kind == kind
            return tree[0] == kind and (kind == "name" or all(p[0] == "name" for p in tree[1:]))

        for graph in (self.theirs, self.ours):
            for node in _one_of_each_op(graph):
                if node.instruction and (node.kind == kind or fits(node.meaning)):
                    yield node.instruction.op
        for meaning in filter(fits, self.ours.goal.reading.spec.meanings.values()):
            yield from meaning.ops

    def copy(self, value: Operand, twin: Twin) -> Operand:
        """What the target computes as `value`, down to the values that the source has too."""
        if isinstance(value, Constant):
            return value
        if value not in self._copies:
            found = twin(value)
            if found and found[1] and not _is_float(value.type):
                raise CannotBuildError("the source has only the opposite condition")
            if found:
                self._copies[value] = self.apply("negate", found[0]) if found[1] else found[0]
            else:
                self._copies[value] = self._opened(value, twin)
        return self._copies[value]

    def _opened(self, value: Local, twin: Twin) -> Operand:
        nodes = self.theirs.nodes(value)
        instruction = nodes[0].instruction
        if instruction is None or instruction.kind is Kind.CALL:
            raise CannotBuildError(f"the source has no %{value.name}")
        is_phi, operands = instruction.kind is Kind.PHI, list(instruction.operands)
        if is_phi and nodes[0].kind in ROUTES:
            operands = [_whole(node.value, instruction) for node in nodes[0].operands]
        elif is_phi or not all(n.has_formula or n.kind in ROUTES or not n.is_float for n in nodes):
            raise CannotBuildError(f"the source has no %{value.name}")
        if nodes[0].kind == "selection" and (test := twin(operands[0])):
            arms = [self.copy(each, twin) for each in operands[1:]]
            operands = [test[0], *(reversed(arms) if test[1] else arms)]
        else:
            operands = [self.copy(each, twin) for each in operands]
        if is_phi:
            is_move = len(operands) == 1
            return (
                operands[0] if is_move else self.apply("selection", *operands, flags=nodes[0].flags)
            )
        return self.add(evolve(instruction, operands=tuple(operands)))

    def keeping(self, lanes: Sequence[bool], new: Operand) -> Operand:
        """With the old value in some lanes."""
        type = self.root.type
        if not isinstance(type, VectorType):
            raise CannotBuildError("only a vector has lanes to keep")
        mask = Constant(VectorType(type.shape, BOOLEAN), tuple(map(int, lanes)))
        return self.apply("selection", mask, Local(type, self.root.name or ""), new)

    def unless_infinite(self, leaves: Sequence[Operand], new: Operand) -> Operand:
        """With the old value where a leaf is infinite, by a test such as the target has."""
        for leaf in leaves:
            format = next(s.format for s in lane_types(leaf.type) if isinstance(s, FloatType))
            infinities = [format.with_sign(format.infinity, sign) for sign in (0, 1)]
            tests = [
                each
                for each in self.theirs.function.instructions()
                if [operand.type for operand in each.operands] == [leaf.type] * 2
                and isinstance(last := each.operands[1], Constant)
                and last.lanes[0] in infinities
                and lane_types(each.type)[:1] == (BOOLEAN,)
            ]
            if not tests:
                raise CannotBuildError("the target does not test for an infinity")
            for bits in infinities:
                operands = leaf, Constant(leaf.type, (bits,))
                test = self.add(evolve(tests[0], operands=operands, flags=frozenset()))
                new = self.apply("selection", test, Local(new.type, self.root.name or ""), new)
        return new


@lru_cache(maxsize=2)
def _one_of_each_op(graph: Graph) -> list[Node]:
    found: dict[Hashable, Node] = {}
    for each in graph.function.instructions():
        if each.kind is Kind.OPERATION and each.name and lane_types(each.type):
            node = graph.nodes(Local(each.type, each.name))[0]
            found.setdefault((each.op, each.type, *each.attributes.items()), node)
    return list(found.values())


def _is_float(type: Type) -> bool:
    return isinstance(lane_types(type)[0], FloatType)


def _whole(value: Operand, phi: Instruction) -> Operand:
    """A constant's node is of one lane only."""
    if isinstance(value, Local) or value.type in (phi.type, BOOLEAN):
        return value
    return next(o for o in phi.operands if isinstance(o, Constant) and o.lanes[:1] == value.lanes)
