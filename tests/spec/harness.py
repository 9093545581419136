"""Runs an op's examples on the machine."""

import itertools
import sys
from functools import partial

from fpsem.deadline import Deadline
from fpsem.ir.literals import parse_value
from fpsem.machine.explore import explore
from fpsem.machine.state import End
from fpsem.machine.step import Machine
from fpsem.numerics.formats import STATUS_NAMES
from fpsem.outcomes.listing import describe_outcomes
from fpsem.outcomes.membership import allows, lane_is
from fpsem.outcomes.memory import GivenMemory, Platform, cells_of
from fpsem.outcomes.reachable import reachable
from fpsem.semantics.facts import facts_about
from fpsem.semantics.typecheck import program_in_memory
from fpsem.solve.engines import Engines
from fpsem.spec.examples import examples_of
from fpsem.spec.link import Program
from fpsem.spec.outside import outside_of
from fpsem.spec.reading import Reading
from fpsem.terms.logic import all_of, and_, not_

ENDS = {"ub": End.UB, "unmodelled": End.UNMODELLED}


def run_example(spec, example):
    """The machine, and its final states."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))
    reading = Reading(spec, policies=example.policies)
    engines = Engines(Deadline(120), partial(facts_about, reading))
    function, memory = example.function, None
    functions = {function.name: function}
    program = Program(function, functions, outside_of(spec, function, functions))
    if spec.roles.get("memory") in spec.ops[function.name].traits:
        program = program_in_memory(spec, example)
        memory = GivenMemory(Platform(program), example.buffers)
    machine = Machine(reading, program, engines, environment=memory)
    return machine, explore(machine, example.arguments)


def _has_other_outcomes(machine, states, listed):
    for state in states:
        if state.end is not End.RETURNED:
            if state.end not in listed:
                return True
            continue
        unlisted = all_of(
            not_(all_of(map(lane_is, state.result, value.expanded())))
            for value in listed
            if not isinstance(value, End)
        )
        if machine.engines.satisfy(and_(state.condition, unlisted)) is not None:
            return True
    return False


def _wrong_contents(machine, states, example):
    returning = [state for state in states if state.end is End.RETURNED]
    if example.leaves and not returning:
        yield "it never returns, and so leaves nothing"
    for buffer in example.leaves:
        for state, (index, cell) in itertools.product(returning, enumerate(cells_of(buffer))):
            lane = machine.environment.read(state.store.memory, cell)
            differs = and_(state.condition, not_(lane_is(lane, buffer.lanes[index])))
            if machine.engines.satisfy(differs) is not None:
                yield f"element {index} of {buffer.name} can be something else"


def faults_of(spec, example):
    """Each way in which the machine contradicts the example."""
    machine, states = run_example(spec, example)

    def read(word):
        return ENDS.get(word) or parse_value(example.function.result, word)

    faults = [
        f"{word} cannot happen"
        for word in [*example.gives, *example.allows]
        if not allows(machine, states, read(word))
    ]
    faults += [
        f"{word} can happen" for word in example.forbids if allows(machine, states, read(word))
    ]
    if example.gives and _has_other_outcomes(machine, states, list(map(read, example.gives))):
        faults.append("`gives` leaves out an outcome")
    faults += _wrong_contents(machine, states, example)
    if example.raises is not None:
        raised = {
            frozenset(name for bit, name in enumerate(STATUS_NAMES) if status >> bit & 1)
            for state in states
            for (status,) in reachable(machine.engines, state.condition, [state.status])
        }
        # Where executions differ, as under maytrap, `raises` lists all that any of them raises.
        if frozenset().union(*raised) != set(example.raises):
            faults.append(f"it raises {sorted(map(sorted, raised))}")
    if faults:
        faults.append(f"the outcomes are {describe_outcomes(machine, states)[:12]}")
    return faults


def check_examples(spec, op):
    """`op` is an op of `spec`, or its name. Fails with every example that does not hold."""
    op = spec.ops[op] if isinstance(op, str) else op
    failures = []
    for document, example in zip(op.examples, examples_of(op), strict=True):
        if faults := faults_of(spec, example):
            file, line, *_ = document["location"]
            failures.append(f"{file}:{line}: {op.name} {document['args']}: {'; '.join(faults)}")
    if failures:
        raise AssertionError("\n".join(failures))
