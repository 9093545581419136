"""`fpsem.check`: the command of that name, for Python programs."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from fpsem.batch.checking import run_jobs
from fpsem.batch.plan import Plan, Selection
from fpsem.checker.goals import Settings
from fpsem.errors import FpsemError, InputError
from fpsem.explain.results import CheckResult
from fpsem.ir.program import Module
from fpsem.semantics.load import load_spec
from fpsem.studies.tasks import DEFAULT_TIMEOUT, Options, check_options
from fpsem.syntax.source import is_text

Path = str | os.PathLike[str]


def check(
    source: object,
    target: object = None,
    *,
    profile: str | None = None,
    policies: Mapping[str, str] | None = None,
    spec: Path | None = None,
    assume: str | Iterable[str] = (),
    undef_inputs: bool = True,
    poison_inputs: bool = True,
    unroll: int = 8,
    functions: str | Iterable[str] = (),
    source_function: str | None = None,
    target_function: str | None = None,
    bidirectional: bool = False,
    passes: str | None = None,
    tool: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    scheduler: str | None = None,
    smt2: Path | None = None,
    each_pass: bool = False,
    clang: Path | None = None,
    cflags: str | Iterable[str] = (),
) -> list[CheckResult]:
    """Decide whether each target refines its source, and give the results in the input's order.

    `source` and `target` are each a path or the text of a program, or both are live TVM
    expressions. Without a target, `source` may also be a folder or a list of paths; it holds
    `@src` and `@tgt`, or `passes` makes the targets with `tool`, an opt or mlir-opt. The other
    arguments mean what the options of `fpsem check` do.

    Bad input raises `InputError`, as does finding no pair. A wrong rewrite is a result.
    """
    loaded = load_spec(spec)
    assumed = frozenset(word for words in _several(assume) for word in words.split(","))
    settings = Settings(undef_inputs, poison_inputs, unroll, assumed)
    if not isinstance(policies or {}, Mapping):
        raise InputError('policies must be a mapping, such as {"nsz": "inputs"}')
    readings = {name: str(value) for name, value in (policies or {}).items()}
    options = Options(
        profile, readings, settings, timeout, smt2=None if smt2 is None else os.fspath(smt2)
    )
    check_options(options, loaded)
    if jobs is not None and jobs < 1:
        raise InputError("jobs must be at least 1")
    if tool is not None and passes is None:
        raise InputError("a tool is for use with passes")
    if each_pass and passes is None:
        raise InputError("each_pass is for use with passes")
    program = None if tool is None else os.fspath(tool)
    selection = Selection(
        _several(functions),
        source_function,
        target_function,
        bidirectional,
        each=True,
        passes=passes,
        opt=program,
        mlir_opt=program,
        each_pass=each_pass,
        clang=None if clang is None else os.fspath(clang),
        cflags=_several(cflags),
    )
    plan = Plan(options, selection)
    _add(plan, source, target)
    plan.finish()
    if plan.errors:
        raise plan.errors[0]
    for notice in plan.notices:
        warnings.warn(notice, stacklevel=2)
    results = []
    with contextlib.closing(run_jobs(plan.jobs, loaded, jobs, scheduler)) as answers:
        for answer in answers:
            if isinstance(answer, FpsemError):
                raise answer
            results.append(answer)
    return results


def _several(words: str | Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def _add(plan: Plan, source: object, target: object) -> None:
    if target is None:
        paths: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
        if is_text(source):
            plan.add_text(source, "<source>")
        elif paths and all(isinstance(path, str | os.PathLike) for path in paths):
            plan.add_paths([os.fspath(path) for path in paths])
        else:
            raise InputError("give a path, paths, the text of a program, or two TVM expressions")
    elif plan.selection.passes is not None:
        raise InputError("give a target or passes, not both")
    elif isinstance(source, str | os.PathLike) and isinstance(target, str | os.PathLike):
        before, after = (
            plan.read(given, name) if is_text(given) else plan.read(*plan.load(os.fspath(given)))
            for given, name in ((source, "<source>"), (target, "<target>"))
        )
        plan.add_versions(before, after.module)
    else:
        from fpsem.syntax.tvm import from_expressions

        functions = from_expressions(source, target)
        plan.add_modules(Module("<tvm>", "tvm", {side.name: side for side in functions}))
