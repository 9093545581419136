"""`fpsem run`."""

import io
import json

import pytest

from fpsem.cli import main

PAIR = """\
define float @src(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt(float %x) {
  ret float %x
}
"""


@pytest.fixture
def run(tmp_path, capsys):
    def invoke(*words, text=PAIR):
        (tmp_path / "input.ll").write_text(text)
        status = main(["run", str(tmp_path / "input.ll"), *words])
        return status, *capsys.readouterr()

    return invoke


def test_it_says_which_function_it_runs(run):
    assert run("-0.0") == (0, "@src(-0.0) under llvm-22:\n  0.0  (0x00000000)\n", "")


@pytest.mark.parametrize("value", ["-0.0", "-inf", "-nan", "-snan(0x5)", "-1e-45", "-1.5"])
def test_negative_values_need_no_dashes(run, value):
    status, output, _ = run(value, "--func", "tgt", "--allows", value)
    assert status == 0
    assert output.startswith(f"@tgt({value})")
    assert output.endswith(f"{value} is allowed: it is one of the outcomes\n")


@pytest.mark.parametrize("words", [["--", "-3"], ["--func", "tgt", "--", "-3"]])
def test_values_may_follow_two_dashes(run, words):
    assert "(-3.0) under" in run(*words)[1]


@pytest.mark.parametrize("value", ["0x3FF8000000000000", "f0x3FC00000", "float 0x3FC00000"])
def test_a_constant_may_be_pasted_from_the_program(run, value):
    assert run(value)[1].startswith("@src(1.5)")


def test_a_policy_without_effect_gets_a_warning(run):
    assert "without --policy libm=ulp" in run("1", "--policy", "libm-ulps=2")[2]
    assert run("1", "--policy", "libm-ulps=2", "--policy", "libm=ulp")[2] == ""


def test_nans_are_folded(run):
    assert run("nan(0x5)")[1].splitlines()[1:] == [
        "  NaN, either sign, payload 0 or 0x5  (4 values)"
    ]


def test_policies(run):
    _, output, _ = run("snan", "--policy", "snan=ub")
    assert output.splitlines() == [
        "@src(snan(0x1)) under llvm-22, snan=ub:",
        "  undefined behaviour  snan.ub at line 2",
    ]


def test_classes_are_not_called_exact(run):
    text = "define i32 @f() {\n %r = or i32 undef, 1\n ret i32 %r\n}"
    status, output, _ = run(text=text)
    assert status == 0
    assert "may differ at each use:\n    negative values, such as" in output
    assert "not exact" in output


def test_a_long_list_is_shortened_unless_asked_for(run):
    text = "define i8 @f() {\n %r = or i8 undef, 1\n ret i8 %r\n}"
    assert "... 104 more; --all shows them" in run(text=text)[1]
    lines = run("--all", text=text)[1].splitlines()
    assert (len(lines), lines[-1]) == (131, "This list is exact.")


def test_exit_statuses_of_allows(run):
    assert run("1", "--allows", "2")[0] == 1
    status, output, _ = run("poison", "--allows", "2")
    assert status == 0
    assert "any value refines poison" in output
    spins = "define i8 @f() {\nentry:\n br label %loop\nloop:\n br label %loop\n}"
    assert run("--allows", "2", text=spins)[0] == 3
    assert run(text=spins)[0] == 3


def test_trace(run):
    _, output, _ = run("nan", "--trace")
    assert "%r = fadd float %x, 0.0  => -nan\n" in output
    assert "fadd.sum, nan.langref; chose nan.langref: 1" in output
    assert output.count("execution ") == 2


def test_json(run):
    result = json.loads(run("1", "--json", "--allows", "1")[1])
    assert (result["version"], result["function"], result["allowed"]) == (1, "src", True)
    assert [outcome["text"] for outcome in result["outcomes"]] == ["1.0"]


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PAIR.encode())))
    assert main(["run", "-", "2"]) == 0
    assert "2.0  (0x40000000)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "takes 1 argument, not 0"),
        (("1", "2"), "takes 1 argument, not 2"),
        (("1,5",), "has 2 lanes"),
        (("1", "--func", "tg"), "did you mean 'tgt'"),
    ],
)
def test_errors(run, words, message):
    status, output, error = run(*words)
    assert (status, output) == (2, "")
    assert message in error


def test_unsupported_input(run):
    status, _, error = run(text="define i8 @f() {\n %r = va_arg ptr null, i8\n ret i8 %r\n}")
    assert status == 3
    assert ":2:" in error


def test_control_characters_do_not_reach_the_terminal(run):
    text = (
        'define void @"a\\1B[2J"() {\n call void @"b\\1B"()\n ret void\n}\ndeclare void @"b\\1B"()'
    )
    status, output, _ = run("--trace", text=text)
    assert status == 0
    assert "\x1b" not in output
