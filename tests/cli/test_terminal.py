import io
import subprocess
import sys

import pytest

from fpsem.cli import terminal
from tests.cli.commands import write, wrong


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_only_a_terminal_gets_colour_and_no_color_stops_it(monkeypatch):
    assert terminal.paint("x", "red", stream=Terminal()) == "\x1b[31mx\x1b[0m"
    assert terminal.paint("x", "red", stream=io.StringIO()) == "x"
    monkeypatch.setenv("NO_COLOR", "1")
    assert terminal.paint("x", "red", stream=Terminal()) == "x"


def test_sanitising_keeps_letters_and_spells_out_controls():
    assert terminal.sanitise("größe\x1b[2J\n\u202e") == "größe\\x1b[2J\\n\\u202e"


@pytest.mark.parametrize(("stream", "is_shown"), [(Terminal, True), (io.StringIO, False)])
def test_only_a_terminal_shows_progress(monkeypatch, stream, is_shown):
    monkeypatch.setattr(sys, "stderr", stream())
    with terminal.progress(3) as advance:
        advance()
    assert ("1/3" in sys.stderr.getvalue()) == is_shown
    assert bool(sys.stderr.getvalue()) == is_shown


def test_a_closed_output_changes_no_verdict(tmp_path):
    command = ["sh", "-c", '"$@" >&-', "sh", sys.executable, "-m", "fpsem", "check"]
    done = subprocess.run([*command, write(tmp_path, wrong())], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"")
