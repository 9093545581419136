"""The constant folders of opt and mlir-opt."""

from __future__ import annotations

import abc
import shlex
from collections.abc import Iterator, Sequence

from fpsem.conform.adapters import llvm_text
from fpsem.conform.adapters.base import (
    Implementation,
    Reply,
    Skipped,
    in_batches,
    refusal,
    tool_version,
)
from fpsem.conform.vectors import Form, Vector, by_form, encode_value
from fpsem.errors import InputError
from fpsem.ir.program import Block, Constant, Function, Instruction, Kind, Local
from fpsem.ir.types import FloatType, IntType
from fpsem.spec.model import Spec
from fpsem.syntax import read_text
from fpsem.syntax.mlir.printer import can_print, print_function
from fpsem.tools import find_tool, run_tool, shell_script

_FORMS_AT_ONCE = 64
_NOT_FOLDED = Skipped("not folded")


class _Folder(Implementation):
    """Each vector becomes a function of constants, which should come back as a constant."""

    language = ""

    def __init__(self, spec: Spec, tool: str, *options: str) -> None:
        self._spec = spec
        self._command = [tool, *options]
        self.version = tool_version(tool)

    @abc.abstractmethod
    def _module(self, vectors: Sequence[Vector]) -> str:
        """The function for the vector at position N is named fN."""

    def reproducer(self, vector: Vector) -> str:
        return shell_script(shlex.join(self._command), self._module([vector]))

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        groups = list(by_form(vectors).values())
        for batch, replies in in_batches(groups, _FORMS_AT_ONCE, self._fold_groups):
            members = [vector for group in batch for vector in group]
            if not isinstance(replies, InputError):
                yield from zip(members, replies, strict=True)
            elif isinstance(reply := refusal(replies), Skipped) and not self._accepts(members[0]):
                yield from ((vector, reply) for vector in members)
            else:
                for few, found in in_batches(members, len(members), self._fold):
                    each = [refusal(found)] if isinstance(found, InputError) else found
                    yield from zip(few, each, strict=True)

    def _accepts(self, vector: Vector) -> bool:
        return not isinstance(next(in_batches([vector], 1, self._fold))[1], InputError)

    def _fold_groups(self, groups: Sequence[list[Vector]]) -> list[Reply]:
        return self._fold([vector for group in groups for vector in group])

    def _fold(self, vectors: Sequence[Vector]) -> list[Reply]:
        output = run_tool(self._command, self._module(vectors))
        functions = read_text(output, f"<{self.name}>", self.language).functions
        replies: list[Reply] = []
        for position, vector in enumerate(vectors):
            function = functions.get(f"f{position}")
            steps = list(function.instructions()) if function else []
            returned = steps[-1].operands if steps else ()
            if len(returned) != 1 or not isinstance(returned[0], Constant):
                replies.append(_NOT_FOLDED)
            elif vector.form.status and len(steps) == 1:  # with the call gone, nothing is raised
                replies.append(f"{encode_value(returned[0])},00")
            else:
                replies.append(encode_value(returned[0]))
        return replies


class LlvmFold(_Folder):
    name, language = "llvm-fold", "llvm"

    def __init__(self, spec: Spec, tool: str | None = None) -> None:
        triple = "-mtriple=x86_64-unknown-linux-gnu"  # to say which library functions exist
        super().__init__(spec, find_tool("opt", tool), "-S", "-passes=instsimplify", triple)

    def supports(self, form: Form) -> bool:
        return llvm_text.can_spell(self._spec, form)

    def _module(self, vectors: Sequence[Vector]) -> str:
        return llvm_text.module(
            [
                llvm_text.function(self._spec, vector.form, vector.arguments, f"f{position}")
                for position, vector in enumerate(vectors)
            ]
        )


class MlirFold(_Folder):
    name, language = "mlir-fold", "mlir"
    needs_bits = True

    def __init__(self, spec: Spec, tool: str | None = None) -> None:
        super().__init__(spec, find_tool("mlir-opt", tool), "--canonicalize")

    def supports(self, form: Form) -> bool:
        return (
            form.op.startswith(("arith.", "math."))
            and can_print(form.op)
            and all(isinstance(type, IntType | FloatType) for type in (*form.operands, form.result))
            and {name for name, _ in form.attributes} <= {"predicate", "rounding"}
            and not form.subnormals
            # MLIR reads decimals as doubles, so a wider float does not survive being printed.
            and str(form.result) not in ("x86_fp80", "fp128")
        )

    def _module(self, vectors: Sequence[Vector]) -> str:
        return "".join(map(self._function, range(len(vectors)), vectors))

    def _function(self, position: int, vector: Vector) -> str:
        form, where = vector.form, self._spec.ops[vector.form.op].location
        step = form.instruction(vector.arguments, where)
        exit = Instruction(Kind.RETURN, "llvm.ret", where, (Local(form.result, "r"),))
        body = (Block("entry", (step, exit)),)
        return print_function(Function(f"f{position}", where, result=form.result, blocks=body))
