"""Each kind of size has a limit, which docs/input.md states, and a plain answer beyond it."""

import pytest

from fpsem import InputError, check
from tests.cli.commands import fpsem, write

LOAD = "%r = load i8, ptr %p\nret i8 %r"
LOOP = """e:\nbr label %l
l:\n%i = phi i64 [0, %e], [%n, %l]\n%n = add i64 %i, 1\n%c = icmp ult i64 %n, TRIPS
br i1 %c, label %l, label %o\no:\nret i8 0"""


def gives_zero(body, before=""):
    text = f"{before}\ndefine i8 @src() {{\n{body}\n}}\ndefine i8 @tgt() {{\nret i8 0\n}}"
    (result,) = check(text, timeout=120)
    return result


def in_mlir(type, body=""):
    function = f"(%x: {type}) -> {type} {{\n{body}\nreturn %x : {type}\n}}\n"
    (result,) = check(f"func.func @src{function}func.func @tgt{function}")
    return result


@pytest.mark.parametrize("size", [8, 10**12])
def test_a_buffer_costs_only_what_is_accessed(size):
    result = gives_zero(f"%p = alloca [{size} x i8]\nstore i8 0, ptr %p\n{LOAD}")
    assert (result.verdict, result.warnings) == ("valid", ())


@pytest.mark.parametrize("size", [16_384, 16_385, 10**12])
def test_any_number_of_bytes_is_filled_at_once(size):
    fill = f"call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 {size}, i1 false)"
    assert gives_zero(f"%p = alloca [{size} x i8]\n{fill}\n{LOAD}").verdict == "valid"


@pytest.mark.parametrize(("size", "verdict"), [(65_536, "valid"), (65_537, "unsupported")])
def test_bytes_of_a_constant_table(size, verdict):
    table = f"@p = constant [{size} x i8] zeroinitializer"
    assert gives_zero(LOAD.replace("%p", "@p"), table).verdict == verdict


@pytest.mark.parametrize(("rank", "verdict"), [(64, "valid"), (65, "unsupported")])
def test_axes_of_a_shape(rank, verdict):
    assert in_mlir(f"tensor<{'1x' * rank}f32>").verdict == verdict


def test_a_shape_may_have_any_number_of_elements():
    assert in_mlir("tensor<1000000000x1000000000xf32>").verdict == "valid"


def test_regions_within_regions():
    def nested(depth):
        return in_mlir("i1", "scf.if %x {\n" * depth + "}\n" * depth)

    assert nested(32).verdict == "valid"
    with pytest.raises(InputError, match="nested more than 64"):
        nested(65)


@pytest.mark.parametrize(("trips", "status"), [(1000, 0), (10**12, 3)])
def test_trips_of_a_run(tmp_path, trips, status):
    path = write(tmp_path, f"define i8 @f() {{\n{LOOP.replace('TRIPS', str(trips))}\n}}")
    done = fpsem("run", path)
    assert (done.status, "cut off by the bound" in done.out) == (status, bool(status))
