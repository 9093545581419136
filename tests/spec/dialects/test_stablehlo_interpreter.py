"""The reader and the spec of StableHLO, against the reference interpreter in jaxlib.

Each op is run on the operands of its conformance vectors. Folding it to what the interpreter gives
must be valid.
"""

import pytest

from fpsem.batch.checking import run_task
from fpsem.conform.generator.questions import Level, questions_for
from fpsem.conform.vectors import encode_value
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from fpsem.syntax.mangling import SHORT_NAMES
from fpsem.terms.term import forget_terms
from tests.spec.dialects.support import mlir, spec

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
