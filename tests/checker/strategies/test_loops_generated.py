"""Loop summaries against a plain interpreter that takes every trip, on generated nests."""

import itertools
import random
from collections import Counter

from fpsem.checker.decide import decide
from fpsem.checker.goals import Settings
from fpsem.checker.pair import make_pair
from fpsem.spec.reading import Reading
from fpsem.syntax import read_text
from tests.checker.pairs import work
from tests.checker.seeds import seeds
from tests.checker.strategies.loop_programs import ARRAYS, Printer, pair, run
from tests.spec.dialects.support import spec


def outcome(statements, arrays, size, order=list):
    """None if it is undefined."""
    arrays = {name: dict(each) for name, each in arrays.items()}
    try:
        run(statements, arrays, {"n": size}, order)
    except KeyError:
        return None
    return arrays


def differ(source, target, arrays, size):
    wanted = outcome(source, arrays, size)
    found = (outcome(target, arrays, size, order) for order in (list, reversed))
    return wanted is not None and any(each != wanted for each in found)


def filled(shapes, value):
    return {
        name: {at: value(n, at) for at in itertools.product(*map(range, shape))}
        for n, (name, shape) in enumerate(zip(ARRAYS, shapes, strict=True))
    }


def some_shapes(size, most, generator):
    if size:
        return [[(size, size)] * 3]
    even = [[(n, n)] * 3 for n in range(most + 1)]
    return even + [[generator.choices(range(most + 1), k=2) for _ in ARRAYS] for _ in range(12)]


def judged(seed):
    *programs, size, on_tensors = pair(seed)
    texts = [Printer(size, on_tensors).function(each) for each in programs]
    shown = f"seed {seed}\n" + "\n".join(map(str, programs))
    sides = ((module, module.functions["f"]) for module in map(read_text, texts))
    decision = decide(make_pair(Reading(spec()), *sides, Settings(poison_inputs=False)), work(1.5))
    verdict = "bounded" if decision.reason == "bounded" else decision.verdict
    if verdict in ("valid", "bounded"):
        generator, most = random.Random(seed), decision.bound["size"] if decision.bound else 7
        for shapes in some_shapes(size, min(most, 7), generator):
            arrays = filled(shapes, lambda *_: generator.getrandbits(32))
            assert not differ(*programs, arrays, shapes[0][0]), f"{shapes} {shown}"
    elif verdict == "invalid":
        inputs = decision.replay.shapes.inputs
        shapes = [each.type.shape for each in inputs]
        arrays = filled(shapes, lambda n, at: inputs[n].elements.get(at, 0))
        assert differ(*programs, arrays, shapes[0][0]), shown
    return verdict


def test_a_verdict_agrees_with_taking_every_trip():
    seen = Counter(map(judged, seeds(12)))
    print(dict(seen))
    assert seen["valid"] >= 3 and seen["invalid"] >= 1
    assert seen["unknown"] <= seen.total() // 2
