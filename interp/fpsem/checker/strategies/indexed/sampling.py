"""Refutes a goal on scalars by sample inputs. The engines are slow on many, where any will do."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Mapping, Sequence

from fpsem.checker.goals import Goal
from fpsem.checker.proofs import Refutation
from fpsem.checker.prove import Prover
from fpsem.checker.replay import replay
from fpsem.checker.strategies.indexed.guesses import telling_inputs
from fpsem.errors import UndecidedError
from fpsem.ir.types import Scalar
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.semantics.tensors.nodes import Node, cone
from fpsem.terms.evaluate import Model

_WORTH_SAMPLING = 5  # inputs
_LONG = 24  # nodes, for which it is worth it with fewer inputs
_REPLAYS = 3


def sampled(
    goal: Goal,
    inputs: Sequence[Node],
    results: Sequence[Sequence[Node]],
    prover: Prover,
    partners: Mapping[Node, Node] | None = None,
) -> Refutation | None:
    """`inputs` are the goal's parameters, and `results` what each side returns."""
    are_scalars = all(isinstance(x.type, Scalar) for x in itertools.chain(inputs, *results))
    is_small = len(inputs) < _WORTH_SAMPLING and len(cone(results[1])) < _LONG
    if goal.relation != "refines" or is_small or not are_scalars:
        return None
    world, chooser = World(gives_poison=False, gives_undef=False), Chooser(two_members_differ)
    terms = [any_value(argument(n), x.type, world, chooser)[0].term for n, x in enumerate(inputs)]
    engines = prover.engines.until(prover.deadline.share(0.5))
    with contextlib.suppress(UndecidedError):
        rows = (telling_inputs(inputs, results[0], results[1], partners or {}, x) for x in (0, 1))
        for values in (row for each in rows for row in itertools.islice(each, _REPLAYS)):
            if found := replay(goal, Model(dict(zip(terms, values, strict=True))), engines):
                prover.engines.used["search"] = None
                return Refutation(found)
    return None
