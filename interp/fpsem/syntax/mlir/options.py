"""Reads an op's attributes in any release's spelling, and notices those that nobody read."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import TypeGuard

from fpsem.errors import InputError, UnsupportedError, suggestion
from fpsem.ir import program
from fpsem.ir.program import Annotation
from fpsem.syntax.llvm.vocabulary import FAST_MATH
from fpsem.syntax.mlir import constants
from fpsem.syntax.mlir.records import I1, Attribute, Dense, Number, Operation, Tagged, Unit
from fpsem.syntax.mlir.types import count_lanes

_UNIT_FLAGS = {"isExact": "exact", "isDisjoint": "disjoint", "nonNeg": "nneg"}
_MODELLED_DIALECTS = ("arith", "cf", "func", "llvm", "math", "scf", "spirv", "tosa", "ub", "vector")
# These dialects put promises on the ops of others, such as that a value is a multiple of 16.
_PROMISING_DIALECTS = ("amdgpu", "gpu", "nvvm", "rocdl", "tt", "xevm")
_INTERFACES = ("spirv.entry_point_abi", "spirv.interface_var_abi")
_MARKER = re.compile(r"__\w+__")  # by which a transform finds its op
_MOST_PARTS = 4096  # of one attribute, with its aliases expanded
_VALUE_ATTRIBUTES = ("llvm.noundef", "llvm.zeroext", "llvm.signext", "llvm.inreg")
# A target may gain these, since they promise nothing. A tail call promises only to leave its
# caller's stack memory alone, and there is none.
_INERT = frozenset(
    """TailCallKind always_inline branch_weights inline_hint llvm.emit_c_interface no_contraction
    no_inline op_bundle_sizes operandSegmentSizes operand_segment_sizes
    spirv.target_env""".split()  # noqa: SIM905
)


class Options:
    def __init__(self, operation: Operation, entries: Mapping[str, Attribute] | None = None):
        self.name, self.location = operation.name, operation.location
        self.unread = dict(operation.attributes if entries is None else entries)
        self.operation = operation
        self.unchecked: set[str] = set()  # the foreign attributes that `annotations` has met

    def unsupported(self, what: str) -> UnsupportedError:
        return UnsupportedError(f"{what} is not modelled", self.location)

    def optional(self, *keys: str) -> Attribute | None:
        """The attribute under the first of its spellings that is present."""
        for key in keys:
            if key in self.unread:
                return self.unread.pop(key)
        return None

    def required(self, *keys: str) -> Attribute:
        attribute = self.optional(*keys)
        if attribute is None:
            raise InputError(f"{self.name} needs the attribute '{keys[0]}'", self.location)
        return attribute

    def has(self, key: str) -> bool:
        return key in self.unread

    def switch(self, key: str) -> bool:
        """A unit or Boolean attribute."""
        attribute = self.optional(key)
        if isinstance(attribute, Number):
            return bool(constants.integer(attribute, self.location))
        return attribute is not None

    def text(self, key: str, default: str | None = None) -> str:
        attribute = self.required(key) if default is None or self.has(key) else default
        if isinstance(attribute, Tagged):
            return attribute.body.strip('"')
        if not isinstance(attribute, str):
            raise InputError(f"'{key}' must be a string or a keyword", self.location)
        return attribute

    def integer(self, *keys: str) -> int:
        value = constants.integer(self.required(*keys), self.location)
        if value.bit_length() > 64:
            raise InputError(f"'{keys[0]}' is too large", self.location)
        return value

    def integers(self, *keys: str) -> tuple[int, ...]:
        attribute = self.required(*keys)
        if isinstance(attribute, Dense):
            return tuple(self.lanes(attribute))
        if not isinstance(attribute, list):
            raise InputError(f"'{keys[0]}' must be a list of integers", self.location)
        return tuple(constants.integer(entry, self.location) for entry in attribute)

    def lanes(self, dense: Dense) -> list[int]:
        count_lanes(dense.type, self.location)
        lanes = constants.constant(dense, self.location).expanded()
        return [lane for lane in lanes if isinstance(lane, int)]

    def choice(self, key: str, cases: Collection[str]) -> str:
        """A case of an enumeration, given by name or by number."""
        if isinstance(self.unread.get(key), Number):
            number = self.integer(key)
            if not 0 <= number < len(cases):
                raise InputError(f"{number} is not a {key} of {self.name}", self.location)
            return list(cases)[number]
        word = self.text(key)
        word = word if word in cases else word.removeprefix("_")  # the llvm dialect has `_true`
        if word not in cases:
            message = f"'{word}' is not a {key} of {self.name}{suggestion(word, cases)}"
            raise InputError(message, self.location)
        return word

    def flags(self) -> frozenset[str]:
        flags = {flag for key, flag in _UNIT_FLAGS.items() if self.switch(key)}
        for key in ("fastmath", "fastmathFlags"):
            flags |= self._words(key, (*FAST_MATH, "fast"))
        if "fast" in flags:
            flags = flags - {"fast"} | set(FAST_MATH)
        if isinstance(self.unread.get("overflowFlags"), Number):
            mask = self.integer("overflowFlags")
            flags |= {flag for bit, flag in ((1, "nsw"), (2, "nuw")) if mask & bit}
        return frozenset(flags | self._words("overflowFlags", ("nsw", "nuw")))

    def _words(self, key: str, known: Collection[str]) -> set[str]:
        words = {word.strip() for word in self.text(key, "").split(",")} - {"none", ""}
        for word in sorted(words):
            if word not in known:
                raise InputError(f"unknown flag '{word}'{suggestion(word, known)}", self.location)
        return words

    def annotations(self, key: str, count: int) -> list[tuple[Annotation, ...]]:
        """The promises in `arg_attrs` or `res_attrs`, for each of `count` values."""
        entries = self.optional(key) or [{}] * count
        if not isinstance(entries, list) or len(entries) != count:
            raise InputError(f"'{key}' needs {count} entries", self.location)
        annotations: list[tuple[Annotation, ...]] = []
        for position, entry in enumerate(entries):
            if not isinstance(entry, dict):
                raise InputError(f"each entry of '{key}' must be a dictionary", self.location)
            options = Options(self.operation, entry)
            given = [Annotation(name) for name in _VALUE_ATTRIBUTES if options.switch(name)]
            self.unchecked |= options.foreign(f"{key}[{position}].")
            options.finish()
            annotations.append(tuple(given))
        return annotations

    def spelled(self, key: str) -> str:
        """An attribute of any kind as text, by which two can be compared."""
        words, pending = [], [self.required(key)]
        while pending:
            part = pending.pop()
            if isinstance(part, Mapping):
                part = [each for name in sorted(part) for each in (name, part[name])]
            if isinstance(part, list):
                pending += ["]", *reversed(part), "["]
            elif isinstance(part, Dense):
                elements = part.elements
                pending.append(elements.hex() if isinstance(elements, bytes) else elements)
            elif isinstance(part, Number | Tagged):
                words.append(part.text if isinstance(part, Number) else f"{part.tag}<{part.body}>")
            elif not isinstance(part, Unit):
                words.append(str(part))
            if len(words) + len(pending) > _MOST_PARTS:
                raise UnsupportedError(f"the attribute '{key}' is too large", self.location)
        return " ".join(words).replace('"', "'")

    def foreign(self, prefix: str = "") -> set[str]:
        """Read the attributes of other dialects. Any may be a promise, so none may be gained."""
        keys = [key for key in self.unread if key in _INTERFACES or self._is_foreign(key)]
        return {f'unchecked:"{prefix}{key}"="{self.spelled(key)}"' for key in keys}

    def rest(self, but: Collection[str]) -> dict[str, program.Attribute]:
        """Read what is left and may matter, if it is of a kind that an op of the spec can take."""
        values: dict[str, program.Attribute] = {}
        for key, attribute in list(self.unread.items()):
            if key in but or not self._matters(key):
                continue
            if isinstance(attribute, Unit) or (_is_integer(attribute) and attribute.type == I1):
                values[key] = self.switch(key)
            elif _is_integer(attribute):
                values[key] = self.integer(key)
            elif isinstance(attribute, str | Tagged):
                values[key] = self.text(key)
            elif isinstance(attribute, list) and all(map(_is_integer, attribute)):
                values[key] = self.integers(key)
        return values

    def _is_foreign(self, key: str) -> bool:
        dialect, dot, _ = key.partition(".")
        return bool(dot) and dialect not in (*_MODELLED_DIALECTS, self.name.partition(".")[0])

    def _matters(self, key: str) -> bool:
        if self._is_foreign(key):
            return key.partition(".")[0] in _PROMISING_DIALECTS
        return key not in _INERT and not _MARKER.fullmatch(key)

    def finish(self, inert: Collection[str] = ()) -> None:
        """Refuse what is left and may matter."""
        for key in self.unread:
            if key not in inert and self._matters(key):
                raise self.unsupported(f"the attribute '{key}' of {self.name}")


def _is_integer(attribute: Attribute) -> TypeGuard[Number]:
    """A float may be written as its bits, so the type decides."""
    return (
        isinstance(attribute, Number)
        and "." not in attribute.text
        and (attribute.type is None or str(attribute.type).startswith(("i", "si", "ui")))
    )
