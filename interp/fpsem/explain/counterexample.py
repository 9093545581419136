"""Turns a replay into a counterexample that a person can follow."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from fpsem.checker.goals import Goal
from fpsem.checker.replay import Replay
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.explain.faults import fault_of
from fpsem.explain.results import Counterexample, NamedValue
from fpsem.explain.spelling import spelled
from fpsem.explain.witness import Execution, has_many_choices, witness_of
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Instruction, Kind, Local
from fpsem.ir.types import lane_types
from fpsem.machine.state import End, Step
from fpsem.outcomes.arguments import format_value
from fpsem.outcomes.lane_sets import bracketed
from fpsem.outcomes.listing import END_WORDS, call_text, describe_outcomes, flag_names
from fpsem.records import evolve
from fpsem.semantics.calls import ARGUMENT_STATES
from fpsem.spec.model import Rule, Spec
from fpsem.spec.values import scalar_of
from fpsem.terms.evaluate import Model
from fpsem.terms.term import Sort, Term, age

if TYPE_CHECKING:
    from fpsem.outcomes.names import Names

_SECONDS_PER_STAGE = 0.7
_MOST_TABLE_ROWS = 8
# What follows an instruction and says nothing of its meaning: a comment, or a debug location.
_TRAILER = re.compile(r'(?:, !dbg ![0-9]+| loc\(.*\))? *(?:(?:;|//)[^"]*)?$')


def explanations(
    pair: Goal, replay: Replay, deadline: Deadline | None = None
) -> Iterator[Counterexample]:
    """Ever fuller accounts, so that a caller who runs out of time has the last one."""
    share = deadline.within if deadline else Deadline
    parameters = replay.source.machine.executor.program.entry.parameters
    inputs = tuple(
        NamedValue(f"%{parameter.name}", str(value.type), *spelled(value.type, value.expanded()))
        for parameter, value in zip(parameters, replay.arguments, strict=True)
    )
    machine, account = replay.source.machine, None
    if has_memory := machine.executor.program.outside.has_pointers:
        from fpsem.explain import memory

        goal = memory.goal_of(pair, replay)
        inputs = tuple(memory.inputs_of(goal, replay, memory.names_of(goal, replay), None))
    met = replay.source.machine.met | replay.target.machine.met
    environment = dict(_settings(replay.environment, met))
    if replay.shapes:
        from fpsem.explain import tensors

        inputs = tuple(tensors.inputs_of(replay.shapes))
        environment["compared"] = replay.shapes.subject
    elif pair.tensors:
        environment["tensors"] = "each repeats the elements shown, to fill its shape"
    example = Counterexample("", inputs, environment)
    yield example

    witness = witness_of(replay, machine.engines.until(share(_SECONDS_PER_STAGE)))
    if has_memory:
        account = memory.Account(goal, replay, witness)
        with contextlib.suppress(UndecidedError):
            account = account.in_buffers(machine.engines.until(share(2 * _SECONDS_PER_STAGE)))
        replay, witness, example = account.replay, account.witness, account.added_to(example)
        environment |= account.calls()
        machine = replay.source.machine
    source, target = witness.source, witness.targets[0]
    names, target_names = (account.names, account.target_names) if account else (None, None)
    left = [account.leaves(side) if account else [] for side in (0, 1)]
    rules = [
        rule for side in (source, target) for step in side.steps for rule in _fired(side, step)
    ]
    gives = list(dict.fromkeys(_outcome(each, target_names, left[1]) for each in witness.targets))
    example = evolve(
        example,
        fault=fault_of(witness, replay.arguments, account.mismatches if account else ()),
        environment=environment | dict(_tables(replay, source, target)),
        source=tuple(_trace(source, target, names)),
        target=tuple(_trace(target, source, target_names)),
        target_gives=(gives[0], *(f"and at another use, {other}" for other in gives[1:])),
        rules=tuple(dict.fromkeys(rule.id for rule in rules)),
        policies={
            name: pair.reading.policies[name] for name in _policies(rules, pair.reading.spec)
        },
    )
    yield example

    if account:
        with contextlib.suppress(UndecidedError):
            engines = machine.engines.until(share(2 * _SECONDS_PER_STAGE))
            example = evolve(example, broken_promise=account.broken_promise(engines))
            yield example

    allows = [f"{_outcome(source, names, left[0])}, and perhaps more"]
    if not has_many_choices(replay.source):
        with contextlib.suppress(UndecidedError):
            in_time = machine.until(share(_SECONDS_PER_STAGE))
            allows = describe_outcomes(
                in_time, replay.source.states, names, account.left() if account else None
            )
    yield evolve(example, source_allows=tuple(allows))


def _fired(execution: Execution, step: Step) -> list[Rule]:
    rules = [rule for rule, when in step.fired if execution.values[when]]
    if step.instruction is None:  # taking the arguments matters only if they break a promise
        return [rule for rule in rules if rule.gives.text in ("poison", "ub")]
    return rules


def _policies(rules: Iterable[Rule], spec: Spec) -> Iterator[str]:
    """Those that select the rules, and those that their formulas consult."""
    texts, seen = [], set()
    for rule in dict.fromkeys(rules):
        yield from rule.policy
        texts += [part.text for part in (rule.when, rule.gives) if part]
    for text in texts:  # grows as definitions are met
        yield from filter(spec.policies.__contains__, re.findall(r'"([\w-]+)"', text))
        names = [name for name in re.findall(r"\w+", text) if name not in seen]
        seen.update(names)
        texts += [spec.definitions[name].body.text for name in names if name in spec.definitions]


def _trace(execution: Execution, other: Execution, names: Names | None) -> Iterator[NamedValue]:
    state = execution.state
    for step in execution.telling_steps(other):
        if isinstance(step, int):
            yield NamedValue("", "", "", instruction=f"... {step} steps")
            continue
        stopped = step is state.last and state.end is not End.RETURNED
        if step.instruction is None and not _fired(execution, step):
            continue
        if step.instruction and "symbol" in step.instruction.attributes:
            continue  # the reader's own step for naming a global
        value, bits = "", ""
        if stopped:
            value = END_WORDS[state.end or End.CUT_OFF]
        elif step.lanes:
            value, bits = spelled(step.type, [*map(execution.lane, step.lanes)], names)
        name = step.instruction and step.instruction.name
        yield NamedValue(
            f"%{name}" if name else "",
            str(step.type),
            value,
            bits,
            varies=not stopped and any(map(execution.varies, step.lanes or ())),
            instruction=_text(step),
            line=step.location.line,
            depth=max(step.depth - 1, 0),
            rules=tuple(dict.fromkeys(rule.id for rule in _fired(execution, step))),
        )


def _text(step: Step) -> str:
    """The instruction as it was written, if it has a line to itself."""
    instruction = step.instruction
    if instruction is None:
        return "(the promise of an attribute is broken at entry)"
    location = instruction.location
    line = _TRAILER.sub("", location.text).strip()
    starts_line = not location.text[: location.column - 1].strip()
    is_named = instruction.name is not None and line.startswith(f"%{instruction.name} ")
    ends_block = instruction.kind in (Kind.RETURN, Kind.BRANCH)
    if line and (is_named or (starts_line and (ends_block or instruction.name is None))):
        return line
    return _reconstructed(instruction)


def _reconstructed(instruction: Instruction) -> str:
    operands = ", ".join(
        f"%{operand.name}" if isinstance(operand, Local) else format_value(operand)
        for operand in instruction.operands
    )
    op = "return" if instruction.kind is Kind.RETURN else instruction.op
    callee = f"@{instruction.callee}" if instruction.kind is Kind.CALL else ""
    words = [op, *sorted(instruction.flags), *map(str, instruction.attributes.values()), callee]
    name = f"%{instruction.name} = " if instruction.name else ""
    return name + " ".join(filter(None, [*words, operands]))


def _outcome(execution: Execution, names: Names | None, leaves: Sequence[str]) -> str:
    """In the words that `describe_outcomes` uses for a set of them."""
    state = execution.state
    if state.end is End.RETURNED:
        type = execution.steps[0].function.result
        text = spelled(type, [*map(execution.lane, state.result)], names)[0]
    else:
        text = END_WORDS[state.end or End.CUT_OFF]
    calls = []
    for event in state.events:
        lanes = map(execution.lane, event.arguments)
        values = [
            bracketed(type, map(names.lane if names else format_lane, lane_types(type), lanes))
            for type in event.types
        ]
        calls.append(call_text(event.callee, values, execution.values[event.status]))
    raised = flag_names(execution.values[state.status]) if state.end is End.RETURNED else ()
    notes = [f"after {', '.join(calls)}"] if calls else []
    notes += [f"leaves {', '.join(leaves)}"] if leaves else []
    notes += [f"raises {', '.join(raised)}"] if raised else []
    return f"{text} ({'; '.join(notes)})" if notes else text


def _settings(model: Model, met: set[Term]) -> Iterator[tuple[str, str]]:
    """What the model settles besides the arguments."""
    for term in sorted(met.intersection(model.values), key=age):
        symbol, value = term.data, model.values[term]
        if symbol.kind == "setting":
            yield symbol.name, symbol.option(value)
        elif symbol.kind == "call" and symbol.options:  # a pointer, which the trace names
            continue
        elif symbol.kind in ("call", "callee") and (value or not symbol.aspect):
            is_result = symbol.kind == "call" and symbol.sorts
            whole = symbol._replace(lane=0, aspect="")
            name = f"result of {whole}, lane {symbol.lane} {symbol.aspect}" if is_result else symbol
            yield str(name).rstrip(), "yes" if symbol.aspect else _spelled_lane(term.sort, value)


def _tables(replay: Replay, source: Execution, target: Execution) -> Iterator[tuple[str, str]]:
    """What unknown functions give where these executions apply them."""
    environment = replay.environment
    for run, execution in ((replay.source, source), (replay.target, target)):
        calls = sorted(filter(_is_told_by_row, run.machine.met), key=age)
        model = Model(environment.values | execution.model.values, environment.tables)
        values = model.evaluate_all(calls)
        telling = [each for each in calls if values[each] or not each.data.aspect]
        for call in telling[:_MOST_TABLE_ROWS]:
            symbol = call.data
            arguments = ", ".join(_operands(call, values))
            name = f"{symbol._replace(aspect='')}({arguments}) {symbol.aspect}".rstrip()
            yield name, "yes" if symbol.aspect else _spelled_lane(call.sort, values[call])


def _is_told_by_row(term: Term) -> bool:
    """What memory holds, and what callees do to it byte by byte, is told apart."""
    if term.op != "function" or term.data.kind in ("memory", "call"):
        return False
    return not term.data.aspect.startswith("reads") or term.data.aspect.endswith("first")


def _operands(call: Term, values: dict[Term, int]) -> Iterator[str]:
    count = call.data.number if call.data.kind == "callee" else len(call.args)
    states = [ARGUMENT_STATES[values[state]] for state in call.args[count : 2 * count]]
    for operand, state in zip_longest(call.args[:count], states):
        yield state or _spelled_lane(operand.sort, values[operand])
    if any(rest := [values[operand] for operand in call.args[2 * count :]]):
        yield f"in the state {'.'.join(map(str, rest))}"


def _spelled_lane(sort: Sort, value: int) -> str:
    return format_lane(scalar_of(sort), value)
