"""A program's arithmetic as an expression over the reals, with each rounding as a node apart.

Expressions are terms, of sort `REAL` or truths, and use `if` and the connectives. Their other ops:

    leaf                   data is a term of the machine: a float, a signed integer or a truth
    sum, product, quotient, negation, magnitude
    call                   data names a real function, or is "sqrt"
    whole                  rounds to a whole number; data is the mode
    rounded                data is the format, and the mode or None if that varies
    flushed                a subnormal of the format in data may become zero
    between                a float that is chosen from the first operand to the second
    stepped                data is a term that masks and offsets the operand's bits, and those steps
    less, same, undefined, infinite
    negative               data says whether the operand is an input, whose zero has a fixed sign
    apart                  its operand; data is the term of the machine that it stands for
    unknown                the value of an execution that was not finished

Equal nodes are one node, and have one value. So a node that leaves a choice open takes its operand
through `apart`: two ops that may flush the same number need not both do so.
"""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.numerics.arithmetic import signed
from fpsem.numerics.formats import DOUBLE, INEXACT, Format, Rounding
from fpsem.solve.sweep.host import double
from fpsem.studies.accuracy.choices import Window
from fpsem.terms import bits, floats
from fpsem.terms.logic import and_, if_, not_, or_
from fpsem.terms.primitives import OPERATIONS
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import TRUE, Term, constant, intern, postorder

REAL = 0
CONNECTIVES = ("not", "and", "or", "xor")
_EXACT = ("round_to_integral", "truncated_remainder", "nearest_remainder")


def node(op: str, *args: Term, data: object = None) -> Term:
    if op in ("sum", "product"):
        args = tuple(sorted(args, key=lambda arg: arg.id))
    return intern(op, REAL, args, data)


def _test(op: str, *args: Term, data: object = None) -> Term:
    return intern(op, 1, args, data)


def leaf(term: Term) -> Term:
    return node("leaf", data=term)


def number(value: float) -> Term:
    return leaf(constant(DOUBLE, double(value).data))


def unless(unfinished: Term, value: Term) -> Term:
    return if_(unfinished, node("unknown"), value)


def rounds(term: Term) -> bool:
    """Whether a primitive's result may differ from the real one."""
    if term.op == "convert":
        old, new = term.args[0].format, term.format
        is_wider = new.is_ieee and new.precision >= old.precision
        return not (is_wider and new.bias >= old.bias and new.max_exponent >= old.max_exponent)
    return term.op in OPERATIONS and term.op not in _EXACT


def without_rounding(term: Term, args: tuple[Term, ...]) -> Term:
    """As `rebuild`, but an operation on constants stays an operation unless it is exact."""
    is_concrete = rounds(term) and all(arg.op == "constant" for arg in args)
    if is_concrete and floats.status(term.op, term.format, args, term.data).data & INEXACT:
        return intern(term.op, term.sort, args, term.data)
    return rebuild(term, args)


class Reader:
    """What is not arithmetic becomes a leaf."""

    def __init__(self, keeps_roundings: bool, windows: Sequence[Window] = ()) -> None:
        self.keeps_roundings = keeps_roundings
        self._ends = {window.choice: (window.low, window.high) for window in windows}
        self._read: dict[Term, Term] = {}

    def read(self, root: Term) -> Term:
        for term in postorder([root], self._read):
            if term.sort == 1:
                self._read[term] = self._truth(term)
            elif not isinstance(term.sort, int):
                self._read[term] = self._float(term, term.sort)
            else:
                self._read[term] = self._integer(term)
        return self._read[root]

    def _operands(self, term: Term) -> list[Term]:
        return [self._read[arg] for arg in term.args]

    def _apart(self, expression: Term, origin: Term) -> Term:
        return node("apart", expression, data=origin) if self.keeps_roundings else expression

    def _truth(self, term: Term) -> Term:
        op, args = term.op, self._operands(term)
        if any(end in term.args for arg in term.args for end in self._ends.get(arg, ())):
            return _test("leaf", data=term)  # the choice may also lie outside its window
        match op:
            case "constant":
                return term
            case "not" | "and" | "or" | "xor" | "if":
                return rebuild(term, tuple(args))
            case "float_less":
                return _test("less", *args)
            case "float_equal":
                return _test("same", *args)
            case "is_zero":
                return _test("same", args[0], number(0.0))
            case "is_nan":
                return _test("undefined", *args)
            case "is_infinite":
                return _test("infinite", *args)
            case "sign":
                (a,) = term.args
                if a.op == "variable" and a.data.kind == "argument":
                    return _test("negative", *args, data=True)
                return _test("negative", self._apart(args[0], a), data=False)
            case "is_subnormal":
                format = term.args[0].format
                least = leaf(constant(format, format.smallest_normal))
                is_small = _test("less", node("magnitude", args[0]), least)
                return and_(is_small, not_(_test("same", args[0], number(0.0))))
        if op == "extract" and term.args[0].op == "payload":  # no real is a signalling NaN
            return _test("leaf", data=term) if self.keeps_roundings else TRUE
        return _test("leaf", data=term)

    def _integer(self, term: Term) -> Term:
        """Read as signed."""
        if term.op == "to_signed" and term.width <= DOUBLE.precision:
            (a,), limit = self._operands(term), float(1 << term.width - 1)
            low, high = number(-limit), number(limit - 1)
            # Adding zero takes the sign from a zero, since an integer has none.
            inside = node("sum", node("whole", a, data=Rounding.TOWARD_ZERO), number(0.0))
            clamped = if_(_test("less", a, low), low, if_(_test("less", high, a), high, inside))
            return if_(_test("undefined", a), number(0.0), clamped)
        if term.op == "sign_extend" and term.args[0].sort != 1:
            return self._operands(term)[0]
        return if_(*self._operands(term)) if term.op == "if" else leaf(term)

    def _float(self, term: Term, format: Format) -> Term:
        op, args = term.op, self._operands(term)
        if term in self._ends:
            return node("between", *(self._apart(self.read(end), term) for end in self._ends[term]))
        if op == "from_bits" and self.keeps_roundings and (found := _steps(term)):
            return node("stepped", self._read[found[0]], data=(term, found[1]))
        if op in ("with_nan", "with_zero_sign"):
            return args[0]
        if op == "with_sign":
            if term.args[1] is not_(floats.sign(term.args[0])):
                return node("negation", args[0])
            size = node("magnitude", args[0])
            return if_(args[1], node("negation", size), size)
        if op == "if":
            if self.keeps_roundings and (flushed := flushed_operand(term)):
                return node("flushed", self._apart(self._read[flushed], term), data=format)
            return if_(*args)
        value = self._operation(term, args) if op in OPERATIONS else None
        if value is None:
            return leaf(term)
        if not (self.keeps_roundings and rounds(term)):
            return value
        mode = term.args[-1]
        if mode.op == "constant":
            return node("rounded", value, data=(format, mode.data))
        return node("rounded", self._apart(value, mode), data=(format, None))

    def _operation(self, term: Term, args: list[Term]) -> Term | None:
        first, mode = term.args[0], term.args[-1]
        match term.op:
            case "float_add":
                return node("sum", *args[:2])
            case "float_multiply":
                return node("product", *args[:2])
            case "float_divide":
                return node("quotient", *args[:2])
            case "fused_multiply_add":
                return node("sum", node("product", *args[:2]), args[2])
            case "square_root":
                return node("call", args[0], data="sqrt")
            case "convert":
                return args[0]
            case "from_signed":
                return leaf(bits.sign_extend(first, 2)) if first.sort == 1 else args[0]
            case "from_unsigned":
                return leaf(bits.zero_extend(first, first.width + 1))
            case "round_to_integral":
                return node("whole", args[0], data=mode.data) if mode.op == "constant" else None
            case "scale":
                count = term.args[1]
                if count.op == "constant" and abs(signed(count.data, count.width)) < 1000:
                    return node("product", args[0], number(2.0 ** signed(count.data, count.width)))
                return node("product", args[0], node("call", args[1], data="exp2"))
            case "real":
                return _call("pow" if term.data == "pown" else term.data, args[:-1])
        a, b = args
        way = Rounding.TOWARD_ZERO if term.op == "truncated_remainder" else Rounding.NEAREST_EVEN
        times = node("whole", node("quotient", a, b), data=way)
        # This is a - b·times, written so that a zero has the sign of a.
        excess = node("sum", node("product", b, times), node("negation", a))
        rest = node("sum", node("negation", excess), node("product", a, number(0.0)))
        is_unbounded = or_(_test("infinite", a), _test("same", b, number(0.0)))
        return if_(is_unbounded, number(float("nan")), if_(_test("infinite", b), a, rest))


def _call(name: str, args: list[Term]) -> Term:
    one = number(1.0)
    if name == "rsqrt":
        return node("quotient", one, node("call", *args, data="sqrt"))
    if name == "sigmoid":
        power = node("call", node("negation", *args), data="exp")
        return node("quotient", one, node("sum", one, power))
    return node("call", *args, data=name)


def _steps(term: Term) -> tuple[Term, tuple[tuple[str, int], ...]] | None:
    """A float from whose bits `term` is made by adding constants and clearing low bits."""
    steps: list[tuple[str, int]] = []
    (inner,) = term.args
    while inner.op in ("add", "and"):
        inner, other = sorted((outer := inner).args, key=lambda arg: arg.op == "constant")
        if other.op != "constant":
            return None
        amount = signed(other.data, other.width)
        if outer.op == "and" and not (amount < 0 and (-amount).bit_count() == 1):
            return None
        steps.insert(0, (outer.op, amount))
    if inner.op == "to_bits" and inner.args[0].sort is term.sort:
        return inner.args[0], tuple(steps)
    return None


def flushed_operand(term: Term) -> Term | None:
    """The value of which `term` is a copy that may have a zero in place of a subnormal."""
    condition, then, value = term.args
    conjuncts = [condition]
    for each in conjuncts:
        conjuncts += each.args if each.op == "and" else ()
    arms = then.args[1:] if then.op == "if" else (then,)
    if floats.is_subnormal(value) in conjuncts and all(
        arm is value or floats.is_zero(arm) is TRUE for arm in arms
    ):
        return value
    return None


def has_real_meaning(expression: Term) -> bool:
    """No leaf may depend on how some operation rounds."""
    leaves = [term.data for term in postorder([expression]) if term.op == "leaf"]
    return not any(map(rounds, postorder(leaves)))
