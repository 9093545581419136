"""What the spec allows one instruction to give."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fpsem.conform.generator.sets import Span, boxes_of
from fpsem.conform.vectors import (
    ANY,
    UB,
    UNMODELLED,
    Allowed,
    Form,
    Vector,
    encode_lane,
    encode_value,
)
from fpsem.errors import UndecidedError
from fpsem.ir.program import Constant, Function
from fpsem.ir.types import Scalar
from fpsem.outcomes.listing import setting_options
from fpsem.outcomes.reachable import joined
from fpsem.outcomes.survey import visible_terms
from fpsem.semantics.application import Application, Effect
from fpsem.semantics.choices import Chooser
from fpsem.semantics.environment import Environment
from fpsem.semantics.inputs import constant_lanes
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes
from fpsem.spec.watching import WatchedReading
from fpsem.terms.components import components
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import any_of
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE, TRUE, Term, fresh_variable, postorder, variables_of

_MAX_OUTCOMES = 64
_MAX_OPTIONS = 64
_POISON: Span = (-1, -1)
Row = tuple[frozenset[Span], ...]


class Expectation(NamedTuple):
    allows: Allowed
    rules: tuple[str, ...]


Changes = tuple[tuple[str, str], ...]


class _Run(NamedTuple):
    effect: Effect
    chooser: Chooser
    asked: set[str]  # policies that expressions read
    selecting: set[str]  # policies that rules were chosen by


class Oracle:
    """Expectations under one reading, and under those next to it."""

    def __init__(self, reading: Reading) -> None:
        self.spec = reading.spec
        self._base = reading
        self._readings: dict[Changes, WatchedReading] = {}

    def expect(self, form: Form, arguments: Sequence[Constant]) -> Expectation | None:
        """None if the allowed results cannot be listed."""
        return _expectation(form, self._run(form, arguments))

    def consults(self, policy: str, form: Form, arguments: Sequence[Constant]) -> bool:
        run = self._run(form, arguments)
        return policy in run.asked | run.selecting

    def vector(self, form: Form, arguments: Sequence[Constant]) -> Vector | None:
        run = self._run(form, arguments)
        base = _expectation(form, run)
        if base is None:
            return None
        readings: dict[str, Allowed | None] = {}
        rules: set[str] = set()

        def visit(changes: Changes, before: Expectation | None) -> None:
            other = self._run(form, arguments, changes)
            found = _expectation(form, other)
            rules.update(found.rules if found else ())
            if (found and found.allows) != (before and before.allows):
                readings["+".join(map("=".join, changes))] = found.allows if found else None
            # Some policies, such as the promises of an unknown library, matter only under another.
            if len(changes) == 1:
                for change in self._alternatives(other.asked - run.asked - run.selecting):
                    visit((*changes, change), found)

        for change in self._alternatives(self._relevant(form, arguments, run)):
            visit((change,), base)
        args = tuple(map(encode_value, arguments))
        return Vector(form, args, *base, readings, tuple(sorted(rules.difference(base.rules))))

    def _relevant(self, form: Form, arguments: Sequence[Constant], run: _Run) -> set[str]:
        """Most rules of other readings have a condition that these operands do not meet."""
        fired = {rule for rule, _ in run.effect.fired}
        every = self._run(form, arguments, selects_all=True).effect.fired
        if not fired.issuperset(rule for rule, _ in every):
            return run.asked | run.selecting
        return run.asked.union(*(rule.policy for rule in fired))

    def _alternatives(self, names: set[str]) -> Iterator[tuple[str, str]]:
        for name in sorted(names):
            for reading in self.spec.policies[name].readings:
                if reading != self._base.policies[name]:
                    yield name, reading

    def _run(
        self,
        form: Form,
        arguments: Sequence[Constant],
        changes: Changes = (),
        selects_all: bool = False,
    ) -> _Run:
        if changes not in self._readings:
            policies = {**self._base.policies, **dict(changes)}
            self._readings[changes] = WatchedReading(self.spec, self._base.profile, policies)
        reading, op = self._readings[changes], self.spec.ops[form.op]
        reading.restart(selects_all)
        # Only an undef operand has picks, and it does have several values.
        chooser = Chooser(lambda *_: TRUE)
        modes = {"default": form.subnormals} if form.subnormals else {}
        environment = Environment(Function(op.name, op.location, subnormal_modes=modes))
        flags, attributes = frozenset(form.flags), dict(form.attributes)
        effect = Application(reading, chooser, environment, flags, attributes, explain=True).run(
            op, [constant_lanes(value, chooser) for value in arguments], form.operands, form.result
        )
        return _Run(effect, chooser, reading.asked, reading.selecting)


def _expectation(form: Form, run: _Run) -> Expectation | None:
    effect = run.effect
    lanes = (*effect.lanes, *[Lane(effect.store.status)] * form.status)
    fired: dict[str, list[Term]] = {}
    for rule, condition in effect.fired:
        fired.setdefault(rule.id, []).append(condition)
    conditions = [effect.ub, effect.unmodelled, *map(any_of, fired.values())]
    terms = _settled([*itertools.chain(*lanes), *conditions], form.rounding)
    ub, unmodelled, *whens = terms[2 * len(lanes) :]
    lanes = tuple(Lane(*terms[2 * i : 2 * i + 2]) for i in range(len(lanes)))
    try:
        rules = tuple(itertools.compress(fired, map(_is_reached, whens)))
        if _can_hold(ub) or _can_hold(unmodelled):
            return Expectation((UB if _can_hold(ub) else UNMODELLED,), rules)
        return Expectation(_outcomes(lanes, form.lanes, run.chooser), rules)
    except UndecidedError:
        return None


def _settled(terms: list[Term], rounding: str | None) -> list[Term]:
    """Put in the rounding mode. A function that is unknown may give anything at a constant."""
    wanted = "rounding", rounding or "nearest-even"
    modes = {term: each[wanted] for term, each in setting_options(terms).items() if wanted in each}
    terms = substitute_all(terms, modes) if modes else terms
    calls = {t: fresh_variable(t.sort, "result") for t in postorder(terms) if t.op == "function"}
    return substitute_all(terms, calls) if calls else terms


def _can_hold(condition: Term) -> bool:
    if condition.op == "constant":
        return condition is TRUE
    # Two picks of an undef can differ, which no cutting into spans would show.
    distinct = Model({term: i % 2 for i, term in enumerate(variables_of([condition]))})
    return bool(distinct.evaluate(condition)) or ((1, 1),) in boxes_of([condition])


def _is_reached(condition: Term) -> bool:
    try:
        return _can_hold(condition)
    except UndecidedError:
        return False


def _outcomes(lanes: Lanes, types: Sequence[Scalar], chooser: Chooser) -> Allowed:
    groups = components(map(variables_of, lanes))
    options = [_rows([lanes[i] for i in group]) for group in groups]
    if math.prod(map(len, options)) > _MAX_OUTCOMES:
        raise UndecidedError("too many outcomes")
    positions = [i for group in groups for i in group]
    varies = [chooser.may_vary([lane]) is not FALSE for lane in lanes]
    outcomes = []
    for parts in itertools.product(*options):
        row = dict(zip(positions, itertools.chain(*parts), strict=True))
        outcomes.append(",".join(_text(type, row[i], varies[i]) for i, type in enumerate(types)))
    return tuple(sorted(outcomes))


def _rows(lanes: Sequence[Lane]) -> set[Row]:
    rows = {
        tuple(
            frozenset([_POISON if poison[0] else bits])
            for bits, poison in zip(box[::2], box[1::2], strict=True)
        )
        for box in boxes_of(visible_terms(lanes))
    }
    for position in range(len(lanes)):
        merged: dict[tuple[Row, Row], set[Span]] = {}
        for row in rows:
            merged.setdefault((row[:position], row[position + 1 :]), set()).update(row[position])
        rows = {(*left, _joined(spans), *right) for (left, right), spans in merged.items()}
    return rows


def _joined(spans: set[Span]) -> frozenset[Span]:
    return frozenset([*joined(spans - {_POISON}), *(spans & {_POISON})])


def _text(type: Scalar, spans: frozenset[Span], varies: bool) -> str:
    everything = (0, (1 << type.width) - 1)
    if len(spans) > _MAX_OPTIONS:
        raise UndecidedError("too many values")

    def word(span: Span) -> str:
        if span == _POISON:
            return "poison"
        if span == everything:
            return "undef" if varies else ANY
        return "..".join(encode_lane(type, end) for end in dict.fromkeys(span))

    return "|".join(map(word, sorted(spans)))
