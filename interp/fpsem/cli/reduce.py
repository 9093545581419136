"""`fpsem reduce`: the core of a wrong pair or pipeline, as a file or as a comment for a review."""

from __future__ import annotations

import argparse
import contextlib
import shlex
from collections import Counter
from collections.abc import Iterator

from fpsem.batch.checking import run_jobs
from fpsem.batch.jobs import Job
from fpsem.cli import check, options, terminal, verdicts
from fpsem.cli.entries import catalogues, rules_of
from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, InputError
from fpsem.explain.citations import link_of
from fpsem.explain.results import JSON_VERSION, CheckResult
from fpsem.hunt import report
from fpsem.hunt.judge import Judge, fault_of
from fpsem.hunt.reduce import Reduction, reduced_pair, reduced_pipeline
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Rule, Spec

_EPILOG = """\
examples:
  fpsem reduce fold.ll > small.ll                        the core of a wrong @src and @tgt
  fpsem reduce --passes=O2 --func f big.ll               the least function and the fewest passes
  fpsem reduce --from-checks --markdown test.ll          a comment for each wrong test

Pairs that are not invalid are passed over. `fpsem check` reads what is printed, in either form.

exit status:
  0  each invalid pair was reduced
  1  every pair is valid or licensed, so there is nothing to reduce
  2  bad usage, unreadable input, or an internal error
  3  no pair is known to be invalid, or one could not be reduced"""
_SECONDS = 60.0
_MOST_OUTCOMES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] FILE [FILE...]"
    parser.epilog = _EPILOG
    check.add_inputs(parser)
    meaning = parser.add_argument_group("what it means")
    options.add_reading(meaning)
    check.add_settings(meaning)
    effort = parser.add_argument_group("effort")
    options.add_timeout(effort, subject="each check")
    effort.add_argument(
        "--seconds",
        type=options.positive_number,
        default=_SECONDS,
        help=f"the time for shrinking each pair (default: {_SECONDS:g})",
    )
    options.add_workers(effort)
    output = parser.add_argument_group("output")
    output.add_argument("--markdown", action="store_true", help="write a comment for a review")
    options.add_json(output, "print one JSON object for each reduced pair")


def execute(arguments: argparse.Namespace) -> int:
    if arguments.markdown and arguments.json:
        raise InputError("give --markdown or --json, not both")
    spec = load_spec(arguments.spec)
    plan = check.plan_of(arguments, spec, arguments.profile)
    tally = Counter({"error": len(plan.errors)})
    wrong = []
    with contextlib.closing(
        run_jobs(plan.jobs, spec, arguments.jobs, arguments.scheduler)
    ) as found:
        for job, answer in zip(plan.jobs, found, strict=True):
            tally["error" if isinstance(answer, FpsemError) else answer.verdict] += 1
            if isinstance(answer, FpsemError):
                terminal.report_error(answer)
            elif answer.verdict == "invalid":
                wrong.append((job, answer))
    if not wrong:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items() if count)
        terminal.note(f"nothing to reduce: no pair is invalid ({counts or 'none checked'})")
        return verdicts.exit_status(tally) or 1
    shown = [_show(*each, spec, arguments, is_first=each is wrong[0]) for each in wrong]
    return 2 if tally["error"] else 0 if all(shown) else 3


def _show(
    job: Job, written: CheckResult, spec: Spec, arguments: argparse.Namespace, is_first: bool
) -> bool:
    name, deadline = job.task.source.function.name, Deadline(arguments.seconds)
    judge = Judge(spec, job.options, 1, arguments.scheduler)
    try:
        if job.pipeline:
            core = reduced_pipeline(job.task, job.pipeline, arguments.passes, spec, judge, deadline)
        else:
            core = reduced_pair(job.task, spec, judge, deadline)
    except FpsemError as error:
        terminal.note(f"@{name} is invalid, but cannot be reduced: {error.message}")
        return False
    if not core.is_finished:
        terminal.note(f"time ran out, so @{name} may shrink further; see --seconds", "warning")
    file = f"reduced.{report.EXTENSIONS[core.language]}"
    command = shlex.join(["fpsem", "check", *report.check_words(job.options, arguments.spec), file])
    if arguments.json:
        texts = {"text": core.text, "tool": core.command, "command": command}
        rest = {"finished": core.is_finished, "result": core.result.to_json()}
        rest["as_written"] = written.to_json()
        terminal.write_json({"version": JSON_VERSION, "function": name, **texts, **rest})
    else:
        lines = (
            _markdown(written, core, command, spec)
            if arguments.markdown
            else _file(name, core, command, file)
        )
        terminal.write(*[""] * (not is_first), *map(terminal.sanitise, lines))
    return True


def _file(name: str, core: Reduction, command: str, file: str) -> Iterator[str]:
    comments = [f"Reduced from @{name}: invalid ({fault_of(core.result)})"]
    comments += [f"To reproduce:  {core.command} {file}"] * bool(core.command)
    comments += [f"To check:      {command}", *report.evidence(core.result)]
    yield from (f"{';' if core.language == 'llvm' else '//'} {line}" for line in comments)
    yield ""
    yield from core.text.splitlines()


def _markdown(written: CheckResult, core: Reduction, command: str, spec: Spec) -> Iterator[str]:
    result = core.result
    # A cut may drop a guard, so the core can also fail on inputs that the test never has.
    inputs = written.counterexample.inputs if written.counterexample else ()
    values = ", ".join(f"`{each.name}` = {each.value}" for each in inputs)
    where = f" at {values}" * bool(values)
    yield f"The rewrite of `@{written.function}` is wrong{where} ({fault_of(written)}). Reduced:"
    yield from ("", f"```{core.language}", *core.text.splitlines(), "```", "")
    if core.command:
        yield from (f"`{core.command}` turns `@src` into `@tgt`.", "")
    yield from _witness(result)
    if rules := list(_rules(spec, result)):
        yield from (
            f"- `{rule.id}`: {' '.join(rule.says.split())} ({_cited(rule)})" for rule in rules
        )
        yield ""
    if result.hint:
        yield from (f"It is {result.hint}.", "")
    yield from (f"Assumed: {premise}.  " for premise in result.premises)
    yield f"To check under the `{result.profile}` profile: `{command}`"


def _witness(result: CheckResult) -> Iterator[str]:
    if result.message:
        yield from (f"{result.message[0].upper()}{result.message[1:]}.", "")
    if not (example := result.counterexample):
        return
    yield from ("| | Value |", "|---|---|")
    for each in (*example.inputs, *example.memory):
        yield f"| `{each.type} {each.name}` | {each.value}{f' (`{each.bits}`)' * bool(each.bits)} |"
    yield from (f"| {key} | {value} |" for key, value in example.environment.items())
    for title, outcomes in (("allows", example.source_allows), ("gives", example.target_gives)):
        listed = [*outcomes[:_MOST_OUTCOMES], *["and more"] * (len(outcomes) > _MOST_OUTCOMES)]
        yield f"| `@{'src' if title == 'allows' else 'tgt'}` {title} | {'; '.join(listed)} |"
    if example.broken_promise:
        yield f"| Broken promise | `{example.broken_promise}` |"
    yield ""


def _rules(spec: Spec, result: CheckResult) -> Iterator[Rule]:
    """Those that fired, but for a plain return, which explains nothing."""
    entries = [entry for catalogue in catalogues(spec).values() for entry in catalogue.values()]
    entries.sort(key=lambda entry: "like" not in entry.document)  # the one that wrote it wins
    known = {rule.id: rule for entry in entries for rule in rules_of(entry)}
    ids = result.counterexample.rules if result.counterexample else ()
    return (known[each] for each in ids if each in known and each != "ret.value")


def _cited(rule: Rule) -> str:
    sources = [(each, link_of(each)) for each in rule.source.split("; ")]
    escaped = [(text.replace("*", r"\*"), link) for text, link in sources]
    return "; ".join(f"[{text}]({link})" if link else text for text, link in escaped)
