"""Alive2's alive-tv, on the transformation cases."""

from __future__ import annotations

import math
import os
import re
import signal
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fpsem.conform.cases import Case, Decided, Expected, with_files
from fpsem.processes import kill_all
from fpsem.tools import ToolError, find_tool, run_process, run_tool
from fpsem.workers.pool import core_count

_TALLY = re.compile(r"^ *([1-9][0-9]*) (correct|incorrect|failed-to-prove) transformations", re.M)
_VERDICTS = {"correct": "valid", "incorrect": "invalid", "failed-to-prove": "unknown"}
_PATIENCE = 30  # seconds on the clock for each of processor time


class Alive2:
    name = "alive2"

    def __init__(self, tool: str | None, seconds: float) -> None:
        self._tool = find_tool("alive-tv", tool)
        self._seconds = seconds
        lines = run_tool([self._tool, "--version"])
        found = re.findall(r"(LLVM|Alive2) version:? (\S+)", lines)
        self.version = ", ".join(map(" ".join, found)) or "unknown"

    def _options(self, expected: Expected) -> list[str]:
        unroll = expected.settings.unroll
        options = [f"--src-unroll={unroll}", f"--tgt-unroll={unroll}"]
        return options + ["--disable-undef-input"] * (not expected.settings.undef_inputs)

    def reproducer(self, case: Case, expected: Expected) -> str:
        return with_files(case, [self._tool, *self._options(expected)])

    def decide(self, asked: Sequence[tuple[Case, Expected]], jobs: int | None) -> Iterator[Decided]:
        pool = ThreadPoolExecutor(jobs or core_count())
        try:
            verdicts = pool.map(lambda entry: self._verdict(*entry), asked)
            for (case, expected), (verdict, detail) in zip(asked, verdicts, strict=True):
                yield Decided(case, expected, verdict, detail)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            kill_all()
            pool.shutdown()

    def _verdict(self, case: Case, expected: Expected) -> tuple[str, str]:
        if case.document["language"] != "llvm" or expected.settings.assume:
            return "skipped", "not LLVM IR"
        if expected.verdict == "licensed":
            return "skipped", "needs a licence"
        # A limit on processor time gives the same verdicts on a busy machine as on an idle one.
        limited = ["sh", "-c", f'ulimit -t {math.ceil(self._seconds)}; exec "$@"', "sh"]
        patience = _PATIENCE * self._seconds
        with tempfile.TemporaryDirectory(prefix="fpsem-") as folder:
            paths = [os.path.join(folder, f"{role}.ll") for role in ("source", "target")]
            for path in map(Path, paths):
                path.write_text(case.document[path.stem], encoding="utf-8")
            options = [f"--smt-to={math.ceil(patience * 1000)}", *self._options(expected)]
            try:
                done = run_process([*limited, self._tool, *options, *paths], timeout=patience)
            except ToolError as error:
                return ("unknown", "Timeout") if error.kind == "hang" else ("error", error.summary)
        if done.status in (-signal.SIGKILL, -signal.SIGXCPU):
            return "unknown", "Timeout"
        output = done.output + done.errors
        complaint = re.search(r"^ERROR: (.{0,200})", output, re.M)
        detail = complaint[1] if complaint else ""
        if tally := _TALLY.search(output):
            return _VERDICTS[tally[2]], detail
        if "Unsupported" in output or "Could not translate" in output:
            return "skipped", "unsupported"
        return "error", f"status {done.status}: {detail or output.strip()[-200:]}"
