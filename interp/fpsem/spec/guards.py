"""Bounds on what a rule may compute, so that a slip gives an error and not a hang."""

from __future__ import annotations

from typing import Any

from fpsem import limits
from fpsem.terms.term import SortError


def bounded(size: int, what: str) -> int:
    if size > limits.MAX_RULE_VALUE_SIZE:
        raise SortError(f"this makes {what}; the limit is {limits.MAX_RULE_VALUE_SIZE}")
    return size


def bounded_width(width: Any) -> int:
    if type(width) is not int or width < 1:
        raise SortError("a width must be a positive whole number")
    return bounded(width, "an integer of too many bits")


def bounded_range(*bounds: int) -> list[int]:
    return bounded_list(list(range(*bounds)[: limits.MAX_RULE_VALUE_SIZE + 1]))


def bounded_list(items: list[Any]) -> list[Any]:
    bounded(len(items), "a list of too many items")
    return items


def check_static(symbol: str, a: Any, b: Any) -> None:
    """Refuse an operation on static values before it builds something huge."""
    if symbol == "%" and isinstance(a, str):
        raise SortError("'%' does not apply to a string")
    if isinstance(a, int) and isinstance(b, int):
        if symbol in ("<<", "*"):
            added = b if symbol == "<<" else b.bit_length()
            bounded(a.bit_length() + added, "a number of too many bits")
    elif symbol == "+":
        bounded(_size(a) + _size(b), "a list of too many items")
    elif symbol == "*":
        bounded(_size(a) * b if isinstance(b, int) else _size(b) * a, "a list of too many items")


def _size(value: Any) -> int:
    """The items at every depth, counted only until they are too many."""
    size, pending = 0, [value]
    while pending and size <= limits.MAX_RULE_VALUE_SIZE:
        item = pending.pop()
        if type(item) is list:
            pending += (inner for inner in item if type(inner) is list)
        size += len(item) if type(item) in (list, str) else 1
    return size
