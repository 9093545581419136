"""Verdicts, exit statuses, options and output of `fpsem check`."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fpsem.batch import checking
from fpsem.checker.decide import Decision
from fpsem.explain import counterexample
from fpsem.resources import data_folder
from fpsem.workers import worker
from tests.cli.commands import fpsem, function, right, unsupported, write, wrong

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture
def replace(monkeypatch):
    """Patch what a worker runs. Only a forked worker sees the patch."""
    if sys.platform != "linux":
        pytest.skip("workers are not forked here")
    monkeypatch.setattr(worker, "can_fork", lambda: True)
    return monkeypatch.setattr


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (right(), 0),
        (wrong(), 1),
        (unsupported(), 3),
        (right("1") + unsupported("2"), 3),
        (unsupported("1") + wrong("2") + right("3"), 1),
        (wrong("1") + function("src2"), 2),
        ("define float @src(", 2),
        ("", 2),
    ],
)
def test_exit_status(tmp_path, text, status):
    assert fpsem("check", write(tmp_path, text)).status == status


def test_json_has_one_object_for_each_pair_in_order(tmp_path):
    path = write(tmp_path, wrong("_a") + right("4") + unsupported())
    done = fpsem("check", "--json", "--jobs", "2", path)
    assert done.verdicts == [("src_a", "invalid"), ("src4", "valid"), ("src", "unsupported")]
    first, second, third = done.rows
    assert (first["version"], first["file"], first["line"]) == (1, str(path), 1)
    assert first["seconds"] > 0
    assert first["counterexample"]["inputs"][0]["bits"] == "0x80000000"
    assert second["counterexample"] is None
    assert "va_arg" in third["message"]
    assert f"{path}:16" in third["message"]
    assert done.err == ""


def test_a_counterexample_shows_both_sides_in_decimal_and_hex(tmp_path):
    lines = [line.split() for line in fpsem("check", write(tmp_path, wrong())).out.splitlines()]
    text = [" ".join(words) for words in lines]
    assert text[:10] == [
        "@src => @tgt: invalid (sign of zero)",
        "Input",
        "float %x -0.0 0x80000000",
        "Source",
        "%r = fadd float %x, 0.0 0.0 0x00000000",
        "ret float %r 0.0 0x00000000",
        "Target",
        "ret float %x -0.0 0x80000000",
        "Source allows 0.0",
        "Target gives -0.0",
    ]
    assert "fadd.sum" in text[10]


def test_quiet_keeps_only_failures_and_the_summary(tmp_path):
    out = fpsem("check", "--quiet", write(tmp_path, right("1") + wrong("2"))).out
    assert "@src1" not in out
    assert "fadd" not in out
    assert "@src2 => @tgt2: invalid" in out
    assert out.endswith("2 pairs checked: 1 valid, 1 invalid\n")


@pytest.mark.parametrize(
    ("files", "verdicts"),
    [
        (["divide-by-three.ll"], ["invalid"]),
        (["divide-by-four.ll"], ["valid"]),
        (["divide-with-arcp.ll"], ["licensed"]),
        (["add-zero.ll"], ["invalid", "valid"]),
        (["maximum.src.mlir", "maximum.tgt.ll"], ["invalid"]),
    ],
)
def test_the_examples(files, verdicts):
    done = fpsem("check", "--json", *(EXAMPLES / name for name in files))
    assert [row["verdict"] for row in done.rows] == verdicts


def test_licensed_shows_its_derivation_and_passes():
    done = fpsem("check", EXAMPLES / "divide-with-arcp.ll")
    assert done.status == 0
    assert "arcp]" in done.out
    assert "The results differ on" in done.out


def test_an_assumption_changes_the_question_and_is_named(tmp_path):
    path = write(tmp_path, wrong())
    assert "valid, assuming no-signed-zero" in fpsem("check", "--assume=no-signed-zero", path).out
    (row,) = fpsem("check", "--json", "--assume", "no-nan", "--assume", "finite", path).rows
    assert (row["verdict"], row["assumed"]) == ("invalid", ["finite", "no-nan"])


def test_inputs_can_be_kept_from_undef_and_poison(tmp_path):
    path = write(tmp_path, function("src", "freeze float %x") + function("tgt"))
    undef, poison = "--disable-undef-input", "--disable-poison-input"
    assert "(more poison)" in fpsem("check", undef, path).out
    assert "(more undef)" in fpsem("check", poison, path).out
    assert fpsem("check", undef, poison, path).status == 0


def test_a_policy_and_a_profile_change_the_verdict(tmp_path):
    source = function("src", "fadd nnan float 0x7FF8000000000000, 1.0")
    path = write(tmp_path, source + function("tgt", "fneg float poison"))
    assert fpsem("check", path).status == 0
    assert fpsem("check", path, "--profile", "llvm-2018").status == 1
    assert "flag-violation=undef" in fpsem("check", "--policy", "flag-violation=undef", path).out


def test_unroll_raises_the_bound(tmp_path):
    loop = """define i2 @src(i2 noundef %x) {
    entry:
      br label %again
    again:
      %i = phi i2 [0, %entry], [%next, %again]
      %next = add i2 %i, 1
      %done = icmp eq i2 %i, %x
      br i1 %done, label %out, label %again
    out:
      ret i2 %i
    }
    """
    path = write(tmp_path, loop + function("tgt", type="i2"))
    for spelling in ("--unroll=1", "-src-unroll=1"):
        assert fpsem("check", "--json", spelling, path).verdicts == [("src", "unknown")]
    assert fpsem("check", "--unroll", "5", path).status == 0


def test_editing_a_rule_changes_run_and_check(tmp_path):
    spec = shutil.copytree(data_folder("spec"), tmp_path / "spec")
    (file,) = [path for path in spec.rglob("*.yaml") if "id: fsub.difference" in path.read_text()]
    before, marker, after = file.read_text().partition("id: fsub.difference")
    file.write_text(before + marker + after.replace("subtract(", "add(", 1))
    source = "define float @src() {\n %r = fsub float 5.0, 2.0\n ret float %r\n}\n"
    path = write(tmp_path, source + "define float @tgt() {\n ret float 3.0\n}\n")
    assert fpsem("check", path).status == 0
    assert fpsem("check", "--spec", spec, path).status == 1
    assert "3.0" in fpsem("run", path).out
    assert "7.0" in fpsem("run", "--spec", spec, path).out


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--profile", "llvm22"], "did you mean 'llvm-22'"),
        (["--policy", "nzs=both"], "did you mean 'nsz'"),
        (["--policy", "nsz=input"], "did you mean 'inputs'"),
        (["--policy", "nsz"], "NAME=READING"),
        (["--assume", "finit"], "did you mean 'finite'"),
        (["--func", "scr"], "did you mean 'src'"),
        (["--tgt-fn", "tgtt"], "did you mean 'tgt'"),
        (["--timeuot", "1"], "did you mean '--timeout'"),
        (["--timeout", "nan"], "not a positive number"),
        (["--timeout", "-1"], "not a positive number"),
        (["--jobs", "0"], "at least 1"),
        (["--timeout"], "needs a value"),
        (["--opt", "opt"], "--passes"),
        (["--spec", "no-such-folder"], "is not a folder"),
    ],
)
def test_bad_usage_is_one_line(tmp_path, words, complaint):
    done = fpsem("check", write(tmp_path, right()), *words)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert complaint in done.err


def test_single_dash_options(tmp_path):
    path = write(tmp_path, function("a", "freeze float %x") + function("b"))
    words = ["-src-fn=a", "-tgt-fn", "b", "-smt-to=5000", "-json", "-disable-undef-input"]
    assert fpsem("check", *words, path, "-disable-poison-input=true").verdicts == [("a", "valid")]
    assert fpsem("check", *words, path, "-disable-poison-input=false").status == 1


def test_the_time_limit_holds_when_an_engine_ignores_it(tmp_path, replace):
    def decide(pair, deadline, **_):
        if pair.source.entry.name == "src1":
            time.sleep(3600)
        if pair.source.entry.name == "src2":
            os.kill(os.getpid(), signal.SIGKILL)
        if pair.source.entry.name == "src3":
            raise MemoryError
        return Decision("valid")

    replace(checking, "decide", decide)
    path = write(tmp_path, "".join(map(right, "1234")))
    done = fpsem("check", "--json", "--jobs=1", "--timeout=0.5", path)
    assert [(row["verdict"], row["reason"]) for row in done.rows] == [
        ("unknown", "timeout"),
        ("unknown", "crash"),
        ("unknown", "memory"),
        ("valid", ""),
    ]
    assert done.status == 3


def test_an_internal_error_is_never_a_verdict(tmp_path, replace):
    replace(checking, "decide", lambda *_, **__: 1 // 0)
    done = fpsem("check", "--json", write(tmp_path, right()))
    assert (done.status, done.out) == (2, "")
    assert "internal error: while checking @src: ZeroDivisionError" in done.err
    assert "Traceback" not in done.err


@pytest.mark.parametrize("accident", [lambda *_: 1 // 0, lambda *_: os._exit(1)])
def test_a_failure_to_explain_keeps_the_verdict(tmp_path, replace, accident):
    replace(counterexample, "witness_of", accident)
    (row,) = fpsem("check", "--json", write(tmp_path, wrong())).rows
    assert row["verdict"] == "invalid"
    assert row["counterexample"]["inputs"][0]["value"] == "-0.0"
    assert "incomplete" in row["warnings"][0]


def test_help_version_and_unknown_commands():
    assert "examples:" in fpsem("--help").out
    assert "exit status" in fpsem("check", "--help").out
    assert fpsem("--version").out.startswith("fpsem 0.1.0 (spec ")
    assert fpsem().status == 2
    assert "did you mean 'check'" in fpsem("chekc").err


def test_a_whole_process_imports_nothing_heavy(tmp_path):
    path = write(tmp_path, right())
    fpsem("check", path)  # warms the spec's cache
    command = [sys.executable, "-X", "importtime", "-m", "fpsem", "check", path]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    imported = {line.split()[-1].split(".")[0] for line in done.stderr.splitlines()}
    assert done.stdout == "@src => @tgt: valid\n"
    assert "fpsem" in imported
    assert not imported & {"rich", "mpmath", "multiprocessing", "distributed", "llvmlite", "yaml"}


def test_a_closed_pipe_ends_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "fpsem", "check", write(tmp_path, right())]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_simple_pair_needs_no_heavy_import(tmp_path):
    path = write(tmp_path, right())
    fpsem("check", path)  # so that the compiled spec is in the cache
    code = (
        "import sys; before = set(sys.modules); from fpsem.cli import main; "
        "main(['check', sys.argv[1]]); print(*set(sys.modules) - before)"
    )
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    heavy = {"bitwuzla", "llvmlite", "mpmath", "pathlib", "rich", "subprocess", "yaml"}
    heavy |= {"attr", "hashlib", "json", "inspect"}
    assert "fpsem.checker.decide" in done.stdout.split()
    assert not heavy.intersection(done.stdout.split())
