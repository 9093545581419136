"""The entries of a spec, as text for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fpsem.cli.terminal import paint
from fpsem.spec.expression import labelled
from fpsem.spec.model import (
    Definition,
    Document,
    Entry,
    Flag,
    Op,
    Policy,
    Profile,
    RealFunction,
    Rule,
    Spec,
    Stage,
    TensorOp,
)
from fpsem.spec.reading import Reading, profile_policies

_WIDTH = 100
PLACES = {
    "before": "before the op",
    "operand": "on each operand",
    "result": "on each result",
    "status": "on the status flags",
}
# What the heading shows, and `sides`, which is a licence's identity after parsing.
_NOT_LISTED = {"name", "summary", "description", "source", "location", "sides"}


def catalogues(spec: Spec) -> dict[str, Mapping[str, Entry]]:
    return {
        "op": spec.ops,
        "tensor-op": spec.tensor_ops,
        "flag": spec.flags,
        "policy": spec.policies,
        "profile": spec.profiles,
        "licence": spec.licences,
        "stage": spec.stages,
        "trait": spec.traits,
        "definition": spec.definitions,
        "function": spec.functions,
    }


def rules_of(entry: Entry) -> tuple[Rule, ...]:
    if isinstance(entry, Op | TensorOp):
        return entry.before + entry.rules
    if isinstance(entry, RealFunction):
        return entry.facts
    return entry.rules if isinstance(entry, Stage) else ()


def _wrapped(text: str, indent: int, *styles: str, hanging: int = 0) -> Iterator[str]:
    lines = textwrap.wrap(
        " ".join(text.split()),
        _WIDTH - indent,
        subsequent_indent=" " * hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return (" " * indent + paint(line, *styles) for line in lines)


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return ["", paint(title, "bold"), *body] if body else []


def plain(value: Any) -> str:
    if isinstance(value, Mapping):
        if "tree" in value:
            return str(value["text"])
        shown = (f"{key}: {plain(item)}" for key, item in value.items() if key != "location")
        return ", ".join(shown)
    return ", ".join(map(plain, value)) if isinstance(value, list | tuple) else str(value)


def _globals_in(part: Any) -> Iterator[str]:
    """The names that the expressions anywhere in a document use."""
    if isinstance(part, list) and len(part) == 2 and part[0] == "global":
        yield part[1]
    elif isinstance(part, list | dict):
        for item in part.values() if isinstance(part, dict) else part:
            yield from _globals_in(item)


def definitions_named_in(spec: Spec, entry: Entry) -> list[str]:
    names = dict.fromkeys(_globals_in(entry.document))
    return [name for name in names if name in spec.definitions]


def example_setting(example: Document) -> str:
    types = example.get("types", {})
    setting = [
        *([example["type"]] if "type" in example else []),
        *(f"{name} = {type}" for name, type in types.items()),
        *example.get("flags", ()),
        *(f"{name}={plain(value)}" for name, value in example.get("attributes", {}).items()),
        *map("=".join, example.get("policy", {}).items()),
        *([f"subnormals {','.join(example['subnormals'])}"] if "subnormals" in example else []),
    ]
    return ", ".join(setting)


def example_claims(example: Document) -> str:
    claims = [
        f"{key} {plain(example[key]) or 'nothing'}"
        for key in ("gives", "allows", "forbids", "raises")
        if key in example
    ]
    claims += [f"leaves %{name} = {text}" for name, text in example.get("leaves", {}).items()]
    return "; ".join(claims)


def _example(example: Document) -> str:
    setting = example_setting(example)
    return f"{setting and f'{setting}: '}({plain(example['args'])}) {example_claims(example)}"


def _body(definition: Definition) -> str:
    text = definition.body.text
    return text if "\n" in text else f"= {text}"


def tensor_signature(op: TensorOp) -> str:
    parts = [*map(": ".join, op.operands.items()), *(f"{name}: region" for name in op.regions)]
    return f"{op.name}({', '.join(parts)})"


def op_signature(op: Op) -> str:
    operands = ", ".join(f"{name}: {type}" for name, type in op.operands.items())
    result = op.result if isinstance(op.result, str) else f"{{{', '.join(op.result)}}}"
    return f"{op.name}({operands}) -> {result}"


class Writer:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.spec = reading.spec

    def overview(self) -> Iterator[str]:
        yield paint(f"{self.spec.header['spec']}, release {self.spec.release}", "bold")
        dialects: dict[str, list[str]] = {}
        for name in sorted(self.spec.ops):
            dialect, _, rest = name.partition(".")
            dialects.setdefault(dialect, []).append(rest or dialect)
        for dialect, names in dialects.items():
            yield from _section(f"{dialect} ops ({len(names)})", _wrapped(" ".join(names), 2))
        for kind, catalogue in catalogues(self.spec).items():
            if kind not in ("op", "definition", "function"):
                title = "policies" if kind == "policy" else f"{kind}s"
                yield from _section(title, _wrapped(" ".join(catalogue), 2))
        yield from ("", "`fpsem spec NAME` shows any of these, or a rule by its id.")

    def _heading(self, kind: str, entry: Entry, title: str = "") -> Iterator[str]:
        yield f"{kind} {paint(title or entry.name, 'bold')}"
        yield from _wrapped(entry.summary, 2)
        for paragraph in entry.document.get("description", "").split("\n\n"):
            yield from _wrapped(paragraph, 2)
        if entry.source:
            yield from _wrapped(f"source: {entry.source}", 2, "dim")
        yield paint(f"  defined at {entry.location.file}:{entry.location.line}", "dim")

    def op(self, op: Op, same_name: Sequence[str] = ()) -> Iterator[str]:
        yield from self._heading("op", op, op_signature(op))
        for label, value in (
            ("like", op.like),
            ("family", op.document.get("family")),
            ("C names", op.document.get("c_names")),
            ("intrinsics", op.document.get("intrinsics")),
            ("traits", op.document.get("traits")),
            ("flags", op.flags),
            *((f"attribute {name}", declared) for name, declared in op.attributes.items()),
        ):
            if value:
                yield from _wrapped(f"{label}: {plain(value)}", 2, hanging=2)
        yield from _section("Rules tried first", self._rules(op.before, op.source))
        bound = [labelled(f"{name} =", expression.text) for name, expression in op.let.items()]
        yield from _section("Let", (line for text in bound for line in self._formula(text, 2)))
        yield from _section(
            "Rules (the first that applies decides)", self._rules(op.rules, op.source)
        )
        if op.raises:
            yield from _section("Status flags", self._formula(op.raises.text, 2))
        yield from _section("Stages, in order", self._stages(op))
        yield from self._definitions(op)
        examples = (_wrapped(_example(example), 2, hanging=4) for example in op.examples)
        yield from _section("Examples", (line for lines in examples for line in lines))
        yield from _section("See also", _wrapped(" ".join(same_name), 2))

    def _stages(self, op: Op) -> Iterator[str]:
        applying = self.reading.stages(op, frozenset(op.flags))
        for place, words in PLACES.items():
            for stage in applying[place]:
                active = [rule.id for rule in stage.rules if self.reading.selects(rule)]
                needs = f", with {' and '.join(sorted(stage.flags))}" if stage.flags else ""
                yield f"  {paint(stage.name, 'cyan')} {paint(f'({words}{needs})', 'dim')}"
                yield from _wrapped(stage.summary, 4)
                yield from _wrapped(f"in force: {', '.join(active) or 'no rule'}", 4, "dim")

    def _formula(self, text: str, indent: int) -> Iterator[str]:
        for line in text.split("\n"):
            yield from _wrapped(line, indent + len(line) - len(line.lstrip()), "green", hanging=4)

    def _rules(self, rules: Iterable[Rule], usual_source: str) -> Iterator[str]:
        for rule in rules:
            needs = ", ".join(f"{name}={'|'.join(each)}" for name, each in rule.policy.items())
            state = "in force" if self.reading.selects(rule) else "not in force"
            note = paint(f"  [{needs}: {state}]", "dim") if needs else ""
            yield f"  {paint(rule.id, 'cyan')}{note}"
            yield from _wrapped(rule.says, 4)
            if rule.when:
                yield from self._formula(labelled("when", rule.when.text), 6)
            yield from self._formula(labelled("=>", rule.gives.text), 6)
            if rule.source != usual_source:
                yield from _wrapped(f"source: {rule.source}", 4, "dim")

    def _definitions(self, entry: Entry) -> list[str]:
        used, lines = [entry], []
        for user in used:  # grows as definitions are met
            for name in definitions_named_in(self.spec, user):
                if (definition := self.spec.definitions[name]) not in used:
                    used.append(definition)
                    lines.append(f"  {paint(entry_signature(definition), 'cyan')}")
                    lines += _wrapped(definition.summary, 4)
                    lines += self._formula(_body(definition), 6)
        return _section("Definitions", lines)

    def rule_page(self, kind: str, owner: Entry, rule: Rule) -> Iterator[str]:
        yield f"a rule of {kind} {paint(owner.name, 'bold')}"
        yield from self._rules([rule], "")
        yield paint(f"    defined at {rule.location.file}:{rule.location.line}", "dim")

    def entry(self, kind: str, entry: Entry) -> Iterator[str]:
        title = entry_signature(entry) if isinstance(entry, Definition | RealFunction) else ""
        yield from self._heading(kind, entry, title)
        if isinstance(entry, Stage):
            words = [*sorted(entry.traits), *sorted(entry.flags)]
            words += [f"not {trait}" for trait in sorted(entry.unless)]
            yield from _wrapped(f"applies {PLACES[entry.at]}: {', '.join(words) or 'always'}", 2)
            yield from _section("Rules", self._rules(entry.rules, entry.source))
        elif isinstance(entry, TensorOp):
            yield from self._tensor_op(entry)
        elif isinstance(entry, RealFunction):
            yield from _section("Facts", self._rules(entry.facts, entry.source))
        elif isinstance(entry, Definition):
            yield from self._formula(_body(entry), 4)
        elif isinstance(entry, Policy):
            yield from _section("Readings", self._readings(entry))
        elif isinstance(entry, Profile):
            yield from _section("Policies", self._settings(entry))
        elif isinstance(entry, Flag):
            yield from self._flag(entry)
        elif kind == "trait":
            ops = [op.name for op in self.spec.ops.values() if entry.name in op.traits]
            yield from _section("Ops", _wrapped(" ".join(ops), 2))
        else:
            yield from self._other_keys(entry, kind)
        yield from self._definitions(entry)

    def _tensor_op(self, op: TensorOp) -> Iterator[str]:
        yield from _wrapped(tensor_signature(op), 2, hanging=2)
        for name, declared in op.attributes.items():
            yield from _wrapped(f"attribute {name}: {plain(declared)}", 2, hanging=2)
        yield from _section("Rules tried first", self._rules(op.before, op.source))
        bound = [labelled(f"{name} =", expression.text) for name, expression in op.let.items()]
        yield from _section("Let", (line for text in bound for line in self._formula(text, 2)))
        yield from _section(
            "Rules (the first that applies decides)", self._rules(op.rules, op.source)
        )

    def _readings(self, policy: Policy) -> Iterator[str]:
        chosen = {
            name: profile_policies(self.spec, name)[policy.name] for name in self.spec.profiles
        }
        for reading, meaning in policy.readings.items():
            profiles = [name for name, value in chosen.items() if reading in value.split(",")]
            note = paint(f"  [{', '.join(profiles)}]", "dim") if profiles else ""
            yield f"  {paint(reading, 'cyan')}{note}"
            yield from _wrapped(meaning, 4)

    def _settings(self, profile: Profile) -> Iterator[str]:
        for name, value in profile_policies(self.spec, profile.name).items():
            inherited = "" if name in profile.policies else f"  (from {profile.extends})"
            yield paint(f"  {name}={value}") + paint(inherited, "dim")

    def _flag(self, flag: Flag) -> Iterator[str]:
        for stage in self.spec.pipeline:
            if flag.name in stage.flags:
                title = f"Stage {stage.name}, {PLACES[stage.at]}"
                yield from _section(title, self._rules(stage.rules, flag.source))
        licences = [
            line
            for licence in self.spec.licences.values()
            if flag.name in licence.document.get("flags", ())
            for line in _wrapped(f"{licence.name}: {licence.summary}", 2, hanging=2)
        ]
        yield from _section("Licences", licences)
        ops = [op.name for op in self.spec.ops.values() if flag.name in op.flags]
        shown = ops if len(ops) < 40 else [*ops[:30], f"and {len(ops) - 30} more"]
        yield from _section("Ops that take it", _wrapped(" ".join(shown), 2))

    def _other_keys(self, entry: Entry, kind: str) -> Iterator[str]:
        for key, value in entry.document.items():
            if key == kind or key in _NOT_LISTED:
                continue
            if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
                items = (line for item in value for line in _wrapped(plain(item), 2, hanging=4))
                yield from _section(key.capitalize(), items)
            else:
                yield from _wrapped(f"{key}: {plain(value)}", 2, hanging=2)


def entry_signature(entry: Definition | RealFunction) -> str:
    return (
        entry.name if entry.parameters is None else f"{entry.name}({', '.join(entry.parameters)})"
    )
