"""The value of an expression at one point: exact while it is rational, and then an Arb ball.

Infinities, NaN and -0 are Python floats. They behave as IEEE 754 says, and nothing overflows.
"""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq

from fpsem.numerics import arithmetic, real
from fpsem.numerics.formats import FP128, Rounding
from fpsem.numerics.text import parse_float
from fpsem.terms.term import Sort, Term

Ball = Any  # flint's arb
Real = Any  # an fmpq, an arb or a float
_LONGEST_RATIONAL = 1 << 14  # bits
_TWO = fmpq(2)


class UnsettledError(Exception):
    """The working precision cannot decide a comparison, or the value is not known at all."""


_UNSETTLED = object()


@contextlib.contextmanager
def precision(bits: int) -> Iterator[None]:
    before, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = before


def decoded(sort: Sort, encoding: int) -> Real:
    if isinstance(sort, int):
        return fmpq(arithmetic.signed(encoding, sort))
    if sort.is_nan(encoding):
        return math.nan
    if sort.is_infinite(encoding):
        return -math.inf if sort.is_negative(encoding) else math.inf
    negative, significand, exponent = arithmetic.decompose(sort, encoding)
    if negative and not significand:
        return -0.0
    return (-significand if negative else significand) * _TWO**exponent


def is_finite(a: Real) -> bool:
    return not isinstance(a, float) or a == 0


def ball(a: Real) -> Ball:
    return a if isinstance(a, arb) else arb(a)


def _cube_root(x: Ball) -> Ball:
    return -(-x).root(3) if x < 0 else x.root(3)


def _lgamma(x: Ball) -> Ball:
    return x.lgamma() if x > 0 else (arb.pi() / abs(x.sin_pi())).log() - (1 - x).lgamma()


FUNCTIONS: dict[str, Callable[..., Ball]] = {
    **{
        name: getattr(arb, name)
        for name in (
            *("sqrt", "exp", "expm1", "log", "log1p", "erf", "erfc", "atan2"),
            *(
                prefix + base + h
                for prefix in ("", "a")
                for base in ("sin", "cos", "tan")
                for h in ("", "h")
            ),
        )
    },
    "sinpi": arb.sin_pi,
    "cospi": arb.cos_pi,
    "exp2": lambda x: arb(2) ** x,
    "exp10": lambda x: arb(10) ** x,
    "log2": lambda x: x.log_base(2),
    "log10": lambda x: x.log_base(10),
    "cbrt": _cube_root,
    "tgamma": arb.gamma,
    "lgamma": _lgamma,
    "pow": operator.pow,
    "hypot": lambda x, y: (x * x + y * y).sqrt(),
}
_ARITHMETIC = {"sum": operator.add, "product": operator.mul, "quotient": operator.truediv}
_AT_EDGES = {
    "sum": arithmetic.add,
    "product": arithmetic.multiply,
    "quotient": arithmetic.divide,
    "sqrt": arithmetic.square_root,
}
# Where a function is defined. Others are so everywhere, or have poles at rational points only.
DOMAINS = {
    **dict.fromkeys(("sqrt", "log", "log2", "log10"), (0.0, math.inf)),
    **dict.fromkeys(("asin", "acos", "atanh"), (-1.0, 1.0)),
    "log1p": (-1.0, math.inf),
    "acosh": (1.0, math.inf),
}


def evaluate(order: Sequence[Term], leaves: Mapping[Term, int]) -> Real:
    """The last of `order`, a postorder. `leaves` holds the machine's values."""
    values: dict[Term, Any] = {}
    for term in order:
        if term.op == "leaf":
            found = leaves[term.data]
            values[term] = bool(found) if term.sort == 1 else decoded(term.data.sort, found)
            continue
        try:
            values[term] = _apply(term, [values[arg] for arg in term.args])
        except UnsettledError:
            values[term] = _UNSETTLED  # an arm that is not taken does no harm
    if values[order[-1]] is _UNSETTLED:
        raise UnsettledError
    return values[order[-1]]


def _apply(term: Term, args: list[Any]) -> Any:
    op = term.op
    if op == "constant":
        return bool(term.data)
    if op == "if" and args[0] is not _UNSETTLED:
        return args[1 if args[0] else 2]
    if op in ("and", "or") and (op == "or") in args:
        return op == "or"
    if op == "unknown" or any(arg is _UNSETTLED for arg in args):
        raise UnsettledError
    if op in _ARITHMETIC:
        return _arithmetic(op, *args)
    a = args[0]
    match op:
        case "call":
            return _call(term.data, args)
        case "negation":
            return _plain(-float(a)) if _is_edge(a) else -a
        case "magnitude":
            return _plain(abs(a))
        case "whole":
            return whole(a, term.data)
        case "not":
            return not a
        case "and" | "or":
            return op == "and"
        case "xor":
            return reduce(operator.xor, args)
        case "undefined":
            return isinstance(a, float) and math.isnan(a)
        case "infinite":
            return isinstance(a, float) and math.isinf(a)
        case "negative":
            if isinstance(a, float):
                return not math.isnan(a) and math.copysign(1, a) < 0
            return _order(a, fmpq(0)) < 0
    order = _order(*args)
    return order < 0 if op == "less" else order == 0


def _plain(a: Real) -> Real:
    """Zero is rational, and so is a ball without a radius, unless it is vast."""
    if isinstance(a, float):
        return fmpq(0) if a == 0 and math.copysign(1, a) > 0 else a
    if isinstance(a, arb):
        if not a.is_finite():
            raise UnsettledError
        return a.fmpq() if a.is_exact() and abs(a.man_exp()[1]) < _LONGEST_RATIONAL else a
    return arb(a) if a.height_bits() > _LONGEST_RATIONAL else a


def _is_edge(a: Real) -> bool:
    return isinstance(a, float) or (isinstance(a, fmpq) and not a)


def _order(a: Real, b: Real) -> float:
    """Negative if `a` is less, zero if they are equal, and NaN if they are unordered."""
    if not (is_finite(a) and is_finite(b)):
        x, y = (0.0 if is_finite(each) else each for each in (a, b))
        return 0.0 if x == y else x - y
    a, b = (fmpq(0) if isinstance(each, float) else each for each in (a, b))
    if a is b:
        return 0
    if isinstance(a, arb) or isinstance(b, arb):
        a, b = ball(a), ball(b)
        if a.overlaps(b):
            raise UnsettledError
    return -1 if a < b else int(a > b)


def _arithmetic(op: str, a: Real, b: Real) -> Real:
    if op == "sum" and _is_edge(a) != _is_edge(b):
        edge, other = (a, b) if _is_edge(a) else (b, a)
        return other if is_finite(edge) else edge
    if _is_edge(a) or _is_edge(b):
        operands = [_likeness(each) for each in (a, b)]
        return decoded(FP128, _AT_EDGES[op](FP128, *operands, Rounding.NEAREST_EVEN)[0])  # type: ignore[operator]
    if isinstance(a, arb) or isinstance(b, arb):
        a, b = ball(a), ball(b)
    return _plain(_ARITHMETIC[op](a, b))


def _likeness(a: Real) -> int:
    """An fp128 that stands for a number, where only its sign matters."""
    return parse_float(FP128, repr(float(a) if _is_edge(a) else float(_order(a, fmpq(0)))))


def _call(name: str, args: list[Real]) -> Real:
    low, high = DOMAINS.get(name, (-math.inf, math.inf))
    a = args[0]
    if is_finite(a) and name in DOMAINS:
        is_above = high < math.inf and _order(a, fmpq(int(high))) > 0
        if is_above or _order(a, fmpq(int(low))) < 0:
            return math.nan
    if name == "pow" and not any(map(_is_edge, args)):
        if isinstance(a, fmpq) and _is_whole(args[1]) and abs(args[1]) <= 64:
            return _plain(a ** int(args[1]))
        if _order(a, fmpq(0)) < 0 and isinstance(args[1], fmpq):
            if not _is_whole(args[1]):
                return math.nan
            size = _plain(ball(-a) ** ball(args[1]))
            return -size if int(args[1]) % 2 else size
    if not any(map(_is_edge, args)) and (found := FUNCTIONS[name](*map(ball, args))).is_finite():
        return _plain(found)
    return _special_case(name, args)


def _is_whole(a: Real) -> bool:
    return isinstance(a, fmpq) and a.q == 1


def _special_case(name: str, args: list[Real]) -> Real:
    """At a zero, an infinity, a NaN or a pole, the machine's function knows the value."""
    if any(isinstance(a, float) and math.isnan(a) for a in args) and name not in ("pow", "hypot"):
        return math.nan
    operands = tuple(map(_as_fp128, args))
    below, above = (
        arithmetic.square_root(FP128, operands[0], mode)[0]
        if name == "sqrt"
        else real.evaluate(name, FP128, operands, mode)[0]
        for mode in (Rounding.DOWNWARD, Rounding.UPWARD)
    )
    low, high = decoded(FP128, below), decoded(FP128, above)
    return high if below == above else _plain(ball(low).union(ball(high)))


def _as_fp128(a: Real) -> int:
    if _is_edge(a):
        return _likeness(a)
    if isinstance(a, fmpq):
        found, status = arithmetic.round_ratio(FP128, a < 0, abs(int(a.p)), int(a.q), 1)
        if not status:
            return found
    raise UnsettledError


def whole(a: Real, mode: int) -> Real:
    if _is_edge(a):
        return a
    if isinstance(a, arb):
        if not abs(a) < _TWO**_LONGEST_RATIONAL:
            raise UnsettledError
        eighth = arb(fmpq(1, 8))  # all tiny numbers of one sign round alike
        if abs(a) < eighth:
            return whole(fmpq(int(_order(a, fmpq(0))), 8), mode)
        low, high = (whole(end.fmpq(), mode) for end in (a.lower(), a.upper()))
        if _order(low, high):
            raise UnsettledError
        return low
    size = abs(a)
    kept = size.floor()
    rest = size - kept
    grows = {
        Rounding.TOWARD_ZERO: False,
        Rounding.NEAREST_EVEN: 2 * rest > 1 or (2 * rest == 1 and kept % 2 == 1),
        Rounding.UPWARD: rest > 0 and a > 0,
        Rounding.DOWNWARD: rest > 0 and a < 0,
        Rounding.NEAREST_AWAY: 2 * rest >= 1,
    }[Rounding(mode)]
    size = fmpq(kept + int(grows))
    return size if a > 0 else -size if size else -0.0
