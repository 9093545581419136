"""Runs the machine until every execution has ended."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.ir.program import Constant
from fpsem.machine.state import State
from fpsem.machine.step import Machine


def explore(machine: Machine, arguments: Sequence[Constant], state_limit: int = 0) -> list[State]:
    """Every final state.

    Choices split states until there are `state_limit` of them, and stay open after that. The
    executions are the same either way.
    """
    finished = []
    pending = machine.start(arguments)[::-1]
    while pending:
        machine.engines.deadline.check()
        state = pending.pop()
        if state.end:
            finished.append(state)
        else:
            pending += machine.step(state, len(finished) + len(pending) < state_limit)[::-1]
    return finished
