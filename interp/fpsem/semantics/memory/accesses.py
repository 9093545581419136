"""The accesses that an execution has made, and which of them may not overlap."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from fpsem.ir.aliasing import scopes_exclude, types_exclude
from fpsem.records import NamedTuple
from fpsem.semantics.memory.pointers import Place
from fpsem.terms.logic import and_, any_of, if_, or_
from fpsem.terms.term import FALSE, TRUE, Term, constant

T = TypeVar("T")


class Tag(NamedTuple):
    """What an access promises about others."""

    marks: int = 0  # of its pointer
    open: int = 0  # the marks of all the parameters and calls that it is made under
    exclusive: int = 0  # those of them that are noalias
    types: tuple[str, ...] = ()
    scopes: tuple[str, ...] = ()
    noalias: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def excludes(a: Tag, b: Tag) -> bool:
    """Whether it is undefined for the two to overlap, if one of them writes."""
    return bool(
        (a.marks ^ b.marks) & a.exclusive & b.exclusive
        or (a.types and b.types and types_exclude(a.types, b.types))
        or (a.scopes and b.noalias and scopes_exclude(a.scopes, b.noalias))
        or (b.scopes and a.noalias and scopes_exclude(b.scopes, a.noalias))
    )


class Kind(NamedTuple):
    place: Place
    tag: Tag
    writes: bool
    length: Term | None = None  # of a span, which is recorded by its first byte alone


# For each kind, by offset, when a byte has been accessed so.
Accesses = Mapping[Kind, Mapping[int, Term]]


def recorded(accesses: Accesses, kind: Kind, offsets: range, guard: Term) -> Accesses:
    known = accesses.get(kind, {})
    more = {at: or_(known.get(at, FALSE), guard) for at in offsets if known.get(at) is not TRUE}
    return {**accesses, kind: {**known, **more}} if more else accesses


def join(guard: Term, ours: Accesses, theirs: Accesses) -> Accesses:
    if ours is theirs:
        return ours
    found = {}
    for kind in {**ours, **theirs}:
        a, b = ours.get(kind, {}), theirs.get(kind, {})
        found[kind] = (
            a
            if a is b
            else {at: if_(guard, a.get(at, FALSE), b.get(at, FALSE)) for at in {**a, **b}}
        )
    return found


def runs(values: Mapping[int, T]) -> Iterator[tuple[int, int, T]]:
    """The start, the length and the value of each stretch of neighbours with one value."""
    start, length = 0, 0
    for at in sorted(values):
        if length and (at != start + length or values[at] != values[start]):
            yield start, length, values[start]
            length = 0
        start, length = start if length else at, length + 1
    if length:
        yield start, length, values[start]


def stretches(kind: Kind, guards: Mapping[int, Term]) -> Iterator[tuple[int, Term, Term]]:
    """The start, the length and the guard of each."""
    if kind.length:
        return ((start, kind.length, guard) for start, guard in guards.items())
    return ((start, constant(64, length), guard) for start, length, guard in runs(guards))


def overlap(
    accesses: Accesses, counts: Callable[[Kind], bool], place: Place, at: int, size: int | Term
) -> Term:
    """Whether one of these bytes has been accessed in a way that counts."""
    found = FALSE
    for kind, guards in accesses.items():
        if found is TRUE or not counts(kind):
            continue
        if kind.length or isinstance(size, Term):
            own = size if isinstance(size, Term) else constant(64, size)
            for start, extent, guard in stretches(kind, guards):
                meets = place.spans_meet(at, own, kind.place, start, extent)
                found = or_(found, and_(guard, meets))
            continue
        offsets = range(at, at + size)
        if kind.place == place:
            found = or_(found, any_of(dict.fromkeys([guards.get(at, FALSE) for at in offsets])))
            continue
        for start, length, guard in runs(guards):
            meets = place.meets(offsets.start, len(offsets), kind.place, start, length)
            found = or_(found, and_(guard, meets))
    return found
