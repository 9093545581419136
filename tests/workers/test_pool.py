import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fpsem.workers.pool import map_limited
from tests.workers.jobs import perform

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")
both_ways = pytest.mark.parametrize("fork", [pytest.param(True, marks=linux_only), False])
PARENT = """
import os, signal, time
from fpsem.workers.pool import map_limited

def work(order):
    os.write(2, b"%s %d\\n" % (order.encode(), os.getpid()))
    if order == "wait":
        time.sleep(3600)
    yield order

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    for _, report in map_limited(work, ["wait", "early", "wait"], lambda _: 3600, jobs=2):
        print(report.answer)
except KeyboardInterrupt:
    print("interrupted")
"""


def reports(orders, jobs=1, **options):
    def seconds(order):
        return 0.2 if order == "hang" else 60

    pairs = list(map_limited(perform, orders, seconds, jobs, **options))
    assert [order for order, _ in pairs] == orders
    return [report for _, report in pairs]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@both_ways
def test_workers_are_reused_and_reaped(fork):
    pids = {report.answer for report in reports(["slow", "", "", "", ""], jobs=2, fork=fork)}
    assert len(pids) == 2
    for pid in pids:
        with pytest.raises(ChildProcessError):
            os.waitpid(pid, os.WNOHANG)


@both_ways
def test_a_failure_costs_only_its_item(fork):
    hung, crashed, raised, partial, large = reports(
        ["hang", "crash", "raise", "answer, then crash", "large"], fork=fork
    )
    assert (hung.answer, hung.failure) == (None, "timeout")
    assert crashed.failure == "crash"
    assert "Killed" in crashed.detail
    assert raised.failure == "exception"
    assert raised.detail.startswith("KeyError: 'lost' (jobs.py:")
    assert partial[:3] == ("first", "crash", "exit status 7")
    assert (len(large.answer), large.failure) == (3 << 20, "")


@linux_only
def test_the_memory_limit():
    assert [report.failure for report in reports(["hoard", ""], memory=200 << 20)] == ["memory", ""]


def test_closing_early_ends_the_workers():
    results = map_limited(perform, ["", "hang"], lambda _: 3600, jobs=1)
    pid = next(results)[1].answer
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@linux_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_parent(ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], text=True, **pipes) as parent:
        pids = {int(parent.stderr.readline().split()[1]) for _ in range(3)}
        parent.send_signal(ending)
        out, _ = parent.communicate(timeout=60)
    if ending == signal.SIGINT:
        assert out == "early\ninterrupted\n"
    for _ in range(600):
        if any(map(is_running, pids)):
            time.sleep(0.05)
    assert not any(map(is_running, pids))
