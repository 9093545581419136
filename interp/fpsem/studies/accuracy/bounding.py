"""Proves a bound on the error by branch and bound: the box with the greatest bound is halved."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from fpsem.deadline import Deadline
from fpsem.studies.accuracy import reals
from fpsem.studies.accuracy.cells import Cell
from fpsem.studies.accuracy.choices import Window
from fpsem.studies.accuracy.differences import Algebra, Ranges, taylor_bound
from fpsem.studies.accuracy.domains import Domain
from fpsem.studies.accuracy.expressions import Reader, unless
from fpsem.studies.accuracy.intervals import ONE, ZERO
from fpsem.studies.accuracy.measuring import Meter, power_of_two, rounded_up, spacing
from fpsem.studies.accuracy.reals import Ball
from fpsem.studies.accuracy.roundoff import Box, Roundoff, first_order
from fpsem.terms.term import FALSE, postorder

_WORK = 250_000  # nodes, summed over all boxes
_CLOSE = 1.005  # a bound within this factor of an error that occurs is good enough
_STEPS_PER_INPUT = 150  # before progress is first judged
_PROGRESS = 0.99  # each doubling of the steps must shrink the bound to this share


class Proved(NamedTuple):
    bound: float  # may be infinite
    box: Box  # where it is greatest
    is_always_finite: bool


class _Leaf(NamedTuple):
    key: float  # the bound, negated
    age: int  # negated, so that among equals one box is followed to its end
    box: Box
    depth: int
    may_be_special: bool


class Bounder:
    def __init__(self, meter: Meter, windows: Sequence[Window]) -> None:
        self.meter = meter
        output, reader = meter.output, Reader(True, windows)
        self.target = unless(reader.read(output.unfinished), reader.read(output.value))
        reference = output.reference
        self.reference = reader.read(reference.data) if reference.op == "leaf" else reference
        self.voids = [reader.read(output.is_void), reader.read(output.reference_is_void)]
        self.order = postorder([self.target, self.reference, *self.voids])
        self._algebra = cache(Algebra)
        formats = [term.sort for term in meter.order if not isinstance(term.sort, int)]
        self._bits = 2 * max(format.precision for format in formats) + 80
        self._ages = itertools.count()

    def prove(self, deadline: Deadline) -> Proved:
        whole = {term: self.meter.question.domain(term) for term in self.meter.inputs}
        with reals.precision(max([self._bits, *(2 * term.width for term in whole)])):
            heap = [self._leaf(whole, 0, math.inf)]
            judged_at, before = _STEPS_PER_INPUT * min(len(whole), 4), math.inf
            for step in range(_WORK // (2 * len(self.order))):
                top = heap[0]
                if step == judged_at:
                    if math.inf > -top.key > before * _PROGRESS:
                        break
                    judged_at, before = 2 * step, -top.key
                halves = self._halves(top)
                if not halves or -top.key <= self.meter.floor * _CLOSE or deadline.passed:
                    break
                heapq.heappop(heap)
                for half in halves:
                    heapq.heappush(heap, self._leaf(half, top.depth + 1, -top.key))
        return Proved(-heap[0].key, heap[0].box, not any(leaf.may_be_special for leaf in heap))

    def _halves(self, leaf: _Leaf) -> list[Box]:
        open_inputs = [term for term, domain in leaf.box.items() if domain.size > 1]
        if not open_inputs:
            return []
        term = open_inputs[leaf.depth % len(open_inputs)]
        domain = leaf.box[term]
        last = _last_of_first_half(domain, self.meter.metric == "abs" and leaf.key > -math.inf)
        parts = domain._replace(high=last), domain._replace(low=last + 1)
        return [{**leaf.box, term: part} for part in parts]

    def _leaf(self, box: Box, depth: int, inherited: float) -> _Leaf:
        roundoff = Roundoff(self.order, box, self._algebra)
        known = roundoff.known
        target, reference = known[self.target], known[self.reference]
        may_be_special = any(known[void].ideal is not FALSE for void in self.voids) or any(
            cell is None or cell.may_be_special for cell in (target, reference)
        )
        if any(cell and cell.is_never_finite for cell in (target, reference)):
            bound = 0.0
        elif target is None or reference is None:
            bound = math.inf
        else:
            bound = self._bound(target, reference, roundoff.ranges)
        return _Leaf(-min(bound, inherited), -next(self._ages), box, depth, may_be_special)

    def _gap(self, target: Cell, reference: Cell, ranges: Ranges) -> tuple[Ball, Ball | None]:
        """Between the ideal values: as it is, and as a share of the reference's."""
        ideals = target.ideal, reference.ideal
        if ideals[0] is ideals[1] or self._algebra(*ideals).is_zero:
            return ZERO, ZERO
        algebra = self._algebra(*ideals)
        gaps = [algebra.bound(ranges, False), taylor_bound(*ideals, ranges)]
        gaps.append((target.range - reference.range).most)
        return min(gap for gap in gaps if gap is not None), algebra.bound(ranges, True)

    def _bound(self, target: Cell, reference: Cell, ranges: Ranges) -> float:
        metric, format = self.meter.metric, self.meter.output.format
        gap, share = self._gap(target, reference, ranges)
        least = reference.range.least
        unit = {"abs": ONE, "rel": least, "ulp": spacing(format, least)}[metric]
        # The most that the reference can be, in the metric's units.
        size = {"abs": reference.range.most, "rel": ONE, "ulp": power_of_two(format.precision)}

        def scaled(distance: Ball) -> Ball:
            return distance if distance == 0 else distance / unit

        def error_of(cell: Cell) -> float:
            distance = min(first_order(cell, reference), (cell.drift + reference.drift).upper())
            errors = [scaled(distance + gap), scaled((cell.range - reference.range).most)]
            if share is not None and reference.relative < 1:
                relative = cell.relative * (1 + share) + share + reference.relative
                relative /= 1 - reference.relative
                rest = cell.rest + reference.rest * (1 + relative)
                errors.append(relative * size[metric] + scaled(rest))
            return min(map(rounded_up, errors))

        bound = error_of(target)
        last = self.target
        if metric == "ulp" and target.unrounded and last.op == "rounded" and last.data[0] is format:
            # If the value lies in a higher binade than the reference, it can round to the power of
            # two between them.
            before = error_of(target.unrounded)
            bound = min(bound, max(rounded_up(ONE / 2 + before), 2 * before))
        return bound


def _last_of_first_half(domain: Domain, by_value: bool) -> int:
    """Signs come apart first. Halving by count sets a zero apart, and keeps binades whole."""
    if domain.low < 0 <= domain.high:
        return -1
    if by_value:
        return min(domain.between(0.5), domain.high - 1)
    if domain.low == 0 or domain.high == -1:
        return 0 if domain.low == 0 else -2
    middle = (domain.low + domain.high) // 2
    binade = domain.binade(middle)
    if binade.high < domain.high:
        return binade.high
    return binade.low - 1 if binade.low > domain.low else middle
