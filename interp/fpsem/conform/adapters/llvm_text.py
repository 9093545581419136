"""Spells a vector's instruction in LLVM IR."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.conform.vectors import Form
from fpsem.ir.program import Block, Function, Kind, Local, Operand
from fpsem.ir.types import VOID, FloatType, IntType, VectorType
from fpsem.records import evolve
from fpsem.spec.model import Op, Spec
from fpsem.syntax import restrictions
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.printer import print_function
from fpsem.syntax.mangling import SHORT_NAMES

C_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}


def c_name(op: Op, form: Form) -> str | None:
    """The C function that is this form, on a target whose `long` has 64 bits."""
    names = op.document.get("c_names", ())
    formats = [scalar for scalar in form.scalars if isinstance(scalar, FloatType)]
    if not names or len(formats) != 1 or str(formats[0]) not in C_SUFFIXES:
        return None
    integer = IntType(64 if names[0].endswith(restrictions.GIVES_LONG) else 32)
    if any(type not in (formats[0], integer) for type in (*form.operands, form.result)):
        return None
    # The parts of a complex number are passed as one value.
    return None if names[0] == "cabs" else f"{names[0]}{C_SUFFIXES[str(formats[0])]}"


def can_spell(spec: Spec, form: Form) -> bool:
    dialect = form.op.partition(".")[0]
    if dialect == "c":
        return c_name(spec.ops[form.op], form) is not None
    types = (*form.operands, form.result)
    return (
        dialect == "llvm"
        and form.op not in restrictions.CONTROL | restrictions.ANNOTATIONS
        and form.result != VOID
        and not dict(form.attributes).get("big_endian")
        and all(isinstance(lane, IntType) or str(lane) in SHORT_NAMES for lane in form.scalars)
        and all(len(type.shape) == 1 for type in types if isinstance(type, VectorType))
    )


def immediates(spec: Spec, form: Form) -> list[int]:
    """The positions of operands that LLVM may want as constants."""
    patterns = list(spec.ops[form.op].operands.values())
    if form.op.removeprefix("llvm.") in vocabulary.INSTRUCTION_WORDS:
        return []
    is_indexed = form.op in ("llvm.vector.extract", "llvm.vector.insert")
    fixed = ("i1", "i32", "double", "I" if is_indexed else "")
    return [position for position, pattern in enumerate(patterns) if pattern in fixed]


def instruction(
    spec: Spec, form: Form, operands: Sequence[Operand], is_static: bool = False
) -> tuple[str, str]:
    """The line that defines %r, and what it needs declared. Intrinsics declare themselves.

    `is_static` names the environment's rounding mode in the call, so that it can be folded.
    """
    op = spec.ops[form.op]
    step, declaration = form.instruction(operands, op.location), ""
    if is_static and form.rounding and step.attributes.get("rounding") == "dynamic":
        step = evolve(step, attributes={**step.attributes, "rounding": form.rounding})
    callee = form.op.replace("llvm.intr.", "llvm.")
    if form.op.startswith("c."):
        callee, parameters = c_name(op, form) or "", ", ".join(map(str, form.operands))
        declaration = f"declare {form.result} @{callee}({parameters}) memory(none)"
    if form.op.removeprefix("llvm.") not in vocabulary.INSTRUCTION_WORDS:
        properties = frozenset({"strictfp"} if form.rounding else ())
        step = evolve(step, kind=Kind.CALL, op="llvm.call", callee=callee, properties=properties)
    text = print_function(Function("f", op.location, blocks=(Block("entry", (step,)),)))
    return text.splitlines()[-2], declaration


def function_attributes(form: Form) -> str:
    modes = form.subnormals
    flushing = f' "denormal-fp-math"="{modes.output},{modes.input}"' if modes else ""
    return " strictfp" * bool(form.rounding) + flushing


def function(
    spec: Spec, form: Form, operands: Sequence[Operand], name: str, parameters: Sequence[Local] = ()
) -> tuple[str, str]:
    """One that returns the result, and what it needs declared. Only constants can be folded."""
    line, declaration = instruction(spec, form, operands, is_static=not parameters)
    listed = ", ".join(f"{each.type} %{each.name}" for each in parameters)
    header = f"define {form.result} @{name}({listed}){function_attributes(form)} {{"
    return f"{header}\n{line}\n  ret {form.result} %r\n}}\n", declaration


def module(parts: Sequence[tuple[str, str]]) -> str:
    """Functions, and each declaration once."""
    return "\n".join([*(text for text, _ in parts), *sorted({line for _, line in parts} - {""})])
