"""Internal functions are judged through their callers."""

import pytest

from fpsem import InputError, check
from fpsem.batch import symbols
from tests.cli.commands import fpsem, function, right, write, wrong
from tests.tools import require

MODULE = """
define internal double @scale(double noundef %x, double noundef %k, double %idle) {
  %r = fmul double %x, %k
  ret double %r
}
define double @use(double noundef %x) {
  %r = call double @scale(double %x, double 3.0, double %x)
  ret double %r
}
"""
# Inline assembly is not modelled.
OPAQUE = MODULE.replace("  %r = call", '  call void asm "nop", ""()\n  %r = call')


def versions(folder, before, after, *options):
    paths = write(folder, before, "a.ll"), write(folder, after, "b.ll")
    return fpsem("check", "--json", *options, *paths)


def optimised(folder, text, passes, *options):
    path = write(folder, text)
    return fpsem("check", "--json", "--passes", passes, "--opt", require("opt"), *options, path)


@pytest.mark.parametrize("passes", ["ipsccp", "globalopt", "attributor", "deadargelim", "inline"])
def test_a_pass_over_the_module_gives_no_alarm(tmp_path, passes):
    done = optimised(tmp_path, MODULE, passes)
    assert (done.status, done.err, done.verdicts) == (0, "", [("use", "valid")])


def test_nor_does_a_discardable_function_that_is_inlined(tmp_path):
    done = optimised(
        tmp_path, MODULE.replace("internal", "linkonce_odr"), "cgscc(inline),globaldce"
    )
    assert (done.status, done.err, done.verdicts) == (0, "", [("use", "valid")])


@pytest.mark.parametrize("passes", ["inline", "sccp", "remove-dead-values"])
def test_nor_does_a_private_function_of_mlir(tmp_path, passes):
    text = """
func.func private @scale(%x: f32, %k: f32, %idle: f32) -> f32 {
  %r = arith.mulf %x, %k : f32
  return %r : f32
}
func.func @use(%x: f32) -> f32 {
  %k = arith.constant 3.0 : f32
  %r = call @scale(%x, %k, %x) : (f32, f32, f32) -> f32
  return %r : f32
}"""
    path = write(tmp_path, text, "input.mlir")
    done = fpsem("check", "--json", "--passes", passes, "--mlir-opt", require("mlir-opt"), path)
    assert (done.status, done.err, done.verdicts) == (0, "", [("use", "valid")])


@pytest.mark.parametrize(("constant", "verdict"), [("3.0", "valid"), ("4.0", "invalid")])
@pytest.mark.parametrize("options", [(), ("--func", "scale")])
def test_a_change_shows_in_the_caller(tmp_path, constant, verdict, options):
    done = versions(tmp_path, MODULE, MODULE.replace("%x, %k", f"%x, {constant}"), *options)
    assert done.verdicts == [("use", verdict)]
    assert ("@scale is internal, so it is judged through @use" in done.err) == bool(options)


def test_a_renamed_copy_is_no_error(tmp_path):
    done = versions(tmp_path, MODULE, MODULE.replace("@scale", "@scale.1"))
    assert (done.status, done.err) == (0, "")


def test_it_can_be_checked_by_itself(tmp_path):
    done = optimised(tmp_path, MODULE, "ipsccp", "--src-fn", "scale")
    assert done.verdicts == [("scale", "invalid")]


def test_one_whose_address_is_taken_stands_alone(tmp_path):
    text = f"@table = global ptr @scale\n{MODULE}"
    done = versions(tmp_path, text, text.replace("%x, %k", "%x, 3.0"))
    assert done.verdicts == [("scale", "invalid"), ("use", "valid")]


def test_one_that_nothing_calls_stands_alone(tmp_path):
    spare = function("spare", "fadd float %x, 1.0").replace("define", "define internal")
    done = versions(tmp_path, MODULE + spare, MODULE + spare.replace("1.0", "2.0"))
    assert done.verdicts == [("use", "valid"), ("spare", "invalid")]
    assert "removed @spare" in optimised(tmp_path, MODULE + spare, "globaldce").err
    done = versions(tmp_path, MODULE + spare, MODULE + spare.replace("%x)", "%x, i1 %c)"))
    assert "@spare is not checked" in done.err


def test_one_whose_callers_are_not_modelled_is_neither_passed_nor_blamed(tmp_path):
    done = optimised(tmp_path, OPAQUE, "ipsccp")
    assert done.verdicts == [("scale", "unknown"), ("use", "unsupported")]
    done = optimised(tmp_path, OPAQUE, "inline")
    assert (done.err, done.verdicts) == ("", [("use", "unsupported")])


def test_a_source_and_a_target_may_be_internal(tmp_path):
    text = (right("1") + wrong("2")).replace("define", "define internal")
    done = fpsem("check", "--json", write(tmp_path, text))
    assert done.verdicts == [("src1", "valid"), ("src2", "invalid")]


def test_removing_an_external_function_is_the_tools_fault(tmp_path):
    done = optimised(tmp_path, MODULE, "internalize,globaldce")
    assert done.status == 2
    assert "removed @use, though other modules may call it" in done.err


def test_each_function_is_compared_once_however_deep_the_calls(tmp_path, monkeypatch):
    depth, compared = 200, []
    text = function("f0", "fneg float %x") + "".join(
        function(f"f{level}", f"call float @f{level - 1}(float %x)") for level in range(1, depth)
    )
    shape_of = symbols.shape_of
    monkeypatch.setattr(symbols, "shape_of", lambda f: compared.append(f) or shape_of(f))
    done = fpsem("check", "--passes=dce", "--opt", require("opt"), write(tmp_path, text))
    assert f"{depth} functions unchanged" in done.out
    assert len(compared) == 2 * depth


def test_a_run_that_checks_nothing_is_an_error(tmp_path):
    text = function("f").replace("define", "define internal")
    done = optimised(tmp_path, text, "globaldce")
    assert (done.status, "no pair is left to check" in done.err) == (2, True)
    with pytest.raises(InputError, match="the passes removed @f"):
        check(text, passes="globaldce", tool=require("opt"))


@pytest.mark.parametrize("words", ["accuracy", "reduce", "precondition --classes", "flags"])
def test_so_it_is_for_the_other_commands(tmp_path, words):
    path = write(tmp_path, function("f").replace("define", "define internal"))
    done = fpsem(*words.split(), "--passes=globaldce", "--opt", require("opt"), path)
    assert (done.status, "no pair is left to check" in done.err) == (2, True)


STATE = """
@gain = internal global float 2.0
@last = internal global float 0.0
@pair = internal global {float, float} zeroinitializer
define float @amplify(float noundef %x) {
  store float %x, ptr @last
  %gain = load float, ptr @gain
  %r = fmul float %x, %gain
  ret float %r
}
define float @swap(float noundef %x) {
  %old = load float, ptr getelementptr (i8, ptr @pair, i64 4)
  store float %x, ptr getelementptr (i8, ptr @pair, i64 4)
  ret float %old
}
"""
FOLDED = STATE.replace("%x, %gain", "%x, 2.0")


def test_internal_variables_give_no_alarm(tmp_path):
    done = optimised(tmp_path, STATE, "globalopt")
    assert done.verdicts == [("amplify", "valid"), ("swap", "unknown")]
    assert "do with the internal @pair" in done.rows[1]["message"]


def test_nor_do_the_values_that_they_can_hold(tmp_path):
    text = """
@flag = internal global i32 0
define void @set() {\n store i32 5, ptr @flag\n ret void\n}
define i32 @get() {\n %r = load i32, ptr @flag\n ret i32 %r\n}"""
    done = optimised(tmp_path, STATE + text, "attributor")
    assert dict(done.verdicts)["amplify"] == "valid"
    assert "invalid" not in dict(done.verdicts).values()


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ("", "valid"),
        ("define void @g() {\n store float 3.0, ptr @gain\n ret void\n}", "invalid"),
        ("define ptr @g() {\n ret ptr getelementptr (i8, ptr @gain, i64 1)\n}", "invalid"),
        ("define void @g(ptr %p) {\n store ptr @gain, ptr %p\n ret void\n}", "invalid"),
        ('define void @g() {\n call void asm "", "r"(ptr @gain)\n ret void\n}', "invalid"),
        ("define void @g() {\n atomicrmw xchg ptr @gain, i32 0 seq_cst\n ret void\n}", "invalid"),
        ("@g = global ptr @gain", "invalid"),
        ("@g = alias float, ptr @gain", "invalid"),
    ],
)
def test_a_variable_holds_its_initialiser_only_if_nothing_can_write_it(tmp_path, other, verdict):
    done = versions(tmp_path, STATE + other, FOLDED + other, "--func=amplify")
    assert done.verdicts == [("amplify", verdict)]


@pytest.mark.parametrize(("is_kept", "verdict"), [(True, "invalid"), (False, "unknown")])
def test_a_store_that_another_function_reads_may_not_go(tmp_path, is_kept, verdict):
    reader = "define float @peek() {\n %r = load float, ptr @last\n ret float %r\n}"
    after = STATE.replace("  store float %x, ptr @last\n", "")
    after = after + reader if is_kept else after.replace("@last", "@other")
    done = versions(tmp_path, STATE + reader, after, "--func=amplify")
    assert done.verdicts == [("amplify", verdict)]
