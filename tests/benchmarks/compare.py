"""Run fpsem, and Alive2 if given, on a folder of pairs with the same limit for each pair.

Alive2 gets one process for each function, ended at the limit of CPU time. fpsem gets one process
for each file, and its limit is on the clock, which is never kinder. A pair's CPU time includes its
share of starting the process. Exits with 1 if one tool calls valid what the other calls invalid.
"""

import argparse
import csv
import json
import statistics
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from common import DECIDED, FPSEM, add_folder_arguments, find_cases, measure, program

VERSION = 1
COLUMNS = ("tool", "file", "function", "verdict", "cpu_seconds", "reported_seconds", "megabytes")
ALIVE2_SAYS = (
    ("ERROR: Timeout", "timeout"),
    ("Alive2 approximated", "approximated"),
    ("ERROR: Could not translate", "unsupported"),
    ("ERROR: Unsupported", "unsupported"),
    ("program doesn't type check", "unsupported"),
    ("Transformation doesn't verify!", "invalid"),
    ("Transformation seems to be correct!", "valid"),
)


def row(*values):
    rounded = [round(value, 6) if isinstance(value, float) else value for value in values]
    return dict(zip(COLUMNS, rounded, strict=True))


def run_fpsem(case, options):
    command = [*FPSEM, "check", "--json", "--jobs=1", f"--timeout={options.limit}"]
    command += [f"--profile={options.profile}", *["--disable-undef-input"] * (not options.undef)]
    run = measure([*command, *case.files], 30 + 3 * options.limit * len(case.functions))
    answers = {line.get("function"): line for line in run.json_lines()}
    if not answers:
        print(f"fpsem gave no answer for {case.name}: {run.output.strip()}", file=sys.stderr)
    missing = {"verdict": "no-answer", "seconds": 0.0}
    answers = {name: answers.get(name, missing) for name, _ in case.functions}
    # Share out the process's CPU time: by the pairs' own times, and what remains equally.
    reported = sum(answer["seconds"] for answer in answers.values())
    scale = min(1, run.cpu_seconds / reported) if reported else 1
    overhead = (run.cpu_seconds - reported * scale) / len(answers)
    for name, answer in answers.items():
        seconds = answer["seconds"]
        cpu = seconds * scale + overhead
        verdict = (
            "timeout" if answer["verdict"] in DECIDED and cpu > options.limit else answer["verdict"]
        )
        yield row("fpsem", case.name, name, verdict, cpu, seconds, run.megabytes)


def alive2_verdict(run):
    """By its messages, since it prints no summary for a single file."""
    if run.was_killed:
        return "timeout"
    return next((verdict for words, verdict in ALIVE2_SAYS if words in run.output), "unknown")


def run_alive2(case, options):
    # Its own limit is on the clock, so it is put out of the way of the one on CPU time.
    command = [options.alive_tv, f"--smt-to={options.limit * 10_000}"]
    command += ["--disable-undef-input"] * (not options.undef)
    for source, target in case.functions:
        which = (
            [f"--func={source}"]
            if source == target
            else [f"--src-fn={source}", f"--tgt-fn={target}"]
        )
        run = measure([*command, *which, *case.files], 30 + 10 * options.limit, options.limit)
        yield row(
            "Alive2", case.name, source, alive2_verdict(run), run.cpu_seconds, None, run.megabytes
        )


def run_case(options, case):
    """The tools take turns file by file, so that they meet the same load."""
    return [*run_fpsem(case, options), *(run_alive2(case, options) if options.alive_tv else ())]


def by_tool(rows):
    tools = {}
    for each in rows:
        tools.setdefault(each["tool"], {})[f"{each['file']} @{each['function']}"] = each
    return tools


def summarise(rows):
    tools, summary = by_tool(rows), {"tools": {}, "conflicts": []}
    for tool, pairs in tools.items():
        decided = [name for name, each in pairs.items() if each["verdict"] in DECIDED]
        others = [theirs for other, theirs in tools.items() if other != tool]
        reported = [
            e["reported_seconds"] for e in pairs.values() if e["reported_seconds"] is not None
        ]
        summary["tools"][tool] = {
            "pairs": len(pairs),
            "decided": len(decided),
            "verdicts": dict(Counter(each["verdict"] for each in pairs.values())),
            "cpu_seconds": sum(each["cpu_seconds"] for each in pairs.values()),
            "median_cpu_seconds": statistics.median(each["cpu_seconds"] for each in pairs.values()),
            "median_reported_seconds": statistics.median(reported) if reported else None,
            "megabytes": max(each["megabytes"] for each in pairs.values()),
            "alone": [
                name
                for name in decided
                for theirs in others
                if theirs[name]["verdict"] not in DECIDED
            ],
        }
    for name in tools["fpsem"]:
        if {"valid", "invalid"} <= {pairs[name]["verdict"] for pairs in tools.values()}:
            summary["conflicts"].append(name)
    return summary


def report(summary):
    tools = summary["tools"]
    for tool, figures in tools.items():
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in sorted(figures["verdicts"].items()))
        median = f"{figures['median_cpu_seconds'] * 1000:.1f} ms with start-up"
        if figures["median_reported_seconds"] is not None:
            median += f", {figures['median_reported_seconds'] * 1000:.1f} ms without"
        share = figures["decided"] / figures["pairs"]
        print(tool)
        print(f"  decided      {figures['decided']}/{figures['pairs']} = {share:.1%} ({verdicts})")
        print(f"  CPU time     {figures['cpu_seconds']:.1f} s\n  median       {median}")
        print(f"  peak memory  {figures['megabytes']:.0f} MB")
        if len(tools) > 1:
            print(f"  alone        decides {len(figures['alone'])}")
    if "Alive2" in tools:
        ratio = tools["Alive2"]["cpu_seconds"] / tools["fpsem"]["cpu_seconds"]
        print(f"Alive2 takes {ratio:.1f} times the CPU time; {len(summary['conflicts'])} conflicts")
        for name in tools["Alive2"]["alone"]:
            print(f"only Alive2 decides: {name}")
        for name in summary["conflicts"]:
            print(f"conflict: {name}")


def save(stem, options, rows, summary):
    stem.parent.mkdir(parents=True, exist_ok=True)
    settings = {name: getattr(options, name) for name in ("every", "limit", "undef", "profile")}
    document = {"version": VERSION, **settings, "summary": summary, "rows": rows}
    Path(f"{stem}.json").write_text(json.dumps(document, indent=1) + "\n")
    with open(f"{stem}.tsv", "w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_arguments(parser)
    parser.add_argument("alive_tv", nargs="?", type=program, help="the path of alive-tv")
    parser.add_argument("--save", type=Path, metavar="STEM", help="write STEM.json and STEM.tsv")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw a cactus plot")
    options = parser.parse_intermixed_args()
    cases, rows = find_cases(options.folder, options.every), []
    measure([*FPSEM, "check", "--timeout=0.1", *cases[0].files], 120)  # fills the spec's cache
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for count, found in enumerate(pool.map(partial(run_case, options), cases), 1):
            rows += found
            print(f"{count}/{len(cases)} {found[0]['file']}", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted; these are the files that were finished", file=sys.stderr)
    pool.shutdown(wait=False, cancel_futures=True)
    if not rows:
        return 2
    summary = summarise(rows)
    report(summary)
    if options.save:
        save(options.save, options, rows, summary)
    if options.plot:
        from cactus import draw

        draw(rows, options.limit, options.plot)
    return int(bool(summary["conflicts"]))


if __name__ == "__main__":
    sys.exit(main())
