"""Splits "the target refines the source" into formulas that can be proved one by one."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator

from fpsem.machine.behaviour import Behaviour
from fpsem.semantics.inputs import is_undef_flag
from fpsem.spec.values import Lane
from fpsem.terms.assuming import given_not
from fpsem.terms.components import components
from fpsem.terms.logic import all_of, and_, any_of, equal, implies, not_, or_, truth
from fpsem.terms.rewrite import substitute, substitute_all
from fpsem.terms.term import FALSE, TRUE, Term, fresh_variable, postorder, variables_of

_MAX_SETTLED_FLAGS = 5


def lane_refines(source: Lane, target: Lane) -> Term:
    return or_(source.poison, and_(not_(target.poison), equal(source.term, target.term)))


def agreements(source: Behaviour, target: Behaviour) -> Iterator[Term]:
    for place in {**source.observations, **target.observations}:
        ours, theirs = source.observations.get(place), target.observations.get(place)
        yield equal(ours.happens if ours else FALSE, theirs.happens if theirs else FALSE)
        if ours and theirs:
            yield implies(theirs.happens, equal(ours.status, theirs.status))
            for pair in zip(ours.lanes, theirs.lanes, strict=True):
                yield implies(theirs.happens, lane_refines(*pair))
    if source.blocks:
        from fpsem.checker.memory import compared

        yield from (implies(when, lane_refines(*pair)) for when, *pair in compared(source, target))


def excuse_of(source: Behaviour, target: Behaviour) -> Term:
    """The source is undefined, or no memory is laid out as the inputs say."""
    if not (source.blocks and target.blocks):
        return source.ub
    return or_(
        source.ub, source.blocks.cannot_lie(source.blocks.inspected | target.blocks.inspected)
    )


def obligations(source: Behaviour, target: Behaviour) -> list[Term]:
    """Parts that share none of the source's variables, so each may choose them for itself.

    An execution that is not finished counts as agreeing; `all_finish` asks about those.
    """
    excused, parts = parts_of(source, target)
    return _formulas(excused, parts, source)


def obligations_with_undef(
    source: Behaviour, target: Behaviour
) -> Iterator[tuple[Term, dict[Term, int]]]:
    """The obligations for when some input is undef, each with the flags that it takes as settled.

    With the flags settled, it is known which choices are made per pick, and most parts come apart.
    """
    excused, parts = parts_of(source, target)
    for group in _groups(parts, source):
        flags = [term for term in variables_of([excused, *group]) if is_undef_flag(term)]
        if len(flags) > _MAX_SETTLED_FLAGS:
            yield implies(any_of(flags), or_(excused, all_of(group))), {}
            continue
        for values in sorted(itertools.product((1, 0), repeat=len(flags)), key=sum)[1:]:
            settled = dict(zip(flags, values, strict=True))
            replaced = {flag: truth(value) for flag, value in settled.items()}
            now_excused, *now_parts = substitute_all([excused, *group], replaced)
            for formula in _formulas(now_excused, now_parts, source):
                yield formula, settled


def parts_of(
    source: Behaviour, target: Behaviour, simplifies: bool = True
) -> tuple[Term, list[Term]]:
    """When the source allows anything, and what must hold otherwise."""
    agreed = [or_(target.unfinished, agreement) for agreement in agreements(source, target)]
    excused, parts = (
        or_(excuse_of(source, target), source.unfinished),
        [not_(target.ub), *agreed],
    )
    return excused, given_not(excused, parts) if source.blocks and simplifies else parts


def _formulas(excused: Term, parts: list[Term], source: Behaviour) -> list[Term]:
    formulas = [or_(excused, all_of(group)) for group in _groups(parts, source)]
    return [formula for formula in formulas if formula is not TRUE]


def _groups(parts: list[Term], source: Behaviour) -> list[list[Term]]:
    """Parts that share a choice of the source must be met together."""
    parts = [part for part in dict.fromkeys(parts) if part is not TRUE]
    if not source.chooser.origins:
        return [[part] for part in parts]
    choices = (filter(source.chooser.origins.__contains__, variables_of([part])) for part in parts)
    return [[parts[at] for at in reversed(group)] for group in sorted(components(choices), key=max)]


def all_finish(source: Behaviour, target: Behaviour) -> tuple[Term, set[Term]]:
    """That no execution is cut off unless the source can reach UB; and the variables of that UB."""
    origins, excused = source.chooser.origins, excuse_of(source, target)
    renamed = {
        term: fresh_variable(term.sort, "ub") for term in variables_of([excused]) if term in origins
    }
    unfinished = or_(source.unfinished, target.unfinished)
    return or_(substitute(excused, renamed), not_(unfinished)), set(renamed.values())


def shape_of(formula: Term, source: Behaviour, target: Behaviour) -> Hashable:
    """Equal for formulas that differ only in their variables' names, as vector lanes often do."""
    order = [term for term in postorder([formula]) if term.op != "constant"]
    numbers = {term: number for number, term in enumerate(order)}

    def role(term: Term) -> object:
        if term.op != "variable":
            return term.data
        ours, theirs = source.chooser.origins.get(term), target.chooser.origins.get(term)
        return (ours and ours.is_pick, theirs and theirs.is_pick)

    return tuple(
        (term.op, term.sort, role(term), *[numbers.get(arg, arg) for arg in term.args])
        for term in numbers
    )
