"""Tables of what an op gives at zeros, infinities and NaNs, as the interpreter computes them."""

from __future__ import annotations

import contextlib
import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from fpsem.cli.entries import example_setting
from fpsem.conform.generator.questions import has_vectors
from fpsem.deadline import Deadline
from fpsem.errors import InputError
from fpsem.ir.literals import parse_value
from fpsem.ir.program import Constant, LaneValue, Module
from fpsem.ir.types import FloatType, Scalar, lane_types
from fpsem.machine.explore import explore
from fpsem.machine.step import Machine
from fpsem.outcomes.arguments import format_value
from fpsem.outcomes.listing import describe_outcomes
from fpsem.semantics.facts import facts_about
from fpsem.semantics.inputs import World
from fpsem.solve.engines import Engines
from fpsem.spec.examples import Example, examples_of
from fpsem.spec.link import link
from fpsem.spec.model import Document, Op
from fpsem.spec.reading import Reading

from . import markdown as md

_FLOATS = ("-inf", "-0.0", "0.0", "1.0", "inf", "nan", "snan")
# A table of one operand has room for more.
_MORE_FLOATS = ("-inf", "-1.0", "-0.0", "0.0", "0.5", "1.0", "inf", "nan", "snan", "poison")
_SECONDS_PER_OP = 600.0
_LONGEST_CELL = 16
_BEHAVIOUR = ("operands", "result", "traits", "attributes", "before", "let", "rules", "raises")


class SpecialValues:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._tables: dict[str, list[str]] = {}

    def blocks(self, op: Op) -> list[str]:
        """An example gives the types, the attributes and the operands that do not vary."""
        if not has_vectors(self._reading.spec, op):  # its examples show what it does to memory
            return []
        document, example = min(zip(op.examples, examples_of(op), strict=True), key=_oddness)
        # An op that is only another's alias has the same table.
        key = json.dumps([document, *(op.document.get(part) for part in _BEHAVIOUR)])
        if key not in self._tables:
            self._tables[key] = list(self._table(op, document, example))
        return self._tables[key]

    def _table(self, op: Op, document: Document, example: Example) -> Iterator[str]:
        arguments = example.arguments
        varied = _varied(op, arguments)
        if not varied:
            return
        names = [parameter.name for parameter in example.function.parameters]
        machine = self._machine(example)

        def outcomes(*lanes: LaneValue) -> list[str]:
            given = list(arguments)
            for position, lane in zip(varied, lanes, strict=True):
                given[position] = _with_first_lane(given[position], lane)
            described = describe_outcomes(machine, explore(machine, given))
            # The line would be that of the op's YAML, which means nothing here.
            return [re.sub(r" at line [0-9]+", "", text) for text in described]

        held = [
            md.code(f"{name} = {format_value(argument)}")
            for position, (name, argument) in enumerate(zip(names, arguments, strict=True))
            if position not in varied
        ]
        setting = [*map(md.code, filter(None, example_setting(document).split(", "))), *held]
        yield (
            f"Every outcome under {md.link('profile', self._reading.profile)}"
            + (f", with {', '.join(setting)}." if setting else ".")
        )
        axes = [_values(lane_types(arguments[at].type)[0], len(varied) == 1) for at in varied]
        if len(varied) == 1:
            argument = arguments[varied[0]]
            rows = [
                [
                    word
                    if len(argument.lanes) == 1
                    else format_value(_with_first_lane(argument, lane)),
                    "\n".join(outcomes(lane)),
                ]
                for word, lane in axes[0].items()
            ]
            yield _html([names[varied[0]], "Result"], rows, "list")
        else:
            cells = {
                word: [outcomes(first, second) for second in axes[1].values()]
                for word, first in axes[0].items()
            }
            yield from _grid(f"{names[varied[0]]} ↓ {names[varied[1]]} →", list(axes[1]), cells)

    def _machine(self, example: Example) -> Machine:
        reading = self._reading.with_policies(example.policies)
        function = example.function
        program = link(reading.spec, Module("<table>", "llvm", {function.name: function}), function)
        engines = Engines(Deadline(_SECONDS_PER_OP), partial(facts_about, reading))
        world = World(True, function.takes_undef, "strictfp" in function.properties, 0)
        return Machine(reading, program, engines, world)


def _oddness(pair: tuple[Document, Example]) -> tuple[bool, ...]:
    document, example = pair
    types = {str(type) for argument in example.arguments for type in lane_types(argument.type)}
    return (
        "policy" in document,
        "flags" in document,
        "subnormals" in document,
        any(word in ("ub", "poison", "unmodelled") for word in (*example.gives, *example.allows)),
        any(word in "".join(document["args"]) for word in ("undef", "poison")),
        not types & {"half", "float", "double"},
        "attributes" in document,
        "float" not in types,
    )


def _varied(op: Op, arguments: Sequence[Constant]) -> list[int]:
    """Floats before integers. Two make a grid, if both are scalars."""
    firsts = {at: lane_types(each.type)[0] for at, each in enumerate(arguments) if each.lanes}
    floats = [at for at, type in firsts.items() if isinstance(type, FloatType)]
    chosen = (floats or list(firsts))[:2]
    wide = [at for at in chosen if len(arguments[at].lanes) > 1]
    return wide[:1] or chosen


def _values(type: Scalar, is_alone: bool) -> dict[str, LaneValue]:
    if isinstance(type, FloatType):
        words: Sequence[str] = _MORE_FLOATS if is_alone else _FLOATS
    elif type.width == 1:
        words = ("false", "true", "poison")
    else:
        words = (str(-(1 << type.width - 1)), "-1", "0", "1", "poison")
    values = {}
    for word in words:
        # A small format may lack infinities or NaNs.
        with contextlib.suppress(InputError):
            values[word] = parse_value(type, word).lanes[0]
    return values


def _with_first_lane(argument: Constant, lane: LaneValue) -> Constant:
    return evolve(argument, lanes=(lane, *argument.lanes[1:]))


def _grid(corner: str, columns: list[str], cells: dict[str, list[list[str]]]) -> Iterator[str]:
    """An outcome too long for its cell is spelled out below the table."""
    legend: dict[str, str] = {}

    def short(outcomes: list[str]) -> str:
        text = "; ".join(outcomes)
        if len(text) <= _LONGEST_CELL:
            return text
        words = " or ".join(dict.fromkeys(map(_in_a_word, outcomes)))
        word = (
            words if len(words) <= _LONGEST_CELL and "" not in map(_in_a_word, outcomes) else "see"
        )
        return legend.setdefault(text, f"{word} [{len(legend) + 1}]")

    rows = [[word, *map(short, row)] for word, row in cells.items()]
    yield _html([corner, *columns], rows, "grid")
    lines = (f"{number}. {md.prose(text)}" for number, text in enumerate(legend, 1))
    yield md.note("\n".join(lines))


def _in_a_word(outcome: str) -> str:
    """Nothing if there is no such word."""
    if outcome.startswith(("NaN", "signalling NaN")):
        return "NaN"
    if outcome.startswith("undefined behaviour"):
        return "UB"
    plain = outcome.partition(" (")[0]
    return "" if " " in plain else plain


def _html(header: Sequence[str], rows: Sequence[Sequence[str]], style: str) -> str:
    """As HTML, since Sphinx would spend most of the build on so many cells."""

    def cell(tag: str, text: str) -> str:
        escaped = html.escape(text).replace("\n", "<br>")
        if style == "grid":
            escaped = escaped.replace(" [", "<sup>").replace("]", "</sup>")
        return f"<{tag}>{escaped}</{tag}>"

    head = "".join(cell("th", text) for text in header)
    body = "".join(
        f"<tr>{cell('th', first)}{''.join(cell('td', text) for text in rest)}</tr>"
        for first, *rest in rows
    )
    return (
        f'<div class="table-wrapper" tabindex="0"><table class="docutils values {style}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
