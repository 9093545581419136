"""Checks an op of MLIR against the spec. The reader lists no ops, and takes each as written."""

from __future__ import annotations

from fpsem.errors import InputError, Location, UnreadError, UnsupportedError, suggestion
from fpsem.ir.program import Attribute, Constant, Function, Instruction
from fpsem.ir.types import StructType, Type, shape_of
from fpsem.records import evolve
from fpsem.spec.model import Op, Spec
from fpsem.spec.signature import SignatureError, operand_patterns

_ATTRIBUTE_TYPES = {"word": str, "integer": int, "integers": tuple, "boolean": bool}


def require_read(spec: Spec, function: Function) -> None:
    """Raise the reason why the function could not be read, if there is one."""
    error = function.unsupported
    if isinstance(error, UnreadError):
        for name, location in error.ops:
            if name not in spec.tensor_ops:
                _op(spec, name, location)
        raise error.fault
    if error:
        raise error


def checked(spec: Spec, instruction: Instruction) -> Instruction:
    """The instruction with the attributes that its op declares. Its sizes may be dynamic."""
    op = _op(spec, instruction.op, instruction.location)
    if instruction.unchecked:
        attributes = dict(instruction.attributes)
        for name in sorted(instruction.unchecked):
            attributes[name] = _attribute(op, name, attributes[name], instruction.location)
        instruction = evolve(instruction, attributes=attributes, unchecked=frozenset())
    if op.is_elementwise:
        try:
            _check_shapes(op, instruction)
        except SignatureError as error:
            raise InputError(str(error), instruction.location) from None
    return instruction


def _op(spec: Spec, name: str, location: Location) -> Op:
    if name not in spec.ops:
        dialect = name.partition(".")[0]
        # Only these two are modelled in full, so that a name that is missing is likely a slip.
        siblings = (each for each in spec.ops if each.startswith(dialect))
        hint = suggestion(name, siblings) if dialect in ("arith", "math") else ""
        raise UnsupportedError(f"the op '{name}' is not modelled{hint}", location)
    return spec.ops[name]


def _attribute(op: Op, name: str, value: Attribute, location: Location) -> Attribute:
    if name not in op.attributes:
        hint = suggestion(name, op.attributes)
        raise UnsupportedError(
            f"the attribute '{name}' of {op.name} is not modelled{hint}", location
        )
    kind, cases = op.attributes[name].get("type", "word"), op.attributes[name].get("values", ())
    if kind == "word" and type(value) is int and 0 <= value < len(cases):
        return str(cases[value])  # the generic form may give a case of an enumeration by its number
    if type(value) is not _ATTRIBUTE_TYPES[kind]:
        wanted = f"one of {', '.join(cases)}" if cases else f"of the type {kind}"
        raise InputError(f"'{name}' of {op.name} must be {wanted}, not {value}", location)
    return value


def _check_shapes(op: Op, instruction: Instruction) -> None:
    """MLIR stretches no operand by itself, and a type variable stands for a whole type."""
    operands, whole = instruction.operands, instruction.type
    inputs = zip(operand_patterns(op, len(operands)), operands, strict=True)
    # A scalar constant may stand for an attribute, as the bounds of tosa.clamp do.
    typed = [
        (pattern, operand.type)
        for pattern, operand in inputs
        if not isinstance(operand, Constant) or shape_of(operand.type) is not None
    ]
    results = [whole]
    if isinstance(whole, StructType) and all(whole != operand.type for operand in operands):
        results = list(whole.members)
    if len(results) != len(op.results):
        raise SignatureError(f"{op.name} has {len(op.results)} result(s), not {len(results)}")
    bound: dict[str, Type] = {}
    for pattern, type in [*typed, *zip(op.results, results, strict=True)]:
        if pattern.isupper() and bound.setdefault(pattern, type) != type:
            raise SignatureError(f"{op.name} cannot mix {bound[pattern]} and {type}")
    shaped = [operand.type for operand in operands if shape_of(operand.type) is not None]
    types = [*(shaped or [operand.type for operand in operands[:1]]), *results]
    for type in types:
        if shape_of(type) != shape_of(types[0]):
            raise SignatureError(f"{op.name} needs {types[0]} and {type} to have one shape")
