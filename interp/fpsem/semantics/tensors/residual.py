"""Writes nodes out as a function on scalars, which the machine takes as it does any other."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

from fpsem.errors import Location, UndecidedError
from fpsem.ir.editing import Names
from fpsem.ir.program import Block, Constant, Instruction, Kind, Local, Operand, Parameter
from fpsem.ir.types import Scalar, Type, joined, lane_types
from fpsem.records import evolve
from fpsem.semantics.tensors.nodes import Literal, Node, Part, Step, cone
from fpsem.spec.link import BRANCH_INDEX, Program
from fpsem.spec.model import Spec


def residual(
    spec: Spec,
    program: Program,
    parameters: Sequence[Parameter],
    leaves: Mapping[Node, Operand],
    results: Sequence[Node],
    also: Sequence[Node] = (),
    types: Sequence[Type] | None = None,
) -> Program:
    """It takes the place of `program`, and executes `also` too. `leaves` are given values.

    With `types`, the results are the lanes of values of those types.
    """
    entry, roles = program.entry, spec.roles
    names, values = Names(), dict(leaves)
    names.taken.update(each.name for each in parameters)
    steps: list[Instruction] = []

    def emit(step: Instruction, label: str, type: Type, operands: Sequence[Operand]) -> Local:
        local = Local(type, names.fresh(label))
        steps.append(evolve(step, name=local.name, type=type, operands=tuple(operands)))
        return local

    def helper(role: str, **attributes: int) -> Instruction:
        return Instruction(Kind.OPERATION, roles[role], entry.location, attributes=attributes)

    def gathered(type: Type, lanes: Sequence[Operand]) -> Operand:
        if all(isinstance(each, Constant) for each in lanes):
            return Constant(type, tuple(each.lanes[0] for each in lanes))  # type: ignore[union-attr]
        return (
            lanes[0] if isinstance(type, Scalar) else emit(helper("gather"), "lanes", type, lanes)
        )

    for node in cone([*results, *also], leaves):
        if node in values:
            continue
        operands = iter([values[operand] for operand in node.operands])
        if isinstance(node, Literal):
            values[node] = node.constant
        elif isinstance(node, Part):
            values[node] = emit(helper("lane", lane=node.lane), "lane", node.type, list(operands))
        elif isinstance(node, Step):
            whole = [
                gathered(type, list(itertools.islice(operands, len(lane_types(type)))))
                for type in node.template.operation.operand_types
            ]
            step, flags = node.instruction, node.template.operation.flags
            step = Instruction(
                Kind.OPERATION, step.op, step.location, flags=flags, attributes=step.attributes
            )
            values[node] = emit(step, node.label, node.type, whole)
        else:
            raise UndecidedError("the result depends on a value that the spec does not describe")
    *_, last = entry.instructions()
    returned = tuple(values[node] for node in results)
    if types is not None:
        rest = iter(returned)
        returned = tuple(gathered(x, [*itertools.islice(rest, len(lane_types(x)))]) for x in types)
    steps.append(
        Instruction(Kind.RETURN, roles["return"], last.location._replace(text=""), returned)
    )
    function = evolve(
        entry,
        parameters=tuple(parameters),
        result=joined([each.type for each in returned]),
        blocks=(Block("entry", tuple(steps)),),
        slots=(),
        takes_undef=False,
    )
    return program._replace(
        entry=function,
        functions={function.name: function},
        has_tensor_ops=False,
        assumed=frozenset(),
    )


def undefined(spec: Spec, program: Program, location: Location) -> Program:
    """A scalar program whose behaviour is undefined as soon as it starts."""
    step = Instruction(Kind.OPERATION, spec.roles["undefined"], location, type=BRANCH_INDEX)
    (block,) = program.entry.blocks
    function = evolve(program.entry, blocks=(Block("entry", (step, *block.instructions)),))
    return program._replace(entry=function, functions={function.name: function})
