"""Licences through memory, held to the machine on numbers so small that nothing rounds."""

import itertools
import random
from collections import Counter

import pytest

from fpsem.checker.decide import decide
from fpsem.checker.goals import Settings
from fpsem.deadline import Deadline
from tests.checker.memory.layouts import difference, layouts, with_callee
from tests.checker.memory.programs import OUTSIDER
from tests.checker.pairs import pair_across, pair_of, reading_of
from tests.checker.seeds import IS_LONG, seeds
from tests.checker.strategies.licences.pairs import pair

PASSING = ("valid", "licensed")
FUNCTION = """@g = global [4 x float] zeroinitializer
{outsider}
define internal void @put(ptr %to, float %v) {{
store float %v, ptr %to
ret void
}}
define float @test(ptr %p, ptr %q, float %x, i1 %c, i2 %i) {{
entry:
%l = alloca [2 x float], align 8
%p1 = getelementptr float, ptr %p, i64 1
%l1 = getelementptr float, ptr %l, i64 1
%g1 = getelementptr float, ptr @g, i64 1
%a = load float, ptr %p
%b = load float, ptr %q
{body}
}}"""
PLACES = ["%l", "%l", "%l", "%p", "%q", "@g"]
STORES = [
    "store float %s, ptr AT",
    "call void @put(ptr AT, float %s)",
    "%bits = bitcast float %s to i32; store i32 %bits, ptr AT",
    "%two = insertelement <2 x float> splat (float 3.0), float %s, i32 0;"
    "store <2 x float> %two, ptr AT, align 4",
    "store float %s, ptr %l1; call void @llvm.memcpy.p0.p0.i64(ptr AT, ptr %l1, i64 4, i1 false)",
]
# What may come between a store and its reload. Whether it changes the value turns on the place.
BETWEEN = [
    "",
    *(f"store float 7.0, ptr {place}" for place in ("%p", "%q", "%p1", "%l1", "%g1", "@g")),
    "%half = getelementptr i8, ptr AT, i64 2; store i16 16384, ptr %half",
    "store float poison, ptr %q",
    "%at = getelementptr float, ptr %l, i2 %i; store float 7.0, ptr %at",
    "%either = select i1 %c, ptr AT, ptr %l1; store float 7.0, ptr %either",
    "br i1 %c, label %arm, label %on; arm:; store float 7.0, ptr AT; br label %on; on:",
    "br i1 %c, label %arm, label %on; arm:; store float 7.0, ptr %l1; br label %on; on:",
    "call void @outsider(ptr AT)",
    "call void @outsider(ptr %p1)",
    "%old = atomicrmw xchg ptr AT, float 7.0 monotonic",
]
MUTANTS = [
    ("%u = fadd reassoc float %b, %x", "%u = fadd reassoc float %a, %x"),
    ("%r = fadd reassoc float %a, %u", "%r = fsub reassoc float %a, %u"),
    ("%s = fadd reassoc float %a, %b", "%s = fadd reassoc float %a, %x"),
    ("float %r, ptr %p1", "float %u, ptr %p1"),
    ("float %r, ptr %p1", "float %r, ptr %p"),
    ("%b = load float, ptr %q", "%b = load float, ptr %p1"),
]


def sides(choose):
    """The target takes the reload for what was stored, whatever lies between, and regroups."""
    steps = [choose.choice(STORES), choose.choice(BETWEEN)]
    start = "; ".join(["%s = fadd reassoc float %a, %b", *steps])
    end = "store float %r, ptr %p1; ret float %r"
    middles = [
        "%t = load float, ptr AT; %r = fadd reassoc float %t, %x",
        "%u = fadd reassoc float %b, %x; %r = fadd reassoc float %a, %u",
    ]
    place = choose.choice(PLACES)
    bodies = (f"{start}; {each}; {end}".replace("AT", place) for each in middles)
    return [FUNCTION.format(outsider=OUTSIDER, body=each.replace(";", "\n")) for each in bodies]


def verdict_on(source, target):
    goal = pair_across(source, target, reading_of("llvm-22"))
    return decide(
        goal._replace(settings=Settings(undef_inputs=False)), Deadline(600).within(2)
    ).verdict


def fault_of(source, target, seed):
    aligned = (each for each in layouts(seed, is_roomy=True) if "%p + 2" not in each)
    for turn, arguments in enumerate(itertools.islice(aligned, 27 if IS_LONG else 9)):
        if turn % 9 == 0:
            texts = (with_callee(each, turn // 9) for each in (source, target))
            closed = pair_across(*texts, reading_of("llvm-22"))
        if fault := difference(closed, arguments):
            return arguments, fault
    return None


def test_a_sum_is_regrouped_through_memory_only_where_it_is_what_is_reloaded():
    counts = Counter()
    for seed in seeds(12):
        choose = random.Random(seed)
        source, target = sides(choose)
        verdict, fault = verdict_on(source, target), fault_of(source, target, seed)
        counts[verdict, bool(fault)] += 1
        assert verdict != "valid" and not (fault and verdict in PASSING), (source, target, fault)
        if verdict != "licensed":
            continue
        mutant = target.replace(*choose.choice(MUTANTS))
        if fault := fault_of(source, mutant, seed):
            counts["mutants"] += 1
            assert verdict_on(source, mutant) not in PASSING, (source, mutant, fault)
        name = choose.choice(["%s", "%r"])
        strict = source.replace(f"{name} = fadd reassoc", f"{name} = fadd")
        assert verdict_on(strict, target) not in PASSING, (strict, target)
    print(dict(counts))
    assert counts["licensed", False] >= 3 and counts["mutants"] >= 2
    assert counts["invalid", True] >= 3


def verdict(signature, source, target, more="", policies=None, seconds=2, **settings):
    goal = pair_of(pair(signature, source, target, more), None, policies, **settings)
    return decide(goal, Deadline(600).within(seconds)).verdict


SUM = "float (ptr %p, float noundef %x, float noundef %y, float noundef %z)"
FIRST = "%l = alloca float; %s = fadd reassoc float %x, %y"
LAST = "%r = fadd reassoc float %t, %z; ret float %r"
REGROUPED = "%u = fadd reassoc float %y, %z; %r = fadd reassoc float %x, %u; ret float %r"


@pytest.mark.parametrize(
    ("passage", "is_licensed"),
    [
        ("store float %s, ptr %l; %t = load float, ptr %l", True),
        ("store float %s, ptr %p; %t = load float, ptr %p", True),
        ("store float %s, ptr %l; call void @f(ptr %p); %t = load float, ptr %l", True),
        ("store float %s, ptr %l; call void @f(ptr %l); %t = load float, ptr %l", False),
        ("store volatile float %s, ptr %l; %t = load volatile float, ptr %l", False),
        (
            "%f = call float @llvm.arithmetic.fence.f32(float %s);"
            "store float %f, ptr %l; %t = load float, ptr %l",
            False,
        ),
        (
            "store float %x, ptr %l; %o = atomicrmw fadd ptr %l, float %y monotonic;"
            "%t = load float, ptr %l",
            False,
        ),
    ],
)
def test_what_a_region_reaches_through(passage, is_licensed):
    sides = (f"{FIRST}; {passage}; {end}" for end in (LAST, REGROUPED))
    assert (verdict(SUM, *sides, "declare void @f(ptr)") in PASSING) == is_licensed


@pytest.mark.parametrize(
    ("before", "mark", "undef_inputs", "is_licensed"),
    [
        ("%l = getelementptr i8, ptr %p, i64 0", "", False, True),
        ("%l = getelementptr i8, ptr %p, i64 0", "", True, False),
        ("%l = getelementptr i8, ptr %p, i64 0", ", !noundef !{}", True, True),
        ("%l = alloca i32; store i8 1, ptr %l", "", False, False),
    ],
)
def test_a_load_that_may_give_undef_is_not_used_more_often(before, mark, undef_inputs, is_licensed):
    load = f"{before}; %t = load float, ptr %l{mark}"
    source = f"{load}; %s = fadd reassoc nsz float %x, %y; %r = fmul reassoc nsz float %t, %s"
    target = (
        f"{load}; %a = fmul reassoc nsz float %t, %x; %b = fmul reassoc nsz float %t, %y;"
        "%r = fadd reassoc nsz float %a, %b"
    )
    sides = (f"{each}; ret float %r" for each in (source, target))
    assert (verdict(SUM, *sides, undef_inputs=undef_inputs) == "licensed") == is_licensed


def test_scalar_loads_become_a_reduction():
    loads = "; ".join(
        f"%p{i} = getelementptr inbounds float, ptr %p, i64 {i}; %v{i} = load float, ptr %p{i}"
        for i in range(4)
    )
    source = (
        f"{loads}; %a = fadd fast float %v3, %v1; %b = fadd fast float %a, %v0;"
        "%r = fadd fast float %b, %v2; ret float %r"
    )
    target = (
        "%v = load <4 x float>, ptr %p, align 4;"
        "%r = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %v);"
        "ret float %r"
    )
    assert verdict(SUM, source, target) == "licensed"
    assert verdict(SUM, source.replace("%b, %v2", "%b, %v0"), target, seconds=0.6) not in PASSING
    assert verdict(SUM, source, target.replace("align 4", "align 16"), seconds=0.6) not in PASSING


def test_a_fault_beside_a_licensed_store_is_found():
    source = f"{FIRST}; %r = fadd reassoc float %s, %z; store float %r, ptr %p; ret float %x"
    target = REGROUPED.replace("ret float %r", "store float %r, ptr %p; ret float %x")
    assert verdict(SUM, source, target) == "licensed"
    assert verdict(SUM, source, target.replace("ret float %x", "ret float %y")) == "invalid"
    assert verdict(SUM, source.replace("%s = fadd reassoc", "%s = fadd"), target) == "invalid"


def test_a_fault_that_needs_an_overlap_is_beyond_any_licence():
    signature = "void (ptr %p, ptr %q, float noundef %x, float noundef %y)"
    start = "%s = fadd reassoc float %x, %y; store float %s, ptr %p; store float 1.0, ptr %q"
    source = f"{start}; %t = load float, ptr %p; %r = fadd reassoc float %t, %x"
    target = f"{start}; %u = fadd reassoc float %x, %x; %r = fadd reassoc float %u, %y"
    sides = [f"{each}; store float %r, ptr %p; ret void" for each in (source, target)]
    assert verdict(signature, *sides) == "invalid"


def test_a_matrix_product_is_its_products_and_sums():
    signature = "<1 x float> (<2 x float> noundef %a, <2 x float> noundef %b)"
    source = (
        "%r = call contract <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32"
        "(<2 x float> %a, <2 x float> %b, i32 1, i32 2, i32 1); ret <1 x float> %r"
    )
    lanes = (f"%{v}{i} = extractelement <2 x float> %{v}, i32 {i}" for v in "ab" for i in (0, 1))
    target = (
        f"{'; '.join(lanes)}; %m = fmul float %a0, %b0;"
        "%f = call float @llvm.fma.f32(float %a1, float %b1, float %m);"
        "%r = insertelement <1 x float> poison, float %f, i32 0; ret <1 x float> %r"
    )
    assert verdict(signature, source, target) == "licensed"
    assert verdict(signature, source.replace("contract", "arcp"), target) not in PASSING
    assert (
        verdict(signature, source, target.replace("%a1, float %b1", "%a1, float %b0"), seconds=0.6)
        not in PASSING
    )


def test_a_stored_difference_that_cancels_may_be_either_zero():
    signature = "void (ptr %p, float noundef %x, float noundef %y, i1 noundef %c)"
    arm = "%s{0} = fadd fast float %x, %y; %t{0} = fsub fast float %s{0}, %x;"
    arm += "%u{0} = fsub fast float %t{0}, %y; store float %u{0}, ptr %p; ret void"
    source = f"br i1 %c, label %a, label %b; a:; {arm.format(1)}; b:; {arm.format(2)}"
    target = "%r = select i1 %c, float -0.0, float 0.0; store float %r, ptr %p; ret void"
    assert verdict(signature, source, target) == "licensed"
    assert verdict(signature, source, target.replace("-0.0", "1.0")) == "invalid"
