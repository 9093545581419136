"""Alive2's alive-tv, on the transformation cases."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from fpsem.conform.cases import Case, Decided, Expected
from fpsem.tools import find_tool, run_tool

PROFILE = "alive2"
_TALLY = re.compile(r"^ *([1-9][0-9]*) (correct|incorrect|failed-to-prove) transformations", re.M)
_VERDICTS = {"correct": "valid", "incorrect": "invalid", "failed-to-prove": "unknown"}
_QUERIES = 3  # the limit is for each query, and a pair needs several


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
        command = " ".join(["alive-tv", *self._options(expected), "source.ll", "target.ll"])
        sides = (f"; {role}.ll\n{case.document[role]}" for role in ("source", "target"))
        return f"{command}\n{''.join(sides)}".rstrip()

    def decide(self, asked: Sequence[tuple[Case, Expected]]) -> Iterator[Decided]:
        for case, expected in asked:
            if case.document["language"] != "llvm" or expected.settings.assume:
                yield Decided(case, expected, "skipped", "not LLVM IR")
            elif expected.verdict == "licensed":
                yield Decided(case, expected, "skipped", "needs a licence")
            else:
                yield Decided(case, expected, *self._verdict(case, expected))

    def _verdict(self, case: Case, expected: Expected) -> tuple[str, str]:
        with tempfile.TemporaryDirectory(prefix="fpsem-") as folder:
            paths = [os.path.join(folder, f"{role}.ll") for role in ("source", "target")]
            for path in map(Path, paths):
                path.write_text(case.document[path.stem], encoding="utf-8")
            limit = f"--smt-to={max(1, round(self._seconds * 1000))}"
            try:
                done = subprocess.run(
                    [self._tool, limit, *self._options(expected), *paths],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=_QUERIES * self._seconds + 1,
                )
            except subprocess.TimeoutExpired:
                return "unknown", "Timeout"
        output = done.stdout.decode(errors="replace")
        complaint = re.search(r"^ERROR: (.{0,200})", output, re.M)
        detail = complaint[1] if complaint else ""
        if tally := _TALLY.search(output):
            return _VERDICTS[tally[2]], detail
        if "Unsupported" in output or "Could not translate" in output:
            return "skipped", "unsupported"
        return "error", f"status {done.returncode}: {detail or output.strip()[-200:]}"
