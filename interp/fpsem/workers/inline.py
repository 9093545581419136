"""Runs work in this process, on a platform without POSIX processes. Limits are only requests."""

from __future__ import annotations

import sys
import time
from typing import Any

from fpsem.workers.child import RECURSION_LIMIT, failure_of
from fpsem.workers.worker import Report, Work


def run_inline(work: Work, item: object) -> Report:
    start, depth = time.monotonic(), sys.getrecursionlimit()
    last: Any = None
    failure = detail = ""
    sys.setrecursionlimit(max(depth, RECURSION_LIMIT))
    try:
        for answer in work(item):
            last = answer
    except Exception as error:
        failure, detail = failure_of(error)
    finally:
        sys.setrecursionlimit(depth)
    return Report(last, failure, detail, time.monotonic() - start)
