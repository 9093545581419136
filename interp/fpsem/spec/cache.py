"""Keeps compiled specs on disk as JSON, named by a hash of what they were compiled from.

The cache only saves time: a file that is missing, damaged or unwritable costs one compilation.
"""

from __future__ import annotations

import contextlib
import json
import os
import zlib
from typing import Any

_KEPT = 16


def _folder() -> str:
    if chosen := os.environ.get("FPSEM_CACHE_DIR"):
        return chosen
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser("~/.cache"), "fpsem")


def _seal(key: str, body: bytes) -> bytes:
    """It guards against damage, for which a checksum is enough, and far quicker than a hash."""
    return f"{key} {len(body)} {zlib.crc32(body)}".encode()


def read(key: str) -> dict[str, Any] | None:
    """The compiled spec, or None."""
    try:
        with open(os.path.join(_folder(), f"spec-{key}.json"), "rb") as file:
            seal, _, body = file.read().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(key, body):
        return None
    lines = iter(body.decode().split("\n"))
    compiled: dict[str, Any] = json.loads(next(lines))
    compiled["documents"] = {
        kind: dict(zip(names, lines, strict=False)) for kind, names in compiled["documents"].items()
    }
    return compiled


def write(key: str, compiled: dict[str, Any]) -> None:
    """Each document is JSON already, and gets a line of its own, which a load need not parse."""
    import tempfile
    from pathlib import Path

    documents = compiled["documents"]
    index = {**compiled, "documents": {kind: list(named) for kind, named in documents.items()}}
    texts = [text for named in documents.values() for text in named.values()]
    body = "\n".join([json.dumps(index), *texts]).encode()
    folder = Path(_folder())
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        # Renaming is atomic, so a concurrent run sees the whole file or none.
        with tempfile.NamedTemporaryFile(dir=folder, prefix="spec-", delete=False) as file:
            file.write(_seal(key, body) + b"\n" + body)
        os.replace(file.name, folder / f"spec-{key}.json")
        for old in sorted(folder.glob("spec-*"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
