"""Runs `fpsem conform` in this process, and makes small implementations for it to test."""

import contextlib
import io
import json
import shlex
import sys
from typing import NamedTuple

from fpsem.cli import main

# An honest implementation of fneg on floats, to which a test adds a vice.
NEGATION = """
import json, os, sys, time
def say(data): print(json.dumps(data), flush=True)
sys.stdin.readline()
say({greeting})
for line in sys.stdin:
    request = json.loads(line)
    (bits,) = request["args"]
    result = bits if bits in ("poison", "undef") else f"{{int(bits, 16) ^ 1 << 31:x}}"
    {vice}
    say({{"id": request["id"], "result": result}})
{last}
"""
FNEG = ("--op", "llvm.fneg", "--type", "float")


class Finished(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def report(self):
        return json.loads(self.output)

    @property
    def run(self):
        (run,) = self.report["runs"]
        return run


def conform(*words):
    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        status = main(["conform", *map(str, words)])
    return Finished(status, output.getvalue(), errors.getvalue())


def negation(folder, vice="pass", greeting=None, last=""):
    """The words that test it."""
    path = folder / "negation.py"
    greeting = greeting or {"protocol": 1, "name": "negation"}
    path.write_text(NEGATION.format(vice=vice, greeting=greeting, last=last), encoding="utf-8")
    return "--command", shlex.join([sys.executable, "-S", str(path)]), *FNEG


def blamed(run):
    return {(group["rule"], group["symptom"]) for group in run["groups"]}
