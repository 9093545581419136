"""Finds the commands and snippets in a page, and runs them as a reader would."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.tools import require

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
_BLOCK = re.compile(
    r"(?:^ *<!-- (?P<marker>not tested|needs|save as): (?P<argument>.+?) -->\n\n?)?"
    r"^(?P<indent> *)(?P<fence>```+)(?P<language>\S*).*\n"
    r"(?P<body>(?:.*\n)*?)(?P=indent)(?P=fence)$",
    re.MULTILINE,
)
_SHELLS = ("sh", "bash", "shell")
_INSTALLS = re.compile(r"\b(pip|apt|apt-get) install\b|-m venv\b")
_SECONDS = 180


class Block(NamedTuple):
    language: str
    body: str
    marker: str | None
    argument: str | None


def written_pages():
    generated = (DOCS / "spec", DOCS / "_build", DOCS / "commands.md")
    inside = [page for page in DOCS.rglob("*.md") if not any(map(page.is_relative_to, generated))]
    return sorted([*ROOT.glob("*.md"), *ROOT.glob("conformance/*.md"), *inside])


def blocks_of(text):
    """Those that are to be run or saved."""
    for found in _BLOCK.finditer(text):
        body = re.sub(f"(?m)^{found['indent']}", "", found["body"])
        runs = found["language"] in ("console", "python", "pycon", *_SHELLS)
        if found["marker"] == "save as" or (runs and found["marker"] != "not tested"):
            yield Block(found["language"], body, found["marker"], found["argument"])


def commands_of(block):
    """Each command, with the output that is shown for it."""
    if block.language in _SHELLS:
        return [(line, "") for line in re.findall(r"(?m)^(?:.*\\\n)*[^#\n].*", block.body)]
    assert block.body.startswith("$ "), f"a console block starts with a command:\n{block.body}"
    return re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.body)


def matches(shown, printed):
    """`...` is any text within a line, or any lines if it stands alone."""
    sides = [[line.rstrip() for line in text.strip("\n").split("\n")] for text in (shown, printed)]
    if not all("  hint: " in text for text in (shown, printed)):
        # A hint is given only if it is found in time.
        sides = [[line for line in lines if not line.startswith("  hint: ")] for lines in sides]
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in sides[0]
    )
    return re.fullmatch(pattern, "\n".join(sides[1]) + "\n") is not None


class Terminal:
    """A scratch folder that holds the examples, and also looks like the top of the repository."""

    def __init__(self, folder, blocks):
        self.folder, self.status = folder, 0
        for examples in (folder, folder / "docs" / "examples"):
            shutil.copytree(DOCS / "examples", examples, dirs_exist_ok=True)
        shutil.copy(ROOT / "pyproject.toml", folder)
        for name in ("spec", "conformance", "tests"):
            if any(re.search(rf"\b{name}/", block.body) for block in blocks):
                skipped = shutil.ignore_patterns("__pycache__")
                shutil.copytree(ROOT / name, folder / name, ignore=skipped, dirs_exist_ok=True)
        needs = [block.argument.split() for block in blocks if block.marker == "needs"]
        tools = [Path(require(name)).resolve().parent for names in needs for name in names]
        path = [Path(sys.executable).parent, *tools, os.environ["PATH"]]
        self.environment = {**os.environ, "PATH": os.pathsep.join(map(str, path))}
        self.environment.pop("COLUMNS", None)  # which pytest-xdist sets

    def run(self, command):
        assert not _INSTALLS.search(command), f"mark this block as not tested: {command}"
        with subprocess.Popen(
            ["bash", "-c", f"(exit {self.status}); {command}"],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as shell:
            try:
                printed, _ = shell.communicate(timeout=_SECONDS)
            except BaseException:
                os.killpg(shell.pid, signal.SIGKILL)
                raise
        self.status = shell.returncode
        return printed

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def follow(self, block):
        if block.marker == "save as":
            self.save(block.argument, block.body)
        elif block.language in ("python", "pycon"):
            self._run_snippet(block)
        else:
            for command, shown in commands_of(block):
                printed = self.run(command)
                report = f"$ {command}\n{printed}[exit status {self.status}]"
                if shown.strip():
                    assert matches(shown, printed), f"{report}\nbut the page shows:\n{shown}"
                else:
                    # fpsem's status 1 is an answer, and any other program's a failure.
                    assert self.status in ((0, 1) if "fpsem " in command else (0,)), report

    def _run_snippet(self, block):
        if block.language == "pycon":
            runner = "-m doctest -o ELLIPSIS"
        else:
            runner = "-m pytest -q" if "\ndef test_" in block.body else ""
        name = "snippet.txt" if block.language == "pycon" else "snippet.py"
        self.save(name, block.body)
        printed = self.run(f"python {runner} {name}")
        assert self.status == 0, f"{block.body}\n{printed}"


def follow_page(text, folder):
    blocks = list(blocks_of(text))
    terminal = Terminal(folder, blocks)
    for block in blocks:
        terminal.follow(block)
