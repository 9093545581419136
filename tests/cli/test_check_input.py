"""Input as people have it, and how its functions are paired."""

import io
import subprocess
import sys

import pytest

from tests.cli.commands import fpsem, function, right, write, wrong
from tests.tools import require

WRONG = wrong()
DEBUG_INFO = WRONG.replace("0.0\n", "0.0, !dbg !3\n") + "!3 = !DILocation(line: 1, scope: !4)\n"
FORMS = {
    "crlf": WRONG.replace("\n", "\r\n"),
    "byte-order mark": WRONG.encode("utf-8-sig"),
    "utf-16": WRONG.replace("\n", "\r\n").encode("utf-16"),
    "tabs": WRONG.replace(" ", "\t"),
    "non-breaking spaces": WRONG.replace(" ", "\xa0"),
    "markdown": f"Is this right?\n\n```llvm\n{WRONG}```\nThanks!\n",
    "names": WRONG.replace("%x", '%"größe x"').replace("@src", '@"src"'),
    "lit": f"; RUN: opt -S < %s | FileCheck %s\n; CHECK-LABEL: @src(\n{WRONG}",
    "debug info": DEBUG_INFO,
    "undeclared": WRONG.replace("fadd float %x, 0.0", "call float @llvm.fabs.f32(float %x)"),
}
MLIR = "func.func @f(%x: f32) -> f32 {\n  return %x : f32\n}\n"


def check(*words):
    return fpsem("check", "--json", *words)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_verdict(tmp_path, form):
    assert check(write(tmp_path, FORMS[form])).verdicts == [("src", "invalid")]


def test_no_extension_and_standard_input(tmp_path, monkeypatch):
    assert check(write(tmp_path, WRONG, "fold")).verdicts == [("src", "invalid")]
    monkeypatch.setattr(sys, "stdin", io.StringIO(WRONG))
    assert [(row["file"], row["verdict"]) for row in check("-").rows] == [("<stdin>", "invalid")]
    assert "only once" in check("-", "-").err


def test_bitcode(tmp_path):
    bitcode = tmp_path / "fold.bc"
    subprocess.run([require("llvm-as"), write(tmp_path, WRONG), "-o", bitcode], check=True)
    assert check(bitcode).verdicts == [("src", "invalid")]


def test_an_error_shows_its_line_and_column(tmp_path):
    path = write(tmp_path, function("src", "fadd float %x, %y") + function("tgt"))
    done = check(path)
    heading, line, caret = done.err.splitlines()
    assert heading.startswith(f"{path}:2:")
    assert " error: " in heading
    assert line == "  %r = fadd float %x, %y"
    assert caret.index("^") == int(heading.split(":")[2]) - 1
    assert done.status == 2


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (function("src1") + function("tgt1", type="double"), "but @tgt1 has (double) -> double"),
        (function("src1") + function("tgtl"), "@src1 has no @tgt1 to go with it; did you mean"),
        (function("tgt1"), "@tgt1 has no @src1"),
        (
            function("src1", "call float @llvm.fabs.f32(float %x, float %x)") + function("tgt1"),
            "fabs",
        ),
    ],
)
def test_a_bad_pair_is_an_error_and_the_rest_still_run(tmp_path, bad, complaint):
    done = check(write(tmp_path, bad + right("2")))
    assert (done.status, done.verdicts) == (2, [("src2", "valid")])
    assert complaint in done.err


def test_a_helper_is_not_taken_for_half_a_pair(tmp_path):
    caller = function("src", "call float @src_helper(float %x)")
    done = check(write(tmp_path, function("src_helper") + caller + function("tgt")))
    assert (done.status, done.verdicts) == (0, [("src", "valid")])


def test_finding_no_pair_is_an_error(tmp_path):
    done = check(write(tmp_path, function("f")))
    assert done.status == 2
    assert "has no @src and @tgt" in done.err


def test_two_files_pair_by_name(tmp_path):
    first = write(tmp_path, function("f") + function("gone") + function("g"), "a.ll")
    second = write(tmp_path, function("g", "fneg float %x") + function("f"), "b.ll")
    done = check(first, second)
    assert done.verdicts == [("f", "valid"), ("g", "invalid")]
    assert "@gone is not checked" in done.err
    assert check("--func", "@g", first, second).verdicts == [("g", "invalid")]
    assert check("--src-fn=g", "--tgt-fn=f", first, second).verdicts == [("g", "valid")]


def test_a_misspelt_function_in_the_second_file_is_an_error(tmp_path):
    first = write(tmp_path, function("f") + function("halve"), "a.ll")
    done = check(first, write(tmp_path, function("f") + function("havle"), "b.ll"))
    assert done.status == 2
    assert "did you mean 'havle'" in done.err


def test_lone_functions_pair_across_names_and_languages(tmp_path):
    done = check(write(tmp_path, MLIR, "a.mlir"), write(tmp_path, function("lowered"), "b.ll"))
    assert done.verdicts == [("f", "valid")]


def test_two_files_with_pairs_of_their_own(tmp_path):
    files = write(tmp_path, WRONG, "a.ll"), write(tmp_path, WRONG, "b.ll")
    assert "--each" in check(*files).err
    assert check("--each", *files).verdicts == [("src", "invalid")] * 2


def test_a_folder(tmp_path):
    write(tmp_path, WRONG, "a.ll")
    write(tmp_path, MLIR, "deep/b.src.mlir")
    write(tmp_path, function("f"), "deep/b.tgt.ll")
    write(tmp_path, "not a program", "README.md")
    write(tmp_path, "config.name = 'x'", "lit.cfg.py")
    write(tmp_path, "junk", ".git/c.ll")
    done = check(tmp_path)
    assert (done.status, done.verdicts) == (1, [("src", "invalid"), ("f", "valid")])
    assert f"{tmp_path / 'a.ll'}:1: @src" in fpsem("check", tmp_path).out
    write(tmp_path, function("f"), "alone.src.ll")
    assert "alone.tgt.ll" in check(tmp_path).err
    (tmp_path / "empty").mkdir()
    assert check(tmp_path / "empty").status == 2


def test_an_unreadable_file_does_not_stop_the_others(tmp_path):
    files = write(tmp_path, right(), "a.ll"), tmp_path / "no.ll", write(tmp_path, WRONG, "c.ll")
    done = check(*files)
    assert (done.status, done.verdicts) == (2, [("src", "valid"), ("src", "invalid")])
    assert "cannot read" in done.err


def test_bidirectional(tmp_path):
    path = write(tmp_path, function("src") + function("tgt", "freeze float %x"))
    assert check("--bidirectional", path).verdicts == [("src", "valid"), ("tgt", "invalid")]


def test_control_characters_do_not_reach_the_terminal(tmp_path):
    text = wrong("\x1b]0;\x07").replace("@src\x1b]0;\x07", '@"src\x1b]0;\x07"')
    text = text.replace("@tgt\x1b]0;\x07", '@"tgt\x1b]0;\x07"').replace("%x", '%"\x08\x9b"')
    done = fpsem("check", write(tmp_path, text + function('"src_\\0A\\1B"')))
    assert "invalid" in done.out
    assert "error" in done.err
    assert (done.out + done.err).replace("\n", "").isprintable()
