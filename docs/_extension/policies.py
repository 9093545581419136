"""Policies, each with the rewrites that tell its readings apart, and the table of profiles."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from fpsem.batch.checking import run_task
from fpsem.batch.plan import Plan, Selection
from fpsem.spec.model import Policy, Spec
from fpsem.spec.reading import profile_policies
from fpsem.studies.readings import readings_of
from fpsem.studies.tasks import Options

from . import markdown as md
from . import parts
from .site import Site

_REWRITES = Path(__file__).parent.parent / "examples" / "policies"
_SECONDS_PER_PAIR = 600.0  # each takes milliseconds, and no load may turn it into `unknown`


def rewrites_of(policy: Policy) -> Path:
    in_mlir = _REWRITES / f"{policy.name}.mlir"
    return in_mlir if in_mlir.exists() else in_mlir.with_suffix(".ll")


def verdicts_of(spec: Spec, policy: Policy) -> dict[str, dict[str, str]]:
    """Those of the policy's rewrites: by reading, and then by the name of the source."""
    verdicts = {}
    for reading in readings_of(policy):
        policies = {**policy.under, policy.name: reading}
        plan = Plan(Options(None, policies, timeout=_SECONDS_PER_PAIR, explain=False), Selection())
        plan.add_paths([str(rewrites_of(policy))])
        if plan.errors:
            raise plan.errors[0]
        results = (run_task(task, spec) for task in plan.tasks)
        verdicts[reading] = {result.function: result.verdict for result in results}
    return verdicts


def policy_page(site: Site, policy: Policy) -> Iterator[str]:
    yield md.title(policy.name)
    yield from parts.introduction(policy)
    option = md.code(f"--policy {policy.name}=READING")
    yield md.fields([("Option", option), *parts.origin(site, policy)])
    chosen = {name: profile_policies(site.spec, name)[policy.name] for name in site.spec.profiles}
    rows = (
        [
            md.code(reading),
            md.prose(meaning),
            md.links("profile", (name for name in chosen if reading in chosen[name].split(","))),
        ]
        for reading, meaning in policy.readings.items()
    )
    yield from md.section("Readings", [md.table(["Reading", "Meaning", "Profiles"], rows)])
    if rewrites_of(policy).exists():  # a user's own policy may have none
        yield from md.section("What tells them apart", _separation(site, policy))
    selected = (
        [md.link("rule", rule.id), ", ".join(rule.policy[policy.name]), md.prose(rule.says)]
        for rule, _, _ in site.rules.values()
        if policy.name in rule.policy
    )
    askers = (
        name
        for name, definition in site.spec.definitions.items()
        if f'policy("{policy.name}")' in definition.body.text
    )
    asking = md.links("definition", askers)
    yield from md.section(
        "Rules that turn on it",
        [
            md.table(["Rule", "Under", "Says"], selected),
            asking and f"Definitions that read it: {asking}.",
        ],
    )


def _separation(site: Site, policy: Policy) -> Iterator[str]:
    verdicts = verdicts_of(site.spec, policy)
    others = " with ".join(
        [site.reading.profile, *map(md.code, map("=".join, policy.under.items()))]
    )
    yield f"The checker gave these verdicts when this page was built. The rest is as in {others}."
    rows = (
        [
            md.code(f"@{name}"),
            *(f"[{by[name]}]{{.verdict .{by[name]}}}" for by in verdicts.values()),
        ]
        for name in next(iter(verdicts.values()))
    )
    yield md.table(["Rewrite", *map(md.code, verdicts)], rows)
    path = rewrites_of(policy)
    yield md.fenced("mlir" if path.suffix == ".mlir" else "llvm", path.read_text(encoding="utf-8"))


def policies_page(site: Site) -> Iterator[str]:
    yield md.title("Policies")
    yield (
        "A policy is a disputed point with named readings. `--policy NAME=READING` settles one, "
        "and a [profile](/spec/profiles.md) settles all."
    )
    yield parts.index("policy", site.spec.policies.values())
    yield md.toctree(f"policies/{name}" for name in site.spec.policies)


def profiles_page(site: Site) -> Iterator[str]:
    spec, default = site.spec, site.reading.profile
    settings = {name: profile_policies(spec, name) for name in (default, *spec.profiles)}
    yield md.title("Profiles")
    yield (
        "A profile gives a reading to every policy, and `--profile NAME` selects it. The default "
        f"is {default}. The other columns show only where they differ from it."
    )
    rows = (
        [
            md.link("policy", policy),
            *(
                each[policy] if name == default or each[policy] != settings[default][policy] else ""
                for name, each in settings.items()
            ),
        ]
        for policy in spec.policies
    )
    yield "{.unbroken}\n" + md.table(
        ["Policy", *(md.link("profile", name) for name in settings)], rows
    )
    for name, profile in spec.profiles.items():
        extends = f"Extends {md.link('profile', profile.extends)}." if profile.extends else ""
        yield md.entry(name, [*parts.introduction(profile), md.note(extends)])
