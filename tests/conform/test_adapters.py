"""Each adapter against its real system, on ops that the system is known to get right or wrong."""

import platform

import pytest

from tests.conform.support import blamed, conform
from tests.tools import require


def ops(*names):
    return [f"--op={name}" for name in names]


def assert_conforms(done, least):
    assert done.status == 0, [run["groups"][:1] or run["broken"] for run in done.report["runs"]]
    assert all(run["totals"]["passed"] >= least for run in done.report["runs"])


def test_llvm_fold():
    chosen = ops(
        "llvm.fadd", "llvm.fcmp", "llvm.frexp", "llvm.intr.trunc", "c.fdim", "*.reduce.add"
    )
    done = conform("--impl=llvm-fold", "--opt", require("opt"), *chosen, "--json")
    assert_conforms(done, 500)
    assert "rejected by the tool" not in done.run["skipped"]


def test_llvm_native():
    tools = ["--opt", require("opt"), "--clang", require("clang")]
    chosen = ops("llvm.fmuladd", "*.constrained.fdiv", "llvm.modf", "llvm.vector.reduce.fmul")
    done = conform("--impl=llvm-native", *tools, *chosen, "--type=float", "--json")
    assert [run["name"] for run in done.report["runs"]] == ["llvm-native -O0", "llvm-native -O2"]
    assert_conforms(done, 100)
    if platform.machine() == "x86_64":  # whose baseline has no fused multiplication
        found = {(each["op"], each["kind"]) for each in done.report["differences"]}
        assert ("llvm.fmuladd", "value") in found


def test_mlir_fold():
    chosen = ops("arith.addf", "arith.cmpf", "arith.extf", "arith.select", "math.atan2")
    done = conform("--impl=mlir-fold", "--mlir-opt", require("mlir-opt"), *chosen, "--json")
    assert done.run["totals"]["passed"] > 300
    assert {rule for rule, _ in blamed(done.run)} == {"atan2.value"}
    assert ("atan2.value", "gives a NaN for a number") in blamed(done.run)


def test_numpy():
    pytest.importorskip("numpy")
    chosen = ops("llvm.fmul", "llvm.frexp", "llvm.uitofp", "math.isnan")
    assert_conforms(conform("--impl=numpy", *chosen, "--json"), 200)


def test_libm():
    assert_conforms(conform("--impl=libm", *ops("llvm.floor", "llvm.ldexp"), "--json"), 100)
    done = conform("--impl=libm", "--op=llvm.exp", "--type=double", "--json")
    (worst,) = done.run["worst_errors"]
    assert (worst["op"], worst["type"]) == ("llvm.exp", "double")
    assert 0.2 < worst["ulps"] < 2


def test_alive2():
    cases = ["--case=nan-to-undef", "--case=freeze-merge", "--case=arcp-div3"]
    done = conform("--impl=alive2", "--alive-tv", require("alive-tv"), *cases, "--json")
    assert (done.status, done.run["totals"]["passed"], done.run["totals"]["skipped"]) == (0, 2, 1)


def test_a_folder_that_crashes(tmp_path):
    """Only the vector at fault fails."""
    script = tmp_path / "opt"
    script.write_text(
        f'#!/bin/sh\ninput=$(cat)\ncase "$input" in *"fneg half 2.0"*) kill -9 $$;; esac\n'
        f'printf "%s" "$input" | {require("opt")} "$@"\n'
    )
    script.chmod(0o755)
    done = conform("--impl=llvm-fold", "--opt", script, "--op=llvm.fneg", "--type=half", "--json")
    (group,) = done.run["groups"]
    assert group["symptom"] == "crashes"
    assert [failure["key"] for failure in group["failures"]] == ["llvm.fneg half (4000)"]
    assert done.run["totals"]["passed"] > 10
