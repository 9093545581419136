"""Restates a pair in another float format, or on vectors."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping

from fpsem.errors import InputError, UnsupportedError
from fpsem.ir.editing import attribute_steps
from fpsem.ir.program import Constant, Function, Instruction, Kind, Local, Operand, Special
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
    members_of,
)
from fpsem.numerics.formats import BFLOAT, DOUBLE, FLOAT, FP128, HALF, X86_FP80, Format
from fpsem.records import NamedTuple, evolve
from fpsem.spec.dialects import require_read
from fpsem.spec.library import is_intrinsic, op_of_call
from fpsem.spec.model import Op, Spec
from fpsem.studies.counterparts import float_counterpart, integer_counterpart, require_no_limit
from fpsem.studies.tasks import Side, Task, side_of
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_module
from fpsem.syntax.mangling import type_suffix, without_type_suffixes

VECTOR = "vector"
FORMATS = {each.name: each for each in (HALF, BFLOAT, FLOAT, DOUBLE, X86_FP80, FP128)}
TYPES = (*FORMATS, VECTOR)
_LADDER = (HALF, FLOAT, DOUBLE, FP128)
_LANES = 2


class Restated(NamedTuple):
    task: Task
    changes: dict[str, str]  # each scalar type that became another


def restated(task: Task, spec: Spec, name: str) -> Restated:
    """`name` is one of TYPES. UnsupportedError says why the pair has no counterpart there."""
    functions = [each for side in task[:2] for each in side.module.functions.values()]
    for side in task[:2]:
        require_read(spec, side.function)
    scalars = list(dict.fromkeys(s for each in functions for s in _scalars_of(each)))
    formats = [each.format for each in scalars if isinstance(each, FloatType)]
    if not formats:
        raise UnsupportedError("the pair has no float type")
    if name == formats[0].name:
        return Restated(task, {})
    if any(isinstance(each, PointerType) for each in scalars) or task.source.function.slots:
        raise UnsupportedError("offsets and sizes in memory have no clear counterpart")
    if name == VECTOR:
        if any(isinstance(type, VectorType) for each in functions for type in _types_of(each)):
            raise UnsupportedError("the pair has vectors already")
        retyping = _Retyping(spec, {}, {}, _LANES)
    else:
        new = _new_formats(formats, FORMATS[name])
        retyping = _Retyping(spec, new, _bit_holders(functions, new), None)
    sides = retyping.side(task.source), retyping.side(task.target)
    changes = {str(old): str(retyping.type(old)) for old in scalars if retyping.type(old) != old}
    return Restated(task._replace(source=sides[0], target=sides[1]), changes)


def _types_of(function: Function) -> Iterator[Type]:
    yield from (each.type for each in function.parameters)
    for step in function.instructions():
        yield from (*(each.type for each in step.operands), step.type)
    yield function.result


def _scalars_of(function: Function) -> Iterator[Scalar]:
    def inside(type: Type) -> Iterator[Scalar]:
        if isinstance(type, StructType):
            yield from (scalar for member in type.members for scalar in inside(member))
        elif isinstance(type, VectorType | ArrayType):
            yield from inside(type.element)
        else:
            yield type

    return (scalar for type in _types_of(function) for scalar in inside(type))


def _order(first: int, second: int) -> int:
    return (first > second) - (first < second)


def _new_formats(formats: list[Format], wanted: Format) -> dict[Format, Format]:
    """The first becomes `wanted`. Another moves only as far as keeps it wider, or narrower."""
    new = {formats[0]: wanted}
    for old in sorted(formats[1:], key=lambda each: abs(each.width - formats[0].width)):
        ladder = _LADDER if old.width > formats[0].width else _LADDER[::-1]
        for candidate in (old, *ladder):
            if candidate not in new.values() and all(
                _order(old.width, before.width) == _order(candidate.width, after.width)
                for before, after in new.items()
            ):
                new[old] = candidate
                break
        else:
            raise UnsupportedError(f"no format is to {wanted} what {old} is to {formats[0]}")
    return {old: each for old, each in new.items() if each is not old}


def _bit_holders(functions: list[Function], new: Mapping[Format, Format]) -> dict[int, Format]:
    """The width of each integer that is cast to or from the bits of a format that changes."""
    holders = {}
    for step in (step for each in functions for step in each.instructions()):
        if step.op.endswith("bitcast"):
            ends = element_type(step.operands[0].type), element_type(step.type)
            for one, other in (ends, ends[::-1]):
                if isinstance(one, FloatType) and one.format in new:
                    if other not in (one, IntType(one.storage_width)):
                        raise UnsupportedError(f"a bitcast of {one} to {other} has no counterpart")
                    holders[one.storage_width] = one.format
    return holders


class _Retyping:
    def __init__(
        self,
        spec: Spec,
        formats: Mapping[Format, Format],
        holders: Mapping[int, Format],
        lanes: int | None,
    ) -> None:
        self._spec, self._formats, self._holders, self._lanes = spec, formats, holders, lanes

    def type(self, old: Type) -> Type:
        if isinstance(old, StructType):
            return StructType(tuple(map(self.type, old.members)))
        if isinstance(old, VectorType | ArrayType):
            return evolve(old, element=self.type(old.element))  # type: ignore[arg-type]
        if self._lanes:
            return VectorType((self._lanes,), old)
        if isinstance(old, FloatType):
            return FloatType(self._formats.get(old.format, old.format))
        holds = self._holders.get(old.width)
        return IntType(self._formats[holds].storage_width) if holds else old

    def _operand(self, old: Operand) -> Operand:
        new, scalar = self.type(old.type), element_type(old.type)
        if isinstance(old, Local):
            return Local(new, old.name)
        for lane, changed in itertools.product(old.lanes, self._formats):
            if isinstance(scalar, FloatType) and isinstance(lane, int):
                require_no_limit(lane, scalar.format, changed)
        if new == old.type or (self._lanes and isinstance(scalar, FloatType | IntType)):
            return Constant(new, old.lanes)
        if not isinstance(scalar, FloatType | IntType):
            raise UnsupportedError(f"a constant of type {old.type} has no counterpart")
        if isinstance(scalar, FloatType):
            format, counterpart = scalar.format, float_counterpart
        else:
            format, counterpart = self._holders[scalar.width], integer_counterpart
        lanes = (
            lane if isinstance(lane, Special) else counterpart(lane, format, self._formats[format])
            for lane in old.lanes
        )
        return Constant(new, tuple(lanes))

    def side(self, old: Side) -> Side:
        functions = {
            name: self._function(old, each)
            for name, each in old.module.functions.items()
            if not is_intrinsic(name) and not self._is_library(old, each)
        }
        functions = self._declarations(old, functions) | functions
        module = evolve(old.module, functions=functions)
        if module.language == "llvm":  # its reader knows what LLVM's verifier would refuse
            try:
                module = read_text(print_module(functions.values()), module.file, "llvm")
            except InputError as error:
                raise UnsupportedError(f"it would not be legal: {error.message}") from None
        new = side_of(module, old.function.name)
        return new._replace(function=evolve(new.function, location=old.function.location))

    def _declarations(self, old: Side, new: Mapping[str, Function]) -> dict[str, Function]:
        """Of the C functions under their new names, with the attributes that they had."""
        found = {}
        for name, caller in new.items():
            steps = old.module.functions[name].instructions()
            for before, after in zip(steps, caller.instructions(), strict=True):
                declared = old.module.functions.get(before.callee or "")
                if not declared or declared.is_defined or declared.name in new:
                    continue
                if after.callee and not is_intrinsic(after.callee):
                    found[after.callee] = evolve(self._function(old, declared), name=after.callee)
        return found

    def _is_library(self, side: Side, function: Function) -> bool:
        """Its calls get another name, and its declaration with them."""
        return any(
            step.callee == function.name and self._op(side, caller, step)
            for caller in side.module.functions.values()
            for step in caller.instructions()
        )

    def _op(self, side: Side, caller: Function, step: Instruction) -> Op | None:
        if step.kind is Kind.CALL:
            return op_of_call(self._spec, side.module, caller, step)
        return self._spec.ops.get(step.op)

    def _function(self, side: Side, old: Function) -> Function:
        require_read(self._spec, old)
        self._require_same_meaning(old)
        blocks = [
            evolve(block, instructions=tuple(self._step(side, old, s) for s in block.instructions))
            for block in old.blocks
        ]
        parameters = tuple(evolve(each, type=self.type(each.type)) for each in old.parameters)
        return evolve(
            old, parameters=parameters, result=self.type(old.result), blocks=tuple(blocks)
        )

    def _require_same_meaning(self, function: Function) -> None:
        if self._formats and set(function.subnormal_modes) - {"default"}:
            raise UnsupportedError("a subnormal mode for one format has no counterpart")
        if self._holders and any("bounds" in s.attributes for s in attribute_steps(function)):
            raise UnsupportedError("a range of integers has no counterpart")

    def _step(self, side: Side, function: Function, old: Instruction) -> Instruction:
        if old.regions:
            raise UnsupportedError(f"the region of {old.op} cannot be retyped", old.location)
        op = self._op(side, function, old)
        if self._lanes and old.kind is Kind.BRANCH and old.operands:
            raise UnsupportedError("a branch has no counterpart on vectors")
        # A setting, such as the mask of is.fpclass, is no number to compute with.
        patterns = list(op.operands.values()) if op and old.kind is Kind.CALL else []
        settings = {at for at, each in enumerate(patterns) if each[0] == "i" and each[1:].isdigit()}
        operands = (
            each if at in settings else self._operand(each) for at, each in enumerate(old.operands)
        )
        place = old.location._replace(text="")
        new = evolve(old, operands=tuple(operands), type=self.type(old.type), location=place)
        if len(old.operands) == 1 and _growth(old) != _growth(new):
            raise UnsupportedError(f"{old.op} would go from {new.operands[0].type} to {new.type}")
        if old.kind is Kind.CALL and op:
            return evolve(new, callee=self._callee(op, old, new))
        if old.kind is Kind.CALL and self._spec.c_names.keys() & _stems(
            self._spec, old.callee or ""
        ):
            raise UnsupportedError(f"this call of @{old.callee} has no counterpart")
        return new

    def _callee(self, op: Op, old: Instruction, new: Instruction) -> str:
        name = old.callee or ""
        before, after = (
            [*members_of(step.type), *(each.type for each in step.operands)] for step in (old, new)
        )
        if before == after:
            return name
        if is_intrinsic(name):
            stem = without_type_suffixes(name, self._spec.ops)
            suffixes = dict(zip(map(type_suffix, before), map(type_suffix, after), strict=True))
            return stem + ".".join(suffixes.get(s, s) for s in name.removeprefix(stem).split("."))
        stems = [s for s in _stems(self._spec, name) if op.name in self._spec.c_names.get(s, ())]
        format = next((each.format.name for each in after if isinstance(each, FloatType)), None)
        for suffix, formats in self._spec.header["c_suffixes"].items():
            if stems and format in formats:
                return f"{stems[0]}{suffix}"
        raise UnsupportedError(f"the C function @{name} has no counterpart for {after[0]}")


def _stems(spec: Spec, name: str) -> list[str]:
    return [name.removesuffix(each) for each in spec.header["c_suffixes"] if name.endswith(each)]


def _growth(step: Instruction) -> int:
    ends = element_type(step.operands[0].type), element_type(step.type)
    if isinstance(ends[0], IntType) and isinstance(ends[1], IntType):
        return _order(ends[1].width, ends[0].width)
    return 0
