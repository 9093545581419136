"""Counterexamples with pointers. The search may find any, so these ask only what all must have."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import fpsem
from fpsem.cli import main

FILE = Path(__file__).with_name("memory.ll")


@cache
def results():
    return {each.function.removeprefix("src_"): each for each in fpsem.check(FILE, timeout=120)}


def example(name):
    return results()[name].counterexample


def test_each_is_explained_in_full():
    for name, result in results().items():
        assert (result.verdict, result.warnings) == ("invalid", ()), name
        assert result.counterexample.source_allows and result.counterexample.target_gives, name


def test_an_element_is_shown_as_a_float():
    found = example("element")
    assert found.fault == "sign of zero"
    assert [(each.name, each.type, each.value) for each in found.memory] == [
        ("a[1]", "float", "-0.0")
    ]
    assert found.difference == fpsem.Difference(
        "a[1]", "float", "the return", "0.0", "-0.0", "%a + 7"
    )
    assert found.source_allows == ("void (leaves a[1] = 0.0)",)
    assert found.target_gives == ("void (leaves a[1] = -0.0)",)


def test_an_overlap_is_told_with_its_size():
    assert example("packed").overlaps == (fpsem.Overlap("%out", "%in", -4, 4),)
    assert example("packed").inputs[1].value == "%out - 4"
    assert example("global").overlaps == (fpsem.Overlap("@g", "%p", 0, 4),)
    assert example("element").overlaps == ()


def test_what_a_callee_sees_of_a_local():
    difference = example("call").difference
    assert (difference.element, difference.at) == ("l[1]", "call 1, of @use")
    assert (difference.source, difference.target) == ("-0.0", "0.0")
    assert re.fullmatch(r"\d bytes? at %p.*", example("clobbered").environment["call 1 writes"])


def test_a_pointer_in_memory_goes_by_the_name_of_its_load():
    values = {each.name: each.value for each in example("indirect").memory}
    assert values["vector[0]"] == "%data" and values["data[0]"] == "-0.0"


@pytest.mark.parametrize(
    ("name", "promise"),
    [
        ("noalias", "noalias on %p"),
        ("readonly", "readonly on %p"),
        ("writeonly", "writeonly on %p"),
        ("dereferenceable", "dereferenceable(8) on %p"),
        ("captures", "captures(none) on %p"),
        ("memory", "memory(none, argmem: write) on @tgt_memory"),
        ("tbaa", "!tbaa"),
        ("element", ""),
    ],
)
def test_the_broken_promise_is_named(name, promise):
    assert example(name).broken_promise == promise


@pytest.mark.parametrize(
    "name", ["packed", "element", "readonly", "dereferenceable", "global", "pointer"]
)
def test_run_shows_the_fault_on_the_inputs(name):
    arguments = [each.value for each in example(name).inputs]
    source, target = (
        set(map(str, fpsem.run(FILE, arguments, function=f"{side}_{name}", timeout=120).outcomes))
        for side in ("src", "tgt")
    )
    assert not target <= source and not any("undefined" in each for each in source)


def test_the_text_and_the_json(capsys):
    command = ["check", str(FILE), "--func", "src_element", "--timeout", "120"]
    assert main(command) == 1
    text = capsys.readouterr().out
    assert re.search(r"Memory\n +float a\[1\] +-0\.0 +0x80000000\n", text)
    assert "Memory differs at the return, a[1] is 0.0 in the source and -0.0 in the target" in text
    assert main([*command, "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["counterexample"]["difference"]["byte"] == "%a + 7"


def test_a_reduced_pair_keeps_its_globals(capsys):
    assert main(["reduce", str(FILE), "--func", "src_global", "--timeout", "120"]) == 0
    (result,) = fpsem.check(text := capsys.readouterr().out, timeout=120)
    assert result.verdict == "invalid" and "@g = " in text


@pytest.mark.parametrize("command", ["flags", "compare"])
def test_the_other_commands_take_pointers(command, capsys):
    assert main([command, str(FILE), "--func", "src_packed", "--timeout", "120"]) in (0, 1)
    assert "internal error" not in "".join(capsys.readouterr())
