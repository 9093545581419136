"""Which minimum may be lowered to which, across every dialect, as the checker decides it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fpsem.checker.decide import decide as decide_pair
from fpsem.checker.goals import Goal, Settings
from fpsem.checker.pair import make_pair
from fpsem.checker.replay import Replay
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.explain.counterexample import explanations
from fpsem.ir.program import Attribute, Function, Module
from fpsem.ir.types import FloatType
from fpsem.numerics.formats import FLOAT
from fpsem.numerics.text import parse_float
from fpsem.semantics.application import Application
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.spec.examples import function_of_op
from fpsem.spec.model import Op, Spec
from fpsem.spec.reading import Reading
from fpsem.spec.signature import fits_signature
from fpsem.spec.values import Lane
from fpsem.terms.evaluate import Model
from fpsem.terms.term import constant

_TYPE = FloatType(FLOAT)
_SECONDS_PER_CELL = 60.0
_SETTINGS = Settings(undef_inputs=False)


class Witness(NamedTuple):
    """Operands on which the target gives what the source does not allow."""

    operands: tuple[str, ...]
    source_allows: tuple[str, ...]
    target_gives: str


class LoweringTable(NamedTuple):
    """`cells[row][column]` is None if the row's ops may be lowered to the column's."""

    # Each holds ops that behave alike, as `llvm.minnum` or `tosa.minimum nan_mode=IGNORE`.
    groups: tuple[tuple[str, ...], ...]
    cells: tuple[tuple[Witness | None, ...], ...]

    def cell(self, source: str, target: str) -> Witness | None:
        positions = {name: index for index, group in enumerate(self.groups) for name in group}
        return self.cells[positions[source]][positions[target]]


def lowering_table(spec: Spec, of_maxima: bool = False) -> LoweringTable:
    """Every op of two floats that gives the lesser number, or else the greater."""
    reading = Reading(spec)
    variants = dict(extrema(reading, of_maxima))

    @cache
    def decide(source: str, target: str) -> tuple[Goal, Replay | None]:
        first, second = ((Module(name, "llvm", {}), variants[name]) for name in (source, target))
        pair = make_pair(reading, first, second, _SETTINGS)
        decision = decide_pair(pair, Deadline(math.inf).within(_SECONDS_PER_CELL))
        if decision.verdict == "unknown":
            raise UndecidedError(decision.message)
        return pair, decision.replay

    def are_alike(first: str, second: str) -> bool:
        return decide(first, second)[1] is None and decide(second, first)[1] is None

    groups: list[list[str]] = []
    for name in variants:
        group = next((group for group in groups if are_alike(group[0], name)), None)
        if group is None:
            groups.append([name])
        else:
            group.append(name)
    cells = tuple(tuple(_witness(*decide(row[0], other[0])) for other in groups) for row in groups)
    return LoweringTable(tuple(map(tuple, groups)), cells)


def _witness(pair: Goal, replay: Replay | None) -> Witness | None:
    if replay is None:
        return None
    *_, example = explanations(pair, replay)
    operands = tuple(value.value for value in example.inputs)
    return Witness(operands, example.source_allows, example.target_gives[0])


def extrema(reading: Reading, of_maxima: bool) -> Iterator[tuple[str, Function]]:
    """The members of a table, by their labels."""
    for name in sorted(reading.spec.ops):
        op = reading.spec.ops[name]
        takes_two_floats = op.is_elementwise and fits_signature(op, (_TYPE, _TYPE), _TYPE)
        if not takes_two_floats or "constrained" in op.traits:
            continue
        listed = {
            key: entry.get("values", (False, True))
            for key, entry in op.attributes.items()
            if "values" in entry or entry.get("type") == "boolean"
        }
        for values in itertools.product(*listed.values()):
            attributes = dict(zip(listed, values, strict=True))
            if _gives_extremum(reading, op, attributes, of_maxima):
                said = (k if v is True else f"{k}={v}" for k, v in attributes.items() if v)
                label = " ".join([name, *said])
                yield label, function_of_op(op, (_TYPE, _TYPE), _TYPE, attributes=attributes)


def _gives_extremum(
    reading: Reading, op: Op, attributes: dict[str, Attribute], is_maximum: bool
) -> bool:
    def result(*texts: str) -> int:
        chooser = Chooser(two_members_differ)
        application = Application(reading, chooser, Environment(), attributes=attributes)
        operands = [(Lane(constant(FLOAT, parse_float(FLOAT, text))),) for text in texts]
        (lane,) = application.run(op, operands, (_TYPE, _TYPE), _TYPE).lanes
        return Model().evaluate(lane.term)

    return all(
        result(*pair) == result(*reversed(pair)) == parse_float(FLOAT, pair[is_maximum])
        for pair in (("3", "7"), ("-7", "3"))
    )
