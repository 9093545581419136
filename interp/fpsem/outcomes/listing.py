"""What final states amount to: the outcomes, as lines for a person to read."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from fpsem.errors import UndecidedError
from fpsem.ir.literals import format_lane
from fpsem.ir.program import POISON
from fpsem.ir.types import FloatType, IntType, Scalar, Type, VectorType, holds_pointers, lane_types
from fpsem.machine.state import End, State
from fpsem.machine.step import Machine
from fpsem.numerics.formats import STATUS_NAMES
from fpsem.outcomes.lane_sets import LaneSet, Row, bracketed, lane_text, merged, pieces, size
from fpsem.outcomes.reachable import Ranges, reachable
from fpsem.outcomes.results import Outcome
from fpsem.outcomes.survey import Survey
from fpsem.records import NamedTuple, evolve
from fpsem.semantics.environment import read_setting
from fpsem.semantics.store import Store
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.logic import all_of, and_, equal, not_
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE, TRUE, Term, constant, fresh_variable, postorder, variables_of

if TYPE_CHECKING:
    from fpsem.outcomes.leftovers import Leftover
    from fpsem.outcomes.memory import Cell
    from fpsem.outcomes.names import Names

END_WORDS = {
    End.RETURNED: "returns",
    End.UB: "undefined behaviour",
    End.NEVER_RETURNS: "never returns",
    End.CUT_OFF: "cut off by the bound on loops and recursion",
    End.UNMODELLED: "leaves what the spec describes",
}
# Beyond this many combinations, settings are named but their outcomes are not told apart.
_MAX_ENVIRONMENTS = 128
# Any call may be the last, and a loop makes many.
_CALLS_TOLD_APART = 8
_CALLEES = "what a callee does to memory"

Settings = tuple[tuple[str, str], ...]  # each setting's name and option


def describe_outcomes(
    machine: Machine,
    states: Sequence[State],
    names: Names | None = None,
    cells: Sequence[Cell] | None = None,
) -> list[str]:
    return [str(outcome) for outcome in outcomes_of(machine, states, names, cells)]


class _Context(NamedTuple):
    """All of an outcome but its lanes."""

    end: End
    cause: str | None
    calls: tuple[tuple[str, tuple[Type, ...]], ...]
    statuses: tuple[int, ...]  # before each call, and at the end
    depends_on: tuple[str, ...]
    exact: bool
    leftovers: tuple[Leftover, ...]
    is_widened: bool  # so no member is known to occur


def outcomes_of(
    machine: Machine,
    states: Sequence[State],
    names: Names | None = None,
    cells: Sequence[Cell] | None = None,
) -> list[Outcome]:
    """Values first, and then the other ways to end.

    With `names`, they tell what is left in `cells`, or by default in all that may be written.
    """
    survey = Survey(machine)
    states = sorted(map(_observable, states), key=lambda state: state.end is not End.RETURNED)
    stuck = [len(state.events) for state in states if state.end is End.NEVER_RETURNS]
    states = [
        state
        for state in states
        if state.end is not End.NEVER_RETURNS or len(state.events) <= _CALLS_TOLD_APART
    ]
    left: list[tuple[Leftover, ...]] = [()] * len(states)
    if names:
        from fpsem.outcomes.leftovers import with_leftovers

        found_left = [with_leftovers(machine, names, state, cells) for state in states]
        states, left = [each[0] for each in found_left], [each[1] for each in found_left]
    environments = _environments(states)
    needs: dict[Outcome, list[Settings]] = {}
    for settings, values in environments.items():
        rows: dict[_Context, list[Row]] = {}
        for state, leftovers in zip(states, left, strict=True):
            for context, found in _surveyed(survey, state, values, leftovers):
                rows.setdefault(context, []).extend(found)
        for context, found in rows.items():
            for row in merged(found):
                machine.engines.deadline.check()
                for outcome in _outcomes(
                    context, machine.executor.program.entry.result, row, names
                ):
                    if context.is_widened:
                        outcome = evolve(outcome, witness=None, bits=(), count=None)
                    needs.setdefault(outcome, []).append(settings)
    outcomes = [
        evolve(outcome, when=_when(set(settings), list(environments)))
        for outcome, settings in needs.items()
        if not (outcome.kind == "poison" and outcome.varies)
        or needs.get(evolve(outcome, varies=False)) != settings
    ]
    if max(stuck, default=0) > _CALLS_TOLD_APART:
        text = f"never returns from a call after the first {_CALLS_TOLD_APART}"
        outcomes.append(Outcome("never-returns", text, exact=False))
    return sorted(outcomes, key=lambda outcome: outcome.kind not in ("value", "poison"))


def _observable(state: State) -> State:
    """After UB nothing counts, and after a cut-off nothing is known."""
    if state.end in (End.RETURNED, End.NEVER_RETURNS):
        return state
    return state._replace(events=(), store=Store.initial())


def _terms(state: State) -> list[Term]:
    """The condition, the status flags, and the two terms of each lane."""
    return [state.condition, *state.statuses, *itertools.chain(*state.visible_lanes)]


def setting_options(terms: Iterable[Term]) -> dict[Term, dict[tuple[str, str], Term]]:
    """For each variable that selects a setting, a value for each of its names and options."""
    options: dict[Term, dict[tuple[str, str], Term]] = {}
    for selector in (term for term in variables_of(terms) if read_setting(term, 0)):
        named = options[selector] = {}
        for value in range(1 << selector.width):
            if setting := read_setting(selector, value):
                named.setdefault(setting, constant(selector.sort, value))
    return options


def _environments(states: Sequence[State]) -> dict[Settings, dict[Term, Term]]:
    options = setting_options(term for state in states for term in _terms(state))
    if math.prod(map(len, options.values())) > _MAX_ENVIRONMENTS:
        return {(): {}}
    return {
        chosen: {term: options[term][each] for term, each in zip(options, chosen, strict=True)}
        for chosen in itertools.product(*options.values())
    }


def _surveyed(
    survey: Survey, state: State, settings: dict[Term, Term], leftovers: tuple[Leftover, ...]
) -> Iterator[tuple[_Context, list[Row]]]:
    condition, *terms = substitute_all(_terms(state), dict(settings))
    statuses, terms = terms[: len(state.events) + 1], terms[len(state.events) + 1 :]
    lanes = tuple(map(Lane, terms[::2], terms[1::2]))
    if settings or any(status.op != "constant" for status in statuses):
        raised = reachable(survey.engines, condition, statuses)
    else:
        raised = {tuple(status.data for status in statuses)}
    if raised is None:
        raise UndecidedError("the status flags have too many combinations to list")
    calls = tuple((event.callee, event.types) for event in state.events)
    outside = _outside_influences([condition, *statuses, *terms])
    surveyed = tuple(map(_widened, lanes)) if state.store.memory else lanes
    is_widened = surveyed != lanes
    if any(None in each.types for each in leftovers) and _CALLEES not in outside:
        outside += (_CALLEES,)
    results = len(lane_types(survey.machine.executor.program.entry.result)) if state.result else 0
    for flags in sorted(raised):
        same = (
            equal(term, constant(term.sort, v)) for term, v in zip(statuses, flags, strict=True)
        )
        for part, seen in _by_use(survey, and_(condition, all_of(same)), surveyed, results):
            rows, exact = survey.rows(part, seen)
            end = state.end or End.CUT_OFF
            yield (
                _Context(
                    end,
                    _cause(state),
                    calls,
                    flags,
                    outside,
                    exact and not is_widened,
                    leftovers,
                    is_widened,
                ),
                rows,
            )


def _widened(lane: Lane) -> Lane:
    """Anything, if it reads bytes that are unknown: to list what those give takes far too long."""
    symbols = (term.data for term in postorder(lane) if term.op == "function")
    if not any(symbol.kind == "memory" and symbol.sorts[-1] == 8 for symbol in symbols):
        return lane
    return Lane(fresh_variable(lane.term.sort, "any"), fresh_variable(1, "any"))


def _by_use(
    survey: Survey, condition: Term, lanes: Lanes, results: int
) -> Iterator[tuple[Term, Lanes]]:
    """Part the executions in which a scalar result has one value from those where it may not."""
    varies = survey.machine.chooser.may_vary(lanes[-1:]) if results == 1 else FALSE
    if varies.op == "constant":
        yield condition, lanes
        return
    for side, truth in ((not_(varies), FALSE), (varies, TRUE)):
        if survey.engines.satisfy(and_(condition, side)) is not None:
            result = Lane(*substitute_all(lanes[-1], {varies: truth}))
            yield and_(condition, side), (*lanes[:-1], result)


def _outside_influences(terms: list[Term]) -> tuple[str, ...]:
    names = []
    for symbol in (term.data for term in postorder(terms) if term.op in ("function", "variable")):
        whole = symbol._replace(lane=0, aspect="")
        if symbol.kind == "setting":
            names.append(f"the {whole}")
        elif symbol.kind in ("function", "callee"):
            names.append(f"the unknown function {whole}")
        elif symbol.kind == "question":
            names.append(f"whether {symbol.name}")
        elif symbol.kind == "memory" and symbol.name == "address":
            names.append("where a local lies")
        elif symbol.kind == "memory":
            names.append(_CALLEES if symbol.number else "memory that was not given")
        elif symbol.kind == "call" and len(symbol.sorts) > 1:
            names.append(_CALLEES)
        elif symbol.kind == "call" and symbol.sorts:
            names.append(f"the result of {whole}")
    return tuple(dict.fromkeys(names))


def _cause(state: State) -> str | None:
    step = state.last
    if step is None or state.end in (End.RETURNED, End.NEVER_RETURNS):
        return None
    word = "ub" if state.end is End.UB else "unmodelled"
    rules = dict.fromkeys(rule.id for rule, _ in step.fired if rule.gives.text == word)
    return f"{', '.join(rules)} at line {step.location.line}".lstrip()


def _when(needed: set[Settings], every: list[Settings]) -> tuple[str, ...]:
    """Options of the first setting that need the same of the others are named together."""
    if len(needed) == len(every):
        return ()
    rests = list(dict.fromkeys(settings[1:] for settings in every))
    firsts = list(dict.fromkeys(settings[0] for settings in every))
    options: dict[tuple[str, ...], list[str]] = {}
    for first in firsts:
        if remaining := {settings[1:] for settings in needed if settings[0] == first}:
            options.setdefault(_when(remaining, rests), []).append(first[1])
    phrases: list[str] = []
    for others, named in options.items():
        own = f"{firsts[0][0]} = {' or '.join(named)}"
        if len(named) == len(firsts):
            return others
        phrases += [f"{own} and {other}" for other in others] or [own]
    return tuple(phrases)


def flag_names(status: int) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(STATUS_NAMES) if status >> bit & 1)


def call_text(callee: str, arguments: Iterable[str], status: int) -> str:
    raised = f" with {', '.join(flag_names(status))} raised" if status else ""
    return f"@{callee}({', '.join(arguments)}){raised}"


def _outcomes(context: _Context, type: Type, row: Row, names: Names | None) -> Iterator[Outcome]:
    """One for each piece of a scalar result, and otherwise one in all."""
    rest, spell = iter(row), names.lanes if names else lane_text

    def text(type: Type) -> str:
        return bracketed(type, (spell(scalar, next(rest)) for scalar in lane_types(type)))

    calls = tuple(
        call_text(callee, map(text, types), status)
        for (callee, types), status in zip(context.calls, context.statuses, strict=False)
    )
    leaves = tuple(each.text(names, rest) for each in context.leftovers) if names else ()
    result = tuple(rest)
    sent = row[: len(row) - len(result)]
    base = Outcome(
        "value",
        "",
        exact=context.exact and not any(lane.parts for lane in sent),
        calls=calls,
        raises=flag_names(context.statuses[-1]),
        depends_on=context.depends_on,
        cause=context.cause,
        leaves=leaves,
    )
    if context.end is not End.RETURNED:
        yield evolve(base, kind=context.end.value.replace(" ", "-"), text=END_WORDS[context.end])
    elif isinstance(type, IntType | FloatType):
        yield from _scalar_outcomes(evolve(base, varies=result[0].varies), type, result[0])
    elif names and holds_pointers(type):
        words = bracketed(type, map(spell, lane_types(type), result))
        is_one = all(size(lane.ranges) + lane.poison == 1 and not lane.parts for lane in result)
        kind = "poison" if words == POISON.value else "value"
        exact = base.exact and "some pointer" not in words
        yield evolve(base, kind=kind, text=words, witness=words if is_one else None, exact=exact)
    else:
        yield _aggregate_outcome(base, type, result, context.exact)


def _scalar_outcomes(base: Outcome, type: Scalar, lane: LaneSet) -> Iterator[Outcome]:
    for piece in pieces(type, lane):
        yield evolve(
            base,
            text=piece.text,
            witness=_witness(type, LaneSet(piece.ranges)),
            bits=(_bits(type, piece.ranges),),
            count=size(piece.ranges) if piece.exact else None,
            exact=base.exact and piece.exact,
        )
    if lane.poison:
        word = POISON.value
        yield evolve(base, kind=word, text=word, witness=word, bits=((word,),), count=1)


def _aggregate_outcome(base: Outcome, type: Type, row: Row, independent: bool) -> Outcome:
    scalars = lane_types(type)
    words = list(map(lane_text, scalars, row))
    text = bracketed(type, iter(words))
    if isinstance(type, VectorType) and len(set(words)) == 1 < len(words) and len(text) > 60:
        text = f"<{words[0]} in each of {len(words)} lanes>"
    witnesses = [word for word in map(_witness, scalars, row) if word]
    exact = independent and not any(lane.parts for lane in row)
    is_poison = bool(row) and all(lane == LaneSet(poison=True) for lane in row)
    # Members of lanes that are tied together need not occur together.
    has_witness = independent and len(witnesses) == len(row)
    return evolve(
        base,
        kind="poison" if is_poison else "value",
        text=text if independent or not row else f"{text}, perhaps not in every combination",
        witness=bracketed(type, iter(witnesses)) if has_witness else None,
        bits=tuple(
            _bits(scalar, lane.ranges) + ("poison",) * lane.poison
            for scalar, lane in zip(scalars, row, strict=True)
        ),
        count=math.prod(size(lane.ranges) + lane.poison for lane in row) if exact else None,
        exact=base.exact and exact,
        varies=any(lane.varies for lane in row),
    )


def _witness(type: Scalar, lane: LaneSet) -> str | None:
    members = [low for low, _ in lane.ranges[:1]] + [part.witness for part in lane.parts]
    for member in (*members, POISON if lane.poison else None):
        if member is not None:
            return format_lane(type, member)
    return None


def _bits(type: Scalar, ranges: Ranges) -> tuple[str, ...]:
    stored = type.format.to_storage if isinstance(type, FloatType) else int
    digits = f"#0{2 + (type.storage_width + 3) // 4}x"
    return tuple(
        "..".join(format(stored(end), digits) for end in dict.fromkeys(span)) for span in ranges
    )
