import pytest

from fpsem.errors import suggestion
from tests.cli.commands import fpsem, write
from tests.cli.studies import pair

OUTER = "%a = fmul float %x, 3.0; %r = fmul reassoc float %a, 5.0; %r"
PAIRS = [
    pair(OUTER, "%r = fmul reassoc float %x, 15.0; %r", "_outer"),
    pair("%r = mul i8 %x, 2; %r", "%r = add i8 %x, %x; %r", "_undef", "i8 %x", "i8"),
    pair("%r = call float @llvm.minnum.f32(float 0.0, float -0.0); %r", "0.0", "_zeros"),
    pair("%r = fadd float %x, 0.0; %r", "%x", "_wrong"),
]


def test_a_run_ends_with_the_invalid_pairs_by_reading(tmp_path):
    out = fpsem("check", "-q", "--timeout=600", write(tmp_path, "".join(PAIRS))).out
    assert out[out.index("Of the") :].splitlines() == [
        "Of the 4 invalid pairs",
        "  1 is accepted under --policy minnum-zeros=either-sign",
        "    @src_zeros",
        "  1 is accepted under --policy rewrite-flags-on=root",
        "    @src_outer",
        "  1 is accepted under --policy undef-arguments=never",
        "    @src_undef",
        "  1 is wrong under every reading that was tried",
        "    @src_wrong",
        "4 pairs checked: 4 invalid",
    ]


def test_the_profile_of_opt(tmp_path):
    rows = fpsem("check", "--json", "--profile=opt-22", write(tmp_path, "".join(PAIRS))).rows
    assert [row["verdict"] for row in rows] == ["licensed", "valid", "invalid", "invalid"]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("llvm.x86.sse.min.ps", None),
        ("llvm.memset", None),
        ("llvm.sinpi.x", None),
        ("llvm.minum", "llvm.minnum"),
        ("llvm.sqtr", "llvm.sqrt"),
        ("--time", "--timeout"),
    ],
)
def test_a_name_is_suggested_only_if_it_is_close(word, expected):
    known = ["llvm.smin", "llvm.minnum", "llvm.sqrt", "llvm.sin", "llvm.ret", "--timeout"]
    assert suggestion(word, known) == (f"; did you mean '{expected}'?" if expected else "")
