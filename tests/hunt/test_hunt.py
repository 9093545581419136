"""The command from end to end, against an optimiser with known faults."""

import json
from pathlib import Path

import pytest

from fpsem.hunt import optimiser, search, state, triage
from tests.cli.commands import fpsem, function, write
from tests.hunt.support import BURIED, faulty_tool, hunt
from tests.tools import require

RIGHT = function("right", "fadd nsz float %x, 0.0")
REMAINDER = """
define float @remainder(float %a, float %b) {
  %p = fmul nnan float %a, 3.0
  %q = frem nsz float %p, %b
  %r = fneg float %q
  ret float %r
}
"""


def test_a_wrong_fold_is_found_with_no_seed(tmp_path):
    done = hunt(tmp_path, "--functions=60")
    finding, summary = done.rows
    assert done.status == 1
    assert (finding["kind"], finding["fault"]) == ("wrong-fold", "sign of zero")
    assert finding["variants"] == summary["invalid"] == 2  # the zero on either side
    assert (summary["functions"], summary["tool"]) == (60, "Faulty version 1.0")


def test_a_finding_is_shrunk_and_its_report_checks(tmp_path):
    finding = hunt(tmp_path, write(tmp_path, BURIED), "--functions=1").rows[0]
    text = Path(finding["file"]).read_text()
    assert finding["title"] == "fadd(x, 0.0) => fadd(x, -0.0)"
    assert "  %v0 = fadd double %x, 0.0\n  ret double %v0\n}" in text
    assert "@src(double %x)" in text
    for part in ("Faulty version 1.0", "faulty-opt -S -passes=fold", "%x = -0.0", "fadd.sum"):
        assert part in text
    assert fpsem("check", "--json", finding["file"]).verdicts == [("src", "invalid")]


def test_variants_make_one_finding(tmp_path):
    variants = [
        function("commuted", "fadd half 0.0, %x", "half"),
        function("flagged", "fadd nnan float %x, 0.0"),
        RIGHT,
        BURIED,
    ]
    seeds = write(tmp_path, "".join(variants))
    finding, summary = hunt(tmp_path, seeds, "--functions=4").rows
    assert (finding["variants"], summary["invalid"], summary["valid"]) == (3, 3, 1)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "finding-001.ll",
        "state.json",
    ]


def test_repeats_are_counted_apart_unless_all_are_checked(tmp_path):
    seeds = write(tmp_path, function("f", "fadd float %x, 0.0"))
    some = hunt(tmp_path, seeds, "--functions=20").rows[-1]
    every = hunt(tmp_path, seeds, "--functions=20", "--check-all", output="all").rows[-1]
    assert some["valid"] + some["invalid"] + some["repeats"] == some["changed"] == every["changed"]
    assert every["repeats"] < some["repeats"]


def test_mutation_finds_what_the_tests_miss(tmp_path):
    seeds = write(tmp_path, RIGHT)
    assert hunt(tmp_path, seeds, "--functions=1", output="plain").status == 0
    assert hunt(tmp_path, seeds, "--functions=30").rows[0]["fault"] == "sign of zero"


def test_options_restrict_the_question(tmp_path):
    seeds = write(tmp_path, function("f", "fadd float %x, 0.0"))
    done = hunt(tmp_path, seeds, "--functions=1", "--assume=no-signed-zero")
    assert (done.status, done.rows[0]["valid"]) == (0, 1)


def test_a_resumed_hunt_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "BATCH", 20)
    hunt(tmp_path, "--functions=60", output="whole")
    hunt(tmp_path, "--functions=20", output="parts")
    assert "resuming after 20 functions" in hunt(tmp_path, "--functions=60", output="parts").err
    for name in ("state.json", "finding-001.ll"):
        assert (tmp_path / "parts" / name).read_text() == (tmp_path / "whole" / name).read_text()


def test_an_interrupt_keeps_what_was_found(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    seeds = write(tmp_path, BURIED)
    with monkeypatch.context() as patch:
        patch.setattr(triage.Triage, "_conclude", interrupt)
        stopped = hunt(tmp_path, seeds, "--functions=1")
    assert (stopped.status, stopped.rows[0]["unshrunk"]) == (130, 1)
    finding, summary = hunt(tmp_path, seeds, "--functions=1").rows
    assert (finding["fault"], summary["invalid"], summary["unshrunk"]) == ("sign of zero", 1, 0)


def test_a_hunt_with_no_time_stops_and_does_not_pass(tmp_path):
    done = hunt(tmp_path, "--seconds=1e-9")
    assert (done.status, done.rows[0]["functions"]) == (3, 0)


def test_a_crash_is_bisected_and_shrunk(tmp_path):
    others = [function(f"f{number}", f"fmul float %x, {number}.0") for number in range(6)]
    seeds = write(tmp_path, "".join([*others[:4], REMAINDER, *others[4:]]))
    done = hunt(tmp_path, seeds, "--functions=7", passes="crash")
    finding, summary = done.rows
    assert (done.status, finding["kind"], finding["title"]) == (1, "crash", "frem(y, x)")
    assert "Assertion failed: no frem" in Path(finding["file"]).read_text()
    assert (summary["functions"], summary["crashed"]) == (7, 1)


def test_a_hang_is_a_finding(tmp_path, monkeypatch):
    def impatient(self, text, seconds=60):
        return original(self, text, 0.2 if " frem " in text else 60)

    original = optimiser.Optimiser.optimise
    monkeypatch.setattr(optimiser.Optimiser, "optimise", impatient)
    seeds = write(tmp_path, function("f", "frem float %x, %x"))
    assert hunt(tmp_path, seeds, "--functions=1", passes="hang").rows[0]["kind"] == "hang"


def test_an_orderly_error_is_no_finding_and_no_pass(tmp_path):
    done = hunt(tmp_path, write(tmp_path, REMAINDER), "--functions=1", passes="refuse")
    assert (done.status, done.rows[0]["refused"], done.rows[0]["findings"]) == (3, 1, 0)


def test_the_summary_for_people(tmp_path):
    words = ("--passes=fold", f"--opt={faulty_tool(tmp_path)}", "--functions=1", "--timeout=30")
    out = fpsem("hunt", *words, "-o", tmp_path / "out", write(tmp_path, BURIED)).out
    assert "finding-001.ll: fadd(x, 0.0) => fadd(x, -0.0)\n  sign of zero\n" in out
    assert out.endswith("changes: 1 invalid\n1 finding\n")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text.replace('"batches": 1', '"batches": 7'), "is damaged"),
        (lambda text: "\0\1", "is damaged"),
        (lambda text: json.dumps({"name": "other"}), "is not the state of a hunt"),
        (lambda text: "[]", "is not the state of a hunt"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "has version 2"),
    ],
)
def test_a_bad_state_is_refused_and_left_alone(tmp_path, spoil, message):
    hunt(tmp_path, "--functions=1", passes="none")
    path = tmp_path / "out" / "state.json"
    path.write_text(spoiled := spoil(path.read_text()))
    done = hunt(tmp_path, "--functions=2", passes="none")
    assert (done.status, message in done.err, path.read_text()) == (2, True, spoiled)


@pytest.mark.parametrize("other", ["--seed=1", "--passes=crash", "--policy=nsz=inputs"])
def test_the_state_of_another_hunt_is_refused(tmp_path, other):
    hunt(tmp_path, "--functions=1", passes="none")
    before = (tmp_path / "out" / "state.json").read_text()
    done = hunt(tmp_path, "--functions=2", other, passes="none")
    assert (done.status, "is from another hunt" in done.err) == (2, True)
    assert (tmp_path / "out" / "state.json").read_text() == before


def test_an_output_folder_that_is_taken_is_refused(tmp_path):
    write(tmp_path / "old", "kept", "finding-001.ll")
    assert "holds findings but no state.json" in hunt(tmp_path, output="old").err
    assert "cannot use" in hunt(tmp_path, output="old/finding-001.ll").err
    with state.locked(tmp_path / "out"):
        assert "another hunt is using" in hunt(tmp_path).err
    assert (tmp_path / "old" / "finding-001.ll").read_text() == "kept"


def test_seeds_that_cannot_be_used(tmp_path):
    varied = function("varied", "va_arg ptr null, float")
    assert "no function in the seed files" in hunt(tmp_path, write(tmp_path, varied)).err
    done = hunt(tmp_path, write(tmp_path, varied + RIGHT), "--functions=1")
    assert (done.status, "skipped 1 of the seed functions" in done.err) == (0, True)
    assert hunt(tmp_path, tmp_path / "missing.ll").status == 2


def test_loops_are_made_up_and_checked(tmp_path):
    passes = "--passes=loop-unroll -unroll-runtime -unroll-count=2"
    words = "--loops", "--functions=1", "--seed=1", "--seconds=600", "--timeout=60", "--json"
    done = fpsem("hunt", passes, f"--opt={require('opt')}", f"--output={tmp_path}", *words)
    (summary,) = done.rows
    assert (done.status, summary["changed"], summary["valid"]) == (0, 1, 1)
