"""Evaluates the trees of `syntax`, by way of closures."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fpsem.spec.guards import bounded_list
from fpsem.spec.operators import binary, static_truth, unary
from fpsem.spec.values import Number, condition_of, describe, merge
from fpsem.terms.logic import and_, not_, or_
from fpsem.terms.term import FALSE, TRUE, SortError

if TYPE_CHECKING:
    from fpsem.spec.application import Application

Scope = dict[str, Any]
Code = Callable[[Scope, "Application"], Any]
# What a name that is called evaluates to. It takes the application, then its arguments.
Callee = Callable[..., Any]


class Expression:
    """An expression with its text, for people, and its code, built on first use."""

    __slots__ = ("_code", "text", "tree")

    def __init__(self, text: str, tree: list[Any]) -> None:
        self.text = text
        self.tree = tree
        self._code: Code | None = None

    def __call__(self, scope: Scope, application: Application) -> Any:
        if self._code is None:
            self._code = _compile(self.tree)
        return self._code(scope, application)


def function_of(parameters: list[str], body: Code, scope: Scope, name: str) -> Callee:
    def call(application: Application, *arguments: Any) -> Any:
        if len(arguments) != len(parameters):
            raise SortError(f"{name} takes {len(parameters)} arguments, not {len(arguments)}")
        return application.call(body, {**scope, **dict(zip(parameters, arguments, strict=True))})

    return call


def _compile(tree: list[Any]) -> Code:
    return _COMPILERS[tree[0]](*tree[1:])


def _constant(value: Any) -> Code:
    return lambda scope, application: value


def _local(name: str) -> Code:
    return lambda scope, application: scope[name]


def _global(name: str) -> Code:
    return lambda scope, application: application.look_up(name)


def _items(value: Any) -> list[Any]:
    if type(value) is not list:
        raise SortError(f"expected a list, found {describe(value)}")
    return value


def _list(*trees: list[Any]) -> Code:
    if all(tree[0] != "spread" for tree in trees):
        codes = [_compile(tree) for tree in trees]
        return lambda scope, application: [code(scope, application) for code in codes]
    parts = [_compile(tree[1] if tree[0] == "spread" else ["list", tree]) for tree in trees]

    def run(scope: Scope, application: Application) -> Any:
        result: list[Any] = []
        for part in parts:
            result += _items(part(scope, application))
            bounded_list(result)
        return result

    return run


def _if(*trees: list[Any]) -> Code:
    test, then, otherwise = map(_compile, trees)

    def run(scope: Scope, application: Application) -> Any:
        condition = condition_of(test(scope, application))
        if condition is TRUE:
            return then(scope, application)
        if condition is FALSE:
            return otherwise(scope, application)
        conditions = application.conditions
        conditions.append(condition)
        first = then(scope, application)
        conditions[-1] = not_(condition)
        second = otherwise(scope, application)
        conditions.pop()
        return merge(condition, first, second)

    return run


def _connective(is_and: bool, trees: tuple[list[Any], ...]) -> Code:
    codes = [_compile(tree) for tree in trees]
    join, start, decided = (and_, TRUE, FALSE) if is_and else (or_, FALSE, TRUE)

    def run(scope: Scope, application: Application) -> Any:
        result = start
        for code in codes:
            result = join(result, condition_of(code(scope, application)))
            if result is decided:
                return not is_and
        return is_and if result is start else result

    return run


def _unary(symbol: str, tree: list[Any]) -> Code:
    operand = _compile(tree)
    return lambda scope, application: unary(symbol, operand(scope, application))


def _binary(symbol: str, *trees: list[Any]) -> Code:
    left, right = map(_compile, trees)
    return lambda scope, application: binary(
        symbol, left(scope, application), right(scope, application)
    )


def _slice(*trees: list[Any]) -> Code:
    parts = _list(*trees)

    def run(scope: Scope, application: Application) -> Any:
        items, *bounds = parts(scope, application)
        return _items(items)[slice(*bounds)]

    return run


def _call(*trees: list[Any]) -> Code:
    function, arguments = map(_compile, trees)
    return lambda scope, application: function(scope, application)(
        application, *arguments(scope, application)
    )


def _lambda(parameters: list[str], tree: list[Any]) -> Code:
    body = _compile(tree)
    return lambda scope, application: function_of(parameters, body, scope, "this lambda")


def _each(targets: list[str], *trees: list[Any]) -> Code:
    items, condition, body = map(_compile, trees)

    def run(scope: Scope, application: Application) -> Any:
        inner = dict(scope)
        result = []
        for item in _items(items(scope, application)):
            application.tick()
            inner.update(zip(targets, _items(item) if len(targets) > 1 else [item], strict=True))
            if static_truth(condition(inner, application)):
                result += body(inner, application)
                bounded_list(result)
        return result

    return run


def _misplaced_spread(tree: list[Any]) -> Code:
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
    "each": _each,
}
