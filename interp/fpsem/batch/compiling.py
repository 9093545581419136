"""Gets from C and C++ the IR that clang hands to its optimiser."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence

from fpsem.batch.files import Files, is_c
from fpsem.batch.pairing import Notice
from fpsem.errors import InputError
from fpsem.syntax import load_text
from fpsem.tools import find_tool, run_tool

# These come last, so that no flag of the user's has the code optimised early, or never.
_FOR_IR = (
    *("-S", "-emit-llvm", "-w", "-g0", "-fno-lto", "-fno-discard-value-names", "-o", "-"),
    *("-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-O0-optnone"),
)
_LAUNCHERS = ("ccache", "sccache", "distcc", "icecc")
# What would have clang write files of the build's.
_OUTPUT_WITH_VALUE = ("-o", "--output", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics")
_OUTPUT = r"-[cSE-]|-M.*|-o.+|--output=.*|-Wp,-M.*|--?(save-temps.*|coverage)|-ftest-coverage"
_REPORTS = r"-f(time-trace|save-optimization-record|stack-usage).*"


def words_of(cflags: Sequence[str]) -> tuple[str, ...]:
    try:
        return tuple(word for text in cflags for word in shlex.split(text))
    except ValueError as error:
        raise InputError(f"cannot read the flags for clang: {error}") from None


def find_clang(explicit: str | None, opt: str | None) -> str:
    """The clang beside a chosen opt writes IR which that opt can read."""
    if explicit is None and opt and (path := shutil.which(os.path.expanduser(opt))):
        folder, name = os.path.split(path)
        sibling = os.path.join(folder, "clang" + name.removeprefix("opt"))
        if name.startswith("opt") and shutil.which(sibling):
            return sibling
    try:
        return find_tool("clang", explicit)
    except InputError as error:
        raise InputError(error.message + ("" if explicit else ", or give --clang PATH")) from None


def compile_to_ir(path: str, clang: str, flags: Sequence[str], passes: str | None) -> str:
    """The front end's level, which sets attributes and metadata, is that of the passes, or -O2."""
    if not os.path.isfile(path):
        raise InputError(f"cannot read {path}: there is no such file")
    level = re.fullmatch(r"(?:-|default<)?(O[1-3sz])>?", (passes or "").strip())
    file = os.path.join(os.curdir, path) if path[0] in "-@" else path
    command = [clang, f"-{level[1] if level else 'O2'}", *_without_outputs(flags), *_FOR_IR, file]
    return run_tool(command)


def _without_outputs(flags: Sequence[str]) -> Iterator[str]:
    words = iter(flags)
    for word in words:
        if word in _OUTPUT_WITH_VALUE:
            next(words, None)
        elif word in ("-Xclang", "-mllvm"):
            yield from (word, next(words, ""))
        elif not re.fullmatch(f"{_OUTPUT}|{_REPORTS}", word):
            yield word


def read_database(path: str) -> Iterator[Files | InputError | Notice]:
    """The entries of a compile_commands.json. The compilers that they name are never run."""
    try:
        entries = json.loads(load_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    if not isinstance(entries, list) or not entries:
        raise InputError(f"{path} must be a list of one or more compile commands")
    seen = set()
    for number, entry in enumerate(entries, 1):
        try:
            files = _files_of(entry, os.path.dirname(path))
        except ValueError as error:
            yield InputError(f"entry {number} of {path} is not a compile command: {error}")
            continue
        if not is_c(files.source):
            yield Notice(f"{files.source} is not checked: it is neither C nor C++")
        elif files not in seen:
            seen.add(files)
            yield files


def _files_of(entry: object, home: str) -> Files:
    match entry:
        case {"directory": str(folder), "file": str(file), "arguments": list(words)}:
            pass
        case {"directory": str(folder), "file": str(file), "command": str(command)}:
            words = shlex.split(command)
        case _:
            raise ValueError("it needs a directory, a file, and a command or arguments")
    if not words or not all(isinstance(word, str) for word in words):
        raise ValueError("its command is not a list of words")
    compiler, *words = words[1:] if os.path.basename(words[0]) in _LAUNCHERS else words
    folder = os.path.abspath(os.path.join(home, folder))
    source = os.path.normpath(os.path.join(folder, file))
    flags = [
        f"@{os.path.join(folder, word[1:])}" if word.startswith("@") else word
        for word in _without_outputs(words)
        if os.path.normpath(os.path.join(folder, word)) != source
    ]
    mode = ["--driver-mode=g++"] if "++" in os.path.basename(compiler) else []
    return Files(source, flags=(*mode, f"-working-directory={folder}", *flags))
