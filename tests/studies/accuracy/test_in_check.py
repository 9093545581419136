"""What `check` gains from the machinery of accuracy."""

import pytest

import fpsem
from fpsem.deadline import Deadline
from fpsem.numerics.formats import FLOAT, Rounding
from fpsem.numerics.text import parse_float
from fpsem.solve.engines import Engines
from fpsem.solve.sweep.engine import Sweep
from fpsem.solve.sweep.inputs import index_variable
from fpsem.solve.sweep.kernel import Kernel, this_processor
from fpsem.solve.sweep.native import directed_call, may_hold
from fpsem.terms import bits, floats
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import all_of, and_, any_of, equal, if_, not_
from fpsem.terms.term import constant, variable


def test_a_report_of_rounding_shows_that_all_of_an_addend_can_be_lost():
    (result,) = fpsem.check(
        """
        define float @src(float %x, float %y) {
          %a = fadd float %x, %y
          %r = fsub float %a, %x
          ret float %r
        }
        define float @tgt(float %x, float %y) {
          ret float %y
        }""",
        assume="finite,no-signed-zero",
        timeout=600,
    )
    example = result.counterexample
    assert (result.verdict, example.fault) == ("invalid", "rounding")
    allowed, given = float(example.source[-1].value), float(example.target_gives[0])
    assert abs(allowed - given) >= abs(given) / 2


@pytest.mark.parametrize("name", ["exp", "log", "sin", "tanh"])
@pytest.mark.parametrize("mode", [Rounding.NEAREST_EVEN, Rounding.DOWNWARD])
def test_a_sweep_agrees_with_the_evaluator_on_a_function_beyond_tables(name, mode, monkeypatch):
    """It must give the exact values, and find the one input that has a given value."""
    monkeypatch.setattr("fpsem.solve.sweep.tables.MAX_INDEX_BITS", 0)
    lower, low = Engines(Deadline(600)).lower, variable(10, "x")

    def value(at):
        x = floats.from_bits(
            bits.plus(bits.multiply(bits.resize(at, 32), constant(32, 8191)), FLOAT.one), FLOAT
        )
        return floats.to_bits(floats.real(name, (x,), floats.rounding_mode(mode)))

    table = constant(32, 0)
    for at in range(0, 1024, 37):
        table = if_(equal(low, constant(10, at)), value(constant(10, at)), table)
    differs = and_(not_(equal(table, constant(32, 0))), not_(equal(value(low), table)))
    sweep = Sweep(lower(differs), lower)
    assert sweep.run(Deadline(600)) is None and name in sweep.premises[0]
    found = Sweep(lower(equal(value(low), value(constant(10, 777)))), lower).run(Deadline(600))
    assert found.values[low] == 777


NEAR_ONE = """
define float @src(float noundef %x) {
  %a = fcmp oge float %x, 1.0
  %b = fcmp ole float %x, 0x3FF0040000000000
  %c = and i1 %a, %b
  %e = call float @llvm.exp.f32(float %x)
  %r = select i1 %c, float %e, float poison
  ret float %r
}
define float @tgt(float noundef %x) {
  %d = fsub float %x, 1.0
  %h = fmul float %d, HALF
  %p = call float @llvm.fma.f32(float %h, float %d, float %d)
  %r = call float @llvm.fma.f32(float %p, float 0x4005BF0A80000000, float 0x4005BF0A80000000)
  ret float %r
}"""


@pytest.mark.parametrize("half, verdict", [("0.5", "valid"), ("0.0", "invalid")])
def test_a_polynomial_within_a_librarys_error(half, verdict):
    (result,) = fpsem.check(NEAR_ONE.replace("HALF", half), policies={"libm": "ulp"}, timeout=600)
    assert result.verdict == verdict
    assert any("C library computes exp" in each for each in result.premises) == result.ok


@pytest.mark.parametrize(
    "name, first",
    [("tanh", 40.0), ("sin", 1e-20), ("exp", -1e4), ("exp", 1e4), ("exp2", 3.0), ("log", 1.0)],
)
def test_where_a_function_is_flat_or_exact_one_of_the_cases_is_its_value(name, first):
    """Else a sweep could pass over a counterexample."""
    index, deadline = index_variable(), Deadline(600)
    x = variable(FLOAT, "x")
    encodings = {x: bits.plus(index, start := parse_float(FLOAT, repr(first)))}
    results = [floats.real(name, (x,), floats.rounding_mode(mode)) for mode in Rounding]
    is_right = any_of(
        all_of(
            [
                equal(floats.to_bits(x), constant(32, at)),
                *(
                    equal(floats.to_bits(each), constant(32, Model({x: at}).evaluate(each)))
                    for each in results
                ),
            ]
        )
        for at in range(start, start + 3)
    )
    call, abilities = directed_call(is_right), this_processor().abilities
    kernel = Kernel(may_hold(is_right, encodings, abilities, deadline, call), deadline)
    assert [kernel.first_model(at, at + 1) for at in range(5)] == [0, 1, 2, None, None]


SATURATED = """
define float @src(float noundef %x) {
  %a = fcmp oge float %x, 32.0
  %b = fcmp ole float %x, 33.0
  %c = and i1 %a, %b
  %e = call float @llvm.tanh.f32(float %x)
  %r = select i1 %c, float %e, float poison
  ret float %r
}
define float @tgt(float noundef %x) {
  %a = fdiv float %x, 0x4040400020000000
  %b = fcmp oeq float %a, 1.0
  %r = select i1 %b, float ONCE, float 1.0
  ret float %r
}"""


@pytest.mark.parametrize("once, verdict", [("0x3FEFFFFFE0000000", "valid"), ("0.5", "invalid")])
def test_a_librarys_error_where_the_function_is_flat(once, verdict):
    (result,) = fpsem.check(SATURATED.replace("ONCE", once), policies={"libm": "ulp"}, timeout=600)
    assert result.verdict == verdict
