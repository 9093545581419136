"""Large tensors are decided through one element, and only where that is sound."""

import shutil
from pathlib import Path

import pytest

import fpsem
from fpsem.errors import InputError
from fpsem.semantics.load import load_spec
from tests.spec.dialects.support import check, mlir, verdict

LARGE = "tensor<1024x1024xf32>"


def by_constant(op, value, type):
    constant = f"%c = arith.constant dense<{value}> : !t"
    return mlir("%x: !t", "!t", constant, f"%r = arith.{op} %x, %c : !t", "%r", t=type)


@pytest.mark.parametrize("type", [LARGE, "vector<4096xf32>", "tensor<2x2xf32>"])
def test_splat_constants(type):
    assert verdict(by_constant("divf", 4.0, type), by_constant("mulf", 0.25, type)) == "valid"
    assert verdict(by_constant("divf", 5.0, type), by_constant("mulf", 0.2, type)) == "invalid"


def test_a_counterexample_shows_one_element():
    source, target = by_constant("addf", 0.0, LARGE), mlir("%x: !t", "!t", "%x", t=LARGE)
    example = check(source, target, explain=True).counterexample
    assert [(value.name, value.value) for value in example.inputs] == [("%x", "-0.0")]
    assert "tensors" in example.environment


def test_dynamic_sizes_with_a_scalar_condition_and_two_results():
    def program(*lines):
        tie = "%sum = arith.addf %x, %y : !t"
        return mlir("%c: i1, %x: !t, %y: !t", "!t, !t", tie, *lines, "%r, %x", t="tensor<?xf32>")

    branching = program(
        "%r = scf.if %c -> !t {",
        "%n = arith.negf %x : !t",
        "scf.yield %n : !t } else { scf.yield %y : !t }",
    )
    negation = "%n = arith.negf %x : !t"
    assert verdict(branching, program(negation, "%r = arith.select %c, %n, %y : !t")) == "valid"
    assert verdict(branching, program(negation, "%r = arith.select %c, %y, %n : !t")) == "invalid"


def test_implicit_broadcasts():
    def program(op, *operands):
        names, types = ", ".join(f"%{o}" for o in operands), ", ".join(f"!{o}" for o in operands)
        line = f"%r = tosa.{op} {names} : ({types}) -> !t"
        shapes = {"x": "tensor<1x512xf32>", "y": "tensor<512x1xf32>", "t": "tensor<512x512xf32>"}
        return mlir("%x: !x, %y: !y", "!t", line, "%r", **shapes)

    assert verdict(program("maximum", "x", "y"), program("maximum", "y", "x")) == "valid"
    assert verdict(program("sub", "x", "y"), program("sub", "y", "x")) == "invalid"


def with_scalars(*lines):
    return mlir("%a: f32, %b: f32, %x: !v", "!v", *lines, "%r", v="vector<1024xf32>")


CHOSEN_ONCE = ("%s = arith.maxnumf %a, %b : f32", "%v = vector.broadcast %s : f32 to !v")
CHOSEN_BY_EACH = (
    "%p = vector.broadcast %a : f32 to !v",
    "%q = vector.broadcast %b : f32 to !v",
    "%v = arith.maxnumf %p, %q : !v",
)
USE = "%r = math.copysign %x, %v : !v"


def test_a_broadcast_choice_is_one_choice():
    once, each = with_scalars(*CHOSEN_ONCE, USE), with_scalars(*CHOSEN_BY_EACH, USE)
    assert verdict(once, each) == "invalid"
    assert verdict(each, once) == "valid"


def test_a_broadcast_choice_that_both_sides_make():
    other_use = ("%m = arith.negf %x : !v", "%r = math.copysign %m, %v : !v")
    assert (
        verdict(with_scalars(*CHOSEN_ONCE, USE), with_scalars(*CHOSEN_ONCE, *other_use)) == "valid"
    )


def test_two_elements_prove_nothing_about_three():
    """The source can choose a value that two elements lack, but 1024 may hold every value."""

    def program(*lines):
        return mlir("%x: !v", "!b", *lines, "%r", v="vector<1024xi8>", b="vector<1024xi1>")

    source = program(
        "%p = ub.poison : i8",
        "%s = llvm.freeze %p : i8",
        "%v = vector.broadcast %s : i8 to !v",
        "%r = arith.cmpi ne, %x, %v : !v",
    )
    result = check(source, program("%r = arith.constant dense<true> : !b"))
    assert (result.verdict, result.message[:23]) == ("unknown", "proved for two elements")


def test_an_empty_tensor_excuses_nothing():
    def program(size, result):
        division = "%z = arith.subi %x, %x : !t", "%q = arith.divui %x, %z : !t"
        return mlir("%x: !t, %a: i8, %b: i8", "i8", *division, result, t=f"tensor<{size}xi8>")

    assert verdict(program(1024, "%a"), program(1024, "%b")) == "valid"
    result = check(program("?", "%a"), program("?", "%b"), explain=True)
    assert (result.verdict, result.warnings) == ("invalid", ())
    assert result.counterexample.inputs[0].type == "<0 x i8>"
    assert verdict(program("?", "%a"), program("?", "%a")) == "valid"


def test_a_constant_that_is_no_splat_is_expanded():
    values = f"[{'1.0, ' * 31}2.0]"
    source = by_constant("mulf", values, "tensor<32xf32>")
    assert verdict(source, by_constant("mulf", 1.0, "tensor<32xf32>")) == "invalid"


def test_a_large_reduction_is_compared_at_one_index():
    line = "%r = tosa.reduce_max %x {axis = 0 : i32} : (!t) -> !r"
    program = mlir("%x: !t", "!r", line, "%r", t=LARGE, r="tensor<1x1024xf32>")
    assert verdict(program, program) == "valid"


def test_shapes_must_agree():
    with pytest.raises(InputError, match="has the type"):
        check(by_constant("addf", 1.0, LARGE), by_constant("addf", 1.0, "tensor<512xf32>"))


def test_mlir_pairs_with_llvm():
    source = mlir(
        "%x: !v, %y: f32", "!v, f32", "%n = arith.negf %y : f32", "%x, %n", v="vector<2x2xf32>"
    )
    target = """
    define {[2 x <2 x float>], float} @f([2 x <2 x float>] %x, float %y) {
      %n = OPERATION %y
      %a = insertvalue {[2 x <2 x float>], float} poison, [2 x <2 x float>] %x, 0
      %b = insertvalue {[2 x <2 x float>], float} %a, float %n, 1
      ret {[2 x <2 x float>], float} %b
    }"""
    assert verdict(source, target.replace("OPERATION", "fneg float")) == "valid"
    assert verdict(source, target.replace("OPERATION", "fsub float 0.0,")) == "invalid"


def test_run_takes_one_element():
    result = fpsem.run(by_constant("mulf", 4.0, LARGE), ["1.5"])
    assert [outcome.text for outcome in result.outcomes] == ["6.0"]


def test_run_takes_every_element_if_they_are_given():
    result = fpsem.run(by_constant("mulf", 2.0, "vector<32xf32>"), [list(range(32))])
    assert result.outcomes[0].text.endswith("60.0, 62.0>")


def test_licences_apply_to_one_element():
    source = by_constant("divf", 5.0, LARGE).replace("%x, %c", "%x, %c fastmath<arcp>")
    assert verdict(source, by_constant("mulf", 0.2, LARGE)) == "licensed"


def test_tosa_operands_commute():
    def program(*lines):
        return mlir("%x: !t, %y: !t", "!t", *lines, "%r", t=LARGE)

    def exp_of_sum(operands):
        return program(
            f"%s = tosa.add {operands} : (!t, !t) -> !t", "%r = tosa.exp %s : (!t) -> !t"
        )

    assert verdict(exp_of_sum("%x, %y"), exp_of_sum("%y, %x")) == "valid"


def dynamic(*lines):
    return mlir("%a: !t, %b: !t, %c: i1", "!t", *lines, "%r", t="tensor<?xi8>")


def tosa(op, operands, name="r"):
    return f"%{name} = tosa.{op} {operands} : (!t, !t) -> !t"


def arith(op, operands, name="r"):
    return f"%{name} = arith.{op} {operands} : !t"


IN_A_BRANCH = "scf.if %c { " + arith("andi", "%a, %b", "d") + " }"
ZEROS_OF = {name: arith("xori", f"%{name}, %{name}") for name in "ab"}


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ([arith("andi", "%a, %b")], [arith("andi", "%b, %a")], "valid"),
        ([arith("andi", "%a, %b")], [tosa("bitwise_and", "%b, %a")], "valid"),
        ([tosa("bitwise_and", "%a, %b")], [tosa("bitwise_and", "%b, %a")], "valid"),
        ([tosa("bitwise_and", "%a, %b")], [arith("andi", "%a, %b")], "invalid"),
        ([tosa("bitwise_and", "%a, %b")], [arith("ori", "%a, %b")], "invalid"),
        ([ZEROS_OF["a"]], [arith("andi", "%a, %b", "d"), ZEROS_OF["a"]], "invalid"),
        ([ZEROS_OF["a"]], [tosa("bitwise_and", "%a, %b", "d"), ZEROS_OF["a"]], "invalid"),
        ([IN_A_BRANCH, ZEROS_OF["a"]], [arith("andi", "%a, %b", "d"), ZEROS_OF["a"]], "invalid"),
        # If only %b is empty, the source is defined.
        (
            [arith("subi", "%b, %b", "z"), arith("divui", "%b, %z", "d"), ZEROS_OF["a"]],
            [arith("ori", "%a, %a")],
            "invalid",
        ),
    ],
)
def test_only_an_op_ties_dynamic_sizes(source, target, expected):
    assert verdict(dynamic(*source), dynamic(*target)) == expected


def test_a_licence_does_not_tie_sizes():
    def program(op, constant, *more):
        lines = f"%k = arith.constant dense<{constant}> : !t", f"%r = arith.{op} : !t", *more
        return mlir("%x: !t, %y: !t", "!t", *lines, "%r", t="tensor<?xf32>")

    source = program("divf %x, %k fastmath<arcp>", 5.0)
    assert verdict(source, program("mulf %x, %k", 0.2)) == "licensed"
    assert verdict(source, program("mulf %x, %k", 0.2, "%d = arith.addf %x, %y : !t")) == "invalid"


def selecting(size, *lines):
    types = {"v": f"vector<{size}xi8>", "m": f"vector<{size}xi1>"}
    return mlir("%a: !v, %b: !v, %c: i1", "!v", *lines, "%r", **types)


ANY_LANES = "%u = llvm.mlir.undef : !m", "%r = arith.select %u, %a, %b : !m, !v"


@pytest.mark.parametrize("size", [32, 1024])
@pytest.mark.parametrize("condition", ["%u", "%w"])
def test_a_use_of_undef_picks_once_for_all_lanes(size, condition):
    lines = "%u = llvm.mlir.undef : i1", "%w = arith.xori %u, %c : i1"
    whole = selecting(size, *lines, f"%r = arith.select {condition}, %a, %b : !v")
    assert verdict(whole, selecting(size, *ANY_LANES)) == "invalid"


def test_a_branch_chooses_once_for_all_lanes():
    branch = "%r = scf.if %u -> !v { scf.yield %a : !v } else { scf.yield %b : !v }"
    source = selecting(1024, "%u = llvm.mlir.undef : i1", branch)
    (result,) = fpsem.check(
        source, selecting(1024, *ANY_LANES), policies={"branch-undef": "either"}
    )
    assert result.verdict == "invalid"


LIES = """
op: toy.reverse
summary: Claims to repeat its operand, and reverses it.
source: This test
operands: {a: any A}
result: any A
traits: [repeats]
rules:
  - id: toy.reverse.lanes
    says: The last lane comes first.
    gives: "[a[len(a) - 1 - i] for i in range(len(a))]"
examples:
  - {types: {A: <2 x i8>}, args: ["<1, 2>"], gives: ["<2, 1>"]}
"""


@pytest.fixture(scope="module")
def lying(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lying") / "spec"
    shutil.copytree(Path(__file__).parents[3] / "spec", folder)
    (folder / "ops" / "toy.yaml").write_text(LIES)
    boundary = folder / "ops" / "check" / "boundary.yaml"
    boundary.write_text(boundary.read_text().replace("gives: is_poison(a)", "gives: poison"))
    return load_spec(folder)


def test_a_trait_that_lies_is_not_believed(lying):
    source, target = (
        selecting(32, "%r = toy.reverse %a : !v"),
        selecting(32, "%r = arith.ori %a, %a : !v"),
    )
    assert check(source, target, spec=lying).verdict == "invalid"


def test_a_pin_needs_ops_that_show_the_value(lying):
    other_use = ("%m = arith.negf %x : !v", "%r = math.copysign %m, %v : !v")
    sides = with_scalars(*CHOSEN_ONCE, USE), with_scalars(*CHOSEN_ONCE, *other_use)
    assert check(*sides, spec=lying).proof.method == "one-index"


@pytest.mark.parametrize(("linkage", "expected"), [("", "valid"), ("weak", "invalid")])
def test_a_callee_that_the_linker_may_replace_is_not_pointwise(linkage, expected):
    def program(chosen):
        return f"""
        !t = vector<17xi8>
        llvm.func {linkage} @w(%x: !t) -> !t attributes {{no_unwind, will_return, llvm.readnone}} {{
          llvm.return %x : !t
        }}
        llvm.func @f(%x: !t {{llvm.noundef}}) -> !t {{
          %zero = arith.constant dense<0> : !t
          %a = llvm.call @w(%x) : (!t) -> !t
          %b = llvm.call @w(%zero) : (!t) -> !t
          %is_zero = arith.cmpi eq, %x, %zero : !t
          %r = arith.select %is_zero, {chosen}, %zero : vector<17xi1>, !t
          llvm.return %r : !t
        }}"""

    assert verdict(program("%a"), program("%b")) == expected
