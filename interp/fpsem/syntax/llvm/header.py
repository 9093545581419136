"""A function's header, as calls and uses of its address need it."""

from __future__ import annotations

from fpsem.ir.program import Function
from fpsem.records import frozen


@frozen(slots=True)
class Header:
    """A function without its blocks, and what the IR does not record of its signature."""

    function: Function
    convention: str = "ccc"
    is_variadic: bool = False
    body: int | None = None  # the position of its '{', unless there is none to read
    words: frozenset[str] = frozenset()  # its linkage, and the attributes that bear on addresses
