"""The sizes and alignments that `target datalayout` gives to scalars and vectors."""

from __future__ import annotations

import re

from fpsem.ir.types import FloatType, IntType, PointerType, Scalar, VectorType
from fpsem.records import NamedTuple

_DEFAULT = (
    "p:64:64-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64"
)
_SIZED = r"([pifva])([0-9]{0,8})((?::[0-9]{1,8}){1,4})"


class Alignment(NamedTuple):
    """In bytes."""

    abi: int
    preferred: int


class DataLayout:
    """Raises `ValueError` with the part of the text that is wrong."""

    def __init__(self, text: str) -> None:
        self._alignments: dict[str, dict[int, Alignment]] = {kind: {} for kind in "pifva"}
        self._pointers: dict[int, tuple[int, int]] = {}  # the widths of a pointer and of an index
        self._non_integral: set[int] = set()
        self.named_spaces = {"A": 0, "G": 0, "P": 0}
        for part in filter(None, f"{_DEFAULT}-{text}".split("-")):
            try:
                self._add(part)
            except (ValueError, IndexError):
                raise ValueError(part) from None

    def _add(self, part: str) -> None:
        if part.startswith("ni:"):
            self._non_integral.update(map(int, part.split(":")[1:]))
        elif part[0] in self.named_spaces:
            self.named_spaces[part[0]] = int(part[1:])
        elif flagged := re.fullmatch(r"p[ue]+([0-9]*)(:.*)", part):
            self._non_integral.add(int(flagged[1] or 0))
            self._add(f"p{flagged[1]}{flagged[2]}")
        elif match := re.fullmatch(_SIZED, part):
            kind, key = match[1], int(match[2] or 0)
            numbers = [int(each) for each in match[3].split(":")[1:]]
            if kind == "p":
                width = numbers.pop(0)
                if not width:
                    raise ValueError
                self._pointers[key] = (width, numbers[2] if len(numbers) > 2 else width)
            abi, preferred = (max(bits, 8) for bits in (numbers * 2)[:2])
            if abi.bit_count() != 1 or preferred.bit_count() != 1:
                raise ValueError
            self._alignments[kind][key] = Alignment(abi // 8, preferred // 8)
        elif part[0] not in "eEmnsSF":
            raise ValueError

    def pointer(self, space: int) -> PointerType | None:
        """None unless the pointers of that space are plain addresses."""
        width, index_width = self._pointers.get(space, self._pointers[0])
        if width != index_width or width % 8 or width > 64 or space in self._non_integral:
            return None
        return PointerType(space, width)

    @property
    def aggregates(self) -> Alignment:
        return self._alignments["a"][0]

    def alignment(self, type: Scalar | VectorType) -> Alignment:
        if isinstance(type, PointerType):
            return self._alignments["p"].get(type.space, self._alignments["p"][0])
        if isinstance(type, IntType):
            listed = self._alignments["i"]
            return listed[min((w for w in listed if w >= type.width), default=max(listed))]
        natural = 1 << (store_size(type) - 1).bit_length()
        listed = self._alignments["f" if isinstance(type, FloatType) else "v"]
        return listed.get(_bits(type), Alignment(natural, natural))


def _bits(type: Scalar | VectorType) -> int:
    if isinstance(type, VectorType):
        return (type.count or 0) * type.element.storage_width
    return type.storage_width


def store_size(type: Scalar | VectorType) -> int:
    return (_bits(type) + 7) // 8
