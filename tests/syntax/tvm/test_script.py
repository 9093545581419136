"""TVMScript text."""

import random
import re
import textwrap

import pytest

from fpsem.errors import FpsemError, InputError
from fpsem.syntax.tvm import read
from tests.syntax.mlir.support import listing

OLD = """
import tvm
from tvm.script import tir as T

@tvm.script.ir_module
class Module:
    @T.prim_func
    def main(a: T.handle, s: T.float32, b: T.handle) -> None:
        T.func_attr({"global_symbol": "main", "tir.noalias": True})
        n = T.var("int32")
        A = T.match_buffer(a, [n, 8], dtype="float32")
        B = T.match_buffer(b, (n, 8))
        C = T.alloc_buffer([n, 8], dtype="float32")
        for i, j in T.grid(n, 8):
            with T.block("C"):
                vi, vj = T.axis.remap("SS", [i, j])
                C[vi, vj] = T.exp(A[vi, vj], dtype="float32") / T.float32(3)
        for j in T.parallel(8):
            for i in T.serial(0, n):
                B[i, j] = tir.max(C[i, j], s)
"""
CURRENT = """
@I.ir_module
class Module:
    @T.prim_func(s_tir=True)
    def main(A: T.Buffer(("n", 8), "float32"), s: T.float32, B: T.Buffer((n, 8), "float32")):
        n = T.int32()
        for i, j in T.grid(n, T.int64(8)):
            with T.sblock("B"):
                v_i = T.axis.spatial(n, i)
                v_j = T.axis.spatial(8, j)
                T.reads(A[v_i, v_j])
                T.writes(B[v_i, v_j])
                c: T.float32 = T.exp(A[v_i, v_j]) / T.float32(3.0)
                B[v_i, v_j] = T.max(c, s)
"""
BRANCHES = """
@T.prim_func
def scalar(x: T.float32, k: T.uint8) -> T.float32:
    if x < 0 and not k == 1:
        return -x
    T.evaluate(T.ret(T.Cast("float32", k >> 1) + 1 / 4))

@T.prim_func
def partial(A: T.Buffer[(4,), "float16"], B: T.Buffer((4,), "float16"), C: T.Buffer(4, "int8")):
    for i in range(4):
        C[i] = 1
        if T.isnan(A[i]):
            B[i] += T.float16("inf")
"""
SCALARS = "x: T.float32, h: T.float16, i: T.int32, u: T.uint8"
BUFFERS = "A: T.Buffer((4, 4)), B: T.Buffer((4, 4)), V: T.Buffer((4,))"


def function_of(parameters, body):
    text = f"@T.prim_func\ndef f({parameters}):\n{textwrap.indent(body, '    ')}\n"
    return read(text, "test.py").functions["f"]


@pytest.mark.parametrize("text", [OLD, CURRENT], ids=["old", "current"])
def test_kernel(text):
    function = read(text, "test.py").functions["main"]
    parameters = [(parameter.name, str(parameter.type)) for parameter in function.parameters]
    assert parameters == [("A", "<? x 8 x float>"), ("s", "float")]
    assert listing(function) == [
        "tvm.exp %0 : <? x 8 x float>",
        "tvm.div %2 float(0x40400000) : <? x 8 x float>",
        "tvm.max %3 %1 : <? x 8 x float>",
        "llvm.ret %4",
    ]


def test_branches():
    scalar, partial = read(BRANCHES, "test.py").functions.values()
    assert listing(scalar) == [
        "tvm.compare %0 float(0x0) predicate=lt : i1",
        "tvm.compare %1 i8(0x1) predicate=eq unsigned=True : i1",
        "tvm.not %3 : i1",
        "tvm.and %2 %4 : i1",
        "tvm.mul %0 float(0xbf800000) : float",
        "tvm.shift_right %1 i8(0x1) unsigned=True : i8",
        "tvm.cast %7 unsigned=True : float",
        "tvm.add %8 float(0x3e800000) : float",
        "tvm.if_then_else %5 %6 %9 : float",
        "llvm.ret %10",
    ]
    assert [parameter.name for parameter in partial.parameters] == ["A", "B"]
    assert listing(partial) == [
        "tvm.isnan %0 : <4 x i1>",
        "tvm.add %1 half(0x7c00) : <4 x half>",
        "tvm.if_then_else %2 %3 %1 : <4 x half>",
        "llvm.ret %4 <4 x i8>(0x1)",
    ]


def test_an_unused_input_is_still_a_parameter():
    function = function_of(BUFFERS, "for i, j in T.grid(4, 4):\n    B[i, j] = T.float32(0)")
    assert [parameter.name for parameter in function.parameters] == ["A", "V"]
    assert listing(function) == ["llvm.ret <4 x 4 x float>(0x0)"]


@pytest.mark.parametrize(
    ("expression", "lines"),
    [
        ("x * 0.0", ["tvm.mul %0 float(0x0) : float"]),
        ("x - T.float32(-0.0)", ["tvm.sub %0 float(0x80000000) : float"]),
        ("h + 0.1", ["tvm.cast %1 : float", "tvm.add %4 float(0x3dcccccd) : float"]),
        ("h + 1", ["tvm.add %1 half(0x3c00) : half"]),
        ("h < 0.1", ["tvm.compare %1 half(0x2e66) predicate=lt : i1"]),
        ("u & (1 << 4 | ~-2)", ["tvm.bitwise_and %3 i8(0x11) unsigned=True : i8"]),
        ("T.min(h, 0.5)", ["tvm.cast %1 : float", "tvm.min %4 float(0x3f000000) : float"]),
        ("x + i", ["tvm.cast %2 : float", "tvm.add %0 %4 : float"]),
        ("i // -2 % i", ["tvm.floordiv %2 i32(0xfffffffe) : i32", "tvm.floormod %4 %2 : i32"]),
        ("T.truncmod(u, u)", ["tvm.mod %3 %3 unsigned=True : i8"]),
        ('T.cast(x, "uint16")', ["tvm.cast %0 to_unsigned=True : i16"]),
        ('x.astype("float8_e4m3fn")', ["tvm.cast %0 : f8E4M3FN"]),
        ('T.reinterpret("int32", x)', ["tvm.reinterpret %0 : i32"]),
        ('T.reinterpret(x, dtype="int32")', ["tvm.reinterpret %0 : i32"]),
        ("T.abs(x)", ["tvm.fabs %0 : float"]),
        ('T.Add(h, T.min_value("float16"))', ["tvm.add %1 half(0xfbff) : half"]),
        ('T.power(x, T.float32("nan"))', ["tvm.pow %0 float(0x7fc00000) : float"]),
        (
            "T.Select(T.bool(True), 0.0, -0.0)",
            ["tvm.select i1(0x1) float(0x0) float(0x80000000) : float"],
        ),
        ("T.isinf(h)", ["tvm.isinf %1 : i1"]),
    ],
)
def test_expressions(expression, lines):
    assert listing(function_of(SCALARS, f"return {expression}"))[:-1] == lines


def test_a_long_sum_is_not_deep():
    assert len(listing(function_of(SCALARS, "return " + " + ".join("x" * 300)))) == 300


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("y = 0.0\nfor i in range(4):\n    y = V[i]", "inner scope"),
        ("W = T.decl_buffer((4,), 'int32', data=V.data)\nW[0] = 0", "another type"),
        (
            "for i in T.thread_binding(4):\n    S = T.alloc_buffer((4,), scope='shared')",
            "threads may share",
        ),
        ("V[0] = T.call_pure_extern('float32', 'erf', V[1])", "'erf' on float"),
        ("V[0] = T.call_llvm_pure_intrin('float32', 'llvm.fneg', V[1])", "'llvm.fneg'"),
        ("for i in range(4):\n    V[i] = np.exp(V[i])", "a call of"),
        ("for i in range(4):\n    V[i] = T.float32x4(0)", "float32x4"),
        ("while True:\n    pass", "statement"),
        ("pass", "returns a value or writes"),
    ],
)
def test_unsupported(body, reason):
    function = function_of(BUFFERS, body)
    assert reason in function.unsupported.message
    assert function.is_defined and not function.blocks


@pytest.mark.parametrize(
    ("body", "column", "message"),
    [
        ("return (x +", 12, "never closed"),
        ("return T.exp(x, x)", 12, "1 operand"),
        ("return x & x", 12, "integers"),
        ("return T.Select(x, x, x)", 12, "Boolean"),
        ("é = 1; return u & 256", 19, "does not fit"),
        ("return x * (1 / 0)", 17, "division by zero"),
        ('return T.reinterpret("int8", x)', 12, "widths"),
    ],
)
def test_errors(body, column, message):
    with pytest.raises(InputError, match=message) as raised:
        function_of(SCALARS, body)
    assert raised.value.location[1:3] == (3, column)


@pytest.mark.parametrize(
    "text", ["(" * 5000, "x = " + "-" * 50000 + "1", "\0", "x = " + "9" * 5000]
)
def test_broken_files(text):
    with pytest.raises(InputError):
        read(text, "test.py")


def test_nothing_is_executed(tmp_path):
    action = f"open({str(tmp_path / 'trace')!r}, 'w')"
    text = f"{action}\n@T.prim_func\ndef f(x: T.float32):\n    return T.float32({action})\n"
    functions = read(text + CURRENT * 2, "test.py").functions
    assert {name: bool(f.unsupported) for name, f in functions.items()} == {
        "f": True,
        "main": False,
        "main#2": False,
    }
    assert not list(tmp_path.iterdir())


def fuzz(seed, rounds):
    """Return how many mutants were refused. Any exception but fpsem's own fails the test."""
    generator, refused = random.Random(seed), 0
    tokens = re.compile(r'\s+|"\w*"|\w+|.')
    words = [token for token in tokens.findall(OLD + CURRENT + BRANCHES) if token[-1] not in " \n"]
    words += ["0", "-1", "1e999", "9" * 400, "()", "None", "*x", "2.5", "True", '""', "1j"]
    words += ["ldexp", "Select", "abs", "clz", "infinity", "const", "reinterpret", "isinf", "bool"]
    for _ in range(rounds):
        mutant = tokens.findall(generator.choice([OLD, CURRENT, BRANCHES]))
        for _ in range(generator.randint(1, 2)):
            at = generator.choice([at for at, token in enumerate(mutant) if not token.isspace()])
            is_word = len(mutant[at]) > 1 or mutant[at].isalnum()
            mutant[at] = (
                generator.choice(words) if is_word else generator.choice([*"+-*/<,.=%&", ""])
            )
        try:
            read("".join(mutant), "mutant.py")
        except FpsemError as error:
            assert error.location
            refused += 1
    return refused


def test_mutants():
    assert 0 < fuzz(1, 1000) < 1000
