"""One odd function, section or pass costs only itself."""

import pytest

from fpsem.batch.checking import run_task
from fpsem.batch.pass_lists import arguments_for
from fpsem.batch.plan import Plan, Selection
from fpsem.errors import InputError
from fpsem.studies.tasks import Options
from fpsem.syntax import read_text
from tests.spec.dialects.support import spec
from tests.tools import require


def function(name, line="arith.negf %x : f32", kind="func"):
    return f"{kind}.func @{name}(%x: f32) -> f32 {{\n%r = {line}\n{kind}.return %r : f32\n}}\n"


def outcome(text, target=None, policies=None, **selection):
    """The result for each source, and the plan."""
    plan = Plan(Options(policies=policies or {}, explain=False), Selection(**selection))
    if target is None:
        plan.add_text(text, "test")
    else:
        plan.add_modules(read_text(text, "source"), read_text(target, "target"))
    return {task.source.function.name: run_task(task, spec()) for task in plan.tasks}, plan


@pytest.mark.parametrize(
    ("odd", "named"),
    [
        (function("odd", "arith.negf %y : f32"), "%y is not defined"),
        (function("odd", "spirv.FNegate %x f32"), "expected ':'"),
        ("func.func @odd(%x: !what) {\nreturn\n}\n", "!what"),
        (function("odd", kind="tt"), "'tt.func'"),
        (
            '"tt.func"() <{sym_name = "odd"}> ({\n"tt.return"() : () -> ()\n}) : () -> ()',
            "'tt.func'",
        ),
        (f"gpu.module @kernels {{\n{function('odd', kind='gpu')}}}\n", "'gpu.module'"),
        ("// -----\nfunc.func @odd() {\n)\n// -----\n", "cannot be read"),
    ],
)
def test_mlir(odd, named):
    text = f"{function('before')}{odd}\n{function('after')}"
    results, _ = outcome(text, text)
    verdicts = {name: result.verdict for name, result in results.items()}
    assert verdicts == {"before": "valid", "odd": "unsupported", "after": "valid"}
    assert named in results["odd"].message


def test_a_triton_module():
    text = "module {\ntt.func public @kernel(%p: !tt.ptr<f32>) attributes {noinline = false} {\n"
    text += "tt.return\n}\n}\n"
    assert outcome(text, text)[0]["kernel"].verdict == "unsupported"


def test_a_relax_module():
    text = """@I.ir_module
class Module:
    @T.prim_func
    def good(A: T.Buffer((2,), "float32"), B: T.Buffer((2,), "float32")):
        for i in range(2):
            B[i] = A[i] * A[i]

    @R.function
    def main(x: R.Tensor((2,), dtype="float32")):
        return x
"""
    results, _ = outcome(text, text)
    assert (results["good"].verdict, results["main"].verdict) == ("valid", "unsupported")
    assert "R.function" in results["main"].message


def test_a_slip_in_a_written_pair_is_an_error():
    with pytest.raises(InputError, match="%y is not defined"):
        read_text(function("src") + function("tgt", "arith.negf %y : f32"))


def test_sections_are_paired_within_themselves():
    square = "arith.mulf %x, %x : f32"
    sections = [function("src"), function("src", square) + function("tgt", square)]
    results, plan = outcome("// -----\n".join(sections))
    assert {name: result.verdict for name, result in results.items()} == {"src#2": "valid"}
    assert [error.location.line for error in plan.errors] == [1]


def test_a_function_does_not_move_to_another_section():
    source = f"{function('f')}// -----\n{function('g')}"
    results, plan = outcome(source, f"// -----\n{function('g')}{function('f')}")
    assert list(results) == ["g"]
    assert "@f" in plan.notices[0]


@pytest.mark.parametrize(
    ("passes", "arguments"),
    [
        ("canonicalize,cse", ["--canonicalize", "--cse"]),
        ("--cse --canonicalize", ["--cse", "--canonicalize"]),
        ("a{b=1,2 c=(3)},d", ["--a=b=1,2 c=(3)", "--d"]),
        ('e,a="b=1,2 c=3",d', ["--e", "--a=b=1,2 c=3", "--d"]),
        ("inline,func.func(a{b=1})", ["--pass-pipeline=builtin.module(inline,func.func(a{b=1}))"]),
    ],
)
def test_lists_of_passes(passes, arguments):
    assert arguments_for(passes, ["never-run"]) == arguments


def test_bare_options_end_at_the_next_pass():
    passes = "arith-emulate-unsupported-floats=source-types=bf16,f16,cse"
    first = "--arith-emulate-unsupported-floats=source-types=bf16,f16"
    assert arguments_for(passes, [require("mlir-opt")]) == [first, "--cse"]


def test_a_pass_on_functions_is_nested():
    text = "func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
    text += "%r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>\nreturn %r : tensor<2xf32>\n}"
    plan = Plan(
        Options(), Selection(passes="tosa-to-linalg,symbol-dce", mlir_opt=require("mlir-opt"))
    )
    plan.add_text(text, "test.mlir")
    assert "func.func(tosa-to-linalg),symbol-dce" in plan.jobs[0].pipeline.command[-1]


@pytest.mark.parametrize(("comment", "errors"), [("", 1), ("// expected-error@+1 {{}}\n", 0)])
def test_a_refused_section(comment, errors):
    require("mlir-opt")
    good = function("good", "arith.maximumf %x, %x : f32")
    text = f"{comment}{function('bad', 'arith.negf %y : f32')}// -----\n{good}"
    results, plan = outcome(text, passes="canonicalize")
    assert {name: result.verdict for name, result in results.items()} == {"good": "valid"}
    assert (len(plan.errors), len(plan.notices)) == (errors, 1 - errors)


def test_emulation_can_be_judged_by_its_values():
    require("mlir-opt")
    text = function("f", "arith.mulf %x, %x : f32").replace("f32", "f8E5M2")
    passes = "arith-emulate-unsupported-floats{source-types=f8E5M2 target-type=f32}"
    assert outcome(text, passes=passes)[0]["f"].reason == "flag-gained"
    result = outcome(text, policies={"flag-gained": "allowed"}, passes=passes)[0]["f"]
    assert result.verdict == "valid"
    assert "contract" in result.warnings[0]


def test_iree_opt():
    text = function("f", "stablehlo.convert %x : f32").replace("f32", "tensor<2xf32>")
    results, _ = outcome(
        text, passes="iree-stablehlo-canonicalize,cse", mlir_opt=require("iree-opt")
    )
    assert results["f"].verdict == "valid"
