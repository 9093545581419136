"""What trunk has beyond release 22 of LLVM and MLIR, and the rarer forms of that release."""

import pytest

import fpsem
from fpsem.errors import InputError


def verdict(source, target, result="float", attributes="", **options):
    text = "".join(
        f"define {result} @{name}(float %x) {attributes} {{\n{body}\n}}\n"
        for name, body in (("src", source), ("tgt", target))
    )
    (found,) = fpsem.check(text, **options)
    return found.verdict


@pytest.mark.parametrize(
    ("type", "literal", "bits"),
    [
        ("float", "0.1", "f0x3DCCCCCD"),
        ("half", "0x1.0001p0", "1.0"),
        ("half", "2.878904342651367875e-5", "f0x01e3"),
    ],
)
def test_only_trunk_rounds_a_literal(type, literal, bits):
    sides = f"ret {type} {literal}", f"ret {type} {bits}"
    assert verdict(*sides, type, profile="llvm-trunk") == "valid"
    with pytest.raises(InputError, match=r"not exact.*llvm-trunk rounds it"):
        verdict(*sides, type)


@pytest.mark.parametrize("literal", ["1.0e10", "1.0e-10", "0x1p99"])
def test_trunk_refuses_a_literal_out_of_range(literal):
    with pytest.raises(InputError, match="out of the range"):
        verdict(f"ret half {literal}", "ret half 1.0", "half", profile="llvm-trunk")


def test_a_small_format_survives_a_round_trip():
    narrow = 'call i8 @llvm.convert.to.arbitrary.fp(float 1.3, metadata !"Float8E5M2", '
    narrow += 'metadata !"round.upward", i1 false)'
    widen = 'call float @llvm.convert.from.arbitrary.fp.f32.i8(i8 %n, metadata !"Float8E5M2")'
    source = f"%n = {narrow}\n%r = {widen}\nret float %r"
    assert verdict(source, "ret float 1.5", profile="llvm-trunk") == "valid"
    assert verdict(source, "ret float 1.25", profile="llvm-trunk") == "invalid"


@pytest.mark.parametrize(
    ("bundles", "expected"),
    [
        ('"cold"(), "noundef"(float %x)', "valid"),
        ('"ignore"(float %x)', "invalid"),
        ('"other"(float %x)', "unsupported"),
    ],
)
def test_a_bundle_on_assume_is_a_promise(bundles, expected):
    assumed = f"call void @llvm.assume(i1 true) [{bundles}]\nret float %x"
    assert (
        verdict(assumed, "%r = call noundef float @llvm.ssa.copy(float %x)\nret float %r")
        == expected
    )


SET = "call void @llvm.set.rounding(i32 0) strictfp\n"
ADD = (
    "%r = call float @llvm.experimental.constrained.fadd.f32(float {}, float {}, "
    'metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp\n'
)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (SET + ADD.format("1.0", "%x"), "valid"),
        (ADD.format("%x", "1.0") + SET, "unknown"),
        (ADD.format("%x", "1.0"), "unknown"),
    ],
)
def test_arithmetic_may_not_cross_a_change_of_mode(target, expected):
    source = SET + ADD.format("%x", "1.0") + "ret float %r"
    assert verdict(source, target + "ret float %r", attributes="strictfp") == expected


def test_the_environment_needs_strictfp():
    assert verdict(SET + "ret float %x", SET + "ret float %x") == "unsupported"


DOT = "%r = spirv.Dot %v, %v : vector<2xf16> -> f16"
SQUARES = "%p = arith.mulf %v, %v : vector<2xf16>\n"
SQUARES += "%a = vector.extract %p[0] : f16 from vector<2xf16>\n"
SQUARES += "%b = vector.extract %p[1] : f16 from vector<2xf16>\n%r = arith.addf %a, %b : f16"
SCALED = "%r = spirv.VectorTimesScalar %v, %x : (vector<2xf16>, f16) -> vector<2xf16>"
SPLIT = "%r = spirv.GL.FrexpStruct %x : f16 -> !spirv.struct<(f16, i32)>"


@pytest.mark.parametrize(
    ("source", "target", "type", "expected"),
    [
        (
            "%r = arith.addf %x, %y to_nearest_even : f16",
            "%r = arith.addf %y, %x : f16",
            "f16",
            "valid",
        ),
        ("%r = arith.addf %x, %y upward : f16", "%r = arith.addf %x, %y : f16", "f16", "invalid"),
        (DOT, SQUARES, "f16", "valid"),
        (SQUARES, DOT, "f16", "unknown"),
        (
            SCALED,
            "%s = vector.broadcast %x : f16 to vector<2xf16>\n"
            "%r = arith.mulf %s, %v : vector<2xf16>",
            "vector<2xf16>",
            "valid",
        ),
        (SPLIT, SPLIT.replace("%x", "%y"), "!spirv.struct<(f16, i32)>", "invalid"),
    ],
)
def test_mlir(source, target, type, expected):
    header = f"(%x: f16, %y: f16, %v: vector<2xf16>) -> {type}"
    text = "".join(
        f"func.func @{name}{header} {{\n{body}\nreturn %r : {type}\n}}\n"
        for name, body in (("src", source), ("tgt", target))
    )
    (found,) = fpsem.check(text)
    assert found.verdict == expected
