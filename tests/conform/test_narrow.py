"""The formats of at most 8 bits are covered whole, and flushed subnormals must be declared."""

import shlex
import sys

import pytest

from fpsem.conform.generator.narrow import NARROW, narrow_questions
from fpsem.numerics.arithmetic import convert
from fpsem.numerics.formats import FLOAT, Rounding
from tests.conform.support import blamed, conform

# Converts between float and f8E5M2, which is the high byte of a half.
E5M2 = """
import json, struct, sys
def say(data): print(json.dumps(data), flush=True)
def value(byte): return struct.unpack("<e", bytes([0, byte]))[0]
def flushed(byte): return byte & 0x80 if {is_faulty} and byte & 0x7c == 0 else byte
sys.stdin.readline()
say({greeting})
for line in sys.stdin:
    request = json.loads(line)
    bits = int(request["args"][0], 16)
    if "with" in request or "float" not in (*request["operands"], request["result"]):
        result = "unsupported"
    elif request["op"] == "arith.extf":
        result = struct.pack(">f", value(flushed(bits))).hex()
    else:
        (x,) = struct.unpack(">f", bits.to_bytes(4, "big"))
        error = lambda byte: (abs(min(value(byte), 65536) - min(abs(x), 1e5)), byte & 1)
        nearest = min(range(0x7d), key=error) | bits >> 24 & 0x80
        result = f"{{flushed(nearest) if x == x else 0x7e:x}}"
    say({{"id": request["id"], "result": result}})
"""


def run_e5m2(folder, is_faulty, *options, **greeting):
    path = folder / "e5m2.py"
    path.write_text(E5M2.format(is_faulty=is_faulty, greeting={"protocol": 1, **greeting}))
    chosen = "--op=arith.extf", "--op=arith.truncf", "--type=f8E5M2", "--seed=1", "--jobs=1"
    command = shlex.join([sys.executable, "-S", str(path)])
    return conform("--command", command, *chosen, *options, "--json")


@pytest.mark.parametrize("format", NARROW, ids=str)
def test_the_quick_level_covers_a_format_whole(format):
    def asked(op, *types):
        questions = narrow_questions(op, is_thorough=False)
        return {value.lanes[0] for form, (value,) in questions if form.signature == ",".join(types)}

    assert asked("arith.extf", format.name, "float") == set(range(1 << format.width))
    inputs = asked("arith.truncf", "float", format.name)

    def narrowed(bits):
        return convert(FLOAT, format, bits, Rounding.NEAREST_EVEN)[0]

    # Wherever the result steps from one value to the next, both floats at the step are asked.
    steps = {(narrowed(x), narrowed(x + 1)) for x in inputs if x + 1 in inputs}
    for low in range(format.largest):
        for is_negative in (False, True):
            assert tuple(format.with_sign(each, is_negative) for each in (low, low + 1)) in steps


def test_a_right_conversion_conforms(tmp_path):
    done = run_e5m2(tmp_path, False)
    assert done.status == 0, done.run["groups"][:1]
    assert done.run["totals"]["passed"] > 1000


def test_zeroed_subnormals_fail(tmp_path):
    done = run_e5m2(tmp_path, True, "--flushes=half")
    assert done.status == 1
    assert all("subnormal" in rule + symptom for rule, symptom in blamed(done.run))


def test_a_declaration_excuses_them_and_passes_none(tmp_path):
    run = run_e5m2(tmp_path, True, flushes=["f8*"]).run
    assert run["ok"]
    # Six subnormals are widened. Each is reached from itself and two floats at its ends; two also
    # from their ties.
    assert run["skipped"]["flushed a subnormal, as declared"] == 6 + 6 * 3 + 2 * 2


def test_a_format_that_does_not_exist():
    done = conform("--impl=libm", "--flushes=flaot")
    assert (done.status, "did you mean 'float'" in done.errors) == (2, True)


def test_ml_dtypes():
    pytest.importorskip("ml_dtypes")
    chosen = "--op=arith.extf", "--op=arith.truncf", "--type=f8E4M3FN", "--type=f4*", "--seed=1"
    done = conform("--impl=ml_dtypes", *chosen, "--json")
    assert done.status == 0, done.run["groups"][:1]
    assert done.run["totals"]["passed"] > 1000


def test_jax():
    pytest.importorskip("jax")
    done = conform("--impl=jax", "--op=stablehlo.multiply", "--seed=1", "--json")
    assert done.status == 0, done.run["groups"][:1]
    assert done.run["totals"]["passed"] > 10
