"""Evaluates formulas in a format wide enough to stand in for the reals. Samples only refute."""

from __future__ import annotations

import itertools
import random
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from fpsem.checker.strategies.licences.checking.formulas import LEAVES, Formula, Formulas, parts
from fpsem.numerics import arithmetic
from fpsem.numerics.formats import Format, Rounding, ieee_format
from fpsem.records import NamedTuple
from fpsem.spec.expression import names_in
from fpsem.spec.model import Licence

WIDE = ieee_format(18, 191)
NEAREST = Rounding.NEAREST_EVEN
# How many leading bits two evaluations of equal formulas can be trusted to share.
TRUSTED_BITS = 150
_LARGEST_COUNT = 1 << 20
_VERY_WIDE, _VERY_TRUSTED_BITS = ieee_format(18, 767), 400
_TRIALS = 24
_GROWING = ("exp", "exp2", "exp10", "expm1", "sinh", "cosh", "tgamma")
_SIZES = tuple(map(Fraction, ("0", "1", "2", "0.3", "1.7", "11.5", "1e-20", "1000", "1e30")))


class Real(NamedTuple):
    bits: int  # in WIDE; a NaN where the formula has no value
    scale: int  # the greatest magnitude of any term of a sum, against which cancellation is judged


def round_fraction(format: Format, value: Fraction) -> int:
    return arithmetic.round_ratio(
        format, value < 0, abs(value.numerator), value.denominator, NEAREST
    )[0]


def is_finite(format: Format, bits: int) -> bool:
    return not (format.is_nan(bits) or format.is_infinite(bits))


def apply(kind: str, format: Format, args: Sequence[int]) -> int:
    """One operator or function, rounded to `format`."""
    match kind:
        case "add" | "multiply" | "divide":
            return int(getattr(arithmetic, kind)(format, *args, NEAREST)[0])
        case "negate":
            return format.with_sign(args[0], not format.is_negative(args[0]))
        case "abs":
            return format.with_sign(args[0], False)
        case "rounded":
            return args[0]
        case "sqrt":
            return arithmetic.square_root(format, args[0], NEAREST)[0]
        case "fma":
            return arithmetic.fused_multiply_add(format, args[0], args[1], args[2], NEAREST)[0]
        case "scale":
            if not is_finite(format, args[1]):
                return format.default_nan
            count = max(
                -_LARGEST_COUNT, min(_LARGEST_COUNT, arithmetic.to_integer(format, args[1]))
            )
            return arithmetic.scale(format, args[0], count, NEAREST)[0]
        case "e":
            kind, args = "exp", [format.one]
    from fpsem.numerics.real import evaluate

    name = {"power": "pow", "pown": "pow", "ln": "log"}.get(kind, kind)
    return evaluate(name, format, tuple(args), NEAREST)[0]


@lru_cache(maxsize=4096)
def sample(point: int, kind: str, number: int) -> Fraction:
    """Point 0 is in (0, 1), point 1 above 1 and point 2 negative. The others mix the signs."""
    generator = random.Random(point * 1_000_003 + number)
    negative = point == 2 or (point > 2 and generator.random() < 0.5)
    if kind == "leaf":
        low = 1.1 if point % 2 else 0.2
        value = Fraction(generator.uniform(low, low + 0.7))
    else:
        value = Fraction(generator.randrange(2, 12))
    return -value if negative and kind != "unsigned-leaf" else value


class Point:
    """The values of formulas at one sample point. `known` may give leaves other values."""

    def __init__(self, number: int, format: Format = WIDE) -> None:
        self.number = number
        self.format = format
        self.known: dict[Formula, Real] = {}

    def value(self, formula: Formula) -> Real:
        if formula not in self.known:
            self.known[formula] = self._compute(formula)
        return self.known[formula]

    def tells_apart(self, a: Formula, b: Formula) -> bool:
        """Whether both have a value here, and their sizes differ by more than any rounding."""
        sizes = [
            each._replace(bits=self.format.magnitude(each.bits)) for each in map(self.value, (a, b))
        ]
        are_finite = all(is_finite(self.format, each.bits) for each in sizes)
        return are_finite and shared_bits(sizes[0], sizes[1], self.format) < TRUSTED_BITS // 2

    def _compute(self, formula: Formula) -> Real:
        format, kind = self.format, formula.kind
        if kind == "number":
            return Real(round_fraction(format, formula.data), 0)
        if kind in LEAVES:
            return Real(round_fraction(format, sample(self.number, kind, formula.id)), 0)
        args = [self.value(arg) for arg in formula.args]
        operands, scales = [arg.bits for arg in args], [arg.scale for arg in args]
        if kind in ("add", "fma", "sin", "cos"):
            scales += map(format.magnitude, operands)
        if not all(is_finite(format, each) for each in operands):
            bits = format.default_nan
        elif kind == "power" and _is_odd_root(formula.args[1]):
            size = apply(kind, format, [format.magnitude(operands[0]), operands[1]])
            bits = format.with_sign(size, format.is_negative(operands[0]))
        else:
            bits = apply(kind, format, operands)
        return Real(bits, max(scales, default=0))


def _is_odd_root(exponent: Formula) -> bool:
    return exponent.kind == "divide" and all(
        arg.kind == "number" and arg.data % 2 == 1 for arg in exponent.args
    )


def shared_bits(a: Real, b: Real, format: Format = WIDE) -> int:
    """How many leading bits two values share. It is zero if the second is no number."""
    if not is_finite(format, b.bits):
        return 0
    difference = apply("add", format, [a.bits, b.bits ^ format.sign_bit])
    if format.is_zero(difference):
        return format.precision
    size = max(format.magnitude(a.bits), format.magnitude(b.bits), a.scale, b.scale)
    return (size >> format.fraction_bits) - (format.magnitude(difference) >> format.fraction_bits)


@lru_cache(maxsize=512)
def holds(rule: Licence) -> bool:
    """Whether no sample refutes an identity: near zero, far out, and beside each constant."""
    formulas = Formulas()
    names = {name: [formulas.make("leaf", data=name)] for name in names_in(rule.left)}
    left, right = (formulas.instantiate(side, names) for side in (rule.left, rule.right))
    both = parts(left) + parts(right)
    counts = {part.args[1] for part in both if part.kind in ("pown", "scale")}
    edges = [part.data * k for part in both if part.kind == "number" for k in (1, Fraction(9, 8))]
    values = sorted({sign * size for size in (*_SIZES, *edges) for sign in (1, -1)})
    points = list(itertools.islice(itertools.product(values, repeat=len(names)), 100_000))
    chosen = random.Random(0).sample(points, min(len(points), _TRIALS * len(names) ** 2))
    for operands in chosen if len(names) > 1 else points:
        point = Point(0, _VERY_WIDE)
        for (leaf,), value in zip(names.values(), operands, strict=True):
            given = Fraction(max(-99, min(99, round(value)))) if leaf in counts else value
            point.known[leaf] = Real(round_fraction(_VERY_WIDE, given), 0)
        growing = (part for part in both if part.kind in _GROWING)
        overflows = any(_VERY_WIDE.is_infinite(point.value(part).bits) for part in growing)
        a, b = point.value(left), point.value(right)
        has_value = is_finite(_VERY_WIDE, a.bits) and not overflows
        if has_value and shared_bits(a, b, _VERY_WIDE) < _VERY_TRUSTED_BITS:
            return False
    return True


def is_near(value: Fraction, true: int, format: Format, ulps: int) -> bool:
    """Whether `value` is a number of `format` within `ulps` steps of `true`, rounded to it."""
    bits = round_fraction(format, value)
    if not (is_finite(WIDE, true) and is_finite(format, bits)):
        return False
    nearest = arithmetic.convert(WIDE, format, true, NEAREST)[0]
    is_close = is_finite(format, nearest) and abs(nearest - bits) <= ulps
    return is_close and arithmetic.to_fraction(format, bits) == value
