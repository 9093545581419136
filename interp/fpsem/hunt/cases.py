"""A test case for the optimiser, and the plain names that its values get."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from fpsem.ir.editing import numbered_names, renamed, value_names, without_unused
from fpsem.ir.program import Function, Kind, Module

SOURCE = "src"


class Case(NamedTuple):
    """A function for the optimiser, with the declarations of what it calls."""

    function: Function
    declarations: tuple[Function, ...] = ()

    @property
    def size(self) -> int:
        return sum(step.kind is not Kind.RETURN for step in self.function.instructions())


def case_of(module: Module, name: str) -> Case:
    function = module.functions[name]
    callees = dict.fromkeys(step.callee for step in function.instructions() if step.callee)
    declared = [name for name in callees if name in module.functions and name[:5] != "llvm."]
    return Case(function, tuple(module.functions[name] for name in declared))


def parameter_names() -> Iterator[str]:
    return itertools.chain("xyzw", numbered_names("x"))


def tidied(function: Function) -> Function:
    """Without unused values and parameters, and with plain names."""
    function = without_unused(function)
    names = dict(zip((each.name for each in function.parameters), parameter_names(), strict=False))
    names |= zip(value_names(function)[len(names) :], numbered_names("v"), strict=False)
    return renamed(function, names)
