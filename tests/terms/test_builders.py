"""A builder may simplify, but must mean what the bare primitive means."""

import random

import pytest

from fpsem.terms import bits, logic
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import FALSE, TRUE, SortError, constant, intern, variable
from tests.solve.generate import assert_equivalent

SAME_WIDTH = ("and", "or", "xor", "add", "subtract", "multiply")
SHIFTS = ("shift_left", "shift_right", "signed_shift_right")
RELATIONS = ("equal", "unsigned_less", "signed_less")


def bare_application(rng, pool):
    a = rng.choice(pool)
    b = rng.choice([term for term in pool if term.sort == a.sort])
    lowest = rng.randrange(a.width)
    op, width, args, data = rng.choice(
        [
            *[(op, a.width, (a, b), None) for op in (*SAME_WIDTH, "and", "or", rng.choice(SHIFTS))],
            *[("not", a.width, (a,), None)] * 2,
            *[("if", a.width, (rng.choice([t for t in pool if t.sort == 1]), a, b), None)] * 3,
            (rng.choice(RELATIONS), 1, (a, b), None),
            ("extract", rng.randint(1, a.width - lowest), (a,), lowest),
            (rng.choice(["zero_extend", "sign_extend"]), a.width + 1, (a,), None),
            ("concatenate", a.width + b.width, (a, b), None),
            ("align_payload", rng.randint(1, 4), (a,), None),
        ]
    )
    return intern(op, width, args, data)


def test_simplifications_keep_values():
    simplified = 0
    for seed in range(200):
        rng = random.Random(seed)
        pool = [variable(1, "p"), variable(1, "q"), variable(2, "x"), variable(2, "y")]
        pool += [constant(1, seed), constant(2, seed // 2)]
        for _ in range(30):
            bare = bare_application(rng, pool)
            built = rebuild(intern(bare.op, bare.sort, (), bare.data), bare.args)
            assert_equivalent(logic.equal(bare, built), TRUE)
            simplified += built is not bare
            if built.width <= 4:
                pool.append(built)
    assert simplified > 1000


def test_equal_signs_are_one_term():
    p, q = variable(1, "p"), variable(1, "q")
    assert logic.xor(logic.not_(p), logic.not_(q)) is logic.xor(q, p)
    assert logic.xor(logic.xor(p, q), p) is q
    assert logic.and_(p, logic.not_(p)) is FALSE


def test_halves_join_again():
    x = variable(8, "x")
    assert bits.concatenate(bits.extract(x, 4, 4), bits.extract(x, 0, 4)) is x


def test_widths_must_agree():
    with pytest.raises(SortError):
        bits.add(variable(2, "x"), variable(3, "x"))
    with pytest.raises(SortError):
        bits.extract(variable(2, "x"), 1, 2)
