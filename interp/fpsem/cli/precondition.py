"""`fpsem precondition`: for which constants a rewrite is right, or what a result can be."""

from __future__ import annotations

import argparse
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from fpsem.batch.plan import Plan
from fpsem.batch.singles import SinglesPlan
from fpsem.cli import check, options, terminal, verdicts
from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import FpsemError, InputError, UnsupportedError, counted
from fpsem.explain.results import JSON_VERSION, CheckResult
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Spec
from fpsem.studies.preconditions.conditions import class_names
from fpsem.studies.preconditions.search import Precondition, preconditions
from fpsem.studies.result_classes import CLASSES, ResultClasses, result_classes
from fpsem.studies.tasks import (
    Task,
    answer_of,
    map_tasks,
    unsupported_result,
)

_EPILOG = """\
examples:
  fpsem precondition --for C fold.ll             for which %C does @tgt refine @src?
  fpsem precondition --for C1,C2 fold.ll         for which pairs of constants?
  fpsem precondition --classes op.ll             the tightest nofpclass of each function's result

The checker has proved each condition that is shown to be enough. With --classes, give the classes
of the operands as nofpclass on the parameters, and a rule to be checked as nofpclass on the result.

exit status:
  0  every pair has a condition, or no claimed class is wrong
  1  no value makes some pair right, or a claimed class is wrong
  2  bad usage, unreadable input, or an internal error
  3  some answer is unknown or unsupported"""
_SECONDS = 60.0
_AS_VERDICT = {"always": "valid", "found": "valid", "none": "invalid"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (--for NAME | --classes) [OPTION...] FILE [FILE...]"
    parser.epilog = _EPILOG
    question = parser.add_argument_group("the question")
    question.add_argument(
        "--for",
        action="append",
        default=[],
        dest="names",
        metavar="NAME",
        help="a parameter that stands for a constant; repeatable, or with commas",
    )
    question.add_argument(
        "--classes", action="store_true", help="find the float classes that the result never has"
    )
    check.add_inputs(parser)
    meaning = parser.add_argument_group("what it means")
    options.add_reading(meaning)
    check.add_settings(meaning)
    effort = parser.add_argument_group("effort")
    options.add_timeout(effort, _SECONDS, "all the checks of a pair")
    options.add_workers(effort)
    options.add_json(parser.add_argument_group("output"), "print one JSON object for each pair")


def execute(arguments: argparse.Namespace) -> int:
    names = [name.strip() for each in arguments.names for name in each.split(",")]
    if bool(names) == arguments.classes:
        raise InputError("give either --for NAME or --classes (see `fpsem precondition --help`)")
    spec = load_spec(arguments.spec)
    tally: Counter[str] = Counter()
    is_single = arguments.classes and not (arguments.from_checks or arguments.passes)
    kind = SinglesPlan if is_single else Plan
    plan = check.plan_of(arguments, spec, arguments.profile, prefers_own_pairs=True, kind=kind)
    tasks, tally["error"] = plan.tasks, len(plan.errors)
    question = partial(preconditions, names=names) if names else result_classes
    work = partial(_answers, question, spec)
    reports = map_tasks(work, tasks, arguments.jobs, arguments.scheduler)
    with contextlib.closing(reports), terminal.progress(len(tasks)) as advance:
        for task, report in reports:
            answer = report.answer
            if not isinstance(answer, Precondition | ResultClasses):
                answer = answer_of(task, spec, report)
            tally[_show(task, spec, answer, arguments.json)] += 1
            advance()
    return verdicts.exit_status(tally)


def _answers(question: Callable[..., Iterator[object]], spec: Spec, task: Task) -> Iterator[object]:
    try:
        yield from question(task, spec)
    except UnsupportedError as error:
        yield unsupported_result(task, spec, error, 0.0)


def _show(
    task: Task,
    spec: Spec,
    answer: Precondition | ResultClasses | CheckResult | FpsemError,
    as_json: bool,
) -> str:
    """Give the verdict that it counts as."""
    if isinstance(answer, FpsemError):
        terminal.report_error(answer)
        return "error"
    source, target = task.source.function, task.target.function
    title = sanitise(f"@{source.name}" + f" => @{target.name}" * (source.name != target.name))
    data: dict[str, Any]
    if isinstance(answer, CheckResult):
        verdict, data = answer.verdict, {"answer": answer.verdict, "message": answer.message}
        lines = [verdicts.headline(answer, False)]
    elif isinstance(answer, Precondition):
        verdict, data = _AS_VERDICT.get(answer.answer, "unknown"), answer._asdict()
        lines = list(_condition(title, answer))
    else:
        wrong = answer.claimed & answer.possible
        verdict = "invalid" if wrong else "unknown" if answer.undecided else "valid"
        data, lines = _classes_as_json(answer, verdict), list(_classes(title, answer))
    assumed = sorted(task.options.settings.assume)
    if as_json:
        place = {"function": source.name, "file": task.source.module.file}
        place |= {"line": source.location.line, "target_function": target.name}  # type: ignore[dict-item]
        reading = {"profile": task.options.profile or spec.default_profile, "assumed": assumed}
        terminal.write_json(
            {"version": JSON_VERSION, **place, **reading, "policies": task.options.policies, **data}
        )
    else:
        lines += [f"  assuming {' and '.join(assumed)}"] * bool(assumed)
        lines += [f"  {paint('premise:', 'yellow')} {sanitise(each)}" for each in answer.premises]
        terminal.write(*lines)
    return verdict


def _values(values: Mapping[str, str]) -> str:
    return sanitise(", ".join(f"{name} = {value}" for name, value in values.items()))


def _condition(title: str, found: Precondition) -> Iterator[str]:
    verdict = paint(found.verdict, "bold", verdicts.COLOURS.get(found.verdict, "bold"))
    if found.answer == "always":
        yield f"{title}: {verdict} for every value"
        return
    if found.answer == "none":
        yield f"{title}: {paint('invalid', 'bold', 'red')} for every value"
        return
    if found.clauses:
        yield f"{title}: {verdict} if"
        for at, words in enumerate(found.clauses):
            yield f"  {'or' if at else '  '} {paint(words, 'cyan')}"
        yield paint("  As IR, for the start of the source", "bold")
        yield from (f"    {sanitise(line)}" for line in found.ir)
    else:
        yield f"{title}: {paint('unknown', 'bold', 'yellow')}: no condition was proved"
    yield from (f"  Fits every sample, but is not proved: {sanitise(c)}" for c in found.unproved)
    if found.outside == "nothing":
        yield "  It is wrong for every other value."
    elif found.outside == "something":
        also = "also " * bool(found.clauses)
        yield f"  It is {also}right for {'; '.join(map(_values, found.also_works))}."
    else:
        tried = counted(found.tried, "other value" if found.clauses else "value")
        yield f"  It is wrong for the {tried} that could be decided; that is not proved of all."
    if found.fails and found.outside != "nothing":
        yield f"  It is wrong for {'; '.join(map(_values, found.fails))}."


def _classes_as_json(found: ResultClasses, verdict: str) -> dict[str, Any]:
    masks = {
        "never": found.never,
        "undecided": found.undecided,
        "claimed": found.claimed,
        "wrong": found.claimed & found.possible,
        "slack": found.never & ~found.claimed,
    }
    named = {key: [n for n, bit in CLASSES.items() if bit & mask] for key, mask in masks.items()}
    return {"answer": verdict, **named, "witnesses": found.witnesses, "premises": found.premises}


def _classes(title: str, found: ResultClasses) -> Iterator[str]:
    def names(mask: int) -> str:
        return " ".join(class_names(mask))

    tightest = f"nofpclass({names(found.never)})" if found.never else "no class is ruled out"
    yield f"{title}: {paint(tightest, 'bold', 'cyan')}"
    for name, witness in found.witnesses.items():
        yield f"  {name:<6}{'at ' + _values(witness) if witness else 'occurs'}"
    if found.undecided:
        yield paint(f"  undecided: {names(found.undecided)}", "yellow")
    if not found.claimed:
        return
    claim, slack = f"  The claim nofpclass({names(found.claimed)})", found.never & ~found.claimed
    if wrong := found.claimed & found.possible:
        yield f"{claim} is {paint('wrong', 'bold', 'red')} about {names(wrong)}."
    elif found.claimed & found.undecided:
        yield f"{claim} is {paint('undecided', 'bold', 'yellow')}."
    else:
        rest = f", and could add {names(slack)}" if slack else ", and is the tightest"
        rest = rest if slack or not found.undecided else ""
        yield f"{claim} {paint('holds', 'bold', 'green')}{rest}."
