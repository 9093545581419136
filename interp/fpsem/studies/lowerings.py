"""Which op may be lowered to which, across every dialect, as the checker decides it."""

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
from fpsem.errors import InputError, UndecidedError
from fpsem.explain.counterexample import explanations
from fpsem.ir.literals import parse_value
from fpsem.ir.program import Attribute, Function, Instruction, Kind, Local, Module, Parameter
from fpsem.ir.types import FloatType, IntType, Type, VectorType
from fpsem.numerics.formats import FLOAT
from fpsem.numerics.text import parse_float
from fpsem.records import evolve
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


class _Job(NamedTuple):
    """An op belongs to a table if it has these types, and agrees on these ordinary operands."""

    operands: tuple[Type, ...]
    result: Type
    samples: dict[tuple[str, ...], str]


def _extremum(*results: str) -> _Job:
    pairs = zip((("3", "7"), ("-7", "3")), results, strict=True)
    return _Job((_TYPE, _TYPE), _TYPE, {p: r for pair, r in pairs for p in (pair, pair[::-1])})


def _conversion(*results: str) -> _Job:
    operands = [("3.75",), ("3.25",), ("-3.75",), ("-3.25",)]
    return _Job((_TYPE,), IntType(32), dict(zip(operands, results, strict=True)))


TABLES = {
    "Minima": _extremum("3", "-7"),
    "Maxima": _extremum("7", "3"),
    "Conversions toward zero": _conversion("3", "3", "-3", "-3"),
    "Conversions to the nearest": _conversion("4", "3", "-4", "-3"),
}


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


def lowering_table(spec: Spec, table: str = "Minima") -> LoweringTable:
    """For one of TABLES."""
    reading = Reading(spec)
    variants = dict(members(reading, table))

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


def members(reading: Reading, table: str) -> Iterator[tuple[str, Function]]:
    """The ops of a table, by their labels."""
    job = TABLES[table]
    for name in sorted(reading.spec.ops):
        op = reading.spec.ops[name]
        # x86 converts the first lane of a vector, so a vector of one stands for a float there.
        takes_vector = not op.is_elementwise and len(job.operands) == 1
        types = (VectorType((1,), _TYPE),) if takes_vector else job.operands
        is_candidate = (op.is_elementwise or takes_vector) and "constrained" not in op.traits
        if not (is_candidate and fits_signature(op, types, job.result)):
            continue
        listed = {
            key: entry.get("values", (False, True))
            for key, entry in op.attributes.items()
            if "values" in entry or entry.get("type") == "boolean"
        }
        for values in itertools.product(*listed.values()):
            attributes = dict(zip(listed, values, strict=True))
            if _does(job, reading, op, types, attributes):
                said = (k if v is True else f"{k}={v}" for k, v in attributes.items() if v)
                function = function_of_op(op, types, job.result, attributes=attributes)
                yield " ".join([name, *said]), _of_scalar(function) if takes_vector else function


def _of_scalar(function: Function) -> Function:
    (block,), (vector,) = function.blocks, function.parameters
    scalar = Local(_TYPE, "scalar")
    cast = Instruction(
        Kind.OPERATION, "llvm.bitcast", function.location, (scalar,), vector.name, vector.type
    )
    blocks = (evolve(block, instructions=(cast, *block.instructions)),)
    return evolve(function, parameters=(Parameter(scalar.name, _TYPE),), blocks=blocks)


def _does(
    job: _Job, reading: Reading, op: Op, types: tuple[Type, ...], attributes: dict[str, Attribute]
) -> bool:
    def gives(texts: tuple[str, ...], expected: str) -> bool:
        chooser = Chooser(two_members_differ)
        application = Application(reading, chooser, Environment(), attributes=attributes)
        operands = [(Lane(constant(FLOAT, parse_float(FLOAT, text))),) for text in texts]
        try:
            lanes = application.run(op, operands, types, job.result).lanes
        except InputError:  # its rules are not meant for these types
            return False
        (wanted,) = parse_value(job.result, expected).lanes
        return [Model().evaluate(lane.term) for lane in lanes] == [wanted]

    return all(gives(*sample) for sample in job.samples.items())
