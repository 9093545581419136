"""The rewriting of counters and addresses, against the evaluator on every value of five bits."""

import itertools
import random

from fpsem.checker.strategies.loops.checking.polynomials import Normaliser
from fpsem.checker.strategies.loops.checking.ranges import excluded, unwrapped
from fpsem.terms import bits
from fpsem.terms.evaluate import counted_columns, evaluate_columns
from fpsem.terms.logic import all_of, equal, implies, not_
from fpsem.terms.term import constant, fresh_variable, postorder
from tests.checker.seeds import seeds

WIDTH = 5
VARIABLES = [fresh_variable(WIDTH, name) for name in "ab"]
ROWS = range(1 << 2 * WIDTH)


def always_holds(claim):
    columns = counted_columns(VARIABLES, ROWS)
    return all(evaluate_columns(postorder([claim]), columns, len(ROWS), None)[claim])


def integer(choose, depth):
    number = constant(WIDTH, choose.randrange(1 << WIDTH))
    if not depth:
        return choose.choice([*VARIABLES, number])
    a, b = integer(choose, depth - 1), integer(choose, choose.randrange(depth))
    wide = bits.multiply(bits.sign_extend(a, 2 * WIDTH), bits.zero_extend(b, 2 * WIDTH))
    shifted = bits.shift_right(wide, constant(2 * WIDTH, choose.randrange(2 * WIDTH)))
    return choose.choice(
        [
            *(op(a, b) for op in (bits.add, bits.subtract, bits.multiply)),
            *(op(a, number) for op in (bits.shift_left, bits.unsigned_remainder, bits.multiply)),
            *(bits.extract(each, choose.choice([0, 0, 2]), WIDTH) for each in (wide, shifted)),
            not_(a),
        ]
    )


def test_a_normal_form_has_the_same_values():
    for seed in seeds(60):
        term = integer(random.Random(seed), 3)
        assert always_holds(equal(term, Normaliser()(term))), seed


def test_a_lemma_about_a_range_gives_what_it_says():
    count = 0
    for seed in seeds(40):
        choose, normal = random.Random(seed), Normaliser()
        base = integer(choose, 1)
        sums = [bits.plus(base, choose.randint(-16, 15) >> seed % 3) for _ in range(4)]
        tests = [bits.under(choose.choice([x, not_(x)]), choose.randint(1, 6)) for x in sums]
        tests += [bits.equals(each, 3) for each in sums[:2]]
        extend = choose.choice([bits.sign_extend, bits.zero_extend])
        extensions = [each for x in sums if (each := normal(extend(x, 8))).args]
        options = [*excluded(map(normal, tests), normal), *unwrapped(extensions, normal)]
        for condition, equals in itertools.chain(*options):
            assert always_holds(implies(condition, all_of(map(equal, equals, equals.values())))), (
                seed
            )
            count += 1
    assert count > 40
