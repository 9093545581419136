"""`run` on pointers."""

import array

import pytest

import fpsem
from fpsem.limits import MAX_BYTES_AT_ONCE

TEXT = """
@g = global [2 x float] zeroinitializer
declare void @touch(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)

define void @scale(ptr %a, ptr %b, float %k) {
  %x = load float, ptr %a
  %y = fmul float %x, %k
  store float %y, ptr %b
  ret void
}
define float @global(ptr %a) {
  store float 1.0, ptr getelementptr (i8, ptr @g, i64 4)
  %x = load float, ptr %a
  ret float %x
}
define void @call(ptr %a) {
  call void @touch(ptr %a) nofree nounwind willreturn
  store float 1.0, ptr %a
  ret void
}
define ptr @heap(ptr noalias %a) {
  %m = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %m, null
  br i1 %failed, label %no, label %yes
no:
  %n = getelementptr i8, ptr %a, i64 4
  ret ptr %n
yes:
  store float 3.0, ptr %m
  call void @free(ptr %a)
  ret ptr %m
}
define float @next(ptr %a, ptr %cursor) {
  %p = load ptr, ptr %cursor
  %x = load float, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store ptr %q, ptr %cursor
  ret float %x
}
"""


def run(function, *arguments, text=TEXT, **options):
    return fpsem.run(text, arguments, function=function, timeout=120, **options)


@pytest.mark.parametrize(
    ("call", "outcomes"),
    [
        (["scale", "float[1, 2]", "%a + 4", 3], ["void (leaves %a = float[1.0, 3.0])"]),
        (["scale", "float[1, 2] + 4", "%a - 4", 3], ["void (leaves %a = float[6.0, 2.0] + 4)"]),
        (
            ["scale", "float[2]", "float[0, undef, poison]", 3],
            ["void (leaves %b = float[6.0, undef, poison])"],
        ),
        (["scale", "float[1]", "i16[7, 7]", 2], ["void (leaves %b = i16[0, 16384])"]),
        (
            ["scale", "float[inf]", "%a", 0],
            ["void (leaves %a = float[(NaN, either sign, payload 0)])"],
        ),
        (["scale", "float[1]", "%a + 4", 3], ["undefined behaviour (store.outside at line 10)"]),
        (
            ["scale", "read-only float[1]", "%a", 3],
            ["undefined behaviour (store.outside at line 10)"],
        ),
        (["scale", None, "float[]", 3], ["undefined behaviour (load.outside at line 8)"]),
        (["global", "@g + 4"], ["1.0 (leaves @g[1] = 1.0)"]),
        (["global", "@g", "@g = float[5, 6]"], ["5.0 (leaves @g = float[5.0, 1.0])"]),
        (
            ["heap", "heap float[0, 0]"],
            ["%a + 4 (when memory = short)", "%m (leaves %a freed, m[0] = 3.0)"],
        ),
        (["next", "float[7, 8]", "ptr[%a]"], ["7.0 (leaves %cursor = ptr[%a + 4])"]),
    ],
)
def test_the_outcomes(call, outcomes):
    result = run(*call)
    assert sorted(map(str, result.outcomes)) == outcomes and result.exact


def test_the_byte_order():
    (outcome,) = run(
        "scale", "float[1]", "i16[7, 7]", 2, text=f'target datalayout = "E"{TEXT}'
    ).outcomes
    assert outcome.leaves == ("%b = i16[16384, 0]",)


def test_what_is_not_given_may_be_anything():
    result = run("global", "@g")
    assert [each.text for each in result.outcomes] == ["any float", "poison"]
    assert result.outcomes[0].depends_on == ("memory that was not given",) and not result.exact
    outcome = run("call", "float[0, 0]").outcomes[0]
    assert (outcome.calls, outcome.leaves) == (("@touch(%a)",), ("%a = float[1.0, ?]",))


def test_an_array_of_python_is_a_buffer():
    result = run("scale", array.array("f", [1.5, -0.0]), b"\0\0\0\0", 2)
    assert result.arguments == ("float[1.5, -0.0]", "i8[0, 0, 0, 0]", "2.0")
    assert result.outcomes[0].leaves == ("%b = i8[0, 0, 64, 64]",)


@pytest.mark.parametrize(
    ("call", "observed", "is_allowed"),
    [
        (["scale", "float[1]", "%a", 3], "%a = float[3]", True),
        (["scale", "float[1]", "%a", 3], "void; %a = float[1]", False),
        (["scale", "float[poison]", "%a", 3], "%a = float[1]", True),
        (["global", "float[2]"], "2; %a = float[2]; @g = float[9, 1]", True),
        (["global", "float[2]"], "2; @g = float[9, 2]", False),
        (["heap", "heap float[0, 0]"], "%a + 4", True),
        (["heap", "heap float[0, 0]"], "%a", False),
    ],
)
def test_allows(call, observed, is_allowed):
    assert run(*call, allows=observed).allowed is is_allowed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["12"], "a pointer is null, a buffer"),
        (["float[1"], "a pointer is null, a buffer"),
        ([[1.0, 2.0]], "an array of numbers"),
        (["%b"], "%b is not an earlier argument"),
        (["@h"], "@h is not a variable"),
        (["float[one]"], "one"),
        (["i1[0]"], "cannot hold i1"),
        ([f"i64[{'0,' * (MAX_BYTES_AT_ONCE // 8)}0]"], "at most"),
        (["null", "@g = float[1, 2, 3]"], "@g has 8 bytes, and not 12"),
        (["null", "@g = 1"], "is not a buffer"),
        (["float[1]", "%a = float[1]"], "%a is a parameter"),
    ],
)
def test_a_wrong_argument(arguments, message):
    with pytest.raises(fpsem.InputError, match=message):
        run("global", *arguments)
