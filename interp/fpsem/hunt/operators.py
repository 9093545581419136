"""The ops that a generated function may use. The spec gives their types and flags."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fpsem.ir.program import Instruction
from fpsem.ir.types import lane_types
from fpsem.spec.examples import examples_of
from fpsem.spec.model import Op, Spec
from fpsem.syntax import restrictions
from fpsem.syntax.flagging import op_takes_fast_math
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.mangling import without_type_suffixes
from fpsem.syntax.mlir.printer import can_print

_PLAIN_PATTERN = re.compile(r"(vector )?[FGIJTU]|i1|i8|i32")
# Hints, and ops whose operands obey more than their signature says.
_NOT_TRIED = re.compile(
    r"llvm\.(ssa|expect|vp\.|matrix|convert\.\w+\.arbitrary|vector\.(?!reduce))"
    r"|c\.nexttoward|tosa\.identity"
)
# How often each family is drawn. Optimisers have most folds for the commonest ops.
_BASIC, _EXACT, _RARE = 12.0, 3.0, 0.6


class Operator(NamedTuple):
    """One way to write an op. In `operands` and `results` are the patterns of its signature."""

    op: Op
    operands: tuple[str, ...]
    results: tuple[str, ...]
    spelling: str  # instruction, intrinsic or library
    callee: str  # without a suffix for the types
    flags: tuple[str, ...]
    weight: float

    @property
    def is_constrained(self) -> bool:
        return "constrained" in self.op.traits

    @property
    def takes_rounding(self) -> bool:
        """A constrained op that names a mode does so in its examples."""
        named = (example.get("attributes", ()) for example in self.op.examples)
        return any(
            "rounding" in each for each in (named if self.is_constrained else [self.op.attributes])
        )

    @property
    def is_cast(self) -> bool:
        return self.operands + self.results in (("F", "G"), ("I", "J"), ("T", "U"))

    @property
    def growth(self) -> int | None:
        """The sign of a cast's change in width, if that is fixed."""
        if self.op.name.endswith(restrictions.SAME_WIDTH):
            return 0
        return _growth(self.op) if self.is_cast and self.operands != ("T",) else None


@cache
def _growth(op: Op) -> int:
    example = next(iter(examples_of(op)))
    before = lane_types(example.arguments[0].type)[0]
    after = lane_types(example.instruction.type)[0]
    return 1 if after.width > before.width else -1


def op_of(spec: Spec, step: Instruction) -> Op | None:
    """The same for an intrinsic and for the C function that it stands for."""
    name = without_type_suffixes(step.callee or step.op, spec.ops)
    if step.callee and (intrinsic := name.replace("llvm.", "llvm.intr.", 1)) in spec.ops:
        return spec.ops[intrinsic]
    names = spec.c_names.get(name) or spec.c_names.get(re.sub("[fl]$", "", name)) or [name]
    return spec.ops.get(names[0])


def is_immediate(op: Op, position: int) -> bool:
    """Whether an operand is a setting or an index, and no number to compute with."""
    pattern = [*op.operands.values()][min(position, len(op.operands) - 1)]
    is_bound = op.name == restrictions.CLAMP and position > 0
    return is_bound or pattern in ("i32", "i8") or (pattern == "I" and not op.is_elementwise)


def operators_of(spec: Spec, language: str) -> list[Operator]:
    spellings = _llvm if language == "llvm" else _mlir
    names = [name for name in sorted(spec.ops) if _is_written(name, language)]
    plain = [each for name in names if (each := _plain(spec.ops[name]))]
    return [operator for each in plain for operator in spellings(spec, each)]


def _is_written(name: str, language: str) -> bool:
    if _NOT_TRIED.match(name) or name in restrictions.ANNOTATIONS | restrictions.CONTROL:
        return False
    return name.startswith(("llvm.", "c.")) if language == "llvm" else can_print(name)


def _plain(op: Op) -> Operator | None:
    """The op as an instruction without flags, if its signature is a simple one."""
    operands, results = tuple(op.operands.values()), op.results
    if op.name.endswith(restrictions.SAME_WIDTH):
        operands, results = ("T",), ("U",)
    if not (operands and results and all(map(_PLAIN_PATTERN.fullmatch, operands + results))):
        return None
    operator = Operator(op, operands, results, "instruction", "", (), _RARE)
    # Integer division would make most functions undefined, and so any fold of them right.
    may_trap = any(rule.gives.text == "ub" for rule in op.before + op.rules)
    return None if may_trap and not _has_floats(operator) else operator


def _are_floats(patterns: tuple[str, ...]) -> bool:
    return all(pattern[-1] in "FGT" for pattern in patterns)


def _has_floats(operator: Operator) -> bool:
    return any(pattern[-1] in "FGT" for pattern in operator.operands + operator.results)


def _fast_math(language: str, written_as: str, operator: Operator) -> tuple[str, ...]:
    has_room = op_takes_fast_math(language, written_as, _are_floats(operator.results))
    return tuple(flag for flag in operator.op.flags if has_room and flag in vocabulary.FAST_MATH)


def _is_transcendental(spec: Spec, op: Op) -> bool:
    name = (op.like or op.name).rpartition(".")[2]
    return name in spec.functions and len(op.operands) == 1


def _llvm(spec: Spec, plain: Operator) -> Iterator[Operator]:
    op, operands, results = plain[:3]
    dialect, _, opcode = op.name.partition(".")
    call = plain._replace(flags=_fast_math("llvm", "llvm.call", plain))
    if dialect == "llvm" and opcode in vocabulary.OPERATIONS:
        computes = _has_floats(plain) and op.is_elementwise and op.traits & {"strict", "carrier"}
        is_basic = operands[-1:] == results or "predicate" in op.attributes
        weight = (_BASIC if is_basic else _EXACT) if computes else _RARE
        others = tuple(flag for flag in op.flags if flag not in vocabulary.FAST_MATH)
        yield plain._replace(flags=_fast_math("llvm", op.name, plain) + others, weight=weight)
    elif dialect == "llvm" and _has_floats(plain):
        is_rare = not op.is_elementwise or not _are_floats(results) or len(results) > 1
        weight = _RARE if is_rare or _is_transcendental(spec, op) else _EXACT
        callee = op.name.replace("llvm.intr.", "llvm.")
        yield call._replace(spelling="intrinsic", callee=callee, weight=weight)
    for name in op.document.get("c_names", ())[:1]:
        yield call._replace(spelling="library", callee=name, weight=_RARE / 2)


def _mlir(spec: Spec, plain: Operator) -> Iterator[Operator]:
    op, has_floats = plain.op, _has_floats(plain)
    if op.is_elementwise and (has_floats or not restrictions.needs_tensors(op.name)):
        weight = _BASIC if op.name.startswith("arith.") else _EXACT
        weight = _RARE if _is_transcendental(spec, op) else weight
        is_class_test = plain.results == ("i1",) and "math" not in op.traits
        flags = () if is_class_test else _fast_math("mlir", op.name, plain)
        yield plain._replace(flags=flags, weight=weight if has_floats else _RARE / 2)
