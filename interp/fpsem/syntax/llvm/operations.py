"""Reads and type-checks operands, and the instructions that only compute a value.

The two are read together because a constant expression is such an instruction used as an operand.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from fpsem.errors import suggestion
from fpsem.ir.program import (
    POISON,
    UNDEF,
    Attribute,
    Constant,
    Instruction,
    Kind,
    LaneValue,
    Local,
    Operand,
    shared,
)
from fpsem.ir.types import (
    BOOLEAN,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    Type,
    VectorType,
    element_type,
    is_scalable,
    lane_types,
)
from fpsem.records import NamedTuple
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.attributes import read_scalar
from fpsem.syntax.llvm.tokens import Cursor, name_of, quoted, unescape_bytes
from fpsem.syntax.llvm.types import (
    TypeReader,
    element_width,
    holds_floats,
    is_float,
    is_integer,
    shape_of,
)

_NO_FLAGS: frozenset[str] = frozenset()
_FLAG_WORDS = frozenset((*vocabulary.FLAGS, "fast", "inbounds", "nusw"))
_IMPLIED = {"fast": vocabulary.FAST_MATH, "inbounds": ("inbounds", "nusw")}
_FILLERS: dict[str, LaneValue] = {"undef": UNDEF, "poison": POISON, "zeroinitializer": 0}
_INDEX = IntType(32)
_KINDS = {"f": (is_float, "floats"), "i": (is_integer, "integers")}

OPCODES = vocabulary.OPERATIONS | vocabulary.ADDRESS_OPERATIONS
VALUE_WORDS = frozenset(("splat", *OPCODES, *vocabulary.UNSUPPORTED_OPCODES))


class Parsed(NamedTuple):
    """What follows an opcode and its flags."""

    type: Type
    operands: tuple[Operand, ...]
    attributes: dict[str, Attribute]
    op: str = ""  # if it is not named for the opcode


class Addresses(Protocol):
    """Reads the operations on pointers, whose operands are read here in turn."""

    def element_pointer(self) -> Parsed: ...
    def cast(self, opcode: str) -> Parsed: ...
    def symbol(self, type: Type) -> Operand: ...


def _is_pointer(type: Type) -> bool:
    return isinstance(element_type(type), PointerType)


class OperationReader:
    def __init__(
        self,
        cursor: Cursor,
        types: TypeReader,
        big_endian: bool,
        addresses: Callable[[], Addresses],
    ) -> None:
        self._addresses = addresses
        self._cursor = cursor
        self._type = types.read
        self._big_endian = big_endian
        self._locals: dict[str, Local] = {}  # so that the uses of a value are one object
        self._constants: dict[tuple[int, str], Constant] = {}
        self._constant_depth = 0
        self._names: set[str] | None = None
        self._fresh_count = 0
        # The instructions that constant expressions became. The caller takes and places them.
        self.lowered: list[Instruction] = []
        self._readers: dict[str, Callable[[str], Parsed]] = {
            **dict.fromkeys(vocabulary.FLOAT_BINARY | vocabulary.INTEGER_BINARY, self._binary),
            **dict.fromkeys(vocabulary.CASTS, self._cast),
            **dict.fromkeys(vocabulary.PREDICATES, self._comparison),
            **dict.fromkeys(("fneg", "freeze"), self._unary),
            **dict.fromkeys(("extractelement", "insertelement"), self._element),
            **dict.fromkeys(("extractvalue", "insertvalue"), self._member),
            **dict.fromkeys(vocabulary.ADDRESS_OPERATIONS, lambda opcode: addresses().cast(opcode)),
            "getelementptr": lambda _: addresses().element_pointer(),
            "bitcast": self._bitcast,
            "select": self._select,
            "shufflevector": self._shuffle,
        }

    def restart(self) -> None:
        """Forget whatever a function that was given up left behind."""
        self.lowered.clear()
        self._locals.clear()
        self._constant_depth = 0

    def operation(self, opcode: str) -> tuple[frozenset[str], Parsed]:
        """Read what follows one of `OPCODES`."""
        cursor = self._cursor
        start = cursor.position
        flags = self.flags(opcode) if cursor.tokens[start] in _FLAG_WORDS else _NO_FLAGS
        if self._constant_depth and opcode not in vocabulary.PREDICATES:
            if cursor.peek() == "inrange":
                raise cursor.unsupported("inrange is not modelled")
            cursor.expect("(")
        parsed = self._readers[opcode](opcode)
        if flags and opcode == "select":
            self.check_flagged(parsed.type, start)
        elif flags and parsed.op == "llvm.icmp.pointers":
            raise cursor.unsupported("samesign on pointers is not modelled", start)
        return flags, parsed

    def flags(self, opcode: str) -> frozenset[str]:
        cursor = self._cursor
        flags: set[str] = set()
        while (word := cursor.tokens[cursor.position]) in _FLAG_WORDS:
            flags.update(_IMPLIED.get(word, (word,)))
            if not flags <= vocabulary.ALLOWED_FLAGS.get(opcode, _NO_FLAGS):
                raise cursor.error(f"{opcode} cannot have the flag '{word}'")
            cursor.position += 1
        return shared(frozenset(flags))

    def check_flagged(self, type: Type, position: int) -> None:
        if not holds_floats(type):
            message = f"fast-math flags need a floating-point result, not {type}"
            raise self._cursor.error(message, position)

    def typed(self, expected: Type | None = None) -> Operand:
        """Read a type and a value of it."""
        start = self._cursor.position
        type = self._type()
        if expected is not None and type is not expected and type != expected:
            raise self._cursor.error(f"expected {expected}, found {type}", start)
        return self.value(type)

    def constant(self, what: str, expected: Type | None = None) -> Constant:
        start = self._cursor.position
        operand = self.typed(expected)
        if isinstance(operand, Constant):
            return operand
        if self.lowered and self.lowered[-1].name == operand.name:
            raise self._cursor.unsupported(f"an expression as {what} is not modelled", start)
        raise self._cursor.error(f"{what} must be a constant", start)

    def value(self, type: Type) -> Operand:
        cursor = self._cursor
        start = cursor.position
        token = cursor.tokens[start]
        if token[:1] == "%" and len(token) > 1:
            if self._constant_depth:
                raise cursor.error(f"a constant cannot hold the value {quoted(token)}")
            cursor.position = start + 1
            local = self._locals.get(token)
            if local is None or local.type is not type:
                local = self._locals[token] = Local(type, name_of(token))
            return local
        constant = self._constants.get((id(type), token))
        if constant is not None:
            cursor.position = start + 1
            return constant
        cursor.descend()
        self._constant_depth += 1
        operand = self._new_constant(type, token)
        self._constant_depth -= 1
        cursor.ascend()
        if cursor.position == start + 1 and isinstance(operand, Constant):
            self._constants[id(type), token] = operand  # which keeps the type, and so its id
        return operand

    def _new_constant(self, type: Type, token: str) -> Operand:
        cursor = self._cursor
        if token in _FILLERS:
            count = 1 if isinstance(type, VectorType) else len(lane_types(type))
            return Constant(type, (_FILLERS[cursor.take()],) * count)
        if token in OPCODES and cursor.peek(1) not in (",", ")"):
            return self._expression(type)
        if token in vocabulary.UNSUPPORTED_OPCODES:
            raise cursor.unsupported(f"{token}: {vocabulary.UNSUPPORTED_OPCODES[token]}")
        if token[:1] == "@" and len(token) > 1:
            return self._addresses().symbol(type)
        if isinstance(type, PointerType):
            if not cursor.accept("null"):
                raise cursor.expected(f"a value of type {type}")
            return Constant(type, (0,))
        if isinstance(type, IntType | FloatType):
            return Constant(type, (read_scalar(cursor, type),))
        if isinstance(type, VectorType) and cursor.accept("splat"):
            cursor.expect("(")
            element = self.typed(type.element)
            cursor.expect(")")
            if isinstance(element, Constant):
                return Constant(type, element.lanes)
            single = self._assemble(VectorType((1,), type.element), [element], cursor.position - 1)
            parsed = Parsed(type, (single, single), {"mask": (0,) * (type.count or 0)})
            return self.lower("shufflevector", _NO_FLAGS, parsed, cursor.position - 1)
        if isinstance(type, ArrayType) and token[:2] == 'c"':
            characters = unescape_bytes(token[2:-1])
            if type != ArrayType(len(characters), IntType(8)):
                raise cursor.error(f"this string has type [{len(characters)} x i8], not {type}")
            cursor.position += 1
            return Constant(type, tuple(characters))
        return self._aggregate(type)

    def _aggregate(self, type: VectorType | ArrayType | StructType) -> Operand:
        cursor = self._cursor
        start = cursor.position
        if isinstance(type, VectorType) and is_scalable(type):
            raise cursor.expected("splat, zeroinitializer, undef or poison for a scalable vector")
        is_packed = isinstance(type, StructType) and cursor.accept("<")
        if isinstance(type, StructType):
            brackets, members = "{}", type.members
        else:
            brackets = "<>" if isinstance(type, VectorType) else "[]"
            members = (type.element,) * (type.count or 0)
        if not cursor.accept(brackets[0]):
            raise cursor.expected(f"a value of type {type}")
        elements: list[Operand] = []
        for member in members:
            if cursor.peek() == brackets[1]:
                break
            if elements:
                cursor.expect(",")
            elements.append(self.typed(member))
        if len(elements) < len(members) or cursor.peek() == ",":
            raise cursor.error(f"a constant of type {type} needs {len(members)} elements", start)
        cursor.expect(brackets[1])
        if is_packed:
            cursor.expect(">")
        return self._assemble(type, elements, start)

    def _assemble(self, type: Type, elements: list[Operand], start: int) -> Operand:
        """Join the constant elements, then insert those that were expressions."""
        lanes: list[LaneValue] = []
        for element in elements:
            if isinstance(element, Constant):
                lanes += element.expanded()
            else:
                lanes += [POISON] * len(lane_types(element.type))
        whole: Operand = Constant(type, tuple(lanes))
        for index, element in enumerate(elements):
            if isinstance(element, Constant):
                continue
            if isinstance(type, VectorType):
                parsed = Parsed(type, (whole, element, Constant(_INDEX, (index,))), {})
                whole = self.lower("insertelement", _NO_FLAGS, parsed, start)
            else:
                parsed = Parsed(type, (whole, element), {"indices": (index,)})
                whole = self.lower("insertvalue", _NO_FLAGS, parsed, start)
        return whole

    def _expression(self, type: Type) -> Local:
        cursor = self._cursor
        start, opcode = cursor.position, cursor.take()
        flags, parsed = self.operation(opcode)
        cursor.expect(")")
        if parsed.type != type:
            raise cursor.error(f"this expression has type {parsed.type}, not {type}", start)
        return self.lower(opcode, flags, parsed, start)

    def lower(self, opcode: str, flags: frozenset[str], parsed: Parsed, start: int) -> Local:
        """Make an instruction of a constant expression."""
        if self._names is None:
            self._names = {name_of(token) for token in set(self._cursor.tokens) if token[:1] == "%"}
        while (name := f"constant.{self._fresh_count}") in self._names:
            self._fresh_count += 1
        self._fresh_count += 1
        type, operands, attributes, op = parsed
        location = self._cursor.location(start)
        self.lowered.append(
            Instruction(
                Kind.OPERATION,
                op or f"llvm.{opcode}",
                location,
                operands,
                name,
                type,
                flags,
                attributes,
            )
        )
        return Local(type, name)

    def _type_of_kind(self, opcode: str, kind: str, role: str = "takes") -> Type:
        cursor = self._cursor
        start = cursor.position
        type = self._type()
        test, description = _KINDS[kind]
        if not test(type) and not (opcode == "icmp" and _is_pointer(type)):
            raise cursor.error(f"{opcode} {role} {description}, not {type}", start)
        return type

    def _pair(self, opcode: str) -> tuple[Operand, Operand]:
        type = self._type_of_kind(opcode, "f" if opcode[0] == "f" else "i")
        left = self.value(type)
        self._cursor.expect(",")
        return left, self.typed(type) if self._constant_depth else self.value(type)

    def _binary(self, opcode: str) -> Parsed:
        operands = self._pair(opcode)
        return Parsed(operands[0].type, operands, {})

    def _unary(self, opcode: str) -> Parsed:
        type = self._type_of_kind(opcode, "f") if opcode == "fneg" else self._type()
        return Parsed(type, (self.value(type),), {})

    def _comparison(self, opcode: str) -> Parsed:
        cursor = self._cursor
        predicate, known = cursor.peek(), vocabulary.PREDICATES[opcode]
        if predicate not in known:
            raise cursor.expected(f"a predicate of {opcode}", suggestion(predicate, known))
        cursor.position += 1
        if self._constant_depth:
            cursor.expect("(")
        operands = self._pair(opcode)
        shape = shape_of(operands[0].type)
        type = VectorType(shape, BOOLEAN) if shape else BOOLEAN
        op = "llvm.icmp.pointers" if _is_pointer(operands[0].type) else ""
        return Parsed(type, operands, {"predicate": predicate}, op)

    def _cast(self, opcode: str) -> Parsed:
        cursor = self._cursor
        takes, gives, direction = vocabulary.CASTS[opcode]
        source = self._type_of_kind(opcode, takes)
        operand = self.value(source)
        cursor.expect("to")
        start = cursor.position
        target = self._type_of_kind(opcode, gives, "gives")
        if shape_of(source) != shape_of(target):
            raise cursor.error(f"{source} and {target} differ in their number of lanes", start)
        if direction and (element_width(target) - element_width(source)) * direction <= 0:
            change = "wider" if direction > 0 else "narrower"
            raise cursor.error(f"{opcode} needs a type {change} than {source}", start)
        return Parsed(target, (operand,), {})

    def _bitcast(self, opcode: str) -> Parsed:
        cursor = self._cursor
        operand = self.typed()
        cursor.expect("to")
        start, target = cursor.position, self._type()
        if _is_pointer(target) and element_type(target) == element_type(operand.type):
            if target == operand.type:
                return Parsed(target, (operand,), {}, "llvm.ssa.copy")
            if {shape_of(target), shape_of(operand.type)} == {(), (1,)}:
                raise cursor.unsupported(f"a bitcast of {operand.type} is not modelled", start)
        widths = {
            element_width(type) * ((type.count or 0) if isinstance(type, VectorType) else 1)
            for type in (operand.type, target)
        }
        if len(widths) != 1 or 0 in widths or is_scalable(target) != is_scalable(operand.type):
            raise cursor.error(f"bitcast cannot turn {operand.type} into {target}", start)
        return Parsed(target, (operand,), {"big_endian": self._big_endian})

    def _select(self, opcode: str) -> Parsed:
        cursor = self._cursor
        start, condition = cursor.position, self.typed()
        cursor.expect(",")
        chosen = self.typed()
        cursor.expect(",")
        other = self.typed(chosen.type)
        if condition.type not in (BOOLEAN, VectorType(shape_of(chosen.type), BOOLEAN)):
            raise cursor.error(f"{condition.type} cannot select from {chosen.type}", start)
        return Parsed(chosen.type, (condition, chosen, other), {})

    def _vector(self, opcode: str) -> tuple[Operand, VectorType]:
        start, vector = self._cursor.position, self.typed()
        if not isinstance(vector.type, VectorType):
            raise self._cursor.error(f"{opcode} takes a vector, not {vector.type}", start)
        self._cursor.expect(",")
        return vector, vector.type

    def _element(self, opcode: str) -> Parsed:
        cursor = self._cursor
        vector, type = self._vector(opcode)
        operands = [vector]
        if opcode == "insertelement":
            operands.append(self.typed(type.element))
            cursor.expect(",")
        start, index = cursor.position, self.typed()
        if not isinstance(index.type, IntType):
            raise cursor.error(f"an index must be an integer, not {index.type}", start)
        return Parsed(type if opcode == "insertelement" else type.element, (*operands, index), {})

    def _shuffle(self, opcode: str) -> Parsed:
        cursor = self._cursor
        left, type = self._vector(opcode)
        right = self.typed(type)
        cursor.expect(",")
        start, mask = cursor.position, self.constant("a mask")
        if not isinstance(mask.type, VectorType) or mask.type.element != _INDEX:
            raise cursor.error(f"a mask must be a vector of i32, not {mask.type}", start)
        lanes = tuple(lane if isinstance(lane, int) else -1 for lane in mask.expanded())
        if is_scalable(type) != is_scalable(mask.type) or (is_scalable(type) and max(lanes) > 0):
            raise cursor.error("a scalable vector needs a scalable mask of zeros", start)
        if max(lanes) >= 2 * (type.count or 0):
            raise cursor.error(f"two vectors of type {type} have no lane {max(lanes)}", start)
        return Parsed(VectorType(mask.type.shape, type.element), (left, right), {"mask": lanes})

    def _member(self, opcode: str) -> Parsed:
        cursor = self._cursor
        operands = [self.typed()]
        start = cursor.position + 1
        if opcode == "insertvalue":
            cursor.expect(",")
            operands.append(self.typed())
        type = operands[0].type
        indices: list[int] = []
        while not indices or (cursor.peek() == "," and cursor.peek(1)[:1] != "!"):
            cursor.expect(",")
            index = cursor.count_value("an index")
            if isinstance(type, StructType) and index < len(type.members):
                type = type.members[index]
            elif isinstance(type, ArrayType) and index < type.count:
                type = type.element
            else:
                raise cursor.error(f"{type} has no member {index}", cursor.position - 1)
            indices.append(index)
        if opcode == "insertvalue":
            if operands[1].type != type:
                raise cursor.error(f"expected {type}, found {operands[1].type}", start)
            type = operands[0].type
        return Parsed(type, tuple(operands), {"indices": tuple(indices)})
