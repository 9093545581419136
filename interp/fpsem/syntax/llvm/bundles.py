"""Reads the operand bundles of `llvm.assume`, as attributes of further operands."""

from __future__ import annotations

from collections.abc import Iterator

from fpsem.ir.program import Annotation, Constant, Operand
from fpsem.ir.types import IntType, PointerType
from fpsem.syntax.llvm.operations import OperationReader
from fpsem.syntax.llvm.tokens import Cursor, quoted

_WITHOUT_MEANING = ("ignore", "cold")


def read_assumptions(
    cursor: Cursor, operations: OperationReader
) -> Iterator[tuple[Operand, tuple[Annotation, ...]]]:
    """Each value with what is assumed of it. To break that is always undefined behaviour."""
    cursor.expect("[")
    while True:
        start, tag = cursor.position, cursor.string()
        cursor.expect("(")
        values: list[Operand] = []
        while not cursor.accept(")"):
            if values:
                cursor.expect(",")
            values.append(operations.typed())
        if tag not in _WITHOUT_MEANING:
            annotations = _annotations(tag, values)
            if annotations is None:
                message = f"this form of the bundle {quoted(tag)} is not modelled"
                raise cursor.unsupported(message, start)
            yield values[0], (*annotations, Annotation("llvm.noundef"))
        if not cursor.accept(","):
            break
    cursor.expect("]")


def _annotations(tag: str, values: list[Operand]) -> list[Annotation] | None:
    if tag == "noundef" and len(values) == 1:
        return []
    if not values or not isinstance(values[0].type, PointerType):
        return None
    match tag, values[1:]:
        case "nonnull", []:
            return [Annotation("llvm.nonnull")]
        case "align", [Constant(IntType(), (int(size),))] if size.bit_count() == 1:
            return [Annotation("llvm.align", {"bytes": size})]
        case "dereferenceable", [Constant(IntType(), (int(size),))] if size:
            return [Annotation("llvm.dereferenceable", {"bytes": size})]
    return None
