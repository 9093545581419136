"""Every command and snippet that a page shows does what the page says."""

import pytest

from tests.docs.blocks import ROOT, blocks_of, follow_page, matches, written_pages

PAGES = {
    str(page.relative_to(ROOT)): text
    for page in written_pages()
    if any(blocks_of(text := page.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("name", PAGES)
def test_page(name, tmp_path):
    follow_page(PAGES[name], tmp_path)


def test_the_pages_are_found():
    assert {"CONTRIBUTING.md", "docs/checking.md", "docs/guides/undef.md"} <= PAGES.keys()


@pytest.mark.parametrize(
    ("shown", "printed", "expected"),
    [
        ("a\nb", "a\nb\n", True),
        ("a", "a\nb", False),
        ("a\n...\nd", "a\nb\nc\nd", True),
        ("a\n...", "a", True),
        ("a ... d", "a b\nc d", False),
        ("1.5", "125", False),
        ("a\n  hint: b", "a", True),
        ("a\n  hint: b", "a\n  hint: c", False),
    ],
)
def test_wildcards(shown, printed, expected):
    assert matches(shown, printed) == expected


@pytest.mark.parametrize(
    "block",
    [
        "```console\n$ echo a\nb\n```",
        "```console\n$ false\n```",
        "```sh\nfpsem check missing.ll\n```",
        "- Item\n\n  ```python\n  raise SystemExit(1)\n  ```",
        "```sh\necho pip install fpsem\n```",
        "```pycon\n>>> 1\n2\n```",
    ],
)
def test_a_wrong_page_fails(block, tmp_path):
    with pytest.raises(AssertionError):
        follow_page(f"{block}\n", tmp_path)


def test_a_marker_covers_one_block():
    text = "<!-- not tested: why -->\n```sh\na\n```\n\n```sh\nb\n```\n"
    assert [block.body for block in blocks_of(text)] == ["b\n"]
