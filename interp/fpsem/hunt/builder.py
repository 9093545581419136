"""Builds one random, well-typed function, from its result back to its parameters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from fpsem.errors import Location
from fpsem.hunt.cases import SOURCE
from fpsem.hunt.constants import class_of, edge_lanes, random_constant
from fpsem.hunt.operators import Operator, is_immediate
from fpsem.ir.program import (
    Annotation,
    Attribute,
    Block,
    Constant,
    Function,
    Instruction,
    Kind,
    Local,
    Operand,
    Parameter,
    SubnormalMode,
)
from fpsem.ir.types import (
    BOOLEAN,
    FloatType,
    IntType,
    Scalar,
    Type,
    VectorType,
    element_type,
    joined,
    lane_types,
)
from fpsem.numerics.formats import BFLOAT, DOUBLE, FLOAT, FORMATS, HALF, ieee_format
from fpsem.syntax import restrictions
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.mangling import type_suffix

NOWHERE = Location("<hunt>", 1)
FLOATS = tuple(map(FloatType, (HALF, FLOAT, DOUBLE, BFLOAT)))
SMALL_FLOATS = tuple(map(FloatType, (ieee_format(5, 2), FORMATS["f8E4M3FN"], FORMATS["f4E2M1FN"])))
_INTEGERS = tuple(map(IntType, (8, 16, 32, 64)))
_I32 = IntType(32)
_TOSA_TYPES: tuple[Scalar, ...] = (*FLOATS[:2], FLOATS[3], *_INTEGERS[:3])
_LANES = 2
_ATTEMPTS = 20


def _scalar(type: Type) -> Scalar:
    return lane_types(type)[0]


class Builder:
    """The attributes may be set before building, to say what kind of function is wanted."""

    def __init__(
        self, random: Random, language: str, operators: Sequence[Operator], base: FloatType
    ) -> None:
        self.random, self.language, self.operators, self.base = random, language, operators, base
        self.flags: frozenset[str] | None = frozenset()  # None draws them for each instruction
        self.mode: SubnormalMode | None = None
        self.is_strict = False
        self.promises = False  # whether parameters may have attributes
        self._weights = [operator.weight for operator in operators]
        self._parameters: list[Parameter] = []
        self._values: list[Local] = []
        self._steps: list[Instruction] = []
        self._used: list[Operator] = []

    def function(self, result: Operand) -> Function:
        exit = Instruction(Kind.RETURN, "llvm.ret", NOWHERE, (result,))
        return Function(
            SOURCE,
            NOWHERE,
            tuple(self._parameters),
            result.type,
            (Block("entry", (*self._steps, exit)),),
            properties=frozenset({"strictfp"} if self.is_strict else ()),
            subnormal_modes={"default": self.mode} if self.mode else {},
        )

    def value(self, type: Type, size: int) -> Operand:
        """A value of about `size` new instructions."""
        for _ in range(_ATTEMPTS if size else 0):
            operator = self.draw()
            if types := self.types_for(operator, type):
                return self.apply(operator, types, self.operands(operator, types, size - 1))
        return self.leaf(type)

    def draw(self) -> Operator:
        if self._used and self.random.random() < 0.2:
            return self.random.choice(self._used)
        return self.random.choices(self.operators, self._weights)[0]

    def operands(
        self,
        operator: Operator,
        types: Sequence[Type],
        size: int,
        given: Mapping[int, Operand] = {},
    ) -> list[Operand]:
        self._used.append(operator)
        count = len(operator.operands)
        free = [at for at in range(count) if not is_immediate(operator.op, at)]
        free = [at for at in free if at not in given]
        shares = self.random.choices(free, k=size)
        operands = dict(given)
        for at in sorted(free, key=lambda at: -shares.count(at)):
            is_constant = self.random.random() < (0.45 if operands else 0.03)
            if is_constant and at not in shares:
                operands[at] = random_constant(self.random, types[at], self.language)
            else:
                operands[at] = self.value(types[at], shares.count(at))
        return [operands.get(at) or self.immediate(operator, types[at]) for at in range(count)]

    def immediate(self, operator: Operator, type: Type) -> Constant:
        if operator.op.name == restrictions.CLAMP:
            scalar = _scalar(type)
            numbers = [lane for lane in edge_lanes(scalar) if "nan" not in class_of(scalar, lane)]
            return Constant(type, (self.random.choice(numbers[: self.random.choice((10, 99))]),))
        if operator.op.name == restrictions.CLASS_TEST:
            return Constant(type, (self._classes() ^ self.random.choice((0, 0, 0x3FF)),))
        return Constant(type, (0 if self.language == "mlir" else self.random.randrange(_LANES),))

    def _classes(self) -> int:
        masks = list(vocabulary.FLOAT_CLASSES.values())[1:]
        return self.random.choice(masks) | self.random.choice((0, *masks))

    def leaf(self, type: Type) -> Local:
        known = [value for value in self._values if value.type == type]
        if known and self.random.random() < 0.55:
            return self.random.choice(known)
        return self.parameter(type)

    def parameter(self, type: Type) -> Local:
        promises: tuple[Annotation, ...] = ()
        if self.promises and isinstance(element_type(type), FloatType):
            promises = (Annotation("llvm.nofpclass", {"mask": self._classes()}),)
        name = f"p{len(self._parameters)}"
        self._parameters.append(Parameter(name, type, promises))
        self._values.append(Local(type, name))
        return self._values[-1]

    def result_for(self, operator: Operator, is_vector: bool = False) -> Type:
        """A type that the operator may give."""
        pattern = operator.results[0]
        scalar = self._scalar_for(pattern[-1] if pattern != "i1" else pattern, operator)
        is_vector = pattern.startswith("vector") or (is_vector and operator.op.is_elementwise)
        return VectorType((_LANES,), scalar) if is_vector else scalar

    def _scalar_for(self, name: str, operator: Operator) -> Scalar:
        if name in ("i1", "i8", "i32"):
            return IntType(int(name[1:]))
        if name in "IJ":
            is_fixed = operator.op.name.endswith(restrictions.TAKES_I32)
            return _I32 if is_fixed else self.random.choice(_INTEGERS)
        if not operator.is_cast:
            return self.base
        if restrictions.needs_tensors(operator.op.name):
            return self.random.choice(_TOSA_TYPES)
        small = SMALL_FLOATS if self.language == "mlir" and operator.growth else ()
        integers = () if operator.growth else _INTEGERS[1:]
        choices: list[Scalar] = [self.base, *FLOATS, *FLOATS, *small, *integers]
        return self.random.choice(choices)

    def types_for(self, operator: Operator, wanted: Type) -> list[Type] | None:
        """The types of the operands and then of the results, if one result can be `wanted`."""
        scalar, is_vector = _scalar(wanted), isinstance(wanted, VectorType)
        pattern = operator.results[0]
        if not _fits(pattern, wanted, operator):
            return None
        bound = {pattern.rpartition(" ")[2]: scalar}
        types: list[Type] = []
        for each in (*operator.operands, *operator.results):
            shape, _, name = each.rpartition(" ")
            if name not in bound:
                bound[name] = self._scalar_for(name, operator)
            stays_scalar = name in ("i32", "i8") or (
                name == "I" and operator.callee.endswith(restrictions.SCALAR_EXPONENT)
            )
            is_lanewise = operator.op.is_elementwise or operator.growth is not None
            has_lanes = shape or (is_vector and is_lanewise and not stays_scalar)
            types.append(VectorType((_LANES,), bound[name]) if has_lanes else bound[name])
        return types if _is_legal(operator, types) else None

    def apply(self, operator: Operator, types: Sequence[Type], operands: list[Operand]) -> Local:
        """With several results, give the first, or any of its type."""
        results = types[len(operands) :]
        type = joined(results)
        is_call = operator.spelling != "instruction"
        if operator.op.name == restrictions.CLAMP:
            operands[1:] = sorted(operands[1:], key=_order)
        value = self._add(
            Kind.CALL if is_call else Kind.OPERATION,
            "llvm.call" if is_call else operator.op.name,
            operands,
            type,
            flags=self._flags(operator, type),
            attributes=self._attributes(operator),
            callee=_callee(operator, types) if is_call else None,
            properties=frozenset({"strictfp"} if is_call and self.is_strict else ()),
        )
        if len(results) > 1:
            at = self.random.choice([at for at, each in enumerate(results) if each == results[0]])
            indices = {"indices": (at,)}
            value = self._add(
                Kind.OPERATION, "llvm.extractvalue", [value], results[0], attributes=indices
            )
        return value

    def _add(self, kind: Kind, op: str, operands: list[Operand], type: Type, **more: Any) -> Local:
        name = f"v{len(self._steps)}"
        self._steps.append(Instruction(kind, op, NOWHERE, tuple(operands), name, type, **more))
        self._values.append(Local(type, name))
        return self._values[-1]

    def _flags(self, operator: Operator, type: Type) -> frozenset[str]:
        if "T" in operator.results[0] and isinstance(_scalar(type), IntType):
            return frozenset()
        flags = random_flags(self.random) if self.flags is None else self.flags
        others = [flag for flag in operator.flags if flag not in vocabulary.FAST_MATH]
        chosen = [flag for flag in others if self.random.random() < 0.25]
        return flags.intersection(operator.flags).union(chosen)

    def _attributes(self, operator: Operator) -> dict[str, Attribute]:
        choose, declared = self.random.choice, operator.op.attributes
        attributes: dict[str, Attribute] = {
            name: choose([value for value in each["values"] if value not in ("true", "false")])
            for name, each in declared.items()
            if "values" in each
        }
        if operator.takes_rounding:
            modes = list(vocabulary.ROUNDINGS.values())  # the first is dynamic
            attributes["rounding"] = choose(modes if operator.is_constrained else modes[1:])
        if operator.is_constrained:
            attributes["exceptions"] = choose(list(vocabulary.EXCEPTIONS.values()))
        if "mask" in declared:
            attributes["mask"] = tuple(self.random.randrange(-1, 2 * _LANES) for _ in range(_LANES))
        return attributes


def random_flags(random: Random) -> frozenset[str]:
    chance = random.choice((0.0, 0.25, 0.5, 0.8, 1.0))
    return frozenset(flag for flag in vocabulary.FAST_MATH if random.random() < chance)


def _order(bound: Operand) -> int:
    assert isinstance(bound, Constant)
    scalar, lane = _scalar(bound.type), bound.lanes[0]
    assert isinstance(scalar, FloatType) and isinstance(lane, int)
    return scalar.format.magnitude(lane) * (-1 if scalar.format.is_negative(lane) else 1)


def _fits(pattern: str, type: Type, operator: Operator) -> bool:
    shape, _, name = pattern.rpartition(" ")
    scalar, is_vector = _scalar(type), isinstance(type, VectorType)
    if not operator.op.is_elementwise and bool(shape) != is_vector and operator.growth is None:
        return False
    if scalar in SMALL_FLOATS and operator.growth is None:
        return False
    if name == "i1" or scalar == BOOLEAN:
        is_logic = operator.op.name.endswith(restrictions.ON_TRUTH_VALUES)
        return scalar == BOOLEAN and (name == "i1" or is_logic)
    if name == "T" and restrictions.needs_tensors(operator.op.name):
        return isinstance(scalar, FloatType)
    return name in "TU" or isinstance(scalar, FloatType) == (name in "FG")


def _is_legal(operator: Operator, types: list[Type]) -> bool:
    first, last = _scalar(types[0]), _scalar(types[-1])
    if operator.op.name == restrictions.SAME_TYPES:
        return first == last
    if operator.is_cast and operator.growth is None:
        return isinstance(first, FloatType) or isinstance(last, FloatType)
    if operator.growth is not None:
        change = last.width - first.width
        return first != last and (change > 0) - (change < 0) == operator.growth
    has_vectors = any(isinstance(type, VectorType) for type in types)
    is_to_long = operator.callee.endswith(restrictions.GIVES_LONG)
    if is_to_long and (has_vectors or last != _INTEGERS[-1]):
        return False
    if operator.spelling == "library":
        scalars = {_scalar(type) for type in types}
        return not has_vectors and scalars <= {*FLOATS[1:3], _INTEGERS[-1] if is_to_long else _I32}
    return True


def _callee(operator: Operator, types: Sequence[Type]) -> str:
    if operator.spelling == "library":
        return operator.callee + ("f" if FLOATS[1] in types else "")
    count = len(operator.operands)
    patterns, ordered = (*operator.results, *operator.operands), (*types[count:], *types[:count])
    # An intrinsic's name lists the types that may vary, from its result on.
    varying = {
        pattern[-1]: type
        for pattern, type in zip(patterns, ordered, strict=True)
        if pattern[-1].isupper()
    }
    if operator.is_constrained and operator.callee.endswith(restrictions.SCALAR_EXPONENT):
        del varying["I"]
    return ".".join([operator.callee, *map(type_suffix, varying.values())])
