"""Loads the built-in spec, or a user's copy."""

from __future__ import annotations

import os
from importlib.util import source_hash

from fpsem import limits
from fpsem.errors import InputError
from fpsem.resources import data_path
from fpsem.spec import cache
from fpsem.spec.model import Spec

_loaded: dict[str, Spec] = {}


def load_spec(folder: str | os.PathLike[str] | None = None) -> Spec:
    root = os.fspath(data_path("spec") if folder is None else folder)
    if not os.path.isdir(root):
        raise InputError(f"{root} is not a folder; a spec is a copy of fpsem's spec/ folder")
    paths = _files_in(root)
    # A user's spec takes from the built-in one what it lacks, so both decide what is compiled.
    both = paths if folder is None or not paths else [*paths, *_files_in(data_path("spec"))]
    key = _key(both)
    if key not in _loaded:
        compiled = cache.read(key)
        if compiled is None:
            from fpsem.semantics.typecheck import compile_and_check
            from fpsem.syntax.source import load_text

            built_in = {path: load_text(path) for path in _files_in(data_path("spec"))}
            compiled = compile_and_check({path: load_text(path) for path in paths}, root, built_in)
            if _key(both) == key:  # no file changed meanwhile
                cache.write(key, compiled)
        _loaded[key] = Spec(compiled)
    return _loaded[key]


def _files_in(root: str | os.PathLike[str]) -> list[str]:
    return sorted(
        os.path.join(parent, name)
        for parent, _, names in os.walk(root)
        for name in names
        if name.endswith((".yaml", ".yml")) and not name.startswith(".")
    )


def _key(paths: list[str]) -> str:
    """A hash of the spec's files, and of the code that compiles them."""
    code = [
        os.path.join(layer, name)
        for layer in map(os.path.dirname, (cache.__file__, __file__))
        for name in sorted(os.listdir(layer))
        if name.endswith(".py")
    ]
    # Python tells by these two whether its own bytecode is stale.
    contents = [b"%d %d" % (each.st_size, each.st_mtime_ns) for each in map(os.stat, code)]
    for path in paths:
        try:
            with open(path, "rb", buffering=0) as file:
                size = min(os.fstat(file.fileno()).st_size, limits.MAX_FILE_BYTES)
                contents += [os.fsencode(f"\0{path}\0"), source_hash(file.read(size))]
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
    # The hash with which Python checks its own bytecode. hashlib would load OpenSSL.
    return source_hash(b"".join(contents)).hex()
