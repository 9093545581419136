"""Intervals with exact ends. Arb does the rounding; its own balls are too loose for wide ranges."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable

from flint import arb

from fpsem.studies.accuracy.reals import DOMAINS, FUNCTIONS, Ball

INCREASING = frozenset(
    [
        *("sqrt", "cbrt", "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p"),
        *("sinh", "tanh", "asinh", "acosh", "atanh", "asin", "atan", "erf"),
    ]
)
DECREASING = frozenset(["acos", "erfc"])
ZERO, ONE = arb(0), arb(1)


class UnboundedError(Exception):
    """No finite interval was found."""


class Interval:
    __slots__ = ("high", "low")

    def __init__(self, low: Ball, high: Ball) -> None:
        """From the lower end of one ball to the upper end of another."""
        if not (low.is_finite() and high.is_finite()):
            raise UnboundedError
        self.low, self.high = low.lower(), high.upper()

    def __add__(self, other: Interval) -> Interval:
        return Interval(self.low + other.low, self.high + other.high)

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __sub__(self, other: Interval) -> Interval:
        return Interval(self.low - other.high, self.high - other.low)

    def __mul__(self, other: Interval) -> Interval:
        if self.low >= 0 and other.low >= 0:
            return Interval(self.low * other.low, self.high * other.high)
        return hull(a * b for a in (self.low, self.high) for b in (other.low, other.high))

    def __truediv__(self, other: Interval) -> Interval:
        if other.holds_zero:
            raise UnboundedError
        return hull(a / b for a in (self.low, self.high) for b in (other.low, other.high))

    def __abs__(self) -> Interval:
        return Interval(self.least, self.most)

    def __or__(self, other: Interval) -> Interval:
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def power(self, count: int) -> Interval:
        base = self if count % 2 else abs(self)
        return Interval(base.low**count, base.high**count)

    @property
    def holds_zero(self) -> bool:
        return bool(self.low <= 0 <= self.high)

    @property
    def is_point(self) -> bool:
        return bool(self.low == self.high)

    @property
    def least(self) -> Ball:
        """The least magnitude."""
        return max(self.low, -self.high, ZERO)

    @property
    def most(self) -> Ball:
        return max(-self.low, self.high)

    def ball(self) -> Ball:
        return self.low.union(self.high)


def point(value: Ball | int) -> Interval:
    return Interval(arb(value), arb(value))


def hull(balls: Iterable[Ball]) -> Interval:
    balls = list(balls)
    if not all(each.is_finite() for each in balls):
        raise UnboundedError
    return Interval(min(each.lower() for each in balls), max(each.upper() for each in balls))


UNIT, SIGNED_UNIT = Interval(ONE, ONE), Interval(-ONE, ONE)


def _wave(turns: Interval, ends: Iterable[Ball]) -> Interval:
    """A cosine, whose argument is so many times π."""
    if not turns.high - turns.low < 2 or not turns.most < 1 << 64:
        return SIGNED_UNIT
    first, last = (int(end.unique_fmpz()) for end in (turns.low.ceil(), turns.high.floor()))
    peaks = [-ONE if count % 2 else ONE for count in range(first, last + 1)]
    found = hull([*ends, *peaks])
    return Interval(max(found.low, -ONE), min(found.high, ONE))


def apply(name: str, *args: Interval) -> Interval:
    """The range of a real function, which must be finite and continuous there."""
    function, a = FUNCTIONS[name], args[0]
    if name in DOMAINS and not DOMAINS[name][0] <= a.low <= a.high <= DOMAINS[name][1]:
        raise UnboundedError
    if name in INCREASING or name in DECREASING:
        found = hull(map(function, (a.low, a.high)))
        is_positive = name in ("sqrt", "exp", "exp2", "exp10", "erfc")
        return Interval(max(found.low, ZERO), found.high) if is_positive else found
    if name in ("sin", "cos", "sinpi", "cospi"):
        turns = a if name.endswith("pi") else a / point(arb.pi())
        shift = point(ONE / 2 if name.startswith("sin") else ZERO)
        return _wave(turns - shift, map(function, (a.low, a.high)))
    if name == "tan":
        if apply("cos", a).holds_zero:
            raise UnboundedError
    elif name in ("cosh", "hypot"):
        args = tuple(map(abs, args))
    elif name == "pow" and not a.low > 0:
        if not (args[1].is_point and args[1].low.is_integer() and 0 < args[1].low < 1 << 20):
            raise UnboundedError
        return a.power(int(args[1].low.unique_fmpz()))
    elif name == "atan2" and a.holds_zero and not args[1].low > 0:
        raise UnboundedError
    elif name in ("tgamma", "lgamma"):
        return hull([function(a.ball())])
    return hull(itertools.starmap(function, itertools.product(*((x.low, x.high) for x in args))))


def _gaussian(x: Interval) -> Interval:
    return apply("exp", -x.power(2)) * point(2 / arb.pi().sqrt())


# Each is given the function's value and then its arguments, and gives the partial derivatives.
_SLOPES: dict[str, Callable[..., list[Interval]]] = {
    "sqrt": lambda y, x: [UNIT / (y + y)],
    "cbrt": lambda y, x: [UNIT / (point(3) * y.power(2))],
    "exp": lambda y, x: [y],
    "exp2": lambda y, x: [y * point(arb(2).log())],
    "exp10": lambda y, x: [y * point(arb(10).log())],
    "expm1": lambda y, x: [y + UNIT],
    "log": lambda y, x: [UNIT / x],
    "log2": lambda y, x: [point(1 / arb(2).log()) / x],
    "log10": lambda y, x: [point(1 / arb(10).log()) / x],
    "log1p": lambda y, x: [UNIT / (x + UNIT)],
    "sin": lambda y, x: [apply("cos", x)],
    "cos": lambda y, x: [-apply("sin", x)],
    "sinpi": lambda y, x: [apply("cospi", x) * point(arb.pi())],
    "cospi": lambda y, x: [-apply("sinpi", x) * point(arb.pi())],
    "tan": lambda y, x: [UNIT + y.power(2)],
    "asin": lambda y, x: [UNIT / apply("sqrt", UNIT - x.power(2))],
    "acos": lambda y, x: [-UNIT / apply("sqrt", UNIT - x.power(2))],
    "atan": lambda y, x: [UNIT / (UNIT + x.power(2))],
    "sinh": lambda y, x: [apply("cosh", x)],
    "cosh": lambda y, x: [apply("sinh", x)],
    "tanh": lambda y, x: [UNIT - y.power(2)],
    "asinh": lambda y, x: [UNIT / apply("sqrt", x.power(2) + UNIT)],
    "acosh": lambda y, x: [UNIT / apply("sqrt", x.power(2) - UNIT)],
    "atanh": lambda y, x: [UNIT / (UNIT - x.power(2))],
    "erf": lambda y, x: [_gaussian(x)],
    "erfc": lambda y, x: [-_gaussian(x)],
    "tgamma": lambda y, x: [y * hull([x.ball().digamma()])],
    "lgamma": lambda y, x: [hull([x.ball().digamma()])],
    "hypot": lambda y, a, b: [SIGNED_UNIT] * 2 if y.holds_zero else [a / y, b / y],
    "atan2": lambda y, a, b: [b / (a.power(2) + b.power(2)), -a / (a.power(2) + b.power(2))],
    "pow": lambda y, a, b: [b * y / a, y * apply("log", a)],
}


def slopes(name: str, value: Interval, *args: Interval) -> list[Interval]:
    return _SLOPES[name](value, *args)
