"""A loaded spec. `spec/schema.json` describes each key; this adds only lookup."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

from fpsem.errors import InputError, Location, suggestion
from fpsem.spec.cache import unpacked
from fpsem.spec.expression import Expression

# One YAML document, checked. Each expression has become {"text": ..., "tree": ...}.
Document = dict[str, Any]


def _expression(compiled: Document | None) -> Expression | None:
    return Expression(compiled["text"], compiled["tree"]) if compiled else None


class Entry:
    """What every document has. Plain classes, not attrs: start-up counts, and they are many."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.name: str = document["name"]
        self.summary: str = document.get("summary", "")
        self.source: str = document.get("source", "")
        self.location = Location(*document["location"])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def _rules(self, key: str) -> tuple[Rule, ...]:
        return tuple(Rule(rule, self.source) for rule in self.document.get(key, ()))


class Rule:
    def __init__(self, document: Document, default_source: str) -> None:
        self.id: str = document["id"]
        self.says: str = document["says"]
        self.source: str = document.get("source", default_source)
        self.policy: dict[str, list[str]] = document.get("policy", {})
        self.when = _expression(document.get("when"))
        self.gives = Expression(**(document.get("gives") or document["holds"]))
        self.location = Location(*document["location"])

    def __repr__(self) -> str:
        return f"<Rule {self.id}>"


class Op(Entry):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.like: str | None = document.get("like")
        self.operands: dict[str, str] = document["operands"]
        self.result: str | list[str] = document["result"]
        self.results = (self.result,) if isinstance(self.result, str) else tuple(self.result)
        self.traits = frozenset(document.get("traits", ()))
        self.flags: tuple[str, ...] = tuple(document.get("flags", ()))
        self.attributes: dict[str, Document] = document.get("attributes", {})
        self.before = self._rules("before")
        self.let = {name: Expression(**value) for name, value in document.get("let", {}).items()}
        self.rules = self._rules("rules")
        self.raises = _expression(document.get("raises"))
        self.depends_on = _expression(document.get("depends_on"))
        self.examples: list[Document] = document["examples"]
        self.is_elementwise = "elementwise" in self.traits
        self.is_carrier = "carrier" in self.traits


class TensorOp(Entry):
    """An op on whole tensors of any shape, or one with regions."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.operands: dict[str, str] = document["operands"]
        self.regions: list[str] = document.get("regions", [])
        self.regions_see_buffers: bool = document.get("regions_see") == "buffers"
        self.flags: tuple[str, ...] = tuple(document.get("flags", ()))
        self.attributes: dict[str, Document] = document["attributes"]
        self.before = self._rules("before")
        self.let = {name: Expression(**value) for name, value in document["let"].items()}
        self.rules = self._rules("rules")
        self.examples: list[Document] = document["examples"]


class Stage(Entry):
    """Behaviour that many ops share. It applies to those with all its flags and traits."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.at: str = document["at"]
        self.floats_only = document.get("of", "floats") == "floats"
        self.flags = frozenset(document.get("flags", ()))
        self.traits = frozenset(document.get("traits", ()))
        self.unless = frozenset(document.get("unless", ()))
        self.rules = self._rules("rules")

    def applies(self, op: Op, flags: frozenset[str]) -> bool:
        return self.flags <= flags and self.traits <= op.traits and not self.unless & op.traits


class Definition(Entry):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parameters: list[str] | None = document.get("parameters")
        self.body = Expression(**document["is"])


class RealFunction(Entry):
    """What a solver may assume of a correctly rounded function. A fact's `gives` must hold."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parameters: list[str] = document["parameters"]
        self.facts = self._rules("facts")


class Licence(Entry):
    """An identity that any one of `flags` permits. Without a `law`, `left` becomes `right`."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.flags = frozenset(document["flags"])
        self.needs = frozenset(document.get("needs", ()))
        self.grants = frozenset(document.get("grants", ()))
        self.law: str | None = document.get("law")
        self.identity: str = document["identity"]
        self.left: list[Any] = document["sides"][0]
        self.right: list[Any] = document["sides"][1]
        self.holds_if_finite = document.get("otherwise") == "finite"
        self.gives_up: str = document.get("gives_up", "")
        self.may_change_zero_sign = document.get("zero_sign") == "may-change"
        self.ulps = int(document.get("ulps", 0))


class Meaning(Entry):
    """What some ops are over the reals, which is all that licences know of them."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.kind: str = document["kind"]
        self.ops: list[str] = document["ops"]
        self.attributes: dict[str, str] = document.get("attributes", {})
        self.parameters: list[str] = document.get("parameters", [])
        self.masks: list[str] = document.get("masks", [])
        self.formula: list[Any] | None = document.get("formula")
        self.is_unsigned = "unsigned(" in document.get("is", "")


class Flag(Entry):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.kind: str = document["kind"]


class Policy(Entry):
    """`readings` maps each name to its meaning. `form` is "one", "several" or "number"."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.readings: dict[str, str] = document["readings"]
        self.form: str = document.get("form", "one")
        self.under: dict[str, str] = document.get("under", {})


class Profile(Entry):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.extends: str | None = document.get("extends")
        self.policies: dict[str, str] = document["policies"]


E = TypeVar("E")


class Catalogue(Mapping[str, E], Generic[E]):
    """The entries of one kind, each built on first use."""

    def __init__(
        self, kind: str, documents: Mapping[str, bytes], build: Callable[[Any], E]
    ) -> None:
        self._kind = kind
        self._documents = documents
        self._build = build
        self._built: dict[str, E] = {}

    def __getitem__(self, name: str) -> E:
        if name not in self._built:
            self._built[name] = self._build(unpacked(self._documents[name]))
        return self._built[name]

    def __contains__(self, name: object) -> bool:
        return name in self._documents

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def named(self, name: str, location: Location | None = None) -> E:
        """Look up a name that a person typed."""
        if name not in self:
            raise InputError(f"unknown {self._kind} '{name}'{suggestion(name, self)}", location)
        return self[name]


class Spec:
    def __init__(self, compiled: dict[str, Any]) -> None:
        """`compiled` holds the documents by kind and name, each as `cache.packed` gives it."""
        self._compiled = compiled
        self.header: Document = compiled["header"]
        self.release: str = self.header["release"]
        self.default_profile: str = self.header["default_profile"]
        self.roles: dict[str, str] = self.header.get("roles", {})  # what the engines need, by role
        self.c_names: dict[str, list[str]] = compiled["c_names"]
        self._documents: dict[str, dict[str, bytes]] = compiled["documents"]
        self.ops = self.catalogue("op", Op)
        self.tensor_ops = self.catalogue("tensor_op", TensorOp)
        self.stages = self.catalogue("stage", Stage)
        self.definitions = self.catalogue("define", Definition)
        self.functions = self.catalogue("function", RealFunction)
        self.flags = self.catalogue("flag", Flag)
        self.traits = self.catalogue("trait", Entry)
        self.policies = self.catalogue("policy", Policy)
        self.profiles = self.catalogue("profile", Profile)
        self.licences = self.catalogue("licence", Licence)
        self.meanings = self.catalogue("meaning", Meaning)

    def __reduce__(self) -> tuple[type[Spec], tuple[dict[str, Any]]]:
        return Spec, (self._compiled,)

    def catalogue(self, kind: str, build: Callable[[Document], E]) -> Catalogue[E]:
        return Catalogue(kind, self._documents.get(kind, {}), build)

    @cached_property
    def intrinsics(self) -> dict[str, tuple[str, dict[str, Any]]]:
        """For each name under some op's `intrinsics`, that op and the attributes that it gives."""
        found: dict[str, tuple[str, dict[str, Any]]] = unpacked(self._compiled["intrinsics"])
        return found

    @cached_property
    def pipeline(self) -> tuple[Stage, ...]:
        return tuple(self.stages[name] for name in self.header["stages"])

    @cached_property
    def rewrite_flags(self) -> frozenset[str]:
        return frozenset(name for name, flag in self.flags.items() if flag.kind == "rewrite")
