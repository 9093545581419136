"""The end of a run over many pairs: the invalid ones, by the reading that would accept them."""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Iterator, Sequence

from fpsem.batch.excuses import NONE, UNDECIDED, grouped
from fpsem.cli.terminal import paint, sanitise
from fpsem.explain.results import CheckResult
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Task

_TITLES = {
    UNDECIDED: "not decided under some other reading",
    NONE: "wrong under every reading that was tried",
}
_MOST_NAMES = 12  # in a group that some reading accepts
_WIDTH = 96


def describe(
    wrong: Sequence[tuple[Task, CheckResult]],
    spec: Spec,
    arguments: argparse.Namespace,
) -> Iterator[str]:
    with_file = len({result.file for _, result in wrong}) > 1
    groups = grouped(wrong, spec, arguments.jobs, arguments.scheduler)
    yield paint(f"Of the {len(wrong)} invalid pairs", "bold")
    for key, results in groups.items():
        verb = "is" if len(results) == 1 else "are"
        yield sanitise(f"  {len(results)} {verb} {_TITLES.get(key, f'accepted under {key}')}")
        names = [f"{each.file}:" * with_file + f"@{each.function}" for each in results]
        if key not in _TITLES and len(names) > _MOST_NAMES:
            names[_MOST_NAMES:] = [f"and {len(names) - _MOST_NAMES} more"]
        text = sanitise(" ".join(names))
        lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        yield from (f"    {paint(line, 'dim')}" for line in lines)
