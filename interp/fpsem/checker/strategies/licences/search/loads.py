"""What the search knows of the values that a function reads from memory."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property

from fpsem.checker.strategies.licences.checking.unfold import Unfolded
from fpsem.ir.program import Parameter
from fpsem.ir.types import PointerType, lane_types
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Term, constant, postorder, variable

FIRST_BLOCK = 1 << 14  # past the globals'


class Loads:
    def __init__(self, unfolded: Unfolded, numbers: dict[Hashable, int]) -> None:
        """`numbers` is shared by the two sides."""
        self._unfolded = unfolded
        self._terms = [lane.term for lanes in unfolded.loaded.values() for lane in lanes]
        # What was stored may have been rewritten, so only where and when it was stored counts.
        blind = {each: variable(each.sort, Symbol("auxiliary")) for each in unfolded.tokens}
        seen = iter(substitute_all(self._terms, blind))
        # For each value, a number for each lane. Lanes with one number are probably one value.
        self.keys = {
            name: tuple(numbers.setdefault(next(seen), len(numbers)) for _ in lanes)
            for name, lanes in unfolded.loaded.items()
        }

    @cached_property
    def are_inputs(self) -> bool:
        """Whether each finds what the caller left at a known offset, if no two arguments overlap.

        The loaded floats are then as free as arguments: none is another, or the program's own work.
        """
        from fpsem.semantics.memory.blocks import INITIAL

        blocks, addresses = pointer_variables(self._unfolded.program.entry.parameters)
        apart = {each: constant(each.sort, FIRST_BLOCK + i) for i, each in enumerate(blocks)}
        found = substitute_all(self._terms, apart)
        return all(
            term.op != "if"
            and (term.op != "variable" or term in addresses)
            and (term.op != "function" or term.data == INITIAL)
            for term in postorder(found)
        )


def pointer_variables(parameters: Sequence[Parameter]) -> tuple[list[Term], list[Term]]:
    """The blocks and the addresses of the arguments."""
    from fpsem.semantics.memory.pointers import BLOCK

    chooser, plain = Chooser(two_members_differ), World(False, False)
    found = [
        term
        for position, each in enumerate(parameters)
        for scalar, lane in zip(
            lane_types(each.type),
            any_value(argument(position), each.type, plain, chooser),
            strict=True,
        )
        if isinstance(scalar, PointerType)
        for term in postorder([lane.term])
        if term.op == "variable"
    ]
    blocks = [each for each in found if each.data.options[-1] == BLOCK]
    return blocks, [each for each in found if each not in blocks]
