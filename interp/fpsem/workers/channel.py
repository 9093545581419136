"""Messages between a pool and its own workers, over pipes."""

from __future__ import annotations

import os
from _pickle import dumps, loads  # `pickle` would also load its slow twins, written in Python
from typing import Any

_HEADER_BYTES = 8


def send(descriptor: int, message: object) -> None:
    body = dumps(message, protocol=-1)
    left = memoryview(len(body).to_bytes(_HEADER_BYTES, "little") + body)
    while left:
        left = left[os.write(descriptor, left) :]


def receive(descriptor: int) -> Any:
    """Raise EOFError once the other end is gone."""
    size = int.from_bytes(_read(descriptor, _HEADER_BYTES), "little")
    return loads(_read(descriptor, size))


def _read(descriptor: int, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        part = os.read(descriptor, min(size - len(data), 1 << 20))
        if not part:
            raise EOFError
        data += part
    return data
