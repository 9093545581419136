"""Fills and copies whose length is not known, or is too great to spell out."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from fpsem.ir.program import Attribute
from fpsem.semantics.memory import access, pointers
from fpsem.semantics.memory.accesses import Tag
from fpsem.semantics.memory.bytes import Byte, no_provenance
from fpsem.semantics.memory.contents import Span
from fpsem.semantics.memory.pointers import PROVENANCE_BITS, Pointer, place_of
from fpsem.semantics.memory.state import Memory
from fpsem.spec.values import Lane
from fpsem.terms import bits
from fpsem.terms.logic import and_, any_of, or_
from fpsem.terms.term import FALSE, TRUE, Term

Gives = Callable[[Term, bool], Byte]
Attributes = Mapping[str, Attribute]


def filled(
    memory: Memory, to: Term, byte: Lane, size: Term, said: Attributes, guard: Term
) -> Memory:
    def gives(index: Term, is_pointer: bool) -> Byte:
        return Byte(*memory.blocks.chooser.pick_again([byte])[0], no_provenance())

    return _written(memory, to, size, gives, said, guard)


def copied(
    memory: Memory,
    to: Term,
    origin: Term,
    size: Term,
    is_poison: Term,
    said: Attributes,
    guard: Term,
) -> Memory:
    """All is read before anything is written."""
    before = memory

    def gives(index: Term, is_pointer: bool) -> Byte:
        there = pointers.moved(origin, bits.resize(index, origin.width - PROVENANCE_BITS))
        (byte,), _ = access.load(before, there, 1, said, TRUE, is_pointer)
        before.blocks.chooser.splits(byte.bits)
        (lane,) = before.blocks.chooser.pick_again([Lane(byte.bits, or_(is_poison, byte.poison))])
        return Byte(*lane, byte.provenance)

    for when, each in access.usable(memory, origin):
        tag = access.tag_of(memory, each, said)
        memory = access.noted(memory, each, size, tag, False, and_(guard, when))
    return _written(memory, to, size, gives, said, guard)


def may_copy_pointers(memory: Memory, origin: Term) -> Term:
    """Those that a promise speaks of, or into a local or a constant. No span follows them."""
    return any_of(
        when
        for when, each in access.usable(memory, origin)
        for history in [memory.region(each).history]
        if access.holds_followed(memory, history) or any(access.held_pointers(memory, history))
    )


def _written(
    memory: Memory, to: Term, size: Term, gives: Gives, said: Attributes, guard: Term
) -> Memory:
    for when, each in access.usable(memory, to):
        if (when := and_(guard, when)) is not FALSE:
            tag = access.tag_of(memory, each, said)
            memory = overwritten(memory, each, size, gives, tag, when)
            memory = access.noted(memory, each, size, tag, True, when)
    return memory


def overwritten(
    memory: Memory, pointer: Pointer, size: Term, gives: Gives, tag: Tag, guard: Term
) -> Memory:
    region = memory.region(pointer)
    history = (*region.history, Span(*place_of(pointer), size, gives, tag, guard))
    return memory.with_region(pointer.number, region._replace(history=history))
