"""Writes a fill or a copy of memory as a loop over pieces of one size."""

from __future__ import annotations

from typing import Any

from fpsem.ir.editing import Names, mapped, value_names
from fpsem.ir.program import Block, Constant, Function, Instruction, Kind, Local, Operand
from fpsem.ir.types import BOOLEAN, VOID, IntType, PointerType, Type
from fpsem.records import evolve

BULK = ("llvm.memset", "llvm.memcpy", "llvm.memmove")
LOAD = "llvm.load"
_INDEX = IntType(64)
_PROMISES = ("llvm.promise",)  # they bind each piece; the rest are about a value


def base_of(function: Function, pointer: Operand) -> Operand | Instruction:
    """The parameter that a pointer is an offset from, or else the instruction that makes it."""
    steps = {step.name: step for step in function.instructions()}
    while isinstance(pointer, Local) and (step := steps.get(pointer.name)):
        if step.op != "llvm.getelementptr":
            return step
        pointer = step.operands[0]
    return pointer


def is_two_way(branch: Instruction) -> bool:
    return branch.op == "llvm.br" and len(set(branch.labels)) == 2


def in_pieces(function: Function, bulk: Instruction, size: int) -> Function:
    """Upwards. If `size` does not divide the length, the loop runs out of its block."""
    writer = _Writer(function, bulk, size)
    home, at = writer.home, writer.home.instructions.index(bulk)
    loop, rest = writer.names.fresh("pieces"), writer.names.fresh("pieces.end")

    def ended(condition: Operand) -> tuple[Instruction, ...]:
        operands, labels = (condition,), (rest, loop)
        branch = Instruction(
            Kind.BRANCH, "llvm.br", bulk.location, operands, None, VOID, labels=labels
        )
        return *writer.taken(), branch

    before = Block(home.label, (*home.instructions[:at], *ended(writer.has_done(_index(0)))))
    body = Block(loop, ended(writer.piece(loop)))

    def redirected(step: Instruction) -> Instruction:
        if step.kind is not Kind.PHI or step is body.instructions[0]:
            return step
        return evolve(step, labels=tuple(rest if x == home.label else x for x in step.labels))

    split = before, body, Block(rest, home.instructions[at + 1 :])
    blocks = (part for block in function.blocks for part in (split if block is home else [block]))
    return mapped(evolve(function, blocks=tuple(blocks)), redirected)


def in_step(function: Function, bulk: Instruction, size: int, header: str, latch: str) -> Function:
    """One piece on each trip of the loop that follows. To leave it before the last is undefined."""
    writer, blocks = (
        _Writer(function, bulk, size),
        {x.label: x.instructions for x in function.blocks},
    )
    home, at = writer.home, writer.home.instructions.index(bulk)
    blocks[home.label] = (*home.instructions[:at], *writer.taken(), *home.instructions[at + 1 :])
    *steps, branch = blocks[latch]
    is_last = writer.piece(latch)
    stays = Constant(BOOLEAN, (int(branch.labels[0] == header),))
    goes_on = writer.add("llvm.icmp", BOOLEAN, branch.operands[0], stays, predicate="eq")
    writer.add("llvm.assume", VOID, writer.add("llvm.or", BOOLEAN, goes_on, is_last))
    phi, *piece = writer.taken()
    blocks[latch] = (*steps, *piece, branch)
    blocks[header] = (phi, *blocks[header])
    return evolve(function, blocks=tuple(Block(*each) for each in blocks.items()))


def _index(value: int) -> Constant:
    return Constant(_INDEX, (value,))


class _Writer:
    """It starts with what comes before the loop."""

    def __init__(self, function: Function, bulk: Instruction, size: int) -> None:
        self.bulk, self.size, self.names = bulk, size, Names()
        self.names.taken.update(value_names(function), (block.label for block in function.blocks))
        self.home = next(block for block in function.blocks if bulk in block.instructions)
        self._made: list[Instruction] = []
        self.operands = operands = list(bulk.operands)
        for at, marks in enumerate(bulk.operand_annotations):
            for mark in (each for each in marks if each.op not in _PROMISES):
                operands[at] = self.add(mark.op, operands[at].type, operands[at], **mark.attributes)
        is_narrow = operands[2].type != _INDEX  # as an index it would be signed
        self.length = self.add("llvm.zext", _INDEX, operands[2]) if is_narrow else operands[2]

    def add(self, op: str, type: Type, *operands: Operand, **more: Any) -> Local:
        name, where = self.names.fresh("piece"), self.bulk.location
        result = None if type == VOID else name
        self._made.append(
            Instruction(Kind.OPERATION, op, where, operands, result, type, attributes=more)
        )
        return Local(type, name)

    def taken(self) -> list[Instruction]:
        made, self._made = self._made, []
        return made

    def has_done(self, length: Operand) -> Local:
        return self.add("llvm.icmp", BOOLEAN, length, self.length, predicate="eq")

    def piece(self, label: str) -> Local:
        """A phi and the rest of one trip. It gives whether that is the last."""
        bulk, operands, count = self.bulk, list(self.operands), self.add("llvm.phi", _INDEX)
        following = self.add("llvm.add", _INDEX, count, _index(1))
        incoming, labels = (_index(0), following), (self.home.label, label)
        self._made[0] = evolve(self._made[0], kind=Kind.PHI, operands=incoming, labels=labels)
        for at, each in enumerate(operands):
            if isinstance(each.type, PointerType):
                operands[at] = self.add(
                    "llvm.getelementptr", each.type, each, count, scales=(self.size,)
                )
        operands[2] = Constant(operands[2].type, (self.size,))
        kept = tuple(
            tuple(x for x in marks if x.op in _PROMISES) for marks in bulk.operand_annotations
        )
        self._made.append(evolve(bulk, operands=tuple(operands), operand_annotations=kept))
        return self.has_done(self.add("llvm.mul", _INDEX, following, _index(self.size)))
