"""Many files: the summary, the cache of results and the baseline."""

import json
import shutil

import pytest

import fpsem as api
from fpsem.batch import build
from fpsem.resources import data_folder
from tests.batch.test_pipelines import EXAMPLE
from tests.cli.commands import fpsem, function, right, write, wrong
from tests.tools import require

OPAQUE = function("opaque", "fmul float %x, 1.0").replace(
    "  ret", '  call void asm "", ""()\n  ret'
)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Results go here, while the compiled spec stays where it is."""
    monkeypatch.setattr("fpsem.batch.cache.cache_folder", lambda: str(tmp_path / "cache"))
    return tmp_path / "cache" / "results"


@pytest.fixture
def modules(tmp_path, cache):
    write(tmp_path, function("halve", "fdiv float %x, 2.0") + OPAQUE, "modules/a.ll")
    write(tmp_path, EXAMPLE.read_text(), "modules/deep/b.ll")
    write(tmp_path, function("same"), "modules/c.ll")
    return tmp_path / "modules"


def optimised(*words):
    return fpsem(
        "check",
        "--passes=function(dce,instcombine),cgscc(inline,instcombine)",
        "--opt",
        require("opt"),
        *words,
    )


def cached(done):
    return [row["cached"] for row in done.rows]


def test_the_summary(modules):
    done = optimised("--quiet", "--jobs=2", modules)
    guilty, first, unsupported, cause, total = done.out.splitlines()[-5:]
    assert (guilty, first, unsupported) == ("Guilty passes", "  1  InstCombinePass", "Unsupported")
    assert cause.startswith("  1  inline assembly")
    assert total == "3 pairs checked: 1 valid, 1 invalid, 1 unsupported; 1 function unchanged"
    again = optimised("--quiet", "--jobs=2", modules)
    assert again.out == done.out.replace("unsupported;", "unsupported; 3 from the cache;")
    assert (done.status, again.status) == (1, 1)


def test_files_are_taken_some_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_FILES_AT_A_TIME", 2)
    monkeypatch.setattr(build, "_FILES_FOR_EACH_WORKER", 0)
    for number, text in enumerate([right("0"), "nonsense", wrong("2"), right("3"), right("4")]):
        write(tmp_path, text, f"{number}.ll")
    done = fpsem("check", "--json", tmp_path)
    assert [name for name, _ in done.verdicts] == ["src0", "src2", "src3", "src4"]
    assert (done.status, done.err.count("error:")) == (2, 1)
    (tmp_path / "1.ll").unlink()
    done = fpsem("check", "--json", "--func=src4", tmp_path)
    assert (done.status, done.verdicts) == (0, [("src4", "valid")])


def test_the_cache_turns_on_content_and_options(tmp_path, cache):
    paths = [write(tmp_path, right(), name) for name in ("a.ll", "b.ll")]
    words = "check", "--json", "--cache", "--each", *paths
    assert cached(fpsem(*words)) == [False, False]
    write(tmp_path, wrong(), "b.ll")
    done = fpsem(*words)
    assert (cached(done), done.status) == ([True, False], 1)
    assert cached(fpsem(*words)) == [True, True]
    for option in ("--assume=no-signed-zero", "--policy=nsz=inputs", "--timeout=9", "--no-cache"):
        assert cached(fpsem(*words, option)) == [False, False]


def test_the_cache_turns_on_the_spec(tmp_path):
    from fpsem.batch.cache import ResultCache
    from fpsem.batch.inputs import Selection, load
    from fpsem.studies.tasks import Options

    spec = shutil.copytree(data_folder("spec"), tmp_path / "spec")
    loaded = load(build.Files(str(write(tmp_path, right()))), Selection())
    first, second = (ResultCache(Options(), Selection(), spec).key(loaded) for _ in range(2))
    write(spec, (spec / "policies.yaml").read_text() + "\n", "policies.yaml")
    assert first == second != ResultCache(Options(), Selection(), spec).key(loaded)


def test_the_cache_turns_on_what_the_tool_prints(tmp_path, cache):
    source, output = (write(tmp_path, function("f"), name) for name in ("f.ll", "output"))
    tool = write(tmp_path, f"#!/bin/sh\ncat >/dev/null; cat {output}\n", "tool")
    tool.chmod(0o755)
    assert api.check(source, passes="x", tool=tool, cache=True) == []
    output.write_text(function("f", "fneg float %x"))
    assert api.check(source, passes="x", tool=tool, cache=True)[0].verdict == "invalid"


@pytest.mark.parametrize(
    "spoil", [lambda p: p.chmod(0o666), lambda p: p.write_bytes(p.read_bytes()[:-1])]
)
def test_an_entry_that_is_open_to_others_or_damaged_is_not_used(tmp_path, cache, spoil):
    words = "check", "--json", "--cache", write(tmp_path, right())
    fpsem(*words)
    (entry,) = cache.iterdir()
    spoil(entry)
    assert cached(fpsem(*words)) == [False]
    assert cached(fpsem(*words)) == [True]


def test_an_interrupt_leaves_no_result_under_another_files_key(tmp_path, cache, monkeypatch):
    paths = write(tmp_path, wrong(), "a.ll"), write(tmp_path, right(), "b.ll")
    answered = build.answered

    def only_the_last(*arguments):
        yield [*answered(*arguments)][-1]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(build, "answered", only_the_last)
        assert fpsem("check", "--cache", "--each", *paths).status == 130
    assert fpsem("check", "--cache", "--each", *paths).status == 1


def test_only_new_findings_fail(tmp_path, monkeypatch):
    write(tmp_path, wrong("1") + right("2"), "ir/a.ll")
    words = "check", "--baseline", tmp_path / "known.json", tmp_path / "ir"
    assert fpsem(*words).status == 2
    assert fpsem(*words, "--update-baseline").status == 0
    finding = {"file": "ir/a.ll", "function": "src1", "target_function": "tgt1"}
    assert json.loads((tmp_path / "known.json").read_text()) == {
        "version": 1,
        "findings": [{**finding, "verdict": "invalid", "guilty_pass": ""}],
    }
    write(tmp_path, right("2") + wrong("1"), "ir/a.ll")
    monkeypatch.chdir(tmp_path / "ir")
    done = fpsem("check", "--baseline=../known.json", "a.ll")
    assert (done.status, done.out.count("invalid, known")) == (0, 1)
    write(tmp_path, right("1") + wrong("2"), "ir/a.ll")
    done = fpsem(*words, "--json")
    assert (done.status, [row["known"] for row in done.rows]) == (1, [False, False])
    assert "1 known finding gone" in done.err


def test_an_update_keeps_what_it_did_not_look_at(tmp_path):
    paths = write(tmp_path, wrong("1") + wrong("2"), "a.ll"), write(tmp_path, wrong(), "b.ll")
    path = tmp_path / "known.json"

    def update(*words):
        fpsem("check", "--baseline", path, "--update-baseline", "--each", *words)
        return [finding["function"] for finding in json.loads(path.read_text())["findings"]]

    assert update(*paths) == ["src1", "src2", "src"]
    write(tmp_path, right("1"), "a.ll")
    assert update("--func=src1", paths[0]) == ["src2", "src"]
    assert update(paths[0]) == ["src"]


@pytest.mark.parametrize(
    ("known", "status"),
    [
        ({"verdict": "invalid", "guilty_pass": "InstCombinePass", "note": "reported"}, 0),
        ({"verdict": "invalid", "guilty_pass": "GVNPass"}, 1),
        ({"verdict": "unknown"}, 1),
    ],
)
def test_a_fault_is_new_if_its_verdict_or_its_pass_is(modules, known, status):
    findings = [{"file": "deep/b.ll", "function": "phase", **known}]
    path = write(modules, json.dumps({"version": 1, "findings": findings}), "known.json")
    assert optimised("--baseline", path, modules / "deep" / "b.ll").status == status


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{", "not JSON"),
        ("[]", "not a baseline"),
        ('{"version": 2, "findings": []}', "has version 2"),
        ('{"version": 1, "findings": [{"file": 1}]}', "finding 1"),
    ],
)
def test_a_bad_baseline_is_refused_and_left_alone(tmp_path, text, complaint):
    path = write(tmp_path, text, "known.json")
    done = fpsem("check", "--baseline", path, "--update-baseline", write(tmp_path, wrong()))
    assert (done.status, path.read_text()) == (2, text)
    assert complaint in done.err
