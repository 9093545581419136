"""Executes both sides on symbolic inputs, and has the engines close each obligation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from fpsem.checker.goals import Goal
from fpsem.checker.multiplicity import SurelySeveral, possibly_several
from fpsem.checker.obligations import all_finish, obligations, obligations_with_undef, shape_of
from fpsem.checker.proofs import Proof, Refutation, leaf
from fpsem.checker.refinement import Refinement, Violation
from fpsem.checker.vacuity import binds_at_zero
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.machine.behaviour import Behaviour
from fpsem.machine.encode import encode
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.executor import Executor, Observer
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.semantics.probes import demands_plain_value
from fpsem.semantics.rules import Rules
from fpsem.solve.engines import Engines, Unsatisfiable
from fpsem.solve.quantifiers.forall import Hints, refute
from fpsem.spec.link import Program
from fpsem.spec.values import Lanes
from fpsem.terms.term import FALSE, TRUE, Term

# Given the source's chooser and the target's, it executes both.
Encoding = Callable[[Chooser, Chooser], Refinement]


class _SpuriousError(UndecidedError):
    """The bounds of `multiplicity` were too loose, or an engine is wrong."""


def arguments_of(goal: Goal, chooser: Chooser) -> list[Lanes]:
    world, arguments = goal.world, []
    for position, parameter in enumerate(goal.source.entry.parameters):
        # An argument that is the source's undefined behaviour allows anything, so is left out.
        is_plain = demands_plain_value(goal.reading, goal.source, parameter)
        inputs = World(gives_poison=False, gives_undef=False) if is_plain else world
        arguments.append(any_value(argument(position), parameter.type, inputs, chooser))
    return arguments


def behaviour_on_inputs(
    goal: Goal,
    program: Program,
    chooser: Chooser,
    deadline: Deadline,
    observer: Observer | None = None,
    rules: Rules | None = None,
) -> Behaviour:
    """Of one side, on every input that the goal covers."""
    executor = Executor(goal.reading, program, goal.world, chooser, observer=observer, rules=rules)
    return encode(executor, arguments_of(goal, chooser), deadline)


def compare(goal: Goal, engines: Engines, encoding: Encoding | None = None) -> Proof | Refutation:
    """With neither a proof nor a replayed counterexample, raise UndecidedError."""

    def as_written(ours: Chooser, theirs: Chooser) -> Refinement:
        source = behaviour_on_inputs(goal, goal.source, ours, engines.deadline)
        target = behaviour_on_inputs(goal, goal.target, theirs, engines.deadline)
        return Refinement(source, target, engines)

    encoding = encoding or as_written
    try:
        return _close(
            goal, encoding(Chooser(SurelySeveral(engines.lower)), Chooser(possibly_several))
        )
    except _SpuriousError:
        return _close(goal, encoding(Chooser(two_members_differ), Chooser(two_members_differ)))


def _close(goal: Goal, refinement: Refinement) -> Proof | Refutation:
    source, target, engines = refinement.source, refinement.target, refinement.engines
    cases: Iterable[tuple[Term, dict[Term, int]]] = (
        obligations_with_undef(source, target)
        if goal.only_undef
        else [(formula, {}) for formula in obligations(source, target)]
    )
    decide = refinement.decide
    if source.blocks:
        from fpsem.checker.buffers import decide_over_buffers

        decide = partial(decide_over_buffers, refinement)
    seen: set[Hashable] = set()
    parts: list[Proof] = []
    doubt = None
    for formula, settled in cases:
        engines.deadline.check()
        shape = shape_of(formula, source, target)
        if formula is TRUE or shape in seen:
            continue
        seen.add(shape)
        try:
            answer = decide(formula)
        except UndecidedError as error:
            doubt = doubt or error
            continue
        if isinstance(answer, Violation):
            from fpsem.checker.replay import replay  # a right fold never needs the machine

            answer.model.values.update(settled)
            if found := replay(goal, answer.model, engines):
                return Refutation(found)
            raise _SpuriousError("a candidate counterexample did not replay")
        undef = ", ".join(str(flag.data) for flag, is_set in settled.items() if is_set)
        claim = f"obligation {len(seen)} holds" + (f" where {undef}" if undef else "")
        parts += [leaf(closed, claim) for closed in answer]
    if doubt:
        raise doubt
    if source.unfinished is not FALSE or target.unfinished is not FALSE:
        parts.append(_all_finish(goal, refinement))
    parts = parts or [Proof("simplify", "every obligation folds to true")]
    claim = f"the target refines the source {_inputs(goal)}"
    return Proof("whole-function", claim, tuple(parts), is_binding=binds_at_zero(source))


def _inputs(goal: Goal) -> str:
    if goal.only_undef:
        return "where some input is undef"
    return "on every input" if goal.world.gives_undef else "on inputs that are not undef"


def _all_finish(goal: Goal, refinement: Refinement) -> Proof:
    source, target = refinement.source, refinement.target
    found = refute(*all_finish(source, target), refinement.engines, Hints())
    if isinstance(found, Unsatisfiable):
        return leaf(found, "every execution ends, within the bound on loops and within the spec")
    if found.evaluate(source.unmodelled) or found.evaluate(target.unmodelled):
        raise UndecidedError("some executions leave what the spec describes; all others refine")
    raise UndecidedError(
        f"loop bound: some executions take more than {goal.settings.unroll} trips (or "
        f"{goal.settings.trips} with concrete conditions); all others refine, and --unroll raises "
        "the bound"
    )
