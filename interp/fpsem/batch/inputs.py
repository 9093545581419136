"""From the paths that a user names to texts of IR, through clang and the passes where need be."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from fpsem.batch.files import Files, expand, group, is_c, is_database
from fpsem.batch.jobs import AS_IR
from fpsem.batch.pairing import Notice
from fpsem.batch.symbols import Symbols
from fpsem.errors import InputError
from fpsem.records import NamedTuple
from fpsem.syntax import detect_language, load_text, read_text
from fpsem.syntax.source import display_name

if TYPE_CHECKING:
    from fpsem.batch.passes import Run


class Selection(NamedTuple):
    """Which functions are compared, and where the targets come from."""

    functions: Sequence[str] = ()  # only these sources
    source_function: str | None = None
    target_function: str | None = None
    bidirectional: bool = False
    each: bool = False  # two files are not a source and its target
    passes: str | None = None
    opt: str | None = None
    mlir_opt: str | None = None
    each_pass: bool = False  # check every link of the pipeline
    clang: str | None = None
    cflags: Sequence[str] = ()  # each is split as a shell would
    from_checks: bool = False  # the targets are in the file's CHECK lines
    rounds_literals: bool = False  # as the profile says
    prefers_own_pairs: bool = False  # as `each`, if one of the two files has a pair inside it

    @property
    def names(self) -> list[str]:
        """Of the functions that may be compared, or none if any may."""
        ours, theirs = self.source_function, self.target_function
        given = [ours or "src", theirs or "tgt"] if ours or theirs else self.functions
        typed = [name.removeprefix("@") for name in given if not self.from_checks]
        twins = [name[3:] for name in typed if name.startswith(("src", "tgt"))]
        return [*typed, *(role + name for name in twins for role in ("src", "tgt"))]

    def tool_for(self, language: str) -> str | None:
        return self.opt if language == "llvm" else self.mlir_opt


class Text(NamedTuple):
    text: str
    file: str  # its name in messages


class Loaded(NamedTuple):
    """All that the verdicts on some `Files` depend on, besides the options and the spec."""

    files: Files
    source: Text
    target: Text | None = None
    run: Run | None = None  # of the passes, if they have been run yet


def is_build(paths: Sequence[str]) -> bool:
    return any(os.path.isdir(path) or is_database(path) for path in paths)


def groups(paths: Sequence[str], selection: Selection) -> Iterator[Files | InputError | Notice]:
    if paths.count("-") > 1:
        raise InputError("standard input can be read only once")
    has_passes = selection.passes is not None
    if not has_passes and (database := next(filter(is_database, paths), None)):
        raise InputError(f"{database} holds no targets; name passes to run, as in --passes=O2")
    alone = has_passes or selection.from_checks
    if len(paths) == 2 and not (alone or selection.each or is_build(paths)):
        yield Files(paths[0], paths[1])
        return
    found = list(expand(paths, compiles=has_passes))
    yield from (entry for entry in found if isinstance(entry, InputError))
    files = [entry for entry in found if isinstance(entry, str)]
    for entry in map(Files, files) if alone or files == [paths[0]] else group(files):
        if isinstance(entry, Files) and is_database(entry.source):
            yield from _commands(entry.source)
        else:
            yield entry


def _commands(database: str) -> Iterator[Files | InputError | Notice]:
    from fpsem.batch.compiling import read_database

    try:
        yield from read_database(database)
    except InputError as error:
        yield error


def load(files: Files, selection: Selection) -> Loaded:
    source = load_ir(files.source, selection, files.flags)
    return Loaded(files, source, None if files.target is None else load_ir(files.target, selection))


def load_ir(path: str, selection: Selection, flags: Sequence[str] = ()) -> Text:
    if not is_c(path):
        return Text(load_text(path), display_name(path))
    from fpsem.batch.compiling import compile_to_ir, find_clang, words_of

    clang = find_clang(selection.clang, selection.opt)
    flags = [*flags, *words_of(selection.cflags)]
    return Text(compile_to_ir(path, clang, flags, selection.passes), path + AS_IR)


def _needed_text(text: str, names: Collection[str]) -> str:
    """Only what bears on the functions `names`, if there are any."""
    if not names:
        return text
    from fpsem.batch.narrowing import narrowed

    return narrowed(text, names)


def symbols_of(loaded: Text, selection: Selection, names: Collection[str] = ()) -> Symbols:
    text = _needed_text(loaded.text, names)
    module = read_text(text, loaded.file, rounds_literals=selection.rounds_literals)
    return Symbols(module, loaded.text)


def with_passes_run(loaded: Loaded, selection: Selection) -> Loaded:
    if selection.passes is None:
        return loaded
    from fpsem.batch.passes import run_passes

    language = detect_language(*loaded.source)
    run = run_passes(*loaded.source, language, selection.passes, selection.tool_for(language))
    return loaded._replace(run=run)
