"""Which ops value numbering leaves as terms, and not as nodes. It tells from their rules."""

from __future__ import annotations

import enum
from functools import lru_cache

from fpsem.checker.strategies.numbering.carriers import selects_and_carries
from fpsem.semantics.templates import Template, Unknown
from fpsem.spec.values import Lane
from fpsem.terms.logic import if_, or_
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE


class Spelling(enum.Enum):
    CHECK = "passes its operand on, unless that is poison or has several values"
    SETTLING = "asks no more of a set than whether it has one member, and which"
    SELECTION = "gives one of two lanes, by a third"
    FLAGGED_SELECTION = "gives one of two lanes, by a third, and does something to it on the way"
    INTEGERS = "computes with integers and pointers, and chooses nothing"


@lru_cache(maxsize=256)
def spelling_of(template: Template) -> Spelling | None:
    if any(len(lanes) != 1 for lanes in template.operands) or len(template.effect.lanes) != 1:
        return None
    given = [x if isinstance(x, Lane) else Unknown.BITS_OR_POISON for x in template.given]
    plain = template.given_instead(given)
    effect, operands = plain.effect, [lane for (lane,) in plain.operands]
    (result,) = effect.lanes
    if template.operation.flags and selects_and_carries(plain):
        return Spelling.FLAGGED_SELECTION
    if plain.chooser.made or plain.reads_environment or effect.store != plain.store:
        return None
    if operands and effect.ub is operands[0].poison is not FALSE and effect.unmodelled is FALSE:
        on_sets = template.on_sets
        if not (on_sets.gives_set or on_sets.chooses):
            is_check = len(operands) == 1 and result.term is operands[0].term
            return Spelling.CHECK if is_check else Spelling.SETTLING
    if len(operands) == 3 and operands[0].term.sort == 1 and not plain.has_effects:
        (test, is_poison), a, b = operands
        if a.term.sort == b.term.sort and result == (
            if_(test, a.term, b.term),
            or_(is_poison, if_(test, a.poison, b.poison)),
        ):
            return Spelling.SELECTION
    sorts = [lane.term.sort for lane in (result, *operands)]
    return Spelling.INTEGERS if all(isinstance(sort, int) for sort in sorts) else None


@lru_cache(maxsize=256)
def is_idempotent(template: Template) -> bool:
    """Of an op on one lane."""
    plain = template.given_instead([Unknown.BITS_OR_POISON])
    if plain.chooser.made or plain.has_effects or plain.reads_environment:
        return False
    (operand, *more), (result, *_) = plain.operands[0], plain.effect.lanes
    again = substitute_all(result, dict(zip(operand, result, strict=True)))
    return not more and plain.is_pointwise and again == list(result)
