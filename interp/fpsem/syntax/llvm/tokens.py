"""Splits text into tokens, and tells where a token came from.

Tokens are plain strings, and a column is worked out only when it is asked for. That keeps the work
done for each token inside the regex engine.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from sys import intern

from fpsem.errors import InputError, Location, UnsupportedError
from fpsem.limits import MAX_NESTING_DEPTH

END = ""
OPENERS = {"(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(OPENERS.values())

_TOKEN = re.compile(r'[,=()]|[%@!$c]?"[^"]*"|[%@!#^]?[-+\w$.\\]+|;.*|\S')
_BLOCK_COMMENT = r'"[^"\n]*"|;.*|(/\*[\s\S]*?(?:\*/|\Z))'
_LOOKAHEAD = 8
_LONGEST_QUOTED = 60
_ALIGNMENTS = {str(1 << power): 1 << power for power in range(33)}


class Cursor:
    """A position in the tokens of one file."""

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.rounds_literals = False
        self.position = 0
        self.tokens: list[str] = []
        self._depth = 0
        self._lines = self._code = text.split("\n")
        self._line_starts = memoryview(bytearray(4 * len(self._lines))).cast("I")  # an array
        self._columns: dict[int, list[int]] = {}
        if "/*" in text:
            self._code = re.sub(_BLOCK_COMMENT, self._blank_comment, text).split("\n")
        tokens, starts, split = self.tokens, self._line_starts, _TOKEN.findall
        for number, line in enumerate(self._code):
            starts[number] = len(tokens)
            found = split(line)
            if found and found[-1][0] == ";":
                found.pop()
            tokens += map(intern, found)
        self.count = len(tokens)
        tokens += [END] * _LOOKAHEAD

    def _blank_comment(self, match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        if not match[1][2:].endswith("*/"):
            before = match.string[: match.start()].split("\n")
            line = self._lines[len(before) - 1]
            location = Location(self.file, len(before), len(before[-1]) + 1, line)
            raise InputError("this comment is never closed", location)
        return re.sub(".", " ", match[1])

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.position + ahead]

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, token: str) -> bool:
        if self.tokens[self.position] != token:
            return False
        self.position += 1
        return True

    def expect(self, token: str) -> None:
        if self.tokens[self.position] != token:
            raise self.expected(f"'{token}'")
        self.position += 1

    def count_value(self, what: str) -> int:
        """Take a number that counts something, such as an index."""
        if not is_count(self.peek()):
            raise self.expected(what)
        return int(self.take())

    def alignment(self) -> int:
        alignment = _ALIGNMENTS.get(self.tokens[self.position])
        if alignment is None:
            raise self.expected("an alignment (a power of two, up to 2^32)")
        self.position += 1
        return alignment

    def string(self) -> str:
        if not is_string(self.peek()):
            raise self.expected("a string in double quotes")
        return unescape(self.take()[1:-1])

    def after_group(self, position: int) -> int:
        """The position after the bracket that closes the one at `position`."""
        depth = 0
        while True:
            token = self.tokens[position]
            depth += (token in OPENERS) - (token in CLOSERS)
            position += 1
            if depth <= 0 or token == END:
                return position

    def skip(self) -> None:
        """Pass one token, or a bracket with all that it holds."""
        self.position = self.after_group(self.position)

    def skip_node(self) -> None:
        if self.peek()[:1] != "!":
            raise self.expected("a metadata node")
        if not self.take()[1:].isdigit() and self.peek() in ("{", "("):
            self.skip()

    def descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING_DEPTH:
            raise self.too_deep()

    def ascend(self) -> None:
        self._depth -= 1

    def restart(self, position: int) -> None:
        """Go to a top-level item, however deep the last one was when it was given up."""
        self.position, self._depth = position, 0

    def line_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def starts_line(self) -> bool:
        return self._line_starts[self.line_of(self.position) - 1] == self.position

    def location(self, position: int) -> Location:
        if position >= self.count:
            if not self.count:
                return Location(self.file, 1)
            last = self.location(self.count - 1)
            return last._replace(column=last.column + len(self.tokens[self.count - 1]))
        line = bisect_right(self._line_starts, position)
        code, index = self._code[line - 1], position - self._line_starts[line - 1]
        if index == 0:
            column = len(code) - len(code.lstrip())
        else:
            if line not in self._columns:
                self._columns[line] = [match.start() for match in _TOKEN.finditer(code)]
            column = self._columns[line][index]
        return Location(self.file, line, column + 1, self._lines[line - 1])

    def error(self, message: str, position: int | None = None) -> InputError:
        return InputError(message, self.location(self.position if position is None else position))

    def unsupported(self, message: str, position: int | None = None) -> UnsupportedError:
        location = self.location(self.position if position is None else position)
        return UnsupportedError(message, location)

    def too_deep(self) -> InputError:
        return self.error(f"this is nested deeper than the limit of {MAX_NESTING_DEPTH}")

    def expected(self, what: str, hint: str = "") -> InputError:
        token = self.peek()
        if token == '"':
            return self.error("this string is not closed on its line")
        found = quoted(token) if token else "the end of the file"
        return self.error(f"expected {what}, found {found}{hint}")


def quoted(text: str) -> str:
    """Quote input for a message, short and without control characters."""
    return repr(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def is_count(token: str) -> bool:
    return token.isdigit() and token.isascii() and len(token) <= 20


def is_string(token: str) -> bool:
    return len(token) > 1 and token[0] == '"'


def is_word(token: str) -> bool:
    return token[:1].isalpha() and token[-1] != '"'


def unescape_bytes(text: str) -> bytes:
    return re.sub(
        rb"\\(?:([0-9a-fA-F]{2})|\\)",
        lambda match: bytes.fromhex(match[1].decode()) if match[1] else b"\\",
        text.encode(errors="surrogatepass"),
    )


def unescape(text: str) -> str:
    """Resolve a string's escapes, but spell as `\\XX` whatever a terminal should not be sent."""
    if "\\" not in text and text.isprintable():
        return text
    decoded = unescape_bytes(text).decode(errors="surrogateescape")
    return "".join(c if c.isprintable() and c != "\\" else escape(c) for c in decoded)


def escape(character: str) -> str:
    return "".join(f"\\{byte:02X}" for byte in character.encode(errors="surrogateescape"))


def name_of(token: str) -> str:
    """The name in a token such as `%x` or `@"a b"`."""
    if token[-1] != '"':
        return intern(token[1:])
    name = unescape(token[2:-1])
    # %"0" and %0 are different values, so the first keeps an escape.
    return escape(name[0]) + name[1:] if name.isdigit() and name.isascii() else name
