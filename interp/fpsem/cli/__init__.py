"""The command line. A command is a module with `add_arguments(parser)` and `execute(arguments)`."""

from __future__ import annotations

import argparse
import atexit
import contextlib
import gc
import importlib
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from fpsem.cli import terminal
from fpsem.cli.parser import Parser
from fpsem.errors import FpsemError, InputError, UndecidedError, UnsupportedError, suggestion

COMMANDS = {
    "check": "decide whether a rewrite is right",
    "compare": "tabulate verdicts under several readings of the spec",
    "flags": "find the fast-math flags that a rewrite needs",
    "precondition": "find the constants for which a rewrite is right",
    "reduce": "shrink a wrong pair or pipeline to its core",
    "accuracy": "measure how far a result can move",
    "run": "list all that a function may return",
    "hunt": "look for wrong folds in opt or mlir-opt",
    "spec": "show the rules of an op",
    "conform": "test an implementation against the spec",
}
_EXAMPLES = """\
examples:
  fpsem check fold.ll                      prove @src => @tgt, or find a counterexample
  fpsem check --passes=instcombine test.ll validate what opt does to each function
  fpsem flags fold.ll                      find the flags that make it right
  fpsem compare fold.ll                    see which disputed points it turns on
  fpsem accuracy f.ll --range x=1..2       find the worst error
  fpsem run fold.ll -0.0                   list the outcomes for one input
  fpsem spec fdiv                          read the rules

`fpsem COMMAND --help` describes a command."""
_COLLECT_EVERY = 200_000  # allocations
_INTERRUPTED, _BROKEN_PIPE, _TERMINATED = 130, 141, 143  # as a shell reports these signals


class _Terminated(KeyboardInterrupt):
    """SIGTERM, after which all is saved and cleared away as after Ctrl-C."""


def _terminate(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_DFL)  # a second one ends fpsem at once
    raise _Terminated


def program() -> NoReturn:
    """`main` in a process of its own, where a short check need not wait for what it never uses."""
    gc.set_threshold(_COLLECT_EVERY)
    vars(argparse)["_"] = str  # argparse would search the disk for translations of its words
    warnings.showwarning = terminal.show_warning
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _terminate)
    ending: list[int] = []
    atexit.register(_exit_at_once, ending)  # handlers that come later, such as Dask's, run first
    ending.append(main())
    sys.exit(ending[0])


def _exit_at_once(ending: list[int]) -> None:
    """Python would first free every object, one by one."""
    for status in ending:
        with contextlib.suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        if status == _TERMINATED:
            signal.raise_signal(signal.SIGTERM)
        os._exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    try:
        terminal.prepare()
        try:
            status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else 0
        print(end="", flush=True)
    except _Terminated:
        return _TERMINATED
    except KeyboardInterrupt:
        terminal.last_words(terminal.note, "interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except FpsemError as error:
        terminal.last_words(terminal.report_error, error)
        return 3 if isinstance(error, UnsupportedError | UndecidedError) else 2
    except Exception as error:
        if os.environ.get("FPSEM_DEBUG"):
            raise
        terminal.last_words(terminal.report_unexpected, error)
        return 2
    return status


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0].startswith("-"):
        return _without_command(words)
    name = words[0]
    if name not in COMMANDS:
        hint = f"; did you mean 'fpsem check {name}'?" if os.path.exists(name) else ""
        hint = suggestion(name, COMMANDS) or hint or f"; there are {', '.join(COMMANDS)}"
        raise InputError(f"unknown command '{name}'{hint}")
    arguments = parser_of(name).read(words[1:])
    status: int = importlib.import_module(f"fpsem.cli.{name}").execute(arguments)
    return status


def parser_of(command: str) -> Parser:
    summary = COMMANDS[command]
    parser = Parser(prog=f"fpsem {command}", description=f"{summary[0].upper()}{summary[1:]}.")
    importlib.import_module(f"fpsem.cli.{command}").add_arguments(parser)
    return parser


def _without_command(words: list[str]) -> int:
    listing = "".join(f"\n  {name:<14}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        prog="fpsem",
        usage="fpsem COMMAND [OPTION...] [ARGUMENT...]",
        description=f"An executable specification of floating point in compiler IRs.\n\n"
        f"commands:{listing}",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="store_true", help="show the versions of tool and spec")
    if command := next((word for word in words if word in COMMANDS), None):
        parser.error(f"the command comes first: fpsem {command} {words[0]} ...")
    if not parser.read(words).version:
        parser.print_help(sys.stderr)
        return 2
    from fpsem import __version__
    from fpsem.semantics.load import load_spec

    print(f"fpsem {__version__} (spec {load_spec().release})")
    return 0
