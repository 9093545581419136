"""The page on JSON output names every key that the commands print."""

import json
import re

import pytest

from fpsem.cli import main
from tests.docs.blocks import DOCS

NAMED = set(re.findall(r"`(\w+)`", (DOCS / "json.md").read_text(encoding="utf-8")))
# Their keys are data, or are the fields of a class in the API reference.
OPAQUE = {"ranges", "policies", "environment", "verdicts", "columns", "outcomes", "flags"}
OPAQUE |= {"restated", "witnesses"}


def keys_in(data):
    if isinstance(data, list):
        for item in data:
            yield from keys_in(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield key
            if key not in OPAQUE and not key.endswith("_flags"):
                yield from keys_in(value)


@pytest.mark.parametrize(
    "command",
    [
        "check divide-with-arcp.ll",
        "check overlap.ll --func src",
        "run divide-by-three.ll 5",
        "flags add-zero.ll --func src_plain",
        "check --types half divide-by-four.ll",
        "precondition --for x divide-by-four.ll",
        "precondition --classes divide-by-four.ll --func src",
        "reduce divide-by-three.ll",
        "accuracy divide-twice.ll --range x=1..4",
        "compare policies/nsz.ll",
    ],
)
def test_every_key_is_described(command, capsys, monkeypatch):
    monkeypatch.chdir(DOCS / "examples")
    assert main([*command.split(), "--json", "--timeout", "600"]) == ("overlap" in command)
    assert set(keys_in(json.loads(capsys.readouterr().out))) - NAMED == set()
