# ruff: noqa: E501
import random
import shutil

import pytest

from fpsem.checker.goals import Settings
from fpsem.checker.pair import make_pair
from fpsem.checker.proofs import Proof, Refutation
from fpsem.checker.replay import replay
from fpsem.checker.strategies.numbering.strategy import by_numbering
from fpsem.checker.strategies.undef_cases import undef_cases
from fpsem.checker.strategies.whole_function import whole_function
from fpsem.checker.strategies.windows import by_windows
from fpsem.explain.counterexample import explanations
from fpsem.resources import data_folder
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.inputs import any_value, argument
from fpsem.semantics.load import load_spec
from fpsem.spec.reading import Reading
from fpsem.syntax import read_text
from fpsem.terms.evaluate import Model
from fpsem.terms.term import variables_of
from tests.benchmarks.long_pairs import chain, matrix_product
from tests.checker import layouts, programs
from tests.checker.pairs import pair_of, prover_for, verdict_of


def numbered(pair):
    return by_numbering(pair, prover_for(pair))


def proves(pair):
    return isinstance(numbered(pair), Proof)


def text_of(source, target, parameters="float %x, float %y", result="float", attributes=""):
    """Each side is lines that are joined by semicolons, and gives `%r`."""
    return "".join(
        f"define {result} @{name}({parameters}) {attributes} {{\n"
        + body.replace("; ", "\n")
        + f"\nret {result} %r\n}}\n"
        for name, body in (("src", source), ("tgt", target))
    )


def in_target(text, old, new, place):
    """Replace the first, a middle or the last occurrence in the target."""
    source, target = text.split("@tgt")
    parts = target.split(old)
    at = {"start": 1, "middle": len(parts) // 2, "end": len(parts) - 1}[place]
    return f"{source}@tgt{old.join(parts[:at])}{new}{old.join(parts[at:])}"


LONG = {"chain": chain(300), "product": matrix_product(4)}


@pytest.mark.parametrize("promise", [" noundef", ""])
@pytest.mark.parametrize("name", LONG)
def test_a_long_pair_needs_one_small_proof(name, promise):
    pair = pair_of(LONG[name].replace(" noundef", promise))
    proof = prover_for(pair).prove(pair)
    assert [step.method for step in (proof, *proof.parts)] == [
        "value-numbering",
        "window",
        "simplify",
    ]
    assert proof.is_binding


@pytest.mark.parametrize("place", ["start", "middle", "end"])
@pytest.mark.parametrize("wrong", ["fsub", "fadd nnan", "fadd ninf", "fadd nsz"])
@pytest.mark.parametrize("name", LONG)
def test_one_wrong_operation_is_refuted_on_concrete_inputs(name, wrong, place):
    assert isinstance(numbered(pair_of(in_target(LONG[name], "fadd", wrong, place))), Refutation)


def test_a_wrong_lane_is_refuted():
    text = in_target(LONG["product"], "i32 6, i32 7>", "i32 7, i32 7>", "middle")
    assert isinstance(numbered(pair_of(text)), Refutation)


def test_a_long_trace_shows_its_ends_and_the_fault():
    pair = pair_of(in_target(chain(1200), "fadd", "fmul", "middle"))
    *_, example = explanations(pair, numbered(pair).replay)
    shown = [step.instruction for step in example.target]
    assert len(shown) < 30 and any("fmul" in line for line in shown)
    assert sum(line.startswith("...") for line in shown) == 2


SUM = "%a = fadd float %x, %y"
BITS = "%i = bitcast float %x to i32"
XOR = "%k = xor i32 %i, %j; %r = bitcast i32 %k to float"
TIED = "%i = sext i1 undef to i2; %w = bitcast i2 %i to <2 x i1>"
RIGHT = {
    "merged": (f"{SUM}; %b = fadd float %y, %x; %r = fdiv float %a, %b", f"{SUM}; %r = fdiv float %a, %a"),
    "merged in part": (
        f"{SUM}; %b = fadd float %x, %y; %c = fadd float %x, %y; %d = fdiv float %c, %a; %r = fsub float %d, %b",
        f"{SUM}; %c = fadd float %x, %y; %d = fdiv float %c, %a; %r = fsub float %d, %a",
    ),
    "flags dropped": ("%a = fadd nnan nsz float %x, %y; %r = fmul float %a, %x", f"{SUM}; %r = fmul float %x, %a"),
    "dead code with UB dropped": (f"{BITS}; %d = udiv i32 1, %i; %r = fneg float %y", "%r = fneg float %y"),
    "dead code with UB kept": (f"{BITS}; %d = udiv i32 1, %i; %r = fneg float %y", f"%r = fneg float %y; {BITS}; %d = udiv i32 1, %i"),
    "a local change": ("%a = fdiv float %x, 2.0; %r = fadd float %a, %y", "%a = fmul float %x, 0.5; %r = fadd float %y, %a"),
    "an op that does nothing": ("%a = fmul float %x, 1.0; %r = fadd float %a, %y", "%r = fadd float %x, %y"),
    "negations moved": ("%a = fneg float %x; %b = fneg float %y; %r = fsub float %a, %b", "%r = fsub float %y, %x"),
    "a sum with zero that changes a sign": ("%a = fneg float %x; %r = fadd float %a, 0.0", "%r = fsub float 0.0, %x"),
    "hoisted": (
        f"%c = fcmp olt float %x, %y; br i1 %c, label %t, label %f; t:; {SUM}; br label %j; f:; %b = fadd float %x, %y; br label %j; j:; %r = phi float [%a, %t], [%b, %f]",
        "%r = fadd float %x, %y",
    ),
}  # fmt: skip
WRONG = {
    "duplicated": (
        f"{SUM}; %i = bitcast float %a to i32; %j = bitcast float %a to i32; {XOR}",
        f"{SUM}; %b = fadd float %x, %y; %i = bitcast float %a to i32; %j = bitcast float %b to i32; {XOR}",
    ),
    "freeze duplicated": (
        "%a = freeze float %x; %r = fsub float %a, %a",
        "%a = freeze float %x; %b = freeze float %x; %r = fsub float %a, %b",
    ),
    "flags gained": RIGHT["flags dropped"][::-1],
    "dead code with UB gained": RIGHT["dead code with UB dropped"][::-1],
    "UB hoisted": (
        f"{BITS}; %c = icmp eq i32 %i, 0; br i1 %c, label %j, label %t; t:; %d = udiv i32 1, %i; br label %j; j:; %r = fneg float %y",
        f"{BITS}; %d = udiv i32 1, %i; %r = fneg float %y",
    ),
    "not commutative": ("%r = fsub float %x, %y", "%r = fsub float %y, %x"),
    "an undef used twice": ("%r = fmul float %x, 2.0", "%r = fadd float %x, %x"),
    "a choice made once, since its operand has one value": (
        "%a = call float @llvm.copysign.f32(float 0x7FF8000000000000, float 1.0); %r = fadd float %a, 1.0",
        "%a = call float @llvm.copysign.f32(float 0x7FF8000000000000, float %x); %r = fadd float %a, 1.0",
    ),
    "tied lanes taken apart": (
        f"{TIED}; %j = bitcast <2 x i1> %w to i2; %r = uitofp i2 %j to float",
        f"{TIED}; %e = extractelement <2 x i1> %w, i32 0; %v = insertelement <2 x i1> %w, i1 %e, i32 0; %j = bitcast <2 x i1> %v to i2; %r = uitofp i2 %j to float",
    ),
    "a choice that waits for its own result": (
        "%f = freeze float poison; %i = bitcast float %f to i32; %j = xor i32 %i, -1; %k = xor i32 %i, %j; %r = bitcast i32 %k to float",
        "%r = bitcast i32 0 to float",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_it_proves(name):
    assert proves(pair_of(text_of(*RIGHT[name])))


@pytest.mark.parametrize("name", WRONG)
def test_it_does_not_prove(name):
    pair = pair_of(text_of(*WRONG[name]))
    assert not proves(pair)
    assert verdict_of(pair, strategies=[undef_cases, whole_function]) == "invalid"


def test_several_local_changes_in_a_row():
    def body(step):
        lines = [step.format(i=i, before=f"%v{i - 1}" if i else "%x") for i in range(40)]
        return "; ".join([*lines, "%r = fneg float %v39"])

    source = (
        "%n{i} = fneg float {before}; %h{i} = fsub float %y, %n{i}; %v{i} = fdiv float %h{i}, 4.0"
    )
    target = "%h{i} = fadd float %y, {before}; %v{i} = fmul float %h{i}, 0.25"
    proof = numbered(pair_of(text_of(body(source), body(target)), undef_inputs=False))
    assert 2 <= len(proof.parts) <= 5


def test_calls_on_both_arms_of_a_branch():
    def body(order):
        return (
            "%a = call float @f(float noundef %x); %c = fcmp olt float %a, %y; "
            f"br i1 %c, label %t, label %j; t:; %m = fmul float {order}; "
            "%b = call float @f(float noundef %m); br label %j; j:; "
            "%p = phi float [%a, %0], [%b, %t]; %s = fadd float %p, %y; "
            "%r = call float @f(float noundef %s)"
        )

    declared = "declare float @f(float)\n"
    assert proves(pair_of(declared + text_of(body("%a, %y"), body("%y, %a"))))
    assert not proves(pair_of(declared + text_of(body("%a, %y"), body("%x, %a"))))


def test_a_callee_with_another_subnormal_mode_is_not_the_same():
    callee = "define float @f(float %x, float %y) MODE {\n%r = fadd float %x, %y\nret float %r\n}\n"
    text = callee + text_of("%r = fadd float %x, %y", "%r = call float @f(float %x, float %y)")
    assert proves(pair_of(text.replace("MODE", "")))
    assert not proves(pair_of(text.replace("MODE", '"denormal-fp-math"="preserve-sign"')))


def constrained(name, exceptions="strict"):
    return (
        f"%{name} = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, "
        f'metadata !"round.dynamic", metadata !"fpexcept.{exceptions}") strictfp'
    )


@pytest.mark.parametrize("exceptions", ["strict", "ignore"])
@pytest.mark.parametrize("calls", [0, 1, 2])
def test_an_op_does_not_move_past_a_call_that_may_change_the_rounding(exceptions, calls):
    call, add = "call void @g() strictfp", constrained("r", exceptions)
    before, after = ("; ".join([*[call] * calls, *lines]) for lines in ((add, call), (call, add)))
    same, moved = (
        pair_of("declare void @g()\n" + text_of(before, target, attributes="strictfp"))
        for target in (before, after)
    )
    assert proves(same) and not proves(moved)


def test_the_flags_of_a_dead_op_count():
    kept, dropped = f"{constrained('a')}; %r = fneg float %x", "%r = fneg float %x"
    assert proves(pair_of(text_of(kept, kept, attributes="strictfp"), undef_inputs=False))
    assert not proves(pair_of(text_of(kept, dropped, attributes="strictfp"), undef_inputs=False))


def counted_loop(trips, unrolled):
    steps = "; ".join(f"%v{i + 1} = fadd float %v{i}, %y" for i in range(unrolled))
    return (
        f"br label %loop; loop:; %i = phi i32 [0, %0], [%n, %loop]; "
        f"%v0 = phi float [%x, %0], [%v{unrolled}, %loop]; {steps}; %n = add i32 %i, {unrolled}; "
        f"%c = icmp ult i32 %n, {trips}; br i1 %c, label %loop, label %done; done:; "
        f"%r = fneg float %v{unrolled}"
    )


def test_a_loop_with_a_known_trip_count_is_run():
    assert proves(pair_of(text_of(counted_loop(1200, 1), counted_loop(1200, 4))))
    one_more = pair_of(text_of(counted_loop(1201, 1), counted_loop(1200, 4)))
    assert isinstance(numbered(one_more), Refutation)


def test_mlir_vectors_against_scalars():
    head = "(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {\n"
    lanes = "".join(
        f"%a{i} = vector.extract %a[{i}] : f32 from vector<2xf32>\n"
        f"%b{i} = vector.extract %b[{i}] : f32 from vector<2xf32>\n"
        f"%r{i} = arith.mulf %b{i}, %a{i} : f32\n"
        for i in (0, 1)
    )
    text = (
        f"func.func @src{head}{lanes}%r = vector.from_elements %r0, %r1 : vector<2xf32>\n"
        "return %r : vector<2xf32>\n}\n"
        f"func.func @tgt{head}%r = arith.mulf %a, %b : vector<2xf32>\n"
        "return %r : vector<2xf32>\n}\n"
    )
    assert proves(linked(text, "pair.mlir"))
    assert not proves(linked(text.replace("%r0, %r1", "%r1, %r0"), "pair.mlir"))


def linked(text, file="pair.ll", spec=None):
    module = read_text(text, file)
    sides = [(module, module.functions[name]) for name in ("src", "tgt")]
    return make_pair(Reading(spec or load_spec()), *sides, Settings())


EDITS = [
    ("arithmetic", "gives: add(a, b, rounding)", "gives: add(a, b, rounding) if a < b else a"),
    ("sign", "gives: absolute(a)", "gives: absolute(settled(a))"),
    ("control", "gives: choose(T)", "gives: 0"),
    ("aggregates", "gives: lanes[static_value(index)] if", "gives: lanes[0] if"),
]
# In the same order, what each edit makes wrong.
RELIANT = [
    ("%r = fadd float %x, %y", "%r = fadd float %y, %x"),
    tuple(
        f"%a = fmul {flag} float %x, %y; %b = fneg float %a; %r = call float @llvm.fabs.f32(float %b)"
        for flag in ("nsz", "")
    ),
    tuple(
        f"%a = fmul {flag} float %x, %y; %b = fneg float %a; %r = freeze float %b"
        for flag in ("nnan", "")
    ),
    (
        "%v = insertelement <2 x float> zeroinitializer, float %x, i32 1; %r = extractelement <2 x float> %v, i32 1",
        "%r = bitcast float %x to float",
    ),
]


def test_a_spec_that_breaks_a_premise_disables_the_step_that_rests_on_it(tmp_path):
    folder = shutil.copytree(str(data_folder("spec")), tmp_path / "spec")
    for name, old, new in EDITS:
        file = folder / "ops" / "llvm" / f"{name}.yaml"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new, 1))
    edited = load_spec(folder)
    for sides in RELIANT:
        text = text_of(*sides)
        assert proves(linked(text)) and not proves(linked(text, spec=edited)), text
    for sides in RELIANT[1:3]:
        pairs = [linked(text_of(*sides), spec=spec) for spec in (None, edited)]
        answers = [
            by_windows(pair, prover_for(pair, strategies=[whole_function])) for pair in pairs
        ]
        assert [isinstance(answer, Proof) for answer in answers] == [True, False]


def differs_on_the_machine(pair, seed):
    """On one input, in which a lane is now and then poison or undef."""
    generator, chooser = random.Random(seed), Chooser(two_members_differ)
    lanes = [
        lane
        for position, parameter in enumerate(pair.source.entry.parameters)
        for lane in any_value(argument(position), parameter.type, pair.world, chooser)
    ]
    values = {
        term: generator.random() < 0.15 if term.data.aspect else generator.getrandbits(term.width)
        for term in variables_of(term for lane in lanes for term in lane)
    }
    return replay(pair, Model(values), prover_for(pair).engines) is not None


def test_generated_layouts_are_mostly_proved():
    pairs = [pair_of(layouts.pair_text(seed, 6, False), undef_inputs=False) for seed in range(20)]
    assert sum(map(proves, pairs)) >= 16


@pytest.mark.parametrize("undef_inputs", [False, True])
def test_no_slip_in_a_layout_is_proved_that_the_machine_shows(undef_inputs):
    pairs = [pair_of(layouts.pair_text(seed, 2), undef_inputs=undef_inputs) for seed in range(30)]
    proved = list(filter(proves, pairs))
    assert 8 <= len(proved) <= 22
    assert not any(differs_on_the_machine(pair, seed) for pair in proved for seed in range(3))


@pytest.mark.parametrize("undef_inputs", [False, True])
def test_what_it_proves_the_whole_function_check_proves(undef_inputs):
    texts = [programs.pair_text(seed, arguments=2, lengths=(2, 3)) for seed in range(30)]
    proved = [text for text in texts if proves(pair_of(text, undef_inputs=undef_inputs))]
    assert len(proved) >= 10
    for text in proved:
        pair = pair_of(text, undef_inputs=undef_inputs)
        assert verdict_of(pair, strategies=[undef_cases, whole_function]) == "valid", text


@pytest.mark.parametrize(
    ("order", "is_right"), [("%s, %z", True), ("%z, %s", True), ("%s, %y", False)]
)
def test_an_op_that_is_made_of_others_leaves_their_values(order, is_right):
    head = "define float @{}(<3 x float> noundef %a, <3 x float> noundef %b) {{\n{}\nret float %r\n}}\n"
    source = (
        "%m = call <1 x float> @llvm.matrix.multiply.v1f32.v3f32.v3f32"
        "(<3 x float> %a, <3 x float> %b, i32 1, i32 3, i32 1)\n%r = extractelement <1 x float> %m, i32 0"
    )
    lanes = [f"%{name} = extractelement <3 x float> %p, i32 {at}" for at, name in enumerate("xyz")]
    sums = ["%s = fadd float %x, %y", f"%r = fadd float {order}"]
    target = "\n".join(["%p = fmul <3 x float> %a, %b", *lanes, *sums])
    assert proves(pair_of(head.format("src", source) + head.format("tgt", target))) == is_right
