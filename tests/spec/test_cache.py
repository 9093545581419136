"""The cache saves time, and never changes an answer."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fpsem.semantics import load, typecheck
from fpsem.spec import cache
from tests.spec.small import edited, write_spec


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("FPSEM_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def start(monkeypatch):
    """Load as a new process would. Gives the op's summary, and whether it was compiled."""
    compiled = []
    real = typecheck.compile_and_check
    monkeypatch.setattr(
        typecheck, "compile_and_check", lambda *given: compiled.append(1) or real(*given)
    )

    def summary(folder):
        compiled.clear()
        monkeypatch.setattr(load, "_loaded", {})
        return load.load_spec(folder).ops["test.divide"].summary, bool(compiled)

    return summary


def test_a_second_load_does_not_compile(tmp_path, store, start):
    folder = write_spec(tmp_path / "spec")
    assert [start(folder), start(folder)] == [("A quotient.", True), ("A quotient.", False)]


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path, store, start):
    folder = write_spec(tmp_path / "spec")
    before = (folder / "small.yaml").stat()
    start(folder)
    write_spec(folder, edited("A quotient.", "B quotient."))
    os.utime(folder / "small.yaml", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load.load_spec(folder).ops["test.divide"].summary == "B quotient."


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:-99] + bytes([content[-99] ^ 1]) + content[-98:],
        lambda content: b"\xff" * len(content),
    ],
)
def test_a_damaged_file_is_replaced(tmp_path, store, start, damage):
    folder = write_spec(tmp_path / "spec")
    start(folder)
    (file,) = store.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [start(folder), start(folder)] == [("A quotient.", True), ("A quotient.", False)]


def test_a_cache_that_cannot_be_written(tmp_path, store, start):
    store.write_text("a file, where the folder should be")
    folder = write_spec(tmp_path / "spec")
    assert [start(folder), start(folder)] == [("A quotient.", True)] * 2


def test_a_reader_never_sees_half_a_write(store):
    data = {"documents": {"op": {"a": "1" * 200_000, "b": "2"}, "flag": {"c": "3"}}}
    cache.write("key", data)

    def write_and_read(_):
        cache.write("key", data)
        return cache.read("key") == data

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, range(40)))
    assert [file.name for file in store.iterdir()] == ["spec-key.bin"]


def test_old_files_are_dropped(store):
    for number in range(40):
        cache.write(str(number), {"documents": {}})
    assert len(list(store.iterdir())) == 16


def test_the_users_own_files_are_not_dropped(store):
    store.mkdir()
    own = [store / name for name in ("spec-notes.txt", "spec-0123456789abcdef.bin", "spec-")]
    for path in own:
        path.write_text("mine")
        os.utime(path, (0, 0))
    for number in range(20):
        cache.write(str(number), {"documents": {}})
    assert [path.read_text() for path in own] == ["mine"] * 3


def test_a_file_that_others_can_write_is_not_believed(tmp_path, store, start):
    folder = write_spec(tmp_path / "spec")
    start(folder)
    (file,) = store.iterdir()
    file.chmod(0o666)
    assert [start(folder), start(folder)] == [("A quotient.", True), ("A quotient.", False)]
