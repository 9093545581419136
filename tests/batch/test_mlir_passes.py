"""What the real mlir-opt makes of inputs that hold no target."""

import pytest

import fpsem
from fpsem.conform.cases import read_cases
from fpsem.numerics.formats import format_named
from fpsem.syntax.mlir import catalog
from tests.spec.dialects.support import mlir, verdict
from tests.syntax.mlir.support import mlir_opt
from tests.tools import require

BINARY = ("addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf")
FLOAT_OPS = {
    **{name: ("f32", f"{name} %x, %y : f32") for name in BINARY},
    "negf": ("f32", "negf %x : f32"),
    "extf": ("f64", "extf %x : f32 to f64"),
    "truncf": ("f16", "truncf %x : f32 to f16"),
    **{name: ("i32", f"{name} %x : f32 to i32") for name in ("fptosi", "fptoui", "bitcast")},
    **{name: ("f32", f"{name} %i : i32 to f32") for name in ("sitofp", "uitofp")},
    "select": ("f32", "select %c, %x, %y : f32"),
    **{f"cmpf_{p}": ("i1", f"cmpf {p}, %x, %y : f32") for p in catalog.FLOAT_PREDICATES},
    **{f"truncf_{m}": ("f16", f"truncf %x {m} : f32 to f16") for m in catalog.ARITH_ROUNDINGS},
}


@pytest.mark.parametrize(
    ("name", "passes"),
    [
        ("maximumf-expand", "arith-expand"),
        ("round-expand", "math-expand-ops"),
        ("tosa-mul-zero", "canonicalize"),
    ],
)
def test_a_wrong_pass_is_found(name, passes):
    (case,) = read_cases([f"mlir/{name}"])
    (result,) = fpsem.check(case.document["source"], passes=passes, tool=require("mlir-opt"))
    assert result.verdict == "invalid"
    assert result.counterexample.inputs


def test_arith_to_llvm():
    """A rounding mode becomes a constrained intrinsic, which only assumes that mode."""
    text = "".join(
        mlir("%x: f32, %y: f32, %i: i32, %c: i1", result, f"%r = arith.{op}", "%r").replace(
            "@f", f"@{name}"
        )
        for name, (result, op) in FLOAT_OPS.items()
    )
    results = fpsem.check(text, passes="convert-arith-to-llvm", tool=require("mlir-opt"), jobs=1)
    wrong = [f"truncf_{mode}" for mode in catalog.ARITH_ROUNDINGS if mode != "to_nearest_even"]
    expected = dict.fromkeys(FLOAT_OPS, "valid") | dict.fromkeys(wrong, "invalid")
    assert {result.function: result.verdict for result in results} == expected


SMALL_TYPES = (
    *("f8E5M2", "f8E4M3", "f8E3M4", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ"),
    *("f6E3M2FN", "f6E2M3FN", "f4E2M1FN"),
)


@pytest.mark.parametrize("type", SMALL_TYPES)
def test_the_folder_agrees_on_every_value_of_a_small_type(type):
    """It widens and narrows, and does arithmetic that rounds and overflows."""
    format = format_named(type)
    # The folder leaves a whole vector alone if converting one lane would signal.
    values = [f"0x{bits:02X}" for bits in range(1 << format.width) if not format.is_signaling(bits)]
    count = len(values)
    others = [values[(index * 37 + 11) % count] for index in range(count)]
    source = mlir(
        "",
        "!wide, !small, !small, !small",
        f"%a = arith.constant dense<[{', '.join(values)}]> : !small",
        f"%b = arith.constant dense<[{', '.join(others)}]> : !small",
        "%wide = arith.extf %a : !small to !wide",
        "%again = arith.extf %b : !small to !wide",
        "%size = math.absf %again : !wide",
        "%back = arith.truncf %size : !wide to !small",
        "%sum = arith.addf %a, %b : !small",
        "%product = arith.mulf %a, %b : !small",
        "%wide, %back, %sum, %product",
        small=f"vector<{count}x{type}>",
        wide=f"vector<{count}xf32>",
    )
    target = mlir_opt(source, "--canonicalize")
    assert "arith.addf" not in target
    assert "arith.extf" not in target
    assert verdict(source, target) == "valid"


def test_an_external_function_keeps_its_symbol_in_every_split():
    sine = mlir("%x: f32", "f32", "%r = math.sin %x : f32", "%r")
    text = f"func.func private @sinf(f32) -> f32\n// -----\n{sine}"
    (result,) = fpsem.check(text, passes="convert-math-to-libm", tool=require("mlir-opt"), jobs=1)
    assert result.verdict == "valid"


@pytest.mark.parametrize("layout", ["{}\n// -----\n{}", "{}\nmodule @inner {{ {} }}"])
def test_a_definition_is_paired_within_its_scope(layout):
    dead = "func.func private @f(%x: f32) -> f32 { return %x : f32 }"
    live = mlir("%x: f32", "f32", "%r = arith.negf %x : f32\n%dead = arith.negf %r : f32", "%r")
    text = layout.format(dead, live)
    with pytest.warns(UserWarning, match="removed @f$"):
        (result,) = fpsem.check(text, passes="symbol-dce,cse", tool=require("mlir-opt"), jobs=1)
    assert result.verdict == "valid"


@pytest.mark.parametrize("kind", ["add", "mul"])
def test_a_masked_reduction_may_become_a_predicated_one(kind):
    inner = f"vector.reduction <{kind}>, %x, %a : vector<2xf32> into f32"
    body = f"%r = vector.mask %m {{ {inner} }} : vector<2xi1> -> f32"
    text = mlir("%x: vector<2xf32>, %m: vector<2xi1>, %a: f32", "f32", body, "%r")
    (result,) = fpsem.check(text, passes="convert-vector-to-llvm", tool=require("mlir-opt"), jobs=1)
    assert result.verdict == "valid"
