"""Runs the command line in this process, and writes small inputs for it."""

import contextlib
import io
import json
from typing import NamedTuple

from fpsem.cli import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def verdicts(self):
        return [(row["function"], row["verdict"]) for row in self.rows]


def fpsem(*words):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return Finished(status, out.getvalue(), err.getvalue())


def function(name, operation=None, type="float"):
    """A function of %x that returns the operation's result, or else %x."""
    body = f"  %r = {operation}\n  ret {type} %r" if operation else f"  ret {type} %x"
    return f"define {type} @{name}({type} %x) {{\n{body}\n}}\n"


def right(suffix=""):
    return function(f"src{suffix}", "select i1 true, float %x, float 1.0") + function(
        f"tgt{suffix}"
    )


def wrong(suffix=""):
    return function(f"src{suffix}", "fadd float %x, 0.0") + function(f"tgt{suffix}")


def unsupported(suffix=""):
    return function(f"src{suffix}", "va_arg ptr null, float") + function(f"tgt{suffix}")


def write(folder, text, name="input.ll"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path
