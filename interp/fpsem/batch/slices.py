"""Cuts LLVM text, as opt prints it, down to what one function needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from fpsem.batch.symbols import SYMBOL, closure
from fpsem.syntax.llvm.tokens import name_of

_ITEM = re.compile(
    r"^define (?:.*\n)+?\}$|^(?:[@!%$]|declare |attributes |target |source_filename|module ).*",
    re.MULTILINE,
)
_NAME = re.compile(rf"{SYMBOL}|![0-9]+")
_OWN_NAME = re.compile(rf"(?:de[^@\n]*)?({SYMBOL})|(![0-9]+)")
# What becomes of these depends on all their uses.
_INTERNAL_FUNCTION = re.compile("define (internal|private) ")
_INTERNAL_VARIABLE = re.compile(rf"{SYMBOL} = (internal|private) ([\w()]+ )*?(global|alias) ")


def _key(token: str) -> str:
    return f"@{name_of(token)}" if token[0] == "@" else token


class Items:
    """The top-level items of a module, by name. Those that have none are in every slice."""

    def __init__(self, text: str) -> None:
        self._texts: dict[str, str] = {}
        for position, item in enumerate(_ITEM.findall(text)):
            own = _OWN_NAME.match(item)
            self._texts[_key(own[1] or own[2]) if own else str(position)] = item
        self._positions = {key: position for position, key in enumerate(self._texts)}
        self._unnamed = [key for key in self._texts if key.isdigit()]
        self._uses: dict[str, set[str]] = {}
        self._slices: dict[frozenset[str], str] = {}

    def slice(self, names: Iterable[str], with_callers: bool = False) -> str:
        """The functions `names`, all that they use, and every user of an internal variable.

        `with_callers` adds every caller of an internal function, so that passes do as in the whole.
        """

        def needed(key: str) -> Iterable[str]:
            text = self._texts[key]
            is_helper = with_callers and _INTERNAL_FUNCTION.match(text)
            if _INTERNAL_VARIABLE.match(text) or (is_helper and key not in self._addressed):
                return [*self._used_by(key), *self._users.get(key, ())]
            return self._used_by(key)

        roots = [f"@{name}" for name in names if f"@{name}" in self._texts]
        kept = frozenset(closure([*roots, *self._unnamed], needed))
        if kept not in self._slices:  # many functions may share a large one
            ordered = sorted(kept, key=self._positions.__getitem__)
            lines = [*(self._texts[key] for key in ordered), *self._addresses(ordered)]
            self._slices[kept] = "".join(f"{line}\n" for line in lines)
        return self._slices[kept]

    def _addresses(self, keys: list[str]) -> Iterator[str]:
        """Stands in for whatever takes the address of an internal function, and was left out."""
        for number, key in enumerate(keys):
            if _INTERNAL_FUNCTION.match(self._texts[key]) and (token := self._addressed.get(key)):
                yield f"@fpsem.address.{number} = global ptr {token}"

    @cached_property
    def _addressed(self) -> dict[str, str]:
        tokens = re.findall(rf"(?>{SYMBOL})(?!\()", "\n".join(self._texts.values()))
        return {_key(token): token for token in set(tokens)}

    def _used_by(self, key: str) -> set[str]:
        if key not in self._uses:
            found = map(_key, set(_NAME.findall(self._texts[key])))
            self._uses[key] = {each for each in found if each in self._texts}
        return self._uses[key]

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for key in self._texts:
            for used in self._used_by(key):
                users.setdefault(used, []).append(key)
        return users
