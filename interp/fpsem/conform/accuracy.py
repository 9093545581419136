"""The worst error of each library function, in units in the last place."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.judge import Replies, question_of
from fpsem.conform.report import WorstError
from fpsem.conform.vectors import Form, Vector, decode_lane
from fpsem.ir.program import Constant
from fpsem.ir.types import FloatType
from fpsem.numerics.arithmetic import convert, to_fraction
from fpsem.numerics.formats import Format, Rounding, ieee_format
from fpsem.spec.reading import Reading

_EXTRA_BITS = 24
_LARGEST_ERROR = 10**30  # so that it fits a JSON number


def worst_errors(vectors: Sequence[Vector], replies: Replies, reading: Reading) -> list[WorstError]:
    """Over the finite answers to finite true values, for the ops that the `libm` policy governs."""
    oracle = Oracle(reading.with_policies({"libm": "rounded"}))
    governed = {v.form for v in vectors if any(name.startswith("libm=") for name in v.readings)}
    errors: dict[tuple[str, str], list[tuple[Fraction, Vector]]] = {}
    for vector in vectors:
        form, reply = vector.form, replies.get(vector.key)
        if form in governed and isinstance(reply, str) and not form.modifiers:
            error = _error(oracle, vector, reply)
            if error is not None:
                errors.setdefault((form.op, str(form.result)), []).append((error, vector))
    found = []
    for (op, type), measured in sorted(errors.items()):
        error, vector = max(measured, key=lambda entry: entry[0])
        ulps = round(float(min(error, Fraction(_LARGEST_ERROR))), 3)
        found.append(WorstError(op, type, ulps, question_of(vector), len(measured)))
    return found


def _is_finite(format: Format, bits: int) -> bool:
    return format.magnitude(bits) <= format.largest


def _error(oracle: Oracle, vector: Vector, reply: str) -> Fraction | None:
    """The true value is the op's result in a much wider format."""
    type = vector.form.result
    if not isinstance(type, FloatType) or set(vector.form.operands) != {type}:
        return None
    format = type.format
    wide = FloatType(ieee_format(format.exponent_bits + 2, format.fraction_bits + _EXTRA_BITS))
    arguments = [
        Constant(wide, (convert(format, wide.format, lane, Rounding.NEAREST_EVEN)[0],))
        for value in vector.arguments
        if isinstance(lane := value.lanes[0], int)
    ]
    given = decode_lane(type, reply)
    if len(arguments) < len(vector.args) or not (
        isinstance(given, int) and _is_finite(format, given)
    ):
        return None
    found = oracle.expect(Form(vector.form.op, (wide,) * len(arguments), wide), arguments)
    if found is None or len(found.allows) != 1 or not found.allows[0].isalnum():
        return None
    bits = int(found.allows[0], 16)
    if not _is_finite(wide.format, bits):
        return None
    exponent = (wide.format.magnitude(bits) >> wide.format.fraction_bits) - wide.format.bias
    exponent = min(max(exponent, format.min_exponent), format.max_exponent)
    distance = abs(to_fraction(format, given) - to_fraction(wide.format, bits))
    return distance / Fraction(2) ** (exponent - format.fraction_bits)
