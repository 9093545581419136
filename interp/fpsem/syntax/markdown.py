"""Finds the program in a review or a report that is written in Markdown."""

from __future__ import annotations

import re
import warnings

from markdown_it import MarkdownIt

from fpsem.errors import InputError, Location
from fpsem.limits import MAX_NESTING_DEPTH
from fpsem.records import NamedTuple
from fpsem.syntax.languages import PARTS, SIGNS, language_of

_CODE_TAGS = ("", "llvm", "ll", "llvm-ir", "llvmir", "ir", "mlir", "python", "py", "tvm")
_BARE_FENCE = r"[ \t>]*(?:```+|~~~+)[ \t]*"
_COMMENT = (";", "//", "# ")


class _Block(NamedTuple):
    start: int  # the index of the line after its opening fence
    lines: list[str]
    tag: str

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def fenced_code(text: str, file: str) -> str:
    """Blank all but the blocks that hold the program, so that every line keeps its number."""
    lines = text.split("\n")
    # People also write a block less indented than its list item, which CommonMark does not allow.
    for containers in (["blockquote", "list"], ["blockquote"]):
        blocks = _blocks(text, file, containers)
        prose = list(lines)
        for start, inside, _ in blocks:
            prose[start - 1 : start + len(inside)] = [""] * (len(inside) + 1)
        if not language_of("\n".join(prose)):
            break
    else:
        # The program is outside, so the fences are in a docstring or end a careless selection.
        for block in blocks:
            lines[block.start - 1] = ""
        return "\n".join("" if re.fullmatch(_BARE_FENCE, line) else line for line in lines)
    if not blocks:
        return text
    kept = [""] * len(lines)
    for start, inside, _ in _of_the_program(blocks, prose, file):
        kept[start : start + len(inside)] = inside
    return "\n".join(kept)


def _blocks(text: str, file: str, containers: list[str]) -> list[_Block]:
    # Without the rules for HTML and indented code, a fence inside either is still a fence.
    parser = MarkdownIt("zero", {"maxNesting": MAX_NESTING_DEPTH + 2})
    parser.enable(["fence", *containers]).disable(["inline", "text_join"])
    blocks = []
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else 1
        if token.level > MAX_NESTING_DEPTH:  # the parser would pass over the rest in silence
            raise InputError(f"nested more than {MAX_NESTING_DEPTH} deep", Location(file, line))
        if token.type == "fence":
            inside = token.content.removesuffix("\n").split("\n") if token.content else []
            tag = re.split(r"[^\w+-]", token.info.strip())[0].lower()
            blocks.append(_Block(line, inside, tag))
    return blocks


def _of_the_program(blocks: list[_Block], prose: list[str], file: str) -> list[_Block]:
    """A review also quotes commands and their output. What looks like code is read or reported."""
    languages = {language for block in blocks if (language := language_of(block.text))}
    if not languages:
        return blocks
    signs = "|".join(f"{SIGNS[language]}|{PARTS[language]}" for language in sorted(languages))
    code = re.compile(rf"^[ \t>]*(?:{signs})", re.MULTILINE)

    def is_all_code(block: _Block) -> bool:
        significant = (line for line in map(str.strip, block.lines) if line)
        first = next((line for line in significant if not line.startswith(_COMMENT)), "")
        return block.tag in _CODE_TAGS or bool(code.match(first))

    holding = [block for block in blocks if code.search(block.text)]
    read = list(filter(is_all_code, holding))
    if not any(language_of(block.text) for block in read):
        read = holding
    starts = {block.start for block in read}
    for block in holding:
        if block.start not in starts:
            why = "this block is not read, since it does not begin as a program does"
            warnings.warn(f"{file}:{block.start}: {why}", stacklevel=1)
    if stray := next((number for number, line in enumerate(prose, 1) if code.match(line)), None):
        warnings.warn(
            f"{file}:{stray}: this line is not read, since it is in no fence", stacklevel=1
        )
    return read
