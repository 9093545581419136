"""Reads a rule's expression, a subset of Python's syntax, into plain data. Nothing is executed."""

from __future__ import annotations

import ast
from collections.abc import Container, Iterator
from typing import Any

from fpsem import limits
from fpsem.errors import suggestion
from fpsem.spec.expression import Tree

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Not: "not",
    ast.USub: "-",
    ast.Invert: "~",
    ast.And: "and",
    ast.Or: "or",
}

_OWN_BRACKETS = (ast.Tuple, ast.GeneratorExp)
_MAX_DEPTH = 2 * limits.MAX_NESTING_DEPTH


class ExpressionError(Exception):
    """An expression is malformed or ill-typed. The caller knows where it stands."""


def parse(text: str, known: Container[str], names: list[str]) -> Tree:
    """`names` are in scope, and `known` holds the built-ins and definitions."""
    source = f"({text.strip()}\n)"
    try:
        node = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ExpressionError(f"cannot read `{text.strip()}`: {error.args[0]}") from None
    # The added brackets must pair with each other, as they do not in `a) + (b`.
    if node.lineno == 1 and node.col_offset == 0 and not isinstance(node, _OWN_BRACKETS):
        raise ExpressionError(f"cannot read `{text.strip()}`: its brackets do not pair up")
    if _depth(node) > _MAX_DEPTH:
        raise ExpressionError("this expression is nested too deeply")
    return _Reader(source, known).read(node, names)


def _depth(node: ast.AST) -> int:
    depth, level = 0, [node]
    while level := [child for parent in level for child in ast.iter_child_nodes(parent)]:
        depth += 1
    return depth


class _Reader:
    def __init__(self, source: str, known: Any) -> None:
        self.source = source
        self.known = known

    def read(self, node: ast.expr, names: list[str]) -> Tree:
        def read(child: ast.expr | None) -> Tree:
            return ["constant", None] if child is None else self.read(child, names)

        match node:
            case ast.Constant(value=bool() | int() | str() as value):
                return ["constant", value]
            case ast.Constant(value=float()):
                # Keep the digits: the host's float would round them.
                return ["number", ast.get_source_segment(self.source, node)]
            case ast.Name(id=name) if name in names:
                return ["local", name]
            case ast.Name(id=name) if name in self.known:
                return ["global", name]
            case ast.Name(id=name):
                hint = suggestion(name, [*names, *self.known])
                raise ExpressionError(f"unknown name '{name}'{hint}")
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return ["list", *map(read, items)]
            case ast.Starred(value=inner):
                return ["spread", read(inner)]
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return ["if", read(test), read(body), read(orelse)]
            case ast.BoolOp(op=connective, values=values):
                return [_OPERATORS[type(connective)], *map(read, values)]
            case ast.UnaryOp(op=unary, operand=operand) if type(unary) in _OPERATORS:
                return ["unary", _OPERATORS[type(unary)], read(operand)]
            case ast.BinOp(left=left, op=binary, right=right) if type(binary) in _OPERATORS:
                return ["binary", _OPERATORS[type(binary)], read(left), read(right)]
            case ast.Compare() if all(type(op) in _OPERATORS for op in node.ops):
                sides = [read(side) for side in (node.left, *node.comparators)]
                links = zip(node.ops, sides, sides[1:], strict=False)
                return ["and", *(["binary", _OPERATORS[type(op)], a, b] for op, a, b in links)]
            case ast.Subscript(value=items_node, slice=ast.Slice() as part):
                return ["slice", *map(read, (items_node, part.lower, part.upper, part.step))]
            case ast.Subscript(value=items_node, slice=index):
                return ["binary", "[]", read(items_node), read(index)]
            case ast.Call(func=ast.Name("raised"), args=[ast.Call(func=ast.Name(name), args=args)]):
                return [
                    "call",
                    ["global", "raised"],
                    ["list", ["constant", name], *map(read, args)],
                ]
            case ast.Call(func=function, args=args, keywords=[]):
                return ["call", read(function), ["list", *map(read, args)]]
            case ast.Lambda(args=ast.arguments(args=parameters, defaults=[]), body=body):
                inner_names = [parameter.arg for parameter in parameters]
                return ["lambda", inner_names, self.read(body, [*names, *inner_names])]
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node.elt, node.generators, names)
        raise ExpressionError(f"`{ast.unparse(node)}` is not part of the spec language")

    def _comprehension(
        self, element: ast.expr, loops: list[ast.comprehension], names: list[str]
    ) -> Tree:
        """`["each", targets, items, conditions, list]` joins one list for each item."""
        if not loops:
            return ["list", self.read(element, names)]
        loop = loops[0]
        targets = list(_targets(loop.target))
        inner = [*names, *targets]
        conditions = ["and", *(self.read(condition, inner) for condition in loop.ifs)]
        rest = self._comprehension(element, loops[1:], inner)
        return ["each", targets, self.read(loop.iter, names), conditions, rest]


def _targets(node: ast.expr) -> Iterator[str]:
    for part in node.elts if isinstance(node, ast.Tuple) else [node]:
        if not isinstance(part, ast.Name):
            raise ExpressionError(f"cannot bind `{ast.unparse(part)}`")
        yield part.id
