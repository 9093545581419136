"""`--passes`, with the real tools and with broken ones."""

from pathlib import Path

import pytest

from tests.cli.commands import fpsem, function, write
from tests.tools import require

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "passes.ll"
MLIR = """
func.func @kept(%x: f32) -> f32 {
  %negated = arith.negf %x : f32
  return %negated : f32
}
// -----
func.func @folded(%x: f32) -> f32 {
  %once = arith.negf %x : f32
  %twice = arith.negf %once : f32
  return %twice : f32
}
"""


def script(folder, body):
    path = write(folder, f"#!/bin/sh\n{body}\n", "tool")
    path.chmod(0o755)
    return path


def test_only_what_opt_changed_is_checked():
    done = fpsem("check", "-passes=instcombine", "--opt", require("opt"), EXAMPLE)
    assert done.status == 0
    assert done.out.splitlines() == [
        "@halve: valid",
        "@subtract_negation: valid",
        "2 pairs checked: 2 valid; 1 function unchanged",
    ]


def test_an_unsupported_function_counts_only_if_it_changed(tmp_path):
    kept = "define float @kept(ptr %p) {\n %r = va_arg ptr %p, float\n ret float %r\n}\n"
    changed = kept.replace("kept", "changed").replace(" ret", " %dead = fneg float %r\n ret")
    path = write(tmp_path, kept + changed)
    done = fpsem("check", "--json", "--passes=dce", "--opt", require("opt"), path)
    assert done.verdicts == [("changed", "unsupported")]


@pytest.mark.parametrize(
    "passes", ["canonicalize,cse", "--canonicalize --cse", "func.func(canonicalize)"]
)
def test_mlir_opt(tmp_path, passes):
    path = write(tmp_path, MLIR, "input.mlir")
    done = fpsem("check", "--json", "--passes", passes, "--mlir-opt", require("mlir-opt"), path)
    assert done.verdicts == [("folded", "valid")]


@pytest.mark.parametrize("edit", ["s/fadd/fsub/", "s/fadd/fadd nnan/", "s/1.0/2.0/"])
def test_a_wrong_pass_is_caught(tmp_path, edit):
    path = write(tmp_path, function("f", "fadd float %x, 1.0"))
    tool = script(tmp_path, f"sed '{edit}'")
    assert fpsem("check", "--passes=x", "--opt", tool, path).status == 1


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("kill -SEGV $$", "crashed (SIGSEGV)"),
        ("echo 'error: no such pass' >&2; exit 1", "no such"),
        ("exit 0", "printed nothing"),
    ],
)
def test_a_failing_tool_is_one_line(tmp_path, body, complaint):
    done = fpsem("check", "--passes=x", "--opt", script(tmp_path, body), EXAMPLE)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert complaint in done.err


def test_a_missing_tool_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = fpsem("check", "--passes=instcombine", EXAMPLE)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "--opt PATH" in done.err
