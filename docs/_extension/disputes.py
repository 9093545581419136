"""The policies on which an op's meaning turns, and where each profile stands on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from fpsem.cli.entries import definitions_named_in, rules_of
from fpsem.spec.model import Entry, Op, Policy, Spec
from fpsem.spec.reading import profile_policies

from . import markdown as md
from .site import Site


def _first_arguments(part: Any, functions: tuple[str, ...]) -> Iterator[str]:
    """The first literal word in each call of these built-ins, anywhere in a document."""
    match part:
        case ["call", ["global", name], ["list", *arguments], *_] if name in functions:
            words = (each[1] for each in arguments if each[0] == "constant")
            yield from [word for word in words if isinstance(word, str)][:1]
    if isinstance(part, list | dict):
        for item in part.values() if isinstance(part, dict) else part:
            yield from _first_arguments(item, functions)


def consulted(spec: Spec, entries: Iterable[Entry]) -> list[str]:
    """The policies that these consult, also through the definitions and ops that they call."""
    reached = list(entries)
    policies: dict[str, None] = {}
    for entry in reached:
        names = [name for rule in rules_of(entry) for name in rule.policy]
        policies |= dict.fromkeys([*names, *_first_arguments(entry.document, ("policy",))])
        applied = _first_arguments(entry.document, ("apply", "apply_as"))
        called: list[Entry] = [spec.ops[name] for name in applied if name in spec.ops]
        called += [spec.definitions[name] for name in definitions_named_in(spec, entry)]
        reached += [each for each in called if each not in reached]
    return [name for name in policies if name in spec.policies]


def disputed_points(site: Site, op: Op) -> Iterator[str]:
    spec = site.spec
    own = consulted(spec, [op])
    for name in own:
        policy = spec.policies[name]
        yield f"{md.prose(policy.summary)} The policy {md.link('policy', name)} decides:"
        yield md.bullets(_stands(site, policy))
    stages = [stage for stage in spec.pipeline if stage.applies(op, frozenset(op.flags))]
    if shared := [name for name in consulted(spec, stages) if name not in own]:
        yield (
            f"What it shares with other ops may turn on {md.links('policy', shared)}. "
            "The [table of profiles](/spec/profiles.md) shows where each stands on those."
        )


def _stands(site: Site, policy: Policy) -> Iterator[str]:
    """Each reading and the profiles that take it, with the default profile's first."""
    default = site.reading.profile
    takers: dict[str, list[str]] = {}
    for profile in dict.fromkeys([default, *site.spec.profiles]):
        for reading in profile_policies(site.spec, profile)[policy.name].split(","):
            shown = md.link("profile", profile) + " (the default)" * (profile == default)
            takers.setdefault(reading, []).append(shown)
    for reading in dict.fromkeys([*takers, *policy.readings]):
        who = f"So in {', '.join(takers[reading])}." if reading in takers else "In no profile."
        yield f"{md.code(reading)}: {md.prose(policy.readings.get(reading, ''))} {who}"
