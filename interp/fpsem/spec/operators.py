"""The operators of the spec language: Python's on static values, primitives on terms."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from fpsem.spec.guards import check_static
from fpsem.spec.values import Lane, Number, Pending, alike, condition_of, describe, merge, term_of
from fpsem.terms import bits, floats, indices, logic
from fpsem.terms.indices import Index
from fpsem.terms.term import FALSE, TRUE, SortError, Term

_STATIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "[]": operator.getitem,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}

_INTEGER: dict[str, Callable[[Term, Term], Term]] = {
    "+": bits.add,
    "-": bits.subtract,
    "*": bits.multiply,
    "<<": bits.shift_left,
    ">>": bits.shift_right,
    "&": logic.and_,
    "|": logic.or_,
    "^": logic.xor,
    "==": logic.equal,
    "!=": lambda a, b: logic.not_(logic.equal(a, b)),
}

# Arithmetic has no operator, since it needs a rounding mode.
_FLOAT: dict[str, Callable[[Term, Term], Term]] = {
    "==": floats.equal,
    "!=": lambda a, b: logic.not_(floats.equal(a, b)),
    "<": floats.less,
    ">": lambda a, b: floats.less(b, a),
    "<=": lambda a, b: logic.or_(floats.less(a, b), floats.equal(a, b)),
    ">=": lambda a, b: logic.or_(floats.less(b, a), floats.equal(a, b)),
}

_INDEX: dict[str, Callable[[Any, Any], Any]] = {
    "//": indices.quotient,
    "%": indices.remainder,
    "==": indices.equal,
    "!=": lambda a, b: logic.not_(indices.equal(a, b)),
    "<": indices.less,
    "<=": indices.at_most,
    ">": lambda a, b: indices.less(b, a),
    ">=": lambda a, b: indices.at_most(b, a),
}


def binary(symbol: str, a: Any, b: Any) -> Any:
    if type(a) is Term or type(a) is Lane or type(b) is Term or type(b) is Lane:
        if type(a) is list or type(b) is list:
            raise SortError(f"'{symbol}' on a list needs a static operand")
        left, right = alike(a, b)
        table = _INTEGER if isinstance(left.sort, int) else _FLOAT
        if symbol not in table:
            raise SortError(f"'{symbol}' does not apply to {describe(left)}")
        return table[symbol](left, right)
    if type(a) is Pending:
        return merge(a.condition, binary(symbol, a.then, b), binary(symbol, a.otherwise, b))
    if type(b) is Pending:
        return merge(b.condition, binary(symbol, a, b.then), binary(symbol, a, b.otherwise))
    if type(a) is Number or type(b) is Number:
        raise SortError(f"'{symbol}' needs a typed operand; write constant(TYPE, ...)")
    if (type(a) is Index or type(b) is Index) and symbol in _INDEX:
        return _INDEX[symbol](a, b)
    if symbol in ("+", "*", "<<", "%") and Index not in (type(a), type(b)):
        check_static(symbol, a, b)
    return _STATIC[symbol](a, b)


def unary(symbol: str, a: Any) -> Any:
    if symbol == "not":
        return not a if type(a) is bool else logic.not_(condition_of(a))
    if type(a) is int or type(a) is Index:
        return -a if symbol == "-" else -a - 1
    if type(a) is Pending:
        return merge(a.condition, unary(symbol, a.then), unary(symbol, a.otherwise))
    if type(a) is Number and symbol == "-":
        return Number(a.text[1:] if a.text.startswith("-") else f"-{a.text}")
    term = term_of(a)
    if symbol == "~":
        return logic.not_(term)
    return bits.negate(term) if isinstance(term.sort, int) else floats.negate(term)


def static_truth(value: Any) -> bool:
    condition = condition_of(value)
    if condition is not TRUE and condition is not FALSE:
        raise SortError("this condition must not depend on the operands' values")
    return condition is TRUE
