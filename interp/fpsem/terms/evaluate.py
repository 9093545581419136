"""The exact evaluator: the value of a term, given those of its variables and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from fpsem.terms.logic import all_of, equal, if_
from fpsem.terms.magnitudes import ROUNDED
from fpsem.terms.primitives import OPERATIONS, evaluator_of
from fpsem.terms.rewrite import rebuild
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Term, constant, postorder

Table = dict[tuple[int, ...], int]

_COSTLY = frozenset({*OPERATIONS, *ROUNDED})


def look_up(tables: Mapping[Symbol, Table], application: Term, key: tuple[int, ...]) -> int:
    return tables.get(application.data, {}).get(key, _unlisted(application))


def _unlisted(application: Term) -> int:
    """Any value would do. An odd one seldom equals what a function was folded to."""
    return 0 if isinstance(application.sort, int) else application.sort.one + 1


class Model:
    """Values for variables, which are zero if not listed, and tables for functions."""

    def __init__(
        self, values: dict[Term, int] | None = None, tables: dict[Symbol, Table] | None = None
    ) -> None:
        self.values = values or {}
        self.tables = tables or {}

    def __repr__(self) -> str:
        return f"Model({self.values}, {self.tables})"

    def evaluate(self, term: Term) -> int:
        return self.evaluate_all([term])[term]

    def evaluate_all(self, roots: Iterable[Term]) -> dict[Term, int]:
        """The value of every term under `roots`."""
        values: dict[Term, int] = {}
        for term in postorder(roots):
            op, args = term.op, term.args
            if op == "constant":
                values[term] = term.data
            elif op == "variable":
                values[term] = self.values.get(term, 0)
            elif op == "function":
                key = tuple([values[arg] for arg in args])
                values[term] = look_up(self.tables, term, key)
            else:
                values[term] = int(evaluator_of(term)(*[values[arg] for arg in args]))
        return values

    def specialise(
        self,
        roots: Sequence[Term],
        keep: Callable[[Term], bool],
        met: set[Term] | None = None,
        replaced: dict[Term, Term] | None = None,
    ) -> list[Term]:
        """Put in this model's values, for all but the variables that `keep` accepts.

        `met` gains the variables and the applications of functions that were looked up, and
        `replaced` carries the results from one call to the next.
        """
        met = set() if met is None else met
        replaced = {} if replaced is None else replaced
        for term in postorder(roots, replaced):
            args = tuple([replaced[arg] for arg in term.args])
            if term.op == "variable" and not keep(term):
                replaced[term] = constant(term.sort, self.values.get(term, 0))
                met.add(term)
            elif term.op == "function":
                met.add(term)
                replaced[term] = self._look_up(term, args)
            else:
                replaced[term] = rebuild(term, args)
        return [replaced[root] for root in roots]

    def _look_up(self, application: Term, args: tuple[Term, ...]) -> Term:
        if all(arg.op == "constant" for arg in args):
            known = look_up(self.tables, application, tuple([arg.data for arg in args]))
            return constant(application.sort, known)
        result = constant(application.sort, _unlisted(application))
        for key, value in self.tables.get(application.data, {}).items():
            found = all_of(
                equal(arg, constant(arg.sort, k)) for arg, k in zip(args, key, strict=True)
            )
            result = if_(found, constant(application.sort, value), result)
        return result


def evaluate_columns(
    order: Sequence[Term],
    columns: Mapping[Term, list[int]],
    rows: int,
    call: Callable[[Term, tuple[int, ...]], int],
) -> dict[Term, list[int]]:
    """Evaluate `order`, a postorder, on many assignments at once: far faster than one by one.

    `columns` gives each variable's value in every row, and `call` the uninterpreted functions.
    """
    values = dict(columns)
    for term in order:
        if term in values:
            continue
        op, args = term.op, term.args
        if op == "constant":
            values[term] = [term.data] * rows
            continue
        operands = [values[arg] for arg in args]
        if op == "if" and not (0 in operands[0] and 1 in operands[0]):
            values[term] = operands[1 if 1 in operands[0] else 2]
        elif op == "if":
            values[term] = [a if c else b for c, a, b in zip(*operands, strict=True)]
        elif op == "function":
            keys = zip(*operands, strict=True) if args else [()] * rows
            values[term] = [call(term, key) for key in keys]
        elif op in _COSTLY:  # special values, which repeat, fill many of the rows
            values[term] = list(map(cache(evaluator_of(term)), *operands))
        else:
            values[term] = list(map(evaluator_of(term), *operands))
    return values


def counted_columns(variables: Sequence[Term], rows: Sequence[int]) -> dict[Term, list[int]]:
    """Each row's number holds the bits of all the variables."""
    columns, shift = {}, 0
    for variable in variables:
        mask = (1 << variable.width) - 1
        columns[variable] = [row >> shift & mask for row in rows]
        shift += variable.width
    return columns
