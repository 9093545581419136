"""A report as JUnit XML, and as one page of HTML. What an implementation printed stays text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fpsem.conform.report import (
    SHOWN_FAILURES,
    STATUSES,
    Failure,
    Group,
    Report,
    Run,
    describe_readings,
    describe_totals,
)

_STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: .5rem 0 }
th, td { border-bottom: 1px solid #8884; padding: .2rem .7rem; text-align: left }
td, pre { font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere }
pre { background: #8882; padding: .7rem; white-space: pre-wrap }
summary { cursor: pointer }
.good { color: #2a8a3e } .bad { color: #d1403a }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _clean(text: object) -> str:
    """XML has no way to write most control characters, nor a lone surrogate."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(text))


def _add(parent: Element, tag: str, text: object = "", /, **attributes: object) -> Element:
    names = {name.rstrip("_").replace("_", "-"): _clean(v) for name, v in attributes.items()}
    element = SubElement(parent, tag, names)
    element.text = _clean(text)
    return element


def _line(failure: Failure) -> str:
    return f"{failure.question} gave {failure.gave}; allowed: {failure.allowed}"


def junit(report: Report) -> str:
    """A test case for each op and type, or for each transformation case."""
    root = Element("testsuites", name="fpsem conform")
    for run in report.runs:
        suite = _add(root, "testsuite", name=run.name)
        faults: dict[str, dict[Group, list[Failure]]] = {}
        for group in run.groups:
            for failure in () if group.is_known else group.failures:
                faults.setdefault(failure.unit, {}).setdefault(group, []).append(failure)
        for unit, counts in run.units.items():
            case = _add(suite, "testcase", classname=run.name, name=unit)
            if unit in faults:
                message = "; ".join(f"{group.rule}: {group.symptom}" for group in faults[unit])
                lines = [_line(each) for few in faults[unit].values() for each in few]
                _add(case, "failure", "\n".join(lines[:SHOWN_FAILURES]), message=message)
            elif counts["undecided"]:
                _add(case, "error", message=describe_totals(counts))
            elif not counts["passed"] or counts["known"] or counts["not run"]:
                _add(case, "skipped", message=describe_totals(counts))
        if run.broken or not run.totals["passed"]:
            case = _add(suite, "testcase", classname=run.name, name="the run")
            _add(case, "error", message=run.conclusion)
        suite.set("tests", str(len(suite)))
        for tag, name in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
            suite.set(name, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _table(parent: Element, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    table = _add(parent, "table")
    for tag, cells in [("th", headings), *(("td", row) for row in rows)]:
        line = _add(table, "tr")
        for cell in cells:
            _add(line, tag, cell)


def _folded(parent: Element, title: str) -> Element:
    details = _add(parent, "details")
    _add(details, "summary", title)
    return details


def html(report: Report) -> str:
    root = Element("html", lang="en")
    head, body = _add(root, "head"), _add(root, "body")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", http_equiv="Content-Security-Policy", content=_POLICY)
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", "fpsem conform")
    _add(head, "style", _STYLE)
    _add(body, "h1", "fpsem conform")
    _add(body, "p", f"The {report.heading}.")
    for run in report.runs:
        _section(body, run)
    if report.differences:
        _add(body, "h2", "Folding and running differ, and both are legal")
        headings = ("Differs in", "Vectors", "Legal under", "Example", "Results")
        _table(body, headings, _differences(report))
    return f"<!DOCTYPE html>\n{tostring(root, 'unicode', method='html')}\n"


def _differences(report: Report) -> Iterator[Sequence[object]]:
    for each in report.differences:
        results = "; ".join(map(": ".join, each.results.items()))
        yield each.kind, each.count, each.legal_under or report.profile, each.question, results


def _section(body: Element, run: Run) -> None:
    _add(body, "h2", f"{run.name} {run.version}")
    _add(body, "p", run.conclusion, class_="bad" if run.exit_status else "good")
    _add(body, "p", describe_totals(run.totals))
    for group in run.groups:
        count = f"{len(group.failures)}{', known' * group.is_known}"
        details = _folded(body, f"{group.rule}: {group.symptom} ({count})")
        _add(details, "p", f"{group.says} {f'({group.source})' if group.source else ''}")
        _add(details, "pre", group.reproducer)
        rows = [
            (each.question, each.gave, each.allowed, ", ".join(each.allowed_under))
            for each in group.failures[:SHOWN_FAILURES]
        ]
        _table(details, ("Question", "Gave", "Allowed", "Allowed under"), rows)
    readings = [(policy, *describe_readings(counts)) for policy, counts in run.readings.items()]
    errors = [(each.op, each.type, each.ulps, each.samples, each.at) for each in run.worst_errors]
    units = [(unit, *(each[name] or "" for name in STATUSES)) for unit, each in run.units.items()]
    tables: list[tuple[str, Sequence[str], Sequence[Iterable[object]]]] = [
        ("Readings", ("Policy", "Consistent with", "Contradicts"), readings),
        ("Worst errors", ("Op", "Type", "Ulps", "Samples", "At"), errors),
        ("Known failures that now pass", ("Key",), [(key,) for key in run.now_passing]),
        ("Undecided", ("Case", "Why"), list(run.undecided.items())),
        ("Skipped", ("Reason", "Count"), run.skipped.most_common()),
        ("All results", ("", *STATUSES), units),
    ]
    for title, headings, content in tables:
        if content:
            _add(body, "h3", title)
            is_long = len(content) > SHOWN_FAILURES
            _table(_folded(body, f"{len(content)} rows") if is_long else body, headings, content)
