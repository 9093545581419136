"""Known cells of the table of minima."""

import pytest

from fpsem.studies.lowerings import lowering_table
from tests.spec.dialects.support import spec


@pytest.fixture(scope="module")
def table():
    return lowering_table(spec())


def test_every_dialect_is_there(table):
    dialects = {name.split(".")[0] for group in table.groups for name in group}
    targets = {"aarch64", "nvvm", "stablehlo", "x86"}
    assert dialects == {"arith", "c", "ieee", "llvm", "spirv", "tosa", "tvm"} | targets
    assert not any("max" in name for group in table.groups for name in group)


def test_ops_that_behave_alike_are_grouped(table):
    groups = {name: group for group in table.groups for name in group}
    assert groups["arith.minimumf"] is groups["llvm.minimum"] is groups["ieee.minimum"]
    assert groups["tvm.min"] is groups["ieee.select_min"]
    assert groups["llvm.minnum"] is not groups["llvm.minimumnum"]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("arith.minnumf", "llvm.minnum"),
        ("arith.minnumf", "spirv.CL.fmin"),
        ("llvm.minnum", "aarch64.fminnm"),
        ("llvm.minimum", "aarch64.fmin"),
        ("tvm.min", "x86.min"),
        ("c.fmin", "ieee.minimumNumber"),
        ("spirv.GL.FMin", "llvm.minimum"),
        ("tosa.minimum nan_mode=PROPAGATE", "arith.minimumf"),
    ],
)
def test_may_be_lowered(table, source, target):
    assert table.cell(source, target) is None


def test_each_no_has_its_witness(table):
    assert set(table.cell("llvm.minnum", "arith.minnumf").operands) == {"0.0", "-0.0"}
    assert "nan" in "".join(table.cell("arith.minimumf", "llvm.minnum").operands)
    assert "snan" in "".join(table.cell("ieee.minNum", "spirv.CL.fmin").operands)
    assert "snan" in "".join(table.cell("llvm.minimumnum", "aarch64.fminnm").operands)
    assert table.cell("llvm.minnum", "x86.min") and table.cell("nvvm.fmin", "nvvm.fmin ftz")
    witnesses = [cell for row in table.cells for cell in row if cell]
    assert all(cell.source_allows and cell.target_gives for cell in witnesses)


def test_conversions_differ_out_of_range():
    table = lowering_table(spec(), "Conversions toward zero")
    arm = "aarch64.fcvt direction=z signedness=s"
    assert table.cell("llvm.fptosi", "x86.cvtt2si") is None
    assert table.cell("llvm.fptosi.sat", arm) is None
    assert table.cell("llvm.fptosi.sat", "x86.cvtt2si").target_gives == "-2147483648"
    assert table.cell("arith.fptosi", "spirv.ConvertFToS").target_gives == "undefined behaviour"


def test_conversions_to_the_nearest_differ_in_ties():
    table = lowering_table(spec(), "Conversions to the nearest")
    assert table.cell("llvm.lrint", "x86.cvt2si") is None
    assert table.cell("llvm.lround", "aarch64.fcvt direction=a signedness=s") is None
    assert table.cell("llvm.lround", "x86.cvt2si").operands[0].endswith(".5")
