"""How a proof up to a bound is reported."""

import pytest

from fpsem.checker import decide
from fpsem.errors import BoundedError
from tests.cli.commands import fpsem, right, unsupported, write
from tests.cli.test_check import replace  # noqa: F401


def up_to_four(goal, prover):
    raise BoundedError("proved for vscale up to 4", {"vscale": 4})


def with_a_bounded_part(goal, prover):
    return prover.without(with_a_bounded_part).prove(goal)


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [
        (right(), [], 3),
        (right(), ["--accept-bounded"], 0),
        (right("1") + unsupported("2"), ["--accept-bounded"], 3),
    ],
)
def test_a_bounded_pair_passes_only_if_accepted(tmp_path, replace, text, options, status):  # noqa: F811
    replace(decide, "STRATEGIES", (up_to_four,))
    done = fpsem("check", "--json", *options, write(tmp_path, text))
    row = done.rows[0]
    assert (row["verdict"], row["reason"], row["bound"]) == ("unknown", "bounded", {"vscale": 4})
    assert done.status == status


def test_a_bound_on_a_part_is_none_on_the_whole(tmp_path, replace):  # noqa: F811
    replace(decide, "STRATEGIES", (with_a_bounded_part, up_to_four))
    done = fpsem("check", "--json", "--accept-bounded", write(tmp_path, right()))
    row = done.rows[0]
    assert (row["reason"], row["bound"], done.status) == ("incomplete", None, 3)
