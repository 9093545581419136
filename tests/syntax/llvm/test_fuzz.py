"""Damaged text is read or refused, and whatever is read survives being printed."""

import os
import random
import re

import pytest

from fpsem.errors import InputError
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_module
from tests.syntax.llvm.samples import EVERYTHING, MEMORY

ROUNDS = int(os.environ.get("FPSEM_FUZZ_ROUNDS", "250"))
ODDITIES = [
    *("\0", "²", "\ud800", "\\", '"', "%", "@", "!", "#", "/*", "*", "...", ":", "```\n", "-", "0"),
    *("void", "metadata", "+snan(0x1)", "0xL1", "0xK1", "1e999999999999", "0x1p-99999999999"),
    *("bitcast (i32 1 to float)", "add (i8 1, i8 2)", "personality", "uselistorder", "i0", "[]"),
    *("#dbg_value", "denormal_fpenv(", "addrspace", "cc", "{}", "splat (", "9" * 30, '@""', '%""'),
]


def mutate(generator, original):
    pieces = list(original)
    for _ in range(generator.choice((1, 1, 2, 4))):
        at = generator.randrange(len(pieces))
        other = generator.choice(generator.choice((original, original, ODDITIES)))
        cut = generator.randrange(len(pieces[at]) + 1)
        pieces[at] = generator.choice(
            ("", other, f"{pieces[at]} {other} ", pieces[at][:cut], pieces[at][:cut] + other)
        )
    if generator.random() < 0.05:
        del pieces[generator.randrange(len(pieces)) :]
    return "".join(pieces)


@pytest.mark.parametrize("seed", range(6))
def test_mutations(seed):
    text = EVERYTHING if seed < 4 else MEMORY
    pieces = re.findall(r'\s+|"[^"\n]*"|[-+%@!#\w.]+|.', text)
    generator = random.Random(seed)
    read = 0
    for _ in range(ROUNDS):
        try:
            module = read_text(mutate(generator, pieces), "a.ll")
        except InputError as error:
            assert error.location is not None
            continue
        read += 1
        functions = [f for f in module.functions.values() if f.unsupported is None]
        printed = print_module(functions, module.globals)
        again = read_text(printed, "a.ll")
        assert print_module(again.functions.values(), again.globals).count("\n") == printed.count(
            "\n"
        )
    assert 0 < read < ROUNDS
