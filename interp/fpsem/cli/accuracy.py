"""`fpsem accuracy`: how far a result can move."""

from __future__ import annotations

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import partial

from fpsem.batch.accuracy import ACCURACY_TIMEOUT, AccuracyPlan, run_studies
from fpsem.batch.plan import Selection
from fpsem.checker.goals import Settings
from fpsem.cli import options, plot, terminal, verdicts
from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import FpsemError, InputError, UndecidedError, UnsupportedError
from fpsem.semantics.load import load_spec
from fpsem.spec.reading import Reading
from fpsem.studies.accuracy.results import (
    METRICS,
    REFERENCES,
    AccuracyResult,
    AccuracyWitness,
    Binade,
)
from fpsem.studies.tasks import Options, check_options

_EPILOG = """\
examples:
  fpsem accuracy f.ll --range x=1..100                 the round-off of each function
  fpsem accuracy fold.ll --against source              how far @tgt moves from @src
  fpsem accuracy exp.mlir --passes=test-math-polynomial-approximation --plot exp.svg

The error is measured where both sides are finite. Other inputs are listed as special values, and
do not change the exit status.

exit status:
  0  there is an answer; with --within, every bound is at most N
  1  with --within, some witness exceeds N
  2  bad usage, unreadable input, or an internal error
  3  a function is unsupported; or with --within, neither is known"""
_UNITS = {"ulp": "ulp", "abs": "absolute", "rel": "relative"}
_MOST_ROWS, _BAR_WIDTH, _LONGEST_VALUE = 16, 24, 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] FILE [TARGET]"
    parser.epilog = _EPILOG
    help = "functions, or @src and @tgt, in LLVM IR, MLIR or TVMScript; - is standard input"
    parser.add_argument("files", nargs="+", metavar="FILE", help=help)
    add = parser.add_argument_group("what to measure").add_argument
    add("--func", action="append", default=[], metavar="NAME", help="only this one; repeatable")
    add("--src-fn", metavar="NAME", help="the source function")
    add("--tgt-fn", metavar="NAME", help="the target function")
    add("--passes", metavar="PIPELINE", help="get the targets by running opt or mlir-opt")
    add("--opt", metavar="PATH", help="the opt to run (default: the newest on PATH)")
    add("--mlir-opt", metavar="PATH", help="the mlir-opt to run (default: the newest on PATH)")
    help = "limit a parameter, ends included (default: every finite value); repeatable"
    add("--range", action="append", default=[], metavar="NAME=LO..HI", help=help)
    help = "the unit of error (default: ulp, the result's spacing at the reference value)"
    add("--metric", choices=METRICS, default="ulp", help=help)
    help = "the source read over the reals (the default), or its own results"
    add("--against", choices=REFERENCES, default="reals", help=help)
    add("--within", type=_limit, metavar="N", help="let the exit status say whether N is a bound")
    meaning = parser.add_argument_group("what it means")
    options.add_reading(meaning)
    options.add_unroll(meaning, Settings().unroll)
    effort = parser.add_argument_group("effort")
    options.add_timeout(effort, ACCURACY_TIMEOUT, "each function")
    help = "threads of a sweep (default: all cores)"
    effort.add_argument("-j", "--jobs", type=options.positive_integer, metavar="N", help=help)
    output = parser.add_argument_group("output")
    options.add_json(output, "print one JSON object for each function")
    output.add_argument("--plot", metavar="FILE", help="draw the error, as .svg or .png")
    output.add_argument("-q", "--quiet", action="store_true", help="leave out the table of binades")


def _limit(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of at least 0")


def _ranges_of(settings: Sequence[str]) -> dict[str, str]:
    ranges: dict[str, str] = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.rpartition("="))
        if not (name and equals and text):
            raise InputError(f"--range takes NAME=LO..HI, as in x=0.5..2, not '{setting}'")
        if name.removeprefix("%") in ranges:
            raise InputError(f"{name} has two ranges")
        ranges[name.removeprefix("%")] = text
    return ranges


def execute(arguments: argparse.Namespace) -> int:
    ranges, spec = _ranges_of(arguments.range), load_spec(arguments.spec)
    if arguments.plot is not None:
        plot.require_possible(arguments.plot)
    if arguments.passes is None and (arguments.opt or arguments.mlir_opt):
        raise InputError("--opt and --mlir-opt are for use with --passes")
    options.warn_of_idle_policies(arguments)
    settings = Settings(unroll=arguments.unroll)
    chosen = Options(arguments.profile, options.policies_of(arguments), settings, arguments.timeout)
    check_options(chosen, spec)
    selection = Selection(
        arguments.func,
        arguments.src_fn,
        arguments.tgt_fn,
        passes=arguments.passes,
        opt=arguments.opt,
        mlir_opt=arguments.mlir_opt,
        rounds_literals=Reading(spec, arguments.profile).rounds_literals,
    )
    plan = AccuracyPlan(chosen, selection)
    plan.add_paths(arguments.files)
    plan.finish()
    for notice in plan.notices:
        terminal.note(notice, "warning")
    for error in plan.errors:
        terminal.report_error(error)
    tally, results = Counter({"error": len(plan.errors)}), []
    progress = partial(terminal.progress, description="sweeping")
    question = ranges, arguments.metric, arguments.against
    for answer in run_studies(plan, spec, *question, arguments.jobs, progress):
        if isinstance(answer, FpsemError):
            is_open = isinstance(answer, UnsupportedError | UndecidedError)
            tally["unknown" if is_open else "error"] += 1
            terminal.report_error(answer)
            continue
        results.append(answer)
        holds = arguments.within is None or answer.within(arguments.within)
        tally[{True: "valid", False: "invalid", None: "unknown"}[holds]] += 1
        if arguments.json:
            terminal.write_json(answer.to_json())
        else:
            lines = _describe(answer, arguments.within, arguments.quiet)
            terminal.write(*lines, *[""] * (len(plan.tasks) > 1))
    if arguments.plot is not None and results:
        plot.draw(results, arguments.plot)
    return verdicts.exit_status(tally)


def _figure(value: float, rounding: str = ROUND_FLOOR) -> str:
    """Five digits, rounded so that what is said of the number stays true."""
    return f"{float(Context(5, rounding).create_decimal(Decimal(repr(value)))):.5g}"


def _headline(result: AccuracyResult) -> str:
    unit, worst, bound = _UNITS[result.metric], result.worst, result.bound
    if bound is None:
        found = "no error was measured" if worst is None else f"at least {_figure(worst)} {unit}"
        return paint(found, "bold", "yellow")
    how = "every input was tried" if result.exhaustive else "the bound is proved"
    if worst is None:
        found = f"at most {_figure(bound, ROUND_CEILING)}"
    elif bound <= worst * (1 + 1e-5):
        found = f"{bound:.5g}"
    else:
        found = f"from {_figure(worst)} to {_figure(bound, ROUND_CEILING)}"
    return f"{paint(f'{found} {unit}', 'bold')} ({how})"


def _describe(result: AccuracyResult, limit: float | None, is_brief: bool) -> Iterator[str]:
    subject = f"@{result.function}"
    if result.target_function != result.function:
        subject += f" => @{result.target_function}"
    yield f"{sanitise(subject)}: {_headline(result)}"
    if result.witness:
        yield f"  {paint('Worst', 'bold')}  {_witness(result.witness)}"
    if result.special:
        yield paint("  Special values", "bold", "red")
        width = max(len(each.kind) for each in result.special)
        yield from (f"    {each.kind:<{width}}  {_witness(each)}" for each in result.special)
    if len(result.binades) > 1 and not is_brief:
        yield paint(
            f"  Worst {'' if result.exhaustive else 'found '}by binade of {result.axis}", "bold"
        )
        yield from (f"    {line}".rstrip() for line in _table(result.binades))
    yield from (f"  {paint('premise:', 'yellow')} {sanitise(text)}" for text in result.premises)
    if result.message:
        yield f"  {paint('note:', 'yellow')} {sanitise(result.message)}"
    if limit is not None:
        answers = {True: ("yes", "green"), False: ("no", "red"), None: ("unknown", "yellow")}
        word, colour = answers[result.within(limit)]
        yield f"  within {limit:g}: {paint(word, 'bold', colour)}"


def _witness(witness: AccuracyWitness) -> str:
    inputs = ", ".join(f"{each.name} = {_shortened(each.value)}" for each in witness.inputs)
    lane = f" in lane {witness.lane}" if witness.lane else ""
    return sanitise(f"{inputs} gives {witness.result}{lane} for {witness.reference}".lstrip())


def _shortened(value: str) -> str:
    return (
        value
        if len(value) <= _LONGEST_VALUE
        else f"{value[:_LONGEST_VALUE].rpartition(',')[0]}, ..."
    )


def _table(binades: Sequence[Binade]) -> Iterator[str]:
    """Neighbours share a row if there are many."""
    step = -(-len(binades) // _MOST_ROWS)
    groups = [binades[start : start + step] for start in range(0, len(binades), step)]
    worst = [max(group, key=lambda binade: binade.worst) for group in groups]
    greatest = max(binade.worst for binade in worst) or 1.0
    rows = [
        (f"{group[0].low:.4g}", f"{group[-1].high:.4g}", f"{binade.worst:.5g}")
        for group, binade in zip(groups, worst, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for (low, high, error), binade in zip(rows, worst, strict=True):
        bar = "#" * math.ceil(binade.worst / greatest * _BAR_WIDTH)
        span = f"{low:>{widths[0]}} .. {high:<{widths[1]}}"
        yield f"{span}  {error:<{widths[2]}}  {paint(bar, 'cyan')}"
