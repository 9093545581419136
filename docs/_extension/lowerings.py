"""Which minimum, maximum or conversion may be lowered to which: on its page, and in tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.lowerings import TABLES, LoweringTable, Witness, lowering_table, members

from . import markdown as md
from .site import Site


@cache
def _table(spec: Spec, title: str) -> LoweringTable:
    return lowering_table(spec, title)


@cache
def _ops(spec: Spec, title: str) -> set[str]:
    return {label.partition(" ")[0] for label, _ in members(Reading(spec), title)}


def _terms(site: Site) -> str:
    profile = md.link("profile", site.reading.profile)
    return f"for `float` and `i32`, without flags or undef operands, under {profile}"


def lowerings_of(site: Site, name: str) -> Iterator[str]:
    """An op has a part for each value of its attributes that puts it in a table."""
    tables = [_table(site.spec, title) for title in TABLES if name in _ops(site.spec, title)]
    rows = [
        (label, table, row)
        for table in tables
        for group, row in zip(table.groups, table.cells, strict=True)
        for label in group
        if label.partition(" ")[0] == name
    ]
    if rows:
        yield (
            f"As the checker decides it {_terms(site)}. The "
            "[table of lowerings](/spec/lowerings.md) shows what may be lowered to this op."
        )
    for label, table, row in rows:
        cells = list(zip(table.groups, row, strict=True))
        allowed = [each for group, cell in cells if not cell for each in group if each != label]
        attributes = label.partition(" ")[2]
        subject = f"With {md.code(attributes)}, it" if attributes else "It"
        yield f"{subject} **may be lowered to** {_members(allowed) or 'no other such op'}."
        refused = [_counterexample(group, cell) for group, cell in cells if cell]
        yield md.table(["But not to", "Operands", "It allows", "They give"], refused)


def lowerings_page(site: Site) -> Iterator[str]:
    yield md.title("Lowerings")
    yield (
        "Find your op in a row. ✓ means that it may be lowered to the column's op, and to those "
        "that share that op's row, which behave alike. Each op's page lists the same answers, "
        f"with a counterexample for each ✗. The checker decides them {_terms(site)}."
    )
    for title in TABLES:
        groups, cells = _table(site.spec, title)
        ordered = [sorted(group, key=_familiarity) for group in groups]
        order = sorted(range(len(groups)), key=lambda at: _familiarity(ordered[at][0]))
        rows = (
            [
                _members(ordered[row], "#lowerings"),
                *("[✗]{.invalid}" if cells[row][at] else "[✓]{.valid}" for at in order),
            ]
            for row in order
        )
        header = ["From ↓ to →", *(_members(ordered[at][:1], "#lowerings") for at in order)]
        yield from md.section(title, ["{.lowerings}\n" + md.table(header, rows)])


def _familiarity(label: str) -> tuple[bool, bool, str]:
    """A group goes by the name that most readers know."""
    return not label.startswith("llvm.") or label.count(".") > 1, " " in label, label


def _members(labels: Iterable[str], anchor: str = "") -> str:
    return ", ".join(_member(label, anchor) for label in labels)


def _member(label: str, anchor: str) -> str:
    name, _, attributes = label.partition(" ")
    link = f"[{md.prose(name)}](/spec/ops/{name}.md{anchor})" if anchor else md.link("op", name)
    return link + (f" with {md.code(attributes)}" if attributes else "")


def _counterexample(group: Iterable[str], witness: Witness) -> list[str]:
    texts = (", ".join(witness.operands), "; ".join(witness.source_allows), witness.target_gives)
    return [_members(sorted(group, key=_familiarity)), *map(md.prose, texts)]
