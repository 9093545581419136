"""Any program that speaks the JSON-lines protocol of docs/conformance.md."""

from __future__ import annotations

import contextlib
import json
import os
import re
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from typing import Any

from fpsem.conform.adapters.base import BrokenError, Implementation, Reply, Skipped
from fpsem.conform.vectors import STATUS, Vector, compact, hex_of
from fpsem.errors import InputError
from fpsem.ir.types import Scalar, lane_types
from fpsem.processes import started
from fpsem.tools import shell_script

PROTOCOL = 1
_LONGEST_LINE = 1 << 16
_QUOTED = 200
_GREETING = compact({"protocol": PROTOCOL})


def _quoted(data: bytes) -> str:
    return f"'{data[:_QUOTED].decode(errors='replace')}{'...' * (len(data) > _QUOTED)}'"


class _Child:
    """A process that is trusted neither to read, nor to write, nor to stop."""

    def __init__(self, words: list[str], seconds: float) -> None:
        self._running = contextlib.ExitStack()
        try:
            self.process = process = self._running.enter_context(started(words))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot run '{words[0]}': {reason}") from None
        assert process.stdin and process.stdout and process.stderr
        self._streams = process.stdin, process.stdout, process.stderr
        self._input, self._output, self._errors = (stream.fileno() for stream in self._streams)
        self._seconds = seconds
        self._received = self._complaints = b""
        self._selector = selectors.DefaultSelector()
        os.set_blocking(self._input, False)
        for descriptor in (self._output, self._errors):
            self._selector.register(descriptor, selectors.EVENT_READ)

    def exchange(self, line: str) -> bytes:
        deadline = time.monotonic() + self._seconds
        unsent = f"{line}\n".encode()
        while unsent or b"\n" not in self._received:
            if len(self._received) > _LONGEST_LINE:
                raise self.fault(f"flooded its output with {_quoted(self._received)}")
            if time.monotonic() > deadline:
                begun = f" but {_quoted(self._received)}" if self._received else ""
                raise self.fault(
                    f"answered nothing{begun} in {self._seconds:g} seconds "
                    "(does it end each answer with a newline, and flush it?)"
                )
            try:
                unsent = unsent[os.write(self._input, unsent) :] if unsent else b""
            except BlockingIOError:
                pass
            except BrokenPipeError:
                unsent = b""  # what it printed before it went may say more
            if (unsent or b"\n" not in self._received) and not self._receive(0.05):
                raise self.fault(self._ending())
        answer, _, self._received = self._received.partition(b"\n")
        return answer

    def _receive(self, seconds: float) -> bool:
        """False once its output has ended."""
        is_open = True
        for key, _ in self._selector.select(seconds):
            data = os.read(key.fd, _LONGEST_LINE)
            if not data:
                self._selector.unregister(key.fd)
            if key.fd == self._errors:
                self._complaints = (self._complaints + data)[-_QUOTED:]
            else:
                self._received += data
                is_open = bool(data)
        return is_open

    def _ending(self) -> str:
        try:
            status = self.process.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._receive(0)
        if status >= 0:
            return f"exited with status {status}"
        return f"died ({signal.strsignal(-status) or f'signal {-status}'})"

    def fault(self, what: str) -> BrokenError:
        complaints = self._complaints.strip()
        return BrokenError(what + (f", with {_quoted(complaints)} on stderr" if complaints else ""))

    def finish(self) -> None:
        """Let it end by itself, so that a sanitiser or a coverage tool can have its say."""
        self._streams[0].close()
        deadline = time.monotonic() + self._seconds
        while not self._received.strip() and time.monotonic() < deadline:
            self._received = b""
            if not self._receive(0.05):
                ending = self._ending()
                if self.process.returncode:
                    raise self.fault(f"{ending} after its last answer")
                return
        if self._received.strip():
            raise self.fault(f"printed {_quoted(self._received.strip())} after its last answer")
        raise self.fault("did not exit at the end of its input")

    def stop(self) -> None:
        self._running.close()
        self._selector.close()


class Command(Implementation):
    def __init__(self, command: str, seconds: float) -> None:
        try:
            self._words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"cannot read the command: {str(error).lower()}") from None
        if not self._words:
            raise InputError("the command is empty")
        self.name = os.path.basename(self._words[0])
        self._seconds = seconds

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        child, asked = _Child(self._words, self._seconds), _GREETING
        try:
            self._greet(child)
            for number, vector in enumerate(vectors, 1):
                asked = _request(number, vector)
                yield vector, _reply(child, child.exchange(asked), number, vector)
            asked = ""
            child.finish()
        except BrokenError as error:
            raise BrokenError(error.message + (f"; it was sent {asked}" if asked else "")) from None
        finally:
            child.stop()

    def _greet(self, child: _Child) -> None:
        line = child.exchange(_GREETING)
        greeting = _parsed(child, line)
        if greeting.get("protocol") != PROTOCOL:
            raise child.fault(f"must begin with {_GREETING}, but printed {_quoted(line)}")
        self.name = str(greeting.get("name") or self.name)[:80]
        self.version = str(greeting.get("version", ""))[:80]
        flushes = greeting.get("flushes", [])
        if not isinstance(flushes, list) or not all(isinstance(each, str) for each in flushes):
            raise child.fault(f"printed {_quoted(line)}, whose flushes are not a list of formats")
        self.flushes = (*self.flushes, *flushes)

    def reproducer(self, vector: Vector) -> str:
        return shell_script(shlex.join(self._words), f"{_GREETING}\n{_request(1, vector)}")


def _request(number: int, vector: Vector) -> str:
    return compact({"id": number, **vector.form.to_json(), "args": vector.args})


def _parsed(child: _Child, line: bytes) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(line), dict):
            return data
    raise child.fault(f"printed {_quoted(line)}, which is not a JSON object")


def _reply(child: _Child, line: bytes, number: int, vector: Vector) -> Reply:
    data, form = _parsed(child, line), vector.form
    if data.get("id") != number:
        raise child.fault(f"printed {_quoted(line)}, which lacks the id {number}")
    result, types = data.get("result"), lane_types(form.result)
    if result == "unsupported":
        return Skipped()
    words = result.split(",") if isinstance(result, str) and result else []
    lanes = list(map(_lane, types, words))
    if len(words) != len(types) or None in lanes:
        raise child.fault(f"printed {_quoted(line)}, whose result is not a {form.result} in hex")
    if form.status and "status" in data:
        lanes.append(_lane(STATUS, data["status"]))
        if lanes[-1] in (None, "poison", "undef"):
            raise child.fault(f"printed {_quoted(line)}, whose status is not five bits in hex")
    return ",".join(map(str, lanes))


def _lane(type: Scalar, word: object) -> str | None:
    if word in ("poison", "undef"):
        return str(word)
    if not isinstance(word, str) or not re.fullmatch("(0x)?[0-9a-fA-F]+", word):
        return None
    return None if int(word, 16) >> type.storage_width else hex_of(type, int(word, 16))
