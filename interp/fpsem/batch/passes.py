"""Gets targets from a compiler: runs opt or mlir-opt, and tells which functions it changed."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from functools import cached_property

from fpsem.batch.pairing import Names, Notice, counterparts
from fpsem.errors import InputError
from fpsem.ir.editing import shape_of
from fpsem.ir.program import Function, Module
from fpsem.limits import TOOL_TIMEOUT_SECONDS
from fpsem.studies.tasks import side_of
from fpsem.syntax import read_text
from fpsem.tools import ToolError, find_tool, run_tool


class Optimised:
    """What a pipeline makes of a module."""

    def __init__(
        self,
        source: Module,
        text: str,
        passes: str,
        tool: str | None,
        timeout: float = TOOL_TIMEOUT_SECONDS,
    ) -> None:
        if source.language == "tvm":
            raise InputError(f"passes run on LLVM IR and MLIR, and {source.file} is TVMScript")
        if not source.definitions():
            raise InputError(f"{source.file} defines no function")
        if not passes.strip():
            raise InputError("name at least one pass")
        self.source, self._text, self._timeout = source, text, timeout
        self._command = _command(source.language, text, tool)
        if source.language == "llvm":
            self.output = self._run_opt(passes)
        else:
            self.output = self._run(_mlir_pipeline(passes))
        self.command = self._last_command
        if not self.output.strip():
            raise InputError(f"{self._command[0]} printed nothing; it must print the new module")
        self.module = self._read(self.output)
        self._after = counterparts(source, self.module)

    def pairs(self) -> Iterator[Names | Notice]:
        for name in self.source.definitions():
            after = self._after.get(name)
            yield Notice(f"the passes removed @{name}") if after is None else (name, after)

    def has_changed(self, name: str) -> bool:
        """Whether the function, or one that it calls, differs in more than its local names."""
        before = side_of(self.source, name).module
        after = side_of(self.module, self._after[name]).module
        return list(before.functions) != list(after.functions) or any(
            self._differ(ours, after.functions[callee]) for callee, ours in before.functions.items()
        )

    def _differ(self, ours: Function, theirs: Function) -> bool:
        if ours.unsupported or theirs.unsupported:
            before, after = self._printed
            return before.get(ours.name) != after.get(ours.name)
        return shape_of(ours) != shape_of(theirs)

    @cached_property
    def _printed(self) -> tuple[dict[str, str], dict[str, str]]:
        """A function that is not modelled has no IR, so the tool's own text is compared."""
        untouched = self._run([])
        return _texts(self._read(untouched), untouched), _texts(self.module, self.output)

    def _run_opt(self, passes: str) -> str:
        passes = re.sub(r"^-?(O[0-3sz])$", r"default<\1>", passes.strip())
        try:
            return self._run([f"-passes={passes}"])
        except ToolError as error:
            if "fixpoint" not in error.summary:
                raise
        # That check is for LLVM's own tests, and says nothing of whether the result is right.
        relaxed = re.sub(r"(?<![\w-])instcombine(?![\w<-])", r"\g<0><no-verify-fixpoint>", passes)
        return self._run([f"-passes={relaxed}"])

    def _run(self, arguments: list[str]) -> str:
        self._last_command = [*self._command, *arguments]
        try:
            return run_tool(self._last_command, self._text, self._timeout)
        except ToolError as error:
            summary = error.summary.replace("<stdin>", self.source.file)
            raise ToolError(error.kind, summary, error.advice) from None

    def _read(self, text: str) -> Module:
        return read_text(text, f"{self.source.file} (after the passes)", self.source.language)


def _command(language: str, text: str, tool: str | None) -> list[str]:
    name = "opt" if language == "llvm" else "mlir-opt"
    try:
        path = find_tool(name, tool)
    except InputError as error:
        raise InputError(error.message + ("" if tool else f", or give --{name} PATH")) from None
    if language == "llvm":
        return [path, "-S"]
    splits = ["--split-input-file"] if re.search(r"^// -----", text, re.MULTILINE) else []
    return [path, "--allow-unregistered-dialect", *splits]


def _mlir_pipeline(passes: str) -> list[str]:
    """From mlir-opt's own options, a textual pipeline, or a list such as `canonicalize,cse`."""
    passes = passes.strip()
    if passes.startswith("builtin.module("):
        return [f"--pass-pipeline={passes}"]
    if not passes.startswith("-") and re.search(r"[({]", passes):
        return [f"--pass-pipeline=builtin.module({passes})"]
    try:
        words = shlex.split(passes)
    except ValueError as error:
        raise InputError(f"cannot read the passes '{passes}': {error}") from None
    names = [name for word in words for name in ([word] if "=" in word else word.split(","))]
    return [f"--{name.lstrip('-')}" for name in names if name]


def _texts(module: Module, text: str) -> dict[str, str]:
    lines = text.split("\n")
    functions = sorted(module.functions.values(), key=lambda function: function.location.line)
    texts = {}
    for function in functions:
        start = end = function.location.line - 1
        closing = re.match(r" *", lines[start])[0] + "}"  # type: ignore[index]
        while function.is_defined and end + 1 < len(lines) and not lines[end].startswith(closing):
            end += 1
        # Attribute groups and metadata are numbered across the whole file.
        texts[function.name] = re.sub(r"[#!][0-9]+", "#", "\n".join(lines[start : end + 1]))
    return texts
