"""`fpsem conform`: test an implementation, or fpsem's own checker, against the spec."""

from __future__ import annotations

import argparse
import fnmatch
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from fpsem.cli import conformance_summary, options, terminal
from fpsem.conform import cases, documents, judge, suite
from fpsem.conform.adapters.base import Implementation
from fpsem.conform.generator.narrow import NARROW
from fpsem.conform.generator.questions import Level, has_vectors
from fpsem.conform.known import Known, read_known, updated
from fpsem.conform.report import Report, Run
from fpsem.conform.vectors import Form, Vector
from fpsem.errors import InputError, suggestion
from fpsem.numerics.formats import FORMATS
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.storage import replace_file

IMPLEMENTATIONS = (
    "llvm-fold",
    "llvm-native",
    "mlir-fold",
    "numpy",
    "ml_dtypes",
    "jax",
    "libm",
    "alive2",
)
_EPILOG = """\
examples:
  fpsem conform                                    the transformation cases, through fpsem check
  fpsem conform --command ./adapter                a program that speaks the JSON-lines protocol
  fpsem conform --impl llvm-fold --op fma          one op of opt's constant folder
  fpsem conform --impl libm --policy libm=ulp      the C library, allowed an error of one ulp
  fpsem conform --generate out --level thorough    write vectors, for use without fpsem

exit status:
  0  something passed, and nothing failed but known failures
  1  a new failure, or the implementation broke down
  2  bad usage, or a tool is missing
  3  nothing passed, or a case is undecided"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--command CMD | --impl NAME | --generate DIR] [OPTION...]"
    parser.epilog = _EPILOG
    add = parser.add_argument_group("what to test").add_argument
    add("--command", metavar="CMD", help="a program that speaks the protocol, and its arguments")
    names = ", ".join(IMPLEMENTATIONS)
    add("--impl", action="append", default=[], metavar="NAME", help=f"{names}; repeatable")
    add("--generate", metavar="DIR", help="test nothing, and write the vectors to this folder")
    for tool in ("opt", "clang", "mlir-opt", "alive-tv"):
        add(f"--{tool}", metavar="PATH", help=f"the {tool} to run (default: the newest on PATH)")
    add("--libm", metavar="PATH", help="the shared library to load (default: the system's)")
    add = parser.add_argument_group("which tests").add_argument
    add("--level", choices=("quick", "thorough"), default="quick", help="default: quick")
    add("--seed", type=options.whole_number, default=0, metavar="N", help="of the random inputs")
    for name, sample in (("op", "fadd or 'arith.*'"), ("type", "half"), ("case", "'select-*'")):
        help = f"only such {name}s, as in {sample}; repeatable"
        add(f"--{name}", action="append", default=[], metavar="PATTERN", help=help)
    right = parser.add_argument_group("what is right")
    options.add_reading(right)
    help = "formats whose subnormals may be flushed, as in float or 'f8*'; repeatable"
    right.add_argument("--flushes", action="append", default=[], metavar="PATTERN", help=help)
    effort = parser.add_argument_group("effort")
    options.add_timeout(effort, subject="each case, or each answer of a command")
    help = "workers that check cases or generate vectors (default: all cores)"
    effort.add_argument("-j", "--jobs", type=options.positive_integer, metavar="N", help=help)
    output = parser.add_argument_group("output")
    options.add_json(output, "print the report as one JSON object")
    add = output.add_argument
    add("--junit", metavar="FILE", help="write JUnit XML, with a test case for each op and type")
    add("--html", metavar="FILE", help="write the report as one page")
    add("--known-failures", metavar="FILE", help="fail only on failures that this file lacks")
    add("--update-known-failures", action="store_true", help="record this run's failures there")
    add("-v", "--verbose", action="store_true", help="show every group of failures in full")


def execute(arguments: argparse.Namespace) -> int:
    on_cases = _check_usage(arguments)
    if arguments.impl == ["alive2"] and arguments.profile is None:
        arguments.profile = "alive2"
    reading = options.reading_of(arguments)
    if arguments.generate:
        return _generate(arguments, reading)
    path = arguments.known_failures
    is_new = arguments.update_known_failures and not os.path.exists(path)
    known = read_known(path) if path and not is_new else {}
    name = "cases" if on_cases else arguments.level
    report = Report(name, arguments.seed, reading.profile, options.policies_of(arguments))
    (_test_cases if on_cases else _test_vectors)(arguments, reading, known, report)
    if arguments.json:
        terminal.write_json(report.to_json())
    else:
        terminal.write(*conformance_summary.lines(report, arguments.verbose))
    for file, render in ((arguments.junit, documents.junit), (arguments.html, documents.html)):
        if file:
            replace_file(file, render(report))
    if not arguments.update_known_failures:
        return report.exit_status
    if any(run.broken or not run.totals["passed"] for run in report.runs):
        terminal.note(f"{path} is left as it was, since the run is no record of what fails")
        return report.exit_status
    replace_file(path, updated(known, report.runs))
    terminal.note(f"recorded the failures in {path}")
    return 0


def _check_usage(arguments: argparse.Namespace) -> bool:
    """Whether the transformation cases are what is asked for."""
    names = arguments.impl = list(dict.fromkeys(arguments.impl))
    for name in names:
        if name not in IMPLEMENTATIONS:
            hint = suggestion(name, IMPLEMENTATIONS) or f"; there are {', '.join(IMPLEMENTATIONS)}"
            raise InputError(f"unknown implementation '{name}'{hint}")
    has_command = arguments.command is not None
    if arguments.generate and (names or has_command):
        raise InputError("--generate tests nothing, so it takes neither --impl nor --command")
    if "alive2" in names and (len(names) > 1 or has_command):
        raise InputError("alive2 is tested on cases and the others on vectors; run them apart")
    on_cases = names in ([], ["alive2"]) and not (has_command or arguments.generate)
    if on_cases and (
        arguments.op or arguments.type or arguments.seed or arguments.level != "quick"
    ):
        raise InputError(
            "--op, --type, --level and --seed choose vectors; give --impl or --command"
        )
    if arguments.flushes and (on_cases or arguments.generate):
        raise InputError("--flushes describes an implementation; give --impl or --command")
    formats = [*FORMATS, *map(str, NARROW)]
    for pattern in arguments.flushes:
        if not fnmatch.filter(formats, pattern):
            raise InputError(f"no format matches '{pattern}'{suggestion(pattern, formats)}")
    if arguments.case and not on_cases:
        raise InputError("--case chooses transformation cases, which only checkers are tested on")
    if arguments.update_known_failures and not arguments.known_failures:
        raise InputError("--update-known-failures needs --known-failures FILE")
    for file in filter(None, (arguments.junit, arguments.html, arguments.known_failures)):
        if os.path.isdir(file) or not os.path.isdir(os.path.dirname(file) or os.curdir):
            raise InputError(f"{file} must be a file in a folder that exists")
    return on_cases


def _vectors(
    arguments: argparse.Namespace,
    reading: Reading,
    supports: Callable[[Form], bool] | None = None,
    afresh: bool = False,
) -> list[Vector]:
    """When they have to be generated, those that no implementation supports are left out."""
    chosen = suite.Filter(arguments.op, arguments.type)
    level = Level(arguments.level, arguments.seed)
    matching = chosen.op_names(reading.spec)
    names = [name for name in matching if has_vectors(reading.spec, reading.spec.ops[name])]
    if not names:
        raise InputError("vectors hold no pointers, so ops on memory have none; try --case memory")
    if not afresh and suite.is_committed(reading, level):
        ops, folder = set(names), suite.committed_folder()
        found = list(suite.read_vectors(folder, lambda f: f.op in ops and chosen.accepts(f)))
    else:

        def wanted(form: Form) -> bool:
            return chosen.accepts(form) and (supports is None or supports(form))

        with terminal.progress(len(names), "generating") as advance:
            only = wanted if supports or chosen.types else None
            found = list(suite.generate(reading, level, names, only, arguments.jobs, advance))
    if not found:
        raise InputError("no vector has such an op and type, and suits the implementation")
    return found


def _generate(arguments: argparse.Namespace, reading: Reading) -> int:
    folder = Path(arguments.generate)
    folder.mkdir(parents=True, exist_ok=True)
    vectors = _vectors(arguments, reading, afresh=True)
    count = suite.write_vectors(folder, reading, Level(arguments.level, arguments.seed), vectors)
    terminal.note(f"wrote {count:,} vectors to {folder}")
    return 0


def _implementations(arguments: argparse.Namespace, spec: Spec) -> Iterator[Implementation]:
    from fpsem.conform.adapters import (
        command,
        constant_folders,
        libraries,
        machine_learning,
        native,
    )

    if arguments.command is not None:
        yield command.Command(arguments.command, arguments.timeout)
    for name in arguments.impl:
        if name == "llvm-fold":
            yield constant_folders.LlvmFold(spec, arguments.opt)
        elif name == "llvm-native":
            yield from (native.LlvmNative(spec, level, arguments.clang) for level in ("-O0", "-O2"))
        elif name == "mlir-fold":
            yield constant_folders.MlirFold(spec, arguments.mlir_opt)
        elif name in ("ml_dtypes", "jax"):
            yield machine_learning.Jax() if name == "jax" else machine_learning.MlDtypes()
        else:
            yield libraries.Numpy() if name == "numpy" else libraries.Libm(spec, arguments.libm)


def _ask(implementation: Implementation, vectors: Sequence[Vector]) -> tuple[judge.Replies, str]:
    with terminal.progress(len(vectors), terminal.sanitise(implementation.name)) as advance:
        return judge.ask(implementation, vectors, advance)


def _test_vectors(
    arguments: argparse.Namespace, reading: Reading, known: Known, report: Report
) -> None:
    from fpsem.conform.accuracy import worst_errors
    from fpsem.conform.adapters.constant_folders import LlvmFold
    from fpsem.conform.adapters.libraries import Libm
    from fpsem.conform.adapters.native import LlvmNative

    tested = list(_implementations(arguments, reading.spec))
    compiles = "llvm-native" in arguments.impl
    folder = LlvmFold(reading.spec, arguments.opt) if compiles else None
    vectors = _vectors(arguments, reading, lambda form: any(t.supports(form) for t in tested))
    compared: dict[str, judge.Replies] = {}
    for implementation in tested:
        implementation.flushes = (*implementation.flushes, *arguments.flushes)
        replies, broken = _ask(implementation, vectors)
        run = judge.judge_vectors(implementation, vectors, replies, reading, known)
        run.broken = broken
        if isinstance(implementation, Libm):
            run.worst_errors = worst_errors(vectors, replies, reading)
        if isinstance(implementation, LlvmFold | LlvmNative):
            compared[run.name] = replies
        report.runs.append(run)
    if folder and folder.name not in compared:
        compared = {folder.name: _ask(folder, vectors)[0], **compared}
    report.differences = judge.differences(vectors, compared) if compiles else []


def _test_cases(
    arguments: argparse.Namespace, reading: Reading, known: Known, report: Report
) -> None:
    from fpsem import __version__

    is_chosen = arguments.profile is not None or arguments.policy
    found = cases.read_cases(arguments.case)
    asked = cases.questions(found, reading.spec, reading if is_chosen else None)
    if not asked:
        raise InputError("no case has a verdict written for this profile and these policies")
    if not is_chosen:
        report.profile = "every profile"
    if arguments.impl:
        from fpsem.conform.adapters.alive2 import Alive2

        alive2 = Alive2(arguments.alive_tv, arguments.timeout)
        run, decided = Run(alive2.name, alive2.version), alive2.decide(asked, arguments.jobs)
        reproducer: Callable[[cases.Case, cases.Expected], str] = alive2.reproducer
    else:
        run = Run("fpsem", __version__)
        reproducer = partial(cases.reproducer, spec_folder=arguments.spec)
        decided = cases.decide_with_checker(asked, reading.spec, arguments.timeout, arguments.jobs)
    answers = []
    with terminal.progress(len(asked), run.name) as advance:
        for answer in decided:
            answers.append(answer)
            advance()
    report.runs.append(judge.judge_cases(run, answers, known, reproducer))
