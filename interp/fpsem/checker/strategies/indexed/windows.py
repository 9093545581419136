"""Hands the prover a few steps of each side, as functions on any values of their shared inputs."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Mapping, Sequence

from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Proof
from fpsem.checker.prove import Prover
from fpsem.checker.strategies.indexed.sampling import sampled
from fpsem.errors import UndecidedError
from fpsem.ir.program import Annotation, Local, Operand, Parameter
from fpsem.records import NamedTuple
from fpsem.semantics.tensors.nodes import Literal, Node, Part, Step, cone
from fpsem.semantics.tensors.residual import residual
from fpsem.spec.link import Program

_SECONDS_FOR_A_GUESS = 1.5


class Half(NamedTuple):
    """One side of a window. `also` is executed only because it may be undefined."""

    inputs: Mapping[Node, Node]  # for each node at which it starts, the one whose value it takes
    results: Sequence[Node]
    also: Sequence[Node] = ()

    def nodes(self) -> list[Node]:
        return cone([*self.results, *self.also], self.inputs)


def scalar_goal(goal: Goal, source: Program, target: Program) -> Goal:
    """It may be licensed if what is left of the source has a flag for that."""
    flags = goal.reading.spec.rewrite_flags
    is_free = goal.relation == "licensed" and not goal.source.assumed
    is_free = is_free and any(step.flags & flags for step in source.entry.instructions())
    return Goal(source, target, goal.reading, goal.settings, "licensed" if is_free else "refines")


class Windows:
    def __init__(self, goal: Goal, prover: Prover) -> None:
        self.goal, self.prover = goal, prover
        self._known: dict[Hashable, Proof | None] = {}

    def proof(self, source: Half, target: Half, is_needed: bool) -> Proof | None:
        """One that is not needed is only a guess, which gets little time and no licence."""
        shared: dict[Node, int] = {}
        outline = _outline(source, shared), _outline(target, shared), is_needed
        key = outline, tuple((each.type, each.may_be_poison) for each in shared)
        if key not in self._known:
            self._known[key] = None
            with contextlib.suppress(UndecidedError):
                self._known[key] = self._prove(source, target, list(shared), is_needed)
            self.prover.deadline.check()
        return self._known[key]

    def _prove(
        self, source: Half, target: Half, shared: list[Node], is_needed: bool
    ) -> Proof | None:
        goal, spec = self.goal, self.goal.reading.spec
        has_poison = any(each.may_be_poison for each in shared)
        plain = (Annotation(spec.roles["plain-value"]),) if has_poison else ()
        parameters = [
            Parameter(f"input{n}", each.type, () if each.may_be_poison else plain)
            for n, each in enumerate(shared)
        ]
        values: dict[Node, Operand] = {
            node: Local(each.type, each.name) for node, each in zip(shared, parameters, strict=True)
        }

        def written(program: Program, half: Half) -> Program:
            leaves = {
                node: given.constant if isinstance(given, Literal) else values[given]
                for node in half.nodes()
                if (given := half.inputs.get(node))
            }
            return residual(spec, program, parameters, leaves, half.results, half.also)

        small = scalar_goal(goal, written(goal.source, source), written(goal.target, target))
        small = small._replace(settings=goal.settings._replace(poison_inputs=has_poison))
        share = self.prover.deadline.share(0.4)
        if not is_needed:
            small, share = small._replace(relation="refines"), share.within(_SECONDS_FOR_A_GUESS)
        prover, results = self.prover.until(share), (source.results, target.results)
        answer = sampled(small, shared, results, prover, source.inputs) or prover.prove(small)
        return without_examples(answer) if isinstance(answer, Proof) else None


def without_examples(proof: Proof) -> Proof:
    """An input of a part is none of the whole."""
    return proof._replace(difference=None, parts=tuple(map(without_examples, proof.parts)))


def _outline(half: Half, shared: dict[Node, int]) -> Hashable:
    numbers: dict[Node, int] = {}
    lines: list[Hashable] = []
    for node in half.nodes():
        given = half.inputs.get(node, node)
        if node in half.inputs and not isinstance(given, Literal):
            lines.append(shared.setdefault(given, len(shared)))
        elif isinstance(given, Step | Part):
            what = given.template.operation if isinstance(given, Step) else given.lane
            lines.append((what, *map(numbers.__getitem__, given.operands)))
        else:
            lines.append(given)
        numbers[node] = len(numbers)
    return tuple(lines), *(tuple(map(numbers.__getitem__, x)) for x in (half.results, half.also))
