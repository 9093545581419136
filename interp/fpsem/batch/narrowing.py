"""Blanks the functions of a large module that bear on none of those that the user names.

It works on the text, so that they are never read. Text whose layout it cannot be sure of is left
whole, which costs only time.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from fpsem.batch.symbols import SYMBOL, closure
from fpsem.records import NamedTuple
from fpsem.syntax.llvm.tokens import name_of

_WORTH_NARROWING = 50_000  # characters
_KEYWORD = r"(?:define|(?:func|llvm|spirv)\.func) "
_HEADER = re.compile(rf"^([ \t]*){_KEYWORD}[^@\n]*({SYMBOL}).*\{{[ \t]*$", re.MULTILINE)
_VARIABLE = re.compile(rf"^[ \t]*({SYMBOL}) = (.*)", re.MULTILINE)
_MENTION = re.compile(rf'({SYMBOL})|"[^"\n]*"|;.*|//.*')
_ANOTHER_FUNCTION = re.compile(rf"\n[ \t]*{_KEYWORD}")
_STRAY_CODE = re.compile(r'^[^;/"\n]*(?:\b(?:define|ret|return|Return\w*)\b|"\w+\.func")', re.M)
_BLOCK_COMMENT = re.compile(r'^(?:[^;"/\n]|"[^"\n]*")*+/\*', re.MULTILINE)
_CLOSING = r"\n{}\}}(?: loc\(.*\))?[ \t]*(?=\n|\Z)"
_IS_LOCAL = re.compile(r"\b(?:internal|private)\b")


class _Item(NamedTuple):
    name: str
    start: int
    end: int
    is_local: bool  # so that what it means depends on all its uses


def narrowed(text: str, names: Iterable[str]) -> str:
    """Every line keeps its number."""
    if len(text) < _WORTH_NARROWING:
        return text
    functions = list(_functions(text))
    ends = [0, *(each.end for each in functions)]
    starts = [*(each.start for each in functions), len(text)]
    outside = "".join(text[end:start] for end, start in zip(ends, starts, strict=True))
    # MLIR's reader numbers a symbol that comes again.
    roots = {spelling for name in names for spelling in (name, name.partition("#")[0])}
    is_unsure = _STRAY_CODE.search(outside) or ("/*" in text and _BLOCK_COMMENT.search(text))
    if is_unsure or roots.isdisjoint(each.name for each in functions):
        return text
    variables = [
        _Item(name_of(found[1]), *found.span(2), bool(_IS_LOCAL.search(found[2])))
        for found in _VARIABLE.finditer(text)
    ]
    local = {each.name for each in (*functions, *variables) if each.is_local}
    uses: dict[str, list[str]] = defaultdict(list)
    users: dict[str, list[str]] = defaultdict(list)
    for each in (*functions, *variables):
        for used in _mentions(text[each.start : each.end]) - {each.name}:
            uses[each.name].append(used)
            if used in local:
                users[used].append(each.name)
    kept = closure(roots, lambda name: [*uses[name], *users[name]])
    # What stays outside the functions must still find those that it names.
    kept |= closure(_mentions(outside), uses.__getitem__)
    pieces, position = [], 0
    for each in functions:
        if each.name not in kept:
            pieces += [text[position : each.start], "\n" * text.count("\n", each.start, each.end)]
            position = each.end
    return "".join([*pieces, text[position:]])


def _functions(text: str) -> Iterator[_Item]:
    """Those that end in a brace under their first word, up to the first that does not."""
    position = 0
    while header := _HEADER.search(text, position):
        closing = re.compile(_CLOSING.format(header[1])).search(text, header.end())
        if not closing or _ANOTHER_FUNCTION.search(text, header.end(), closing.start()):
            return
        position = closing.end()
        is_local = bool(_IS_LOCAL.search(header[0]))
        yield _Item(name_of(header[2]), header.start(), position, is_local)


def _mentions(text: str) -> set[str]:
    return {name_of(token) for token in _MENTION.findall(text) if token} if "@" in text else set()
