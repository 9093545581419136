"""What the verdicts on the links of a chain of programs say of its two ends."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from fpsem.checker.decide import Decision, refuted
from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Proof, Refutation
from fpsem.checker.prove import engines_for
from fpsem.checker.replay import Replay, replay
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError


def can_compose(ends: Goal) -> bool:
    """An assumption about the source's values need not hold of the programs that come after it."""
    return not ends.settings.assume


def composed(ends: Goal, links: Sequence[tuple[str, Goal, Decision]]) -> Decision | None:
    """Each link has a name, and starts where the one before it ends. None if nothing follows."""
    parts = []
    for name, goal, decision in links:
        # A link's source settles which environments count, and whether the status flags do.
        is_as_wide = goal.world == ends.world and (
            goal.source.outside.reads_status or not ends.source.outside.reads_status
        )
        if decision.proof is None or not is_as_wide:
            return None
        parts.append(Proof("pass", f"{name} is right", (decision.proof,)))
    if not parts or not can_compose(ends):
        return None
    derivation = tuple(
        (licence, flags, f"{name}: {step}")
        for name, _, decision in links
        for licence, flags, step in decision.derivation
    )
    decisions = [decision for *_, decision in links]
    claim = "each pass refines, or is licensed by, the code that it is given"
    return Decision(
        "licensed" if derivation else "valid",
        "pass-by-pass" if derivation else "",
        "this holds pass by pass, since licences do not compose" if derivation else "",
        derivation=derivation,
        engines=tuple(dict.fromkeys(name for each in decisions for name in each.engines)),
        proof=Proof("pass-by-pass", claim, tuple(parts)),
        premises=tuple(dict.fromkeys(text for each in decisions for text in each.premises)),
    )


def separated(ends: Goal, witness: Replay, deadline: Deadline) -> Decision | None:
    """A refutation of the ends, if the input on which a link is wrong tells them apart too."""
    flags = ends.reading.spec.rewrite_flags
    steps = (step for each in ends.source.functions.values() for step in each.nested_instructions())
    may_be_licensed = any(step.flags & flags for step in steps)
    if may_be_licensed or ends.tensors or ends.source.has_tensor_ops or witness.shapes:
        return None
    with contextlib.suppress(UndecidedError):
        if found := replay(ends, witness.environment, engines_for(ends.reading, deadline)):
            return refuted(ends, Refutation(found))
    return None
