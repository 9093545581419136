"""Live expressions: stand-ins shaped like an old release's, and the real thing if installed."""

from types import SimpleNamespace

import pytest

import fpsem
from fpsem.errors import InputError
from fpsem.ir.verify import verify
from fpsem.syntax.tvm import from_expressions, read
from tests.syntax.mlir.support import listing


def node(kind, dtype="float32", **fields):
    return type(kind, (), {"dtype": dtype, **fields})()


def listings(source, target):
    first, second = from_expressions(source, target)
    verify(first)
    verify(second)
    assert first.parameters == second.parameters
    return [parameter.name for parameter in first.parameters], listing(first), listing(second)


def test_both_sides_take_the_variables_of_either():
    x, y, other_x = (node("Var", name=name) for name in "xyx")
    exp = node("Call", op=SimpleNamespace(name="tir.exp"), args=[x])
    source = node("Mul", a=node("Add", a=exp, b=exp), b=node("FloatImm", value=-0.0))
    assert listings(source, node("Max", a=y, b=other_x)) == (
        ["x", "y", "x.2"],
        [
            "tvm.exp %0 : float",
            "tvm.add %3 %3 : float",
            "tvm.mul %4 float(0x80000000) : float",
            "llvm.ret %5",
        ],
        ["tvm.max %1 %2 : float", "llvm.ret %3"],
    )


def test_loads_agree_where_their_indices_do():
    buffer = node("Buffer", name="A")
    i, j = (node("Var", "int32", name=name) for name in "ij")
    zero, one = (node("IntImm", "int32", value=value) for value in (0, 1))

    def load(index):
        return node("BufferLoad", buffer=buffer, indices=[index])

    first = ["tvm.indexed %1 %0 : float", "llvm.ret %2"]
    assert listings(load(i), load(i)) == (["i", "A[i]"], first, first)
    assert listings(load(zero), load(one)) == (["A[0]", "A[1]"], ["llvm.ret %0"], ["llvm.ret %1"])
    assert listings(load(i), load(j)) == (
        ["i", "A[i]", "j", "A[j]"],
        ["tvm.indexed %1 %0 : float", "llvm.ret %4"],
        [
            "tvm.same_index %2 %0 : i1",
            "tvm.select %4 %1 %3 : float",
            "tvm.indexed %5 %2 : float",
            "llvm.ret %6",
        ],
    )


def test_an_index_that_is_poison_spoils_only_its_own_load():
    buffer = node("Buffer", name="A")
    k, n, i = (node("Var", "int32", name=name) for name in "kni")
    zero, one = (node("IntImm", "int32", value=value) for value in (0, 1))

    def load(index):
        return node("BufferLoad", "int32", buffer=buffer, indices=[index])

    def guarded(otherwise):
        parts = [node("NE", "bool", a=n, b=zero), load(node("Div", "int32", a=k, b=n)), otherwise]
        first = node("Call", "int32", op=SimpleNamespace(name="tir.if_then_else"), args=parts)
        return node("BitwiseOr", "int32", a=first, b=load(i))

    def verdict(source, target):
        return fpsem.check(source, target, jobs=1)[0].verdict

    assert verdict(guarded(zero), guarded(one)) == "invalid"
    sums = (node("Add", "int32", a=a, b=b) for a, b in ((i, k), (k, i)))
    assert verdict(*map(load, sums)) == "valid"


def test_let_binds_only_in_its_body():
    x, y = node("Var", name="x"), node("Var", name="y")
    source = node("Add", a=node("Let", var=y, value=x, body=y), b=y)
    assert listings(source, x)[:2] == (["x", "y"], ["tvm.add %0 %1 : float", "llvm.ret %2"])


def test_shared_nodes_are_visited_once():
    expression = node("Var", name="x")
    for _ in range(60):
        expression = node("Add", a=expression, b=expression)
    assert len(listings(expression, expression)[1]) == 61


def test_what_is_not_modelled_is_named():
    x = node("Var", name="x")
    assert "Reduce" in from_expressions(x, node("Reduce"))[1].unsupported.message
    with pytest.raises(InputError, match="class str"):
        from_expressions(x, "x")


@pytest.fixture(scope="module")
def tvm():
    module = pytest.importorskip("tvm")
    is_current = hasattr(module, "tirx")
    return SimpleNamespace(
        tir=module.tirx if is_current else module.tir,
        simplify=(module.sym if hasattr(module, "sym") else module.arith).Analyzer().simplify,
        te=pytest.importorskip("tvm.te"),
    )


def test_the_real_simplifier(tvm):
    x = tvm.tir.Var("x", "float32")
    source = tvm.tir.Sub(x, x)
    assert listings(source, tvm.simplify(source)) == (
        ["x"],
        ["tvm.sub %0 %0 : float", "llvm.ret %1"],
        ["llvm.ret float(0x0)"],
    )


def test_real_loads(tvm):
    buffer, i = tvm.tir.decl_buffer((4,), "float32", "A"), tvm.tir.Var("i", "int32")
    names, source, _ = listings(buffer[i] == buffer[i], buffer[i] < 0)
    assert (names, source[1]) == (["i", "A[i]"], "tvm.compare %2 %2 predicate=eq : i1")


def test_real_nodes_read_as_their_text_does(tvm):
    tir = tvm.tir
    x, u = tir.Var("x", "float32"), tir.Var("u", "uint32")
    bits = ~((tir.reinterpret("uint32", x) >> u) & (u << u) | u ^ (u // tir.truncmod(u, u)))
    condition = tir.any(tir.Not(tir.isnan(x)), x != tir.max(-x, tir.exp(x)))
    expression = x + tir.if_then_else(
        condition, x / 3, tir.Select(x >= 0.1, bits.astype("float32"), x)
    )
    text = tir.PrimFunc([x, u], tir.Evaluate(expression)).script().replace("T.evaluate", "return ")
    (printed,) = read(text, "printed.py").functions.values()
    assert listings(expression, expression)[1] == listing(printed)


def test_a_real_printed_kernel(tvm):
    source = tvm.te.placeholder((tvm.te.var("n"), 8), name="A")
    square = tvm.te.compute(source.shape, lambda i, j: source[i, j] * source[i, j], name="B")
    result = tvm.te.compute(source.shape, lambda i, j: tvm.tir.sqrt(square[i, j]), name="C")
    text = tvm.te.create_prim_func([source, result]).script()
    (function,) = read(text, "printed.py").functions.values()
    assert listing(function) == [
        "tvm.mul %0 %0 : <? x 8 x float>",
        "tvm.sqrt %1 : <? x 8 x float>",
        "llvm.ret %2",
    ]
