"""What final states amount to: the exact set of outcomes, and lines for a person to read."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.ir.literals import format_lane
from fpsem.ir.program import POISON, Constant
from fpsem.ir.types import lane_types
from fpsem.machine.membership import Observed, allows
from fpsem.machine.reachable import MAX_OUTCOMES, reachable
from fpsem.machine.state import End, State
from fpsem.machine.step import Machine
from fpsem.terms.logic import if_
from fpsem.terms.term import constant

__all__ = ["allows", "describe_outcomes", "exact_outcomes"]


def exact_outcomes(
    machine: Machine, states: Sequence[State], limit: int = MAX_OUTCOMES
) -> set[Observed] | None:
    """Every result, over all choices, picks and environments, and every other way to end.

    None if there are too many to list.
    """
    type = machine.executor.program.entry.result
    found: set[Observed] = set()
    for state in states:
        if state.end and state.end is not End.RETURNED:
            found.add(state.end)
            continue
        terms = [
            term
            for lane in state.result
            for term in (if_(lane.poison, constant(lane.term.sort, 0), lane.term), lane.poison)
        ]
        rows = reachable(machine.engines, state.condition, terms, limit)
        if rows is None:
            return None
        for row in rows:
            pairs = zip(row[::2], row[1::2], strict=True)
            found.add(Constant(type, tuple(POISON if poison else bits for bits, poison in pairs)))
    return found if len(found) <= limit else None


def describe_outcomes(machine: Machine, states: Sequence[State]) -> list[str]:
    found = exact_outcomes(machine, states, 64)
    if found is None:
        return ["many values"]
    return sorted(
        item.value
        if isinstance(item, End)
        else ", ".join(map(format_lane, lane_types(item.type), item.expanded()))
        for item in found
    )
