"""Brings `a[i + 1]` into the form `a[i]` plus a constant, where the sum cannot have wrapped."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.numerics.arithmetic import signed
from fpsem.terms import bits
from fpsem.terms.assuming import literals
from fpsem.terms.logic import and_, truth
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import Term, constant

_LARGEST_STEP = 256
_SMALL_TEST = 8  # levels of a term


def with_constant_apart(distance: Term, known: Sequence[Term]) -> Term:
    """Equal to `distance` wherever all of `known` hold."""
    op, args = distance.op, distance.args
    if op in ("add", "multiply", "shift_left"):
        parts = [with_constant_apart(each, known) for each in args]
        return getattr(bits, op)(*parts) if tuple(parts) != args else distance
    is_extended, is_signed = op in ("sign_extend", "zero_extend"), op == "sign_extend"
    inner = args[0] if is_extended else distance
    if inner.op not in ("add", "or") or inner.args[1].op != "constant":
        return distance
    (base, step), width = inner.args, inner.width
    facts = [fact for each in known for fact in literals(each, True)]
    if inner.op == "or":
        is_sum = step.data >> width - 1 == 0 and _are_disjoint(base, step, facts)
    else:
        is_sum = _cannot_wrap(base, signed(step.data, width), is_signed, facts)
    if not is_sum:
        return distance
    whole = with_constant_apart(bits.resize(base, distance.width, is_signed), known)
    return bits.plus(whole, signed(step.data, width))


def _are_disjoint(base: Term, step: Term, facts: list[tuple[Term, bool]]) -> bool:
    factor = base.args[1].data if base.args[1:] and base.args[1].op == "constant" else 0
    unit = {"multiply": factor & -factor, "shift_left": 1 << min(factor, 64)}.get(base.op, 0)
    shared = literals(bits.equals(and_(base, step), 0), True)
    return step.data < unit or all(fact in facts for fact in shared)


def _cannot_wrap(base: Term, step: int, is_signed: bool, facts: list[tuple[Term, bool]]) -> bool:
    """Each of the few values at which it would must break some fact."""
    if abs(step) > _LARGEST_STEP or abs(step) >> base.width - 1:
        return False
    edge = is_signed << base.width - 1
    own = [(term, value) for term, value in facts if _is_only_of(term, base, _SMALL_TEST)]
    return all(
        any(substitute(term, {base: constant(base.sort, at)}) is truth(not x) for term, x in own)
        for at in (range(edge - step, edge) if step > 0 else range(edge, edge - step))
    )


def _is_only_of(term: Term, base: Term, levels: int) -> bool:
    if term is base or term.op == "constant":
        return True
    is_computed = bool(levels and term.args) and term.op != "function"
    return is_computed and all(_is_only_of(arg, base, levels - 1) for arg in term.args)
