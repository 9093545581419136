"""Matches an instruction's types against its op's signature, and lays out elementwise lanes.

In a signature F, G and H stand for float types, I, J and K for integer types, P and Q for pointers,
and T and U for any scalar. `vector F` is a vector of F, and `any A` a value of any type.
"""

from __future__ import annotations

import itertools
import math
import re
from functools import lru_cache

from fpsem.ir.types import (
    VOID,
    FloatType,
    IntType,
    PointerType,
    Scalar,
    StructType,
    Type,
    VectorType,
    lane_types,
)
from fpsem.records import NamedTuple
from fpsem.spec.model import Op

_KINDS = {
    **dict.fromkeys("FGH", (FloatType,)),
    **dict.fromkeys("IJK", (IntType,)),
    **dict.fromkeys("PQ", (PointerType,)),
    **dict.fromkeys("TU", (FloatType, IntType, PointerType)),
}


class SignatureError(Exception):
    """The types do not fit."""


class Element(NamedTuple):
    """One evaluation of an elementwise op: a lane of each operand, giving one of each result."""

    operands: tuple[int, ...]
    results: tuple[int, ...]
    operand_types: tuple[Type, ...]
    result_type: Type


def type_variables(op_operands: dict[str, str], result: str | list[str]) -> list[str]:
    patterns = [*op_operands.values(), *([result] if isinstance(result, str) else result)]
    names = [pattern.rpartition(" ")[2] for pattern in patterns]
    return [name for name in dict.fromkeys(names) if re.fullmatch("[A-Z]", name)]


def operand_patterns(op: Op, count: int) -> list[str]:
    """A last operand written `*name` stands for any number of them."""
    patterns = list(op.operands.values())
    if any(name.startswith("*") for name in op.operands) and count >= len(patterns) - 1:
        return patterns[:-1] + patterns[-1:] * (count - len(patterns) + 1)
    if count != len(patterns):
        raise SignatureError(f"{op.name} takes {len(patterns)} operands, not {count}")
    return patterns


def _match(pattern: str, type: Type, bound: dict[str, Type]) -> bool:
    shape, _, name = pattern.rpartition(" ")
    if shape == "vector":
        return isinstance(type, VectorType) and _match(name, type.element, bound)
    if shape == "any":
        return name == "_" or bound.setdefault(name, type) == type
    if name in _KINDS:
        return isinstance(type, _KINDS[name]) and bound.setdefault(name, type) == type
    return str(type) == name


def _results(op: Op, result_type: Type) -> list[tuple[str, Type]]:
    if isinstance(op.result, str):
        if op.is_elementwise and result_type == VOID:  # it has no lane at which to match
            raise SignatureError(f"{op.name} gives a result")
        return [(op.result, result_type)]
    if not isinstance(result_type, StructType) or len(result_type.members) != len(op.result):
        raise SignatureError(f"{op.name} gives {len(op.result)} results, not {result_type}")
    return list(zip(op.result, result_type.members, strict=True))


@lru_cache(maxsize=4096)
def bind(op: Op, operand_types: tuple[Type, ...], result_type: Type) -> dict[str, Type]:
    """The type variables' values. For an elementwise op, pass the types of one `Element`."""
    bound: dict[str, Type] = {}
    pairs = zip(operand_patterns(op, len(operand_types)), operand_types, strict=True)
    if not all(
        _match(pattern, type, bound) for pattern, type in [*pairs, *_results(op, result_type)]
    ):
        expected = op.result if isinstance(op.result, str) else f"{{ {', '.join(op.result)} }}"
        raise SignatureError(
            f"{op.name} has the type ({', '.join(op.operands.values())}) -> {expected}, "
            f"not ({', '.join(map(str, operand_types))}) -> {result_type}"
        )
    return bound


def _broadcast(operand: Type, result: Type, count: int) -> list[int]:
    """For each of the result's lanes, the operand's lane."""
    if isinstance(operand, Scalar):
        return [0] * count
    if operand == result and not isinstance(operand, VectorType):
        return list(range(count))
    if isinstance(operand, VectorType) and isinstance(result, VectorType):
        if operand.shape == result.shape:
            return list(range(count))
        if operand.count == 1:
            return [0] * count
        sizes = [size or 1 for size in operand.shape]
        pairs = list(zip(sizes, result.shape, strict=False))
        if len(sizes) == len(result.shape) and all(size in (1, full) for size, full in pairs):
            steps = [math.prod(sizes[i + 1 :]) * (size > 1) for i, size in enumerate(sizes)]
            positions = itertools.product(*(range(size or 1) for size in result.shape))
            return [sum(map(math.prod, zip(steps, at, strict=True))) for at in positions]
    raise SignatureError(f"an operand of type {operand} does not fit a result of type {result}")


@lru_cache(maxsize=4096)
def elements(op: Op, operand_types: tuple[Type, ...], result_type: Type) -> list[Element]:
    members = [type for _, type in _results(op, result_type)]
    results = [lane_types(member) for member in members]
    # An op with no result, such as `assume`, still runs once.
    count = len(results[0]) if results else 1
    if any(len(lanes) != count for lanes in results):
        raise SignatureError(f"the results in {result_type} differ in shape")
    operands = [lane_types(type) for type in operand_types]
    sources = [_broadcast(type, (members or [result_type])[0], count) for type in operand_types]
    found = []
    for lane in range(count):
        indices = tuple(source[lane] for source in sources)
        types = tuple(lanes[index] for lanes, index in zip(operands, indices, strict=True))
        scalars = tuple(lanes[lane] for lanes in results)
        result = scalars[0] if isinstance(op.result, str) else StructType(scalars)
        bind(op, types, result)
        found.append(
            Element(indices, tuple(range(lane, count * len(results), count)), types, result)
        )
    return found


def check_signature(op: Op, operand_types: tuple[Type, ...], result_type: Type) -> None:
    (elements if op.is_elementwise else bind)(op, operand_types, result_type)


def fits_signature(op: Op, operand_types: tuple[Type, ...], result_type: Type) -> bool:
    try:
        check_signature(op, operand_types, result_type)
    except SignatureError:
        return False
    return True
