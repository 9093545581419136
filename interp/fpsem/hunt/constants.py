"""The constants worth trying: the edges of each type, and small round numbers."""

from __future__ import annotations

from functools import cache
from random import Random

from fpsem.ir.program import POISON, UNDEF, Constant, LaneValue, Special
from fpsem.ir.types import IntType, PointerType, Scalar, Type, VectorType, lane_types
from fpsem.numerics.arithmetic import signed
from fpsem.numerics.edges import float_named, with_both_signs

_ROUND_NUMBERS = "0 1 2 0.5"
_OTHER_NUMBERS = "3 4 10 1.5 0.25 0.1 255 256"


@cache
def common_lanes(type: Scalar) -> tuple[int, ...]:
    """The simplest first."""
    if isinstance(type, IntType):
        top = 1 << type.width - 1
        return _distinct([n % (2 * top) for n in (0, 1, -1, 2, -2, 3, top, top - 1)])
    if isinstance(type, PointerType):
        return (0,)
    numbers = with_both_signs(type.format, _ROUND_NUMBERS + " inf" * type.format.is_ieee)
    return _distinct([*numbers, type.format.default_nan])


@cache
def edge_lanes(type: Scalar) -> tuple[int, ...]:
    """The common ones, and then the rest."""
    if isinstance(type, IntType):
        numbers = [n * sign for n in (3, 4, 5, 8, 15, 16, 24, 127, 128, 1024) for sign in (1, -1)]
        return _distinct([*common_lanes(type), *(n % (1 << type.width) for n in numbers)])
    if isinstance(type, PointerType):
        return common_lanes(type)
    format = type.format
    words = f"{_OTHER_NUMBERS} {1 << format.precision} tiny least- least max high 1+ 1-"
    nans = [float_named(format, word) for word in ("-nan", "snan")]
    return _distinct([*common_lanes(type), *with_both_signs(format, words), *nans])


def _distinct(lanes: list[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(lanes))


def random_constant(random: Random, type: Type, language: str) -> Constant:
    """MLIR has no undef, and no constant that is poison in part."""
    roll, scalars = random.random(), lane_types(type)
    count = 1 if isinstance(type, VectorType) else len(scalars)
    if roll < 0.02:
        return Constant(type, (UNDEF if roll < 0.01 and language == "llvm" else POISON,) * count)
    if isinstance(type, VectorType) and roll < 0.7:
        return Constant(type, (_random_lane(random, type.element),))
    lanes: list[LaneValue] = [_random_lane(random, scalar) for scalar in scalars]
    if len(lanes) > 1 and roll > 0.9 and language == "llvm":
        lanes[random.randrange(len(lanes))] = random.choice((UNDEF, POISON))
    return Constant(type, tuple(lanes[:count] if len(set(lanes)) == 1 else lanes))


def _random_lane(random: Random, type: Scalar) -> int:
    roll = random.random()
    if roll < 0.95:
        return random.choice(common_lanes(type) if roll < 0.6 else edge_lanes(type))
    return random.getrandbits(type.width)


def class_of(type: Scalar, lane: LaneValue) -> str:
    """A name shared by the constants that a fold is likely to treat alike, in any format."""
    if isinstance(lane, Special):
        return lane.value
    if isinstance(type, IntType):
        number = signed(lane, type.width)
        return str(number) if abs(number) <= 2 else "+n" if number > 0 else "-n"
    if isinstance(type, PointerType):
        return "null"
    format, magnitude = type.format, type.format.magnitude(lane)
    if format.is_nan(lane):
        return "snan" if format.is_signaling(lane) else "nan"
    names = {0: "0", format.one: "1", format.infinity: "inf"}
    name = "subnormal" if format.is_subnormal(lane) else "normal"
    if name == "normal" and not magnitude & format.fraction_mask:
        name = "power"
    return "+-"[format.is_negative(lane)] + names.get(magnitude, name)
