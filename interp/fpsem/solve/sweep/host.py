"""Terms for the host's own float instructions, on encodings of 32 or 64 bits.

They round to nearest even, and the bits of a NaN result are open. Only compiled code evaluates
them.
"""

from __future__ import annotations

import struct

from fpsem.terms.logic import and_, if_, not_, xor
from fpsem.terms.term import Term, constant, intern


def apply(name: str, *args: Term, width: int = 0, data: object = None) -> Term:
    return intern(f"host_{name}", width or args[0].width, args, data)


def double(value: float) -> Term:
    return constant(64, int.from_bytes(struct.pack("<d", value), "little"))


def value_of(encoding: int) -> float:
    return float(struct.unpack("<d", encoding.to_bytes(8, "little"))[0])


def add(a: Term, b: Term) -> Term:
    return apply("add", a, b)


def subtract(a: Term, b: Term) -> Term:
    return apply("subtract", a, b)


def multiply(a: Term, b: Term) -> Term:
    return apply("multiply", a, b)


def divide(a: Term, b: Term) -> Term:
    return apply("divide", a, b)


def negate(a: Term) -> Term:
    return xor(a, constant(a.sort, 1 << a.width - 1))


def absolute(a: Term) -> Term:
    return and_(a, constant(a.sort, (1 << a.width - 1) - 1))


def less(a: Term, b: Term) -> Term:
    return apply("compare", a, b, width=1, data="olt")


def at_most(a: Term, b: Term) -> Term:
    return apply("compare", a, b, width=1, data="ole")


def equal(a: Term, b: Term) -> Term:
    return apply("compare", a, b, width=1, data="oeq")


def is_nan(a: Term) -> Term:
    return not_(equal(a, a))


def minimum(a: Term, b: Term) -> Term:
    """`a`, if either is a NaN."""
    return if_(less(b, a), b, a)


def maximum(a: Term, b: Term) -> Term:
    """`a`, if either is a NaN."""
    return if_(less(a, b), b, a)
