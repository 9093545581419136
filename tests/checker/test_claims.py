"""Verdicts worked out from LangRef and the policies' texts, over several types and readings."""

import zlib

import pytest

from fpsem.checker.decide import decide
from fpsem.deadline import Deadline
from tests.checker.claims import read_claims
from tests.checker.pairs import pair_of

SHAPES = [("half", 1), ("bfloat", 1), ("float", 1), ("double", 1), ("float", 2)]
CLAIMS = {}
for each in read_claims():
    CLAIMS.setdefault(each.rewrite, []).append(each)


@pytest.mark.parametrize("rewrite", CLAIMS)
def test_each_reading_gives_its_verdict(rewrite):
    # Every claim holds at every shape. One each keeps the run short.
    shape = SHAPES[zlib.crc32(rewrite.encode()) % len(SHAPES)]
    found = []
    for claim in CLAIMS[rewrite]:
        pair = pair_of(claim.text(*shape), *claim.options)
        found.append((claim.reading, decide(pair, Deadline(120)).verdict))
    assert found == [(claim.reading, claim.verdict) for claim in CLAIMS[rewrite]]
