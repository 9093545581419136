"""Writes a fill or a copy of memory as a loop over pieces of one size."""

from __future__ import annotations

from typing import Any

from fpsem.ir.editing import Names, mapped, value_names
from fpsem.ir.program import Block, Constant, Function, Instruction, Kind, Local, Operand
from fpsem.ir.types import BOOLEAN, VOID, IntType, PointerType, Type
from fpsem.records import evolve

BULK = ("llvm.memset", "llvm.memcpy", "llvm.memmove")
_INDEX = IntType(64)
_PROMISES = ("llvm.promise", "llvm.initializes")  # they bind each piece; the rest are about a value


def base_of(function: Function, pointer: Operand) -> Operand | Instruction:
    """The parameter that a pointer is an offset from, or else the instruction that makes it."""
    steps = {step.name: step for step in function.instructions()}
    while isinstance(pointer, Local) and (step := steps.get(pointer.name)):
        if step.op != "llvm.getelementptr":
            return step
        pointer = step.operands[0]
    return pointer


def in_pieces(function: Function, bulk: Instruction, size: int) -> Function:
    """Upwards. If `size` does not divide the length, the loop runs out of its block."""
    names = Names()
    names.taken.update(value_names(function), (block.label for block in function.blocks))
    home = next(block for block in function.blocks if bulk in block.instructions)
    loop, rest, following = (names.fresh(each) for each in ("pieces", "pieces.end", "piece.next"))
    made: list[Instruction] = []

    def add(op: str, type: Type, *operands: Operand, name: str = "", **more: Any) -> Local:
        name = name or names.fresh("piece")
        made.append(
            Instruction(Kind.OPERATION, op, bulk.location, operands, name, type, attributes=more)
        )
        return Local(type, name)

    def branch(condition: Operand) -> Instruction:
        return Instruction(
            Kind.BRANCH, "llvm.br", bulk.location, (condition,), None, VOID, labels=(rest, loop)
        )

    operands = list(bulk.operands)
    for position, marks in enumerate(bulk.operand_annotations):
        for mark in (each for each in marks if each.op not in _PROMISES):
            operands[position] = add(
                mark.op, operands[position].type, operands[position], **mark.attributes
            )
    length = operands[2]
    if length.type != _INDEX:  # a narrow index would be signed
        length = add("llvm.zext", _INDEX, length)
    zero, one, piece = (Constant(length.type, (each,)) for each in (0, 1, size))
    is_empty = add("llvm.icmp", BOOLEAN, length, zero, predicate="eq")
    at = home.instructions.index(bulk)
    before = Block(home.label, (*home.instructions[:at], *made, branch(is_empty)))

    made.clear()
    count = add("llvm.phi", length.type, zero, Local(length.type, following))
    made[0] = evolve(made[0], kind=Kind.PHI, labels=(home.label, loop))
    for position, operand in enumerate(operands):
        if isinstance(operand.type, PointerType):
            operands[position] = add(
                "llvm.getelementptr", operand.type, operand, count, scales=(size,)
            )
    kept = tuple(tuple(x for x in marks if x.op in _PROMISES) for marks in bulk.operand_annotations)
    made.append(
        evolve(bulk, operands=(*operands[:2], piece, *operands[3:]), operand_annotations=kept)
    )
    done = add(
        "llvm.mul", length.type, add("llvm.add", length.type, count, one, name=following), piece
    )
    is_last = add("llvm.icmp", BOOLEAN, done, length, predicate="eq")
    body = Block(loop, (*made, branch(is_last)))

    def redirected(step: Instruction) -> Instruction:
        if step.kind is not Kind.PHI or step is body.instructions[0]:
            return step
        return evolve(step, labels=tuple(rest if x == home.label else x for x in step.labels))

    split = before, body, Block(rest, home.instructions[at + 1 :])
    blocks = (part for block in function.blocks for part in (split if block is home else [block]))
    return mapped(evolve(function, blocks=tuple(blocks)), redirected)
