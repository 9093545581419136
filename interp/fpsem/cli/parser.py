"""Reads a command's words as people type them, LLVM's single-dash spellings included."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

from fpsem.errors import InputError, suggestion

_NEGATIVE_VALUE = r"(?i)-(\.?[0-9]|inf|[qs]?nan)"
_MARK = "\0"  # no word of a command line holds it


def _unmarked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_MARK) if isinstance(value, str) else value


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        try:
            width = min(os.get_terminal_size(sys.stdout.fileno()).columns or 100, 100)
        except (OSError, ValueError, AttributeError):
            width = 100
        super().__init__(prog, max_help_position=28, width=width - 2)


class Parser(argparse.ArgumentParser):
    """Abbreviations are refused, since each new option could make one ambiguous."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**{"formatter_class": _Formatter, "allow_abbrev": False, **settings})

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")

    def read(self, words: list[str]) -> argparse.Namespace:
        """Options may come between the other arguments."""
        words = list(self._respelled(words))
        nested = any(action.nargs in ("A...", "...") for action in self._actions)
        arguments, extra = self.parse_known_args(words) if nested else self._parse_intermixed(words)
        if extra:
            word = extra[0].partition("=")[0].strip()
            if not word.startswith("-"):
                self.error(f"unexpected argument '{word}'")
            hint = suggestion("--" + word.lstrip("-"), self._option_string_actions)
            self.error(f"unknown option '{word}'{hint}")
        return arguments

    def _parse_intermixed(self, words: list[str]) -> tuple[argparse.Namespace, list[str]]:
        """argparse mishandles `--` here, so the words after it pass through under a mark."""
        end = words.index("--") if "--" in words else len(words)
        marked = [*words[:end], *(_MARK + word for word in words[end + 1 :])]
        arguments, extra = self.parse_known_intermixed_args(marked)
        for name, value in vars(arguments).items():
            setattr(arguments, name, _unmarked(value))
        return arguments, _unmarked(extra)

    def _respelled(self, words: list[str]) -> Iterator[str]:
        options = self._option_string_actions
        remaining = iter(words)
        for word in remaining:
            if word == "--":
                yield from (word, *remaining)
                return
            if word.startswith("-") and "-" + word.partition("=")[0] in options:
                word = "-" + word
            name, equals, value = word.partition("=")
            action = options.get(name)
            if action is None:
                # With a space in front, argparse does not take `-inf` for an option.
                yield f" {word}" if word[:1] == "-" and re.match(_NEGATIVE_VALUE, word) else word
            elif action.nargs == 0 and value in ("true", "1", "false", "0"):
                yield from [name] if value in ("true", "1") else []
            elif action.nargs is None and not equals and name.startswith("--"):
                following = next(remaining, None)
                if following is None or following in options:
                    self.error(f"{name} needs a value")
                yield f"{name}={following}"
            else:
                yield word
