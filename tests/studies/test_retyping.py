import pytest

from fpsem.errors import UnsupportedError
from fpsem.numerics.formats import DOUBLE, FLOAT, HALF, X86_FP80
from fpsem.numerics.text import parse_float
from fpsem.studies.counterparts import float_counterpart, integer_counterpart
from tests.cli.commands import fpsem, write
from tests.cli.studies import pair


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    [
        ("-0.0", HALF, "-0.0"),
        ("1.5", HALF, "1.5"),
        ("1e10", DOUBLE, "1e10"),
        ("-3.4028235e38", HALF, "-65504"),
        ("0x00800000", DOUBLE, "0x0010000000000000"),
        ("snan", DOUBLE, "snan"),
        ("0.1", DOUBLE, None),
        ("8388608", DOUBLE, None),
        ("4097", HALF, None),
        ("nan(0x5)", DOUBLE, None),
    ],
)
def test_float_constants(text, format, expected):
    bits = parse_float(FLOAT, text)
    if expected is None:
        with pytest.raises(UnsupportedError, match="no counterpart"):
            float_counterpart(bits, FLOAT, format)
    else:
        assert float_counterpart(bits, FLOAT, format) == parse_float(format, expected)


def test_integer_constants():
    found = [integer_counterpart(each, FLOAT, HALF) for each in (31, 23, 0x7F800000, 0x807FFFFF)]
    assert found == [15, 10, 0x7C00, 0x83FF]
    # In x86_fp80 the mask of the exponent is not the bits of infinity.
    for value, old, new in ((0x7F800000, FLOAT, X86_FP80), (15, HALF, FLOAT), (77, FLOAT, HALF)):
        with pytest.raises(UnsupportedError, match="no counterpart"):
            integer_counterpart(value, old, new)


def table(folder, text, types="all"):
    rows = fpsem("check", "--json", "--types", types, write(folder, text)).rows
    return {row["type"]: row for row in rows}


def test_masks_and_widths_follow_the_format(tmp_path):
    source = (
        "%b = bitcast float %x to i32; %a = and i32 %b, 2147483647; %r = bitcast i32 %a to float"
    )
    rows = table(tmp_path, pair(f"{source}; %r", "%r = call float @llvm.fabs.f32(float %x); %r"))
    assert [row["verdict"] for row in rows.values()] == ["valid"] * 7
    assert rows["x86_fp80"]["restated"] == {"float": "x86_fp80", "i32": "i80"}


def test_a_fold_that_needs_the_precision(tmp_path):
    source = "%f = sitofp i16 %x to float; %r = fptosi float %f to i16; %r"
    rows = table(tmp_path, pair(source, "%x", parameters="i16 %x", type="i16"))
    assert [name for name, row in rows.items() if row["verdict"] != "valid"] == ["half", "bfloat"]


def test_a_wider_format_stays_wider(tmp_path):
    source = "%w = fpext float %x to double; %c = fcmp olt double %w, {}; %c"
    target = "%c = fcmp olt float %x, {}; %c"
    text = pair(source.format(2.0), target.format(2.0), type="i1")
    rows = table(tmp_path, text, "half,double,fp128")
    assert [row["verdict"] for row in rows.values()] == ["valid", "valid", "unsupported"]
    assert rows["double"]["restated"] == {"float": "double", "double": "fp128"}
    largest = "0x47EFFFFFE0000000"
    rows = table(tmp_path, pair(source.format(largest), target.format(largest), type="i1"), "half")
    assert "a limit of float" in rows["half"]["message"]


def test_a_c_function_gets_its_other_name(tmp_path):
    calls = [f"%r = call float @{name}(float %x); %r" for name in ("fabsf", "llvm.fabs.f32")]
    rows = table(tmp_path, pair(*calls) + "declare float @fabsf(float)\n", "double,bfloat")
    assert [row["verdict"] for row in rows.values()] == ["valid", "unsupported"]


def test_an_unknown_type(tmp_path):
    finished = fpsem("check", "--types", "doubel", write(tmp_path, pair("%x", "%x")))
    assert (finished.status, "did you mean 'double'" in finished.err) == (2, True)


def test_a_c_function_keeps_its_attributes(tmp_path):
    sides = (f"%r = call float @{name}(float %x); %r" for name in ("llvm.fabs.f32", "fabsf"))
    text = "declare nofpclass(nan) float @fabsf(float)\n" + pair(*sides, parameters="float %x")
    rows = table(tmp_path, text, "float,double")
    assert [row["verdict"] for row in rows.values()] == ["invalid", "invalid"]
