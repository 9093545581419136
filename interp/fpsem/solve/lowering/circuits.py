"""The exact meaning of each magnitude primitive, in plain bit-vector terms."""

from __future__ import annotations

from collections.abc import Callable

from fpsem.numerics.formats import INEXACT, OVERFLOW, UNDERFLOW, Format, Rounding
from fpsem.records import NamedTuple
from fpsem.solve.lowering import integers
from fpsem.terms import bits
from fpsem.terms.bits import (
    bit,
    concatenate,
    equals,
    extract,
    plus,
    resize,
    under,
    unsigned_less,
    zero_extend,
)
from fpsem.terms.floats import flag
from fpsem.terms.logic import and_, equal, if_, not_, or_
from fpsem.terms.magnitudes import EQUAL, LESS, power_of_two, width_of
from fpsem.terms.term import FALSE, TRUE, Term, constant

# A magnitude, and the flags that were raised.
Rounded = tuple[Term, Term]
# A remainder is one long division if exponents can differ by at most this much.
LONGEST_DIVISION = 64


class Number(NamedTuple):
    """significand·2^exponent, where the exponent is signed."""

    significand: Term
    exponent: Term


def _exponent_width(*formats: Format) -> int:
    """Room for the exponents of products, and for the lengths of significands."""
    return (
        max((f.max_exponent - f.min_exponent + 2 * f.precision).bit_length() for f in formats) + 3
    )


def infinite_in(a: Term, format: Format) -> Term:
    return not_(under(a, format.infinity))


def _pad(a: Term, count: int) -> Term:
    return concatenate(a, constant(count, 0)) if count > 0 else a


def _count(count: Term, width: int) -> Term:
    """An unsigned shift count for a value of this width."""
    return resize(integers.at_most(count, width), width)


def _shift_sticky(a: Term, count: Term) -> Term:
    """Shift right, setting the last bit if any bit is lost."""
    count = _count(count, a.width)
    lost = and_(a, not_(bits.shift_left(constant(a.sort, -1), count)))
    return or_(bits.shift_right(a, count), zero_extend(not_(equals(lost, 0)), a.width))


def shift_out_zeros(a: Term) -> tuple[Term, Term]:
    """Shift left until the top bit is set, and give the count. For zero the count means nothing."""
    count = FALSE
    for power in reversed(range((a.width - 1).bit_length())):
        step = 1 << power
        is_empty = equals(extract(a, a.width - step, step), 0)
        a = if_(is_empty, _pad(extract(a, 0, a.width - step), step), a)
        count = concatenate(count, is_empty)
    return a, count


def _normalise(a: Number) -> Number:
    significand, count = shift_out_zeros(a.significand)
    return Number(significand, bits.subtract(a.exponent, resize(count, a.exponent.width)))


def _unpack(a: Term, format: Format, exponent_width: int = 0) -> Number:
    field = extract(a, format.fraction_bits, a.width - format.fraction_bits)
    is_normal = not_(equals(field, 0))
    field = if_(is_normal, field, constant(field.sort, 1))
    exponent = resize(field, exponent_width or _exponent_width(format))
    significand = concatenate(is_normal, extract(a, 0, format.fraction_bits))
    return Number(significand, plus(exponent, -format.bias - format.fraction_bits))


def frexp_exponent(a: Term, format: Format) -> Term:
    """For a finite magnitude other than zero, the least e such that it is below 2^e."""
    return plus(_normalise(_unpack(a, format)).exponent, format.precision)


def _rounds_up(odd: Term, half: Term, rest: Term, rounding: Term) -> Term:
    nearest = and_(half, or_(or_(rest, odd), equals(rounding, Rounding.NEAREST_AWAY)))
    truncates = or_(equals(rounding, Rounding.TOWARD_ZERO), equals(rounding, Rounding.DOWNWARD))
    return if_(equals(rounding, Rounding.UPWARD), or_(half, rest), and_(not_(truncates), nearest))


def _special(test: Term, value: Term | int, otherwise: Rounded) -> Rounded:
    magnitude, flags = otherwise
    if isinstance(value, int):
        value = constant(magnitude.sort, value)
    return if_(test, value, magnitude), if_(test, constant(5, 0), flags)


def _round_and_pack(a: Number, format: Format, rounding: Term) -> Rounded:
    """Round once. The last bit may stand for lost ones, if two more than the precision remain."""
    precision, width = format.precision, width_of(format)
    significand, exponent = _normalise(a)
    # The exponent field less one: adding the significand's leading bit completes it.
    field = plus(exponent, significand.width - 1 - format.min_exponent)
    significand = _pad(significand, precision + 2 - significand.width)
    cut = significand.width - precision - 1
    full = concatenate(
        extract(significand, cut, precision + 1), not_(equals(extract(significand, 0, cut), 0))
    )
    is_small = bit(field, field.width - 1)
    short = if_(is_small, _shift_sticky(full, bits.negate(field)), full)

    def rounds_up(value: Term) -> Term:
        return _rounds_up(bit(value, 2), bit(value, 1), bit(value, 0), rounding)

    base = _pad(if_(is_small, constant(field.sort, 0), field), format.fraction_bits)
    total = bits.add(base, zero_extend(extract(short, 2, precision), base.width))
    total = bits.add(total, zero_extend(rounds_up(short), base.width))
    overflows = infinite_in(total, format)
    huge = if_(
        _rounds_up(TRUE, TRUE, TRUE, rounding),
        constant(width, format.infinity),
        constant(width, format.largest),
    )
    is_inexact = not_(equals(extract(short, 0, 2), 0))
    becomes_normal = and_(
        equals(field, -1), and_(equals(extract(full, 2, precision), -1), rounds_up(full))
    )
    flags = or_(
        or_(flag(overflows, OVERFLOW | INEXACT), flag(is_inexact, INEXACT)),
        flag(and_(is_inexact, and_(is_small, not_(becomes_normal))), UNDERFLOW),
    )
    return _special(
        equals(a.significand, 0), 0, (if_(overflows, huge, resize(total, width)), flags)
    )


def _sum(large: Number, small: Number, opposite: Term) -> Number:
    def widen(significand: Term) -> Term:
        return zero_extend(_pad(significand, 3), significand.width + 4)

    x = widen(large.significand)
    y = _shift_sticky(widen(small.significand), bits.subtract(large.exponent, small.exponent))
    return Number(if_(opposite, bits.subtract(x, y), bits.add(x, y)), plus(large.exponent, -3))


def _add(f: Format, a: Term, b: Term, opposite: Term, rounding: Term) -> Rounded:
    swap = unsigned_less(a, b)
    large, small = if_(swap, b, a), if_(swap, a, b)
    total = _sum(_unpack(large, f), _unpack(small, f), opposite)
    return _special(infinite_in(large, f), f.infinity, _round_and_pack(total, f, rounding))


def _product(f: Format, a: Term, b: Term) -> Number:
    (x, i), (y, j) = _unpack(a, f), _unpack(b, f)
    width = 2 * f.precision
    return Number(bits.multiply(zero_extend(x, width), zero_extend(y, width)), bits.add(i, j))


def _multiply(f: Format, a: Term, b: Term, rounding: Term) -> Rounded:
    finite = _round_and_pack(_product(f, a, b), f, rounding)
    infinite = or_(infinite_in(a, f), infinite_in(b, f))
    return _special(or_(equals(a, 0), equals(b, 0)), 0, _special(infinite, f.infinity, finite))


def _divide(f: Format, a: Term, b: Term, rounding: Term) -> Rounded:
    (x, i), (y, j) = _normalise(_unpack(a, f)), _normalise(_unpack(b, f))
    extra = f.precision + 1
    x = _pad(x, extra)
    y = zero_extend(y, x.width)
    quotient = extract(bits.unsigned_divide(x, y), 0, extra + 1)
    significand = concatenate(quotient, not_(equals(bits.unsigned_remainder(x, y), 0)))
    finite = _round_and_pack(
        Number(significand, plus(bits.subtract(i, j), -extra - 1)), f, rounding
    )
    infinite = _special(or_(infinite_in(a, f), equals(b, 0)), f.infinity, finite)
    return _special(or_(equals(a, 0), infinite_in(b, f)), 0, infinite)


def _square_root(f: Format, a: Term, rounding: Term) -> Rounded:
    x, exponent = _normalise(_unpack(a, f))
    digits = f.precision + 1
    # Fill 2·digits bits, or one fewer, whichever leaves an even exponent.
    exponent = plus(exponent, x.width - 2 * digits)
    is_odd = bit(exponent, 0)
    square = if_(is_odd, zero_extend(_pad(x, digits), 2 * digits), _pad(x, 2 * digits - x.width))
    root = rest = FALSE
    for index in reversed(range(digits)):
        rest = concatenate(rest, extract(square, 2 * index, 2))
        trial = resize(concatenate(root, constant(2, 1)), rest.width)
        fits = not_(unsigned_less(rest, trial))
        root = concatenate(root, fits)
        rest = resize(if_(fits, bits.subtract(rest, trial), rest), root.width)
    half = bits.signed_shift_right(plus(exponent, 1), constant(exponent.sort, 1))
    number = Number(concatenate(root, not_(equals(rest, 0))), plus(half, -1))
    return _special(infinite_in(a, f), f.infinity, _round_and_pack(number, f, rounding))


def _fused_terms(f: Format, a: Term, b: Term, c: Term) -> tuple[Number, Number, Term]:
    """The product and the addend, normalised to one width, and whether the product is less."""
    product = _normalise(_product(f, a, b))
    z, k = _normalise(_unpack(c, f))
    addend = Number(_pad(z, f.precision), plus(k, -f.precision))
    is_less = if_(
        equal(product.exponent, addend.exponent),
        unsigned_less(product.significand, addend.significand),
        bits.signed_less(product.exponent, addend.exponent),
    )
    return product, addend, and_(not_(equals(c, 0)), is_less)


def _fused(f: Format, a: Term, b: Term, c: Term, opposite: Term, rounding: Term) -> Rounded:
    product, addend, swap = _fused_terms(f, a, b, c)
    large = Number(*[if_(swap, y, x) for x, y in zip(product, addend, strict=True)])
    small = Number(*[if_(swap, x, y) for x, y in zip(product, addend, strict=True)])
    finite = _round_and_pack(_sum(large, small, opposite), f, rounding)
    infinite = or_(or_(infinite_in(a, f), infinite_in(b, f)), infinite_in(c, f))
    vanishes = or_(equals(a, 0), equals(b, 0))
    return _special(
        vanishes, integers.at_most(c, f.infinity), _special(infinite, f.infinity, finite)
    )


def _product_order(f: Format, a: Term, b: Term, c: Term) -> Term:
    product, addend, is_less = _fused_terms(f, a, b, c)
    is_equal = and_(*[equal(x, y) for x, y in zip(product, addend, strict=True)])
    less, same, greater = constant(2, LESS), constant(2, EQUAL), constant(2, 0)
    finite = if_(infinite_in(c, f), less, concatenate(is_equal, is_less))
    infinite = if_(
        or_(infinite_in(a, f), infinite_in(b, f)), if_(infinite_in(c, f), same, greater), finite
    )
    return if_(or_(equals(a, 0), equals(b, 0)), if_(equals(c, 0), same, less), infinite)


def _shifted_modulo(x: Term, count: Term, most: int, modulus: Term) -> Term:
    """x·2^count modulo `modulus`, for a count of at most `most`."""
    width = modulus.width
    if modulus.op == "constant" and modulus.data.bit_count() == 1:
        return and_(bits.shift_left(zero_extend(x, width), _count(count, width)), plus(modulus, -1))
    if most <= LONGEST_DIVISION:
        long = bits.shift_left(zero_extend(x, width + most), resize(count, width + most))
        return resize(bits.unsigned_remainder(long, zero_extend(modulus, long.width)), width)
    modulus = zero_extend(modulus, 2 * width + 1)
    power = constant(modulus.sort, 1)
    for index in reversed(range(most.bit_length())):
        power = bits.multiply(power, power)
        power = if_(bit(count, index), bits.add(power, power), power)
        power = zero_extend(resize(bits.unsigned_remainder(power, modulus), width), modulus.width)
    product = bits.multiply(zero_extend(x, modulus.width), power)
    return resize(bits.unsigned_remainder(product, modulus), width)


def _remainder(f: Format, a: Term, b: Term, is_nearest: bool = False) -> Term:
    (x, i), (y, j) = _unpack(a, f), _unpack(b, f)
    # Count in half units of the divisor, which a dividend worth reducing is a multiple of.
    gap = plus(bits.subtract(i, j), 1)
    most = f.max_exponent - f.min_exponent + 1
    divisor = zero_extend(_pad(y, 1), f.precision + 2)
    flips = FALSE
    if is_nearest:
        # Reducing by twice the divisor keeps the parity of the quotient, which breaks ties.
        rest = _shifted_modulo(x, gap, most, _pad(y, 2))
        is_odd = not_(unsigned_less(rest, divisor))
        rest = if_(is_odd, bits.subtract(rest, divisor), rest)
        other = bits.subtract(divisor, rest)
        flips = or_(unsigned_less(other, rest), and_(equal(other, rest), is_odd))
        rest = if_(flips, other, rest)
        stays = or_(bit(gap, gap.width - 1), infinite_in(b, f))
    else:
        rest = _shifted_modulo(x, gap, most, _pad(y, 1))
        stays = or_(unsigned_less(a, b), infinite_in(b, f))
    exact, _ = _round_and_pack(Number(rest, plus(j, -1)), f, constant(3, Rounding.TOWARD_ZERO))
    result = if_(stays, a, exact)
    if is_nearest:
        result = concatenate(and_(not_(stays), flips), result)
    return if_(or_(infinite_in(a, f), equals(b, 0)), constant(result.sort, 0), result)


def _convert(formats: tuple[Format, Format], a: Term, rounding: Term) -> Rounded:
    source, target = formats
    number = _unpack(a, source, _exponent_width(source, target))
    return _special(
        infinite_in(a, source), target.infinity, _round_and_pack(number, target, rounding)
    )


def _scale(f: Format, a: Term, count: Term, rounding: Term) -> Rounded:
    x, exponent = _unpack(a, f)
    number = Number(x, bits.add(exponent, scale_count(count, f)))
    return _special(infinite_in(a, f), f.infinity, _round_and_pack(number, f, rounding))


def scale_count(count: Term, format: Format) -> Term:
    """The count, cut off where a greater one would scale no differently."""
    limit = format.max_exponent - format.min_exponent + format.precision + 2
    return integers.saturate(count, -limit, limit, _exponent_width(format))


def _from_integer(f: Format, n: Term, rounding: Term) -> Rounded:
    width = max(_exponent_width(f), n.width.bit_length() + 3)
    return _round_and_pack(Number(n, constant(width, 0)), f, rounding)


def _round(f: Format, a: Term, rounding: Term) -> Rounded:
    x, exponent = _unpack(a, f)
    unit = bits.shift_left(constant(a.sort, 1), _count(bits.negate(exponent), a.width))
    mask = plus(unit, -1)
    half = bits.shift_right(unit, constant(a.sort, 1))

    def has(value: Term, selected: Term) -> Term:
        return not_(equals(and_(value, selected), 0))

    odd = has(zero_extend(x, a.width), unit)
    up = _rounds_up(odd, has(a, half), has(a, and_(mask, not_(half))), rounding)
    large = bits.add(and_(a, not_(mask)), if_(up, unit, constant(a.sort, 0)))
    one_half = power_of_two(f, -1)
    up = _rounds_up(
        FALSE, not_(under(a, one_half)), not_(or_(equals(a, one_half), equals(a, 0))), rounding
    )
    small = if_(up, constant(a.sort, f.one), constant(a.sort, 0))
    result = if_(under(a, f.one), small, if_(bit(exponent, exponent.width - 1), large, a))
    flags = or_(flag(not_(equal(result, a)), INEXACT), flag(infinite_in(result, f), OVERFLOW))
    return _special(infinite_in(a, f), f.infinity, (integers.at_most(result, f.infinity), flags))


def _to_integer(f: Format, a: Term, width: int) -> Term:
    x, exponent = _unpack(a, f, max(_exponent_width(f), width.bit_length() + 2))
    # From the top of the integer's range, the significand only ever moves right.
    long = _pad(x, width)
    count = bits.subtract(constant(exponent.sort, width), exponent)
    whole = extract(bits.shift_right(long, _count(count, long.width)), 0, width)
    return if_(under(a, power_of_two(f, width)), whole, constant(width, -1))


_ROUNDED: dict[str, Callable[..., Rounded]] = {
    "magnitude_add": _add,
    "magnitude_multiply": _multiply,
    "magnitude_divide": _divide,
    "magnitude_square_root": _square_root,
    "magnitude_fused": _fused,
    "magnitude_convert": _convert,
    "magnitude_scale": _scale,
    "magnitude_round": _round,
    "magnitude_from_integer": _from_integer,
}


def circuit(term: Term) -> Term:
    """An application of a magnitude primitive, as bit-vector logic on its operands."""
    op, data, args = term.op, term.data, term.args
    if op == "magnitude_status":
        return _ROUNDED[data[0]](data[1], *args)[1]
    if op == "magnitude_to_integer":
        return _to_integer(data, args[0], term.width)
    if op == "magnitude_product_order":
        return _product_order(data, *args)
    if op in _ROUNDED:
        return _ROUNDED[op](data, *args)[0]
    return _remainder(data, args[0], args[1], op == "magnitude_nearest_remainder")
