"""Has opt or mlir-opt print the module after each pass that changes it.

Only a whole module can be read back, and printing one takes time in proportion to its size. So the
tool is given just the part that the function needs. Nothing rests on its doing the same there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fpsem.batch.jobs import Pipeline
from fpsem.records import NamedTuple
from fpsem.tools import run_process, run_tool

_OPT_HEADER = re.compile(r"^\*\*\* IR (.*) \*\*\*\n", re.MULTILINE)
_OPT_DUMP = re.compile(r"Dump (Before|After) (.+?) on (.*)")
_OPT_SILENT = ("no change", "filtered out", "ignored")
_MLIR_HEADER = re.compile(r"^// -----// IR Dump After (.*) //----- //\n", re.MULTILINE)
_MLIR_PASS = re.compile(r".*? \(([^' ]+)\)")
_MLIR_MODULE = re.compile(r".*^(?:#-)?\}[^\n]*\n", re.MULTILINE | re.DOTALL)


class Dump(NamedTuple):
    """A module, and the pass that has just made it."""

    name: str  # empty where the tool named none
    unit: str  # the function that it ran on, if just one
    text: str  # empty if the tool printed none
    is_sure: bool = True  # else passes on functions that are not watched may have had a part


def trace(pipeline: Pipeline, watched: Sequence[str], seconds: float) -> list[Dump]:
    """The first is the input. Raises `ToolError`.

    opt names only the passes that run on the `watched` functions, or on the whole module.
    """
    if pipeline.language == "llvm":
        printing = [
            "-print-changed",
            "-print-before-changed",
            "-print-module-scope",
            "-disable-output",
        ]
        printing += [f"-filter-print-funcs={name}" for name in watched]
    else:
        printing = [f"--mlir-print-ir-{word}" for word in ("after-all", "after-change")]
        printing += ["--mlir-print-ir-module-scope", "--mlir-disable-threading"]
    command = [*pipeline.command, *printing]
    status, _, printed = run_process(command, pipeline.text, seconds, keeps_errors=True)
    if status != 0:
        run_tool(command, pipeline.text, seconds)  # which says what is wrong
    if pipeline.language == "llvm":
        return list(_of_opt(printed, pipeline.text))
    return [Dump("", "", pipeline.text), *_of_mlir_opt(printed)]


def _of_opt(printed: str, source: str) -> Iterator[Dump]:
    """A pass that deletes its loop or function prints nothing, so its work shows only later."""
    _, *parts = _OPT_HEADER.split(printed)
    if parts[:1] != ["Dump At Start"]:
        yield Dump("", "", source)
    deleting: dict[str, None] = {}
    for header, text in zip(parts[::2], parts[1::2], strict=True):
        dump = _OPT_DUMP.fullmatch(header)
        if deleted := re.fullmatch(r"Pass ([\w:]+Pass) invalidated", header):
            deleting[deleted[1]] = None
        elif header == "Dump At Start":
            yield Dump("", "", text)
        elif dump is None or header.endswith(_OPT_SILENT):
            continue
        elif dump[1] == "Before":
            yield Dump(" or ".join(deleting), "", text, is_sure=False)
            deleting = {}
        elif text:
            unit = dump[3].rpartition(" in function ")[2].strip("()")
            yield Dump(dump[2], "" if unit == "[module]" or ", " in unit else unit, text)
    yield Dump(" or ".join(deleting), "", "", is_sure=False)


def _of_mlir_opt(printed: str) -> Iterator[Dump]:
    _, *parts = _MLIR_HEADER.split(printed)
    for header, text in zip(parts[::2], parts[1::2], strict=True):
        name, unit = _MLIR_PASS.match(header), re.search(r"func' operation: @(.*)\)$", header)
        if module := _MLIR_MODULE.match(text):  # diagnostics may follow it
            yield Dump(name[1] if name else header.split()[0], unit[1] if unit else "", module[0])
