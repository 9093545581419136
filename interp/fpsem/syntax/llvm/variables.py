"""Finds the internal variables that nothing writes, or that nothing reads, in a whole module."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping

from fpsem.ir.editing import mapped
from fpsem.ir.program import Function, Global, Instruction, Kind, Local
from fpsem.records import evolve

_PROPERTIES = {
    frozenset(["read"]): "constant",
    frozenset(["write"]): "unread",
    frozenset(): "unused",
}
_COPIES = ("llvm.memcpy.", "llvm.memmove.")


def candidates(globals: Mapping[str, Global]) -> set[str]:
    return {
        name
        for name, each in globals.items()
        if each.properties & {"internal", "constant"} == {"internal"} and each.contents is not None
    }


def settled(
    globals: Mapping[str, Global], functions: Iterable[Function], names: set[str]
) -> dict[str, Global]:
    """Nothing but the instructions of `functions` may mention the variables in `names`."""
    uses: dict[str, set[str]] = {name: set() for name in names}
    for function in functions:
        for name, use, _ in _uses(function, names):
            uses[name].add(use)
    found = dict(globals)
    for name, kinds in uses.items():
        if gained := _PROPERTIES.get(frozenset(kinds)):
            found[name] = evolve(found[name], properties=found[name].properties | {gained})
    return found


def without_stores(function: Function, names: Container[str]) -> Function:
    dropped = {step for _, use, step in _uses(function, names) if use == "write"}
    return mapped(function, lambda step: None if step in dropped else step) if dropped else function


def _uses(function: Function, names: Container[str]) -> Iterator[tuple[str, str, Instruction]]:
    """Each is a read, a write or an escape."""
    pending = [
        (str(step.attributes["symbol"]), step.name)
        for step in function.instructions()
        if step.op == "llvm.addressof" and step.attributes["symbol"] in names
    ]
    users: dict[str | None, list[tuple[Instruction, int]]] = {}
    for step in function.instructions() if pending else ():
        for position, operand in enumerate(step.operands):
            if isinstance(operand, Local):
                users.setdefault(operand.name, []).append((step, position))
    seen = set()
    while pending:
        name, pointer = pending.pop()
        for step, position in users.get(pointer, ()):
            if step.op not in ("llvm.getelementptr", "llvm.ssa.copy"):
                yield name, _use(step, position), step
            elif (name, step.name) not in seen:  # unreachable code may use its own result
                seen.add((name, step.name))
                pending.append((name, step.name))


def _use(step: Instruction, position: int) -> str:
    if step.attributes.get("volatile"):
        return "escape"
    if step.kind is Kind.CALL:
        return "read" if position == 1 and (step.callee or "").startswith(_COPIES) else "escape"
    return {("llvm.load", 0): "read", ("llvm.store", 1): "write"}.get((step.op, position), "escape")
