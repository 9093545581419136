"""Turns terms over floats into terms for compiled code, one primitive at a time.

Float and double get the host's own instructions, with none of the normal form that proofs need.
A real function is approximated by the C library and then rounded, and where its error could change
the result, the input is in *doubt*: someone else must evaluate it.
"""

from __future__ import annotations

from collections.abc import Mapping

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.numerics.formats import DOUBLE, FLOAT, Format, Rounding
from fpsem.solve.lowering.normalise import Normaliser
from fpsem.solve.sweep import host, library, tables
from fpsem.solve.sweep.expand import Abilities, expand, expanded
from fpsem.terms import floats
from fpsem.terms.logic import and_, any_of, equal, if_, not_, or_
from fpsem.terms.magnitudes import MAGNITUDE_PRIMITIVES
from fpsem.terms.rewrite import rebuild, substitute
from fpsem.terms.term import FALSE, Sort, Term, constant, intern, is_constant, postorder, variable

_ARITHMETIC = {
    "float_add": "add",
    "float_multiply": "multiply",
    "float_divide": "divide",
    "square_root": "square_root",
    "fused_multiply_add": "fused",
}
_TO_WHOLE = {
    Rounding.TOWARD_ZERO: "trunc",
    Rounding.NEAREST_EVEN: "roundeven",
    Rounding.UPWARD: "ceil",
    Rounding.DOWNWARD: "floor",
}
# In a wider format the library's error would leave most inputs in doubt.
MOST_PRECISION = 34
Call = tuple[str, tuple[Term, ...]]  # a real function and its operands


def _nearest() -> Term:
    return floats.rounding_mode(Rounding.NEAREST_EVEN)


def fits_double(format: Format) -> bool:
    return format.precision <= DOUBLE.precision and format.exponent_bits <= DOUBLE.exponent_bits


def can_approximate(term: Term) -> bool:
    """Of a real function, or its status."""
    if term.op != "real" or not library.has(term.data):
        return False
    return term.format.precision <= MOST_PRECISION and fits_double(term.format)


def table_size(term: Term) -> int:
    """The entries that a term's translation computes in advance, if any."""
    if not tables.is_real(term) or tables.index_bits(term) > tables.MAX_INDEX_BITS:
        return 0
    # Rounding up or down is in doubt wherever a function is flat, as cos is near zero.
    return (
        0 if can_approximate(term) and term.args[-1] is _nearest() else 1 << tables.index_bits(term)
    )


def to_whole(a: Term, mode: int) -> Term:
    if mode not in _TO_WHOLE:
        raise UndecidedError("the host cannot round ties away")
    return host.apply("whole", a, data=_TO_WHOLE[Rounding(mode)])


class Translation:
    def __init__(
        self,
        encodings: Mapping[Term, Term],
        abilities: Abilities,
        deadline: Deadline,
        supposed: tuple[Call, int] | None = None,
    ) -> None:
        """`encodings` gives each variable's bits, as a term for compiled code.

        `supposed` names a call, and which of its `_cases` to take for its true value.
        """
        if not (abilities.floats and abilities.fused):
            raise UndecidedError("this processor lacks the instructions")
        self.abilities, self.deadline = abilities, deadline
        self.doubt = FALSE
        self._supposed = supposed
        self._exact = dict(encodings)
        self._loose = dict(encodings)  # the same, but a NaN may be any NaN
        self._normaliser = Normaliser()

    def define(self, variable: Term, value: Term) -> None:
        self._exact[variable] = self._loose[variable] = self.bits(value)

    def bits(self, root: Term) -> Term:
        for term in postorder([root], self._exact):
            self.deadline.check()
            self._exact[term], self._loose[term] = self._translate(term)
        return self._exact[root]

    def double(self, term: Term) -> Term:
        """A float that fits a double, or a signed integer that does."""
        if isinstance(term.sort, int) and term.width <= DOUBLE.precision:
            term = floats.from_signed(term, DOUBLE, _nearest())
        if isinstance(term.sort, int) or not fits_double(term.sort):
            raise UndecidedError(f"a double cannot hold {term.width} bits")
        if term.sort is not DOUBLE:
            term = intern("convert", DOUBLE, (term, _nearest()))
        self.bits(term)
        return self._loose[term]

    def _translate(self, term: Term) -> tuple[Term, Term]:
        op, args = term.op, term.args
        if op == "constant":
            return constant(term.width, term.data), constant(term.width, term.data)
        if op in ("variable", "function"):
            raise UndecidedError("an unknown function cannot be swept")
        exact, loose = ([each[arg] for arg in args] for each in (self._exact, self._loose))
        if op == "if":
            return if_(*exact), if_(*loose)
        if op in ("to_bits", "from_bits"):
            return exact[0], exact[0]
        if tables.is_real(term):
            found = self._real(term)
        elif op in MAGNITUDE_PRIMITIVES:
            found = expand(intern(op, term.sort, tuple(exact), term.data), self.abilities)
        elif isinstance(term.sort, int) and all(isinstance(arg.sort, int) for arg in args):
            found = rebuild(term, tuple(exact))
        elif (direct := self._direct(term, loose)) is None:
            found = self._lowered(term, exact)
        elif op == "with_sign":
            return self._lowered(term, exact), direct
        elif isinstance(term.sort, int):
            found = direct
        else:
            return if_(
                host.is_nan(direct), constant(term.width, term.sort.default_nan), direct
            ), direct
        return found, found

    def _direct(self, term: Term, args: list[Term]) -> Term | None:
        op, first, last = term.op, term.args[0], term.args[-1]
        if first.sort not in (FLOAT, DOUBLE):
            return None
        if op in ("float_less", "float_equal"):
            return host.less(*args) if op == "float_less" else host.equal(*args)
        if op == "is_nan":
            return host.is_nan(*args)
        if op == "with_sign" and last is not_(floats.sign(first)):
            return host.negate(args[0])
        if op == "with_sign" and last is FALSE:
            return host.absolute(args[0])
        if op == "round_to_integral" and last.op == "constant" and last.data in _TO_WHOLE:
            return to_whole(args[0], last.data)
        if not is_constant(last, Rounding.NEAREST_EVEN):
            return None
        if op in _ARITHMETIC:
            return host.apply(_ARITHMETIC[op], *args[:-1])
        if op == "convert" and {first.sort, term.sort} == {FLOAT, DOUBLE}:
            name = "extend" if term.sort is DOUBLE else "truncate"
            return host.apply(name, args[0], width=term.width)
        return None

    def _lowered(self, term: Term, encodings: list[Term]) -> Term:
        operands: list[Term] = []
        replaced = {}
        for position, (arg, encoding) in enumerate(zip(term.args, encodings, strict=True)):
            if encoding.op == "constant":
                operands.append(constant(arg.sort, encoding.data))
                continue
            stand_in = variable(arg.width, f"operand {position}")
            replaced[stand_in] = encoding
            operands.append(_as_sort(stand_in, arg.sort))
        alone = floats.as_integer(rebuild(term, tuple(operands)))
        (lowered,) = expanded([self._normaliser.lower(alone)], self.abilities, self.deadline)
        return substitute(lowered, replaced)

    def _real(self, term: Term) -> Term:
        *operands, rounding = term.args
        if table_size(term):
            return self.bits(tables.tabulate(term, self.deadline))
        if not can_approximate(term):
            raise UndecidedError("a real function has too many values to tabulate")
        near = library.approximate(term.data, *map(self.double, operands))
        rounded = intern("convert", term.sort, (variable(DOUBLE, "near"), rounding))
        default_nan = constant(term.width, term.format.default_nan)
        if self._supposed and self._supposed[0] == _call_of(term) and _is_narrow(term):
            value = _cases(near)[self._supposed[1]]
            return if_(host.is_nan(near), default_nan, self._rounded(rounded, value))
        inner, outer = (
            self._rounded(rounded, host.multiply(near, host.double(1 + error)))
            for error in (-2 * library.ERROR, 2 * library.ERROR)
        )
        self.doubt = or_(self.doubt, not_(or_(equal(inner, outer), host.is_nan(near))))
        if rounding is not _nearest() or not _is_narrow(term):
            size = host.absolute(near)
            is_tiny = host.less(size, host.double(2.0**-1000))
            self.doubt = or_(self.doubt, or_(is_tiny, host.less(host.double(2.0**1000), size)))
        return if_(host.is_nan(near), default_nan, inner)

    def _rounded(self, conversion: Term, value: Term) -> Term:
        operands = [value, self._exact[conversion.args[1]]]
        return self._direct(conversion, operands) or self._lowered(conversion, operands)


def _call_of(term: Term) -> Call:
    return term.data, term.args[:-1]


def _is_narrow(term: Term) -> bool:
    """Whether all numbers beyond 2^±1000 that have one sign round alike."""
    return term.format.exponent_bits < DOUBLE.exponent_bits


def _cases(near: Term) -> tuple[Term, Term, Term]:
    """The true value rounds as one of these does, in every narrow format and every mode.

    A rounding changes only at numbers of `MOST_PRECISION + 1` bits, and at most one of those is
    within the library's error. The true value is short of it, on it or past it.
    """
    size, sign = host.absolute(near), and_(near, host.double(-0.0))
    short, past = (host.multiply(size, host.double(1 + way * 2 * library.ERROR)) for way in (-1, 1))
    spare = DOUBLE.precision - MOST_PRECISION - 1
    on = host.maximum(short, and_(past, constant(64, (1 << 64) - (1 << spare))))
    # A zero or an infinity from the library may be exact, or stand for a finite number.
    tiny, huge = host.double(2.0**-1000), host.double(2.0**1000)
    short, past = host.minimum(short, huge), host.maximum(past, tiny)
    return or_(short, sign), or_(on, sign), or_(past, sign)


def directed_call(formula: Term) -> Call | None:
    """One that is rounded up or down, and so is in doubt wherever the function is flat."""
    real = (term for term in postorder([formula]) if tables.is_real(term) and not table_size(term))
    return next((_call_of(term) for term in real if term.args[-1] is not _nearest()), None)


def may_hold(
    formula: Term,
    encodings: Mapping[Term, Term],
    abilities: Abilities,
    deadline: Deadline,
    by_cases: Call | None = None,
) -> Term:
    """A term for compiled code that is true wherever the formula is.

    The call `by_cases` raises no doubt. It is tried all ways, which takes thrice the work.
    """
    found = FALSE
    for supposed in [(by_cases, case) for case in range(3)] if by_cases else [None]:
        translation = Translation(encodings, abilities, deadline, supposed)
        found = any_of([found, translation.bits(formula), translation.doubt])
    return found


def _as_sort(encoding: Term, sort: Sort) -> Term:
    return encoding if isinstance(sort, int) else floats.from_bits(encoding, sort)
