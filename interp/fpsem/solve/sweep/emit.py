"""Writes the loop over inputs as LLVM IR, in explicit vectors.

A value sits zero-extended in lanes of 32 bits or a multiple of 64; a truth is a 32-bit lane of all
ones or all zeros. LLVM's code generator folds expressions even when no pass runs, and its folds are
what is on trial. So values pass through `llvm.arithmetic.fence`, which costs no instruction on any
target and which no fold sees through.
"""

from __future__ import annotations

from functools import reduce

from fpsem.errors import UndecidedError
from fpsem.solve.sweep import library
from fpsem.terms.term import Term, postorder

ENTRY = "first_model"
_LOGIC = ("and", "or", "xor")
_WRAPPING = {"add": "add", "subtract": "sub", "multiply": "mul"}
_FLOAT_TYPES = {16: "half", 32: "float", 64: "double"}
_FLOAT_INSTRUCTIONS = {
    "host_add": "fadd",
    "host_subtract": "fsub",
    "host_multiply": "fmul",
    "host_divide": "fdiv",
}
_FLOAT_INTRINSICS = {"host_square_root": "sqrt", "host_fused": "fma"}
_FLOAT_CASTS = {"host_extend": "fpext", "host_truncate": "fptrunc"}

# Tries the inputs from %start up to %end, a whole number of vectors. Gives -1 if none is a model.
_LOOP = """
define i64 @{entry}(i64 %start, i64 %end) nounwind {{
entry:
  %low = trunc i64 %start to i32
  %single = insertelement {words} poison, i32 %low, i32 0
  %splat = shufflevector {words} %single, {words} poison, {words} zeroinitializer
  %first = add {words} %splat, <{offsets}>
  br label %loop
loop:
  %base = phi i64 [%start, %entry], [%next_base, %next]
  %index = phi {words} [%first, %entry], [%next_index, %next]
{screening}
  %passes = icmp slt {words} {screen}, zeroinitializer
  %passing = bitcast <{lanes} x i1> %passes to i{lanes}
  %any_passes = icmp ne i{lanes} %passing, 0
  br i1 %any_passes, label %decide, label %next
decide:
{deciding}
  %holds = icmp slt {words} {goal}, zeroinitializer
  %mask = bitcast <{lanes} x i1> %holds to i{lanes}
  %any = icmp ne i{lanes} %mask, 0
  br i1 %any, label %found, label %next
next:
  %next_index = add {words} %index, splat (i32 {lanes})
  %next_base = add i64 %base, {lanes}
  %more = icmp ult i64 %next_base, %end
  br i1 %more, label %loop, label %none
found:
  %lane = call i{lanes} @llvm.cttz.i{lanes}(i{lanes} %mask, i1 false)
  %offset = zext i{lanes} %lane to i64
  %model = add i64 %base, %offset
  ret i64 %model
none:
  ret i64 -1
}}
declare i{lanes} @llvm.cttz.i{lanes}(i{lanes}, i1)
"""

# LLVM would call a runtime library for this, and the compiled code is linked to none.
_LONG_DIVISION = """
define internal {T} @quotient{size}({T} %a, {T} %b) noinline nounwind {{
entry:
  br label %step
step:
  %count = phi i32 [0, %entry], [%counted, %step]
  %rest = phi {T} [zeroinitializer, %entry], [%new_rest, %step]
  %digits = phi {T} [%a, %entry], [%new_digits, %step]
  %carry = icmp slt {T} %rest, zeroinitializer
  %top = lshr {T} %digits, splat (i{size} {last})
  %doubled = add {T} %rest, %rest
  %trial = or {T} %doubled, %top
  %enough = icmp uge {T} %trial, %b
  %fits = or {B} %carry, %enough
  %less = sub {T} %trial, %b
  %new_rest = select {B} %fits, {T} %less, {T} %trial
  %digit = zext {B} %fits to {T}
  %moved = add {T} %digits, %digits
  %new_digits = or {T} %moved, %digit
  %counted = add i32 %count, 1
  %more = icmp ult i32 %counted, {size}
  br i1 %more, label %step, label %done
done:
  ret {T} %new_digits
}}
"""


def emit(goal: Term, screen: Term, lanes: int, call_lanes: int = 0) -> str:
    """The only variable is the 32-bit index of the input. The goal must imply the screen."""
    return Emitter(lanes, call_lanes).module(goal, screen)


def _size(term: Term) -> int:
    return 32 if term.width <= 32 else -(-term.width // 64) * 64


def _splat(size: int, value: int) -> str:
    return f"splat (i{size} {value})"


class Emitter:
    def __init__(self, lanes: int, call_lanes: int = 0) -> None:
        self.lanes = lanes
        self.call_lanes = min(lanes, call_lanes)  # the most that a library's routine may take
        self.truths = f"<{lanes} x i1>"
        self.lines: list[str] = []
        self.helpers: dict[str, None] = {}
        self.values: dict[Term, str] = {}

    def block(self, root: Term) -> str:
        start = len(self.lines)
        for term in postorder([root], self.values):
            self.values[term] = self.value(term)
        return "\n".join(self.lines[start:])

    def module(self, goal: Term, screen: Term) -> str:
        loop = _LOOP.format(
            entry=ENTRY,
            lanes=self.lanes,
            words=self.type(32),
            offsets=", ".join(f"i32 {lane}" for lane in range(self.lanes)),
            screening=self.block(screen),
            screen=self.values[screen],
            deciding=self.block(goal),
            goal=self.values[goal],
        )
        return "\n".join([loop, *self.helpers])

    def type(self, size: int) -> str:
        return f"<{self.lanes} x i{size}>"

    def float_type(self, size: int) -> str:
        return f"<{self.lanes} x {_FLOAT_TYPES[size]}>"

    def add(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {instruction}")
        return name

    def binary(self, instruction: str, size: int, a: str, b: str) -> str:
        return self.add(f"{instruction} {self.type(size)} {a}, {b}")

    def select(self, test: str, size: int, a: str, b: str) -> str:
        return self.add(
            f"select {self.truths} {test}, {self.type(size)} {a}, {self.type(size)} {b}"
        )

    def call(self, name: str, size: int, is_float: bool, *args: str, flag: bool = False) -> str:
        type = self.float_type(size) if is_float else self.type(size)
        callee = f"@llvm.{name}.v{self.lanes}{'f' if is_float else 'i'}{size}"
        self.helpers[
            f"declare {type} {callee}({', '.join([type] * len(args) + ['i1'] * flag)})"
        ] = None
        operands = [f"{type} {arg}" for arg in args] + ["i1 false"] * flag
        return self.add(f"call {type} {callee}({', '.join(operands)})")

    def as_float(self, value: str, size: int) -> str:
        cast = self.add(f"bitcast {self.type(size)} {value} to {self.float_type(size)}")
        # A half is only ever converted, and comes from a wider value that has passed a fence.
        return cast if size == 16 else self.call("arithmetic.fence", size, True, cast)

    def as_integer(self, value: str, size: int) -> str:
        return self.add(f"bitcast {self.float_type(size)} {value} to {self.type(size)}")

    def resize(self, value: str, old: int, new: int, extension: str = "zext") -> str:
        if old == new:
            return value
        cast = extension if new > old else "trunc"
        return self.add(f"{cast} {self.type(old)} {value} to {self.type(new)}")

    def wrap(self, value: str, size: int, width: int) -> str:
        if width == size:
            return value
        return self.binary("and", size, value, _splat(size, (1 << width) - 1))

    def number(self, term: Term, size: int) -> str:
        if term.op == "constant":
            return _splat(size, term.data)
        value = self.values[term]
        if term.width == 1:
            value = self.binary("lshr", 32, value, _splat(32, 31))
        return self.resize(value, _size(term), size)

    def signed(self, term: Term, size: int) -> str:
        spare = _splat(size, size - term.width)
        return self.binary(
            "ashr", size, self.binary("shl", size, self.number(term, size), spare), spare
        )

    def value(self, term: Term) -> str:
        op, size = term.op, _size(term)
        ones = -1 if term.width == 1 else (1 << term.width) - 1
        if op == "constant":
            return _splat(size, -term.data if term.width == 1 else term.data)
        if op == "variable":
            return "%index"
        args = [self.values[arg] for arg in term.args]
        if op in ("to_bits", "from_bits"):
            return args[0]
        if op == "not":  # left open, so that it can merge into an and-not
            return self.binary("xor", size, args[0], _splat(size, ones))
        if op in _LOGIC:
            value = reduce(lambda a, b: self.binary(op, size, a, b), args)
        elif op == "if":
            test = self.binary("icmp slt", 32, args[0], "zeroinitializer")
            value = self.select(test, size, args[1], args[2])
        elif op in ("equal", "unsigned_less", "signed_less"):
            value = self.resize(self.comparison(op, *term.args), 1, 32, "sext")
        elif op == "extract" and term.width == 1:
            whole = _size(term.args[0])
            on_top = self.binary("shl", whole, args[0], _splat(whole, whole - 1 - term.data))
            value = self.resize(
                self.binary("ashr", whole, on_top, _splat(whole, whole - 1)), whole, 32
            )
        elif op == "host_compare":
            whole = term.args[0].width
            a, b = (self.as_float(arg, whole) for arg in args)
            holds = self.add(f"fcmp {term.data} {self.float_type(whole)} {a}, {b}")
            value = self.resize(holds, 1, 32, "sext")
        elif op.startswith("host_"):
            value = self.resize(
                self.as_integer(self.float_operation(term), term.width), term.width, size
            )
        else:
            value = self.arithmetic(term, size)
            if term.width == 1:
                value = self.binary("sub", 32, "zeroinitializer", value)
        # Longer integers live in general registers, which the fence does not take.
        return self.as_integer(self.as_float(value, size), size) if size <= 64 else value

    def comparison(self, op: str, a: Term, b: Term) -> str:
        size = _size(a)
        if op == "signed_less":
            return self.binary("icmp slt", size, self.signed(a, size), self.signed(b, size))
        # AVX2 has only the signed comparison, which will do while the top bit is clear.
        predicate = "eq" if op == "equal" else "slt" if a.width < size else "ult"
        return self.binary(f"icmp {predicate}", size, self.number(a, size), self.number(b, size))

    def float_operation(self, term: Term) -> str:
        size = term.args[0].width
        type = self.float_type(size)
        args = [
            self.as_float(self.resize(self.values[arg], _size(arg), size), size)
            for arg in term.args
        ]
        if term.op == "host_whole":
            return self.call(term.data, size, True, *args)
        if term.op == "host_call":
            return self.call_library(library.routine(term.data, len(args), self.call_lanes), args)
        if term.op in _FLOAT_INTRINSICS:
            return self.call(_FLOAT_INTRINSICS[term.op], size, True, *args)
        if term.op in _FLOAT_CASTS:
            result = self.float_type(term.width)
            return self.add(f"{_FLOAT_CASTS[term.op]} {type} {args[0]} to {result}")
        return self.add(f"{_FLOAT_INSTRUCTIONS[term.op]} {type} {args[0]}, {args[1]}")

    def arithmetic(self, term: Term, size: int) -> str:
        """The term's value as a number, even if it has one bit."""
        op, width, first = term.op, term.width, term.args[0]
        if op == "extract":
            whole = _size(first)
            moved = self.binary("lshr", whole, self.values[first], _splat(whole, term.data))
            moved = self.resize(moved, whole, size)
            return moved if term.data + width == first.width else self.wrap(moved, size, width)
        if op == "lookup":
            return self.look_up(term.data.address, self.number(first, 32), size)
        if op == "align_payload":
            return self.align_payload(first, width, size)
        if op == "sign_extend":
            return self.wrap(self.signed(first, size), size, width)
        if op in ("signed_divide", "signed_remainder"):
            return self.wrap(self.signed_division(term, size), size, width)
        a, b = self.number(first, size), self.number(term.args[-1], size)
        match op:
            case "zero_extend":
                return a
            case "add" | "subtract" | "multiply":
                return self.wrap(self.binary(_WRAPPING[op], size, a, b), size, width)
            case "minimum":
                return self.call("umin", size, False, a, b)
            case "zero_above":
                return self.select(self.binary("icmp sgt", size, a, b), size, "zeroinitializer", a)
            case "concatenate":
                high = self.binary("shl", size, a, _splat(size, term.args[1].width))
                return self.binary("or", size, high, b)
            case "leading_zeros":
                count = self.call("ctlz", size, False, a, flag=True)
                return self.binary("sub", size, count, _splat(size, size - width))
            case "unsigned_divide":
                return self.wrap(self.quotient(a, b, size), size, width)
            case "unsigned_remainder":
                return self.remainder(a, b, self.quotient(a, b, size), size)
            case "shift_left":
                return self.wrap(self.shift("shl", a, b, size), size, width)
            case "shift_right":
                return self.shift("lshr", a, b, size)
            case "signed_shift_right":
                count = self.call("umin", size, False, b, _splat(size, size - 1))
                return self.wrap(
                    self.binary("ashr", size, self.signed(first, size), count), size, width
                )
        raise UndecidedError(f"the sweep cannot compile {op}")

    def shift(self, instruction: str, a: str, count: str, size: int) -> str:
        in_range = self.binary("icmp ult", size, count, _splat(size, size))
        return self.select(
            in_range, size, self.binary(instruction, size, a, count), "zeroinitializer"
        )

    def quotient(self, a: str, b: str, size: int) -> str:
        """All ones for a divisor of zero."""
        if size > 64:
            type = self.type(size)
            self.helpers[_LONG_DIVISION.format(T=type, B=self.truths, size=size, last=size - 1)] = (
                None
            )
            return self.add(f"call {type} @quotient{size}({type} {a}, {type} {b})")
        is_zero = self.binary("icmp eq", size, b, "zeroinitializer")
        quotient = self.binary("udiv", size, a, self.select(is_zero, size, _splat(size, 1), b))
        return self.select(is_zero, size, _splat(size, -1), quotient)

    def remainder(self, a: str, b: str, quotient: str, size: int) -> str:
        return self.binary("sub", size, a, self.binary("mul", size, quotient, b))

    def signed_division(self, term: Term, size: int) -> str:
        a, b = (self.signed(arg, size) for arg in term.args)
        x, y = (self.call("abs", size, False, value, flag=True) for value in (a, b))
        quotient = self.quotient(x, y, size)
        differ = self.binary("icmp slt", size, self.binary("xor", size, a, b), "zeroinitializer")
        negated = self.binary("sub", size, "zeroinitializer", quotient)
        quotient = self.select(differ, size, negated, quotient)
        return quotient if term.op == "signed_divide" else self.remainder(a, b, quotient, size)

    def align_payload(self, payload: Term, width: int, size: int) -> str:
        room, growth = max(size, _size(payload)), width - payload.width
        instruction = "shl" if growth > 0 else "lshr"
        moved = self.binary(
            instruction, room, self.number(payload, room), _splat(room, abs(growth))
        )
        moved = self.resize(moved, room, size)
        is_empty = self.binary("icmp eq", size, moved, "zeroinitializer")
        return self.select(is_empty, size, _splat(size, 1 << width - 1), moved)

    def look_up(self, address: int, index: str, size: int) -> str:
        result = "poison"
        for lane in range(self.lanes):
            row = self.add(f"extractelement {self.type(32)} {index}, i32 {lane}")
            place = self.add(
                f"getelementptr i{size}, ptr inttoptr (i64 {address} to ptr), i32 {row}"
            )
            entry = self.add(f"load i{size}, ptr {place}, align {size // 8}")
            result = self.add(
                f"insertelement {self.type(size)} {result}, i{size} {entry}, i32 {lane}"
            )
        return result

    def call_library(self, routine: library.Routine, args: list[str]) -> str:
        whole, count = self.float_type(64), routine.lanes
        part = f"<{count} x double>" if count > 1 else "double"
        result = "poison"
        for first in range(0, self.lanes, count):
            lanes = ", ".join(f"i32 {first + lane}" for lane in range(count))
            pieces = [
                self.add(
                    f"shufflevector {whole} {arg}, {whole} poison, <{count} x i32> <{lanes}>"
                    if count > 1
                    else f"extractelement {whole} {arg}, i32 {first}"
                )
                for arg in args
            ]
            operands = ", ".join(f"{part} {piece}" for piece in pieces)
            given = self.add(f"call {part} inttoptr (i64 {routine.address} to ptr)({operands})")
            if count == 1:
                result = self.add(f"insertelement {whole} {result}, double {given}, i32 {first}")
                continue
            insert = f"@llvm.vector.insert.v{self.lanes}f64.v{count}f64"
            self.helpers[f"declare {whole} {insert}({whole}, {part}, i64)"] = None
            result = self.add(
                f"call {whole} {insert}({whole} {result}, {part} {given}, i64 {first})"
            )
        return result
