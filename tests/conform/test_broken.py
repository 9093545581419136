"""The manual's C adapter passes, and each way of breaking it is blamed on the right rule."""

import platform
import subprocess
from pathlib import Path

import pytest

from tests.conform.support import blamed, conform
from tests.tools import require

ADAPTER = Path(__file__).parents[2] / "docs" / "examples" / "adapter.c"
OPS = ["fadd", "fsub", "fmul", "fdiv", "sqrt", "fma", "minimum"]
OFF = "is one float off"
FLUSHED = "(fpclassify({0}) == FP_SUBNORMAL ? copysign(0, {0}) : {0})"


def run(folder, old="", new="", ops=OPS):
    source = ADAPTER.read_text()
    assert old in source
    (folder / "adapter.c").write_text(source.replace(old, new))
    program = folder / "adapter"
    options = ["-ffp-contract=off", "-Wall", "-Werror", "-o", program, "-lm"]
    subprocess.run([require("cc"), folder / "adapter.c", *options], check=True)
    return conform("--command", program, "--json", *(f"--op=llvm.{op}" for op in ops))


def test_the_adapter_passes(tmp_path):
    done = run(tmp_path, ops=["*"])
    assert (done.status, done.run["groups"], done.run["name"]) == (0, [], "c-example")
    assert done.run["totals"]["passed"] > 500
    assert done.run["totals"]["skipped"] > done.run["totals"]["passed"]
    assert done.run["readings"]["snan"]["ieee"] == 0


def test_flushing_results(tmp_path):
    done = run(
        tmp_path, "*bits = r.bits;", f"r.value = {FLUSHED.format('r.value')}; *bits = r.bits;"
    )
    assert done.status == 1
    assert {rule.partition(".")[0] for rule, _ in blamed(done.run)} == {"subnormal"}
    assert done.run["groups"][0]["rule"] == "subnormal.output"


def test_flushing_operands(tmp_path):
    flushing = ", ".join(f"{a} = {FLUSHED.format(f'{x}.value')}" for a, x in ("ax", "by", "cz"))
    done = run(tmp_path, "a = x.value, b = y.value, c = z.value", flushing)
    assert {rule for rule, _ in blamed(done.run)} == {"subnormal.input-must"}


def test_rounding_an_fma_twice(tmp_path):
    done = run(tmp_path, "fma(a, b, c)", "fma((double)a, b, c)")
    assert blamed(done.run) == {("fma.fused", OFF)}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x87's long double")
@pytest.mark.parametrize(
    ("operator", "rule"),
    [("+", "fadd.sum"), ("-", "fsub.difference"), ("*", "fmul.product"), ("/", "fdiv.quotient")],
)
def test_rounding_twice_as_x87_does(tmp_path, operator, rule):
    done = run(tmp_path, f"= a {operator} b;", f"= (long double)a {operator} b;")
    assert blamed(done.run) == {(rule, OFF)}


def test_swapping_the_nan_rule_of_minimum(tmp_path):
    done = run(tmp_path, "isunordered(a, b) ? a + b", "isunordered(a, b) ? (isnan(a) ? b : a)")
    assert blamed(done.run) == {("minimum.lesser", "gives a number for a NaN")}


def test_losing_the_sign_of_zero(tmp_path):
    done = run(tmp_path, "= a * b;", "= a * b + 0;")
    assert blamed(done.run) == {("fmul.product", "gives a zero the wrong sign")}


def test_unfusing_fma(tmp_path):
    done = run(tmp_path, "fma(a, b, c)", "a * b + c")
    assert {rule for rule, _ in blamed(done.run)} == {"fma.fused"}


def test_inventing_a_payload(tmp_path):
    done = run(tmp_path, "*bits = r.bits;", "*bits = isnan(r.value) ? (Bits)-1 : r.bits;")
    assert {rule for rule, _ in blamed(done.run)} == {"nan.langref"}
    readings = done.run["readings"]["nan-result"]
    assert [name for name, count in readings.items() if not count] == ["sparc", "any"]


def test_a_reproducer_reproduces(tmp_path):
    (group,) = run(tmp_path, "= a * b;", "= a * b + 0;").run["groups"]
    printed = subprocess.run(group["reproducer"], shell=True, capture_output=True, text=True)
    assert printed.stdout.splitlines()[1] == '{"id":1,"result":"0"}'
    assert group["failures"][0]["allowed"] == "-0.0 [80000000]"
