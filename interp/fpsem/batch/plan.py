"""From files, or modules already read, to the tasks that check them."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from fpsem.batch.files import Files, expand, group, is_c, is_database, role_of
from fpsem.batch.internal import Internals
from fpsem.batch.jobs import AS_IR, Job
from fpsem.batch.pairing import (
    Names,
    Notice,
    counterparts,
    defined_name,
    has_own_pair,
    pairs_between,
    pairs_within,
)
from fpsem.batch.symbols import Symbols
from fpsem.checker.pair import has_same_type
from fpsem.errors import FpsemError, InputError, suggestion
from fpsem.ir.program import Module
from fpsem.records import NamedTuple
from fpsem.studies.tasks import Options, Task, task_of
from fpsem.syntax import load_text, read_text
from fpsem.syntax.source import display_name

if TYPE_CHECKING:
    from fpsem.batch.passes import Optimised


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
    prefers_own_pairs: bool = False  # as `each`, if one of the two files has a pair inside it


class Plan:
    """Tasks, with all that kept others from being made. One bad file does not stop the rest."""

    def __init__(self, options: Options, selection: Selection) -> None:
        self.options = options
        self.selection = selection
        self.jobs: list[Job] = []
        self.errors: list[FpsemError] = []
        self.notices: list[str] = []
        self.unchanged = 0  # functions that the passes left alone
        self._wanted = {name.removeprefix("@") for name in selection.functions}
        self.seen: set[str] = set()

    @property
    def tasks(self) -> list[Task]:
        return [job.task for job in self.jobs]

    def add_paths(self, paths: Sequence[str]) -> None:
        for files in self.groups(paths):
            self.add_files(files)

    def add_files(self, files: Files) -> None:
        try:
            if files.target is None:
                self.add_text(*self.load(files.source, files.flags))
            else:
                self._add_two(files.source, files.target)
        except FpsemError as error:
            self.errors.append(error)

    def load(self, path: str, flags: Sequence[str] = ()) -> tuple[str, str]:
        """A file's IR, and its name in messages."""
        if not is_c(path):
            return load_text(path), display_name(path)
        from fpsem.batch.compiling import compile_to_ir, find_clang, words_of

        chosen = self.selection
        clang, flags = find_clang(chosen.clang, chosen.opt), [*flags, *words_of(chosen.cflags)]
        return compile_to_ir(path, clang, flags, chosen.passes), path + AS_IR

    def read(self, text: str, file: str) -> Symbols:
        return Symbols(read_text(text, file), text)

    def add_text(self, text: str, file: str) -> None:
        source = read_text(text, file)
        if self.selection.from_checks:
            self._add_expected(source, text)
        elif self.selection.passes is None:
            self.add_modules(source)
        else:
            self._add_optimised(source, text, self.selection.passes)

    def _add_optimised(self, source: Module, text: str, passes: str) -> None:
        from fpsem.batch.passes import Optimised

        tool = self.selection.opt if source.language == "llvm" else self.selection.mlir_opt
        optimised = Optimised(source, text, passes, tool)
        target, internals = optimised.module, optimised.internals
        if alone := self.selection.source_function:
            name = defined_name(source, alone)
            self._add(source, target, (name, defined_name(target, name)), optimised=optimised)
            return
        for names in self._outermost(source, optimised.pairs(), internals):
            if optimised.has_changed(names[0]):
                self._add_of_module(source, target, names, internals, optimised)
            else:
                self.unchanged += 1

    def _add_expected(self, source: Module, text: str) -> None:
        from fpsem.batch.filecheck.targets import targets_of

        targets = targets_of(source, text)
        for each in targets:
            for names in self._selected([(each.name, each.target_name)]):
                options = self.options._replace(premises=each.premises)
                self._add(each.source, each.target, names, options)
        checked = {each.name for each in targets}
        if not self._wanted:
            unchecked = (name for name in source.definitions() if name not in checked)
            self.notices += [f"@{name} is not checked: it has no CHECK-LABEL" for name in unchecked]

    def add_modules(self, source: Module, target: Module | None = None) -> None:
        for names in self._selected(self._pairs(source, target)):
            self._add(source, target or source, names)

    def add_versions(self, before: Symbols, target: Module) -> None:
        """Two versions of one module, whose internal functions are judged through their callers."""
        source, chosen = before.module, self.selection
        if chosen.source_function or chosen.target_function:
            self.add_modules(source, target)
            return
        internals = Internals(before, counterparts(source, target))
        for names in self._outermost(source, pairs_between(source, target, internals), internals):
            self._add_of_module(source, target, names, internals)

    def finish(self) -> None:
        """Complain of the functions that were asked for and never met."""
        if not self.errors:
            for name in sorted(self._wanted - self.seen):
                message = f"no pair has a function @{name}{suggestion(name, self.seen)}"
                self.errors.append(InputError(message))

    def groups(self, paths: Sequence[str]) -> Iterator[Files]:
        if paths.count("-") > 1:
            raise InputError("standard input can be read only once")
        alone = self.selection.passes is not None or self.selection.from_checks
        if self.selection.passes is None and (database := next(filter(is_database, paths), None)):
            raise InputError(f"{database} holds no targets; name passes to run, as in --passes=O2")
        if len(paths) == 2 and not (alone or self.selection.each or any(map(os.path.isdir, paths))):
            yield Files(*paths)
            return
        found = list(expand(paths, compiles=self.selection.passes is not None))
        self.errors += [entry for entry in found if isinstance(entry, InputError)]
        files = [entry for entry in found if isinstance(entry, str)]
        for entry in map(Files, files) if alone or files == [paths[0]] else group(files):
            if isinstance(entry, InputError):
                self.errors.append(entry)
            elif is_database(entry.source):
                yield from self._commands(entry.source)
            else:
                yield entry

    def _commands(self, database: str) -> Iterator[Files]:
        from fpsem.batch.compiling import read_database

        try:
            for entry in read_database(database):
                if isinstance(entry, InputError):
                    self.errors.append(entry)
                elif isinstance(entry, Notice):
                    self.notices.append(entry.message)
                else:
                    yield entry
        except InputError as error:
            self.errors.append(error)

    def _add_two(self, first: str, second: str) -> None:
        named = self.selection.source_function or self.selection.target_function
        if self.selection.prefers_own_pairs and role_of(second) != "tgt" and not named:
            self._add_either_way(first, second)
            return
        before = self.read(*self.load(first))
        source, target = before.module, read_text(*self.load(second))
        if role_of(second) != "tgt" and has_own_pair(source) and has_own_pair(target):
            self.notices.append(
                f"comparing {source.file} with {target.file}, function by function; "
                "to check the @src and @tgt inside each, add --each"
            )
        self.add_versions(before, target)

    def _add_either_way(self, first: str, second: str) -> None:
        sides = []
        for path in (second, first) if role_of(first) == "tgt" else (first, second):
            try:
                sides.append(self.read(*self.load(path)))
            except FpsemError as error:
                self.errors.append(error)
        if any(has_own_pair(side.module) for side in sides):
            for side in sides:
                self.add_modules(side.module)
        elif len(sides) == 2:
            self.add_versions(sides[0], sides[1].module)

    def _pairs(
        self, source: Module, target: Module | None
    ) -> Iterable[Names | InputError | Notice]:
        ours, theirs = self.selection.source_function, self.selection.target_function
        if ours is None and theirs is None:
            return pairs_between(source, target) if target else pairs_within(source)
        if target is None:
            return [(defined_name(source, ours or "src"), defined_name(source, theirs or "tgt"))]
        ours, theirs = ours or theirs or "", theirs or ours or ""
        return [(defined_name(source, ours), defined_name(target, theirs))]

    def _selected(
        self, found: Iterable[Names | InputError | Notice], also: Container[str] = ()
    ) -> Iterator[Names]:
        """When functions are named, what is wrong with the others does not matter."""
        for entry in found:
            if isinstance(entry, InputError):
                self.errors += [] if self._wanted else [entry]
            elif isinstance(entry, Notice):
                self.notices += [] if self._wanted else [entry.message]
            else:
                self.seen.update(entry)
                if not self._wanted or self._wanted.intersection(entry) or entry[0] in also:
                    yield entry

    def _outermost(
        self, source: Module, found: Iterable[Names | InputError | Notice], internals: Internals
    ) -> Iterator[Names]:
        """An internal function is left to its callers, which stand in for it if it is named."""
        callers: list[str] = []
        for name in sorted(self._wanted.intersection(source.definitions())):
            if internals.is_covered(name):
                self.seen.add(name)
                callers += (own := internals.callers(name))
                self.notices.append(
                    f"@{name} is internal, so it is judged through @{', @'.join(own)}; "
                    "--src-fn checks it by itself"
                )
        selected = self._selected(found, set(callers))
        return (names for names in selected if not internals.is_covered(names[0]))

    def _add_of_module(
        self,
        source: Module,
        target: Module,
        names: Names,
        internals: Internals,
        optimised: Optimised | None = None,
    ) -> None:
        """An internal function that no check runs through is checked by itself, if it can be."""
        ours, theirs = source.functions[names[0]], target.functions[names[1]]
        has_callers = ours.linkage == "internal" and internals.is_used(ours.name)
        is_comparable = ours.unsupported or theirs.unsupported or has_same_type(ours, theirs)
        if ours.linkage != "internal" or names[0] != names[1] or is_comparable:
            self._add(source, target, names, has_callers=has_callers, optimised=optimised)
        elif not has_callers or ours.name in self._wanted:
            self.notices.append(
                f"@{ours.name} is not checked: it is internal, its type has changed, "
                "and no function that can be checked calls it"
            )

    def _add(
        self,
        source: Module,
        target: Module,
        names: Names,
        options: Options | None = None,
        has_callers: bool = False,
        optimised: Optimised | None = None,
    ) -> None:
        options = options or self.options
        task, pipeline = task_of(source, target, *names, options), None
        if optimised:
            called = task.source.module.functions
            pipeline = optimised.pipeline(names[0], called, self.selection.each_pass)
        self.jobs.append(Job(task, has_callers, pipeline))
        if self.selection.bidirectional:
            self.jobs.append(Job(task_of(target, source, names[1], names[0], options), has_callers))
