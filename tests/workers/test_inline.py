"""A platform without POSIX, imitated by taking away what it lacks."""

import subprocess
import sys

from fpsem.workers.inline import run_inline
from tests.cli.commands import right, write, wrong
from tests.workers.jobs import perform

WITHOUT_POSIX = """
import os, select, signal, sys

del os.fork, os.wait4, select.poll, signal.setitimer, signal.pthread_sigmask, signal.SIGALRM
sys.modules.update(fcntl=None, resource=None)
from fpsem.cli import main

print([main([command, "--timeout=60", sys.argv[1]]) for command in ("check", "compare", "flags")])
"""


def test_the_commands_work_without_processes(tmp_path):
    command = [sys.executable, "-c", WITHOUT_POSIX, write(tmp_path, right("1") + wrong("2"))]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.stderr == ""
    assert "2 pairs checked: 1 valid, 1 invalid" in done.stdout
    assert done.stdout.endswith("[1, 0, 0]\n")


def test_an_exception_is_reported():
    report = run_inline(perform, "raise")
    assert (report.failure, report.detail[:8]) == ("exception", "KeyError")
