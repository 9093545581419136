"""Reads a term over bit-vectors as one over whole numbers, so that an integer can be an index."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from fpsem.terms import indices, logic
from fpsem.terms.indices import Integer, choose, less, quotient, wrapped
from fpsem.terms.term import Term, postorder

# A term of one bit becomes a condition, and a wider one its signed value.
Lifted = Integer | Term
Wrap = Callable[[Integer, int], Integer]  # as `wrapped`


def lifted(
    roots: Sequence[Term], variables: Mapping[Term, Lifted], wrap: Wrap = wrapped
) -> list[Lifted] | None:
    """None if they hold an operation that has no such reading."""
    values: dict[Term, Any] = dict(variables)
    for term in postorder(roots, variables):
        if not isinstance(term.sort, int):
            return None
        value = _lifted(term, term.sort, [values[arg] for arg in term.args], wrap)
        if value is None:
            return None
        if term.sort == 1 and not isinstance(value, Term):
            value = logic.not_(indices.equal(value, 0))
        values[term] = value
    return [values[root] for root in roots]


def signed(value: Lifted) -> Integer:
    return choose(value, -1, 0) if isinstance(value, Term) else value


def unsigned(value: Lifted, width: int) -> Integer:
    number = signed(value)
    return number + choose(less(number, 0), 1 << width, 0)


def _toward_zero(a: Integer, b: Integer) -> Integer:
    is_negative = logic.xor(less(a, 0), less(b, 0))
    size = quotient(indices.maximum(a, -a), indices.maximum(b, -b))
    return choose(is_negative, -size, size)


_CONNECTIVES: dict[str, Callable[..., Term]] = {
    "and": logic.and_,
    "or": logic.or_,
    "xor": lambda *terms: reduce(logic.xor, terms),
    "not": logic.not_,
    "if": logic.if_,
}
_ARITHMETIC: dict[str, Callable[..., Integer]] = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "not": lambda a: -a - 1,
    "sign_extend": lambda a: a,
    # An op's rules deal with a zero divisor first, so what these then give is never used.
    "signed_divide": _toward_zero,
    "signed_remainder": lambda a, b: a - _toward_zero(a, b) * b,
}
_UNSIGNED: dict[str, Callable[..., Integer]] = {
    "unsigned_divide": quotient,
    "unsigned_remainder": indices.remainder,
    "zero_extend": lambda a: a,
}


def _lifted(term: Term, width: int, args: list[Any], wrap: Wrap) -> Lifted | None:
    op = term.op
    if op == "constant":
        return term if width == 1 else wrapped(term.data, width)
    if width == 1 and op in _CONNECTIVES:
        return _CONNECTIVES[op](*args)
    if op == "if":
        return choose(*args)
    numbers = list(map(signed, args))
    if op in _ARITHMETIC:
        return wrap(_ARITHMETIC[op](*numbers), width)
    if op in ("equal", "signed_less"):
        return (indices.equal if op == "equal" else less)(*numbers)
    if op == "extract":
        is_sign = term.data == term.args[0].width - 1
        return (
            less(numbers[0], 0) if is_sign else wrapped(quotient(numbers[0], 1 << term.data), width)
        )
    plain = [unsigned(value, arg.width) for value, arg in zip(args, term.args, strict=True)]
    if op in _UNSIGNED:
        return wrapped(_UNSIGNED[op](*plain), width)
    if op == "unsigned_less":
        return less(*plain)
    if op == "and":
        for value, mask in (plain, plain[::-1]):
            if isinstance(mask, int) and not mask & mask + 1:
                return wrapped(indices.remainder(value, mask + 1), width)
    if "shift" in op and isinstance(plain[1], int):
        scale = 1 << min(plain[1], width)
        if op == "shift_left":
            return wrapped(numbers[0] * scale, width)
        return wrapped(quotient((plain if op == "shift_right" else numbers)[0], scale), width)
    return None
