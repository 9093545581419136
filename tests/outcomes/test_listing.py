"""Outcomes are folded without gaining or losing a value."""

import random

import pytest

from fpsem.deadline import Deadline
from fpsem.ir.literals import parse_type, parse_value
from fpsem.outcomes.lane_sets import LaneSet, classes, everything, merged, pieces, size
from fpsem.outcomes.listing import outcomes_of
from fpsem.outcomes.membership import allows
from fpsem.outcomes.reachable import joined, reachable
from fpsem.solve.engines import Engines
from fpsem.terms.bits import unsigned_less
from fpsem.terms.logic import or_
from fpsem.terms.term import constant, variable
from tests.machine.support import binary, finished, function, lines
from tests.outcomes.exact import exact_outcomes

TYPES = ["f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f4E2M1FN", "f9E2M6", "i1", "i7"]


@pytest.mark.parametrize("name", TYPES)
def test_classes_and_pieces_are_partitions(name):
    type, generator = parse_type(name), random.Random(name)
    whole = everything(type)
    spans = [span for ranges in classes(type).values() for span in ranges]
    assert (joined(spans), size(spans)) == (whole, size(whole))
    for density in (0.1, 0.5, 0.9) * 5:
        ranges = joined((v, v) for v in range(size(whole)) if generator.random() < density)
        spans = [span for piece in pieces(type, LaneSet(ranges)) for span in piece.ranges]
        assert (joined(spans), size(spans)) == (ranges, size(ranges))


def test_merging_rows_keeps_the_combinations():
    generator = random.Random(0)
    for _ in range(30):
        rows = {tuple(generator.randrange(3) for _ in range(3)) for _ in range(15)}
        folded = merged(tuple(LaneSet(((v, v),)) for v in row) for row in sorted(rows))
        members = [
            [[v for low, high in lane.ranges for v in range(low, high + 1)] for lane in row]
            for row in folded
        ]
        assert {(a, b, c) for x, y, z in members for a in x for b in y for c in z} == rows
        assert len(folded) < len(rows)


def test_values_that_sampling_cannot_find():
    x, engines = variable(64, "x"), Engines(Deadline(600))
    rare = or_(unsigned_less(x, constant(64, 300)), unsigned_less(constant(64, -3), x))
    expected = {*range(300), (1 << 64) - 2, (1 << 64) - 1}
    assert reachable(engines, rare, [x]) == {(value,) for value in expected}
    assert reachable(engines, rare, [x], limit=301) is None


@pytest.mark.parametrize(
    ("arguments", "policies", "expected"),
    [
        ((1.5, 2), {}, ["3.5"]),
        (("nan(0x5)", 1), {}, ["NaN, either sign, payload 0 or 0x5"]),
        (
            ("snan(0x5)", "nan(0x7)"),
            {},
            ["NaN, either sign, payload 0, 0x5 or 0x7", "signalling NaN, either sign, payload 0x5"],
        ),
        (("nan", 1), {"nan_result": "any", "snan": "ieee"}, ["NaN, either sign, any payload"]),
        (("snan", 1), {"snan": "ub"}, ["undefined behaviour (snan.ub at line 2)"]),
        (("snan", 1), {"snan": "undef"}, ["undef"]),
        (("poison", 1), {}, ["poison"]),
    ],
)
def test_sums(arguments, policies, expected):
    assert lines(binary("fadd", "float"), *arguments, **policies) == expected


def test_varying_and_chosen_once_are_told_apart():
    body = "%r = select i1 undef, i8 1, i8 5; ret i8 %r"
    assert lines(function("i8", body)) == [f"{v} (may differ at each use)" for v in (1, 5)]
    body = "%u = select i1 undef, i8 1, i8 5; %r = freeze i8 %u; ret i8 %r"
    assert lines(function("i8", body)) == ["1", "5"]
    assert lines(function("double", "%r = freeze double undef; ret double %r")) == ["any double"]


def test_the_longest_list_is_exact_and_the_next_is_by_class():
    (outcome,) = outcomes_of(*finished(binary("and", "i32"), "undef", 0xFFFF))
    assert (outcome.text, outcome.count, outcome.exact) == ("0 to 65535", 1 << 16, True)
    assert exact_outcomes(*finished(binary("and", "i32"), "undef", 0x1FFFF)) is None
    (outcome,) = outcomes_of(*finished(binary("or", "i32"), "undef", -0x7FFFFFFF))
    assert outcome.text.startswith("negative values, such as -")
    assert (outcome.count, outcome.exact) == (None, False)


def test_each_class_has_a_witness_that_occurs():
    machine, states = finished(binary("fadd", "float"), "undef", 1)
    outcomes = outcomes_of(machine, states)
    type = parse_type("float")
    witnesses = [parse_value(type, outcome.witness) for outcome in outcomes]
    assert all(allows(machine, states, witness) for witness in witnesses)
    reached = {
        name
        for name, ranges in classes(type).items()
        for witness in witnesses
        if any(low <= witness.lanes[0] <= high for low, high in ranges)
    }
    missing = {"negative zero", "negative subnormal", "positive subnormal"}
    assert set(classes(type)) - reached == missing


def test_independent_lanes_are_folded_one_by_one():
    (outcome,) = outcomes_of(*finished(binary("fmul nsz", "<40 x half>"), 0, 1))
    assert (outcome.text, outcome.count) == ("<(-0.0 | 0.0) in each of 40 lanes>", 1 << 40)
    assert lines(binary("fadd", "<3 x half>"), "1, nan, poison", 1) == [
        "<2.0, (NaN, either sign, payload 0), poison>"
    ]


@pytest.mark.parametrize(
    ("type", "expected"),
    [
        ("i1", ["<false, false>", "<true, true>"]),
        ("i32", ["<any i32, any i32>, perhaps not in every combination"]),
    ],
)
def test_tied_lanes_are_not_shown_as_independent(type, expected):
    vector = f"<2 x {type}>"
    body = (
        f"%x = freeze {type} undef; %a = insertelement {vector} poison, {type} %x, i8 0;"
        f"%b = insertelement {vector} %a, {type} %x, i8 1; ret {vector} %b"
    )
    assert lines(function(vector, body)) == expected


def test_calls_are_shown():
    text = "declare i8 @g(float)\n" + function("i8", "%r = call i8 @g(float 1.0); ret i8 %r")
    after = "(after @g(1.0); depends on the result of call 1)"
    assert lines(text) == [
        *(f"{value} {after}" for value in ("any i8", "poison", "undef")),
        "never returns (after @g(1.0))",
    ]


def test_the_environment_and_status_flags_are_shown():
    body = (
        "%r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, "
        'metadata !"round.dynamic", metadata !"fpexcept.strict"); ret float %r'
    )
    assert lines(function("float", body, attributes="strictfp")) == [
        "0.33333334 (raises inexact; when rounding = nearest-even or upward or nearest-away)",
        "0.3333333 (raises inexact; when rounding = toward-zero or downward)",
    ]


def test_an_unknown_libm_is_named():
    body = "%r = call half @llvm.sin.f16(half 1.0); %b = fcmp olt half %r, 0.0; ret i1 %b"
    assert lines(function("i1", body), libm="unknown", libm_promises="none") == [
        f"{value} (depends on the unknown function sin)" for value in ("true", "false")
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("ret i8 undef", True),
        ("%r = add i8 undef, 7; ret i8 %r", True),
        ("%r = mul i8 undef, 2; ret i8 %r", False),
        ("%r = freeze i8 undef; ret i8 %r", False),
        ("%k = freeze i8 undef; %r = mul i8 undef, %k; ret i8 %r", True),
        ("%k = freeze i8 undef; %r = and i8 undef, 127; %s = add i8 %r, %k; ret i8 %s", False),
    ],
)
def test_undef_needs_one_execution_that_reaches_everything(body, expected):
    undef = parse_value(parse_type("i8"), "undef")
    assert allows(*finished(function("i8", body)), undef) is expected
