"""No outside program outlives fpsem or its own limits, and nor do its children."""

import os
import signal
import subprocess
import sys

import pytest

from fpsem.tools import ToolError, run_tool
from tests.cli.commands import right, write


@pytest.fixture
def wrapper(tmp_path):
    """A script whose child hangs with a pipe open, so that the pipe ends when the child does."""
    os.mkfifo(tmp_path / "pipe")
    path = write(
        tmp_path, f"#!/bin/sh\n(echo up; sleep 100; echo alive) > {tmp_path}/pipe\n", "tool"
    )
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("command", "number"),
    [
        ("check", signal.SIGKILL),
        *((command, signal.SIGTERM) for command in ("check", "build", "conform", "accuracy")),
    ],
)
def test_a_hung_tool_ends_with_fpsem(tmp_path, wrapper, command, number):
    passes = ["--passes=instcombine", "--opt", wrapper, write(tmp_path, right())]
    words = {
        "build": ["check", "--jobs=2", *passes, "missing.ll"],  # here a worker runs the tool
        "conform": ["conform", "--command", wrapper, "--op=llvm.fneg", "--type=float"],
    }.get(command, [command, *passes])
    with (
        subprocess.Popen([sys.executable, "-m", "fpsem", *words]) as process,
        open(tmp_path / "pipe") as pipe,
    ):
        assert pipe.readline() == "up\n"
        process.send_signal(number)
        assert (process.wait(), pipe.read()) == (-number, "")


def test_a_wrappers_child_ends_at_the_time_out(tmp_path, wrapper):
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        with pytest.raises(ToolError, match="did not finish"):
            run_tool([str(wrapper)], timeout=0.5)
        os.set_blocking(pipe.fileno(), True)
        assert "alive" not in pipe.read()


def test_output_has_a_limit():
    with pytest.raises(ToolError, match="printed more than 64 MiB"):
        run_tool(["yes"])


def test_endless_complaints_are_cut_short():
    with pytest.raises(ToolError, match="status 1: error;"):
        run_tool(["sh", "-c", "yes error | head -c 5000000 >&2; exit 1"])


def test_large_input_is_passed_on_or_ignored():
    text = "line\n" * 200_000
    assert (run_tool(["cat"], text), run_tool(["true"], text)) == (text, "")
