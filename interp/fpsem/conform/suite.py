"""Reads, generates and writes suites of operation vectors."""

from __future__ import annotations

import contextlib
import fnmatch
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.generator.questions import Level, has_vectors, questions_for
from fpsem.conform.vectors import FORMAT_VERSION, Form, Vector, compact, lines_of, vectors_in
from fpsem.errors import FpsemError, InputError, InternalError, UndecidedError, suggestion
from fpsem.resources import data_folder
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.storage import replace_file
from fpsem.studies.tasks import guarded
from fpsem.workers.pool import map_limited

_SECONDS_PER_OP = 3600.0
_PROSE = frozenset({"location", "family", "summary", "description", "source", "says", "text"})
Wanted = Callable[[Form], bool]


class Filter(NamedTuple):
    """Patterns as in a shell. An op's dialect may be left out."""

    ops: Sequence[str] = ()
    types: Sequence[str] = ()

    def op_names(self, spec: Spec) -> list[str]:
        found = set() if self.ops else set(spec.ops)
        for pattern in self.ops:
            names = fnmatch.filter(spec.ops, pattern) or fnmatch.filter(spec.ops, f"*.{pattern}")
            if not names:
                raise InputError(f"no op matches '{pattern}'{suggestion(pattern, spec.ops)}")
            found.update(names)
        return sorted(found)

    def accepts(self, form: Form) -> bool:
        names = list(map(str, form.scalars))
        return not self.types or any(fnmatch.filter(names, pattern) for pattern in self.types)


def committed_folder() -> Path:
    return data_folder("conformance") / "vectors"


def is_committed(reading: Reading, level: Level) -> bool:
    """Whether the files that ship are the suite that is asked for."""
    if level != Level() or reading.spec is not load_spec():
        return False
    return reading.policies == Reading(reading.spec).policies


def read_vectors(folder: Path, wanted: Wanted = lambda _: True) -> Iterator[Vector]:
    for path in sorted(folder.glob("*.jsonl")):
        first, *lines = path.read_text(encoding="utf-8").splitlines()
        if json.loads(first).get("version") != FORMAT_VERSION:
            raise InputError(f"{path} is not in version {FORMAT_VERSION} of the vector format")
        yield from vectors_in(lines, wanted)


def vectors_of_op(reading: Reading, level: Level, name: str, wanted: Wanted | None) -> list[Vector]:
    oracle, spec = Oracle(reading), reading.spec
    questions = questions_for(spec, spec.ops[name], level)
    found = (oracle.vector(*each) for each in questions if wanted is None or wanted(each[0]))
    # Through the stored form, so that a generated suite equals one that was read.
    return list(vectors_in(lines_of(vector for vector in found if vector)))


def _work(
    reading: Reading, level: Level, item: tuple[str, frozenset[Form] | None]
) -> Iterator[list[Vector]]:
    name, forms = item
    yield vectors_of_op(reading, level, name, None if forms is None else forms.__contains__)


def generate(
    reading: Reading,
    level: Level,
    names: Sequence[str],
    wanted: Wanted | None = None,
    jobs: int | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Iterator[Vector]:
    def items() -> Iterator[tuple[str, frozenset[Form] | None]]:
        for name in names:
            if wanted is None:
                yield name, None
                continue
            # Both levels have the same forms, and the quick one's are cheap to list.
            questions = questions_for(reading.spec, reading.spec.ops[name], Level())
            yield name, frozenset(filter(wanted, {form for form, _ in questions}))

    work = partial(guarded, partial(_work, reading, level))
    reports = map_limited(work, items(), lambda _: _SECONDS_PER_OP, jobs)
    with contextlib.closing(reports):
        for (name, _), report in reports:
            if isinstance(report.answer, FpsemError):
                raise report.answer
            if report.failure in ("memory", "timeout"):
                lacking = "memory" if report.failure == "memory" else "time"
                raise UndecidedError(f"no vectors for {name}: out of {lacking}")
            if report.failure:
                raise InternalError(f"no vectors for {name}: {report.detail or report.failure}")
            yield from report.answer
            advance()


def spec_digest(spec: Spec) -> str:
    """A hash of all in the spec that decides a vector, and of none of its prose or layout."""

    def meaning(data: Any) -> Any:
        if isinstance(data, dict):
            if "tree" in data:
                return " ".join(data["text"].split())
            return {key: meaning(value) for key, value in data.items() if key not in _PROSE}
        return list(map(meaning, data)) if isinstance(data, list) else data

    ops = {name: meaning(op.document) for name, op in spec.ops.items() if has_vectors(spec, op)}
    stages = {name: meaning(stage.document) for name, stage in spec.stages.items()}
    # Any word that is a definition's name counts as a use of it.
    definitions: dict[str, Any] = {}
    pending: list[Any] = [ops, stages]
    while pending:
        words = set(re.findall(r"\w+", json.dumps(pending.pop())))
        for name in words.intersection(spec.definitions).difference(definitions):
            definitions[name] = meaning(spec.definitions[name].document)
            pending.append(definitions[name])
    parts = [
        [ops, stages, definitions],
        {name: list(policy.readings) for name, policy in spec.policies.items()},
        spec.header["stages"],
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def write_vectors(folder: Path, reading: Reading, level: Level, vectors: Iterable[Vector]) -> int:
    """One file for each dialect. Give the number of vectors."""
    header = {
        "version": FORMAT_VERSION,
        "spec": reading.spec.release,
        "digest": spec_digest(reading.spec),
        "level": level.name,
        "seed": level.seed,
        "profile": reading.profile,
        "policies": reading.policies,
    }
    dialects: dict[str, list[Vector]] = {}
    for vector in vectors:
        dialects.setdefault(vector.form.op.partition(".")[0], []).append(vector)
    folder.mkdir(parents=True, exist_ok=True)
    for dialect, members in dialects.items():
        text = "\n".join([compact(header), *lines_of(members), ""])
        replace_file(folder / f"{dialect}.jsonl", text)
    return sum(map(len, dialects.values()))
