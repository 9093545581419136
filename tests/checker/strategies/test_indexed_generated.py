"""On generated programs: `one-index` against full expansion, and the expansion against MLIR."""

import itertools
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from fpsem.checker.decide import decide
from fpsem.checker.goals import Goal, Settings
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import InputError
from fpsem.ir.program import POISON, Constant
from fpsem.outcomes.tensors import written_out
from fpsem.semantics.tensors.expansion import expanded
from fpsem.semantics.tensors.residual import undefined
from fpsem.semantics.tensors.scalars import Fixed
from fpsem.semantics.tensors.session import Session
from fpsem.spec.reading import Reading
from fpsem.spec.tensor_ops import link_tensors
from fpsem.syntax import read_text
from tests.checker.pairs import work
from tests.checker.seeds import seeds
from tests.checker.strategies.tensor_programs import function, pair
from tests.spec.dialects.support import spec
from tests.tools import require

READING = Reading(spec())


def goal_of(source, target):
    modules = map(read_text, (source, target))
    return make_pair(READING, *((each, each.functions["f"]) for each in modules), Settings())


def is_undefined(program):
    return any(step.op == spec().roles["undefined"] for step in program.entry.instructions())


def fully_expanded(goal, shapes, values=None):
    """The verdict on every element at once. A fold of StableHLO is taken in order."""
    positions = [itertools.product(*map(range, shape)) for shape in shapes]
    free = [(number, at) for number, each in enumerate(positions) for at in each]
    sizes = {
        (number, n): size for number, shape in enumerate(shapes) for n, size in enumerate(shape)
    }
    sides = []
    for program in (goal.source, goal.target):
        session = Session(READING, program.entry, Deadline(60), sizes=sizes)
        session.scalars.fixed = Fixed(
            {key: values.get(key, 0) for key in free} if values is not None else {}
        )
        sides.append(expanded(session, program, free, in_order=True)[0])
        if is_undefined(sides[0]):
            return "undefined"
    if sides[0].entry.result != sides[1].entry.result:
        # Only undefined behaviour of the source excuses that.
        sides[1] = undefined(spec(), sides[0]._replace(is_target=True), sides[0].entry.location)
    return decide(Goal(*sides, READING, goal.settings), work(1)).verdict


def some_shapes(goal, generator):
    written = goal.source.entry.parameters[0].type.shape
    tries = [[(n, n)] * 2 for n in (1, 2)]
    tries += [[(generator.randrange(4), generator.randrange(4))] * 2]
    tries += [[(generator.randrange(3), generator.randrange(3)) for _ in "xy"] for _ in range(2)]
    fitted = (
        tuple(tuple(a or b for a, b in zip(written, x, strict=True)) for x in each)
        for each in tries
    )
    return list(dict.fromkeys(fitted))


def test_a_verdict_agrees_with_full_expansion():
    seen = Counter()
    for seed in seeds(20):
        texts = pair(seed)
        shown = f"seed {seed}\n" + "\n".join(texts)
        try:
            goal = goal_of(*texts)
            decision = decide(goal, work(3))
        except InputError:  # a mutant need not be well formed
            continue
        verdict = "bounded" if decision.reason == "bounded" else decision.verdict
        seen[verdict] += 1
        if verdict in ("valid", "bounded"):
            for shapes in some_shapes(goal, random.Random(seed)):
                if verdict == "valid" or max(map(max, shapes)) <= decision.bound["size"]:
                    found = fully_expanded(goal, shapes)
                    assert found != "invalid", f"{shapes} {shown}"
                    seen["confirmed"] += found == "valid"
        elif verdict == "invalid" and "stablehlo" not in texts[1]:
            inputs = decision.replay.shapes.inputs
            values = {
                (n, at): x for n, each in enumerate(inputs) for at, x in each.elements.items()
            }
            found = fully_expanded(goal, [each.type.shape for each in inputs], values)
            assert found in ("invalid", "unknown"), shown
    print(dict(seen))
    assert seen["valid"] >= 8 and seen["invalid"] >= 3
    assert seen["confirmed"] >= seen["valid"]
    assert seen["unknown"] <= seen.total() // 8


_PIPELINE = """--convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries
--convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf
--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts""".split()  # noqa: SIM905


def _runner(number, text, arguments, element):
    """It prints the sizes of the result, and then the bits of each element."""
    written = text.split("%x: ")[1].split(", %y")[0]
    matrix, bits = f"tensor<?x?x{element}>", f"i{element[1:]}"
    lines = ["%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]
    for name, rows in zip("xy", arguments, strict=True):
        type = f"tensor<{len(rows)}x{len(rows[0])}x{element}>"
        lines += [f"%{name}0 = arith.constant dense<{rows}> : {type}"]
        lines += [f"%{name} = tensor.cast %{name}0 : {type} to {written}"]
    body = "\n".join(lines)
    as_bits = f"%b = arith.bitcast %e : {element} to {bits}"
    return f"""{text.replace("@f(", f"private @f{number}(")}
    func.func private @run{number}() {{
      {body}
      %r = func.call @f{number}(%x, %y) : ({written}, {written}) -> {matrix}
      %m = tensor.dim %r, %c0 : {matrix}
      %n = tensor.dim %r, %c1 : {matrix}
      vector.print %m : index
      vector.print %n : index
      scf.for %i = %c0 to %m step %c1 {{ scf.for %j = %c0 to %n step %c1 {{
        %e = tensor.extract %r[%i, %j] : {matrix}
        {as_bits}
        %w = arith.extui %b : {bits} to i64
        vector.print %w : i64
      }} }}
      return
    }}"""


def test_the_spec_gives_what_mlir_computes():
    optimiser, runner = require("mlir-opt"), require("mlir-runner")
    library = next(Path(runner).resolve().parents[1].glob("lib/libmlir_c_runner_utils.*"), None)
    if library is None:
        pytest.skip("MLIR's run-time library is not installed")
    texts, wanted = [], []
    for seed in itertools.islice(seeds(50), 400):
        text, generator = function(seed, "any", with_stablehlo=False), random.Random(seed)
        if re.search(r"output_shape \[%\w+, %", text):  # mlir-opt 22 crashes on two dynamic sizes
            continue
        module = read_text(text)
        type = module.functions["f"].parameters[0].type
        element = "i8" if str(type.element) == "i8" else "f16"
        shape = [size or generator.choice((2, 3, 3)) for size in type.shape]
        draw = (
            (lambda g=generator: g.randint(-9, 9))
            if element == "i8"
            else (lambda g=generator: g.randint(-999, 999) / 64)
        )
        arguments = [[[draw() for _ in range(shape[1])] for _ in range(shape[0])] for _ in "xy"]
        program = link_tensors(spec(), module, module.functions["f"])
        program, *_ = written_out(READING, program, arguments, Deadline(60))
        *steps, last = program.entry.instructions()
        value = None if steps else last.operands[0]  # one that is undefined, or chooses, has steps
        if isinstance(value, Constant) and POISON not in value.lanes:
            texts.append(_runner(len(texts), text, arguments, element))
            wanted.append((text, [*value.type.shape, *value.lanes]))
    calls = "\n".join(f"func.call @run{number}() : () -> ()" for number in range(len(texts)))
    module = "\n".join([*texts, f"func.func @main() {{\n{calls}\nreturn\n}}"])
    lowered = subprocess.run([optimiser, *_PIPELINE], input=module, capture_output=True, text=True)
    assert not lowered.stderr
    command = [runner, "-O0", "--entry-point-result=void", f"--shared-libs={library}"]
    done = subprocess.run(command, input=lowered.stdout, capture_output=True, text=True)
    assert not done.stderr
    printed = map(int, done.stdout.split())
    for text, numbers in wanted:
        assert list(itertools.islice(printed, len(numbers))) == numbers, text
    assert len(wanted) >= 20
