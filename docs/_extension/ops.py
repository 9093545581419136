"""A page for each op, and an index for each dialect."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fpsem.cli.entries import (
    PLACES,
    example_claims,
    example_setting,
    op_signature,
    plain,
    tensor_signature,
)
from fpsem.spec.expression import labelled
from fpsem.spec.model import Document, Flag, Op, TensorOp

from . import markdown as md
from . import parts
from .disputes import disputed_points
from .lowerings import lowerings_of
from .site import Site
from .special_values import SpecialValues

# What an op may take from another, in words, and by the keys of its document.
_SHARED = {
    "rules": ("before", "let", "rules"),
    "types": ("operands", "result"),
    "traits": ("traits",),
    "flags": ("flags",),
    "attributes": ("attributes",),
    "status flags": ("raises",),
}


def op_page(site: Site, op: Op, special_values: SpecialValues) -> Iterator[str]:
    yield md.title(op.name, orphan=True)
    yield from parts.introduction(op)
    yield md.fenced("text", op_signature(op))
    yield md.fields([*_properties(site, op), *parts.origin(site, op)])
    yield from md.section("Rules", _rules(site, op))
    yield from md.section("Disputed points", disputed_points(site, op))
    yield from md.section("Special values", special_values.blocks(op))
    yield from md.section("Lowerings", lowerings_of(site, op.name))
    yield from md.section("Flags", [md.table(["Flag", "Effect"], _flags(site, op))])
    yield from md.section("Stages", _stages(site, op))
    yield from parts.definitions(site, op)
    yield from md.section("Examples", [_examples(op)])


def _properties(site: Site, op: Op) -> Iterator[tuple[str, str]]:
    dialect = op.name.partition(".")[0]
    yield "Dialect", f"[{dialect}](/spec/dialects/{dialect}.md)"
    if op.like:
        parent, own = md.link("op", op.like), _own_parts(site, op)
        if "rules" not in own:
            yield "Rules of", parent + (f", but its own {', '.join(own)}" if own else "")
        elif taken := [part for part in ("types", "traits", "flags") if part not in own]:
            yield "Own rules", f"It has only the {', '.join(taken)} of {parent}"
    heirs = (it.name for it in site.spec.ops.values() if it.like == op.name and _shares(site, it))
    yield "Rules shared by", md.links("op", sorted(heirs))
    if family := op.document.get("family"):
        members = (it.name for it in site.spec.ops.values() if it.document.get("family") == family)
        yield "Same family", md.links("op", sorted(set(members) - {op.name}))
    yield "Intrinsics", ", ".join(map(md.code, op.document.get("intrinsics", ())))
    yield "C names", ", ".join(map(md.code, op.document.get("c_names", ())))
    yield "Traits", md.links("trait", sorted(op.traits))
    yield "Attributes", _attributes(op)


def _attributes(op: Op | TensorOp) -> str:
    return "; ".join(
        md.code(name) + (f" ({md.prose(_declaration(declared))})" if declared else "")
        for name, declared in op.attributes.items()
    )


def _declaration(declared: Document) -> str:
    return plain({key: plain(value) or "empty" for key, value in declared.items()})


def _own_parts(site: Site, op: Op) -> list[str]:
    """Those in which an op differs from the one that it is `like`."""
    documents = op.document, site.spec.ops[op.like or op.name].document
    return [
        part
        for part, keys in _SHARED.items()
        if len({plain([document.get(key) for key in keys]) for document in documents}) > 1
    ]


def _shares(site: Site, op: Op) -> bool:
    return op.like is not None and "rules" not in _own_parts(site, op)


def _rules(site: Site, op: Op | TensorOp) -> Iterator[str]:
    if op.before:
        yield "Tried first, on the operands as they come:"
        yield from parts.rules(site, op.before, op)
    if op.let:
        yield "The rules below share these names:"
        yield parts.formula(*(labelled(f"{name} =", value.text) for name, value in op.let.items()))
    if len(op.rules) > 1:
        yield f"{'Then the' if op.before else 'The'} first rule that applies decides."
    elif op.before:
        yield "Otherwise:"
    yield from parts.rules(site, op.rules, op)
    if isinstance(op, Op) and op.raises and "constrained" in op.traits:
        yield "It raises these status flags:"
        yield parts.formula(op.raises.text)


def _flags(site: Site, op: Op) -> Iterator[tuple[str, str]]:
    for flag in (site.spec.flags[name] for name in op.flags):
        yield md.link("flag", flag.name), " ".join(_effects(site, op, flag))


def _effects(site: Site, op: Op, flag: Flag) -> list[str]:
    """The rules in force that the flag brings in, or failing those, what the flag is for."""
    found = [rule for rule in op.before + op.rules if parts.asks_for_flag(rule, flag)]
    for stage in site.spec.pipeline:
        if flag.name in stage.flags and stage.applies(op, frozenset(op.flags)):
            found += [rule for rule in stage.rules if parts.can_apply(rule, op)]
    said = [
        f"{md.prose(rule.says)} ({md.link('rule', rule.id)})"
        for rule in found
        if site.reading.selects(rule)
    ]
    return said or [md.prose(flag.summary)]


def _stages(site: Site, op: Op) -> Iterator[str]:
    """Those that flags bring in are listed with the flags."""
    applying = site.reading.stages(op, frozenset())
    items = [
        f"{words.capitalize()}: {md.links('stage', (stage.name for stage in applying[place]))}"
        for place, words in PLACES.items()
        if applying[place]
    ]
    if items:
        yield "Besides those of its flags, this [shared behaviour](/spec/stages.md) applies."
        yield md.bullets(items)


def _examples(op: Op) -> str:
    rows = (
        [md.prose(text) for text in (example_setting(it), plain(it["args"]), example_claims(it))]
        for it in op.examples
    )
    return md.table(["With", "Operands", "Outcome"], rows)


def tensor_page(site: Site, op: TensorOp) -> Iterator[str]:
    yield md.title(op.name, orphan=True)
    yield from parts.introduction(op)
    yield md.fenced("text", tensor_signature(op))
    yield md.fields([("Attributes", _attributes(op)), *parts.origin(site, op)])
    yield from md.section("Rules", _rules(site, op))
    yield from parts.definitions(site, op)
    texts = (
        f"{it.get('mlir') or it['tvm']}\n// on ({plain(it.get('args', []))}) gives {it['gives']}"
        for it in op.examples
    )
    yield from md.section("Examples", [md.fenced("text", text) for text in texts])


def tensor_index(site: Site) -> Iterator[str]:
    yield md.title("Ops on tensors")
    yield "These take [whole tensors](/tensors.md) of any shape, or have regions."
    yield parts.index("tensor-op", list(site.spec.tensor_ops.values()))


def dialect_page(dialect: str, ops: Sequence[Op]) -> Iterator[str]:
    yield md.title(dialect)
    yield parts.index("op", ops)


def coverage_page(site: Site) -> Iterator[str]:
    dialects = parts.by_dialect(site.spec.ops.values())
    yield md.title("Ops")
    yield (
        f"The spec covers {len(site.spec.ops)} ops. Each has a page with its rules and, if it "
        "takes operands, a table of special values. Some ops share another's rules, "
        "and the table counts a rule under the dialect that wrote it."
    )
    rows = (
        [
            f"[{dialect}](/spec/dialects/{dialect}.md)",
            str(len(ops)),
            str(sum(_shares(site, op) for op in ops)),
            str(sum(author in ops for _, _, author in site.rules.values())),
            str(sum(len(op.examples) for op in ops)),
        ]
        for dialect, ops in dialects.items()
    )
    yield md.table(["Dialect", "Ops", "With shared rules", "Rules", "Examples"], rows)
    yield (
        "A signature has `F`, `G` and `H` for float types, `I`, `J` and `K` for integer types, and "
        "`T` and `U` for either. [The spec language](/spec-language.md) explains the formulas."
    )
    yield md.toctree(f"dialects/{dialect}" for dialect in dialects)
