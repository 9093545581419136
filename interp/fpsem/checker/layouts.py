"""Puts the buffers at known addresses, so that a search need only guess what they hold.

Random addresses almost never avoid undefined behaviour, and a solver's are hard to read. Nothing
here is part of a proof.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence

from fpsem.checker.cells import as_words, cell, is_cell, is_placed
from fpsem.semantics.memory.blocks import IS_INVARIANT, PROVENANCE, SIZE, START
from fpsem.semantics.memory.pointers import ADDRESS, BLOCK
from fpsem.terms.evaluate import Model
from fpsem.terms.rewrite import rebuild, substitute_all
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Term, constant, postorder

_FIRST_BLOCK = 100  # above the global variables, as a rule
_INDIRECTIONS = 3
_Cell = tuple[Symbol, tuple[int, ...]]  # a function, and where it is applied


def layouts() -> Iterator[Layout]:
    """Buffers apart, then at one address, and then each a little after or before the last."""
    yield Layout()
    yield from (Layout(shift) for shift in (0, 4, -4, 8, -8, 16, -16))


class Layout:
    def __init__(self, shift: int | None = None, has_poison: bool = False) -> None:
        """With `shift`, the pointers share a block. With `has_poison`, it may hold undef too."""
        self._shift, self._has_poison = shift, has_poison
        self._pointers: dict[Hashable, int] = {}  # the order in which they were met
        self._values: dict[Term, int] = {}
        self._cells: dict[_Cell, Term] = {}
        self._indices: set[Term] = set()
        self._has_new_pointer = False

    def pinned(self, roots: Sequence[Term]) -> list[Term]:
        """With constants for the addresses, and a variable for each number in memory."""
        self._indices = set(_in_addresses(postorder(roots)))
        for _ in range(_INDIRECTIONS):
            self._has_new_pointer = False
            found = self._pinned(roots)
            if not self._has_new_pointer:
                break
        words = dict(as_words(postorder(found)))
        self._cells = {at: words.get(term, term) for at, term in self._cells.items()}
        return substitute_all(found, words)

    def completed(self, model: Model) -> Model:
        """From a model of the pinned terms, one of those that they came from."""
        tables = {symbol: dict(table) for symbol, table in model.tables.items()}
        values = model.evaluate_all(self._cells.values())
        for (symbol, key), term in self._cells.items():
            tables.setdefault(symbol, {})[key] = values[term]
        own = {term: x for term, x in model.values.items() if not is_cell(term)}
        return Model(own | self._values, tables)

    def _pinned(self, roots: Sequence[Term]) -> list[Term]:
        done: dict[Term, Term] = {}
        for term in postorder(roots):
            args = tuple([done[arg] for arg in term.args])
            if term.op == "variable" and (value := self._variable(term)) is not None:
                self._values[term] = value % (1 << term.width)
                done[term] = constant(term.sort, value)
            elif term.op == "function" and is_placed(term) and _are_known(args):
                at = term.data, tuple([arg.data for arg in args])
                if at not in self._cells:
                    self._cells[at] = self._cell(term, *at)
                done[term] = self._cells[at]
            else:
                done[term] = rebuild(term, args)
        return [done[root] for root in roots]

    def _variable(self, term: Term) -> int | None:
        symbol = term.data
        if symbol.options[-1:] in ((BLOCK,), (ADDRESS,)):
            return self._part(symbol, (), term.width)
        if symbol.kind == "memory" and symbol.aspect:
            return int(self._has_poison)
        if symbol.kind == "memory":  # where a local lies
            return _start(_FIRST_BLOCK // 2 + symbol.number, 64)
        return 1 if term in self._indices and symbol.kind in ("argument", "call") else None

    def _part(self, symbol: Symbol, key: tuple[int, ...], width: int) -> int:
        block, address = self._pointer((symbol[:4], key), width)
        return block if symbol.options[-1] == BLOCK else address

    def _pointer(self, name: Hashable, width: int) -> tuple[int, int]:
        order = self._pointers.setdefault(name, len(self._pointers))
        block = _FIRST_BLOCK + (order if self._shift is None else 0)
        return block, _start(block, width) + _span(width) // 8 + order * (self._shift or 0)

    def _cell(self, term: Term, symbol: Symbol, key: tuple[int, ...]) -> Term:
        plain, width = symbol._replace(sorts=()), term.width
        if symbol.options[-1:] in ((BLOCK,), (ADDRESS,)):
            return constant(width, self._part(symbol, key, width))
        if plain == START:
            return constant(width, _start(key[0], width))
        if plain == SIZE:
            return constant(width, _span(width + 1) // 2)
        if symbol.options == (PROVENANCE,):
            return constant(width, self._stored_pointer(symbol, *key))
        if symbol.aspect and plain != IS_INVARIANT and not (self._has_poison and len(key) == 2):
            return constant(width, 0)
        if term in self._indices:
            return constant(width, 0)
        return cell(width, len(self._cells), symbol.aspect)

    def _stored_pointer(self, symbol: Symbol, block: int, at: int) -> int:
        """Its block. Its address is put in the bytes there, for the next round."""
        target, address = self._pointer((symbol, block, at // 8), 64)
        byte = symbol._replace(options=(), sorts=(*symbol.sorts[:-1], 8))
        for index in range(8):
            self._cells[byte, (block, at // 8 * 8 + index)] = constant(8, address >> 8 * index)
        self._has_new_pointer = True
        return target


def _span(width: int) -> int:
    return 1 << min(24, max(width - 8, 0))


def _start(block: int, width: int) -> int:
    return (block % 255 + 1) * _span(width)


def _are_known(terms: Iterable[Term]) -> bool:
    return all(term.op == "constant" for term in terms)


def _in_addresses(terms: Iterable[Term]) -> Iterator[Term]:
    """The integers from which addresses are computed."""
    pending = [x for term in terms if term.op == "function" and is_placed(term) for x in term.args]
    seen = set(pending)
    for term in pending:
        if isinstance(term.sort, int) and term.sort > 1:
            yield term
            pending += [arg for arg in term.args if arg not in seen]
            seen.update(term.args)
