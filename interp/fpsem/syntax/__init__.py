"""Turns LLVM IR, MLIR and TVMScript into modules."""

from __future__ import annotations

import importlib
import os

from fpsem.errors import InputError, suggestion
from fpsem.ir.program import Module
from fpsem.records import evolve
from fpsem.syntax.languages import LANGUAGES
from fpsem.syntax.source import clean, detect_language, display_name, is_text, load_text

__all__ = ["LANGUAGES", "detect_language", "load_text", "read_file", "read_source", "read_text"]


def read_text(
    text: str, file: str = "<input>", language: str | None = None, rounds_literals: bool = False
) -> Module:
    """Read a module. `file` names it in messages, and its extension hints at the language.

    `rounds_literals` is for LLVM's text; the other languages always round theirs.
    """
    if language is not None and language not in LANGUAGES:
        raise InputError(f"unknown language '{language}'{suggestion(language, LANGUAGES)}")
    language = language or detect_language(text, file)
    reader = importlib.import_module(f"fpsem.syntax.{language}")
    if rounds_literals and language == "llvm":
        rounded: Module = reader.read(clean(text, file), file, rounds_literals)
        return evolve(rounded, rounds_literals=True)
    module: Module = reader.read(clean(text, file), file)
    return module


def read_file(path: str | os.PathLike[str], language: str | None = None) -> Module:
    """Read a module from a file of text or bitcode; "-" is standard input."""
    return read_text(load_text(path), display_name(path), language)


def read_source(
    given: str | os.PathLike[str], file: str = "<input>", rounds_literals: bool = False
) -> Module:
    """Read a module from a path, or from the text of a program, which `file` then names."""
    text, file = (given, file) if is_text(given) else (load_text(given), display_name(given))
    return read_text(text, file, rounds_literals=rounds_literals)
