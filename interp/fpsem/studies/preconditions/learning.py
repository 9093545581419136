"""Guesses a clause that covers many values that work and none that fails. It is not trusted."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence

from fpsem.deadline import Deadline
from fpsem.records import NamedTuple
from fpsem.studies.preconditions.conditions import (
    Clause,
    Point,
    Property,
    Variable,
    bounded,
    covers,
    in_classes,
)

_MOST_SEEDS = 12


class Box(NamedTuple):
    """For each variable, its classes, and its least and greatest rank if it has bounds."""

    properties: Clause
    classes: tuple[int, ...]
    lows: tuple[int | None, ...]
    highs: tuple[int | None, ...]

    @property
    def size(self) -> int:
        """Bounds count for more, since they can be made to fit anything."""
        ends = ({low, high} - {None} for low, high in zip(self.lows, self.highs, strict=True))
        return len(self.properties) + 2 * sum(map(len, ends))


def _with(items: tuple[int | None, ...], at: int, item: int | None) -> tuple[int | None, ...]:
    return (*items[:at], item, *items[at + 1 :])


class Learner:
    def __init__(
        self, variables: Sequence[Variable], properties: Sequence[Property], has_bounds: bool
    ) -> None:
        self.variables, self._properties, self._has_bounds = variables, properties, has_bounds
        self.good: list[Point] = []
        self.bad: list[Point] = []

    def clause_of(self, box: Box) -> Clause:
        """Without the classes that the rest of it rules out, or leaves in, anyway."""
        found = list(box.properties)
        for at, variable in enumerate(self.variables):
            low, high = box.lows[at], box.highs[at]
            ends = {"eq": low} if low == high else {"ge": low, "le": high}
            found += [bounded(variable, at, *end) for end in ends.items() if end[1] is not None]  # type: ignore[arg-type]
        admitted = [point for point in (*self.good, *self.bad) if covers(tuple(found), point)]
        for at, variable in enumerate(self.variables):
            if any(not variable.class_of(point[at]) & box.classes[at] for point in admitted):
                found.append(in_classes(variable, at, box.classes[at]))
        return tuple(found)

    def boxes(self, wanted: Sequence[Point], deadline: Deadline) -> list[tuple[Box, int]]:
        """Each with the number of `wanted` points that it covers. The best comes first."""
        found: dict[Box, int] = {}
        reached: set[tuple[Clause, bool, Point]] = set()
        seeds = wanted[:: max(1, len(wanted) // _MOST_SEEDS)]
        for seed, has_bounds in itertools.product(seeds, (False, True)[: 1 + self._has_bounds]):
            true = [each for each in self._properties if each.holds(seed)]
            for properties in _few_of(true, 1 if has_bounds else 2):
                deadline.check()
                if (properties, has_bounds, seed) in reached:
                    continue
                if box := self._grown(seed, properties, has_bounds):
                    inside = [p for p in wanted if covers(properties, p) and self._has(box, p)]
                    reached.update((properties, has_bounds, point) for point in inside)
                    found[box] = len(inside)
        return sorted(found.items(), key=lambda each: (-each[1] / (8 + each[0].size), each[0].size))

    def _has(self, box: Box, point: Point) -> bool:
        for variable, lane, classes, low, high in zip(self.variables, point, *box[1:], strict=True):
            if not variable.class_of(lane) & classes:
                return False
            if low is not None or high is not None:
                rank = variable.rank(lane)
                is_within = (low is None or low <= rank) and (high is None or rank <= high)
                if not (is_within and variable.is_ordered(lane)):
                    return False
        return True

    def _grown(self, seed: Point, properties: Clause, has_bounds: bool) -> Box | None:
        good, bad = ([p for p in each if covers(properties, p)] for each in (self.good, self.bad))
        pairs = list(zip(self.variables, seed, strict=True))
        ranks = tuple(
            v.rank(lane) if has_bounds and v.is_ordered(lane) else None for v, lane in pairs
        )
        box = Box(properties, tuple(v.class_of(lane) for v, lane in pairs), ranks, ranks)

        def is_clean(box: Box) -> bool:
            return not any(self._has(box, point) for point in bad)

        def distance(point: Point) -> int:
            return sum(abs(v.rank(a) - v.rank(b)) for (v, a), b in zip(pairs, point, strict=True))

        if not is_clean(box):
            return None
        for point in sorted(good, key=distance):
            if not self._has(box, point) and is_clean(wider := self._reaching(box, point)):
                box = wider
        for at, side in itertools.product(range(len(seed)), ("lows", "highs")):
            if is_clean(wider := box._replace(**{side: _with(getattr(box, side), at, None)})):  # type: ignore[arg-type]
                box = wider
        return box

    def _reaching(self, box: Box, point: Point) -> Box:
        pairs = list(zip(self.variables, point, strict=True))

        def ends(old: Sequence[int | None], pick: Callable[..., int]) -> tuple[int | None, ...]:
            return tuple(
                pick(end, v.rank(lane)) if end is not None and v.is_ordered(lane) else None
                for end, (v, lane) in zip(old, pairs, strict=True)
            )

        classes = (
            mask | v.class_of(lane) for mask, (v, lane) in zip(box.classes, pairs, strict=True)
        )
        return Box(box.properties, tuple(classes), ends(box.lows, min), ends(box.highs, max))

    def gaps(self, box: Box) -> Iterator[tuple[Point, int, int]]:
        """Beyond each bound, the nearest point that fails, with the variable and the bound."""
        for at, side in itertools.product(range(len(self.variables)), ("lows", "highs")):
            variable, end = self.variables[at], getattr(box, side)[at]
            if end is None or box.properties:
                continue
            open = box._replace(**{side: _with(getattr(box, side), at, None)})  # type: ignore[arg-type]
            beyond = [p for p in self.bad if self._has(open, p) and variable.is_ordered(p[at])]
            distances = {point: abs(variable.rank(point[at]) - end) for point in beyond}
            if distances and min(distances.values()) > 1:
                yield min(distances, key=distances.__getitem__), at, end


def _few_of(properties: Collection[Property], most: int) -> Iterator[Clause]:
    for count in range(most + 1):
        yield from itertools.combinations(properties, count)
