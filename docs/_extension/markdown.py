"""Pieces of MyST Markdown. A page is an iterable of blocks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence


def prose(text: str) -> str:
    """One line, in which only `code` is markup."""
    parts = re.split(r"(`[^`]*`)", " ".join(text.split()))
    parts[::2] = [re.sub(r"[\\*_<\[\]]", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def code(text: str) -> str:
    return f"`{' '.join(text.split())}`"


def link(kind: str, name: str, shown: str = "") -> str:
    return f"{{spec:{kind}}}`{shown} <{name}>`" if shown else f"{{spec:{kind}}}`{name}`"


def links(kind: str, names: Iterable[str]) -> str:
    return ", ".join(link(kind, name) for name in names)


def fenced(language: str, text: str) -> str:
    return f"```{language}\n{text.strip()}\n```"


def note(text: str) -> str:
    """Small print."""
    return f"{{.note-line}}\n{text}" if text else ""


def title(text: str, orphan: bool = False) -> str:
    """An orphan stays out of the sidebar, and is reached from an index page."""
    return ("---\norphan: true\n---\n\n" if orphan else "") + f"# {prose(text)}"


def section(heading: str, blocks: Iterable[str]) -> list[str]:
    body = [block for block in blocks if block]
    return [f"## {heading}", *body] if body else []


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def fields(pairs: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f":{name}: {value}" for name, value in pairs if value)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    text = ("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
    return "\n".join(text) if len(lines) > 2 else ""


def entry(name: str, blocks: Iterable[str], shown: str = "") -> str:
    """A box with `name` for its anchor."""
    return joined([f"````{{spec:entry}} {name} {shown}", *blocks, "````"])


def toctree(pages: Iterable[str]) -> str:
    return fenced("{toctree}", ":hidden:\n\n" + "\n".join(pages))


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(block for block in blocks if block)
