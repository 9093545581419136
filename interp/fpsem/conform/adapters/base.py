"""What every adapter provides, and how those that drive a compiler batch their work."""

from __future__ import annotations

import abc
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from fpsem.conform.vectors import Form, Vector
from fpsem.errors import FpsemError, InputError
from fpsem.tools import ToolError, run_tool

Item = TypeVar("Item")
Result = TypeVar("Result")


class Skipped(NamedTuple):
    reason: str = "unsupported"


class Crashed(NamedTuple):
    """One vector brought the implementation down, but the others can still run."""

    detail: str


Reply = str | Skipped | Crashed  # a string holds the result's lanes, and then any status flags


class BrokenError(FpsemError):
    """The implementation can be asked nothing more."""


class CulpritError(InputError):
    """A tool refused a batch, and said which item is at fault."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position


class Implementation(abc.ABC):
    name = ""
    version = ""
    needs_bits = False  # it cannot be given poison or undef
    flushes: Sequence[str] = ()  # patterns for the formats whose subnormals it may take for zero

    def supports(self, form: Form) -> bool:
        return True

    @abc.abstractmethod
    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        """A reply to each vector, in any order. All are supported, and none has UB."""

    @abc.abstractmethod
    def reproducer(self, vector: Vector) -> str:
        """What a person runs to get this one answer."""


def in_batches(
    items: Sequence[Item], size: int, attempt: Callable[[Sequence[Item]], Result]
) -> Iterator[tuple[Sequence[Item], Result | InputError]]:
    """Halve a batch that a tool refuses, until the item at fault stands alone."""
    pending = [items[start : start + size] for start in range(0, len(items), size)][::-1]
    while pending:
        batch = pending.pop()
        try:
            result = attempt(batch)
        except InputError as error:
            if len(batch) == 1:
                yield batch, error
            elif isinstance(error, CulpritError) and error.position < len(batch):
                yield batch[error.position : error.position + 1], error
                pending.append([*batch[: error.position], *batch[error.position + 1 :]])
            else:
                pending += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        else:
            yield batch, result


def refusal(error: InputError) -> Reply:
    """A tool may reject an instruction, but it may neither crash nor hang."""
    if isinstance(error, ToolError) and error.kind in ("crash", "hang"):
        return Crashed(error.summary)
    return Skipped("rejected by the tool")


def tool_version(path: str) -> str:
    match = re.search(r"version (\S+)", run_tool([path, "--version"]))
    return match[1] if match else "unknown"
