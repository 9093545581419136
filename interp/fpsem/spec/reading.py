"""A spec with every policy settled: the meaning under which a question is asked."""

from __future__ import annotations

import re
from collections.abc import Mapping

from fpsem.errors import InputError, Location, suggestion
from fpsem.spec.model import Op, Rule, Spec, Stage


class Reading:
    def __init__(
        self, spec: Spec, profile: str | None = None, policies: Mapping[str, str] | None = None
    ) -> None:
        self.spec = spec
        self.profile = profile or spec.default_profile
        self.policies = profile_policies(spec, self.profile)
        for name, value in (policies or {}).items():
            check_setting(spec, name, str(value))
            self.policies[name] = str(value)
        self._stages: dict[tuple[Op, frozenset[str]], dict[str, list[Stage]]] = {}

    @property
    def rounds_literals(self) -> bool:
        """Whether a float in LLVM's text need not be exact in its type."""
        profile = self.spec.profiles[self.profile]
        while "literals" not in profile.document and profile.extends:
            profile = self.spec.profiles[profile.extends]
        return bool(profile.document.get("literals") == "rounded")

    def with_policies(self, policies: Mapping[str, str]) -> Reading:
        return Reading(self.spec, self.profile, {**self.policies, **policies})

    def selects(self, rule: Rule) -> bool:
        return is_in_force(rule, self.policies)

    def stages(self, op: Op, flags: frozenset[str]) -> dict[str, list[Stage]]:
        """The stages that apply to an instruction, by where they apply."""
        if (op, flags) not in self._stages:
            applying = [stage for stage in self.spec.pipeline if stage.applies(op, flags)]
            self._stages[op, flags] = {
                place: [stage for stage in applying if stage.at == place]
                for place in ("before", "operand", "result", "status")
            }
        return self._stages[op, flags]


def is_in_force(rule: Rule, policies: Mapping[str, str]) -> bool:
    for name, readings in rule.policy.items():
        if not any(part in readings for part in policies[name].split(",")):
            return False
    return True


def profile_policies(spec: Spec, name: str) -> dict[str, str]:
    chain = [spec.profiles.named(name)]
    while chain[-1].extends:
        parent = spec.profiles.named(chain[-1].extends, chain[-1].location)
        if parent in chain:
            raise InputError(f"profile '{parent.name}' extends itself", parent.location)
        chain.append(parent)
    return {key: value for profile in chain[::-1] for key, value in profile.policies.items()}


def check_setting(spec: Spec, name: str, value: str, location: Location | None = None) -> None:
    policy = spec.policies.named(name, location)
    if policy.form == "number":
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value):
            raise InputError(f"policy '{name}' takes a number, such as 1 or 2.5", location)
        return
    several = policy.form == "several" and "none" not in value.split(",")
    for part in value.split(",") if several else [value]:
        if part not in policy.readings:
            hint = suggestion(part, policy.readings) or f"; it has {', '.join(policy.readings)}"
            raise InputError(f"policy '{name}' has no reading '{part}'{hint}", location)
