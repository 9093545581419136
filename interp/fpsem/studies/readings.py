"""The readings that a pair can tell apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from fpsem.spec.model import Policy, Spec
from fpsem.spec.reading import Reading, profile_policies

PRACTICE = "opt-22"  # the profile that says what optimisers assume
_NUMBERS = ("1", "2", "4")  # tried for a policy that takes any number


def readings_of(policy: Policy) -> list[str]:
    return list(dict.fromkeys([*policy.readings, *(_NUMBERS if policy.form == "number" else ())]))


def other_readings(
    spec: Spec, present: Mapping[str, str], names: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each way to change one of the named policies, in the spec's order."""
    wanted = set(names)
    for name in filter(wanted.__contains__, spec.policies):
        for value in readings_of(spec.policies[name]):
            if value != present[name]:
                yield name, value


def in_practice(reading: Reading) -> dict[str, str]:
    """The changes that would make this reading as lenient as opt is. A spec may not say."""
    profile = reading.spec.profiles.get(PRACTICE)
    settings = profile.policies if profile else {}
    return {name: value for name, value in settings.items() if reading.policies[name] != value}


def as_options(reading: Reading, changes: Mapping[str, str]) -> str:
    """What to add to the command for these changes."""
    spec = reading.spec
    is_default = reading.policies == profile_policies(spec, spec.default_profile)
    if len(changes) > 1 and is_default and changes == in_practice(reading):
        return f"--profile {PRACTICE}"
    return " ".join(f"--policy {name}={value}" for name, value in changes.items())
