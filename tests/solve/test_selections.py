import random

from fpsem.deadline import Deadline
from fpsem.solve.selections import distribute_equalities
from fpsem.terms import bits, logic
from fpsem.terms.term import constant, variable
from tests.solve.generate import assert_equivalent


def selection(rng, width, depth):
    kind = rng.randrange(6) if depth else 0
    if kind == 0:
        return rng.choice([variable(width, "p"), constant(width, rng.choice([0, 1, 8, 16, 9]))])
    if kind == 1:
        return logic.or_(selection(rng, width, depth - 1), constant(width, 1 << width - 1))
    if kind < 4:
        return bits.align_payload(selection(rng, rng.choice([2, 4, 5]), depth - 1), width)
    arms = [selection(rng, width, depth - 1) for _ in range(2)]
    return logic.if_(variable(1, rng.choice("ab")), *arms)


def test_distribution_keeps_the_meaning():
    changed = 0
    for seed in range(300):
        rng = random.Random(seed)
        width = rng.choice([4, 5])
        term = logic.equal(selection(rng, width, 5), selection(rng, width, 3))
        distributed = distribute_equalities(term, Deadline(60))
        assert_equivalent(logic.xor(term, distributed), constant(1, 0), limit=600)
        changed += distributed is not term
    assert changed > 100
