"""The spec has every op that a reader can emit, at the types that the reader gives it."""

import pytest

from fpsem.spec.link import link
from fpsem.spec.tensors import one_element
from fpsem.syntax import read_text
from fpsem.syntax.mlir import vectors
from fpsem.syntax.tvm import nodes
from tests.spec.dialects.support import spec
from tests.syntax.mlir.test_forms import IRREGULAR, example, regular_ops

# The readers write these with other ops.
REWRITTEN_VECTOR_OPS = ("constant_mask", "extractelement", "insertelement", "to_elements")
REWRITTEN_NODES = (*nodes.PREDICATES, "likely")


def test_every_mlir_op_is_in_the_spec():
    names = {name for name in vectors.RULES if not name.startswith("spirv.Composite")}
    names -= {f"vector.{name}" for name in REWRITTEN_VECTOR_OPS}
    names = {"llvm.vscale" if name.endswith(".vscale") else name for name in names}
    assert sorted(names - set(spec().ops)) == []


def test_every_tvm_node_is_in_the_spec():
    names = {*nodes.ARITIES, "cast", "compare", "reinterpret"} - set(REWRITTEN_NODES)
    assert sorted(name for name in names if f"tvm.{name}" not in spec().ops) == []


def link_all(text):
    module = read_text(text, "test.mlir")
    defined = [function for function in module.functions.values() if function.is_defined]
    return [link(spec(), *one_element(spec(), module, function)) for function in defined]


@pytest.mark.parametrize(
    ("dialect", "wrapper"),
    [
        *((dialect, "{}") for dialect in ("arith", "math", "llvm", "spirv")),
        *((dialect, "vector<2x{}>") for dialect in ("arith", "math", "spirv", "vector")),
        *((dialect, "tensor<?x2x{}>") for dialect in ("arith", "math", "tosa")),
    ],
)
def test_types_fit_the_signatures(dialect, wrapper):
    names = regular_ops(dialect)
    assert len(link_all("".join(example(name, wrapper) for name in names))) == len(names)


def test_irregular_ops_fit_too():
    assert link_all(IRREGULAR)
