"""Carries ranges and rounding errors forward through an expression, over one box of inputs."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from flint import arb, fmpq

from fpsem.studies.accuracy import cells, intervals, reals
from fpsem.studies.accuracy.cells import Cell, derived, never_finite, with_relative
from fpsem.studies.accuracy.differences import Algebra
from fpsem.studies.accuracy.domains import Domain, every_finite
from fpsem.studies.accuracy.expressions import CONNECTIVES, leaf, node, number
from fpsem.studies.accuracy.intervals import ONE, SIGNED_UNIT, UNIT, ZERO, Interval, UnboundedError
from fpsem.studies.accuracy.measuring import power_of_two
from fpsem.studies.accuracy.reals import Ball
from fpsem.terms.logic import if_, truth
from fpsem.terms.rewrite import rebuild, substitute
from fpsem.terms.term import FALSE, TRUE, Term, intern

Box = Mapping[Term, Domain]
_SHORT = 60  # nodes, among which algebra on every sum costs little
# These give an infinity or a NaN of an infinity.
_KEEP_INFINITY = frozenset(
    [*reals.DOMAINS, "cbrt", "sin", "cos", "tan", "sinpi", "cospi", "sinh", "cosh", "asinh"]
)


class Test(NamedTuple):
    """A truth. Where the box decides it, `ideal` is a constant."""

    ideal: Term
    is_stable: bool = True  # the actual truth is the ideal one
    actual: Term = FALSE  # the same over the actual operands, with what is decided put in


def _decided(holds: bool) -> Test:
    return Test(truth(holds), True, truth(holds))


class Roundoff:
    """Maps each node to a `Cell` or a `Test`, or to None if nothing is known of it."""

    def __init__(
        self, order: Sequence[Term], box: Box, algebra: Callable[[Term, Term], Algebra]
    ) -> None:
        self.box, self.algebra = box, algebra
        self.is_short = len(order) <= _SHORT
        self.known: dict[Term, Any] = {}
        self.ranges: dict[Term, Interval] = {}  # of ideal expressions
        for term in order:
            try:
                found = self.known[term] = self._apply(term, [self.known[a] for a in term.args])
            except UnboundedError:
                self.known[term] = None
                continue
            if isinstance(found, Cell) and not found.is_never_finite:
                self.ranges.setdefault(found.ideal, found.range)

    def _gap(self, a: Cell, b: Cell) -> Ball:
        """The most by which two ideal values differ."""
        plain = (a.range - b.range).most
        found = self.algebra(a.ideal, b.ideal).bound(self.ranges, False)
        return plain if found is None else min(found, plain)

    def _between(self, low: Cell, high: Cell) -> Cell:
        if low.may_be_special or high.may_be_special:
            raise UnboundedError
        middle = node("product", node("sum", low.ideal, high.ideal), number(0.5))
        reach = max(low.drift, high.drift) + self._gap(low, high) / 2
        return derived(middle, low.range | high.range, [], reach)

    def _cancelled(self, cell: Cell) -> Cell:
        """Intervals cannot see that (x + y) - x is y."""
        if exact := self.algebra(cell.ideal, number(0.0)).range(self.ranges):
            near = exact + Interval(-cell.drift, cell.drift)
            cell.range = Interval(max(cell.range.low, near.low), min(cell.range.high, near.high))
        return cell

    def _apply(self, term: Term, args: list[Any]) -> Cell | Test:
        op = term.op
        if op == "constant":
            return _decided(term.data)
        if op == "leaf":
            return Test(term, True, term) if term.sort == 1 else self._leaf(term)
        if op == "if" and args[0] and args[0].ideal.op == "constant":
            if (arm := args[1 if args[0].ideal.data else 2]) is None:
                raise UnboundedError
            return arm  # type: ignore[no-any-return]
        if term.sort == 1:
            return self._test(term, args)
        if op == "unknown" or None in args:
            raise UnboundedError
        if op == "if":
            return self._select(term, *args)
        if op == "apart":
            return args[0]  # type: ignore[no-any-return]
        if op == "between":
            return self._between(*args)
        if op == "stepped":
            opaque, steps = term.data
            return cells.stepped(leaf(opaque), args[0], opaque.format, steps)
        cell = _operate(term, args)
        may_cancel = op == "sum" and cell.range.holds_zero and not cell.is_never_finite
        return self._cancelled(cell) if may_cancel and self.is_short else cell

    def _leaf(self, term: Term) -> Cell:
        data = term.data
        if data.op == "constant":
            value = reals.decoded(data.sort, data.data)
            if not reals.is_finite(value):
                return never_finite(term, math.isnan(value), math.isinf(value))
            significand, exponent = arb(value).man_exp()
            cell = Cell(term, intervals.point(arb(value)))
            cell.digits, cell.quantum = max(1, significand.bit_length()), int(exponent)
            return cell
        domain = self.box.get(data) or self._integers(data)
        ends = (reals.decoded(data.sort, domain.encoding(end)) for end in domain[1:])
        range = intervals.hull(map(arb, ends))
        if isinstance(data.sort, int):
            if domain.high >> data.width - 1 > 0:  # given as unsigned, so that it wraps
                range = Interval(-power_of_two(data.width - 1), power_of_two(data.width - 1))
            return Cell(term, range, quantum=0)
        return Cell(term, range, digits=data.sort.precision, quantum=cells.finest(data.sort, range))

    def _integers(self, term: Term) -> Domain:
        if not isinstance(term.sort, int):
            raise UnboundedError
        if term.op != "zero_extend":
            return every_finite(term.sort)
        inner = self.box.get(term.args[0])
        if inner and inner.low >= 0:
            return inner._replace(sort=term.sort)
        return Domain(term.sort, 0, (1 << term.args[0].width) - 1)

    def _test(self, term: Term, args: list[Any]) -> Test:
        if term.op in CONNECTIVES or term.op == "if":
            ideal, actual = (rebuild(term, tuple(a[part] for a in args)) for part in (0, 2))
            if actual.op == "constant":
                return _decided(actual.data)
            if ideal.op == "constant":  # as a < b and not a' < b', with a and a' ideally equal
                return Test(term, False, actual)
            return Test(ideal, all(arg.is_stable for arg in args), actual)
        if None in args:
            return Test(term, False, term)
        holds = self._decide(term, args)
        if holds is not None:
            return _decided(holds)
        is_stable = all(arg.drift == 0 and not arg.may_be_special for arg in args)
        is_stable &= term.op != "negative" or bool(term.data)
        ideal = intern(term.op, 1, tuple(arg.ideal for arg in args), term.data)
        return Test(ideal, is_stable, term)

    def _decide(self, term: Term, args: list[Cell]) -> bool | None:
        a, b = args[0], args[-1]
        if term.op in ("undefined", "infinite"):
            may, other = a.may_be_nan, a.may_be_infinite
            if term.op == "infinite":
                may, other = other, may
            return False if not may else True if a.is_never_finite and not other else None
        if term.op == "negative":
            if term.data and term.args[0].data in self.box:
                domain = self.box[term.args[0].data]
                return True if domain.high < 0 else False if domain.low >= 0 else None
            return None if a.may_be_special or a.range.holds_zero else bool(a.range.high < 0)
        x, y = _extent(a), _extent(b)
        if x is None or y is None:
            return None
        if term.op == "less":
            return True if x[1] < y[0] else False if x[0] >= y[1] else None
        if x[1] < y[0] or y[1] < x[0]:
            return False
        return True if a is b or x[0] == x[1] == y[0] == y[1] else None

    def _select(self, term: Term, test: Test, a: Cell, b: Cell) -> Cell:
        """Errors that came before are not followed through it, but summed up."""
        if a.is_never_finite and b.is_never_finite:
            return never_finite(term)
        if a.is_never_finite or b.is_never_finite:
            # Wherever the result is finite, it is the other arm.
            taken = b if a.is_never_finite else a
            cell = _either(taken.ideal, taken, taken)
            cell.may_be_nan = cell.may_be_infinite = True
            return cell
        if a.ideal is b.ideal or self.algebra(a.ideal, b.ideal).is_zero:
            return _either(a.ideal, a, b)
        if _is_chosen(test.actual):
            cell = _either(b.ideal, a, b)
            cell.drift = max(b.drift, (a.drift + self._gap(a, b)).upper())
            cell.relative, cell.rest, cell.own = ZERO, cell.drift, cell.drift
            return cell
        cell = _either(if_(test.ideal, a.ideal, b.ideal), a, b)
        extreme = _extreme(term, test) if not cell.may_be_special else None
        if extreme:
            cell.range = Interval(
                extreme(a.range.low, b.range.low), extreme(a.range.high, b.range.high)
            )
        if not test.is_stable:
            if not extreme:
                cell.drift = (a.range - b.range).most.max(cell.drift).upper()
            cell.relative, cell.rest, cell.own = ZERO, cell.drift, cell.drift
        return cell


def _is_chosen(truth: Term) -> bool:
    """Whether it turns on a choice, so that the ideal value may as well be either arm's."""
    pending = [truth]
    for term in pending:
        if term.op == "leaf":
            own = (each for each in (term.data, *term.data.args) if each.op == "variable")
            if any(each.data.kind != "argument" for each in own):
                return True
        pending += term.args if term.op in CONNECTIVES and len(pending) < _SHORT else ()
    return False


def _extent(cell: Cell) -> tuple[Ball, Ball] | None:
    """The ends of all that a value may be, if it is no NaN."""
    if not cell.may_be_special:
        return cell.range.low, cell.range.high
    if cell.is_never_finite and cell.ideal.op == "leaf" and not cell.may_be_nan:
        constant = cell.ideal.data
        if constant.op == "constant":
            return (arb(reals.decoded(constant.sort, constant.data)),) * 2
    return None


def _either(ideal: Term, a: Cell, b: Cell) -> Cell:
    drift = max(a.drift, b.drift)
    return Cell(
        ideal,
        a.range | b.range,
        drift,
        max(a.relative, b.relative),
        max(a.rest, b.rest),
        drift,
        digits=max(a.digits, b.digits),
        quantum=min(a.quantum, b.quantum),
        may_be_nan=a.may_be_nan or b.may_be_nan,
        may_be_infinite=a.may_be_infinite or b.may_be_infinite,
    )


def _extreme(term: Term, test: Test) -> Callable[[Ball, Ball], Ball] | None:
    """`min` or `max`, if that is what a selection makes of its arms."""
    _, a, b = term.args
    less, greater = intern("less", 1, (a, b)), intern("less", 1, (b, a))
    unequal = {intern("same", 1, pair): FALSE for pair in ((a, b), (b, a))}
    takes_first = [
        substitute(test.actual, {less: below, greater: above, **unequal})
        for below, above in ((TRUE, FALSE), (FALSE, TRUE))
    ]
    return min if takes_first == [TRUE, FALSE] else max if takes_first == [FALSE, TRUE] else None


def _operate(term: Term, args: list[Cell]) -> Cell:
    op, a = term.op, args[0]
    absorbing = args[1:] if op == "quotient" else []
    if op == "call" and term.data not in _KEEP_INFINITY:
        absorbing = args
    if any(arg.may_be_infinite for arg in absorbing):
        raise UnboundedError
    if op == "call" and len(args) == 2 and any(arg.may_be_nan for arg in args):
        raise UnboundedError
    if op == "rounded" and not a.is_never_finite:
        return cells.rounded(a, *term.data)
    if op == "rounded" and not term.data[0].has_nan:
        raise UnboundedError
    if op == "flushed":
        return a if a.is_never_finite else cells.flushed(a, term.data)
    if any(arg.is_never_finite for arg in args):
        return never_finite(term)
    ideal = node(op, *[arg.ideal for arg in args], data=term.data)
    cell = _call(ideal, args) if op == "call" else _RULES[op](ideal, *args)
    if any(arg.may_be_special for arg in args):
        cell.may_be_nan = True
        cell.may_be_infinite |= any(arg.may_be_infinite for arg in args)
    return cell


def _sum(ideal: Term, a: Cell, b: Cell) -> Cell:
    cell = derived(ideal, a.range + b.range, [(a, UNIT), (b, UNIT)])
    cell.quantum, cell.addends = min(a.quantum, b.quantum), (a, b)
    if min(a.range.low, b.range.low) >= 0 or max(a.range.high, b.range.high) <= 0:
        return with_relative(cell, max(a.relative, b.relative), a.rest + b.rest)
    return cell


def _product(ideal: Term, a: Cell, b: Cell) -> Cell:
    range = a.range.power(2) if a is b else a.range * b.range
    cell = derived(ideal, range, [(a, b.range), (b, a.range)])
    cell.quantum = a.quantum + b.quantum
    cell.digits = max(a.digits, b.digits) if 1 in (a.digits, b.digits) else a.digits + b.digits
    rest = a.rest * b.range.most + b.rest * a.range.most * (1 + a.relative)
    return with_relative(cell, a.relative + b.relative + a.relative * b.relative, rest)


def _quotient(ideal: Term, a: Cell, b: Cell) -> Cell:
    if b.range.most == 0:
        return never_finite(ideal)
    inverse = UNIT / b.range
    range = a.range / b.range
    cell = derived(ideal, range, [(a, inverse), (b, -(range * inverse))])
    if b.digits == 1 and b.range.is_point:  # a power of two
        cell.digits, cell.quantum = a.digits, a.quantum - int(b.range.low.man_exp()[1])
    below = b.relative + b.rest / b.range.least
    if not below < 1:
        return cell
    return with_relative(cell, (a.relative + below) / (1 - below), a.rest / b.range.least)


def _copy(ideal: Term, a: Cell, range: Interval, slope: Interval) -> Cell:
    cell = derived(ideal, range, [(a, slope)])
    cell.relative, cell.rest, cell.digits, cell.quantum = a.relative, a.rest, a.digits, a.quantum
    return cell


def _magnitude(ideal: Term, a: Cell) -> Cell:
    if a.range.low >= 0:
        return _copy(a.ideal, a, a.range, UNIT)
    if a.range.high <= 0:
        return _copy(node("negation", a.ideal), a, -a.range, -UNIT)
    return _copy(ideal, a, abs(a.range), SIGNED_UNIT)


def _whole(ideal: Term, a: Cell) -> Cell:
    if not a.range.most < power_of_two(1 << 14):
        raise UnboundedError
    tiny = power_of_two(-2)  # all numbers of one sign below it round alike
    ends = [end.sgn() * max(abs(end), tiny) for end in (a.range.low, a.range.high)]
    low, high = (arb(reals.whole(fmpq(end.fmpq()), ideal.data)) for end in ends)
    if low == high and abs(low) < 1 << 53:
        return Cell(number(float(low) + 0.0), Interval(low, high), quantum=0)
    cell = derived(ideal, Interval(low, high), [], a.drift + ONE if a.drift > 0 else ZERO)
    cell.quantum = 0
    return cell


def _call(ideal: Term, args: list[Cell]) -> Cell:
    name, a = ideal.data, args[0]
    least, most = reals.DOMAINS.get(name, (-math.inf, math.inf))
    at_pole = name.startswith("log") and a.range.high == least
    if a.range.high < least or a.range.low > most or at_pole:
        return never_finite(ideal)
    if name == "sqrt":
        return _root(ideal, a)
    ranges = [arg.range for arg in args]
    range = intervals.apply(name, *ranges)
    if all(arg.drift == 0 for arg in args):
        return Cell(ideal, range)
    return derived(ideal, range, [*zip(args, intervals.slopes(name, range, *ranges), strict=True)])


def _root(ideal: Term, a: Cell) -> Cell:
    """The ideal root of a negative number counts as zero."""
    range = intervals.apply("sqrt", Interval(max(a.range.low, ZERO), a.range.high))
    # |√x - √y| ≤ √|x - y| needs no slope, which is steep near zero.
    cell = derived(ideal, range, [], a.drift.sqrt())
    rest = a.rest.sqrt().upper()
    if range.low > 0:
        sloped = derived(ideal, range, [(a, intervals.slopes("sqrt", range, a.range)[0])])
        cell = sloped if sloped.drift <= cell.drift else cell
        rest = min(rest, (a.rest / range.low).upper())
    cell.may_be_nan = bool(a.range.low < 0)
    if cell.may_be_nan or not a.relative < 1:
        return cell
    return with_relative(cell, a.relative / (1 + (1 - a.relative).sqrt()), rest)


_RULES: dict[str, Callable[..., Cell]] = {
    "sum": _sum,
    "product": _product,
    "quotient": _quotient,
    "negation": lambda ideal, a: _copy(ideal, a, -a.range, -UNIT),
    "magnitude": _magnitude,
    "whole": _whole,
}


def first_order(plus: Cell, minus: Cell) -> Ball:
    """Bound the drift of a difference by each node's own error times the slope from it.

    Slopes are taken over whole ranges, so no term of higher order is left over.
    """
    order, seen = [], set()
    pending = [(plus, False), (minus, False)]
    while pending:
        cell, is_done = pending.pop()
        if is_done:
            order.append(cell)
        elif cell not in seen:
            seen.add(cell)
            pending += [(cell, True), *((operand, False) for operand, _ in cell.slopes)]
    weights = {} if plus is minus else {plus: UNIT, minus: -UNIT}
    total = ZERO
    for cell in reversed(order):
        if (weight := weights.get(cell)) is None:
            continue
        total += weight.most * cell.own
        for operand, slope in cell.slopes:
            share = weight if slope is UNIT else weight * slope
            weights[operand] = weights[operand] + share if operand in weights else share
    return total.upper()
