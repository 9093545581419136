"""Every rule about memory is reached: by an op's example, or here, if it needs a whole program."""

import pytest

import fpsem
from fpsem.conform.generator.questions import has_vectors
from fpsem.semantics.load import load_spec
from fpsem.spec.examples import examples_of
from fpsem.terms.logic import and_
from tests.spec.harness import run_example

COPY = "%v = load i64, ptr %p\nstore i64 %v, ptr %q"
LOCAL = "%a = alloca float\ncall void @llvm.lifetime.start.p0(ptr %a)\nstore float 1.0, ptr %a\n"
LOAD_A = "%v = load float, ptr %a\nstore float %v, ptr %q"
COMPARE = "%c = icmp {}\n%v = uitofp i1 %c to float\nstore float %v, ptr %q"
LEFT = "void (leaves %q = float[{}])"
UB = "undefined behaviour"
PURE = """
@constant = constant float 1.0
define void @takes(ptr writable dereferenceable(4) %p) {
ret void
}
declare float @sqrtf(float)
define void @pure() memory(none) {
%r = call float @sqrtf(float -1.0)
ret void
}"""
# By rule: the attributes of %p, the body, the policies, and the one outcome.
PROGRAMS = {
    "load.aliased": ("noalias", "store float 1.0, ptr %q\n%v = load float, ptr %p", {}, UB),
    "store.aliased": ("noalias", "%v = load float, ptr %p\nstore float 1.0, ptr %q", {}, UB),
    "store.forbidden": ("readonly", "store float 1.0, ptr %p", {}, UB),
    "load.invariant-local": (
        "",
        f"{LOCAL}%v = load float, ptr %a, !invariant.load !{{}}",
        {},
        "leaves",
    ),
    "writable.constant": ("", "call void @takes(ptr @constant)", {}, "leaves"),
    "load.forbidden": ("readnone", "%v = load float, ptr %p", {}, UB),
    "set_errno.undefined": ("", "call void @pure()", {"errno": "observed"}, UB),
    "load.bytewise": ("", COPY, {}, LEFT.format("poison, 2.0")),
    "load.spreads": ("", COPY, {"copied-poison": "spreads"}, LEFT.format("poison, poison")),
    "lifetime.start.marks": ("", LOCAL + LOAD_A, {}, LEFT.format("1.0, 2.0")),
    "lifetime.end.marks": (
        "",
        f"{LOCAL}call void @llvm.lifetime.end.p0(ptr %a)\n{LOAD_A}",
        {},
        LEFT.format("poison, 2.0"),
    ),
    "icmp.pointers.one-block": (
        "",
        "%a = alloca float\n%b = getelementptr i8, ptr %a, i64 4\n"
        + COMPARE.format("ult ptr %a, %b"),
        {},
        LEFT.format("1.0, 2.0"),
    ),
    "icmp.pointers.two-blocks": (
        "",
        "%a = alloca float\n" + COMPARE.format("eq ptr %a, %p"),
        {},
        LEFT.format("0.0, 2.0"),
    ),
}
GAINED = {
    "icmp.pointers.promised": "icmp eq ptr %p, %q",
    "ptrtoint.promised": "ptrtoint ptr %p to i1",
}
# The family's other member stores a float. This one stores an int, which is never 80 bits wide.
UNREACHABLE = {"c.frexp.x87"}
NOT_BY_EXAMPLES = {*PROGRAMS, *GAINED, *UNREACHABLE}


@pytest.mark.parametrize("rule", PROGRAMS)
def test_a_rule_that_needs_a_program(rule):
    attributes, body, policies, outcome = PROGRAMS[rule]
    text = f"define void @f(ptr %q, ptr {attributes} %p) {{\n{body}\nret void\n}}{PURE}"
    result = fpsem.run(
        text, ["float[poison, 2]", "%q"], function="f", policies=policies, trace=True, timeout=120
    )
    (found,) = result.outcomes
    assert str(found).startswith(outcome)
    steps = (step for each in result.trace for step in each.steps)
    assert rule in str(found) or any(rule in step.rules for step in steps)


@pytest.mark.parametrize("rule", GAINED)
def test_to_look_at_an_address_under_a_gained_promise_is_not_modelled(rule):
    source = f"define i1 @f(ptr %p, ptr %q) {{\n%r = {GAINED[rule]}\nret i1 %r\n}}"
    target = source.replace("(ptr %p", "(ptr captures(none) %p")
    assert fpsem.check(source, target, timeout=120)[0].verdict == "unknown"


def test_every_other_rule_is_reached_by_an_example():
    spec = load_spec()
    rules, reached = set(), set()
    for op in (op for op in spec.ops.values() if not has_vectors(spec, op)):
        rules |= {rule.id for rule in (*op.before, *op.rules)}
        for machine, states in (run_example(spec, each) for each in examples_of(op)):
            reached |= {
                rule.id
                for state in states
                for step in state.trace()
                for rule, when in step.fired
                if machine.engines.satisfy(and_(state.condition, when)) is not None
            }
    assert rules - reached == NOT_BY_EXAMPLES
