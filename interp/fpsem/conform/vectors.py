"""Operation vectors, as conformance/README.md describes them. Judging one needs no spec."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from fpsem.errors import Location
from fpsem.ir.literals import format_lane, parse_type
from fpsem.ir.program import (
    Attribute,
    Constant,
    Instruction,
    Kind,
    LaneValue,
    Operand,
    Special,
    SubnormalMode,
)
from fpsem.ir.types import FloatType, IntType, Scalar, Type, lane_types

FORMAT_VERSION = 1
STATUS = IntType(5)
UB, UNMODELLED, ANY = "ub", "unmodelled", "any"

Allowed = tuple[str, ...]  # outcomes: lanes joined by ",", and a lane's options by "|"
type_named = cache(parse_type)


class Form(NamedTuple):
    """An instruction without its operands' values, and the environment in which it runs."""

    op: str
    operands: tuple[Type, ...]
    result: Type
    flags: tuple[str, ...] = ()
    attributes: tuple[tuple[str, Attribute], ...] = ()
    subnormals: SubnormalMode | None = None
    rounding: str | None = None
    status: bool = False  # whether the status flags follow the result, as one more lane

    @property
    def lanes(self) -> tuple[Scalar, ...]:
        return lane_types(self.result) + (STATUS,) * self.status

    @property
    def scalars(self) -> list[Scalar]:
        types = (*self.operands, self.result)
        return list(dict.fromkeys(lane for type in types for lane in lane_types(type)))

    @property
    def has_floats(self) -> bool:
        return any(isinstance(scalar, FloatType) for scalar in self.scalars)

    @property
    def signature(self) -> str:
        """The types, each named once: `float`, or `double,i32`."""
        return ",".join(dict.fromkeys(map(str, (*self.operands, self.result))))

    @property
    def modifiers(self) -> dict[str, Any]:
        modes = self.subnormals
        found = {
            "flags": list(self.flags),
            "attributes": {
                name: list(value) if isinstance(value, tuple) else value
                for name, value in self.attributes
            },
            "subnormals": modes and {"output": modes.output, "input": modes.input},
            "rounding": self.rounding,
            "status": self.status,
        }
        return {key: value for key, value in found.items() if value}

    def instruction(self, operands: Sequence[Operand], location: Location) -> Instruction:
        """Its result is named `r`."""
        details = self.result, frozenset(self.flags), dict(self.attributes)
        return Instruction(Kind.OPERATION, self.op, location, tuple(operands), "r", *details)

    def to_json(self) -> dict[str, Any]:
        types = {"operands": list(map(str, self.operands)), "result": str(self.result)}
        return {"op": self.op, **types, **({"with": self.modifiers} if self.modifiers else {})}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Form:
        more = data.get("with", {})
        return Form(
            data["op"],
            tuple(map(type_named, data["operands"])),
            type_named(data["result"]),
            tuple(more.get("flags", ())),
            tuple(
                (name, tuple(value) if isinstance(value, list) else value)
                for name, value in more.get("attributes", {}).items()
            ),
            SubnormalMode(**more["subnormals"]) if "subnormals" in more else None,
            more.get("rounding"),
            more.get("status", False),
        )


class Vector(NamedTuple):
    form: Form
    args: tuple[str, ...]
    allows: Allowed
    rules: tuple[str, ...]
    # Where another reading allows something else. None if that set could not be listed.
    readings: Mapping[str, Allowed | None] = {}
    other_rules: tuple[str, ...] = ()  # those that only other readings reach

    @property
    def key(self) -> str:
        """Names the vector for good, whatever else the suite comes to hold."""
        return describe(self.form, " ".join(self.args))

    @property
    def arguments(self) -> tuple[Constant, ...]:
        return tuple(map(decode_value, self.form.operands, self.args))

    @property
    def has_plain_bits(self) -> bool:
        return not any("poison" in arg or "undef" in arg for arg in self.args)

    @property
    def is_runnable(self) -> bool:
        return UB not in self.allows and UNMODELLED not in self.allows

    @property
    def is_open(self) -> bool:
        """Whether any bits would do, so that an answer shows nothing."""
        free = {ANY, *(special.value for special in Special)}
        return any(
            all(free.intersection(lane.split("|")) for lane in outcome.split(",") if lane)
            for outcome in self.allows
        )


def describe(form: Form, operands: str) -> str:
    before, after = _around_operands(form)
    return f"{before} ({operands}){after}"


@lru_cache(maxsize=4096)
def _around_operands(form: Form) -> tuple[str, str]:
    modifiers = f" {compact(form.modifiers)}".replace('"', "") if form.modifiers else ""
    return f"{form.op} {form.signature}", modifiers


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def hex_of(type: Scalar, stored: int) -> str:
    return f"{stored:0{(type.storage_width + 3) // 4}x}"


def encode_lane(type: Scalar, lane: LaneValue) -> str:
    if isinstance(lane, Special):
        return lane.value
    return hex_of(type, type.format.to_storage(lane) if isinstance(type, FloatType) else lane)


def decode_lane(type: Scalar, word: str) -> LaneValue | None:
    """None for an encoding that is not canonical."""
    if word in ("poison", "undef"):
        return Special(word)
    bits = int(word, 16)
    return type.format.from_storage(bits) if isinstance(type, FloatType) else bits


def encode_value(value: Constant) -> str:
    return ",".join(map(encode_lane, lane_types(value.type), value.expanded()))


def decode_value(type: Type, text: str) -> Constant:
    lanes = map(decode_lane, lane_types(type), text.split(","))
    return Constant(type, tuple(lane for lane in lanes if lane is not None))


def readable(types: Sequence[Scalar], text: str) -> str:
    """A value or an outcome with numbers for bits, for people."""

    def end(type: Scalar, word: str) -> str:
        if word == ANY or type is STATUS:
            return word if word == ANY else f"status {word}"
        lane = decode_lane(type, word)
        return f"0x{word} (not canonical)" if lane is None else format_lane(type, lane)

    def options(type: Scalar, lane: str) -> str:
        spans = (option.split("..") for option in lane.split("|"))
        return " | ".join(" .. ".join(end(type, word) for word in span) for span in spans)

    if text in (UB, UNMODELLED, ""):
        return text or "void"
    lanes = list(map(options, types, text.split(",")))
    return lanes[0] if len(lanes) == 1 else f"<{', '.join(lanes)}>"


def permits(allows: Allowed, types: Sequence[Scalar], answer: str) -> bool:
    """An answer that stops short of the status flags is judged on its value."""
    given = answer.split(",")
    return any(
        outcome in (UB, UNMODELLED) or all(map(_lane_permits, outcome.split(","), types, given))
        for outcome in allows
    )


def _lane_permits(lane: str, type: Scalar, word: str) -> bool:
    options = lane.split("|")
    if word in options or "poison" in options:
        return True
    if word == "poison" or "undef" in options:
        return word != "poison"
    if word == "undef":
        return False
    if ANY in options:
        return True
    bits = int(word, 16)
    spans = (option.split("..") for option in options)
    inside = any(int(span[0], 16) <= bits <= int(span[-1], 16) for span in spans)
    return inside and decode_lane(type, word) is not None


def by_form(vectors: Iterable[Vector]) -> dict[Form, list[Vector]]:
    found: dict[Form, list[Vector]] = {}
    for vector in vectors:
        found.setdefault(vector.form, []).append(vector)
    return found


def lines_of(vectors: Iterable[Vector]) -> Iterator[str]:
    """A line for each form, and then one for each of its vectors."""
    for form, members in by_form(vectors).items():
        own = {rule for vector in members for rule in vector.rules}
        others = sorted({rule for vector in members for rule in vector.other_rules} - own)
        yield compact({**form.to_json(), **({"other_rules": others} if others else {})})
        for vector in members:
            shared: dict[Allowed | None, list[str]] = {}
            for name, allows in vector.readings.items():
                shared.setdefault(allows, []).append(name)
            readings = {"|".join(names): allows for allows, names in shared.items()}
            line = {"args": vector.args, "allows": vector.allows, "rules": vector.rules}
            yield compact({**line, **({"readings": readings} if readings else {})})


def vectors_in(
    lines: Iterable[str], wanted: Callable[[Form], bool] = lambda _: True
) -> Iterator[Vector]:
    form: Form | None = None
    others: tuple[str, ...] = ()
    for line in lines:
        if line.startswith('{"op"'):
            data = json.loads(line)
            form, others = Form.from_json(data), tuple(data.get("other_rules", ()))
            form = form if wanted(form) else None
        elif form is not None:
            data = json.loads(line)
            readings = {
                name: None if allows is None else tuple(allows)
                for names, allows in data.get("readings", {}).items()
                for name in names.split("|")
            }
            args, allows, rules = (tuple(data[key]) for key in ("args", "allows", "rules"))
            yield Vector(form, args, allows, rules, readings, others)
