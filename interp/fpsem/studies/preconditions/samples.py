"""The values that are tried first: those at which a condition is likely to change."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterable, Sequence

from fpsem.ir.program import Constant
from fpsem.ir.types import FloatType, element_type
from fpsem.numerics.arithmetic import convert
from fpsem.numerics.edges import float_named, with_both_signs
from fpsem.numerics.formats import BFLOAT, DOUBLE, FLOAT, HALF, Format, Rounding
from fpsem.studies.preconditions.conditions import Point, Variable

# One of each class comes first, for when there is no room for all.
_FLOATS = (
    "1 0 inf nan snan tiny 2 3 0.1 max least- 0.5 least high 1+ 1- 1.5 4 0.25 10 big big+ tie "
    "tiny+ tiny++ nan5"
)
_NARROW = "max least tiny 0.1 1+"
_MOST_POINTS = 400
_RANDOM = 6


def points_for(variables: Sequence[Variable], constants: Iterable[Constant]) -> list[Point]:
    """`constants` are those of the pair."""
    constants = list(constants)
    room = max(2, int(_MOST_POINTS ** (1 / len(variables))))
    pools = [list(dict.fromkeys(_lanes(each, constants)))[:room] for each in variables]
    if math.prod(map(len, pools)) <= _MOST_POINTS:
        return list(itertools.product(*pools))
    rng = random.Random(0)
    return list(dict.fromkeys(tuple(map(rng.choice, pools)) for _ in range(_MOST_POINTS)))


def _lanes(variable: Variable, constants: Sequence[Constant]) -> list[int]:
    type, rng = variable.type, random.Random(0)
    own = [
        lane
        for each in constants
        if element_type(each.type) == type
        for lane in each.lanes
        if isinstance(lane, int)
    ]
    near = [lane + step for lane in own for step in (0, 1, -1)]
    near += [rng.getrandbits(type.width) for _ in range(_RANDOM)]
    if isinstance(type, FloatType):
        lanes = [*with_both_signs(type.format, _FLOATS), *_of_format(type.format), *near]
    else:
        top = 1 << type.width - 1
        sizes = [1, 2, 3, top - 1, top, 4, 5, 8, 100, type.width, top >> 1, 1000]
        lanes = [0, *(sign * size for size in sizes for sign in (1, -1)), *near]
    return [lane % (1 << type.width) for lane in lanes]


def _of_format(format: Format) -> list[int]:
    """The great subnormal powers of two, and the floats on and beside those of narrower formats."""
    magnitudes = [format.quiet_bit, format.quiet_bit >> 1]
    for narrow in (each for each in (DOUBLE, FLOAT, HALF, BFLOAT) if each.width < format.width):
        for word in _NARROW.split():
            lane = convert(narrow, format, float_named(narrow, word), Rounding.NEAREST_EVEN)[0]
            magnitudes += [lane, lane + 1, lane - 1]
    return [format.with_sign(each, sign) for each in magnitudes for sign in (0, 1)]
