"""Starts outside programs so that neither they nor their children outlive fpsem."""

from __future__ import annotations

import contextlib
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence

# It leads the program's process group, and kills that once its input closes. The kernel sees to
# that however fpsem ends, and a worker ends without a chance to clean up.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")
_CHUNK_BYTES = 1 << 16
_KEPT_ERROR_BYTES = 1 << 20
_LONGEST_WAIT = 3600.0
_groups: set[int] = set()


class FloodError(Exception):
    """A program printed more than it may."""


@contextlib.contextmanager
def started(
    argv: Sequence[str], environment: Mapping[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """The program, on three unbuffered pipes. Leaving the block kills all that it has started."""
    pipe = subprocess.PIPE
    with contextlib.ExitStack() as stack:
        group = stack.enter_context(_guarded_group()) if os.path.exists(_GUARD[0]) else None
        process = subprocess.Popen(
            argv, 0, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, process_group=group
        )
        stack.enter_context(process)
        stack.callback(process.kill)  # it may have left the group
        yield process


@contextlib.contextmanager
def _guarded_group() -> Iterator[int]:
    null = subprocess.DEVNULL
    with subprocess.Popen(
        _GUARD, stdin=subprocess.PIPE, stdout=null, stderr=null, process_group=0
    ) as guard:
        _groups.add(guard.pid)
        try:
            yield guard.pid
        finally:
            _groups.discard(guard.pid)
            _kill(guard.pid)


def _kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def kill_all() -> None:
    """End the programs for which other threads are waiting."""
    for group in list(_groups):
        _kill(group)


def communicate(
    process: subprocess.Popen[bytes],
    data: bytes,
    seconds: float,
    most_bytes: int,
    keeps_errors: bool = False,
) -> tuple[bytes, bytes]:
    """As `Popen.communicate`, but too much output is a `FloodError`.

    Errors are cut short, unless `keeps_errors` counts them as output.
    """
    if os.name != "posix":  # where pipes cannot be polled
        return process.communicate(data, seconds)
    assert process.stdin and process.stdout and process.stderr
    end, unsent = time.monotonic() + seconds, memoryview(data)
    output, errors = bytearray(), bytearray()
    os.set_blocking(process.stdin.fileno(), False)
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdin, selectors.EVENT_WRITE)
        selector.register(process.stdout, selectors.EVENT_READ, output)
        selector.register(process.stderr, selectors.EVENT_READ, errors)
        while selector.get_map():
            if (left := end - time.monotonic()) <= 0:
                raise subprocess.TimeoutExpired(process.args, seconds)
            for key, _ in selector.select(min(left, _LONGEST_WAIT)):
                if key.fileobj is process.stdin:
                    unsent = _send(key.fd, unsent)
                    if not unsent:
                        selector.unregister(process.stdin)
                        process.stdin.close()
                elif chunk := os.read(key.fd, _CHUNK_BYTES):
                    key.data.extend(chunk)
                else:
                    selector.unregister(key.fileobj)
            if not keeps_errors:
                del errors[_KEPT_ERROR_BYTES:]
            if len(output) + keeps_errors * len(errors) > most_bytes:
                raise FloodError
    process.wait(max(end - time.monotonic(), 0))
    return bytes(output), bytes(errors)


def _send(descriptor: int, unsent: memoryview) -> memoryview:
    """Give what is still to be sent."""
    try:
        return unsent[os.write(descriptor, unsent[:_CHUNK_BYTES]) :]
    except BlockingIOError:
        return unsent
    except BrokenPipeError:  # its status and its errors will say why
        return unsent[:0]
