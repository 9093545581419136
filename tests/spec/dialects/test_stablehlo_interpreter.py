"""The reader and the spec of StableHLO, against the reference interpreter in jaxlib.

Each op is run on the operands of its conformance vectors. Folding it to what the interpreter gives
must be valid.
"""

import itertools
import random
import re

import pytest

from fpsem.batch.checking import run_task
from fpsem.conform.generator.questions import Level, questions_for
from fpsem.conform.vectors import encode_value
from fpsem.outcomes.tensors import nested
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from fpsem.syntax.mangling import SHORT_NAMES
from fpsem.terms.term import forget_terms
from tests.spec.dialects.support import mlir, spec, verdict

OPS = [
    name for name, op in spec().ops.items() if name.startswith("stablehlo.") and op.is_elementwise
]
# The interpreter calls the C library, whose results need not be correctly rounded.
POLICIES = {"libm": "ulp", "stablehlo-misfit": "saturate"}
LANES = 16


def spelled(type, is_unsigned):
    name = SHORT_NAMES.get(str(type), str(type))
    return f"u{name}" if is_unsigned and name.startswith("i") and name != "i1" else name


def is_comparable(form, arguments):
    """The interpreter aborts on some errors, and ignores `compare_type`."""
    attributes = dict(form.attributes)
    if form.flags or form.subnormals or any("poison" in encode_value(each) for each in arguments):
        return False
    if form.op in ("stablehlo.divide", "stablehlo.remainder") and not form.has_floats:
        return arguments[1].lanes != (0,)
    if attributes.get("mantissa_size") == 0:  # where the spec leaves a NaN out
        return not form.result.format.is_nan(arguments[0].lanes[0])
    return attributes.get("compare_type", "NOTYPE") == "NOTYPE"


def program(form, rows):
    attributes = dict(form.attributes)
    is_unsigned = attributes.pop("unsigned", False)
    gives_unsigned = attributes.pop(
        "to_unsigned_type", is_unsigned and form.op != "stablehlo.convert"
    )
    types = [f"tensor<{len(rows)}x{spelled(type, is_unsigned)}>" for type in form.operands]
    result = f"tensor<{len(rows)}x{spelled(form.result, gives_unsigned)}>"
    lines = []
    for index, type in enumerate(types):
        words = ", ".join(f"0x{encode_value(row[index])}" for row in rows)
        lines.append(f"%a{index} = stablehlo.constant dense<[{words}]> : {type}")
    written = ""
    if direction := attributes.get("comparison_direction"):
        written = f"comparison_direction = #stablehlo<comparison_direction {direction}>"
    elif "exponent_size" in attributes:
        written = "exponent_bits = {exponent_size} : i32, mantissa_bits = {mantissa_size} : i32"
        written = written.format(**attributes)
    uses = ", ".join(f"%a{index}" for index in range(len(types)))
    lines.append(f'%r = "{form.op}"({uses}) {{{written}}} : ({", ".join(types)}) -> {result}')
    return mlir("", result, *lines, "%r"), result


@pytest.fixture(scope="module")
def interpret():
    pytest.importorskip("jax")
    from jax.interpreters.mlir import ir, make_ir_context
    from jaxlib.mlir.dialects import stablehlo

    def run(text):
        with make_ir_context():
            (value,) = stablehlo.eval_module(ir.Module.parse(text.replace("@f", "@main")), [])
            return str(value)

    return run


def disagreements(interpret, form, rows):
    source, result = program(form, rows)
    target = mlir("", result, f"%r = stablehlo.constant {interpret(source)}", "%r")
    forget_terms()
    sides = (side_of(read_text(text), "f") for text in (source, target))
    verdict = run_task(Task(*sides, Options(policies=POLICIES, explain=False)), spec()).verdict
    if verdict == "valid":
        return []
    if len(rows) == 1:
        return [(verdict, source, target)]
    return [each for row in rows for each in disagreements(interpret, form, [row])]


@pytest.mark.parametrize("name", OPS)
def test_the_interpreter_refines_the_spec(interpret, name):
    forms = {}
    for form, arguments in questions_for(spec(), spec().ops[name], Level()):
        if is_comparable(form, arguments):
            forms.setdefault(form, []).append(arguments)
    assert forms
    found = []
    for form, rows in forms.items():
        for start in range(0, len(rows), LANES):
            found += disagreements(interpret, form, rows[start : start + LANES])
    assert not found, "\n".join(" ".join(" ".join(each).split()) for each in found)


_ADD = (
    "({ ^bb0(%x: tensor<i32>, %y: tensor<i32>): %s = stablehlo.add %x, %y : tensor<i32> "
    "stablehlo.return %s : tensor<i32> })"
)
# Each op with the shapes of its operands and of its result. An operand of no axes is 0.
ON_TENSORS = [
    ("broadcast_in_dim %a, dims = [2, 0]", "3x1", "2x2x3"),
    ("transpose %a, dims = [2, 0, 1]", "2x3x4", "4x2x3"),
    ("reshape %a", "2x6", "3x4"),
    ("reverse %a, dims = [0, 2]", "2x3x4", "2x3x4"),
    ("slice %a [1:5:2, 0:4:3]", "5x4", "2x2"),
    ("pad %a, %b, low = [-1, 2], high = [1, -2], interior = [2, 1]", "3x3", "", "7x5"),
    ("concatenate %a, %b, dim = 1", "2x1", "2x3", "2x4"),
    ("dynamic_update_slice %a, %b, %c, %c", "3x3", "2x1", "", "3x3"),
    (
        "dot_general %a, %b, batching_dims = [1] x [2], contracting_dims = [2, 0] x [0, 3]",
        *("2x3x4x2", "4x3x3x2", "3x2x3"),
    ),
    (
        "convolution(%a, %b) dim_numbers = [f, 1, b, 0]x[o, 0, i, 1]->[0, f, b, 1], window = "
        "{stride = [2, 1], pad = [[1, 0], [-1, 2]], lhs_dilate = [1, 2], rhs_dilate = [2, 1], "
        "reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64}",
        *("4x3x2x4", "4x2x2x2", "2x4x2x5"),
    ),
    (
        '"gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 3], '
        "collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = "
        "[2], start_index_map = [2, 1], index_vector_dim = 1>, slice_sizes = "
        "array<i64: 1, 1, 2, 2>}>",
        *("2x3x4x2", "3x2x2", "2x3x2x2"),
    ),
    (
        '"reduce_window"(%a, %b) <{window_dimensions = array<i64: 2, 2>, window_strides = '
        "array<i64: 2, 1>, base_dilations = array<i64: 2, 1>, window_dilations = array<i64: 1, 2>, "
        f"padding = dense<[[1, 1], [0, 1]]> : tensor<2x2xi64>}}> {_ADD}",
        *("3x3", "", "3x2"),
    ),
]


@pytest.mark.parametrize("case", ON_TENSORS, ids=lambda case: re.search(r"\w+", case[0])[0])
def test_an_op_on_whole_tensors(interpret, case):
    op, *shapes = case
    *types, result = (f"tensor<{shape}{'x' * bool(shape)}i32>" for shape in shapes)
    generator, lines = random.Random(0), []
    for name, shape, type in zip("abc", shapes, types, strict=False):
        sizes = [int(size) for size in shape.split("x") if size]
        words = (str(generator.randint(-2, 5) if sizes else 0) for _ in itertools.count())
        lines.append(f"%{name} = stablehlo.constant dense<{nested(sizes, words)}> : {type}")
    inputs = ", ".join(types + types[-1:] * (op.count("%c") - 1))
    op = re.sub('^"?', r"\g<0>stablehlo.", op)
    source = mlir("", result, *lines, f"%r = {op} : ({inputs}) -> {result}", "%r")
    folded = mlir("", result, f"%r = stablehlo.constant {interpret(source)}", "%r")
    assert verdict(source, folded) == "valid"
