"""All that an execution changes, as one immutable value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fpsem.records import NamedTuple
from fpsem.terms.logic import if_, or_
from fpsem.terms.term import Term, constant

if TYPE_CHECKING:
    from fpsem.semantics.memory.state import Memory

STATUS_SORT = 5
VERSION_SORT = 32
Shape = tuple[object, ...]


class Store(NamedTuple):
    status: Term  # the flags raised since the last event
    events: int = 0  # how many there have been
    # For each kind of memory outside the program, the number of the last event that wrote it.
    versions: tuple[Term, ...] = ()
    modes: int = 0  # the number of the last event that may have changed the dynamic modes
    memory: Memory | None = None  # None if neither side has a pointer

    @staticmethod
    def initial() -> Store:
        return Store(constant(STATUS_SORT, 0))

    @property
    def shape(self) -> Shape:
        """The part that is not symbolic. Only stores of one shape can be joined."""
        return self.events, self.modes, *(self.memory.shape if self.memory else ())

    def join(self, guard: Term, other: Store) -> Store:
        """This store where `guard` holds, and `other` elsewhere."""
        assert self.shape == other.shape
        versions = (if_(guard, *both) for both in zip(self.versions, other.versions, strict=True))
        status = if_(guard, self.status, other.status)
        memory = self.memory and other.memory and self.memory.join(guard, other.memory)
        return self._replace(status=status, versions=tuple(versions), memory=memory)

    def raising(self, flags: Term) -> Store:
        return self._replace(status=or_(self.status, flags))

    def version(self, location: int) -> Term:
        return self.versions[location] if self.versions else constant(VERSION_SORT, 0)

    def after_event(self, writes: Sequence[Term], changes_modes: bool = False) -> Store:
        """`writes` says, for each kind of memory, whether the event wrote it."""
        now = constant(VERSION_SORT, self.events + 1)
        versions = tuple(if_(each, now, self.version(i)) for i, each in enumerate(writes))
        modes = self.events + 1 if changes_modes else self.modes
        return Store(constant(STATUS_SORT, 0), self.events + 1, versions, modes, self.memory)
