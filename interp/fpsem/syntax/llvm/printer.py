"""Prints functions as LLVM 22 text that reads back to the same IR."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fpsem.errors import UnsupportedError
from fpsem.ir.literals import format_lane
from fpsem.ir.program import (
    Annotation,
    Attribute,
    Constant,
    Function,
    Instruction,
    Kind,
    LaneValue,
    Operand,
    Parameter,
    Special,
)
from fpsem.ir.types import (
    VOID,
    ArrayType,
    FloatType,
    IntType,
    Scalar,
    StructType,
    Type,
    VectorType,
    element_type,
    lane_types,
)
from fpsem.numerics.arithmetic import signed
from fpsem.numerics.formats import FLOAT
from fpsem.numerics.text import parse_number
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.literals import format_float
from fpsem.syntax.llvm.memory_effects import is_memory_promise, memory_attribute
from fpsem.syntax.llvm.tokens import is_count

_METADATA_ARGUMENTS = ("predicate", "rounding", "exceptions")
_SPELLINGS = {name: text for text, name in (vocabulary.ROUNDINGS | vocabulary.EXCEPTIONS).items()}
_CONVERSIONS = ("bitcast", *vocabulary.CASTS)
_PAIRS = vocabulary.FLOAT_BINARY.union(vocabulary.INTEGER_BINARY, vocabulary.PREDICATES)


def print_module(functions: Iterable[Function]) -> str:
    """Print the functions, then a declaration of each other function that they call.

    A callee's own attributes are kept only if it is among `functions`. An unsupported declaration
    is left out, and an unsupported definition raises its error.
    """
    known = {f.name: f for f in functions if f.is_defined or f.unsupported is None}
    instructions = [each for function in known.values() for each in function.instructions()]
    calls: dict[str, list[Instruction]] = {}
    for instruction in instructions:
        if instruction.callee is not None:
            calls.setdefault(instruction.callee, []).append(instruction)
    for name, sites in calls.items():
        if name not in known:
            known[name] = _implied_declaration(name, sites)
    variadic = {
        name: known[name]
        for name, sites in calls.items()
        if any(len(site.operands) > len(known[name].parameters) for site in sites)
    }
    is_big_endian = any(each.attributes.get("big_endian") for each in instructions)
    parts = ['target datalayout = "E"\n'] if is_big_endian else []
    for name, function in known.items():
        more = ["..."] if name in variadic else []
        if name in calls:
            more += ["metadata" for key in _METADATA_ARGUMENTS if key in calls[name][0].attributes]
        parts.append(_Printer(function, variadic).text(more))
    return "\n".join(parts)


def print_function(function: Function) -> str:
    """Print one function, without the declarations and the byte order that it may rely on."""
    return _Printer(function, {}).text(())


def _implied_declaration(name: str, sites: Sequence[Instruction]) -> Function:
    columns = zip(*([operand.type for operand in site.operands] for site in sites), strict=False)
    agreed = itertools.takewhile(lambda types: len(set(types)) == 1, columns)
    parameters = tuple(Parameter(str(index), types[0]) for index, types in enumerate(agreed))
    return Function(name, sites[0].location, parameters, sites[0].type, is_defined=False)


def format_type(type: Type) -> str:
    if isinstance(type, VectorType) and (len(type.shape) != 1 or type.count is None):
        raise UnsupportedError(f"LLVM has no type {type}")
    return str(type)


def format_constant(constant: Constant) -> str:
    """Spell a constant without its type."""
    type, lanes = constant.type, constant.lanes
    if isinstance(type, IntType | FloatType):
        return _format_lane(lanes[0], type)
    if not isinstance(type, VectorType) or len(lanes) == 1:
        if all(lane == 0 for lane in lanes):
            return "zeroinitializer"
        if isinstance(lanes[0], Special) and len(set(lanes)) == 1:
            return lanes[0].value
    if isinstance(type, VectorType):
        elements = ", ".join(f"{type.element} {_format_lane(lane, type.element)}" for lane in lanes)
        return f"splat ({elements})" if len(lanes) == 1 else f"<{elements}>"
    rest = iter(lanes)
    members = [
        Constant(member, tuple(itertools.islice(rest, len(lane_types(member)))))
        for member in (
            type.members if isinstance(type, StructType) else [type.element] * type.count
        )
    ]
    elements = ", ".join(f"{member.type} {format_constant(member)}" for member in members)
    return f"[{elements}]" if isinstance(type, ArrayType) else f"{{ {elements} }}"


def _format_lane(lane: LaneValue, type: Scalar) -> str:
    if isinstance(type, FloatType) and isinstance(lane, int):
        return format_float(lane, type.format)
    return format_lane(type, lane)


def _identifier(name: str) -> str:
    if re.fullmatch(r"[-a-zA-Z$._][-a-zA-Z$._0-9]*|[0-9]+", name):
        return name
    return '"' + name.replace('"', "\\22") + '"'


def _words(*words: str) -> str:
    return " ".join(word for word in words if word)


def _integers(attribute: Attribute) -> list[int]:
    return [int(each) for each in (attribute if isinstance(attribute, tuple) else (attribute,))]


def _bounds(annotation: Annotation, type: Type) -> list[int]:
    width = getattr(element_type(type), "width", 1)
    return [signed(bound, width) for bound in _integers(annotation.attributes["bounds"])]


def _annotations(annotations: Iterable[Annotation], type: Type) -> str:
    words = []
    for annotation in annotations:
        if annotation.op == "llvm.nofpclass":
            classes = " ".join(_classes(_integers(annotation.attributes["mask"])[0]))
            words.append(f"nofpclass({classes})" if classes else "")
        elif annotation.op == "llvm.range":
            bounds = ", ".join(map(str, _bounds(annotation, type)))
            words.append(f"range({element_type(type)} {bounds})")
        else:
            words.append(annotation.op.removeprefix("llvm."))
    return _words(*words)


def _classes(mask: int) -> Iterator[str]:
    for name, bits in vocabulary.FLOAT_CLASSES.items():
        if mask & bits == bits:
            mask &= ~bits
            yield name


def _properties(properties: frozenset[str]) -> Iterator[str]:
    for name in sorted(properties - {"interposable", "internal", "available_externally"}):
        kind, _, written = name.partition(":")
        if name == "non-ieee":
            yield '"amdgpu-ieee"="false"'
        elif name.startswith("nobuiltin-"):
            yield f'"no-builtin-{name.removeprefix("nobuiltin-")}"'
        elif name == "no-builtins":
            yield '"no-builtins"'
        elif kind != "convention" and not is_memory_promise(name) and written[:1] != "!":
            yield written or name
    yield memory_attribute(properties)


def _flags(flags: frozenset[str]) -> str:
    if flags.issuperset(vocabulary.FAST_MATH):
        return _words("fast", *sorted(flags.difference(vocabulary.FAST_MATH)))
    return _words(*(flag for flag in vocabulary.FLAGS if flag in flags))


class _Printer:
    def __init__(self, function: Function, variadic: Mapping[str, Function]) -> None:
        if function.unsupported is not None:
            raise function.unsupported
        self._function = function
        self._variadic = variadic
        self._values: dict[str, str] = {}
        self._labels: dict[str, str] = {}
        self._choose_names()

    def _choose_names(self) -> None:
        """To LLVM, labels and values share their names, and numbered ones must ascend."""
        defined = [(self._values, parameter.name) for parameter in self._function.parameters]
        for block in self._function.blocks:
            defined.append((self._labels, block.label))
            defined += [(self._values, each.name) for each in block.instructions if each.name]
        taken = {name for _, name in defined}
        used: set[str] = set()
        last = -1
        for table, name in defined:
            chosen = name
            if name in used or (is_count(name) and not last < int(name) < 1 << 31):
                while chosen in taken:
                    chosen = "_" + chosen
                taken.add(chosen)
            elif is_count(name):
                last = int(name)
            used.add(chosen)
            table[name] = _identifier(chosen)

    def text(self, more_parameters: Iterable[str]) -> str:
        function = self._function
        parameters = [
            _words(
                format_type(parameter.type),
                _annotations(parameter.annotations, parameter.type),
                "%" + self._values[parameter.name] if function.is_defined else "",
            )
            for parameter in function.parameters
        ]
        linkage = "weak" if function.is_defined else "extern_weak"
        modes = function.subnormal_modes
        header = _words(
            "define" if function.is_defined else "declare",
            linkage if "interposable" in function.properties else "",
            _annotations(function.annotations, function.result),
            format_type(function.result),
            f"@{_identifier(function.name)}({', '.join([*parameters, *more_parameters])})",
            *_properties(function.properties),
            *(
                f'"{attribute}"="{modes[key].output},{modes[key].input}"'
                for attribute, key in vocabulary.SUBNORMAL_ATTRIBUTES.items()
                if key in modes
            ),
        )
        if not function.is_defined:
            return header + "\n"
        lines = [header + " {"]
        numbers = [
            int(self._values[p.name]) for p in function.parameters if is_count(self._values[p.name])
        ]
        implied_entry = str(max(numbers, default=-1) + 1)
        for index, block in enumerate(function.blocks):
            if index or self._labels[block.label] != implied_entry:
                lines.append(f"{self._labels[block.label]}:")
            lines += ["  " + self._instruction(each) for each in block.instructions]
        return "\n".join(lines) + "\n}\n"

    def _value(self, operand: Operand) -> str:
        if isinstance(operand, Constant):
            return format_constant(operand)
        return "%" + self._values.get(operand.name, _identifier(operand.name))

    def _typed(self, operand: Operand) -> str:
        return f"{format_type(operand.type)} {self._value(operand)}"

    def _label(self, label: str) -> str:
        return "%" + self._labels.get(label, _identifier(label))

    def _instruction(self, instruction: Instruction) -> str:
        dialect, _, opcode = instruction.op.partition(".")
        if dialect != "llvm" or not (opcode == "jump" or opcode in vocabulary.INSTRUCTION_WORDS):
            raise UnsupportedError(
                f"LLVM has no instruction {instruction.op}", instruction.location
            )
        if instruction.kind is Kind.CALL:
            rest = self._call(instruction)
        elif instruction.kind is Kind.OPERATION:
            rest = self._operation(opcode, instruction)
        else:
            rest = self._control(opcode, instruction)
        text = _words("br" if opcode == "jump" else opcode, _flags(instruction.flags), rest)
        if "fpmath" in instruction.attributes:
            ulps = parse_number(FLOAT, str(instruction.attributes["fpmath"]))[0]
            text += f", !fpmath !{{float {format_float(ulps, FLOAT)}}}"
        return f"%{self._values[instruction.name]} = {text}" if instruction.name else text

    def _operation(self, opcode: str, instruction: Instruction) -> str:
        operands, attributes = instruction.operands, instruction.attributes
        if opcode in _PAIRS:
            pair = f"{self._typed(operands[0])}, {self._value(operands[1])}"
            return _words(str(attributes.get("predicate", "")), pair)
        if opcode in _CONVERSIONS:
            return f"{self._typed(operands[0])} to {format_type(instruction.type)}"
        parts = [self._typed(operand) for operand in operands]
        if "mask" in attributes:
            mask = [f"i32 {'poison' if i < 0 else i}" for i in _integers(attributes["mask"])]
            parts.append(f"<{len(mask)} x i32> <{', '.join(mask)}>")
        return ", ".join([*parts, *map(str, _integers(attributes.get("indices", ())))])

    def _control(self, opcode: str, instruction: Instruction) -> str:
        labels = [self._label(label) for label in instruction.labels]
        if opcode == "phi":
            pairs = zip(instruction.operands, labels, strict=True)
            incoming = ", ".join(f"[ {self._value(value)}, {label} ]" for value, label in pairs)
            return _words(format_type(instruction.type), incoming)
        operands = [self._typed(operand) for operand in instruction.operands]
        if opcode == "switch":
            first, *cases = [f"{a}, label {b}" for a, b in zip(operands, labels, strict=True)]
            return "\n    ".join([f"{first} [", *cases]) + "\n  ]"
        if opcode == "ret" and not operands:
            return str(VOID)
        return ", ".join([*operands, *(f"label {label}" for label in labels)])

    def _call(self, call: Instruction) -> str:
        annotations = call.operand_annotations or [()] * len(call.operands)
        arguments = [
            _words(format_type(value.type), _annotations(promised, value.type), self._value(value))
            for value, promised in zip(call.operands, annotations, strict=True)
        ]
        for key in _METADATA_ARGUMENTS:
            if key in call.attributes:
                text = str(call.attributes[key])
                text = text if key == "predicate" else _SPELLINGS[text]
                arguments.append(f'metadata !"{text}"')
        # An attribute holds one pair of bounds. A second range, or a longer one, is metadata.
        ranges = [each for each in call.annotations if each.op == "llvm.range"]
        attached = ranges[-1] if sum(len(_bounds(each, call.type)) for each in ranges) > 2 else None
        signature = ""
        if call.callee is not None and call.callee in self._variadic:
            fixed = [format_type(each.type) for each in self._variadic[call.callee].parameters]
            signature = f"({', '.join([*fixed, '...'])})"
        text = _words(
            _annotations([each for each in call.annotations if each is not attached], call.type),
            format_type(call.type),
            signature,
            f"@{_identifier(call.callee or '')}({', '.join(arguments)})",
            *_properties(call.properties),
        )
        if attached is not None:
            bounds = [f"{element_type(call.type)} {each}" for each in _bounds(attached, call.type)]
            text += f", !range !{{{', '.join(bounds)}}}"
        return text
