"""Looks inside indices and the conditions on them, and puts values in place of their variables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from fpsem.terms import indices, logic
from fpsem.terms.indices import Atom, Integer
from fpsem.terms.term import Term, age, postorder

_CONNECTIVES: dict[str, Callable[..., Term]] = {
    "and": logic.and_,
    "or": logic.or_,
    "not": logic.not_,
    "if": logic.if_,
    "xor": lambda *terms: reduce(logic.xor, terms),
}


def all_atoms(*values: Integer | Term) -> list[Atom]:
    """With those inside others, the oldest first."""
    found: set[Atom] = set()
    pending = list(values)
    while pending:
        for atom in indices.atoms_in(pending.pop()):
            if atom not in found:
                found.add(atom)
                pending += atom.parts
    return sorted(found, key=age)


def variables_in(*values: Integer | Term) -> list[Atom]:
    return [atom for atom in all_atoms(*values) if atom.kind == "variable"]


def value_of(atom: Atom) -> Integer:
    return indices._polynomial([((atom,), 1)])


class Substitution:
    """What it gives is right only where each value lies within the range of its variable."""

    def __init__(self, values: Mapping[Atom, Integer]) -> None:
        self._known: dict[Any, Any] = dict(values)

    def set(self, variable: Atom, value: Integer) -> None:
        """Before anything that holds the variable is rewritten."""
        self._known[variable] = value

    def integer(self, value: Integer) -> Integer:
        terms = indices.terms_of(value).items()
        return sum(indices.product(map(self._atom, atoms)) * factor for atoms, factor in terms)

    def truth(self, condition: Term) -> Term:
        known = self._known
        for term in postorder([condition], known):
            if term.op == "constant":
                known[term] = term
            elif term.args:
                known[term] = _CONNECTIVES[term.op](*(known[arg] for arg in term.args))
            else:
                test = indices.equal if term.op == "zero" else indices.at_most
                known[term] = test(0, self.integer(term.data))
        result: Term = known[condition]
        return result

    def _atom(self, atom: Atom) -> Integer:
        if atom not in self._known:
            new = [self.truth(x) if isinstance(x, Term) else self.integer(x) for x in atom.parts]
            make: Any = indices.choose if atom.kind == "if" else indices.quotient
            self._known[atom] = value_of(atom) if tuple(new) == atom.parts else make(*new)
        result: Integer = self._known[atom]
        return result
