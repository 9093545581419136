import random
import subprocess

import pytest
from attrs import evolve

from fpsem.errors import UnsupportedError
from fpsem.ir.program import Constant
from fpsem.ir.types import FloatType
from fpsem.numerics.formats import format_named
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_function, print_module
from fpsem.syntax.llvm.spelling import format_constant
from tests.syntax.llvm.samples import EVERYTHING, definitions, instructions, wrap
from tests.tools import require

FORMATS = ["half", "bfloat", "float", "double", "fp128", "x86_fp80"]


def reprint(text):
    return print_module(read_text(text).functions.values())


def through_opt(text):
    return subprocess.check_output([require("opt"), "-S"], input=text, text=True)


def test_round_trip():
    assert definitions(reprint(EVERYTHING)) == definitions(EVERYTHING)


def test_opt_reads_the_printed_text_as_it_reads_the_original():
    assert definitions(through_opt(reprint(EVERYTHING))) == definitions(through_opt(EVERYTHING))


def test_missing_declarations_are_added():
    text = print_module([read_text(EVERYTHING).functions["calls"]])
    assert "declare double @sin(double)" in through_opt(text)


def test_names_that_llvm_would_refuse_are_changed():
    text = wrap("%7 = fneg float %x\n%2 = fneg float %7\nbr label %x\nx:")
    function = read_text(through_opt(reprint(text))).functions["f"]
    first, second, *_ = function.instructions()
    assert second.operands[0].name == first.name


def test_an_edited_function():
    function = read_text("define float @f(float %x) { %r = fneg float %x ret float %r }").functions[
        "f"
    ]
    (block,) = function.blocks
    negate, leave = block.instructions
    block = evolve(block, instructions=(evolve(negate, flags=frozenset({"nsz", "nnan"})), leave))
    assert print_function(evolve(function, blocks=(block,))) == (
        "define float @f(float %x) {\n  %r = fneg nnan nsz float %x\n  ret float %r\n}\n"
    )


def test_an_unsupported_definition_is_not_printed():
    with pytest.raises(UnsupportedError):
        reprint(wrap("%a = va_arg ptr null, i8"))


def constants(name):
    """Some bit patterns of a format, and a body that has each as an operand."""
    format, generator = format_named(name), random.Random(name)
    edges = [0, 1, format.smallest_normal, format.one, format.largest, format.infinity]
    patterns = [*edges, format.infinity + 1, format.default_nan]
    patterns += [bits | format.sign_bit for bits in patterns]
    patterns += [generator.getrandbits(format.width) for _ in range(100)]
    texts = [format_constant(Constant(FloatType(format), (bits,))) for bits in patterns]
    return patterns, "\n".join(f"fneg {name} {text}" for text in texts)


@pytest.mark.parametrize("name", [*FORMATS, "f6E3M2"])
def test_constants_keep_their_bits(name):
    patterns, body = constants(name)
    assert [each.operands[0].lanes[0] for each in instructions(body)] == patterns


@pytest.mark.parametrize("name", FORMATS)
def test_llvm_agrees_on_the_bits_of_constants(name):
    patterns, body = constants(name)
    format = format_named(name)
    integer = f"i{format.storage_width}"
    casts = "".join(
        f"call void (...) @use({integer} bitcast ({line[5:]} to {integer}))\n"
        for line in body.split("\n")
    )
    folded = read_text(through_opt(wrap(casts, rest="declare void @use(...)"))).functions["f"]
    found = [each.operands[0].lanes[0] for each in folded.instructions() if each.callee]
    assert found == [format.to_storage(bits) for bits in patterns]
