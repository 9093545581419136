"""What `fpsem.run` returns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fpsem.records import as_json, field, frozen

JSON_VERSION = 1


@frozen
class Outcome:
    """One way for a run to end, or a family of them that differ only in bits.

    Attributes:
        kind: `value`, `poison`, `ub`, `never-returns`, `cut-off` or `unmodelled`.
        text: The outcome in words, such as `NaN, either sign, payload 0 or 0x5`.
        witness: One result that does occur, written as an argument would be.
        bits: For each lane of the result, what it is known to reach: `0x3f800000`, a range
            `0x01..0x7f`, or `poison`.
        count: How many results that is, if the outcome is exact.
        exact: False if `text` covers results that may not occur.
        varies: The result may differ at each use, as undef does. Otherwise it is chosen once.
        calls: The external calls that are made, in order.
        raises: The status flags raised since the last of those calls.
        when: The settings of the environment that it needs. Any one entry will do.
        depends_on: What else outside the program has a say, such as an unknown libm.
        cause: The rule and the line at which an execution stops without returning.
        leaves: What each buffer that may have been written holds afterwards, such as
            `%a = float[1.0, -0.0]`, and each element that was written elsewhere.
    """

    kind: str
    text: str
    witness: str | None = None
    bits: tuple[tuple[str, ...], ...] = ()
    count: int | None = None
    exact: bool = True
    varies: bool = False
    calls: tuple[str, ...] = ()
    raises: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    cause: str | None = None
    leaves: tuple[str, ...] = ()

    def notes(self) -> list[str]:
        """All that qualifies `text`, as phrases."""
        calls = self.calls
        if len(calls) > 6:
            calls = (*calls[:4], f"{len(calls) - 5} more calls", calls[-1])
        notes = [
            self.cause,
            "may differ at each use" if self.varies and self.text != "undef" else None,
            f"after {', '.join(calls)}" if calls else None,
            f"leaves {', '.join(self.leaves)}" if self.leaves else None,
            f"raises {', '.join(self.raises)}" if self.raises else None,
            f"when {', or '.join(self.when)}" if self.when else None,
            f"depends on {', '.join(self.depends_on)}" if self.depends_on else None,
        ]
        return [note for note in notes if note]

    def __str__(self) -> str:
        notes = self.notes()
        return f"{self.text} ({'; '.join(notes)})" if notes else self.text


@frozen
class TraceStep:
    """One instruction of an execution. `number` counts from 1, and `depth` counts calls."""

    number: int
    function: str
    depth: int
    line: int
    text: str
    value: str | None
    rules: tuple[str, ...]
    choices: tuple[str, ...]


@frozen
class Execution:
    """The steps after the first `shared`, which are those of the execution listed before it.

    The middle of a long execution is left out, as the steps' numbers show.
    """

    shared: int
    steps: tuple[TraceStep, ...]
    end: str


@frozen
class RunResult:
    """Everything that a function may do on some arguments.

    Attributes:
        outcomes: Every outcome, unless `undecided` says why some may be missing.
        allowed: The answer to `allows`, or None if it was not asked or is undecided.
        because: Why `allowed` is what it is.
        trace: Some of the executions, step by step, if they were asked for.
        trace_omitted: How many more executions there were.
    """

    function: str
    arguments: tuple[str, ...]
    type: str
    profile: str
    policies: Mapping[str, str] = field(factory=dict, hash=False)
    outcomes: tuple[Outcome, ...] = ()
    undecided: str | None = None
    allowed: bool | None = None
    because: str | None = None
    trace: tuple[Execution, ...] = ()
    trace_omitted: int = 0

    @property
    def exact(self) -> bool:
        """Whether the outcomes are all that can happen, and all of them can."""
        return self.undecided is None and all(outcome.exact for outcome in self.outcomes)

    def to_json(self) -> dict[str, Any]:
        """What `fpsem run --json` prints."""
        return {"version": JSON_VERSION, **as_json(self), "exact": self.exact}

    def __str__(self) -> str:
        doubt = [f"undecided: {self.undecided}"] if self.undecided else []
        return "\n".join([*map(str, self.outcomes), *doubt])
