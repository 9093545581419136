"""The pages of flags, licences, stages, real functions, definitions and traits."""

from __future__ import annotations

from collections.abc import Iterator

from fpsem.cli.entries import PLACES, definitions_named_in, entry_signature
from fpsem.spec.model import Entry, Flag, Licence, RealFunction, Stage

from . import markdown as md
from . import parts
from .site import Site
from .sources import cited


def flag_page(site: Site, flag: Flag) -> Iterator[str]:
    spec = site.spec
    stages = [stage for stage in spec.pipeline if flag.name in stage.flags]
    yield md.title(flag.name, orphan=True)
    yield from parts.introduction(flag)
    takers = parts.op_counts(op for op in spec.ops.values() if flag.name in op.flags)
    kind = f"[{flag.kind} flag](/spec/flags.md)"
    yield md.fields([("Kind", kind), ("Taken by", takers), *parts.origin(site, flag)])
    for stage in stages:
        blocks = [md.prose(stage.summary), *parts.rules(site, stage.rules, flag)]
        yield from md.section(PLACES[stage.at].capitalize(), blocks)
    own = (
        [md.link("rule", rule.id), md.prose(rule.says)]
        for rule, kind, _ in site.rules.values()
        if kind == "op" and parts.asks_for_flag(rule, flag)
    )
    yield from md.section("Rules of ops that ask for it", [md.table(["Rule", "Says"], own)])
    permitted = [each for each in spec.licences.values() if flag.name in each.flags]
    yield from md.section("Licences that it grants", [_licence_table(permitted)])
    needing = [each for each in spec.licences.values() if flag.name in each.needs]
    yield from md.section("Licences that need it too", [_licence_table(needing)])


def flags_page(site: Site) -> Iterator[str]:
    yield md.title("Flags")
    yield (
        "A *rewrite* flag defines no results: it grants [licences](/spec/licences.md). Every other "
        "flag changes the set of results that an instruction may give."
    )
    flags = site.spec.flags.values()
    for kind in dict.fromkeys(flag.kind for flag in flags):
        listed = parts.index("flag", (flag for flag in flags if flag.kind == kind))
        yield from md.section(f"{kind.capitalize()} flags", [listed])


def licence_page(site: Site, licence: Licence) -> Iterator[str]:
    yield md.title(licence.name, orphan=True)
    yield from parts.introduction(licence)
    yield parts.formula(licence.identity)
    granted = " or ".join(md.link("flag", name) for name in sorted(licence.flags))
    needs = md.links("flag", sorted(licence.needs))
    yield md.fields(
        [
            ("Granted by", granted or "any rewrite flag, as part of another rewrite"),
            ("Also needs", needs + (", or finite operands" if licence.holds_if_finite else "")),
            ("Law", f"`{licence.law}`, of which this is one instance" if licence.law else ""),
            ("Counts as", md.links("flag", sorted(licence.grants))),
            ("Gives up", licence.gives_up),
            ("Sign of a zero", "may change, without nsz" if licence.may_change_zero_sign else ""),
            ("Ulps allowed", str(licence.ulps or "")),
            *parts.origin(site, licence),
        ]
    )
    yield "It is one of the [licences](/spec/licences.md) that a `licensed` verdict may cite."


def licences_page(site: Site) -> Iterator[str]:
    yield md.title("Licences")
    yield "A rewrite flag permits these identities over the real numbers, and no others."
    yield _licence_table(list(site.spec.licences.values()))
    meanings = (
        [
            md.links("op", meaning.ops),
            md.code(meaning.document["is"]) if "is" in meaning.document else "",
            md.prose(meaning.summary),
        ]
        for meaning in site.spec.meanings.values()
    )
    yield from md.section(
        "What ops are over the reals", [md.table(["Ops", "Formula", "Meaning"], meanings)]
    )


def _licence_table(licences: list[Licence]) -> str:
    rows = (
        [
            md.link("licence", licence.name),
            md.code(licence.identity),
            (" or ".join(sorted(licence.flags)) or "any")
            + (f", with {' and '.join(sorted(licence.needs))}" if licence.needs else ""),
        ]
        for licence in licences
    )
    return md.table(["Licence", "Identity", "Flags"], rows)


def stage_page(site: Site, stage: Stage) -> Iterator[str]:
    yield md.title(stage.name, orphan=True)
    yield from parts.introduction(stage)
    yield md.fields(
        [
            ("Applies", f"{PLACES[stage.at]}, as one of the [stages](/spec/stages.md)"),
            ("With flags", md.links("flag", sorted(stage.flags))),
            ("With traits", md.links("trait", sorted(stage.traits))),
            ("Unless", md.links("trait", sorted(stage.unless))),
            *parts.origin(site, stage),
        ]
    )
    yield from md.section("Rules", parts.rules(site, stage.rules, stage))
    yield from parts.definitions(site, stage)


def stages_page(site: Site) -> Iterator[str]:
    yield md.title("Stages")
    yield (
        "A stage is behaviour that many ops share. An op's traits and an instruction's flags "
        "select the stages, which apply in the order below."
    )
    for place, words in PLACES.items():
        stages = (stage for stage in site.spec.pipeline if stage.at == place)
        yield from md.section(words.capitalize(), [parts.index("stage", stages)])


def function_page(site: Site, function: RealFunction) -> Iterator[str]:
    yield md.title(entry_signature(function), orphan=True)
    yield from parts.introduction(function)
    kind = "[real function](/spec/functions.md), correctly rounded"
    yield md.fields([("Kind", kind), *parts.origin(site, function)])
    yield from md.section("Facts", parts.rules(site, function.facts, function, "holds"))
    yield from parts.definitions(site, function)


def functions_page(site: Site) -> Iterator[str]:
    yield md.title("Real functions")
    yield (
        "The interpreter computes these functions exactly, and rounds once. A solver cannot, so it "
        "assumes the facts on each function's page."
    )
    yield parts.index("function", site.spec.functions.values())


def definitions_page(site: Site) -> Iterator[str]:
    yield md.title("Definitions")
    yield "Named expressions that rules share. Any other name is a [built-in](/spec-language.md)."
    for name, definition in sorted(site.spec.definitions.items()):
        uses = md.links("definition", definitions_named_in(site.spec, definition))
        notes = [f"Uses {uses}." if uses else "", _source(definition)]
        blocks = [*parts.introduction(definition), parts.formula(definition.body.text)]
        yield md.entry(
            name, [*blocks, md.note(" ".join(notes).strip())], entry_signature(definition)
        )


def traits_page(site: Site) -> Iterator[str]:
    yield md.title("Traits")
    yield "A trait is a property of ops. It selects their [stages](/spec/stages.md)."
    for name, trait in sorted(site.spec.traits.items()):
        ops = parts.op_counts(op for op in site.spec.ops.values() if name in op.traits)
        yield md.entry(name, [*parts.introduction(trait), md.note(ops and f"Held by {ops}.")])


def _source(entry: Entry) -> str:
    return f"Source: {cited(entry.source)}" if entry.source else ""
