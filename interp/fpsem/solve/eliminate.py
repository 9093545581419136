"""Quantifier elimination for one-bit existential variables, without a solver.

Most such variables choose a NaN's sign or payload, or a zero's sign, and each is used in one place.
So every term gets the set of values that it can take, each with the condition under which it can.
Only a variable that siblings share costs a case split (Shannon expansion).
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from fpsem.deadline import Deadline
from fpsem.solve.lowering.rules import rebuild
from fpsem.terms.logic import all_of, and_, if_, not_, or_
from fpsem.terms.term import FALSE, TRUE, Term, postorder

# Terms free of the variables, each with the condition under which it is a possible value.
Options = dict[Term, Term]

_MAX_COMBINATIONS = 64
_MAX_SPLITS = 400


def eliminate(formula: Term, variables: Sequence[Term], deadline: Deadline) -> tuple[Term, bool]:
    """What implies that some values satisfy the formula, and whether the converse holds too."""
    eliminator = _Eliminator(variables, deadline)
    return eliminator.can_be(formula, True), eliminator.is_exact


class _Eliminator:
    def __init__(self, variables: Sequence[Term], deadline: Deadline) -> None:
        self.variables = variables
        self.deadline = deadline
        self.is_exact = True
        self.splits = 0
        # Which variables each term mentions, as a bit set.
        self.masks = {variable: 1 << index for index, variable in enumerate(variables)}
        self.known_truths: dict[tuple[Term, bool], Term] = {}
        self.known_options: dict[Term, Options] = {}

    def mask(self, term: Term) -> int:
        masks = self.masks
        if term not in masks:
            for part in postorder([term], masks):
                mask = 0
                for arg in part.args:
                    mask |= masks[arg]
                masks[part] = mask
        return masks[term]

    def shared(self, term: Term) -> int:
        """The variables that tie the operands together. The two arms of an `if` never meet."""
        masks = [self.masks[arg] for arg in term.args]
        if term.op == "if":
            return masks[0] & (masks[1] | masks[2])
        seen = shared = 0
        for mask in masks:
            shared |= seen & mask
            seen |= mask
        return shared

    def cases(self, term: Term, among: int) -> list[Term]:
        """`term` with one variable set each way. Past the budget it is set one way only."""
        self.deadline.check()
        bit = 1 << among.bit_length() - 1
        self.splits += 1
        self.is_exact &= self.splits <= _MAX_SPLITS
        masks = self.masks
        affected, pending = {term}, [term]
        while pending:
            for arg in pending.pop().args:
                if masks[arg] & bit and arg not in affected:
                    affected.add(arg)
                    pending.append(arg)
        order = sorted(affected, key=lambda part: part.id)
        cases = []
        for value in (FALSE, TRUE) if self.is_exact else (FALSE,):
            new: dict[Term, Term] = {}
            for part in order:
                args = tuple([new.get(arg, arg) for arg in part.args])
                new[part] = rebuild(part, args) if args else value
            cases.append(new[term])
        return cases

    def can_be(self, term: Term, wanted: bool) -> Term:
        if not self.mask(term):
            return term if wanted else not_(term)
        key = (term, wanted)
        if key not in self.known_truths:
            self.known_truths[key] = self._can_be(term, wanted)
        return self.known_truths[key]

    def _can_be(self, term: Term, wanted: bool) -> Term:
        op, args = term.op, term.args
        if op == "variable":
            return TRUE
        if op == "not":
            return self.can_be(args[0], not wanted)
        if op == ("or" if wanted else "and"):
            first = self.can_be(args[0], wanted)
            return TRUE if first is TRUE else or_(first, self.can_be(args[1], wanted))
        if shared := self.shared(term):
            result = FALSE
            for case in self.cases(term, shared):
                if result is not TRUE:
                    result = or_(result, self.can_be(case, wanted))
            return result
        if op in ("and", "or"):
            return and_(self.can_be(args[0], wanted), self.can_be(args[1], wanted))
        if op == "if":
            return self._either(args[0], self.can_be(args[1], wanted), self.can_be(args[2], wanted))
        if op == "xor":
            odd, even = FALSE, TRUE
            for arg in args:
                odd, even = self._either(arg, even, odd), self._either(arg, odd, even)
            return odd if wanted else even
        result = FALSE
        for value, condition in self._combine(term).items():
            result = or_(result, and_(condition, value if wanted else not_(value)))
        return result

    def _either(self, condition: Term, then: Term, otherwise: Term) -> Term:
        if not self.masks[condition]:
            return if_(condition, then, otherwise)
        if then is otherwise:
            return then
        return or_(
            and_(self.can_be(condition, True), then), and_(self.can_be(condition, False), otherwise)
        )

    def options(self, term: Term) -> Options:
        if not self.mask(term):
            return {term: TRUE}
        if term.sort == 1:
            return {TRUE: self.can_be(term, True), FALSE: self.can_be(term, False)}
        if term not in self.known_options:
            self.known_options[term] = self._options(term)
        return self.known_options[term]

    def _options(self, term: Term) -> Options:
        if shared := self.shared(term):
            return self._union(self.cases(term, shared))
        if term.op != "if":
            return self._combine(term)
        then, otherwise = self.options(term.args[1]), self.options(term.args[2])
        return {
            value: self._either(term.args[0], then.get(value, FALSE), otherwise.get(value, FALSE))
            for value in {**then, **otherwise}
        }

    def _union(self, terms: list[Term]) -> Options:
        union: Options = {}
        for term in terms:
            for value, condition in self.options(term).items():
                union[value] = or_(union.get(value, FALSE), condition)
        return union

    def _combine(self, term: Term) -> Options:
        """Apply a primitive to every combination of its operands' values."""
        self.deadline.check()
        operands = [list(self.options(arg).items()) for arg in term.args]
        combinations = itertools.product(*operands)
        largest = max(_MAX_COMBINATIONS, *map(len, operands))
        if math.prod(map(len, operands)) > largest:
            self.is_exact = False
        combined: Options = {}
        for combination in itertools.islice(combinations, largest):
            value = rebuild(term, tuple([value for value, _ in combination]))
            condition = all_of([condition for _, condition in combination])
            combined[value] = or_(combined.get(value, FALSE), condition)
        return combined
