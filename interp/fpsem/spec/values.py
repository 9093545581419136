"""What a rule's expression can evaluate to, and how literals take on a type.

Beside terms and lanes there are static values, known when the instruction is read: ints, bools,
strings, types and lists.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from fpsem.errors import InputError
from fpsem.ir.types import FloatType, IntType, PointerType, Scalar, Type, lane_types
from fpsem.numerics.formats import Format, Rounding
from fpsem.numerics.text import parse_float
from fpsem.records import NamedTuple
from fpsem.terms.logic import if_
from fpsem.terms.term import FALSE, ROUNDING_SORT, TRUE, Sort, SortError, Term, constant

ROUNDING_NAMES = {mode.name.lower().replace("_", "-"): mode for mode in Rounding}


class Lane(NamedTuple):
    """One scalar. Where `poison` holds, `term` means nothing."""

    term: Term
    poison: Term = FALSE


Lanes = tuple[Lane, ...]


class Number(NamedTuple):
    """A float literal that has not met a format yet."""

    text: str


class Pending(NamedTuple):
    """A conditional whose arms have not met a type yet."""

    condition: Term
    then: Any
    otherwise: Any


class Marker(NamedTuple):
    name: str


# `ub` and `unmodelled` stand only as the whole of what a rule gives.
POISON, UB, UNMODELLED = Marker("poison"), Marker("ub"), Marker("unmodelled")


def sort_of(scalar: Any) -> Sort:
    if isinstance(scalar, FloatType):
        return scalar.format
    if isinstance(scalar, IntType | PointerType):
        return scalar.width
    raise SortError(f"expected a scalar type, found {scalar}")


@lru_cache(maxsize=1024)
def sorts_of(type: Type) -> tuple[Sort, ...]:
    return tuple(map(sort_of, lane_types(type)))


def scalar_of(sort: Sort) -> Scalar:
    return IntType(sort) if isinstance(sort, int) else FloatType(sort)


@lru_cache(maxsize=1024)
def _float_bits(format: Format, text: str) -> int:
    try:
        return parse_float(format, text)
    except (ValueError, InputError) as error:
        raise SortError(str(error)) from None


def to_term(value: Any, sort: Sort) -> Term:
    """Give a literal the sort, or check that a term has it. Poison is dropped."""
    kind = type(value)
    if kind is Lane:
        value, kind = value.term, Term
    if kind is Term:
        if value.sort != sort:
            raise SortError(f"expected {scalar_of(sort)}, found {scalar_of(value.sort)}")
        return value  # type: ignore[no-any-return]
    if kind is Pending:
        return if_(value.condition, to_term(value.then, sort), to_term(value.otherwise, sort))
    if value is POISON:
        return constant(sort, 0)
    if not isinstance(sort, int):
        if kind is Number or kind is int:
            return constant(sort, _float_bits(sort, value.text if kind is Number else str(value)))
    elif kind is int or (kind is bool and sort == 1):
        return constant(sort, int(value))
    elif kind is str and sort == ROUNDING_SORT and value in ROUNDING_NAMES:
        return constant(sort, int(ROUNDING_NAMES[value]))
    raise SortError(f"expected {scalar_of(sort)}, found {describe(value)}")


def describe(value: Any) -> str:
    if isinstance(value, Term | Lane):
        return str(scalar_of(term_of(value).sort))
    if isinstance(value, Number | Marker):
        return value[0]
    return "a list" if isinstance(value, list) else repr(value)


def term_of(value: Any) -> Term:
    """The term of a value that already has a type."""
    if type(value) is Lane:
        return value.term
    if type(value) is Term:
        return value
    if type(value) is bool:
        return TRUE if value else FALSE
    raise SortError(f"cannot tell the type of {describe(value)}; write constant(TYPE, ...)")


def alike(*values: Any) -> list[Term]:
    """Terms of one sort, which literals take from the others."""
    for value in values:
        if type(value) is Lane or type(value) is Term:
            sort = term_of(value).sort
            return [to_term(other, sort) for other in values]
    return [term_of(value) for value in values]


def poison_of(value: Any) -> Term:
    if type(value) is Lane:
        return value.poison
    if type(value) is Pending:
        return if_(value.condition, poison_of(value.then), poison_of(value.otherwise))
    return TRUE if value is POISON else FALSE


def to_lane(value: Any, sort: Sort) -> Lane:
    return Lane(to_term(value, sort), poison_of(value))


def condition_of(value: Any) -> Term:
    return TRUE if value is True else FALSE if value is False else to_term(value, 1)


def merge(condition: Term, then: Any, otherwise: Any) -> Any:
    """`then if condition else otherwise`, for a condition that is not static."""
    if type(then) is list and type(otherwise) is list:
        if len(then) != len(otherwise):
            raise SortError("the two arms are lists of different lengths")
        return [merge(condition, a, b) for a, b in zip(then, otherwise, strict=True)]
    typed = [arm for arm in (then, otherwise) if type(arm) in (Lane, Term, bool)]
    if not typed:
        return Pending(condition, then, otherwise)
    sort = term_of(typed[0]).sort
    poisons = poison_of(then), poison_of(otherwise)
    # A poison arm has no bits that anyone may read.
    if poisons[0] is TRUE or poisons[1] is TRUE:
        term = to_term(otherwise if poisons[0] is TRUE else then, sort)
    else:
        term = if_(condition, to_term(then, sort), to_term(otherwise, sort))
    poison = if_(condition, *poisons)
    return term if poison is FALSE else Lane(term, poison)
