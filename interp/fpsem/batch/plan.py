"""From files, or modules already read, to the tasks that check them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence

from fpsem.batch.files import Files, expand, group, role_of
from fpsem.batch.pairing import (
    Names,
    Notice,
    defined_name,
    has_own_pair,
    pairs_between,
    pairs_within,
)
from fpsem.errors import FpsemError, InputError, suggestion
from fpsem.ir.program import Module
from fpsem.records import NamedTuple
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import load_text, read_file, read_text
from fpsem.syntax.source import display_name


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
    from_checks: bool = False  # the targets are in the file's CHECK lines
    prefers_own_pairs: bool = False  # as `each`, if one of the two files has a pair inside it


class Plan:
    """Tasks, with all that kept others from being made. One bad file does not stop the rest."""

    def __init__(self, options: Options, selection: Selection) -> None:
        self.options = options
        self.selection = selection
        self.tasks: list[Task] = []
        self.errors: list[FpsemError] = []
        self.notices: list[str] = []
        self.unchanged = 0  # functions that the passes left alone
        self._wanted = {name.removeprefix("@") for name in selection.functions}
        self._seen: set[str] = set()

    def add_paths(self, paths: Sequence[str]) -> None:
        for files in self._groups(paths):
            try:
                if files.target is None:
                    self.add_text(load_text(files.source), display_name(files.source))
                else:
                    self._add_files(files.source, files.target)
            except FpsemError as error:
                self.errors.append(error)

    def add_text(self, text: str, file: str) -> None:
        source = read_text(text, file)
        if self.selection.from_checks:
            self._add_expected(source, text)
            return
        if self.selection.passes is None:
            self.add_modules(source)
            return
        from fpsem.batch.passes import Optimised

        tool = self.selection.opt if source.language == "llvm" else self.selection.mlir_opt
        optimised = Optimised(source, text, self.selection.passes, tool)
        for names in self._selected(optimised.pairs()):
            if optimised.has_changed(names[0]):
                self._add(source, optimised.module, names)
            else:
                self.unchanged += 1

    def _add_expected(self, source: Module, text: str) -> None:
        from fpsem.batch.filecheck.targets import targets_of

        targets = targets_of(source, text)
        for each in targets:
            for names in self._selected([(each.name, each.target_name)]):
                first = len(self.tasks)
                self._add(each.source, each.target, names)
                options = self.options._replace(premises=each.premises)
                self.tasks[first:] = [task._replace(options=options) for task in self.tasks[first:]]
        checked = {each.name for each in targets}
        if not self._wanted:
            unchecked = (name for name in source.definitions() if name not in checked)
            self.notices += [f"@{name} is not checked: it has no CHECK-LABEL" for name in unchecked]

    def add_modules(self, source: Module, target: Module | None = None) -> None:
        for names in self._selected(self._pairs(source, target)):
            self._add(source, target or source, names)

    def finish(self) -> None:
        """Complain of the functions that were asked for and never met."""
        if not self.errors:
            for name in sorted(self._wanted - self._seen):
                message = f"no pair has a function @{name}{suggestion(name, self._seen)}"
                self.errors.append(InputError(message))

    def _groups(self, paths: Sequence[str]) -> Iterator[Files]:
        if paths.count("-") > 1:
            raise InputError("standard input can be read only once")
        alone = self.selection.passes is not None or self.selection.from_checks
        if len(paths) == 2 and not (alone or self.selection.each or any(map(os.path.isdir, paths))):
            yield Files(*paths)
            return
        found = list(expand(paths))
        self.errors += [entry for entry in found if isinstance(entry, InputError)]
        files = [entry for entry in found if isinstance(entry, str)]
        for entry in map(Files, files) if alone or files == [paths[0]] else group(files):
            if isinstance(entry, InputError):
                self.errors.append(entry)
            else:
                yield entry

    def _add_files(self, first: str, second: str) -> None:
        named = self.selection.source_function or self.selection.target_function
        if self.selection.prefers_own_pairs and role_of(second) != "tgt" and not named:
            self._add_either_way(first, second)
            return
        source, target = read_file(first), read_file(second)
        if role_of(second) != "tgt" and has_own_pair(source) and has_own_pair(target):
            self.notices.append(
                f"comparing {source.file} with {target.file}, function by function; "
                "to check the @src and @tgt inside each, add --each"
            )
        self.add_modules(source, target)

    def _add_either_way(self, first: str, second: str) -> None:
        modules = []
        for path in (second, first) if role_of(first) == "tgt" else (first, second):
            try:
                modules.append(read_file(path))
            except FpsemError as error:
                self.errors.append(error)
        if any(map(has_own_pair, modules)):
            for module in modules:
                self.add_modules(module)
        elif len(modules) == 2:
            self.add_modules(*modules)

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

    def _selected(self, found: Iterable[Names | InputError | Notice]) -> Iterator[Names]:
        """When functions are named, what is wrong with the others does not matter."""
        for entry in found:
            if isinstance(entry, InputError):
                self.errors += [] if self._wanted else [entry]
            elif isinstance(entry, Notice):
                self.notices += [] if self._wanted else [entry.message]
            else:
                self._seen.update(entry)
                if not self._wanted or self._wanted.intersection(entry):
                    yield entry

    def _add(self, source: Module, target: Module, names: Names) -> None:
        self._add_one_way(source, target, names)
        if self.selection.bidirectional:
            self._add_one_way(target, source, (names[1], names[0]))

    def _add_one_way(self, source: Module, target: Module, names: Names) -> None:
        theirs = side_of(target, names[1])
        ours = side_of(source, names[0], declared=theirs.module.functions)
        self.tasks.append(Task(ours, theirs, self.options))
