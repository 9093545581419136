"""A variable is taken for a constant only if no path of its address ends in a write."""

import itertools

import pytest

from fpsem import run
from fpsem.syntax import read_text

# Each hands %p on as %q, which is then read or written by END.
PATHS = {
    "offset": "%q = getelementptr i8, ptr %p, i64 0\nEND",
    "select": "%q = select i1 true, ptr %p, ptr null\nEND",
    "phi": "br label %a\na:\nbr label %b\nb:\n%q = phi ptr [ %p, %a ]\nEND",
    "local": "%s = alloca ptr\nstore ptr %p, ptr %s\n%q = load ptr, ptr %s\nEND",
    "argument": "call void @next(ptr %p)\nret void\n}\ndefine void @next(ptr %q) {\nEND",
}
UNFOLLOWED = {
    "copied local": """%s = alloca ptr\n%t = alloca ptr\nstore ptr %p, ptr %s
        call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %s, i64 8, i1 false)
        %q = load ptr, ptr %t\nEND""",
    "local of a local": """%s = alloca ptr\n%t = alloca ptr\nstore ptr %p, ptr %s
        store ptr %s, ptr %t\n%u = load ptr, ptr %t\n%q = load ptr, ptr %u\nEND""",
    "result": """%q = call ptr @same(ptr %p)\nEND\nret void\n}
        define ptr @same(ptr %p) {\nret ptr %p\n}\ndefine void @last() {""",
}
READ, WRITE = "load i8, ptr %q", "store i8 2, ptr %q"


def program(path, end):
    """@f gives what the variable holds once the path has been taken."""
    text = """@v = internal global i8 1
    define i8 @f() {\ncall void @first(ptr @v)\n%r = load i8, ptr @v\nret i8 %r\n}
    define void @first(ptr %p) {\n"""
    return text + path.replace("END", end) + "\nret void\n}"


def is_constant(text):
    return "constant" in read_text(text).globals["v"].properties


def chained(first, second):
    onward = second.replace("@next", "@later")
    return first.replace(
        "END",
        "call void @second(ptr %q)\nret void\n}\ndefine void @second(ptr %p) {\n" + onward,
    )


@pytest.mark.parametrize("first", [*PATHS, *UNFOLLOWED])
def test_every_path_of_two_steps(first):
    for second, end in itertools.product(PATHS.values(), (READ, WRITE)):
        if first in PATHS:
            path = chained(PATHS[first], second)
        else:
            path = chained(second.replace("@next", "@early"), UNFOLLOWED[first])
        text = program(path, end)
        assert is_constant(text) == (first in PATHS and end == READ), text
        if end == WRITE or first in PATHS:  # else `run` does not know what it first holds
            (outcome,) = run(text, function="f").outcomes
            assert str(outcome).split()[0] == ("2" if end == WRITE else "1")


@pytest.mark.parametrize(
    "callee", ["define weak void @next", "declare void @next(ptr)\ndefine void @o"]
)
def test_a_callee_that_is_not_known_may_write(callee):
    assert not is_constant(program(PATHS["argument"].replace("define void @next", callee), READ))


def test_a_store_that_may_be_of_something_else_is_not_dead():
    text = """@v = internal global i8 1
    define void @f(i1 %c, ptr %p) {
    %q = select i1 %c, ptr @v, ptr %p\nstore i8 2, ptr %q\nret void\n}"""
    assert read_text(text).globals["v"].properties.isdisjoint({"unread", "constant", "unused"})
