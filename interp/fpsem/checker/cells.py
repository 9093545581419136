"""Variables that stand for what memory holds, so that the engines see numbers and not bytes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from fpsem.semantics.memory.pointers import ADDRESS, BLOCK
from fpsem.terms import bits, floats
from fpsem.terms.rewrite import substitute, substitute_all
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Term, postorder, variable

_CELL = "in memory"
_UNKNOWNS = ("variable", "function")
_CONNECTIVES = ("not", "and", "or", "xor", "if")


def cell(width: int, number: int, aspect: str) -> Term:
    return variable(width, Symbol("argument", _CELL, number, aspect=aspect))


def is_cell(term: Term) -> bool:
    return bool(term.data.name == _CELL)


def is_placed(unknown: Term) -> bool:
    """Whether a variable or a function is about memory, or is part of a pointer."""
    symbol = unknown.data
    return bool(symbol.kind == "memory" or symbol.options[-1:] in ((BLOCK,), (ADDRESS,)))


def generalised(formula: Term, is_chosen: Callable[[Term], bool]) -> Term:
    """A formula that implies it, with new variables for terms that depend on no choice or pick."""
    open: set[Term] = set()
    placed: set[Term] = set()  # those that mention an address
    replaced: dict[Term, Term] = {}
    for term in postorder([formula]):
        if is_chosen(term) or not open.isdisjoint(term.args):
            open.add(term)
        elif term.op == "function" and term.data.kind == "memory" and len(term.args) == 2:
            replaced[term] = cell(term.width, len(replaced), term.data.aspect)
        elif (term.op in _UNKNOWNS and is_placed(term)) or not placed.isdisjoint(term.args):
            if term.sort == 1 and term.op not in _CONNECTIVES:
                replaced[term] = cell(1, len(replaced), "is so placed")
            else:
                placed.add(term)
    (general,) = substitute_all([formula], replaced)
    return substitute(general, dict(as_words(postorder([general]))))


def as_words(terms: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    """For the variables that are the bytes of a float, its parts."""
    taken: set[Term] = set()
    for term in terms:
        parts = _pieces(term.args[0]) if term.op == "from_bits" else []
        are_cells = all(
            part.op == "variable" and is_cell(part) and part.sort == 8 for part in parts
        )
        if parts and are_cells and len(taken.union(parts)) == len(taken) + len(parts):
            taken.update(parts)
            whole = floats.to_bits(variable(term.sort, parts[0].data._replace(lane=1)))
            yield from ((part, bits.extract(whole, 8 * i, 8)) for i, part in enumerate(parts))


def _pieces(term: Term) -> list[Term]:
    """The least significant first."""
    if term.op != "concatenate":
        return [term]
    return _pieces(term.args[1]) + _pieces(term.args[0])
