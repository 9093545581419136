"""Finds the ops that an edit of the built-in spec can have broken.

The test suite type-checks the built-in spec, which takes seconds. A load checks only what differs.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache

from fpsem.spec.cache import unpacked
from fpsem.spec.defaults import Entries

# What is reached only by its name. Any other kind of document may bear on every op.
_NAMED_KINDS = ("op", "define")


def affected_names(
    entries: Entries, built_in: Entries, compiled: Mapping[str, Mapping[str, bytes]]
) -> set[str] | None:
    """The names of ops and real functions to check, or None for all.

    `compiled` is the documents of `entries` by kind and name, packed.
    """
    new, old = (
        {(kind, name): document for kind, named in spec.items() for name, document in named.items()}
        for spec in (entries, built_in)
    )
    pending = [key for key in {*new, *old} if new.get(key) != old.get(key)]
    affected = set(pending)
    while pending:
        kind, name = pending.pop()
        if kind not in (*_NAMED_KINDS, "function", "licence", "tensor_op"):
            return None
        for user_kind in (*_NAMED_KINDS, "function", "stage") if kind in _NAMED_KINDS else ():
            users = {
                (user_kind, user)
                for user, text in compiled.get(user_kind, {}).items()
                if name in _words(text)
            }
            pending += users - affected
            affected |= users
    return {name for _, name in affected}


@lru_cache(maxsize=4096)
def _words(packed: bytes) -> frozenset[str]:
    return frozenset(json.dumps(unpacked(packed)).split('"'))
