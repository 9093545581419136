"""The names of the intrinsics that are one op, and the attributes that each name gives it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping

from fpsem import limits
from fpsem.errors import InputError, Location
from fpsem.ir.program import Attribute
from fpsem.spec.model import Document

Attributes = dict[str, Attribute]


def intrinsics_of(ops: Mapping[str, Document]) -> dict[str, tuple[str, Attributes]]:
    """For each name, its op and the attributes."""
    found: dict[str, tuple[str, Attributes]] = {}
    for op, document in ops.items():
        for pattern in document.get("intrinsics", ()):
            for name, attributes in _expanded(pattern, document):
                if name in found or name in ops or len(found) > limits.MAX_LANES:
                    fault = "is taken" if name in found or name in ops else "is one too many"
                    message = f"in the intrinsics of {op}: the name {name} {fault}"
                    raise InputError(message, Location(*document["location"]))
                found[name] = op, attributes
    return found


def _expanded(pattern: str, op: Document) -> Iterator[tuple[str, Attributes]]:
    pieces = re.split(r"\{([^{}]*)\}", pattern)
    choices: list[list[tuple[str, Attributes]]] = [
        _options(piece, op) if position % 2 else [(piece, {})]
        for position, piece in enumerate(pieces)
    ]
    for parts in itertools.product(*choices):
        attributes = {key: value for _, given in parts for key, value in given.items()}
        yield "".join(text for text, _ in parts), attributes


def _options(piece: str, op: Document) -> list[tuple[str, Attributes]]:
    """What one pair of braces stands for."""
    if "," in piece:
        return [(text, {}) for text in piece.split(",")]
    key = piece.removeprefix(".")
    declared = op.get("attributes", {}).get(key, {})
    if piece.startswith(".") and declared.get("type") == "boolean":
        return [("", {key: False}), (piece, {key: True})]
    if key == piece and "values" in declared:
        return [(each, {key: each}) for each in declared["values"]]
    message = f"in `intrinsics`, {{{piece}}} is no list of texts, and fits no attribute"
    raise InputError(message, Location(*op["location"]))
