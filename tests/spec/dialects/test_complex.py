"""The complex dialect and f8E8M0FNU, against MLIR's own lowerings and against Python's cmath."""

import cmath
import struct

import pytest

import fpsem
from fpsem.errors import InputError
from fpsem.tools import run_tool
from tests.spec.dialects.support import check, mlir, verdict
from tests.tools import require

C = "complex<f32>"
UNARY = "neg conj sign exp expm1 log log1p sqrt rsqrt sin cos tan tanh".split()  # noqa: SIM905
BINARY = ["add", "sub", "mul", "div", "pow"]


def function(name, type=C):
    operands = "%z, %w" if name in (*BINARY, "atan2", "eq", "neq") else "%z"
    result = {"abs": type[8:-1], "angle": type[8:-1], "eq": "i1", "neq": "i1"}.get(name, type)
    return mlir(f"%z: {type}, %w: {type}", result, f"%r = complex.{name} {operands} : {type}", "%r")


def lowered(text, *options):
    return run_tool([require("mlir-opt"), *options], text)


@pytest.mark.parametrize("name", [*UNARY, *BINARY, "abs", "angle", "eq", "neq"])
def test_the_lowering_to_real_arithmetic(name):
    source = function(name, "complex<f64>" if name == "expm1" else C)
    assert verdict(source, lowered(source, "--convert-complex-to-standard")) == "valid"


@pytest.mark.parametrize("name", ["mul", "div"])
def test_the_lowering_to_llvm_in_generic_form(name):
    source = lowered(function(name), "--mlir-print-op-generic")
    assert verdict(source, lowered(source, "--convert-complex-to-llvm")) == "valid"


REFERENCES = {
    **{name: getattr(cmath, name) for name in ("exp", "log", "sqrt", "sin", "cos", "tan", "tanh")},
    "expm1": lambda z: cmath.exp(z) - 1,
    "log1p": lambda z: cmath.log(z + 1),
    "rsqrt": lambda z: 1 / cmath.sqrt(z),
    "sign": lambda z: z / abs(z),
    "div": lambda z: z / (2 - 1j),
    "pow": lambda z: z ** (2 - 1j),
    "atan2": lambda z: -1j * cmath.log((2 - 1j + 1j * z) / cmath.sqrt((2 - 1j) ** 2 + z * z)),
}


@pytest.mark.parametrize("name", REFERENCES)
@pytest.mark.parametrize("z", [0.75 + 0.5j, -1.25 - 2j])
def test_each_formula_is_near_its_function(name, z):
    ran = fpsem.run(function(name, "complex<f64>"), [[z.real, z.imag], [2, -1]])
    assert ran.outcomes
    for outcome in ran.outcomes:
        parts = [float(part) for part in outcome.witness.strip("{} ").split(",")]
        assert cmath.isclose(complex(*parts), REFERENCES[name](z), rel_tol=1e-13)


def test_one_is_no_identity_of_a_product():
    one = f"%one = complex.constant [1.0 : f32, 0.0 : f32] : {C}"
    source = mlir(f"%z: {C}", C, one, f"%r = complex.mul %z, %one : {C}", "%r")
    assert verdict(source, mlir(f"%z: {C}", C, "%z")) == "invalid"


def test_the_real_part_is_the_low_half():
    cast = f"%i = complex.bitcast %z : {C} to i64\n%t = arith.trunci %i : i64 to i32"
    source = mlir(f"%z: {C}", "f32", cast, "%r = arith.bitcast %t : i32 to f32", "%r")
    assert verdict(source, mlir(f"%z: {C}", "f32", f"%r = complex.re %z : {C}", "%r")) == "valid"


def test_a_struct_is_not_a_complex_number():
    line = '%r = "complex.neg"(%z) : (!S) -> !S'
    text = mlir("%z: !S", "!S", line, "%r", S="!llvm.struct<(f32, f32)>")
    with pytest.raises(InputError, match="cannot take"):
        check(text, text)


def test_scales_are_rounded_as_mlir_rounds_them():
    numbers = "1.5, 3.0, 1.4, 1.0e-45, 3.0e38, 8.0e-39, 1.0e-38, 6.1e-5"
    wide, narrow = "vector<8xf64>", "vector<8xf8E8M0FNU>"
    literal = mlir("", narrow, f"%r = arith.constant dense<[{numbers}]> : {narrow}", "%r")
    lines = (
        f"%k = arith.constant dense<[{numbers}]> : {wide}",
        f"%r = arith.truncf %k : {wide} to {narrow}",
    )
    assert verdict(literal, mlir("", narrow, *lines, "%r")) == "valid"
    assert verdict(literal, lowered(literal)) == "valid"


def test_the_expansion_of_a_scaling_cast():
    line = "%r = arith.scaling_extf %x, %s : f4E2M1FN, f16 to f32"
    source = mlir("%x: f4E2M1FN, %s: f16", "f32", line, "%r")
    assert verdict(source, lowered(source, "--arith-expand")) == "valid"


def test_the_least_scale_is_not_zero():
    source = mlir("%s: f8E8M0FNU", "f32", "%r = arith.extf %s : f8E8M0FNU to f32", "%r")
    (outcome,) = fpsem.run(source, [0]).outcomes
    assert struct.pack("f", float(outcome.text)) == struct.pack("f", 2.0**-127)
    assert verdict(source, lowered(source, "--arith-expand=include-f8e8m0")) == "invalid"


@pytest.mark.parametrize(
    ("result", "line"),
    [
        ("!S", "arith.mulf %s, %s : !S"),
        ("tensor<2xf32>", "stablehlo.convert %s : (!S) -> tensor<2xf32>"),
    ],
)
def test_a_scale_is_never_taken_for_an_integer(result, line):
    text = mlir("%s: !S", result, f"%r = {line}", "%r", S="tensor<2xf8E8M0FNU>")
    assert "on f8E8M0FNU is not modelled" in check(text, text).message
