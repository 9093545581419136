"""Compiles programs with `clang -O0`, and runs them on this machine."""

import re
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

from fpsem.ir.literals import parse_type
from fpsem.ir.types import FloatType, StructType, VectorType, lane_types
from tests.native.programs import Program

MODES = ["nearest-even", "upward", "downward", "toward-zero"]
_LANE_BYTES = 16
_REQUEST, _ANSWER = struct.Struct("<II256s"), struct.Struct("<I256s")
_TRAPPED = 32
# LLVM 22's x86 back end stops with a fatal error on these.
_NO_CODE = re.compile(
    r"modf\((<2 x )?half|llvm\.m..imum\((x86_fp80|fp128)|constrained\.m..imum"
    r"|constrained\.frem\(half|constrained\.(?!fpto|fpext|l+r)\w+\(bfloat"
)


class Request(NamedTuple):
    program: Program
    arguments: list[tuple[int, ...]]
    mode: str


class Answer(NamedTuple):
    lanes: tuple[int, ...] | None  # None if the processor trapped
    status: int


def _entry(program, name):
    """Loads the arguments lane by lane, calls the program, and stores the result."""
    lines = []

    def emit(text):
        lines.append(f"%t{len(lines)} = {text}")
        return f"%t{len(lines) - 1}"

    places = iter(range(0, 256, _LANE_BYTES))

    def load(type):
        if not isinstance(type, VectorType):
            place = emit(f"getelementptr i8, ptr %in, i32 {next(places)}")
            return emit(f"load {type}, ptr {place}, align 1")
        vector = "poison"
        for index, lane in enumerate(lane_types(type)):
            vector = emit(f"insertelement {type} {vector}, {lane} {load(lane)}, i32 {index}")
        return vector

    def store(type, value):
        if isinstance(type, StructType):
            for index, member in enumerate(type.members):
                store(member, emit(f"extractvalue {type} {value}, {index}"))
        elif isinstance(type, VectorType):
            for index, lane in enumerate(lane_types(type)):
                store(lane, emit(f"extractelement {type} {value}, i32 {index}"))
        else:
            place = emit(f"getelementptr i8, ptr %out, i32 {next(places)}")
            lines.append(f"store {type} {value}, ptr {place}, align 1")

    arguments = ", ".join(f"{type} {load(parse_type(type))}" for type in program.parameters)
    strict = " strictfp" * program.is_strict
    result = emit(f"call {program.result} @{name}({arguments}){strict}")
    places = iter(range(0, 256, _LANE_BYTES))
    store(parse_type(program.result), result)
    body = "\n  ".join([*lines, "ret void"])
    return f"define void @enter_{name}(ptr %in, ptr %out){strict} {{\n  {body}\n}}\n"


def module_text(programs):
    parts = sorted({program.declaration for program in programs})
    for number, program in enumerate(programs):
        parts += [program.text(f"f{number}"), _entry(program, f"f{number}")]
    entries = ", ".join(f"ptr @enter_f{number}" for number in range(len(programs)))
    return "\n".join([*parts, f"@entries = constant [{len(programs)} x ptr] [{entries}]\n"])


def _packed(request):
    scalars = [lane for type in request.program.parameters for lane in lane_types(parse_type(type))]
    lanes = [lane for argument in request.arguments for lane in argument]
    return b"".join(
        (scalar.format.to_storage(bits) if isinstance(scalar, FloatType) else bits).to_bytes(
            _LANE_BYTES, "little"
        )
        for scalar, bits in zip(scalars, lanes, strict=True)
    )


def _answer(program, status, data):
    lanes = []
    for index, scalar in enumerate(lane_types(parse_type(program.result))):
        bits = int.from_bytes(data[index * _LANE_BYTES :][:_LANE_BYTES], "little")
        is_float = isinstance(scalar, FloatType)
        lanes.append(scalar.format.from_storage(bits) if is_float else bits % (1 << scalar.width))
    return Answer(None if status == _TRAPPED else tuple(lanes), status)


def _runtime(clang):
    """compiler-rt, if it is installed. Older releases of libgcc cannot round to bfloat."""
    command = [clang, "--rtlib=compiler-rt", "-print-libgcc-file-name"]
    path = Path(subprocess.check_output(command, text=True, timeout=60).strip())
    return [path] if path.exists() else []


def can_run(clang, programs):
    has_bfloat = bool(_runtime(clang))
    return [
        program
        for program in programs
        if not _NO_CODE.search(program.body) and (has_bfloat or "bfloat" not in program.body)
    ]


def run_natively(clang, folder, requests):
    """One compilation and one process serve all the requests."""
    programs = list(dict.fromkeys(request.program for request in requests))
    numbers = {program: number for number, program in enumerate(programs)}
    source, binary = folder / "programs.ll", folder / "programs"
    source.write_text(module_text(programs))
    driver = Path(__file__).with_name("driver.c")
    # libgcc comes first, since its soft floats honour the rounding mode and raise flags.
    libraries = ["-lm", "-lgcc", "-lgcc_s", *_runtime(clang)]
    command = [clang, "-O0", "-w", "-fenable-matrix", source, driver, *libraries, "-o", binary]
    built = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert built.returncode == 0, built.stderr[:3000]
    data = b"".join(
        _REQUEST.pack(numbers[request.program], MODES.index(request.mode), _packed(request))
        for request in requests
    )
    output = subprocess.run([binary], input=data, capture_output=True, timeout=300, check=True)
    return [
        _answer(request.program, *fields)
        for request, fields in zip(requests, _ANSWER.iter_unpack(output.stdout), strict=True)
    ]
