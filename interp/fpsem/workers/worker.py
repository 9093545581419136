"""One worker process, as its parent sees it."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any

from fpsem import limits
from fpsem.records import NamedTuple
from fpsem.workers.channel import receive, send
from fpsem.workers.child import Pipes, serve

Work = Callable[[Any], Iterator[Any]]

_START = "import sys; sys.path[:] = {!r}; from fpsem.workers.child import main; main()"
_open_ends: set[int] = set()  # a forked worker closes these, or it would keep its siblings alive


class Report(NamedTuple):
    """How one item went. `answer` is the last that the work gave, even if it then failed."""

    answer: Any = None
    failure: str = ""  # timeout, memory, crash or exception
    detail: str = ""
    seconds: float = 0.0


def has_workers() -> bool:
    """Workers need POSIX, whether they are forked or spawned."""
    return hasattr(os, "fork")


def can_fork() -> bool:
    """Forking keeps what is imported and loaded, but is not safe beside other threads."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


class Worker:
    def __init__(
        self,
        work: Work,
        memory: int = limits.WORKER_MEMORY_BYTES,
        fork: bool | None = None,
        first: object = None,
    ) -> None:
        """A forked worker inherits its `first` item, which a long function makes worth while."""
        self.is_alive = True
        self._memory = memory
        self._answer: Any = None
        requests, self._requests = os.pipe()
        self.replies, replies = os.pipe()
        lifeline, self._lifeline = os.pipe()
        pipes = Pipes(requests, replies, lifeline)
        _open_ends.update(self._ends)
        fork = can_fork() if fork is None else fork
        self._inherited = first if fork else None
        # These must wait until the child has dropped its parent's handlers.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
        try:
            self.pid = self._fork(work, pipes) if fork else self._spawn(pipes)
        finally:
            for descriptor in pipes:
                os.close(descriptor)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if not fork:
            self._send(work)

    @property
    def _ends(self) -> tuple[int, ...]:
        return self._requests, self.replies, self._lifeline

    def _fork(self, work: Work, pipes: Pipes) -> int:
        pid = os.fork()
        if pid == 0:
            for descriptor in _open_ends:
                os.close(descriptor)
            _open_ends.clear()
            serve(work, pipes, self._memory, self._inherited)
        return pid

    def _spawn(self, pipes: Pipes) -> int:
        import subprocess

        code = _START.format([os.fspath(entry) for entry in sys.path])
        command = [sys.executable, "-c", code, *map(str, (*pipes, self._memory))]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=pipes)
        process.returncode = 0  # `stop` reaps it, to learn how much memory it took
        return process.pid

    def _send(self, message: object) -> None:
        with contextlib.suppress(BrokenPipeError):  # `listen` will find out why
            send(self._requests, message)

    def begin(self, item: object, seconds: float) -> None:
        self._answer = None
        self._send((() if item is self._inherited else (item,), seconds))

    def listen(self) -> Report | None:
        """Wait for one message. Give a report if the item is finished."""
        try:
            kind, content = receive(self.replies)
        except EOFError:
            return self._post_mortem()
        if kind == "answer":
            self._answer = content
            return None
        if kind == "done":
            return Report(self._answer)
        self.stop()  # whatever went wrong may have left its state unfit for another item
        return Report(self._answer, kind, content)

    def _post_mortem(self) -> Report:
        code, peak = self.stop()
        if code == -signal.SIGALRM:
            return Report(self._answer, "timeout")
        # Native code aborts when it is refused memory, often while doubling a table.
        if code in (-signal.SIGABRT, -signal.SIGSEGV) and peak > self._memory // 2:
            return Report(self._answer, "memory")
        cause = signal.strsignal(-code) if code < 0 else None
        return Report(self._answer, "crash", cause or f"exit status {code}")

    def kill(self) -> None:
        if self.is_alive:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def stop(self) -> tuple[int, int]:
        """End and reap the process. Give its exit code, and its peak memory in bytes."""
        if not self.is_alive:
            return 0, 0
        self.kill()
        self.is_alive = False
        try:
            _, status, usage = os.wait4(self.pid, 0)
        except ChildProcessError:  # the host program reaps children itself
            return 0, 0
        finally:
            _open_ends.difference_update(self._ends)
            for descriptor in self._ends:
                os.close(descriptor)
        unit = 1 if sys.platform == "darwin" else 1024
        return os.waitstatus_to_exitcode(status), usage.ru_maxrss * unit
