"""Transformation cases: rewrites whose verdicts are written down."""

from __future__ import annotations

import contextlib
import fnmatch
import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fpsem.batch.checking import run_tasks
from fpsem.checker.goals import Settings
from fpsem.errors import FpsemError, InputError, suggestion
from fpsem.resources import data_folder
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.tasks import Options, Side, Task, side_of
from fpsem.syntax import read_text
from fpsem.tools import shell_script


class Expected(NamedTuple):
    """One verdict of a case, and the question that it answers."""

    profile: str
    policies: Mapping[str, str]
    settings: Settings
    verdict: str

    @property
    def options(self) -> list[str]:
        """As `fpsem check` takes them."""
        words = [f"--profile={self.profile}"]
        words += (f"--policy={name}={value}" for name, value in self.policies.items())
        words += (f"--assume={word}" for word in sorted(self.settings.assume))
        return words + ["--disable-undef-input"] * (not self.settings.undef_inputs)


class Case(NamedTuple):
    name: str  # its group, a slash, and its file's stem
    document: Mapping[str, Any]

    def side(self, role: str) -> Side:
        """The function `f`, or else the only one defined."""
        module = read_text(self.document[role], f"{self.name} ({role})", self.document["language"])
        names = list(module.definitions())
        if "f" not in names and len(names) != 1:
            raise InputError(f"the {role} of the case {self.name} must define a function f")
        return side_of(module, "f" if "f" in names else names[0])

    def expectations(self, spec: Spec) -> list[Expected]:
        def settings(entry: Mapping[str, Any]) -> Settings:
            merged = {**self.document, **entry}
            assumed = frozenset(merged.get("assume", ()))
            return Settings(undef_inputs=merged.get("undef_inputs", True), assume=assumed)

        found = [
            Expected(profile, {}, settings({}), verdict)
            for profile, verdict in self.document["verdicts"].items()
        ]
        for entry in self.document.get("variants", ()):
            policies = {name: str(value) for name, value in entry.get("policies", {}).items()}
            profile = entry.get("profile", spec.default_profile)
            found.append(Expected(profile, policies, settings(entry), entry["verdict"]))
        return found


class Decided(NamedTuple):
    case: Case
    expected: Expected
    verdict: str  # or "error"
    detail: str = ""


def read_cases(patterns: Sequence[str] = (), folder: Path | None = None) -> list[Case]:
    """A pattern is as in a shell, and may name a group, or a case without its group."""
    import jsonschema

    from fpsem.spec.documents import load_data

    root = data_folder("conformance")
    schema = json.loads((root / "schema.json").read_text(encoding="utf-8"))
    validator = jsonschema.Draft202012Validator({"$defs": schema["$defs"], "$ref": "#/$defs/case"})
    found = sorted((folder or root / "cases").glob("*/*.yaml"))
    paths = {f"{path.parent.name}/{path.stem}": path for path in found}
    names = set() if patterns else set(paths)
    for pattern in patterns:
        spellings = (pattern, f"{pattern}/*", f"*/{pattern}")
        matches = [name for spelling in spellings for name in fnmatch.filter(paths, spelling)]
        if not matches:
            raise InputError(f"no case matches '{pattern}'{suggestion(pattern, paths)}")
        names.update(matches)
    cases = []
    for name in sorted(names):
        document = load_data(paths[name])
        if fault := jsonschema.exceptions.best_match(validator.iter_errors(document)):
            raise InputError(f"{paths[name]}: at {fault.json_path}: {fault.message[:200]}")
        cases.append(Case(name, document))
    return cases


def questions(
    cases: Sequence[Case], spec: Spec, reading: Reading | None = None
) -> list[tuple[Case, Expected]]:
    """Every written verdict, or only those that were written for one reading."""
    return [
        (case, each)
        for case in cases
        for each in case.expectations(spec)
        if each.profile in spec.profiles
        if not reading or Reading(spec, each.profile, each.policies).policies == reading.policies
    ]


def decide_with_checker(
    asked: Sequence[tuple[Case, Expected]], spec: Spec, timeout: float, jobs: int | None = None
) -> Iterator[Decided]:
    cases = {case.name: case for case, _ in asked}
    sides = {name: (case.side("source"), case.side("target")) for name, case in cases.items()}
    tasks = [
        Task(*sides[case.name], Options(each.profile, each.policies, each.settings, timeout, False))
        for case, each in asked
    ]
    with contextlib.closing(run_tasks(tasks, spec, jobs)) as answers:
        for (case, expected), answer in zip(asked, answers, strict=False):
            if isinstance(answer, FpsemError):
                yield Decided(case, expected, "error", str(answer))
            elif answer.verdict == "unknown" and case.document.get("may_be_unknown"):
                yield Decided(case, expected, "skipped", "it may be unknown")
            else:
                yield Decided(case, expected, answer.verdict, answer.message)


def reproducer(case: Case, expected: Expected, spec_folder: str | None = None) -> str:
    spec = [f"--spec={spec_folder}"] if spec_folder else []
    return with_files(case, ["fpsem", "check", *spec, *expected.options])


def with_files(case: Case, command: Sequence[str]) -> str:
    """Lines for a shell, which save the two sides and run the command on them."""
    suffix = {"llvm": "ll", "mlir": "mlir", "tvm": "py"}[case.document["language"]]
    files = {role: f"{role}.{suffix}" for role in ("source", "target")}
    lines = [shell_script(f"cat > {file}", case.document[role]) for role, file in files.items()]
    return "\n".join([*lines, shlex.join([*command, *files.values()])])
