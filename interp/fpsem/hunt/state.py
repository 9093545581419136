"""What a hunt has done and found, kept on disk so that it can go on."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import Factory, asdict, define

from fpsem.errors import InputError
from fpsem.storage import replace_file

FILE = "state.json"
FORMAT, VERSION = "fpsem-hunt-state", 1


@define
class Suspect:
    """A function that shows a fault, on its way to being a finding."""

    source: str
    kind: str  # wrong-fold, crash or hang
    fault: str  # for a crash, the tool's complaint
    is_noisy: bool | None = None  # whether only strict options show it; None until that is known


@define
class Finding:
    number: int
    kind: str
    fault: str
    title: str
    group: str
    source: str
    file: str  # in the output folder
    is_noisy: bool = False
    excuses: list[str] = Factory(list)  # options under which it is not wrong
    rules: list[str] = Factory(list)
    variants: int = 1


@define
class State:
    setup: dict[str, Any]  # all that decides which functions are tried and what they mean
    batches: int = 0
    made: dict[str, int] = Factory(dict)  # by stream
    counts: dict[str, int] = Factory(dict)
    # For each rewrite: how often it was met, and the flags and types with which it was checked.
    rewrites: dict[str, tuple[int, list[str]]] = Factory(dict)
    fertile: list[str] = Factory(list)  # the corpus to mutate: each showed a new rewrite
    unchecked: list[str] = Factory(list)
    suspects: list[Suspect] = Factory(list)
    findings: list[Finding] = Factory(list)

    def count(self, name: str) -> None:
        self.counts[name] = self.counts.get(name, 0) + 1


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def save(state: State, folder: Path) -> None:
    content = {
        **asdict(state, recurse=False),
        "suspects": list(map(asdict, state.suspects)),
        "findings": list(map(asdict, state.findings)),
    }
    data = {"format": FORMAT, "version": VERSION, "checksum": _checksum(content), "state": content}
    replace_file(folder / FILE, json.dumps(data) + "\n")


def load(folder: Path, setup: dict[str, Any]) -> State:
    """The state to go on from, or a new one. Whatever else is there is refused, and left alone."""
    path, advice = folder / FILE, "choose another --output"
    if not os.path.lexists(path):
        if any(folder.glob("finding-*")):
            raise InputError(f"{folder} holds findings but no {FILE}; {advice}")
        return State(setup)
    try:
        data = json.loads(path.read_bytes())
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f"{path} is not the state of a hunt; {advice}")
        if data["version"] != VERSION:
            found = f"has version {data['version']}, and this fpsem reads version {VERSION}"
            raise InputError(f"{path} {found}; {advice}")
        if data["checksum"] != _checksum(data["state"]):
            raise ValueError
        state = State(**data["state"])
        state.suspects = [Suspect(**each) for each in data["state"]["suspects"]]
        state.findings = [Finding(**each) for each in data["state"]["findings"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged; {advice}") from None
    for key, value in setup.items():
        if (before := state.setup.get(key)) != value:
            raise InputError(
                f"{path} is from another hunt: it has {key} {json.dumps(before)}, "
                f"and this one has {json.dumps(value)}; repeat its options, or {advice}"
            )
    return state


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create the folder, and keep a second hunt out of it, where the platform has locks."""
    try:
        import fcntl
    except ImportError:
        folder.mkdir(parents=True, exist_ok=True)
        yield
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot use {folder} as the output folder: {error.strerror}") from None
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another hunt is using {folder}; choose another --output") from None
        except OSError:
            pass  # some network file systems have no locks
        yield
    finally:
        os.close(descriptor)
