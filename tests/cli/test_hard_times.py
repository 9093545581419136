"""A full disk, no memory or a poorer platform gives a plain error, and loses nothing."""

import json
import os
import subprocess
import sys

import pytest

from fpsem.workers.pool import map_limited
from tests.cli.commands import fpsem, right, write, wrong
from tests.conform.support import negation


def in_a_process(prelude, *words, **options):
    script = f"{prelude}\nfrom fpsem.cli import program\nprogram()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, "-c", script, *words], text=True, **options)


def with_room_for(size):
    """Python would leave bytecode that is cut short, and break every later import."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return f"import resource, sys; sys.dont_write_bytecode = True; {limit}"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", [["check", "missing.ll"], ["check", "--wrong"], ["nothing"]])
def test_an_error_that_cannot_be_told_is_still_an_error(words):
    with open("/dev/full", "w") as full:
        assert in_a_process("", *words, stderr=full).returncode == 2


def test_known_failures_outlast_a_full_disk(tmp_path):
    text = json.dumps({"version": 1, "failures": {"other": [f"key {n}" for n in range(500)]}})
    path = write(tmp_path, text, "known.json")
    words = ["--known-failures", path, "--update-known-failures"]
    done = in_a_process(with_room_for(1000), "conform", *negation(tmp_path), *words)
    assert (done.returncode, path.read_text()) == (2, text)
    assert f"{path}: File too large" in done.stderr


@pytest.mark.parametrize("name", ["known.json", "plot.svg"])
def test_so_do_a_baseline_and_a_plot(tmp_path, name):
    text, program = (
        '{"version": 1, "findings": []}',
        write(tmp_path, wrong().replace("float", "half")),
    )
    path = write(tmp_path, text, name)
    words = ["check", "--update-baseline", "--baseline"]
    prelude = with_room_for(50)
    if name == "plot.svg":
        pytest.importorskip("flint")
        pytest.importorskip("matplotlib")
        words = ["accuracy", "--range=x=1..2", "--plot"]
        prelude = f"import matplotlib.figure; {prelude}"  # it may write a cache of its fonts
    done = in_a_process(prelude, *words, path, program)
    assert (done.returncode, path.read_text()) == (2, text)
    assert f"{path}: File too large" in done.stderr


LACK_OF_MEMORY = [MemoryError(), ImportError("x.so: failed to map segment from shared object")]


@pytest.mark.parametrize("error", LACK_OF_MEMORY)
def test_running_out_of_memory_is_no_bug(tmp_path, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr("fpsem.syntax.llvm.read", fail)
    done = fpsem("check", write(tmp_path, right()))
    assert (done.status, "out of memory" in done.err, "bug" in done.err) == (2, True, False)


def _raise(error):
    raise error


def test_nor_is_it_in_a_worker():
    reports = map_limited(_raise, LACK_OF_MEMORY, lambda _: 60, fork=True)
    assert [report.failure for _, report in reports] == ["memory"] * 2


def test_every_command_has_help_without_posix_modules():
    prelude = """
import sys
sys.modules.update(fcntl=None, resource=None)
from fpsem.cli import COMMANDS, main
sys.exit(max(main([command, "--help"]) for command in COMMANDS))
"""
    done = in_a_process(prelude)
    assert (done.returncode, done.stderr) == (0, "")
