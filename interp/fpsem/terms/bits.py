"""Builds bit-vector terms."""

from __future__ import annotations

from fpsem.terms.logic import and_, common_width, equal, if_, not_
from fpsem.terms.primitives import fold
from fpsem.terms.term import FALSE, TRUE, SortError, Term, constant, is_constant


def integer_width(a: Term) -> int:
    return common_width(a, a)


def _ordered(a: Term, b: Term) -> tuple[Term, Term]:
    """The operands of a commutative primitive: a constant last, otherwise the older first."""
    return (b, a) if a.op == "constant" or (b.op != "constant" and a.id > b.id) else (a, b)


def add(a: Term, b: Term) -> Term:
    width = common_width(a, b)
    a, b = _ordered(a, b)
    if is_constant(b, 0):
        return a
    if b.op == "constant" and a.op == "add" and a.args[1].op == "constant":
        return add(a.args[0], constant(width, a.args[1].data + b.data))
    return fold("add", width, (a, b))


def subtract(a: Term, b: Term) -> Term:
    width = common_width(a, b)
    if b.op == "constant":
        return add(a, constant(width, -b.data))
    return constant(width, 0) if a is b else fold("subtract", width, (a, b))


def negate(a: Term) -> Term:
    return subtract(constant(a.sort, 0), a)


def multiply(a: Term, b: Term) -> Term:
    width = common_width(a, b)
    a, b = _ordered(a, b)
    return a if is_constant(b, 1) else b if is_constant(b, 0) else fold("multiply", width, (a, b))


def unsigned_divide(a: Term, b: Term) -> Term:
    return fold("unsigned_divide", common_width(a, b), (a, b))


def unsigned_remainder(a: Term, b: Term) -> Term:
    return fold("unsigned_remainder", common_width(a, b), (a, b))


def signed_divide(a: Term, b: Term) -> Term:
    return fold("signed_divide", common_width(a, b), (a, b))


def signed_remainder(a: Term, b: Term) -> Term:
    return fold("signed_remainder", common_width(a, b), (a, b))


def _shift(op: str, a: Term, count: Term) -> Term:
    width = common_width(a, count)
    return a if is_constant(count, 0) or is_constant(a, 0) else fold(op, width, (a, count))


def shift_left(a: Term, count: Term) -> Term:
    return _shift("shift_left", a, count)


def shift_right(a: Term, count: Term) -> Term:
    return _shift("shift_right", a, count)


def signed_shift_right(a: Term, count: Term) -> Term:
    return _shift("signed_shift_right", a, count)


def unsigned_less(a: Term, b: Term) -> Term:
    width = common_width(a, b)
    if a is b or is_constant(b, 0) or is_constant(a, (1 << width) - 1):
        return FALSE
    return and_(not_(a), b) if width == 1 else fold("unsigned_less", 1, (a, b))


def signed_less(a: Term, b: Term) -> Term:
    width = common_width(a, b)
    if is_constant(b, 0):
        return bit(a, width - 1)
    return FALSE if a is b else fold("signed_less", 1, (a, b))


def unsigned_at_most(a: Term, b: Term) -> Term:
    return not_(unsigned_less(b, a))


def plus(a: Term, value: int) -> Term:
    return add(a, constant(a.sort, value))


def equals(a: Term, value: int) -> Term:
    return equal(a, constant(a.sort, value))


def under(a: Term, limit: int) -> Term:
    """`a < limit`, unsigned, for a limit of any size."""
    return TRUE if limit >> a.width else unsigned_less(a, constant(a.sort, limit))


def concatenate(high: Term, low: Term) -> Term:
    width = integer_width(high) + integer_width(low)
    if is_constant(high, 0):
        return zero_extend(low, width)
    adjacent = high.op == "extract" == low.op and high.data == low.data + low.width
    if adjacent and high.args[0] is low.args[0]:
        return extract(low.args[0], low.data, width)
    return fold("concatenate", width, (high, low))


def extract(a: Term, lowest: int, width: int) -> Term:
    """`width` bits, starting at bit `lowest`."""
    if lowest < 0 or width < 1 or lowest + width > integer_width(a):
        raise SortError(f"i{a.sort} has no {width} bits from bit {lowest}")
    if width == a.sort:
        return a
    if a.op == "extract":
        return extract(a.args[0], a.data + lowest, width)
    if a.op in ("concatenate", "zero_extend", "sign_extend"):
        low = a.args[-1]
        if lowest + width <= low.width:
            return extract(low, lowest, width)
        if lowest >= low.width and a.op == "concatenate":
            return extract(a.args[0], lowest - low.width, width)
        if lowest >= low.width and a.op == "zero_extend":
            return constant(width, 0)
    if a.op == "if" and a.args[1].op == "constant" == a.args[2].op:
        return if_(a.args[0], extract(a.args[1], lowest, width), extract(a.args[2], lowest, width))
    return fold("extract", width, (a,), lowest)


def bit(a: Term, index: int) -> Term:
    return extract(a, index, 1)


def _extend(op: str, a: Term, width: int) -> Term:
    if width < integer_width(a):
        raise SortError(f"cannot extend i{a.sort} to i{width}")
    if width == a.sort:
        return a
    if a.op == "and" and any(x.op == "constant" and not x.data >> a.width - 1 for x in a.args):
        op = "zero_extend"  # it is not negative
    if a.op in (op, "zero_extend"):
        return fold(a.op, width, a.args)
    return fold(op, width, (a,))


def zero_extend(a: Term, width: int) -> Term:
    return _extend("zero_extend", a, width)


def sign_extend(a: Term, width: int) -> Term:
    return _extend("sign_extend", a, width)


def resize(a: Term, width: int, is_signed: bool = False) -> Term:
    """Truncate or extend."""
    if width <= integer_width(a):
        return extract(a, 0, width)
    return sign_extend(a, width) if is_signed else zero_extend(a, width)


def leading_zeros(a: Term) -> Term:
    return fold("leading_zeros", integer_width(a), (a,))


def align_payload(a: Term, width: int) -> Term:
    if a.op == "align_payload" and a.width >= a.args[0].width:
        return align_payload(a.args[0], width) if _is_nonzero(a.args[0]) else _align(a, width)
    return _align(a, width)


def _align(a: Term, width: int) -> Term:
    return a if width == integer_width(a) and _is_nonzero(a) else fold("align_payload", width, (a,))


def _is_nonzero(a: Term, depth: int = 12) -> bool:
    """Whether its shape shows it. The depth bounds the cost."""
    if a.op == "constant":
        return bool(a.data)
    if a.op == "if" and depth:
        return _is_nonzero(a.args[1], depth - 1) and _is_nonzero(a.args[2], depth - 1)
    if a.op == "or":
        return any(arg.op == "constant" and arg.data for arg in a.args)
    return a.op in ("payload", "align_payload")
