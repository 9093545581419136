"""Sorts out the functions that are judged through their callers, and not by themselves."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from fpsem.batch.symbols import Symbols, closure


class Internals:
    """`paired` names the source's functions that the target defines too."""

    def __init__(self, source: Symbols, paired: Iterable[str]) -> None:
        self._source = source
        self._functions = source.module.functions
        self._paired = paired

    def is_covered(self, name: str) -> bool:
        """Whether it is internal, and the check of some other function runs through it."""
        return self._functions[name].linkage == "internal" and name in self._followed

    def is_used(self, name: str) -> bool:
        """Whether a function that others may call reaches it, if only through unmodelled code."""
        return name in self._reached

    def callers(self, name: str) -> list[str]:
        """The functions through which it is judged."""
        users = closure([name], lambda each: self._callers.get(each, ()))
        return [root for root in self._roots if root in users]

    @cached_property
    def _roots(self) -> list[str]:
        return [name for name in self._paired if self._functions[name].linkage != "internal"]

    @cached_property
    def _followed(self) -> set[str]:
        return closure(self._roots, self._source.calls)

    @cached_property
    def _reached(self) -> set[str]:
        return closure(self._roots, self._source.uses)

    @cached_property
    def _callers(self) -> dict[str, list[str]]:
        callers: dict[str, list[str]] = {}
        for caller in self._followed:
            for callee in self._source.calls(caller):
                callers.setdefault(callee, []).append(caller)
        return callers
