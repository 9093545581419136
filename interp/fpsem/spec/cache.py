"""Keeps compiled specs on disk as JSON, named by a hash of what they were compiled from.

The cache only saves time: a file that is missing, damaged or unwritable costs one compilation.
"""

from __future__ import annotations

import contextlib
import json
import os
import zlib
from pathlib import Path
from typing import Any

_KEPT = 16


def _folder() -> Path:
    if chosen := os.environ.get("FPSEM_CACHE_DIR"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache"), "fpsem")


def _seal(key: str, body: bytes) -> bytes:
    """It guards against damage, for which a checksum is enough, and far quicker than a hash."""
    return f"{key} {len(body)} {zlib.crc32(body)}".encode()


def read(key: str) -> Any:
    """The stored data, or None."""
    try:
        seal, _, body = (_folder() / f"spec-{key}.json").read_bytes().partition(b"\n")
    except OSError:
        return None
    return json.loads(body) if seal == _seal(key, body) else None


def write(key: str, data: Any) -> None:
    import tempfile

    body = json.dumps(data).encode()
    folder = _folder()
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        # Renaming is atomic, so a concurrent run sees the whole file or none.
        with tempfile.NamedTemporaryFile(dir=folder, prefix="spec-", delete=False) as file:
            file.write(_seal(key, body) + b"\n" + body)
        os.replace(file.name, folder / f"spec-{key}.json")
        for old in sorted(folder.glob("spec-*"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
