"""Applies operations for an executor. What a long run does again and again comes from templates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from fpsem.semantics.application import Effect
from fpsem.semantics.choices import Chooser
from fpsem.semantics.store import Store
from fpsem.semantics.templates import Operation, Template, Unknown, as_given, templates_of
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.floats import is_nan, is_zero
from fpsem.terms.rewrite import rebuild
from fpsem.terms.term import FALSE, TRUE, Term

# What applies an operation to its operands, be it an instruction's, a branch's or an annotation's.
Rules = Callable[[Operation, Sequence[Lanes], Store], Effect]

_WIDE = 16  # lanes, from which it pays to remember how an op moves them
_OFTEN = 32  # applications of one operation, after which a template pays
_LARGEST_TEMPLATE = 200  # terms
# Primitives that change their first operand only if it passes a test.
_TESTS = {"with_nan": is_nan, "with_zero_sign": is_zero}


class SpecRules:
    def __init__(
        self, reading: Reading, chooser: Chooser, explain: bool, is_uniform: bool = False
    ) -> None:
        """With `is_uniform`, an op gives terms of one form however often it is applied."""
        self._is_uniform = is_uniform
        self.reading, self.chooser, self.explain = reading, chooser, explain
        self._templates = templates_of(reading)
        self._counts: Counter[Operation] = Counter()
        self._results: dict[Hashable, Effect] = {}  # of those that made no choice

    def __call__(self, operation: Operation, operands: Sequence[Lanes], store: Store) -> Effect:
        chooser = self.chooser
        if chooser.has_picks:
            return operation.run(self.reading, chooser, operands, store, self.explain)
        if not operation.op.is_elementwise and max(map(len, operands), default=0) >= _WIDE:
            given = as_given(operands, Unknown.BITS_OR_POISON)
            template = self._templates.of(operation, store, given)
            fired = template.effect.fired
            if template.wiring and all(when.op == "constant" for _, when in fired):
                return Effect(template.wiring.apply(operands), FALSE, FALSE, store, fired)
        key = operation, store, *operands
        effect = self._results.get(key)
        if effect is None:
            count = len(chooser.origins)
            effect = self._apply(operation, operands, store)
            if len(chooser.origins) == count:
                self._results[key] = effect
        return effect

    def _apply(self, operation: Operation, operands: Sequence[Lanes], store: Store) -> Effect:
        self._counts[operation] = count = self._counts[operation] + 1
        if count > _OFTEN and not self._is_uniform and all(len(lanes) == 1 for lanes in operands):
            is_plain = all(lanes[0].poison is FALSE for lanes in operands)
            known = Unknown.BITS if is_plain else Unknown.BITS_OR_POISON
            template = self._templates.of(operation, store, (known,) * len(operands))
            probe = template.chooser
            is_general = not (probe.open_questions or probe.has_asked_for_constants)
            is_simple = not (template.has_effects or probe.has_picks)
            if is_general and is_simple and len(template.terms) <= _LARGEST_TEMPLATE:
                return self._instance(template, operands, store)
        return operation.run(self.reading, self.chooser, operands, store, self.explain)

    def _instance(self, template: Template, operands: Sequence[Lanes], store: Store) -> Effect:
        """Builds no part that cannot matter, so that it makes no more choices than it must."""
        made = {}
        for (stand_in,), (lane,) in zip(template.operands, operands, strict=True):
            made[stand_in.term], made[stand_in.poison] = lane
        origins = template.chooser.origins

        def build(term: Term) -> Term:
            if term in made:
                return made[term]
            op, args = term.op, term.args
            if term in origins:
                found = self.chooser.choice(term.sort, origins[term].rule)
            elif not args:
                found = term
            else:
                found = build(args[0])
                if op == "if" and found.op == "constant":
                    found = build(args[1] if found is TRUE else args[2])
                elif op not in _TESTS or _TESTS[op](found) is not FALSE:
                    found = rebuild(term, tuple(map(build, args)))
            made[term] = found
            return found

        effect, site = template.effect, self.chooser.site
        self.chooser.site = (site, 0) if template.operation.op.is_elementwise else site
        lanes = tuple([Lane(build(term), build(poison)) for term, poison in effect.lanes])
        fired = tuple([(rule, build(when)) for rule, when in effect.fired if self.explain])
        self.chooser.site = site
        return Effect(lanes, FALSE, FALSE, store, fired)
