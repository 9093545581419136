"""The simpler pairs to try in place of a wrong one.

Any two functions can be shrunk until they plainly differ. So a cut here takes away only what both
sides share, or what the target alone promises, and leaves the rewrite as it was.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from fpsem.hunt.shrink import fewer_flags, plainer, scalar
from fpsem.ir.editing import Names, bypassed, replaced, used_names, value_names
from fpsem.ir.program import Function, Instruction, Kind, Local, Operand, Parameter
from fpsem.records import evolve
from fpsem.spec.library import is_intrinsic
from fpsem.spec.model import Spec

Pair = tuple[Function, Function]


class Cut(NamedTuple):
    pair: Pair
    needs: Pair | None = None  # the part that is cut away, if it has yet to be shown right


def cuts_of(spec: Spec, pair: Pair) -> Iterator[Cut]:
    """The largest come first. Each is strictly simpler, so shrinking ends."""
    source, target = pair
    numbers = _Numbers(pair)
    yield from map(Cut, _without_shared_end(pair, numbers))
    yield from _without_shared_values(pair, numbers)
    yield from map(Cut, _without_shared_effects(pair))
    yield from map(Cut, zip(scalar(spec, source), scalar(spec, target), strict=False))
    for simpler in (*plainer(target), *fewer_flags(target)):
        if simpler.subnormal_modes == target.subnormal_modes:
            yield Cut((source, simpler))


class _Numbers:
    """Equal for the same op on equal operands, on either side."""

    def __init__(self, pair: Pair) -> None:
        known: dict[Hashable, int] = {}
        self._sides: list[dict[str, Hashable]] = []
        for side, function in enumerate(pair):
            self._sides.append({p.name: ("given", at) for at, p in enumerate(function.parameters)})
            for step in function.instructions():
                if step.name:
                    form = _op(step), tuple(self.of(side, each) for each in step.operands)
                    self._sides[side][step.name] = known.setdefault(form, len(known))

    def of(self, side: int, value: Operand) -> Hashable:
        if isinstance(value, Local):
            return self._sides[side].get(value.name, (side, value.name))
        return value


def _op(step: Instruction) -> Hashable:
    return step.op, step.callee, step.type, step.flags, frozenset(step.attributes.items())


def _result(step: Instruction) -> Local:
    return Local(step.type, step.name or "")


def _returning(function: Function, value: Operand) -> Function:
    *_, exit = function.instructions()
    changed = replaced(function, exit, evolve(exit, operands=(value,)))
    return evolve(changed, result=value.type, annotations=())


def _is_straight(pair: Pair) -> bool:
    return all(len(each.blocks) == 1 for each in pair)


def _without_shared_end(pair: Pair, numbers: _Numbers) -> Iterator[Pair]:
    """Where both return the same op, or pass a value to the same call, an operand must differ."""
    if not _is_straight(pair):
        return
    ends = []
    for function in pair:
        *steps, exit = function.instructions()
        used = used_names(function)
        ends.append([s for s in steps if _result(s) in exit.operands or s.name not in used])
    for ours, theirs in zip(*ends, strict=False):
        if _op(ours) != _op(theirs):
            continue
        others = [numbers.of(1, each) for each in theirs.operands]
        for first, second in zip(ours.operands, theirs.operands, strict=False):
            if first.type == second.type and numbers.of(0, first) not in others:
                source, target = replaced(pair[0], ours, None), replaced(pair[1], theirs, None)
                yield _returning(source, first), _returning(target, second)


def _without_shared_values(pair: Pair, numbers: _Numbers) -> Iterator[Cut]:
    """A value that both compute becomes a parameter, or gives way to one of its operands."""
    source, target = pair
    guards = _guards(source)
    for ours in reversed([s for s in source.instructions() if s.name and s.name not in guards]):
        for theirs in (s for s in target.instructions() if s.name and s.type == ours.type):
            values = _result(ours), _result(theirs)
            if numbers.of(0, values[0]) == numbers.of(1, values[1]):
                yield Cut(_as_parameter(pair, ours, theirs))
                for first, second in zip(ours.operands, theirs.operands, strict=True):
                    if first.type == ours.type and ours.kind is not Kind.PHI:
                        yield Cut((bypassed(source, ours, first), bypassed(target, theirs, second)))
            elif ours.name == theirs.name and _is_straight(pair):
                part = _returning(source, values[0]), _returning(target, values[1])
                yield Cut(_as_parameter(pair, ours, theirs), tidied_pair(part))


def _guards(function: Function) -> set[str]:
    """What a branch is decided by. A rewrite may rest on that, and be plainly wrong without it."""
    steps = {step.name: step for step in function.instructions() if step.name}
    pending = [o for s in function.instructions() if s.kind is Kind.BRANCH for o in s.operands]
    found: set[str] = set()
    while pending:
        value = pending.pop()
        if isinstance(value, Local) and value.name in steps and value.name not in found:
            found.add(value.name)
            pending += steps[value.name].operands
    return found


def _as_parameter(pair: Pair, *steps: Instruction) -> Pair:
    names = Names()
    for function, step in zip(pair, steps, strict=True):
        names.taken.update(name for name in value_names(function) if name != step.name)
    name = steps[0].name or ""
    value = Local(steps[0].type, names.fresh(name if name[:1].isalpha() else "p"))
    added = Parameter(value.name, value.type)
    source, target = (
        evolve(bypassed(function, step, value), parameters=(*function.parameters, added))
        for function, step in zip(pair, steps, strict=True)
    )
    return source, target


def _without_shared_effects(pair: Pair) -> Iterator[Pair]:
    effects = (
        [s for s in each.instructions() if not s.name and s.kind in (Kind.CALL, Kind.OPERATION)]
        for each in pair
    )
    for ours, theirs in zip(*effects, strict=False):
        if _op(ours) == _op(theirs):
            yield replaced(pair[0], ours, None), replaced(pair[1], theirs, None)


def tidied_pair(pair: Pair) -> Pair:
    """Without the values that nothing uses, and the parameters that neither side does."""
    pair = _without_dead(pair[0]), _without_dead(pair[1])
    used = {at for f in pair for at, p in enumerate(f.parameters) if p.name in used_names(f)}
    source, target = (
        evolve(each, parameters=tuple(each.parameters[at] for at in sorted(used))) for each in pair
    )
    return source, target


def _without_dead(function: Function) -> Function:
    while True:
        used = used_names(function)
        pure = (s for s in function.instructions() if not s.callee or is_intrinsic(s.callee))
        dead = next((step for step in pure if step.name and step.name not in used), None)
        if dead is None:
            return function
        function = replaced(function, dead, None)
