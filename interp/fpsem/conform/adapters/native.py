"""Code that clang compiles for this machine. Operands arrive at run time, so nothing is folded."""

from __future__ import annotations

import os
import platform
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fpsem.conform.adapters import llvm_text
from fpsem.conform.adapters.base import (
    BrokenError,
    Crashed,
    CulpritError,
    Implementation,
    Reply,
    Skipped,
    in_batches,
    tool_version,
)
from fpsem.conform.vectors import Form, Vector, hex_of
from fpsem.errors import InputError
from fpsem.ir.program import Local, Operand
from fpsem.ir.types import FloatType, IntType, StructType, Type, VectorType, lane_types, members_of
from fpsem.spec.model import Spec
from fpsem.spec.values import ROUNDING_NAMES
from fpsem.tools import ToolError, find_tool, run_process, run_tool, shell_script

_SLOT = 16  # bytes for each lane
_KERNELS_AT_ONCE = 96
_QUIET = ("-w", "-fno-crash-diagnostics", "-fverify-intermediate-code")


class _Kernel(NamedTuple):
    form: Form
    operands: tuple[Operand, ...]  # the immediates, and parameters for the rest


class LlvmNative(Implementation):
    needs_bits = True

    def __init__(self, spec: Spec, level: str, tool: str | None = None) -> None:
        self._spec = spec
        self._level = level
        self._clang = find_tool("clang", tool)
        self.name = f"llvm-native {level}"
        self.version = f"{tool_version(self._clang)}, {platform.machine()}"

    def supports(self, form: Form) -> bool:
        plain = IntType | FloatType | VectorType
        return (
            llvm_text.can_spell(self._spec, form)
            and form.has_floats
            and not dict(form.attributes).get("literal")  # its operand is not known until it runs
            # C has no portable way to set these modes.
            and not form.subnormals
            and form.rounding != "nearest-away"
            and all(isinstance(type, plain) for type in (*form.operands, *members_of(form.result)))
            and all(scalar.storage_width <= 8 * _SLOT for scalar in form.scalars)
        )

    def _kernel(self, vector: Vector) -> _Kernel:
        operands: list[Operand] = [*_parameters(vector.form)]
        for position in llvm_text.immediates(self._spec, vector.form):
            operands[position] = vector.arguments[position]
        return _Kernel(vector.form, tuple(operands))

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        groups: dict[_Kernel, list[Vector]] = {}
        for vector in vectors:
            groups.setdefault(self._kernel(vector), []).append(vector)
        with tempfile.TemporaryDirectory(prefix="fpsem-") as folder:
            driver, library = os.path.join(folder, "driver"), os.path.join(folder, "kernels.so")
            source = str(Path(__file__).with_name("driver.c"))
            run_tool([self._clang, "-O1", source, "-o", driver, "-lm", "-ldl"])

            def build(kernels: Sequence[_Kernel]) -> None:
                text = llvm_text.module(list(map(self._function, range(len(kernels)), kernels)))
                options = [self._level, *_QUIET, "-shared", "-fPIC", "-x", "ir", "-", "-lm"]
                _compile([self._clang, *options, "-o", library], text)

            for kernels, error in in_batches(list(groups), _KERNELS_AT_ONCE, build):
                if isinstance(error, InputError):
                    yield from ((each, Skipped("does not compile")) for each in groups[kernels[0]])
                else:
                    calls = [(i, each) for i, key in enumerate(kernels) for each in groups[key]]
                    yield from _run([driver, library], calls)

    def _function(self, number: int, kernel: _Kernel) -> tuple[str, str]:
        form, lines, slot = kernel.form, [], 0
        for position, type in enumerate(form.operands):
            name, whole = f"%a{position}", "poison"
            lanes = lane_types(type)
            for index, lane in enumerate(lanes):
                loaded = f"%x{slot}" if isinstance(type, VectorType) else name
                lines.append(f"%p{slot} = getelementptr i8, ptr %in, i64 {slot * _SLOT}")
                lines.append(f"{loaded} = load volatile {lane}, ptr %p{slot}")
                if isinstance(type, VectorType):
                    built = name if index == len(lanes) - 1 else f"%v{slot}"
                    insertion = f"insertelement {type} {whole}, {lane} {loaded}, i32 {index}"
                    lines.append(f"{built} = {insertion}")
                    whole = built
                slot += 1
        line, declaration = llvm_text.instruction(self._spec, form, kernel.operands)
        lines += [line.strip(), *_stores(form.result), "ret void"]
        header = (
            f"define void @f{number}(ptr %in, ptr %out){llvm_text.function_attributes(form)} {{"
        )
        return "\n  ".join([header, *lines]) + "\n}\n", declaration

    def reproducer(self, vector: Vector) -> str:
        form, operands = self._kernel(vector)
        text, declaration = llvm_text.function(self._spec, form, operands, "f", _parameters(form))
        mode = f", rounding {form.rounding}" if form.rounding else ""
        command = f"{shlex.quote(self._clang)} {self._level} -c -x ir - -o f.o"
        comment = f"; call it on the bits {' '.join(vector.args)}{mode}"
        return shell_script(command, f"{comment}\n{text}{declaration}")


def _parameters(form: Form) -> list[Local]:
    return [Local(type, f"a{position}") for position, type in enumerate(form.operands)]


def _compile(command: list[str], text: str) -> None:
    """A back end gives up on some legal instructions, and usually names the function."""
    done = run_process(command, text, LLVM_DISABLE_SYMBOLIZATION="1")
    if done.status:
        named = re.search(r"function:? '?@?f([0-9]+)", done.errors)
        raise CulpritError("clang failed", int(named[1])) if named else InputError("clang failed")


def _stores(result: Type) -> Iterator[str]:
    slot = 0
    for position, member in enumerate(members_of(result)):
        whole = "%r"
        if isinstance(result, StructType):
            whole = f"%m{position}"
            yield f"{whole} = extractvalue {result} %r, {position}"
        for index, lane in enumerate(lane_types(member)):
            value = f"%y{slot}" if isinstance(member, VectorType) else whole
            if isinstance(member, VectorType):
                yield f"{value} = extractelement {member} {whole}, i32 {index}"
            yield f"%q{slot} = getelementptr i8, ptr %out, i64 {slot * _SLOT}"
            yield f"store volatile {lane} {value}, ptr %q{slot}"
            slot += 1


def _request(number: int, vector: Vector) -> str:
    types = [lane for type in vector.form.operands for lane in lane_types(type)]
    data = b"".join(
        int(word, 16).to_bytes((type.storage_width + 7) // 8, sys.byteorder).ljust(_SLOT, b"\0")
        for type, word in zip(types, ",".join(vector.args).split(","), strict=False)
    )
    mode = int(ROUNDING_NAMES[vector.form.rounding or "nearest-even"])
    outputs = _SLOT * len(lane_types(vector.form.result))
    return f"f{number} {mode} {len(data)} {outputs} {data.hex()}\n"


def _reply(form: Form, line: str) -> str:
    status, text = line.split()
    data, lanes = bytes.fromhex(text), []
    for slot, type in enumerate(lane_types(form.result)):
        width = type.storage_width
        bits = int.from_bytes(data[slot * _SLOT :][: (width + 7) // 8], sys.byteorder)
        lanes.append(hex_of(type, bits % (1 << width)))
    return ",".join(lanes + [status] * form.status)


def _run(command: list[str], calls: list[tuple[int, Vector]]) -> Iterator[tuple[Vector, Reply]]:
    """Go on after a call that ends the process."""
    while calls:
        try:
            done = run_process(command, "".join(_request(*call) for call in calls))
        except ToolError as error:
            if error.kind != "hang":
                raise
            raise BrokenError(f"hung on {calls[0][1].form.op}, or an op soon after it") from None
        lines = done.output.splitlines()
        for (_, vector), line in zip(calls, lines, strict=False):
            yield vector, _reply(vector.form, line)
        calls = calls[len(lines) :]
        if calls and "symbol" in done.errors:
            missing = calls[0][0]
            reason = Skipped("calls a function that this machine's libraries lack")
            yield from ((vector, reason) for number, vector in calls if number == missing)
            calls = [call for call in calls if call[0] != missing]
        elif calls:
            yield calls.pop(0)[1], Crashed(f"the compiled code ended with status {done.status}")
