"""Leaves only the choices that can move a number, and makes each of them few bits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fpsem.numerics.formats import Format
from fpsem.studies.accuracy.domains import encoding_term, ordinal_term
from fpsem.terms import bits, floats
from fpsem.terms.logic import and_, any_of, if_, not_, or_
from fpsem.terms.primitives import OPERATIONS
from fpsem.terms.rewrite import rebuild, substitute_all
from fpsem.terms.term import FALSE, Term, constant, fresh_variable, postorder, variables_of

Builder = Callable[[Term, tuple[Term, ...]], Term]
_COMPARISONS = ("float_less", "float_equal")
_BLIND_TO_SIGNS = (
    *_COMPARISONS,
    *("is_nan", "is_infinite", "is_zero", "is_subnormal", "to_signed", "to_unsigned", "exponent"),
)
# The real functions whose size or sign can turn on the sign of a zero.
_SEE_ZEROS = ("atan2", "pow", "pown", "rsqrt", "tgamma")


class _Views(NamedTuple):
    number: Term  # equal but for the bits of a NaN and the sign of a zero
    signed: Term  # equal but for the bits of a NaN
    exact: Term


def as_numbers(roots: Sequence[Term], build: Builder = rebuild) -> list[Term]:
    """The same values, but that a float root may be another NaN, or the other zero."""
    views: dict[Term, _Views] = {}
    for term in postorder(roots):
        views[term] = _views(term, [views[arg] for arg in term.args], build)
    return [views[root].number for root in roots]


def _views(term: Term, args: list[_Views], build: Builder) -> _Views:
    if not args:
        return _Views(term, term, term)
    op = term.op
    numbers, signed, exact = zip(*args, strict=True)
    if op in _BLIND_TO_SIGNS:
        is_with_nan = op in _COMPARISONS and any(map(_is_constant_nan, numbers))
        found = FALSE if is_with_nan else build(term, numbers)
        return _Views(found, found, found)
    if op in OPERATIONS:
        if op == "float_divide":
            numbers = (numbers[0], *signed[1:])
        elif op == "real" and term.data in _SEE_ZEROS:
            numbers = signed
        return _Views(build(term, numbers), build(term, signed), build(term, signed))
    whole = build(term, exact)
    if op == "with_nan":
        return _Views(numbers[0], signed[0], whole)
    if op == "with_zero_sign":
        return _Views(numbers[0], build(term, signed), whole)
    if op == "with_sign" and term.args[1] is not_(floats.sign(term.args[0])):
        return _Views(floats.negate(numbers[0]), floats.negate(signed[0]), whole)
    if op == "with_sign":
        is_zero = numbers[0].op == "constant" and term.format.is_zero(numbers[0].data)
        return _Views(numbers[0] if is_zero else build(term, numbers), build(term, signed), whole)
    if op == "if" and not isinstance(term.sort, int):
        number = numbers[2] if _only_orders_zeros(*numbers) else build(term, numbers)
        return _Views(number, build(term, signed), whole)
    return _Views(whole, whole, whole)


def _is_constant_nan(term: Term) -> bool:
    return term.op == "constant" and term.format.is_nan(term.data)


def _only_orders_zeros(condition: Term, then: Term, otherwise: Term) -> bool:
    """Whether it is a minimum's case for two zeros, in which either arm is a zero."""
    if otherwise.op != "if" or then not in otherwise.args[1:]:
        return False
    return condition is and_(*map(floats.is_zero, otherwise.args[1:]))


def nominal(roots: Sequence[Term], build: Builder = rebuild) -> list[Term]:
    """The execution that takes no liberty: no option is taken, and no chosen float is in bounds."""
    new: dict[Term, Term] = {}
    for term in postorder(roots):
        if term.op == "variable" and term.data.kind in ("choice", "pick"):
            sort = term.sort
            new[term] = constant(sort, 0 if isinstance(sort, int) else sort.default_nan)
        else:
            new[term] = build(term, tuple([new[arg] for arg in term.args]))
    return as_numbers([new[root] for root in roots], build)


class Window(NamedTuple):
    """A chosen float that counts only from `low` to `high`, as a library's result does."""

    choice: Term
    low: Term
    high: Term

    @property
    def format(self) -> Format:
        return self.choice.format

    def size(self) -> Term:
        """Enough values, from the one below `low` on, for all inside and one outside."""
        low, high = (ordinal_term(self.format, floats.to_bits(end)) for end in self[1:])
        is_open = or_(floats.less(self.low, self.high), floats.equal(self.low, self.high))
        count = bits.plus(bits.subtract(high, low), 4)
        return and_(count, bits.sign_extend(is_open, count.width))

    def at(self, offset: Term) -> Term:
        low = ordinal_term(self.format, floats.to_bits(self.low))
        ordinal = bits.add(bits.plus(low, -1), bits.resize(offset, low.width))
        return floats.from_bits(encoding_term(self.format, ordinal), self.format)


def windows_of(roots: Sequence[Term]) -> list[Window]:
    order = postorder(roots)
    found = []
    for choice in order:
        if (
            choice.op != "variable"
            or isinstance(choice.sort, int)
            or choice.data.kind == "argument"
        ):
            continue
        tests = [term for term in order if term.op == "float_less" and choice in term.args]
        lows = [test.args[0] for test in tests if test.args[1] is choice]
        highs = [test.args[1] for test in tests if test.args[0] is choice]
        low = next((end for end in lows if _confines(roots, choice, end, choice)), None)
        high = next((end for end in highs if _confines(roots, choice, choice, end)), None)
        if low and high and choice not in variables_of([low, high]):
            found.append(Window(choice, low, high))
    # The ends of one may depend on others, which then come first.
    return sorted(found, key=lambda window: len(variables_of(window[1:])))


def _confines(roots: Sequence[Term], choice: Term, below: Term, above: Term) -> bool:
    """Whether the choice has no effect unless `below <= above`."""
    denied = dict.fromkeys([floats.less(below, above), floats.equal(below, above)], FALSE)
    return choice not in variables_of(substitute_all(roots, denied))


def narrowed(windows: Sequence[Window], widths: Sequence[int]) -> tuple[dict[Term, Term], Term]:
    """Each choice as an offset of so many bits, and the condition under which that is too few."""
    replaced: dict[Term, Term] = {}
    cramped = FALSE
    for window, width in zip(windows, widths, strict=True):
        window = Window(window.choice, *substitute_all(window[1:], dict(replaced)))
        replaced[window.choice] = window.at(fresh_variable(width, "offset", "choice"))
        cramped = or_(cramped, not_(bits.under(window.size(), (1 << width) + 1)))
    return replaced, cramped


def at_ends(windows: Sequence[Window]) -> dict[Term, Term]:
    """Each choice as one of its two ends, or as a NaN, which is outside."""
    replaced: dict[Term, Term] = {}
    for window in windows:
        low, high = substitute_all(window[1:], dict(replaced))
        is_low, is_outside = (fresh_variable(1, "end", "choice") for _ in range(2))
        outside = constant(window.format, window.format.default_nan)
        replaced[window.choice] = if_(is_outside, outside, if_(is_low, low, high))
    return replaced


def dormant(roots: Sequence[Term]) -> tuple[list[Term], Term]:
    """The choices that bear only on NaNs and subnormals, and the condition that there is one."""
    new: dict[Term, Term] = {}
    awake = _reads_a_nan(roots)
    for term in postorder(roots):
        if term.op == "with_nan":
            new[term] = new[term.args[0]]
        elif term.op == "is_subnormal":
            new[term], awake = FALSE, or_(awake, term)
        else:
            new[term] = rebuild(term, tuple([new[arg] for arg in term.args]))
    left = set(variables_of(new[root] for root in roots))
    gone = [t for t in variables_of(roots) if t not in left and t.data.kind != "argument"]
    return gone, awake if gone else FALSE


def _reads_a_nan(roots: Sequence[Term]) -> Term:
    """The condition that the chosen bits of some NaN reach anything but another NaN."""
    order, needed = postorder(roots), set(roots)
    for term in reversed(order):
        if term in needed:
            needed.update(term.args[:1] if term.op == "with_nan" else term.args)
    carriers: set[Term] = set()  # floats that may be such a NaN
    signs: dict[Term, Term] = {}  # truths that tell the sign of a carrier
    found = FALSE
    for term in filter(needed.__contains__, order):
        op, args = term.op, term.args
        if op == "with_nan":
            carriers.add(term)
        elif (op == "sign" and args[0] in carriers) or (op == "not" and args[0] in signs):
            signs[term] = signs.get(args[0], args[0])
        elif op == "with_sign" and args[1] in signs:
            carriers.add(term)
            found = or_(found, and_(floats.is_nan(signs[args[1]]), not_(floats.is_nan(args[0]))))
        else:
            read = [signs[arg] for arg in args if arg in signs]
            if op in ("if", "with_sign", "with_zero_sign") and not carriers.isdisjoint(args):
                carriers.add(term)
            elif op not in OPERATIONS and op not in _BLIND_TO_SIGNS:
                read += [arg for arg in args if arg in carriers]
            found = any_of([found, *map(floats.is_nan, read)])
    return any_of([found, *(floats.is_nan(signs[root]) for root in roots if root in signs)])
