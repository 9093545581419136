"""Shows that values of the source allow values of the target, within one case of the indices.

A source node's *partner* is a node of the target whose value it has, unless it is poison or the
source is undefined. Since an op gives a better result for a better operand, a window may take the
two as one.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fpsem.checker.proofs import Proof
from fpsem.checker.strategies.indexed.guesses import Guesses, like_places
from fpsem.checker.strategies.indexed.ownership import Owned, identity_of
from fpsem.checker.strategies.indexed.regrouping import Laws, tree_at
from fpsem.checker.strategies.indexed.tiles import Tile, likely_tilings, outer_axis
from fpsem.checker.strategies.indexed.windows import Half, Windows
from fpsem.errors import UndecidedError
from fpsem.ir.program import POISON
from fpsem.ir.types import IntType, Scalar
from fpsem.semantics.tensors.nodes import (
    Element,
    Fold,
    Literal,
    Node,
    Number,
    Part,
    Place,
    Position,
    Step,
    Total,
    Unmodelled,
    Whole,
    cone,
)
from fpsem.semantics.tensors.run import Run
from fpsem.terms import indices
from fpsem.terms.indices import Integer
from fpsem.terms.logic import not_
from fpsem.terms.term import Term

_MOST_IN_TILE = 64  # steps, for them to be written out
_WORTH_REGROUPING = 4  # joins; with fewer, a window will do


class UnmatchedError(UndecidedError):
    """A value of the source was not shown to allow the target's."""


class Claims:
    def __init__(self, source: Run, target: Run, windows: Windows, guesses: Guesses) -> None:
        self.source, self.target, self.windows, self.guesses = source, target, windows, guesses
        self.paths, self.scalars = source.paths, source.scalars
        self.partners: dict[Node, Node] = {}
        self.owned: list[Owned] = []
        self.proofs: list[Proof] = []
        self.suspects: list[Term] = []  # where two folds were not matched, for a counterexample
        self.folds = 0  # that have been matched

    @contextlib.contextmanager
    def locally(self) -> Iterator[None]:
        """For a case, outside which its partners mean nothing. If it fails, it leaves no trace."""
        partners, marks = dict(self.partners), (len(self.owned), len(self.proofs))
        try:
            yield
        except UndecidedError:
            del self.owned[marks[0] :], self.proofs[marks[1] :]
            raise
        finally:
            self.partners = partners

    def _works(self, attempt: Callable[[], object]) -> bool:
        try:
            with self.locally():
                attempt()
                partners = self.partners
        except UndecidedError as error:
            self.paths.solver.deadline.check()
            self.suspects += [self.paths.stopped[error]] if error in self.paths.stopped else []
            return False
        self.partners = partners
        return True

    def show(
        self,
        ours: Sequence[Node],
        theirs: Sequence[Node],
        risks: tuple[Sequence[Node], Sequence[Node]] = ((), ()),
    ) -> None:
        """Also that if one of the target's `risks` is undefined, one of the source's can be."""
        if [each.type for each in ours] != [each.type for each in theirs]:
            raise UnmatchedError("the values have different types")
        pairs = [
            (a, b)
            for a, b in zip(ours, theirs, strict=True)
            if not (self._is_shown(a, b) or self._works(partial(self._regroup, a, b)))
        ]
        if not pairs and set(risks[1]) <= set(risks[0]):
            return
        roots = [a for a, _ in pairs], [b for _, b in pairs]

        def by(is_fine: bool) -> None:
            self._pair_below([*roots[0], *risks[0]], [*roots[1], *risks[1]], dict(pairs), is_fine)
            left = [(a, b) for a, b in pairs if not self._is_shown(a, b)]
            excused = {self.partners.get(each, each) for each in risks[0] if self._is_alike(each)}
            open_risks = [each for each in risks[1] if each not in excused]
            if is_fine and not open_risks:
                for a, b in left:
                    self._claim([a], [b], is_needed=True)
            elif left or open_risks:
                also = risks if open_risks else ((), ())
                self._claim([a for a, _ in left], [b for _, b in left], True, also, is_fine)

        # Small windows are quick, but what is cut off below them may matter.
        if not self._works(lambda: by(is_fine=True)):
            by(is_fine=False)

    def _regroup(self, ours: Node, theirs: Node) -> None:
        first, second = tree_at(ours, self.partners), tree_at(theirs)
        if not (first and second and min(len(first.joins), len(second.joins)) >= _WORTH_REGROUPING):
            raise UnmatchedError("they are no trees of one op")
        laws = Laws(first.root, second.root, self.scalars, self.windows)
        if not laws.permit_any_order():
            raise UnmatchedError("the order matters")
        self._pair_below(first.leaves, second.leaves, {}, is_fine=True)
        leaves = [self.partners.get(each, each) for each in first.leaves]
        if not (all(each.is_described for each in leaves) and laws.bridge(leaves, second.leaves)):
            raise UnmatchedError("the trees have different leaves")
        self.proofs += laws.proofs
        self._own([join.place for join in first.joins if join.place], [ours, theirs])
        self.partners.setdefault(ours, theirs)

    def _is_shown(self, ours: Node, theirs: Node) -> bool:
        is_poison = isinstance(ours, Literal) and ours.constant.lanes == (POISON,)
        is_same = self.partners.get(ours, ours) is theirs and not isinstance(theirs, Unmodelled)
        return is_poison or (is_same and (ours in self.partners or ours.is_described))

    def _is_alike(self, node: Node) -> bool:
        return node not in self.partners or self._is_same_step(node, self.partners[node])

    def _is_same_step(self, ours: Node, theirs: Node) -> bool:
        if isinstance(ours, Step) and isinstance(theirs, Step):
            is_same = ours.template.operation == theirs.template.operation
        else:
            is_same = (
                isinstance(ours, Part) and isinstance(theirs, Part) and ours.lane == theirs.lane
            )
        operands = [self.partners.get(each, each) for each in ours.operands]
        return (
            is_same
            and operands == list(theirs.operands)
            and all(each in self.partners or each.is_described for each in ours.operands)
        )

    def _pair_below(
        self, ours: list[Node], theirs: list[Node], roots: dict[Node, Node], is_fine: bool
    ) -> None:
        """Unless it `is_fine`, only what a window cannot hold, or what elements may share."""
        others = cone(theirs)
        shared, nodes = set(others), cone(ours, self.partners)
        varying = {node: _local_atoms(node) for node in nodes}
        hints = like_places(roots)
        every = set().union(*varying.values())
        for node in nodes:
            if node in self.partners or node in shared:
                continue
            used = set(self.partners.values())
            ranked = sorted(others, key=lambda x: (x is not hints.get(node), x in used))
            among = [roots[node]] if node in roots else ranked
            if isinstance(node, Total):
                totals = [
                    x for x in [*among, *ranked] if isinstance(x, Total) and x.type == node.type
                ]
                any(self._match_totals(node, each) for each in dict.fromkeys(totals))
            elif isinstance(node, Element):
                self._match_element(node, among)
            elif isinstance(node, Number):
                self._match_number(node, among)
            elif isinstance(node, Step | Part) and (
                is_fine or (getattr(node, "place", None) and varying[node] != every)
            ):
                same = [each for each in among if self._is_same_step(node, each)]
                if not same and (node in roots or not isinstance(node.type, Scalar)):
                    continue
                for each in same[:1] or self.guesses.like(node, self.partners, among):
                    if self._works(partial(self._claim, [node], [each], is_needed=False)):
                        break

    def _match_element(self, node: Element, among: Sequence[Node]) -> None:
        """It may have been read before the case came to say that two positions are equal."""
        for each in among:
            if not isinstance(each, Element) or each.argument != node.argument:
                continue
            if self.paths.implies(indices.all_equal(node.position, each.position)):
                self.partners[node] = each
                return

    def _match_number(self, node: Number, among: Sequence[Node]) -> None:
        for each in among:
            if each.type != node.type or not isinstance(each, Number):
                continue
            if self.paths.implies(indices.equal(node.value, each.value)):
                self.partners[node] = each
                return

    def _claim(
        self,
        ours: Sequence[Node],
        theirs: Sequence[Node],
        is_needed: bool,
        risks: tuple[Sequence[Node], Sequence[Node]] = ((), ()),
        is_fine: bool = True,
    ) -> None:
        if len(ours) == 1 and not risks[1] and self._is_same_step(ours[0], theirs[0]):
            inside: Sequence[Node] = ours
        else:
            source, target = self._window(ours, theirs, risks, is_fine)
            proof = self.windows.proof(source, target, is_needed)
            if proof is None:
                raise UnmatchedError(_unmatched([*theirs, *risks[1]], bool(risks[1])))
            self.proofs.append(proof)
            inside = [node for node in source.nodes() if node not in source.inputs]
        places = [node.place for node in inside if isinstance(node, Step) and node.place]
        self._own(places, [*ours, *theirs, *risks[0], *risks[1]])
        for a, b in zip(ours, theirs, strict=True):
            self.partners.setdefault(a, b)

    def _own(self, places: Sequence[Place], nodes: Sequence[Node], *more: Place) -> None:
        claim = identity_of(nodes, [*places, *more]) if places else None
        for number, place in enumerate(places):
            assert claim
            own = claim._replace(form=(number, claim.form))
            self.owned.append(Owned(place, self.paths.condition, own))

    def _window(
        self,
        ours: Sequence[Node],
        theirs: Sequence[Node],
        risks: tuple[Sequence[Node], Sequence[Node]],
        is_fine: bool,
    ) -> tuple[Half, Half]:
        """Where the source has no partner for a leaf, the leaf stands for itself."""
        roots = [*theirs, *risks[1]]
        common = set(cone(roots)).difference(*risks) if is_fine else set()
        cuts = {node: node for node in common if isinstance(node, Step | Part)} | self.partners
        for node in risks[0]:
            if not (isinstance(node, Step) and node.place):
                cuts.pop(node, None)
        inputs = {
            node: self._settled(cuts.get(node, node))
            for node in cone([*ours, *risks[0]], cuts)
            if node in cuts or _is_leaf(node)
        }
        # A risk of the target has to be executed, so it cannot be an input.
        ends = {cuts[node] for node in inputs if node in cuts}.difference(risks[1])
        given = {
            node: self._settled(node)
            for node in cone(roots, ends)
            if node in ends or _is_leaf(node)
        }
        if not all(node in self.partners or node.is_described for node in inputs):
            raise UnmatchedError("the result depends on a value that the spec does not describe")
        return Half(inputs, ours, risks[0]), Half(given, theirs, risks[1])

    def _settled(self, node: Node) -> Node:
        """An index may have only one value in this case."""
        if isinstance(node, Number) and isinstance(node.type, IntType):
            value = self.paths.point.of(node.value)
            if self.paths.implies(indices.equal(node.value, value)):
                return self.scalars.number(node.type, value)
        return node

    def _match_totals(self, ours: Total, theirs: Total) -> bool:
        """Each total of a fold may need the others, or be all that is left of them."""
        first, second = ours.fold, theirs.fold
        counts = [indices.product(each.extents) for each in (first, second)]
        if sum(isinstance(each, int) for each in counts) == 1:  # as when one has been padded
            self.paths.decide(indices.equal(*counts))
        options = [[(ours.number, theirs.number)]]
        is_alike = [x.type for x in first.starts] == [x.type for x in second.starts]
        if is_alike and len(first.starts) > 1 and ours.number == theirs.number:
            options.insert(0, [(n, n) for n in range(len(first.starts))])
        return any(
            self._works(partial(match, first, second, pairs))
            for match in (self._match_folds, self._match_tiled)
            for pairs in options
        )

    def _match_tiled(self, ours: Fold, theirs: Fold, pairs: list[tuple[int, int]]) -> None:
        """One step of either side takes a tile of the other's."""
        folds = ours, theirs
        for side in (
            (0, 1) if theirs.order == "sequence" and ours.extents and theirs.extents else ()
        ):
            extent = folds[side].extents[outer_axis(folds[side])]
            for tiling in likely_tilings(extent, folds[1 - side], [x[1 - side] for x in pairs]):
                if self._works(partial(self._match_tiling, side, folds[side], tiling, pairs)):
                    if ours.order != "sequence":
                        self._own([ours.place], [], theirs.place)
                    for a, b in pairs:
                        self.partners.setdefault(ours.totals[a], theirs.totals[b])
                    self.folds += 1
                    return
        raise UnmatchedError("the folds have different ranges")

    def _match_tiling(
        self,
        side: int,
        whole: Fold,
        tiling: list[tuple[Fold, Integer]],
        pairs: list[tuple[int, int]],
    ) -> None:
        """`side` is 0 if `whole` is the source's. The tiles lie end to end, and cover it."""

        def paired(cut: Sequence[Node], tiled: Sequence[Node]) -> tuple[list[Node], list[Node]]:
            ours, theirs = (tiled, cut) if side else (cut, tiled)
            return [ours[a] for a, _ in pairs], [theirs[b] for _, b in pairs]

        def at(fold: Fold, size: Integer, offset: Integer, position: list[Integer]) -> None:
            is_first = peels and fold is tiling[0][0] and self._is_first(position)
            tile = Tile(self.scalars, whole, offset + position[0] * size, size, is_first)
            with self.locally(), self.source.aside(), self.target.aside():
                before = fold.starts if is_first else fold.any_totals(tuple(position), "total")
                if not is_first:
                    self.partners |= zip(*paired(tile.starts, before), strict=True)
                after = fold.step(tuple(position), before)
                totals: Sequence[Node] = tile.totals
                most = indices.bounds(indices.product(tile.extents))[1]
                if most <= _MOST_IN_TILE and not any(isinstance(x, Total) for x in after):
                    totals = tile.starts
                    for inner in itertools.product(*(range(self._fixed(x)) for x in tile.extents)):
                        totals = tile.step(inner, totals)
                self.show(*paired(totals, after))

        ends = list(itertools.accumulate(fold.extents[0] * size for fold, size in tiling))
        needs = [indices.at_most(whole.extents[outer_axis(whole)], ends[-1])]
        needs += [indices.at_most(0, x) for fold, size in tiling for x in (*fold.extents, size - 1)]
        if not all(map(self.paths.implies, needs)):
            raise UnmatchedError("the folds have different ranges")
        peels = self._must_peel(*paired(whole.starts, tiling[0][0].starts), tiling[0][0])
        for (fold, size), offset in zip(tiling, [0, *ends], strict=False):
            self.paths.each_position(fold.extents, partial(at, fold, size, offset))

    def _fixed(self, count: Integer) -> int:
        value = self.paths.point.of(count)
        self.paths.decide(indices.equal(count, value))
        return value

    def _match_folds(self, ours: Fold, theirs: Fold, pairs: list[tuple[int, int]]) -> None:
        """By induction on the steps. The target may take them in several folds, in turn."""
        stretches = self._stretches(ours, theirs, [b for _, b in pairs])
        if theirs.order != "sequence":
            if len(stretches) > 1 or _order(theirs) != _order(ours):
                raise UnmatchedError("the target's fold has orders that the source's has not")
            if len(pairs) != len(ours.starts) or len(pairs) != len(theirs.starts):
                raise UnmatchedError("the folds have different totals")
        starts = [ours.starts[a] for a, _ in pairs], [stretches[0].starts[b] for _, b in pairs]
        peels = self._must_peel(*starts, stretches[0])
        offset: Integer = 0
        for stretch in stretches:
            self._match_steps(ours, stretch, offset, len(stretches) == 1, pairs, peels)
            peels = False
            offset = offset + indices.product(stretch.extents)
        if theirs.order == "tree":  # whose joins are not numbered by the items
            self.paths.each_position(
                [(1 << 63) - 1], lambda at: self._match_joins(ours, theirs, (*at,))
            )
        if ours.order != "sequence":
            self._own([ours.place], [], theirs.place)
        for a, b in pairs:
            self.partners.setdefault(ours.totals[a], theirs.totals[b])
        self.folds += 1

    def _must_peel(self, ours: list[Node], theirs: list[Node], first: Fold) -> bool:
        """Whether the induction has to begin after the first step, which may ignore the starts."""
        if self._works(partial(self.show, ours, theirs)):
            return False
        has_step = indices.within([0] * len(first.extents), first.extents)
        if first.order != "sequence" or not self.paths.implies(has_step):
            raise UnmatchedError("the folds have different starts")
        return True

    def _is_first(self, position: Sequence[Integer]) -> bool:
        return self.paths.decide(indices.all_equal(position, [0] * len(position)))

    def _stretches(self, ours: Fold, theirs: Fold, numbers: list[int]) -> list[Fold]:
        found, wanted = [theirs], indices.product(ours.extents)
        while not self.paths.implies(
            same := indices.equal(wanted, sum(indices.product(each.extents) for each in found))
        ):
            start = found[0].starts[numbers[0]]
            earlier = start.fold if isinstance(start, Total) else None
            if (
                earlier is None
                or earlier.order != "sequence"
                or not all(
                    n < len(earlier.totals) and found[0].starts[n] is earlier.totals[n]
                    for n in numbers
                )
            ):
                self.suspects.append(not_(same))
                raise UnmatchedError("the folds have different ranges")
            found.insert(0, earlier)
        return found

    def _match_steps(
        self,
        ours: Fold,
        theirs: Fold,
        offset: Integer,
        is_all: bool,
        pairs: list[tuple[int, int]],
        peels: bool,
    ) -> None:
        def at(first: Position, second: Position) -> None:
            with self.locally(), self.source.aside(), self.target.aside():
                if theirs.order != "sequence":
                    return self.show(ours.items(first), theirs.items(second))
                before: Sequence[Sequence[Node]] = ours.starts, theirs.starts
                if not (peels and self._is_first(second)):
                    before = ours.any_totals(first, "total"), theirs.any_totals(second, "total")
                    self.partners |= {before[0][a]: before[1][b] for a, b in pairs}
                after = ours.step(first, before[0]), theirs.step(second, before[1])
                return self.show([after[0][a] for a, _ in pairs], [after[1][b] for _, b in pairs])

        if is_all and len(ours.extents) > len(theirs.extents):
            self.paths.each_position(
                ours.extents, lambda k: at((*k,), self.moved((*k,), ours.extents, theirs.extents))
            )
        else:
            start = None if is_all else offset
            self.paths.each_position(
                theirs.extents,
                lambda k: at(self.moved((*k,), theirs.extents, ours.extents, start), (*k,)),
            )

    def _match_joins(self, ours: Fold, theirs: Fold, join: Position) -> None:
        with self.locally(), self.source.aside(), self.target.aside():
            results = []
            sides = [[x.any_totals(join, y) for y in ("left", "right")] for x in (ours, theirs)]
            for first, second in zip(*sides, strict=True):
                self.partners |= zip(first, second, strict=True)
            for fold, (left, right) in zip((ours, theirs), sides, strict=True):
                results.append(fold.combine(join, left, right))
            self.show(*results)  # type: ignore[arg-type]

    def moved(
        self, position: Position, old: Position, new: Position, offset: Integer | None = None
    ) -> Position:
        """The position under other extents that is as far along, or `offset` further."""
        kept = [[n for n, size in enumerate(sizes) if size != 1] for sizes in (old, new)]
        sizes = [old[n] for n in kept[0]], [new[n] for n in kept[1]]
        is_alike = offset is None and len(sizes[0]) == len(sizes[1])
        if is_alike and self.paths.implies(indices.all_equal(*sizes)):
            found = {to: position[n] for n, to in zip(*kept, strict=True)}
            return tuple(found.get(axis, 0) for axis in range(len(new)))
        return tuple(indices.unflattened(indices.flattened(position, old) + (offset or 0), new))


def _order(fold: Fold) -> object:
    return fold.order.key if isinstance(fold.order, Whole) else fold.order


def _is_leaf(node: Node) -> bool:
    return not isinstance(node, Step | Part | Literal)


def _local_atoms(node: Node) -> set[object]:
    place = node.place if isinstance(node, Step) else None
    point = place.point if place else ()
    return {atom for index in point for atom in indices.atoms_in(index) if atom.is_local}


def _unmatched(theirs: Sequence[Node], is_risk: bool) -> str:
    step = next((each for each in reversed(theirs) if isinstance(each, Step)), None)
    subject = f"line {step.instruction.location.line} of the target" if step else "the target"
    if is_risk:
        return f"{subject} may have undefined behaviour"
    return f"an element that {subject} gives was not shown to be one that the source allows"
