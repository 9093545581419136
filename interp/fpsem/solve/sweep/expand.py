"""Rewrites magnitude primitives as the host's float and double arithmetic, where that is exact.

A `host_` term applies one instruction, rounding to nearest even, to encodings of 16, 32 or 64 bits.
Other formats and modes are computed in such a *carrier* and rounded again. That is sound when the
carrier's result lies on the same side of every rounding boundary as the true one, or on it with it.
Whatever has no such argument gets its circuit.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from fpsem.deadline import Deadline
from fpsem.numerics.formats import DOUBLE, FLOAT, HALF, Format, Rounding
from fpsem.solve.lowering.circuits import circuit, scale_count
from fpsem.solve.sweep import host
from fpsem.terms import bits
from fpsem.terms.bits import (
    concatenate,
    equals,
    extract,
    plus,
    resize,
    under,
    unsigned_less,
)
from fpsem.terms.logic import and_, any_of, equal, if_, not_, or_, xor
from fpsem.terms.magnitudes import MAGNITUDE_PRIMITIVES, power_of_two, width_of
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import FALSE, Term, constant, intern, is_constant, postorder


class Abilities(NamedTuple):
    """Which instructions of the host can be relied on."""

    floats: bool  # without this, the others do not count
    fused: bool
    halves: bool  # conversions between half and float


def expand(term: Term, abilities: Abilities) -> Term:
    """An application of a magnitude primitive, as bit-vector logic and `host_` terms."""
    if term.op == "magnitude_to_integer":
        return _to_integer(term.data, term.args[0], term.width)
    rule = _RULES.get(term.op) if abilities.floats else None
    return (rule and rule(abilities, term.data, *term.args)) or circuit(term)


def expanded(roots: list[Term], abilities: Abilities, deadline: Deadline) -> list[Term]:
    """Lowered terms, with every magnitude primitive expanded."""
    new: dict[Term, Term] = {}
    for term in postorder(roots):
        deadline.check()
        args = tuple([new[arg] for arg in term.args])
        if term.op in MAGNITUDE_PRIMITIVES:
            new[term] = expand(intern(term.op, term.sort, args, term.data), abilities)
        else:
            new[term] = rebuild(term, args)
    return [new[root] for root in roots]


def _like(a: Term, value: int) -> Term:
    return constant(a.sort, value)


def _at_most(a: Term, limit: int) -> Term:
    if a.op == "constant":
        return _like(a, min(a.data, limit))
    is_bounded = a.op in ("minimum", "zero_above") and a.args[1].data <= limit
    if is_bounded or limit + 1 >> a.width:
        return a
    return intern("minimum", a.sort, (a, _like(a, limit)))


def _shifted_left(a: Term, count: int) -> Term:
    return bits.shift_left(a, _like(a, count))


def _signed(magnitude: Term, negative: Term = FALSE) -> Term:
    return concatenate(negative, magnitude)


def _absolute(encoding: Term) -> Term:
    return extract(encoding, 0, encoding.width - 1)


def _positive(name: str, *magnitudes: Term) -> Term:
    return _absolute(host.apply(name, *map(_signed, magnitudes)))


def _quantum(format: Format) -> int:
    """The exponent of the least subnormal."""
    return format.min_exponent - format.fraction_bits


def _fits(format: Format, carrier: Format) -> bool:
    return (
        format.precision <= carrier.precision
        and format.max_exponent <= carrier.max_exponent
        and format.min_exponent >= carrier.min_exponent
    )


def _is_even(rounding: Term) -> bool:
    return is_constant(rounding, Rounding.NEAREST_EVEN)


def _is_native(format: Format, rounding: Term) -> bool:
    return format in (FLOAT, DOUBLE) and _is_even(rounding)


def _carrier(format: Format, rounding: Term) -> Format | None:
    """Where a product, a quotient, a root, or a sum in nearest-even may be rounded first.

    With precision p, such a result that is not on a boundary is too far from one for 2p + 2 bits
    to reach it. Double also leaves room for the other modes' boundaries, and never overflows.
    """
    if _is_native(format, rounding):
        return format
    if not _fits(format, FLOAT):
        return None
    p = format.precision
    is_roomy = 2 * p + 2 <= FLOAT.precision and _quantum(format) - _quantum(FLOAT) >= max(2 * p, 6)
    return FLOAT if is_roomy and _is_even(rounding) else DOUBLE


def _is_between(format: Format) -> bool:
    """Wider than float, as are the spec's formats for error bounds, with room left in double."""
    is_roomy = format.precision <= DOUBLE.precision - 3 and format.exponent_bits <= 10
    return is_roomy and not _fits(format, FLOAT)


def _widen(can: Abilities, a: Term, format: Format, carrier: Format) -> Term:
    """The same number as a magnitude of the carrier."""
    if format is carrier:
        return _at_most(a, format.infinity)
    if format is FLOAT:
        return _absolute(host.apply("extend", _signed(_widen(can, a, FLOAT, FLOAT)), width=64))
    if format is HALF and carrier is FLOAT and can.halves:
        return _absolute(host.apply("extend", _signed(_at_most(a, HALF.infinity)), width=32))
    cut = carrier.fraction_bits - format.fraction_bits
    rebias = carrier.bias - format.bias << carrier.fraction_bits
    finite = plus(_shifted_left(resize(a, width_of(carrier)), cut), rebias)
    if rebias:
        # Give a subnormal the leading bit of the least normal, then take that away again.
        least = _like(finite, rebias + carrier.smallest_normal)
        subnormal = _positive("subtract", plus(finite, carrier.smallest_normal), least)
        finite = if_(under(a, format.smallest_normal), subnormal, finite)
    return if_(under(a, format.infinity), finite, _like(finite, carrier.infinity))


def _narrow(can: Abilities, x: Term, carrier: Format, format: Format, rounding: Term) -> Term:
    """Round a magnitude of the carrier to a format that fits it. A NaN counts as infinity."""
    if format is carrier:
        return _at_most(x, format.infinity)
    has_instruction = format is FLOAT or (format is HALF and carrier is FLOAT and can.halves)
    if has_instruction and _is_even(rounding):
        rounded = _absolute(host.apply("truncate", _signed(x), width=format.width))
        return _at_most(rounded, format.infinity)
    x = _at_most(x, carrier.infinity)
    cut = carrier.fraction_bits - format.fraction_bits
    rebias = carrier.bias - format.bias << carrier.fraction_bits
    is_subnormal = under(x, rebias + carrier.smallest_normal) if rebias else FALSE
    if _is_even(rounding) and cut:
        normal = _shift_rounding(plus(x, -rebias), _like(x, cut), rounding)
        # Adding this makes the last place of the carrier that of the format's subnormals.
        anchor = power_of_two(carrier, _quantum(format) + carrier.fraction_bits)
        subnormal = plus(_positive("add", x, _like(x, anchor)), -anchor)
        rounded = _at_most(if_(is_subnormal, subnormal, normal), format.infinity)
        return resize(rounded, width_of(format))
    significand, field = _unpack(x, carrier)
    further = bits.subtract(_like(x, carrier.bias - format.bias + 1 + cut), field)
    count = if_(is_subnormal, _at_most(further, carrier.precision + 1), _like(x, cut))
    rounded = _shift_rounding(if_(is_subnormal, significand, plus(x, -rebias)), count, rounding)
    stays_finite = and_(_truncates(rounding), under(x, carrier.infinity))
    huge = if_(stays_finite, _like(x, format.largest), _like(x, format.infinity))
    return resize(if_(under(rounded, format.infinity), rounded, huge), width_of(format))


def _unpack(a: Term, format: Format) -> tuple[Term, Term]:
    """The significand and the exponent field, which is 1 for a subnormal, both as wide as `a`."""
    is_subnormal = under(a, format.smallest_normal)
    normal = plus(and_(a, _like(a, format.fraction_mask)), format.smallest_normal)
    field = bits.shift_right(a, _like(a, format.fraction_bits))
    return if_(is_subnormal, a, normal), if_(is_subnormal, _like(a, 1), field)


def _truncates(rounding: Term) -> Term:
    return or_(equals(rounding, Rounding.TOWARD_ZERO), equals(rounding, Rounding.DOWNWARD))


def _shift_rounding(a: Term, count: Term, rounding: Term) -> Term:
    """a / 2^count, rounded. Adding 2^count to `a` must not overflow."""
    one = _like(a, 1)
    mask = plus(bits.shift_left(one, count), -1)
    odd = and_(bits.shift_right(a, count), one)
    on_ties = if_(equals(rounding, Rounding.NEAREST_AWAY), one, odd)
    nearest = and_(bits.add(bits.shift_right(mask, one), on_ties), mask)
    increment = if_(equals(rounding, Rounding.UPWARD), mask, nearest)
    return bits.shift_right(if_(_truncates(rounding), a, bits.add(a, increment)), count)


def _odd_sum(x: Term, y: Term, opposite: Term) -> Term:
    """|x ± y| in double, with the last bit set if it is inexact, ready to be rounded again."""
    x, y = _signed(x), _signed(y, opposite)
    total = host.apply("add", x, y)
    # Knuth's two-sum, which gives the rounding error exactly.
    of_y = host.apply("subtract", total, x)
    of_x = host.apply("subtract", total, of_y)
    error = host.apply("add", host.apply("subtract", x, of_x), host.apply("subtract", y, of_y))
    return _odd(total, error)


def _odd(nearest: Term, error: Term) -> Term:
    """`error` has the sign of what `nearest` lacks, and is zero if that is nothing."""
    magnitude = _absolute(nearest)
    overshoots = resize(bits.bit(xor(nearest, error), 63), 63)
    odd = or_(bits.subtract(magnitude, overshoots), _like(magnitude, 1))
    is_inexact = and_(not_(equals(_absolute(error), 0)), under(magnitude, DOUBLE.infinity))
    return if_(is_inexact, odd, magnitude)


def _add(
    can: Abilities, f: Format, a: Term, b: Term, opposite: Term, rounding: Term
) -> Term | None:
    carrier = DOUBLE if _is_between(f) else _carrier(f, rounding)
    if carrier is None:
        return None
    x, y = _widen(can, a, f, carrier), _widen(can, b, f, carrier)
    if _is_even(rounding) and not _is_between(f):
        total = _absolute(host.apply("add", _signed(x), _signed(y, opposite)))
    else:
        total = _odd_sum(x, y, opposite)
    return _narrow(can, total, carrier, f, rounding)


def _zero_for_nan(x: Term, carrier: Format) -> Term:
    return intern("zero_above", x.sort, (x, _like(x, carrier.infinity)))


def _odd_result(name: str, *magnitudes: Term) -> Term:
    """A product, a quotient or a root as `_odd_sum` gives a sum. A fused step shows the error."""
    operands = [_signed(each) for each in magnitudes]
    x, y, nearest = operands[0], operands[-1], host.apply(name, *operands)
    if name == "multiply":
        error = host.apply("fused", x, y, host.negate(nearest))
    else:
        error = host.apply("fused", host.negate(nearest), y if name == "divide" else nearest, x)
    size = _absolute(nearest)
    # Beyond these all numbers round alike, and double itself could underflow or overflow.
    tiny, huge = (power_of_two(DOUBLE, exponent) for exponent in (-700, 700))
    inside = if_(under(size, huge), _odd(nearest, error), _like(size, huge))
    inside = if_(under(size, tiny), _like(size, tiny), inside)
    is_edge = any_of(or_(equals(a, 0), equals(a, DOUBLE.infinity)) for a in magnitudes)
    return if_(is_edge, _zero_for_nan(size, DOUBLE), inside)


def _plain(name: str) -> Callable[..., Term | None]:
    """Multiplication, division or the root. The host gives a NaN just where these give zero."""

    def rule(can: Abilities, f: Format, *args: Term) -> Term | None:
        *operands, rounding = args
        carrier = _carrier(f, rounding)
        if _is_between(f) and can.fused:
            wide = [_widen(can, operand, f, DOUBLE) for operand in operands]
            return _narrow(can, _odd_result(name, *wide), DOUBLE, f, rounding)
        if carrier is None:
            return None
        result = _positive(name, *[_widen(can, operand, f, carrier) for operand in operands])
        return _narrow(can, _zero_for_nan(result, carrier), carrier, f, rounding)

    return rule


def _exact_product(can: Abilities, f: Format, a: Term, b: Term) -> Term:
    product = _positive("multiply", _widen(can, a, f, DOUBLE), _widen(can, b, f, DOUBLE))
    return _zero_for_nan(product, DOUBLE)


def _fused(
    can: Abilities, f: Format, a: Term, b: Term, c: Term, opposite: Term, rounding: Term
) -> Term | None:
    if can.fused and _is_native(f, rounding):
        x, y, z = (_widen(can, operand, f, f) for operand in (a, b, c))
        total = _absolute(host.apply("fused", _signed(x), _signed(y), _signed(z, opposite)))
        return if_(or_(equals(a, 0), equals(b, 0)), z, _narrow(can, total, f, f, rounding))
    if not _fits(f, FLOAT):
        return None
    total = _odd_sum(_exact_product(can, f, a, b), _widen(can, c, f, DOUBLE), opposite)
    return _narrow(can, total, DOUBLE, f, rounding)


def _product_order(can: Abilities, f: Format, a: Term, b: Term, c: Term) -> Term | None:
    if not _fits(f, FLOAT):
        return None
    product, other = _exact_product(can, f, a, b), _widen(can, c, f, DOUBLE)
    return concatenate(equal(product, other), unsigned_less(product, other))


def _holder(*formats: Format) -> Format | None:
    """The narrowest carrier that holds every number of these formats."""
    holders = (c for c in (FLOAT, DOUBLE) if all(_fits(format, c) for format in formats))
    return next(holders, None)


def _convert(
    can: Abilities, formats: tuple[Format, Format], a: Term, rounding: Term
) -> Term | None:
    source, target = formats
    carrier = _holder(source, target)
    return (
        _narrow(can, _widen(can, a, source, carrier), carrier, target, rounding)
        if carrier
        else None
    )


def _from_integer(can: Abilities, f: Format, n: Term, rounding: Term) -> Term | None:
    for carrier in (FLOAT, DOUBLE):
        if n.width <= carrier.fraction_bits and _fits(f, carrier):
            # From this power of two on, the fraction field counts whole numbers.
            anchor = constant(width_of(carrier), power_of_two(carrier, carrier.fraction_bits))
            exact = _positive("subtract", or_(resize(n, anchor.width), anchor), anchor)
            return _narrow(can, exact, carrier, f, rounding)
    return None


def _scale(can: Abilities, f: Format, a: Term, count: Term, rounding: Term) -> Term | None:
    if not _fits(f, FLOAT):
        return None
    field = plus(resize(scale_count(count, f), width_of(DOUBLE), True), DOUBLE.bias)
    factor = _shifted_left(field, DOUBLE.fraction_bits)
    return _narrow(
        can, _positive("multiply", _widen(can, a, f, DOUBLE), factor), DOUBLE, f, rounding
    )


def _to_integer(f: Format, a: Term, width: int) -> Term:
    """Unlike the circuit, this needs no more bits than the operand or the result."""
    point = f.bias + f.fraction_bits
    room = max(width, a.width, point.bit_length())
    significand, field = (resize(part, room) for part in _unpack(a, f))
    whole = if_(
        under(field, point),
        bits.shift_right(significand, bits.subtract(_like(field, point), field)),
        bits.shift_left(significand, plus(field, -point)),
    )
    return if_(under(a, power_of_two(f, width)), resize(whole, width), constant(width, -1))


_RULES: dict[str, Callable[..., Term | None]] = {
    "magnitude_add": _add,
    "magnitude_multiply": _plain("multiply"),
    "magnitude_divide": _plain("divide"),
    "magnitude_square_root": _plain("square_root"),
    "magnitude_fused": _fused,
    "magnitude_product_order": _product_order,
    "magnitude_convert": _convert,
    "magnitude_from_integer": _from_integer,
    "magnitude_scale": _scale,
}
