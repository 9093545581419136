"""A rewrite of a value that may be undef, held to every pick from a set of two."""

import itertools
from fractions import Fraction

import pytest

from fpsem.checker.strategies.licences.checking.steps import RefusedError
from tests.checker.strategies.licences.pairs import goal_of, lines_of, text_of
from tests.checker.strategies.licences.test_checker import EVERYTHING, replayed, whole_step

# The forms in a family are equal over the reals.
FAMILIES = [
    ["(x + y) * (x + z) - y * z", "x * (x + y + z)", "x * x + x * (y + z)", "x * (x + y) + x * z"],
    ["(x * x) * y + x * z", "x * (x * y + z)", "x * z + (x * y) * x"],
    ["(x + x) * y + (x * 2) * z", "(x * 2) * y + (x + x) * z", "(x + x) * (y + z)"],
    ["(x + y) + (x + z)", "(x + x) + (y + z)", "x * 2 + (y + z)"],
    ["x * y + x * z + x * w", "x * (y + z) + x * w", "x * y + x * (z + w)"],
]


def results(formula):
    """Each use of x picks anew."""
    first, *pieces = formula.split("x")
    names = {"y": Fraction(7), "z": Fraction(101), "w": Fraction(1009)}
    return {
        eval(first + "".join(map(str.__add__, picks, pieces)), dict(names))
        for picks in itertools.product("35", repeat=len(pieces))
    }


def is_accepted(source, target):
    text = text_of(lines_of(source, EVERYTHING), lines_of(target))
    goal = goal_of(text.replace("noundef %x", "%x"))
    try:
        replayed(goal, whole_step(goal))
    except RefusedError:
        return False
    return True


@pytest.mark.parametrize("family", FAMILIES)
def test_the_old_region_can_make_the_picks_of_the_new(family):
    pairs = itertools.permutations(family, 2)
    wrong = [(source, target) for source, target in pairs if results(target) - results(source)]
    assert wrong
    assert not [each for each in wrong if is_accepted(*each)]


@pytest.mark.parametrize(
    ("source", "target"),
    [("(x * x) * y + x * z", "x * (x * y + z)"), ("(x + y) + (x + z)", "(x + x) + (y + z)")],
)
def test_uses_may_meet_anew(source, target):
    assert is_accepted(source, target)
