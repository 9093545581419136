"""Puts checked steps into words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from fpsem.checker.proofs import LicensedStep
from fpsem.checker.strategies.licences.checking import zeros
from fpsem.checker.strategies.licences.checking.domains import CONCESSIONS
from fpsem.checker.strategies.licences.checking.formulas import Formula
from fpsem.checker.strategies.licences.checking.graph import Node
from fpsem.checker.strategies.licences.checking.reals import is_finite, round_fraction
from fpsem.checker.strategies.licences.checking.regions import Piece, Region, format_of
from fpsem.checker.strategies.licences.checking.rewrites import Checked
from fpsem.ir.program import Instruction, Local, Operand
from fpsem.ir.types import lane_types
from fpsem.numerics.arithmetic import to_fraction
from fpsem.numerics.formats import FP128
from fpsem.numerics.text import format_decimal

_MOST_SHOWN = 60
_INFIX = {"add": (" + ", 1), "multiply": (" * ", 2), "divide": (" / ", 2)}


def show(root: Formula, name_of: Callable[[Formula], str]) -> str:
    """`name_of` spells leaves and numbers. Brackets keep the order of evaluation."""
    budget = [_MOST_SHOWN]

    def text(formula: Formula, outer: int) -> str:
        budget[0] -= 1
        kind, args = formula.kind, formula.args
        if not args:
            return "e" if kind == "e" else name_of(formula)
        if budget[0] < 0:
            return "..."
        if kind == "negate":
            return "-" + text(args[0], 2)
        if kind not in _INFIX:
            return f"{kind}({', '.join(text(arg, 0) for arg in args)})"
        (sign, level), right = _INFIX[kind], args[1]
        if kind == "add" and right.kind == "negate":
            sign, right = " - ", right.args[0]
        inner = text(args[0], level) + sign + text(right, level)
        return f"({inner})" if outer >= level else inner

    return text(root, 0)


def _written(name: str) -> str:
    """Without what steps add to keep names apart."""
    return "%" + name.partition("#")[0]


def place(instruction: Instruction | None) -> str:
    assert instruction
    name = _written(instruction.name) if instruction.name else instruction.op
    return f"{name} (line {instruction.location.line})"


def repeated(value: Operand) -> str:
    name = _written(value.name) if isinstance(value, Local) else "a constant"
    return f"{name} may be undef, and no licence lets the target use it more often than the source"


def spelled(formula: Formula, region: Region) -> str:
    format = format_of(region.root)

    def name_of(part: Formula) -> str:
        if part.kind != "number":
            node = region.root.graph.owners.get(part.data, part.data)
            if not (isinstance(node, Node) and node.name):
                return node if isinstance(node, str) else "a value"
            return _written(node.name) + f"[{node.lane}]" * (len(lane_types(node.value.type)) > 1)
        if part.data.denominator == 1 and part.data < 1 << 40:
            return str(part.data)
        bits = round_fraction(format, part.data)
        if is_finite(format, bits) and to_fraction(format, bits) == part.data:
            return format_decimal(format, bits)
        return format_decimal(FP128, round_fraction(FP128, part.data))

    return show(formula, name_of)


def change(piece: Piece) -> str:
    return " → ".join(spelled(region.formula, region) for region in piece)


def steps(changed: Sequence[Checked]) -> Iterator[LicensedStep]:
    """Lanes and cases are shown once, unless they take different licences."""
    shown = {(*each.licences, each.concession): each for each in reversed(changed)}
    for piece, grant, licences, readings, concession in reversed(shown.values()):
        headline = f"{place(piece.old.root.instruction)}: {change(piece)}"
        for number, meant in readings.items():
            rounded, exact = (spelled(each, piece.new) for each in (number, meant))
            if meant.kind == "number":
                exact = str(meant.data) if meant.data.denominator < 1000 else exact
            headline += f", where {rounded} is {exact} rounded"
        is_sign_open = "nsz" not in grant.carried and zeros.may_change(piece)
        for index, licence in enumerate(licences):
            flags = grant.formula.flags if grant.formula else licence.flags & grant.flags
            used = sorted((flags or licence.flags) if licence.flags else ())[:1]
            text = f"and by {licence.identity}" if index else f"{headline}, by {licence.identity}"
            if not licence.needs <= grant.promises:
                text += ", for finite operands only"
            if licence is concession:
                inputs = licence.gives_up or CONCESSIONS[licence.law or ""]
                text += f", which gives up some inputs: {inputs}"
            if licence.may_change_zero_sign and is_sign_open:
                text += ", which may change the sign of a zero"
            yield licence.name, (*used, *sorted(licence.needs & grant.promises)), text
