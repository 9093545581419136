"""Gives one pair its verdict."""

from __future__ import annotations

from typing import NamedTuple

from fpsem.checker.exact import engines_for, find_counterexample
from fpsem.checker.pair import Pair
from fpsem.checker.replay import Replay
from fpsem.deadline import Deadline, OutOfTimeError
from fpsem.errors import UndecidedError


class Decision(NamedTuple):
    verdict: str  # valid, licensed, invalid or unknown
    # For programs: mismatch, flag-gained, no-licence; timeout, incomplete.
    reason: str = ""
    message: str = ""  # for people
    # The counterexample; for `licensed`, an input on which the results differ, if one was found.
    replay: Replay | None = None
    derivation: tuple[tuple[str, tuple[str, ...], str], ...] = ()  # licence id, flags, the step
    warnings: tuple[str, ...] = ()
    engines: tuple[str, ...] = ()


def decide(pair: Pair, deadline: Deadline) -> Decision:
    engines = engines_for(pair.reading, deadline)
    try:
        replay = find_counterexample(pair, engines)
    except UndecidedError as error:
        reason = "timeout" if isinstance(error, OutOfTimeError) else "incomplete"
        return Decision("unknown", reason, error.message)
    if replay is None:
        return Decision("valid", engines=tuple(engines.used))
    flags = {
        flag
        for function in pair.source.functions.values()
        for instruction in function.instructions()
        for flag in instruction.flags
    }
    if flags & pair.reading.spec.rewrite_flags:
        return Decision("unknown", "incomplete", "the results differ, under rewrite flags", replay)
    return Decision("invalid", "mismatch", replay=replay, engines=tuple(engines.used))
