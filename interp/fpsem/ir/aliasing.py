"""Whether the metadata of two accesses promises that they touch different bytes."""

from __future__ import annotations


def types_exclude(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """A tag is its path: each "TYPE+OFFSET" from its base type to its root. None is `()`."""
    return bool(a and b) and a[-1] == b[-1] and a[0] not in b and b[0] not in a


def scopes_exclude(scopes: tuple[str, ...], noalias: tuple[str, ...]) -> bool:
    """Whether, in some domain, one access's `noalias` has all the other's `scopes`.

    Each is "DOMAIN/SCOPE". Ask both ways round to learn whether two accesses are apart.
    """
    domains = {scope.partition("/")[0] for scope in scopes}
    open_domains = {scope.partition("/")[0] for scope in scopes if scope not in noalias}
    return domains != open_domains
