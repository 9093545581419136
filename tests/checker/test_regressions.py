"""Pairs that turn on one side condition each. The first line of a file has its verdict.

The verdicts are model-labelled. `unsupported` stands where any decided one would need more than
fpsem models.
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.cli.commands import fpsem

FOLDER = Path(__file__).parent / "regressions"
FILES = sorted(path for path in FOLDER.iterdir() if ".tgt." not in path.name)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_each_pair_has_its_verdict(path):
    expectations = re.findall(r"EXPECT(?:\((.*)\))?: ([\w|]+)", path.read_text(encoding="utf-8"))
    assert expectations
    files = dict.fromkeys([path, FOLDER / path.name.replace(".src.", ".tgt.")])
    for options, expected in expectations:
        done = fpsem("check", "--json", "--timeout=120", "--jobs=1", *shlex.split(options), *files)
        verdicts = {row["verdict"] for row in done.rows}
        assert verdicts and verdicts <= set(expected.split("|"))
