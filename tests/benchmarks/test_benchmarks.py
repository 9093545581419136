"""The benchmarks run, count correctly, and can fail. No time is judged here."""

import importlib
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).parent


def function(name, instruction):
    return f"define float @{name}(float %x) {{\n  %r = {instruction}\n  ret float %r\n}}\n"


HALVED = "fdiv float %x, 2.0"
SCALED = "fmul float %x, 0.5"

# It calls everything right, but for @slow, on which it spins.
FAKE_ALIVE_TV = """#!/bin/sh
case "$*" in *--func=slow*) while :; do :; done;; esac
echo 'Transformation seems to be correct!'
"""


def run(script, *arguments):
    command = [sys.executable, HERE / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    return importlib.import_module


@pytest.mark.parametrize("script", ["cactus.py", "compare.py", "mutants.py", "scaling.py"])
def test_help(script):
    done = run(script, "--help")
    assert (done.returncode, done.stdout[:6]) == (0, "usage:")


def test_compare(tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "two.src.ll").write_text(function("quick", HALVED) + function("slow", HALVED))
    (tmp_path / "two.tgt.ll").write_text(function("quick", SCALED) + function("slow", SCALED))
    (tmp_path / "one.ll").write_text(function("src", HALVED) + function("tgt", "fneg float %x"))
    peer = tmp_path / "alive-tv"
    peer.write_text(FAKE_ALIVE_TV)
    peer.chmod(0o755)
    stem, plot = tmp_path / "results", tmp_path / "plot.svg"
    done = run("compare.py", tmp_path, peer, "--limit=2", "--save", stem, "--plot", plot)
    assert done.returncode == 1, done.stderr
    summary = json.loads(stem.with_suffix(".json").read_text())["summary"]
    assert summary["conflicts"] == ["one @src"]
    assert summary["tools"]["fpsem"]["verdicts"] == {"valid": 2, "invalid": 1}
    assert summary["tools"]["fpsem"]["alone"] == ["two @slow"]
    assert summary["tools"]["Alive2"]["verdicts"] == {"valid": 2, "timeout": 1}
    assert len(stem.with_suffix(".tsv").read_text().splitlines()) == 7
    assert "fpsem: 3 (100.0%)" in plot.read_text()


def test_a_folder_without_pairs(tmp_path):
    assert "holds no pairs" in run("compare.py", tmp_path).stderr


@pytest.fixture
def fold(tmp_path):
    (tmp_path / "fold.ll").write_text(function("src", HALVED) + function("tgt", SCALED))
    return tmp_path


def test_mutants(fold):
    done = run("mutants.py", fold, "--mutants=12", "--inputs=60")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "accepted as valid: 0" in done.stdout
    wrong = next(line for line in done.stdout.splitlines() if line.startswith("known"))
    assert all(kind in wrong for kind in ("added flags", "constants", "operators"))
    assert "operand order" not in wrong  # a product commutes


def test_mutants_catch_a_checker_that_accepts_everything(fold, load, monkeypatch):
    mutants = load("mutants")
    accepted = SimpleNamespace(verdict="valid", message="")
    monkeypatch.setattr(mutants, "run_tasks", lambda tasks, spec, jobs: [accepted] * len(tasks))
    monkeypatch.setattr(mutants, "forget_terms", lambda: None)  # other tests hold terms
    monkeypatch.setattr(sys, "setrecursionlimit", lambda limit: None)
    monkeypatch.setattr(sys, "argv", ["mutants.py", str(fold), "--save", str(fold / "kept")])
    assert mutants.main() == 1
    assert list(fold.glob("kept/valid-*.tgt.ll"))


def test_scaling():
    pytest.importorskip("llvmlite")
    done = run("scaling.py", "--size=1", "--repeat=1", "--type=half")
    assert done.returncode == 0, done.stderr
    for figure in ("start-up, fpsem", "ten times the functions", "10 instructions", "2^16 inputs"):
        assert figure in done.stdout
