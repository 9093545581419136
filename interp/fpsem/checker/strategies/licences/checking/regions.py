"""The part of a graph that one rewrite replaces or puts in, and its formula over the reals."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping

from fpsem.checker.strategies.licences.checking.formulas import (
    LEAVES,
    Formula,
    Formulas,
    parts,
    unsigned,
)
from fpsem.checker.strategies.licences.checking.graph import ROUTES, Graph, Node
from fpsem.checker.strategies.licences.checking.polynomials import CutOffError
from fpsem.ir.program import Operand
from fpsem.ir.types import FloatType
from fpsem.numerics.arithmetic import signed, to_fraction
from fpsem.numerics.formats import Format
from fpsem.records import NamedTuple
from fpsem.terms import bits
from fpsem.terms.logic import and_, any_of, equal, not_
from fpsem.terms.term import FALSE, Term, postorder

MOST_MEMBERS = 256
_MOVES = 16  # of a lane, that count as one operation: a vector of n lanes is built in n² / 2
_MOST_CASES = 64
_INTEGER_OPERATORS = {"add": bits.add, "subtract": bits.subtract, "multiply": bits.multiply}

Case = Mapping[Node, bool]  # the truth of some conditions
IsImpossible = Callable[[Term], bool]


def format_of(node: Node) -> Format:
    assert isinstance(node.scalar, FloatType)
    return node.scalar.format


def _is_number(node: Node, value: int) -> bool:
    """For zero, only -0."""
    if not isinstance(node.literal, int) or not node.is_float:
        return False
    format = format_of(node)
    if value:
        return format.magnitude(node.literal) == format.one
    return format.has_negative_zero and node.literal == format.sign_bit


def is_exact(node: Node) -> bool:
    """Whether it rounds nothing, so that it needs no flag within a region."""
    if node.kind == "conversion" and not node.operands[0].is_float:
        term = node.graph.integer(node.operands[0]).term
        is_signed = not (node.meaning and node.meaning.is_unsigned)
        while term.op == "zero_extend" or (term.op == "sign_extend" and is_signed):
            term, is_signed = term.args[0], term.op == "sign_extend"
        return term.width <= min(format_of(node).precision, format_of(node).max_exponent + 1)
    if node.kind == "exact":
        inner = node.operands[0]
        return inner.kind != "conversion" or inner.scalar == node.scalar or is_exact(inner)
    if node.kind == "arithmetic" and node.meaning and node.meaning.formula:
        match node.meaning.formula[0], node.operands:
            case "multiply", [a, b]:
                return _is_number(a, 1) or _is_number(b, 1)
            case "divide", [_, b]:
                return _is_number(b, 1)
            case "add", [a, b]:
                is_added = node.meaning.formula[2][0] == "name"
                return _is_number(a, 0) or (is_added and _is_number(b, 0))
    return node.kind in ROUTES


class _UndecidedConditionError(Exception):
    pass


class Region:
    """One lane, read through the values named in `opened`, in one case of its selections."""

    def __init__(
        self,
        root: Node,
        opened: Container[str],
        case: Case,
        formulas: Formulas,
        is_impossible: IsImpossible,
        old: Region | None = None,
    ) -> None:
        self.root, self.opened, self.case, self.formulas = root, opened, case, formulas
        self.members: list[Node] = []  # operands first
        self.below: dict[Node, list[Node]] = {}  # each member's operands, of a selection the chosen
        self.conditions: list[Node] = []
        self.poison = FALSE  # of the integers that it reads
        self.may_wrap = False  # so that some integer's arithmetic had to stay a leaf
        self._is_impossible, self._old = is_impossible, old
        self._entered = 0
        self.formula_of: dict[Node, Formula] = {}
        self.formula = self._visit(root)
        self.parts = parts(self.formula)
        self.leaves = {part for part in self.parts if part.kind in LEAVES}
        self.inexact = [node for node in self.members if not is_exact(node)]

    @property
    def top(self) -> list[Node]:
        """The members from the root down to the first that rounds."""
        return self.chain(is_exact)

    @property
    def source(self) -> Node:
        """The root, or what it only passes on."""
        node = self.root
        while node in self.below and node.kind in ROUTES:
            (node,) = self.below[node]
        return node

    def chain(self, passes: Callable[[Node], bool]) -> list[Node]:
        found = [self.root] if self.root in self.below else []
        while found and passes(found[-1]):
            inner = [node for node in self.below[found[-1]] if node in self.below]
            if len(inner) != 1:
                break
            found += inner
        return found

    def _visit(self, node: Node) -> Formula:
        if node not in self.formula_of:
            is_member = node.name in self.opened and (node.has_formula or node.kind in ROUTES)
            self.formula_of[node] = self._member(node) if is_member else self._leaf(node)
        return self.formula_of[node]

    def _leaf(self, node: Node) -> Formula:
        format, literal = format_of(node), node.literal
        if not isinstance(literal, int) or format.is_nan(literal):
            return self.formulas.make("leaf", data=node)
        if format.is_infinite(literal):
            size = self.formulas.make("leaf", data="inf")
        else:
            size = self.formulas.number(to_fraction(format, format.magnitude(literal)))
        return self.formulas.make("negate", size) if format.is_negative(literal) else size

    def _member(self, node: Node) -> Formula:
        self._entered += 1 if node.kind == "move" else _MOVES
        if self._entered > MOST_MEMBERS * _MOVES:
            raise CutOffError(f"a region has more than {MOST_MEMBERS} operations")
        below = list(node.operands)
        if node.kind == "selection":
            if below[0] not in self.case:
                raise _UndecidedConditionError(below[0])
            self.conditions.append(below[0])
            below = [below[1 if self.case[below[0]] else 2]]
        formula = self._visit(below[0]) if node.kind in ROUTES else self._applied(node)
        self.members.append(node)
        self.below[node] = below
        return formula

    def _applied(self, node: Node) -> Formula:
        meaning, make = node.meaning, self.formulas.make
        assert meaning
        assert meaning.formula
        names: dict[str, list[Formula]] = {}
        for position, operand in node.graph.inputs(node):
            if operand.is_float:
                formula = self._visit(operand)
            else:
                lane = node.graph.integer(operand)
                self.poison = any_of([self.poison, lane.poison])
                formula = self._integer(lane.term, not meaning.is_unsigned)
            names.setdefault(meaning.parameters[position], []).append(formula)
        formula = self.formulas.instantiate(meaning.formula, names)
        if formula.kind == "rounded" and node.kind == "conversion":
            inner = formula.args[0]
            return inner if is_exact(node) else make("rounded", inner, data=format_of(node))
        if node.kind == "arithmetic" and is_exact(node):
            a, b = formula.args
            if formula.kind == "add":
                return b if _is_number(node.operands[0], 0) else a
            if not _is_number(node.operands[1], 1):
                a, b = b, a
            return a if b is unsigned(b) else make("negate", a)
        return formula

    def _integer(self, term: Term, is_signed: bool) -> Formula:
        """Arithmetic on integers is read as that on the reals only if it cannot wrap."""
        make = self.formulas.make
        if term.op == "constant":
            return self.formulas.number(signed(term.data, term.width) if is_signed else term.data)
        if term.op == "zero_extend" or (term.op == "sign_extend" and is_signed):
            return self._integer(term.args[0], term.op == "sign_extend")
        is_defined = not_((self._old or self).poison)

        def never(condition: Term) -> bool:
            return self._is_impossible(and_(is_defined, condition))

        is_signed = is_signed or never(bits.bit(term, term.width - 1))
        if term.op in _INTEGER_OPERATORS and is_signed and len(postorder([term])) < MOST_MEMBERS:
            wide = [bits.sign_extend(each, 2 * term.width) for each in (term, *term.args)]
            if never(not_(equal(wide[0], _INTEGER_OPERATORS[term.op](*wide[1:])))):
                a, b = (self._integer(arg, True) for arg in term.args)
                if term.op != "subtract":
                    return make(term.op, a, b)
                is_zero = a.kind == "number" and not a.data
                return make("negate", b) if is_zero else make("add", a, make("negate", b))
            self.may_wrap = True
        return make("signed-leaf" if is_signed else "unsigned-leaf", data=term)


class Piece(NamedTuple):
    old: Region
    new: Region

    @property
    def added(self) -> list[Node]:
        return [node for node in self.new.members if node not in self.old.below]


def pieces(
    graph: Graph,
    values: tuple[Operand, Operand],
    members: frozenset[str],
    added: frozenset[str],
    formulas: Formulas,
    is_impossible: IsImpossible,
) -> Iterator[Piece]:
    """The old value and the new, lane by lane and case by case. The new may reuse members."""
    opened = members | added
    for before, after in zip(*map(graph.nodes, values), strict=True):
        cases: list[dict[Node, bool]] = [{}]
        for count, case in enumerate(cases):
            if count > 2 * _MOST_CASES:
                raise CutOffError(f"a region's selections have more than {_MOST_CASES} cases")
            try:
                old = Region(before, members, case, formulas, is_impossible)
                new = Region(after, opened, case, formulas, is_impossible, old)
            except _UndecidedConditionError as error:
                cases += [case | {error.args[0]: truth} for truth in (True, False)]
            else:
                yield Piece(old, new)
