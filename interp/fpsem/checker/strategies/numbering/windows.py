"""A few nodes of each side that are claimed to compute the same value."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from fpsem.checker.strategies.numbering.graph import Node
from fpsem.records import NamedTuple
from fpsem.semantics.templates import Template
from fpsem.spec.values import Lane, Lanes

# A constant; or the position of one of the side's own results; or, counted from -1, an input's.
Reference = Lane | int


class Window(NamedTuple):
    """Each side is in the order of execution, and all its nodes lead to its last."""

    source: tuple[Node, ...]
    target: tuple[Node, ...]  # empty if the target merely passes an input on
    result: Lanes  # of the target
    is_negated: bool = False  # the source gives the opposite truth


class Side(NamedTuple):
    steps: tuple[tuple[Template, tuple[tuple[Reference, ...], ...]], ...]
    result: tuple[Reference, ...]
    is_negated: bool = False


class Outline(NamedTuple):
    """Equal for windows that differ only in where they are, so that one answer does for all."""

    source: Side
    target: Side


# Gives the lane for which an input stands. Inputs that get the same lane are the same input.
Naming = Callable[[Lane], Lane]


def outline_of(
    window: Window, ours: Naming, theirs: Naming, is_literal: Callable[[Lane], bool]
) -> tuple[Outline, list[Lane]]:
    """And its inputs."""
    inputs: dict[Lane, int] = {}

    def side(nodes: tuple[Node, ...], result: Lanes, naming: Naming) -> Side:
        own = {lane: i for i, lane in enumerate([lane for node in nodes for lane in node.lanes])}

        def refer(lane: Lane) -> Reference:
            if lane in own:
                return own[lane]
            lane = naming(lane)
            return lane if is_literal(lane) else inputs.setdefault(lane, ~len(inputs))

        steps = [
            (node.template, tuple([tuple(map(refer, lanes)) for lanes in node.operands]))
            for node in nodes
        ]
        return Side(tuple(steps), tuple(map(refer, result)))

    source = side(window.source, window.source[-1].lanes, ours)
    target = side(window.target, window.result, theirs)._replace(is_negated=window.is_negated)
    return Outline(source, target), list(inputs)


def references(side: Side) -> list[Reference]:
    return [
        *(each for _, operands in side.steps for lanes in operands for each in lanes),
        *side.result,
    ]


def spelled(side: Side) -> Hashable:
    """Without what the templates took for granted of the operands."""
    steps = [(each.operation, each.store.modes, operands) for each, operands in side.steps]
    return tuple(steps), side.result, side.is_negated
