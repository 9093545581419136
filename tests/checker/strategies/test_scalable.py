"""Pairs over scalable vectors, and the proof through one lane against the lanes written out."""

import random
import re
from collections import Counter

import pytest

import fpsem
from fpsem.batch.checking import run_task
from fpsem.errors import InputError, UnsupportedError
from fpsem.semantics.load import load_spec
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_module

SPEC = load_spec()


def splat(name, scalar, vector="V", element="E"):
    return (
        f"{name}.i = insertelement {vector} poison, {element} {scalar}, i64 0\n"
        f"{name} = shufflevector {vector} {name}.i, {vector} poison, N zeroinitializer\n"
    )


def function(name, body, attributes="", element="float", size="vscale x 2"):
    result = re.findall(r"ret (\w+)", body)[0]
    text = f"define {result} @{name}(V %x, V %y, E %e, i1 %c) {attributes} {{\n{body}\n}}\n"
    types = {"V": f"<{size} x E>", "N": f"<{size} x i32>", "M": f"<{size} x i1>"}
    return re.sub(r"\bE\b", element, re.sub(r"\b[VNM]\b", lambda found: types[found[0]], text))


def checked(text):
    module = read_text(text)
    sides = (side_of(module, name) for name in ("src", "tgt"))
    return run_task(Task(*sides, Options(timeout=60)), SPEC)


def check(source, target, attributes="", **types):
    return checked(
        function("src", source, attributes, **types) + function("tgt", target, attributes, **types)
    )


def lane(index):
    return f"%r = extractelement V %x, i64 {index}\nret E %r"


REVERSED = "%a = call V @llvm.vector.reverse(V %x)\n"
TWICE = REVERSED + "%r = call V @llvm.vector.reverse(V %a)\nret V %r"
LAST = REVERSED + "%r = extractelement V %a, i64 0\nret E %r"


def test_code_that_works_lane_by_lane_is_proved_for_every_vscale():
    source = splat("%s", "%e") + "%r = fdiv V %s, splat (E 4.0)\nret V %r"
    target = splat("%s", "%e") + "%r = fmul V %s, splat (E 0.25)\nret V %r"
    result = check(source, target)
    assert (result.verdict, result.proof.parts[0].method) == ("valid", "one-element")


@pytest.mark.parametrize(
    ("attributes", "verdict", "bound"),
    [
        ("", "unknown", {"vscale": 4}),
        ("vscale_range(1,16)", "valid", None),
        ("vscale_range(2)", "valid", None),
        ("vscale_range(1,32)", "unknown", {"vscale": 16}),
        ("vscale_range(2,0)", "unknown", {"vscale": 32}),
    ],
)
def test_other_code_is_proved_for_each_vscale_in_range(attributes, verdict, bound):
    result = check(TWICE, "ret V %x", attributes)
    assert (result.verdict, result.bound) == (verdict, bound)


def test_a_fault_that_needs_longer_vectors_is_found():
    result = check(LAST, lane(1))
    assert (result.verdict, result.message) == ("invalid", "vscale is 2")
    assert result.counterexample.inputs[0].type == "<4 x float>"
    assert check(LAST, lane(1), "vscale_range(1,1)").verdict == "valid"
    assert check(lane(16), "ret E poison", "vscale_range(1,16)").message == "vscale is 16"


def test_vscale_is_no_constant_for_the_proof_through_one_lane():
    count = "%n = call i32 @llvm.vscale.i32()\n"
    tail = "\n%r = select i1 %b, V %x, V %y\nret V %r"
    assert check(count + "%b = icmp eq i32 %n, 128" + tail, "ret V %x").verdict == "invalid"
    three = check(count + "%b = icmp ne i32 %n, 3" + tail, "ret V %x")
    assert (three.verdict, three.reason) == ("unknown", "incomplete")


def test_the_index_of_a_scalable_part_scales():
    part = "%p = call <vscale x 1 x E> @llvm.vector.extract(V %x, i64 1)\n"
    source = part + "%r = extractelement <vscale x 1 x E> %p, i64 0\nret E %r"
    assert check(source, lane(4), "vscale_range(4)").verdict == "valid"
    assert check(source, lane(1), "vscale_range(4)").verdict == "invalid"


def test_a_condition_that_is_undef_is_picked_once_for_all_lanes():
    arms = "V splat (E 1.0), V splat (E 2.0)\nret V %r"
    each = splat("%m", "%c", "M", "i1") + f"%r = select M %m, {arms}"
    assert check(f"%r = select i1 %c, {arms}", each).verdict == "invalid"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("ret V <E 1.0, E 2.0>", "expected splat"),
        ("%r = bitcast V %x to i64\nret i64 %r", "bitcast cannot"),
        ("%r = shufflevector V %x, V %y, N splat (i32 1)\nret V %r", "mask of zeros"),
        ("%r = fadd <2 x E> %x, %y\nret V %x", "vscale x 2"),
    ],
)
def test_bad_input(body, message):
    with pytest.raises(InputError, match=message):
        check(body, body)


def test_a_scalable_function_is_printed_but_not_run():
    text = function("f", splat("%s", "%e") + "ret V %s")
    assert "<vscale x 2 x i32> zeroinitializer" in print_module(read_text(text).functions.values())
    with pytest.raises(UnsupportedError, match="checked but not run"):
        fpsem.run(text, ["<1, 2>", "<1, 2>", "1", "true"])


@pytest.mark.parametrize(
    ("body", "verdict", "reason"),
    [
        ("%a = arith.negf %x : V\n%r = arith.negf %a : V", "valid", ""),
        ("%r = arith.negf %x : V", "invalid", "mismatch"),
        (
            "%e = vector.extract %x[1] : f32 from V\n%r = vector.insert %e, %x[1] : f32 into V",
            "unknown",
            "bounded",
        ),
        (
            "%n = vector.vscale\n%m = vector.create_mask %n : vector<[4]xi1>\n"
            "%r = arith.select %m, %x, %x : vector<[4]xi1>, V",
            "unknown",
            "bounded",
        ),
    ],
)
def test_mlir(body, verdict, reason):
    text = f"func.func @src(%x: V) -> V {{\n{body}\nreturn %r : V\n}}\n"
    text += "func.func @tgt(%x: V) -> V {\nreturn %x : V\n}\n"
    result = checked(re.sub(r"\bV\b", "vector<[4]xf32>", text))
    assert (result.verdict, result.reason) == (verdict, reason)


ONES = "splat (E 1.0)"
SIGNED = "%r = call V @llvm.copysign(V %v, V %r.s)"
# Each step takes the last value. Those in one group differ in whether lanes share a choice.
STEPS = [
    ["%r = fadd V %v, %y", "%r = fadd V %y, %v", "%r = fadd nsz V %v, %y"],
    ["%r = fmul V %v, splat (E 1.0)", "%r = select i1 true, V %v, V %y", "%r = freeze V %v"],
    [
        "%r = select i1 %c, V %v, V %y",
        splat("%r.m", "%c", "M", "i1") + "%r = select M %r.m, V %v, V %y",
    ],
    *(
        [
            f"%r.e = {operation.format('E', '%e', '1.0')}\n{splat('%r.s', '%r.e')}{SIGNED}",
            f"{splat('%r.e', '%e')}%r.s = {operation.format('V', '%r.e', ONES)}\n{SIGNED}",
        ]
        for operation in ("freeze {} {}", "fmul {} {}, {}", "fneg {} {}", "fneg nsz {} {}")
    ),
]


def generated(generator, groups):
    lines, last = [], "%x"
    for number, group in enumerate(groups):
        lines.append(generator.choice(group).replace("%v", last).replace("%r", f"%t{number}"))
        last = f"%t{number}"
    return "\n".join([*lines, f"ret V {last}"])


def test_one_lane_agrees_with_the_lanes_written_out():
    counts = Counter()
    for seed in range(60):
        generator = random.Random(seed)
        groups = generator.choices(STEPS, k=generator.randint(1, 2))
        source, target = generated(generator, groups), generated(generator, groups)
        if source == target:
            continue
        # With only one lane in range, a pair that the strategy declines is soon done.
        result = check(source, target, "vscale_range(1)", element="f5E2M2", size="vscale x 1")
        by_one_lane = result.ok and result.proof.parts[0].method == "one-element"
        counts[by_one_lane] += 1
        if by_one_lane:
            written_out = check(source, target, element="f5E2M2", size="2")
            assert written_out.verdict == "valid", f"seed {seed}:\n{source}\n\n{target}"
    assert min(counts[True], counts[False]) >= 8, counts
