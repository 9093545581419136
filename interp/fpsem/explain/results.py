"""What a check gives back. These classes and their JSON are part of the public API."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fpsem.records import as_json, field, frozen

JSON_VERSION = 1
VERDICTS = ("valid", "licensed", "invalid", "unknown", "unsupported")


@frozen
class NamedValue:
    """An input, or what one instruction gave in one execution."""

    name: str  # empty if the instruction names no result
    type: str
    value: str  # as `fpsem run` reads it; empty if there is none
    bits: str = ""  # in hex; empty for poison and undef
    varies: bool = False  # another use may see another value
    instruction: str = ""
    line: int = 0
    depth: int = 0  # of calls
    rules: tuple[str, ...] = ()  # the ids of those that decided it


@frozen
class Overlap:
    """Two arguments, or an argument and a global, that point into one block."""

    first: str
    second: str
    distance: int  # in bytes, from the first to the second
    shared: int  # how many bytes are loaded or stored through both


@frozen
class Difference:
    """The first element of memory that the outside sees otherwise after the target."""

    element: str  # such as "a[1]"
    type: str
    at: str  # the return, or a call
    source: str
    target: str
    byte: str  # the first of it that differs, such as "%a + 7"
    others: int = 0  # how many more elements differ there


@frozen
class Counterexample:
    """An input on which the target does what the source cannot."""

    fault: str
    inputs: tuple[NamedValue, ...]
    environment: Mapping[str, str] = field(factory=dict, hash=False)
    source: tuple[NamedValue, ...] = ()  # under the choices that come closest to the target
    target: tuple[NamedValue, ...] = ()
    source_allows: tuple[str, ...] = ()
    target_gives: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    policies: Mapping[str, str] = field(factory=dict, hash=False)
    memory: tuple[NamedValue, ...] = ()  # at entry, each element that either side looks at
    overlaps: tuple[Overlap, ...] = ()
    difference: Difference | None = None
    broken_promise: str = ""  # the attribute or metadata of the target that does not hold


@frozen
class Rewrite:
    """One step in the derivation of a `licensed` target."""

    licence: str
    flags: tuple[str, ...]
    step: str


@frozen
class ProofStep:
    """A claim that follows from its parts."""

    method: str  # a strategy, or in a step without parts an engine
    claim: str
    parts: tuple[ProofStep, ...] = ()
    smt2: str = ""  # the file with the formula that Bitwuzla closed, if such files were asked for


@frozen
class Link:
    """The verdict on one pass of a pipeline, for the code that it was given."""

    name: str  # of the pass, as the tool prints it
    unit: str  # the function that it ran on; empty for several, or a module
    verdict: str
    reason: str = ""
    message: str = ""
    seconds: float = 0.0
    counterexample: Counterexample | None = None  # this and the rest, only if it is `invalid`
    before: str = ""  # the IR that it changed
    after: str = ""


@frozen
class CheckResult:
    """The verdict on one pair: valid, licensed, invalid, unknown or unsupported."""

    function: str
    verdict: str
    seconds: float = 0.0
    reason: str = ""  # one word, for programs
    message: str = ""
    file: str = ""
    line: int = 0
    target_function: str = ""
    target_file: str = ""
    profile: str = ""
    policies: Mapping[str, str] = field(factory=dict, hash=False)  # those that override it
    assumed: tuple[str, ...] = ()
    # For `licensed`, an input on which the results differ, if one was found.
    counterexample: Counterexample | None = None
    derivation: tuple[Rewrite, ...] = ()
    warnings: tuple[str, ...] = ()
    hint: str = ""
    engines: tuple[str, ...] = ()
    premises: tuple[str, ...] = ()  # what fpsem assumed by itself
    proof: ProofStep | None = None  # for `valid` and `licensed`
    bound: Mapping[str, int] | None = field(default=None, hash=False)  # for the reason `bounded`
    guilty_pass: str = ""  # for `invalid`, the first of `links` that is
    links: tuple[Link, ...] = ()  # if the pipeline was checked pass by pass
    cached: bool = False  # it is that of an earlier run on the same input

    @property
    def ok(self) -> bool:
        """Whether the verdict is `valid` or `licensed`."""
        return self.verdict in ("valid", "licensed")

    def to_json(self) -> dict[str, Any]:
        """The object that `fpsem check --json` prints."""
        return {"version": JSON_VERSION, **as_json(self)}
