import itertools

import pytest

from fpsem.batch.checking import run_task
from fpsem.semantics.load import load_spec
from fpsem.studies import hints
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from tests.cli.studies import pair

PLUS_ZERO = pair("%r = fadd float %x, 0.0; %r", "%x")


@pytest.fixture(autouse=True)
def _ample_time(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET_SECONDS", 60)


def checked(text, profile=None):
    module = read_text(text, "input.ll")
    task = Task(side_of(module, "src"), side_of(module, "tgt"), Options(profile, timeout=120))
    result = run_task(task, load_spec())
    assert result.verdict == "invalid"
    return result


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (PLUS_ZERO, "valid with nsz on %r in the source"),
        (
            pair("%r = fneg nsz float %x; %r", "%r = fneg nsz ninf float %x; %r"),
            "valid without ninf on %r in the target",
        ),
        (
            pair("%r = fneg float %x; %r", "%r = fneg reassoc float %x; %r"),
            "valid without reassoc on %r in the target",
        ),
        (
            pair(
                "%a = fmul float %x, %y; %r = fadd float %a, %x; %r",
                "%r = call float @llvm.fma.f32(float %x, float %y, float %x); %r",
            ),
            "licensed with contract on %a and %r in the source",
        ),
        (
            pair(
                "%r = call float @llvm.fmuladd.f32(float %x, float %y, float 1.0); %r",
                "%r = call float @llvm.fmuladd.f32(float %x, float %y, float 2.0); %r",
            ),
            "",
        ),
        (
            pair("%r = call float @llvm.minnum.f32(float 0.0, float 0.0); %r", "2.0"),
            "",
        ),
        (
            pair("%r = call float @llvm.exp.f32(float 1.0); %r", "0x4005BF0AA0000000"),
            "licensed with afn on %r in the source",
        ),
        (
            pair("%r = mul i8 %x, 2; %r", "%r = add i8 %x, %x; %r", parameters="i8 %x", type="i8"),
            "valid if no input is undef, as with --disable-undef-input",
        ),
        # Two flags would be needed.
        (pair("%r = fmul float %x, 0.0; %r", "0.0"), ""),
    ],
)
def test_the_hint(text, hint):
    assert checked(text).hint == hint


def test_another_reading_is_the_last_resort():
    text = pair("%r = fsub nsz float 1.0, 1.0; %r", "-0.0")
    assert checked(text, "llvm-trunk").hint == "valid under --policy nsz=both"


def test_a_failure_in_the_search_leaves_the_report_whole(monkeypatch):
    monkeypatch.setattr(hints, "Variants", None)
    result = checked(PLUS_ZERO)
    assert (result.hint, result.warnings) == ("", ())
    assert result.counterexample.source_allows == ("0.0",)


def test_no_hint_without_the_time_to_confirm_it(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET_SECONDS", 0)
    assert checked(PLUS_ZERO).hint == ""


def test_what_opt_assumes_is_named():
    source = "%a = fmul float %x, 3.0; %r = fmul reassoc float %a, 5.0; %r"
    text = pair(source, "%r = fmul reassoc float %x, 15.0; %r")
    assert checked(text).hint == "licensed under --profile opt-22"


def test_the_speed_of_the_machine_does_not_count(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET_SECONDS", 0.3)
    hint_for = hints.hint_for

    def on_a_slow_machine(*arguments):
        monkeypatch.setattr("fpsem.deadline.thread_time", itertools.count(10**6).__next__)
        return hint_for(*arguments)

    monkeypatch.setattr(hints, "hint_for", on_a_slow_machine)
    assert checked(PLUS_ZERO).hint == "valid with nsz on %r in the source"
