import pytest

from fpsem.syntax.mangling import without_type_suffixes


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("llvm.powi.v2f32.i32", "llvm.powi"),
        ("llvm.fabs.nxv4bf16", "llvm.fabs"),
        ("llvm.masked.load.v4f64.p0", "llvm.masked.load"),
        ("llvm.masked.gather.v4f32.v4p0", "llvm.masked.gather"),
        ("llvm.masked.store.v2f64.p1v2f64", "llvm.masked.store"),
        ("llvm.memcpy.inline.p0i8.p0i8.i64", "llvm.memcpy.inline"),
        ("llvm.sqrt.ppcf128", "llvm.sqrt"),
        ("llvm.sqrt.f8E4M3", "llvm.sqrt"),
        ("llvm.log2", "llvm.log2"),
        ("f32", "f32"),
    ],
)
def test_the_types_are_taken_off(name, stem):
    assert without_type_suffixes(name) == stem


def test_a_known_name_keeps_its_ending():
    assert without_type_suffixes("llvm.from.f16.f32", {"llvm.from.f16"}) == "llvm.from.f16"
