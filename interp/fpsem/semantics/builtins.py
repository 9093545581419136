"""The names that a rule may use. `docs/spec-language.md` lists them for people.

None of them knows an op. Each takes the application first, whether or not it needs it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, Protocol

from fpsem.ir.program import Attribute
from fpsem.ir.types import (
    StructType,
    Type,
    VectorType,
)
from fpsem.semantics.choices import Chooser
from fpsem.semantics.pure_builtins import PURE, format_of, mode_of, type_of
from fpsem.spec.expression import Callee
from fpsem.spec.model import Op
from fpsem.spec.reading import Reading
from fpsem.spec.values import (
    POISON,
    Lane,
    Lanes,
    merge,
    scalar_of,
    sort_of,
    term_of,
    to_lane,
)
from fpsem.terms import floats
from fpsem.terms.rewrite import function
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Sort, SortError, Term


class Application(Protocol):
    """The part of `application.Application` that the functions below use."""

    reading: Reading
    chooser: Chooser
    op: Op | None
    staged: Sequence[Lanes]

    def evaluate(
        self, op: Op, operands: Sequence[Lanes], operand_types: tuple[Type, ...], result_type: Type
    ) -> Lanes: ...
    @property
    def operands(self) -> Sequence[Lane]: ...
    def vary(self, sort: Sort) -> Term: ...
    def aside(self, attributes: Mapping[str, Attribute]) -> Application: ...


def _fold(application: Application, combine: Callee, items: list[Any]) -> Any:
    return reduce(lambda total, item: combine(application, total, item), items)


def _either(application: Application, *options: Any) -> Any:
    options = application.chooser.in_order(tuple(dict.fromkeys(options)), application.operands)
    return reduce(lambda rest, option: merge(application.vary(1), option, rest), options)


def _lane(value: Any) -> Lane:
    return to_lane(value, term_of(value).sort)


def _varies(application: Application, value: Any) -> Term:
    return application.chooser.varies(_lane(value))


def _picked_apart(application: Application, lanes: list[Any], indices: list[int]) -> list[Any]:
    """The first copies of the lanes are one use of the value, the second another, and so on."""
    uses: list[dict[Term, Term]] = []
    counts: Counter[int] = Counter()
    result = []
    for index in indices:
        copies = counts[index]
        counts[index] += 1
        if index < 0 or not copies:
            result.append(POISON if index < 0 else lanes[index])
            continue
        uses += [{} for _ in range(copies - len(uses))]
        result += application.chooser.pick_again([_lane(lanes[index])], uses[copies - 1])
    return result


def _apply_as(application: Application, type: Type, name: str, *values: Any) -> Any:
    """Another op, with this instruction's flags and attributes. A list is a vector."""
    op = application.reading.spec.ops.named(name)
    operands = [tuple(map(_lane, each if isinstance(each, list) else [each])) for each in values]
    types: list[Type] = []
    for value, lanes in zip(values, operands, strict=True):
        scalar = scalar_of(lanes[0].term.sort)
        types.append(VectorType((len(lanes),), scalar) if isinstance(value, list) else scalar)
    if op.is_elementwise and any(isinstance(value, list) for value in values):
        raise SortError(f"{name} is elementwise, so apply it to one lane at a time")
    result = application.evaluate(op, operands, tuple(types), type)
    return result[0] if isinstance(op.result, str) and len(result) == 1 else list(result)


def _apply_on(
    application: Application, types: list[Type], name: str, values: list[Any], results: list[Type]
) -> list[Lane]:
    """Another op on scalars of these types: the way to pass a pointer, or to get two results."""
    operands = [(to_lane(x, sort_of(type)),) for x, type in zip(values, types, strict=True)]
    op = application.reading.spec.ops.named(name)
    return list(application.evaluate(op, operands, tuple(types), StructType(tuple(results))))


def _reapplied(application: Application, value: Any, wide: Type, attributes: list[Any]) -> Lane:
    """For a result stage: this scalar op again, without flags, at a wider type."""
    assert application.op is not None
    narrow, nearest = format_of(value), mode_of("nearest-even")
    terms = [term_of(lane) for (lane,) in application.staged]
    terms = [floats.convert(t, format_of(wide), nearest) if t.sort is narrow else t for t in terms]
    again = application.aside(dict(map(tuple, attributes)))
    types = tuple(scalar_of(term.sort) for term in terms)
    return again.evaluate(application.op, [(Lane(term),) for term in terms], types, wide)[0]


def _is_static(application: Application, value: Any) -> bool:
    application.chooser.has_asked_for_constants = True
    return term_of(value).op == "constant"


def _open_question(application: Application, whether: str, arguments: list[Any]) -> Term:
    chooser = application.chooser
    chooser.open_questions.append(whether)
    if chooser.presumed_answer is not None:
        return chooser.presumed_answer
    return function(Symbol("question", whether), 1, tuple(map(term_of, arguments)))


def _policy(application: Application, name: str) -> Any:
    policy = application.reading.spec.policies.named(name)
    value = application.reading.policies[name]
    return value.split(",") if policy.form == "several" else value


_CONTEXTUAL: dict[str, Callee] = {
    "fold": _fold,
    "apply": lambda application, name, *values: _apply_as(
        application, type_of(values[0]), name, *values
    ),
    "apply_as": _apply_as,
    "apply_on": _apply_on,
    "reapplied": _reapplied,
    "is_static": _is_static,
    "is_step": lambda application: application.depth > 1,
    # The instruction.
    "declares_raises": lambda application: application.op.raises is not None,
    "policy": _policy,
    "flag": lambda application, name: (
        application.reading.spec.flags.named(name).name in application.flags
    ),
    "trait": lambda application, name: (
        application.reading.spec.traits.named(name).name in application.op.traits
    ),
    "instruction_trait": lambda application, name: (
        application.reading.spec.traits.named(name).name in application.outermost.traits
    ),
    "attribute": lambda application, name, default=None: application.attribute(name, default),
    "dynamic_rounding": lambda application: application.environment.rounding(application.store),
    "subnormal_mode": lambda application, subject, direction: (
        application.environment.subnormal_mode(format_of(subject), direction, application.store)
    ),
    # Nondeterminism.
    "undef": lambda application, type: application.chooser.pick(sort_of(type), application.rule_id),
    "choose": lambda application, type: application.chooser.choice(
        sort_of(type), application.rule_id
    ),
    "vary": lambda application, type: application.vary(sort_of(type)),
    "either": _either,
    "open_question": _open_question,
    "varies": _varies,
    "picked_apart": _picked_apart,
    "fixed": lambda application, value: application.chooser.fix(
        [_lane(value)], application.rule_id, application.fixed_picks
    )[0],
    "settled": lambda application, value: application.chooser.settle([_lane(value)])[0],
}


def _ignoring_application(builtin: Callable[..., Any]) -> Callee:
    return lambda application, *arguments: builtin(*arguments)


BUILTINS: dict[str, Callee] = {
    **{name: _ignoring_application(builtin) for name, builtin in PURE.items()},
    **_CONTEXTUAL,
}
