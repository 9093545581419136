"""The checker, and each strategy alone, against brute force on modules with every feature."""

import re
from collections import Counter

import pytest

from fpsem.checker.decide import STRATEGIES
from fpsem.checker.proofs import Proof, Refutation
from fpsem.checker.strategies.totality import totality
from fpsem.checker.strategies.whole_function import whole_function
from fpsem.errors import UndecidedError, UnsupportedError
from tests.checker import brute_force, modules, padding
from tests.checker.pairs import READINGS, pair_across, prover_for, reading_of
from tests.checker.programs import F
from tests.checker.seeds import IS_LONG, seeds

SECONDS = 1.5 if IS_LONG else 0.5  # `unknown` is counted, never compared
PAIRS = 12
# Of inputs and environments, for a pair that is said to be valid. One float has 34.
CASES = 50 if IS_LONG else 34
FEATURES = {
    "scalars": ["%y", "%z", "select", "i2 %", "undef", "poison"],
    "vectors": ["shufflevector", "insertelement", "extractelement", r"select \D*i1 \S+, <"],
    "branches": ["br i1", "phi", "switch", "unreachable", "(?s)ret .*ret ", "call .*@f"],
    "loops": [r"\.carried", r"\.count, %", r"\.count, 1\nbr"],
    "calls": ["call .*@helper", "call .*@f", "@sink", "declare .*memory", "declare .*willreturn"],
    "attributes": [
        "returned",
        "@test.*nofpclass",
        r"@test.*\) \w",
        "call .*(noundef|nofpclass)",
        "range",
    ],
    "constrained": [
        "round.dynamic",
        "round.[td][oe]",
        "pt.strict",
        "maytrap",
        "ignore",
        "call .*@f",
    ],
    "subnormals": ["preserve-sign", "positive-zero", "@test.*dynamic", "internal.*dynamic"],
}


def answers(pair, seconds=SECONDS, together=None):
    """By the name of each strategy that gives one. It hands what is left to `whole_function`."""

    attempts = {"all": lambda goal, _: prover_for(pair, together or seconds).prove(goal)}
    for strategy in [totality] if brute_force.gains_totality(pair) else STRATEGIES:
        attempts[strategy.__name__] = strategy
    found = {}
    for name, attempt in attempts.items():
        try:
            answer = attempt(pair, prover_for(pair, seconds, [whole_function]))
        except UndecidedError:
            continue
        if isinstance(answer, Proof | Refutation):
            found[name] = answer
    return found


def hold_to_brute_force(pair, seed, counts):
    found = answers(pair)
    verdicts = {name: "valid" if isinstance(a, Proof) else "invalid" for name, a in found.items()}
    assert len(set(verdicts.values())) <= 1, verdicts
    counts.update(f"{name} {verdict}" for name, verdict in verdicts.items())
    counts["unknown"] += "all" not in found
    if "valid" in verdicts.values():
        is_free = seed % 4 > 1
        pair = brute_force.with_free_callees(pair) if is_free else pair
        survey = brute_force.survey(pair, CASES, seed, most_skipped=2)
        assert survey.failure is None, (verdicts, survey.failure)
        counts["cases"] += survey.tried
        counts["surveyed completely"] += survey.is_complete
        return
    for name, answer in found.items():
        try:
            witness = answer.replay.arguments, answer.replay.environment
            assert not brute_force.refines_on(pair, *witness), (name, witness)
            counts["witnesses"] += 1
        except brute_force.TooManyOutcomesError:
            counts["witnesses too large"] += 1


def texts(theme, seed):
    """Every other pair is long, since some strategies take no short one."""
    write = padding.dead_code if seed % 2 else modules.text_of
    return [write(module) for module in modules.generate_pair(theme, seed)]


@pytest.mark.parametrize("theme", modules.THEMES)
def test_each_strategy_agrees_with_brute_force(theme):
    counts = Counter()
    for seed in seeds(PAIRS):
        source, target = texts(theme, seed)
        reading = READINGS[seed % len(READINGS)]
        try:
            hold_to_brute_force(pair_across(source, target, reading_of(reading)), seed, counts)
        except UnsupportedError:
            counts["unsupported"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}, under {reading}:\n{source}\n{target}")
            raise
        counts["pairs"] += 1
    print(theme, dict(counts))
    assert counts["all valid"] and counts["all invalid"]
    assert counts["cases"] >= 30 and counts["witnesses"]


@pytest.mark.parametrize("theme", modules.THEMES)
def test_the_pairs_have_every_feature(theme):
    written = [text for seed in range(PAIRS) for text in texts(theme, seed)]
    found = [each for each in FEATURES[theme] if any(re.search(each, text) for text in written)]
    assert found == FEATURES[theme]


RETURNED = """define {F} @test({F} noundef %x) {{
{padding}
%a = fmul {flags} {F} %x, 0x7FF8000000000000
%r = call {F} @{callee}({F} returned %a)
ret {F} %r
}}
define internal {F} @helper({F} %a) {{
%r = fneg {F} %a
ret {F} %r
}}
"""


@pytest.mark.parametrize("callee", ["helper", "llvm.fabs.f5E2M2"])
def test_no_strategy_takes_a_better_argument_to_keep_the_promise_returned(callee):
    """Poison keeps it, and the NaN that takes its place does not."""
    lines = "\n".join(f"%p{i} = fneg {F} %x" for i in range(padding.LENGTH))
    sides = [RETURNED.format(F=F, padding=lines, flags=f, callee=callee) for f in ("nnan", "")]
    found = answers(pair_across(*sides, reading_of("llvm-22")), 60)
    assert {type(answer) for answer in found.values()} == {Refutation}
