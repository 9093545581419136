import copy
import pickle

import attrs
import pytest

from fpsem.records import NamedTuple, define, evolve, field, frozen


@frozen
class Point:
    x: int
    y: int = 2
    notes: dict = field(factory=dict, hash=False)


@frozen
class Twin:
    x: int
    y: int = 2
    notes: dict = field(factory=dict, hash=False)


@frozen(eq=False)
class Unique:
    x: int


@frozen
class Empty:
    pass


@define
class Counter:
    seen: list = field(factory=list)


class Pair(NamedTuple):
    """Two numbers."""

    first: int
    second: int = 2

    @property
    def total(self):
        return self.first + self.second


def test_a_named_tuple_keeps_its_defaults_and_methods():
    assert (Pair(1), Pair(1).total, Pair(1)._replace(second=5).total) == ((1, 2), 3, 6)
    assert type(pickle.loads(pickle.dumps(Pair(1)))) is Pair
    assert Pair.__doc__ == "Two numbers."


def test_tuples_of_one_length_keep_their_own_names():
    class Other(NamedTuple):
        left: int
        right: int

    assert Other(right=2, left=1)._asdict() == {"left": 1, "right": 2}
    assert repr(Pair(second=3, first=1)) == "Pair(first=1, second=3)"
    for wrong in (lambda: Other(1), lambda: Other(1, second=2), lambda: Pair(1)._replace(left=1)):
        with pytest.raises(TypeError):
            wrong()


def test_a_record_is_its_class_and_its_fields():
    assert Point(1) == Point(x=1, y=2, notes={})
    assert Point(1) not in (Point(2), Point(1, notes={1: 1}), Twin(1), (1, 2, {}))
    assert hash(Point(1)) == hash(Point(1, notes={1: 1}))
    assert repr(Point(1)) == "Point(x=1, y=2, notes={})"
    assert len({Empty(), Empty()}) == 1
    assert len({Unique(1), Unique(1)}) == 2
    assert pickle.loads(pickle.dumps(Point(1))) == copy.deepcopy(Point(1)) == Point(1)


def test_a_frozen_record_changes_only_by_a_copy():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Point(1).x = 2
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        del Point(1).x
    assert evolve(Point(1), y=3) == attrs.evolve(Point(1), y=3) == Point(1, 3)
    with pytest.raises(TypeError):
        evolve(Point(1), z=3)


def test_a_mutable_record_has_defaults_of_its_own_and_no_hash():
    first, second = Counter(), Counter()
    first.seen += [1]
    assert (first.seen, second.seen) == ([1], [])
    with pytest.raises(TypeError):
        hash(first)


def test_attrs_takes_a_record_for_one_of_its_own():
    assert attrs.has(Point)
    assert attrs.asdict(Point(1, notes={"a": Unique(3)})) == {
        "x": 1,
        "y": 2,
        "notes": {"a": {"x": 3}},
    }
    fields = attrs.fields(Point)
    assert (fields.x.default, fields.x.type, fields.y.default) == (attrs.NOTHING, int, 2)
    assert fields.notes.default.factory is dict


@frozen(slots=True)
class Compact:
    x: int
    notes: dict = field(factory=dict, hash=False)


def test_slots_change_only_the_size():
    made = Compact(1)
    assert not hasattr(made, "__dict__")
    assert pickle.loads(pickle.dumps(made)) == copy.copy(made) == evolve(Compact(2), x=1)
    assert attrs.asdict(made) == {"x": 1, "notes": {}}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made.x = 2
