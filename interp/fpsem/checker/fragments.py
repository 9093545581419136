"""Proofs about a few operations, on inputs that are taken to be arbitrary."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fpsem.checker.multiplicity import SurelySeveral, possibly_several
from fpsem.checker.obligations import obligations
from fpsem.checker.proofs import Declined, Proof, leaf
from fpsem.checker.refinement import Refinement, Violation
from fpsem.errors import UndecidedError
from fpsem.ir.types import lane_types
from fpsem.machine.behaviour import Behaviour
from fpsem.semantics.application import Effect
from fpsem.semantics.choices import Chooser
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.semantics.templates import Given, Operation, Template, Unknown, is_constant
from fpsem.solve.engines import Engines
from fpsem.spec.signature import elements
from fpsem.spec.values import Lane, Lanes, sort_of
from fpsem.terms.logic import if_, or_
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE, TRUE, constant, fresh_variable

Fragment = Callable[[Chooser], Effect]


def prove_fragments(
    source: Fragment, target: Fragment, claim: str, engines: Engines
) -> Proof | Declined:
    def behaviour(fragment: Fragment, chooser: Chooser) -> Behaviour:
        effect, found = fragment(chooser), Behaviour(chooser)
        found.ub, found.unmodelled = effect.ub, effect.unmodelled
        found.observe(None, TRUE, effect.lanes, effect.store.status)
        return found

    ours = behaviour(source, Chooser(SurelySeveral(engines.lower)))
    theirs = behaviour(target, Chooser(possibly_several))
    if ours.unfinished is not FALSE or theirs.unfinished is not FALSE:
        return Declined()
    refinement, parts = Refinement(ours, theirs, engines), []
    for formula in obligations(ours, theirs):
        try:
            answer = refinement.decide(formula)
        except UndecidedError:
            return Declined()
        if isinstance(answer, Violation):
            return Declined()
        parts += [leaf(closed, "the obligation holds") for closed in answer]
    return Proof("window", claim, tuple(parts)) if parts else Proof("simplify", claim)


def preserves_refinement(template: Template, with_sets: bool, engines: Engines) -> bool:
    """Whether an op, by the spec in use, is shown to refine its result if its operands are refined.

    Without `with_sets`, no operand can have several values.
    """
    given = [each if isinstance(each, Lane) else Unknown.BITS_OR_POISON for each in template.given]
    general = template.templates.of(_on_one_element(template.operation), template.store, (*given,))
    # Fewer members of an operand then give fewer members of the result.
    follows_members = not with_sets or general.is_pointwise
    if follows_members and (general.wiring is not None or spreads_poison(general)):
        return True
    # Poison that becomes a set is like poison that becomes each member, unless choices multiply.
    with_undef = with_sets and (general.chooses or not follows_members)
    world = World(gives_undef=with_undef)

    def side(is_source: bool) -> Fragment:
        def run(chooser: Chooser) -> Effect:
            operands = []
            for position, type in enumerate(general.operation.operand_types):
                known = general.given[position]
                lanes = any_value(argument(position), type, world, chooser)
                lanes = _loosened(lanes, chooser, with_undef) if is_source else lanes
                operands.append((known,) if isinstance(known, Lane) else lanes)
            chooser.site = None
            reading = general.templates.reading
            return general.operation.run(reading, chooser, operands, general.store)

        return run

    return isinstance(prove_fragments(side(True), side(False), "", engines), Proof)


def is_promise(template: Template, engines: Engines) -> bool:
    """Whether a unary op can only add poison or undefined behaviour, and so may be dropped."""
    operation, reading = _on_one_element(template.operation), template.templates.reading

    def dropped(chooser: Chooser) -> Effect:
        lanes = any_value(argument(0), operation.result_type, World(), chooser)
        return Effect(lanes, FALSE, FALSE, template.store, ())

    def kept(chooser: Chooser) -> Effect:
        return operation.run(reading, chooser, [dropped(chooser).lanes], template.store)

    return isinstance(prove_fragments(kept, dropped, "", engines), Proof)


def _on_one_element(operation: Operation) -> Operation:
    """Of an elementwise op whose elements are all alike."""
    if operation.op.is_elementwise:
        found = elements(operation.op, operation.operand_types, operation.result_type)
        if len(types := {(each.operand_types, each.result_type) for each in found}) == 1:
            operand_types, result_type = types.pop()
            return operation._replace(operand_types=operand_types, result_type=result_type)
    return operation


def spreads_poison(template: Template) -> bool:
    """Whether poison in any operand allows all that the op can do."""
    types = [lane_types(type) for type in template.operation.operand_types]
    if template.has_effects:
        return False
    if any(len(scalars) != 1 for scalars in types):  # such as a reduction
        results = [lane.poison for lane in template.effect.lanes]
        lanes = (lane for each in template.operands for lane in each if not is_constant(lane))
        return all(set(substitute_all(results, {x.poison: TRUE})) == {TRUE} for x in lanes)
    for position, (scalar,) in enumerate(types):
        given: list[Given] = list(template.given)
        given[position] = Lane(constant(sort_of(scalar), 0), TRUE)
        if any(lane.poison is not TRUE for lane in template.given_instead(given).effect.lanes):
            return False
    return True


def _loosened(lanes: Sequence[Lane], chooser: Chooser, with_undef: bool) -> Lanes:
    """Any lanes that these refine."""
    loose = []
    for term, poison in lanes:
        if with_undef:
            term = if_(fresh_variable(1, "was undef"), chooser.pick(term.sort, "undef"), term)
        loose.append(Lane(term, or_(poison, fresh_variable(1, "was poison"))))
    return tuple(loose)
