"""Sums of products in a normal form that goes only as far as the permitted laws do.

Where a law is missing, the operand that it would open stays whole, as a *group*. Without any law
the form is the expression tree, up to the order of two operands and the place of a sign.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from fpsem.checker.strategies.licences.catalogue import Permit
from fpsem.errors import UndecidedError

# Atoms, by number, with their exponents. One atom may occur twice if no law joins the two.
Monomial = tuple[tuple[int, Fraction], ...]
Summand = tuple[Monomial, Fraction]
Form = tuple[Summand, ...]

UNIT = Fraction(1)
ONE: Form = (((), UNIT),)
ZERO: Form = (((), Fraction(0)),)
MOST_STEPS = 50_000
MOST_BITS = 1 << 16
_MOST_EXPANDED_POWER = 16
_MOST_DENOMINATORS = 12
_HIDING_NANS = ("cancel-sum", "cancel-product")  # so they are needed even in an exponent


class CutOffError(UndecidedError):
    """A size bound of the procedure was reached."""


class Polynomials:
    def __init__(self, permit: Permit) -> None:
        self.permit = permit
        self.atoms: list[tuple[Any, ...]] = []
        self.constants: set[int] = set()  # the atoms that mention no leaf
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._is_free = False
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise CutOffError(f"a normal form takes more than {MOST_STEPS} steps")

    def allows(self, law: str) -> bool:
        return (self._is_free and law not in _HIDING_NANS) or self.permit.allows(law)

    @contextmanager
    def freely(self) -> Iterator[None]:
        """For arithmetic that no instruction does, such as that on exponents."""
        before, self._is_free = self._is_free, True
        yield
        self._is_free = before

    def atom(self, *key: Any, is_constant: bool = False) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.atoms)
            if is_constant:
                self.constants.add(len(self.atoms))
            self.atoms.append(key)
        return self._numbers[key]

    def is_constant(self, form: Form) -> bool:
        return all(atom in self.constants for monomial, _ in form for atom, _ in monomial)

    def number(self, value: Fraction) -> Form:
        if value or self.allows("zero-sign"):
            return (((), value),)
        return single(self.atom("zero"))  # an atom, so that it has a sign

    def negate(self, a: Form) -> Form:
        if len(a) > 1 and not (self.is_constant(a) or self.allows("zero-sign")):
            a = self.group(a)
        return scaled(a, -UNIT)

    def group(self, a: Form) -> Form:
        """`a` as one atom, with as much of a coefficient outside as the laws allow."""
        a = doubled(a)
        lead = a[0][1]
        is_constant = self.is_constant(a)
        if len(a) > 1 and lead and abs(lead) != 1 and (is_constant or self.allows("distribute")):
            outside = lead
        elif lead < 0 and (len(a) == 1 or is_constant or self.allows("zero-sign")):
            outside = -UNIT
        else:
            outside = UNIT
        atom = self.atom("group", scaled(a, 1 / outside), is_constant=is_constant)
        return single(atom, coefficient=outside)

    def spread(self, a: Form) -> Form:
        """The terms of a sum, even of one that is subtracted."""
        if len(a) == 1 and abs(a[0][1]) == 1 and len(a[0][0]) == 1:
            ((atom, exponent),) = a[0][0]
            if exponent == 1 and self.is_sum(atom):
                return scaled(self.atoms[atom][1], a[0][1])
        return a

    def is_sum(self, atom: int) -> bool:
        return self.atoms[atom][0] == "group" and len(self.atoms[atom][1]) > 1

    def add(self, a: Form, b: Form) -> Form:
        terms = self.spread(a) + self.spread(b)
        if len(terms) > 2 and not (self.is_constant(terms) or self.allows("regroup-sum")):
            terms = tuple(side[0] if len(side) == 1 else self.group(side)[0] for side in (a, b))
        return self.collect(terms)

    def collect(self, terms: Iterable[Summand]) -> Form:
        merged: list[Summand] = []
        for term in sorted(terms):
            self.spend(1)
            if merged and merged[-1][0] == term[0] and self._holds(term, "collect"):
                term = (term[0], merged.pop()[1] + term[1])
            merged.append(term)
        law = "cancel-term" if any(coefficient for _, coefficient in merged) else "cancel-sum"
        kept = [term for term in merged if term[1] or not self._holds(term, law)]
        if len(kept) < len(merged) and (zero := self.number(Fraction(0))) != ZERO:
            kept += zero
        zero_atom = self._numbers.get(("zero",))
        if zero_atom is not None and len(kept) > 1:
            # Adding -0 changes nothing, and nor does +0 beside another number.
            idle = {*single(zero_atom, coefficient=-UNIT)}
            if any(not monomial for monomial, _ in kept):
                idle.update(single(zero_atom))
            kept = [term for term in kept if term not in idle] or kept[:1]
        return tuple(sorted(kept)) or ZERO

    def _holds(self, term: Summand, law: str) -> bool:
        return self.is_constant((term,)) or self.allows(law)

    def multiply(self, a: Form, b: Form) -> Form:
        if unit := next((pair for pair in ((a, b), (b, a)) if is_unit(pair[0])), None):
            return unit[1] if unit[0] == ONE else self.negate(unit[1])
        a, b = self._factor(a), self._factor(b)
        self.spend(len(a) * len(b))
        terms = [self.times(x, y) for x in a for y in b]
        return self.collect(terms) if len(terms) > 1 or not terms[0][1] else (terms[0],)

    def _factor(self, a: Form) -> Form:
        if self.is_constant(a):
            return a
        if len(a) > 1 and self.allows("distribute"):
            return a
        a = doubled(a)
        if len(a) > 1:
            return self.group(a)
        monomial, coefficient = a[0]
        is_simple = abs(coefficient) == 1 and len(monomial) == 1 and abs(monomial[0][1]) == 1
        return a if is_simple or self.allows("regroup-product") else self.group(a)

    def times(self, a: Summand, b: Summand) -> Summand:
        return self.summand(a[0] + b[0], a[1] * b[1])

    def summand(self, factors: Iterable[tuple[int, Fraction]], coefficient: Fraction) -> Summand:
        merged: list[tuple[int, Fraction]] = []
        for atom, exponent in sorted(self._without_needless_magnitudes(list(factors))):
            while merged and merged[-1][0] == atom and self._joins(atom, merged[-1][1], exponent):
                exponent += merged.pop()[1]
            merged.append((atom, exponent))
        kept = []
        for atom, exponent in merged:
            if self.atoms[atom][0] == "number":
                whole, exponent = exponent // 1, exponent % 1
                coefficient *= exact_power(self.atoms[atom][1], whole)
            if exponent:
                kept.append((atom, exponent))
        if (
            max(coefficient.numerator.bit_length(), coefficient.denominator.bit_length())
            > MOST_BITS
        ):
            raise CutOffError(f"a constant has more than {MOST_BITS} bits")
        if any(self.atoms[atom][0] == "abs" and exponent % 2 == 0 for atom, exponent in kept):
            return self.summand(kept, coefficient)
        return tuple(kept), coefficient

    def _joins(self, atom: int, a: Fraction, b: Fraction) -> bool:
        if atom in self.constants:
            return True
        if a < 0 < b and not self.allows("cancel-product"):
            return False
        loses_root = is_root(a) and not is_root(a + b) and self.atoms[atom][0] != "power"
        return not loses_root or self.is_positive(atom) or self.allows("square-of-root")

    def _without_needless_magnitudes(
        self, factors: list[tuple[int, Fraction]]
    ) -> Iterator[tuple[int, Fraction]]:
        """|x| is x in an even power, and beside a root of x."""
        for atom, exponent in factors:
            if self.atoms[atom][0] == "abs" and exponent.denominator == 1:
                inner = self.atoms[atom][1]
                if exponent % 2 == 0 or any(x == inner and is_root(e) for x, e in factors):
                    atom = inner
                elif abs(exponent) > 1:
                    odd = exponent / abs(exponent)
                    yield inner, exponent - odd
                    exponent = odd
            yield atom, exponent

    def is_positive(self, atom: int) -> bool:
        """Whether an atom is never negative."""
        kind, *rest = self.atoms[atom]
        return kind in ("abs", "number", "e") or (kind == "power" and self.is_positive(rest[0]))

    def divide(self, a: Form, b: Form) -> Form:
        b = doubled(b)
        if is_unit(b):
            return self.multiply(a, b)
        if (self.is_constant(a) and self.is_constant(b)) or self.allows("regroup-quotient"):
            if len(a) > 1 and a in (b, scaled(b, -UNIT)):
                a = self.group(a)  # so that it cancels whole
            return self.expanded(self.multiply(a, self.invert(b)))
        if self.allows("reciprocal"):
            return self.multiply(a, self.invert(b if _is_quotient(b) else self.group(b)))
        a, b = (side if _is_atomic(side) else self.group(side) for side in (a, b))
        sign = UNIT if (a[0][1] < 0) == (b[0][1] < 0) else -UNIT
        sizes = [(side[0][0], abs(side[0][1])) for side in (a, b)]
        return single(self.atom("quotient", *sizes), coefficient=sign)

    def invert(self, a: Form) -> Form:
        ((monomial, coefficient),) = a if len(a) == 1 and a[0][1] else self.group(a)
        if not coefficient:
            raise CutOffError("a divisor is zero")
        return (self.summand([(atom, -power) for atom, power in monomial], 1 / coefficient),)

    def expanded(self, a: Form) -> Form:
        """Multiply out the sums that have become factors."""
        for index, (monomial, coefficient) in enumerate(a):
            for place, (atom, exponent) in enumerate(monomial):
                is_small = exponent.denominator == 1 and 0 < exponent <= _MOST_EXPANDED_POWER
                if is_small and self.is_sum(atom) and self.allows("distribute"):
                    rest: Form = ((monomial[:place] + monomial[place + 1 :], coefficient),)
                    for _ in range(int(exponent)):
                        rest = self.multiply(rest, self.atoms[atom][1])
                    return self.expanded(self.collect(a[:index] + rest + a[index + 1 :]))
        return a

    def are_equal(self, a: Form, b: Form) -> bool:
        """As rational functions: a sum in a denominator is multiplied away on both sides."""
        for _ in range(_MOST_DENOMINATORS):
            if doubled(a) == doubled(b):
                return True
            divisors = [
                (atom, -exponent)
                for monomial, _ in a + b
                for atom, exponent in monomial
                if exponent <= -1 and self.is_sum(atom)
            ]
            if not divisors or not self.allows("distribute"):
                return False
            atom, exponent = max(divisors)
            factor = single(atom, Fraction(exponent // 1))[0]
            if not self._joins(atom, -UNIT, UNIT):
                return False
            a, b = (
                self.expanded(self.collect(self.times(term, factor) for term in side))
                for side in (a, b)
            )
        raise CutOffError(f"there are more than {_MOST_DENOMINATORS} denominators")


def single(atom: int, exponent: Fraction = UNIT, coefficient: Fraction = UNIT) -> Form:
    return ((((atom, exponent),), coefficient),)


def scaled(a: Form, factor: Fraction) -> Form:
    return a if factor == 1 else tuple(sorted((monomial, c * factor) for monomial, c in a))


def doubled(a: Form) -> Form:
    """x + x is 2x exactly, so it needs no law."""
    return ((a[0][0], 2 * a[0][1]),) if len(a) == 2 and a[0] == a[1] else a


def is_unit(a: Form) -> bool:
    return len(a) == 1 and not a[0][0] and abs(a[0][1]) == 1


def is_root(exponent: Fraction) -> bool:
    """Whether a negative base has no such power."""
    return exponent.denominator % 2 == 0


def exact_power(base: Fraction, count: int) -> Fraction:
    size = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if size * abs(count) > MOST_BITS or (not base and count < 0):
        raise CutOffError(f"a constant has more than {MOST_BITS} bits")
    return base**count


def _is_atomic(a: Form) -> bool:
    monomial, coefficient = a[0]
    return len(a) == 1 and (not monomial or (abs(coefficient) == 1 and len(monomial) == 1))


def _is_quotient(a: Form) -> bool:
    """Whether turning `a` over regroups no product."""
    monomial, coefficient = a[0]
    is_float = coefficient.denominator.bit_count() == 1
    has_divisor = not is_float or any(exponent < 0 for _, exponent in monomial)
    return len(a) == 1 and (has_divisor or _is_atomic(a))
