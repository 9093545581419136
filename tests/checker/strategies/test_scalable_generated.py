"""Verdicts on generated scalable pairs, against the machine on the same text with fixed sizes."""

import contextlib
import random
import re
from collections import Counter

from fpsem.checker.decide import decide
from fpsem.deadline import Deadline
from tests.checker.brute_force import (
    Cases,
    DrawnEnvironment,
    TooManyOutcomesError,
    refines_on,
    survey,
)
from tests.checker.pairs import pair_of
from tests.checker.seeds import seeds

RANGES = {"": (1, 2, 3, 4), "vscale_range(1,4)": (1, 2, 4), "vscale_range(2)": (2,)}
SPLAT = "{0}.i = insertelement V poison, E {1}, i64 0;"
SPLAT += "{0} = shufflevector V {0}.i, V poison, N zeroinitializer"
REVERSE = "{} = call V @llvm.vector.reverse(V {})"
FIRST = "%r.m = call M @llvm.get.active.lane.mask(i8 0, i8 {}); %r = select M %r.m, V %v, V %y"
COUNT = "%r.n = call i8 @llvm.vscale.i8();"
# Each step takes the last value, %v. Those in one group are alike, often for some vscale only.
GROUPS = [
    ["%r = fadd V %v, %y", "%r = fadd V %y, %v", "%r = fadd nsz V %v, %y"],
    ["%r = fmul V %v, splat (E 2.0)", "%r = fadd V %v, %v"],
    ["%r = select i1 %c, V %v, V %y", "%r = select i1 true, V %v, V %y", "%r = freeze V %v"],
    [
        "%r.e = fneg E %e;" + SPLAT.format("%r", "%r.e"),
        SPLAT.format("%r.s", "%e") + "; %r = fneg V %r.s",
        "%r.e = freeze E %e;" + SPLAT.format("%r.s", "%r.e") + "; %r = fneg V %r.s",
        SPLAT.format("%r.s", "%e") + "; %r.f = freeze V %r.s; %r = fneg V %r.f",
    ],
    [
        "%r = select i1 true, V %v, V %y",
        REVERSE.format("%r", "%v"),
        REVERSE.format("%r.a", "%v") + ";" + REVERSE.format("%r", "%r.a"),
        "%r = shufflevector V %v, V poison, N zeroinitializer",
    ],
    [
        "%r = select i1 true, V %v, V %y",
        *map(FIRST.format, (1, 2, 4)),
        COUNT + FIRST.format("%r.n"),
    ],
    [
        *(f"%r = insertelement V %v, E %e, i8 {index}" for index in (0, 1)),
        COUNT + "%r.l = sub i8 %r.n, 1; %r = insertelement V %v, E %e, i8 %r.l",
    ],
]


def generated(seed):
    generator = random.Random(seed)
    groups = generator.choices(GROUPS, k=generator.randint(1, 2))
    attributes = generator.choice(sorted(RANGES))
    text = ""
    for name in ("src", "tgt"):
        lines, last = [], "%x"
        for number, group in enumerate(groups):
            step = generator.choice(group).replace("%v", last).replace("%r", f"%t{number}")
            lines += step.split(";")
            last = f"%t{number}"
        header = f"define V @{name}(V %x, V %y, E %e, i1 %c) {attributes} {{"
        text += "\n".join([header, *lines, f"ret V {last}", "}\n"])
    return text, RANGES[attributes]


def spelled(text, size):
    types = {"V": f"<{size} x E>", "N": f"<{size} x i32>", "M": f"<{size} x i1>"}
    return re.sub(r"\bE\b", "f5E2M2", re.sub(r"\b[VNM]\b", lambda found: types[found[0]], text))


def fixed(text, vscale):
    """By editing the text, so that the checker's own way to write a pair out has no part."""
    text = text.replace("call i8 @llvm.vscale.i8()", f"add i8 0, {vscale}")
    return pair_of(spelled(re.sub(r"vscale_range\(.*?\)", "", text), vscale))


def test_verdicts_agree_with_the_machine():
    counts = Counter()
    for seed in seeds(24):
        text, values = generated(seed)
        decision = decide(pair_of(spelled(text, "vscale x 1")), Deadline(600).within(5))
        kind = "bounded" if decision.reason == "bounded" else decision.verdict
        if kind == "invalid":
            vscale = int(re.match(r"vscale is (\d+)", decision.message)[1])
            environment = DrawnEnvironment(Cases(seed))
            assert vscale in values, f"seed {seed}:\n{text}"
            with contextlib.suppress(TooManyOutcomesError):
                is_right = refines_on(fixed(text, vscale), decision.replay.arguments, environment)
                assert not is_right, f"seed {seed}:\n{text}"
                counts["witnesses"] += 1
        elif kind != "unknown":
            limit = decision.bound["vscale"] if kind == "bounded" else values[-1]
            for vscale in (value for value in values if value <= limit):
                found = survey(fixed(text, vscale), most=15, seed=seed)
                assert found.failure is None, f"seed {seed}, vscale {vscale}:\n{text}"
                counts["inputs"] += found.tried
        counts[kind] += 1
    print(counts)
    assert min(counts[each] for each in ("valid", "bounded", "inputs", "witnesses")) > 0
