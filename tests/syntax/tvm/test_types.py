"""The types that TVM 0.27 gives to numbers and variables, and when it rounds an immediate."""

import textwrap

import pytest

import fpsem

KERNEL = """
@T.prim_func
def {0}(A: T.Buffer((4,), "{1}"), B: T.Buffer((4,), "{2}")):
    for i in range(4):
        a = A[i]
{3}
"""
ROUNDED = "0.10000000149011612"  # 0.1 as a float32
WIDE = "T.Cast('int32', a)"
TRIPLE = "T.Cast('float32', a) * T.float32(3)"


def check(directory, given, stored, source, target):
    """Each side is statements, and then the expression that is stored."""
    text = ""
    for name, side in (("src", source), ("tgt", target)):
        *statements, result = side.split("; ")
        body = "\n".join([*statements, f"B[i] = {result}"])
        text += KERNEL.format(name, given, stored, textwrap.indent(body, " " * 8))
    path = directory / "pair.py"
    path.write_text(text)
    (result,) = fpsem.check(path, timeout=120, jobs=1)
    return result


def verdict(*arguments):
    return check(*arguments).verdict


@pytest.mark.parametrize(
    ("given", "stored", "source", "same", "different"),
    [
        ("int8", "int32", "a + 16", f"{WIDE} + T.int32(16)", "a + T.int8(16)"),
        ("uint8", "int32", "a - 1", f"{WIDE} - 1", "a - T.uint8(1)"),
        ("float16", "float16", "a * 0.1", "a * T.float32(0.1)", "a * T.float16(0.1)"),
        ("float16", "bool", "a == 0.1", "a == T.float16(0.1)", "a == T.float32(0.1)"),
        ("int8", "int32", "T.shift_left(a, 4)", "a << T.int8(4)", f"{WIDE} << 4"),
        (
            "uint8",
            "int32",
            "T.bitwise_xor(a, 1) + T.uint8(2)",
            "(a ^ T.uint8(1)) + T.uint8(2)",
            f"T.bitwise_xor({WIDE}, 1) + 2",
        ),
        ("float64", "float64", "t = 0.1; a * t", f"a * {ROUNDED}", "a * T.float64(0.1)"),
        ("int8", "int32", "k = 100; a * k", f"{WIDE} * 100", "a * T.int8(100)"),
        ("float16", "float32", "t = 3.0; a * t", TRIPLE, "a * T.float16(3)"),
        ("float16", "float32", f"t = a; t = {TRIPLE}; t", f"T.float16({TRIPLE})", TRIPLE),
        ("int8", "float32", "t = 0; t = a * 0.5; t", "T.int32(a * 0.5)", "a * 0.5"),
        ("float64", "float64", "a * T.float32(0.1)", "a * T.float64(0.1)", f"a * {ROUNDED}"),
        ("float64", "float64", "T.cast(0.1, 'float64')", "0.1", ROUNDED),
        ("float64", "float64", "T.cast(16777217, 'float32')", "16777217", "16777216"),
        ("int32", "int32", "a if not (True and False) else 0.5", "a", "T.Cast('float32', a)"),
        ("int32", "int32", "a + ~True", "a - 2", "a"),
        ("uint32", "uint32", "a & 3 * T.max_value('uint32')", "a & T.uint32(4294967293)", "a"),
        ("int32", "int32", "T.max_value('int32') + 1", "T.min_value('int32')", "a"),
        ("int8", "bfloat16", "T.max_value('bfloat16')", "T.bfloat16('inf')", "3.3895e38"),
        ("float16", "float16", "T.Cast('float16', 0.1)", "T.float16(0.1)", "T.float16(0.2)"),
    ],
)
def test_types(tmp_path, given, stored, source, same, different):
    assert verdict(tmp_path, given, stored, source, same) == "valid"
    assert verdict(tmp_path, given, stored, source, different) == "invalid"


@pytest.mark.parametrize(
    "source",
    [
        "T.Cast('float64', 0.1)",
        "T.Cast('int32', T.float32(16777217))",
        "T.Cast('float32', 16777217)",
        f"T.if_then_else(T.float32(0.1) == T.float32({ROUNDED}), a, 0)",
        "T.floor(T.float32(0.99999999999))",
        "a * T.abs(T.float32(0.1))",
        "a * T.if_then_else(True, 0.1, 0.2)",
        "t: T.let = 0.1; a * t",
        "t: T.let = 1; t = a; t",
        "T.atan2(a, 0.5)",
        "T.min(T.float32('nan'), T.float32(1))",
        "T.max(T.float32(0.0), T.float32(-0.0))",
        "T.truncdiv(T.min_value('int32'), -1)",
        "T.if_then_else(T.bool(True), 1, T.Cast('int32', a)) + 1",
        "T.max_value('float8_e4m3fnuz')",
        "T.Cast('uint1', a)",
    ],
)
def test_what_depends_on_folding_or_on_the_release_is_unsupported(tmp_path, source):
    assert verdict(tmp_path, "float64", "float64", source, "a") == "unsupported"


@pytest.mark.parametrize(
    ("dtype", "expression", "premise"),
    [
        ("bfloat16", "a + a", "rounds to its type"),
        ("float32", "T.Cast('float8_e5m2', a)", "rounds to its type"),
        ("int32", "T.Select(a != 0, 7 // a, 0)", "does not trap"),
        ("int32", "a // 7", None),
        ("float16", "a / a", None),
    ],
)
def test_where_compiled_code_may_differ_is_a_premise(tmp_path, dtype, expression, premise):
    _, *others = check(tmp_path, dtype, dtype, expression, expression).premises
    assert [premise in other for other in others] == ([True] if premise else [])


@pytest.mark.parametrize(
    ("size", "store", "expected"),
    [(1, "B = A", "valid"), (1, "B = A + 1", "invalid"), (2, "B = 1", "unsupported")],
)
def test_a_bare_name_is_the_only_element_of_a_buffer(tmp_path, size, store, expected):
    text = "".join(
        KERNEL.format(name, "int32", "int32", "        B[i] = a") for name in ("src", "tgt")
    )
    path = tmp_path / "pair.py"
    path.write_text(f"{text.replace('4', str(size))}    {store}\n")
    assert fpsem.check(path, jobs=1)[0].verdict == expected
