"""A file of the findings that are known, so that only new ones fail a run."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable

from fpsem.errors import InputError
from fpsem.explain.results import CheckResult
from fpsem.records import NamedTuple
from fpsem.storage import replace_file
from fpsem.syntax import load_text

BASELINE_VERSION = 1
_VERDICTS = ("invalid", "unknown", "unsupported")

Pair = tuple[str, str, str]  # a file, a function and its target


class Finding(NamedTuple):
    """It has no line and no witness, which change from one edit or run to the next."""

    file: str  # from the baseline's own folder
    function: str
    target_function: str
    verdict: str
    guilty_pass: str = ""

    @property
    def pair(self) -> Pair:
        return self.file, self.function, self.target_function

    def covers(self, other: Finding) -> bool:
        """A busy machine may leave a known fault undecided, or its pass unnamed."""
        if other.verdict != "invalid":
            return True
        passes = {self.guilty_pass, other.guilty_pass} - {""}
        return self.verdict == "invalid" and len(passes) < 2


class Baseline:
    def __init__(self, path: str, may_be_new: bool = False) -> None:
        self._path = path
        self._known: dict[Pair, list[Finding]] = {}
        self._found: set[Finding] = set()
        self._checked: set[Pair] = set()
        self._whole_files: set[str] = set()
        if not may_be_new or os.path.exists(path):
            for finding in _read(path):
                self._known.setdefault(finding.pair, []).append(finding)

    def is_known(self, result: CheckResult) -> bool:
        """Whether it is a finding that the file lists. It is remembered, for `write`."""
        names = result.function, result.target_function
        found = Finding(self._relative(result.file), *names, result.verdict, result.guilty_pass)
        self._checked.add(found.pair)
        if result.ok:
            return False
        known = [each for each in self._known.get(found.pair, ()) if each.covers(found)]
        faults = [each for each in known if each.verdict == "invalid"]
        self._found.update(faults if faults and not found.guilty_pass else [found])
        return bool(known)

    def add_whole_files(self, files: Iterable[str]) -> None:
        """Every function of these is looked at, so one that gets no result has no finding."""
        self._whole_files.update(map(self._relative, files))

    def gone(self) -> int:
        """How many pairs are listed, and no longer need be."""
        still = {finding.pair for finding in self._found}
        return sum(self._is_settled(pair) and pair not in still for pair in self._known)

    def write(self) -> int:
        """What this run did not look at is kept. Gives the number of findings."""
        kept = (
            each for pair in self._known if not self._is_settled(pair) for each in self._known[pair]
        )
        findings = [each._asdict() for each in sorted(self._found.union(kept))]
        text = json.dumps({"version": BASELINE_VERSION, "findings": findings}, indent=1)
        replace_file(self._path, text + "\n")
        return len(findings)

    def _is_settled(self, pair: Pair) -> bool:
        return pair in self._checked or pair[0] in self._whole_files

    def _relative(self, file: str) -> str:
        if file in ("-", "<stdin>"):
            return "-"
        home = os.path.realpath(os.path.dirname(self._path))
        folder, name = os.path.split(file)
        path = os.path.relpath(os.path.join(os.path.realpath(folder), name), home)
        return path.replace(os.sep, "/")


def _read(path: str) -> list[Finding]:
    if not os.path.exists(path):
        raise InputError(f"there is no baseline {path}; --update-baseline writes one")
    try:
        data = json.loads(load_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    match data:
        case {"version": version} if version != BASELINE_VERSION:
            raise InputError(f"{path} has version {version}; this fpsem reads {BASELINE_VERSION}")
        case {"version": _, "findings": list(entries)}:
            return [_finding(entry, number, path) for number, entry in enumerate(entries, 1)]
    raise InputError(f"{path} is not a baseline, which has a version and a list of findings")


def _finding(entry: object, number: int, path: str) -> Finding:
    match entry:
        case {"file": str(file), "function": str(name), "verdict": str(verdict), **rest}:
            target, guilty = rest.get("target_function", name), rest.get("guilty_pass", "")
            if verdict in _VERDICTS and isinstance(target, str) and isinstance(guilty, str):
                return Finding(file, name, target, verdict, guilty)
    needs = f"a file, a function, and a verdict among {', '.join(_VERDICTS)}"
    raise InputError(f"finding {number} of {path} needs {needs}")
