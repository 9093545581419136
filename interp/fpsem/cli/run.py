"""`fpsem run`: list all that a function may return."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from fpsem.cli import options, terminal
from fpsem.cli.terminal import paint
from fpsem.outcomes.results import Execution, Outcome, RunResult
from fpsem.outcomes.running import run

_EPILOG = """\
values:
  1.5  -0.0  1e-45  0x1.8p3  inf  nan  -nan(0x5)  snan  undef  poison  true  -7
  0x7fc00001 gives the bits. '<1.5, poison>' is a vector, and one value fills every lane.
  A pointer is null, a buffer such as 'float[1, 2]', or '%a + 4' for a place in an earlier one.
  After the arguments, '@g = float[1]' says what a global holds.

examples:
  fpsem run fold.ll -0.0                       every outcome of @src, or of the only function
  fpsem run fold.ll --func tgt snan --trace    each step, with its rules and choices
  fpsem run fold.ll snan --allows 0x7fc00000   is this observed result legal?
  fpsem run copy.ll 'float[1, 2, 3]' '%a + 4'  what does it leave, if the arguments overlap?

exit status:
  0  the outcomes are listed; with --allows, the result is allowed
  1  with --allows, it is not
  2  bad usage, unreadable input, or an internal error
  3  undecided, or the function is not supported"""
_FIRST, _LAST = 16, 8  # of a long list of outcomes
_COLOURS = {"value": (), "poison": ("yellow",), "ub": ("red",)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] FILE [VALUE...]"
    parser.epilog = _EPILOG
    parser.add_argument(
        "file", metavar="FILE", help="LLVM IR, MLIR or TVMScript, or - for standard input"
    )
    parser.add_argument("values", nargs="*", metavar="VALUE", help="one for each parameter")
    parser.add_argument("--func", metavar="NAME", help="the function to run")
    parser.add_argument("--allows", metavar="VALUE", help="decide if this result, or ub, is legal")
    parser.add_argument("--trace", action="store_true", help="show executions step by step")
    parser.add_argument("--all", action="store_true", help="do not shorten a long list")
    options.add_json(parser, "print the result as one JSON object")
    options.add_reading(parser)
    options.add_timeout(parser, subject="the run")
    options.add_unroll(parser, 8)


def execute(arguments: argparse.Namespace) -> int:
    options.warn_of_idle_policies(arguments)
    result = run(
        Path(arguments.file),
        arguments.values,
        function=arguments.func,
        profile=arguments.profile,
        policies=options.policies_of(arguments),
        spec=arguments.spec,
        allows=arguments.allows,
        trace=arguments.trace,
        timeout=arguments.timeout,
        unroll=arguments.unroll,
    )
    if arguments.json:
        terminal.write_json(result.to_json())
    else:
        terminal.write(*_lines(result, arguments.allows, arguments.all))
    if arguments.allows is not None:
        return {True: 0, False: 1, None: 3}[result.allowed]
    return 3 if result.undecided else 0


def _lines(result: RunResult, asked: str | None, in_full: bool) -> Iterator[str]:
    for number, execution in enumerate(result.trace, 1):
        yield from _execution(number, execution)
    if result.trace_omitted:
        yield f"{result.trace_omitted} more executions are not shown.\n"
    meaning = ", ".join([result.profile, *map("=".join, result.policies.items())])
    call = f"@{result.function}({', '.join(result.arguments)})"
    yield f"{paint(call, 'bold')} {paint(f'under {meaning}:', 'dim')}"
    groups: dict[tuple[str, ...], list[Outcome]] = {}
    for outcome in result.outcomes:
        groups.setdefault(tuple(outcome.notes()), []).append(outcome)
    for notes, outcomes in groups.items():
        yield from _group(notes, outcomes, in_full)
    if result.undecided:
        yield paint(f"undecided: {result.undecided}", "yellow")
    elif not result.exact:
        yield "This list is not exact: a line may cover results that do not occur."
    elif _is_many(result.outcomes):
        yield "This list is exact."
    if asked is not None:
        verdict, colour = {
            True: ("is allowed", "green"),
            False: ("is not allowed", "red"),
            None: ("may or may not be allowed", "yellow"),
        }[result.allowed]
        yield paint(f"{asked.strip()} {verdict}", "bold", colour) + paint(f": {result.because}")


def _is_many(outcomes: Sequence[Outcome]) -> bool:
    return sum(outcome.count or 0 for outcome in outcomes) > _FIRST


def _group(notes: Sequence[str], outcomes: list[Outcome], in_full: bool) -> Iterator[str]:
    """Outcomes that have the same notes share one heading."""
    lines = list(map(_outcome, outcomes))
    if len(lines) > _FIRST + _LAST + 1 and not in_full:
        skipped = len(lines) - _FIRST - _LAST
        lines[_FIRST:-_LAST] = [paint(f"... {skipped} more; --all shows them", "dim")]
    if len(lines) == 1 and notes:
        yield f"  {lines[0]}  {paint('; '.join(notes), 'cyan')}"
    elif notes:
        yield f"  {paint('; '.join(notes) + ':', 'cyan')}"
        yield from (f"    {line}" for line in lines)
    else:
        yield from (f"  {line}" for line in lines)


def _outcome(outcome: Outcome) -> str:
    text = paint(outcome.text, *_COLOURS.get(outcome.kind, ("yellow",)))
    if outcome.kind != "value" or outcome.count is None or outcome.text == "undef":
        return text
    if outcome.count == 1 and len(outcome.bits) == 1:
        return f"{text}  {paint(f'({outcome.bits[0][0]})', 'dim')}"
    if outcome.text.startswith("any "):
        return f"{text}, chosen once" if not outcome.varies else text
    if outcome.count == 1:
        return text
    count = outcome.count
    size = f"{count:,}" if count < 10**12 else f"at least 2^{count.bit_length() - 1}"
    return f"{text}  {paint(f'({size} values)', 'dim')}"


def _execution(number: int, execution: Execution) -> Iterator[str]:
    start = f", as the last up to step {execution.shared}" if execution.shared else ""
    yield paint(f"execution {number}{start}:", "bold")
    expected = execution.shared + 1
    for step in execution.steps:
        if step.number != expected:
            yield paint(f"       ... {step.number - expected} steps", "dim")
        expected = step.number + 1
        indent = "  " * min(step.depth - 1, 8)
        value = f"  => {paint(step.value, 'bold')}" if step.value else ""
        yield f"  {step.number:>3}  {indent}{paint(step.text)}{value}"
        details = [", ".join(step.rules), *(f"chose {choice}" for choice in step.choices)]
        if step.rules or step.choices:
            yield f"         {indent}{paint('; '.join(filter(None, details)), 'dim')}"
    yield f"       {execution.end}\n"
