"""Replays a sample on the machine, which shares no control flow with the encoder, and spells it."""

from __future__ import annotations

import math

from flint import arb

from fpsem.checker.prove import engines_for
from fpsem.deadline import Deadline
from fpsem.errors import InternalError
from fpsem.explain.results import NamedValue
from fpsem.explain.spelling import spelled
from fpsem.ir.program import Constant
from fpsem.machine.explore import explore
from fpsem.machine.state import behaviour_of
from fpsem.machine.step import Machine
from fpsem.numerics.text import format_decimal
from fpsem.studies.accuracy import reals
from fpsem.studies.accuracy.measuring import Meter, Sample
from fpsem.studies.accuracy.results import AccuracyWitness
from fpsem.terms import floats
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import and_, equal, not_, or_
from fpsem.terms.term import FALSE, constant

_REPLAY_SECONDS = 20


def witness_of(meter: Meter, sample: Sample) -> AccuracyWitness:
    question, format = meter.question, meter.output.format
    parameters = question.goal.source.entry.parameters
    unread = {term: domain.encoding(domain.clamp(0)) for term, domain in question.domains.items()}
    values = unread | sample.values
    arguments = [
        Constant(parameter.type, tuple(values[lane.term] for lane in lanes))
        for parameter, lanes in zip(parameters, question.arguments, strict=True)
    ]
    _replay(meter, sample, arguments)
    return AccuracyWitness(
        tuple(
            NamedValue(f"%{parameter.name}", str(value.type), *spelled(value.type, value.lanes))
            for parameter, value in zip(parameters, arguments, strict=True)
        ),
        "poison" if sample.result is None else format_decimal(format, sample.result),
        _reference_text(sample, math.ceil(format.precision * math.log10(2)) + 5),
        meter.output.lane,
        sample.kind,
    )


def _reference_text(sample: Sample, digits: int) -> str:
    if sample.reference is None or isinstance(sample.reference, float):
        return "poison" if sample.reference is None else repr(sample.reference)
    with reals.precision(4 * digits + 32):
        text = str(arb(sample.reference).mid().str(digits, radius=False))
    significand, marker, exponent = text.partition("e")
    if "." in significand:
        significand = significand.rstrip("0")
    return significand + "0" * significand.endswith(".") + marker + exponent


def _replay(meter: Meter, sample: Sample, arguments: list[Constant]) -> None:
    question, output = meter.question, meter.output
    engines = engines_for(question.goal.reading, Deadline(_REPLAY_SECONDS))
    settings = Model({t: v for t, v in sample.values.items() if t.data.kind == "setting"})
    machine = Machine(
        question.goal.reading, question.goal.target, engines, question.world, settings
    )
    behaviour = behaviour_of(explore(machine, arguments), machine.chooser)
    gives = behaviour.ub if sample.result is None else FALSE
    if returned := behaviour.observations.get(None):
        lane = returned.lanes[output.lane]
        agrees = lane.poison
        if sample.result is not None:
            wanted = constant(output.format, sample.result)
            both_nan = and_(floats.is_nan(lane.term), floats.is_nan(wanted))
            is_equal = or_(floats.equal(lane.term, wanted), equal(lane.term, wanted))
            agrees = and_(not_(lane.poison), or_(both_nan, is_equal))
        gives = or_(gives, and_(returned.happens, agrees))
    # Most often the machine's choices are the encoder's, one for one.
    chosen = {origin: sample.values.get(t, 0) for t, origin in question.chooser.origins.items()}
    alike = Model({term: chosen.get(origin, 0) for term, origin in machine.chooser.origins.items()})
    if not alike.evaluate(gives) and engines.satisfy(gives) is None:
        raise InternalError("the worst input did not replay", question.goal.target.entry.location)
