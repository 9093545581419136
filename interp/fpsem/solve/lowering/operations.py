"""The IEEE operations on fields: signs and special cases as logic, the rest as magnitudes."""

from __future__ import annotations

from typing import Any

from fpsem.numerics.formats import DIVIDE_BY_ZERO, INEXACT, INVALID, Format, Rounding
from fpsem.records import NamedTuple
from fpsem.solve.lowering import comparisons, integers, rules
from fpsem.solve.lowering.fields import Fields, pruned
from fpsem.solve.lowering.rules import number
from fpsem.terms import bits
from fpsem.terms.floats import flag, rounding_mode
from fpsem.terms.logic import and_, any_of, equal, if_, not_, or_, truth, xor
from fpsem.terms.magnitudes import ROUNDED, result_format, width_of
from fpsem.terms.term import FALSE, Term, constant

# Beyond this many bits, integer arithmetic is no easier than that of floats.
_WIDEST_INTEGER = 160


class Plan(NamedTuple):
    """An operation, as one application of a magnitude primitive and what surrounds it."""

    operands: tuple[Fields, ...]
    op: str
    args: tuple[Term, ...]
    data: Any
    sign: Term
    zero_sign: Term
    invalid: Term = FALSE  # given that no operand is a NaN
    divides_by_zero: Term = FALSE
    integer: Term | None = None  # the result before rounding


def for_sign(rounding: Term, negative: Term) -> Term:
    """The mode that rounds a magnitude as `rounding` rounds the number with this sign."""
    toward_zero, up = rounding_mode(Rounding.TOWARD_ZERO), rounding_mode(Rounding.UPWARD)
    if rounding.op == "constant" and rounding.data not in (Rounding.UPWARD, Rounding.DOWNWARD):
        return rounding
    other = if_(_is_downward(rounding), if_(negative, up, toward_zero), rounding)
    return if_(equal(rounding, up), if_(negative, toward_zero, up), other)


def _is_downward(rounding: Term) -> Term:
    return equal(rounding, rounding_mode(Rounding.DOWNWARD))


def _zero_sum_sign(zeros: Term, a: Term, b: Term, rounding: Term) -> Term:
    """The sign of a sum that is exactly zero. If `zeros`, it is that of zeros with these signs."""
    if rounding.op != "constant":
        down = _is_downward(rounding)
        return xor(down, and_(zeros, and_(xor(a, down), xor(b, down))))
    if rounding.data == Rounding.DOWNWARD:
        return or_(not_(zeros), or_(a, b))
    return and_(zeros, and_(a, b))


def add(a: Fields, b: Fields, rounding: Term) -> Plan:
    if rules.rank(a.magnitude) > rules.rank(b.magnitude):
        a, b = b, a
    format = a.format
    opposite = xor(a.sign, b.sign) if a.sign and b.sign else FALSE
    is_smaller = comparisons.less(a.magnitude, b.magnitude, format)
    sign = xor(a.sign, and_(opposite, is_smaller)) if a.sign else b.negative
    # A sum is zero only if it is exactly so. Then one term is zero only if both are.
    zeros = or_(a.zero, b.zero) if a.zero_sign and b.zero_sign else FALSE
    if opposite is FALSE:
        zeros = truth(True)
    zero_sign = _zero_sum_sign(zeros, a.zero_sign or FALSE, b.zero_sign or FALSE, rounding)
    return Plan(
        (a, b),
        "magnitude_add",
        (a.magnitude, b.magnitude, opposite, for_sign(rounding, sign)),
        format,
        sign,
        zero_sign,
        invalid=and_(opposite, and_(a.infinite, b.infinite)),
        integer=a.integer and b.integer and integers.add(a.integer, b.integer),
    )


def multiply(a: Fields, b: Fields, rounding: Term) -> Plan:
    sign = xor(a.negative, b.negative)
    integer = None
    if a.integer and b.integer and a.integer.width + b.integer.width <= _WIDEST_INTEGER:
        integer = integers.multiply(a.integer, b.integer)
    return Plan(
        (a, b),
        "magnitude_multiply",
        (a.magnitude, b.magnitude, for_sign(rounding, sign)),
        a.format,
        sign,
        xor(a.number_sign, b.number_sign),
        invalid=_is_zero_times_infinity(a, b),
        integer=integer,
    )


def _is_zero_times_infinity(a: Fields, b: Fields) -> Term:
    if a.magnitude is b.magnitude:
        return FALSE
    return or_(and_(a.zero, b.infinite), and_(a.infinite, b.zero))


def divide(a: Fields, b: Fields, rounding: Term) -> Plan:
    return Plan(
        (a, b),
        "magnitude_divide",
        (a.magnitude, b.magnitude, for_sign(rounding, xor(a.negative, b.negative))),
        a.format,
        xor(a.negative, b.number_sign),
        xor(a.number_sign, b.negative),
        invalid=or_(and_(a.zero, b.zero), and_(a.infinite, b.infinite)),
        divides_by_zero=and_(b.zero, not_(or_(a.zero, a.infinite))),
    )


def square_root(a: Fields, rounding: Term) -> Plan:
    args = (a.magnitude, for_sign(rounding, FALSE))
    invalid = and_(a.negative, not_(a.zero))
    return Plan((a,), "magnitude_square_root", args, a.format, FALSE, a.zero_sign or FALSE, invalid)


def fused_multiply_add(a: Fields, b: Fields, c: Fields, rounding: Term) -> Plan:
    format = a.format
    magnitudes = (a.magnitude, b.magnitude, c.magnitude)
    order = rules.apply("magnitude_product_order", 2, magnitudes, format)
    product_sign = xor(a.negative, b.negative)
    opposite = xor(product_sign, c.sign) if c.sign else FALSE
    sign = xor(product_sign, and_(opposite, bits.bit(order, 0)))
    zeros = or_(a.zero, b.zero)
    exact_sign = _zero_sum_sign(
        zeros, xor(a.number_sign, b.number_sign), c.zero_sign or FALSE, rounding
    )
    is_exactly_zero = or_(zeros, and_(opposite, bits.bit(order, 1)))
    infinities = and_(or_(a.infinite, b.infinite), c.infinite)
    return Plan(
        (a, b, c),
        "magnitude_fused",
        (*magnitudes, opposite, for_sign(rounding, sign)),
        format,
        sign,
        if_(is_exactly_zero, exact_sign, sign),
        invalid=or_(_is_zero_times_infinity(a, b), and_(opposite, infinities)),
    )


def remainder(op: str, a: Fields, b: Fields) -> Plan:
    args = (a.magnitude, b.magnitude)
    return Plan((a, b), op, args, a.format, a.negative, a.number_sign, or_(a.infinite, b.zero))


def unary(op: str, data: Any, a: Fields, *rest: Term) -> Plan:
    """An operation that keeps the sign. The last of `rest` is the rounding mode."""
    args = (a.magnitude, *rest[:-1], for_sign(rest[-1], a.negative))
    integer = None if op == "magnitude_scale" else a.integer
    return Plan((a,), op, args, data, a.negative, a.number_sign, integer=integer)


def from_integer(integer: Term, format: Format, rounding: Term) -> Plan:
    sign = integers.is_negative(integer)
    args = (integers.absolute(integer), for_sign(rounding, sign))
    return Plan((), "magnitude_from_integer", args, format, sign, FALSE, integer=integer)


def result(plan: Plan, rounding: Term) -> Fields:
    format = result_format(plan.op, plan.data)
    width, sign, integer = width_of(format), plan.sign, None
    if plan.integer:
        whole = from_integer(plan.integer, format, rounding)
        magnitude, sign = rules.build(whole.op, format, *whole.args), whole.sign
        if integers.fits(plan.integer, format):
            integer = plan.integer
    elif plan.op == "magnitude_nearest_remainder":
        both = rules.apply(plan.op, width + 1, plan.args, format)
        magnitude, sign = bits.extract(both, 0, width), xor(sign, bits.bit(both, width))
    else:
        magnitude = rules.apply(plan.op, width, plan.args, plan.data)
    nan = or_(any_of(operand.nan for operand in plan.operands), plan.invalid)
    zero_sign = plan.zero_sign if format.has_negative_zero else FALSE
    if not format.has_nan:
        magnitude = if_(nan, number(format, 0), integers.at_most(magnitude, format.largest))
        nan, zero_sign = FALSE, and_(not_(nan), zero_sign)
    elif not format.is_ieee:
        nan = or_(nan, comparisons.is_infinite(magnitude, format))
    nan_sign = truth(not format.has_negative_zero)
    payload = constant(format.fraction_bits, format.quiet_bit)
    return pruned(Fields(format, nan, magnitude, sign, zero_sign, nan_sign, payload, integer))


def status(plan: Plan) -> Term:
    flags = flag(plan.divides_by_zero, DIVIDE_BY_ZERO)
    if plan.op in ROUNDED:
        flags = or_(flags, rules.apply("magnitude_status", 5, plan.args, (plan.op, plan.data)))
    if plan.op == "magnitude_convert" and not plan.data[1].is_ieee:
        flags = or_(flags, flag(plan.operands[0].infinite, INEXACT))
    return if_(
        any_of(operand.nan for operand in plan.operands),
        flag(any_of(operand.signaling for operand in plan.operands), INVALID),
        if_(plan.invalid, constant(5, INVALID), flags),
    )


def to_integer(a: Fields, width: int, is_signed: bool) -> Term:
    low = -(1 << width - 1) if is_signed else 0
    high = low + (1 << width) - 1
    if a.integer:
        return integers.saturate(a.integer, low, high, width)
    whole = rules.apply("magnitude_to_integer", width, (a.magnitude,), a.format)
    negative = bits.negate(integers.at_most(whole, -low)) if is_signed else constant(width, 0)
    return if_(a.nan, constant(width, 0), if_(a.negative, negative, integers.at_most(whole, high)))


def exponent(a: Fields, width: int) -> Term:
    from fpsem.solve.lowering.circuits import frexp_exponent  # otherwise only solvers need them

    value = bits.resize(frexp_exponent(a.magnitude, a.format), width, True)
    return if_(or_(a.nan, or_(a.zero, a.infinite)), constant(width, 0), value)
