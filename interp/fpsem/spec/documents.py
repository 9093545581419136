"""Reads YAML as strings, lists and mappings that remember their lines.

No scalar is given a type, so `no`, `1e3` and `0x10` stay the words that were written.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from fpsem import limits
from fpsem.errors import InputError, Location
from fpsem.syntax.source import load_text


class Mapping(dict[str, Any]):
    location: Location
    locations: dict[str, Location]  # of each key's value
    key_locations: dict[str, Location]


def read_documents(text: str, file: str) -> Iterator[Mapping]:
    lines = text.splitlines()

    def locate(mark: Any) -> Location:
        shown = lines[mark.line] if mark.line < len(lines) else ""
        return Location(file, mark.line + 1, mark.column + 1, shown)

    try:
        # Events, not nodes: the C composer recurses without a limit.
        events = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        builder = _Builder(events, locate)
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(events)
                document = builder.build(first, 0)
                if isinstance(document, Mapping):
                    yield document
                elif document:
                    raise InputError(
                        "expected a mapping, such as `op: ...`", locate(first.start_mark)
                    )
    except yaml.MarkedYAMLError as error:
        location = locate(error.problem_mark)
        is_tab = location.text[location.column - 1 :].startswith("\t")
        problem = "indent with spaces, not tabs" if is_tab else error.problem
        raise InputError(f"bad YAML: {problem}", location) from None
    except yaml.YAMLError as error:
        raise InputError(f"bad YAML: {str(error).splitlines()[0]}", Location(file, 1)) from None


def load_data(path: Path) -> Any:
    """A file of one document, with YAML's own types, once it has passed the checks above."""
    text = load_text(path)
    list(read_documents(text, str(path)))
    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None


class _Builder:
    def __init__(self, events: Iterator[Any], locate: Any) -> None:
        self.events = events
        self.locate = locate
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.nodes = 0
        self.aliases = 0

    def build(self, event: Any, depth: int) -> Any:
        if depth > limits.MAX_NESTING_DEPTH:
            message = f"nested more than {limits.MAX_NESTING_DEPTH} deep"
            raise InputError(message, self.locate(event.start_mark))
        if isinstance(event, yaml.AliasEvent):
            return self._repeat(event)
        before = self.nodes
        self.nodes += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.build(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - before
        return value

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _mapping(self, start: Any, depth: int) -> Mapping:
        mapping = Mapping()
        mapping.location = self.locate(start.start_mark)
        mapping.locations, mapping.key_locations = {}, {}
        for event in self._until(yaml.MappingEndEvent):
            key = self.build(event, depth + 1)
            if not isinstance(key, str):
                raise InputError("a key must be a word", self.locate(event.start_mark))
            if key in mapping:
                raise InputError(f"the key '{key}' is repeated", self.locate(event.start_mark))
            mapping.key_locations[key] = self.locate(event.start_mark)
            first = next(self.events)
            mapping[key] = self.build(first, depth + 1)
            mapping.locations[key] = self.locate(first.start_mark)
        return mapping

    def _repeat(self, alias: Any) -> Any:
        if alias.anchor not in self.anchors:
            raise InputError(f"no anchor is named '{alias.anchor}'", self.locate(alias.start_mark))
        value, size = self.anchors[alias.anchor]
        self.nodes += size
        self.aliases += 1
        if self.aliases > limits.MAX_YAML_ALIASES or self.nodes > limits.MAX_YAML_NODES:
            message = (
                f"more than {limits.MAX_YAML_ALIASES} aliases, "
                f"or aliases that expand to more than {limits.MAX_YAML_NODES} values"
            )
            raise InputError(message, self.locate(alias.start_mark))
        return value
