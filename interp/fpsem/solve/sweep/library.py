"""The C library's functions in double, as fast approximations with a stated error."""

from __future__ import annotations

import ctypes
import ctypes.util
from functools import cache
from typing import NamedTuple

from fpsem.errors import UndecidedError
from fpsem.solve.sweep import host
from fpsem.terms.term import Term

# Relative. Libraries document a few units of 2^-53 for these functions.
ERROR = 2.0**-46
_CALLED = frozenset(
    "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 "  # noqa: SIM905
    "log log2 log10 log1p pow cbrt hypot erf erfc".split()
)


class Routine(NamedTuple):
    address: int
    lanes: int


def premise(names: set[str]) -> str:
    return f"the C library computes {', '.join(sorted(names))} in double to 46 bits"


def has(name: str) -> bool:
    return name in _CALLED or name in ("rsqrt", "sigmoid", "pown")


def approximate(name: str, *args: Term) -> Term:
    """A function of `numerics.real`, within `ERROR` unless a double cannot hold the result."""
    one = host.double(1.0)
    if name == "rsqrt":
        return host.divide(one, host.apply("square_root", *args))
    if name == "sigmoid":
        return host.divide(one, host.add(one, approximate("exp", host.negate(args[0]))))
    if not has(name):
        raise UndecidedError(f"the sweep has no fast {name}")
    return host.apply("call", *args, data="pow" if name == "pown" else name)


@cache
def _library(name: str) -> ctypes.CDLL | None:
    # A search starts other programs, so glibc's own names are tried first.
    usual = f"lib{name}.so.{6 if name == 'm' else 1}"
    return _load(usual) or _load(ctypes.util.find_library(name) or name)


def _load(path: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(path)
    except OSError:
        return None


@cache
def routine(name: str, arity: int, most_lanes: int) -> Routine:
    """glibc's vector version if there is one, and otherwise the plain function."""
    candidates = [
        ("mvec", f"_ZGV{letter}N{lanes}{'v' * arity}_{name}", lanes)
        for letter, lanes in (("e", 8), ("d", 4))
        if lanes <= most_lanes
    ]
    for library, symbol, lanes in [*candidates, ("m", name, 1)]:
        function = getattr(_library(library), symbol, None)
        if function is not None:
            return Routine(ctypes.cast(function, ctypes.c_void_p).value or 0, lanes)
    raise UndecidedError(f"the C library has no {name}")
