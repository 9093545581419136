"""What is known of each node of an expression over one box of inputs, and of its rounding."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from flint import arb

from fpsem.numerics.arithmetic import round_exact
from fpsem.numerics.formats import Format, Rounding
from fpsem.studies.accuracy import reals
from fpsem.studies.accuracy.intervals import UNIT, ZERO, Interval, UnboundedError
from fpsem.studies.accuracy.measuring import exponent_of, power_of_two, spacing
from fpsem.studies.accuracy.reals import Ball
from fpsem.terms.term import Term

NEAREST = (Rounding.NEAREST_EVEN, Rounding.NEAREST_AWAY)


@dataclass(slots=True, eq=False)
class Cell:
    """A node has an *actual* value, and an *ideal* one in which nothing is rounded.

    All that is said of it holds where the actual value is finite.
    """

    ideal: Term
    # Holds both values, and every value in between that rounding only some nodes would give.
    range: Interval
    drift: Ball = ZERO  # |actual - ideal| is at most this
    relative: Ball = ZERO  # and at most relative·|ideal| + rest
    rest: Ball = ZERO
    own: Ball = ZERO  # the part of the drift that does not come through `slopes`
    slopes: list[tuple[Cell, Interval]] = field(default_factory=list)
    digits: float = math.inf  # the most significant bits that the actual value has
    quantum: float = -math.inf  # the actual value is a multiple of 2^quantum
    may_be_nan: bool = False
    may_be_infinite: bool = False
    is_never_finite: bool = False
    addends: tuple[Cell, ...] = ()
    unrounded: Cell | None = None  # the operand, if this node rounds it to nearest

    @property
    def may_be_special(self) -> bool:
        return self.may_be_nan or self.may_be_infinite


def never_finite(ideal: Term, may_be_nan: bool = True, may_be_infinite: bool = True) -> Cell:
    return Cell(
        ideal, UNIT, may_be_nan=may_be_nan, may_be_infinite=may_be_infinite, is_never_finite=True
    )


def derived(
    ideal: Term, range: Interval, slopes: list[tuple[Cell, Interval]], own: Ball = ZERO
) -> Cell:
    """The drift follows from the mean value theorem."""
    slopes = [(operand, slope) for operand, slope in slopes if operand.drift > 0]
    drift = sum((slope.most * operand.drift for operand, slope in slopes), own).upper()
    return Cell(ideal, range, drift, ZERO, drift, own.upper(), slopes)


def with_relative(cell: Cell, relative: Ball, rest: Ball) -> Cell:
    """Unless the plain drift says more."""
    if rest < cell.drift:
        cell.relative, cell.rest = relative.upper(), rest.upper()
    return cell


def finest(format: Format, range: Interval) -> int:
    """Every float in the range is a multiple of two to this power."""
    return exponent_of(spacing(format, range.least))


def _largest(format: Format) -> Ball:
    return arb(reals.decoded(format, format.largest))


def _holds(format: Format, cell: Cell) -> bool:
    """Whether the actual value needs no rounding, overflow apart."""
    if cell.quantum < format.min_exponent - format.fraction_bits:
        return cell.digits <= format.precision and not _may_be_subnormal(format, cell)
    if cell.digits <= format.precision:
        return True
    return bool(cell.range.most <= power_of_two(int(cell.quantum) + format.precision))


def _may_be_subnormal(format: Format, cell: Cell) -> bool:
    return bool(cell.range.least < power_of_two(format.min_exponent))


def _outward(format: Format, range: Interval) -> Interval:
    low_step, high_step = (spacing(format, abs(end)) for end in (range.low, range.high))
    return Interval(
        (range.low / low_step).floor() * low_step, (range.high / high_step).ceil() * high_step
    )


def rounded(a: Cell, format: Format, mode: int | None) -> Cell:
    largest = _largest(format)
    may_overflow = a.range.most > largest
    if may_overflow and not (mode in NEAREST and format.has_nan):
        raise UnboundedError  # the result may be finite and any distance away
    if a.may_be_special and not format.has_nan:
        raise UnboundedError
    if a.range.least >= 2 * largest:
        return never_finite(a.ideal)
    if a.range.most == 0 or _holds(format, a):
        cell = replace(a, own=ZERO, slopes=[(a, UNIT)], addends=())
    else:
        cell = _inexact(a, format, mode, min(a.range.most, largest))
    cell.digits = min(a.digits, format.precision)
    cell.quantum = max(a.quantum, finest(format, cell.range))
    cell.may_be_infinite = format.is_ieee and (a.may_be_infinite or may_overflow)
    cell.may_be_nan = a.may_be_nan or (not format.is_ieee and (a.may_be_infinite or may_overflow))
    cell.unrounded = a if mode in NEAREST else None
    return cell


def _inexact(a: Cell, format: Format, mode: int | None, most: Ball) -> Cell:
    share = power_of_two(-1 if mode in NEAREST else 0)
    least_step = spacing(format, ZERO)
    # A power of two is not rounded, so the binade below it counts.
    is_power = most.man_exp()[0] == 1 and most == a.range.most
    error = share * spacing(format, most / 2 if is_power else most)
    unit = share * power_of_two(-format.fraction_bits)
    if a.digits <= format.precision:  # only underflow loses bits
        error, unit = share * least_step, ZERO
    if mode in NEAREST:
        error = min(error, a.range.most)
        # Either addend of a sum is a float that the sum could round to.
        for kept, lost in (a.addends, a.addends[::-1]) if a.addends else ():
            if _holds(format, kept) and kept.range.most <= _largest(format):
                error = min(error, lost.range.most)
    underflows = _may_be_subnormal(format, a) and a.quantum < exponent_of(least_step)
    cell = derived(a.ideal, _outward(format, a.range), [(a, UNIT)], error)
    rest = a.rest * (1 + unit) + (share * least_step if underflows else ZERO)
    return with_relative(cell, a.relative + unit * (1 + a.relative), rest)


def stepped(ideal: Term, a: Cell, format: Format, steps: Sequence[tuple[str, int]]) -> Cell:
    """Each step keeps the order of magnitudes, so long as none leaves the finite ones."""
    if a.may_be_special or a.range.holds_zero or a.range.most > _largest(format):
        raise UnboundedError
    ends = []
    for end, mode in ((a.range.least, Rounding.DOWNWARD), (a.range.most, Rounding.UPWARD)):
        significand, exponent = map(int, end.man_exp())
        size = round_exact(format, False, significand, exponent, mode)[0]
        for op, amount in steps:
            size = size + amount if op == "add" else size & amount
            if not 0 <= size <= format.largest:
                raise UnboundedError
        ends.append(arb(reals.decoded(format, size)))
    range = Interval(*ends)
    return Cell(ideal, range if a.range.low > 0 else -range, digits=format.precision)


def flushed(a: Cell, format: Format) -> Cell:
    if not _may_be_subnormal(format, a):
        return a
    error = min(power_of_two(format.min_exponent), a.range.most)
    cell = derived(a.ideal, a.range | Interval(ZERO, ZERO), [(a, UNIT)], error)
    cell.digits, cell.quantum = a.digits, a.quantum
    cell.may_be_nan, cell.may_be_infinite = a.may_be_nan, a.may_be_infinite
    return with_relative(cell, a.relative, a.rest + error)
