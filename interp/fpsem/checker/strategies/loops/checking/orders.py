"""Makes `a * b` and `b * a` choose their NaN alike, so that equal choices give equal terms."""

from __future__ import annotations

from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.terms.term import Term, postorder


class OrderedChooser(Chooser):
    def __init__(self) -> None:
        super().__init__(two_members_differ)
        self._outlines: dict[Term, int] = {}

    def in_order(self, options: tuple[object, ...]) -> tuple[object, ...]:
        terms = [each for each in options[1:] if isinstance(each, Term)]
        if len(terms) < len(options) - 1:
            return options
        return options[0], *sorted(terms, key=self._outline)

    def _outline(self, root: Term) -> int:
        """Blind to the order of operands, and to the variables that only one side has."""
        known = self._outlines
        for term in () if root in known else postorder([root], known):
            if term.args:
                known[term] = hash((len(term.op), *sorted(known[arg] for arg in term.args)))
            else:
                is_own = term in self.origins or (
                    term.op == "variable" and "total" in term.data.name
                )
                known[term] = 0 if is_own else term.id
        return known[root]
