"""Keeps compiled specs on disk, named by a hash of what they were compiled from.

The cache only saves time: a file that is missing, damaged or unwritable costs one compilation.
"""

from __future__ import annotations

import marshal
import zlib
from typing import Any

from fpsem.storage import Cache

_KEPT = 16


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
    body = Cache("spec").read(key)
    return None if body is None else marshal.loads(body)


def write(key: str, compiled: dict[str, Any]) -> None:
    already_packed = {
        part: compiled[part] for part in compiled.keys() & {"documents", "intrinsics"}
    }
    index = _plain({**compiled, **dict.fromkeys(already_packed)})
    cache = Cache("spec")
    cache.write(key, marshal.dumps({**index, **already_packed}))
    cache.prune(_KEPT)
