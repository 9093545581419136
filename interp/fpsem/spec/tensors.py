"""Resizes the tensors of a function that works element by element, knowing ops by their traits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from fpsem.ir.calls import reachable
from fpsem.ir.editing import with_types
from fpsem.ir.program import Constant, Function, Instruction, Kind, Module, Operand
from fpsem.ir.types import ArrayType, StructType, Type, VectorType, element_type
from fpsem.records import evolve
from fpsem.spec import dialects
from fpsem.spec.link import link
from fpsem.spec.model import Spec

MOST_EXPANDED = 16  # lanes; above this, one element stands for all where it can
Resize = Callable[[VectorType], Type]
_SHAPE_BLIND = frozenset({"elementwise", "repeats", "whole-members"})


def tensors_in(type: Type) -> Iterator[VectorType]:
    if isinstance(type, VectorType):
        yield type
    elif isinstance(type, StructType):
        for member in type.members:
            yield from tensors_in(member)


def _types(function: Function) -> Iterator[Type]:
    yield function.result
    yield from (parameter.type for parameter in function.parameters)
    for instruction in function.instructions():
        yield instruction.type
        yield from (operand.type for operand in instruction.operands)


def tensor_types(module: Module, function: Function) -> set[VectorType]:
    types = {type for each in reachable(module, function).values() for type in _types(each)}
    return {tensor for type in types for tensor in tensors_in(type)}


def is_large(type: VectorType, lanes: int = MOST_EXPANDED) -> bool:
    return type.count is None or type.count > lanes


def is_pointwise(spec: Spec, module: Module, function: Function) -> bool:
    """Whether every element is computed in the same way, from the elements at its own position."""
    if any(0 in type.shape for type in tensor_types(module, function)):
        return False
    functions = reachable(module, function).values()
    is_alike = all(
        each.blocks
        and not any(map(_has_array, _types(each)))
        and all(_is_shape_blind(spec, module, instruction) for instruction in each.instructions())
        for each in functions
    )
    if not is_alike or len(functions) == 1:
        return is_alike
    # Linking drops a body that may not be the one that runs.
    linked = link(spec, *resized(module, function, element_type))
    return all(each.blocks for each in linked.functions.values())


def _has_array(type: Type) -> bool:
    if isinstance(type, StructType):
        return any(map(_has_array, type.members))
    return isinstance(type, ArrayType)


def _is_shape_blind(spec: Spec, module: Module, instruction: Instruction) -> bool:
    for operand in instruction.operands:
        is_tensor_constant = isinstance(operand, Constant) and any(tensors_in(operand.type))
        if is_tensor_constant and not _is_splat(operand):
            return False
    if instruction.kind is Kind.CALL:
        return instruction.callee in module.functions
    if instruction.kind is not Kind.OPERATION:
        return True
    if module.language == "mlir":
        dialects.checked(spec, instruction)  # once the shapes are gone, their faults are too
    elif instruction.op not in spec.ops:
        return False
    types = (instruction.type, *(operand.type for operand in instruction.operands))
    has_tensors = any(any(tensors_in(type)) for type in types)
    return not has_tensors or bool(spec.ops[instruction.op].traits & _SHAPE_BLIND)


def _is_splat(operand: Operand) -> bool:
    is_tensor = isinstance(operand.type, VectorType)
    return is_tensor and isinstance(operand, Constant) and len(set(operand.lanes)) == 1


def retyped(type: Type, resize: Resize) -> Type:
    if isinstance(type, StructType):
        return StructType(tuple(retyped(member, resize) for member in type.members))
    return resize(type) if isinstance(type, VectorType) else type


def resized(module: Module, function: Function, resize: Resize) -> tuple[Module, Function]:
    """A pointwise function, and all that it calls, with other shapes."""
    new_type = partial(retyped, resize=resize)

    def new_constant(old: Constant) -> Constant:
        is_splat = isinstance(old.type, VectorType)
        return Constant(new_type(old.type), old.lanes[:1] if is_splat else old.lanes)

    functions = {
        name: with_types(each, new_type, new_constant)
        for name, each in reachable(module, function).items()
    }
    return evolve(module, functions=functions), functions[function.name]


def one_element(spec: Spec, module: Module, function: Function) -> tuple[Module, Function]:
    """The function on one element if its tensors are large and it is pointwise; else as it is."""
    has_large = module.language != "llvm" and any(map(is_large, tensor_types(module, function)))
    if has_large and is_pointwise(spec, module, function):
        return resized(module, function, element_type)
    return module, function
