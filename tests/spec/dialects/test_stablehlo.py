"""StableHLO's elementwise ops, in both forms, against what compilers lower them to."""

import pytest

from fpsem.errors import InputError
from fpsem.syntax import read_text
from tests.spec.dialects.support import check, mlir, verdict

PARAMETERS = "%x: !F, %y: !F, %s: !S, %c: !B, %i: !I, %j: !I, %u: !U, %v: !U"
TYPES = {"F": "f16", "B": "i1", "I": "i8", "U": "ui8", "W": "f32"}
TYPES = {name: f"tensor<2x{type}>" for name, type in TYPES.items()} | {"S": "tensor<f16>"}
GENERIC_LESS = (
    '"stablehlo.compare"(%x, %y) <{comparison_direction = #stablehlo<comparison_direction LT>, '
    "compare_type = #stablehlo<comparison_type FLOAT>}> : (!F, !F) -> !B"
)
UNSIGNED = "\n".join(
    f"%{new} = stablehlo.bitcast_convert %{old} : (!U) -> !I" for new, old in ("au", "bv")
)


def function(type, text):
    *lines, last = text.split("\n")
    return mlir(PARAMETERS, f"!{type}", *lines, f"%r = {last}", "%r", **TYPES)


@pytest.mark.parametrize(
    ("type", "source", "target"),
    [
        ("F", "stablehlo.add %x, %y : !F", "arith.addf %x, %y : !F"),
        ("F", '"stablehlo.divide"(%x, %y) : (!F, !F) -> !F', "arith.divf %x, %y : !F"),
        ("F", "stablehlo.maximum %x, %y : !F", "arith.maximumf %x, %y : !F"),
        ("F", "stablehlo.rsqrt %x : !F", "math.rsqrt %x : !F"),
        ("F", "chlo.square %x : !F -> !F", "arith.mulf %x, %x : !F"),
        ("F", "chlo.erf %x : !F -> !F", "math.erf %x : !F"),
        ("F", "stablehlo.select %c, %x, %y : !B, !F", "arith.select %c, %x, %y : !B, !F"),
        ("F", "stablehlo.convert %x : !F", "stablehlo.optimization_barrier %x : !F"),
        ("F", "stablehlo.convert %c : (!B) -> !F", "arith.uitofp %c : !B to !F"),
        ("F", "stablehlo.convert %i : (!I) -> !F", "arith.sitofp %i : !I to !F"),
        ("F", "stablehlo.convert %u : (!U) -> !F", f"{UNSIGNED}\narith.uitofp %a : !I to !F"),
        ("W", "stablehlo.convert %x : (!F) -> !W", "arith.extf %x : !F to !W"),
        ("B", "stablehlo.compare LT, %x, %y, FLOAT : (!F, !F) -> !B", GENERIC_LESS),
        ("B", "stablehlo.compare NE, %x, %y : (!F, !F) -> !B", "arith.cmpf une, %x, %y : !F"),
        ("B", "stablehlo.compare GE, %i, %j : (!I, !I) -> !B", "arith.cmpi sge, %i, %j : !I"),
        (
            "B",
            "stablehlo.compare GE, %u, %v, UNSIGNED : (!U, !U) -> !B",
            f"{UNSIGNED}\narith.cmpi uge, %a, %b : !I",
        ),
        ("B", "stablehlo.add %c, %c : !B", "arith.ori %c, %c : !B"),
        (
            "F",
            "%k = stablehlo.constant dense<1.0> : !S\n"
            "stablehlo.clamp %k, %x, %y : (!S, !F, !F) -> !F",
            '%k = "chlo.constant_like"(%x) <{value = 1.0 : f16}> : (!F) -> !F\n'
            "%m = arith.maximumf %x, %k : !F\narith.minimumf %m, %y : !F",
        ),
        (
            "F",
            "stablehlo.reduce_precision %x, format = e4m3 : !F",
            '"stablehlo.reduce_precision"(%x) <{exponent_bits = 4 : i32, mantissa_bits = 3 : i32}> '
            ": (!F) -> !F",
        ),
    ],
)
def test_equivalent(type, source, target):
    first, second = function(type, source), function(type, target)
    assert (verdict(first, second), verdict(second, first)) == ("valid", "valid")


@pytest.mark.parametrize(
    ("type", "source", "target"),
    [
        ("F", "stablehlo.maximum %x, %y : !F", "arith.maxnumf %x, %y : !F"),
        ("I", "stablehlo.divide %i, %j : !I", "arith.divsi %i, %j : !I"),
        ("I", "stablehlo.convert %x : (!F) -> !I", "arith.fptosi %x : !F to !I"),
        ("B", "stablehlo.compare LT, %x, %y, TOTALORDER : (!F, !F) -> !B", GENERIC_LESS),
        (
            "F",
            "stablehlo.clamp %s, %x, %y : (!S, !F, !F) -> !F",
            "stablehlo.clamp %y, %x, %s : (!F, !F, !S) -> !F",
        ),
        (
            "F",
            "stablehlo.reduce_precision %x, format = e4m3 : !F",
            "%n = arith.truncf %x : !F to tensor<2xf8E4M3>\narith.extf %n : tensor<2xf8E4M3> to !F",
        ),
    ],
)
def test_different(type, source, target):
    assert verdict(function(type, source), function(type, target)) == "invalid"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("chlo.digamma %x : !F -> !F", "chlo.digamma"),
        (
            "stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2, "
            "mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : !F",
            "result_accuracy",
        ),
    ],
)
def test_unsupported(line, named):
    result = check(function("F", line), function("F", "arith.negf %x : !F"))
    assert result.verdict == "unsupported"
    assert named in result.message


@pytest.mark.parametrize(
    "line",
    [
        "stablehlo.reduce_precision %x, format = e0m3 : !F",
        "stablehlo.reduce_precision %x, format = half : !F",
        "stablehlo.compare LESS, %x, %y : (!F, !F) -> !F",
    ],
)
def test_ill_formed(line):
    with pytest.raises(InputError):
        read_text(function("F", line))
