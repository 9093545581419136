"""Confirms a counterexample on the machine, which shares no control flow with the encoder."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fpsem.checker.goals import Goal
from fpsem.checker.obligations import obligations
from fpsem.checker.refinement import Refinement, Violation
from fpsem.errors import UndecidedError
from fpsem.ir.program import Constant, LaneValue
from fpsem.ir.types import Scalar, VectorType
from fpsem.machine.behaviour import Behaviour
from fpsem.machine.explore import explore
from fpsem.machine.state import State, behaviour_of
from fpsem.machine.step import Machine
from fpsem.records import NamedTuple
from fpsem.semantics.inputs import argument, value_in_model
from fpsem.solve.engines import Engines
from fpsem.spec.link import Program
from fpsem.terms.evaluate import Model
from fpsem.terms.term import FALSE, TRUE, Term


class Run(NamedTuple):
    """One side's executions on the counterexample's inputs. Its choices are left open."""

    machine: Machine
    states: list[State]
    behaviour: Behaviour


class Input(NamedTuple):
    """An argument, with the sizes that it has. An element that is not listed is zero."""

    name: str
    type: Scalar | VectorType
    elements: Mapping[tuple[Any, ...], LaneValue]


class Shapes(NamedTuple):
    """What a replay on a few elements stands for."""

    inputs: tuple[Input, ...]
    subject: str  # what its functions return, in words


class Replay(NamedTuple):
    arguments: tuple[Constant, ...]
    environment: Model
    source: Run
    target: Run
    violation: Violation  # the target's choices and picks, which the source cannot match
    shapes: Shapes | None = None


def replay(goal: Goal, model: Model, engines: Engines, choice: int | None = None) -> Replay | None:
    """None if the target refines the source after all, on the model's inputs and environment.

    With `choice`, only one of the target's executions is tried; see `Machine`.
    """
    arguments = tuple(
        value_in_model(argument(position), parameter.type, model)
        for position, parameter in enumerate(goal.source.entry.parameters)
    )

    def run(program: Program, answer: Term, choice: int | None = None) -> Run:
        machine = Machine(goal.reading, program, engines, goal.world, model, choice)
        machine.chooser.presumed_answer = answer
        states = explore(machine, arguments)
        return Run(machine, states, behaviour_of(states, machine.chooser))

    # What the spec leaves open counts against the counterexample: the source may, the target not.
    source, target = run(goal.source, TRUE), run(goal.target, FALSE, choice)
    refinement = Refinement(source.behaviour, target.behaviour, engines)
    choosers = source.machine.chooser, target.machine.chooser

    def is_open(term: Term) -> bool:
        return any(term in chooser.origins for chooser in choosers)

    for formula in obligations(source.behaviour, target.behaviour):
        if goal.source.outside.has_pointers:  # memory is read only now
            (formula,) = model.specialise([formula], is_open, source.machine.met)
        violation = refinement.decide(formula)
        if isinstance(violation, Violation) and refinement.confirms(violation):
            for doubt in (doubt for chooser in choosers for doubt in chooser.doubts):
                raise UndecidedError(f"a difference was found, but {doubt}")
            return Replay(arguments, model, source, target, violation)
    for whether in source.machine.chooser.open_questions + target.machine.chooser.open_questions:
        raise UndecidedError(f"the spec does not work out whether {whether}")
    return None
