"""The part of `run` that happens in a worker, where the time limit can be enforced."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, UndecidedError
from fpsem.ir.control_flow import MAX_TRIPS
from fpsem.ir.program import Constant
from fpsem.limits import MAX_CALL_DEPTH
from fpsem.machine.explore import explore
from fpsem.machine.state import End, State
from fpsem.machine.step import Machine
from fpsem.outcomes.listing import outcomes_of
from fpsem.outcomes.membership import Observed, allows
from fpsem.outcomes.results import RunResult
from fpsem.outcomes.tracing import trace_of
from fpsem.records import NamedTuple, evolve
from fpsem.semantics.facts import facts_about
from fpsem.semantics.inputs import World
from fpsem.semantics.load import load_spec
from fpsem.solve.engines import Engines
from fpsem.spec.link import Program
from fpsem.spec.reading import Reading

if TYPE_CHECKING:
    from fpsem.ir.buffers import Buffer


class Question(NamedTuple):
    heading: RunResult  # with nothing answered yet
    spec: str | None
    program: Program
    arguments: tuple[Constant, ...]
    observed: Observed | None
    trace: bool
    seconds: float
    unroll: int
    buffers: tuple[Buffer, ...] = ()
    left: tuple[Buffer, ...] = ()  # what they were observed to hold afterwards


def answer(question: Question) -> Iterator[RunResult | FpsemError]:
    """Fuller and fuller results, so that being stopped loses only the last part."""
    result = question.heading
    try:
        for result in _results(question):
            yield result
    except UndecidedError as error:
        yield evolve(result, undecided=error.message)
    except FpsemError as error:
        yield error


def _results(question: Question) -> Iterator[RunResult]:
    result, entry = question.heading, question.program.entry
    reading = Reading(load_spec(question.spec), result.profile, result.policies)
    engines = Engines(Deadline(question.seconds), partial(facts_about, reading))
    world = World(True, entry.takes_undef, "strictfp" in entry.properties, question.unroll)
    memory, names = None, None
    if question.program.outside.has_pointers:
        from fpsem.outcomes.given import with_contents
        from fpsem.outcomes.memory import GivenMemory, Platform
        from fpsem.outcomes.names import Names

        memory = GivenMemory(Platform(question.program), question.buffers)
        names = Names(memory.platform, memory, entry.parameters, question.arguments)
    machine = Machine(reading, question.program, engines, world, memory)
    states = explore(machine, question.arguments)
    names = names and names.learn(states)
    doubt = _doubt(states, question.unroll)
    if question.observed is not None:
        seen, observed = states, question.observed
        if memory and isinstance(observed, Constant):
            seen, observed = with_contents(memory, states, observed, question.left)
        allowed, because = _judge(machine, seen, observed, doubt)
        yield (result := evolve(result, allowed=allowed, because=because))
    result = evolve(result, outcomes=tuple(outcomes_of(machine, states, names)), undecided=doubt)
    yield result
    if question.trace:
        executions, omitted = trace_of(machine, question.arguments, names)
        yield evolve(result, trace=executions, trace_omitted=omitted)


def _doubt(states: Sequence[State], unroll: int) -> str | None:
    ends = {state.end for state in states}
    if End.CUT_OFF in ends:
        return (
            f"some executions were cut off: a loop may take {MAX_TRIPS} trips, or {unroll} if its "
            f"exit is open (--unroll), and calls may nest {MAX_CALL_DEPTH} deep"
        )
    return "some executions leave what the spec describes" if End.UNMODELLED in ends else None


def _judge(
    machine: Machine, states: Sequence[State], observed: Observed, doubt: str | None
) -> tuple[bool | None, str]:
    """The reasons are tried from the most telling to the least."""
    for refining, reason in (
        (False, "it is one of the outcomes"),
        (True, "the program can give poison, and any value refines poison"),
    ):
        try:
            if allows(machine, states, observed, refining):
                return True, reason
        except UndecidedError as error:
            doubt = error.message
    if allows(machine, states, End.UB):
        return True, "the program can reach undefined behaviour, which allows anything"
    return (None, doubt) if doubt else (False, "no execution gives it")
