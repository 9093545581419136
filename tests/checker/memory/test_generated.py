"""The checker, and each strategy alone, against the machine on functions with memory."""

import itertools
import random
import re
from collections import Counter

from fpsem.checker.proofs import Proof
from fpsem.errors import InputError, UnsupportedError
from fpsem.explain.counterexample import explanations
from tests.checker.memory.layouts import difference, layouts, with_callee
from tests.checker.memory.programs import FEATURES, MUTATIONS, mutant, program
from tests.checker.pairs import pair_across, reading_of
from tests.checker.seeds import IS_LONG, seeds
from tests.checker.test_strategies_alone import answers

PAIRS = len(FEATURES)
LAYOUTS = 30 if IS_LONG else 10


def hold_to_the_machine(source, target, seed, counts):
    reading = reading_of("llvm-22")
    pair = pair_across(source, target, reading)
    found = answers(pair, 2 if IS_LONG else 0.3, together=2)
    verdicts = {name: "valid" if isinstance(a, Proof) else "invalid" for name, a in found.items()}
    assert len(set(verdicts.values())) <= 1, verdicts
    counts.update(f"{name} {verdict}" for name, verdict in verdicts.items())
    counts["unknown"] += "all" not in found
    if "valid" in verdicts.values():
        for turn, arguments in enumerate(itertools.islice(layouts(seed), LAYOUTS)):
            if turn % 10 == 0:  # what holds for any callee holds for these
                texts = (with_callee(each, seed + turn // 10) for each in (source, target))
                closed = pair_across(*texts, reading)
            fault = difference(closed, arguments)
            assert not fault, (verdicts, arguments, fault)
            counts["layouts"] += fault is not None
    elif "all" in found:
        *_, example = explanations(pair, found["all"].replay)
        arguments = [each.value for each in example.inputs]
        is_stated = not any(each.name.startswith("@") for each in example.memory)
        is_stated &= (
            not re.search("undef|block", str(arguments))
            and "call void @outsider" not in source + target
        )
        if is_stated and (fault := difference(pair, arguments)) is not None:
            assert fault or "undef" in example.fault, (arguments, example)
            counts["witnesses"] += 1


def pairs():
    for seed in seeds(PAIRS):
        texts = [program(seed), mutant(program(seed), seed)]
        yield seed, *(texts[::-1] if seed % 5 == 4 else texts)


def test_no_mutant_passes_that_the_machine_tells_apart():
    counts = Counter()
    for seed, source, target in pairs():
        try:
            hold_to_the_machine(source, target, seed, counts)
        except (InputError, UnsupportedError):
            counts["refused"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}:\n{source}\n{target}")
            raise
        counts["pairs"] += 1
    print(dict(counts))
    assert counts["all valid"] and counts["all invalid"] and counts["refused"] < counts["pairs"] / 4
    assert counts["layouts"] and counts["witnesses"]


def test_brute_force_sees_a_fault_that_needs_an_overlap():
    text = "define float @test(ptr %p, ptr %q, float %x, i1 %c, i2 %i) {{\n{}\n{}\nret float %x\n}}"
    stores = ["store float 1.0, ptr %p", "store float 2.0, ptr %q"]
    pair = pair_across(text.format(*stores), text.format(*stores[::-1]), reading_of("llvm-22"))
    tried = itertools.islice(layouts(0, is_roomy=True), LAYOUTS)
    assert {each[1] for each in tried if difference(pair, each)} == {"%p"}


def test_every_mutation_applies_to_some_program():
    texts = [program(seed) for seed in range(20 * len(FEATURES))]
    for name, mutate in MUTATIONS.items():
        assert any(mutate(text, random.Random(n)) != text for n, text in enumerate(texts)), name
