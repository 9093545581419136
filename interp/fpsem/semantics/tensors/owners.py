"""Guesses which trip of a loop writes at a position. `footprints` checks each guess."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from fpsem.records import NamedTuple
from fpsem.terms import indices
from fpsem.terms.index_rewriting import Substitution, variables_in
from fpsem.terms.indices import Atom, Integer
from fpsem.terms.logic import and_
from fpsem.terms.term import Term


class Owner(NamedTuple):
    """The trip `(weights . (position // tiles) - base) % period // stride`. None is no period."""

    weights: tuple[Integer, ...]
    base: Integer
    stride: Integer
    period: Integer | None
    tiles: tuple[int, ...] = ()

    @property
    def parts(self) -> tuple[Integer, ...]:
        return *self.weights, self.base, self.stride, self.period or 1

    @property
    def is_usable(self) -> Term:
        return and_(indices.less(0, self.stride), indices.less(0, self.period or 1))

    def of(self, position: Sequence[Integer]) -> Integer:
        tiled = [*map(indices.quotient, position, self.tiles)] or position
        offset = _weighed(self.weights, tiled) - self.base
        offset = indices.remainder(offset, self.period) if self.period else offset
        return indices.quotient(offset, self.stride)


def likely_owners(
    position: Sequence[Integer],
    sizes: Sequence[Integer],
    number: Integer,
    varies: Callable[[Atom], bool],
) -> Iterator[Owner]:
    """`position` is written by the trip `number`, which is a variable."""
    (own,) = variables_in(number)
    yield from _likely_owners(position, sizes, own, varies)
    inner = Substitution({x: 0 for x in variables_in(*position) if varies(x) and x is not own})
    corner = [inner.integer(index) for index in position]
    tiles = tuple(math.gcd(*indices.terms_of(index).values()) or 1 for index in corner)
    if max(tiles, default=1) > 1:  # loops over tiles may have been fused
        scaled = [*map(indices.quotient, corner, tiles)]
        yield from (x._replace(tiles=tiles) for x in _likely_owners(scaled, sizes, own, varies))


def _likely_owners(
    position: Sequence[Integer], sizes: Sequence[Integer], own: Atom, varies: Callable[[Atom], bool]
) -> Iterator[Owner]:
    for weights in dict.fromkeys(_weightings(position, sizes, varies)):
        offset = _weighed(weights, position)
        variables = [each for each in variables_in(offset) if varies(each)]
        if own not in variables:
            continue
        zeros: dict[Atom, Integer] = dict.fromkeys(variables, 0)
        base = Substitution(zeros).integer(offset)
        strides = {x: Substitution(zeros | {x: 1}).integer(offset) - base for x in variables}
        stride = strides.pop(own)
        if indices.bounds(stride)[1] < 0:  # the loop goes backwards
            flipped = tuple(-each for each in weights)
            yield Owner(flipped, -base, -stride, None)
            yield Owner(flipped, stride + 1 - base, -stride, None)
            continue
        wider = [
            each for each in dict.fromkeys(strides.values()) if indices.bounds(each - stride)[1] > 0
        ]
        yield from (Owner(weights, base, stride, period) for period in (None, *wider))


def _weighed(weights: Sequence[Integer], position: Sequence[Integer]) -> Integer:
    return sum(weight * index for weight, index in zip(weights, position, strict=True))


def _weightings(
    position: Sequence[Integer], sizes: Sequence[Integer], varies: Callable[[Atom], bool]
) -> Iterator[tuple[Integer, ...]]:
    """Each axis alone, with multiples of the others that cancel its quotients; then row-major."""
    axes = range(len(position))
    rows: list[tuple[Integer, ...]] = [tuple(int(a == b) for b in axes) for a in axes]
    plain = list(rows)
    for pivot in axes:
        terms = indices.terms_of(_weighed(rows[pivot], position))
        quotients = [
            atoms[0]
            for atoms, factor in terms.items()
            if len(atoms) == 1 and factor == 1 and atoms[0].kind == "quotient"
            if any(map(varies, variables_in(*atoms[0].parts)))
        ]
        for atom in quotients[:1]:
            for other in axes[pivot + 1 :]:
                value = _weighed(rows[other], position)
                at_one, at_zero = (Substitution({atom: x}).integer(value) for x in (1, 0))
                pairs = zip(rows[other], rows[pivot], strict=True)
                rows[other] = tuple(a - (at_one - at_zero) * b for a, b in pairs)
    yield from (new for new, old in zip(rows[::-1], plain[::-1], strict=True) if new != old)
    yield from plain
    yield tuple(indices.product(sizes[axis + 1 :]) for axis in axes)
