"""Dask, on a cluster of our own on loopback. It has its own process, since it leaves threads."""

import importlib.util
import os
import re
import subprocess
import sys

import pytest

from tests.cli.commands import fpsem, right, write, wrong
from tests.cli.studies import DIVISION, edited_spec

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("distributed"), reason="needs Dask")
ONLY_LOOPBACK = """
import sys

def guard(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise SystemExit(f"{event} to {arguments[1]}")

sys.addaudithook(guard)
"""
OPTIONS = """
    n_workers=1, threads_per_worker=2, processes=False, host="127.0.0.1", protocol="tcp://",
    dashboard_address=None, worker_dashboard_address="127.0.0.1:0",
    scheduler_kwargs=dict(dashboard_address="127.0.0.1:0", dashboard=False),
"""
CLUSTER = f"""{ONLY_LOOPBACK}
from distributed import LocalCluster

with LocalCluster({OPTIONS}) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""
CLIENT = f"""{ONLY_LOOPBACK}
from fpsem.cli import main
from fpsem.workers.cluster import map_on_cluster
from tests.workers.jobs import perform

address, *words = sys.argv[1:]
limit = lambda order: 0.2 if order == "hang" else 60
results = map_on_cluster(perform, ["hang", "crash", "large"], limit, address)
print([report.failure for _, report in results])
for command in ("check", "compare"):
    print(main([command, "--timeout=60", "--scheduler", address, *words]))
"""


def test_the_same_limits_and_verdicts_on_a_cluster(tmp_path, pytestconfig):
    # Only under the edited spec is the third pair right, and the nodes are not told its folder.
    path = write(tmp_path, right("1") + wrong("2") + DIVISION)
    words = ["--spec", edited_spec(tmp_path), path]
    options = {"text": True, "cwd": pytestconfig.rootpath, "stdout": subprocess.PIPE}
    options["env"] = dict(os.environ)  # without the COLUMNS that readline exports
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER], stdin=subprocess.PIPE, **options
    ) as node:
        address = node.stdout.readline().strip()
        done = subprocess.run(
            [sys.executable, "-c", CLIENT, address, *words], timeout=180, **options
        )
    local = [fpsem(command, *words) for command in ("check", "compare")]
    expected = "".join(f"{each.out}{each.status}\n" for each in local)
    assert _without_hints(done.stdout) == "['timeout', 'crash', '']\n" + _without_hints(expected)
    assert "@src_division => @tgt_division: valid" in done.stdout
    assert "newly allows 1" in done.stdout


DESERTED = f"""{ONLY_LOOPBACK}
import time
from distributed import LocalCluster
from fpsem.errors import InputError
from fpsem.workers import cluster
from tests.workers.jobs import perform

def orders(local):
    yield "slow"
    local.scale(0)
    while local.scheduler.workers:
        time.sleep(0.01)
    yield "slow"

cluster._LOOK_SECONDS = cluster._REJOIN_SECONDS = 0.1
with LocalCluster({OPTIONS}) as local:
    try:
        list(cluster.map_on_cluster(perform, orders(local), lambda _: 60, local.scheduler_address))
    except InputError as error:
        print(error)
"""


def test_a_cluster_that_loses_its_last_worker_is_given_up(pytestconfig):
    command = [sys.executable, "-c", DESERTED]
    done = subprocess.run(
        command, timeout=180, text=True, capture_output=True, cwd=pytestconfig.rootpath
    )
    assert "has no worker; waiting" in done.stderr
    assert "has no worker; start one" in done.stdout


def _without_hints(text):
    """Whether one is found in time depends on the machine."""
    return re.sub(r" *hint: .*\n", "", text)


def test_without_dask_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = fpsem("check", "--scheduler", "tcp://127.0.0.1:0", write(tmp_path, right()))
    assert done.status == 2
    assert "fpsem[cluster]" in done.err
