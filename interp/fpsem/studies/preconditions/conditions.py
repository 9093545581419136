"""The conditions that can be stated: each as a test for the search, as words, and as IR.

A proof uses the IR, which is the text that the user is shown, or goes through a list of values.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence

from fpsem.ir.editing import Names
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Constant, Parameter
from fpsem.ir.types import BOOLEAN, FloatType, IntType
from fpsem.numerics.arithmetic import convert, round_to_integral, signed
from fpsem.numerics.formats import BFLOAT, DOUBLE, FLOAT, HALF, Format, Rounding
from fpsem.records import NamedTuple
from fpsem.syntax.llvm.spelling import format_constant
from fpsem.syntax.llvm.vocabulary import FLOAT_CLASSES
from fpsem.syntax.mangling import type_suffix

Point = tuple[int, ...]  # a lane for each of the parameters in question
_NEAREST = Rounding.NEAREST_EVEN
_CLASS_WORDS = {
    "nan": "a NaN",
    "inf": "infinite",
    "norm": "normal",
    "sub": "subnormal",
    "zero": "zero",
    "snan": "a signalling NaN",
    "qnan": "a quiet NaN",
    "ninf": "-inf",
    "pinf": "+inf",
    "nnorm": "a negative normal",
    "nsub": "a negative subnormal",
    "nzero": "-0.0",
    "pnorm": "a positive normal",
    "psub": "a positive subnormal",
    "pzero": "+0.0",
}
_SIGNS = {1: ("negative", "slt"), 2: ("zero", "eq"), 4: ("positive", "sgt")}
_SIGNS |= {3: ("not positive", "sle"), 5: ("not zero", "ne"), 6: ("not negative", "sge")}
_ORDERS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


class Writer:
    """Collects instructions, each of them once."""

    def __init__(self, taken: Sequence[str]) -> None:
        self._names = Names()
        self._names.taken.update(taken)
        self._values: dict[str, str] = {}

    def value(self, name: str, instruction: str) -> str:
        if instruction not in self._values:
            self._values[instruction] = f"%{self._names.fresh(name)}"
        return self._values[instruction]

    def joined(self, opcode: str, tests: Sequence[str]) -> str:
        result = tests[0] if tests else "true" if opcode == "and" else "false"
        for test in tests[1:]:
            result = self.value(
                "both" if opcode == "and" else "either", f"{opcode} i1 {result}, {test}"
            )
        return result

    def lines(self) -> list[str]:
        return [f"{name} = {text}" for text, name in self._values.items()]


class Variable(NamedTuple):
    """A parameter in question. Its values fall into classes, and are ordered by a rank."""

    name: str
    type: FloatType | IntType

    def __str__(self) -> str:
        return f"%{self.name}" if re.fullmatch(r"[-\w$.]+", self.name) else f'%"{self.name}"'

    @property
    def typed(self) -> str:
        return f"{self.type} {self}"

    @property
    def all_classes(self) -> int:
        return FLOAT_CLASSES["all"] if isinstance(self.type, FloatType) else 7

    def class_of(self, lane: int) -> int:
        """One bit: as in is.fpclass for a float, and negative, zero or positive for an integer."""
        if isinstance(self.type, IntType):
            return 2 if not lane else 1 if self.rank(lane) < 0 else 4
        return float_class(self.type.format, lane)

    def rank(self, lane: int) -> int:
        """A float's magnitude, since its sign is a matter of class, or an integer's value."""
        if isinstance(self.type, IntType):
            return signed(lane, self.type.width)
        return self.type.format.magnitude(lane)

    def with_rank(self, lane: int, rank: int) -> int:
        if isinstance(self.type, IntType):
            return rank % (1 << self.type.width)
        return self.type.format.with_sign(rank, self.type.format.is_negative(lane))

    def is_ordered(self, lane: int) -> bool:
        return isinstance(self.type, IntType) or not self.type.format.is_nan(lane)

    def literal(self, lane: int) -> str:
        return format_constant(Constant(self.type, (lane,)))

    def bits(self, writer: Writer) -> str:
        """With its type."""
        if isinstance(self.type, IntType):
            return self.typed
        type = f"i{self.type.storage_width}"
        return f"{type} {writer.value('bits', f'bitcast {self.typed} to {type}')}"

    def called(self, writer: Writer, name: str) -> str:
        call = f"call {self.type} @llvm.{name}.{type_suffix(self.type)}({self.typed})"
        return writer.value(name, call)


def variable_of(parameter: Parameter) -> Variable | None:
    type = parameter.type
    is_float = isinstance(type, FloatType) and type.format.is_ieee
    if isinstance(type, FloatType | IntType) and (is_float or isinstance(type, IntType)):
        return Variable(parameter.name, type)
    return None


def float_class(format: Format, bits: int) -> int:
    if format.is_nan(bits):
        return FLOAT_CLASSES["snan" if format.is_signaling(bits) else "qnan"]
    kinds = {"inf": format.is_infinite, "zero": format.is_zero, "sub": format.is_subnormal}
    kind = next((name for name, test in kinds.items() if test(bits)), "norm")
    return FLOAT_CLASSES[("n" if format.is_negative(bits) else "p") + kind]


def class_names(mask: int) -> Iterator[str]:
    """As `nofpclass` takes them."""
    for name, bits in FLOAT_CLASSES.items():
        if mask & bits == bits:
            mask &= ~bits
            yield name


class Property(NamedTuple):
    words: str
    holds: Callable[[Point], bool]
    write: Callable[[Writer], str]  # gives the name of an i1
    # It uses no op whose result may depend on a rounding or subnormal mode.
    is_bitwise: bool = True
    lanes: tuple[int, ...] = ()  # if it admits few, a list that has them all


def in_classes(variable: Variable, at: int, mask: int) -> Property:
    def holds(point: Point) -> bool:
        return bool(variable.class_of(point[at]) & mask)

    if variable.type == BOOLEAN:
        words, test = ("true", "ne") if mask & 1 else ("false", "eq")
    elif isinstance(variable.type, IntType):
        words, test = _SIGNS[mask]
    else:
        inside, outside = (
            [_CLASS_WORDS[name] for name in class_names(each)]
            for each in (mask, variable.all_classes ^ mask)
        )
        if len(outside) == 1:
            words = f"not {outside[0]}"
        elif len(inside) <= max(3, len(outside)):
            words = _listed(inside, "or")
        else:
            words = f"neither {_listed(outside, 'nor')}"
        return Property(f"{variable} is {words}", holds, lambda w: _class_test(w, variable, mask))
    text = f"icmp {test} {variable.typed}, 0"
    return Property(f"{variable} is {words}", holds, lambda writer: writer.value("sign", text))


def _listed(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join([", ".join(words[:-1]), words[-1]] if words[1:] else words)


def _class_test(writer: Writer, variable: Variable, mask: int) -> str:
    callee = f"@llvm.is.fpclass.{type_suffix(variable.type)}"
    return writer.value("class", f"call i1 {callee}({variable.typed}, i32 {mask})")


def bounded(variable: Variable, at: int, order: str, rank: int) -> Property:
    """`order` is le, ge or eq. A NaN is within no bound."""
    lane, is_float = variable.with_rank(0, rank), isinstance(variable.type, FloatType)

    def holds(point: Point) -> bool:
        compare = getattr(operator, order)
        return variable.is_ordered(point[at]) and bool(compare(variable.rank(point[at]), rank))

    def write(writer: Writer) -> str:
        if is_float:
            test = f"fcmp o{order} {variable.type} {variable.called(writer, 'fabs')}"
        else:
            test = f"icmp {'s' * (order != 'eq')}{order} {variable.typed}"
        return writer.value("within", f"{test}, {variable.literal(lane)}")

    subject = f"|{variable}|" if is_float else str(variable)
    words = f"{subject} {_ORDERS[order]} {format_lane(variable.type, lane)}"
    return Property(words, holds, write, not is_float)


def exactly(variable: Variable, at: int, lane: int) -> Property:
    bits = variable.type.format.to_storage(lane) if isinstance(variable.type, FloatType) else lane

    def write(writer: Writer) -> str:
        return writer.value("is", f"icmp eq {variable.bits(writer)}, {bits}")

    words = f"{variable} is {format_lane(variable.type, lane)}"
    return Property(words, lambda point: point[at] == lane, write)


def properties_of(variables: Sequence[Variable]) -> Iterator[Property]:
    """Those that take no number. Of two that cover the same values, the earlier is preferred."""
    for at, variable in enumerate(variables):
        if isinstance(variable.type, FloatType):
            format = variable.type.format
            yield _power_of_two(variable, at, format, needs_inverse=False)
            yield _power_of_two(variable, at, format, needs_inverse=True)
            narrower = (each for each in (DOUBLE, FLOAT, HALF, BFLOAT) if each.width < format.width)
            yield from (_exact_in(variable, at, format, each) for each in narrower)
            yield _whole(variable, at, format)
        elif variable.type != BOOLEAN:
            yield from _of_integer(variable, at)
        for before, other in enumerate(variables[:at]):
            if other.type == variable.type != BOOLEAN:
                yield from (_related(other, before, variable, at, order) for order in _ORDERS)


def _power_of_two(variable: Variable, at: int, format: Format, needs_inverse: bool) -> Property:
    """Of the subnormal ones, only the greatest has an inverse that does not overflow."""

    def holds(point: Point) -> bool:
        magnitude = format.magnitude(point[at])
        if magnitude >= format.smallest_normal:
            return magnitude < format.infinity and not magnitude & format.fraction_mask
        return magnitude == format.quiet_bit if needs_inverse else magnitude.bit_count() == 1

    def write(writer: Writer) -> str:
        type = f"i{format.storage_width}"
        value = writer.value("fraction", f"and {variable.bits(writer)}, {format.fraction_mask}")
        normal = [writer.value("plain", f"icmp eq {type} {value}, 0")]
        normal.append(_class_test(writer, variable, FLOAT_CLASSES["norm"]))
        if not needs_inverse:
            value = _ones(writer, type, f"{type} {value}")
        wanted = format.quiet_bit if needs_inverse else 1
        subnormal = [writer.value("single", f"icmp eq {type} {value}, {wanted}")]
        subnormal.append(_class_test(writer, variable, FLOAT_CLASSES["sub"]))
        return writer.joined("or", [writer.joined("and", each) for each in (normal, subnormal)])

    words = "has an exact inverse" if needs_inverse else "is plus or minus a power of two"
    magnitudes = [1 << place for place in range(format.fraction_bits)]
    magnitudes += range(format.smallest_normal, format.infinity, format.smallest_normal)
    lanes = tuple(each | sign for each in magnitudes for sign in (0, format.sign_bit))
    return Property(f"{variable} {words}", holds, write, lanes=lanes)


def _ones(writer: Writer, type: str, operand: str) -> str:
    return writer.value("ones", f"call {type} @llvm.ctpop.{type}({operand})")


def _exact_in(variable: Variable, at: int, format: Format, narrow: Format) -> Property:
    def holds(point: Point) -> bool:
        return not format.is_nan(point[at]) and not convert(format, narrow, point[at], _NEAREST)[1]

    def write(writer: Writer) -> str:
        narrowed = writer.value("narrow", f"fptrunc {variable.typed} to {narrow}")
        widened = writer.value("wide", f"fpext {narrow} {narrowed} to {format}")
        return writer.value("exact", f"fcmp oeq {variable.typed}, {widened}")

    return Property(f"{variable} is exact in {narrow}", holds, write, is_bitwise=False)


def _whole(variable: Variable, at: int, format: Format) -> Property:
    def holds(point: Point) -> bool:
        return (
            not format.is_nan(point[at]) and not round_to_integral(format, point[at], _NEAREST)[1]
        )

    def write(writer: Writer) -> str:
        return writer.value(
            "whole", f"fcmp oeq {variable.typed}, {variable.called(writer, 'trunc')}"
        )

    return Property(f"{variable} has no fractional part", holds, write, is_bitwise=False)


def _of_integer(variable: Variable, at: int) -> Iterator[Property]:
    type = str(variable.type)

    def single(writer: Writer) -> str:
        return writer.value("single", f"icmp eq {type} {_ones(writer, type, variable.typed)}, 1")

    def parity(words: str, bit: int) -> Property:
        def write(writer: Writer) -> str:
            lowest = writer.value("lowest", f"and {variable.typed}, 1")
            return writer.value(words, f"icmp eq {type} {lowest}, {bit}")

        return Property(f"{variable} is {words}", lambda point: point[at] & 1 == bit, write)

    lanes = tuple(1 << place for place in range(variable.type.width))
    words = f"{variable} is a power of two"
    yield Property(words, lambda point: point[at].bit_count() == 1, single, lanes=lanes)
    yield from (parity("even", 0), parity("odd", 1))


def _related(first: Variable, one: int, second: Variable, other: int, order: str) -> Property:
    is_float = isinstance(first.type, FloatType)

    def holds(point: Point) -> bool:
        lanes = point[one], point[other]
        ranks = [first.rank(lane) for lane in lanes]
        if is_float:
            ranks = [-r if r != lane else r for r, lane in zip(ranks, lanes, strict=True)]
        return all(map(first.is_ordered, lanes)) and bool(getattr(operator, order)(*ranks))

    test = f"fcmp o{order}" if is_float else f"icmp {'s' * (order not in ('eq', 'ne'))}{order}"
    text = f"{test} {first.typed}, {second}"
    words = f"{first} {_ORDERS[order]} {second}" + " (neither a NaN)" * (is_float and order == "ne")
    return Property(words, holds, lambda writer: writer.value(order, text), not is_float)


Clause = tuple[Property, ...]  # all of them hold


def covers(clause: Clause, point: Point) -> bool:
    return all(each.holds(point) for each in clause)


def in_words(clause: Clause) -> str:
    return " and ".join(each.words for each in clause) or "always"


def written(clauses: Sequence[Clause], writer: Writer) -> str:
    """The name of an i1 that says whether any of them holds."""
    tests = [writer.joined("and", [each.write(writer) for each in clause]) for clause in clauses]
    return writer.joined("or", tests)
