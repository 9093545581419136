"""Puts the elements of a counterexample back into their tensors."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from fpsem.checker.replay import Input, Shapes
from fpsem.explain.results import NamedValue
from fpsem.explain.spelling import spelled
from fpsem.ir.types import VectorType
from fpsem.outcomes.tensors import nested

_MOST_WHOLE = 64  # elements, for a tensor to be printed with them all


def inputs_of(shapes: Shapes) -> Iterator[NamedValue]:
    for each in shapes.inputs:
        name, type = f"%{each.name}", each.type
        if not isinstance(type, VectorType):
            yield NamedValue(name, str(type), *spelled(type, [each.elements.get((), 0)]))
        elif (type.count or 0) <= _MOST_WHOLE:
            shape = [size or 0 for size in type.shape]
            lanes = [each.elements.get(at, 0) for at in itertools.product(*map(range, shape))]
            words = [spelled(type.element, [lane])[0] for lane in lanes]
            yield NamedValue(name, str(type), nested(shape, iter(words)))
        else:
            yield from _elements(each, type)


def _elements(input: Input, type: VectorType) -> Iterator[NamedValue]:
    listed = sorted((at, lane) for at, lane in input.elements.items() if lane != 0)
    rest = "0, but for these:" if listed else "0"
    yield NamedValue(f"%{input.name}", str(type), rest)
    for at, lane in listed:
        name = f"%{input.name}[{','.join(map(str, at))}]"
        yield NamedValue(name, str(type.element), *spelled(type.element, [lane]), depth=1)
