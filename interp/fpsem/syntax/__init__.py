"""Turns LLVM IR, MLIR and TVMScript into modules."""

from __future__ import annotations

import importlib
import os

from fpsem.errors import InputError, suggestion
from fpsem.ir.program import Module
from fpsem.syntax.languages import LANGUAGES
from fpsem.syntax.source import clean, detect_language, display_name, is_text, load_text

__all__ = ["LANGUAGES", "detect_language", "load_text", "read_file", "read_source", "read_text"]


def read_text(text: str, file: str = "<input>", language: str | None = None) -> Module:
    """Read a module. `file` names it in messages, and its extension hints at the language."""
    if language is not None and language not in LANGUAGES:
        raise InputError(f"unknown language '{language}'{suggestion(language, LANGUAGES)}")
    language = language or detect_language(text, file)
    reader = importlib.import_module(f"fpsem.syntax.{language}")
    module: Module = reader.read(clean(text, file), file)
    return module


def read_file(path: str | os.PathLike[str], language: str | None = None) -> Module:
    """Read a module from a file of text or bitcode; "-" is standard input."""
    return read_text(load_text(path), display_name(path), language)


def read_source(given: str | os.PathLike[str], file: str = "<input>") -> Module:
    """Read a module from a path, or from the text of a program, which `file` then names."""
    return read_text(given, file) if is_text(given) else read_file(given)
