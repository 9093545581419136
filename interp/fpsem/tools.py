"""Finds and runs outside programs, such as opt and llvm-dis."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Sequence

from fpsem.errors import InputError
from fpsem.limits import TOOL_TIMEOUT_SECONDS

_LONGEST_COMPLAINT = 300


def find_tool(name: str, explicit: str | None = None) -> str:
    """Return the path of `explicit`, else of the newest `name` or `name-N` on PATH."""
    if explicit is not None:
        path = shutil.which(os.path.expanduser(explicit))
        if path is None:
            raise InputError(f"'{explicit}' is not a program that can be run; give {name}'s path")
        return path
    plain = shutil.which(name)
    for version, candidate in sorted(_versioned(name), reverse=True):
        path = shutil.which(candidate)
        if path is not None:
            # A distribution's plain name is often its oldest release, and a developer's the newest.
            return path if plain is None or _is_older(plain, version[0]) else plain
    if plain is not None:
        return plain
    raise InputError(
        f"cannot find '{name}' or '{name}-<version>'; install it, or add its folder to PATH"
    )


def _is_older(path: str, release: int) -> bool:
    try:
        match = re.search(r"version ([0-9]{1,9})", run_tool([path, "--version"], timeout=10))
    except InputError:
        return False
    return match is not None and int(match[1]) < release


def _versioned(name: str) -> set[tuple[tuple[int, ...], str]]:
    pattern = re.compile(re.escape(name) + r"-([0-9]+(?:\.[0-9]+)*)(?:\.exe)?")
    found = set()
    for folder in os.get_exec_path():
        with contextlib.suppress(OSError):
            for entry in os.listdir(folder or os.curdir):
                if match := pattern.fullmatch(entry):
                    found.add((tuple(map(int, match[1].split("."))), entry))
    return found


def run_tool(
    argv: Sequence[str], input: str | bytes | None = None, timeout: float = TOOL_TIMEOUT_SECONDS
) -> str:
    """Return what a program prints. Every way of failing is an `InputError` of one line."""
    name = os.path.basename(argv[0])
    data = input.encode(errors="surrogateescape") if isinstance(input, str) else input or b""
    try:
        done = subprocess.run(argv, input=data, capture_output=True, timeout=timeout, check=False)
    except subprocess.TimeoutExpired:
        raise InputError(
            f"{name} did not finish in {timeout:g} seconds; try it on a smaller input"
        ) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot run '{argv[0]}': {reason}; check that it is installed") from None
    if done.returncode == 0:
        return done.stdout.decode(errors="surrogateescape")
    complaint = _complaint(done.stderr.decode(errors="replace"))
    if done.returncode < 0:
        raise InputError(
            f"{name} crashed ({_signal_name(-done.returncode)}){complaint}; "
            "run it by hand to see why, or try another release"
        )
    raise InputError(
        f"{name} failed with status {done.returncode}{complaint}; "
        "check its input and options, and that it is recent enough"
    )


def _complaint(stderr: str) -> str:
    """The line most likely to say what went wrong."""
    lines = [line.strip() for line in stderr.splitlines() if line.strip()]
    telling = [line for line in lines if re.search("error|assert", line, re.IGNORECASE)] or lines
    if not telling:
        return ""
    return ": " + "".join(c if c.isprintable() else " " for c in telling[0][:_LONGEST_COMPLAINT])


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"
