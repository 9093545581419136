"""Compiled code leaves in memory what the machine does, wherever that finds no undefined behaviour.

At -O2 this also holds the machine to all that LLVM makes of a promise.
"""

import itertools
import re
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from fpsem.errors import InputError, UnsupportedError
from fpsem.outcomes.given import Given
from fpsem.outcomes.memory import parts_of
from tests.checker.memory.layouts import ANY, POISON, UB, layouts, outcome
from tests.checker.memory.programs import METADATA, mutant, program
from tests.checker.pairs import pair_across, reading_of
from tests.checker.seeds import seeds
from tests.tools import require

BLOCK, GLOBAL = 64, struct.pack("<4f", 50, 51, 52, 53)
ANSWER = struct.Struct(f"<I{BLOCK}s{BLOCK}s{len(GLOBAL)}s")

pytestmark = pytest.mark.skipif(sys.byteorder != "little", reason="the programs are little-endian")


def _request(number, pair, arguments):
    """Its bytes, and the position of each buffer among the blocks."""
    given = Given(pair.source, arguments)
    places = {each.block: (index * BLOCK, each.start) for index, each in enumerate(given.buffers)}
    places |= {each.block: (2 * BLOCK, each.start) for each in given.platform.globals.values()}
    pointers = [parts_of(each.lanes[0], each.type) for each in given.arguments[:2]]
    offsets = [places[block][0] + address - places[block][1] for block, address in pointers]
    data = struct.pack("<5i", number, *offsets, *(each.lanes[0] for each in given.arguments[3:]))
    contents = [struct.pack(f"<{len(each.lanes)}I", *each.lanes) for each in given.buffers]
    data += b"".join(each.ljust(BLOCK, b"\0") for each in [*contents, b""][:2]) + GLOBAL
    return data, {"@g": 2} | {each.name: index for index, each in enumerate(given.buffers)}


@pytest.fixture(scope="module")
def runs():
    """The module, and for each request what the machine allows."""
    functions, found = [], []
    for seed in seeds(22):
        text = program(seed, without=["outsider"])
        text = mutant(text, seed) if seed % 2 else text
        try:
            pair = pair_across(text, text, reading_of("llvm-22"))
        except (InputError, UnsupportedError):
            continue
        for arguments in itertools.islice(layouts(seed, is_roomy=True), 10):
            if "@g" in str(arguments) and not pair.source.outside.globals:
                continue
            if (allowed := outcome(pair, pair.source, arguments)) not in (UB, None):
                found.append((*_request(len(functions), pair, arguments), allowed, text, arguments))
        body = text[text.index("define") : text.index(METADATA)]
        functions.append(re.sub(r"@(test|helper)\b", rf"@\g<1>{len(functions)}", body))
    entries = ", ".join(f"ptr @test{number}" for number in range(len(functions)))
    globals = ["@g = global [4 x float] zeroinitializer, align 16"]
    globals.append(f"@entries = constant [{len(functions)} x ptr] [{entries}]")
    return "\n".join([*globals, *functions, METADATA]), found


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_native_code_leaves_what_the_machine_allows(level, runs, tmp_path):
    module, found = runs
    (source := tmp_path / "programs.ll").write_text(module)
    binary, driver = tmp_path / "programs", Path(__file__).with_name("memory.c")
    command = [require("clang"), level, "-w", source, driver, "-o", binary]
    built = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert built.returncode == 0, built.stderr[:3000]
    data = b"".join(request for request, *_ in found)
    output = subprocess.run([binary], input=data, capture_output=True, timeout=300, check=True)
    answers = ANSWER.iter_unpack(output.stdout)
    for (_, positions, allowed, text, arguments), (result, *blocks) in zip(
        found, answers, strict=True
    ):
        for place, value in allowed.items():
            seen = result if place == "result" else blocks[positions[place[0]]][place[1]]
            assert value in (seen, POISON, ANY), f"{place} on {arguments}:\n{text}"
    print(len(found), "runs")
    assert len(found) > 100
