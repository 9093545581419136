"""Control-flow analyses: the order of blocks, dominance, and loops with their trip counts."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from fpsem.ir.program import Constant, Function, Instruction, Kind, Local
from fpsem.records import NamedTuple

MAX_TRIPS = 1000


class Count(NamedTuple):
    trips: int = 0
    open_exits: int = 0  # how often the decision to stay was not concrete


Trips = Mapping[str, Count]  # by the loop's header


class _Graph:
    """The reachable blocks, as one depth-first search finds them."""

    def __init__(self, function: Function) -> None:
        successors = {block.label: block.instructions[-1].labels for block in function.blocks}
        entry, finished = function.blocks[0].label, []
        self.preorder = {entry: 0}
        self.parents = [0]  # in the search's tree, by the numbers of `preorder`
        self.predecessors: dict[str, list[str]] = {label: [] for label in successors}
        stack = [(entry, iter(successors[entry]))]
        while stack:
            source, targets = stack[-1]
            if (target := next(targets, None)) is None:
                finished.append(stack.pop()[0])
                continue
            self.predecessors[target].append(source)
            if target not in self.preorder:
                self.preorder[target] = len(self.parents)
                self.parents.append(self.preorder[source])
                stack.append((target, iter(successors[target])))
        self.reverse_postorder = {label: number for number, label in enumerate(reversed(finished))}


class Loops:
    def __init__(self, function: Function) -> None:
        self.blocks = {block.label: block for block in function.blocks}
        graph = _Graph(function)
        self.order, predecessors = graph.reverse_postorder, graph.predecessors
        self._predecessors = predecessors
        self.bodies: dict[str, set[str]] = {}
        for header in self.order:
            pending = [label for label in predecessors[header] if self.goes_back(label, header)]
            body = self.bodies.setdefault(header, {header}) if pending else set()
            while pending:
                label = pending.pop()
                if label not in body and self.order[label] > self.order[header]:
                    body.add(label)
                    pending += predecessors[label]

    @cached_property
    def live(self) -> dict[str, list[str]]:
        """For each block, the values from before it that it or a later block reads, phis aside."""
        live: dict[str, dict[str, None]] = {label: {} for label in self.blocks}
        homes = {
            step.name: label for label in self.order for step in self.blocks[label].instructions
        }
        for label in self.order:
            for step in self.blocks[label].instructions:
                for position, operand in enumerate(step.operands):
                    if isinstance(operand, Constant):
                        continue
                    pending = [step.labels[position] if step.kind is Kind.PHI else label]
                    while pending:
                        at = pending.pop()
                        if at != homes.get(operand.name) and operand.name not in live[at]:
                            live[at][operand.name] = None
                            pending += self._predecessors[at]
        return {label: list(names) for label, names in live.items()}

    def goes_back(self, source: str, target: str) -> bool:
        return self.order[target] <= self.order[source]

    def follow(
        self, trips: Trips, source: str, target: str, possible: Collection[str], limit: Count
    ) -> Trips | None:
        """The counts after one of the `possible` edges is taken, or None if the path is cut off."""
        if not self.bodies:
            return trips
        counts = {}
        for header, body in self.bodies.items():
            if target in body:
                count = trips.get(header, Count())
                is_open = source in body and not body.issuperset(possible)
                again = target == header and self.goes_back(source, target)
                count = counts[header] = Count(count.trips + again, count.open_exits + is_open)
                if count.trips > limit.trips or count.open_exits > limit.open_exits:
                    return None
        return counts


class Dominance:
    """The dominator tree, numbered so that a query is two comparisons."""

    def __init__(self, function: Function) -> None:
        graph = _Graph(function)
        self.numbers, parents = graph.preorder, graph.parents
        edges = [[self.numbers[each] for each in graph.predecessors[to]] for to in self.numbers]
        dominators = _immediate_dominators(parents, edges)
        self.sizes = [1] * len(parents)
        for node in range(len(parents) - 1, 0, -1):
            self.sizes[dominators[node]] += self.sizes[node]
        self.starts, free = [0] * len(parents), [1] * len(parents)
        for node in range(1, len(parents)):
            self.starts[node] = free[dominators[node]]
            free[dominators[node]] += self.sizes[node]
            free[node] = self.starts[node] + 1

    def is_reachable(self, label: str) -> bool:
        return label in self.numbers

    def holds(self, dominator: str, label: str) -> bool:
        """Whether every path to `label` goes through `dominator`; true if there is no path."""
        if label not in self.numbers:
            return True
        if dominator not in self.numbers:
            return False
        above, below = self.numbers[dominator], self.numbers[label]
        return 0 <= self.starts[below] - self.starts[above] < self.sizes[above]


def _immediate_dominators(parents: Sequence[int], edges: Sequence[Sequence[int]]) -> list[int]:
    """The semi-NCA algorithm. Nodes are numbered depth-first; `edges` are their predecessors."""
    count = len(parents)
    semi, least, ancestors = list(range(count)), list(range(count)), list(parents)
    for node in range(count - 1, 0, -1):
        for source in edges[node]:
            path, top = [], source
            while top > node and ancestors[top] > node:
                path.append(top)
                top = ancestors[top]
            for step in reversed(path):
                least[step] = min(least[step], least[ancestors[step]])
                ancestors[step] = ancestors[top]
            semi[node] = min(semi[node], least[source])
        least[node] = semi[node]
    dominators = list(parents)
    for node in range(1, count):
        while dominators[node] > semi[node]:
            dominators[node] = dominators[dominators[node]]
    return dominators


def has_loop(function: Function) -> bool:
    return len(function.blocks) > 1 and bool(Loops(function).bodies)


def live(function: Function) -> list[Instruction]:
    """The instructions that anything depends on, operands first but for those of a loop's phis."""
    loops = Loops(function)
    steps = [each for label in loops.order for each in loops.blocks[label].instructions]
    by_name = {each.name: each for each in steps}
    pending = [each for each in steps if not each.name or each.kind is Kind.CALL]
    needed = set(pending)
    while pending:
        names = (each.name for each in pending.pop().operands if isinstance(each, Local))
        found = {by_name[name] for name in names if name in by_name} - needed
        needed |= found
        pending += found
    return [each for each in steps if each in needed]
