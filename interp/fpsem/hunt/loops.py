"""Makes up loops over buffers, of the kinds that vectorisers and other loop passes recognise.

Each is `T @src(ptr %a, ptr %b, ptr %c, T %x, iN %n)`, and makes n trips.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

STATEMENTS = (
    "map",
    "sum",
    "extremum",
    "masked",
    "recurrence",
    "conditional_sum",
    "total_in_memory",
    "fill",
    "copy",
    "selected",
    "ramp",
    "product",
    "found",
    "counted",
)
_FLAGS = ("", "", "", "reassoc", "reassoc nsz", "reassoc nsz", "nnan nsz", "nsz", "nnan", "fast")
_CONSTANTS = ("0.0", "-0.0", "1.0", "2.0", "-1.0", "3.0")
_EXTREMA = ("minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum")
_PREDICATES = ("olt", "ogt", "ole", "oge", "ult", "ugt", "une", "oeq")


class _Writer:
    def __init__(self, random: Random, scalar: str) -> None:
        self.random, self.scalar, self.flags = random, scalar, random.choice(_FLAGS)
        self.lines: list[str] = []
        self.block = "body"
        self.carried: list[tuple[str, str, str, str]] = []  # name, type, first value and next

    def define(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def apply(self, op: str, a: str, b: str) -> str:
        return self.define(f"{op} {self.flags} {self.scalar} {a}, {b}")

    def call(self, name: str, *operands: str) -> str:
        given = ", ".join(f"{self.scalar} {each}" for each in operands)
        return self.define(f"call {self.flags} {self.scalar} @llvm.{name}({given})")

    def select(self, condition: str, a: str, b: str, flags: str = "") -> str:
        return self.define(f"select {flags} i1 {condition}, {self.scalar} {a}, {self.scalar} {b}")

    def element(self, base: str) -> str:
        forms = ["add nuw nsw i64 %i, 1", "shl nuw nsw i64 %i, 1", "sub nsw i64 %count, %i"]
        index = self.define(self.random.choice(forms)) if self.random.random() < 0.15 else "%i"
        return self.define(f"getelementptr inbounds {self.scalar}, ptr {base}, i64 {index}")

    def load(self, pointer: str = "") -> str:
        pointer = pointer or self.element(self.random.choice(["%a", "%a", "%b"]))
        return self.define(f"load {self.scalar}, ptr {pointer}")

    def store(self, value: str, pointer: str = "") -> None:
        pointer = pointer or self.element(self.random.choice(["%c", "%c", "%c", "%a"]))
        self.lines.append(f"store {self.scalar} {value}, ptr {pointer}")

    def invariant(self) -> str:
        return self.random.choice(["%x"] * 5 + list(_CONSTANTS))

    def value(self) -> str:
        first, kind = self.load(), self.random.randrange(8)
        if kind < 3:
            other = self.load(self.random.choice(["", "", "%b"])) if kind else self.invariant()
            return self.apply(self.random.choice(["fadd", "fsub", "fmul"]), first, other)
        return self.call("fabs", first) if kind == 3 else first

    def compare(self, a: str, b: str) -> str:
        predicate = self.random.choice(_PREDICATES)
        return self.define(f"fcmp {self.flags} {predicate} {self.scalar} {a}, {b}")

    def carry(self, following: str, first: str = "", type: str = "") -> None:
        self.carried.append((self.phi, type or self.scalar, first or self.invariant(), following))

    @property
    def phi(self) -> str:
        """The value that `carry` will next make."""
        return f"%p{len(self.carried)}"

    def map(self) -> None:
        self.store(self.apply("fmul", self.value(), self.invariant()))

    def sum(self) -> None:
        kind = self.random.choice(["fadd", "fadd", "fadd", "fsub", "fmuladd"])
        if kind == "fmuladd":
            self.carry(self.call(kind, self.load(), self.load(), self.phi))
        else:
            self.carry(self.apply(kind, self.phi, self.value()))

    def product(self) -> None:
        self.carry(self.apply("fmul", self.phi, self.load()))

    def extremum(self) -> None:
        self.carry(self.call(self.random.choice(_EXTREMA), self.phi, self.load()))

    def selected(self) -> None:
        value = self.load()
        self.carry(self.select(self.compare(value, self.phi), value, self.phi, self.flags))

    def conditional_sum(self) -> None:
        value = self.load()
        total = self.apply("fadd", self.phi, value)
        self.carry(self.select(self.compare(value, self.invariant()), total, self.phi, self.flags))

    def found(self) -> None:
        self.carry(self.select(self.compare(self.load(), "%x"), "1.0", self.phi))

    def counted(self) -> None:
        one = self.define(f"zext i1 {self.compare(self.load(), '%x')} to i32")
        self.carry(self.define(f"add i32 {self.phi}, {one}"), "0", "i32")

    def masked(self) -> None:
        value, label = self.load(), f"then{len(self.lines)}"
        condition = self.compare(value, self.invariant())
        self.lines += [f"br i1 {condition}, label %{label}, label %{label}.end", f"{label}:"]
        self.store(self.apply("fadd", value, "%x"))
        self.lines += [f"br label %{label}.end", f"{label}.end:"]
        self.block = f"{label}.end"

    def recurrence(self) -> None:
        value = self.load()
        self.store(self.apply("fsub", value, self.phi))
        self.carry(value)

    def ramp(self) -> None:
        self.store(self.phi)
        self.carry(self.apply("fadd", self.phi, self.invariant()))

    def total_in_memory(self) -> None:
        self.store(self.apply("fadd", self.load("%c"), self.load()), "%c")

    def fill(self) -> None:
        self.store(self.random.choice(["0.0", "0.0", "-0.0", "%x"]))

    def copy(self) -> None:
        self.store(self.load())


def loop_text(
    random: Random,
    statements: Sequence[str] = (),
    scalar: str = "",
    counter: str = "",
    tests_first: bool = False,
) -> str:
    """What is not given is drawn. With `tests_first`, the loop is as C has it before rotation."""
    scalar = scalar or random.choice(["float", "float", "double", "half"])
    counter, writer = counter or random.choice(["i32", "i16"]), _Writer(random, scalar)
    for name in statements or random.choices(STATEMENTS, k=random.choice([1, 1, 2])):
        getattr(writer, name)()
    latch, header = writer.block, "head" if tests_first else "body"
    carried = [("%i", "i64", "0", "%next"), *writer.carried]
    phis = [f"{x} = phi {t} [{a}, %before], [{b}, %{latch}]" for x, t, a, b in carried]
    body = [*writer.lines, "%next = add nuw nsw i64 %i, 1"]
    if tests_first:
        test = ["%more = icmp ult i64 %i, %count", "br i1 %more, label %body, label %after"]
        loop = ["head:", *phis, *test, "body:", *body, "br label %head"]
    else:
        test = ["%done = icmp eq i64 %next, %count", "br i1 %done, label %after, label %body"]
        loop = ["body:", *phis, *body, *test]
    ending, result = [], "%x"
    for name, type, _, following in writer.carried:
        last = name if tests_first else following
        if type != scalar:
            ending.append(f"{name}.float = uitofp {type} {last} to {scalar}")
            last = f"{name}.float"
        if result != "%x":
            ending.append(f"{name}.all = fsub {scalar} {result}, {last}")
        result = last if result == "%x" else f"{name}.all"
    pointers = (f"ptr {random.choice(['', '', 'noalias'])} noundef %{x}" for x in "abc")
    parameters = ", ".join([*pointers, f"{scalar} noundef %x", f"{counter} noundef %n"])
    lines = [
        f"define {scalar} @src({parameters}) {{",
        "entry:",
        f"%count = zext {counter} %n to i64",
        f"%empty = icmp eq {counter} %n, 0",
        "br i1 %empty, label %none, label %before",
        *("before:", f"br label %{header}", *loop),
        *("after:", *ending, f"ret {scalar} {result}"),
        *("none:", f"ret {scalar} %x", "}"),
    ]
    return "\n".join(lines) + "\n"
