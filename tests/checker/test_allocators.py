"""malloc, calloc and free have their standard attributes on both sides, and no others."""

import pytest

from tests.batch.test_modules import optimised, versions

TEXT = """
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
define void @f(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define ptr @g() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}
define ptr @h() {
  %p = call ptr @calloc(i64 1, i64 4)
  ret ptr %p
}
"""


def test_those_that_opt_infers(tmp_path):
    done = optimised(tmp_path, TEXT, "inferattrs")
    assert done.verdicts == [(name, "valid") for name in "fgh"]


@pytest.mark.parametrize(
    ("before", "gained"),
    [("", 'allockind("alloc,zeroed")'), ("nobuiltin", 'allockind("alloc,uninitialized")')],
)
def test_no_others(tmp_path, before, gained):
    sides = (TEXT.replace("@malloc(i64)", f"@malloc(i64) {before} {each}") for each in ("", gained))
    assert versions(tmp_path, *sides, "--func=g").verdicts == [("g", "unsupported")]
