"""Replaces real functions by tables of their correctly rounded values."""

from __future__ import annotations

import time
from array import array
from collections.abc import Hashable, Iterable, Sequence

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.solve.sweep.inputs import Inputs, index_variable, join
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.floats import as_integer
from fpsem.terms.primitives import fold
from fpsem.terms.rewrite import rebuild, substitute
from fpsem.terms.term import Term, fresh_variable, intern, postorder

MAX_INDEX_BITS = 19  # a 16-bit operand and a rounding mode
_BATCHES = 256
_KEPT_TABLES = 32
_PATIENCE = 0.3  # seconds before the pace is judged; the first rows also import mpmath


class Table:
    """Entries as compiled code reads them: 32 bits each, or 64 if the width needs it."""

    def __init__(self, width: int, entries: Iterable[int]) -> None:
        self.entries = array("I" if width <= 32 else "Q", entries)
        self.address = self.entries.buffer_info()[0]


def lookup(entries: Sequence[int], width: int, index: Term) -> Term:
    """There must be an entry for every value of the index."""
    parts = []
    for lowest in range(0, width, 64):
        size = min(64, width - lowest)
        table = Table(size, (entry >> lowest & (1 << size) - 1 for entry in entries))
        parts.append(intern("lookup", size, (index,), table))
    return join(parts)


class _Values:
    """A table in the making. Each batch is spread over it, so that it shows the pace of all."""

    def __init__(self, bits: int) -> None:
        self.entries = [0] * (1 << bits)
        self.stride = min(_BATCHES, len(self.entries))
        self.done = 0

    def complete(self, term: Term, deadline: Deadline) -> list[int]:
        order, began, before = postorder([term]), time.thread_time(), self.done
        while self.done < self.stride:
            deadline.check()
            rows = list(range(self.done, len(self.entries), self.stride))
            values = evaluate_columns(order, {index_variable(): rows}, len(rows), _no_function)
            self.entries[self.done :: self.stride] = values[term]
            self.done += 1
            spent = time.thread_time() - began
            needed = spent / (self.done - before) * (self.stride - self.done)
            if spent > _PATIENCE and needed > deadline.remaining:
                raise UndecidedError("no time to tabulate a real function")
        return self.entries


def _no_function(term: Term, key: tuple[int, ...]) -> int:
    raise UndecidedError("an unknown function has no table")


# Tables by operand outlive the pair that needed them, and so do unfinished ones.
_by_operands: dict[Hashable, _Values] = {}


def is_real(term: Term) -> bool:
    return term.op in ("real", "status")


def _operand_bits(term: Term) -> int:
    return sum(arg.width for arg in term.args if arg.op != "constant")


def index_bits(term: Term) -> int:
    """A table is indexed by the function's operands or, if they are fewer, by the inputs' bits."""
    return min(_operand_bits(term), Inputs([term]).bits)


def tabulate(goal: Term, deadline: Deadline) -> Term:
    """The goal, with `lookup` terms for its real functions."""
    new: dict[Term, Term] = {}
    for term in postorder([goal]):
        args = tuple([new[arg] for arg in term.args])
        if not is_real(term):
            new[term] = rebuild(term, args)
            continue
        inputs = Inputs([term])
        if _operand_bits(term) <= inputs.bits:
            entries = _entries_by_operands(term, deadline)
            varying = zip(term.args, args, strict=True)
            index = join([as_integer(arg) for old, arg in varying if old.op != "constant"])
        else:
            entries, index = _complete(_Values(inputs.bits), term, deadline), inputs.index()
        found = lookup(entries, term.width, index)
        new[term] = found if term.op == "status" else fold("from_bits", term.sort, (found,))
    return new[goal]


def _complete(values: _Values, term: Term, deadline: Deadline) -> list[int]:
    return values.complete(substitute(term, Inputs([term]).in_terms_of(index_variable())), deadline)


def _entries_by_operands(term: Term, deadline: Deadline) -> list[int]:
    shape = tuple((arg.sort, arg.data if arg.op == "constant" else None) for arg in term.args)
    key = (term.op, term.sort, term.data, shape)
    values = _by_operands.pop(key, None) or _Values(_operand_bits(term))
    _by_operands[key] = values
    if len(_by_operands) > _KEPT_TABLES:
        del _by_operands[next(iter(_by_operands))]
    # Variables made afresh are in order of age, and so take the index's bits in this order.
    args = [a if a.op == "constant" else fresh_variable(a.sort, "operand") for a in term.args]
    return _complete(values, intern(term.op, term.sort, tuple(args), term.data), deadline)
