"""The file of known failures, with which a CI fails only on new ones."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence

from fpsem.conform.report import Run
from fpsem.errors import InputError
from fpsem.syntax.source import load_text

KNOWN_VERSION = 1
Known = Mapping[str, frozenset[str]]  # keys, by the name of the implementation


def read_known(path: str) -> Known:
    if not os.path.exists(path):
        raise InputError(f"cannot read {path}: no such file; --update-known-failures creates it")
    try:
        data = json.loads(load_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    if not isinstance(data, dict) or data.get("version") != KNOWN_VERSION:
        raise InputError(f"{path} is not a file of known failures in version {KNOWN_VERSION}")
    failures = data.get("failures")
    if not isinstance(failures, dict) or not all(
        isinstance(keys, list) and all(isinstance(key, str) for key in keys)
        for keys in failures.values()
    ):
        raise InputError(f"in {path}, `failures` must give a list of strings for each name")
    return {name: frozenset(keys) for name, keys in failures.items()}


def updated(known: Known, runs: Sequence[Run]) -> str:
    """The file's new text. Entries that these runs did not reach are kept."""
    failures = {name: set(keys) for name, keys in known.items()}
    for run in runs:
        current = {failure.key for group in run.groups for failure in group.failures}
        kept = failures.get(run.name, set()) - run.retired
        failures[run.name] = kept | current | set(run.undecided)
    listed = {name: sorted(keys) for name, keys in sorted(failures.items())}
    return json.dumps({"version": KNOWN_VERSION, "failures": listed}, indent=1) + "\n"
