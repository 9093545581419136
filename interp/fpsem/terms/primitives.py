"""What each primitive computes, on ints. This table is the definition that engines must match.

Every primitive is total and deterministic. Arithmetic gives the format's default NaN; which NaN an
op may really give is the spec's business.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import Any

from fpsem.numerics import arithmetic
from fpsem.numerics.arithmetic import signed
from fpsem.numerics.formats import Format
from fpsem.terms.magnitudes import MAGNITUDE_PRIMITIVES
from fpsem.terms.term import Sort, Term, constant, intern

Evaluator = Callable[..., int]
# Given the result's sort, the operands' sorts and the term's data.
Factory = Callable[[Any, Any, Any], Evaluator]


def _wrapped(function: Evaluator) -> Factory:
    def factory(width: int, sorts: Any, data: Any) -> Evaluator:
        mask = (1 << width) - 1
        return lambda a, b: function(a, b) & mask

    return factory


def _signed_divide(a: int, b: int, width: int) -> int:
    a, b = signed(a, width), signed(b, width)
    quotient = abs(a) // abs(b) if b else -1
    return (-quotient if (a < 0) != (b < 0) else quotient) % (1 << width)


def _signed_remainder(a: int, b: int, width: int) -> int:
    return (a - _signed_divide(a, b, width) * b) % (1 << width)


def _align_payload(payload: int, source: int, target: int) -> int:
    return payload << target >> source or 1 << target - 1


def _payload(format: Format, bits: int) -> int:
    return (
        bits & format.fraction_mask if format.is_ieee and format.is_nan(bits) else format.quiet_bit
    )


def _with_nan(format: Format, bits: int, negative: int, payload: int) -> int:
    if not format.is_nan(bits):
        return bits
    if format.is_ieee:
        bits = format.infinity | (payload or format.quiet_bit)
    return format.with_sign(bits, negative)


def _to_integer(format: Format, width: int, is_signed: bool, bits: int) -> int:
    low = -(1 << width - 1) if is_signed else 0
    high = low + (1 << width) - 1
    if format.is_nan(bits):
        return 0
    if format.is_infinite(bits) or arithmetic.exponent_of(format, bits) > width:
        value = low if format.is_negative(bits) else high
    else:
        value = max(low, min(high, arithmetic.to_integer(format, bits)))
    return value % (1 << width)


def _real(format: Format, sorts: tuple[Sort, ...], name: str) -> Callable[..., tuple[int, int]]:
    from fpsem.numerics import real

    def evaluate(*values: int) -> tuple[int, int]:
        arguments = tuple(
            signed(value, sort) if isinstance(sort, int) else value
            for value, sort in zip(values[:-1], sorts, strict=False)
        )
        return real.evaluate(name, format, arguments, values[-1])

    return evaluate


# The IEEE operations, which give a value and status flags. A rounding mode is the last operand.
OPERATIONS: dict[str, Callable[[Any, Any, Any], Callable[..., tuple[int, int]]]] = {
    "float_add": lambda f, sorts, data: partial(arithmetic.add, f),
    "float_multiply": lambda f, sorts, data: partial(arithmetic.multiply, f),
    "float_divide": lambda f, sorts, data: partial(arithmetic.divide, f),
    "square_root": lambda f, sorts, data: partial(arithmetic.square_root, f),
    "fused_multiply_add": lambda f, sorts, data: partial(arithmetic.fused_multiply_add, f),
    "truncated_remainder": lambda f, sorts, data: partial(arithmetic.truncated_remainder, f),
    "nearest_remainder": lambda f, sorts, data: partial(arithmetic.nearest_remainder, f),
    "convert": lambda f, sorts, data: partial(arithmetic.convert, sorts[0], f),
    "round_to_integral": lambda f, sorts, data: partial(arithmetic.round_to_integral, f),
    "from_unsigned": lambda f, sorts, data: partial(arithmetic.from_integer, f),
    "from_signed": lambda f, sorts, data: (
        lambda a, rounding: arithmetic.from_integer(f, signed(a, sorts[0]), rounding)
    ),
    "scale": lambda f, sorts, data: (
        lambda a, count, rounding: arithmetic.scale(f, a, signed(count, sorts[1]), rounding)
    ),
    # data: the function's name in `numerics.real`. An integer operand is signed.
    "real": _real,
}


def _part(op: str, index: int, format: Format, sorts: Any, data: Any) -> Evaluator:
    operation = OPERATIONS[op](format, sorts, data)
    return lambda *values: operation(*values)[index]


# A truth value may come back as a `bool`.
PRIMITIVES: dict[str, Factory] = {
    # Bit-vectors, as in SMT-LIB, division by zero and oversized shifts included.
    "not": lambda width, sorts, data: partial(operator.xor, (1 << width) - 1),
    "and": lambda width, sorts, data: operator.and_,
    "or": lambda width, sorts, data: operator.or_,
    "xor": lambda width, sorts, data: (  # of two or more
        operator.xor if len(sorts) == 2 else lambda *values: reduce(operator.xor, values)
    ),
    "add": _wrapped(operator.add),
    "subtract": _wrapped(operator.sub),
    "multiply": _wrapped(operator.mul),
    "unsigned_divide": _wrapped(lambda a, b: a // b if b else -1),
    "unsigned_remainder": _wrapped(lambda a, b: a % b if b else a),
    "signed_divide": lambda width, sorts, data: partial(_signed_divide, width=width),
    "signed_remainder": lambda width, sorts, data: partial(_signed_remainder, width=width),
    "shift_left": lambda width, sorts, data: lambda a, b: (a << min(b, width)) % (1 << width),
    "shift_right": lambda width, sorts, data: lambda a, b: a >> min(b, width),
    "signed_shift_right": lambda width, sorts, data: (
        lambda a, b: (signed(a, width) >> min(b, width)) % (1 << width)
    ),
    "unsigned_less": lambda width, sorts, data: operator.lt,
    "signed_less": lambda width, sorts, data: (
        lambda a, b: signed(a, sorts[0]) < signed(b, sorts[0])
    ),
    "concatenate": lambda width, sorts, data: lambda high, low: high << sorts[1] | low,
    "extract": lambda width, sorts, lowest: lambda a: a >> lowest & (1 << width) - 1,
    "zero_extend": lambda width, sorts, data: int,
    "sign_extend": lambda width, sorts, data: lambda a: signed(a, sorts[0]) % (1 << width),
    "leading_zeros": lambda width, sorts, data: lambda a: width - a.bit_length(),
    # Resizes at the low end. If no bit is left, it sets the top one: a NaN must stay a NaN.
    "align_payload": lambda width, sorts, data: lambda a: _align_payload(a, sorts[0], width),
    # Of any sort. Floats are `equal` if their bits are.
    "equal": lambda width, sorts, data: operator.eq,
    "if": lambda sort, sorts, data: lambda condition, a, b: a if condition else b,
    # Floats.
    "to_bits": lambda width, sorts, data: int,
    "from_bits": lambda f, sorts, data: int,
    "sign": lambda width, sorts, data: sorts[0].is_negative,
    "with_sign": lambda f, sorts, data: f.with_sign,
    "is_nan": lambda width, sorts, data: sorts[0].is_nan,
    "is_infinite": lambda width, sorts, data: sorts[0].is_infinite,
    "is_zero": lambda width, sorts, data: sorts[0].is_zero,
    "is_subnormal": lambda width, sorts, data: sorts[0].is_subnormal,
    # A NaN's fraction field, quiet bit included; of anything else, the quiet bit alone.
    "payload": lambda width, sorts, data: partial(_payload, sorts[0]),
    # These two change only a NaN, or only a zero, which keeps choices out of the numbers.
    "with_nan": lambda f, sorts, data: partial(_with_nan, f),
    "with_zero_sign": lambda f, sorts, data: (
        lambda a, negative: f.with_sign(a, negative) if f.is_zero(a) else a
    ),
    "float_less": lambda width, sorts, data: partial(arithmetic.less, sorts[0]),
    "float_equal": lambda width, sorts, data: partial(arithmetic.equal, sorts[0]),
    # These truncate and saturate, and give 0 for a NaN.
    "to_signed": lambda width, sorts, data: partial(_to_integer, sorts[0], width, True),
    "to_unsigned": lambda width, sorts, data: partial(_to_integer, sorts[0], width, False),
    "exponent": lambda width, sorts, data: (
        lambda a: arithmetic.exponent_of(sorts[0], a) % (1 << width)
    ),
    **{op: partial(_part, op, 0) for op in OPERATIONS},
    # The five flags that an operation raises. data: that operation's op, sort and data.
    "status": lambda width, sorts, data: _part(data[0], 1, data[1], sorts, data[2]),
    # What lowering leaves of float arithmetic.
    **MAGNITUDE_PRIMITIVES,
    # The sweep's stand-in for a real function. data: a table, with `entries`.
    "lookup": lambda width, sorts, table: table.entries.__getitem__,
    # One more op, "function", is uninterpreted: a `Model` gives its values. data: its symbol.
}


@lru_cache(maxsize=4096)
def evaluator(op: str, sort: Sort, sorts: tuple[Sort, ...], data: Any) -> Evaluator:
    return PRIMITIVES[op](sort, sorts, data)


def evaluator_of(term: Term) -> Evaluator:
    if term.evaluator is None:
        sorts = tuple([arg.sort for arg in term.args])
        term.evaluator = evaluator(term.op, term.sort, sorts, term.data)
    return term.evaluator


def fold(op: str, sort: Sort, args: tuple[Term, ...], data: Any = None) -> Term:
    """Apply a primitive, giving a constant if every operand is one."""
    sorts, values = [], []
    for arg in args:
        if arg.op != "constant":
            return intern(op, sort, args, data)
        sorts.append(arg.sort)
        values.append(arg.data)
    if op not in PRIMITIVES:  # an instruction of the host, which only compiled code evaluates
        return intern(op, sort, args, data)
    return constant(sort, int(evaluator(op, sort, tuple(sorts), data)(*values)))
