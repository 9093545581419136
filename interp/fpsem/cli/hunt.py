"""`fpsem hunt`: look for wrong folds in an optimiser."""

from __future__ import annotations

import argparse
import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from fpsem.cli import check, options, terminal
from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import InputError, counted
from fpsem.explain.results import VERDICTS
from fpsem.hunt.mutate import read_seeds
from fpsem.hunt.optimiser import Optimiser
from fpsem.hunt.search import Hunt, Setup
from fpsem.hunt.state import Finding, State, locked
from fpsem.hunt.triage import ranked
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Options, check_options

JSON_VERSION = 1
_EPILOG = """\
examples:
  fpsem hunt --passes=instcombine --seconds 300
  fpsem hunt --passes=instcombine llvm/test/Transforms/InstCombine/fdiv.ll
  fpsem hunt --language mlir --passes=math-expand-ops --output math-findings

Run the same command again to go on from where it stopped.

exit status:
  0  nothing was found
  1  the output folder holds a wrong fold or a crash
  2  bad usage, or a state that cannot be resumed
  3  nothing was found, but no change could be decided"""
_FATES = ("functions", "changed", "repeats", "refused", "crashed")
_COUNTS = (*_FATES, *VERDICTS, "error", "noisy", "unconfirmed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --passes=PIPELINE [OPTION...] [SEED...]"
    parser.epilog = _EPILOG
    parser.add_argument("seeds", nargs="*", metavar="SEED", help="a test to mutate, or a folder")
    add = parser.add_argument_group("what to test").add_argument
    add("--passes", metavar="PIPELINE", required=True, help="as for opt or mlir-opt")
    add("--language", choices=("llvm", "mlir"), help="default: that of the seeds, else llvm")
    add(
        "--loops", action="store_true", help="make up loops over buffers, in which nothing is undef"
    )
    add("--opt", metavar="PATH", help="the opt to run (default: the newest on PATH)")
    add("--mlir-opt", metavar="PATH", help="the mlir-opt to run (default: the newest on PATH)")
    meaning = parser.add_argument_group("what counts as wrong")
    options.add_reading(meaning)
    check.add_settings(meaning)
    effort = parser.add_argument_group("effort")
    add, whole = effort.add_argument, options.whole_number
    add(
        "--seconds",
        type=options.positive_number,
        default=60.0,
        metavar="N",
        help="how long to hunt (default: 60)",
    )
    add("--functions", type=whole, metavar="N", help="stop once this many have been tried in all")
    add("--seed", type=whole, default=0, metavar="N", help="for the random choices (default: 0)")
    add("--check-all", action="store_true", help="also check the repeats of a rewrite")
    add(
        "--timeout",
        type=options.positive_number,
        metavar="SECONDS",
        help="the time limit for each pair (default: 1, or 10 with --loops)",
    )
    options.add_workers(effort)
    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "--output",
        default="fpsem-hunt",
        metavar="DIR",
        help="for the findings and the state (default: %(default)s)",
    )
    options.add_json(output, "print one JSON object for each finding, and then a summary")


def execute(arguments: argparse.Namespace) -> int:
    spec = load_spec(arguments.spec)
    setup, folder = _setup(arguments, spec), Path(arguments.output)
    with locked(folder):
        hunt = Hunt(spec, setup, folder)
        if tried := hunt.state.counts.get("functions"):
            terminal.note(f"resuming after {tried} functions")
        try:
            with _progress(arguments.seconds) as progress:
                findings = hunt.run(arguments.seconds, arguments.functions, progress)
                with contextlib.closing(findings):
                    for finding in findings:
                        if terminal.is_terminal(sys.stderr):
                            terminal.note(finding.title, "found")
        except KeyboardInterrupt:
            _show(hunt.state, folder, arguments.json)
            raise
    _show(hunt.state, folder, arguments.json)
    return _exit_status(hunt.state)


def _setup(arguments: argparse.Namespace, spec: Spec) -> Setup:
    policies, settings = options.policies_of(arguments), check.settings_of(arguments)
    if arguments.loops:  # induction does not follow undef through memory
        settings = settings._replace(undef_inputs=False)
    timeout = arguments.timeout or (10.0 if arguments.loops else 1.0)
    chosen = Options(arguments.profile, policies, settings, timeout)
    check_options(chosen, spec)
    tools = {"llvm": arguments.opt, "mlir": arguments.mlir_opt}
    named = [language for language, tool in tools.items() if tool]
    language = arguments.language or (named[0] if len(named) == 1 else None)
    seeds = read_seeds(arguments.seeds, spec, language)
    language = seeds.language or "llvm"
    if arguments.loops and language != "llvm":
        raise InputError("--loops makes LLVM IR only")
    if named and language not in named:
        raise InputError(
            f"the language is {language}, but the tool that is named is for {named[0]}"
        )
    if seeds.skipped:
        why = "they are unsupported, call a defined function, or cannot be printed"
        terminal.note(f"skipped {seeds.skipped} of the seed functions: {why}", "warning")
    try:
        optimiser = Optimiser(language, arguments.passes, tools[language])
    except InputError as error:
        is_guess = seeds.language is None and "unknown pass" in error.message
        raise InputError(error.message + "; for mlir-opt, add --language mlir" * is_guess) from None
    return Setup(
        optimiser,
        seeds,
        arguments.seed,
        chosen,
        arguments.check_all,
        arguments.spec,
        arguments.jobs,
        arguments.scheduler,
        arguments.loops,
    )


@contextlib.contextmanager
def _progress(seconds: float) -> Iterator[Callable[[], None]]:
    start, total, shown = time.monotonic(), math.ceil(seconds), 0
    with terminal.progress(total, "hunting, second") as advance:

        def catch_up() -> None:
            nonlocal shown
            while shown < min(total, int(time.monotonic() - start)):
                shown += 1
                advance()

        yield catch_up


def _exit_status(state: State) -> int:
    if state.findings or state.suspects:
        return 1
    counts = state.counts
    decided = sum(counts.get(verdict, 0) for verdict in ("valid", "licensed", "invalid"))
    is_idle = counts.get("functions", 0) == counts.get("refused", 0)
    return 3 if is_idle or (counts.get("changed") and not decided) else 0


def _show(state: State, folder: Path, as_json: bool) -> None:
    counts = {name: state.counts.get(name, 0) for name in _COUNTS}
    counts |= {"unchecked": len(state.unchecked), "unshrunk": len(state.suspects)}
    findings = ranked(state.findings)
    if as_json:
        for finding in findings:
            terminal.write_json(_as_json(finding, folder))
        summary = {"kind": "summary", "findings": len(findings), **counts}
        terminal.write_json({"version": JSON_VERSION, **summary, "tool": state.setup["tool"]})
        return
    for finding in findings:
        terminal.write(*_describe(finding, folder))
    terminal.write(*_summary(counts, len(findings)))


def _as_json(finding: Finding, folder: Path) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "kind": finding.kind,
        "file": str(folder / finding.file),
        "title": finding.title,
        "fault": finding.fault,
        "rules": finding.rules,
        "noisy": finding.is_noisy,
        "excuses": finding.excuses,
        "variants": finding.variants,
    }


def _describe(finding: Finding, folder: Path) -> list[str]:
    colour = "yellow" if finding.is_noisy or finding.excuses else "red"
    notes = [paint(finding.fault, colour)]
    notes += [f"seen {finding.variants} times"] if finding.variants > 1 else []
    notes += ["of a noisy kind"] if finding.is_noisy else []
    notes += [sanitise(f"right under {' or '.join(finding.excuses)}")] if finding.excuses else []
    place = paint(f"{folder / finding.file}:", "bold")
    return [f"{place} {sanitise(finding.title)}", f"  {'; '.join(notes)}"]


def _summary(counts: dict[str, int], findings: int) -> Iterator[str]:
    def listed(labels: dict[str, str]) -> str:
        return ", ".join(
            f"{counts[name]} {label}" for name, label in labels.items() if counts[name]
        )

    fates = {"changed": "changed", "refused": "refused by the tool", "crashed": "crashed it"}
    yield f"{counts['functions']} functions tried: {listed(fates) or 'none changed'}"
    verdicts = {verdict: verdict for verdict in VERDICTS}
    if changes := listed({**verdicts, "error": "errors", "repeats": "skipped as repeats"}):
        yield f"changes: {changes}"
    if left := listed({"noisy": "of a noisy kind", "unconfirmed": "not confirmed alone"}):
        yield f"invalid but not reported: {left}"
    if left := listed({"unchecked": "changes to check", "unshrunk": "faults to shrink"}):
        yield f"left for the next run: {left}"
    yield paint(counted(findings, "finding"), "bold")
