"""A function may be known by an alias, on either side."""

import pytest

from tests.batch.test_modules import optimised, versions
from tests.cli.commands import fpsem, function, write

DOUBLE, SQUARE = "fadd float %x, %x", "fmul float %x, %x"
BOTH = function("f", DOUBLE) + function("h", SQUARE)


def alias(name, target, linkage=""):
    return f"@{name} = {linkage} alias float (float), ptr @{target}\n"


def pairs(done):
    return [(row["function"], row["target_function"], row["verdict"]) for row in done.rows]


@pytest.mark.parametrize(("target", "verdict"), [("f", "valid"), ("h", "invalid")])
def test_a_function_that_becomes_an_alias(tmp_path, target, verdict):
    done = versions(tmp_path, BOTH + function("g", DOUBLE), BOTH + alias("g", target))
    assert (done.err, pairs(done)[-1]) == ("", ("g", target, verdict))


@pytest.mark.parametrize("options", [[], ["--func=g"]])
def test_an_alias_that_is_redirected(tmp_path, options):
    done = versions(tmp_path, BOTH + alias("g", "f"), BOTH + alias("g", "h"), *options)
    assert (done.status, pairs(done)[-1]) == (1, ("f", "h", "invalid"))


def test_an_alias_that_is_lost(tmp_path):
    assert "has lost @g" in versions(tmp_path, BOTH + alias("g", "f"), BOTH).err


def test_an_internal_function_takes_the_name_of_its_alias(tmp_path):
    text = function("f", DOUBLE).replace("define", "define internal")
    text += alias("g", "f", "dso_local")
    done = optimised(tmp_path, text, "globalopt")
    assert (done.status, done.err, pairs(done)) == (0, "", [("f", "g", "valid")])


def test_an_alias_names_a_function_to_check_or_to_run(tmp_path):
    path = write(tmp_path, BOTH + alias("src", "f") + alias("tgt", "h"))
    assert pairs(fpsem("check", "--json", path)) == [("f", "h", "invalid")]
    assert fpsem("check", path, "--src-fn=src", "--tgt-fn=f").status == 0
    assert "9.0" in fpsem("run", path, "--func=tgt", "3").out
