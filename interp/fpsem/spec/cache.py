"""Keeps compiled specs on disk, named by a hash of what they were compiled from.

The cache only saves time: a file that is missing, damaged or unwritable costs one compilation.
"""

from __future__ import annotations

import contextlib
import marshal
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
    return f"{key} {len(body)} {zlib.crc32(body)}\n".encode()


def _plain(data: object) -> Any:
    """marshal reads far faster than json, but takes only the plain types that JSON leaves."""
    import json

    return json.loads(json.dumps(data))


def packed(document: object) -> bytes:
    """A load unpacks only the documents that it uses, and the rest should take little reading."""
    return zlib.compress(marshal.dumps(_plain(document)))


def unpacked(data: bytes) -> Any:
    return marshal.loads(zlib.decompress(data))


def read(key: str) -> dict[str, Any] | None:
    """The compiled spec, or None."""
    try:
        with open(os.path.join(_folder(), f"spec-{key}.bin"), "rb") as file:
            seal = file.readline()
            body = file.read(os.fstat(file.fileno()).st_size)  # with a size, it is not copied
    except OSError:
        return None
    return marshal.loads(body) if seal == _seal(key, body) else None


def write(key: str, compiled: dict[str, Any]) -> None:
    import tempfile
    from pathlib import Path

    index = _plain({**compiled, "documents": None})
    body = marshal.dumps({**index, "documents": compiled["documents"]})
    folder = Path(_folder())
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        # Renaming is atomic, so a concurrent run sees the whole file or none.
        with tempfile.NamedTemporaryFile(dir=folder, prefix="spec-", delete=False) as file:
            file.write(_seal(key, body) + body)
        os.replace(file.name, folder / f"spec-{key}.bin")
        for old in sorted(folder.glob("spec-*"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
