"""Lists the generated pages, and writes them into the source folder."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from . import entries, ops, parts, policies
from . import markdown as md
from .commands import commands_page
from .lowerings import lowerings_page
from .site import FOLDER, Site
from .special_values import SpecialValues

_RECURSION_LIMIT = 100_000  # as in a worker: some passes over terms recurse


def pages_of(site: Site) -> dict[str, Iterable[str]]:
    """Each page's name and blocks. A page is computed only when its blocks are read."""
    spec, special_values = site.spec, SpecialValues(site.reading)
    pages: dict[str, Iterable[str]] = {
        f"{FOLDER}/ops": ops.coverage_page(site),
        f"{FOLDER}/flags": entries.flags_page(site),
        f"{FOLDER}/policies": policies.policies_page(site),
        f"{FOLDER}/profiles": policies.profiles_page(site),
        f"{FOLDER}/licences": entries.licences_page(site),
        f"{FOLDER}/stages": entries.stages_page(site),
        f"{FOLDER}/functions": entries.functions_page(site),
        f"{FOLDER}/definitions": entries.definitions_page(site),
        f"{FOLDER}/traits": entries.traits_page(site),
        f"{FOLDER}/lowerings": lowerings_page(site),
        f"{FOLDER}/tensor-ops": ops.tensor_index(site),
        "commands": commands_page(),
    }
    for dialect, members in parts.by_dialect(spec.ops.values()).items():
        pages[f"{FOLDER}/dialects/{dialect}"] = ops.dialect_page(dialect, members)

    def add(kind: str, name: str, blocks: Iterator[str]) -> None:
        pages[site.places[kind, name].page] = blocks

    for name, op in spec.ops.items():
        add("op", name, ops.op_page(site, op, special_values))
    for name, whole in spec.tensor_ops.items():
        add("tensor-op", name, ops.tensor_page(site, whole))
    for name, flag in spec.flags.items():
        add("flag", name, entries.flag_page(site, flag))
    for name, policy in spec.policies.items():
        add("policy", name, policies.policy_page(site, policy))
    for name, licence in spec.licences.items():
        add("licence", name, entries.licence_page(site, licence))
    for name, stage in spec.stages.items():
        add("stage", name, entries.stage_page(site, stage))
    for name, function in spec.functions.items():
        add("function", name, entries.function_page(site, function))
    return pages


def write_pages(source: Path, pages: Mapping[str, Iterable[str]]) -> None:
    """A page that has not changed is left alone, so that Sphinx does not read it again."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    paths = {source / f"{name}.md": blocks for name, blocks in pages.items()}
    for stale in set((source / FOLDER).rglob("*.md")).difference(paths):
        stale.unlink()
    for path, blocks in paths.items():
        text = md.joined(blocks) + "\n"
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
