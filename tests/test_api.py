"""The public API."""

import json
import pickle
import threading

import attrs
import pytest

import fpsem
from tests.cli import commands
from tests.cli.commands import function, right, write, wrong


def verdicts(*arguments, **options):
    return [result.verdict for result in fpsem.check(*arguments, **options)]


def test_every_public_name_exists():
    assert [getattr(fpsem, name).__name__ for name in fpsem.__all__] == fpsem.__all__
    assert not hasattr(fpsem, "no_such_name")


def test_text_paths_and_folders(tmp_path):
    first, second = write(tmp_path, right(), "a.ll"), write(tmp_path, wrong(), "b.ll")
    assert verdicts(right().replace("\n", " ")) == verdicts(str(first)) == ["valid"]
    assert verdicts(tmp_path) == verdicts([first, second]) == ["valid", "invalid"]
    negation = write(tmp_path, function("f", "fneg float %x"), "c.ll")
    assert verdicts(function("f"), negation) == ["invalid"]


def test_results_are_frozen_and_match_the_command_line(tmp_path):
    path = write(tmp_path, wrong())
    (result,) = fpsem.check(path)
    assert not result.ok
    assert result.counterexample.fault == "sign of zero"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        result.verdict = "valid"
    (row,) = commands.fpsem("check", "--json", path).rows
    assert result.to_json() == json.loads(json.dumps(result.to_json()))
    assert result.to_json() | {"seconds": 0} == row | {"seconds": 0}


def test_options_reach_the_checker():
    text = function("src", "freeze float %x") + function("tgt")
    assert verdicts(text, bidirectional=True) == ["invalid", "valid"]
    assert verdicts(text, undef_inputs=False, poison_inputs=False) == ["valid"]
    assert verdicts(right("1") + wrong("2"), functions="src2") == ["invalid"]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["no-such-file.ll"], {}),
        ([function("f")], {}),
        ([function("src") + function("tgt", type="half")], {}),
        ([right()], {"policies": {"nsz": "sometimes"}}),
        ([right()], {"timeout": 0}),
        ([right()], {"jobs": 0}),
        ([right(), right()], {"passes": "dce"}),
        ([42], {}),
        ([[]], {}),
        ([right(), 42], {}),
    ],
)
def test_bad_input_raises(arguments, options):
    with pytest.raises(fpsem.InputError):
        fpsem.check(*arguments, **options)


def test_live_tvm_expressions():
    def node(kind, **fields):
        return type(kind, (), {"dtype": "float32", **fields})()

    x = node("Var", name="x")
    for divisor, verdict in ((4.0, "valid"), (3.0, "invalid")):
        quotient = node("Div", a=x, b=node("FloatImm", value=divisor))
        product = node("Mul", a=x, b=node("FloatImm", value=1 / divisor))
        assert verdicts(quotient, product) == [verdict]


def test_from_a_thread_where_workers_cannot_be_forked():
    found = []
    thread = threading.Thread(target=lambda: found.extend(verdicts(wrong(), timeout=60)))
    thread.start()
    thread.join()
    assert found == ["invalid"]


def test_arguments_mean_what_the_options_do():
    (result,) = fpsem.check(wrong(), assume="finite,no-signed-zero")
    assert (result.verdict, result.assumed) == ("valid", ("finite", "no-signed-zero"))
    with pytest.raises(fpsem.InputError, match="with passes"):
        fpsem.check(right(), tool="opt")
    with pytest.raises(fpsem.InputError, match="mapping"):
        fpsem.check(right(), policies="nsz=inputs")


def test_results_survive_pickling():
    results = fpsem.check(wrong())[0], fpsem.run(wrong(), ["snan"], trace=True)
    assert pickle.loads(pickle.dumps(results)) == results
