"""If an operand is refined, so is the result. The strategies that match equal code rest on this."""

import random
import re
from collections import Counter

from fpsem.checker.goals import Goal, Settings
from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.whole_function import whole_function
from fpsem.conform.generator.questions import has_vectors
from fpsem.errors import UndecidedError
from fpsem.ir.program import POISON, UNDEF, Annotation, Block, Constant, SubnormalMode
from fpsem.ir.types import ArrayType, FloatType, IntType, StructType, VectorType, lane_types
from fpsem.numerics.formats import ieee_format
from fpsem.records import evolve
from fpsem.semantics.load import load_spec
from fpsem.solve.samples import random_value
from fpsem.spec.examples import examples_of, function_of_op
from fpsem.spec.link import Program
from fpsem.spec.outside import outside_of
from fpsem.spec.signature import SignatureError, check_signature
from fpsem.spec.values import sort_of
from fpsem.syntax.llvm.vocabulary import LITERAL_ARGUMENTS
from tests.checker.pairs import READINGS, prover_for, reading_of
from tests.checker.seeds import seeds

SPEC = load_spec()
# Ops on memory need buffers. `memory/test_generated.py` has those.
OPS = [op for op in SPEC.ops.values() if op.operands and has_vectors(SPEC, op)]
SECONDS = 0.3  # only to keep the test short: `unknown` is counted, never compared
# The operands, by position, of which it is not so.
EXCEPTIONS = {
    "llvm.returned.check": [1],  # only a plain argument makes a promise that can be broken
    "check.is_poison": [0],  # no program holds it
    "tvm.same_index": [0, 1],  # only the reader writes it, to tell poison from an index
    "llvm.switch": range(1, 99),  # these are literals
}
# These choose for all lanes together: once if a lane is poison, but for each pick if it is undef.
CHOOSE_TOGETHER = ("llvm.vector.partial.reduce.", "tosa.reduce_", "vector.multi_reduction")
# These give poison for poison before they reach the op inside, whose trap a better operand meets.
TRAP_INSIDE = ("llvm.convert.", "arith.scaling_", "vector.reduction", "vector.multi_reduction")
TRAP_INSIDE += ("llvm.vector.reduce.fmin", "llvm.vector.reduce.fmax", "spirv.Dot")
ANY = "any plain value"
MODES = [None, None, None, SubnormalMode("preserve-sign", "positive-zero")]


def narrowed(type, scalars):
    if isinstance(type, StructType):
        return StructType(tuple(narrowed(member, scalars) for member in type.members))
    if isinstance(type, ArrayType | VectorType):
        return evolve(type, element=narrowed(type.element, scalars))
    return scalars.get(type, type)


def tiny_types(op, types):
    """Of the operands and then the result: as narrow as the op takes, and in the same order."""
    found = sorted({lane for type in types for lane in lane_types(type)}, key=str)
    floats = sorted((t for t in found if isinstance(t, FloatType)), key=lambda t: t.format.width)
    integers = sorted((t for t in found if isinstance(t, IntType) and t.width > 3), key=sort_of)
    floats = {type: FloatType(ieee_format(2 + i, 2 + i)) for i, type in enumerate(floats)}
    integers = {type: IntType(3 + i) for i, type in enumerate(integers)}
    if re.search("(?i)bitcast|reinterpret|bswap", op.name):  # their widths must fit
        return types
    if op.name.startswith("arith.scaling_"):  # a scale is a byte
        integers = {}
    for scalars in (floats | integers, floats, {}):
        narrow = [narrowed(type, scalars) for type in types]
        try:
            check_signature(op, tuple(narrow[:-1]), narrow[-1])
        except SignatureError:
            continue
        return narrow
    raise AssertionError("the example's own types fit")


def drawn(generator, type):
    return [
        generator.choice([POISON, UNDEF])
        if generator.random() < 0.15
        else random_value(sort_of(lane), generator)
        for lane in lane_types(type)
    ]


def side(function, operands):
    """`operands` has constants, by position, to take the place of parameters."""
    step, exit = function.blocks[0].instructions
    given = tuple(operands.get(position, each) for position, each in enumerate(step.operands))
    entry = evolve(function, blocks=(Block("entry", (evolve(step, operands=given), exit)),))
    functions = {entry.name: entry}
    return Program(entry, functions, outside_of(SPEC, entry, functions))


def goal_for(op, generator, reading):
    """One operand is better in the target. The others are arguments, undef or the example's."""
    example = generator.choice([each for each in examples_of(op) if each.arguments])
    *types, result = tiny_types(op, [*(a.type for a in example.arguments), example.function.result])
    usual = [flag for flag in op.flags if SPEC.flags[flag].kind in ("value", "integer")]
    flags = frozenset(flag for flag in usual if generator.random() < 0.3)
    attributes = example.instruction.attributes
    function = function_of_op(op, types, result, flags, attributes, generator.choice(MODES))
    position = generator.randrange(len(types))
    shared = {}
    for index, (type, given) in enumerate(zip(types, example.arguments, strict=True)):
        if type == given.type and type != IntType(1):
            shared[index] = given
        elif len(lane_types(type)) > 2 or generator.random() < 0.15:
            shared[index] = Constant(type, tuple(drawn(generator, type)))
    type = types[position]
    options = [(POISON, UNDEF), (POISON, ANY), (UNDEF, ANY)]
    steps = generator.choice(options[op.name.startswith(CHOOSE_TOGETHER) :])
    lanes = drawn(generator, type)
    lane = generator.randrange(len(lanes))
    plain = random_value(sort_of(lane_types(type)[lane]), generator)
    sides = []
    for step in steps:
        lanes[lane] = plain if step is ANY else step
        sides.append(shared | {position: Constant(type, tuple(lanes))})
    if steps[1] is ANY and len(lanes) == 1:
        del sides[1][position]
    parameters = list(function.parameters)
    parameters[position] = evolve(parameters[position], annotations=(Annotation("llvm.noundef"),))
    function = evolve(function, parameters=tuple(parameters))
    source, target = (side(function, operands) for operands in sides)
    goal = Goal(source, target._replace(is_target=True), reading, Settings(undef_inputs=False))
    return goal, position


def check(seed):
    op = OPS[seed % len(OPS)]
    generator = random.Random(seed)
    reading = generator.choice(READINGS)
    if reading == "snan=ub" and op.name.startswith(TRAP_INSIDE):
        return "excepted"
    # A poison argument breaks the call's flags, which only the older readings answer with a value.
    if op.name == "llvm.call" and reading_of(reading).policies["flag-violation"] != "poison":
        return "excepted"
    goal, position = goal_for(op, generator, reading_of(reading))
    literals = LITERAL_ARGUMENTS.get(op.name.removesuffix(".left").removesuffix(".right"), ())
    if position in (*literals, *EXCEPTIONS.get(op.name, ())):
        return "excepted"
    try:
        answer = prover_for(goal, SECONDS, [whole_function]).prove(goal)
    except UndecidedError:
        return "unknown"
    steps = [each.entry.blocks[0].instructions[0] for each in goal[:2]]
    assert isinstance(answer, Proof), (
        f"seed {seed}: {op.name} {sorted(steps[0].flags)} under {reading}",
        [[getattr(each, "lanes", None) for each in step.operands] for step in steps],
        [each.lanes for each in answer.replay.arguments],
    )
    return "valid"


def test_every_op_preserves_refinement():
    counts = Counter(map(check, seeds(len(OPS))))
    print(dict(counts))
    assert counts["valid"] >= len(OPS) // 2
