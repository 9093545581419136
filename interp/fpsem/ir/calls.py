"""The call graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from fpsem.ir.program import Function, Global, Kind, Module


def reachable(
    module: Module, function: Function, prepare: Callable[[Function], Function] = lambda same: same
) -> dict[str, Function]:
    """A function and all that it calls, by name. Calls are followed as `prepare` leaves them."""
    found: dict[str, Function] = {}
    pending = [function]
    while pending:
        current = pending.pop()
        if current.name not in found:
            current = found[current.name] = prepare(current)
            steps = current.nested_instructions()
            names = (step.callee or "" for step in steps if step.kind is Kind.CALL)
            pending += [module.functions[name] for name in names if name in module.functions]
    return found


def symbols_in(item: Function | Global) -> Iterator[str]:
    """The functions that it calls, and the globals whose addresses it takes."""
    if isinstance(item, Global):
        yield from (part[1] for _, part in item.contents or () if isinstance(part, tuple))
        return
    for step in item.nested_instructions():
        if symbol := step.callee or step.attributes.get("symbol"):
            yield str(symbol)


def reachable_globals(
    globals: Mapping[str, Global], functions: Iterable[Function]
) -> dict[str, Global]:
    """Those that the functions name, and those that their initialisers lead to."""
    pending = [name for each in functions for name in symbols_in(each)] if globals else []
    found: dict[str, Global] = {}
    while pending:
        name = pending.pop()
        if name in globals and name not in found:
            found[name] = globals[name]
            pending += symbols_in(globals[name])
    return found
