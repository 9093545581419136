"""Values of the target that differ at most in the sign of a zero, and ops to which that is nothing.

Under nsz each op chooses that sign anew, so a target that repeats an op, or passes a value on with
that flag, has another value than the source. Two lanes are *alike* if they have the same members
but for that sign, and if both have one member or both have several.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from fpsem.checker.fragments import Fragment, prove_fragments
from fpsem.checker.proofs import Declined, Proof
from fpsem.checker.strategies.numbering.graph import Graph, Node
from fpsem.checker.strategies.numbering.members import covering_sets
from fpsem.checker.strategies.numbering.windows import Outline, Side
from fpsem.numerics.formats import Format
from fpsem.semantics.application import Effect
from fpsem.semantics.choices import Chooser
from fpsem.semantics.templates import Template, Unknown, is_constant
from fpsem.solve.engines import Engines
from fpsem.spec.values import Lane
from fpsem.terms.floats import with_zero_sign
from fpsem.terms.logic import if_
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import FALSE, Term, fresh_variable, variables_of

_CONNECTIVES = ("not", "and", "or", "if")


class Zeros:
    def __init__(self, target: Graph, engines: Engines, proofs: dict[Proof, None]) -> None:
        self._target, self._engines, self._proofs = target, engines, proofs
        self._first: dict[Hashable, Node] = {}
        self._alike: dict[Node, Lane] = {}
        self._terms: dict[Term, Term] = {}
        self._answers: dict[Hashable, Proof | Declined] = {}

    def first_alike(self, lane: Lane) -> Lane:
        """Lanes for which it is the same are alike."""
        if not self._alike:
            for node in self._target.nodes:
                self._engines.deadline.check()
                if len(node.lanes) == 1:
                    self._alike[node] = self._find(node)
        return Lane(self._term(lane.term), self._term(lane.poison))

    def ignores(self, node: Node, position: int) -> bool:
        """Whether it can do, with this operand, all that it does with one that is alike."""
        if not (op := _Op.of(node)) or not isinstance(node.inputs[position].term.sort, Format):
            return False
        given = list(op.operands)
        given[position] = _flipped(given[position], fresh_variable(1, "sign"))
        claim = "ignores the sign of a zero operand"
        return self._holds(op, claim, position, op.on(op.operands), op.on(given))

    def _term(self, term: Term) -> Term:
        """The condition of a choice between floats is left as it is, as is all that is opaque."""
        if term not in self._terms:
            found, node = term, self._target.producers.get(term)
            if node in self._alike and term in node.lanes[0]:
                found = self._alike[node][node.lanes[0].index(term)]
            elif term.op == "if":
                found = if_(term.args[0], *map(self._term, term.args[1:]))
            elif term.sort == 1 and term.op in _CONNECTIVES:
                found = rebuild(term, tuple(map(self._term, term.args)))
            self._terms[term] = found
        return self._terms[term]

    def _find(self, node: Node) -> Lane:
        (own,) = node.lanes
        if not (node.template.operation.flags and isinstance(own.term.sort, Format)):
            return own
        if not (op := _Op.of(node)):
            return own
        inputs = [Lane(*map(self._term, lane)) for lane in node.inputs]
        open = [at for at, lane in enumerate(node.inputs) if not is_constant(lane)]
        is_unary = len(open) == 1 and inputs[open[0]].term.sort == own.term.sort
        if is_unary and self._passes_on(op, open[0]):
            return inputs[open[0]]
        first = self._first.get((node.template.meaning, *inputs[::-1]))
        if first and len(inputs) == 2 and inputs[0] != inputs[1] and self._commutes(op):
            theirs = first.inputs[::-1]
        else:
            first = self._first.setdefault((node.template.meaning, *inputs), node)
            theirs = first.inputs
        is_alike = first is not node and self._chooses_only_that(op)
        differing = (at for at, lane in enumerate(node.inputs) if lane != theirs[at])
        if is_alike and all(self.ignores(node, at) for at in differing):
            return first.lanes[0]
        return own

    def _passes_on(self, op: _Op, position: int) -> bool:
        given, run = op.operands[position], op.on(op.operands)

        def kept(_: Chooser) -> Effect:
            return Effect((given,), FALSE, FALSE, op.template.store, ())

        return self._holds(op, "may give its operand", position, run, kept) and self._holds(
            op, "gives its operand but for the sign of a zero", position, _loosened(kept), run
        )

    def _commutes(self, op: _Op) -> bool:
        a, b = op.operands
        is_even = a.term.sort == b.term.sort and not (is_constant(a) or is_constant(b))
        return is_even and self._holds(op, "commutes", 0, op.on([a, b]), op.on([b, a]))

    def _chooses_only_that(self, op: _Op) -> bool:
        def any_run(_: Chooser) -> Effect:  # another chooser's choices range over everything
            return op.on(op.operands)(Chooser(lambda chooser, lanes: FALSE))

        run, claim = op.on(op.operands), "chooses no more than the sign of a zero"
        return self._holds(op, claim, 0, _loosened(any_run), run)

    def _holds(
        self, op: _Op, claim: str, position: int, source: Fragment, target: Fragment
    ) -> bool:
        key = op.template, claim, position
        if key not in self._answers:
            engines = self._engines.until(self._engines.deadline.share(0.25))
            claim = f"{op.template.operation.op.name} {claim}"
            is_covered = not self._target.sets.exist or op.covers_sets(engines)
            self._answers[key] = (
                prove_fragments(source, target, claim, engines) if is_covered else Declined()
            )
        if isinstance(answer := self._answers[key], Proof):
            self._proofs[answer] = None
        return isinstance(answer, Proof)


class _Op:
    """An op on scalars that has no effect, and stand-ins for its operands."""

    def __init__(self, template: Template) -> None:
        self.template = template
        self.operands = [lane for (lane,) in template.operands]

    @staticmethod
    def of(node: Node) -> _Op | None:
        if len(node.lanes) != 1 or any(len(lanes) != 1 for lanes in node.operands):
            return None
        given = [x if isinstance(x, Lane) else Unknown.BITS_OR_POISON for x in node.template.given]
        plain = node.template.given_instead(given)
        return None if plain.has_effects or plain.gives_set else _Op(plain)

    def on(self, operands: Sequence[Lane]) -> Fragment:
        template, given = self.template, [(lane,) for lane in operands]
        reading = template.templates.reading
        return lambda chooser: template.operation.run(reading, chooser, given, template.store)

    def covers_sets(self, engines: Engines) -> bool:
        """It chooses anew for each pick, so that what holds of single values holds of sets."""
        used = set(variables_of(self.template.outputs))
        inputs = tuple(
            (lane if is_constant(lane) or used.isdisjoint(lane) else ~at,)
            for at, lane in enumerate(self.operands)
        )
        side = Side(((self.template, inputs),), (0,))
        sets = {each for (each,) in inputs if isinstance(each, int)}
        return covering_sets(Outline(side, side), sets, engines) == []


def _flipped(lane: Lane, sign: Term) -> Lane:
    return Lane(with_zero_sign(lane.term, sign), lane.poison)


def _loosened(fragment: Fragment) -> Fragment:
    """It may give a zero either sign."""

    def run(chooser: Chooser) -> Effect:
        effect = fragment(chooser)
        return effect._replace(lanes=(_flipped(effect.lanes[0], chooser.choice(1, "sign")),))

    return run
