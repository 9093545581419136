import pytest

from fpsem.explain.citations import link_of
from fpsem.hunt.pipelines import passes_of, shorter
from tests.cli.commands import fpsem, right, write
from tests.cli.studies import pair
from tests.tools import require

VECTORS = "<2 x half> noundef %x, <2 x half> noundef %y"
AROUND = "%a = fdiv <2 x half> %m, %y; call void @use(<2 x half> %a); {};"
AROUND += "%r = fmul <2 x half> %b, %y; %r"
# One right rewrite, and then a wrong one, among shared instructions.
TWO_FOLDS = "declare void @use(<2 x half>)\n" + pair(
    "%m = fmul <2 x half> %y, %x;" + AROUND.format("%b = fadd <2 x half> %a, zeroinitializer"),
    "%m = fmul <2 x half> %x, %y;" + AROUND.format("%b = fsub <2 x half> %a, zeroinitializer"),
    parameters=VECTORS,
    type="<2 x half>",
)


def ops(text):
    return [line.split()[2] for line in text.splitlines() if line.startswith("  %")]


def test_a_pair_shrinks_to_the_wrong_rewrite(tmp_path):
    [row] = fpsem("reduce", "--json", write(tmp_path, TWO_FOLDS)).rows
    assert ops(row["text"]) == ["fadd", "fsub"]
    assert "x half" not in row["text"] and "@use" not in row["text"]
    assert (row["result"]["counterexample"]["fault"], row["finished"]) == ("sign of zero", True)


@pytest.mark.parametrize("form", [(), ("--markdown",)])
def test_check_reads_what_is_printed(tmp_path, form):
    text = pair("%r = fadd float %x, 0.0; %r", "%x")
    finished = fpsem("reduce", write(tmp_path, text), "--policy=nsz=inputs", *form)
    assert finished.status == 0
    assert "fpsem check --policy=nsz=inputs reduced.ll" in finished.out
    assert ("LangRef.html#fadd-instruction)" in finished.out) == bool(form)
    again = fpsem("check", "--json", write(tmp_path, finished.out, "comment.txt"))
    assert again.verdicts == [("src", "invalid")]


def test_the_source_keeps_its_flags(tmp_path):
    text = pair("%r = fmul nnan float %x, 0.0; %r", "0.0")
    assert "fmul nnan" in fpsem("reduce", write(tmp_path, text)).out


def test_a_right_pair_is_not_reduced(tmp_path):
    finished = fpsem("reduce", write(tmp_path, right()))
    assert (finished.status, finished.out) == (1, "")


def test_a_pipeline_shrinks_to_one_pass(tmp_path):
    require("opt")
    text = """define float @f(float %x, float %y) {
      %a = fadd float %x, %y
      %d = fdiv float %a, %y
      %n = fneg ninf float %d
      ret float %n
    }"""
    passes = "--passes=function(early-cse,instcombine),gvn"
    [row] = fpsem("reduce", "--json", passes, write(tmp_path, text)).rows
    assert row["tool"].endswith("-passes=instcombine")
    assert ops(row["text"]) == ["fdiv", "fneg", "fneg", "fdiv"]


def test_each_pass_keeps_its_adaptors():
    passes = passes_of("a,function<x;y>(b<1,2>,loop(c,d))", "llvm", [])
    assert passes == ["a", "function<x;y>(b<1,2>)", *(f"function<x;y>(loop({n}))" for n in "cd")]
    assert list(shorter(passes))[-1] == ["a", "b", "c", "d"]


def test_links():
    assert link_of("LangRef 22, 'llvm.minnum.*' Intrinsic").endswith("#llvm-minnum-intrinsic")
    assert link_of("IEEE 754-2019, 9.2") is None


def test_a_guard_stays_and_the_comment_has_the_witness_of_the_test(tmp_path):
    body = "%z = fcmp oeq half %x, 0.0; br i1 %z, label %a, label %b; a:; ret half 0.0; b:;"
    body += "%r = frem {} half 2.0, %x; %r"
    text = pair(body.format(""), body.format("nnan"), parameters="half %x", type="half")
    out = fpsem("reduce", "--markdown", write(tmp_path, text)).out
    assert out.startswith("The rewrite of `@src` is wrong at `%x` = nan (more poison).")
    assert "fcmp oeq half %x" in out
