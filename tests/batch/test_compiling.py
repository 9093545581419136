"""C and C++, by themselves and from a build's compile commands."""

import json

import pytest

import fpsem as api
from tests.cli.commands import fpsem, write
from tests.tools import require

# Its result is a constant, and its callers are elsewhere.
KERNEL = "static float part(void) { return SIZE / 4; }\nfloat kernel(void) { return part(); }\n"


def check(*words):
    tools = "--opt", require("opt"), "--clang", require("clang")
    return fpsem("check", "--json", "--passes=O2", *tools, *words)


@pytest.mark.parametrize(("name", "symbol"), [("k.c", "kernel"), ("k.cpp", "_Z6kernelv")])
@pytest.mark.parametrize("flags", ["-DSIZE=2.0f", "-O0 -g -c '-DSIZE=(1.0f + 1)'"])
def test_a_source_file(tmp_path, name, symbol, flags):
    path = write(tmp_path, KERNEL, name)
    done = check("--cflags", flags, path)
    assert (done.status, done.err, done.verdicts) == (0, "", [(symbol, "valid")])
    assert done.rows[0]["file"] == str(path)


def test_from_python(tmp_path):
    path = write(tmp_path, KERNEL, "k.c")
    (result,) = api.check(path, passes="O2", tool=require("opt"), cflags=["-DSIZE=2.0f"])
    assert result.verdict == "valid"


@pytest.mark.parametrize("text", ["const float table[] = {1, 2};", "/* nothing on this target */"])
def test_a_file_without_functions_does_not_fail_a_build(tmp_path, text):
    write(tmp_path, text, "data.c")
    assert check("--no-cache", tmp_path).status == 2
    write(tmp_path, KERNEL, "k.c")
    done = check("--no-cache", "--cflags=-DSIZE=2", tmp_path)
    assert (done.status, done.verdicts) == (0, [("kernel", "valid")])
    assert "data.c (as IR) defines no function" in done.err


def test_a_pair_in_c(tmp_path):
    path = write(tmp_path, "float src(void) { return 0; } float tgt(void) { return -0.0; }", "p.c")
    done = fpsem("check", "--json", "--clang", require("clang"), path)
    assert done.verdicts == [("src", "invalid")]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [((), "undeclared identifier"), (("--cflags", "'"), "quotation"), (("--clang", "/no"), "/no")],
)
def test_what_goes_wrong_is_one_line(tmp_path, options, complaint):
    done = check(*options, write(tmp_path, KERNEL, "k.c"))
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert complaint in done.err


@pytest.mark.parametrize("given", ["build", "build/compile_commands.json"])
def test_compile_commands(tmp_path, given):
    write(tmp_path, "#define SIZE 2.0f\n", "include/size.h")
    for name in ("a.c", "b.cc"):
        write(tmp_path, f'#include "size.h"\n{KERNEL}', name)
    command = "ccache /no/cc -I../include -MD -MF a.d -Werror -flto -o a.o -c ../a.c"
    words = ["/no/c++", "-I", "../include", "-MMD", "-save-temps", "-c", "../b.cc", "-ob.o"]
    entries = [
        {"directory": str(tmp_path / "build"), "file": "../a.c", "command": command},
        {"directory": ".", "file": str(tmp_path / "b.cc"), "arguments": words},
        {"directory": ".", "file": "start.s", "command": "as start.s"},
    ]
    write(tmp_path, json.dumps(entries), "build/compile_commands.json")
    before = sorted(tmp_path.rglob("*"))
    done = check(tmp_path / given)
    assert (done.status, done.verdicts) == (0, [("kernel", "valid"), ("_Z6kernelv", "valid")])
    assert "start.s is not checked" in done.err
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "text", ["[", "{}", "[]", "[1]", '[{"directory": ".", "file": "a.c", "arguments": [1]}]']
)
def test_bad_compile_commands(tmp_path, text):
    done = check(write(tmp_path, text, "compile_commands.json"))
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "compile_commands.json" in done.err
