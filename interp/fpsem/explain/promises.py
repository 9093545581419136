"""Names the promise that a target breaks: the one without which the counterexample is none."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from fpsem.checker.goals import Goal
from fpsem.checker.replay import Replay, replay
from fpsem.ir.program import Annotation, Block, Function, Instruction, Kind
from fpsem.ir.types import Type
from fpsem.machine.explore import explore
from fpsem.machine.state import End, State
from fpsem.machine.step import Machine
from fpsem.records import NamedTuple, evolve
from fpsem.solve.engines import Engines
from fpsem.spec.link import Program
from fpsem.spec.model import Spec
from fpsem.spec.outside import promises_of
from fpsem.syntax.llvm.memory_effects import is_memory_promise, memory_attribute
from fpsem.syntax.llvm.pointer_attributes import WORDS
from fpsem.syntax.llvm.spelling import format_annotations
from fpsem.terms.term import FALSE

_METADATA = {"!tbaa": ("tbaa",), "!alias.scope and !noalias": ("scopes", "noalias")}


class _Promise(NamedTuple):
    text: str
    function: str
    drop: Callable[[Function], Function]


def broken_promise(goal: Goal, found: Replay, state: State, engines: Engines) -> str:
    """Empty if the target is wrong without any. `state` is where the target has ended."""
    promises = list(_promises(goal.reading.spec, goal.target, state))
    choice = found.target.machine.chooser.bit

    def is_wrong(kept: int) -> bool:
        target = _without(goal.target, promises[kept:])
        if state.end is not End.UB:
            return bool(replay(goal._replace(target=target), found.environment, engines, choice))
        machine = Machine(goal.reading, target, engines, goal.world, found.environment, choice)
        machine.chooser.presumed_answer = FALSE
        return any(each.end is End.UB for each in explore(machine, found.arguments))

    if not promises or is_wrong(0):
        return ""
    return promises[bisect_left(range(1, len(promises)), True, key=is_wrong)].text


def _without(program: Program, promises: Sequence[_Promise]) -> Program:
    functions = dict(program.functions)
    for _, name, drop in promises:
        functions[name] = drop(functions[name])
    return program._replace(entry=functions[program.entry.name], functions=functions)


def _promises(spec: Spec, program: Program, state: State) -> Iterator[_Promise]:
    """`noundef` is dropped last, since it only makes the poison of another undefined."""
    found: list[_Promise] = []
    for name, function in program.functions.items():
        owner = "" if function is program.entry else f" of @{name}"
        for at, parameter in enumerate(function.parameters):
            place = f"%{parameter.name}" if function.blocks else f"parameter {at + 1}"
            for text, marks in _attributes(spec, parameter.annotations, parameter.type):
                drop = partial(_parameter_without, at, marks)
                found.append(_Promise(f"{text} on {place}{owner}", name, drop))
        for text, marks in _attributes(spec, function.annotations, function.result):
            found.append(_Promise(f"{text} on the result{owner}", name, partial(_unmarked, marks)))
        for text, words in _properties(spec, function):
            found.append(_Promise(f"{text} on @{name}", name, partial(_lacking, words)))
        for text, keys in _METADATA.items():
            if any(key in step.attributes for step in function.instructions() for key in keys):
                change = partial(_changed, None, partial(_without_attributes, keys))
                found.append(_Promise(f"{text}{owner}", name, change))
    if (last := state.last) and (step := last.instruction) and state.end is End.UB:
        for text, edit in _on_instruction(spec, step):
            where = f"{text} at line {step.location.line}"
            found.append(_Promise(where, last.function.name, partial(_changed, step, edit)))
    yield from sorted(found, key=lambda each: not each.text.startswith("noundef"))


def _on_instruction(
    spec: Spec, step: Instruction
) -> Iterator[tuple[str, Callable[[Instruction], Instruction]]]:
    if step.attributes.get("align", 1) != 1:
        yield f"align {step.attributes['align']}", partial(_without_attributes, ("align",))
    for text, marks in _attributes(spec, step.annotations, step.type):
        yield text, partial(_unmarked, marks)
    for operand, promised in zip(step.operands, step.operand_annotations, strict=False):
        for text, marks in _attributes(spec, promised, operand.type):
            yield text, partial(_operands_without, marks)
    for text, words in _properties(spec, step) if step.kind is Kind.CALL else ():
        yield text, partial(_lacking, words)


def _attributes(
    spec: Spec, marks: Sequence[Annotation], type: Type
) -> Iterator[tuple[str, list[Annotation]]]:
    """One attribute may make several promises, as `captures` does."""
    groups: dict[str, list[Annotation]] = {}
    for mark in marks:
        if spec.roles["abi"] not in spec.ops[mark.op].traits:
            made = mark.attributes.get("promise")
            words = (word for word, promises in WORDS.items() if made in promises)
            groups.setdefault(next(words, "captures") if made else mark.op, []).append(mark)
    return ((format_annotations(group, type), group) for group in groups.values())


def _properties(spec: Spec, subject: Function | Instruction) -> Iterator[tuple[str, set[str]]]:
    made = {name for name, position in promises_of(spec, subject) if position is None}
    if memory := set(filter(is_memory_promise, made)):
        yield memory_attribute(memory, True), memory
    yield from ((word, {word}) for word in sorted(made - memory))


def _kept(marks: Sequence[Annotation], dropped: Sequence[Annotation]) -> tuple[Annotation, ...]:
    return tuple(each for each in marks if each not in dropped)


def _unmarked(marks: Sequence[Annotation], subject: Any) -> Any:
    return evolve(subject, annotations=_kept(subject.annotations, marks))


def _lacking(words: set[str], subject: Any) -> Any:
    return evolve(subject, properties=subject.properties - words)


def _parameter_without(position: int, marks: Sequence[Annotation], function: Function) -> Function:
    parameters = list(function.parameters)
    parameters[position] = _unmarked(marks, parameters[position])
    return evolve(function, parameters=tuple(parameters))


def _operands_without(marks: Sequence[Annotation], step: Instruction) -> Instruction:
    return evolve(
        step, operand_annotations=tuple(_kept(x, marks) for x in step.operand_annotations)
    )


def _without_attributes(keys: Sequence[str], step: Instruction) -> Instruction:
    return evolve(step, attributes={k: v for k, v in step.attributes.items() if k not in keys})


def _changed(
    only: Instruction | None, edit: Callable[[Instruction], Instruction], function: Function
) -> Function:
    """An instruction goes by its place, since an earlier edit may have replaced it."""
    blocks = (
        Block(
            block.label,
            tuple(
                edit(x) if not only or x.location == only.location else x
                for x in block.instructions
            ),
        )
        for block in function.blocks
    )
    return evolve(function, blocks=tuple(blocks))
