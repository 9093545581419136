"""Generated LLVM programs in half that may fuse, flush or be some ulps off.

The machine's outcomes hold a sweep, and the sweep's replayed witness holds a proof.
"""

import itertools
import random
from collections import Counter

import pytest

import fpsem
from fpsem.numerics import arithmetic
from fpsem.numerics.formats import HALF
from fpsem.studies.accuracy import bounding, exhaustive, study
from tests.checker.seeds import seeds
from tests.studies.accuracy.programs import CONSTANTS, Program, error_of, range_of, some_inputs


def call(name, count=1):
    operands = ", ".join(f"half {{{at}}}" for at in range(count))
    return f"$ = call half @llvm.{name}.f16({operands})"


def through(there, type, back):
    return f"$.t = {there} half {{0}} to {type}\n$ = {back} {type} $.t to half"


# The brute force knows these over the reals.
KNOWN = {
    **{f"{op}f": f"$ = f{op} half {{0}}, {{1}}" for op in ("add", "sub", "mul", "div")},
    **{op: call(op) for op in ("sqrt", "exp", "log", "sin", "cos", "tanh", "atan", "floor")},
    "fma": call("fmuladd", 3),
    "negf": "$ = fneg half {0}",
    "absf": call("fabs"),
    "maximumf": call("maximum", 2),
    "select": "$.t = fcmp olt half {0}, {1}\n$ = select i1 $.t, half {2}, half {3}",
}
OTHERS = {
    **{op: call(op) for op in ("tan", "asin", "acos", "sinh", "cosh", "log2", "exp10", "round")},
    **{op: call(op, 2) for op in ("pow", "atan2", "copysign", "minnum")},
    "frem": "$ = frem half {0}, {1}",
    "nsz": "$ = fdiv nsz ninf half {0}, {1}",
    "ldexp": "$ = call half @llvm.ldexp.f16.i32(half {0}, i32 -9)",
    "integer": through("fptosi", "i8", "sitofp"),
    "bfloat": "$.w = fpext half {0} to float\n$.n = fptrunc float $.w to bfloat\n"
    "$.b = fpext bfloat $.n to float\n$ = fptrunc float $.b to half",
    "stepped": "$.a = bitcast half {0} to i16\n$.b = add i16 $.a, 8\n$.c = and i16 $.b, -16\n"
    "$ = bitcast i16 $.c to half",
}
FORMS = KNOWN | OTHERS
BASIC = ["addf", "subf", "mulf", "divf", "fma", "fma", "sqrt"]
MODES = ["preserve-sign,ieee", "preserve-sign,preserve-sign", "ieee,positive-zero", "dynamic"]


def steps_of(generator, ops):
    def step(position):
        op = generator.choice(generator.choice([BASIC, ops]))
        pool = [*range(position), *range(position), *generator.sample(CONSTANTS, 2)]
        count = sum(f"{{{at}}}" in FORMS[op] for at in range(4))
        operands = [position - 1, *generator.choices(pool, k=count - 1)]
        return op, generator.sample(operands, count)

    steps = [step(position) for position in range(2, generator.randint(3, 6))]
    if generator.random() < 0.2:  # an op and its twin need not choose alike
        last = len(steps) + 1
        steps += [steps[-1], (generator.choice(["subf", "divf", "mulf"]), [last, last + 1])]
    return steps


def text_of(name, steps, attributes, loose):
    lines = [f"define half @{name}(half noundef %v0, half noundef %v1) {attributes} {{"]
    for position, (op, operands) in enumerate(steps, 2):
        names = [f"%v{each}" if isinstance(each, int) else each for each in operands]
        lines.append(FORMS[op].format(*names).replace("$", f"%v{position}"))
        if (op, operands) == loose and op in ("addf", "mulf", "divf", "sqrt"):
            lines[-1] += ", !fpmath !0"
    return "\n".join([*lines, f"ret half %v{len(steps) + 1}", "}\n"])


def outcomes(text, pair, policies):
    """The ends of each range of finite results that the machine reaches."""
    arguments = [f"0xH{each:04X}" for each in pair]
    for outcome in fpsem.run(text, arguments, function="tgt", policies=policies).outcomes:
        for reached in itertools.chain(*outcome.bits):
            ends = [int(end, 16) for end in reached.split("..") if end != "poison"]
            yield from (end for end in ends if HALF.magnitude(end) <= HALF.largest)


def hold(seed, monkeypatch):
    """Gives the names of the checks that had something to compare."""
    generator = random.Random(seed)
    steps = steps_of(generator, list(generator.choice([KNOWN, FORMS])))
    changed = steps if generator.random() < 0.7 else steps_of(generator, BASIC)
    mode = f'"denormal-fp-math"="{generator.choice(MODES)}"' if generator.random() < 0.4 else ""
    loose = generator.choice([None, *steps, *changed])
    text = text_of("src", steps, mode, loose) + text_of("tgt", changed, mode, loose)
    text += f"!0 = !{{float {generator.choice([0.75, 1.0, 2.5])}}}"
    policies = generator.choice([{}, {"libm": "ulp", "libm-ulps": generator.choice("12")}])
    inputs = [some_inputs(HALF, generator) for _ in range(2)]
    if generator.random() < 0.3:
        inputs[1] = range(start := generator.choice([1, 0x300, 0x3A00, 0x7800]), start + 700)
        inputs[0] = inputs[0][:2]
    has_meaning = all(op != "stepped" for op, _ in steps)
    question = {
        "ranges": {f"v{at}": range_of(HALF, each) for at, each in enumerate(inputs)},
        "metric": generator.choice(["ulp", "ulp", "abs", "rel"]),
        "against": "reals" if has_meaning and generator.random() < 0.7 else "source",
        "policies": policies,
    }
    print(seed, text, question)
    with monkeypatch.context() as patch:
        patch.setattr(study, "_MOST_ROWS", 0)
        patch.setattr(study, "_FEWEST_ROWS", 4)
        patch.setattr(bounding, "_WORK", 0)
        patch.setattr(exhaustive, "_BLOCKS", 1)
        patch.setattr(exhaustive, "_MOST_EXECUTIONS", 1 << 20)
        patch.setattr(exhaustive, "_MOST_DOUBTS", 500)
        (swept,) = fpsem.accuracy(text, jobs=1, timeout=600, **question)
        patch.setattr(study, "MOST_INPUTS", 0)
        patch.setattr(bounding, "_WORK", generator.choice([0, 1000, 4000]))
        (proved,) = fpsem.accuracy(text, timeout=600, **question)
    errors = {"sweep": [swept.worst], "search": [proved.worst], "machine": []}
    if question["against"] == "reals" and all(op in KNOWN for op, _ in steps):
        for pair in ([generator.choice(each) for each in inputs] for _ in range(2)):
            if reference := Program("f16", steps).ideal(pair):
                errors["machine"] += [
                    error_of(HALF, arithmetic.to_fraction(HALF, end), reference, swept.metric)
                    for end in outcomes(text, pair, policies)
                ]
    for (method, result), (finder, found) in itertools.product(
        [("sweep", swept), ("proof", proved)], errors.items()
    ):
        if found and found[0] is not None and result.bound is not None:
            assert max(found) <= result.bound * (1 + 1e-12) + 1e-30, f"{method}, by {finder}"
            yield method, finder
    if swept.exhaustive:
        assert {each.kind for each in proved.special} <= {each.kind for each in swept.special}
    if proved.bound is not None and not proved.message:
        assert {each.kind for each in swept.special} <= {"nonzero for zero"}


def test_no_bound_is_below_an_error_that_occurs(monkeypatch):
    pytest.importorskip("llvmlite.binding")
    counts = Counter(each for seed in seeds(16) for each in hold(seed, monkeypatch))
    print(counts)
    assert min(counts["proof", "sweep"], counts["sweep", "machine"]) >= 3
