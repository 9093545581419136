"""The life of a worker. The kernel enforces its limits, so native code cannot overstay them."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from fpsem.errors import is_out_of_memory
from fpsem.records import NamedTuple
from fpsem.workers.channel import receive, send

with contextlib.suppress(ImportError):  # a platform that lacks these has no workers
    import fcntl
    import resource

# After its first answer, the work has at least this long to give a better one.
_EXTRA_SECONDS = 0.25
RECURSION_LIMIT = 100_000
_STACK_BYTES = 120 << 20
_COLLECT_EVERY = 200_000  # allocations; terms are many and form no cycles
_LONGEST_TIMER = 1e8
_serving: set[int] = set()  # this process, if it is a worker


class Pipes(NamedTuple):
    requests: int
    replies: int
    lifeline: int  # never written to; it closes when the parent ends


def serve(
    work: Callable[[Any], Iterator[Any]] | None, pipes: Pipes, memory: int, inherited: object = None
) -> NoReturn:
    """Answer requests until the parent goes. Without `work`, it is the first message."""
    status = 1
    try:
        _serving.add(os.getpid())
        _detach(pipes)
        work = work or receive(pipes.requests)
        _set_limits(memory)
        # At the precisions in use, mpmath would spend longer importing gmpy2 than it saves.
        os.environ.setdefault("MPMATH_NOGMPY", "1")
        while True:
            _answer(work, pipes, inherited)
    except (EOFError, BrokenPipeError):
        status = 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)  # the parent's buffers and exit handlers are not ours to run


def _answer(work: Callable[[Any], Iterator[Any]], pipes: Pipes, inherited: object) -> None:
    sent, seconds = receive(pipes.requests)
    item = sent[0] if sent else inherited
    renew_limit(seconds)
    ending = ("done", "")
    try:
        for count, answer in enumerate(work(item)):
            if count == 0:
                renew_limit(max(signal.getitimer(signal.ITIMER_REAL)[0], _EXTRA_SECONDS))
            send(pipes.replies, ("answer", answer))
    except Exception as error:
        ending = failure_of(error)
    signal.setitimer(signal.ITIMER_REAL, 0)
    send(pipes.replies, ending)


def renew_limit(seconds: float) -> None:
    """For work that has several steps, each with a limit of its own. Outside a worker, nothing."""
    if os.getpid() in _serving:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_TIMER))


def failure_of(error: Exception) -> tuple[str, str]:
    """The `failure` and the `detail` of a report."""
    return ("memory", "") if is_out_of_memory(error) else ("exception", describe_exception(error))


def describe_exception(error: BaseException) -> str:
    """One line: what was raised, and where."""
    place, trace = "", error.__traceback__
    while trace:
        place = f" ({os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"


def _detach(pipes: Pipes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    for number in (signal.SIGALRM, signal.SIGIO, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    with contextlib.suppress(OSError):
        os.dup2(2, 1)  # a library's chatter must not mix with results
    # When the lifeline closes, Linux sends SIGIO, which ends us. Elsewhere the timer does.
    with contextlib.suppress(OSError):
        fcntl.fcntl(pipes.lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(pipes.lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _set_limits(memory: int) -> None:
    _set_limit(resource.RLIMIT_DATA, _inherited_bytes() + memory)
    _set_limit(resource.RLIMIT_STACK, _STACK_BYTES)
    _set_limit(resource.RLIMIT_CORE, 0)
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.freeze()  # a collection would otherwise copy every page shared with the parent
    gc.set_threshold(_COLLECT_EVERY)
    gc.enable()


def _set_limit(kind: int, value: int) -> None:
    _, most = resource.getrlimit(kind)
    with contextlib.suppress(OSError, ValueError):
        soft = value if most == resource.RLIM_INFINITY else min(value, most)
        resource.setrlimit(kind, (soft, most))


def _inherited_bytes() -> int:
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[5]) * os.sysconf("SC_PAGE_SIZE")
    except (OSError, IndexError, ValueError):
        return 0


def main() -> NoReturn:
    """The entry of a worker that was started afresh."""
    *descriptors, memory = map(int, sys.argv[1:])
    serve(None, Pipes(*descriptors), memory)
