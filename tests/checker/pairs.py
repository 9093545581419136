"""Builds pairs from text, and decides them in this process."""

from functools import cache

from fpsem.checker.decide import STRATEGIES
from fpsem.checker.goals import Settings
from fpsem.checker.pair import make_pair
from fpsem.checker.proofs import Proof
from fpsem.checker.prove import Prover, engines_for
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.semantics.load import load_spec
from fpsem.spec.reading import Reading
from fpsem.syntax import read_text

PROFILES = ["llvm-22", "llvm-2018", "llvm-19", "llvm-trunk", "alive2", "opt-22"]
OTHER_READINGS = ["flag-violation=undef", "snan=ieee", "snan=undef", "snan=ub", "nan-result=sparc"]
# For generated tests to take in turn. The length is prime, so it keeps step with no other list.
READINGS = [*PROFILES[:-1], *OTHER_READINGS, "pure-call=varies", "fdiv-zero=ub"]
READINGS += [*["llvm-22"] * 4, PROFILES[-1]]


def pair_of(text, profile=None, policies=None, **settings):
    module = read_text(text, "pair.ll")
    sides = [(module, module.functions[name]) for name in ("src", "tgt")]
    return make_pair(Reading(load_spec(), profile, policies), *sides, Settings(**settings))


def pair_across(source, target, reading):
    """@test of one module against @test of another, so that declarations may differ too."""
    modules = read_text(source, "source.ll"), read_text(target, "target.ll")
    return make_pair(reading, *((each, each.functions["test"]) for each in modules), Settings())


@cache
def reading_of(name):
    """A profile, or the default one with another reading of a policy, as in "snan=ub"."""
    if "=" in name:
        return Reading(load_spec(), None, dict([name.split("=")]))
    return Reading(load_spec(), name)


def work(seconds):
    """A deadline in processor time, so that a busy machine decides as much as an idle one."""
    return Deadline(seconds + 600).within(seconds)


def prover_for(pair, seconds=120, strategies=STRATEGIES):
    return Prover(strategies, engines_for(pair.reading, work(seconds)))


def verdict_of(pair, seconds=120, allowed=None, strategies=STRATEGIES):
    """By refinement alone. `allowed` restricts the engines."""
    prover = prover_for(pair, seconds, strategies)
    prover.engines.allowed = allowed or prover.engines.allowed
    try:
        return "valid" if isinstance(prover.prove(pair), Proof) else "invalid"
    except UndecidedError:
        return "unknown"
