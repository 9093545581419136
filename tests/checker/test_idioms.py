"""Forms that opt reads or writes, each with a right and a wrong target."""

import pytest

from tests.checker.pairs import pair_of, verdict_of

DECLARATIONS = """
declare void @llvm.trap()
declare float @__powf_finite(float, float)
declare fp128 @sqrtf128(fp128)
declare float @nexttowardf(float, x86_fp80)
"""
ASSUMED = "call void @llvm.assume(i1 {}); ret float %x"
STORED = "store i1 true, ptr poison, align 1; ret float %x"
TRAPPED = "call void @llvm.trap(); ret float %x"
ROOT = "%w = fpext float %x to fp128; %s = call fp128 @{}(fp128 %w); %r = fptrunc fp128 %s to float"
BACK = "%i = fptosi float %x to i64; %r = sitofp i64 %i to float"
TRUNCATED = "%t = call float @llvm.trunc.f32(float %x); %r = fadd float %t, {}"
CASES = {
    "store to poison": (ASSUMED.format("false"), STORED, "valid"),
    "new store to poison": (ASSUMED.format("true"), STORED, "invalid"),
    "kept trap": (TRAPPED, TRAPPED, "valid"),
    "dropped trap": (TRAPPED, "ret float %x", "invalid"),
    "finite alias": (
        "%r = call float @__powf_finite(float 3.0, float 2.0)",
        "ret float 9.0",
        "valid",
    ),
    "long double goal": (
        "%r = call float @nexttowardf(float 1.0, x86_fp80 0xK40008000000000000000)",
        "ret float 0x3FF0000020000000",
        "valid",
    ),
    "width suffix": (ROOT.format("sqrtf128"), ROOT.format("llvm.sqrt.f128"), "valid"),
    "accuracy dropped": (
        ROOT.format("llvm.sqrt.f128").replace("%w);", "%w), !fpmath !{float 2.5};"),
        "%r = call float @llvm.sqrt.f32(float %x)",
        "valid",
    ),
    "through an integer": (BACK, TRUNCATED.format("0.0"), "valid"),
    "through an integer, keeping -0": (BACK, TRUNCATED.format("-0.0"), "invalid"),
}


def function(name, body):
    lines = body.split("; ") + ["ret float %r"] * ("ret" not in body)
    return "\n".join([f"define float @{name}(float %x) {{", *lines, "}\n"])


@pytest.mark.parametrize("name", CASES)
def test_idiom(name):
    source, target, verdict = CASES[name]
    text = DECLARATIONS + function("src", source) + function("tgt", target)
    assert verdict_of(pair_of(text, undef_inputs=False)) == verdict
