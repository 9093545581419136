"""Preconditions and result classes of generated folds in a 5-bit format, against the machine."""

import random
from collections import Counter

from fpsem.ir.program import Constant
from fpsem.semantics.load import load_spec
from fpsem.studies.preconditions.conditions import float_class
from fpsem.studies.preconditions.search import preconditions
from fpsem.studies.result_classes import result_classes
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from tests.checker.brute_force import UB, machine_for, outcomes, refines_on
from tests.checker.pairs import pair_of
from tests.checker.seeds import seeds

F = "f5E2M2"
VALUES = range(32)
ARITHMETIC = ["fadd", "fsub", "fmul", "fdiv"]
CALLS = ["minnum", "maximum", "copysign"]


def step(generator, name, first, second):
    op, flag = generator.choice(ARITHMETIC * 2 + CALLS), generator.choice(["", "", "nnan", "nsz"])
    if op in CALLS:
        return f"{name} = call {flag} F @llvm.{op}(F {first}, F {second})"
    return f"{name} = {op} {flag} F {first}, {second}"


def folds(generator):
    """Sources and targets, of which most agree for some constants."""
    one, other = step(generator, "%a", "%x", "%C"), step(generator, "%r", "%a", "%C")
    test = generator.choice(["olt", "oge", "ueq", "one", "ugt"])
    return [
        (one.replace("%a", "%r"), "%r = fneg F %x"),
        (f"{one}\n{other}", "%r = fadd F %x, -0.0"),
        (f"{one}\n{other}", one.replace("%a", "%r")),
        ("%r = fdiv F %x, %C", "%i = fdiv F 1.0, %C\n%r = fmul F %x, %i"),
        (f"{one}\n%r = fcmp {test} F %a, 0.0", f"%r = fcmp {test} F %x, 0.0"),
        (f"%a = call F @llvm.fabs(F %x)\n%r = fcmp {test} F %a, %C", "%r = fcmp ord F %x, %x"),
    ]


def function(name, body, marks=""):
    type = "i1" if "fcmp" in body.rpartition("%r =")[2] else "F"
    text = (
        f"define {type} @{name}(F noundef {marks} %x, F noundef %C) {{\n{body}\nret {type} %r\n}}\n"
    )
    return text.replace("F ", f"{F} ")


def task_of(text):
    module = read_text(text)
    return Task(side_of(module, "src"), side_of(module, "tgt"), Options(timeout=600))


def arguments(pair, *lanes):
    types = (each.type for each in pair.source.entry.parameters)
    return [Constant(type, (lane,)) for type, lane in zip(types, lanes, strict=True)]


def results(pair, *lanes):
    return outcomes(machine_for(pair.reading, pair.source, pair.world), arguments(pair, *lanes))


def admitted_by(answer):
    if answer.answer != "found":
        return set(VALUES if answer.answer == "always" else ())
    body = "\n".join([*answer.ir, "%r = fneg F %x"])
    guard = pair_of(function("src", body) + function("tgt", body))
    return {constant for constant in VALUES if results(guard, 0, constant) != {UB}}


def test_a_precondition_admits_only_constants_that_work():
    counts = Counter()
    for seed in seeds(3):
        source, target = (choices := folds(random.Random(seed)))[seed % len(choices)]
        text = function("src", source) + function("tgt", target)
        *_, answer = preconditions(task_of(text), load_spec(), ["C"])
        pair = pair_of(text)
        right = {
            c for c in VALUES if all(refines_on(pair, arguments(pair, x, c), None) for x in VALUES)
        }
        admitted, story = admitted_by(answer), f"seed {seed}:\n{text}\n{answer}"
        assert admitted <= right, story
        assert answer.outside in ("unknown", "nothing" if admitted == right else "something"), story
        counts[answer.answer, answer.outside] += 1
    print(counts)
    assert counts["found", "nothing"] > 0


def test_the_classes_of_a_result_are_those_that_occur():
    for seed in seeds(1):
        generator = random.Random(seed)
        marks = " ".join(generator.sample(["nan", "inf", "zero", "nsub", "nnorm", "pnorm"], 4))
        body = step(generator, "%a", "%x", "%x") + "\n" + step(generator, "%r", "%a", "%C")
        text = "".join(function(name, body, f"nofpclass({marks})") for name in ("src", "tgt"))
        *_, answer = result_classes(task_of(text), load_spec())
        pair, occurring = pair_of(text), 0
        for outcome in set().union(*(results(pair, x, c) for x in VALUES for c in VALUES)) - {UB}:
            for (lane,) in outcome.values[0] - {("poison",)}:
                occurring |= float_class(pair.source.entry.result.format, lane)
        assert (answer.possible, answer.undecided) == (occurring, 0), f"seed {seed}:\n{text}"
