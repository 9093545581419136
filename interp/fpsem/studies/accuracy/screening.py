"""Compiles an upper bound on the error of each execution, from a reference enclosed in doubles.

The loop only says where to look. An execution that may be the worst, or that the enclosure cannot
settle, is then measured exactly.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.numerics.formats import Format
from fpsem.solve.sweep import host, library
from fpsem.solve.sweep.host import absolute, at_most, double, less, maximum, minimum, negate
from fpsem.solve.sweep.kernel import this_processor
from fpsem.solve.sweep.native import MOST_PRECISION, Translation, to_whole
from fpsem.solve.sweep.scan import Scanner
from fpsem.studies.accuracy.expressions import CONNECTIVES
from fpsem.studies.accuracy.intervals import DECREASING, INCREASING
from fpsem.studies.accuracy.measuring import CLASSES, Meter
from fpsem.studies.accuracy.reals import DOMAINS
from fpsem.terms import bits
from fpsem.terms.logic import all_of, and_, any_of, if_, not_, or_
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import FALSE, TRUE, Term, constant, postorder

# Marks. The others are one for each kind of special input.
CRAMPED, AWAKE, DOUBT, COMPARED = 1, 2, 4, 8
_FIRST_KIND = 16
_TINY = 2.0**-900  # covers whatever underflow loses


class _Value(NamedTuple):
    """A NaN if `is_nan`, or else from `low` to `high`; but nothing is known if `doubt`.

    It is infinite only if both ends are. A truth is `low`.
    """

    low: Term
    high: Term
    is_nan: Term = FALSE
    doubt: Term = FALSE


def _lowered(a: Term, error: float = 2.0**-52) -> Term:
    a = minimum(a, double(sys.float_info.max))
    return host.subtract(a, host.apply("fused", absolute(a), double(error), double(_TINY)))


def _raised(a: Term, error: float = 2.0**-52) -> Term:
    return negate(_lowered(negate(a), error))


def _sum_below(a: Term, b: Term) -> Term:
    """Knuth's two-sum shows whether the sum was rounded up, so an exact one stays exact."""
    total = host.add(a, b)
    of_b = host.subtract(total, a)
    error = host.add(host.subtract(a, host.subtract(total, of_b)), host.subtract(b, of_b))
    return if_(at_most(double(0.0), error), total, _lowered(total))


def _sum_above(a: Term, b: Term) -> Term:
    return negate(_sum_below(negate(a), negate(b)))


def _is_point(a: _Value) -> Term:
    return TRUE if a.low is a.high else host.equal(a.low, a.high)


def _is_infinite(a: _Value) -> Term:
    return or_(host.equal(a.low, double(math.inf)), host.equal(a.high, double(-math.inf)))


def _holds_zero(a: _Value) -> Term:
    return and_(at_most(a.low, double(0.0)), at_most(double(0.0), a.high))


def _is_zero(a: _Value) -> Term:
    return and_(_is_point(a), host.equal(a.low, double(0.0)))


def _least_size(a: _Value) -> Term:
    return maximum(maximum(a.low, negate(a.high)), double(0.0))


def _magnitude(a: _Value) -> _Value:
    if a.low is a.high:
        return a._replace(low=absolute(a.low), high=absolute(a.low))
    return a._replace(low=_least_size(a), high=maximum(a.high, negate(a.low)))


def _result(low: Term, high: Term, args: list[_Value], doubt: Term = FALSE) -> _Value:
    """Of an operation that passes a NaN on. What it makes of an infinity is left in doubt."""
    is_nan = any_of(arg.is_nan for arg in args)
    doubt = any_of([doubt, not_(at_most(low, high)), *map(_is_infinite, args)])
    return _Value(low, high, is_nan, any_of([and_(doubt, not_(is_nan)), *(a.doubt for a in args)]))


def _corners(name: str, a: _Value, b: _Value) -> list[Term]:
    pairs = dict.fromkeys((x, y) for x in a[:2] for y in b[:2])
    build = host.apply if name in ("multiply", "divide") else library.approximate
    return [build(name, *pair) for pair in pairs]


def _product(op: str, a: _Value, b: _Value) -> _Value:
    corners = _corners("multiply" if op == "product" else "divide", a, b)
    first = corners[0]
    x, y, whole = (a.low, b.low, first) if op == "product" else (first, b.low, a.low)
    is_exact = all_of(
        [
            _is_point(a),
            _is_point(b),
            host.equal(host.apply("fused", x, y, negate(whole)), double(0.0)),
            less(double(_TINY), absolute(whole)),
        ]
    )
    is_exact = any_of([is_exact, _is_zero(a), _is_zero(b)])
    low = if_(is_exact, first, _lowered(reduce(minimum, corners)))
    high = if_(is_exact, first, _raised(reduce(maximum, corners)))
    doubt = any_of([*map(host.is_nan, corners), _holds_zero(b) if op == "quotient" else FALSE])
    return _result(low, high, [a, b], doubt)


def _call(name: str, args: list[_Value]) -> _Value:
    a, error = args[0], 2 * library.ERROR
    if len(args) == 2:
        return _binary_call(name, *args)
    if name == "tan" and a.low is not a.high:
        return _product("quotient", _call("sin", args), _call("cos", args))
    if name in ("sin", "cos", "tan"):
        near = library.approximate(name, a.low)
        low, high = _lowered(near, error), _raised(near, error)
        if a.low is not a.high:  # the slope is at most 1
            width = _sum_above(a.high, negate(a.low))
            low = maximum(_sum_below(low, negate(width)), double(-1.0))
            high = minimum(_sum_above(high, width), double(1.0))
        return _result(low, high, args)
    if name == "cosh":
        a = _magnitude(a)
    elif name not in INCREASING | DECREASING:
        raise UndecidedError(f"the sweep has no fast {name}")
    if name == "sqrt":
        ends, error = [host.apply("square_root", end) for end in a[:2]], 2.0**-52
    else:
        ends = [library.approximate(name, end) for end in a[:2]]
    first, last = ends[::-1] if name in DECREASING else ends
    low, high = _lowered(first, error), _raised(last, error)
    if name in ("sqrt", "exp", "exp2", "exp10", "erfc"):
        low = maximum(low, double(0.0))
    if name not in DOMAINS:
        return _result(low, high, args)
    least, most = map(double, DOMAINS[name])
    is_outside = or_(less(a.high, least), less(most, a.low))
    at_pole = or_(
        host.equal(first, double(-math.inf)),
        host.equal(a.high, double(1.0)) if name == "atanh" else FALSE,
    )
    return _result(low, high, [a._replace(is_nan=or_(a.is_nan, is_outside))], at_pole)


def _binary_call(name: str, a: _Value, b: _Value) -> _Value:
    """Each is monotone in each argument, away from the axes."""
    if name == "hypot":
        a, b = _magnitude(a), _magnitude(b)
    corners = _corners(name, a, b)
    error = 2 * library.ERROR
    low, high = _lowered(reduce(minimum, corners), error), _raised(reduce(maximum, corners), error)
    doubt = FALSE if name == "hypot" else _holds_zero(a)
    is_nan = FALSE
    if name == "pow":
        doubt = or_(doubt, and_(less(a.low, double(0.0)), not_(_is_point(b))))
        is_nan = host.is_nan(corners[0])
    # A NaN does not always pass through these.
    doubt = any_of([doubt, a.is_nan, b.is_nan, a.doubt, b.doubt, _is_infinite(a), _is_infinite(b)])
    return _Value(low, high, is_nan, doubt)


def _truth(holds: Term, doubt: Term, args: list[_Value]) -> _Value:
    """False of a NaN."""
    is_number = not_(any_of(arg.is_nan for arg in args))
    doubt = any_of([and_(is_number, doubt), *(arg.doubt for arg in args)])
    return _Value(and_(is_number, holds), FALSE, FALSE, doubt)


def _enclose(term: Term, args: list[_Value], machine: Translation) -> _Value:
    op = term.op
    if op == "constant":
        return _Value(term, FALSE)
    if op == "unknown":
        return _Value(double(0.0), double(0.0), doubt=TRUE)
    if op == "leaf":
        if term.sort == 1:
            return _Value(machine.bits(term.data), FALSE)
        value = machine.double(term.data)
        return _Value(value, value, host.is_nan(value))
    if op in CONNECTIVES:
        doubt = any_of(arg.doubt for arg in args)
        return _Value(rebuild(term, tuple(arg.low for arg in args)), FALSE, FALSE, doubt)
    a, b = args[0], args[-1]
    match op:
        case "if":
            chosen = _Value(*(if_(a.low, *arms) for arms in zip(*args[1:], strict=True)))
            return chosen._replace(doubt=or_(a.doubt, chosen.doubt))
        case "sum":
            return _result(_sum_below(a.low, b.low), _sum_above(a.high, b.high), args)
        case "product" | "quotient":
            return _product(op, a, b)
        case "negation":
            return a._replace(low=negate(a.high), high=negate(a.low))
        case "magnitude":
            return _magnitude(a)
        case "call":
            return _call(term.data, args)
        case "whole":
            return a._replace(low=to_whole(a.low, term.data), high=to_whole(a.high, term.data))
        case "undefined":
            return _Value(a.is_nan, FALSE, FALSE, a.doubt)
        case "infinite":
            return _truth(_is_infinite(a), FALSE, args)
        case "negative":
            return _truth(less(a.high, double(0.0)), _holds_zero(a), args)
        case "less":
            holds = less(a.high, b.low)
            return _truth(holds, not_(or_(holds, at_most(b.high, a.low))), args)
    meet = and_(at_most(a.low, b.high), at_most(b.low, a.high))
    return _truth(meet, and_(meet, not_(and_(_is_point(a), _is_point(b)))), args)


def _distance(result: Term, reference: _Value, may_be_exact: bool) -> Term:
    pairs = (result, reference.low), (reference.high, result)
    if may_be_exact:
        return absolute(maximum(*(_sum_above(a, negate(b)) for a, b in pairs)))
    # A difference that underflows is exact, and the product's own rounding is covered too.
    rough = maximum(*(host.subtract(*pair) for pair in pairs))
    return host.multiply(absolute(rough), double(1 + 2.0**-50))


def _error(metric: str, format: Format, result: Term, reference: _Value, distance: Term) -> Term:
    least = _least_size(reference)
    if metric == "abs":
        return distance
    if metric == "rel":
        ratio = _raised(host.divide(distance, least))
        ratio = if_(host.equal(result, double(0.0)), double(1.0), ratio)
        return if_(host.equal(distance, double(0.0)), distance, ratio)
    binade = and_(maximum(least, double(2.0**format.min_exponent)), double(math.inf))
    return host.multiply(host.divide(distance, binade), double(2.0**format.fraction_bits))


def _class_number(is_void: Term, is_nan: Term, is_infinite: Term) -> Term:
    number = constant(32, 0)
    for name, test in (("infinite", is_infinite), ("nan", is_nan), ("poison", is_void)):
        number = if_(test, constant(32, CLASSES.index(name)), number)
    return number


def scanner_for(
    meter: Meter,
    encodings: Mapping[Term, Term],
    derived: Mapping[Term, Term],
    alarms: Term,
    deadline: Deadline,
) -> Scanner:
    """`encodings` gives variables in terms of the scan's index, and `derived` the others.

    `alarms` has the marks `CRAMPED` and `AWAKE`.
    """
    output = meter.output
    if output.format.precision > MOST_PRECISION and output.reference.op != "leaf":
        raise UndecidedError(f"a reference in double is too coarse for {output.format}")
    machine = Translation(encodings, this_processor().abilities, deadline)
    for variable, definition in derived.items():
        machine.define(variable, definition)
    values: dict[Term, _Value] = {}
    for term in postorder([output.reference]):
        values[term] = _enclose(term, [values[arg] for arg in term.args], machine)
    reference, result = values[output.reference], machine.double(output.value)
    is_infinite = host.equal(absolute(result), double(math.inf))
    ours = _class_number(machine.bits(output.is_void), host.is_nan(result), is_infinite)
    is_void = machine.bits(output.reference_is_void)
    theirs = _class_number(is_void, reference.is_nan, _is_infinite(reference))
    raised = bits.zero_extend(machine.bits(alarms), 32)
    doubt = any_of([machine.bits(output.unfinished), and_(reference.doubt, not_(is_void))])
    kind = bits.add(bits.shift_left(ours, constant(32, 2)), theirs)
    is_compared = bits.equals(kind, 0)
    distance = _distance(result, reference, output.reference.op != "call")
    error = _error(meter.metric, output.format, result, reference, distance)
    is_bounded = less(error, double(2.0**1000))
    doubt = any_of([doubt, machine.doubt, and_(is_compared, not_(is_bounded))])
    is_special = not_(bits.equals(bits.subtract(ours, theirs), 0))
    marks = if_(is_special, bits.shift_left(constant(32, _FIRST_KIND), kind), constant(32, 0))
    marks = if_(doubt, constant(32, DOUBT), if_(is_compared, constant(32, COMPARED), marks))
    marks = or_(marks, raised)
    return Scanner(if_(and_(is_compared, not_(doubt)), error, double(0.0)), marks, deadline)


def special_marks(marks: int) -> list[int]:
    return [_FIRST_KIND << kind for kind in range(len(CLASSES) ** 2) if marks & _FIRST_KIND << kind]
