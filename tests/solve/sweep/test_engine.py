"""The sweep as an engine: what it proves, what it finds, and when it gives up."""

import sys

import pytest

from fpsem.deadline import Deadline, OutOfTimeError
from fpsem.errors import UndecidedError
from fpsem.numerics import real
from fpsem.numerics.formats import DOUBLE, FLOAT, HALF
from fpsem.solve.engines import Engines
from fpsem.solve.lowering.normalise import Normaliser
from fpsem.solve.sweep import engine
from fpsem.solve.sweep.engine import Sweep
from fpsem.solve.sweep.inputs import Inputs, index_variable
from fpsem.solve.sweep.screen import screen_for
from fpsem.terms import bits, floats
from fpsem.terms.logic import all_of, and_, equal, if_, implies, not_, or_, xor
from fpsem.terms.primitives import fold
from fpsem.terms.rewrite import function, substitute
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import TRUE, constant, variable, variables_of
from tests.solve.generate import SMALL, Generator, tabulate

pytest.importorskip("llvmlite.binding")

EVEN = constant(3, 1)


def swept(formula):
    return Engines(Deadline(600), allowed=["sweep"]).satisfy(formula)


def scrambled(n):
    """A permutation that nothing simplifies."""
    mixed = xor(n, bits.shift_right(n, constant(n.sort, 7)))
    return bits.multiply(mixed, constant(n.sort, 0x9E3779B1))


def needle(n, value):
    return equal(scrambled(n), scrambled(constant(n.sort, value)))


def impossible(n):
    return and_(needle(n, 5), needle(bits.add(n, constant(n.sort, 1)), 5))


def random_goal(seed):
    generator = Generator(seed)
    return all_of([generator.truth(3) for _ in range(3)])


@pytest.mark.parametrize("eliminates", [False, True])
def test_random_goals_agree_with_brute_force(monkeypatch, eliminates):
    if eliminates:
        monkeypatch.setattr(engine, "_CHEAP_BITS", 0)
        monkeypatch.setattr(engine, "_UNSCREENED_BITS", 0)
    answers = []
    for seed in range(400 * eliminates, 400 * eliminates + 90):
        goal = random_goal(seed)
        if 0 < sum(term.width for term in variables_of([goal])) <= 12:
            mode = variable(3, "mode")
            goal = (
                and_(goal, bits.unsigned_less(mode, constant(3, 5)))
                if mode in variables_of([goal])
                else goal
            )
            model = swept(goal)
            assert (model is not None) == any(tabulate([goal])[1][0]), seed
            assert model is None or model.evaluate(goal)
            answers.append(model is None)
    assert min(answers.count(True), answers.count(False)) >= 5


def test_a_goal_implies_its_screen():
    shorter = 0
    for seed in range(40):
        goal = Normaliser().lower(or_(random_goal(seed), random_goal(seed + 1000)))
        if Inputs([goal]).bits <= 32:
            goal = substitute(goal, Inputs([goal]).in_terms_of(index_variable()))
            screen = screen_for(goal, Deadline(600))
            shorter += screen is not TRUE
            assert all(tabulate([implies(goal, screen)], limit=300)[1][0]), seed
    assert shorter >= 5


@pytest.mark.parametrize(
    ("width", "value"),
    [(2, 3), (9, 511), (24, 0), (24, 0xFFFFFF), (26, 0x2ABCDEF), (32, 0x78DDE6C4)],
)
def test_one_input_among_all_is_found(width, value):
    n = variable(width, "n")
    assert swept(needle(n, value)).values[n] == value


def test_the_last_of_two_to_the_32_inputs_is_tried(monkeypatch):
    monkeypatch.setattr(engine, "_SCATTER", -1)
    n = variable(32, "n")
    assert swept(needle(n, 2**32 - 1)).values[n] == 2**32 - 1


def test_a_needle_in_float_arithmetic():
    x, y = variable(HALF, "x"), variable(12, "y")
    product = fold(
        "float_multiply",
        FLOAT,
        (floats.convert(x, FLOAT, EVEN), floats.from_unsigned(y, FLOAT, EVEN), EVEN),
    )
    target = floats.from_unsigned(constant(32, 2039 * 4093), FLOAT, EVEN)
    model = swept(floats.equal(product, target))
    assert (model.values[x], model.values[y]) == (0x67F7, 4093)


def test_no_model_is_a_proof():
    engines = Engines(Deadline(600), allowed=["sweep"])
    assert engines.satisfy(impossible(variable(24, "n"))) is None
    assert list(engines.used) == ["sweep"]


def test_unread_bits_do_not_count():
    n = variable(64, "n")
    model = swept(and_(needle(bits.extract(n, 40, 16), 777), bits.bit(n, 3)))
    assert model.values[n] == 777 << 40 | 8


def test_flags_are_eliminated_and_recovered():
    n = variable(22, "n")
    flags = [variable(1, f"flag{index}") for index in range(20)]
    agree = all_of(equal(flag, bits.bit(n, index)) for index, flag in enumerate(flags))
    model = swept(and_(needle(n, 0x2A5A5), agree))
    assert [model.values[flag] for flag in flags] == [0x2A5A5 >> i & 1 for i in range(20)]
    assert swept(and_(impossible(n), agree)) is None


def test_an_inexact_elimination_never_proves(monkeypatch):
    flags = [variable(1, f"flag{index}") for index in range(20)]

    def one_way(goal, variables, deadline):
        return substitute(goal, dict.fromkeys(variables, constant(1, 0))), False

    monkeypatch.setattr(engine, "eliminate", one_way)
    n = variable(16, "n")
    with pytest.raises(UndecidedError, match="too many choices"):
        swept(if_(all_of(flags), needle(n, 9), impossible(n)))


def test_a_partial_sweep_never_proves():
    sweep = Sweep(impossible(variable(32, "n")), Normaliser().lower)

    class Expiring(Deadline):
        looks = 0

        @property
        def passed(self):
            self.looks += 1
            return self.looks > 10

        def check(self):
            """Only the loop over the inputs runs out of time."""

    with pytest.raises(UndecidedError, match="no time"):
        sweep.run(Expiring(600))
    assert "0% of 2^32" in sweep.note


def test_a_costly_goal_is_swept_in_small_chunks(monkeypatch):
    sizes = []

    def note_size(self, start, end):
        sizes.append(end - start)
        raise UndecidedError("seen")

    monkeypatch.setattr(engine.Kernel, "first_model", note_size)
    n = variable(32, "n")
    long = bits.unsigned_remainder(constant(256, -1), bits.zero_extend(n, 256))
    for goal in (needle(n, 1), equal(long, constant(256, 5))):
        with pytest.raises(UndecidedError, match="seen"):
            swept(goal)
    assert sizes[0] == 1 << 18
    assert sizes[1] <= 1 << 11


def test_a_model_that_the_evaluator_rejects_is_not_given(monkeypatch):
    monkeypatch.setattr(engine.Kernel, "first_model", lambda self, start, end: start)
    with pytest.raises(UndecidedError, match="evaluator rejects"):
        swept(needle(variable(16, "n"), 9))


def test_a_table_by_operands():
    x, y, mode = variable(SMALL, "x"), variable(SMALL, "y"), variable(3, "mode")
    power = fold("real", SMALL, (x, y, mode), "pow")
    for a, b, rounding in ((0x12, 0x0B, 2), (0x0B, 0x12, 3)):
        here = all_of(equal(v, constant(v.sort, k)) for v, k in ((x, a), (y, b), (mode, rounding)))
        right = equal(power, constant(SMALL, real.evaluate("pow", SMALL, (a, b), rounding)[0]))
        assert swept(and_(here, right)) is not None
        assert swept(and_(here, not_(right))) is None


def test_a_table_for_a_wide_format_with_few_inputs():
    n = variable(9, "n")
    sine = fold("real", DOUBLE, (floats.from_unsigned(n, DOUBLE, EVEN), EVEN), "sin")
    small = floats.less(floats.absolute(sine), constant(DOUBLE, DOUBLE.one - (12 << 52)))
    assert swept(and_(small, not_(equal(n, constant(9, 0))))).values[n] == 355


def test_a_table_for_half():
    x = variable(HALF, "x")
    cosine = fold("real", HALF, (x, EVEN), "cos")
    assert swept(floats.less(constant(HALF, HALF.one), cosine)) is None
    is_small = floats.less(floats.absolute(cosine), constant(HALF, 0x1000))  # 2^-11
    in_range = bits.unsigned_less(floats.to_bits(x), constant(16, 0x4000))
    assert swept(and_(is_small, in_range)).values[x] == 0x3E48  # the nearest to π/2


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        (lambda: needle(variable(33, "n"), 1), "too many inputs"),
        (lambda: function(Symbol("function", "f"), 1, (variable(12, "n"),)), "unknown function"),
        (
            lambda: floats.is_zero(fold("real", FLOAT, (variable(FLOAT, "x"), EVEN), "tgamma")),
            "too many values",
        ),
        (lambda: needle(bits.sign_extend(variable(12, "n"), 4096), 1), "too large"),
    ],
)
def test_what_cannot_be_swept(goal, why):
    with pytest.raises(UndecidedError, match=why):
        swept(goal())


@pytest.fixture
def without_llvmlite(monkeypatch):
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    monkeypatch.setitem(sys.modules, "llvmlite.binding", None)


@pytest.mark.usefixtures("without_llvmlite")
def test_without_llvmlite_the_other_engines_decide():
    assert Engines(Deadline(600)).satisfy(impossible(variable(12, "n"))) is None


@pytest.mark.usefixtures("without_llvmlite")
@pytest.mark.parametrize(("width", "is_mentioned"), [(32, True), (33, False)])
def test_without_llvmlite_a_time_out_names_the_extra(monkeypatch, width, is_mentioned):
    def slow(*_):
        raise OutOfTimeError("out of time")

    monkeypatch.setattr(Engines, "_solve", slow)
    with pytest.raises(OutOfTimeError) as caught:
        Engines(Deadline(600), allowed=["sweep", "exact"]).satisfy(impossible(variable(width, "n")))
    assert ("fpsem[sweep]" in caught.value.message) == is_mentioned
