"""Cheap bounds on whether operands can take more than one value.

The answer says whether an instruction's choices are made per pick. A proof may give the source too
few such picks and the target too many; a counterexample is replayed with the exact answer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fpsem.spec.choices import Chooser, differ
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.logic import and_, any_of
from fpsem.terms.term import Term, constant

_PROBES: list[Callable[[Term], Term]] = [
    lambda pick: constant(pick.sort, (1 << pick.width) - 1),  # as a float, a negative NaN
    lambda pick: constant(pick.sort, (1 << pick.width - 1) - 1),  # and a positive one
    lambda pick: constant(pick.sort, 0),
]


def possibly_several(chooser: Chooser, lanes: Sequence[Lane]) -> Term:
    return chooser.may_vary(lanes)


class SurelySeveral:
    """Compares the lanes under a few fixed picks."""

    def __init__(self) -> None:
        self._replaced: list[dict[Term, Term]] = [{} for _ in _PROBES]

    def __call__(self, chooser: Chooser, lanes: Sequence[Lane]) -> Term:
        def probe(index: int, lanes: Sequence[Lane]) -> Lanes:
            return chooser.replace_picks(lanes, _PROBES[index], self._replaced[index])

        # Two NaNs tell floats apart with no arithmetic, but no comparison tells them apart.
        integers = [lane for lane in lanes if isinstance(lane.term.sort, int)]
        differences = [
            *map(differ, probe(0, lanes), probe(1, lanes)),
            *map(differ, probe(0, integers), probe(2, integers)),
        ]
        return and_(chooser.may_vary(lanes), any_of(differences))
