"""The spec's names, for `_static/search.js` to rank ahead of matches in the text."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from sphinx.application import Sphinx

from fpsem.cli.entries import catalogues

from .site import Site

NAMES_FILE = "names.js"
_C_SUFFIXES = ("", "f", "l", "f16", "f32", "f64", "f128")


def _names(site: Site) -> Iterator[dict[str, Any]]:
    aliases: dict[str, list[str]] = {}
    for c_name, ops in site.spec.c_names.items():
        for op in ops:
            aliases.setdefault(op, []).extend(c_name + suffix for suffix in _C_SUFFIXES)
    for intrinsic, (op, *_) in site.spec.intrinsics.items():
        aliases.setdefault(op, []).extend([intrinsic, intrinsic.removeprefix("llvm.")])
    entries = catalogues(site.spec)
    for (kind, name), place in site.places.items():
        says = site.rules[name][0].says if kind == "rule" else entries[kind][name].summary
        others = aliases.get(name, []) if kind == "op" else []
        yield {"name": name, "kind": kind, "says": says, "aliases": others, **place._asdict()}


def names_script(site: Site) -> str:
    return f"const SPEC_NAMES = {json.dumps(list(_names(site)), separators=(',', ':'))};\n"


def add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        for file in (NAMES_FILE, "search.js"):
            app.add_js_file(file, loading_method="defer")  # so after Sphinx's own
