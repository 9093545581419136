"""`invalid` needs a reason that holds, and a sample never decides in a rewrite's favour."""

import pytest

from tests.checker.strategies.licences.pairs import decision_on, judged, pair

XYZ = "float (float noundef %x, float noundef %y, float noundef %z)"
SUMS = "%t = fadd reassoc nnan float %x, %z; {}; %r = fadd reassoc float %n, 3.0; ret float %r"
REGROUPED = "%t = fadd float %z, 3.0; %r = fadd float %x, %t; ret float %r"


@pytest.mark.parametrize(
    ("source", "target", "flags"),
    [
        ("(x + y) + z", "fma(x, 1, y + z)", "reassoc"),
        ("(x * y) * z", "fma(x, y * z, -0.0)", "reassoc"),
        ("(x + y) + 1 / z", "x + (y + 1 * (1 / z))", "reassoc"),
    ],
)
def test_a_form_that_an_exact_step_can_make_lacks_no_flag(source, target, flags):
    assert judged(source, target, flags).verdict in ("licensed", "unknown")


def test_a_sample_that_an_assumption_rules_out_is_no_witness():
    between = "%c = fcmp oeq float %y, 1.0; call void @llvm.assume(i1 %c); %n = fmul float %t, %y"
    decision = decision_on(pair(XYZ, SUMS.format(between), REGROUPED))
    assert decision.verdict in ("licensed", "unknown"), decision.message


def test_a_sample_that_an_attribute_rules_out_is_no_witness():
    signature = XYZ.replace("noundef %y", "noundef nofpclass(nan inf norm sub pzero) %y")
    decision = decision_on(pair(signature, SUMS.format("%n = fadd float %t, %y"), REGROUPED))
    assert decision.verdict in ("licensed", "unknown"), decision.message


def test_an_attribute_that_the_samples_keep_leaves_the_reason():
    signature = XYZ.replace("noundef", "noundef nofpclass(nan inf)")
    source = "%t = fmul reassoc float %x, %y; %r = fadd reassoc float %t, %z; ret float %r"
    target = "%r = call float @llvm.fma.f32(float %x, float %y, float %z); ret float %r"
    assert "lacks contract" in decision_on(pair(signature, source, target)).message


def test_leaves_that_are_equal_lack_no_flag():
    source = (
        "%a = fadd float %y, %z; %b = fadd float %z, %y; %p = fmul reassoc float %x, %a;"
        "%q = fmul reassoc float %x, %b; %r = fadd reassoc float %p, %q; ret float %r"
    )
    target = (
        "%a = fadd float %y, %z; %b = fadd float %z, %y; %s = fadd float %a, %b;"
        "%r = fmul float %x, %s; ret float %r"
    )
    assert decision_on(pair(XYZ, source, target)).verdict != "invalid"


def test_a_margin_is_not_judged_by_its_ends():
    """Whether the last bits are 101, which no sample of the margin need show."""
    test = (
        "%i = bitcast float %b to i32; %k = and i32 %i, 7; %c = icmp eq i32 %k, 5;"
        "%r = select i1 %c, float %y, float %z; ret float %r"
    )
    source = "%a = fmul reassoc float %x, 3.0; %b = fmul reassoc float %a, 7.0;" + test
    decision = decision_on(pair(XYZ, source, "%b = fmul float %x, 21.0;" + test))
    assert decision.verdict == "licensed", decision.message


@pytest.mark.parametrize(
    ("source", "target"),
    [
        # The operands have no value at small positive samples, or agree at all of them.
        ("pow(x + 9, 0.5) + sqrt(fabs(x) + 9)", "sqrt(x + 9) + pow(fabs(x) + 9, 0.5)"),
        ("fma(log(-x), y, log(-x * 2) * y)", "fma(log(-x * 2), y, log(-x) * y)"),
        # The root's -0 shows only if y is -0 too.
        ("(sqrt(x) + y) + z", "pow(x, 0.5) + (y + z)"),
        # The number of powers stays the same.
        ("sqrt(x) * pow(y, 2)", "pow(x, 0.5) * (y * y)"),
    ],
)
def test_no_sample_waives_a_licence(source, target):
    assert judged(source, target, "reassoc").verdict in ("invalid", "unknown")


@pytest.mark.parametrize(
    ("source", "target", "is_licensed"),
    [
        ("pow(pow(x, 4097), 4097)", "pow(x, 16785408)", False),
        ("pow(pow(x, 4097), 4097)", "pow(x, 4097 * 4097)", False),
        ("pow(x, 16777216) * x", "pow(x, 16777216)", False),
        ("pow(pow(fabs(x), 4097), 4097)", "pow(fabs(x), 16785408)", True),
        ("pow(pow(x, 4097), 3)", "pow(x, 12291)", True),
    ],
)
def test_a_rounded_exponent_keeps_its_parity(source, target, is_licensed):
    assert (judged(source, target, "reassoc").verdict == "licensed") == is_licensed


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("log(exp(x))", "x"),
        ("exp(log(x))", "x"),
        ("expm1(x)", "exp(x) - 1"),
        ("pow(sqrt(x), y)", "pow(x, y * 0.5)"),
        ("x - (y + z)", "(x - y) - z"),
    ],
)
@pytest.mark.parametrize("flags", ["reassoc", "reassoc nsz"])
def test_the_report_says_that_the_sign_of_a_zero_may_change(source, target, flags):
    decision = judged(source, target, flags)
    assert decision.verdict == "licensed"
    is_said = any("sign of a zero" in text for _, _, text in decision.derivation)
    assert is_said == ("nsz" not in flags)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (
            "%d = fadd reassoc float %y, %z; %r = fadd float %x, %y",
            "%s = fadd reassoc float %x, %y",
        ),
        (
            "%t = fmul reassoc float %y, %z; %r = fadd float %x, %t",
            "%t = fmul float %y, %z; %r = fadd reassoc float %x, %t",
        ),
    ],
)
def test_a_flag_that_moves_gets_a_warning(source, target):
    result = target.split(";")[-1].split()[0]
    decision = decision_on(pair(XYZ, f"{source}; ret float %r", f"{target}; ret float {result}"))
    assert decision.verdict == "valid"
    assert "reassoc" in decision.warnings[0]


def test_a_call_may_take_an_integer_unrounded():
    source = "%c = sitofp i32 2049 to half; %r = call afn half @llvm.sin.f16(half %c); ret half %r"
    decision = decision_on(pair("half ()", source, "ret half 0xH390B"))
    assert decision.verdict == "licensed", decision.message
    assert "rounding.drop" in [name for name, _, _ in decision.derivation]
