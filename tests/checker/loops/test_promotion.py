"""Locals that become values, against the machine on generated functions."""

import random

import pytest

from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.whole_function import whole_function
from fpsem.syntax.llvm.promotion import promoted
from tests.checker.loops.alone import goal_across
from tests.checker.pairs import prover_for
from tests.checker.seeds import seeds

BLOCKS = 4


def program(seed):
    """Branches go forwards or, once, back. A few statements keep a local from being a value."""
    choose, lines = random.Random(seed), []

    def statement(name):
        a, b = choose.sample(["%a", "%b", "%c"], 2)
        load = f"{name} = load i16, ptr {a}"
        usual = [
            f"store i16 {choose.choice(['%x', '7', 'poison'])}, ptr {a}",
            f"{load}\nstore i16 {name}, ptr {b}",
            f"{load}\n{name}.n = xor i16 {name}, 5\nstore i16 {name}.n, ptr {b}",
            f"{load}\nstore i16 {name}, ptr %p",
        ]
        odd = [
            f"store i8 1, ptr {a}",
            f"store i16 1, ptr {a}, align 8",
            f"{name} = load i16, ptr %p\nstore i16 {name}, ptr {a}",
            f"{load}, !noundef !{{}}",
            "call void @llvm.lifetime.end.p0(ptr %c)",
            "call void @llvm.lifetime.start.p0(ptr %c)",
        ]
        return choose.choice(usual * 6 + odd)

    for block in range(BLOCKS):
        lines += [f"b{block}:", *(statement(f"%v{block}.{n}") for n in range(choose.randint(1, 2)))]
        lines.append(
            f"br i1 %f{block % 2}, label %b{block + 1}, label %b{choose.randint(block + 1, BLOCKS)}"
        )
    return "\n".join(
        [
            "define i16 @test(ptr noalias %p, i16 %x, i1 noundef %f0, i1 noundef %f1) {\nentry:",
            *(f"%{name} = alloca i16, align 2" for name in "abc"),
            "call void @llvm.lifetime.start.p0(ptr %c)",
            *(f"store i16 %x, ptr %{name}" for name in "abc"),
            "br label %again\nagain:\n%first = phi i1 [true, %entry], [false, %b4]\nbr label %b0",
            *lines,
            "b4:\nbr i1 %first, label %again, label %exit\nexit:",
            "%r = load i16, ptr %a\nret i16 %r\n}",
        ]
    )


def test_the_meaning_stays_the_same():
    gone = 0
    for seed in seeds(8):
        goal = goal_across(program(seed), program(seed))
        entry = promoted(goal.target.entry)
        gone += 3 - sum(step.op == "llvm.alloca" for step in entry.instructions())
        new = goal.target._replace(entry=entry, functions={entry.name: entry})
        there = goal._replace(target=new)
        back = goal._replace(source=new._replace(is_target=False))
        for each in (there, back):
            assert isinstance(whole_function(each, prover_for(each)), Proof), program(seed)
    assert gone > 8


SUM = """
define float @test(ptr %p, i64 noundef %n) {{
entry:
  %sum = alloca float
  %i = alloca i64
  store float {}, ptr %sum
  store i64 0, ptr %i
  br label %loop
loop:
  %k = load i64, ptr %i
  %at = getelementptr inbounds float, ptr %p, i64 %k
  %x = load float, ptr %at
  %s = load float, ptr %sum
  %t = fadd float %s, %x
  store float %t, ptr %sum
  %next = add i64 %k, 1
  store i64 %next, ptr %i
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = load float, ptr %sum
  ret float %r
}}
"""


def test_dead_code_may_store_a_value_before_it_loads_it():
    dead = """dead:
      store i64 %v, ptr %i
      %v = load i64, ptr %i
      %w = add i64 %v, 1
      br label %loop
    exit:"""
    text = SUM.format("0.0").replace("exit:", dead)
    entry = promoted(goal_across(text, text).source.entry)
    assert all(step.op != "llvm.alloca" for step in entry.instructions())


@pytest.mark.parametrize(("start", "is_right"), [("0.0", True), ("-0.0", False)])
def test_a_loop_over_locals_is_decided(start, is_right):
    goal = goal_across(SUM.format("0.0"), SUM.format(start))
    answer = prover_for(goal).prove(goal)
    assert isinstance(answer, Proof) == is_right
    assert (
        answer.method == "promotion"
        if is_right
        else answer.replay.source.machine.executor.program is goal.source
    )
