"""The attributes of a value, between being read and becoming its annotations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fpsem.ir.program import Annotation
from fpsem.ir.types import VOID, PointerType, Type, element_type
from fpsem.records import define
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.types import holds_floats

# Stands for a value's attribute that has no rule, which becomes a property of the function or call.
UNCHECKED = "unchecked"
_ORDER = {f"llvm.{word}": index for index, word in enumerate(vocabulary.ANNOTATION_ORDER)}
_OF_ANY_TYPE = {f"llvm.{word}" for word in ("noundef", "returned", *vocabulary.ABI_ATTRIBUTES)}


@define
class Promise:
    """An annotation whose value's type may not be known yet."""

    annotation: Annotation
    position: int
    range_type: Type | None = None


def unchecked_properties(promises: Iterable[Promise], place: str) -> Iterator[str]:
    """`place` is "result", or "parameter" and a number."""
    for promise in promises:
        if promise.annotation.op == UNCHECKED:
            yield f"unchecked:{promise.annotation.attributes['text']} on {place}"


def fits(promise: Promise, type: Type) -> bool:
    op = promise.annotation.op
    if op == "llvm.nofpclass":
        return holds_floats(type)
    if op == "llvm.range":
        return promise.range_type == element_type(type)
    return type is not VOID if op in _OF_ANY_TYPE else isinstance(element_type(type), PointerType)


def rank(annotation: Annotation) -> tuple[int, str]:
    return _ORDER[annotation.op], str(annotation.attributes.get("promise", ""))
