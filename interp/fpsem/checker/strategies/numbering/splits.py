"""Finds the accesses that take a set apart, which terms without picks cannot follow.

Parts that came from two uses of a set would join again into a term that stands for one use.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from fpsem.terms.term import Term, postorder

_MOVES = ("if", "concatenate", "extract", "zero_extend", "shift_right", "to_bits", "from_bits")


class Splits:
    def __init__(self, is_set: Callable[[Term], object]) -> None:
        self._is_set = is_set
        self._siblings: dict[Term, frozenset[Term]] = {}
        self._ties: dict[Term, frozenset[Term] | None] = {}

    def tie(self, lanes: Sequence[Term]) -> None:
        """They are of one value, and are picked together."""
        self._siblings.update(dict.fromkeys(lanes, frozenset(lanes)))

    def is_loose(self, term: Term) -> bool:
        """Whether each of its bits is fixed or is picked by itself, as those of undef are."""
        return self._tied_lanes(term) is None

    def are_in(self, groups: Iterable[Sequence[Term]]) -> bool:
        """Whether a group of bytes has only part of a set, or all have only some tied lanes."""
        lanes: set[Term] = set()
        for group in groups:
            cuts: dict[Term, int] = {}
            for byte in self._arms(group):
                whole = byte.args[0] if byte.op == "extract" else byte
                if whole.op != "shift_right":  # at an offset that is not known
                    cuts[whole] = cuts.get(whole, 0) + byte.width
            if any(count < whole.width for whole, count in cuts.items()):
                return True
            lanes.update(*(self._tied_lanes(whole) or () for whole in cuts))
        return any(not self._siblings[each] <= lanes for each in lanes)

    def _arms(self, group: Sequence[Term]) -> Iterator[Term]:
        """Each that is not loose, once."""
        seen, pending = set(), list(group)
        while pending:
            if (term := pending.pop()) not in seen and not self.is_loose(term):
                seen.add(term)
                if term.op == "if":
                    pending += term.args[1:]
                else:
                    yield term

    def _tied_lanes(self, root: Term) -> frozenset[Term] | None:
        """Those that it is made of; None if it is loose."""
        if not self._is_set(root):
            return None
        known = self._ties
        for term in postorder([root], known):
            parts = [found for arg in term.args if (found := known[arg]) is not None]
            is_pick = term.op == "variable" and term.data.kind == "pick"
            if is_pick or not self._is_set(term) or (term.op in _MOVES and not parts):
                known[term] = None
            else:
                known[term] = frozenset([term] if term in self._siblings else ()).union(*parts)
        return known[root]
