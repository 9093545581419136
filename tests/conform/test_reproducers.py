"""What is printed to reproduce a failure works when it is pasted into a shell."""

import os
import subprocess
import sys

import pytest

from fpsem.conform import cases, suite
from fpsem.conform.adapters.alive2 import Alive2
from fpsem.conform.adapters.constant_folders import LlvmFold, MlirFold
from fpsem.conform.adapters.libraries import Libm, Numpy
from fpsem.conform.adapters.native import LlvmNative
from fpsem.semantics.load import load_spec
from tests.cli.commands import fpsem, write
from tests.conform.support import conform, negation
from tests.tools import require


def pasted(text, folder):
    """The last line runs only if the shell found the end of each here-document."""
    done = subprocess.run(
        ["sh"], input=f"{text}\necho status $?\n", cwd=folder, capture_output=True, text=True
    )
    assert done.stdout.endswith("status 0\n"), done
    return done.stdout.removesuffix("status 0\n")


def script(folder, name, command):
    """A program that is not on PATH, and whose path needs quoting."""
    path = write(folder, f'#!/bin/sh\nexec {command} "$@"\n', f"my build/{name}")
    path.chmod(0o755)
    return str(path)


def test_as_the_terminal_shows_it(tmp_path):
    output = conform(*negation(tmp_path, "result = bits")).output
    start = output.rindex("\n", 0, output.index("<<'EOF'"))
    shown = output[start : output.index("EOF\n", start) + len("EOF")]
    assert '"result"' in pasted(shown, tmp_path)


@pytest.mark.parametrize("name", ["opt", "mlir-opt", "clang", "numpy", "libm"])
def test_of_each_adapter(tmp_path, name):
    spec = load_spec()
    tool = "" if name in ("numpy", "libm") else script(tmp_path, "mine", require(name))
    implementation = {
        "opt": lambda: LlvmFold(spec, tool),
        "mlir-opt": lambda: MlirFold(spec, tool),
        "clang": lambda: LlvmNative(spec, "-O0", tool),
        "numpy": Numpy,
        "libm": lambda: Libm(spec),
    }[name]()

    def wanted(form):
        is_root = form.op.endswith(".sqrt") and str(form.result) == "float"
        return is_root and not form.flags and implementation.supports(form)

    vectors = suite.read_vectors(suite.committed_folder(), wanted)
    one = next(vector for vector in vectors if list(vector.args) == ["00000000"])
    output = pasted(implementation.reproducer(one), tmp_path)
    assert (tmp_path / "f.o").exists() if name == "clang" else "0." in output


def test_of_a_case(tmp_path, monkeypatch):
    asked = cases.questions(cases.read_cases(), load_spec())
    case, expected = next(each for each in asked if each[1].verdict == "valid")
    folder = os.path.dirname(script(tmp_path, "fpsem", f"{sys.executable} -m fpsem"))
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    assert ": valid" in pasted(cases.reproducer(case, expected), tmp_path)
    alive2 = Alive2(script(tmp_path, "own-tv", "echo"), 1)
    assert pasted(alive2.reproducer(case, expected), tmp_path).endswith("source.ll target.ll\n")


def test_of_a_reduced_pipeline(tmp_path):
    text = """define float @f(float %x, float %y) {
      %d = fdiv float %x, %y
      %n = fneg ninf float %d
      ret float %n
    }"""
    tool = script(tmp_path, "mine", require("opt"))
    reduced = fpsem("reduce", "--passes=instcombine", "--opt", tool, write(tmp_path, text)).out
    write(tmp_path, reduced, "reduced.ll")
    command = reduced.partition("To reproduce:")[2].splitlines()[0]
    assert pasted(command, tmp_path).count("fdiv ninf") == 2
