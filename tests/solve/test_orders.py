import random

from fpsem.deadline import Deadline
from fpsem.solve.orders import with_places
from fpsem.terms import bits, logic
from fpsem.terms.term import constant, variable, variables_of
from tests.solve.generate import tabulate

VALUES = [variable(2, "x"), variable(2, "y"), bits.negate(variable(2, "x")), constant(2, 2)]


def selection(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(VALUES)
    return logic.if_(comparison(rng, depth - 1), *[selection(rng, depth - 1) for _ in range(2)])


def comparison(rng, depth):
    compare = rng.choice([bits.unsigned_less, bits.unsigned_less, logic.equal])
    return compare(selection(rng, depth), selection(rng, depth))


def test_places_exist_for_exactly_the_models():
    changed = 0
    for seed in range(25):
        formula = comparison(random.Random(seed), 3)
        placed = with_places(formula, Deadline(60), narrowest=2)
        rows = list(zip(*tabulate([*VALUES[:2], formula, placed])[1], strict=True))
        assert {row[:2] for row in rows if row[2]} == {row[:2] for row in rows if row[3]}
        changed += len(variables_of([placed])) > 2
    assert changed > 10
