"""Splits "the target refines the source" into formulas that can be proved one by one."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from fpsem.checker.behaviour import Behaviour
from fpsem.spec.values import Lane
from fpsem.terms.logic import all_of, and_, equal, implies, not_, or_
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import FALSE, TRUE, Term, fresh_variable, postorder, variables_of


def lane_refines(source: Lane, target: Lane) -> Term:
    return or_(source.poison, and_(not_(target.poison), equal(source.term, target.term)))


def _agreements(source: Behaviour, target: Behaviour) -> Iterator[Term]:
    for place in {**source.observations, **target.observations}:
        ours, theirs = source.observations.get(place), target.observations.get(place)
        yield equal(ours.happens if ours else FALSE, theirs.happens if theirs else FALSE)
        if ours and theirs:
            yield implies(theirs.happens, equal(ours.status, theirs.status))
            for pair in zip(ours.lanes, theirs.lanes, strict=True):
                yield implies(theirs.happens, lane_refines(*pair))


def obligations(source: Behaviour, target: Behaviour) -> list[Term]:
    """Parts that share none of the source's variables, so each may choose them for itself.

    An execution that is not finished counts as agreeing; `all_finish` asks about those.
    """
    excused = or_(source.ub, source.unfinished)
    agreements = [or_(target.unfinished, agreement) for agreement in _agreements(source, target)]
    groups: list[tuple[set[Term], list[Term]]] = []
    owners: dict[Term, int] = {}
    for part in dict.fromkeys([not_(target.ub), *agreements]):
        if part is TRUE:
            continue
        chosen = {term for term in variables_of([part]) if term in source.chooser.origins}
        members = [part]
        for index in sorted({owners[term] for term in chosen if term in owners}):
            chosen |= groups[index][0]
            members += groups[index][1]
            groups[index] = (set(), [])
        owners.update(dict.fromkeys(chosen, len(groups)))
        groups.append((chosen, members))
    formulas = [or_(excused, all_of(members)) for _, members in groups if members]
    return [formula for formula in formulas if formula is not TRUE]


def all_finish(source: Behaviour, target: Behaviour) -> tuple[Term, set[Term]]:
    """That no execution is cut off unless the source can reach UB; and the variables of that UB."""
    origins = source.chooser.origins
    renamed = {
        term: fresh_variable(term.sort, "ub")
        for term in variables_of([source.ub])
        if term in origins
    }
    unfinished = or_(source.unfinished, target.unfinished)
    return or_(substitute(source.ub, renamed), not_(unfinished)), set(renamed.values())


def shape_of(formula: Term, source: Behaviour, target: Behaviour) -> Hashable:
    """Equal for formulas that differ only in their variables' names, as vector lanes often do."""
    order = [term for term in postorder([formula]) if term.op != "constant"]
    numbers = {term: number for number, term in enumerate(order)}

    def role(term: Term) -> Hashable:
        if term.op != "variable":
            return term.data
        ours, theirs = source.chooser.origins.get(term), target.chooser.origins.get(term)
        return (ours and ours.is_pick, theirs and theirs.is_pick)

    return tuple(
        (term.op, term.sort, role(term), *[numbers.get(arg, arg) for arg in term.args])
        for term in numbers
    )
