"""Affine maps, which an instruction may have as attributes."""

from __future__ import annotations

from typing import Any

from fpsem.records import frozen

# An int; ("input", n), counting dimensions and then symbols; or (operator, left, right), where the
# operator is one of +, *, floordiv, ceildiv and mod.
AffineExpression = int | tuple[Any, ...]


@frozen
class AffineMap:
    dimensions: int
    symbols: int
    results: tuple[AffineExpression, ...]

    @staticmethod
    def picking(dimensions: int, picked: tuple[int, ...]) -> AffineMap:
        return AffineMap(dimensions, 0, tuple(("input", at) for at in picked))
