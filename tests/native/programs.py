"""Seeded LLVM functions that between them use every exactly specified op, and inputs for them."""

import random
from typing import NamedTuple

from fpsem.ir.literals import parse_type
from fpsem.ir.types import FloatType, lane_types
from fpsem.numerics.arithmetic import round_exact
from fpsem.numerics.formats import Rounding

FLOATS = ["half", "bfloat", "float", "double", "x86_fp80", "fp128"]
VECTORS = ["<2 x half>", "<4 x float>", "<2 x double>"]
INTEGERS = ["i5", "i8", "i32", "i64", "<2 x i16>"]
BINARY = ["fadd", "fsub", "fmul", "fdiv", "frem"]
WHOLE = ["floor", "ceil", "trunc", "round", "roundeven"]
EXTREMA = ["minnum", "maxnum", "minimum", "maximum"]
PREDICATES = [order + test for order in "ou" for test in ("eq", "gt", "ge", "lt", "le", "ne")]
PREDICATES += ["ord", "uno"]
WIDENINGS = [
    *(("half", "float"), ("bfloat", "float"), ("half", "double"), ("bfloat", "double")),
    *(("float", "double"), ("double", "x86_fp80"), ("double", "fp128"), ("x86_fp80", "fp128")),
]
INTEGER_INSTRUCTIONS = ["add", "sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor"]
INTEGER_INSTRUCTIONS += ["udiv", "sdiv", "urem", "srem"]
C_TYPES = {"f": "float", "": "double", "l": "x86_fp80"}


class Program(NamedTuple):
    op: str  # or "mixed"
    parameters: tuple[str, ...]  # their types; they are named %p0, %p1 and so on
    result: str
    body: str  # it defines %r
    declaration: str = ""

    @property
    def is_strict(self):
        return "strictfp" in self.body

    def text(self, name):
        header = f"{self.result} @{name}({_listed(self.parameters)})"
        attributes = " strictfp" * self.is_strict
        return f"define {header}{attributes} {{\n  {self.body}\n  ret {self.result} %r\n}}\n"


def _listed(types):
    return ", ".join(f"{type} %p{position}" for position, type in enumerate(types))


def _shaped(scalar, like):
    return f"{like.split(' x ')[0]} x {scalar}>" if " x " in like else scalar


def _instruction(op, types, result=None, words=""):
    operands = ", ".join(f"%p{position}" for position in range(len(types)))
    body = f"%r = {op} {words} {types[0]} {operands}"
    return Program(f"llvm.{op}", tuple(types), result or types[0], body)


def _cast(op, source, target):
    return Program(f"llvm.{op}", (source,), target, f"%r = {op} {source} %p0 to {target}")


def _intrinsic(name, types, result=None, *constants):
    result = result or types[0]
    arguments = ", ".join(filter(None, [_listed(types), *constants]))
    body = f"%r = call {result} @llvm.{name}({arguments})"
    return Program(f"llvm.{'intr.trunc' if name == 'trunc' else name}", tuple(types), result, body)


def _constrained(name, types, result=None, first='metadata !"round.dynamic"'):
    name = f"experimental.constrained.{name}"
    program = _intrinsic(name, types, result, first, 'metadata !"fpexcept.strict"')
    return program._replace(body=f"{program.body} strictfp")


def _c_function(op, name, types, result=None):
    result = result or types[0]
    body = f"%r = call {result} @{name}({_listed(types)})"
    return Program(op, tuple(types), result, body, f"declare {result} @{name}({', '.join(types)})")


def _float_programs(T, choose):
    yield from (_instruction(op, [T, T]) for op in BINARY)
    yield _instruction("fneg", [T])
    for predicate in choose.sample(PREDICATES, 3):
        yield _instruction("fcmp", [T, T], _shaped("i1", T), predicate)
    for name in [*WHOLE, "rint", "nearbyint", "sqrt", "fabs", "canonicalize", "arithmetic.fence"]:
        yield _intrinsic(name, [T])
    for name in [*EXTREMA, "minimumnum", "maximumnum", "copysign"]:
        yield _intrinsic(name, [T, T])
    yield from (_intrinsic(name, [T, T, T]) for name in ("fma", "fmuladd"))
    for integer in (_shaped(name, T) for name in choose.sample(["i8", "i32", "i64"], 2)):
        yield from (_cast(op, T, integer) for op in ("fptosi", "fptoui"))
        yield from (_cast(op, integer, T) for op in ("sitofp", "uitofp"))
        yield from (_intrinsic(name, [T], integer) for name in ("fptosi.sat", "fptoui.sat"))
    count = _shaped("i32", T)
    yield _intrinsic("is.fpclass", [T], _shaped("i1", T), f"i32 {choose.randrange(1, 1023)}")
    yield _intrinsic("ldexp", [T, count])
    yield _intrinsic("frexp", [T], f"{{ {T}, {count} }}")
    yield _intrinsic("modf", [T], f"{{ {T}, {T} }}")
    for exponent in (choose.randint(-8, 8), choose.choice([-11, 9, 13, 60])):
        yield _intrinsic("powi", [T], T, f"i32 {exponent}")
    if T in FLOATS:
        yield _intrinsic("powi", [T, "i32"])
        for name in ("lround", "llround", "lrint", "llrint"):
            yield _intrinsic(name, [T], "i64")


def _constrained_programs(T, choose):
    yield from (_constrained(name, [T, T]) for name in BINARY)
    yield from (_constrained(name, [T]) for name in ("sqrt", "rint", "nearbyint"))
    yield from (_constrained(name, [T, T, T]) for name in ("fma", "fmuladd"))
    yield from (_constrained(name, [T, "i32"]) for name in ("ldexp", "powi"))
    yield from (_constrained(name, [T], "i64") for name in ("lrint", "llrint"))
    yield from (_constrained(name, [T], "i64", "") for name in ("lround", "llround"))
    yield from (_constrained(name, [T], T, "") for name in WHOLE)
    yield from (_constrained(name, [T, T], T, "") for name in EXTREMA)
    for integer in ("i32", "i64"):
        yield from (_constrained(name, [integer], T) for name in ("sitofp", "uitofp"))
        yield from (_constrained(name, [T], integer, "") for name in ("fptosi", "fptoui"))
    for name in ("fcmp", "fcmps"):
        for predicate in ("olt", choose.choice(PREDICATES)):
            yield _constrained(name, [T, T], "i1", f'metadata !"{predicate}"')


def _integer_programs(T):
    yield from (_instruction(op, [T, T]) for op in INTEGER_INSTRUCTIONS)
    truth = _shaped("i1", T)
    yield from (_instruction("icmp", [T, T], truth, words) for words in ("slt", "uge", "eq"))
    yield _cast("trunc", T, _shaped("i3", T))
    yield from (_cast(op, T, _shaped("i128", T)) for op in ("zext", "sext"))
    yield from (_intrinsic(name, [T]) for name in ("ctpop", "bitreverse"))
    yield from (_intrinsic(name, [T], T, "i1 false") for name in ("abs", "ctlz", "cttz"))
    yield from (_intrinsic(name, [T, T, T]) for name in ("fshl", "fshr"))
    for sign in "su":
        for name in ("min", "max", "add.sat", "sub.sat", "shl.sat"):
            yield _intrinsic(sign + name, [T, T])
        yield _intrinsic(f"{sign}cmp", [T, T], _shaped("i8", T))
        for name in ("add", "sub", "mul"):
            yield _intrinsic(f"{sign}{name}.with.overflow", [T, T], f"{{ {T}, {truth} }}")


def _vector_programs():
    for scalar in ("half", "float", "double"):
        vector = f"<3 x {scalar}>"
        for name in ("fadd", "fmul"):
            yield _intrinsic(f"vector.reduce.{name}", [scalar, vector])
        for name in ("fmin", "fmax", "fminimum", "fmaximum"):
            yield _intrinsic(f"vector.reduce.{name}", [vector], scalar)
    for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]:
        yield _intrinsic(f"vector.reduce.{name}", ["<4 x i8>"], "i8")
    two, four, six = (f"<{count} x float>" for count in (2, 4, 6))
    yield _intrinsic("vector.partial.reduce.add", ["<2 x i64>", "<2 x i64>"])
    yield _intrinsic("vector.partial.reduce.fadd", ["<2 x double>", "<2 x double>"])
    yield _intrinsic("vector.reverse", [four])
    yield _intrinsic("vector.extract", [four], two, "i64 2")
    yield _intrinsic("vector.insert", [four, two], four, "i64 2")
    for side in ("left", "right"):
        yield _intrinsic(f"vector.splice.{side}", [four, four], four, "i32 1")
    yield _intrinsic("vector.interleave2", [two, two], four)
    yield _intrinsic("vector.deinterleave2", [four], f"{{ {two}, {two} }}")
    yield _intrinsic("stepvector", [], "<4 x i8>")
    yield _intrinsic("matrix.transpose", [six], six, "i32 2", "i32 3")
    yield _intrinsic("matrix.multiply", [six, six], four, "i32 2", "i32 3", "i32 2")


def _c_programs():
    yield _c_function("c.abs", "abs", ["i32"])
    for suffix, T in C_TYPES.items():
        for name in ("fmin", "fmax", "fdim", "remainder", "nextafter"):
            yield _c_function(f"c.{name}", name + suffix, [T, T])
        for name in ("fminimum", "fmaximum", "fminimum_num", "fmaximum_num"):
            yield _c_function(f"c.{name}", name + suffix, [T, T])
        yield _c_function("c.nexttoward", f"nexttoward{suffix}", [T, "x86_fp80"])
        yield _c_function("c.logb", f"logb{suffix}", [T])
        yield _c_function("c.ilogb", f"ilogb{suffix}", [T], "i32")
        yield _c_function("llvm.ldexp", f"scalbn{suffix}", [T, "i32"])


def _mixed(T, choose):
    """Several ops in a row, so that one's choices feed the next."""
    values, lines = ["%p0", "%p1", "%p2"], []
    for name in ("%v0", "%v1", "%v2", "%v3", "%r"):
        a, b, c = values[-1], choose.choice(values), choose.choice(values)
        unary = choose.choice([*WHOLE, "sqrt", "fabs"])
        truth = _shaped("i1", T)
        options = [
            *(f"{name} = {op} {T} {a}, {b}" for op in BINARY[:4]),
            f"{name} = fneg {T} {a}",
            f"{name} = freeze {T} {a}",
            f"{name} = call {T} @llvm.{unary}({T} {a})",
            f"{name} = call {T} @llvm.copysign({T} {b}, {T} {a})",
            f"{name} = call {T} @llvm.fmuladd({T} {a}, {T} {b}, {T} {c})",
            f"{name}.test = fcmp {choose.choice(PREDICATES)} {T} {a}, {b}\n"
            f"  {name} = select {truth} {name}.test, {T} {a}, {T} {c}",
        ]
        lines.append(choose.choice(options))
        values.append(name)
    return Program("mixed", (T, T, T), T, "\n  ".join(lines))


def programs(seed):
    choose = random.Random(seed)
    for T in FLOATS + VECTORS:
        yield from _float_programs(T, choose)
        yield from (_mixed(T, choose) for _ in range(4))
    for T in FLOATS:
        yield from _constrained_programs(T, choose)
    for narrow, wide in WIDENINGS:
        yield from (_cast("fpext", narrow, wide), _cast("fptrunc", wide, narrow))
        yield _constrained("fpext", [narrow], wide, "")
        yield _constrained("fptrunc", [wide], narrow)
    for T in ("float", "double"):
        yield _intrinsic("convert.to.fp16", [T], "i16")
        yield _intrinsic("convert.from.fp16", ["i16"], T)
    for T in INTEGERS:
        yield from _integer_programs(T)
    yield _intrinsic("bswap", ["i64"])
    yield _cast("bitcast", "<2 x half>", "float")
    yield _cast("bitcast", "x86_fp80", "i80")
    rounding = _intrinsic("get.rounding", [], "i32")
    yield rounding._replace(body=f"{rounding.body} strictfp")
    yield from _vector_programs()
    yield from _c_programs()


def _float(format, choose):
    def number(significand, exponent):
        return round_exact(format, False, significand, exponent, Rounding.NEAREST_EVEN)[0]

    full = choose.getrandbits(format.precision) | 1 << format.precision - 1
    payload = choose.randrange(1, format.quiet_bit)
    magnitude = choose.choice(
        [
            *(0, 0, format.infinity, format.one),
            choose.choice([1, format.smallest_normal, format.largest]),
            format.infinity | payload,
            format.infinity | format.quiet_bit | choose.choice([0, payload]),
            choose.randrange(format.smallest_normal),
            choose.randrange(format.infinity),
            number(choose.randrange(24), -1),
            number(1, choose.choice([7, 8, 31, 32, 63, 64])) - choose.randrange(2),
            *(number(full, choose.randint(-2, 9) - format.precision) for _ in range(4)),
        ]
    )
    return format.with_sign(magnitude, choose.random() < 0.5)


def _integer(width, choose):
    top = 1 << width - 1
    options = [0, -1, top, top - 1, choose.randint(-9, 9), choose.randint(-160, 160)]
    return choose.choice([*options, *(choose.getrandbits(width) for _ in range(2))]) % (2 * top)


def arguments(program, choose):
    """The lanes of each argument. Edges come up often, and so do equal and opposite floats."""
    drawn = {}

    def lane(scalar, index):
        if not isinstance(scalar, FloatType):
            return _integer(scalar.width, choose)
        if (scalar, index) in drawn and choose.random() < 0.2:
            return scalar.format.with_sign(drawn[scalar, index], choose.random() < 0.5)
        drawn[scalar, index] = _float(scalar.format, choose)
        return drawn[scalar, index]

    return [
        tuple(lane(scalar, index) for index, scalar in enumerate(lane_types(parse_type(type))))
        for type in program.parameters
    ]
