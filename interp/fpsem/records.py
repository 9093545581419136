"""The part of attrs that checking a pair needs, without the cost of importing attrs.

Importing attrs, and having it write its methods, takes longer than all the rest of a short check.
A class made here is an attrs class to whoever asks: `attrs.fields`, `asdict` and `evolve` work on
it, and a frozen one raises `FrozenInstanceError`.

`NamedTuple` is as in `typing`, which spends most of its time compiling code for each class.
"""

from __future__ import annotations

from _collections import _tuplegetter  # type: ignore[import-not-found]
from collections.abc import Callable
from functools import cache, cached_property, partial
from operator import attrgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, NoReturn

__all__ = ["NamedTuple", "as_json", "define", "evolve", "field", "frozen"]

_MISSING: Any = object()


class _Field:
    def __init__(
        self,
        *,
        default: Any = _MISSING,
        factory: Callable[[], Any] | None = None,
        hash: bool = True,
    ) -> None:
        self.default, self.factory, self.hash = default, factory, hash


class _AttrsFields:
    """`__attrs_attrs__`, which attrs makes when it is first read."""

    def __init__(self, fields: dict[str, _Field], types: dict[str, Any]) -> None:
        self._fields, self._types = fields, types

    def __get__(self, instance: object, owner: type) -> Any:
        return self._attributes

    @cached_property
    def _attributes(self) -> Any:
        import attrs

        described = {
            name: attrs.field(
                default=attrs.NOTHING if each.default is _MISSING else each.default,
                factory=each.factory,
                hash=None if each.hash else False,
                type=self._types[name],
            )
            for name, each in self._fields.items()
        }
        return attrs.make_class("Record", described).__attrs_attrs__  # type: ignore[attr-defined]


def _record(cls: Any = None, *, is_frozen: bool, eq: bool = True, slots: bool = False) -> Any:
    if cls is None:
        return partial(_record, is_frozen=is_frozen, eq=eq, slots=slots)
    if cls.__bases__ != (object,):
        raise TypeError(f"{cls.__name__} has a base class, so it needs attrs itself")
    fields = {}
    for name in cls.__annotations__:
        given = vars(cls).get(name, _MISSING)
        fields[name] = given if isinstance(given, _Field) else _Field(default=given)
        if given is not _MISSING:
            delattr(cls, name)
    if slots:  # for a class of which a large file has very many
        body = {k: v for k, v in vars(cls).items() if k not in ("__dict__", "__weakref__")}
        cls = type(cls.__name__, (), {**body, "__slots__": (*fields,), "__reduce__": _reduce})
    members = {
        "__init__": _Initialiser(cls, fields),
        "__repr__": _repr,
        "__match_args__": (*fields,),
    }
    if is_frozen:
        members |= {"__setattr__": _refuse, "__delattr__": _refuse}
    if eq:
        members |= _comparisons(cls, fields, is_frozen)
    for name, member in members.items():
        if name not in vars(cls):
            setattr(cls, name, member)
    cls.__attrs_attrs__ = _AttrsFields(fields, cls.__annotations__)
    return cls


class _Initialiser:
    """`__init__`, written out as attrs does, since a generic one is several times slower.

    Compiling it waits until it is first asked for.
    """

    def __init__(self, cls: type, fields: dict[str, _Field]) -> None:
        self._cls, self._fields = cls, fields

    def __get__(self, instance: object, owner: type) -> Any:
        scope: dict[str, Any] = {"_MISSING": _MISSING}
        has_slots = "__slots__" in vars(self._cls)
        lines, defaults = [] if has_slots else ["_values = self.__dict__"], []
        for name, each in self._fields.items():
            scope[f"_new_{name}"] = each.factory
            fresh = f"_new_{name}() if {name} is _MISSING else " if each.factory else ""
            if has_slots:
                scope[f"_set_{name}"] = vars(self._cls)[name].__set__
                lines.append(f"_set_{name}(self, {fresh}{name})")
            else:
                lines.append(f"_values['{name}'] = {fresh}{name}")
            if each.factory or each.default is not _MISSING:
                defaults.append(each.default)
        exec(f"def __init__(self, {', '.join(self._fields)}): {'; '.join(lines)}", scope)
        function = self._cls.__init__ = scope["__init__"]  # type: ignore[misc]
        function.__defaults__ = tuple(defaults)
        function.__qualname__ = f"{self._cls.__qualname__}.__init__"
        return function.__get__(instance, owner)


def _comparisons(cls: type, fields: dict[str, _Field], is_frozen: bool) -> dict[str, Any]:
    # The class leads, since a record may have no field.
    compared = attrgetter("__class__", *fields)
    hashed = attrgetter("__class__.__name__", *(name for name in fields if fields[name].hash))

    def equal(self: object, other: object) -> Any:
        return compared(self) == compared(other) if other.__class__ is cls else NotImplemented

    return {"__eq__": equal, "__hash__": (lambda self: hash(hashed(self))) if is_frozen else None}


def _repr(self: Any) -> str:
    values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
    return f"{type(self).__name__}({values})"


def _reduce(self: Any) -> tuple[type, tuple[Any, ...]]:
    return type(self), tuple([getattr(self, name) for name in self.__match_args__])


def _refuse(*_: object) -> NoReturn:
    from attrs.exceptions import FrozenInstanceError

    raise FrozenInstanceError


def as_json(data: Any) -> Any:
    """Records as dicts and tuples as lists, all the way down."""
    if isinstance(data, list | tuple):
        return list(map(as_json, data))
    if hasattr(data, "__match_args__"):
        data = {name: getattr(data, name) for name in data.__match_args__}
    return {key: as_json(value) for key, value in data.items()} if isinstance(data, dict) else data


def _evolve(record: Any, /, **changes: Any) -> Any:
    return type(record)(**{name: getattr(record, name) for name in record.__match_args__} | changes)


class _Tuple(tuple[Any, ...]):
    __slots__ = ()
    __match_args__: tuple[str, ...]
    __repr__ = _repr

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self.__match_args__, self, strict=True))

    def _replace(self, /, **changes: Any) -> Any:
        changed = tuple.__new__(type(self), map(changes.pop, self.__match_args__, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes)}")
        return changed


@cache
def _constructor(length: int) -> CodeType:
    """Tuples of one length differ only in the names of its parameters."""
    names = "".join(f"_{position}, " for position in range(length))
    code: CodeType = eval(f"lambda _cls, {names}: _new(_cls, ({names}))").__code__
    return code


class _NamedTuples(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, body)
        made: Any = type(name, (_Tuple,), {**body, "__slots__": ()})
        fields = tuple(made.__annotations__)
        made.__match_args__ = made._fields = fields  # type: ignore[misc]
        code = _constructor(len(fields)).replace(co_varnames=("_cls", *fields), co_qualname=name)
        defaults = tuple(body[each] for each in fields if each in body)
        made.__new__ = staticmethod(FunctionType(code, {"_new": tuple.__new__}, None, defaults))
        for position, each in enumerate(fields):
            setattr(made, each, _tuplegetter(position, None))
        return made


if TYPE_CHECKING:  # so that mypy checks each field
    from typing import NamedTuple

    from attrs import define, evolve, field, frozen
else:
    define, frozen = partial(_record, is_frozen=False), partial(_record, is_frozen=True)
    evolve, field = _evolve, _Field
    NamedTuple = _NamedTuples("NamedTuple", (), {})
