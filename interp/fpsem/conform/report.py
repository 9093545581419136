"""What a conformance run found. `to_json` is the public form."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import asdict, define, field, frozen

REPORT_VERSION = 1
# `open`: any bits would do. `undecided`: a checker gave no verdict. `not run`: after a breakdown.
STATUSES = ("passed", "failed", "known", "undecided", "skipped", "open", "not run")
SHOWN_FAILURES = 20


@frozen
class Failure:
    key: str  # as a file of known failures lists it
    unit: str
    question: str
    gave: str
    allowed: str
    allowed_under: tuple[str, ...] = ()  # the other readings that allow it


@frozen
class Group:
    """The failures of one rule that look alike, simplest first."""

    rule: str
    symptom: str
    says: str
    source: str
    reproducer: str  # of the first failure
    failures: tuple[Failure, ...]
    is_known: bool = False


@frozen
class WorstError:
    op: str
    type: str
    ulps: float
    at: str
    samples: int


@frozen
class Difference:
    """Vectors on which folding and running disagree, though the spec allows both."""

    op: str
    kind: str
    legal_under: str  # empty under the reading that is judged
    count: int
    question: str
    results: Mapping[str, str] = field(hash=False)


@define
class Run:
    name: str
    version: str
    units: dict[str, Counter[str]] = field(factory=dict)  # by op and type, or by case
    groups: list[Group] = field(factory=list)
    skipped: Counter[str] = field(factory=Counter)  # by reason
    undecided: dict[str, str] = field(factory=dict)  # why, by key
    broken: str = ""
    # By policy and reading: the answers that contradict it, though another reading allows them.
    readings: dict[str, dict[str, int]] = field(factory=dict)
    worst_errors: list[WorstError] = field(factory=list)
    now_passing: list[str] = field(factory=list)
    retired: set[str] = field(factory=set)  # known failures that ran again

    def count(self, unit: str, status: str, reason: str = "") -> None:
        self.units.setdefault(unit, Counter())[status] += 1
        if status == "skipped":
            self.skipped[reason] += 1

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(unit[name] for unit in self.units.values()) for name in STATUSES}

    @property
    def exit_status(self) -> int:
        totals = self.totals
        if self.broken or totals["failed"]:
            return 1
        return 3 if totals["undecided"] or not totals["passed"] else 0

    @property
    def conclusion(self) -> str:
        totals = self.totals
        if self.broken:
            return f"broke down: it {self.broken}"
        if totals["failed"]:
            return "does not conform"
        if not totals["passed"]:
            return "nothing passed, so nothing is shown"
        if totals["undecided"]:
            return "no failure, but some cases are undecided"
        return "no new failure" if totals["known"] else "conforms on all that it answered"

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "version": self.version,
            "ok": not self.exit_status,
            "totals": self.totals,
            "broken": self.broken,
            "skipped": dict(self.skipped),
            "undecided": self.undecided,
            "groups": list(map(asdict, self.groups)),
            "readings": self.readings,
            "worst_errors": list(map(asdict, self.worst_errors)),
            "now_passing": self.now_passing,
        }


@define
class Report:
    suite: str  # "quick", "thorough" or "cases"
    seed: int
    profile: str
    policies: Mapping[str, str]
    runs: list[Run] = field(factory=list)
    differences: list[Difference] = field(factory=list)

    @property
    def exit_status(self) -> int:
        statuses = {run.exit_status for run in self.runs}
        return 1 if 1 in statuses else max(statuses, default=3)

    @property
    def heading(self) -> str:
        suite = "transformation cases" if self.suite == "cases" else f"{self.suite} vectors"
        settings = [self.profile, *map("=".join, self.policies.items())]
        return f"{suite}{f' of seed {self.seed}' if self.seed else ''}, under {', '.join(settings)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "version": REPORT_VERSION,
            "ok": not self.exit_status,
            "suite": self.suite,
            "seed": self.seed,
            "profile": self.profile,
            "policies": dict(self.policies),
            "runs": [run.to_json() for run in self.runs],
            "differences": list(map(asdict, self.differences)),
        }


def describe_totals(totals: Mapping[str, int]) -> str:
    shown = [name for name in STATUSES if totals.get(name) or name in ("passed", "failed")]
    return ", ".join(f"{totals.get(name, 0):,} {name}" for name in shown)


def describe_readings(counts: Mapping[str, int]) -> tuple[str, str]:
    """The readings of one policy that fit, and those that do not."""
    fitting = ", ".join(name for name, count in counts.items() if not count) or "none"
    return fitting, ", ".join(f"{name} ({count})" for name, count in counts.items() if count)
