"""Finds a test's RUN lines, and the FileCheck directives that each has for each function."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fpsem.records import NamedTuple

FUNCTION_NAME = r'@("[^"]*"|[-\w$.]+)'
CAPTURE = re.compile(r"\[\[(?P<name>\$?\w+)(?::(?P<pattern>(?:\[[^\]]*\]|[^\[\]])*))?\]\]")
_DEFINITION = re.compile(
    rf"(?:attributes )?[#!]?{CAPTURE.pattern} = (?P<text>(?:distinct )?!?\{{.*)"
)
_HEADER = re.compile(rf"(?:define\b.*?|\{{\{{.*\}}\}} *)?{FUNCTION_NAME}\s*(?:\(.*)?")
_SYMBOL = re.compile(rf"(?:declare\b[^@]*|(?=\S+ = ))(?:{FUNCTION_NAME}|@{CAPTURE.pattern}).*")
# With these, what the tool reads is not what the file says.
_ALTERS_INPUT = re.compile(r"\b(sed|split-file|llvm-link|llvm-extract)\b|-denormal-fp-math\S*")
_OTHER_INPUT = re.compile(r"^(?!.*%s\b).*?(%[Sp]/\S+)")


class Directive(NamedTuple):
    line: int
    prefix: str
    kind: str  # LABEL, NEXT, SAME and so on; empty for a plain one
    text: str

    def __str__(self) -> str:
        return f"{self.prefix}-{self.kind}" if self.kind else self.prefix


class Run(NamedTuple):
    """One use of FileCheck."""

    prefixes: tuple[str, ...] = ("CHECK",)
    layout: str | None = None  # given on the command line
    alteration: str = ""  # what changes the input on its way to the passes


class Expectations(NamedTuple):
    """What one run expects."""

    functions: dict[str, list[Directive]]  # by name, each from its label on
    definitions: dict[str, str]  # of attribute groups and metadata, by capture
    attributes: dict[str, str]  # from the `Function Attrs` comment above a function
    symbols: dict[str, str]  # the lines of globals and declarations, by name or by capture


def runs_of(lines: Sequence[str]) -> list[Run]:
    commands = [found[1] for line in lines if (found := re.match(r"\s*;+\s*RUN:(.*)", line))]
    joined = re.sub(r"\\\s*\n", " ", "\n".join(commands)).split("\n")
    runs = [_run(command) for command in joined if "FileCheck" in command]
    return list(dict.fromkeys(runs)) or [Run()]


def _run(command: str) -> Run:
    tool, _, check = command.rpartition("FileCheck")
    lists = re.findall(r"-check-prefix(?:es)?[= ]\s*[\"']?([\w,-]+)", check)
    layout = re.search(r"-data-layout[= ]\s*[\"']?([^\s\"']*)", tool)
    alteration, other = _ALTERS_INPUT.search(tool), _OTHER_INPUT.search(tool)
    return Run(
        tuple(prefix for each in lists for prefix in each.split(",") if prefix) or ("CHECK",),
        layout[1] if layout else None,
        alteration[0] if alteration else other[1] if other else "",
    )


def _directives(lines: Sequence[str], run: Run) -> Iterator[Directive]:
    prefixes = "|".join(map(re.escape, sorted(run.prefixes, key=len, reverse=True)))
    kinds = r"LABEL|NEXT|SAME|EMPTY|NOT|DAG|COUNT-[0-9]+"
    # As in FileCheck, the first prefix on a line counts, wherever it stands.
    pattern = re.compile(rf"(?<![\w-])(COM|RUN|{prefixes})(?:-({kinds}))?(\{{LITERAL\}})?:(.*)")
    for number, line in enumerate(lines, 1):
        found = pattern.search(line)
        if found and found[1] in run.prefixes:
            kind, text = found[2] or "", found[4].strip()
            if found[3] and ("[[" in text or "{{" in text):  # they would pass for patterns
                kind += found[3]
            yield Directive(number, found[1], kind, text)


def expectations_of(lines: Sequence[str], run: Run) -> Expectations:
    found = Expectations({}, {}, {}, {})
    current: list[Directive] = []
    attributes = None
    for directive in _directives(lines, run):
        text = directive.text
        header = _HEADER.fullmatch(text)
        if header and (directive.kind == "LABEL" or text.startswith("define")):
            name = header[1].strip('"')
            current = found.functions[name] = [directive]
            if attributes is not None:
                found.attributes[name], attributes = attributes, None
        elif definition := _DEFINITION.fullmatch(text):
            found.definitions[definition["name"]] = definition["text"]
            current = []
        elif text.startswith("Function Attrs:"):
            attributes, current = text.removeprefix("Function Attrs:").strip(), []
        elif symbol := _SYMBOL.fullmatch(text):
            found.symbols[(symbol[1] or symbol["name"]).strip('"')] = text
            attributes, current = None, []
        elif directive.kind == "LABEL" or re.match(r"(attributes|declare) |![0-9]+ = ", text):
            current = []
        else:
            current.append(directive)
    return found
