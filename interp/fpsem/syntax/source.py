"""Gets clean text out of files as people have them, and tells their language."""

from __future__ import annotations

import os
import re
import sys
from typing import TypeGuard

from fpsem.errors import InputError
from fpsem.limits import MAX_FILE_BYTES
from fpsem.syntax.languages import EXTENSIONS, language_of

_BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_MLIR_BYTECODE = b"ML\xefR"
_ODD_SPACES = "[\f\v\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_INVISIBLE = "[\u200b\u200e\u200f\u2060\ufeff]"
_UNDECODED = "[\udc80-\udcff]"
_FENCE = r"[ \t>*+\-0-9.)]*(?:```|~~~)"
_DATA_EXTENSIONS = (".yaml", ".yml", ".json")


def display_name(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if os.fspath(path) == "-" else os.fspath(path)


def load_text(path: str | os.PathLike[str]) -> str:
    """Return a file's text after `clean`; "-" is standard input. Bitcode is disassembled."""
    file = display_name(path)
    data = _read_standard_input() if os.fspath(path) == "-" else _read_file(path)
    _check_size(len(data), file)
    return clean(_decode(data, file), file)


def _read_file(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder, not a file")
    try:
        with open(path, "rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {path}: {reason}") from None


def is_text(given: object) -> TypeGuard[str]:
    """A string is a program, and not a path, if it has what no sensible path has."""
    if not isinstance(given, str) or os.path.exists(given):
        return False
    return "\n" in given or "{" in given.partition("(")[2]


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    try:
        data: str | bytes = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read <stdin>: {error}") from None
    return data.encode(errors="replace") if isinstance(data, str) else data


def _check_size(size: int, file: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{file} is over the limit of {MAX_FILE_BYTES >> 20} MiB; split it")


def _decode(data: bytes, file: str) -> str:
    if data.startswith(_BITCODE):
        from fpsem.tools import find_tool, run_tool

        try:
            return run_tool([find_tool("llvm-dis"), "-o", "-", "-"], data)
        except InputError as error:
            raise InputError(f"{file} is LLVM bitcode: {error.message}") from None
    if data.startswith(_MLIR_BYTECODE):
        raise InputError(f"{file} is MLIR bytecode; turn it into text with mlir-opt")
    try:
        text = decode(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{file} is a binary file, not text")
    return text


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if data.isascii() and b"\0" not in data:  # importing json would slow every start
        return data.decode()
    import json

    return data.decode(json.detect_encoding(data), errors="surrogateescape")


def clean(text: str, file: str) -> str:
    """Undo what editors, shells and web pages do to text. Every line keeps its number."""
    _check_size(len(text), file)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        # Latin-1 keeps different bytes different, and its 0xA0 is a non-breaking space.
        text = re.sub(_UNDECODED, lambda byte: chr(ord(byte[0]) & 0xFF), text)
        text = re.sub(_ODD_SPACES, " ", re.sub(_INVISIBLE, "", text))
    if "\x1b[" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", text)  # a terminal's colours
    if _is_markdown(text, file):
        from fpsem.syntax.markdown import fenced_code

        text = fenced_code(text, file)
    return text


def _is_markdown(text: str, file: str) -> bool:
    if "```" not in text and "~~~" not in text:
        return False
    if file.endswith(_DATA_EXTENSIONS):  # whose strings may quote a fence
        return bool(re.match(_FENCE, text.lstrip()))
    return bool(re.search(f"^{_FENCE}", text, re.MULTILINE))


def detect_language(text: str, file: str = "<input>") -> str:
    """Tell the language by the file's extension, else by its content; LLVM if nothing says."""
    extension = os.path.splitext(file)[1].lower()
    return EXTENSIONS.get(extension) or language_of(clean(text, file)) or "llvm"
