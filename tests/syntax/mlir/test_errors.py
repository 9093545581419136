"""Wrong input is an error with a place; what is not modelled spoils only its own function."""

import random
import re

import pytest

from fpsem.errors import FpsemError, InputError, UnsupportedError
from fpsem.spec.link import link
from fpsem.spec.tensors import one_element
from fpsem.syntax.mlir import read
from tests.spec.dialects.support import spec
from tests.syntax.mlir.support import mlir_opt
from tests.syntax.mlir.test_forms import IRREGULAR

PARAMETERS = "%x: f32, %i: i32, %c: i1, %v: vector<2xf32>, %t: tensor<2xf32>"
PARAMETERS += ", %l: tensor<99xf32>, %m: tensor<98xf32>"


def module_of(line):
    text = f"func.func @f({PARAMETERS}) {{\n{line}\nreturn }}\nfunc.func @g() {{ return }}"
    return read(text, "test.mlir")


def linked(module, name):
    return link(spec(), *one_element(spec(), module, module.functions[name]))


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("%r = arith.addf %x, %xx : f32", 21, "%xx is not defined before this use; did you mean"),
        ("%r = arith.addf %x, %i : f32", 21, "%i has type i32, not f32"),
        ("%r = arith.addf %i, %i : i32", 1, "has the type (F, F) -> F, not (i32, i32) -> i32"),
        ("%r = arith.addf %x : f32", 1, "takes 2 operand"),
        ("%r = spirv.FAdd %x, %i : f32", 21, "%i has type i32, not f32"),
        ("%r = spirv.FAdd %x, %x f32", 24, "expected ':'"),
        ("%r = spirv.LogicalAnd %i, %i : i32", 1, "cannot take"),
        ("%r = math.fma %x, %x, %x : f32, f32", 1, "2 types are listed"),
        ('%r = "arith.addf"(%v, %x) : (vector<2xf32>, f32) -> vector<2xf32>', 1, "cannot mix"),
        ('"arith.negf"(%x) : (f32) -> ()', 1, "has 1 result"),
        ("%r = arith.sitofp %i : i32 to vector<2xf32>", 1, "one shape"),
        ("%r = math.exp %l : tensor<99xf32> to tensor<98xf32>", 1, "cannot mix"),
        ("%r = arith.fptosi %l : tensor<99xf32> to tensor<98xi32>", 1, "one shape"),
        ("%r = tosa.add %l, %m : (tensor<99xf32>, tensor<98xf32>) -> tensor<99xf32>", 1, "cannot"),
        ("%r = arith.addf %x, %x f32", 24, "expected ':'"),
        ("%r = arith.addf %x, %x fastmath<nan> : f32", 1, "did you mean 'nnan'"),
        ("%r = arith.cmpf lt, %x, %x : f32", 1, "not a predicate"),
        ("%r = arith.extf %x : f32 to f16", 1, "wider"),
        ("%r = arith.bitcast %x : f32 to i16", 1, "cannot take"),
        ("%x = arith.negf %x : f32", 1, "defined twice"),
        ("%r:2 = arith.negf %x : f32", 1, "has 1 result"),
        ("%r = arith.negf %x : float", 22, "expected a type"),
        ("%r = arith.negf %x : !t", 22, "alias !t is not defined"),
        ("%r = arith.constant 1 : f32", 1, "with a point"),
        ("%r = arith.constant 256 : i8", 1, "does not fit"),
        ("%r = arith.constant 0x10000 : f16", 1, "too many bits"),
        ("%r = arith.constant dense<[1.0]> : vector<2xf32>", 1, "shape"),
        ('%r = arith.constant dense<"0x00"> : vector<2xf32>', 1, "not the size"),
        ("%r = vector.extract %v[2] : f32 from vector<2xf32>", 1, "out of range"),
        ("%r = vector.reduction <xor>, %v : vector<2xf32> into f32", 1, "not a kind"),
        ("%r = call @h() : () -> f32", 1, "not declared"),
        ("%r = scf.if %c -> f32 { scf.yield %x : f32 }", 1, "needs a region"),
        ("cf.br ^nowhere ^next:", 1, "no block"),
        ("return %x : f32 ^next:", 1, "returns (), not (f32)"),
    ],
)
def test_errors(line, column, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        linked(module_of(line), "f")
    assert raised.value.location[1:] == (2, column, line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scf.for %k = %i to %i step %i : i32 { scf.yield }", "'scf.for'"),
        ('"test.op"() ({ "test.end"() : () -> () }) : () -> ()', "'test.op'"),
        ('%r = "test.op"(%x) {scale = 0.5 : f32} : (f32) -> f32', "'test.op'"),
        ("%r = llvm.intr.expect.with.probability %i, %i, 0.5 : i32", "custom form"),
        ("%r = unrealized_conversion_cast to f32", "of nothing"),
        ("%r = shape.shape_of %t : tensor<2xf32> -> tensor<1xindex>", "'shape.shape_of'"),
        ("%r = test.is_big %x : f32 cf.cond_br %r, ^a, ^a ^a:", "'test.is_big'"),
        ('"test.end"() : () -> () ^next:', "'test.end'"),
        ('"test.jump"()[^next] : () -> () ^next:', "'test.jump'"),
        ("%r = tosa.transpose %t : (tensor<2xf32>) -> tensor<1x2xf32>", "'tosa.transpose'"),
        ('%r = arith.addf %x, %x {rounding = "upward"} : f32', "'rounding'"),
        ("%r = arith.adf %x, %x : f32", "did you mean 'arith.addf'"),
        ("%r = arith.remf %x, %x {roundingmode = 1 : i32} : f32", "'roundingmode'"),
        ("%r = spirv.FConvert %x {fp_rounding_mode = #spirv.x<RTZ>} : f32 to f16", "fp_rounding"),
        ("%s = arith.truncf %x : f32 to f8E8M0FNU %r = arith.negf %s : f8E8M0FNU", "f8E8M0FNU"),
        ("%r = vector.from_elements %x : vector<[1]xf32>", "on scalable vectors"),
        ("%r = llvm.mlir.zero : !llvm.ptr", "!llvm.ptr"),
        ("%r = llvm.mlir.zero : !llvm.array<99999999999 x f32>", "lanes"),
        ("%r = tosa.cast %t : (tensor<2xf32>) -> tensor<2xui8>", "unsigned"),
        ("%r = arith.constant dense_resource<__elided__> : tensor<2xf32>", "dense_resource"),
        ("%r = arith.constant 0x3FFF0000000000000000 : f80", "canonical"),
    ],
)
def test_unsupported(line, message):
    module = module_of(line)
    with pytest.raises(UnsupportedError, match=re.escape(message)) as raised:
        linked(module, "f")
    assert raised.value.location.line == 2
    assert linked(module, "g").entry.blocks


def test_a_float_execution_mode_is_not_ignored():
    text = """spirv.module Logical GLSL450 {
      spirv.func @f() "None" { spirv.Return }
      spirv.ExecutionMode @f "DenormFlushToZero", 32
    }"""
    assert "DenormFlushToZero" in read(text, "f").functions["f"].unsupported.message


@pytest.mark.parametrize(
    "text",
    [
        "module {" * 5000,
        "#a = " + "[" * 5000,
        "!a = " + "(" * 5000,
        "!a = !llvm." + "array<1 x " * 5000,
        "func.func @f(%c: i1) {" + "scf.if %c {" * 5000,
        "#a = " + "9" * 5000,
        "func.func @f() { return }" * 2,
        "func.func @f() { return",
        "define float @f(float %x) {",
    ],
    ids=lambda text: text[:24],
)
def test_broken_files(text):
    with pytest.raises(InputError):
        read(text, "test.mlir")


def test_aliases_cannot_blow_up():
    text = "!t0 = f32\n"
    text += "".join(f"!t{n + 1} = !llvm.struct<(!t{n}, !t{n})>\n" for n in range(100))
    assert read(text + "llvm.func @f(!t100)", "f").functions["f"].unsupported


def fuzz(text, seed, rounds):
    """Return how many mutants were refused. Any exception but fpsem's own fails the test."""
    generator, refused = random.Random(seed), 0
    tokens = re.compile(r"\s+|[%^#!@]?[\w.]+|.")
    everything = tokens.findall(text)
    head, *pieces = re.split(r'\n(?= {0,2}"?(?:func\.func|llvm\.func|spirv\.module))', text)
    head = head if "#mode" in head else ""
    declarations = [piece for piece in pieces if "return" not in piece.lower()]
    bodies = [
        piece.removesuffix("}) : () -> ()") if not head and piece is pieces[-1] else piece
        for piece in pieces
        if piece not in declarations
    ]
    for _ in range(rounds):
        mutant = tokens.findall(generator.choice(bodies))
        for _ in range(generator.randint(1, 2)):
            at = generator.randrange(len(mutant))
            alike = [token for token in everything if token[0] == mutant[at][:1]] or [""]
            choices = ["", generator.choice(everything), generator.choice(alike), "0", "-1"]
            mutant[at] = generator.choice([*choices, generator.choice(alike), "9" * 30])
        try:
            module = read("\n".join([head, *declarations, "".join(mutant)]), "mutant.mlir")
            for name in module.functions:
                linked(module, name)
        except FpsemError as error:
            assert error.location
            refused += 1
    return refused


def test_mutants_of_the_custom_form():
    assert 0 < fuzz(IRREGULAR, 1, 500) < 500


def test_mutants_of_the_generic_form():
    assert 0 < fuzz(mlir_opt(IRREGULAR, "--mlir-print-op-generic").strip(), 2, 500) < 500
