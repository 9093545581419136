import pytest

from fpsem.deadline import Deadline
from fpsem.solve.normalise import Normaliser
from fpsem.solve.solver import solve
from fpsem.terms import bits, logic
from fpsem.terms.term import constant, variable, variables_of
from tests.solve.generate import Generator, tabulate


def check_against_brute_force(seed):
    """Ask for a value that the term takes seldom, and for one that it never takes."""
    term = Generator(seed).observation(1 + seed % 3)
    if sum(v.width for v in variables_of([term])) > 14:
        return
    _, (values,) = tabulate([term])
    taken = set(values)
    legal = bits.unsigned_less(variable(3, "mode"), constant(3, 5))
    missing = [value for value in range(min(1 << term.width, 256)) if value not in taken]
    for value in [min(taken, key=values.count), *missing[:1], *missing[-1:]]:
        goal = logic.and_(legal, logic.equal(term, constant(term.sort, value)))
        model = solve(Normaliser().lower(goal), Deadline(60))
        assert (model is not None) == (value in taken), (seed, value)
        assert model is None or model.evaluate(goal)


@pytest.mark.parametrize("first", range(0, 100, 50))
def test_random_goals(first):
    for seed in range(first, first + 50):
        check_against_brute_force(seed)
