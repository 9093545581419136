"""Sizes and indices: whole numbers that do not wrap, as polynomials in a normal form.

A condition on them is a term of one bit, whose leaves are `not_negative` and `zero`. Such terms go
to `solve.integers`, and never to the other engines.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from fpsem.terms.logic import all_of, and_, not_, truth
from fpsem.terms.term import FALSE, TRUE, Term, age, intern, postorder

_numbers = itertools.count()


class Atom:
    """A variable, a `quotient` of two indices, or an `if` between two. It lies in [low, high]."""

    __slots__ = ("__weakref__", "high", "id", "is_local", "kind", "limit", "low", "parts", "tensor")

    def __init__(self, kind: str, parts: tuple[Any, ...], low: int, high: int) -> None:
        self.kind, self.parts, self.low, self.high = kind, parts, low, high
        self.id = next(_numbers)
        self.is_local = False  # it differs from one element to another
        self.limit: Integer | None = None  # a variable is less than this
        self.tensor: object = None  # sizes of one tensor multiply to no more than each one's `high`


Monomial = tuple[Atom, ...]


class Index:
    """Equal polynomials are one object. A constant is never an `Index`, but an int."""

    __slots__ = ("__weakref__", "high", "id", "low", "terms")

    def __init__(self, terms: dict[Monomial, int]) -> None:
        self.terms, self.id, self.low, self.high = terms, next(_numbers), 0, 0
        for monomial, factor in terms.items():
            ends = [factor * end for end in _range(monomial)]
            self.low, self.high = self.low + min(ends), self.high + max(ends)

    def __repr__(self) -> str:
        def shown(atom: Atom) -> str:
            return f"v{atom.id}" if atom.kind == "variable" else f"{atom.kind}{atom.parts}"

        return " + ".join("*".join([str(c), *map(shown, m)]) for m, c in self.terms.items())

    def __add__(self, other: Integer) -> Integer:
        return _polynomial([*self.terms.items(), *terms_of(other).items()])

    def __mul__(self, other: Integer) -> Integer:
        pairs = itertools.product(self.terms.items(), terms_of(other).items())
        return _polynomial((tuple(sorted(a + b, key=age)), c * d) for (a, c), (b, d) in pairs)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Integer:
        return self * -1

    def __sub__(self, other: Integer) -> Integer:
        return self + -other

    def __rsub__(self, other: Integer) -> Integer:
        return -self + other


Integer = int | Index
_known: WeakValueDictionary[object, Any] = WeakValueDictionary()


def _range(monomial: Monomial) -> tuple[int, int]:
    low = high = 1
    for atom in monomial:
        ends = [a * b for a in (low, high) for b in (atom.low, atom.high)]
        low, high = min(ends), max(ends)
    if len(set(monomial)) == len(monomial) > 1 and monomial[0].tensor is not None:
        of_one = all(atom.tensor is monomial[0].tensor for atom in monomial)
        high = min(high, monomial[0].high) if of_one else high
    return low, high


def terms_of(value: Integer) -> Mapping[Monomial, int]:
    if isinstance(value, Index):
        return value.terms
    if type(value) is not int:
        raise TypeError(f"expected an index, found {value!r}")
    return {(): value}


def _polynomial(terms: Iterable[tuple[Monomial, int]]) -> Integer:
    sums: dict[Monomial, int] = {}
    for monomial, factor in terms:
        sums[monomial] = sums.get(monomial, 0) + factor
    sums = {monomial: factor for monomial, factor in sums.items() if factor}
    if not any(sums):
        return sums.get((), 0)
    key = frozenset(sums.items())
    found: Index | None = _known.get(key)
    if found is None:
        found = _known[key] = Index(sums)
    return found


def _compound(kind: str, parts: tuple[Any, ...], low: int, high: int) -> Integer:
    if low == high:
        return low
    atom = _known.get((kind, parts))
    if atom is None:
        atom = _known[kind, parts] = Atom(kind, parts, low, high)
        atom.is_local = any(map(is_local, parts))
    return _polynomial([((atom,), 1)])


def variable(
    low: int, high: int, is_local: bool, limit: Integer | None = None, tensor: object = None
) -> Integer:
    if low == high:
        return low
    atom = Atom("variable", (), low, high)
    atom.is_local, atom.limit, atom.tensor = is_local, limit, tensor
    return _polynomial([((atom,), 1)])


def now() -> int:
    """Greater than the `id` of every atom so far."""
    return next(_numbers)


def bounds(value: Integer) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Index) else (value, value)


def atoms_in(value: Integer | Term) -> Iterator[Atom]:
    """Those at the top, without the ones inside them."""
    if isinstance(value, Term):
        for term in postorder([value]):
            if isinstance(term.data, Index):
                yield from atoms_in(term.data)
    elif isinstance(value, Index):
        yield from itertools.chain(*value.terms)


def is_local(value: Integer | Term) -> bool:
    return any(atom.is_local for atom in atoms_in(value))


def quotient(a: Integer, b: Integer) -> Integer:
    """Rounded down. It means nothing unless `b` is positive."""
    if isinstance(b, int):
        if b <= 0:
            return 0
        if isinstance(a, int):
            return a // b
    whole: list[tuple[Monomial, int]] = []
    if len(terms_of(b)) == 1:
        ((divisor, scale),) = terms_of(b).items()
        for monomial, factor in terms_of(a).items():
            rest = list((Counter(monomial) - Counter(divisor)).elements())
            if len(rest) + len(divisor) == len(monomial) and factor % scale == 0:
                whole.append((tuple(rest), factor // scale))
    exact = _polynomial(whole)
    a = a - exact * b
    (low, high), (least, most) = bounds(a), bounds(b)
    only = next(atoms_in(a), None)
    if only and only.limit is b and terms_of(a) == {(only,): 1}:
        return exact
    if isinstance(b, int) and (smaller := _without_factor(a, b)):
        return exact + quotient(*smaller)
    ends = [end // max(by, 1) for end in (low, high) for by in (least, most)]
    return exact + _compound("quotient", (a, b), min(ends), max(ends))


def _without_factor(a: Integer, b: int) -> tuple[Integer, int] | None:
    """(8i + j) // 32 is i // 4, if j lies in [0, 8)."""
    terms = terms_of(a).items()
    for common in sorted({math.gcd(factor, b) for atoms, factor in terms if atoms} - {1})[::-1]:
        part = _polynomial(
            (atoms, factor // common) for atoms, factor in terms if not factor % common
        )
        low, high = (end // common for end in bounds(a - part * common))
        if low == high:
            return part + low, b // common
    return None


def remainder(a: Integer, b: Integer) -> Integer:
    return a - quotient(a, b) * b


def choose(condition: Term, a: Integer, b: Integer) -> Integer:
    if condition is FALSE:
        return b
    if condition is TRUE or a == b:
        return a
    ends = (*bounds(a), *bounds(b))
    return _compound("if", (condition, a, b), min(ends), max(ends))


def minimum(a: Integer, b: Integer) -> Integer:
    if _order(a) > _order(b):
        a, b = b, a
    condition = at_most(a, b)
    if condition.op == "constant" or at_most(b, a) is TRUE:
        return a if condition is TRUE else b
    return _compound("if", (condition, a, b), *map(min, bounds(a), bounds(b)))


def maximum(a: Integer, b: Integer) -> Integer:
    return -minimum(-a, -b)


def _order(value: Integer) -> int:
    return value.id if isinstance(value, Index) else -1


def wrapped(value: Integer, width: int) -> Integer:
    """The signed number that has the same lowest bits."""
    low, high = bounds(value)
    if -(1 << width - 1) <= low and high < 1 << width - 1:
        return value
    return value - quotient(value + (1 << width - 1), 1 << width) * (1 << width)


def at_most(a: Integer, b: Integer) -> Term:
    gap = b - a
    low, high = bounds(gap)
    if low >= 0 or high < 0:
        return truth(low >= 0)
    assert isinstance(gap, Index)
    if _leads_negative(gap):  # so that a test and its opposite share a leaf
        return not_(intern("not_negative", 1, (), -gap - 1))
    return intern("not_negative", 1, (), gap)


def less(a: Integer, b: Integer) -> Term:
    return at_most(a + 1, b)


def equal(a: Integer, b: Integer) -> Term:
    gap = b - a
    if isinstance(gap, int) or gap.low > 0 or gap.high < 0:
        return truth(gap == 0)
    return intern("zero", 1, (), -gap if _leads_negative(gap) else gap)


def _leads_negative(index: Index) -> bool:
    return index.terms[max(index.terms, key=lambda monomial: [*map(age, monomial)])] < 0


def all_equal(first: Iterable[Integer], second: Iterable[Integer]) -> Term:
    return all_of(equal(a, b) for a, b in zip(first, second, strict=True))


def within(position: Iterable[Integer], sizes: Iterable[Integer]) -> Term:
    pairs = zip(position, sizes, strict=True)
    return all_of(and_(at_most(0, at), less(at, size)) for at, size in pairs)


def product(values: Iterable[Integer]) -> Integer:
    result: Integer = 1
    for value in values:
        result = result * value
    return result


def flattened(position: Sequence[Integer], sizes: Sequence[Integer]) -> Integer:
    offset: Integer = 0
    for at, size in zip(position, sizes, strict=True):
        offset = offset * size + at
    return offset


def unflattened(offset: Integer, sizes: Sequence[Integer]) -> list[Integer]:
    """The position of the element that comes at `offset` in row-major order."""
    position: list[Integer] = []
    for size in reversed(sizes[1:]):
        position.insert(0, remainder(offset, size))
        offset = quotient(offset, size)
    return [offset, *position] if sizes else []


class Point:
    """A value for every variable. One that is not listed gets an arbitrary one, in its range."""

    def __init__(self, values: Mapping[Atom, int] | None = None) -> None:
        self.values = dict(values or {})
        self._known: dict[Any, int] = {}

    def of(self, value: Integer) -> int:
        if isinstance(value, int):
            return value
        return sum(c * math.prod(map(self._atom, m)) for m, c in value.terms.items())

    def holds(self, condition: Term) -> bool:
        known = self._known
        for term in postorder([condition], known):
            args = [known[arg] for arg in term.args]
            if term.op == "constant":
                known[term] = term.data
            elif not args:
                value = self.of(term.data)
                known[term] = value == 0 if term.op == "zero" else value >= 0
            elif term.op == "if":
                known[term] = args[1] if args[0] else args[2]
            else:
                known[term] = _CONNECTIVES[term.op](args)
        return bool(known[condition])

    def _atom(self, atom: Atom) -> int:
        if atom.kind == "variable":
            usual = len(self.values) % 5 + 1 if atom.is_local else 7
            return self.values.setdefault(atom, max(atom.low, min(atom.high, usual)))
        if atom not in self._known:
            if atom.kind == "if":
                self._known[atom] = self.of(atom.parts[1 if self.holds(atom.parts[0]) else 2])
            else:
                a, b = map(self.of, atom.parts)
                self._known[atom] = a // max(b, 1)
        return self._known[atom]


_CONNECTIVES: dict[str, Any] = {
    "and": all,
    "or": any,
    "not": lambda args: not args[0],
    "xor": lambda args: sum(args) % 2,
}
