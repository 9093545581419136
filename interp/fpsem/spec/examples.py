"""An op's examples, as one-instruction functions."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fpsem.errors import InputError, Location
from fpsem.ir.buffers import Buffer, Buffers
from fpsem.ir.literals import parse_type, parse_value
from fpsem.ir.program import (
    Attribute,
    Block,
    Constant,
    Function,
    Global,
    Instruction,
    Kind,
    Local,
    Module,
    Parameter,
    SubnormalMode,
)
from fpsem.ir.types import PointerType, Scalar, StructType, Type, VectorType
from fpsem.spec.model import Document, Op
from fpsem.spec.signature import SignatureError, check_signature, operand_patterns, type_variables


class Example(NamedTuple):
    """`gives` lists every outcome, `allows` some, and `forbids` some that cannot happen."""

    function: Function
    arguments: tuple[Constant, ...]
    policies: dict[str, str]
    gives: list[str]
    allows: list[str]
    forbids: list[str]
    raises: list[str] | None
    buffers: Buffers
    leaves: list[Buffer]  # what the buffers of some operands hold whenever the op returns

    @property
    def instruction(self) -> Instruction:
        return self.function.blocks[0].instructions[0]

    @property
    def module(self) -> Module:
        """It has a variable of four bytes, if the instruction names one."""
        function, name = self.function, str(self.instruction.attributes.get("symbol", ""))
        globals = {name: Global(name, function.location, 4, 4, frozenset(["defined"]))}
        return Module("", "llvm", {function.name: function}, globals=globals if name else {})


def function_of_op(
    op: Op,
    operand_types: Sequence[Type],
    result_type: Type,
    flags: frozenset[str] = frozenset(),
    attributes: Mapping[str, Attribute] | None = None,
    subnormals: SubnormalMode | None = None,
) -> Function:
    """A function that applies `op` to its parameters, and returns the result."""
    operands = tuple(map(Local, operand_types, _operand_names(op, len(operand_types))))
    place = op.location._replace(text=op.name)
    body = (
        Instruction(
            Kind.OPERATION, op.name, place, operands, "result", result_type, flags, attributes or {}
        ),
        Instruction(
            Kind.RETURN, "llvm.ret", place._replace(text="ret"), (Local(result_type, "result"),)
        ),
    )
    return Function(
        op.name,
        place,
        tuple(Parameter(operand.name, operand.type) for operand in operands),
        result_type,
        (Block("entry", body),),
        properties=frozenset({"strictfp"} if "constrained" in op.traits else ()),
        subnormal_modes={"default": subnormals} if subnormals else {},
    )


def _operand_names(op: Op, count: int) -> list[str]:
    names = [name for name in op.operands if not name.startswith("*")][:count]
    return names + [f"operand{position}" for position in range(len(names), count)]


def attribute_value(declared: Document, text: Any) -> Attribute:
    """Give an attribute that was written in YAML its declared type."""
    kind = declared.get("type", "word")
    if kind == "integers" and isinstance(text, list):
        return tuple(_integer(item) for item in text)
    if kind == "maps" and text == []:
        return ()
    if kind == "words" and isinstance(text, list):
        return tuple(map(str, text))
    if kind == "integer":
        return _integer(text)
    if kind == "boolean" and text in ("true", "false"):
        return bool(text == "true")
    if kind == "word" and isinstance(text, str) and text in declared.get("values", [text]):
        return text
    raise InputError(f"'{text}' is not a legal value of this attribute")


def _integer(text: Any) -> int:
    if not isinstance(text, str) or not re.fullmatch("-?[0-9]{1,40}", text):
        raise InputError(f"'{text}' is not a decimal integer")
    return int(text)


def examples_of(op: Op) -> list[Example]:
    found = []
    for document in op.examples:
        try:
            found.append(_example(op, document))
        except (InputError, SignatureError) as error:
            location = Location(*document["location"])
            raise InputError(f"in an example of {op.name}: {error}", location) from None
    return found


def _example(op: Op, document: Document) -> Example:
    written = dict.fromkeys(type_variables(op.operands, op.result), document.get("type"))
    written.update(document.get("types", {}))

    def resolve(pattern: str, text: str = "") -> Type:
        shape, _, name = pattern.rpartition(" ")
        type_text = written.get(name, name)
        if type_text is None or name == "_":
            raise InputError(f"give the type of '{pattern}', in `type`, `types` or `result`")
        type = parse_type(type_text)
        if shape == "vector" and isinstance(type, Scalar):
            return VectorType((text.count(",") + 1,), type)
        return type

    arguments = []
    buffers, count = Buffers(), len(document["args"])
    texts = [
        buffers.numbered(text, PointerType(), f"%{name}")
        for name, text in zip(_operand_names(op, count), document["args"], strict=True)
    ]
    for pattern, text in zip(operand_patterns(op, count), texts, strict=True):
        typed = re.fullmatch(r"(<[^>]* x [^>]*>|\[.* x .*?\]|\{[^}]*\}|[a-z]\w+) (\S.*)", text)
        type = parse_type(typed[1]) if typed else resolve(pattern, text)
        arguments.append(parse_value(type, typed[2] if typed else text))
    if "result" in document:
        result = parse_type(document["result"])
    elif isinstance(op.result, str):
        result = resolve(op.result, texts[0] if texts else "")
    else:
        result = StructType(tuple(map(resolve, op.result)))
    types = tuple(argument.type for argument in arguments)
    check_signature(op, types, result)
    attributes = {
        name: attribute_value(op.attributes.get(name, {}), text)
        for name, text in document.get("attributes", {}).items()
    }
    gives, allows, forbids = (
        [buffers.numbered(text, PointerType()) for text in document.get(key, ())]
        for key in ("gives", "allows", "forbids")
    )
    for text in (*gives, *allows, *forbids):
        if text not in ("ub", "unmodelled"):
            parse_value(result, text)
    leaves = [
        buffers.contents(f"%{name}", text, PointerType())
        for name, text in document.get("leaves", {}).items()
    ]
    modes = SubnormalMode(*document["subnormals"]) if "subnormals" in document else None
    flags = frozenset(document.get("flags", ()))
    return Example(
        function_of_op(op, types, result, flags, attributes, modes),
        tuple(arguments),
        document.get("policy", {}),
        gives,
        allows,
        forbids,
        document.get("raises"),
        buffers,
        leaves,
    )
