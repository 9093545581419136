"""An op on tensors whose parts do not fit gets a clear error or a verdict, and never a crash."""

import contextlib
import random
import re

from fpsem.checker.decide import decide
from fpsem.checker.goals import Settings
from fpsem.checker.pair import make_pair
from fpsem.errors import FpsemError
from fpsem.spec.reading import Reading
from fpsem.syntax import read_text
from tests.checker.pairs import work
from tests.checker.seeds import seeds
from tests.spec.dialects.support import spec
from tests.spec.dialects.tensor_examples import function_of

_DAMAGE = [
    (r"(?<![a-z\d])\d+", ["0", "1", "2", "7", "-1", "99999999999", "?", "1, 1", ""]),
    (r"(?<=[<x])[\d?]+x", ["", "1x1x", "?x", "3x"]),
    (r"[if]\d+\b|index", ["f32", "i8", "i1", "index"]),
    (r"tensor<[^>]*>", ["f32", "tensor<i8>", "tensor<?xf32>", "vector<2xi8>"]),
    (r"%[a-d]\b", ["%a", "%b", "%a, %a"]),
    (r"\[[^\[\]]*\]", ["[]", "[0]", "[5, 5]"]),
]


def damaged(text, generator):
    """It changes one place, or every place that is spelled the same."""
    pattern, texts = generator.choice([each for each in _DAMAGE if re.search(each[0], text)])
    match, new = generator.choice(list(re.finditer(pattern, text))), generator.choice(texts)
    if generator.random() < 0.5 and len(match[0]) > 1:
        return text.replace(match[0], new)
    return text[: match.start()] + new + text[match.end() :]


def test_damaged_examples():
    ops = spec().tensor_ops.values()
    examples = [op.examples[0] for op in ops if "conv_" not in op.name and "pooling" not in op.name]
    decided = 0
    for seed in seeds(150):
        generator = random.Random(seed)
        text = damaged(function_of(generator.choice(examples)), generator)
        with contextlib.suppress(FpsemError):
            try:
                module = read_text(text)
                sides = [(module, module.functions["f"])] * 2
                decision = decide(make_pair(Reading(spec()), *sides, Settings()), work(1))
            except Exception as error:
                error.add_note(text)
                raise
            assert decision.verdict != "invalid", text
            decided += decision.verdict == "valid"
    assert decided >= 10
