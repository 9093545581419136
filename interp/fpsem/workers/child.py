"""The life of a worker. The kernel enforces its limits, so native code cannot overstay them."""

from __future__ import annotations

import contextlib
import fcntl
import gc
import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

from fpsem.workers.channel import receive, send

# After an answer, the work may take this long to give a better one, even past its time limit.
AFTERTHOUGHT_SECONDS = 1.5
_RECURSION_LIMIT = 100_000
_STACK_BYTES = 120 << 20
_COLLECT_EVERY = 200_000  # allocations; terms are many and form no cycles
_LONGEST_TIMER = 1e8


class Pipes(NamedTuple):
    requests: int
    replies: int
    lifeline: int  # never written to; it closes when the parent ends


def serve(work: Callable[[Any], Iterator[Any]] | None, pipes: Pipes, memory: int) -> NoReturn:
    """Answer requests until the parent goes. Without `work`, it is the first message."""
    status = 1
    try:
        _detach(pipes)
        work = work or receive(pipes.requests)
        _set_limits(memory)
        while True:
            _answer(work, pipes)
    except (EOFError, BrokenPipeError):
        status = 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)  # the parent's buffers and exit handlers are not ours to run


def _answer(work: Callable[[Any], Iterator[Any]], pipes: Pipes) -> None:
    item, seconds = receive(pipes.requests)
    signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_TIMER))
    ending = ("done", "")
    try:
        for answer in work(item):
            left, _ = signal.getitimer(signal.ITIMER_REAL)
            signal.setitimer(signal.ITIMER_REAL, max(left, AFTERTHOUGHT_SECONDS))
            send(pipes.replies, ("answer", answer))
    except MemoryError:
        ending = ("memory", "")
    except Exception as error:
        ending = ("exception", describe_exception(error))
    signal.setitimer(signal.ITIMER_REAL, 0)
    send(pipes.replies, ending)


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
    sys.setrecursionlimit(_RECURSION_LIMIT)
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
            return int(file.read().split()[5]) * resource.getpagesize()
    except (OSError, IndexError, ValueError):
        return 0


def main() -> NoReturn:
    """The entry of a worker that was started afresh."""
    *descriptors, memory = map(int, sys.argv[1:])
    serve(None, Pipes(*descriptors), memory)
