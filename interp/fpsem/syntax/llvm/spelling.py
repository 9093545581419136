"""Spells types, constants, names and the attributes of values, for the printer."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fpsem.errors import UnsupportedError
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Annotation, Attribute, Constant, LaneValue, Special
from fpsem.ir.types import (
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    Scalar,
    StructType,
    Type,
    VectorType,
    element_type,
    lane_types,
)
from fpsem.numerics.arithmetic import signed
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.literals import format_float
from fpsem.syntax.llvm.pointer_attributes import COMPONENTS, WORDS, capture_promises


def format_type(type: Type) -> str:
    if isinstance(type, VectorType) and (len(type.shape) != 1 or type.count is None):
        raise UnsupportedError(f"LLVM has no type {type}")
    return str(type)


def format_constant(constant: Constant) -> str:
    """Spell a constant without its type."""
    type, lanes = constant.type, constant.lanes
    if isinstance(type, IntType | FloatType | PointerType):
        return _format_lane(lanes[0], type)
    if not isinstance(type, VectorType) or len(lanes) == 1:
        if all(lane == 0 for lane in lanes):
            return "zeroinitializer"
        if isinstance(lanes[0], Special) and len(set(lanes)) == 1:
            return lanes[0].value
    if isinstance(type, VectorType):
        elements = ", ".join(f"{type.element} {_format_lane(lane, type.element)}" for lane in lanes)
        return f"splat ({elements})" if len(lanes) == 1 else f"<{elements}>"
    rest = iter(lanes)
    members = [
        Constant(member, tuple(itertools.islice(rest, len(lane_types(member)))))
        for member in (
            type.members if isinstance(type, StructType) else [type.element] * type.count
        )
    ]
    elements = ", ".join(f"{member.type} {format_constant(member)}" for member in members)
    return f"[{elements}]" if isinstance(type, ArrayType) else f"{{ {elements} }}"


def _format_lane(lane: LaneValue, type: Scalar) -> str:
    if isinstance(type, FloatType) and isinstance(lane, int):
        return format_float(lane, type.format)
    if isinstance(type, PointerType) and isinstance(lane, int):
        if lane:
            raise UnsupportedError("LLVM has no constant for a pointer into a block")
        return "null"
    return format_lane(type, lane)


def identifier(name: str) -> str:
    if re.fullmatch(r"[-a-zA-Z$._][-a-zA-Z$._0-9]*|[0-9]+", name):
        return name
    return '"' + name.replace('"', "\\22") + '"'


def joined(*words: str) -> str:
    return " ".join(word for word in words if word)


def integers(attribute: Attribute) -> list[int]:
    listed: Any = attribute if isinstance(attribute, tuple) else (attribute,)
    return [int(each) for each in listed]


def signed_bounds(annotation: Annotation, type: Type) -> list[int]:
    width = getattr(element_type(type), "width", 1)
    return [signed(bound, width) for bound in integers(annotation.attributes["bounds"])]


def format_annotations(
    annotations: Iterable[Annotation], type: Type, unchecked: Sequence[str] = ()
) -> str:
    """Spell a value's attributes. `unchecked` has the text of those that have no rule."""
    words, promises, alignments = list(unchecked), set(), [0]
    for annotation in annotations:
        word, size = annotation.op.removeprefix("llvm."), annotation.attributes.get("bytes")
        if annotation.op == "llvm.nofpclass":
            classes = " ".join(_classes(integers(annotation.attributes["mask"])[0]))
            words.append(f"nofpclass({classes})" if classes else "")
        elif annotation.op == "llvm.range":
            bounds = ", ".join(map(str, signed_bounds(annotation, type)))
            words.append(f"range({element_type(type)} {bounds})")
        elif word == "promise":
            promises.add(str(annotation.attributes["promise"]))
        elif word == "align":
            alignments += integers(annotation.attributes["bytes"])
        elif word in ("sret", "byval", "byref"):
            words.append(f"{word}([{size} x i8])")
            alignments += integers(annotation.attributes.get("align", ()))
        elif word.startswith("dereferenceable"):
            words.append(f"{word}({size})" if size else "")
        elif word == "initializes":
            bounds = ", ".join(f"({low}, {high})" for low, high in _pairs(annotation))
            words.append(f"initializes({bounds})")
        else:
            words.append(word)
    if max(alignments):
        words.append(f"align {max(alignments)}")
    for word, made in WORDS.items():
        if promises.issuperset(made):
            promises.difference_update(made)
            words.append(word)
    if promises and not any(word.startswith("captures") for word in unchecked):
        words.append(_captures(promises))
    return joined(*words)


def _pairs(annotation: Annotation) -> Iterator[tuple[int, int]]:
    bounds = integers(annotation.attributes["bounds"])
    return zip(bounds[::2], bounds[1::2], strict=True)


def _captures(promises: set[str]) -> str:
    addresses = ((), ("address_is_null",), ("address",))
    provenances = ((), ("read_provenance",), ("provenance",))
    for address, provenance, result in itertools.product(addresses, provenances, provenances):
        outside = {part for each in address + provenance for part in COMPONENTS[each]}
        returned = outside.union(*(COMPONENTS[each] for each in result))
        if set(capture_promises(outside, returned)) == promises:
            parts = [*address, *provenance, *(f"ret: address, {each}" for each in result)]
            return f"captures({', '.join(parts) or 'none'})"
    raise UnsupportedError(f"LLVM has no attribute for just {', '.join(sorted(promises))}")


def _classes(mask: int) -> Iterator[str]:
    for name, bits in vocabulary.FLOAT_CLASSES.items():
        if mask & bits == bits:
            mask &= ~bits
            yield name
