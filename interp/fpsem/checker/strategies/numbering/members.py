"""When a window that holds for single values also holds for sets of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from fpsem.checker.fragments import spreads_poison
from fpsem.checker.strategies.numbering.windows import Outline, Reference, Side, references
from fpsem.errors import UndecidedError
from fpsem.semantics.choices import differ, filled
from fpsem.semantics.templates import Given, Template, Unknown
from fpsem.solve.engines import Engines
from fpsem.spec.values import Lane
from fpsem.terms.logic import and_, not_, or_
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import TRUE, fresh_variable, variables_of

_BRIEF_SECONDS = 0.2
_Operands = Sequence[Sequence[Reference]]
_OPEN = Unknown.BITS_OR_POISON


def covering_sets(outline: Outline, sets: set[int], engines: Engines) -> list[int] | None:
    """The source's steps for all of whose choices the proof must hold; None if no proof will do.

    One does if each member of the target's result comes from one member of each input, and the
    source can pick the same members and then make the choices that it needs anew for each pick.
    """
    source, target = outline
    if not sets:
        return []
    uses = Counter(each for each in references(target) if isinstance(each, int))
    used = sets & uses.keys()
    if any(count > 1 for each, count in uses.items() if each in sets or each >= 0):
        return None
    if len(target.result) > 1 or not all(step.is_pointwise for step, _ in target.steps):
        return None
    if len(source.steps) == 1 and _rejects_sets(source.steps[0][0], engines):
        return [] if used <= set(references(source)) else None
    if not all(step.is_pointwise for step, _ in source.steps):
        return None
    alone = engines if len(source.steps) == 1 else None
    is_pure = not any(step.has_effects for step, _ in target.steps)
    varying = [_varying_with(each, source, engines, is_pure) for each in used]
    fixed = [
        position
        for position, (step, operands) in enumerate(source.steps)
        if not all(_chooses_per_pick(step, operands, lanes, alone) for lanes in varying)
    ]
    return None if fixed and len(source.steps) == 1 else fixed


def _varying_with(input: int, side: Side, engines: Engines, is_pure: bool) -> set[int]:
    """The lanes that have several values whenever this input has. `is_pure` is of the target."""
    found, count = {input}, 0
    # A lane that is only poison has one member, but the result then allows anything.
    is_strict = is_pure and all(spreads_poison(_open(step)) for step, _ in side.steps[1:])
    for step, operands in side.steps[:-1]:
        unknown = [lanes for lanes in operands if not all(isinstance(x, Lane) for x in lanes)]
        if (
            len(unknown) == 1 == len(step.effect.lanes)
            and _is_among(unknown[0], found)
            and _chooses_per_pick(step, operands, found, None)
            and _keeps_apart(step, operands, engines, is_strict)
        ):
            found.add(count)
        count += len(step.effect.lanes)
    return found


def _is_among(lanes: Sequence[Reference], references: set[int]) -> bool:
    return len(lanes) == 1 and lanes[0] in references


def _open(template: Template) -> Template:
    return template.given_instead([x if isinstance(x, Lane) else _OPEN for x in template.given])


def _keeps_apart(
    template: Template, operands: _Operands, engines: Engines, excuses_poison: bool
) -> bool:
    """Whether two values of its one open operand always give it two results to pick from."""
    if any(len(lanes) != 1 for lanes in operands):
        return False
    plain = template.given_instead(
        [x if isinstance(x, Lane) else Unknown.BITS_OR_POISON for (x,) in operands]
    )
    (lane,) = (x for (x,), (y,) in zip(plain.operands, operands, strict=True) if type(y) is int)
    other = Lane(*(fresh_variable(term.sort, "other") for term in lane))
    low, high = ({x: filled(x.sort, bit) for x in plain.chooser.made} for bit in (0, 1))
    first, second, third = (
        Lane(*substitute_all(plain.effect.lanes[0], replaced))
        for replaced in (low, high, low | dict(zip(lane, other, strict=True)))
    )
    has_two = or_(differ(first, second), differ(first, third))
    has_two = or_(has_two, first.poison) if excuses_poison else has_two
    brief = engines.until(engines.deadline.within(_BRIEF_SECONDS))
    try:
        return brief.satisfy(and_(differ(lane, other), not_(has_two))) is None
    except UndecidedError:
        return False


def _rejects_sets(template: Template, engines: Engines) -> bool:
    """Whether it has undefined behaviour as soon as its only operand has several values."""
    on_sets = template.on_sets
    picks = on_sets.chooser.made
    if [len(lanes) for lanes in on_sets.operands] != [1] or len(picks) != 2:
        return False
    ((lane,),) = on_sets.operands
    origins = on_sets.chooser.origins
    again = {origins[pick].subject: pick for pick in picks if origins[pick].is_pick}
    if any(term not in origins or origins[term].subject not in again for term in lane):
        return False
    other = Lane(*(again[origins[term].subject] for term in lane))
    return engines.satisfy(and_(differ(lane, other), not_(on_sets.effect.ub))) is None


def _chooses_per_pick(
    template: Template, operands: _Operands, varying: set[int], engines: Engines | None
) -> bool:
    """Whether the op makes no choice once and for all, when these lanes have several values.

    With `engines`, it may if some member gives poison, since that member then allows anything.
    """
    given: list[Given] = [
        Unknown.SET if _is_among(lanes, varying) else known if lanes == (known,) else _OPEN
        for lanes, known in zip(operands, template.given, strict=True)
    ]
    probe = template.given_instead(given)
    # What is merely computed from the input, or may be passed over, need not have several values.
    own = {
        x
        for lanes, known in zip(probe.operands, given, strict=True)
        for x in lanes
        if known is Unknown.SET
    }
    sure = [
        question for question, lanes in probe.chooser.questions.items() if own.intersection(lanes)
    ]
    if engines and len(own) == 1 == len(probe.effect.lanes):
        (given_lane,), (result,) = own, probe.effect.lanes
        sure += [
            question
            for question, (lane, *more) in probe.chooser.questions.items()
            if question not in sure and not more and lane.term.sort == given_lane.term.sort
            if engines.satisfy(and_(differ(lane, given_lane), not_(result.poison))) is None
        ]
    outputs = substitute_all(probe.outputs, dict.fromkeys(sure, TRUE))
    origins = probe.chooser.origins
    return all(origins[term].is_pick for term in variables_of(outputs) if term in origins)
