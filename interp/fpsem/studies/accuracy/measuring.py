"""The exact error of one execution, and the record of the worst that have been seen."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import arb, fmpq

from fpsem.errors import UndecidedError
from fpsem.numerics.formats import Format
from fpsem.studies.accuracy import reals
from fpsem.studies.accuracy.domains import Domain, ordinal_of
from fpsem.studies.accuracy.question import Output, Question
from fpsem.studies.accuracy.reals import Ball, Real, UnsettledError
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.term import Term, postorder

CLASSES = ("finite", "infinite", "nan", "poison")
NONZERO_FOR_ZERO = "nonzero for zero"  # which has no relative error
_PRECISIONS = (160, 700, 5000)
_TIGHT = 2.0**-45
Columns = Mapping[Term, list[int]]


class Sample(NamedTuple):
    """The error is from `low` to `high`. Both are -1 if it is no number."""

    low: float
    high: float
    kind: str  # of a special input; empty if the two sides are of one class
    values: dict[Term, int]  # of the variables
    result: int | None  # None for poison
    reference: Real | None


def rounded_up(x: Ball) -> float:
    """The least double that is not below the ball."""
    if not x.is_finite():
        return math.inf
    end = x.upper()
    near = float(end)
    return math.nextafter(near, math.inf) if arb(near) < end else near


def exponent_of(x: Ball) -> int:
    """The floor of the base-2 logarithm of an exact, positive number."""
    significand, exponent = x.man_exp()
    return int(exponent + significand.bit_length()) - 1


def power_of_two(exponent: int) -> Ball:
    return arb((1, exponent))


def spacing(format: Format, size: Ball) -> Ball:
    """The ulp at an exact magnitude. It goes on growing beyond the largest float."""
    exponent = max(exponent_of(size), format.min_exponent) if size > 0 else format.min_exponent
    return power_of_two(exponent - format.fraction_bits)


def _class_of(value: Real | None) -> str:
    if value is None:
        return "poison"
    return "finite" if reals.is_finite(value) else "nan" if math.isnan(value) else "infinite"


def _error(metric: str, format: Format, result: Real, reference: Real) -> tuple[float, float]:
    result, reference = (fmpq(0) if isinstance(a, float) else a for a in (result, reference))
    if isinstance(reference, fmpq):
        distance = abs(result - reference)
        if metric == "rel" and distance:
            distance /= abs(reference)
        elif metric == "ulp":
            distance /= spacing(format, _truncated(abs(reference))).fmpq()
        error = rounded_up(arb(distance))
        return error, error
    distance, size = abs(reals.ball(result) - reference), abs(reference)
    least, most = size.abs_lower(), size.upper()
    if metric == "rel" and not result and least > 0:
        return 1.0, 1.0
    if metric == "ulp":
        least, most = spacing(format, least), spacing(format, most)
    elif metric == "abs":
        least = most = arb(1)
    low = (distance.abs_lower() / most).lower() if least > 0 else arb(0)
    return rounded_up(low), rounded_up(distance / least)


def _truncated(size: Real) -> Ball:
    """An exact number in the binade of a rational, or zero."""
    if not size:
        return arb(0)
    exponent = size.p.bit_length() - size.q.bit_length()
    return power_of_two(exponent - (size < fmpq(2) ** exponent))


class Meter:
    """Measures executions of one output, and remembers what matters of them."""

    def __init__(self, question: Question, output: Output, metric: str) -> None:
        self.question, self.output, self.metric = question, output, metric
        self.inputs, self.choices = question.variables(output)
        self.order = postorder(output.roots())
        self._expression = postorder([output.reference])
        self._needed = list(dict.fromkeys(output.roots()))
        self.cost = len(self.order) + 4 * len(self._expression)  # of one execution
        self.worst: Sample | None = None
        self.ceiling = -1.0  # no execution that was measured has a greater error
        self.has_unsettled = False
        self.special: dict[str, Sample] = {}
        self.by_binade: dict[Domain, tuple[float, int]] = {}  # the error, and the input's ordinal
        self.curve: list[tuple[float, float]] = []

    @property
    def floor(self) -> float:
        return self.worst.low if self.worst else 0.0

    def with_derived(
        self, columns: Columns, derived: Mapping[Term, Term], rows: int, *others: Term
    ) -> dict[Term, list[int]]:
        """The columns, with those of variables that are given as terms, and of `others`."""
        values = dict(columns)
        for term, definition in (*derived.items(), *zip(others, others, strict=True)):
            values = evaluate_columns(postorder([definition], values), values, rows, _no_function)
            values[term] = values[definition]
        return {term: values[term] for term in (*columns, *derived, *others)}

    def measure(self, columns: Columns, rows: int) -> list[Sample]:
        """`columns` holds the encodings of the inputs and choices."""
        values = evaluate_columns(self.order, columns, rows, _no_function)
        samples = []
        for row in range(rows):
            machine = {term: values[term][row] for term in self._needed}
            sample = self._sample(machine, {term: each[row] for term, each in columns.items()})
            self.ceiling = max(self.ceiling, sample.high)
            self.has_unsettled |= sample.low < 0 < sample.high
            if sample.kind:
                known = self.special.get(sample.kind, sample)
                self.special[sample.kind] = min(known, sample, key=self._from_zero)
            elif sample.low >= 0 and (self.worst is None or sample.low > self.worst.low):
                self.worst = sample
            samples.append(sample)
        return samples

    def _from_zero(self, sample: Sample) -> list[int]:
        """The special input that is nearest to zero shows where the trouble starts."""
        return [abs(ordinal_of(term.sort, sample.values[term])) for term in self.inputs]

    def chart(self, ordinals: Sequence[int], samples: Sequence[Sample]) -> None:
        """Note errors by the ordinal of the first input."""
        domain = self.question.domain(self.inputs[0])
        for ordinal, sample in zip(ordinals, samples, strict=True):
            binade = domain.binade(ordinal)
            if sample.low > self.by_binade.get(binade, (-1.0, 0))[0]:
                self.by_binade[binade] = sample.low, ordinal

    def _sample(self, machine: dict[Term, int], values: dict[Term, int]) -> Sample:
        output = self.output
        bits = None if machine[output.is_void] else machine[output.value]
        result = None if bits is None else reals.decoded(output.format, bits)
        sample = Sample(-1.0, math.inf, "", values, bits, None)
        for precision in () if machine[output.unfinished] else _PRECISIONS:
            with reals.precision(precision):
                try:
                    is_void = machine[output.reference_is_void]
                    reference = None if is_void else reals.evaluate(self._expression, machine)
                except UnsettledError:
                    continue
                sample = sample._replace(reference=reference)
                classes = _class_of(result), _class_of(reference)
                if classes != ("finite", "finite"):
                    kind = " for ".join(classes) if classes[0] != classes[1] else ""
                    return sample._replace(high=-1.0, kind=kind)
                if (
                    self.metric == "rel"
                    and result
                    and not isinstance(reference, arb)
                    and not reference
                ):
                    return sample._replace(high=-1.0, kind=NONZERO_FOR_ZERO)
                low, high = _error(self.metric, output.format, result, reference)
            sample = sample._replace(low=min(low, sys.float_info.max), high=high)
            if high <= max(low * (1 + _TIGHT), self.floor):
                break
        return sample


def _no_function(term: Term, key: tuple[int, ...]) -> int:
    raise UndecidedError(f"whether the result is poison depends on {term.data}")
