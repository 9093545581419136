"""Pairs the choices of two sides that compute the same thing in another order, as a hint."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from fpsem.checker.behaviour import Behaviour
from fpsem.terms.term import Term, postorder


def alike_choices(
    source: Behaviour, target: Behaviour, known: Mapping[Term, Term]
) -> dict[Term, Term]:
    """Counterparts for choices that have none; nothing unless that leaves one side no others."""
    taken = set(known.values())
    if all(term in known for term in source.chooser.origins) or taken.issuperset(
        target.chooser.origins
    ):
        return {}
    offers: dict[Hashable, list[Term]] = {}
    for term, setting in _settings(target).items():
        if term not in taken:
            offers.setdefault(setting, []).append(term)
    strays = {term: setting for term, setting in _settings(source).items() if term not in known}
    found = {
        term: offers[setting].pop(0) for term, setting in strays.items() if offers.get(setting)
    }
    # A few chance likenesses would only tie the search's hands.
    return found if len(found) == len(strays) or not any(offers.values()) else {}


def _settings(side: Behaviour) -> dict[Term, Hashable]:
    """The terms in which each choice stands, blind to choices' names and operands' order."""
    origins = side.chooser.origins
    roots = [term for seen in side.observations.values() for lane in seen.lanes for term in lane]
    outlines: dict[Term, int] = {}
    parents: dict[Term, set[int]] = {}
    for term in postorder(roots):
        origin = origins.get(term)
        label = (origin.rule, origin.is_pick) if origin else term.data
        operands = frozenset(outlines[arg] for arg in term.args)
        outlines[term] = hash((term.op, term.sort, label, operands))
        for arg in term.args:
            if arg in origins:
                parents.setdefault(arg, set()).add(outlines[term])
    return {
        term: (term.sort, outlines[term], frozenset(parents[term]))
        for term in origins
        if term in parents
    }
