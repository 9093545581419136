"""What a goal can come to: a proof, which is a tree, or a refutation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fpsem.records import NamedTuple
from fpsem.solve.engines import Unsatisfiable

if TYPE_CHECKING:
    from fpsem.checker.replay import Replay

LicensedStep = tuple[str, tuple[str, ...], str]  # the licence's id, its flags, the step in words


class Proof(NamedTuple):
    """`claim` follows from `parts` by `method`, which names a strategy, or at a leaf an engine."""

    method: str
    claim: str
    parts: tuple[Proof, ...] = ()
    script: str = ""  # the formula of a leaf, in SMT-LIB
    premises: tuple[str, ...] = ()  # what this step assumes that the user did not ask it to
    licences: tuple[LicensedStep, ...] = ()  # with any, the whole is `licensed` and not `valid`
    difference: Replay | None = None  # with those, perhaps an input on which the results differ
    is_binding: bool = False  # on some input, the source was seen not to allow just anything

    def steps(self) -> Iterator[Proof]:
        yield self
        for part in self.parts:
            yield from part.steps()


def leaf(closed: Unsatisfiable, claim: str) -> Proof:
    return Proof(closed.engine, claim, script=closed.script, premises=closed.premises)


class Refutation(NamedTuple):
    replay: Replay
    reason: str = "mismatch"
    message: str = ""


class Declined:
    """A strategy has nothing to say of a goal."""
