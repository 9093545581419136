"""The spec that is being rendered, and the place of each of its names in the site."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from fpsem.cli.entries import catalogues, rules_of
from fpsem.resources import data_folder
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Entry, Rule
from fpsem.spec.reading import Reading

FOLDER = "spec"  # of the generated pages, inside docs/
# An entry of these kinds has a page in this folder.
FOLDERS = {
    "op": "ops",
    "tensor-op": "tensor-ops",
    "flag": "flags",
    "policy": "policies",
    "licence": "licences",
    "stage": "stages",
    "function": "functions",
}
# The other kinds share a page each.
SHARED_PAGES = {"profile": "profiles", "trait": "traits", "definition": "definitions"}


class Place(NamedTuple):
    page: str
    anchor: str = ""


class Site:
    def __init__(self, folder: str | None = None, repository: str = "") -> None:
        self.repository = repository.rstrip("/").removesuffix(".git")
        self.root = Path(folder or data_folder("spec"))
        self.spec = load_spec(folder)
        self.reading = Reading(self.spec)
        self.places: dict[tuple[str, str], Place] = {}
        # Each rule, with the kind and the entry that wrote it.
        self.rules: dict[str, tuple[Rule, str, Entry]] = {}
        for kind, catalogue in catalogues(self.spec).items():
            for entry in sorted(catalogue.values(), key=self._ancestors):
                place = self.places[kind, entry.name] = place_of(kind, entry.name)
                for rule in rules_of(entry):
                    self.places.setdefault(("rule", rule.id), Place(place.page, rule.id))
                    self.rules.setdefault(rule.id, (rule, kind, entry))

    def _ancestors(self, entry: Entry) -> int:
        """An op shares the rules of the one that it is like, which so comes first."""
        parent = entry.document.get("like")
        return 1 + self._ancestors(self.spec.ops[parent]) if parent else 0

    def file_of(self, entry: Entry) -> str:
        file = Path(entry.location.file)
        return file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else ""


def place_of(kind: str, name: str) -> Place:
    if kind in FOLDERS:
        return Place(f"{FOLDER}/{FOLDERS[kind]}/{name}")
    return Place(f"{FOLDER}/{SHARED_PAGES[kind]}", name)
