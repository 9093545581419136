"""Toy formats, random float terms, and exhaustive evaluation."""

import itertools
import random

from fpsem.numerics.formats import FORMATS, Format, Specials, ieee_format
from fpsem.terms import bits, floats, logic
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.primitives import fold
from fpsem.terms.term import constant, postorder, variable, variables_of

TINY = ieee_format(2, 2)
SMALL = ieee_format(3, 2)
LONG = ieee_format(2, 3)
WIDE = ieee_format(5, 8)
ODD = (
    FORMATS["f4E2M1FN"],
    Format("f5E2M2FN", 2, 2, Specials.NAN_ALL_ONES),
    Format("f5E2M2FNUZ", 2, 2, Specials.NAN_NEGATIVE_ZERO, bias=2),
)
TOYS = (TINY, SMALL, LONG, *ODD)


def assignments(variables, limit=None):
    """Columns of every assignment, or of `limit` random ones if there are more."""
    sizes = [5 if v.data == "mode" else 1 << v.width for v in variables]
    total = 1
    for size in sizes:
        total *= size
    if limit and total > limit:
        rng = random.Random(0)
        return {
            v: [rng.randrange(n) for _ in range(limit)]
            for v, n in zip(variables, sizes, strict=True)
        }
    rows = itertools.product(*map(range, sizes))
    return dict(zip(variables, map(list, zip(*rows, strict=True)), strict=True))


def tabulate(terms, limit=None):
    columns = assignments(variables_of(terms), limit)
    rows = len(next(iter(columns.values()), [0]))
    values = evaluate_columns(postorder(terms), columns, rows, lambda term, key: sum(key) % 2)
    return columns, [values[term] for term in terms]


def assert_equivalent(a, b, limit=None):
    columns, (first, second) = tabulate([a, b], limit)
    if first != second:
        row = next(
            i for i, pair in enumerate(zip(first, second, strict=True)) if pair[0] != pair[1]
        )
        inputs = {v: column[row] for v, column in columns.items()}
        raise AssertionError(f"{a.show(7)} is {first[row]}, not {second[row]}, at {inputs}")


class Generator:
    """Random terms over two floats, an integer, a choice and a rounding mode."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.format = self.random.choice(TOYS)
        self.formats = [self.format, self.format, WIDE, self.random.choice(TOYS)]
        self.modes = [constant(3, 1), self.random.choice([variable(3, "mode"), self.literal(3, 5)])]
        self.made = []

    def literal(self, sort, limit):
        return constant(sort, self.random.randrange(limit))

    def operation(self, f, depth):
        """The parts of an IEEE operation."""
        pick, r = self.random.choice, self.random.choice(self.modes)
        op, count = pick(
            [
                *[("float_add", 2), ("float_multiply", 2), ("convert", 0)] * 3,
                *[("float_divide", 2), ("square_root", 1), ("fused_multiply_add", 3)],
                *[("truncated_remainder", 2), ("nearest_remainder", 2), ("scale", 1)],
                *[("round_to_integral", 1), ("from_signed", 0), ("from_unsigned", 0)],
            ]
        )
        args = [self.float(f, depth - 1) for _ in range(count)]
        if op == "convert":
            args = [self.float(pick(self.formats), depth - 1)]
        if op in ("scale", "from_signed", "from_unsigned"):
            args.append(self.integer(depth - 1))
        return op, tuple(args if op.endswith("remainder") else [*args, r])

    def float(self, f, depth):
        old = [term for term in self.made if term.sort is f]
        if old and self.random.random() < 0.15:
            return self.random.choice(old)
        self.made.append(self._float(f, depth))
        return self.made[-1]

    def _float(self, f, depth):
        pick, kind = self.random.choice, self.random.randrange(16)
        if depth <= 0 or kind == 0:
            kind = self.random.randrange(8)
            if kind < 2:
                special = pick([0, f.one, f.one + f.smallest_normal, f.infinity % f.sign_bit, 1])
                value = pick([special, special, self.random.randrange(f.sign_bit)])
                return constant(f, value | pick([0, f.sign_bit]))
            if kind == 2:
                return floats.from_signed(self.integer(0), f, pick(self.modes))
            x = variable(self.format, pick("xy"))
            return x if f is self.format else floats.convert(x, f, pick(self.modes))
        if kind > 7:
            op, args = self.operation(f, depth)
            return fold(op, f, args)
        a = self.float(f, depth - 1)
        if kind == 1:
            return pick([floats.negate, floats.absolute])(a)
        if kind == 2:
            return floats.with_sign(a, self.truth(depth - 1))
        if kind == 3:
            return floats.with_zero_sign(a, self.truth(0))
        if kind == 4:
            payload = pick([floats.payload(self.float(f, 0)), self.integer(0)])
            return floats.with_nan(a, self.truth(0), payload)
        if kind == 5:
            mask = constant(f.width, pick([f.sign_bit, f.sign_bit - 1, 1]))
            masked = pick([logic.and_, logic.or_, logic.xor])(floats.to_bits(a), mask)
            return floats.from_bits(masked, f)
        return logic.if_(self.truth(depth - 1), a, self.float(f, depth - 2))

    def integer(self, depth):
        pick, kind = self.random.choice, self.random.randrange(6)
        if depth <= 0 or kind == 0:
            n = bits.resize(variable(3, "n"), 5, pick([True, False]))
            return pick([n, n, self.literal(5, 32), bits.resize(variable(1, "c"), 5, True)])
        if kind < 3:
            combine = pick([bits.add, bits.subtract, bits.multiply, logic.and_, bits.shift_right])
            return combine(self.integer(depth - 1), self.integer(0))
        convert = pick([floats.to_signed, floats.to_unsigned, floats.exponent])
        whole = convert(self.float(pick(self.formats), depth - 1), pick([1, 2, 5]))
        return bits.resize(whole, 5, pick([True, False]))

    def truth(self, depth):
        pick = self.random.choice
        if depth <= 0:
            return pick([variable(1, "c"), floats.sign(variable(self.format, "x"))])
        f = pick(self.formats)
        a = self.float(f, depth - 1)
        if self.random.random() < 0.6:
            return pick([floats.less, floats.equal, logic.equal])(a, self.float(f, depth - 1))
        tests = [floats.is_nan, floats.is_zero, floats.is_infinite, floats.is_subnormal]
        return pick([*tests, floats.sign])(a)

    def observation(self, depth):
        kind, f = self.random.randrange(8), self.random.choice(self.formats)
        if kind == 0:
            op, args = self.operation(f, depth)
            return floats.status(op, f, args)
        if kind == 1:
            return self.integer(depth + 1)
        return self.truth(depth + 1) if kind < 4 else floats.to_bits(self.float(f, depth))
