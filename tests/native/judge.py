"""Decides whether the interpreter allows what the host did."""

import sys
from functools import cache, partial

from fpsem.deadline import Deadline
from fpsem.ir.literals import format_lane, parse_type
from fpsem.ir.program import Constant
from fpsem.ir.types import lane_types
from fpsem.machine.explore import explore
from fpsem.machine.state import End
from fpsem.machine.step import Machine
from fpsem.numerics.formats import STATUS_NAMES
from fpsem.outcomes.membership import allows, lane_is
from fpsem.semantics.environment import Environment
from fpsem.semantics.facts import facts_about
from fpsem.semantics.load import load_spec
from fpsem.semantics.store import Store
from fpsem.solve.engines import Engines
from fpsem.spec.link import link
from fpsem.spec.reading import Reading
from fpsem.spec.values import to_term
from fpsem.syntax import read_text
from fpsem.terms.logic import all_of, equal, or_
from fpsem.terms.term import ROUNDING_SORT, constant


@cache
def default_reading():
    return Reading(load_spec())


@cache
def linked(program):
    module = read_text(f"{program.declaration}\n{program.text('f')}")
    return link(default_reading().spec, module, module.functions["f"])


def fault_of(request, answer, reading=None):
    """None if the answer is allowed; else "value", or "flags" if only those are not."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))
    reading, program = reading or default_reading(), request.program
    engines = Engines(Deadline(120), partial(facts_about, reading))
    machine = Machine(reading, linked(program), engines)
    types = map(parse_type, program.parameters)
    states = explore(machine, list(map(Constant, types, request.arguments)))
    if allows(machine, states, End.UB):
        return None
    if answer.lanes is None or None in answer.lanes:
        return "value"
    if not program.is_strict:
        observed = Constant(parse_type(program.result), answer.lanes)
        return None if allows(machine, states, observed, refining=True) else "value"

    # `allows` ranges over every environment, and here the mode and the flags are known.
    mode = equal(
        *(
            to_term(m, ROUNDING_SORT)
            for m in (Environment().rounding(Store.initial()), request.mode)
        )
    )

    def can_end(state, *conditions):
        pairs = zip(state.result, answer.lanes, strict=True)
        lanes = [or_(lane.poison, lane_is(lane, bits)) for lane, bits in pairs]
        return engines.satisfy(all_of([state.condition, mode, *lanes, *conditions])) is not None

    returned = [state for state in states if state.end is End.RETURNED]
    if any(can_end(state, equal(state.status, constant(5, answer.status))) for state in returned):
        return None
    return "flags" if any(map(can_end, returned)) else "value"


def describe(request, answer):
    def text(type, lanes):
        return " ".join(map(format_lane, lane_types(parse_type(type)), lanes))

    program = request.program
    given = ", ".join(map(text, program.parameters, request.arguments))
    result = "a trap" if answer.lanes is None else text(program.result, answer.lanes)
    flags = [name for bit, name in enumerate(STATUS_NAMES) if answer.status >> bit & 1]
    environment = f" raising {flags} when rounding {request.mode}" * program.is_strict
    return f"{program.body} on ({given}) gave {result}{environment}"
