"""What the pages of several kinds of entry have in common."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator

from fpsem.cli.entries import definitions_named_in
from fpsem.spec.expression import labelled
from fpsem.spec.model import Entry, Op, Rule

from . import markdown as md
from .site import Site
from .sources import cited

_FORMULA_WIDTH = 80


def introduction(entry: Entry) -> Iterator[str]:
    yield md.prose(entry.summary)
    yield entry.document.get("description", "")


def origin(site: Site, entry: Entry) -> list[tuple[str, str]]:
    file = site.file_of(entry)
    shown = file and md.code(f"spec/{file}")
    if file and site.repository:
        shown = f"[{shown}]({site.repository}/blob/HEAD/spec/{file}#L{entry.location.line})"
    return [("Source", cited(entry.source)), ("File", shown)]


def formula(*texts: str) -> str:
    """A block has a line for each case already. A long conditional is broken before its `else`."""
    lines = []
    for line in "\n".join(texts).splitlines():
        indent = " " * (len(line) - len(line.lstrip()))
        for position, arm in enumerate(_arms(line) if len(line) > _FORMULA_WIDTH else [line]):
            lines += textwrap.wrap(
                arm,
                _FORMULA_WIDTH,
                initial_indent=f"{indent}  " if position else "",
                subsequent_indent=f"{indent}    ",
                break_long_words=False,
                break_on_hyphens=False,
            )
    return md.fenced("formula", "\n".join(lines))


def _arms(text: str) -> list[str]:
    """The parts between one `else` and the next, outside brackets."""
    arms: list[str] = []
    for part in re.split(r" (?=else )", text):
        if arms and sum(map(arms[-1].count, "([")) > sum(map(arms[-1].count, ")]")):
            arms[-1] += f" {part}"
        else:
            arms.append(part)
    return arms


def rules(site: Site, found: Iterable[Rule], owner: Entry, verb: str = "gives") -> Iterator[str]:
    for rule in found:
        written, kind, author = site.rules[rule.id]
        notes = [_condition(site, rule)] if rule.policy else []
        if author is not owner:
            notes.append(f"A rule of {md.link(kind, author.name)}.")
        if written.source:
            notes.append(f"Source: {cited(written.source)}")
        lines = [labelled("when", rule.when.text)] if rule.when else []
        lines.append(labelled(verb, rule.gives.text))
        yield md.entry(rule.id, [md.prose(rule.says), formula(*lines), md.note(" ".join(notes))])


def _condition(site: Site, rule: Rule) -> str:
    needs = " and ".join(
        md.link("policy", name, f"{name}={' or '.join(readings)}")
        for name, readings in rule.policy.items()
    )
    state = "in force" if site.reading.selects(rule) else "**not in force**"
    return f"Only under {needs}, so {state} in {site.reading.profile}."


def definitions(site: Site, entry: Entry) -> list[str]:
    used = (site.spec.definitions[name] for name in definitions_named_in(site.spec, entry))
    items = (f"{md.link('definition', each.name)}: {md.prose(each.summary)}" for each in used)
    return md.section("Definitions used", [md.bullets(items)])


def by_dialect(ops: Iterable[Op]) -> dict[str, list[Op]]:
    dialects: dict[str, list[Op]] = {}
    for op in sorted(ops, key=lambda op: op.name.lower()):
        dialects.setdefault(op.name.partition(".")[0], []).append(op)
    return dialects


def op_counts(ops: Iterable[Op]) -> str:
    """Names while they are few."""
    parts = [
        md.links("op", (op.name for op in each))
        if len(each) <= 3
        else f"[{len(each)} ops of {dialect}](/spec/dialects/{dialect}.md)"
        for dialect, each in by_dialect(ops).items()
    ]
    return ", ".join(parts)


def index(kind: str, entries: Iterable[Entry]) -> str:
    rows = ((md.link(kind, entry.name), md.prose(entry.summary)) for entry in entries)
    return md.table([kind.capitalize(), "Summary"], rows)


def asks_for_flag(rule: Rule, flag: Entry) -> bool:
    return rule.when is not None and bool(
        re.search(rf'(?<!not )flag\("{flag.name}"\)', rule.when.text)
    )


def can_apply(rule: Rule, op: Op) -> bool:
    """False for a stage's rule whose condition opens with a trait that the op lacks."""
    needed = re.match(r'trait\("([^"]+)"\) and ', rule.when.text) if rule.when else None
    return needed is None or needed[1] in op.traits
