"""Decides whether a function that cannot be read spoils its file, or costs only itself."""

from __future__ import annotations

from collections.abc import Mapping

from fpsem.errors import FpsemError, InputError, UnreadError, UnsupportedError
from fpsem.ir.program import Function
from fpsem.records import evolve


def _unreadable(fault: FpsemError) -> UnsupportedError:
    return UnsupportedError(f"the function cannot be read: {fault.message}", fault.location)


def _has_work(function: Function) -> bool:
    """Whether it may do more than return."""
    is_unread = function.is_defined and function.unsupported is not None
    return is_unread or sum(len(block.instructions) for block in function.blocks) > 1


def with_faults(
    functions: Mapping[str, Function], faults: Mapping[str, InputError]
) -> dict[str, Function]:
    """Mark the functions that have `faults`, or raise the first.

    In a module of many functions, the fault may well be the reader's. It is an error in a pair that
    was written for fpsem, and where nothing else is left to check.
    """
    doubts = {
        name: error
        for name, function in functions.items()
        if isinstance(error := function.unsupported, UnreadError)
        and isinstance(error.fault, InputError)
    }
    spoiled = faults.keys() | doubts.keys()
    has_others = any(name not in spoiled and _has_work(each) for name, each in functions.items())
    marked = dict(functions)
    for name, function in functions.items():
        is_excused = has_others and not name.startswith(("src", "tgt"))
        if name in faults and not is_excused:
            raise faults[name]
        if name in faults:
            marked[name] = evolve(function, unsupported=_unreadable(faults[name]))
        elif is_excused and name in doubts:
            doubts[name].fault = _unreadable(doubts[name].fault)
    return marked
