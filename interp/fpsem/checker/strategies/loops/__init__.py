"""Loops: refutes on concrete runs, proves by induction, or else proves within a bound.

`guessing` finds a relation, with `trips`, `facts` and `samples`, and `induction` checks it. A proof
rests on `relation`, `limits` and `induction` alone, and a bound on `bounds`.
"""

from __future__ import annotations

from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Declined, Proof, Refutation
from fpsem.checker.prove import Prover
from fpsem.ir.control_flow import has_loop


def loops(goal: Goal, prover: Prover) -> Proof | Refutation | Declined:
    if goal.tensors or goal.only_undef:
        return Declined()
    if not (has_loop(goal.source.entry) or has_loop(goal.target.entry)):
        return Declined()
    from fpsem.checker.strategies.loops.strategy import decide_loops  # slow to import

    return decide_loops(goal, prover.without(loops), prover)
