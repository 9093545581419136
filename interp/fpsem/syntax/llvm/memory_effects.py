"""Turns the `memory` attribute into promises, one for each access that it rules out, and back."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from fpsem.syntax.llvm.vocabulary import MEMORY_LOCATIONS

ACCESSES = {"none": (), "read": ("read",), "write": ("write",), "readwrite": ("read", "write")}
_WHOLE = {"memory-none": ACCESSES["readwrite"], "memory-read": ACCESSES["write"]}


def _locations(has_pointers: bool) -> tuple[str, ...]:
    """What takes no pointer cannot reach memory through its arguments, whatever it says."""
    return ("argmem", *MEMORY_LOCATIONS) if has_pointers else MEMORY_LOCATIONS


def _ruling_out(accesses: Collection[str], has_pointers: bool) -> set[str]:
    return {f"no-{access}-{place}" for access in accesses for place in _locations(has_pointers)}


def memory_promises(allowed: Mapping[str, str], has_pointers: bool = False) -> set[str]:
    """`allowed` gives the access to each location that is named. "other" is for all the rest."""
    default = allowed.get("other", "none")
    promises = {
        f"no-{access}-{location}"
        for location in _locations(has_pointers)
        for access in ACCESSES["readwrite"]
        if access not in ACCESSES[allowed.get(location, default)]
    }
    # The two common cases are one promise each, which says more: such a call frees nothing.
    for whole, accesses in _WHOLE.items():
        if (parts := _ruling_out(accesses, has_pointers)) <= promises:
            return promises - parts | {whole}
    return promises


def is_memory_promise(property: str) -> bool:
    return property in _WHOLE or property in _ruling_out(ACCESSES["readwrite"], True)


def memory_attribute(properties: Collection[str], has_pointers: bool = False) -> str:
    ruled_out = set(properties).union(
        *(_ruling_out(_WHOLE[each], has_pointers) for each in properties if each in _WHOLE)
    )
    words = {accesses: word for word, accesses in ACCESSES.items()}
    allowed = {
        location: words[
            tuple(a for a in ACCESSES["readwrite"] if f"no-{a}-{location}" not in ruled_out)
        ]
        for location in _locations(has_pointers)
    }
    default = allowed["other"]
    named = [f"{location}: {access}" for location, access in allowed.items() if access != default]
    return f"memory({', '.join([default, *named])})" if named or default != "readwrite" else ""
