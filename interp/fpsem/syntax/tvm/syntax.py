"""Python's syntax tree, as TVMScript uses it: places, dotted names and arguments."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fpsem import limits
from fpsem.errors import InputError, Location, UnsupportedError

_NAMESPACES = ("T", "I", "tir", "tirx", "ty", "tvm", "script", "ir")


class Script:
    def __init__(self, text: str, file: str) -> None:
        self.file, self.lines = file, text.split("\n")
        self.depth = 0
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # such as for an unknown escape in a string
                self.tree = ast.parse(text)
        except SyntaxError as error:
            raise InputError(error.msg, self._place(error.lineno or 1, error.offset or 1)) from None
        except ValueError as error:
            raise InputError(str(error), self._place(1, 1)) from None
        except (RecursionError, MemoryError):  # Python's parser raises the second for both
            message = "an expression is nested too deeply, or memory ran out"
            raise InputError(message, self._place(1, 1)) from None
        self.namespaces = set(_NAMESPACES)
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom | ast.Import):
                for alias in statement.names:
                    if alias.asname and alias.name.rpartition(".")[2] in _NAMESPACES:
                        self.namespaces.add(alias.asname)

    def _place(self, line: int, column: int) -> Location:
        line = max(1, min(line, len(self.lines)))
        return Location(self.file, line, max(1, column), self.lines[line - 1])

    def location(self, node: ast.expr | ast.stmt | ast.arg) -> Location:
        place = self._place(node.lineno, node.col_offset + 1)
        if place.text.isascii():
            return place
        before = place.text.encode()[: node.col_offset]  # Python counts bytes
        return place._replace(column=len(before.decode(errors="ignore")) + 1)

    def unsupported(self, message: str, node: ast.expr | ast.stmt | ast.arg) -> UnsupportedError:
        return UnsupportedError(message, self.location(node))

    def error(self, message: str, node: ast.expr | ast.stmt | ast.arg) -> InputError:
        return InputError(message, self.location(node))

    def builtin(self, node: ast.expr | None) -> str:
        """`axis.remap` for `T.axis.remap` or a call of it; "" for what is not TVM's."""
        if isinstance(node, ast.Call):
            node = node.func
        parts = []
        while isinstance(node, ast.Attribute):
            parts.append(node.attr)
            node = node.value
        if not isinstance(node, ast.Name) or node.id not in self.namespaces:
            return ""
        while len(parts) > 1 and parts[-1] in _NAMESPACES:
            parts.pop()
        return ".".join(reversed(parts))

    def arguments(
        self, call: ast.Call, names: Sequence[str], required: int, inert: Sequence[str] = ()
    ) -> dict[str, ast.expr]:
        """Match a call's arguments with `names`, of which the first `required` must be given."""
        if len(call.args) > len(names):
            raise self.unsupported("this many arguments are not modelled", call)
        bound = dict(zip(names, call.args, strict=False))
        for keyword in call.keywords:
            if keyword.arg and keyword.arg in names and keyword.arg not in bound:
                bound[keyword.arg] = keyword.value
            elif keyword.arg not in inert:
                raise self.unsupported(f"the argument '{keyword.arg}' is not modelled", call)
        for name in names[:required]:
            if name not in bound:
                raise self.error(f"this call lacks its argument '{name}'", call)
        return bound

    @contextmanager
    def nested(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        if self.depth >= limits.MAX_NESTING_DEPTH:
            raise self.unsupported(f"this is nested over {limits.MAX_NESTING_DEPTH} deep", node)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1


def items(node: ast.expr) -> list[ast.expr]:
    """The members of a tuple or a list; anything else is its own only member."""
    return node.elts if isinstance(node, ast.Tuple | ast.List) else [node]
