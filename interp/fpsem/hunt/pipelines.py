"""Takes a pipeline apart into passes that can each be run, or left out, alone."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from fpsem.errors import InputError
from fpsem.tools import run_tool


def passes_of(pipeline: str, language: str, command: list[str]) -> list[str]:
    """Joined with commas, they are the pipeline. `command` is the one that ran it whole."""
    if language != "llvm":
        return pipeline.split(",") if re.fullmatch(r"[\w,-]+", pipeline) else [pipeline]
    if re.search(r"default<|lto|^-?O[0-3sz]$", pipeline):
        with contextlib.suppress(InputError):
            printed = run_tool([*command, "-print-pipeline-passes", "-disable-output"], "")
            pipeline = printed.strip() or pipeline
    return [each for each in _leaves(pipeline) if each not in ("verify", "print")]


def _leaves(pipeline: str) -> Iterator[str]:
    """Each pass, inside the adaptors that it had around it."""
    start = depth = 0
    for at, character in enumerate(pipeline + ","):
        depth += (character in "(<{") - (character in ")>}")
        if character == "," and not depth:
            part, start = pipeline[start:at].strip(), at + 1
            if nested := re.fullmatch(r"([\w-]+(?:<[^()]*>)?)\((.*)\)", part):
                yield from (f"{nested[1]}({each})" for each in _leaves(nested[2]))
            elif part:
                yield part


def bare(one: str) -> str:
    """Without its adaptors and its options."""
    return re.sub(r"<.*", "", one.rpartition("(")[2].rstrip(")"))


def shorter(passes: list[str]) -> Iterator[list[str]]:
    """With a half left out, then a quarter, and so on; and at last with plain names."""
    size = len(passes) // 2
    while size:
        yield from (passes[:at] + passes[at + size :] for at in range(0, len(passes), size)[::-1])
        size //= 2
    if (plain := list(map(bare, passes))) != passes:
        yield plain
