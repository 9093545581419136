"""All that some terms can be, exactly and without a solver, so that the result is reproducible.

Narrow variables are enumerated. A wide one is cut at every point where a term can change its
behaviour; between two cuts each term is then constant, or moves in step with one variable.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from fpsem.errors import UndecidedError
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import Term, constant, postorder

Span = tuple[int, int]
Box = tuple[Span, ...]  # one span for each term; every combination in it occurs

_NARROW_BITS = 6
_ROWS_AT_ONCE = 128
_MAX_ROWS = 20_000
_MAX_SPLITS = 600
_MOVES = frozenset({"if", "with_sign", "with_nan", "with_zero_sign", "to_bits", "from_bits"})
_TESTS = frozenset({"sign", "is_nan", "is_infinite", "is_zero", "is_subnormal"})
_COMPARISONS = frozenset({"float_less", "float_equal", "equal", "unsigned_less"})


def boxes_of(terms: Sequence[Term]) -> set[Box]:
    """Raise UndecidedError if the set has no short description."""
    found: set[Box] = set()
    seen = set()
    pending = [tuple(terms)]
    while pending:
        current = pending.pop()
        if current in seen:
            continue
        seen.add(current)
        if len(seen) > _MAX_SPLITS:
            raise UndecidedError("too many choices")
        order = postorder(current)
        variables = [term for term in order if term.op == "variable"]
        narrow = [term for term in variables if term.width <= _NARROW_BITS]
        rows = math.prod(1 << term.width for term in narrow)
        if narrow and (rows > _ROWS_AT_ONCE or len(narrow) < len(variables)):
            # The last choice often overrides earlier ones, which then drop out.
            last = narrow[-1]
            pending += (
                tuple(substitute_all(current, {last: constant(last.sort, value)}))
                for value in range(1 << last.width)
            )
        elif len(narrow) == len(variables):
            points = itertools.product(*(range(1 << term.width) for term in narrow))
            values = set(_evaluate(current, order, narrow, list(points)))
            found.update(tuple((value, value) for value in row) for row in values)
        else:
            found.update(_piecewise(current, order, variables))
    return found


def _evaluate(
    terms: Sequence[Term], order: list[Term], variables: list[Term], points: list[tuple[int, ...]]
) -> list[tuple[int, ...]]:
    columns = dict(zip(variables, map(list, zip(*points, strict=True)), strict=True))
    values = evaluate_columns(order, columns, len(points), lambda *_: 0)
    return [tuple(map(int, row)) for row in zip(*(values[term] for term in terms), strict=True)]


def _piecewise(terms: Sequence[Term], order: list[Term], variables: list[Term]) -> set[Box]:
    for term in order:
        if term.args and not _is_piecewise(term):
            raise UndecidedError(f"a wide choice goes through {term.op}")
    pieces = [_pieces(variable, order) for variable in variables]
    step = len(variables) + 1
    if math.prod(map(len, pieces)) * step > _MAX_ROWS:
        raise UndecidedError("too many wide choices")
    points = []
    for cell in itertools.product(*pieces):
        corner = tuple(low for low, _ in cell)
        points.append(corner)
        points += ((*corner[:i], high, *corner[i + 1 :]) for i, (_, high) in enumerate(cell))
    rows = _evaluate(terms, order, variables, points)
    found = set()
    for start in range(0, len(rows), step):
        first, *ends = rows[start : start + step]
        if any(sum(a != b for a, b in zip(first, end, strict=True)) > 1 for end in ends):
            raise UndecidedError("two lanes share a wide choice")
        found.add(tuple((min(column), max(column)) for column in zip(first, *ends, strict=True)))
    return found


def _is_piecewise(term: Term) -> bool:
    """Whether it keeps a span between two cuts in one piece, or else makes one value of it."""
    fixed = [arg.data for arg in term.args if arg.op == "constant"]
    if term.op in _MOVES | _TESTS or all(arg.width == 1 for arg in term.args):
        return True
    if term.op == "align_payload":
        return term.args[0].width == term.width
    if term.op == "or":
        return fixed == [1 << term.width - 1]
    return term.op in _COMPARISONS and bool(fixed)


def _pieces(variable: Term, order: list[Term]) -> list[Span]:
    """Signs and quiet bits are top bits, so every cut is made in both halves."""
    half = 1 << variable.width - 1
    points = {0, half - 1}
    for term in order:
        if term.width == variable.width and term.op == "constant":
            points.add(term.data % half)
        if term.width == variable.width and not isinstance(format := term.sort, int):
            points |= {format.smallest_normal, format.infinity % half, format.default_nan % half}
    cuts = sorted(
        {point + side + step for point in points for side in (0, half) for step in (0, 1)}
    )
    return [(low, high - 1) for low, high in itertools.pairwise(cuts)]
