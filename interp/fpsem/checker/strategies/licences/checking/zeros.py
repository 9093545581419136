"""Finds where a rewrite can change the sign of a zero, though its normal forms agree."""

from __future__ import annotations

from collections.abc import Container, Iterable

from fpsem.checker.strategies.licences.checking.domains import LOGARITHMS
from fpsem.checker.strategies.licences.checking.formulas import Formula, parts, unsigned
from fpsem.checker.strategies.licences.checking.limits import (
    EXPONENTIALS,
    converted,
    is_call,
    leaves_of,
)
from fpsem.checker.strategies.licences.checking.regions import Piece, Region

_BLIND = (*EXPONENTIALS, *LOGARITHMS, "abs", "hypot", "cos", "cosh", "cospi", "acos", "erfc")


def has_clear_sign(root: Formula) -> bool:
    """Whether it is never negative, and never -0."""
    clear: set[Formula] = set()
    for part in parts(root):
        is_square = part.kind == "multiply" and part.args[0] is part.args[1]
        keeps_sign = part.kind in ("add", "multiply", "divide", "fma", "sqrt", "rounded")
        is_size = is_square or part.kind in ("number", "abs", "hypot", *EXPONENTIALS)
        if is_size or (keeps_sign and clear.issuperset(part.args)):
            clear.add(part)
    return root in clear


def moves_an_integer_zero(piece: Piece) -> bool:
    """An integer zero converts to +0, while `-n` or `n * m` on floats can be -0.

    Both have one formula, so such an integer must be converted whole on both sides, and only so.
    """
    before, after = map(converted, piece)
    return any(
        integer not in before & after
        or any(set(leaves_of(integer)) & set(leaves_of(e)) for e in (before | after) - {integer})
        for integer in before | after
        if leaves_of(integer) and _may_be_minus_zero(integer)
    )


def _may_be_minus_zero(integer: Formula) -> bool:
    if integer.kind == "add":
        return all(map(_may_be_minus_zero, integer.args))
    if integer.kind == "multiply":
        factors = [arg for arg in integer.args if not (arg.kind == "number" and arg.data)]
        return len(factors) == 2 or any(map(_may_be_minus_zero, factors))
    return integer.kind == "negate"


def may_show(values: Iterable[Formula], region: Region, ignored: Container[Formula] = ()) -> bool:
    """Whether the region's result may show that one of these is -0 and not +0."""
    showing = {each for each in values if not has_clear_sign(each)}
    for part in (each for each in region.parts if each not in ignored):
        is_offset = part.kind == "add" and any(
            arg.kind == "number" or (unsigned(arg).kind == "number" and unsigned(arg).data)
            for arg in part.args
        )
        is_square = part.kind == "multiply" and part.args[0] is part.args[1]
        if not (is_offset or is_square or part.kind in _BLIND or showing.isdisjoint(part.args)):
            showing.add(part)
    return region.formula in showing


def may_change(piece: Piece) -> bool:
    """Whether there is anything for a licence that may change the sign of a zero to act on."""
    return not all(has_clear_sign(region.formula) for region in piece) and any(
        is_call(part) or (part.kind == "negate" and part.args[0].kind in ("add", "fma"))
        for region in piece
        for part in region.parts
    )
