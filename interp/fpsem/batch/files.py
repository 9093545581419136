"""Sorts the files and folders that a user names into sources and their targets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from fpsem.errors import InputError
from fpsem.records import NamedTuple

_EXTENSIONS = (".ll", ".bc", ".mlir", ".py")
_C_EXTENSIONS = (".c", ".i", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".ii")
_DATABASE = "compile_commands.json"
_SIDE = r"(.+)\.(src|tgt)\.[^./]+"


class Files(NamedTuple):
    source: str
    target: str | None = None
    flags: tuple[str, ...] = ()  # for clang, from the build's own command


def is_c(path: str) -> bool:
    return path.lower().endswith(_C_EXTENSIONS)


def is_database(path: str) -> bool:
    return os.path.basename(path).endswith(_DATABASE)


def expand(paths: Sequence[str], compiles: bool = False) -> Iterator[str | InputError]:
    """Each file that is named, and each program under a folder that is.

    With `compiles`, a folder that holds no IR stands for its compile commands, or else its C.
    """
    for path in paths:
        if path == "-" or not os.path.isdir(path):
            yield path
            continue
        inside: list[str] = []
        for parent, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            inside += [os.path.join(parent, name) for name in sorted(names) if name[0] != "."]
        found = list(filter(_is_program, inside))
        if compiles and not found:
            database = os.path.join(path, _DATABASE)
            found = [database] if database in inside else list(filter(is_c, inside))
        yield from found
        if not found:
            others = ", and no C or C++" if compiles else ""
            yield InputError(f"{path} holds no .ll, .bc, .mlir or TVMScript file{others}")


def _is_program(path: str) -> bool:
    if not path.lower().endswith(_EXTENSIONS) or not os.path.isfile(path):
        return False
    if not path.lower().endswith(".py"):
        return True
    try:
        with open(path, "rb") as file:
            return b"prim_func" in file.read(1 << 20).replace(b"\0", b"")
    except OSError:
        return True  # so that the reader says what is wrong


def role_of(path: str) -> str | None:
    """Whether a file is named as a "src" or a "tgt"."""
    match = re.fullmatch(_SIDE, path)
    return match[2] if match else None


def group(paths: Sequence[str]) -> Iterator[Files | InputError]:
    """NAME.tgt.EXT goes with NAME.src.EXT or NAME.EXT, in any language. Other files stand alone."""
    targets: dict[str, list[str]] = {}
    for path in dict.fromkeys(paths):
        if role_of(path) == "tgt":
            targets.setdefault(_stem(path), []).append(path)
    sources = {_stem(path) for path in paths if role_of(path) != "tgt"}
    for path in dict.fromkeys(paths):
        stem, extension = _stem(path), os.path.splitext(path)[1]
        if role_of(path) == "tgt":
            if stem not in sources:
                yield InputError(f"{path} has no {stem}.src{extension} to go with it")
        elif stem in targets:
            yield from (Files(path, target) for target in targets[stem])
        elif role_of(path) == "src":
            yield InputError(f"{path} has no {stem}.tgt{extension} to go with it")
        else:
            yield Files(path)


def _stem(path: str) -> str:
    match = re.fullmatch(_SIDE, path)
    return match[1] if match else os.path.splitext(path)[0]
