"""Generated programs in small formats, and their worst errors by plain brute force.

The brute force shares only `numerics` with the study: it reads no spec, and its reals are mpmath's.
"""

import itertools
import random
from fractions import Fraction
from typing import NamedTuple

import mpmath

from fpsem.numerics import arithmetic, real
from fpsem.numerics.formats import Rounding, format_named
from fpsem.numerics.text import format_decimal, parse_float

EVEN = Rounding.NEAREST_EVEN
FORMATS = {"f8E4M3": "f8E4M3", "f8E5M2": "f8E5M2", "f8E4M3FN": "f8E4M3FN", "f16": "half"}
ARITHMETIC = ["addf", "subf", "mulf", "divf", "fma", "addf", "mulf", "sqrt", "negf", "absf"]
SELECTIONS = ["maximumf", "minimumf", "select", "floor"]
FUNCTIONS = ["exp", "log", "sin", "cos", "tanh", "atan", "erf", "log1p", "exp2"]
BINARY = ["addf", "subf", "mulf", "divf", "maximumf", "minimumf"]
ARITY = {"fma": 3, "select": 4} | dict.fromkeys(BINARY, 2)
CONSTANTS = ["0.5", "2.0", "3.0", "1.0", "0.75", "-1.5", "0.0", "0.125"]
# An irrational number that is this near to a boundary is taken to be on it.
_NOISE = Fraction(1, 1 << 150)


class Program(NamedTuple):
    type: str
    steps: list  # each an op and its operands: positions among the values, or constants as text

    @property
    def format(self):
        return format_named(FORMATS[self.type])

    def text(self, name):
        t = self.type
        lines = [f"func.func @{name}(%v0: {t}, %v1: {t}) -> {t} {{"]
        for position, (op, operands) in enumerate(self.steps, 2):
            names = []
            for at, operand in enumerate(operands):
                names.append(f"%v{operand}" if isinstance(operand, int) else f"%c{position}_{at}")
                if isinstance(operand, str):
                    lines.append(f"{names[-1]} = arith.constant {operand} : {t}")
            if op == "select":
                lines.append(f"%t{position} = arith.cmpf olt, {names[0]}, {names[1]} : {t}")
                names[:2] = [f"%t{position}"]
            is_arith = op == "select" or (op.endswith("f") and op not in ("absf", "erf"))
            dialect = "arith" if is_arith else "math"
            lines.append(f"%v{position} = {dialect}.{op} {', '.join(names)} : {t}")
        return "\n".join([*lines, f"return %v{len(self.steps) + 1} : {t}", "}\n"])

    def run(self, inputs, apply, constant):
        values = list(inputs)
        for op, operands in self.steps:
            args = [values[each] if isinstance(each, int) else constant(each) for each in operands]
            values.append(apply(op, *args))
        return values[-1]

    def rounded(self, inputs):
        f = self.format
        return self.run(inputs, lambda *step: _rounded(f, *step), lambda text: parse_float(f, text))

    def ideal(self, inputs):
        """None if it has no value, or one that this brute force cannot be sure of."""
        numbers = [arithmetic.to_fraction(self.format, each) for each in inputs]
        try:
            return self.run(numbers, _ideal, Fraction)
        except ArithmeticError:
            return None


def _rounded(f, op, a, b=None, c=None, d=None):
    def negated(x):
        return f.with_sign(x, not f.is_negative(x))

    match op:
        case "addf" | "subf":
            return arithmetic.add(f, a, b if op == "addf" else negated(b), EVEN)[0]
        case "mulf":
            return arithmetic.multiply(f, a, b, EVEN)[0]
        case "divf":
            return arithmetic.divide(f, a, b, EVEN)[0]
        case "fma":
            return arithmetic.fused_multiply_add(f, a, b, c, EVEN)[0]
        case "sqrt":
            return arithmetic.square_root(f, a, EVEN)[0]
        case "negf":
            return negated(a)
        case "absf":
            return f.magnitude(a)
        case "floor":
            return arithmetic.round_to_integral(f, a, Rounding.DOWNWARD)[0]
        case "select":
            return c if arithmetic.less(f, a, b) else d
        case "maximumf" | "minimumf":
            if f.is_nan(a) or f.is_nan(b):
                return f.default_nan
            is_less = arithmetic.less(f, a, b) or (f.is_zero(a) and f.is_zero(b) and a > b)
            return a if is_less == (op == "minimumf") else b
    return real.evaluate(op, f, (a,), EVEN)[0]


def _ideal(op, a, b=None, c=None, d=None):
    exact = {
        "addf": lambda: a + b,
        "subf": lambda: a - b,
        "mulf": lambda: a * b,
        "divf": lambda: a / _clear_of(b, 0),
        "fma": lambda: a * b + c,
        "negf": lambda: -a,
        "absf": lambda: abs(a),
        "floor": lambda: Fraction(_clear_of(a, round(a)) // 1),
        "select": lambda: c if _clear_of(a, b) < b else d,
        "maximumf": lambda: max(a, b),
        "minimumf": lambda: min(a, b),
    }
    if op in exact:
        return exact[op]()
    least = {"sqrt": 0, "log": 0, "log1p": -1}.get(op)
    if abs(a) > 60 or (least is not None and _clear_of(a, least) < least):
        raise ArithmeticError
    with mpmath.workprec(600):
        x = mpmath.mpf(a.numerator) / a.denominator
        value = 2**x if op == "exp2" else getattr(mpmath, op)(x)
        if not mpmath.isfinite(value):
            raise ArithmeticError
        sign, significand, exponent, _ = value._mpf_
    return (-1) ** sign * int(significand) * Fraction(2) ** int(exponent)


def _clear_of(a, boundary):
    if 0 < abs(a - boundary) < _NOISE:
        raise ArithmeticError
    return a


def generated(seed):
    """A source, a target, and the encodings that each of the two inputs takes."""
    generator = random.Random(seed)
    ops = generator.choice([ARITHMETIC, ARITHMETIC + SELECTIONS, ARITHMETIC + FUNCTIONS])

    def step(position):
        op = generator.choice(ops)
        others = [
            generator.choice(CONSTANTS)
            if generator.random() < 0.3
            else generator.randrange(position)
            for _ in range(ARITY.get(op, 1) - 1)
        ]
        operands = [position - 1, *others]
        generator.shuffle(operands)
        return op, operands

    steps = [step(position) for position in range(2, generator.randint(3, 8))]
    source = target = Program(generator.choice(list(FORMATS)), steps)
    if generator.random() < 0.3:
        changed = generator.randrange(len(steps))
        target = source._replace(steps=[*steps[:changed], step(changed + 2), *steps[changed + 1 :]])
    return source, target, [some_inputs(source.format, generator) for _ in range(2)]


def some_inputs(f, generator):
    count = generator.choice([1, 3, 8, 20])
    if generator.random() < 0.2:
        return [*(f.sign_bit | size for size in range(count, -1, -1)), *range(count)]
    centre = generator.choice([f.one, f.one, generator.randint(1, f.largest), f.largest])
    first = max(1, centre - generator.randint(0, count))
    sizes = range(first, min(first + count, f.largest + 1))
    return list(sizes) if generator.random() < 0.7 else [f.sign_bit | s for s in reversed(sizes)]


def range_of(f, encodings):
    return f"{format_decimal(f, encodings[0])}..{format_decimal(f, encodings[-1])}"


def worst_error(source, target, inputs, metric, against):
    """The worst error or None, and whether the brute force could judge every input."""
    f, errors, is_complete = source.format, [], True

    def finite(bits):
        return None if f.is_nan(bits) or f.is_infinite(bits) else arithmetic.to_fraction(f, bits)

    for pair in itertools.product(*inputs):
        result = finite(target.rounded(pair))
        reference = source.ideal(pair) if against == "reals" else finite(source.rounded(pair))
        is_complete &= reference is not None or result is None or against == "source"
        if result is None or reference is None or (metric == "rel" and abs(reference) < _NOISE):
            is_complete &= metric != "rel"
            continue
        errors.append(error_of(f, result, reference, metric))
    return max(errors, default=None), is_complete


def error_of(f, result, reference, metric):
    exponent, size = f.min_exponent, abs(reference) * (1 + _NOISE)
    while size >= Fraction(2) ** (exponent + 1):
        exponent += 1
    unit = {"abs": 1, "rel": abs(reference), "ulp": Fraction(2) ** (exponent - f.fraction_bits)}
    return float(abs(result - reference) / unit[metric])
