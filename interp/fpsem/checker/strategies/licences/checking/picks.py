"""Shows that an old region can match a new one whose uses of undef each pick their own value.

The k uses of such a leaf in the new region are k different unknowns. If the old region's uses can
be given those unknowns so that the regions are still equal over the reals, then it can make the
new region's picks, whatever set they come from. Counting uses is not enough:
`(x + a) * (x + b) - a * b` cannot follow `x * (x + a + b)`.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from fpsem.checker.strategies.licences.checking import reals
from fpsem.checker.strategies.licences.checking.domains import Domain
from fpsem.checker.strategies.licences.checking.formulas import (
    Formula,
    Formulas,
    count,
    parts,
    unsigned,
    uses,
)
from fpsem.checker.strategies.licences.checking.limits import leaves_of
from fpsem.checker.strategies.licences.checking.regions import Region
from fpsem.checker.strategies.licences.checking.rewrites import Checked, reads
from fpsem.ir.program import Operand

# These only move operands about, so each use in the new region is one of the old region's.
_KEEPING_USES = (
    *("regroup-sum", "regroup-product", "regroup-quotient", "commute", "fuse"),
    *("reciprocal", "zero-sign", "drop-rounding", "formula", "narrow"),
)
_MOST_USES = 32
_MOST_TRIED = 1024


def follows_picks(checked: Checked, may_be_undef: Callable[[Operand], bool]) -> bool:
    old, new = checked.piece
    formulas, ideal = old.formulas, old.formulas.replace(new.formula, checked.readings)
    before, after = uses(old.formula), uses(ideal)
    nodes = {unsigned(each): node for node, each in old.formula_of.items() if node not in old.below}
    leaves = [
        leaf
        for leaf in leaves_of(ideal)
        if after[leaf] > 1 and leaf in nodes and may_be_undef(nodes[leaf].value)
    ]
    if not leaves:
        return True
    # Two identities take no law, and yet tie uses: abs(t) * abs(t) = t * t, and 2 * t = t + t.
    may_tie = count([*old.parts, *new.parts], "abs") or _may_double(ideal, formulas)
    if not may_tie and all(each.law in _KEEPING_USES for each in checked.licences):
        return True
    # An op whose meaning names an operand twice picks only once.
    if any(before[leaf] != reads(old)[nodes[leaf]] for leaf in leaves):
        return False
    if any(sum(side[leaf] for leaf in leaves) > _MOST_USES for side in (before, after)):
        return False
    picks = {
        leaf: [formulas.make("leaf", data=(leaf, use)) for use in range(after[leaf])]
        for leaf in leaves
    }
    wanted, point = _picking(ideal, picks, formulas), reals.Point(0)
    rules, concession = old.root.graph.catalogue.rules, checked.concession
    for candidate in _ways_to_pick(old, picks, before):
        if not point.tells_apart(candidate, wanted):
            domain = Domain(candidate, formulas, rules, (concession and concession.law) or "")
            if domain.extends_to(wanted) and domain.equals(wanted):
                return True
    return False


def _may_double(root: Formula, formulas: Formulas) -> bool:
    """Without cancelling, equal terms have equal leaves."""
    sums = [part.args for part in parts(root) if part.kind == "add"]
    sums += [
        (formulas.make("multiply", *part.args[:2]), part.args[2])
        for part in parts(root)
        if part.kind == "fma"
    ]
    return any(leaves_of(a) == leaves_of(b) for a, b in sums)


def _ways_to_pick(
    old: Region, picks: Mapping[Formula, Sequence[Formula]], counts: Mapping[Formula, int]
) -> Iterator[Formula]:
    leaves = [leaf for leaf in picks for _ in range(counts[leaf])]
    for way in itertools.islice(itertools.product(*(picks[e] for e in leaves)), _MOST_TRIED):
        if len(set(way)) == sum(map(len, picks.values())):
            given = {leaf: [each for each in way if each in picks[leaf]] for leaf in picks}
            yield _picking(old.formula, given, old.formulas)


def _picking(
    root: Formula, picks: Mapping[Formula, Sequence[Formula]], formulas: Formulas
) -> Formula:
    """With the uses of each leaf, from left to right, replaced by its picks."""
    pending = {leaf: iter(each) for leaf, each in picks.items()}
    holders = set(picks)
    for part in parts(root):
        if not holders.isdisjoint(part.args):
            holders.add(part)

    def rebuilt(part: Formula) -> Formula:
        if part in pending:
            return next(pending[part])
        if part not in holders:
            return part
        return formulas.make(part.kind, *map(rebuilt, part.args), data=part.data)

    return rebuilt(root)
