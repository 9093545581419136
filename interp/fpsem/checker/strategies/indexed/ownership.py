"""Checks that the claims of a proof can all hold at once, at every index.

A claim says that some choices of the source can be made so that one of its values allows one of the
target's. It *owns* those choices. An element that is broadcast is one execution with one choice, so
wherever two claims own the same execution they must be the same claim.
"""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterable, Sequence

from fpsem.errors import UndecidedError
from fpsem.records import NamedTuple
from fpsem.semantics.tensors.nodes import (
    Element,
    Node,
    Number,
    Opaque,
    Part,
    Place,
    Position,
    Step,
    Total,
)
from fpsem.solve.integers import IntegerSolver, Script
from fpsem.terms import indices
from fpsem.terms.indices import Integer, Point
from fpsem.terms.term import Term

SHARED_DOUBT = (
    "the source makes one choice, such as the bits of a NaN, for several elements, and no single "
    "value of the target was shown to match it"
)


class Identity(NamedTuple):
    """For given arguments, two things with equal forms and equal indices are the same."""

    form: Hashable
    indices: Position


class Owned(NamedTuple):
    place: Place
    condition: Term  # on sizes and indices, under which the claim was made
    claim: Identity


def identity_of(nodes: Iterable[Node], places: Iterable[Place] = ()) -> Identity:
    form: list[Hashable] = []
    found: list[Integer] = []
    seen: dict[Node, int] = {}

    def note(mark: Hashable, point: Position) -> None:
        form.append((mark, len(point)))
        found.extend(point)

    for place in places:
        note(place.site, place.point)
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if node in seen:
            form.append(seen[node])
            continue
        seen[node] = len(seen)
        if isinstance(node, Step | Opaque) and node.place:
            note(("at", node.place.site, getattr(node, "role", None)), node.place.point)
        elif isinstance(node, Total):
            note(("total", node.fold.place.site, node.number), node.fold.place.point)
        elif isinstance(node, Element):
            note(("element", node.argument), node.position)
        elif isinstance(node, Number):
            note(node.type, (node.value,))
        elif isinstance(node, Step | Part):
            form.append(node.template if isinstance(node, Step) else ("lane", node.lane))
            pending += node.operands
        else:
            form.append(node)
    return Identity(tuple(form), tuple(found))


def require_one_owner(records: Sequence[Owned], solver: IntegerSolver) -> None:
    """They are from one case of the sizes. Each stands for all values of its local variables."""
    by_site: dict[int, list[Owned]] = {}
    for record in dict.fromkeys(records):
        by_site.setdefault(record.place.site, []).append(record)
    for group in by_site.values():
        for first, second in itertools.combinations_with_replacement(group, 2):
            solver.deadline.check()
            if _may_clash(first, second, solver):
                raise UndecidedError(SHARED_DOUBT)


def _may_clash(first: Owned, second: Owned, solver: IntegerSolver) -> bool:
    ours, theirs = first.place.point, second.place.point
    if len(ours) != len(theirs):
        return False
    pairs = list(zip(ours, theirs, strict=True))
    if any(isinstance(a, int) and isinstance(b, int) and a != b for a, b in pairs):
        return False
    if first is second and _follow_from(first.claim.indices, ours):
        return False
    script = Script()

    def equal(a: Integer, b: Integer) -> str:
        return f"(= {script.integer(a)} {script.integer(b, 'b')})"

    script.require(script.truth(first.condition))
    script.require(script.truth(second.condition, "b"))
    for a, b in pairs:
        script.require(equal(a, b))
    if first.claim.form == second.claim.form:
        same = list(map(equal, first.claim.indices, second.claim.indices))
        script.require(f"(not (and true {' '.join(same)}))")
    return isinstance(solver.run(script), Point)


def _follow_from(values: Position, point: Position) -> bool:
    """Whether all that varies in them is plainly among the point's indices."""
    given = {
        monomial[0]
        for index in point
        for varying in [[m for m in indices.terms_of(index) if any(a.is_local for a in m)]]
        if len(varying) == 1
        for monomial in varying
        if len(monomial) == 1
    }

    def follows(value: Integer | Term) -> bool:
        return all(
            not atom.is_local or atom in given or (atom.parts and all(map(follows, atom.parts)))
            for atom in indices.atoms_in(value)
        )

    return all(value in point or follows(value) for value in values)
