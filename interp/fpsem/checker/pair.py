"""A source and a target, linked and ready to be compared."""

from __future__ import annotations

from typing import NamedTuple

from fpsem.errors import InputError, UnsupportedError
from fpsem.ir.program import Function, Module, SubnormalMode
from fpsem.machine.inputs import World
from fpsem.spec.link import Program, link
from fpsem.spec.reading import Reading


class Settings(NamedTuple):
    """What restricts the question."""

    undef_inputs: bool = True
    poison_inputs: bool = True
    unroll: int = 8
    assume: frozenset[str] = frozenset()


class Pair(NamedTuple):
    source: Program
    target: Program
    reading: Reading
    settings: Settings

    @property
    def world(self) -> World:
        source, target = self.source.entry, self.target.entry
        return World(
            self.settings.poison_inputs,
            self.settings.undef_inputs and source.takes_undef and target.takes_undef,
            "strictfp" in source.properties,
            self.settings.unroll,
        )


def make_pair(
    reading: Reading,
    source: tuple[Module, Function],
    target: tuple[Module, Function],
    settings: Settings,
) -> Pair:
    """Raise InputError if the two cannot be compared, and UnsupportedError if fpsem cannot."""
    pair = Pair(link(reading.spec, *source), link(reading.spec, *target), reading, settings)
    ours, theirs = pair.source.entry, pair.target.entry
    if _signature(ours) != _signature(theirs):
        raise InputError(
            f"@{ours.name} has the type {_signature(ours)}, but @{theirs.name} has {_signature(theirs)}",
            theirs.location,
        )
    if _modes(ours) != _modes(theirs):
        raise UnsupportedError("the two sides have different subnormal modes", theirs.location)
    return pair


def _signature(function: Function) -> str:
    types = ", ".join(str(parameter.type) for parameter in function.parameters)
    return f"({types}) -> {function.result}"


def _modes(function: Function) -> dict[str, SubnormalMode]:
    default = function.subnormal_modes.get("default", SubnormalMode())
    others = {name: mode for name, mode in function.subnormal_modes.items() if mode != default}
    return {"default": default, **others}
