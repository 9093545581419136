"""A file is replaced whole or not at all, and a cache believes only this user."""

import os
import resource
import stat

import pytest

from fpsem.storage import Cache, replace_file


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "known.json"
    path.write_text("old")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        with pytest.raises(OSError) as raised:
            replace_file(path, "new" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert raised.value.filename == str(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_links_and_permissions_are_kept(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.write_text("old")
    path.chmod(0o664)
    link.symlink_to(path)
    replace_file(link, "new")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o664)


def test_a_pipe_is_written_to_and_not_replaced():
    reading, writing = os.pipe()
    replace_file(f"/dev/fd/{writing}", "report")
    os.close(writing)
    with open(reading) as stream:
        assert stream.read() == "report"


def as_link(path):
    path.symlink_to(path.rename(path.with_name("elsewhere")))


def as_pipe(path):
    path.unlink()
    os.mkfifo(path)


@pytest.mark.parametrize(
    "spoil", [lambda path: path.chmod(0o620), lambda path: path.chmod(0o602), as_link, as_pipe]
)
def test_an_entry_that_others_could_write_is_a_miss_and_is_replaced(tmp_path, spoil):
    cache = Cache("kind", str(tmp_path))
    cache.write("key", b"old")
    spoil(tmp_path / "kind-key.bin")
    assert cache.read("key") is None
    cache.write("key", b"new")
    assert cache.read("key") == b"new"


def test_another_users_entry_is_a_miss(tmp_path, monkeypatch):
    cache = Cache("kind", str(tmp_path))
    cache.write("key", b"body")
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert cache.read("key") is None


def test_an_entry_under_another_key_is_a_miss(tmp_path):
    cache = Cache("kind", str(tmp_path))
    cache.write("one", b"body")
    (tmp_path / "kind-one.bin").rename(tmp_path / "kind-two.bin")
    assert cache.read("two") is None
