"""A sweep and a proof, each alone, against brute force on generated programs."""

import math
import random

import pytest

import fpsem
from fpsem.studies.accuracy import bounding, exhaustive, study
from tests.checker.seeds import seeds
from tests.studies.accuracy.programs import generated, range_of, worst_error

SLACK = 1e-30  # the brute force's own error


def ask(seed):
    source, target, inputs = generated(seed)
    generator = random.Random(-seed)
    metric = generator.choice(["ulp", "ulp", "abs", "rel"])
    against = "source" if source != target and generator.random() < 0.5 else "reals"
    text = source.text("src") + target.text("tgt")
    ranges = {f"v{at}": range_of(source.format, each) for at, each in enumerate(inputs)}
    print(seed, text, ranges, metric, against)
    (result,) = fpsem.accuracy(text, ranges=ranges, metric=metric, against=against, timeout=600)
    return result, *worst_error(source, target, inputs, metric, against)


@pytest.fixture
def only_proofs(monkeypatch):
    """With next to no search, so that no witness covers for the bound."""
    monkeypatch.setattr(study, "MOST_INPUTS", 0)
    monkeypatch.setattr(study, "_MOST_ROWS", 0)
    monkeypatch.setattr(study, "_FEWEST_ROWS", 4)


def test_a_proved_bound_is_never_too_small(only_proofs, monkeypatch):
    compared = 0
    for seed in seeds(48):
        monkeypatch.setattr(bounding, "_WORK", [0, 300, 3000][seed % 3])
        result, truth, is_complete = ask(seed)
        if truth is not None and result.bound is not None:
            assert result.bound >= truth - SLACK
            compared += 1
        if truth is not None and result.bound is None:
            assert "no bound was proved" in result.message
        if is_complete and result.worst is not None:
            assert result.worst <= (truth or 0) * (1 + 1e-12) + SLACK
    print(f"{compared} bounds were compared")
    assert compared >= 24


def test_a_sweep_finds_the_worst_error(monkeypatch):
    monkeypatch.setattr(exhaustive, "_BLOCKS", 1)
    monkeypatch.setattr(study, "_MOST_ROWS", 0)
    monkeypatch.setattr(bounding, "_WORK", 0)
    compared = 0
    for seed in seeds(16):
        monkeypatch.setattr(exhaustive, "_FEW", 0 if seed % 4 else math.inf)
        result, truth, is_complete = ask(seed)
        if truth is not None and result.bound is not None:
            assert result.bound >= truth - SLACK
        if is_complete:
            assert result.exhaustive
            assert result.worst == (truth and pytest.approx(truth, rel=1e-12, abs=SLACK))
            compared += 1
    print(f"{compared} worst errors were compared")
    assert compared >= 8
