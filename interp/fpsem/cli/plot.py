"""Draws the error against the input."""

from __future__ import annotations

import importlib.util
import io
import math
import os
from collections.abc import Sequence
from typing import Any

from fpsem.errors import InputError
from fpsem.storage import replace_file
from fpsem.studies.accuracy.results import AccuracyResult

_LABELS = {"ulp": "error in ulp", "abs": "absolute error", "rel": "relative error"}
_MOST_PANELS = 24
_WIDE = 1e3  # a ratio from which an axis is logarithmic
_LARGEST = 1e250  # matplotlib's own arithmetic overflows further out


def require_possible(path: str) -> None:
    """Before the work, which may be long."""
    if not path.lower().endswith((".svg", ".png")):
        raise InputError(f"a plot is written as .svg or .png, and not as '{path}'")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"cannot write {path}: there is no such folder")
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError("install fpsem[plot] to draw a plot")


def draw(results: Sequence[AccuracyResult], path: str) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    results = results[:_MOST_PANELS]
    with rc_context({"svg.hashsalt": "fpsem", "svg.fonttype": "none"}):
        figure = Figure(figsize=(8, 3.4 * len(results)), dpi=130, layout="constrained")
        for position, result in enumerate(results, 1):
            _panel(figure.add_subplot(len(results), 1, position), result)
        format, drawn = path[-3:].lower(), io.BytesIO()
        figure.savefig(drawn, format=format, metadata={"Date": None} if format == "svg" else None)
    replace_file(path, drawn.getvalue())


def _panel(axes: Any, result: AccuracyResult) -> None:
    points = [(x, error) for x, error in result.curve if max(abs(x), error) < _LARGEST]
    inputs, errors = [x for x, _ in points], [error for _, error in points]
    if result.exhaustive:
        axes.plot(inputs, errors, linewidth=0.8, label="worst of neighbouring inputs")
    else:
        axes.plot(inputs, errors, ".", markersize=2, label="inputs that were tried")
    if result.bound is not None and result.bound < _LARGEST:
        label = f"{'worst' if result.exhaustive else 'bound'}: {result.bound:.5g}"
        axes.axhline(result.bound, color="tab:red", linewidth=0.8, linestyle="--", label=label)
    sizes = sorted(abs(x) for x in inputs if x)
    if sizes and sizes[-1] > _WIDE * sizes[len(sizes) // 8]:
        if min(inputs) > 0:
            axes.set_xscale("log")
        else:
            least = max(sizes[0], sizes[-1] * 1e-80)
            axes.set_xscale("symlog", linthresh=least, linscale=math.log10(sizes[-1] / least) / 12)
            axes.xaxis.get_major_locator().set_params(numticks=9)
    sizes = sorted(error for error in errors if error)
    if sizes and sizes[-1] > _WIDE * sizes[len(sizes) // 2]:
        axes.set_yscale("symlog", linthresh=max(sizes[len(sizes) // 2], sizes[-1] * 1e-80))
    axes.set_ylim(bottom=0)
    axes.set_title(f"@{result.target_function} against the {result.against}", parse_math=False)
    axes.set_xlabel(result.axis, parse_math=False)
    axes.set_ylabel(_LABELS[result.metric])
    axes.grid(alpha=0.3)
    axes.legend(loc="best", fontsize="small")
