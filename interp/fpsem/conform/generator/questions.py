"""Which instructions and operands an op is tried on. Its examples supply types and attributes."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.generator.boundaries import boundaries
from fpsem.conform.generator.narrow import narrow_questions
from fpsem.conform.vectors import Form
from fpsem.ir.program import POISON, Constant, LaneValue, SubnormalMode
from fpsem.ir.types import FloatType, IntType, StructType, Type, lane_types, members_of
from fpsem.numerics.formats import FLOAT, FORMATS
from fpsem.solve.samples import random_value, special_values
from fpsem.spec.examples import Example, examples_of
from fpsem.spec.model import Op, Spec
from fpsem.spec.reading import Reading
from fpsem.spec.signature import bind, fits_signature, operand_patterns
from fpsem.spec.values import ROUNDING_NAMES, sort_of

Question = tuple[Form, tuple[Constant, ...]]

# For each dialect: its formats, each with the share of the boundaries that the quick level takes.
_SHARES = {
    "llvm": {
        "float": 1,
        "double": 0.5,
        "half": 0.4,
        "bfloat": 0.2,
        "x86_fp80": 0.15,
        "fp128": 0.15,
    },
    "arith": {"float": 0.6, "double": 0.3, "half": 0.2, "bfloat": 0.2},
    "math": {"float": 0.4, "double": 0.2},
    "c": {"float": 0.6, "double": 0.5, "x86_fp80": 0.2},
    "ieee": {"float": 0.6, "double": 0.3},
}
_OTHER_SHARES = {"float": 0.2}
_VARIANT_SHARE = 0.15  # for each value of an attribute, each flag and each mode
# A library function's vectors are long, with a set for each kind of library. The quick level is
# shipped, and takes fewer of them.
_LIBRARY_SHARE = 0.5
_UP_TO_A_SUBNORMAL = 0.12  # of the boundaries, without which a flushing mode shows nothing
_FLUSHING = (
    SubnormalMode("preserve-sign", "preserve-sign"),
    SubnormalMode("positive-zero", "ieee"),
)
_THOROUGH_RANDOM = 300
_THOROUGH_CROSSED = 300


class Level(NamedTuple):
    name: str = "quick"
    seed: int = 0


def has_vectors(spec: Spec, op: Op) -> bool:
    """The format holds neither pointers nor memory."""
    if spec.roles.get("memory") in op.traits:
        return False
    written = (str(each.get(key)) for each in op.examples[:1] for key in ("type", "types"))
    return not any("ptr" in text for text in written)


def questions_for(spec: Spec, op: Op, level: Level) -> list[Question]:
    if not has_vectors(spec, op):
        return []
    examples = [(form, e.arguments) for e in examples_of(op) for form in _forms_of(op, e)]
    questions = [*examples, *_poisoned(op, *examples[0])]
    is_long = level.name == "quick" and Oracle(Reading(spec)).consults("libm", *examples[0])
    for form, arguments, share in _variants(spec, op, examples):
        if is_long:
            share = max(share * _LIBRARY_SHARE, _UP_TO_A_SUBNORMAL * bool(form.subnormals))
        # Seeded by the form, so that a new op or type leaves the other vectors as they were.
        generator = random.Random(f"{level.seed} {form.to_json()}")
        questions += (
            (form, values) for values in _operands(op, form, arguments, share, level, generator)
        )
    questions += (
        (form, values)
        for form, values in narrow_questions(op.name, level.name != "quick")
        if fits_signature(op, form.operands, form.result)
    )
    return list(dict.fromkeys(questions))


def _poisoned(op: Op, form: Form, arguments: tuple[Constant, ...]) -> Iterator[Question]:
    """Poison as the first operand, and as each other if the op has guards of its own."""
    for position, value in enumerate(arguments if op.before else arguments[:1]):
        poison = Constant(value.type, (POISON,) * len(lane_types(value.type)))
        yield form, (*arguments[:position], poison, *arguments[position + 1 :])


def _forms_of(op: Op, example: Example) -> Iterator[Form]:
    instruction = example.instruction
    attributes = instruction.attributes
    form = Form(
        op.name,
        tuple(argument.type for argument in example.arguments),
        instruction.type,
        tuple(sorted(instruction.flags)),
        tuple(sorted(attributes.items())),
        example.function.subnormal_modes.get("default"),
    )
    if "constrained" not in op.traits:
        yield form
        return
    named = str(attributes.get("rounding", "dynamic"))
    for mode in ("nearest-even", "downward" if named == "dynamic" else named):
        yield form._replace(rounding=mode, status=attributes.get("exceptions") != "ignore")


def _with(form: Form, /, **changes: str) -> Form:
    return form._replace(attributes=tuple(sorted({**dict(form.attributes), **changes}.items())))


def _variants(
    spec: Spec, op: Op, examples: list[Question]
) -> Iterator[tuple[Form, tuple[Constant, ...], float]]:
    """Forms, each with the operands of the example that it comes from, and its share."""
    dialect = op.name.partition(".")[0]
    shares = _SHARES.get(dialect, _OTHER_SHARES)
    words = {name: each["values"] for name, each in op.attributes.items() if "values" in each}
    seen = set()
    for example, arguments in examples:
        if not example.operands:
            continue
        base = example._replace(flags=(), subnormals=None)
        base = _with(base, **{name: values[0] for name, values in words.items()})
        if any(name not in (*op.attributes, "rounding") for name, _ in base.attributes):
            continue
        if base.rounding:
            rounds = {"rounding": "dynamic"} if "rounding" in dict(base.attributes) else {}
            base = _with(base, exceptions="strict", **rounds) if base.status else base
            base = base._replace(rounding="nearest-even")
        for form, share in _retyped(op, base, shares):
            if (key := (form, _immediates(op, arguments))) in seen or not (
                form.status or not form.rounding
            ):
                continue
            seen.add(key)
            is_main = share == max(shares.values()) or not form.has_floats
            variants = list(_modified(spec, op, form, words)) if is_main and len(seen) < 3 else []
            share /= 4 if key[1] else 2 if form.rounding or words or len(seen) > 12 else 1
            if is_main or not form.rounding or share > _VARIANT_SHARE:
                yield form, arguments, share
            yield from ((variant, arguments, min(share, _VARIANT_SHARE)) for variant in variants)


def _immediates(op: Op, arguments: tuple[Constant, ...]) -> tuple[Constant, ...]:
    patterns = operand_patterns(op, len(arguments))
    fixed = (value for value, pattern in zip(arguments, patterns, strict=True) if len(pattern) > 1)
    return tuple(value for value in fixed if isinstance(value.type, IntType))


def _modified(spec: Spec, op: Op, form: Form, words: dict[str, list[str]]) -> Iterator[Form]:
    for name, values in words.items():
        yield from (_with(form, **{name: value}) for value in values[1:])
    if "rounding" in dict(form.attributes) and form.rounding:
        modes = [mode for mode in ROUNDING_NAMES if mode != form.rounding]
        yield from (form._replace(rounding=mode) for mode in modes)
    # An op that is like another shares its stages, which the other's vectors reach.
    ends = (form.operands[0], form.result)
    if (
        op.is_elementwise
        and all(isinstance(type, FloatType) for type in ends)
        and not op.like
        and len(op.rules) < 5
    ):
        if op.raises or (len(form.operands) > 1 and not op.attributes):
            flags = [flag for flag in op.flags if spec.flags[flag].kind == "value"]
            yield from (form._replace(flags=(flag,)) for flag in flags)
        if op.raises and "math" in op.traits and not form.rounding:
            yield from (form._replace(subnormals=mode) for mode in _FLUSHING)


def _retyped(op: Op, form: Form, shares: dict[str, float]) -> Iterator[tuple[Form, float]]:
    """The form in each format of its dialect. A conversion keeps its direction."""
    types = (*form.operands, *members_of(form.result))
    if not (op.is_elementwise and all(isinstance(type, IntType | FloatType) for type in types)):
        yield form, 0.1 if form.has_floats else 0
        return
    bound = bind(op, form.operands, form.result)
    floats = [name for name, type in bound.items() if isinstance(type, FloatType)]
    if not floats or not ({*floats} <= {"F", "G"} or len(bound) == 1):
        yield form, 0.2 if form.has_floats else 0.25 if op.like else 0.7
        return
    patterns = operand_patterns(op, len(form.operands))
    is_conversion = len(patterns) == len(op.results) == 1 and "I" in bound
    for names in itertools.permutations(shares, len(floats)):
        chosen = dict(bound)
        chosen.update(zip(floats, (FloatType(FORMATS[name]) for name in names), strict=True))
        if len(floats) == 2 and _direction(chosen) != _direction(bound):
            continue
        share = shares[names[0]] if len(names) == 1 else min(map(shares.__getitem__, names))
        for width in (32, 64) if is_conversion else (32,):
            if "I" in bound:
                chosen["I"] = IntType(width)
            operands = tuple(map(chosen.get, patterns, form.operands))
            members = tuple(map(chosen.get, op.results, members_of(form.result)))
            result = members[0] if isinstance(op.result, str) else StructType(members)
            is_second = is_conversion and width == 32 and shares[names[0]] < max(shares.values())
            if not is_second:
                yield form._replace(operands=operands, result=result), share


def _direction(bound: dict[str, Type]) -> int:
    first, second = (getattr(bound[name], "format", FLOAT).width for name in "FG")
    return (first > second) - (first < second)


def _operands(
    op: Op,
    form: Form,
    example: tuple[Constant, ...],
    share: float,
    level: Level,
    generator: random.Random,
) -> Iterator[tuple[Constant, ...]]:
    """Immediates, masks and indices stay as the example has them."""
    patterns = operand_patterns(op, len(form.operands))
    is_scalar = all(isinstance(type, IntType | FloatType) for type in form.operands)
    is_scalar &= op.is_elementwise
    places = [
        (position, index, lane)
        for position, type in enumerate(form.operands)
        for index, lane in enumerate(lane_types(type))
        if (len(patterns[position]) == 1 if is_scalar else isinstance(lane, FloatType))
    ]
    if not places or not share:
        return
    scalars = [lane for _, _, lane in places]
    points = boundaries(scalars, form.result) if is_scalar else []
    if level.name == "quick":
        points = points[: round(len(points) * share)]
        count = round(8 * share) if form.has_floats else 0
    else:
        count = round(_THOROUGH_RANDOM * share)
        if len(scalars) <= 3 and all(isinstance(lane, FloatType) for lane in scalars):
            pools = [special_values(getattr(lane, "format", FLOAT)) for lane in scalars]
            crossed = list(itertools.product(*pools))
            points += generator.sample(crossed, min(len(crossed), round(_THOROUGH_CROSSED * share)))
    points += (
        tuple(random_value(sort_of(lane), generator) for lane in scalars) for _ in range(count)
    )
    for point in points:
        lanes: list[list[LaneValue]] = [list(value.expanded()) for value in example]
        for (position, index, _), bits in zip(places, point, strict=True):
            lanes[position][index] = bits
        yield tuple(map(Constant, form.operands, map(tuple, lanes)))
