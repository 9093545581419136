"""What a study of accuracy gives back. These classes and their JSON are part of the public API."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from fpsem.explain.results import JSON_VERSION, NamedValue
from fpsem.records import as_json, field, frozen

METRICS = ("ulp", "abs", "rel")
REFERENCES = ("reals", "source")
# Is told the number of steps of a sweep, and gives a function to call after each.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@frozen
class AccuracyWitness:
    """An input, and a result that the target was replayed to give on it."""

    inputs: tuple[NamedValue, ...]
    result: str
    reference: str
    lane: int = 0  # of the result
    kind: str = ""  # of a special input, such as "nan for finite": the target's side comes first


@frozen
class Binade:
    """The worst error found while an input lies from `low` to `high`."""

    low: float
    high: float
    worst: float
    at: str


@frozen
class AccuracyResult:
    """Over the inputs where both sides are finite, the greatest error is `worst` to `bound`."""

    function: str
    target_function: str
    file: str
    metric: str
    against: str
    worst: float | None = None
    witness: AccuracyWitness | None = None
    bound: float | None = None
    exhaustive: bool = False
    special: tuple[AccuracyWitness, ...] = ()
    method: str = ""  # of the bound: "sweep" or "proof"
    covered: float = 0.0  # the share of the inputs that a sweep tried
    message: str = ""  # what fell short, and why
    ranges: Mapping[str, str] = field(factory=dict, hash=False)
    axis: str = ""  # the input that `binades` and `curve` run along
    binades: tuple[Binade, ...] = ()
    curve: tuple[tuple[float, float], ...] = ()  # inputs and errors, for a plot; not in the JSON
    premises: tuple[str, ...] = ()
    seconds: float = 0.0

    def within(self, limit: float) -> bool | None:
        """Whether no error exceeds the limit, or None if that is not known."""
        if self.worst is not None and self.worst > limit:
            return False
        return True if self.bound is not None and self.bound <= limit else None

    def to_json(self) -> dict[str, Any]:
        """The object that `fpsem accuracy --json` prints."""
        data = {"version": JSON_VERSION, **as_json(self)}
        del data["curve"]
        return data
