"""Value numbering where the target repeats an op with nsz, or passes a value on with that flag."""

import random
from collections import Counter

import pytest

from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.numbering.strategy import by_numbering
from fpsem.ir.program import UNDEF, Constant
from fpsem.terms.evaluate import Model
from tests.checker import brute_force
from tests.checker.pairs import pair_of, prover_for
from tests.checker.programs import F
from tests.checker.seeds import seeds

ALL = "nnan ninf nsz"
FLAGS = [ALL, ALL, ALL, ALL, "nnan nsz", "nsz", "nnan ninf"]
USERS = [
    "%r = fmul FLAGS F A, B",
    "%r = fadd FLAGS F A, B",
    "%r = fdiv FLAGS F A, B",
    "%r = call FLAGS F @llvm.copysign.F(F A, F B)",
    "%k = fcmp FLAGS olt F A, B; %r = select i1 %k, F %x, F %y",
    "%k = fneg F A; %r = fmul F %k, B",
]
# Each gives %u, which the source takes to be %t.
COPIES = [
    "%u = OP F %x, %y",
    "%u = OP F %y, %x",
    "%u = select nsz i1 %c, F %t, F %t",
    "%u = select FLAGS i1 true, F %t, F %y",
    "%v = OP F %x, %y; %u = select i1 %c, F %t, F %v",
    "%u = fadd nnan F %t, 0.0",
    "br label %on; on:; %u = phi nsz F [ %t, %entry ]",
]
ZERO, MINUS_ZERO, ONE, MINUS_ONE, INFINITY = 0, 16, 4, 20, 12
INPUTS = [
    *((ZERO, ONE), (MINUS_ONE, MINUS_ZERO), (ONE, ONE), (ONE, MINUS_ONE), (ZERO, MINUS_ZERO)),
    *((INFINITY, ZERO), (UNDEF, ZERO)),
]


def text_of(op, copy, user, first="%t", has_memory=False):
    def side(name, lines, other):
        used = user.replace(" A,", f" {first},").replace(" A;", f" {first};")
        body = f"%t = OP F %x, %y; {lines}; {used.replace(' B', f' {other}')}; ret F %r"
        start = "%l = alloca i8; " * has_memory
        return f"define F @{name}(F %x, F %y, i1 noundef %c) {{\nentry:; {start}{body}\n}}\n"

    text = (side("src", "", "%t") + side("tgt", copy, "%u")).replace("OP", op).replace(";", "\n")
    for before, after in ((" F ", f" {F} "), ("(F ", f"({F} "), (".F(", f".{F}(")):
        text = text.replace(before, after)
    return text


def proves(text, policies=None):
    pair = pair_of(text, None, policies)
    return isinstance(by_numbering(pair, prover_for(pair)), Proof)


def is_refuted(text, policies):
    pair = pair_of(text, None, policies)
    types = [each.type for each in pair.source.entry.parameters]
    for values in INPUTS:
        arguments = [Constant(type, (x,)) for type, x in zip(types, (*values, 0), strict=True)]
        try:
            if not brute_force.refines_on(pair, arguments, Model()):
                return True
        except brute_force.TooManyOutcomesError:
            continue
    return False


def test_no_proof_where_the_sign_of_a_zero_gets_out():
    counts = Counter()
    for seed in seeds(24):
        choose = random.Random(seed)
        op = f"{choose.choice(['fmul', 'fadd', 'fsub', 'fdiv'])} {choose.choice(FLAGS)}"
        copy, user = (
            choose.choice(x).replace("FLAGS", choose.choice(FLAGS)) for x in (COPIES, USERS)
        )
        parts = op, copy, user, choose.choice(["%t", "%t", "%y"])
        policies = {"nsz": choose.choice(["both", "inputs"])}
        is_proved = proves(text_of(*parts, has_memory=seed % 2 == 0), policies)
        is_wrong = is_refuted(text_of(*parts), policies)
        assert not (is_proved and is_wrong), (text_of(*parts), policies)
        counts[is_proved, is_wrong] += 1
    print(dict(counts))
    assert counts[True, False] >= 3 and counts[False, True] >= 3


@pytest.mark.parametrize("copy", COPIES[:3])
def test_an_op_with_nsz_takes_no_notice_of_a_copy(copy):
    parts = f"fmul {ALL}", copy
    assert proves(text_of(*parts, USERS[1].replace("FLAGS", ALL), has_memory=True))
    assert not proves(text_of(*parts, USERS[0].replace("FLAGS", "nnan"), has_memory=True))
