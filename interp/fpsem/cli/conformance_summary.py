"""A conformance report, for the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from fpsem.cli.terminal import paint
from fpsem.conform.report import Group, Report, Run, describe_readings, describe_totals

_IN_FULL = 6  # groups
_LISTED = 24


def lines(report: Report, verbose: bool) -> Iterator[str]:
    yield paint(f"The {report.heading}", "dim")
    for run in report.runs:
        yield from _details(run, verbose)
    yield from _differences(report, verbose)
    yield ""
    for run in report.runs:
        name = paint(f"{run.name} {run.version}".strip() + ":", "bold")
        yield f"{name} {describe_totals(run.totals)}"
        yield "  " + paint(run.conclusion, {0: "green", 1: "red", 3: "yellow"}[run.exit_status])


def _section(title: str, rows: list[str], verbose: bool) -> Iterator[str]:
    if rows:
        yield from ("", paint(title, "bold"))
        yield from (paint(f"  {row}") for row in (rows if verbose else rows[:_LISTED]))
    if len(rows) > _LISTED and not verbose:
        yield paint(f"  and {len(rows) - _LISTED} more; --verbose shows them", "dim")


def _details(run: Run, verbose: bool) -> Iterator[str]:
    groups = [group for group in run.groups if verbose or not group.is_known]
    shown = len(groups) if verbose else _IN_FULL
    for group in groups[:shown]:
        yield from _group(run, group)
    others = [f"{group.rule}: {group.symptom} ({len(group.failures)})" for group in groups[shown:]]
    readings = [
        f"{policy:<16}{fitting}" + (f"; not {against}" if against else "")
        for policy, counts in run.readings.items()
        for fitting, against in [describe_readings(counts)]
    ]
    errors: dict[str, list[str]] = {}
    for each in run.worst_errors:
        errors.setdefault(each.op, []).append(f"{each.type} {each.ulps:<8.3f}")
    skipped = [f"{count:>7,} {reason}" for reason, count in run.skipped.most_common()]
    worst = [f"{op:<14}{''.join(cells).rstrip()}" for op, cells in errors.items()]
    yield from _section(f"{run.name} also breaks (--verbose gives reproducers)", others, verbose)
    yield from _section(f"{run.name} is consistent with these readings", readings, True)
    yield from _section(f"{run.name}'s worst errors, in ulps", worst, True)
    yield from _section("Undecided", list(map(": ".join, run.undecided.items())), verbose)
    yield from _section("Known failures that now pass", run.now_passing, verbose)
    yield from _section(f"{run.name} skipped", skipped, verbose)


def _group(run: Run, group: Group) -> Iterator[str]:
    first, count = group.failures[0], len(group.failures)
    label = paint("known" if group.is_known else "FAIL", "bold", "red")
    yield ""
    yield f"{label} {paint(group.rule, 'bold')}{paint(f': {run.name} {group.symptom} ({count})')}"
    about = f"{group.says} ({group.source})" if group.source else group.says
    yield from (paint(f"  {line}", "dim") for line in textwrap.wrap(about, 96))
    units = list(dict.fromkeys(failure.unit for failure in group.failures))
    more = f" and {len(units) - 4} more" if len(units) > 4 else ""
    rows = {
        "in": "; ".join(units[:4]) + more if len(units) > 1 else "",
        "asked": first.question,
        "gave": first.gave,
        "allowed": first.allowed,
        "legal if": " or ".join(first.allowed_under),
    }
    yield from (paint(f"  {name:<9}{text}") for name, text in rows.items() if text)
    # Not indented, since a shell would then miss the end of a here-document.
    yield from (paint(line, "cyan") for line in group.reproducer.splitlines())


def _differences(report: Report, verbose: bool) -> Iterator[str]:
    rows, nans = [], []
    for each in report.differences:
        if each.kind == "NaN bits" and not verbose:
            nans.append(each)
            continue
        by_result: dict[str, list[str]] = {}
        for name, result in each.results.items():
            by_result.setdefault(result, []).append(name)
        under = f", under {each.legal_under}" if each.legal_under else ""
        rows.append(f"{each.question} ({each.count} in {each.kind}{under})")
        rows += (f"    {result} from {', '.join(names)}" for result, names in by_result.items())
    if nans:
        rows.append(
            f"{sum(each.count for each in nans)} in the bits of a NaN, over {len(nans)} ops"
        )
    yield from _section("Folding and running differ, and both are legal", rows, True)
