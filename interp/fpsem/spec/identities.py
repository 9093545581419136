"""Reads the real-number formulas of licences and meanings into plain data."""

from __future__ import annotations

import ast
from collections.abc import Collection
from typing import Any

from fpsem.errors import InputError, suggestion
from fpsem.numerics.real import FUNCTIONS
from fpsem.spec.documents import Mapping
from fpsem.spec.expression import Tree, names_in
from fpsem.spec.parser import ExpressionError

# Each function's arity. `power` and `ln` are the normal forms of the others, and no op means them.
REAL_FUNCTIONS = {
    **FUNCTIONS,
    **dict.fromkeys(("sqrt", "abs", "ln", "rounded", "signed", "unsigned"), 1),
    **dict.fromkeys(("power", "scale"), 2),
    "fma": 3,
}
# Only a meaning has these. They take the lanes of a vector or an aggregate.
FOLDS = {"sum": 2, "product": 2}

# Families of identities that the checker applies itself, whatever the number of terms.
LAWS = (
    *("commute", "regroup-sum", "regroup-product", "regroup-quotient", "collect", "distribute"),
    *("cancel-term", "cancel-sum", "cancel-product"),
    *("zero-sign", "reciprocal", "fuse", "drop-rounding"),
    *("power-of-sum", "power-of-product", "power-of-power", "exp-of-log"),
    *("root-of-product", "square-of-root", "root-for-power", "signed-root"),
    *("log-of-power", "log-of-product", "formula", "narrow", "fold"),
)
_OPERATORS: dict[type, str] = {ast.Add: "add", ast.Mult: "multiply", ast.Div: "divide"}


def compile_licence(written: Mapping, entries: dict[str, dict[str, Mapping]]) -> tuple[Tree, Tree]:
    """Check a licence, and give the two sides of its identity."""
    law = written.get("law")
    if law is not None:
        if law not in LAWS:
            message = f"unknown law '{law}'{suggestion(law, LAWS)}"
            raise InputError(message, written.locations["law"])
        first = next(other for other in entries["licence"].values() if other.get("law") == law)
        if first is not written:
            message = f"the law '{law}' already has a licence at {first.location}"
            raise InputError(message, written.locations["law"])
    for key, kind in (("flags", "rewrite"), ("grants", "rewrite"), ("needs", "value")):
        for flag in written.get(key, ()):
            if entries["flag"][flag]["kind"] != kind:
                message = f"`{key}` lists {kind} flags, and {flag} is not one"
                raise InputError(message, written.locations[key])
    try:
        return _identity(written["identity"], is_rule=law is None)
    except (ExpressionError, RecursionError) as error:
        raise InputError(str(error), written.locations["identity"]) from None


def compile_meaning(written: Mapping, ops: list[Mapping]) -> Tree | None:
    """Check a meaning against its ops' operands, and give its formula."""
    if ("is" in written) == (written["kind"] in ("inert", "barrier", "selection")):
        message = "a meaning has the key `is` unless it is inert, a barrier or a selection"
        raise InputError(message, written.location)
    if "is" not in written:
        return None
    parameters = written.get("parameters", [])
    try:
        formula = _read(_syntax(written["is"]), parameters, {**REAL_FUNCTIONS, **FOLDS})
    except (ExpressionError, RecursionError) as error:
        raise InputError(str(error), written.locations["is"]) from None
    integers = [*_integers_in(formula), *written.get("masks", ())]
    for op in ops:
        types = list(op["operands"].values())
        if len(types) != len(parameters):
            message = f"{op['op']} has {len(types)} operand(s), not {len(parameters)}"
            raise InputError(message, written.locations["ops"])
        for name, type in zip(parameters, types, strict=True):
            if (type.split()[-1][0] in "IJKi") != (name in integers):
                message = (
                    f"signed() or unsigned() reads each integer and no float; '{name}' is {type}"
                )
                raise InputError(message, written.locations["is"])
    return formula


def _integers_in(tree: Tree) -> list[str]:
    if tree[0] in ("signed", "unsigned"):
        return names_in(tree)
    return [name for part in tree[1:] if isinstance(part, list) for name in _integers_in(part)]


def _identity(text: str, is_rule: bool) -> tuple[Tree, Tree]:
    """A rule is applied from left to right, so its left side must bind every variable."""
    match _syntax(text):
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
            before = _read(left, None, REAL_FUNCTIONS)
            if is_rule and before[0] in ("number", "name", "e"):
                raise ExpressionError("the left side of an identity must be an operation")
            return before, _read(right, names_in(before) if is_rule else None, REAL_FUNCTIONS)
    raise ExpressionError("an identity has the form `left == right`")


def _syntax(text: str) -> ast.expr:
    try:
        return ast.parse(f"({text.strip()}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ExpressionError(f"cannot read `{text.strip()}`: {error.args[0]}") from None


def _read(node: ast.expr, names: Collection[str] | None, functions: dict[str, int]) -> Tree:
    def read(child: ast.expr) -> Any:
        return _read(child, names, functions)

    match node:
        case ast.Constant(value=int() as value):
            return ["number", int(value)]
        case ast.Name(id="e"):
            return ["e"]
        case ast.Name(id=name) if names is None or name in names:
            return ["name", name]
        case ast.Name(id=name):
            raise ExpressionError(f"unknown name '{name}'{suggestion(name, names or ())}")
        case ast.Subscript(value=ast.Name() as whole, slice=ast.Constant(value=int() as index)) if (
            "sum" in functions
        ):
            return ["lane", read(whole)[1], index]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return ["negate", read(operand)]
        case ast.BinOp(left=left, op=ast.Sub(), right=right):
            return ["add", read(left), ["negate", read(right)]]
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            return [_OPERATORS[type(operator)], read(left), read(right)]
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
            if name not in functions:
                raise ExpressionError(f"unknown function '{name}'{suggestion(name, functions)}")
            if len(args) != functions[name]:
                raise ExpressionError(f"{name} takes {functions[name]} argument(s)")
            if name in FOLDS and not all(isinstance(arg, ast.Name) for arg in args):
                raise ExpressionError(f"the arguments of {name} must be parameters")
            if name in ("signed", "unsigned") and not isinstance(args[0], ast.Name):
                raise ExpressionError(f"the argument of {name} must be a parameter")
            return [name, *map(read, args)]
    raise ExpressionError(f"`{ast.unparse(node)}` is not a formula over the reals")
