"""Takes the inputs that are not undef first. They are far cheaper, and show most faults."""

from __future__ import annotations

from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Declined, Proof, Refutation
from fpsem.checker.prove import Prover
from fpsem.errors import UndecidedError

_COVERED = "proved for inputs that are not undef"


def undef_cases(goal: Goal, prover: Prover) -> Proof | Refutation | Declined:
    if goal.only_undef or not goal.world.gives_undef:
        return Declined()
    parts: list[Proof] = []
    doubt = None
    for case in (goal.without_undef(), goal._replace(only_undef=True)):
        try:
            answer = prover.prove(case)
        except UndecidedError as error:
            doubt = doubt or (type(error)(f"{error.message}; {_COVERED}") if parts else error)
            continue
        if isinstance(answer, Refutation):
            return answer
        parts.append(answer)
    if doubt:
        raise doubt
    claim = "either some input is undef or none is"
    return Proof("undef-cases", claim, tuple(parts), is_binding=parts[0].is_binding)
