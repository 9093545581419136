"""Asks the spec which conduct of a call breaks which promise."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from fpsem.errors import InputError
from fpsem.ir.types import VOID
from fpsem.semantics.application import Application
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.spec.model import Rule, Spec
from fpsem.spec.outside import Promise
from fpsem.spec.reading import Reading
from fpsem.terms.term import TRUE

Conduct = tuple[str, int | None]  # as a promise is, it may be about one parameter


def conducts(reading: Reading) -> list[str]:
    op = reading.spec.ops[reading.spec.roles["promises"]]
    return list(op.attributes["conduct"]["values"])


def broken_rules(
    reading: Reading, conduct: Conduct, own: Iterable[Promise], enclosing: Iterable[Promise] = ()
) -> list[Rule]:
    """Those that make it undefined behaviour, under a call's own promises and its callers'."""
    return [
        rule
        for promises, is_nested in ((own, False), (enclosing, True))
        for promise, position in sorted(promises, key=str)
        if position == conduct[1] and not (is_nested and position is not None)
        for rule in _broken(reading, conduct[0], promise, is_nested)
    ]


@lru_cache(maxsize=4096)
def broken_among(reading: Reading, conduct: str, promises: frozenset[str]) -> list[Rule]:
    return broken_rules(reading, (conduct, None), [(each, None) for each in promises])


@lru_cache(maxsize=4096)
def _broken(reading: Reading, conduct: str, promise: str, is_nested: bool) -> list[Rule]:
    return _broken_in(reading.spec, tuple(reading.policies.items()), conduct, promise, is_nested)


@lru_cache(maxsize=4096)
def _broken_in(
    spec: Spec, policies: tuple[tuple[str, str], ...], conduct: str, promise: str, is_nested: bool
) -> list[Rule]:
    """Each pair has a reading of its own, but the answer serves them all."""
    op, reading = spec.ops[spec.roles["promises"]], _reading(spec, policies)
    attributes = {"conduct": conduct, "promise": promise, "nested": is_nested}
    chooser = Chooser(two_members_differ)
    application = Application(reading, chooser, Environment(), frozenset(), attributes, True)  # type: ignore[arg-type]
    effect = application.run(op, [], (), VOID)
    if effect.ub.op != "constant":
        raise InputError("whether a promise is broken must not be left open", op.location)
    return [rule for rule, _ in effect.fired] if effect.ub is TRUE else []


@lru_cache(maxsize=16)
def _reading(spec: Spec, policies: tuple[tuple[str, str], ...]) -> Reading:
    return Reading(spec, policies=dict(policies))
