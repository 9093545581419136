"""Trees of one op that differ in bracketing and order, where the op is shown to permit that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence

from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.indexed.windows import Half, Windows
from fpsem.records import NamedTuple
from fpsem.semantics.tensors.nodes import Literal, Node, Opaque, Place, Step
from fpsem.semantics.tensors.scalars import Scalars


class Tree(NamedTuple):
    root: Step
    joins: list[Step]
    leaves: list[Node]


def tree_at(root: Node, ends: Container[Node] = ()) -> Tree | None:
    """None unless it joins two values of its own type, and uses no join twice."""
    if not isinstance(root, Step) or root.template.operation.operand_types != (root.type,) * 2:
        return None
    joins: dict[Step, None] = {}
    leaves: list[Node] = []
    pending: list[Node] = [root]
    while pending:
        node = pending.pop()
        if (
            not isinstance(node, Step)
            or node in ends
            or node.template.operation != root.template.operation
        ):
            leaves.append(node)
        elif node in joins or len(node.operands) != 2:
            return None
        else:
            joins[node] = None
            pending += node.operands
    return Tree(root, list(joins), leaves)


class Laws:
    """Any tree becomes any other over the same leaves by these steps, each of which refines."""

    def __init__(self, ours: Step, theirs: Step, scalars: Scalars, windows: Windows) -> None:
        self.ours, self.theirs, self.scalars, self.windows = ours, theirs, scalars, windows
        self.proofs: list[Proof] = []
        self._free = [Opaque(ours.type, Place(-1, ()), n) for n in range(3)]

    def permit_any_order(self) -> bool:
        x, y, z = self._free
        join = self._join
        return (
            self._holds(join(x, y, self.ours), join(x, y))
            and self._holds(join(x, y), join(y, x))
            and self._holds(join(join(x, y), z), join(x, join(y, z)))
        )

    def bridge(self, before: Sequence[Node], after: Sequence[Node]) -> bool:
        """Whether the leaves are the same, but for constants that change nothing."""
        x, y, _ = self._free
        join, ours, theirs = self._join, Counter(before), Counter(after)
        gained, lost = theirs - ours, ours - theirs
        return (
            all(isinstance(each, Literal) for each in gained + lost)
            and all(self._holds(join(x, y), join(join(x, y), each)) for each in gained)
            and all(self._holds(join(join(x, y), each), join(x, y)) for each in lost)
        )

    def _join(self, left: Node, right: Node, like: Step | None = None) -> Node:
        step, place = like or self.theirs, Place(self.scalars.site(object()), ())
        operands = [[left], [right]]
        return self.scalars.apply(step.instruction, step.template.operation, operands, place, id)[0]  # type: ignore[arg-type]

    def _holds(self, before: Node, after: Node) -> bool:
        inputs: dict[Node, Node] = {each: each for each in self._free}
        proof = self.windows.proof(Half(inputs, [before]), Half(inputs, [after]), is_needed=False)
        self.proofs += [proof] if proof else []
        return proof is not None
