"""Runs a function over whole tensors, by writing it out for the arguments that are given."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from fpsem import limits
from fpsem.deadline import Deadline
from fpsem.errors import InputError, UndecidedError, UnsupportedError
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Constant
from fpsem.ir.types import Type, VectorType
from fpsem.outcomes.arguments import format_value, parse_arguments, parse_given
from fpsem.semantics.tensors.expansion import expanded
from fpsem.semantics.tensors.scalars import Fixed
from fpsem.semantics.tensors.session import Session
from fpsem.spec.link import Program
from fpsem.spec.reading import Reading


def written_out(
    reading: Reading, program: Program, arguments: Sequence[object], deadline: Deadline
) -> tuple[Program, tuple[str, ...], bool]:
    """A program without parameters; the arguments as text; whether it has every outcome."""
    values = parse_arguments(program.entry, arguments, _parsed)
    probe = Session(reading, program.entry, deadline)
    lanes = itertools.chain(*(value.expanded() for value in values))
    shapes = itertools.chain(*(_shapes(value.type) for value in values))
    fixed = Fixed({})
    sizes: dict[tuple[int, int], int] = {}
    for number, shape in enumerate(shapes):
        sizes |= {(number, n): size for n, size in enumerate(shape) if (number, n) in probe.sizes}
        fixed.values.update(
            {(number, at): next(lanes) for at in itertools.product(*map(range, shape))}
        )
    session = Session(reading, program.entry, deadline, sizes=sizes)
    session.scalars.fixed = fixed
    try:
        found, is_all = expanded(session, program)
    except UndecidedError:
        deadline.check()
        found, is_all = expanded(session, program, in_order=True)
    return found, tuple(map(_text, values)), is_all


def _shapes(type: Type) -> Iterator[tuple[int, ...]]:
    if isinstance(type, VectorType):
        yield tuple(size or 0 for size in type.shape)
    elif members := getattr(type, "members", None):
        yield from itertools.chain(*map(_shapes, members))
    elif hasattr(type, "element"):
        raise UnsupportedError(f"an argument of the type {type} is not taken beside ops on tensors")
    else:
        yield ()


def _parsed(type: Type, value: object, role: str, _: str) -> Constant:
    """The brackets of a value give the sizes that its type leaves open."""
    if isinstance(type, VectorType):
        if type.count is None:
            found = _shape_of(value, len(type.shape))
            if not found or any(
                size not in (None, n) for size, n in zip(type.shape, found, strict=True)
            ):
                raise InputError(
                    f"{role}: give {type} with brackets for each axis, as in [[1, 2], [3, 4]]"
                )
            type = VectorType(found, type.element)
        if (type.count or 0) > limits.MAX_LANES:
            raise UnsupportedError(f"{role}: {type} has more than {limits.MAX_LANES} elements")
        if not type.count:
            return Constant(type, ())
    return parse_given(type, value, role)


def _shape_of(value: object, rank: int) -> tuple[int, ...] | None:
    if isinstance(value, str):
        stack: list[list[object]] = [[]]
        for token in re.findall(r"[\[\]<>]|[^\[\]<>,\s][^\[\]<>,]*", value):
            if token in "[<":
                stack.append([])
            elif len(stack) > 1:
                done = stack.pop() if token in "]>" else token
                stack[-1].append(done)
        value = stack[0][0] if len(stack) == len(stack[0]) == 1 else None
    level, shape = [value], []
    for _ in range(rank):
        lists = [list(x) for x in level if isinstance(x, Iterable) and not isinstance(x, str)]
        if len(lists) < len(level) or len(set(map(len, lists))) > 1:
            return None
        shape.append(len(lists[0]) if lists else 0)
        level = [*itertools.chain(*lists)]
    return tuple(shape)


def _text(value: Constant) -> str:
    type = value.type
    if not isinstance(type, VectorType):
        return format_value(value)
    words = (format_lane(type.element, lane) for lane in value.expanded())
    return nested([size or 0 for size in type.shape], words)


def nested(shape: Sequence[int], words: Iterator[str]) -> str:
    if not shape:
        return next(words)
    return f"[{', '.join(nested(shape[1:], words) for _ in range(shape[0]))}]"
