"""Verdicts and counterexamples, laid out for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from fpsem.cli.terminal import paint, sanitise
from fpsem.errors import counted
from fpsem.explain.results import (
    VERDICTS,
    CheckResult,
    Counterexample,
    Difference,
    Link,
    NamedValue,
    Overlap,
    ProofStep,
)

COLOURS = {
    "valid": "green",
    "licensed": "cyan",
    "invalid": "red",
    "unknown": "yellow",
    "unsupported": "yellow",
    "error": "red",
}
_WIDEST_COLUMN = 60
_LONGEST_TRACE = 60
_MOST_OUTCOMES = 12


def exit_status(tally: Counter[str]) -> int:
    """`tally` counts each verdict, and "error"."""
    if tally["error"]:
        return 2
    if tally["invalid"]:
        return 1
    return 3 if tally["unknown"] or tally["unsupported"] else 0


def summary(tally: Counter[str], unchanged: int = 0) -> str:
    total = sum(tally[verdict] for verdict in VERDICTS)
    counts = [paint(f"{tally[name]} {name}", COLOURS[name]) for name in VERDICTS if tally[name]]
    parts = [f"{counted(total, 'pair')} checked" + (f": {', '.join(counts)}" if counts else "")]
    if tally["bounded"]:
        parts.append(f"{tally['bounded']} of the unknown bounded")
    if tally["known"]:
        parts.append(f"{tally['known']} in the baseline")
    if tally["cached"]:
        parts.append(f"{tally['cached']} from the cache")
    if unchanged:
        parts.append(f"{counted(unchanged, 'function')} unchanged")
    if tally["error"]:
        parts.append(paint(counted(tally["error"], "error"), COLOURS["error"]))
    return "; ".join(parts)


def describe(
    result: CheckResult,
    with_file: bool = False,
    brief: bool = False,
    with_proof: bool = False,
    with_links: bool = False,
) -> list[str]:
    """The verdict's line, and what backs it. `brief` leaves out the traces."""
    details = [
        sanitise(f"{step.step}  ") + paint(_by(step.licence, step.flags), "dim")
        for step in result.derivation
    ]
    if example := result.counterexample:
        details += _counterexample(example, result.verdict, brief or result.verdict == "licensed")
    if with_links:
        details += [_link(link, result.function) for link in result.links]
    wrong = [link for link in result.links if link.verdict == "invalid"]
    for link in wrong if with_links else wrong[:1]:
        details += _wrong_link(link, result, brief)
    if with_proof and result.proof:
        details += _proof(result.proof)
    details += premises(result)
    details += [f"{paint('warning:', 'yellow')} {sanitise(text)}" for text in result.warnings]
    if result.hint:
        details.append(f"{paint('hint:', 'bold')} {sanitise(result.hint)}")
    lines = [headline(result, with_file), *(f"  {line}".rstrip() for line in details)]
    return [*lines, ""] if result.counterexample else lines


def _pass(link: Link, function: str) -> str:
    return sanitise(link.name if link.unit in ("", function) else f"{link.name} on @{link.unit}")


def _link(link: Link, function: str) -> str:
    line = f"{_pass(link, function)}: {paint(link.verdict, COLOURS[link.verdict])}"
    return f"{line}: {sanitise(link.message)}" if link.message else line


def _wrong_link(link: Link, result: CheckResult, brief: bool) -> Iterator[str]:
    name = _pass(link, result.function)
    title = "Guilty pass" if link.name == result.guilty_pass else "Wrong pass"
    yield paint(f"{title:<15}", "bold") + paint(name, "red")
    if link.counterexample and result.ok:
        yield from (f"  {line}" for line in _counterexample(link.counterexample, "invalid", True))
    before, after = link.before.split("\n"), link.after.split("\n")
    if brief or not (link.before or link.after):
        return
    if max(len(before), len(after)) <= _LONGEST_TRACE:
        sections = [(f"Before {name}", before), (f"After {name}", after)]
    else:
        from difflib import unified_diff

        changes = list(unified_diff(before, after, lineterm=""))[2:]
        sections = [(f"Before (-) and after (+) {name}; --json has both whole", changes)]
    for heading, lines in sections:
        yield paint(heading, "bold")
        yield from (f"  {sanitise(line)}" for line in lines)


def premises(result: CheckResult) -> list[str]:
    return [f"{paint('premise:', 'yellow')} {sanitise(text)}" for text in result.premises]


def _proof(step: ProofStep) -> Iterator[str]:
    file = paint(f"  [{sanitise(step.smt2)}]", "dim") if step.smt2 else ""
    yield f"{paint(step.method + ':', 'bold')} {sanitise(step.claim)}{file}"
    yield from (f"  {line}" for part in step.parts for line in _proof(part))


def _by(licence: str, flags: Sequence[str]) -> str:
    return f"[{licence}: {' '.join(flags)}]" if flags else f"[{licence}]"


def headline(result: CheckResult, with_file: bool, qualifier: str = "") -> str:
    subject = f"@{result.function}"
    if result.target_function != result.function:
        subject += f" => @{result.target_function}"
    if with_file:
        place = f"{result.file}:{result.line}" if result.line else result.file
        subject = f"{place}: {subject}"
    line = f"{sanitise(subject)}: {paint(result.verdict, 'bold', COLOURS[result.verdict])}"
    line += qualifier
    if result.assumed:
        line += f", assuming {' and '.join(result.assumed)}"
    if result.verdict == "invalid" and result.counterexample and result.counterexample.fault:
        line += f" ({result.counterexample.fault})"
    return f"{line}: {sanitise(result.message)}" if result.message else line


def _counterexample(example: Counterexample, verdict: str, brief: bool) -> Iterator[str]:
    sections = [("Input" if verdict == "invalid" else "The results differ on", example.inputs)]
    sections.append(("Memory", example.memory))
    if not brief:
        sections += [("Source", example.source), ("Target", example.target)]
    rows = [row for _, values in sections for row in values]
    widths = [_width([_label(row) for row in rows]), _width([row.value for row in rows])]
    for position, (title, values) in enumerate(sections):
        if values:
            yield paint(title, "bold")
            yield from _table(values, *widths)
        if position == 1:
            yield from _listed("Overlap", [*map(_overlap, example.overlaps)])
        if position == 1 and example.environment:
            yield paint("Environment", "bold")
            yield from (sanitise(f"  {key}: {value}") for key, value in example.environment.items())
    yield from _listed("Source allows", example.source_allows, "green")
    yield from _listed("Target gives", example.target_gives, "red")
    if example.difference:
        yield from _listed("Memory differs", [_difference(example.difference)])
    if example.broken_promise:
        yield from _listed("Broken promise", [example.broken_promise], "red")
    if not brief:
        yield from _listed("Rules", [", ".join(example.rules)] if example.rules else [])
        policies = ", ".join(f"{name}={value}" for name, value in example.policies.items())
        yield from _listed("Policies", [policies] if policies else [])


def _overlap(overlap: Overlap) -> str:
    first, second, distance = overlap.first, overlap.second, overlap.distance
    place = f"{counted(abs(distance), 'byte')} {'before' if distance < 0 else 'after'} {first}"
    shared = f"; both reach the same {counted(overlap.shared, 'byte')}" if overlap.shared else ""
    return f"{second} is {place if distance else first}{shared}"


def _difference(each: Difference) -> str:
    values = f"{each.source} in the source and {each.target} in the target"
    others = f"; {each.others} more differ" if each.others else ""
    return f"at {each.at}, {each.element} is {values} (from the byte at {each.byte}){others}"


def _label(row: NamedValue) -> str:
    return "  " * min(row.depth, 8) + (row.instruction or f"{row.type} {row.name}")


def _width(texts: Sequence[str]) -> int:
    return max((len(text) for text in texts if len(text) <= _WIDEST_COLUMN), default=0)


def _table(rows: Sequence[NamedValue], label_width: int, value_width: int) -> Iterator[str]:
    hidden = range(_LONGEST_TRACE // 2, len(rows) - _LONGEST_TRACE // 2)
    for position, row in enumerate(rows):
        if position in hidden:
            if position == hidden.start:
                yield paint(f"  ... {counted(len(hidden), 'step')}; --json has them", "dim")
            continue
        label = sanitise(_label(row))
        if not row.value:
            yield f"  {label}"
            continue
        if len(label) > _WIDEST_COLUMN:
            yield f"  {label}"
            label = ""
        value = paint(row.value, "cyan") + " " * (value_width - len(row.value))
        notes = f"{row.bits}  (at this use)".lstrip() if row.varies else row.bits
        yield f"  {label:<{label_width}}  {value}  {paint(notes, 'dim')}"


def _listed(title: str, entries: Sequence[str], *styles: str) -> Iterator[str]:
    shown = list(entries[:_MOST_OUTCOMES])
    if len(entries) > len(shown):
        shown.append(f"... and {len(entries) - len(shown)} more")
    for position, entry in enumerate(shown):
        yield paint(f"{'' if position else title:<15}", "bold") + paint(entry, *styles)
