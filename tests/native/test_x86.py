"""Runs each x86 intrinsic on this processor, and holds the result to the spec."""

import ctypes
import itertools
import platform
import random
import re
import subprocess
from pathlib import Path

import pytest

from fpsem.deadline import Deadline
from fpsem.ir.types import FloatType, lane_types
from fpsem.numerics.text import parse_float
from fpsem.semantics.application import Application
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.semantics.load import load_spec
from fpsem.solve.engines import Engines
from fpsem.spec.link import link
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, sort_of
from fpsem.syntax.llvm import read
from fpsem.terms.logic import equal
from fpsem.terms.term import FALSE, TRUE, constant
from tests.tools import require

SPEC = load_spec()
READING = Reading(SPEC)
NAMES = [n for n in SPEC.intrinsics if re.match(r"llvm\.x86\.(?!xop|.*mask(load|store))", n)]
FEATURES = {"sse": "sse", "sse2": "sse2", "sse3": "pni", "sse41": "sse4_1", "avx512": "avx512vl"}
FEATURES |= {"avx512fp16": "avx512_fp16"}
NUMBERS = ["0.0", "1", "0.5", "1.5", "2.5", "0.1", "3", "inf", "nan(0x5)", "snan(0x3)", "1e-40"]
NUMBERS += ["2147483648", "4294967296", "9223372036854775808", "8.6e37", "16777215"]
LANES_FOR_EACH = 24  # of one intrinsic, at least
# The literal operands to try. In the signatures, V is the vector; N, D and M are as many integers
# of its width, of 32 bits and of one; and K is a mask of bits.
ROUNDINGS = ["i32 4", "i32 8", "i32 9", "i32 10", "i32 11"]
LITERALS = {
    "rounding": ROUNDINGS,
    "quiet": ["i32 4", "i32 8"],
    "round": [f"i32 {mode}" for mode in (0, 1, 2, 3, 4, 9)],
    "code": [f"i8 {code}" for code in range(32)],
    "wide-code": [f"i32 {code}" for code in range(32)],
    "places": [f"i32 {places << 4 | mode}" for places, mode in enumerate([0, 1, 2, 3, 4, 9] * 2)],
    "byte": [f"i8 {byte}" for byte in range(0, 256, 13)],
}
SIGNATURES = {
    r"avx512\.(add|sub|mul|div)\.": "V V rounding -> V",
    r"avx512\.(min|max)\.|ph\.512": "V V quiet -> V",
    r"rndscale\.s": "V V V i8 places quiet -> V",
    r"rndscale.*512": "V places V K quiet -> V",
    r"rndscale": "V places V K -> V",
    r"mask\.cvtt": "V D K quiet -> D",
    r"mask\.cvt": "V D K rounding -> D",
    r"mask\.cmp\.s": "V V wide-code i8 quiet -> i8",
    r"vcomi": "V V wide-code quiet -> i32",
    r"avx512\.sqrt": "V rounding -> V",
    r"avx512\.vfmadd\.f": "E E E rounding -> E",
    r"avx512\.vfmadd": "V V V rounding -> V",
    r"fmaddsub|blendv": "V V V -> V",
    r"mask\.(min|max)": "V V V i8 quiet -> V",
    r"mask\.cmp.*512": "V V wide-code M quiet -> M",
    r"mask\.cmp": "V V wide-code M -> M",
    r"mask\.": "V V V i8 rounding -> V",
    r"\.cmp\.": "V V code -> V",
    r"comi": "V V -> i32",
    r"\.(min|max|addsub|hadd|hsub)\.": "V V -> V",
    r"rcp|rsqrt": "V -> V",
    r"round\.p": "V round -> V",
    r"round\.s": "V V round -> V",
    r"avx512\.cvtt": "V quiet -> I",
    r"avx512\.vcvt": "V rounding -> I",
    r"2si": "V -> I",
    r"ps2dq": "V -> N",
    r"pd2dq": "V -> <4xi32>",
    r"pd2\.?ps": "V -> <4xfloat>",
    r"sd2ss": "<4xfloat> V -> <4xfloat>",
    r"movmsk": "V -> i32",
    r"vpermi2var": "V N V -> V",
    r"perm": "V N -> V",
    r"insertps": "V V byte -> V",
}
ELEMENTS = {
    r"pblendvb|pmovmskb": ("i8", 8),
    r"permd|\.(d|si)\.": ("i32", 32),
    r"\.(q|di)\.": ("i64", 64),
    r"\.ph\.": ("half", 16),
    r"pd|sd|df|f64": ("double", 64),
    r"": ("float", 32),
}


def first_match(table, name):
    return next(value for pattern, value in table.items() if re.search(pattern, name))


def calls_of(name):
    """For each choice of literals, the result's type and the arguments."""
    element, width = first_match(ELEMENTS, name)
    size = re.search(r"\.(128|256|512)$", name)
    count = (int(size[1]) if size else 256 if ".avx2." in name else 128) // width
    types = {"V": f"<{count} x {element}>", "N": f"<{count} x i{width}>", "M": f"<{count} x i1>"}
    types |= {"D": f"<{count} x i32>", "K": f"i{max(8, count)}"}
    types |= {"E": element, "I": "i64" if name.endswith("64") else "i32"}
    *words, _, result = first_match(SIGNATURES, name).split()

    def spelled(word):
        return types.get(word) or word.replace("x", " x ")

    options = [LITERALS.get(word) or [f"{spelled(word)} %a{i}"] for i, word in enumerate(words)]
    return [(spelled(result), arguments) for arguments in itertools.product(*options)]


def functions(name, number, result, arguments):
    """The call alone, and the same with each operand in 64 bytes of memory."""
    inputs = [(i, each.split(" %")[0]) for i, each in enumerate(arguments) if "%" in each]
    call = f"%r = call {result} @{name}({', '.join(arguments)})"
    parameters = ", ".join(f"{type} %a{i}" for i, type in inputs)
    loads = "".join(
        f"%p{i} = getelementptr i8, ptr %in, i64 {64 * i}\n"
        f"%a{i} = load {type}, ptr %p{i}, align 1\n"
        for i, type in inputs
    )
    return (
        f"define {result} @f{number}({parameters}) {{\n{call}\nret {result} %r\n}}\n",
        f"define void @f{number}(ptr %in, ptr %out) {{\n{loads}{call}\n"
        f"store {result} %r, ptr %out, align 1\nret void\n}}\n",
    )


def drawn(generator, type):
    if not isinstance(type, FloatType) or generator.random() < 0.2:
        return generator.getrandbits(type.width)
    sign = generator.choice(["", "-"])
    return parse_float(type.format, sign + generator.choice(NUMBERS))


def faults_of(step, native, generator):
    operands = [
        [drawn(generator, lane) for lane in lane_types(operand.type)]
        if hasattr(operand, "name")
        else operand.lanes
        for operand in step.operands
    ]
    types = tuple(operand.type for operand in step.operands)
    memory = sum(
        bits << 512 * position + index * lane.width
        for position, (type, lanes) in enumerate(zip(types, operands, strict=True))
        for index, (lane, bits) in enumerate(zip(lane_types(type), lanes, strict=True))
    )
    output = ctypes.create_string_buffer(64)
    native(memory.to_bytes(512, "little"), output)
    found = int.from_bytes(output.raw, "little")
    application = Application(
        READING,
        Chooser(two_members_differ),
        Environment(is_dynamic=False),
        step.flags,
        step.attributes,
    )
    given = [
        tuple(Lane(constant(sort_of(lane_types(type)[0]), bits)) for bits in lanes)
        for type, lanes in zip(types, operands, strict=True)
    ]
    effect = application.run(SPEC.ops[step.op], given, types, step.type)
    width = lane_types(step.type)[0].width
    for index, lane in enumerate(effect.lanes):
        bits = found >> index * width & (1 << width) - 1
        is_same = equal(lane.term, constant(lane.term.sort, bits))
        is_allowed = is_same is TRUE or Engines(Deadline(60)).satisfy(is_same) is not None
        if lane.poison is not FALSE or not is_allowed:
            shown = [[hex(bits) for bits in lanes] for lanes in operands]
            yield f"{step.callee} of {shown} gives {bits:#x} in lane {index}"


def test_the_spec_allows_what_this_processor_gives(tmp_path):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("this is not Linux on x86")
    flags = set(Path("/proc/cpuinfo").read_text().split())
    if "avx2" not in flags:
        pytest.skip("the predicates above 7 need AVX")
    names = [name for name in NAMES if FEATURES.get(kind := name.split(".")[2], kind) in flags]
    generator = random.Random(1)
    calls = []
    for name in names:
        options = calls_of(name)
        # The widest forms repeat what the narrow ones show, so they get a sample of the literals.
        is_wide = len(options) > 8 and not name.endswith(("cmp.pd", "insertps"))
        calls += [(name, *each) for each in (generator.sample(options, 3) if is_wide else options)]
    plain, native = zip(*(functions(c[0], n, *c[1:]) for n, c in enumerate(calls)), strict=True)
    (tmp_path / "calls.ll").write_text("".join(native))
    command = [require("clang"), "-w", "-shared", "-march=native", "calls.ll", "-o", "calls.so"]
    subprocess.run(command, cwd=tmp_path, check=True)
    library = ctypes.CDLL(str(tmp_path / "calls.so"))
    module = read("".join(plain), "calls.ll")
    faults = []
    for number, (name, *_) in enumerate(calls):
        step = next(link(SPEC, module, module.functions[f"f{number}"]).entry.instructions())
        lanes = len(lane_types(step.type)) if SPEC.ops[step.op].is_elementwise else 2
        literals = sum(call[0] == name for call in calls)
        for _ in range(max(2, LANES_FOR_EACH // lanes // literals)):
            faults += faults_of(step, library[f"f{number}"], generator)
    assert faults[:10] == []
    assert len(names) > 100
