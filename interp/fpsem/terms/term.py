"""The term graph. Equal terms are one object, so `is` compares them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Container, Iterable
from operator import attrgetter
from typing import Any

from fpsem.numerics.formats import Format
from fpsem.terms.symbols import Kind, Symbol

# A bit-vector's width, or a float's format. A truth value is one bit.
Sort = int | Format
ROUNDING_SORT = 3


class SortError(Exception):
    """A primitive was given operands that it does not take."""


class Term:
    """`op` names a primitive, "constant" or "variable"; `data` holds what is not an operand."""

    __slots__ = ("args", "data", "evaluator", "id", "op", "sort")

    def __init__(self, op: str, sort: Sort, args: tuple[Term, ...], data: Any) -> None:
        self.op = op
        self.sort = sort
        self.args = args
        self.data = data
        self.id = next(_identifiers)
        self.evaluator: Callable[..., int] | None = None  # `evaluator_of` keeps it here

    def __repr__(self) -> str:
        return self.show(4)

    def show(self, depth: int) -> str:
        if self.op == "constant":
            return f"{self.data:#x}:{self.sort}"
        if self.op == "variable":
            return str(self.data)
        if not depth:
            return "..."
        head = self.op if self.data is None else f"{self.op}[{self.data}]"
        return f"{head}({', '.join(arg.show(depth - 1) for arg in self.args)})"

    @property
    def width(self) -> int:
        """The number of bits in a value, whatever the sort."""
        sort = self.sort
        return sort if isinstance(sort, int) else sort.width

    @property
    def format(self) -> Format:
        if isinstance(self.sort, int):
            raise SortError(f"expected a float, found i{self.sort}")
        return self.sort


_identifiers = itertools.count()
_table: dict[tuple[str, Sort, tuple[Term, ...], Any], Term] = {}


def intern(op: str, sort: Sort, args: tuple[Term, ...], data: Any = None) -> Term:
    """The one term with these parts. It checks and simplifies nothing."""
    key = (op, sort, args, data)
    term = _table.get(key)
    if term is None:
        term = _table[key] = Term(op, sort, args, data)
    return term


def constant(sort: Sort, value: int) -> Term:
    """A negative or oversized integer wraps."""
    if isinstance(sort, int):
        value &= (1 << sort) - 1
    return _table.get(("constant", sort, (), value)) or intern("constant", sort, (), value)


def is_constant(term: Term, value: int) -> bool:
    return term.op == "constant" and term.data == value


def variable(sort: Sort, symbol: Symbol | str) -> Term:
    """A plain name makes an auxiliary variable."""
    return intern(
        "variable", sort, (), Symbol("auxiliary", symbol) if type(symbol) is str else symbol
    )


def fresh_variable(sort: Sort, name: str, kind: Kind = "auxiliary") -> Term:
    return variable(sort, Symbol(kind, name, next(_identifiers)))


FALSE, TRUE = constant(1, 0), constant(1, 1)


def forget_terms() -> None:
    """Free every term but TRUE and FALSE. No older term may be used afterwards."""
    _table.clear()
    for term in (FALSE, TRUE):
        _table["constant", 1, (), term.data] = term


def postorder(roots: Iterable[Term], skip: Container[Term] = ()) -> list[Term]:
    """Every term under `roots`, operands first, without entering those in `skip`."""
    seen = set()
    stack = [root for root in roots if root not in skip]
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            for arg in term.args:
                if arg not in seen and arg not in skip:
                    stack.append(arg)
    # A term is always younger than its operands.
    return sorted(seen, key=age)


age = attrgetter("id")


def variables_of(roots: Iterable[Term]) -> list[Term]:
    return [term for term in postorder(roots) if term.op == "variable"]
