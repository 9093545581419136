"""`fpsem check --types`: each pair's verdict in several types."""

from __future__ import annotations

import argparse
import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence

from fpsem.batch.checking import run_tasks
from fpsem.cli import terminal, verdicts
from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import FpsemError, InputError, UnsupportedError, suggestion
from fpsem.explain.results import CheckResult
from fpsem.records import NamedTuple
from fpsem.spec.model import Spec
from fpsem.studies.retyping import TYPES, Restated, restated
from fpsem.studies.tasks import Task, unsupported_result


class _Row(NamedTuple):
    written: Task
    type: str
    pair: Restated | FpsemError


def tabulate(
    tasks: Sequence[Task], spec: Spec, arguments: argparse.Namespace, tally: Counter[str]
) -> None:
    names = _names(arguments.types)
    rows = [_row(task, spec, name) for task in tasks for name in names]
    pairs = [row.pair.task for row in rows if isinstance(row.pair, Restated)]
    with_file = len({task.source.module.file for task in tasks}) > 1
    answers = run_tasks(pairs, spec, arguments.jobs, arguments.scheduler)
    with contextlib.closing(answers), terminal.progress(len(rows)) as advance:
        for row in rows:
            answer = next(answers) if isinstance(row.pair, Restated) else row.pair
            if isinstance(answer, UnsupportedError):
                answer = unsupported_result(row.written, spec, answer, 0.0)
            changes = row.pair.changes if isinstance(row.pair, Restated) else {}
            if row.type == names[0] and not arguments.json:
                terminal.write(_title(row.written, with_file))
            tally["error" if isinstance(answer, FpsemError) else answer.verdict] += 1
            tally["bounded"] += isinstance(answer, CheckResult) and answer.reason == "bounded"
            if isinstance(answer, FpsemError):
                terminal.report_error(answer)
            elif arguments.json:
                terminal.write_json({**answer.to_json(), "type": row.type, "restated": changes})
            elif not (arguments.quiet and answer.ok and not (answer.warnings or answer.premises)):
                terminal.write(*_lines(row.type, changes, answer))
            advance()


def _names(text: str) -> list[str]:
    words = [word.strip() for word in text.split(",")]
    for word in words:
        if word not in (*TYPES, "all"):
            hint = suggestion(word, TYPES) or f"; there are all, {', '.join(TYPES)}"
            raise InputError(f"unknown type '{word}'{hint}")
    return list(TYPES if "all" in words else dict.fromkeys(words))


def _row(task: Task, spec: Spec, name: str) -> _Row:
    try:
        return _Row(task, name, restated(task, spec, name))
    except FpsemError as error:
        return _Row(task, name, error)


def _title(task: Task, with_file: bool) -> str:
    source, target = task.source.function, task.target.function
    place = f"{task.source.module.file}:{source.location.line}: " if with_file else ""
    return sanitise(f"{place}@{source.name}" + f" => @{target.name}" * (source.name != target.name))


def _lines(type: str, changes: dict[str, str], result: CheckResult) -> Iterator[str]:
    text = paint(result.verdict, "bold", verdicts.COLOURS[result.verdict])
    if result.assumed:
        text += f", assuming {' and '.join(result.assumed)}"
    if result.verdict == "invalid" and (example := result.counterexample):
        inputs = ", ".join(f"{each.name} = {each.value}" for each in example.inputs)
        text += sanitise(f" ({example.fault})" + f" at {inputs}" * bool(inputs))
    elif result.message:
        text += sanitise(f": {result.message}")
    others = [f"{old} as {new}" for old, new in changes.items() if type not in (new, "vector")]
    yield f"  {type:<10}{text}" + paint(f"  [{', '.join(others)}]" * bool(others), "dim")
    notes = [f"{paint('warning:', 'yellow')} {sanitise(each)}" for each in result.warnings]
    yield from (f"  {'':<10}{line}" for line in (*verdicts.premises(result), *notes))
