"""Finds counterexamples by running both sides on the machine, with no help from the checker.

Each simplification credits the source with more behaviour than it has, or the target with less, so
every counterexample found is real.
"""

import itertools
import random

from fpsem.deadline import Deadline
from fpsem.ir.program import Constant
from fpsem.ir.types import lane_types
from fpsem.machine.explore import explore
from fpsem.machine.state import End
from fpsem.machine.step import Machine
from fpsem.solve.engines import Engines
from fpsem.solve.samples import random_value
from fpsem.spec.values import sort_of
from fpsem.terms.evaluate import Model, evaluate_columns
from fpsem.terms.term import postorder

ENUMERATED_BITS = 10
TARGET_RUNS = 4
SECONDS = 2  # for one run


def sample_inputs(function, count, generator):
    def value(type):
        lanes = [random_value(sort_of(scalar), generator) for scalar in lane_types(type)]
        return Constant(type, tuple(lanes))

    inputs = (tuple(value(each.type) for each in function.parameters) for _ in range(count))
    return list(dict.fromkeys(inputs))


def final_states(pair, program, arguments):
    machine = Machine(pair.reading, program, Engines(Deadline(SECONDS)), pair.world, Model())
    return explore(machine, arguments)


def shape_of(state):
    return state.end, tuple((event.callee, event.types) for event in state.events)


def lanes_of(state):
    return [*(lane for event in state.events for lane in event.arguments), *state.result]


def values_of(lane):
    """All that a lane can be, or None if it may allow anything."""
    order = postorder(lane)
    variables = [term for term in order if term.op == "variable"]
    bits = sum(term.width for term in variables)
    if bits > ENUMERATED_BITS or any(term.op == "function" for term in order):
        return None
    rows = list(itertools.product(*[range(1 << term.width) for term in variables]))
    columns = {term: [row[position] for row in rows] for position, term in enumerate(variables)}
    values = evaluate_columns(order, columns, len(rows), None)
    return None if any(values[lane.poison]) else set(values[lane.term])


def allowed_outcomes(pair, arguments):
    """Each way in which the source ends, with a set for each lane; None if anything goes."""
    states = final_states(pair, pair.source, arguments)
    if any(state.end not in (End.RETURNED, End.NEVER_RETURNS) for state in states):
        return None
    return [(shape_of(state), [values_of(lane) for lane in lanes_of(state)]) for state in states]


def some_outcomes(pair, arguments):
    """Outcomes of the target, for a few values of its choices. A poison lane is None."""
    generator = random.Random(0)
    for state in final_states(pair, pair.target, arguments):
        lanes = lanes_of(state)
        roots = [state.condition, *itertools.chain(*lanes)]
        order = postorder(roots)
        if state.end in (End.CUT_OFF, End.UNMODELLED) or any(t.op == "function" for t in order):
            continue
        variables = [term for term in order if term.op == "variable"]
        for _ in range(TARGET_RUNS if variables else 1):
            model = Model({term: generator.getrandbits(term.width) for term in variables})
            values = model.evaluate_all(roots)
            if values[state.condition]:
                yield (
                    shape_of(state),
                    [None if values[each.poison] else values[each.term] for each in lanes],
                )


def is_counterexample(pair, arguments, allowed):
    def is_allowed(shape, values):
        return any(
            shape == theirs and all(s is None or v in s for v, s in zip(values, sets, strict=True))
            for theirs, sets in allowed
        )

    return allowed is not None and not all(
        itertools.starmap(is_allowed, some_outcomes(pair, arguments))
    )
