"""Corners of refinement, each worked out from its definition."""

import pytest

from fpsem.errors import UnsupportedError
from tests.checker.pairs import pair_of, verdict_of

DECLARATIONS = """
declare void @use(float)
declare void @other(float)
declare float @get()
declare void @stop() noreturn
declare void @returns(float) willreturn nounwind
declare float @pure(float) memory(none) willreturn nounwind
declare float @may_hang(float) memory(none)
declare float @reads(float) memory(read) willreturn nounwind
declare float @sinf(float)
define float @twice(float %v) {
  %r = fadd float %v, %v
  ret float %r
}
"""
X = "float noundef %x"
STRICT = 'metadata !"round.{}", metadata !"fpexcept.{}") strictfp'


def constrained(op, operands, rounding="tonearest", exceptions="strict"):
    head = f"call float @llvm.experimental.constrained.{op}.f32({operands}, "
    return head + STRICT.format(rounding, exceptions)


def loop(condition, step):
    return (
        "br label %l; l:; %i = phi i32 [0, %0], [%n, %l]; %v = phi float [%x, %0], [%w, %l]; "
        f"{step}; %n = add i32 %i, 1; %c = {condition}; br i1 %c, label %l, label %e; e:; "
        "ret float %w"
    )


def text_of(parameters, source, target, attributes=""):
    return DECLARATIONS + "".join(
        f"define float @{name}({parameters}) {attributes} {{\n{body.replace('; ', chr(10))}\n}}\n"
        for name, body in (("src", source), ("tgt", target))
    )


USE, RET = "call void @use(float %x)", "ret float %x"
CASES = {
    "an event may not be dropped": (X, f"{USE}; {RET}", RET, "invalid"),
    "an event may not be added": (X, RET, f"{USE}; {RET}", "invalid"),
    "events keep their order": (
        X,
        f"{USE}; call void @other(float %x); {RET}",
        f"call void @other(float %x); {USE}; {RET}",
        "invalid",
    ),
    "an event's argument may be refined": (
        X,
        f"call void @use(float undef); {RET}",
        f"{USE}; {RET}",
        "valid",
    ),
    "an event's argument may not become undef": (
        X,
        f"{USE}; {RET}",
        f"call void @use(float undef); {RET}",
        "invalid",
    ),
    "UB after a call that may not return stays after it": (
        X,
        f"{USE}; unreachable",
        "unreachable",
        "invalid",
    ),
    "UB after a call that returns may come first": (
        X,
        "call void @returns(float %x); unreachable",
        "unreachable",
        "valid",
    ),
    "nothing follows a noreturn call": (
        X,
        f"call void @stop(); {RET}",
        "call void @stop(); unreachable",
        "valid",
    ),
    "two calls may return different values": (
        X,
        "%a = call float @get(); %b = call float @get(); ret float %a",
        "%a = call float @get(); %b = call float @get(); ret float %b",
        "invalid",
    ),
    "a call may return poison": (
        X,
        "%a = call float @get(); %f = freeze float %a; ret float %f",
        "%a = call float @get(); ret float %a",
        "invalid",
    ),
    "events on two paths may be joined": (
        f"{X}, i1 noundef %c",
        f"br i1 %c, label %a, label %b; a:; {USE}; {RET}; b:; call void @use(float 1.0); {RET}",
        f"%s = select i1 %c, float %x, float 1.0; call void @use(float %s); {RET}",
        "valid",
    ),
    "a conditional event may not become unconditional": (
        f"{X}, i1 noundef %c",
        f"br i1 %c, label %a, label %b; a:; {USE}; br label %b; b:; {RET}",
        f"{USE}; {RET}",
        "invalid",
    ),
    "pure calls merge": (
        X,
        "%a = call float @pure(float %x); %b = call float @pure(float %x); "
        "%r = fsub float %a, %b; ret float %r",
        "%a = call float @pure(float %x); %r = fsub float %a, %a; ret float %r",
        "valid",
    ),
    "a pure call tells the zeros apart": (
        X,
        "%a = call float @pure(float 0.0); ret float %a",
        "%a = call float @pure(float -0.0); ret float %a",
        "invalid",
    ),
    "a call that may hang is not pure": (
        X,
        f"%a = call float @may_hang(float %x); {RET}",
        RET,
        "invalid",
    ),
    "an unused read may go": (X, f"%a = call float @reads(float %x); {RET}", RET, "valid"),
    "a read may not cross an event": (
        X,
        f"%a = call float @reads(float %x); {USE}; ret float %a",
        f"{USE}; %a = call float @reads(float %x); ret float %a",
        "invalid",
    ),
    "an unused library call may go": (X, f"%a = call float @sinf(float %x); {RET}", RET, "valid"),
    "but not under nobuiltin": (
        X,
        f"%a = call float @sinf(float %x) nobuiltin; {RET}",
        RET,
        "invalid",
    ),
    "a defined function may be inlined": (
        X,
        "%r = call float @twice(float %x); ret float %r",
        "%r = fmul float %x, 2.0; ret float %r",
        "valid",
    ),
    "but not as something else": (
        X,
        "%r = call float @twice(float %x); ret float %r",
        "%r = fmul float %x, %x; ret float %r",
        "invalid",
    ),
    "a select may not become a branch on poison": (
        "i1 %c",
        "%r = select i1 %c, float 1.0, float 2.0; ret float %r",
        "br i1 %c, label %a, label %b; a:; ret float 1.0; b:; ret float 2.0",
        "invalid",
    ),
    "a branch may become a select": (
        "i1 %c",
        "br i1 %c, label %a, label %b; a:; ret float 1.0; b:; ret float 2.0",
        "%r = select i1 %c, float 1.0, float 2.0; ret float %r",
        "valid",
    ),
    "a value made from undef may still be one value": (
        X,
        "ret float 0.0",
        "%a = and i32 undef, 0; %b = bitcast i32 %a to float; "
        "%r = call noundef float @llvm.fabs.f32(float %b); ret float %r",
        "valid",
    ),
    "and its choices are then made once": (
        X,
        "%a = and i32 undef, 0; %b = bitcast i32 %a to float; "
        "%r = fadd nsz float %b, 0.0; ret float %r",
        "%r = select i1 undef, float 0.0, float -0.0; ret float %r",
        "invalid",
    ),
    "choices on several values are made per pick": (
        X,
        "%b = select i1 undef, float 0.0, float 1.0; %r = fmul nsz float %b, 0.0; ret float %r",
        "%r = select i1 undef, float 0.0, float -0.0; ret float %r",
        "valid",
    ),
    "freeze may not be dropped from an argument": (
        "float %x",
        "%f = freeze float %x; ret float %f",
        RET,
        "invalid",
    ),
    "freeze may be added": ("float %x", RET, "%f = freeze float %x; ret float %f", "valid"),
    "a concrete loop runs to its end": (
        X,
        loop("icmp ult i32 %n, 100", "%w = fneg float %v"),
        RET,
        "valid",
    ),
    "and an odd count shows": (
        X,
        loop("icmp ult i32 %n, 101", "%w = fneg float %v"),
        RET,
        "invalid",
    ),
    "a difference within the bound is found": (
        f"{X}, i32 noundef %k",
        loop("icmp ult i32 %n, %k", "%w = fneg float %v"),
        "%r = fneg float %x; ret float %r",
        "invalid",
    ),
    "a difference beyond the bound is found": (
        f"{X}, i32 noundef %k",
        loop(
            "icmp ult i32 %n, %k", "%t = icmp eq i32 %i, 50; %w = select i1 %t, float 0.0, float %v"
        ),
        RET,
        "invalid",
    ),
    "so is one beyond a thousand trips": (
        X,
        loop(
            "icmp ult i32 %n, 2000",
            "%t = icmp eq i32 %i, 1500; %w = select i1 %t, float 0.0, float %v",
        ),
        RET,
        "invalid",
    ),
    "one input in 2^32 is found": (
        X,
        "%i = bitcast float %x to i32; %m = mul i32 %i, 40503; %c = icmp eq i32 %m, 123456789; "
        "%r = select i1 %c, float 0.0, float %x; ret float %r",
        RET,
        "invalid",
    ),
}

THIRD = "float 1.0, float 3.0"
STRICT_CASES = {
    "an unused strict op still raises": (
        f"%a = {constrained('fdiv', THIRD)}; {RET}",
        RET,
        "invalid",
    ),
    "under maytrap it may go": (
        f"%a = {constrained('fdiv', THIRD, exceptions='maytrap')}; {RET}",
        RET,
        "valid",
    ),
    "but may not appear": (
        f"%a = {constrained('fadd', THIRD, 'dynamic', 'maytrap')}; {RET}",
        f"%a = {constrained('fdiv', THIRD, 'dynamic', 'maytrap')}; {RET}",
        "invalid",
    ),
    "flags are raised before the call that may read them": (
        f"%a = {constrained('fdiv', THIRD, 'dynamic')}; {USE} strictfp; {RET}",
        f"{USE} strictfp; %a = {constrained('fdiv', THIRD, 'dynamic')}; {RET}",
        "invalid",
    ),
    "a static mode may not be assumed": (
        f"%a = {constrained('fadd', 'float %x, float %x', 'dynamic', 'ignore')}; ret float %a",
        f"%a = {constrained('fadd', 'float %x, float %x', 'tonearest', 'ignore')}; ret float %a",
        "invalid",
    ),
    "but may be forgotten": (
        f"%a = {constrained('fadd', 'float %x, float 1.0', 'upward', 'ignore')}; ret float %a",
        f"%a = {constrained('fadd', 'float %x, float 1.0', 'dynamic', 'ignore')}; ret float %a",
        "valid",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdict(name):
    *parts, expected = CASES[name]
    assert verdict_of(pair_of(text_of(*parts))) == expected


@pytest.mark.parametrize("name", STRICT_CASES)
def test_verdict_under_strictfp(name):
    *parts, expected = STRICT_CASES[name]
    assert verdict_of(pair_of(text_of(X, *parts, "strictfp"))) == expected


def test_only_the_selected_operand_makes_choices_per_pick():
    body = "%r = select nsz i1 false, float {}, float 0.0; ret float %r"
    plain, with_undef = body.format("1.0"), body.format("undef")
    assert verdict_of(pair_of(text_of(X, with_undef, plain))) == "valid"
    assert verdict_of(pair_of(text_of(X, plain, with_undef))) == "valid"
    either = "%r = select nsz i1 {}, float 0.0, float 0.0; ret float %r"
    assert verdict_of(pair_of(text_of(X, *map(either.format, ("false", "undef"))))) == "invalid"


def test_noundef_may_be_dropped_but_not_added():
    template = "define float @src(float {} %x) {{ ret float %x }}\n"
    template += template.replace("@src", "@tgt")
    assert verdict_of(pair_of(template.format("noundef", ""))) == "valid"
    assert verdict_of(pair_of(template.format("", "noundef"))) == "invalid"
    ordinary = pair_of(template.format("", "noundef"), undef_inputs=False, poison_inputs=False)
    assert verdict_of(ordinary) == "valid"


def test_a_library_name_on_the_wrong_format_is_not_guessed_at():
    body = "%r = call float @sin(float %x); ret float %r"
    with pytest.raises(UnsupportedError, match="@sin on float"):
        pair_of("declare float @sin(float)" + text_of(X, body, body))


def test_the_flags_of_an_op_that_varies_are_those_of_one_pick():
    text = """define half @{}() strictfp {{
      %r = call half @llvm.experimental.constrained.fmuladd.f16(half 1.0, half {}, half 1.0,
        metadata !"round.dynamic", metadata !"fpexcept.strict")
      ret half %r
    }}
    """
    pair = pair_of(text.format("src", "poison") + text.format("tgt", "undef"))
    assert verdict_of(pair) == "valid"


def test_undef_in_one_lane_does_not_make_another_lane_vary():
    text = """define <2 x half> @{}() {{
      %r = call nsz <2 x half> @llvm.vector.reverse.v2f16(<2 x half> <half 0.0, half {}>)
      ret <2 x half> %r
    }}
    """
    pair = pair_of(text.format("src", "poison") + text.format("tgt", "undef"))
    assert verdict_of(pair) == "valid"


def test_a_nan_in_a_disabled_lane_spoils_no_other():
    text = """define <2 x half> @src() {
      %r = call nnan <2 x half> @llvm.vp.fneg.v2f16(<2 x half> <half 1.0, half 0xH7E00>,
        <2 x i1> <i1 true, i1 false>, i32 2)
      ret <2 x half> %r
    }
    define <2 x half> @tgt() {
      ret <2 x half> poison
    }
    """
    assert verdict_of(pair_of(text)) == "invalid"
