"""A large module takes little memory, and `--func` reads only what bears on its functions."""

import gc
import tracemalloc

import pytest

from fpsem.batch import narrowing
from fpsem.batch.narrowing import narrowed
from fpsem.syntax import read_text
from fpsem.syntax.mlir import parser
from tests.cli.commands import fpsem, function, right, write, wrong
from tests.syntax.llvm.samples import structure
from tests.tools import require


def llvm(name, length):
    lines = (f"  %v{n + 1} = fadd nnan ninf float %v{n}, %argument\n" for n in range(length))
    header = f"define float @{name}(float %argument, float %v0) {{\n"
    return f"{header}{''.join(lines)}  ret float %v{length}\n}}\n"


def mlir(name, length):
    lines = (f"  %v{n + 1} = arith.addf %v{n}, %x fastmath<nnan> : f32\n" for n in range(length))
    header = f"func.func @{name}(%x: f32, %v0: f32) -> f32 {{\n"
    return f"{header}{''.join(lines)}  return %v{length} : f32\n}}\n"


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(narrowing, "_WORTH_NARROWING", 0)
    monkeypatch.setattr(parser, "_PARSED_AT_ONCE", 0)


@pytest.mark.parametrize("make", [llvm, mlir])
def test_reading_takes_at_most_twenty_times_the_size(make):
    text = "".join(make(f"f{number}", 25) for number in range(80))
    read_text(make("warm", 25))
    gc.collect()
    tracemalloc.start()
    try:
        read_text(text)
        assert tracemalloc.get_traced_memory()[1] < 20 * len(text)
    finally:
        tracemalloc.stop()


def test_a_body_that_waits_reads_as_one_that_does_not(monkeypatch):
    unknown = 'func.func @g() {\n  my.op {a = "}"} [ // }\n ]\n  return\n}\n'
    text = f"module {{\n{unknown}{mlir('f', 3)}}}\n// -----\n{mlir('f', 1)}"
    late = read_text(text).functions
    monkeypatch.setattr(parser, "_PARSED_AT_ONCE", len(text))
    early = read_text(text).functions
    assert list(late) == ["g", "f", "f#2"]
    assert str(late["g"].unsupported) == str(early["g"].unsupported) != "None"
    assert all(structure(late[name]) == structure(early[name]) for name in ("f", "f#2"))


BROKEN = function("other", "fadd float %x, %nowhere")


def test_the_other_functions_are_not_read(tmp_path):
    path = write(tmp_path, BROKEN + right("1") + wrong("2"))
    done = fpsem("check", "--json", "--func=tgt2", path)
    assert (done.verdicts, done.rows[0]["line"]) == ([("src2", "invalid")], 12)
    assert fpsem("check", "--src-fn=src1", "--tgt-fn=tgt1", path).status == 0
    assert fpsem("check", "--func=src1", path, path).status == 0


def test_nor_after_the_passes(tmp_path):
    text = function("f", "fmul float %x, 1.0") + function("g", "fdiv float %x, 1.0")
    words = ["--passes=instcombine", "--opt", require("opt"), "--json", "--func=g"]
    done = fpsem("check", *words, write(tmp_path, text))
    assert (done.verdicts, done.err) == ([("g", "valid")], "")


def test_two_files_without_a_common_name_are_still_an_error(tmp_path):
    source = write(tmp_path, function("f") + function("g"), "a.ll")
    assert fpsem("check", "--func=f", source, write(tmp_path, function("h"))).status == 2


def using(name, symbol="", linkage=""):
    use = f"  call void @use(ptr {symbol})\n" if symbol else ""
    return f"define {linkage} void @{name}() {{\n{use}  ret void ; @unrelated\n}}\n"


def test_every_use_of_what_is_internal_is_kept():
    text = "".join(
        [
            "declare void @use(ptr)\n@table = global ptr @listed\n",
            "@link = global ptr @state\n@state = internal global float 0.0\n",
            *(using("f", "@helper"), using("helper", "@link", "internal")),
            *(using("takes", '@"helper"'), using("writes", "@state"), using("calls", "@f")),
            *(using("listed", "@needed"), using("needed"), using("unrelated")),
        ]
    )
    kept = read_text(narrowed(text, ["f"])).definitions()
    assert list(kept) == ["f", "helper", "takes", "writes", "listed", "needed"]


@pytest.mark.parametrize(
    "odd",
    [
        "define void @g() { ret void }\n",
        "define void @g()\n{\n  ret void\n}\n",
        "define void @g() {\n  ret void }\n",
        f"/*\n{using('g')}*/\n",
    ],
)
def test_an_odd_layout_is_left_whole(odd):
    text = using("f") + using("h") + odd + using("i")
    assert narrowed(text, ["f"]) == text
