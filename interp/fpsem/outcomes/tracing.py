"""Executions, step by step, with the rules that fired and the choices made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fpsem.ir.literals import format_lane
from fpsem.ir.program import Constant
from fpsem.ir.types import lane_types
from fpsem.machine.explore import explore
from fpsem.machine.state import End, State, Step
from fpsem.machine.step import Machine
from fpsem.outcomes.lane_sets import bracketed, lane_text
from fpsem.outcomes.listing import END_WORDS
from fpsem.outcomes.results import Execution, TraceStep
from fpsem.outcomes.survey import Survey
from fpsem.spec.values import scalar_of
from fpsem.terms.logic import and_, any_of, not_
from fpsem.terms.term import TRUE, Term

if TYPE_CHECKING:
    from fpsem.outcomes.names import Names

MAX_EXECUTIONS = 16
_FIRST_STEPS, _LAST_STEPS = 80, 20


def trace_of(
    machine: Machine, arguments: Sequence[Constant], names: Names | None = None
) -> tuple[tuple[Execution, ...], int]:
    """The first executions, and how many more there are."""
    states = explore(machine, arguments, MAX_EXECUTIONS // 2)
    survey, names = Survey(machine), names and names.learn(states)
    executions = []
    previous: list[Step] = []
    for state in states[:MAX_EXECUTIONS]:
        # Taking the arguments is worth a line only if it meets an attribute.
        steps = [step for step in state.trace() if step.instruction or step.fired]
        steps = [x for x in steps if not (x.instruction and "symbol" in x.instruction.attributes)]
        # A shared step that leaves something open may read differently on each path.
        shared = 0
        for ours, theirs in zip(steps[:-1], previous, strict=False):
            if ours is not theirs or not _is_settled(ours):
                break
            shared += 1
        numbered = list(enumerate(steps, 1))[shared:]
        del numbered[_FIRST_STEPS:-_LAST_STEPS]
        shown = tuple(_describe(survey, state, step, number, names) for number, step in numbered)
        executions.append(Execution(shared, shown, END_WORDS[state.end or End.CUT_OFF]))
        previous = steps
    return tuple(executions), len(states) - len(executions)


def _is_settled(step: Step) -> bool:
    terms = [term for lane in step.lanes or () for term in lane]
    terms += [term for _, term in (*step.fired, *step.choices)]
    return all(term.op == "constant" for term in terms)


def _describe(
    survey: Survey, state: State, step: Step, number: int, names: Names | None
) -> TraceStep:
    location = step.location
    stopped = step is state.last and state.end is not End.RETURNED
    rules = _rules(survey, state, step)
    return TraceStep(
        number,
        step.function.name,
        step.depth,
        location.line,
        location.text.strip() or (step.instruction.op if step.instruction else step.function.name),
        None if stopped else _value(survey, state, step, names),
        rules,
        _choices(survey, step, rules),
    )


def _value(survey: Survey, state: State, step: Step, names: Names | None) -> str | None:
    if not step.lanes or step.instruction is None:
        return None
    with survey.attempt(0.1) as brief:
        lanes = [brief.lane(state.condition, lane) for lane in step.lanes]
        text = bracketed(
            step.type, map(names.lanes if names else lane_text, lane_types(step.type), lanes)
        )
        varies = any(lane.varies and not lane.is_undef for lane in lanes)
        return f"{text}, at each use" if varies else text
    return "undecided"


def _rules(survey: Survey, state: State, step: Step) -> tuple[str, ...]:
    """A rule that decides only for some of what is still open gets a question mark."""
    conditions: dict[str, list[Term]] = {}
    for rule, condition in step.fired:
        conditions.setdefault(rule.id, []).append(condition)
    shown = []
    for name, each in conditions.items():
        fires = any_of(each)
        always = fires is TRUE
        with survey.attempt(0.05) as brief:
            if not always and brief.engines.satisfy(and_(state.condition, fires)) is None:
                continue
            always = always or brief.engines.satisfy(and_(state.condition, not_(fires))) is None
        shown.append(name if always else f"{name}?")
    return tuple(shown)


def _choices(survey: Survey, step: Step, fired: Sequence[str]) -> tuple[str, ...]:
    """Those of the rules that fired, and those that an op makes outside any rule."""
    ops = survey.machine.executor.reading.spec.ops
    made: dict[str, list[str]] = {}
    for rule, term in step.choices:
        if rule not in fired and f"{rule}?" not in fired and rule not in ops:
            continue
        type = scalar_of(term.sort)
        if term.op != "constant":
            word = f"any {type}"
        else:
            word = str(term.data) if term.sort == 1 else format_lane(type, term.data)
        made.setdefault(rule, []).append(word)
    return tuple(
        f"{rule}: {', '.join(words[:8])}{', ...' * (len(words) > 8)}"
        for rule, words in made.items()
    )
