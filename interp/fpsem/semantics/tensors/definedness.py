"""Shows that the work which a run owes at every position is defined, at one symbolic position."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fpsem.errors import UndecidedError
from fpsem.semantics.tensors.nodes import Position, Step, now
from fpsem.semantics.tensors.run import Run, Task

Trail = Sequence[tuple[Position, Position]]  # the extents of each task around, and where in them
# It is told where the work is about to be done. What it gives is then told the steps of that work
# which are undefined for some operands, and raises UndecidedError unless they are excused.
Excuse = Callable[[Trail], Callable[[list[Step]], None]]


class Definedness:
    """It takes each task as it arises, since reading an element later assumes what it shows."""

    def __init__(self, run: Run, excuse: Excuse) -> None:
        self.run, self.excuse = run, excuse
        self._trail: list[tuple[Position, Position]] = []
        run.is_checked, run.check = True, self._check

    def _check(self, task: Task) -> None:
        run = self.run
        if run.hides_before >= 0:
            return self._blindly(task)
        # Most work is defined whatever the elements that it reads.
        try:
            with run.changed(hides_before=now(), risks=[]):
                self._blindly(task)
                if not run.risks:
                    return None
        except UndecidedError:
            run.paths.solver.deadline.check()
        return run.paths.each_position(task.extents, lambda at: self._closely(task, tuple(at)))

    def _blindly(self, task: Task) -> None:
        self.run.paths.each_position(task.extents, lambda at: task.work(tuple(at)))

    def _closely(self, task: Task, position: Position) -> None:
        self._trail.append((task.extents, position))
        try:
            settle = self.excuse(self._trail)
            with self.run.changed(risks=[]):
                task.work(position)
                settle(self.run.risks)
        finally:
            self._trail.pop()


def at_every_position(run: Run) -> None:
    """Make a run of known sizes do all its work, so that `risks` has every such step."""

    def check(task: Task) -> None:
        for position in run.positions(task.extents):
            run.paths.solver.deadline.check()
            task.work(position)

    run.is_checked, run.check = True, check
