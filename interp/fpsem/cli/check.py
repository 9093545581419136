"""`fpsem check`: decide whether each target refines its source."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable

from fpsem.batch.build import Build
from fpsem.batch.inputs import is_build
from fpsem.batch.plan import Plan, Selection
from fpsem.checker.goals import Settings
from fpsem.cli import options, terminal, verdicts
from fpsem.cli.check_report import Report
from fpsem.errors import InputError, counted
from fpsem.semantics.load import load_spec
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.tasks import Options, check_options

_EPILOG = """\
examples:
  fpsem check fold.ll                         each @src with its @tgt
  fpsem check before.mlir after.ll            functions of the same name
  fpsem check tests/                          every file, and NAME.src.ll with NAME.tgt.ll
  fpsem check --passes=instcombine test.ll    each function that opt changes
  fpsem check --passes=O2 kernel.c            the same, on what clang makes of C or C++
  fpsem check --passes=O2 build/              a folder of IR, or its compile_commands.json
  fpsem check --from-checks test.ll           each function with what its CHECK lines expect
  fpsem check --policy nsz=inputs fold.ll     under another reading of a disputed point

exit status:
  0  every pair is valid or licensed
  1  some pair is invalid
  2  bad usage, unreadable input, or an internal error
  3  some pair is unknown or unsupported, and none is invalid

Options may be spelled with one dash, as for alive-tv."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] FILE [FILE...]"
    parser.epilog = _EPILOG
    add_inputs(parser)
    meaning = parser.add_argument_group("what it means")
    options.add_reading(meaning)
    add_settings(meaning)
    meaning.add_argument(
        "--types",
        metavar="LIST",
        help="restate each pair in these float types, with commas; also vector, or all",
    )
    add_effort(parser, "each pair")
    output = parser.add_argument_group("output")
    options.add_json(output, "print one JSON object for each pair")
    output.add_argument(
        "-q", "--quiet", action="store_true", help="leave out the pairs that pass, and the traces"
    )
    output.add_argument(
        "--proof", action="store_true", help="print the proof of each pair that passes"
    )
    output.add_argument(
        "--each-pass", action="store_true", help="with --passes, check and list every pass"
    )
    output.add_argument(
        "--smt2", metavar="DIR", help="write each formula that Bitwuzla closed as an SMT-LIB file"
    )
    output.add_argument(
        "--accept-bounded", action="store_true", help="let a pair pass that is right up to a bound"
    )
    output.add_argument("--succinct", action="store_true", dest="quiet", help=argparse.SUPPRESS)
    add = parser.add_argument_group("from run to run").add_argument
    add("--baseline", metavar="FILE", help="fail only on findings that this file does not list")
    add("--update-baseline", action="store_true", help="write this run's findings to that file")
    add(
        "--cache",
        action=argparse.BooleanOptionalAction,
        help="reuse earlier results (default: with --passes, on a folder or compile commands)",
    )


def add_inputs(parser: argparse.ArgumentParser) -> None:
    """The arguments that `plan_of` reads."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="IR, TVMScript, C or C++; a folder; compile_commands.json; or - for standard input",
    )
    _add_selection(parser.add_argument_group("what to compare"))


def add_effort(parser: argparse.ArgumentParser, subject: str) -> None:
    effort = parser.add_argument_group("effort")
    options.add_timeout(effort, subject=subject)
    effort.add_argument(
        "--smt-to", type=_milliseconds, dest="timeout", metavar="MS", help="--timeout, in ms"
    )
    options.add_workers(effort)


def _add_selection(group: options.Group) -> None:
    add = group.add_argument
    add("--func", action="append", default=[], metavar="NAME", help="only this one; repeatable")
    add("--src-fn", metavar="NAME", help="the source function")
    add("--tgt-fn", metavar="NAME", help="the target function")
    add("--bidirectional", action="store_true", help="also check each pair the other way round")
    add("--each", action="store_true", help="with two files, look for pairs inside each")
    add("--passes", metavar="PIPELINE", help="get the targets by running opt or mlir-opt")
    add("--from-checks", action="store_true", help="get the targets from the CHECK lines")
    add("--opt", metavar="PATH", help="the opt to run (default: the newest on PATH)")
    add("--mlir-opt", metavar="PATH", help="the mlir-opt to run (default: the newest on PATH)")
    add("--clang", metavar="PATH", help="the clang to run on C and C++ (default: the newest)")
    add("--cflags", action="append", default=[], metavar="FLAGS", help="for clang; repeatable")


def add_settings(group: options.Group) -> None:
    """The options that `settings_of` reads."""
    add = group.add_argument
    add(
        "--assume",
        action="append",
        default=[],
        metavar="WHAT",
        help="restrict the question: finite, no-nan or no-signed-zero; repeatable",
    )
    add("--disable-undef-input", action="store_true", help="no argument is undef")
    add("--disable-poison-input", action="store_true", help="no argument is poison")
    options.add_unroll(group, Settings().unroll)
    for alias in ("--src-unroll", "--tgt-unroll"):
        add(alias, type=options.whole_number, help=argparse.SUPPRESS)


def settings_of(arguments: argparse.Namespace) -> Settings:
    bounds = [bound for bound in (arguments.src_unroll, arguments.tgt_unroll) if bound is not None]
    return Settings(
        undef_inputs=not arguments.disable_undef_input,
        poison_inputs=not arguments.disable_poison_input,
        unroll=max(bounds, default=arguments.unroll),
        assume=frozenset(word for words in arguments.assume for word in words.split(",")),
    )


def _milliseconds(text: str) -> float:
    return options.positive_number(text) / 1000


def execute(arguments: argparse.Namespace) -> int:
    spec = load_spec(arguments.spec)
    options.warn_of_idle_policies(arguments)
    if arguments.update_baseline and arguments.baseline is None:
        raise InputError("--update-baseline needs --baseline FILE")
    if arguments.types is not None and (arguments.baseline or arguments.each_pass):
        raise InputError("--types cannot be used with --baseline or --each-pass")
    tally = _check(arguments, spec) if arguments.types is None else _tabulate(arguments, spec)
    if arguments.accept_bounded:
        tally["unknown"] -= tally["bounded"]
    return verdicts.exit_status(tally)


def _check(arguments: argparse.Namespace, spec: Spec) -> Counter[str]:
    """Gives the tally of what counts for the exit status."""
    chosen, selection = _question(arguments, spec, arguments.profile)
    baseline = cache = None
    if arguments.baseline is not None:
        from fpsem.batch.baseline import Baseline

        baseline = Baseline(arguments.baseline, may_be_new=arguments.update_baseline)
    is_large = is_build(arguments.files)
    keeps = is_large and arguments.passes if arguments.cache is None else arguments.cache
    if keeps and arguments.smt2 is None:
        from fpsem.batch.cache import ResultCache

        cache = ResultCache(chosen, selection, arguments.spec)
    build = Build(arguments.files, chosen, selection, arguments.jobs, cache)
    report = Report(arguments, baseline)
    try:
        report.run(build, spec)
    finally:
        tables = report.tables() if is_large or (arguments.passes and len(build.files) > 1) else ()
        _sum_up(arguments, report.tally, report.planned, build.unchanged, tables)
    if baseline and arguments.update_baseline:
        terminal.note(f"wrote {counted(baseline.write(), 'finding')} to {arguments.baseline}")
        return Counter(error=report.tally["error"])
    if baseline and (gone := baseline.gone()):
        terminal.note(f"{counted(gone, 'known finding')} gone; --update-baseline records that")
    return report.new


def _tabulate(arguments: argparse.Namespace, spec: Spec) -> Counter[str]:
    from fpsem.cli.type_table import tabulate

    plan = plan_of(arguments, spec, arguments.profile)
    tally = Counter({"error": len(plan.errors)})
    try:
        tabulate(plan.tasks, spec, arguments, tally)
    finally:
        _sum_up(arguments, tally, len(plan.jobs), plan.unchanged)
    return tally


def _sum_up(
    arguments: argparse.Namespace,
    tally: Counter[str],
    pairs: int,
    unchanged: int,
    tables: Iterable[str] = (),
) -> None:
    if not arguments.json and pairs + unchanged > (0 if arguments.passes else 1):
        terminal.write(*tables, verdicts.summary(tally, unchanged))


def _question(
    arguments: argparse.Namespace, spec: Spec, profile: str | None
) -> tuple[Options, Selection]:
    if arguments.passes is None and (arguments.opt or arguments.mlir_opt):
        raise InputError("--opt and --mlir-opt are for use with --passes")
    each_pass = vars(arguments).get("each_pass", False)
    if each_pass and arguments.passes is None:
        raise InputError("--each-pass is for use with --passes")
    if arguments.from_checks and (arguments.passes or arguments.src_fn or arguments.tgt_fn):
        raise InputError("--from-checks cannot be used with --passes, --src-fn or --tgt-fn")
    chosen = Options(
        profile,
        options.policies_of(arguments),
        settings_of(arguments),
        arguments.timeout,
        smt2=vars(arguments).get("smt2"),
    )
    check_options(chosen, spec)
    selection = Selection(
        functions=arguments.func,
        rounds_literals=Reading(spec, profile).rounds_literals,
        source_function=arguments.src_fn,
        target_function=arguments.tgt_fn,
        bidirectional=arguments.bidirectional,
        each=arguments.each,
        passes=arguments.passes,
        opt=arguments.opt,
        mlir_opt=arguments.mlir_opt,
        each_pass=each_pass,
        clang=arguments.clang,
        cflags=arguments.cflags,
        from_checks=arguments.from_checks,
    )
    return chosen, selection


def plan_of(
    arguments: argparse.Namespace,
    spec: Spec,
    profile: str | None,
    prefers_own_pairs: bool = False,
    kind: type[Plan] = Plan,
) -> Plan:
    """It reports what is wrong with the inputs."""
    chosen, selection = _question(arguments, spec, profile)
    plan = kind(chosen, selection._replace(prefers_own_pairs=prefers_own_pairs))
    plan.add_paths(arguments.files)
    plan.finish()
    for notice in plan.notices:
        terminal.note(notice, "warning")
    for error in plan.errors:
        terminal.report_error(error)
    return plan
