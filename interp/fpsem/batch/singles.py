"""Plans a question about each function by itself, in which it is its own target."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from fpsem.batch.files import Files, expand
from fpsem.batch.pairing import Names, Notice, defined_name
from fpsem.batch.plan import Plan
from fpsem.errors import InputError
from fpsem.ir.program import Module


class SinglesPlan(Plan):
    def files_in(self, paths: Sequence[str]) -> list[Files]:
        found = list(expand(paths))
        self.errors += [entry for entry in found if isinstance(entry, InputError)]
        return [Files(entry) for entry in found if isinstance(entry, str)]

    def _pairs(
        self, source: Module, target: Module | None
    ) -> Iterable[Names | InputError | Notice]:
        if not source.definitions():
            return super()._pairs(source, target)
        alone = self.selection.source_function
        names = [defined_name(source, alone)] if alone else source.definitions()
        return [(name, name) for name in names]
