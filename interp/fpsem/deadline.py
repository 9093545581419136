"""Limits on time. The user's is on the clock, and every part of it is in processor time.

So a check takes the same steps on a busy machine as on an idle one, until the user's limit passes.
"""

from __future__ import annotations

from time import monotonic, thread_time

from fpsem.errors import UndecidedError


class OutOfTimeError(UndecidedError):
    """A deadline passed."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._clock_end = self._next_look = monotonic() + seconds
        self._work_end = thread_time() + seconds

    @property
    def remaining(self) -> float:
        """Processor seconds, by which to plan work."""
        return 0.0 if self.on_the_clock <= 0 else self._work_end - thread_time()

    @property
    def on_the_clock(self) -> float:
        """Seconds until the user's limit, by which to wait for another process."""
        return self._clock_end - monotonic()

    @property
    def passed(self) -> bool:
        # Processor time is slow to read, and cannot run ahead of the clock.
        now = monotonic()
        if now < self._next_look:
            return False
        left = self.remaining
        self._next_look = min(now + left, self._clock_end)
        return left <= 0

    def check(self) -> None:
        if self.passed:
            raise OutOfTimeError("out of time")

    def within(self, seconds: float) -> Deadline:
        """A deadline for one step: after `seconds` of work, or this one if that comes first."""
        step = Deadline(min(seconds, self.remaining))
        step._clock_end = self._clock_end
        step._next_look = min(step._next_look, self._clock_end)
        return step

    def share(self, fraction: float) -> Deadline:
        return self.within(self.remaining * fraction)
