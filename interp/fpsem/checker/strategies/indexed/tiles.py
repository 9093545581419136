"""Cuts a fold into runs of its steps, one for each step of a fold that has been tiled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fpsem.semantics.tensors.nodes import Fold, Node, Place, Position, Total
from fpsem.semantics.tensors.scalars import Scalars
from fpsem.terms import indices
from fpsem.terms.index_rewriting import all_atoms
from fpsem.terms.indices import Integer

_MOST_SIZES = 4  # that are tried for a tile, of those that its count allows


def outer_axis(fold: Fold) -> int:
    return next((axis for axis, extent in enumerate(fold.extents) if extent != 1), 0)


class Tile(Fold):
    """The steps whose index on the outer axis is one of the `size` from `first` on."""

    def __init__(
        self, scalars: Scalars, whole: Fold, first: Integer, size: Integer, is_first: bool
    ) -> None:
        self._whole, self._first, self._axis = whole, first, outer_axis(whole)
        extents = list(whole.extents)
        extents[self._axis] = indices.maximum(0, indices.minimum(size, extents[self._axis] - first))
        place = Place(scalars.site(whole.place.site, "tile"), (*whole.place.point, first, size))
        starts = whole.starts if is_first else self.any_totals((0,) * len(extents), "total")
        super().__init__(place, tuple(extents), starts, lambda _: [], self._step, "sequence")

    def _moved(self, position: Position) -> Position:
        return tuple(at + self._first if n == self._axis else at for n, at in enumerate(position))

    def _step(self, position: Position, totals: Sequence[Node], _: object) -> list[Node]:
        return self._whole.step(self._moved(position), totals)

    def any_totals(self, position: Position, role: str) -> list[Node]:
        return self._whole.any_totals(self._moved(position), role)


def likely_tilings(
    extent: Integer, last: Fold, numbers: Sequence[int]
) -> Iterator[list[tuple[Fold, Integer]]]:
    """Folds that end with `last`, each with the steps that one of its own may stand for.

    Each has one axis, and starts from the totals of the one before.
    """
    chain = [last]
    while len(chain[0].extents) == 1 and chain[0].order == "sequence":
        left = extent - sum(each.extents[0] for each in chain[1:])
        for size in dict.fromkeys(_likely_sizes(left, *chain[0].extents)):
            yield [(chain[0], size), *((each, 1) for each in chain[1:])]
        start = chain[0].starts[numbers[0]]
        if not isinstance(start, Total) or not all(
            n < len(start.fold.totals) and chain[0].starts[n] is start.fold.totals[n]
            for n in numbers
        ):
            return
        chain.insert(0, start.fold)


def _likely_sizes(extent: Integer, count: Integer) -> Iterator[Integer]:
    own = set(all_atoms(extent))
    yield from (x.parts[1] for x in all_atoms(count)[::-1] if x.kind == "quotient" and x not in own)
    if not isinstance(count, int):
        exact = indices.quotient(extent, count)
        yield exact if exact * count == extent else 1
    elif count > 0 and (most := indices.bounds(extent)[1]) > 0:
        least = -(-most // count)
        allowed = range(least, min((most - 1) // max(count - 1, 1), least + 4096) + 1)
        yield least
        yield from sorted(allowed, key=lambda x: (x & x - 1 > 0, x % 10 > 0))[:_MOST_SIZES]
