"""Decides one obligation, whose quantifiers alternate up to three times.

For all inputs and target choices, there are source choices such that for all target picks there are
source picks that satisfy it. Usually one of the middle two is absent.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from fpsem.checker.choice_hints import alike_choices
from fpsem.machine.behaviour import Behaviour
from fpsem.records import NamedTuple
from fpsem.solve.engines import Engines, Unsatisfiable
from fpsem.solve.quantifiers.forall import Hints, refute
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import all_of, and_, any_of, implies
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import Term, constant, fresh_variable, variables_of


class Violation(NamedTuple):
    """Inputs and target choices, with members of the target's sets that no one source allows."""

    formula: Term
    model: Model
    members: list[dict[Term, int]]  # values of the target's picks


# The formulas without a model from which an obligation follows.
Closed = list[Unsatisfiable]


class Refinement:
    def __init__(self, source: Behaviour, target: Behaviour, engines: Engines) -> None:
        self.source = source
        self.target = target
        self.engines = engines
        self.hints = Hints()
        by_subject: dict[Hashable, list[Term]] = {}
        for term, origin in target.chooser.origins.items():
            by_subject.setdefault(origin.subject, []).append(term)
        counts = Counter(origin.subject for origin in source.chooser.origins.values())
        for term, origin in source.chooser.origins.items():
            if relatives := by_subject.get(origin.subject):
                self.hints.relatives[term] = relatives
                # Equal instructions that the target has merged must choose alike.
                is_merged = not (origin.is_pick or counts[origin.subject] % len(relatives))
                if is_merged or origin.ordinal < len(relatives):
                    self.hints.counterparts[term] = relatives[origin.ordinal % len(relatives)]
        alike = alike_choices(source, target, self.hints.counterparts)
        self.unmatched_floats = _unmatched_floats(source, target), _unmatched_floats(target, source)
        # An op with many choices, such as a long power, is beyond guessing them one by one.
        others = _unmatched_choices_by_rule(target, source)
        for rule, chosen in _unmatched_choices_by_rule(source, target).items():
            sorts = [term.sort for term in chosen]
            if len(set(sorts)) > 1 and sorts == [term.sort for term in others.get(rule, ())]:
                self.hints.counterparts.update(zip(chosen, others[rule], strict=True))
        self.hints.counterparts.update(alike)
        self.same_rule = _same_rule(source, target)
        for term, other in self.same_rule.items():
            if term.sort != 1:
                self.hints.relatives.setdefault(term, [other])

    def decide(self, formula: Term, engines: Engines | None = None) -> Violation | Closed:
        """With neither, raise UndecidedError."""
        return _Question(self, formula, engines).decide()

    def confirms(self, violation: Violation) -> bool:
        """Check a violation directly, with no guessing and no elimination."""
        question = _Question(self, violation.formula)
        return question.choices_allowing(violation.model, violation.members) is None


def _unmatched_floats(side: Behaviour, other: Behaviour) -> list[Term]:
    """The floats that one side chooses in instructions which the other side lacks."""
    shared = {origin.subject for origin in other.chooser.origins.values()}
    return [
        term
        for term, origin in side.chooser.origins.items()
        if not (isinstance(term.sort, int) or origin.is_pick or origin.subject in shared)
    ]


def _unmatched_choices_by_rule(side: Behaviour, other: Behaviour) -> dict[str, list[Term]]:
    shared = {origin.subject for origin in other.chooser.origins.values()}
    found: dict[str, list[Term]] = {}
    for term, origin in side.chooser.origins.items():
        if not origin.is_pick and origin.subject not in shared:
            found.setdefault(origin.rule, []).append(term)
    return found


def _same_rule(source: Behaviour, target: Behaviour) -> dict[Term, Term]:
    """For the choices of instructions that were replaced or merged, the target's of that rule."""
    unmatched = _unmatched_choices_by_rule(target, source)
    everywhere: dict[str, list[Term]] = {}
    for term, origin in target.chooser.origins.items():
        if not origin.is_pick:
            everywhere.setdefault(origin.rule, []).append(term)
    found: dict[Term, Term] = {}
    for rule, chosen in _unmatched_choices_by_rule(source, target).items():
        offers = itertools.cycle(unmatched.get(rule) or everywhere.get(rule, ()))
        found |= {a: b for a, b in zip(chosen, offers, strict=False) if a.sort == b.sort}
    return found


class _Question:
    def __init__(
        self, refinement: Refinement, formula: Term, engines: Engines | None = None
    ) -> None:
        self.formula = formula
        self.engines = engines or refinement.engines
        self.hints = refinement.hints
        self.same_rule = refinement.same_rule
        self.twins = refinement.source.chooser.twins
        ours, theirs = refinement.source.chooser.origins, refinement.target.chooser.origins
        variables = variables_of([formula])
        self.choices = [term for term in variables if term in ours and not ours[term].is_pick]
        self.picks = [term for term in variables if term in ours and ours[term].is_pick]
        self.target_picks = [term for term in variables if term in theirs and theirs[term].is_pick]
        # A rewritten call, such as cos(-x) for cos(x), most likely errs as the one in its place.
        present = set(variables)
        live = [[term for term in side if term in present] for side in refinement.unmatched_floats]
        for ours, partner in zip(*live, strict=False):
            if ours.sort is partner.sort:
                self.hints.relatives[ours] = [partner]

    def decide(self) -> Violation | Closed:
        if not (self.choices and self.target_picks):
            found = self.one_member()
            return found if isinstance(found, Violation) else [found]
        counterparts = self.same_rule | self.hints.counterparts
        aligned = substitute(
            self.formula,
            {term: counterparts[term] for term in self.choices if term in counterparts},
        )
        # Most often the source's picks make up for whatever it has chosen.
        if isinstance(closed := self.refute(aligned, self.picks), Unsatisfiable):
            return [closed]
        if isinstance(found := self.one_member(), Violation):
            return found
        for value in (0, -1):  # as floats, a zero and a NaN
            if isinstance(closed := self.member_settles_choices(value), Unsatisfiable):
                return [found, closed]
        return self.two_members() or self.exhaust()

    def refute(self, formula: Term, bound: Iterable[Term]) -> Model | Unsatisfiable:
        return refute(formula, set(bound), self.engines, self.hints)

    def copy(self, variables: Iterable[Term]) -> dict[Term, Term]:
        copies = {term: fresh_variable(term.sort, "copy") for term in variables}
        for term, copy in copies.items():
            self.hints.relatives[copy] = self.hints.relatives.get(term, ())
        return copies

    def member(self, model: Model, names: Mapping[Term, Term] | None = None) -> dict[Term, int]:
        return {
            pick: model.values.get(names[pick] if names else pick, 0) for pick in self.target_picks
        }

    def one_member(self) -> Violation | Unsatisfiable:
        """A member that the source cannot match whatever it chooses."""
        present = set(self.picks)
        merged = {
            term: self.twins[term] for term in self.choices if self.twins.get(term) in present
        }
        model = self.refute(substitute(self.formula, merged), self.choices + self.picks)
        if isinstance(model, Unsatisfiable):
            return model
        return Violation(self.formula, model, [self.member(model)])

    def two_members(self) -> Violation | None:
        theirs, ours = self.copy(self.target_picks), self.copy(self.picks)
        for pick, copy in ours.items():
            self.hints.relatives[copy] = [
                theirs.get(term, term) for term in self.hints.relatives[copy]
            ]
            if self.hints.counterparts.get(pick) in theirs:
                self.hints.counterparts[copy] = theirs[self.hints.counterparts[pick]]
        both = and_(self.formula, substitute(self.formula, theirs | ours))
        model = self.refute(both, [*self.choices, *self.picks, *ours.values()])
        if isinstance(model, Unsatisfiable):
            return None
        return Violation(self.formula, model, [self.member(model), self.member(model, theirs)])

    def member_settles_choices(self, value: int) -> Model | Unsatisfiable:
        """Refute that any choices which match one fixed member match all.

        If that fails, the obligation holds once `one_member` has shown that such choices exist.
        """
        fixed = {pick: constant(pick.sort, value % (1 << pick.width)) for pick in self.target_picks}
        matches_first = substitute(self.formula, fixed | self.copy(self.picks))
        return self.refute(implies(matches_first, self.formula), self.picks)

    def choices_allowing(self, model: Model, members: list[dict[Term, int]]) -> Model | None:
        open_variables = {*self.choices, *self.picks, *self.target_picks}
        (ground,) = model.specialise([self.formula], open_variables.__contains__)
        return self.engines.satisfy(
            all_of(
                substitute(ground, _constants(member) | self.copy(self.picks)) for member in members
            )
        )

    def exhaust(self) -> Violation | Closed:
        """Try the source's choices value by value: complete, and slow when they are wide."""
        tried = [_constants(dict.fromkeys(self.choices, 0))]
        while True:
            copies = [(self.copy(self.picks), self.copy(self.target_picks)) for _ in tried]
            one_works = any_of(
                substitute(self.formula, choices | ours | theirs)
                for choices, (ours, theirs) in zip(tried, copies, strict=True)
            )
            model = self.refute(one_works, [pick for ours, _ in copies for pick in ours.values()])
            if isinstance(model, Unsatisfiable):
                return [model]
            members = [self.member(model, theirs) for _, theirs in copies]
            while True:
                found = self.choices_allowing(model, members)
                if found is None:
                    return Violation(self.formula, model, members)
                choices = {term: found.values.get(term, 0) for term in self.choices}
                fixed = Model(model.values | choices, model.tables)
                (ground,) = fixed.specialise(
                    [self.formula], {*self.picks, *self.target_picks}.__contains__
                )
                unmatched = refute(ground, self.picks, self.engines, Hints())
                if isinstance(unmatched, Unsatisfiable):
                    tried.append(self.generalised(choices, model))
                    break
                members.append(self.member(unmatched))

    def generalised(self, choices: Mapping[Term, int], model: Model) -> dict[Term, Term]:
        """A wide choice that equals an input or a choice of the target most likely copies it."""
        inner = {*self.choices, *self.picks, *self.target_picks}
        originals = {
            (term.sort, model.values.get(term, 0)): term
            for term in variables_of([self.formula])
            if term.sort != 1 and term not in inner
        }
        return {
            term: originals.get((term.sort, value), constant(term.sort, value))
            for term, value in choices.items()
        }


def _constants(values: Mapping[Term, int]) -> dict[Term, Term]:
    return {term: constant(term.sort, value) for term, value in values.items()}
