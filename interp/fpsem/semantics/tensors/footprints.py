"""Finds where the trips of a loop may write, by taking one trip at a symbolic number.

That trip starts from any values, and looks into no element. So what it finds holds for every trip
that is defined, whatever those before it did.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from fpsem.errors import UndecidedError
from fpsem.records import NamedTuple
from fpsem.semantics.tensors.nodes import Access, Block, Buffer, Node, Place, Tensor, Value
from fpsem.semantics.tensors.owners import Owner, likely_owners
from fpsem.semantics.tensors.run import EVERYTHING, Run
from fpsem.terms import indices
from fpsem.terms.index_rewriting import Substitution, variables_in
from fpsem.terms.indices import Atom, Integer
from fpsem.terms.logic import all_of, and_, not_, or_
from fpsem.terms.term import FALSE, TRUE, Term

Slot = int | Block  # one of the values that a loop carries, or a block
State = dict[Slot, Value]
Trip = Callable[[Integer, State], State]
Span = tuple[Integer, Integer] | None  # the least and the greatest index on an axis, if known
_MOST_CORNERED = 3  # loops of a nest, for every mixture of first and last trips to be taken


class Writes(NamedTuple):
    is_anywhere: bool
    accesses: list[Access]


class Footprint:
    """Raise UndecidedError unless each trip keeps the sizes, the buffers and the blocks."""

    def __init__(self, run: Run, place: Place, count: Integer, start: State, trip: Trip) -> None:
        self.run, self._place, self._start, self._trip = run, place, start, trip
        self._mark = indices.now()
        self.number = indices.variable(0, max(indices.bounds(count)[1] - 1, 1), True, count)
        self.written: dict[Slot, Writes] = {}
        self._owners: dict[Slot, list[Owner] | None] = {}
        self._hulls: dict[Slot, list[list[Span]]] = {}
        is_taken = indices.within([self.number], [count])
        run.numbers.update(variables_in(self.number))
        with run.aside(), run.changed(hides_before=EVERYTHING, _depth=0):
            run.paths.each_case(is_taken, self._follow)

    def varies(self, atom: Atom) -> bool:
        """Whether a variable may differ between trips, or within one."""
        return atom.is_local and atom.id > self._mark

    def _is_fixed(self, *values: Integer | Term) -> bool:
        return not any(map(self.varies, variables_in(*values)))

    def _follow(self) -> None:
        before = {
            slot: any_value(self.run, self._place, slot, value, self.number)
            for slot, value in self._start.items()
        }
        after = self._trip(self.number, before)
        for slot, old in before.items():
            new = after.get(slot)
            if new is old:
                continue
            if isinstance(old, Node):
                found = None
            elif (
                isinstance(old, Tensor)
                and isinstance(new, Tensor)
                and self.run.paths.implies(indices.all_equal(old.sizes, new.sizes))
            ):
                found = _changes(new, old)
            else:
                raise UndecidedError("a trip changes a size, a buffer or a lifetime")
            is_anywhere, known = self.written.get(slot, Writes(False, []))
            self.written[slot] = Writes(is_anywhere or found is None, known + (found or []))

    def _holds(self, access: Access, claim: Term) -> bool:
        return claim is TRUE or self._is_impossible(access.condition, not_(claim))

    def _is_impossible(self, *conditions: Term) -> bool:
        solver = self.run.paths.solver
        try:
            return FALSE in conditions or solver.satisfy(conditions) is None
        except UndecidedError:
            solver.deadline.check()
            return False

    def owners(self, slot: Slot) -> list[Owner] | None:
        """A trip that writes at a position is the one that some owner gives for it."""
        if slot not in self._owners:
            self._owners[slot] = self._found_owners(slot)
        return self._owners[slot]

    def _found_owners(self, slot: Slot) -> list[Owner] | None:
        is_anywhere, accesses = self.written[slot]
        tensor = self._start[slot]
        if is_anywhere or not isinstance(tensor, Tensor):
            return None
        found: list[Owner] = []
        for access in accesses:
            guesses = likely_owners(access.position, tensor.sizes, self.number, self.varies)
            owner = next((each for each in guesses if self._owns(each, access)), None)
            if owner is None:
                return None
            found += [owner] * (owner not in found)
        return found

    def _owns(self, owner: Owner, access: Access) -> bool:
        is_right = indices.equal(owner.of(access.position), self.number)
        return self._is_fixed(*owner.parts) and self._holds(access, and_(owner.is_usable, is_right))

    def may_write(self, slot: Slot, position: Sequence[Integer]) -> Term:
        """No trip writes there unless this holds."""
        is_anywhere, accesses = self.written[slot]
        if is_anywhere:
            return TRUE
        if slot not in self._hulls:
            self._hulls[slot] = [[self._span(x, at) for at in x.position] for x in accesses]
        found = FALSE
        for hull in self._hulls[slot]:
            pairs = zip(position, hull, strict=True)
            found = or_(found, all_of(_lies_in(at, span) for at, span in pairs if span))
        return found

    def _span(self, access: Access, index: Integer) -> Span:
        first, last = (self._corner([index], itertools.repeat(x))[0].integer(index) for x in (0, 1))
        for span in (first, last), (last, first):
            if self._is_fixed(*span) and self._holds(access, _lies_in(index, span)):
                return span
        return None

    def _corner(
        self, values: Sequence[Integer | Term], ends: Iterator[int]
    ) -> tuple[Substitution, Term]:
        """Gives each variable its first or last value. Also whether it has any."""
        substitution, exists = Substitution({}), TRUE
        variables = [x for x in variables_in(*values) if self.varies(x)]
        for atom in variables:  # which grows
            limits = variables_in(atom.limit or 0)
            variables += [x for x in limits if self.varies(x) and x not in variables]
        for atom in sorted(variables, key=lambda atom: atom.id):
            limit = substitution.integer(atom.limit or 0)
            value = limit - 1 if next(ends) else 0
            substitution.set(atom, value)
            exists = and_(exists, indices.within([value, value], [limit, atom.high + 1]))
        return substitution, exists

    def needs_at_corners(self, needs: Sequence[tuple[Term, Term]]) -> Iterator[Term]:
        """What follows for sizes from the needs of the first and last trips."""
        for condition, needed in dict.fromkeys(needs):
            variables = variables_in(condition, needed)
            inner = [each for each in variables if self.varies(each)]
            if len(inner) == len(variables) or not self.run.numbers.issuperset(inner):
                continue
            count, facts = len(inner), []
            mixtures = itertools.product((0, 1), repeat=count)
            for ends in mixtures if count <= _MOST_CORNERED else [[0] * count, [1] * count]:
                corner, exists = self._corner([condition, needed], itertools.cycle(ends or [0]))
                is_reached = and_(exists, corner.truth(condition))
                facts.append(or_(not_(is_reached), corner.truth(needed)))
            yield all_of(facts)

    def may_race(self, loads: Sequence[tuple[Block, Access]]) -> bool:
        """Whether one trip may write what another reads or writes."""
        for slot, (is_anywhere, accesses) in self.written.items():
            others = [*accesses, *(access for block, access in loads if block == slot)]
            pairs = itertools.product(accesses, others)
            if is_anywhere or not all(itertools.starmap(self._are_apart, pairs)):
                return True
        return False

    def _are_apart(self, first: Access, second: Access) -> bool:
        variables = filter(
            self.varies, variables_in(self.number, second.condition, *second.position)
        )
        other = Substitution({x: indices.variable(x.low, x.high, True) for x in variables})
        return self._is_impossible(
            first.condition,
            other.truth(second.condition),
            not_(indices.equal(self.number, other.integer(self.number))),
            indices.all_equal(first.position, map(other.integer, second.position)),
        )


def cell_place(run: Run, loop: Place, slot: Slot, position: Sequence[Integer]) -> Place:
    """Names one element of what a loop changes."""
    name, point = (slot, ()) if isinstance(slot, int) else ((slot.place.site,), slot.place.point)
    return Place(run.scalars.site(loop.site, "cell", name), (*loop.point, *point, *position))


def any_value(run: Run, loop: Place, slot: Slot, like: Value, number: Integer) -> Value:
    """Whatever the slot holds before the trip `number`."""
    if isinstance(like, Node):
        return run.scalars.opaque(like.type, cell_place(run, loop, slot, [number]))
    if isinstance(like, Buffer):
        return like
    if not isinstance(like, Tensor):
        raise UndecidedError("a loop carries a struct")

    def read(position: Sequence[Integer]) -> Node:
        return run.scalars.opaque(like.element, cell_place(run, loop, slot, [*position, number]))

    return Tensor(like.sizes, like.element, read)


def _lies_in(index: Integer, span: tuple[Integer, Integer]) -> Term:
    if span[0] == span[1]:
        return indices.equal(index, span[0])
    return and_(indices.at_most(span[0], index), indices.at_most(index, span[1]))


def _changes(new: Tensor, old: Tensor) -> list[Access] | None:
    """Where the two may differ. None if that is anywhere."""
    found: list[Access] = []
    seen, pending = {old}, [new]
    while pending:
        tensor = pending.pop()
        if tensor not in seen:
            seen.add(tensor)
            if not tensor.bases:
                return None
            found += tensor.writes()
            pending += tensor.bases
    return found
