"""Excuses the answers of an implementation that has said that it flushes subnormals."""

from __future__ import annotations

import fnmatch
import itertools
from collections.abc import Sequence

from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.vectors import Vector, decode_lane, encode_lane, permits
from fpsem.ir.program import Constant, LaneValue
from fpsem.ir.types import FloatType, Scalar, lane_types
from fpsem.spec.reading import Reading

_MOST_LANES = 8  # that are tried flushed and kept in every combination


class Flushing:
    """`patterns` match the names of the formats. A subnormal becomes a zero of its sign."""

    def __init__(self, reading: Reading, patterns: Sequence[str]) -> None:
        self._oracle, self._patterns = Oracle(reading), patterns

    def explains(self, vector: Vector, answer: str) -> bool:
        """Whether it is right once some operands, or the result, are flushed.

        An op that only moves bits flushes nothing, and nor does one whose vector sets a mode.
        """
        form = vector.form
        if not self._patterns or form.subnormals:
            return False
        if "math" not in self._oracle.spec.ops[form.op].traits:
            return False
        words = answer.split(",")
        unflushed = [*map(self._before_flushing, form.lanes, words)]
        for arguments in self._read_as(vector.arguments):
            expected = self._oracle.expect(form, arguments)
            for outcome in expected.allows if expected else ():
                lanes = zip(outcome.split(","), form.lanes, words, unflushed, strict=False)
                if all(
                    permits((lane,), [type], word) or _overlaps(lane, span)
                    for lane, type, word, span in lanes
                ):
                    return True
        return False

    def _flushes(self, type: Scalar) -> bool:
        return any(fnmatch.fnmatchcase(str(type), pattern) for pattern in self._patterns)

    def _readings(self, type: Scalar, lane: LaneValue) -> list[LaneValue]:
        if isinstance(type, FloatType) and isinstance(lane, int) and self._flushes(type):
            format = type.format
            if format.is_subnormal(lane):
                return [lane, format.with_sign(0, format.is_negative(lane))]
        return [lane]

    def _read_as(self, arguments: Sequence[Constant]) -> list[tuple[Constant, ...]]:
        options = [
            [*map(self._readings, lane_types(value.type), value.expanded())] for value in arguments
        ]
        if sum(len(lane) > 1 for value in options for lane in value) > _MOST_LANES:
            options = [[lane[-1:] for lane in value] for value in options]
        values = (
            [Constant(value.type, lanes) for lanes in itertools.product(*own)]
            for value, own in zip(arguments, options, strict=True)
        )
        return list(itertools.product(*values))

    def _before_flushing(self, type: Scalar, word: str) -> list[tuple[int, int]]:
        """The ranges of stored bits that a lane of the answer may have been."""
        if not isinstance(type, FloatType) or not self._flushes(type):
            return []
        format, bits = type.format, decode_lane(type, word)
        if not isinstance(bits, int) or not format.is_zero(bits):
            return []
        signs = [bits] if format.has_negative_zero else [0, format.sign_bit]
        ends = ((sign | 1, sign | format.fraction_mask) for sign in signs)
        return [(int(encode_lane(type, a), 16), int(encode_lane(type, b), 16)) for a, b in ends]


def _overlaps(lane: str, ranges: Sequence[tuple[int, int]]) -> bool:
    """Call it only where the lane does not allow any bits, so that its options are numbers."""
    spans = (option.split("..") for option in lane.split("|")) if ranges else ()
    return any(
        int(span[0], 16) <= high and low <= int(span[-1], 16)
        for span in spans
        for low, high in ranges
    )
