"""A value as a counterexample shows it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from fpsem.ir.literals import format_lane
from fpsem.ir.program import LaneValue
from fpsem.ir.types import FloatType, IntType, Scalar, Type, holds_pointers, lane_types
from fpsem.numerics.text import format_hex
from fpsem.outcomes.lane_sets import bracketed

if TYPE_CHECKING:
    from fpsem.outcomes.names import Names


def spelled(type: Type, lanes: Sequence[LaneValue], names: Names | None = None) -> tuple[str, str]:
    """In decimal, and in hex. A pointer has a name, and no bits."""
    scalars = lane_types(type)
    if holds_pointers(type):
        return bracketed(type, map(names.lane if names else _decimal, scalars, lanes)), ""
    decimal = bracketed(type, map(_decimal, scalars, lanes))
    is_plain = any(isinstance(lane, int) for lane in lanes) and set(scalars) != {IntType(1)}
    return decimal, bracketed(type, map(_hex, scalars, lanes)) if is_plain else ""


_decimal = lru_cache(maxsize=1024)(format_lane)


@lru_cache(maxsize=1024)
def _hex(type: Scalar, lane: LaneValue) -> str:
    if not isinstance(lane, int):
        return lane.value
    if isinstance(type, FloatType):
        return format_hex(type.format, lane)
    return f"0x{lane:0{(type.width + 3) // 4}X}"
