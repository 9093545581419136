"""Bounds the difference of two ideal expressions: what is left when nothing is rounded."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from flint import arb, arb_series, ctx, fmpq, fmpq_mpoly_ctx

from fpsem.studies.accuracy import reals
from fpsem.studies.accuracy.intervals import ZERO, Interval, UnboundedError, point
from fpsem.studies.accuracy.reals import Ball
from fpsem.terms.term import Term, postorder

_ARITHMETIC = ("sum", "product", "quotient", "negation")
_MOST_MONOMIALS = 600
_MOST_ATOMS = 600
_TAYLOR_ORDER = 24
Ranges = Mapping[Term, Interval]


class _Ratio(NamedTuple):
    above: Any  # polynomials
    below: Any


class _Polynomial(NamedTuple):
    monomials: list[tuple[Any, list[tuple[Term, int]]]]

    def range(self, ranges: Ranges) -> Interval:
        total = point(0)
        for coefficient, powers in self.monomials:
            value = point(arb(coefficient))
            for atom, count in powers:
                value *= ranges[atom].power(count)
            total += value
        return total


class Algebra:
    """Writes both as ratios of polynomials, whose variables are what is not arithmetic."""

    def __init__(self, first: Term, second: Term) -> None:
        order = postorder([first, second])
        self.is_zero = False
        self._forms: list[list[_Polynomial]] = []  # the difference, and that over the second
        count = sum(term.op not in _ARITHMETIC and not _is_number(term) for term in order)
        if count > _MOST_ATOMS:
            return
        self._ring = fmpq_mpoly_ctx.get(("x", count + 1), "lex")
        self._atoms: dict[Hashable, tuple[int, Term]] = {}
        ratios: dict[Term, _Ratio] = {}
        with contextlib.suppress(UnboundedError):
            for term in order:
                ratios[term] = self._ratio(term, [ratios[arg] for arg in term.args])
            a, b = ratios[first], ratios[second]
            gap = _reduced(a.above * b.below - b.above * a.below, a.below * b.below)
            self.is_zero = gap.above.is_zero()
            self._forms.append([*map(self._listed, gap)])
            share = _reduced(gap.above * b.below, gap.below * b.above)
            self._forms.append([*map(self._listed, share)])

    def _ratio(self, term: Term, args: list[_Ratio]) -> _Ratio:
        one = self._ring.constant(1)
        if _is_number(term):
            value = reals.decoded(term.data.sort, term.data.data)
            return _Ratio(self._ring.constant(value if isinstance(value, fmpq) else 0), one)
        if term.op not in _ARITHMETIC:
            key = (term.op, term.sort, term.data, *(str(part) for arg in args for part in arg))
            position, _ = self._atoms.setdefault(key, (len(self._atoms), term))
            return _Ratio(self._ring.gen(position), one)
        a, b = args[0], args[-1]
        if term.op == "negation":
            return _Ratio(-a.above, a.below)
        if term.op == "sum":
            return _reduced(a.above * b.below + b.above * a.below, a.below * b.below)
        if term.op == "product":
            return _reduced(a.above * b.above, a.below * b.below)
        return _reduced(a.above * b.below, a.below * b.above)

    def _listed(self, polynomial: Any) -> _Polynomial:
        atoms = [term for _, term in self._atoms.values()]
        return _Polynomial(
            [
                (coefficient, [(atoms[at], int(count)) for at, count in enumerate(powers) if count])
                for powers, coefficient in polynomial.terms()
            ]
        )

    def range(self, ranges: Ranges, is_relative: bool = False) -> Interval | None:
        """Of the first less the second, or of that over the second."""
        try:
            above, below = self._forms[is_relative]
            return above.range(ranges) / below.range(ranges)
        except (IndexError, KeyError, UnboundedError):
            return None

    def bound(self, ranges: Ranges, is_relative: bool) -> Ball | None:
        found = self.range(ranges, is_relative)
        return found and found.most


def _is_number(term: Term) -> bool:
    if term.op != "leaf" or term.data.op != "constant":
        return False
    return reals.is_finite(reals.decoded(term.data.sort, term.data.data))


def _reduced(above: Any, below: Any) -> _Ratio:
    if below.is_zero() or len(above) + len(below) > _MOST_MONOMIALS:
        raise UnboundedError
    if max(above.total_degree(), below.total_degree()) > _MOST_MONOMIALS:
        raise UnboundedError
    if not below.is_constant():
        common = above.gcd(below)
        above, below = above / common, below / common
    lead = below.leading_coefficient()
    return _Ratio(above / lead, below / lead)


_SERIES: dict[str, Callable[..., Any]] = {
    **{
        name: getattr(arb_series, name)
        for name in (
            "sqrt",
            "exp",
            "log",
            "sin",
            "cos",
            "tan",
            "asin",
            "acos",
            "atan",
            "erf",
            "erfc",
        )
    },
    "exp2": lambda x: (x * arb(2).log()).exp(),
    "exp10": lambda x: (x * arb(10).log()).exp(),
    "expm1": lambda x: x.exp() - 1,
    "log2": lambda x: x.log() / arb(2).log(),
    "log10": lambda x: x.log() / arb(10).log(),
    "log1p": lambda x: (x + 1).log(),
    "sinh": lambda x: (x.exp() - (-x).exp()) / 2,
    "cosh": lambda x: (x.exp() + (-x).exp()) / 2,
    "tanh": lambda x: 1 - 2 / ((2 * x).exp() + 1),
    "pow": lambda x, y: (x.log() * y).exp(),
}


@contextlib.contextmanager
def _series_length(length: int) -> Iterator[None]:
    before, ctx.cap = ctx.cap, length
    try:
        yield
    finally:
        ctx.cap = before


def taylor_bound(first: Term, second: Term, ranges: Ranges) -> Ball | None:
    """For a smooth function of one input: its Taylor polynomial, and Lagrange's remainder."""
    order = postorder([first, second])
    inputs = [term for term in order if term.op == "leaf" and not _is_number(term)]
    if len(inputs) != 1 or inputs[0] not in ranges:
        return None
    whole = ranges[inputs[0]].ball()
    try:
        with _series_length(_TAYLOR_ORDER + 1):
            at_middle, anywhere = (_series(order, first, second, x) for x in (whole.mid(), whole))
    except (ValueError, ZeroDivisionError, KeyError):
        return None
    total, best, scale = ZERO, None, arb(1)
    for near, far in zip(at_middle, anywhere, strict=True):
        found = total + abs(far) * scale
        if found.is_finite() and (best is None or found.upper() < best):
            best = found.upper()
        total, scale = total + abs(near) * scale, scale * whole.rad()
    return best


def _series(order: list[Term], first: Term, second: Term, x: Ball) -> list[Ball]:
    values: dict[Term, Any] = {}
    for term in order:
        args = [values[arg] for arg in term.args]
        if _is_number(term):
            value = arb_series([arb(reals.decoded(term.data.sort, term.data.data))])
        elif term.op == "leaf":
            value = arb_series([x, 1])
        elif term.op == "call":
            value = _SERIES[term.data](*args)
        else:
            value = _OPERATORS[term.op](*args)
        values[term] = value
    gap = values[first] - values[second]
    if gap.prec <= _TAYLOR_ORDER:  # a division by a series that starts with zero shortens it
        raise ValueError
    return [gap[position] for position in range(_TAYLOR_ORDER + 1)]


_OPERATORS: dict[str, Callable[..., Any]] = {
    "sum": lambda a, b: a + b,
    "product": lambda a, b: a * b,
    "quotient": lambda a, b: a / b,
    "negation": lambda a: -a,
}
