"""Sets of lanes, folded into ranges and NaN patterns that a person can read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from fpsem.ir.literals import format_lane
from fpsem.ir.types import ArrayType, FloatType, Scalar, StructType, Type, VectorType
from fpsem.numerics.formats import Format
from fpsem.outcomes.reachable import Ranges, joined
from fpsem.records import NamedTuple

_PIECES_IN_A_LANE = 12
_PAYLOADS_IN_A_PATTERN = 8


class PartOfClass(NamedTuple):
    """A class of which some values are reached. Without a witness, even that is not known."""

    name: str
    witness: int | None


class LaneSet(NamedTuple):
    """What one lane can be."""

    ranges: Ranges = ()
    poison: bool = False
    parts: tuple[PartOfClass, ...] = ()
    varies: bool = False  # two uses may see different members
    is_undef: bool = False  # one execution has every bit pattern


Row = tuple[LaneSet, ...]  # every combination of its lanes' members


class Piece(NamedTuple):
    """A part of a lane's set that one phrase describes."""

    text: str
    ranges: Ranges
    exact: bool = True


def everything(type: Scalar) -> Ranges:
    return ((0, (1 << type.width) - 1),)


def size(ranges: Ranges) -> int:
    return sum(high - low + 1 for low, high in ranges)


def clipped(ranges: Ranges, first: int, last: int) -> Ranges:
    return tuple(
        (max(low, first), min(high, last))
        for low, high in ranges
        if max(low, first) <= min(high, last)
    )


def classes(type: Scalar) -> dict[str, Ranges]:
    """The ten classes of floats, or three of integers. A type that lacks one leaves it out."""
    if not isinstance(type, FloatType):
        top = 1 << type.width - 1
        spans = {"negative": [(top, 2 * top - 1)], "zero": [(0, 0)], "positive": [(1, top - 1)]}
    else:
        format, sign = type.format, type.format.sign_bit
        magnitudes = {
            "zero": (0, 0),
            "subnormal": (1, format.smallest_normal - 1),
            "normal": (format.smallest_normal, format.largest),
            "infinity": (format.infinity, format.infinity if format.is_ieee else 0),
        }
        spans = {
            f"negative {name}": [(sign + low, sign + high)]
            for name, (low, high) in reversed(magnitudes.items())
            if name != "zero" or format.has_negative_zero
        }
        spans |= {f"positive {name}": [span] for name, span in magnitudes.items()}
        for name, (low, high) in _nan_magnitudes(format).items():
            spans[name] = [(low, high), (sign + low, sign + high)]
        if not format.has_negative_zero:
            spans["quiet NaN"] = [(sign, sign)]
    return {name: tuple(ranges) for name, ranges in spans.items() if ranges[0][0] <= ranges[0][1]}


def _nan_magnitudes(format: Format) -> dict[str, tuple[int, int]]:
    if not format.is_ieee:
        return {"quiet NaN": (format.infinity, format.sign_bit - 1)}
    return {
        "quiet NaN": (format.default_nan, format.sign_bit - 1),
        "signalling NaN": (format.infinity + 1, format.default_nan - 1),
    }


def pieces(type: Scalar, lane: LaneSet) -> list[Piece]:
    """Numbers in rising order, then NaNs, then classes. Poison is left to the caller."""
    if lane.is_undef:
        return [Piece("undef", lane.ranges)]
    if lane.ranges == everything(type) and type.width > 1:
        return [Piece(f"any {type}", lane.ranges)]
    if size(lane.ranges) == 1:
        found = [Piece(format_lane(type, lane.ranges[0][0]), lane.ranges)]
    elif isinstance(type, FloatType):
        found = [*_numbers(type, lane.ranges), *_nans(type, lane.ranges)]
    else:
        top = 1 << type.width - 1
        spans = [*clipped(lane.ranges, top, 2 * top - 1), *clipped(lane.ranges, 0, top - 1)]
        found = [piece for low, high in spans for piece in _run(type, low, high)]
    for name, witness in lane.parts:
        values = f"{name}s" if "NaN" in name else name if name == "poison" else f"{name} values"
        if witness is None:
            found.append(Piece(f"perhaps {values}", (), exact=False))
        else:
            text = f"{values}, such as {format_lane(type, witness)}"
            found.append(Piece(text, ((witness, witness),), exact=False))
    return found


def _run(type: Scalar, first: int, last: int) -> Iterator[Piece]:
    low, high = sorted((first, last))
    if high - low < 2:
        for bits in dict.fromkeys((first, last)):
            yield Piece(format_lane(type, bits), ((bits, bits),))
    else:
        yield Piece(f"{format_lane(type, first)} to {format_lane(type, last)}", ((low, high),))


def _numbers(type: FloatType, ranges: Ranges) -> Iterator[Piece]:
    format, sign = type.format, type.format.sign_bit
    top = format.infinity if format.is_ieee else format.largest
    for low, high in clipped(ranges, sign + (not format.has_negative_zero), sign + top)[::-1]:
        yield from _run(type, high, low)
    for low, high in clipped(ranges, 0, top):
        yield from _run(type, low, high)


def _nans(type: FloatType, ranges: Ranges) -> Iterator[Piece]:
    format, sign = type.format, type.format.sign_bit
    if not format.is_ieee:
        for low, high in classes(type).get("quiet NaN", ()):
            if clipped(ranges, low, high):
                yield from _run(type, low, high)
        return
    for name, (first, last) in _nan_magnitudes(format).items():
        positive = clipped(ranges, first, last)
        negative = _moved(clipped(ranges, sign + first, sign + last), -sign)
        sides = {"sign +": (positive, [0]), "sign -": (negative, [sign])}
        if positive == negative:
            sides = {"either sign": (positive, [0, sign])}
        for words, (magnitudes, signs) in sides.items():
            for start in range(0, len(magnitudes), _PAYLOADS_IN_A_PATTERN):
                some = magnitudes[start : start + _PAYLOADS_IN_A_PATTERN]
                is_all = some == ((first, last),)
                payloads = "any payload" if is_all else f"payload {_payloads(format, some)}"
                covered = joined(span for offset in signs for span in _moved(some, offset))
                yield Piece(f"{name.removeprefix('quiet ')}, {words}, {payloads}", covered)


def _moved(ranges: Ranges, offset: int) -> Ranges:
    return tuple((low + offset, high + offset) for low, high in ranges)


def _payloads(format: Format, magnitudes: Ranges) -> str:
    words: list[str] = []
    for low, high in magnitudes:
        ends = [hex(p) if (p := end & format.quiet_bit - 1) else "0" for end in (low, high)]
        words += [" to ".join(ends)] if high - low > 1 else dict.fromkeys(ends)
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


def lane_text(type: Scalar, lane: LaneSet) -> str:
    words = [piece.text for piece in pieces(type, lane)] + ["poison"] * lane.poison
    if len(words) > _PIECES_IN_A_LANE:
        words[_PIECES_IN_A_LANE - 2 : -1] = [f"{len(words) - _PIECES_IN_A_LANE + 1} more"]
    text = " | ".join(words)
    return f"({text})" if len(words) > 1 or "," in text else text


def bracketed(type: Type, lanes: Iterator[str]) -> str:
    """Take as many of `lanes` as the type has, and put its brackets around them."""
    if isinstance(type, VectorType):
        return f"<{', '.join(next(lanes) for _ in range(type.count or 0))}>"
    if isinstance(type, ArrayType):
        return f"[{', '.join(bracketed(type.element, lanes) for _ in range(type.count))}]"
    if isinstance(type, StructType):
        members = ", ".join(bracketed(member, lanes) for member in type.members)
        return f"{{{members}}}" if type.members else "void"
    return next(lanes)


def _union(lanes: Sequence[LaneSet]) -> LaneSet:
    if len(lanes) == 1:
        return lanes[0]
    parts: dict[str, PartOfClass] = {}
    for part in (part for lane in lanes for part in lane.parts):
        if part.name not in parts or parts[part.name].witness is None:
            parts[part.name] = part
    return lanes[0]._replace(
        ranges=joined(span for lane in lanes for span in lane.ranges),
        poison=any(lane.poison for lane in lanes),
        parts=tuple(parts.values()),
    )


def merged(rows: Iterable[Row]) -> list[Row]:
    """The same combinations in fewer rows: rows that differ in one lane become one."""
    result = list(dict.fromkeys(rows))
    for position in reversed(range(len(result[0]) if len(result) > 1 else 0)):
        if len({row[position] for row in result}) == 1:
            continue
        alike: dict[tuple[Row, Row, bool, bool], list[LaneSet]] = {}
        for row in result:
            lane = row[position]
            key = row[:position], row[position + 1 :], lane.varies, lane.is_undef
            alike.setdefault(key, []).append(lane)
        result = [(*before, _union(lanes), *after) for (before, after, *_), lanes in alike.items()]
    return result
