"""Errors whose right values are known, in each language, and what the command makes of them."""

import json
import math
import shutil

import pytest

import fpsem
from fpsem.cli import main
from fpsem.studies.accuracy import bounding, study


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(study, "_MOST_ROWS", 400)
    monkeypatch.setattr(bounding, "_WORK", 12_000)


def llvm(type, parameters, *lines, name="f", attributes=""):
    head = ", ".join(f"{type} noundef %{each}" for each in parameters)
    body = "\n".join(lines).replace("$", type)
    return f"define {type} @{name}({head}) {attributes} {{\n{body}\nret {type} %r\n}}\n"


def mlir(type, *lines, result=None):
    body, result = "\n".join(lines).replace("$", type), result or type
    return f"func.func @f(%x: {type}) -> {result} {{\n{body}\nreturn %r : {result}\n}}\n"


def measure(text, ranges=None, **options):
    (result,) = fpsem.accuracy(text, ranges=ranges, timeout=600, **options)
    return result


def kinds(result):
    return {each.kind: each for each in result.special}


LENGTH = llvm(
    "double",
    "xy",
    "%a = fmul $ %x, %x",
    "%b = fmul $ %y, %y",
    "%s = fadd $ %a, %b",
    "%r = call $ @llvm.sqrt.f64($ %s)",
)
CANCEL = llvm("float", "xy", "%a = fadd $ %x, %y", "%r = fsub $ %a, %x", name="src")
CANCEL += llvm("float", "xy", "%r = freeze $ %y", name="tgt")
SQUARE = llvm("half", "x", "%r = fmul $ %x, %x")
needs_mlir = pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt")


@needs_mlir
def test_a_polynomial_has_the_error_that_brute_force_in_c_finds():
    text = mlir("f32", "%r = math.log %x : $")
    result = measure(text, {"x": (0.5, 1)}, passes="test-math-polynomial-approximation")
    assert result.exhaustive and result.worst == result.bound == pytest.approx(0.8999, abs=1e-4)
    assert result.witness.inputs[0].value == "0.700769"
    assert "C library computes log" in result.premises[0]


@needs_mlir
def test_an_emulated_conversion():
    text = mlir("f32", "%r = arith.truncf %x : f32 to bf16", result="bf16")
    assert measure(text, {"x": (1, 2)}, passes="arith-expand=include-bf16").bound == 0.5


def test_a_proof_is_as_tight_as_gappa():
    result = measure(LENGTH, {"x": (1, 100), "y": (1, 100)}, metric="abs")
    assert 1e-14 < result.worst <= result.bound <= 3.01571e-14
    assert (result.method, result.exhaustive, result.message) == ("proof", False, "")


def test_exact_operations_add_nothing():
    text = llvm("double", "xy", "%a = fsub $ %x, %y", "%r = fmul $ %a, 8.0")
    assert measure(text, {"x": (1, 2), "y": (1, 2)}).bound == 0


def test_one_rounding_is_half_an_ulp_and_may_overflow():
    result = measure(llvm("double", "xy", "%r = fmul $ %x, %y"))
    assert result.bound == 0.5 and list(kinds(result)) == ["infinite for finite"]


def test_all_of_an_addend_can_be_lost():
    result = measure(CANCEL, {"y": (0.125, 0.25)}, against="source", metric="abs")
    assert result.worst == 0.25 and result.bound < 0.26


def test_a_polynomial_in_double_is_bounded_by_a_taylor_series():
    text = llvm("double", "x", "%r = call $ @llvm.exp.f64($ %x)", name="src")
    text += llvm("double", "x", "%r = fadd $ %x, 1.0", name="tgt")
    result = measure(text, {"x": (0, 0.001)}, metric="abs")
    assert result.worst == pytest.approx(math.expm1(0.001) - 0.001, rel=1e-6)
    assert result.worst <= result.bound < result.worst * 1.01


def test_the_reference_does_not_round_constants():
    text = llvm("half", "x", "%t = fdiv $ 1.0, 3.0", "%r = fmul $ %t, %x")
    assert measure(text, {"x": (1, 1)}).worst == pytest.approx(1 / 3)


def test_special_values_are_apart():
    text = llvm("half", "x", "%r = call $ @llvm.sqrt.f16($ %x)", name="src")
    steps = "%a = call $ @llvm.sqrt.f16($ %x)", "%b = fmul ninf $ %x, 2.0", "%c = fmul $ %b, 0.5"
    text += llvm("half", "x", *steps, "%r = fdiv $ %c, %a", name="tgt")
    result = measure(text, {"x": (0, "inf")})
    assert result.exhaustive and result.bound < 2
    assert kinds(result)["nan for finite"].inputs[0].value.endswith("0.0")
    assert kinds(result)["poison for finite"].inputs[0].value == "32770.0"


def test_a_zero_has_no_relative_error():
    text = llvm("half", "x", "%r = fsub $ %x, 1.0", name="src")
    text += llvm("half", "x", "%r = fsub $ %x, 0.5", name="tgt")
    assert list(kinds(measure(text, {"x": (0.75, 2)}, metric="rel"))) == ["nonzero for zero"]


def test_fusing_counts_at_its_worst():
    text = llvm("half", "x", "%r = call $ @llvm.fmuladd.f16($ %x, $ %x, $ -1.0)")
    fused, either = (
        measure(text, {"x": (1, 2)}, policies={"fmuladd": p}) for p in ("fused", "either")
    )
    assert (fused.bound, either.bound > 10) == (0.5, True)


@pytest.mark.parametrize("type, least", [("half", 2.0**-14), ("double", 2.0**-1022)])
def test_flushing_counts_at_its_worst(type, least):
    mode = '"denormal-fp-math"="preserve-sign,ieee"'
    text = llvm(type, "x", "%r = fmul $ %x, 0.5", attributes=mode)
    result = measure(text, {"x": (0, 4 * least)}, metric="abs")
    assert 0.9 * least < result.worst <= result.bound <= 1.01 * least


ALLOWANCES = {
    "libm": (
        llvm("float", "x", "%e = call $ @llvm.sin.f32($ %x)", "%r = fmul $ %e, 2.0"),
        (-1.001, -1),
        {"libm": "ulp", "libm-ulps": "3"},
        3,
    ),
    "fpmath": (
        llvm("float", "x", "%r = fdiv $ 1.0, %x, !fpmath !0") + "!0 = !{float 2.5}",
        (3, 3.001),
        {},
        2.5,
    ),
    "tosa": (mlir("tensor<64x?xf32>", "%r = tosa.reciprocal %x : ($) -> $"), (3, 3.001), {}, 1),
}


@pytest.mark.parametrize("name", ALLOWANCES)
def test_an_allowed_error_counts_at_its_worst(name, monkeypatch):
    text, ends, policies, allowed = ALLOWANCES[name]
    swept = measure(text, {"x": ends}, policies=policies)
    assert swept.exhaustive and allowed - 0.01 < swept.worst <= swept.bound <= allowed
    monkeypatch.setattr(study, "MOST_INPUTS", 0)
    proved = measure(text, {"x": ends}, policies=policies)
    assert allowed - 0.1 < proved.worst <= swept.bound <= proved.bound <= allowed + 2


def test_a_reduction():
    text = mlir("vector<16xf32>", "%r = vector.reduction <add>, %x : $ into f32", result="f32")
    result = measure(text, {"x": (0, 1)}, metric="abs")
    # Half an ulp of each partial sum, from 2 up to 16.
    assert result.bound / 8 < result.worst < result.bound <= (1 + 2 * 2 + 4 * 4 + 8 * 8) * 2.0**-24


def test_a_kernel_of_tvm():
    text = """
@T.prim_func
def f(A: T.Buffer((1024,), "float16"), B: T.Buffer((1024,), "float16")):
    for i in range(1024):
        B[i] = A[i] * T.float16(3)
"""
    result = measure(text, {"A": (1, 100)})
    assert (result.exhaustive, result.bound) == (True, 0.5)


def test_an_integer_parameter():
    text = "define half @f(i32 %n) {\n%r = sitofp i32 %n to half\nret half %r\n}"
    assert [measure(text, {"n": (-2048, top)}, metric="abs").bound for top in (2048, 2049)] == [
        0,
        1,
    ]


def test_a_sweep_that_is_cut_off_says_what_it_covered(monkeypatch):
    from fpsem.studies.accuracy.exhaustive import _Sweep

    monkeypatch.setattr(_Sweep, "_in_time", lambda self, blocks, _: [blocks[: len(blocks) // 2]])
    result = measure(SQUARE, {"x": (1, 100)})
    assert not result.exhaustive and 0.4 < result.covered < 0.6
    assert "% of the inputs" in result.message and (result.method, result.bound) == ("proof", 0.5)


BITS = "%a = fmul $ %x, %x", "%b = bitcast $ %a to i16", "%c = add i16 %b, 1"


@pytest.mark.parametrize(
    "text, ranges, message",
    [
        (SQUARE, {"x": (2, 1)}, "is empty"),
        (SQUARE, {"x": (1e6, 1e7)}, "is empty"),
        (SQUARE, {"x": "1"}, "must be LO..HI"),
        (SQUARE, {"x": "nan..1"}, "not a number"),
        (SQUARE, {"y": (1, 2)}, "no parameter is named 'y'; there are x"),
        (llvm("half", "x", *BITS, "%r = bitcast i16 %c to $"), {}, "no meaning over the reals"),
        (llvm("i8", "x", "%r = add $ %x, 1"), {}, "returns no float"),
        (llvm("half", "x", "%r = call $ @g($ %x)") + "declare half @g(half)", {}, "is unknown"),
        ("define half @f(ptr %p) {\n%r = load half, ptr %p\nret half %r\n}", {}, "pointers"),
    ],
)
def test_bad_input_gets_a_clear_error(text, ranges, message):
    with pytest.raises((fpsem.InputError, fpsem.UnsupportedError), match=message):
        measure(text, ranges)


@pytest.mark.parametrize("limit, status", [("3.1e-14", 0), ("1e-15", 1), ("2.83e-14", 3)])
def test_within_decides_the_exit_status(limit, status, tmp_path, capsys):
    (file := tmp_path / "f.ll").write_text(LENGTH)
    ranges = ["--range", "x=1..100", "--range=%y=1..100", "--metric", "abs"]
    assert main(["accuracy", str(file), *ranges, "--within", limit, "--json"]) == status
    assert {"worst", "witness", "bound", "exhaustive", "special"} <= set(
        json.loads(capsys.readouterr().out)
    )


@pytest.mark.parametrize("name, start", [("a.svg", b"<?xml"), ("a.png", b"\x89PNG")])
def test_the_table_and_the_plot(name, start, tmp_path, capsys):
    (file := tmp_path / "f.ll").write_text(SQUARE)
    assert (
        main(["accuracy", str(file), "--range", "x=-4..300", "--plot", str(tmp_path / name)]) == 0
    )
    shown = capsys.readouterr().out
    assert shown.startswith("@f: 0.5 ulp (every input was tried)")
    assert "infinite for finite  %x = 256.0 gives inf for 65536.0" in shown
    assert "Worst by binade of %x" in shown
    assert (tmp_path / name).read_bytes().startswith(start)


def twice(first, attributes="", rest=""):
    steps = [first.replace("%?", name) for name in ("%a", "%b")]
    return llvm("double", "xy", *steps, "%r = fsub $ %a, %b", attributes=attributes) + rest


SIGN = "%?z = fmul nsz $ %x, 0.0\n%? = call $ @llvm.copysign.f64($ %y, $ %?z)"


@pytest.mark.parametrize(
    "text, least",
    [
        (twice("%? = fdiv $ %x, %y, !fpmath !0", rest="!0 = !{float 2.0}"), 2.0**-52),
        (twice("%? = fmul $ %x, 1.0e-310", '"denormal-fp-math"="preserve-sign,ieee"'), 1e-310),
        (twice(SIGN), 2),
    ],
    ids=["allowed error", "flushing", "sign of zero"],
)
def test_two_equal_ops_choose_each_for_itself(text, least):
    result = measure(text, {"x": (1, 2), "y": (1, 2)}, metric="abs")
    assert least <= result.worst <= result.bound


def test_locals_in_memory():
    stores = "%p = alloca $", "%q = alloca $", "store $ %x, ptr %p", "store $ 3.0, ptr %q"
    loads = "%c = load $, ptr %q", "%t = fdiv $ 1.0, %c", "store $ %t, ptr %q"
    last = "%a = load $, ptr %p", "%b = load $, ptr %q", "%r = fmul $ %a, %b"
    result = measure(llvm("half", "x", *stores, *loads, *last), {"x": (1, 1)})
    assert result.worst == pytest.approx(1 / 3)


def test_rewrite_flags_are_a_premise():
    result = measure(llvm("half", "x", "%r = fdiv arcp nsz $ %x, 3.0"), {"x": (1, 2)})
    assert result.premises == ("the code runs as written, with no rewrite under arcp",)


ROOT = "%n = call $ @llvm.sqrt.f16($ %x)"


@pytest.mark.parametrize(
    "lines, worst",
    [
        (["%r = call $ @llvm.copysign.f16($ 1.0, $ %n)"], 2),
        (["%m = fneg $ %n", "%r = call $ @llvm.copysign.f16($ %x, $ %m)"], 4),
        (["%b = bitcast $ %n to i16", "%s = lshr i16 %b, 15", "%r = uitofp i16 %s to $"], 1),
    ],
)
def test_the_sign_of_a_nan_counts_where_it_reaches_a_number(lines, worst):
    result = measure(
        llvm("half", "x", ROOT, *lines), {"x": (-2, -1)}, metric="abs", against="source"
    )
    assert (result.exhaustive, result.worst, result.bound) == (True, worst, worst)


def test_the_sign_of_a_nan_costs_nothing_where_it_reaches_only_a_nan(monkeypatch):
    monkeypatch.setattr("fpsem.studies.accuracy.exhaustive._MOST_EXECUTIONS", 1 << 16)
    text = llvm(
        "half", "x", ROOT, "%a = fadd $ %n, 1.0", "%r = call $ @llvm.copysign.f16($ %a, $ %n)"
    )
    assert measure(text).exhaustive


def test_a_constant_table():
    text = """
@table = constant [3 x half] [half 1.0, half 2.0, half 3.0]
define half @f(half %x, i8 %i) {
  %p = getelementptr half, ptr @table, i8 %i
  %t = load half, ptr %p
  %r = fmul half %t, %x
  ret half %r
}"""
    results = [measure(text, {"x": (1, 1.01), "i": (0, last)}) for last in (1, 2, 3)]
    assert [(each.exhaustive, each.bound) for each in results] == [(True, 0), *[(True, 0.5)] * 2]
    with pytest.raises(fpsem.InputError, match="depends on what memory holds"):
        measure(text.replace("constant", "global"))


@pytest.mark.parametrize(
    ("zero", "span"),
    [
        ("%i = fptosi $ %x to i16\n%z = sitofp i16 %i to $", (-0.75, -0.5)),
        ("%z = frem $ %x, 1.0", (-2, 2)),
    ],
)
def test_a_zero_of_the_reference_has_the_right_sign(zero, span):
    text = llvm("half", "x", zero, "%r = call $ @llvm.copysign.f16($ 1.0, $ %z)")
    result = measure(text, {"x": span}, metric="abs")
    assert result.worst == result.bound == 0


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ("%r = call $ @llvm.nvvm.add.rn.ftz.f($ %x, $ %x)", 2.0**-139),
        ("%r = call $ @llvm.amdgcn.sqrt.f32($ %x)", 2.0**-70),
        ("%i = call i32 @llvm.nvvm.f2i.rp.ftz($ %x)\n%r = sitofp i32 %i to $", 1),
        ("%c = call i1 @llvm.is.fpclass.f32($ %x, i32 144)\n%r = select i1 %c, $ 0.0, $ %x", 0),
    ],
)
def test_the_reference_flushes_only_where_the_source_spells_that_out(lines, error):
    result = measure(llvm("float", "x", lines), {"x": (2.0**-140, 2.0**-140)}, metric="abs")
    assert result.worst == pytest.approx(error, rel=1e-9, abs=0)


def test_a_subnormal_that_an_op_takes_for_zero_is_itself_in_the_reference(monkeypatch):
    monkeypatch.setattr(study, "MOST_INPUTS", 0)
    text = llvm("<4 x float>", "x", "%r = call $ @llvm.x86.sse.rcp.ps($ %x)")
    assert "infinite for finite" in kinds(measure(text, {"x": (1e-38, 1e-38)}))


def test_true_is_in_a_signed_range():
    text = "define half @f(i1 %b) {\n%r = sitofp i1 %b to half\nret half %r\n}"
    spans = [measure(text, {"b": span}).ranges["b"] for span in ("-1..0", "-1..-1")]
    assert spans == ["0..1", "1..1"]


def test_a_scale_does_not_pass_for_exact_or_for_a_number():
    widen = "%r = arith.extf %x : f8E8M0FNU to f32"
    result = measure(mlir("f8E8M0FNU", widen, result="f32"), {"x": "1..4"})
    assert "as its byte" in result.premises[0]
    text = mlir("f32", "%s = arith.truncf %x : f32 to f8E8M0FNU", widen.replace("%x", "%s"))
    with pytest.raises(fpsem.InputError, match="no meaning over the reals"):
        measure(text, {"x": (1, 1.01)})
