"""An `invoke` of a function that cannot unwind is a call and a jump. No other is modelled.

rustc and clang++ emit one wherever there is something to clean up, and leave it to the optimiser to
find that most callees never unwind.
"""

from __future__ import annotations

from collections.abc import Mapping

from fpsem.errors import Location, UnsupportedError
from fpsem.ir.control_flow import Dominance
from fpsem.ir.program import Block, Function, Instruction, Kind
from fpsem.records import define, evolve, field

_REFUSAL = "exceptions are not modelled"


@define
class Unwinding:
    """What the reader of one body has left out of it."""

    calls: list[Instruction] = field(factory=list)
    edges: set[tuple[str, str]] = field(factory=set)  # from an invoke's block to its landing pad
    handlers: dict[str, tuple[str, Location]] = field(factory=dict)  # with landingpad or resume


def without_edges(function: Function, unwinding: Unwinding) -> Function:
    """The handlers stay, unreachable, so that the functions which they call are still used."""

    def cut(step: Instruction, label: str) -> Instruction:
        if step.kind is not Kind.PHI:
            return step
        kept = [i for i, origin in enumerate(step.labels) if (origin, label) not in unwinding.edges]
        operands = tuple(step.operands[i] for i in kept)
        return evolve(step, operands=operands, labels=tuple(step.labels[i] for i in kept))

    blocks = (
        Block(block.label, tuple(cut(step, block.label) for step in block.instructions))
        for block in function.blocks
    )
    return evolve(function, blocks=tuple(blocks))


def refuse_live_handlers(function: Function, unwinding: Unwinding) -> None:
    dominance = Dominance(function)
    for label, (opcode, location) in unwinding.handlers.items():
        if dominance.is_reachable(label):
            raise UnsupportedError(f"{opcode}: {_REFUSAL}", location)


def settled(
    functions: Mapping[str, Function], invokes: Mapping[str, list[Instruction]]
) -> dict[str, Function]:
    """A function is unsupported if one of its `invokes` may unwind."""
    unwinding, found = _unwinding(functions), dict(functions)
    for name, calls in invokes.items():
        call = next((c for c in calls if c.callee in unwinding and _is_open(c)), None)
        if call:
            error = UnsupportedError(f"invoke: {_REFUSAL}", call.location)
            found[name] = evolve(found[name], blocks=(), unsupported=error)
    return found


def _is_open(item: Function | Instruction) -> bool:
    """To unwind in spite of `nounwind` is undefined behaviour, for a call as for an invoke."""
    return "nounwind" not in item.properties


def _unwinding(functions: Mapping[str, Function]) -> set[str]:
    """Those that may. No intrinsic that the spec knows does, and any other is refused later."""
    callers: dict[str | None, set[str]] = {}
    for name, function in functions.items():
        for step in function.instructions():
            if step.kind is Kind.CALL and _is_open(step):
                callers.setdefault(step.callee, set()).add(name)
    pending = [
        name
        for name, each in functions.items()
        if (not each.blocks or "interposable" in each.properties) and not name.startswith("llvm.")
    ]
    found: set[str] = set()
    while pending:
        if (name := pending.pop()) not in found and _is_open(functions[name]):
            found.add(name)
            pending += callers.get(name, ())
    return found
