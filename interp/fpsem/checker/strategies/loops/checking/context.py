"""Decides many small questions about counters and addresses, under one hypothesis.

A float, a byte of memory and a product of two unknowns are arbitrary values here, and so at first
is every test of a block's extent. So a proof holds of the real terms, but an example may be none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from fpsem.checker.strategies.loops.checking.polynomials import Normaliser
from fpsem.deadline import Deadline
from fpsem.numerics.arithmetic import signed
from fpsem.semantics.memory.blocks import SIZE, START
from fpsem.solve.backend import Backend
from fpsem.terms import bits
from fpsem.terms.logic import all_of, equal, not_
from fpsem.terms.term import FALSE, TRUE, Term, constant, intern, postorder, variable

Example = Callable[[Term], int]  # the value of any term

_CONNECTIVES = frozenset(("not", "and", "or", "xor", "if"))
_NONLINEAR = frozenset(
    ("multiply", "unsigned_divide", "unsigned_remainder", "signed_divide", "signed_remainder")
)
_INTEGER = _CONNECTIVES.union(
    _NONLINEAR,
    ("constant", "variable", "add", "subtract", "equal", "unsigned_less", "signed_less"),
    ("shift_left", "shift_right", "signed_shift_right"),
    ("concatenate", "extract", "zero_extend", "sign_extend"),
)
_EXTENSIONS = ("zero_extend", "sign_extend")
_ROUNDS = 3  # of extensions within extensions


def _is_extent(term: Term) -> bool:
    return term.op == "function" and term.data._replace(sorts=()) in (START, SIZE)


class Solver:
    def __init__(self, deadline: Deadline, knows_extents: bool = False) -> None:
        self.deadline, self._knows_extents = deadline, knows_extents
        self._backend = Backend(lambda term: (term.data, term.args), preprocesses=False)
        self._abstract: dict[Term, Term] = {}
        self._with_extent: set[Term] = set()
        self._unsatisfiable: set[frozenset[Term]] = set()

    def example(self, *truths: Term) -> Example | None:
        """It lasts until the next question. None proves that they cannot all hold."""
        parts = [self._abstracted(each) for each in truths if each is not TRUE]
        if FALSE in parts or frozenset(parts) in self._unsatisfiable:
            return None
        if self._backend.is_satisfiable(self.deadline, parts):
            return lambda term: self._backend.value(self._abstracted(term))
        self._unsatisfiable.add(frozenset(parts))
        return None

    def _abstracted(self, term: Term) -> Term:
        if term in self._abstract:
            return self._abstract[term]
        op, is_extent = term.op, _is_extent(term)
        is_opaque = (op not in _INTEGER and op not in ("to_bits", "from_bits")) or (
            op in _NONLINEAR and term.args[1].op != "constant"
        )
        if self._knows_extents and op == "function" and len(term.args) == 1:
            is_opaque = term.data.kind != "memory"  # of a block
        args = () if is_opaque else tuple(map(self._abstracted, term.args))
        if not self._knows_extents and (is_extent or not self._with_extent.isdisjoint(term.args)):
            if term.sort == 1 and op not in _CONNECTIVES:
                is_opaque = True
            elif term.sort != 1:
                self._with_extent.add(term)
        found = intern(op, term.sort, args, term.data) if args else term
        self._abstract[term] = variable(term.sort, f"term {term.id}") if is_opaque else found
        return self._abstract[term]


class Context:
    def __init__(
        self, hypothesis: Term, solver: Solver, equals: Mapping[Term, Term] | None = None
    ) -> None:
        """`equals` must follow from the hypothesis."""
        self.solver = solver
        self._truths = [hypothesis]
        self.normal = Normaliser(equals)
        self._extents: list[Solver] = []

    @property
    def truths(self) -> list[Term]:
        """As given, and as rewritten, in which form they meet what is asked."""
        return list(dict.fromkeys([*self._truths, *map(self.normal, self._truths)]))

    def given(self, condition: Term) -> Context:
        narrower = Context(condition, self.solver, self.normal.equals)
        narrower._truths += self._truths
        narrower._extents = self._extents
        return narrower

    def example(self, condition: Term = TRUE, with_extents: bool = False) -> Example | None:
        if with_extents and not self._extents:
            self._extents.append(Solver(self.solver.deadline, knows_extents=True))
        solver = self._extents[0] if with_extents else self.solver
        return solver.example(*self.truths, self.normal(condition))

    def holds(self, claim: Term, with_extents: bool = False) -> bool:
        return self.normal(claim) is TRUE or not self.example(not_(claim), with_extents)

    def learn(self, guesses: Mapping[Term, Term]) -> bool:
        """From now on, replace each term that is proved equal to its guess. Whether any was."""
        left = {term: guess for term, guess in guesses.items() if term is not guess}
        while left:
            tests = {term: equal(term, guess) for term, guess in left.items()}
            example = self.solver.example(*self.truths, not_(all_of(tests.values())))
            if example is None:
                self._truths.append(all_of(tests.values()))
                self.normal = Normaliser(self.normal.equals | left)
                return True
            left = {term: guess for term, guess in left.items() if example(tests[term])}
        return False

    def learn_sums(self, roots: Sequence[Term]) -> None:
        """That extending a counter, or setting its low bits, is arithmetic that does not wrap."""
        tried: set[tuple[Term, Term]] = set()
        for _ in range(_ROUNDS):
            terms = _of_counters(list(map(self.normal, [*roots, *self._truths])))
            options = {term: list(self._as_sums(term)) for term in terms}
            has_learnt = False
            for rank in range(2):
                guesses = {
                    term: each[rank]
                    for term, each in options.items()
                    if len(each) > rank and term not in self.normal.equals
                    if (term, each[rank]) not in tried
                }
                tried.update(guesses.items())
                has_learnt |= self.learn(guesses)
            if not has_learnt:
                return

    def _as_sums(self, term: Term) -> Iterator[Term]:
        """The better guess first."""
        width = term.width
        if term.op in ("and", "or") and width > 1:
            for value, mask in (term.args, term.args[::-1]):
                if mask.op == "constant":
                    yield bits.add(value, mask) if term.op == "or" else value
        if term.op not in _EXTENSIONS or term.args[0].sort == 1:
            return
        (narrow,), is_signed = term.args, term.op == "sign_extend"
        polynomial = self.normal.polynomial(narrow)
        if (narrow,) in polynomial and narrow.op != "extract":
            if is_signed:
                yield bits.zero_extend(narrow, width)
            return

        def widened(factor: Term) -> Term:
            is_low = factor.op == "extract" and not factor.data
            return bits.resize(factor.args[0] if is_low else factor, width, is_signed)

        total = constant(width, 0)
        for factors, size in polynomial.items():
            product = constant(width, signed(size, narrow.width))
            for factor in factors:
                product = bits.multiply(product, widened(factor))
            total = bits.add(total, product)
        yield total
        if offset := signed(polynomial.get((), 0), narrow.width):
            yield bits.plus(bits.resize(bits.plus(narrow, -offset), width, is_signed), offset)

    def learn_constants(self, terms: Iterable[Term]) -> bool:
        terms = [each for each in map(self.normal, terms) if each.op != "constant"]
        example = self.example() if terms else None
        guesses = {each: constant(each.sort, example(each)) for each in terms} if example else {}
        return self.learn(guesses)

    def settled(self, claim: Term) -> Term:
        """Without the cases, such as of overlap or of leaving a loop, that cannot arise here."""
        for _ in range(_ROUNDS):
            order = postorder([self.normal(claim)])
            plain = set(_of_counters(order))
            tests = [
                arg
                for term in order
                if term not in plain
                for arg in term.args
                if arg in plain and arg.sort == 1 and arg.args
            ]
            if not self.learn_constants(dict.fromkeys([*tests, *filter(_is_count, plain)])):
                break
        return self.normal(claim)


def _is_count(term: Term) -> bool:
    if term.op == "variable":
        return isinstance(term.sort, int) and term.sort > 1 and not term.data.options
    return term.op in ("and", "unsigned_remainder", "shift_right") and term.sort != 1


def _of_counters(roots: Iterable[Term]) -> list[Term]:
    """The terms that depend on no float, no choice, and nothing that memory holds."""
    found: dict[Term, None] = {}
    for term in postorder(roots):
        if term.op == "variable" and term.data.kind in ("choice", "pick"):
            continue
        is_integer = term.op in _INTEGER and isinstance(term.sort, int)
        if is_integer and all(arg in found for arg in term.args):
            found[term] = None
    return list(found)


def conjuncts(roots: Iterable[Term]) -> list[Term]:
    found, pending = [], list(dict.fromkeys(roots))
    seen = set(pending)
    for term in pending:
        parts: Iterable[Term] = ()
        if term.op == "and":
            parts = term.args
        elif term.op == "not" and term.args[0].op == "or":
            parts = map(not_, term.args[0].args)
        elif term is not TRUE:
            found.append(term)
        for part in parts:
            if part not in seen:
                seen.add(part)
                pending.append(part)
    return found
