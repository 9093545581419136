"""Formulas over the reals. Equal ones are one object, so `is` compares them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from fpsem.spec.expression import Tree

# A leaf's data is its node. That of an integer, which is read as signed or not, is its term.
LEAVES = ("leaf", "signed-leaf", "unsigned-leaf")


class Formula:
    """`kind` is "number", "e", one of `LEAVES`, an operator or a function. Numbers have no sign."""

    __slots__ = ("args", "data", "id", "kind")

    def __init__(self, kind: str, args: tuple[Formula, ...], data: Any, id: int) -> None:
        self.kind = kind
        self.args = args
        self.data = data
        self.id = id


class Formulas:
    """Builds formulas."""

    def __init__(self) -> None:
        self._table: dict[tuple[str, tuple[Formula, ...], Any], Formula] = {}

    def make(self, kind: str, *args: Formula, data: Any = None) -> Formula:
        if kind == "negate" and args[0].kind == "negate":
            return args[0].args[0]
        key = (kind, args, data)
        if key not in self._table:
            self._table[key] = Formula(kind, args, data, len(self._table))
        return self._table[key]

    def number(self, value: Fraction | int) -> Formula:
        magnitude = self.make("number", data=abs(Fraction(value)))
        return self.make("negate", magnitude) if value < 0 else magnitude

    def instantiate(self, tree: Tree, names: Mapping[str, Sequence[Formula]]) -> Formula:
        """Each name stands for its lanes, of which a scalar has one."""
        kind = tree[0]
        if kind == "number":
            return self.number(tree[1])
        if kind in ("name", "lane"):
            return names[tree[1]][tree[2] if kind == "lane" else 0]
        if kind in ("sum", "product"):
            total, *lanes = (lane for part in tree[1:] for lane in names.get(part[1], ()))
            for lane in lanes:
                total = self.make("add" if kind == "sum" else "multiply", total, lane)
            return total
        args = [self.instantiate(part, names) for part in tree[1:]]
        return args[0] if kind in ("signed", "unsigned") else self.make(kind, *args)

    def replace(self, root: Formula, replacements: Mapping[Formula, Formula]) -> Formula:
        done: dict[Formula, Formula] = {}
        for part in parts(root):
            done[part] = replacements.get(part) or self.make(
                part.kind, *[done[arg] for arg in part.args], data=part.data
            )
        return done[root]


def parts(root: Formula) -> list[Formula]:
    """Every formula under `root`, operands first."""
    seen, stack = {root}, [root]
    while stack:
        for arg in stack.pop().args:
            if arg not in seen:
                seen.add(arg)
                stack.append(arg)
    return sorted(seen, key=lambda part: part.id)


def uses(root: Formula) -> dict[Formula, int]:
    """How often each part would occur if nothing were shared."""
    counts = {root: 1}
    for part in reversed(parts(root)):
        for arg in part.args:
            counts[arg] = counts.get(arg, 0) + counts[part]
    return counts


def unsigned(formula: Formula) -> Formula:
    return formula.args[0] if formula.kind == "negate" else formula


def matches(tree: Tree, formula: Formula, names: dict[str, list[Formula]]) -> bool:
    """Whether a pattern fits as it is written. Its variables go into `names`."""
    if tree[0] == "name":
        return names.setdefault(tree[1], [formula])[0] is formula
    if tree[0] != formula.kind:
        return False
    if tree[0] == "number":
        return bool(formula.data == tree[1])
    return all(matches(part, arg, names) for part, arg in zip(tree[1:], formula.args, strict=True))


def count(formulas: Iterable[Formula], *kinds: str) -> int:
    return sum(formula.kind in kinds for formula in formulas)
