"""Draw the cactus plot of results that compare.py saved."""

import argparse
import json
from pathlib import Path

from common import DECIDED

# Middle tones on no background, which can be read on white and on black.
INK = "#7d8590"
STYLES = {"fpsem": ("#2f81f7", "-"), "Alive2": ("#d9730d", "--")}


def draw(rows, limit, path):
    import matplotlib
    from matplotlib.figure import Figure

    inked = ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color")
    # Text stays text, and the same results give the same file.
    style = {
        **dict.fromkeys(inked, INK),
        "font.size": 11,
        "svg.fonttype": "none",
        "svg.hashsalt": "0",
    }
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(7, 3.8), layout="constrained")
        axes = figure.subplots()
        total = sum(row["tool"] == "fpsem" for row in rows)
        for tool, (colour, line) in STYLES.items():
            own = [row for row in rows if row["tool"] == tool]
            times = sorted(row["cpu_seconds"] for row in own if row["verdict"] in DECIDED)
            if own:
                label = f"{tool}: {len(times):,} ({len(times) / total:.1%})"
                axes.plot(range(1, len(times) + 1), times, line, color=colour, lw=2, label=label)
        axes.set(
            xlim=(0, total),
            xlabel=f"Pairs decided, of {total:,}",
            yscale="log",
            ylabel="CPU seconds for a pair, with start-up",
        )
        axes.set_ylim(top=limit)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter("")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=INK, alpha=0.25, linewidth=0.5)
        axes.legend(frameon=False, loc="upper left")
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(
            path,
            transparent=True,
            metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the JSON file")
    parser.add_argument("plot", type=Path, help="the SVG file to write")
    options = parser.parse_args()
    results = json.loads(options.results.read_text())
    draw(results["rows"], results["limit"], options.plot)


if __name__ == "__main__":
    main()
