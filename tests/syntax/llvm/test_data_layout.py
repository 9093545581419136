"""Sizes, alignments and offsets are those that opt works out."""

import random
import re
import subprocess

import pytest

from fpsem.errors import InputError
from fpsem.numerics.arithmetic import signed
from fpsem.syntax import read_text
from tests.tools import require

INTEGERS = [f"i{width}" for width in (1, 8, 16, 24, 32, 48, 64, 65, 128, 256)]
FLOATS = ["half", "bfloat", "float", "double", "fp128", "x86_fp80"]
SCALARS = [*INTEGERS, *FLOATS, "ptr", "ptr addrspace(3)", "ptr addrspace(270)"]
LANES = ["i8", "i16", "i32", "i64", "half", "float", "double", "ptr"]
LAYOUT_KEYS = "i16 i24 i32 i64 i128 f16 f32 f64 f80 f128 v32 v64 v96 v128 a p:32 p3:16"
TRIPLES = """
    x86_64-unknown-linux-gnu x86_64-pc-linux-gnux32 i686-pc-linux-gnu i686-pc-windows-msvc
    i686-pc-windows-gnu i386-apple-darwin i386-pc-elfiamcu aarch64 arm64-apple-macosx14.0
    aarch64-pc-windows-msvc aarch64_be-unknown-linux-gnu_ilp32 arm64_32-apple-watchos
    armv7-unknown-linux-gnueabihf armv7-apple-ios thumbv7k-apple-watchos thumbv7em-apple-none-macho
    armv7-unknown-netbsd riscv32 riscv64 loongarch32 loongarch64 powerpc powerpc-ibm-aix
    powerpc64-ibm-aix powerpc64le-unknown-linux-gnu s390x mipsel mips64
    mips64el-unknown-linux-gnuabin32 sparc sparcv9 wasm32 wasm64 wasm32-unknown-emscripten nvptx
    nvptx64-nvidia-cuda amdgcn-amd-amdhsa r600 spirv32 spirv64 hexagon avr msp430 bpf m68k lanai
    xcore xtensa
"""


def random_type(generator, depth):
    """A type, and indices that lead into it."""
    kind = generator.choice(("scalar", "vector", "array", "struct", "struct")[: 5 if depth else 2])
    if kind == "scalar":
        return generator.choice(SCALARS), []
    if kind == "vector":
        count = generator.choice((1, 2, 3, 4, 6, 8, 16))
        return f"<{count} x {generator.choice(LANES)}>", [count - 1]
    if kind == "array":
        element, path = random_type(generator, depth - 1)
        return f"[{generator.randrange(4)} x {element}]", [generator.randrange(-1, 3), *path]
    members = [random_type(generator, depth - 1) for _ in range(generator.randrange(5))]
    text = "{ " + ", ".join(type for type, _ in members) + " }"
    text = f"<{text}>" if generator.random() < 0.25 else text
    if not members:
        return text, []
    chosen = generator.randrange(len(members))
    return text, [chosen, *members[chosen][1]]


def random_layout(generator):
    def alignments():
        abi = generator.choice((8, 16, 32, 64, 128))
        return f"{abi}:{abi * generator.choice((1, 1, 2))}"

    keys = generator.sample(LAYOUT_KEYS.split(), 8)
    return "-".join(f"{key}:{alignments()}" for key in keys)


def probe(number, type, path):
    """A function that gives away the type's two alignments, its size and an offset in it."""
    indices = "".join(f", i32 {index}" for index in path)
    return f"""
    declare void @use{number}(ptr, ptr, ptr)
    define void @f{number}(ptr %p) {{
      %slot = alloca {type}, addrspace("A")
      %second = getelementptr {{ i8, {type} }}, ptr null, i32 1, i32 1
      %next = getelementptr {type}, ptr null, i32 1
      %part = getelementptr {type}, ptr null, i32 2{indices}
      call void @use{number}(ptr %second, ptr %next, ptr %part)
      ret void
    }}"""


def displacement(step):
    pairs = zip(step.operands[1:], step.attributes["scales"], strict=True)
    return sum(signed(index.lanes[0], index.type.width) * scale for index, scale in pairs)


def compare_with_opt(heading, generator, count):
    types = [(scalar, []) for scalar in SCALARS]
    types += [random_type(generator, 3) for _ in range(count)]
    text = heading + "".join(probe(number, *each) for number, each in enumerate(types))
    command = [require("opt"), "-S", "-print-before=instsimplify", "-passes=instsimplify"]
    run = subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    alignments = re.findall(r"alloca .*, align (\d+)", run.stderr)
    calls = re.findall(r"call .*@use\d+\((.*)\)", run.stdout)
    functions = read_text(text).definitions().values()
    for function, alignment, call, type in zip(functions, alignments, calls, types, strict=True):
        slot, *steps = list(function.instructions())[:4]
        size = 1 << steps[0].type.storage_width
        expected = [int(each or 0) % size for each in re.findall(r"null|\(i\d+ (-?\d+) to", call)]
        assert [displacement(step) % size for step in steps] == expected, type
        assert slot.attributes == {"size": displacement(steps[1]), "align": int(alignment)}, type


@pytest.mark.parametrize("seed", range(8))
def test_generated_layouts(seed):
    generator = random.Random(seed)
    layout = random_layout(generator) if seed else ""
    compare_with_opt(f'target datalayout = "{layout}"', generator, 80)


@pytest.mark.parametrize("triple", TRIPLES.split())
def test_the_layout_of_a_triple(triple):
    compare_with_opt(f'target triple = "{triple}"', random.Random(triple), 15)


@pytest.mark.parametrize("layout", ["p:64:64:64:32", "p:128:128", "pu1:64:64-p:64:64:64:8"])
def test_a_pointer_that_is_more_than_an_address_is_unsupported(layout):
    text = f'target datalayout = "{layout}"\ndefine void @f(ptr %p) {{ ret void }}'
    assert "address space 0" in read_text(text).functions["f"].unsupported.message


@pytest.mark.parametrize("part", ["p:64", "i32:24", "p:0:8", "Ax", "q"])
def test_a_wrong_layout_is_an_error(part):
    with pytest.raises(InputError, match=f"'{part}' is not a part of a data layout"):
        read_text(f'target datalayout = "e-{part}"\ndeclare void @f(ptr)')


@pytest.mark.parametrize("seed", range(3))
def test_the_alignment_of_a_global_that_gives_none(seed):
    generator = random.Random(seed)
    text = f'target datalayout = "{random_layout(generator)}"\n'
    for number in range(60):
        linkage = generator.choice(("", "internal", "weak", "linkonce_odr", "external"))
        value = "" if linkage == "external" else "zeroinitializer"
        text += f"""@g{number} = {linkage} global {random_type(generator, 2)[0]} {value}
        define i8 @f{number}() {{ %r = load i8, ptr @g{number} ret i8 %r }}\n"""
    command = [require("opt"), "-S", "-passes=infer-alignment"]
    inferred = subprocess.check_output(command, input=text, text=True)
    expected = {n: int(a) for n, a in re.findall(r"load i8, ptr @(\w+), align (\d+)", inferred)}
    assert {name: each.alignment for name, each in read_text(text).globals.items()} == expected
