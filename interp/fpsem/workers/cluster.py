"""Maps work over items on a Dask cluster. Each node runs it in workers with the same limits."""

from __future__ import annotations

import contextlib
import itertools
import pickle
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from fpsem.errors import InputError
from fpsem.workers.inline import run_inline
from fpsem.workers.worker import Report, Work, Worker, has_workers

Item = TypeVar("Item")

_CONNECT_SECONDS = 10
_IN_FLIGHT = 2000
_LOOK_SECONDS = 2.0
_REJOIN_SECONDS = 30.0  # for a worker to come, once the last has gone
_JOIN_SECONDS = 600.0  # for the first, which an adaptive cluster starts only when it has work
# On a node: the idle workers of each map that is under way.
_idle: dict[str, list[Worker]] = {}
_busy: dict[str, set[Worker]] = {}
_lock = threading.Lock()


def map_on_cluster(
    work: Work, items: Iterable[Item], seconds: Callable[[Item], float], address: str
) -> Generator[tuple[Item, Report], None, None]:
    """As `pool.map_limited`. The nodes need fpsem, but none of this machine's files."""
    token = uuid.uuid4().hex
    with _connect(address) as client:
        shared = client.submit(bytes, pickle.dumps(work), pure=False)
        submitted = (
            (
                item,
                client.submit(_run, token, shared, pickle.dumps(item), seconds(item), pure=False),
            )
            for item in items
        )
        pending: deque[tuple[Item, Any]] = deque()
        watch = _Watch(client, address)
        try:
            pending.extend(itertools.islice(submitted, _IN_FLIGHT))
            while pending:
                watch.wait_for(pending[0][1])
                report = _report_of(pending[0][1])
                yield pending.popleft()[0], report
                pending.extend(itertools.islice(submitted, 1))
        except (KeyboardInterrupt, _DesertedError):
            yield from ((item, _report_of(future)) for item, future in pending if future.done())
            raise
        finally:
            with contextlib.suppress(OSError):
                client.cancel([future for _, future in pending])
                client.run(_release, token, on_error="ignore")


class _DesertedError(InputError):
    """The cluster has no worker, and none comes."""


class _Watch:
    """Dask itself would wait for a worker for ever, and say nothing."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._patience = _REJOIN_SECONDS if self._has_workers() else _JOIN_SECONDS

    def _has_workers(self) -> bool:
        try:
            return bool(self._client.nthreads())
        except OSError:  # the scheduler has gone too
            return False

    def wait_for(self, future: Any) -> None:
        problem, deserted = f"the cluster at '{self._address}' has no worker", None
        while not _is_done(future):
            if self._has_workers():
                self._patience, deserted = _REJOIN_SECONDS, None
            elif deserted is None:
                deserted = time.monotonic()
                warnings.warn(f"{problem}; waiting {self._patience:g} seconds", stacklevel=1)
            elif time.monotonic() - deserted > self._patience:
                raise _DesertedError(f"{problem}; start one, or leave out --scheduler")
        self._patience = _REJOIN_SECONDS


def _is_done(future: Any) -> bool:
    from concurrent.futures import CancelledError

    with contextlib.suppress(OSError, CancelledError):  # a TimeoutError is an OSError
        future.exception(timeout=_LOOK_SECONDS)
    return bool(future.done())


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'fpsem[cluster]'") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at '{address}': {error}") from None


def _report_of(future: Any) -> Report:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        report: Report = future.result()
    except (KilledWorker, CancelledError, OSError):
        return Report(None, "crash", "the cluster lost the task")
    except ImportError as error:
        raise InputError(f"every node needs this release of fpsem: {error}") from None
    return report


def _run(token: str, work: bytes, item: bytes, seconds: float) -> Report:
    with _lock:
        if not has_workers():  # one at a time, since the work may keep state in this process
            return run_inline(pickle.loads(work), pickle.loads(item))
        idle, busy = _idle.setdefault(token, []), _busy.setdefault(token, set())
        worker = idle.pop() if idle else Worker(pickle.loads(work), fork=False)
        busy.add(worker)
    start = time.monotonic()
    worker.begin(pickle.loads(item), seconds)
    while not (report := worker.listen()):
        pass
    with _lock:
        busy.discard(worker)
        if token not in _idle:
            worker.stop()
        elif worker.is_alive:
            idle.append(worker)
    return report._replace(seconds=time.monotonic() - start)


def _release(token: str) -> None:
    with _lock:
        for worker in _idle.pop(token, []):
            worker.stop()
        for worker in _busy.pop(token, set()):
            worker.kill()  # the thread that listens to it will reap it
