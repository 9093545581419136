"""Evaluates the trees of `parser` and `blocks`, by way of closures."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from fpsem.spec.guards import bounded_list
from fpsem.spec.operators import binary, static_truth, unary
from fpsem.spec.values import Number, condition_of, describe, merge
from fpsem.terms.logic import and_, not_, or_
from fpsem.terms.term import FALSE, TRUE, SortError, Term

# `[kind, *parts]`, which JSON can hold.
Tree = list[Any]
Scope = dict[str, Any]
Code = Callable[[Scope, "Evaluation"], Any]
# What a name that is called evaluates to. It takes the evaluation, then its arguments.
Callee = Callable[..., Any]


class Evaluation(Protocol):
    """What an expression needs from whoever evaluates it."""

    conditions: list[Term]  # under which the present expression counts

    def look_up(self, name: str) -> Any: ...
    def call(self, body: Code, scope: Scope) -> Any: ...
    def tick(self) -> None: ...
    def decide(self, condition: Term) -> Term:
        """One that follows a single path gives a constant."""


class Expression:
    """An expression with its text, for people, and its code, built on first use."""

    __slots__ = ("_code", "text", "tree")

    def __init__(self, text: str, tree: Tree) -> None:
        self.text = text
        self.tree = tree
        self._code: Code | None = None

    def __call__(self, scope: Scope, evaluation: Evaluation) -> Any:
        if self._code is None:
            self._code = _compile(self.tree)
        return self._code(scope, evaluation)


def labelled(label: str, text: str) -> str:
    """A formula follows its label on the same line, and a block is indented below it."""
    return "\n  ".join([label, *text.split("\n")]) if "\n" in text else f"{label} {text}"


def function_of(parameters: list[str], body: Code, scope: Scope, name: str) -> Callee:
    def call(evaluation: Evaluation, *arguments: Any) -> Any:
        if len(arguments) != len(parameters):
            raise SortError(f"{name} takes {len(parameters)} arguments, not {len(arguments)}")
        return evaluation.call(body, {**scope, **dict(zip(parameters, arguments, strict=True))})

    return call


def _compile(tree: Tree) -> Code:
    return _COMPILERS[tree[0]](*tree[1:])


def _constant(value: Any) -> Code:
    return lambda scope, evaluation: value


def _local(name: str) -> Code:
    return lambda scope, evaluation: scope[name]


def _global(name: str) -> Code:
    return lambda scope, evaluation: evaluation.look_up(name)


def _items(value: Any) -> list[Any]:
    if type(value) is not list:
        raise SortError(f"expected a list, found {describe(value)}")
    return value


def _list(*trees: Tree) -> Code:
    if all(tree[0] != "spread" for tree in trees):
        codes = [_compile(tree) for tree in trees]
        return lambda scope, evaluation: [code(scope, evaluation) for code in codes]
    parts = [_compile(tree[1] if tree[0] == "spread" else ["list", tree]) for tree in trees]

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        result: list[Any] = []
        for part in parts:
            result += _items(part(scope, evaluation))
            bounded_list(result)
        return result

    return run


def _if(*trees: Tree) -> Code:
    test, then, otherwise = map(_compile, trees)

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        condition = evaluation.decide(condition_of(test(scope, evaluation)))
        if condition is TRUE:
            return then(scope, evaluation)
        if condition is FALSE:
            return otherwise(scope, evaluation)
        conditions = evaluation.conditions
        conditions.append(condition)
        first = then(scope, evaluation)
        conditions[-1] = not_(condition)
        second = otherwise(scope, evaluation)
        conditions.pop()
        return merge(condition, first, second)

    return run


def _connective(is_and: bool, trees: tuple[list[Any], ...]) -> Code:
    codes = [_compile(tree) for tree in trees]
    join, start, decided = (and_, TRUE, FALSE) if is_and else (or_, FALSE, TRUE)

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        result = start
        for code in codes:
            result = join(result, condition_of(code(scope, evaluation)))
            if result is decided:
                return not is_and
        return is_and if result is start else result

    return run


def _unary(symbol: str, tree: Tree) -> Code:
    operand = _compile(tree)
    return lambda scope, evaluation: unary(symbol, operand(scope, evaluation))


def _binary(symbol: str, *trees: Tree) -> Code:
    left, right = map(_compile, trees)
    return lambda scope, evaluation: binary(
        symbol, left(scope, evaluation), right(scope, evaluation)
    )


def _slice(*trees: Tree) -> Code:
    parts = _list(*trees)

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        items, *bounds = parts(scope, evaluation)
        return _items(items)[slice(*bounds)]

    return run


def _call(*trees: Tree) -> Code:
    function, arguments = map(_compile, trees)
    return lambda scope, evaluation: function(scope, evaluation)(
        evaluation, *arguments(scope, evaluation)
    )


def _lambda(parameters: list[str], tree: Tree) -> Code:
    body = _compile(tree)
    return lambda scope, evaluation: function_of(parameters, body, scope, "this lambda")


def _let(bindings: list[tuple[str, list[Any]]], tree: Tree) -> Code:
    codes = [(name, _compile(value)) for name, value in bindings]
    body = _compile(tree)

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        for name, code in codes:
            scope = {**scope, name: code(scope, evaluation)}
        return body(scope, evaluation)

    return run


def _each(targets: list[str], *trees: Tree) -> Code:
    items, condition, body = map(_compile, trees)

    def run(scope: Scope, evaluation: Evaluation) -> Any:
        inner = dict(scope)
        result = []
        for item in _items(items(scope, evaluation)):
            evaluation.tick()
            inner.update(zip(targets, _items(item) if len(targets) > 1 else [item], strict=True))
            if static_truth(condition(inner, evaluation)):
                result += body(inner, evaluation)
                bounded_list(result)
        return result

    return run


def _misplaced_spread(tree: Tree) -> Code:
    raise SortError("'*' belongs in a list or a call")


_COMPILERS: dict[str, Callable[..., Code]] = {
    "constant": _constant,
    "local": _local,
    "global": _global,
    "number": lambda text: _constant(Number(text)),
    "and": lambda *trees: _connective(True, trees),
    "or": lambda *trees: _connective(False, trees),
    "list": _list,
    "spread": _misplaced_spread,
    "if": _if,
    "unary": _unary,
    "binary": _binary,
    "slice": _slice,
    "call": _call,
    "lambda": _lambda,
    "let": _let,
    "each": _each,
}


def names_in(tree: Tree) -> list[str]:
    if tree[0] in ("name", "lane"):
        return [tree[1]]
    return [name for part in tree[1:] if isinstance(part, list) for name in names_in(part)]
