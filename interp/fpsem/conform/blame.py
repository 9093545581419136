"""Finds the rule that a wrong answer breaks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.vectors import Form, Vector, decode_lane, permits
from fpsem.ir.program import SubnormalMode
from fpsem.ir.types import FloatType, Scalar, lane_types
from fpsem.spec.model import Rule
from fpsem.spec.reading import Reading

Answered = tuple[Vector, str]

_FLUSHING = {
    "flushes a subnormal operand in the ieee mode": [
        SubnormalMode(input=mode) for mode in ("preserve-sign", "positive-zero")
    ],
    "flushes a subnormal result in the ieee mode": [
        SubnormalMode(output=mode) for mode in ("preserve-sign", "positive-zero")
    ],
}


class Blame(NamedTuple):
    rule: str
    symptom: str


class Blamer:
    def __init__(self, reading: Reading, answered: Mapping[Form, Sequence[Answered]]) -> None:
        self._spec = reading.spec
        self._oracle = Oracle(reading)
        self._answered = answered
        self._stages = {rule.id: stage for stage in self._spec.pipeline for rule in stage.rules}
        self._flushes: dict[tuple[Form, SubnormalMode], bool] = {}

    def rule(self, name: str, form: Form) -> Rule | None:
        """Ops that share a rule cite different sources for it."""
        ops = [self._spec.ops[form.op], *self._spec.ops.values()]
        groups = [stage.rules for stage in self._spec.pipeline]
        groups += [op.before + op.rules for op in ops]
        return next((rule for group in groups for rule in group if rule.id == name), None)

    def blame(self, vector: Vector, answer: str) -> Blame:
        form = vector.form
        lanes = answer.split(",")[: len(lane_types(form.result))]
        own = self.own_rule(vector)
        if form.status and permits(vector.allows, form.lanes, ",".join(lanes)):
            return Blame(self._shared_rule(vector, "status") or own, "raises the wrong flags")
        if "poison" in lanes or "undef" in lanes:
            return Blame(own, "gives poison or undef for a defined value")
        for symptom, modes in _FLUSHING.items():
            for mode in () if form.subnormals else modes:
                rule = self._rule_allowing(vector, answer, form._replace(subnormals=mode))
                if rule and self._always_flushes(form, mode):
                    return Blame(rule, symptom)
        symptom = _symptom(vector, lanes)
        if symptom == _NAN_BITS:
            return Blame(self._shared_rule(vector, "result") or own, symptom)
        if form.subnormals and (flushing := self._shared_rule(vector, "operand")):
            return Blame(flushing, "does not flush as the mode says")
        return Blame(own, symptom)

    def own_rule(self, vector: Vector) -> str:
        """A rule that applies other ops is listed after theirs."""
        own = [rule for rule in vector.rules if rule not in self._stages]
        return (own or vector.rules or [vector.form.op])[-1]

    def _shared_rule(self, vector: Vector, at: str) -> str | None:
        found = [name for name in vector.rules if name in self._stages]
        return next((name for name in found[::-1] if self._stages[name].at == at), None)

    def _rule_allowing(self, vector: Vector, answer: str, other: Form) -> str | None:
        """The rule that would allow the answer, were the instruction another."""
        if not (found := self._oracle.expect(other, vector.arguments)):
            return None
        fresh = [name for name in found.rules if name in self._stages and name not in vector.rules]
        return fresh[0] if fresh and permits(found.allows, other.lanes, answer) else None

    def _always_flushes(self, form: Form, mode: SubnormalMode) -> bool:
        """A zero in place of a subnormal may be a slip in rounding, if others are kept."""
        if (form, mode) not in self._flushes:
            kept = False
            for vector, answer in self._answered[form]:
                if not permits(vector.allows, form.lanes, answer) or vector.is_open:
                    continue
                if mode.output != "ieee":
                    kept |= _has_subnormal(form.lanes, answer)
                elif any(map(_has_subnormal, map(lane_types, form.operands), vector.args)):
                    kept |= not self._rule_allowing(vector, answer, form._replace(subnormals=mode))
            self._flushes[form, mode] = not kept
        return self._flushes[form, mode]


_NAN_BITS = "gives a NaN that is not among those allowed"


def _has_subnormal(types: Sequence[Scalar], text: str) -> bool:
    lanes = zip(types, map(decode_lane, types, text.split(",")), strict=False)
    return any(
        isinstance(type, FloatType) and isinstance(bits, int) and type.format.is_subnormal(bits)
        for type, bits in lanes
    )


def _symptom(vector: Vector, lanes: list[str]) -> str:
    """Describe the first lane that no outcome allows."""
    for position, (type, word) in enumerate(zip(vector.form.lanes, lanes, strict=False)):
        options = tuple(outcome.split(",")[position] for outcome in vector.allows)
        if permits(options, [type], word) or not isinstance(type, FloatType):
            continue
        format, bits = type.format, decode_lane(type, word)
        if not isinstance(bits, int):
            return "gives an encoding that is not canonical"
        words = "|".join(options).replace("..", "|").split("|")
        ends = [end for word in words if isinstance(end := decode_lane(type, word), int)]
        if format.is_nan(bits):
            return _NAN_BITS if any(map(format.is_nan, ends)) else "gives a NaN for a number"
        if all(map(format.is_nan, ends)):
            return "gives a number for a NaN"
        if format.is_zero(bits) and any(map(format.is_zero, ends)):
            return "gives a zero the wrong sign"
        if bits + 1 in ends or bits - 1 in ends:
            return "is one float off"
    return "gives a wrong value"
