"""Sets the flags of a select or a phi apart from the choice that it makes.

Each becomes a plain choice, and then an op that passes the chosen value on under the flags. So a
branch, a select and a call whose result has those flags all leave one such node after the join.
"""

from __future__ import annotations

from functools import lru_cache

from fpsem.ir.program import Block, Function, Instruction, Kind, Local
from fpsem.records import evolve
from fpsem.semantics.templates import Template, Unknown
from fpsem.spec.link import Program
from fpsem.spec.values import Lane
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE, TRUE, variables_of


def with_flags_after_joins(program: Program) -> Program:
    functions = {name: _after_joins(each) for name, each in program.functions.items()}
    return program._replace(entry=_after_joins(program.entry), functions=functions)


def _after_joins(function: Function) -> Function:
    if not any(each.flags and each.kind is Kind.PHI for each in function.instructions()):
        return function
    blocks = []
    for block in function.blocks:
        phis, carriers = list[Instruction](), list[Instruction]()
        for each in block.instructions:
            if each.kind is Kind.PHI and each.flags:
                joined = Local(each.type, f"{each.name}\0joined")  # no reader gives such a name
                phis.append(evolve(each, name=joined.name, flags=frozenset(), annotations=()))
                carriers.append(evolve(each, kind=Kind.OPERATION, operands=(joined,), labels=()))
            elif each.kind is Kind.PHI:
                phis.append(each)
        blocks.append(Block(block.label, (*phis, *carriers, *block.instructions[len(phis) :])))
    return evolve(function, blocks=tuple(blocks))


@lru_cache(maxsize=256)
def selects_and_carries(plain: Template) -> bool:
    """Whether the op does to the lane that it selects what it would do if that were the first."""
    if len(plain.operands) != 3 or plain.operands[0][0].term.sort != 1 or plain.has_effects:
        return False
    (test,), (a,), (b,) = plain.operands
    if a.term.sort != b.term.sort or any(isinstance(each, Lane) for each in plain.given):
        return False
    first = substitute_all(plain.outputs, {test.term: TRUE, test.poison: FALSE})
    swapped = {test.term: FALSE, test.poison: FALSE, b.term: a.term, b.poison: a.poison}
    second = substitute_all(plain.outputs, {test.term: FALSE, test.poison: FALSE})
    is_poison = plain.effect.lanes[0].poison
    any_lane, passed_over = Unknown.BITS_OR_POISON, Unknown.SET
    return (
        first == substitute_all(plain.outputs, swapped)
        and set(variables_of(first)).isdisjoint(b)
        and set(variables_of(second)).isdisjoint(a)
        and substitute_all([is_poison], {test.poison: TRUE}) == [TRUE]
        and substitute_all(first[1:2], {a.poison: TRUE}) == [TRUE]
        and not plain.given_instead([Lane(TRUE), any_lane, passed_over]).gives_set
        and not plain.given_instead([Lane(FALSE), passed_over, any_lane]).gives_set
    )
