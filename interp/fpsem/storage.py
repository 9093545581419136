"""Writes files so that none is left cut short, and keeps caches that nobody else can forge."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
import zlib
from io import BufferedReader

_PRIVATE = 0o600
_LONGEST_SEAL = 300


def replace_file(path: str | os.PathLike[str], content: str | bytes, private: bool = False) -> None:
    """Afterwards the file is whole: new, or if `OSError` is raised, as it was.

    A link is followed, and the file keeps its permissions. A `private` file is a cache's: it takes
    the place of whatever has its name, is this user's alone, and need not outlast a power cut.
    """
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        old = None if private or not os.path.exists(path) else os.stat(path)
        if old and not stat.S_ISREG(old.st_mode):  # such as /dev/stdout
            with open(path, "wb") as stream:
                stream.write(data)
        elif old and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        else:
            _swap_in(os.fspath(path) if private else os.path.realpath(path), data, old, private)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _swap_in(path: str, data: bytes, old: os.stat_result | None, private: bool) -> None:
    temporary = os.path.join(os.path.dirname(path), f".fpsem-{os.urandom(8).hex()}.tmp")
    mode = _PRIVATE if private or old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if not private:
                file.flush()
                os.fsync(file.fileno())
        if old:
            with contextlib.suppress(OSError, AttributeError):  # few may give a file away
                os.chown(temporary, old.st_uid, old.st_gid)
            with contextlib.suppress(OSError):  # some file systems have no permissions
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
        os.replace(temporary, path)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)


def open_trusted(path: str | os.PathLike[str]) -> BufferedReader:
    """Open a plain file that this user owns and nobody else can write, or raise `OSError`."""
    careful = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    file = open(path, "rb", opener=lambda name, flags: os.open(name, flags | careful))  # noqa: SIM115
    found = os.fstat(file.fileno())  # of what is open, since its name may be taken meanwhile
    is_shared = hasattr(os, "geteuid") and (
        found.st_uid != os.geteuid() or found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    )
    if is_shared or not stat.S_ISREG(found.st_mode):
        file.close()
        raise PermissionError(errno.EACCES, "someone else could have written it", os.fspath(path))
    return file


def cache_folder() -> str:
    if chosen := os.environ.get("FPSEM_CACHE_DIR"):
        return chosen
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser("~/.cache"), "fpsem")


class Cache:
    """Entries of one `kind`. One that is missing, damaged, untrusted or unwritable is a miss."""

    def __init__(self, kind: str, folder: str | None = None) -> None:
        self._prefix = f"{kind}-"
        self._folder = folder or cache_folder()

    def _path(self, key: str) -> str:
        return os.path.join(self._folder, f"{self._prefix}{key}.bin")

    def read(self, key: str) -> bytes | None:
        try:
            with open_trusted(self._path(key)) as file:
                seal = file.readline(_LONGEST_SEAL)
                body = file.read(os.fstat(file.fileno()).st_size)  # with a size, it is not copied
        except OSError:
            return None
        return body if seal == _seal(key, body) else None

    def write(self, key: str, body: bytes) -> None:
        with contextlib.suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            replace_file(self._path(key), _seal(key, body) + body, private=True)

    def prune(self, kept: int) -> None:
        """Delete all but the newest entries. The folder may hold the user's files too."""
        with contextlib.suppress(OSError):
            keys = [
                name.removeprefix(self._prefix).removesuffix(".bin")
                for name in os.listdir(self._folder)
                if name.startswith(self._prefix) and name.endswith(".bin")
            ]
            if len(keys) > kept:
                paths = [self._path(key) for key in keys if self.read(key) is not None]
                for path in sorted(paths, key=os.path.getmtime, reverse=True)[kept:]:
                    os.unlink(path)


def _seal(key: str, body: bytes) -> bytes:
    """It shows damage and renaming, for which a checksum is enough, and far quicker than a hash."""
    return f"{key} {len(body)} {zlib.crc32(body)}\n".encode()
