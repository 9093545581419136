"""The command reference, from the parsers that the commands use."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator

from fpsem.cli import COMMANDS, parser_of

from . import markdown as md


def commands_page() -> Iterator[str]:
    yield md.title("Commands")
    yield (
        "`fpsem COMMAND --help` prints the same. An option may be spelled with one dash, and may "
        "stand anywhere after the command. `fpsem --version` gives the releases of the tool and of "
        "the spec."
    )
    for name in COMMANDS:
        yield from _command(parser_of(name))


def _command(parser: argparse.ArgumentParser) -> Iterator[str]:
    yield f"## {parser.prog}"
    yield md.prose(parser.description or "")
    yield md.fenced("text", parser.format_usage().removeprefix("usage: "))
    # argparse has no public way to list a parser's arguments.
    for group in parser._action_groups:
        shown = [
            action
            for action in group._group_actions
            if action.help != argparse.SUPPRESS and action.dest != "help"
        ]
        heading = md.prose(group.title or "").removeprefix("positional ").capitalize()
        yield "{.options}\n" + md.table([heading, "Meaning"], map(_row, shown)) if shown else ""
    for paragraph in (parser.epilog or "").split("\n\n"):
        if titled := re.fullmatch(r"([a-z ]+):\n(.*)", paragraph, re.DOTALL):
            yield f"**{titled[1].capitalize()}**"
            yield md.fenced("text", re.sub(r"(?m)^  ", "", titled[2]))
        else:
            yield md.prose(paragraph)


def _row(action: argparse.Action) -> tuple[str, str]:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    spellings = [f"{option} {value}" for option in action.option_strings] or [value]
    meaning = (action.help or "") % vars(action)
    return ", ".join(map(md.code, spellings)), md.prose(meaning)
