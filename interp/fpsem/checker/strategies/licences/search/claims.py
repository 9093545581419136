"""Finds the claim for one piece of a rewrite, with as few licences as will do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fpsem.checker.strategies.licences.catalogue import Permit
from fpsem.checker.strategies.licences.checking import claims, reals
from fpsem.checker.strategies.licences.checking.claims import Readings
from fpsem.checker.strategies.licences.checking.constants import coefficients_of
from fpsem.checker.strategies.licences.checking.domains import Domain
from fpsem.checker.strategies.licences.checking.formulas import Formula
from fpsem.checker.strategies.licences.checking.regions import Piece, format_of
from fpsem.checker.strategies.licences.checking.steps import Claim, RefusedError
from fpsem.checker.strategies.licences.search.constants import Constants
from fpsem.records import NamedTuple
from fpsem.spec.expression import Tree
from fpsem.spec.model import Licence

_POINTS = 3
_MOST_READINGS = 6


class Found(NamedTuple):
    licences: dict[Licence, list[object]]  # with the formulas at which each was applied
    readings: Readings

    @property
    def claim(self) -> Claim:
        constants = tuple((number.data, _tree(meant)) for number, meant in self.readings.items())
        return Claim(tuple(licence.name for licence in self.licences), constants)


def _tree(formula: Formula) -> Tree:
    return [
        formula.kind,
        *([formula.data] if formula.kind == "number" else map(_tree, formula.args)),
    ]


class ClaimFinder:
    def __init__(self) -> None:
        self.points = [reals.Point(number) for number in range(_POINTS)]
        self.objection = ""  # the checker's last, to regions that are equal
        # The pairs of formulas that are close, but for which no reading of the constants was found.
        self.unexplained: dict[tuple[Formula, Formula], bool] = {}  # whether all were tried
        self._readings: dict[
            tuple[Formula, Formula], tuple[list[Readings], Iterator[Readings]]
        ] = {}

    def find(
        self, piece: Piece, licences: Sequence[Licence], last_resort: Sequence[Licence] = ()
    ) -> Found | None:
        """The licences in `last_resort` are the first that it tries to do without."""
        old, new = piece
        if not new.leaves <= old.leaves:
            return None
        if claims.folds(piece, permit := Permit(licences)):
            return Found(permit.used, {})
        called_for = list(claims.laws_called_for(piece))
        if not all(law in permit.laws for law in called_for):
            return None
        for readings in self._ways_to_read(piece):
            laws = [*called_for, *claims.laws_of_readings(piece, readings)]
            ideal = old.formulas.replace(new.formula, readings)
            if not all(law in permit.laws for law in laws):
                continue
            required = [permit.laws[law] for law in laws]
            used = _fewest(piece, ideal, licences, required, last_resort)
            if used is None:
                continue
            try:
                claims.check_claim(piece, list(used), readings)
            except RefusedError as error:
                self.objection = error.message
            else:
                return Found(used, readings)
        return None

    def _shared_bits(self, old: Formula, new: Formula) -> int:
        worst = reals.WIDE.precision
        for point in self.points:
            before, after = point.value(old), point.value(new)
            if all(reals.is_finite(reals.WIDE, each.bits) for each in (before, after)):
                worst = min(worst, reals.shared_bits(before, after))
                if worst < reals.TRUSTED_BITS:
                    break
        return worst

    def _ways_to_read(self, piece: Piece) -> Iterator[Readings]:
        key = piece.old.formula, piece.new.formula
        if key not in self._readings:
            self._readings[key] = [], self._search(piece)
        found, more = self._readings[key]
        yield from list(found)
        while len(found) < _MOST_READINGS and (readings := next(more, None)) is not None:
            found.append(readings)
            yield readings

    def _search(self, piece: Piece) -> Iterator[Readings]:
        """Readings of the new constants under which the regions are equal over the reals."""
        old, new = piece
        format = format_of(new.root)
        numbers = [part for part in new.parts if part.kind == "number" and part.data]
        shared = self._shared_bits(old.formula, new.formula)
        is_tiny = any(format.is_subnormal(reals.round_fraction(format, n.data)) for n in numbers)
        if shared >= reals.TRUSTED_BITS:
            yield {}
        if not numbers or (shared < format.precision * 2 // 3 and not is_tiny):
            return
        domain = Domain(old.formula, old.formulas, old.root.graph.catalogue.rules)
        coefficients = coefficients_of(domain)
        are_plain = all(number.data in coefficients for number in numbers)
        if shared >= reals.TRUSTED_BITS and are_plain and domain.equals(new.formula):
            return
        constants = Constants(old.formula, new.formula, format, old.formulas, coefficients)
        is_explained = shared >= reals.TRUSTED_BITS
        for readings in constants.readings():
            ideal = old.formulas.replace(new.formula, readings)
            if self._shared_bits(old.formula, ideal) >= reals.TRUSTED_BITS:
                is_explained = True
                yield readings
        if not is_explained:
            self.unexplained[old.formula, new.formula] = constants.is_exhausted


def _fewest(
    piece: Piece,
    new: Formula,
    licences: Sequence[Licence],
    required: Sequence[Licence],
    last_resort: Sequence[Licence],
) -> dict[Licence, list[object]] | None:
    if not claims.follows(piece.old.formula, new, found := Permit(licences), piece.old):
        return None
    tried = set(required)
    while untried := [licence for licence in found.used if licence not in tried]:
        licence = next((each for each in last_resort if each in untried), untried[-1])
        tried.add(licence)
        spare = set(found.licences).difference(last_resort) if last_resort else ()
        fewer = Permit(
            other
            for other in found.licences
            if other is not licence and (other in found.used or other in spare or other in required)
        )
        if claims.follows(piece.old.formula, new, fewer, piece.old):
            found = fewer
    return found.used | {licence: found.used.get(licence, []) for licence in required}
