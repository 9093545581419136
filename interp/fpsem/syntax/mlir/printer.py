"""Prints a straight-line function of the arith, math and tosa dialects."""

from __future__ import annotations

import re

from fpsem.errors import UnsupportedError
from fpsem.ir.literals import format_lane
from fpsem.ir.program import POISON, Constant, Function, Instruction, LaneValue, Local, Operand
from fpsem.ir.types import FloatType, IntType, Scalar, Type, VectorType, element_type
from fpsem.numerics.text import format_hex
from fpsem.syntax.llvm.vocabulary import FAST_MATH
from fpsem.syntax.mangling import SHORT_NAMES
from fpsem.syntax.mlir.catalog import ARITH_ROUNDINGS
from fpsem.syntax.mlir.records import spelled_size

_ROUNDINGS = {name: keyword for keyword, name in ARITH_ROUNDINGS.items()}
_PRINTED = re.compile(
    r"(arith|math|tosa)\.(?!index_cast|scaling_|reduce_|negate|sincos|.*_extended|\w+\.).*"
)
_CASTS = re.compile(r"arith\.(trunc[fi]|ext[fsu]i?|[su]itofp|fpto[su]i|bitcast)")


def can_print(op: str) -> bool:
    return bool(_PRINTED.fullmatch(op))


def print_function(function: Function) -> str:
    """Raise UnsupportedError for any other function."""
    if len(function.blocks) != 1 or function.unsupported:
        raise UnsupportedError("only a function of one block can be printed as MLIR")
    return _Printer(function).text()


class _Printer:
    def __init__(self, function: Function) -> None:
        self._function = function
        *self._steps, self._exit = function.instructions()
        has_tosa = any(step.op.startswith("tosa.") for step in self._steps)
        self._container = "tensor" if has_tosa else "vector"
        self._constants: dict[Constant, str] = {}
        self._lines: list[str] = []
        names = [*(each.name for each in function.parameters), *(step.name for step in self._steps)]
        is_plain = all(re.fullmatch("[v-z][0-9]*", name or "") for name in names)
        self._names = {name: f"%{name if is_plain else f'v{at}'}" for at, name in enumerate(names)}

    def text(self) -> str:
        function, results = self._function, self._exit.operands
        for step in self._steps:
            self._lines.append(f"{self._names[step.name]} = {self._operation(step)}")
        types = ", ".join(self._type(each.type) for each in results)
        returned = f" {', '.join(map(self._value, results))} : {types}" if results else ""
        parameters = [f"{self._names[p.name]}: {self._type(p.type)}" for p in function.parameters]
        arrow = types if len(results) == 1 else f"({types})"
        header = f"func.func @{function.name}({', '.join(parameters)}) -> {arrow} {{"
        return "\n  ".join([header, *self._lines, f"return{returned}"]) + "\n}\n"

    def _type(self, type: Type) -> str:
        if isinstance(type, VectorType):
            sizes = "".join(f"{spelled_size(size)}x" for size in type.shape)
            container = "tensor" if type.count is None else self._container
            return f"{container}<{sizes}{self._type(type.element)}>"
        if not isinstance(type, FloatType | IntType):
            raise UnsupportedError(f"the type {type} cannot be printed as MLIR")
        return SHORT_NAMES.get(str(type), str(type))

    def _value(self, operand: Operand) -> str:
        if isinstance(operand, Local):
            return self._names[operand.name]
        if operand not in self._constants:
            self._constants[operand] = name = f"%c{len(self._constants)}"
            self._lines.append(f"{name} = {self._constant(operand)}")
        return self._constants[operand]

    def _constant(self, constant: Constant) -> str:
        type, scalar = self._type(constant.type), element_type(constant.type)
        assert isinstance(scalar, FloatType | IntType)
        if set(constant.lanes) == {POISON}:
            return f"ub.poison : {type}"
        lanes = [_lane(scalar, lane) for lane in constant.lanes]
        if not isinstance(constant.type, VectorType):
            return f"arith.constant {lanes[0]}" + ("" if type == "i1" else f" : {type}")
        for size in reversed(constant.type.shape if len(lanes) > 1 else ()):
            rows = range(0, len(lanes), size or 1)
            lanes = [f"[{', '.join(lanes[at : at + (size or 1)])}]" for at in rows]
        if self._container == "tensor":
            return f'"tosa.const"() <{{values = dense<{lanes[0]}> : {type}}}> : () -> {type}'
        return f"arith.constant dense<{lanes[0]}> : {type}"

    def _operation(self, step: Instruction) -> str:
        if not can_print(step.op) or step.unchecked:
            raise UnsupportedError(f"the op {step.op} cannot be printed as MLIR")
        if step.op.startswith("tosa."):
            return self._tosa(step)
        values = [self._value(each) for each in step.operands]
        types = [self._type(each.type) for each in step.operands]
        if "predicate" in step.attributes:
            values.insert(0, str(step.attributes["predicate"]))
        operands = ", ".join(values)
        if step.op == "math.clampf":
            operands = f"{values[0]} to [{values[1]}, {values[2]}]"
        if "rounding" in step.attributes:
            operands += f" {_ROUNDINGS[str(step.attributes['rounding'])]}"
        signature = types[-1]
        if _CASTS.fullmatch(step.op):
            signature += f" to {self._type(step.type)}"
        elif step.op == "math.fpowi" or (step.op == "arith.select" and types[0] != "i1"):
            signature = f"{types[0]}, {types[1]}"
        flags = _flags(step.flags)
        if flags and step.op.startswith("math.is"):  # their syntax has no place for them
            flags = f" {{fastmath = #arith.{flags.lstrip()}}}"
        return f"{step.op} {operands}{flags} : {signature}"

    def _tosa(self, step: Instruction) -> str:
        operands = list(step.operands)
        attributes = [f"{key} = {value}" for key, value in step.attributes.items()]
        if step.op == "tosa.clamp":
            for key in ("max_val", "min_val"):
                bound = operands.pop()
                scalar = element_type(bound.type)
                assert isinstance(bound, Constant) and isinstance(scalar, FloatType | IntType)
                attributes.insert(
                    0, f"{key} = {_lane(scalar, bound.lanes[0])} : {self._type(scalar)}"
                )
        if step.op == "tosa.mul" and isinstance(shift := operands[2], Constant):
            operands[2] = Constant(VectorType((1,), IntType(8)), shift.lanes)
        listed = f" {{{', '.join(attributes)}}}" if attributes else ""
        types = ", ".join(self._type(each.type) for each in operands)
        values = ", ".join(map(self._value, operands))
        return f"{step.op} {values}{listed} : ({types}) -> {self._type(step.type)}"


def _flags(flags: frozenset[str]) -> str:
    fast = [flag for flag in FAST_MATH if flag in flags]
    wraps = [flag for flag in ("nsw", "nuw") if flag in flags]
    text = "".join(f" {flag}" for flag in sorted(flags.difference(fast, wraps)))
    if fast:
        text += f" fastmath<{'fast' if len(fast) == len(FAST_MATH) else ','.join(fast)}>"
    return text + (f" overflow<{', '.join(wraps)}>" if wraps else "")


def _lane(type: Scalar, lane: LaneValue) -> str:
    if not isinstance(lane, int):
        raise UnsupportedError(f"MLIR has no constant with a lane that is {lane.value}")
    text = format_lane(type, lane)
    if not isinstance(type, FloatType):
        return text
    # MLIR reads a decimal as a double, so only the short ones are safe in every format.
    if re.fullmatch(r"-?[0-9]{1,6}\.(0|5|25)", text):
        return text
    return format_hex(type.format, lane)
