"""Small changes to a function, and comparing functions whatever their names."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

from fpsem.ir.program import Block, Constant, Function, Instruction, Kind, Local, Operand, Parameter
from fpsem.ir.types import Type, holds_pointers
from fpsem.records import evolve


def mapped(function: Function, change: Callable[[Instruction], Instruction | None]) -> Function:
    """Change each instruction. None removes it."""
    blocks = [
        Block(block.label, tuple(filter(None, map(change, block.instructions))))
        for block in function.blocks
    ]
    return evolve(function, blocks=tuple(blocks))


def replaced(function: Function, old: Instruction, new: Instruction | None) -> Function:
    return mapped(function, lambda step: new if step is old else step)


def with_operand(step: Instruction, position: int, operand: Operand) -> Instruction:
    operands = (*step.operands[:position], operand, *step.operands[position + 1 :])
    return evolve(step, operands=operands)


def bypassed(function: Function, old: Instruction, value: Operand) -> Function:
    """Remove an instruction, and give its users another value."""
    result = Local(old.type, old.name or "")

    def change(step: Instruction) -> Instruction | None:
        if step is old:
            return None
        return evolve(step, operands=tuple(value if o == result else o for o in step.operands))

    return mapped(function, change)


def with_types(
    function: Function,
    new_type: Callable[[Type], Type],
    new_constant: Callable[[Constant], Constant],
) -> Function:
    def operand(old: Operand) -> Operand:
        return (
            new_constant(old) if isinstance(old, Constant) else Local(new_type(old.type), old.name)
        )

    def instruction(old: Instruction) -> Instruction:
        return evolve(old, type=new_type(old.type), operands=tuple(map(operand, old.operands)))

    parameters = tuple(evolve(old, type=new_type(old.type)) for old in function.parameters)
    changed = mapped(function, instruction)
    return evolve(changed, parameters=parameters, result=new_type(function.result))


def attribute_steps(function: Function) -> list[Instruction]:
    """The attributes of its values and of its calls' values, each as the op that it applies."""
    calls = (each for each in function.instructions() if each.kind is Kind.CALL)
    marked = [(function.annotations, function.result)]
    marked += [(each.annotations, each.type) for each in function.parameters]
    for call in calls:
        marked.append((call.annotations, call.type))
        marked += zip(call.operand_annotations, (each.type for each in call.operands), strict=False)
    return [
        Instruction(
            Kind.OPERATION,
            mark.op,
            function.location,
            (Local(type, "a"),),
            type=type,
            attributes=mark.attributes,
        )
        for marks, type in marked
        for mark in marks
    ]


class Names:
    """Hands out names, numbering those that are taken."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.counts: dict[str, int] = {}

    def fresh(self, wanted: str, separator: str = ".") -> str:
        name = wanted
        while name in self.taken:
            self.counts[wanted] = self.counts.get(wanted, 1) + 1
            name = f"{wanted}{separator}{self.counts[wanted]}"
        self.taken.add(name)
        return name


def numbered_names(prefix: str) -> Iterator[str]:
    return (f"{prefix}{number}" for number in itertools.count())


def value_names(function: Function) -> list[str]:
    results = (step.name for step in function.instructions() if step.name is not None)
    return [*(parameter.name for parameter in function.parameters), *results]


def used_names(function: Function) -> set[str]:
    steps = function.instructions()
    return {each.name for step in steps for each in step.operands if isinstance(each, Local)}


def with_parameter(function: Function, type: Type) -> tuple[Function, Local]:
    taken = set(value_names(function))
    name = next(name for name in numbered_names("p") if name not in taken)
    parameters = (*function.parameters, Parameter(name, type))
    return evolve(function, parameters=parameters), Local(type, name)


def without_unused(function: Function) -> Function:
    """Without unused values and parameters. A call may be there for its effect, so it stays."""
    while True:
        used = used_names(function)
        steps = (step for step in function.instructions() if step.kind is not Kind.CALL)
        dead = next((step for step in steps if step.name and step.name not in used), None)
        if dead is None:
            kept = tuple(each for each in function.parameters if each.name in used)
            return evolve(function, parameters=kept)
        function = replaced(function, dead, None)


def renamed(function: Function, names: Mapping[str, str]) -> Function:
    """`names` gives a new name to every value."""

    def change(step: Instruction) -> Instruction:
        operands = (
            Local(o.type, names[o.name]) if isinstance(o, Local) else o for o in step.operands
        )
        return evolve(step, name=step.name and names[step.name], operands=tuple(operands))

    parameters = tuple(evolve(each, name=names[each.name]) for each in function.parameters)
    return evolve(mapped(function, change), parameters=parameters)


def shape_of(function: Function) -> tuple[Hashable, ...]:
    """All of a function but its locations and the names of its values and blocks.

    It has three parts: the function's own attributes, its parameters, and its blocks.
    """
    function = renamed(function, dict(zip(value_names(function), numbered_names(""), strict=False)))
    numbers = {block.label: number for number, block in enumerate(function.blocks)}

    def shape(step: Instruction) -> Hashable:
        inner = (*(numbers.get(to, to) for to in step.labels), *map(shape_of, step.regions))
        return _fields(step, "location", "labels", "regions"), *inner

    blocks = tuple(tuple(map(shape, block.instructions)) for block in function.blocks)
    return _fields(function, "location", "parameters", "blocks"), function.parameters, blocks


def _fields(record: Function | Instruction, *ignored: str) -> Hashable:
    values = (getattr(record, name) for name in record.__match_args__ if name not in ignored)
    return tuple(frozenset(each.items()) if isinstance(each, dict) else each for each in values)


def has_pointers(functions: Iterable[Function]) -> bool:
    types: dict[int, Type] = {}  # by identity, which is far quicker than by value
    for function in functions:
        types.update((id(each.type), each.type) for each in function.parameters)
        for step in function.instructions():
            types[id(step.type)] = step.type
            types.update((id(x.type), x.type) for x in step.operands)
        types[id(function.result)] = function.result
    return any(map(holds_pointers, types.values()))
