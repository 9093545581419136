"""`fpsem.check` and `fpsem.accuracy`: the commands of those names, for Python programs."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Generator, Iterable, Mapping
from typing import Any

from fpsem.batch.accuracy import ACCURACY_TIMEOUT, AccuracyPlan, run_studies
from fpsem.batch.build import Build
from fpsem.batch.checking import run_jobs
from fpsem.batch.inputs import Text, load_ir, symbols_of
from fpsem.batch.plan import Plan, Selection
from fpsem.checker.goals import Settings
from fpsem.errors import FpsemError, InputError
from fpsem.explain.results import CheckResult
from fpsem.ir.program import Module
from fpsem.semantics.load import load_spec
from fpsem.spec.reading import Reading
from fpsem.studies.accuracy.results import AccuracyResult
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
    cache: bool = False,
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
    readings = _readings(policies)
    options = Options(
        profile, readings, settings, timeout, smt2=None if smt2 is None else os.fspath(smt2)
    )
    check_options(options, loaded)
    program = _program(jobs, tool, passes)
    if each_pass and passes is None:
        raise InputError("each_pass is for use with passes")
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
        rounds_literals=Reading(loaded, profile).rounds_literals,
    )
    if target is None and not is_text(source):
        kept = None
        if cache and smt2 is None:
            from fpsem.batch.cache import ResultCache

            kept = ResultCache(options, selection, spec)
        build, results = Build(_paths(source), options, selection, jobs, kept), []
        for part in build.parts:
            wave = build.plan(part)
            _complain(wave.errors, wave.notices)
            results += _results(build.answers(wave, loaded, scheduler))
        return results
    plan = Plan(options, selection)
    _add(plan, source, target)
    plan.finish()
    _complain(plan.errors, plan.notices)
    return _results(run_jobs(plan.jobs, loaded, jobs, scheduler))


def _complain(errors: list[FpsemError], notices: list[str]) -> None:
    if errors:
        raise errors[0]
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def _results(answers: Generator[CheckResult | FpsemError, None, None]) -> list[CheckResult]:
    results = []
    with contextlib.closing(answers):
        for answer in answers:
            if isinstance(answer, FpsemError):
                raise answer
            results.append(answer)
    return results


def _paths(source: object) -> list[str]:
    paths: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("give a path, paths, the text of a program, or two TVM expressions")
    return [os.fspath(path) for path in paths]


def accuracy(
    source: object,
    target: object = None,
    *,
    ranges: Mapping[str, str | tuple[float, float]] | None = None,
    metric: str = "ulp",
    against: str = "reals",
    profile: str | None = None,
    policies: Mapping[str, str] | None = None,
    spec: Path | None = None,
    unroll: int = 8,
    functions: str | Iterable[str] = (),
    source_function: str | None = None,
    target_function: str | None = None,
    passes: str | None = None,
    tool: Path | None = None,
    timeout: float = ACCURACY_TIMEOUT,
    jobs: int | None = None,
) -> list[AccuracyResult]:
    """Measure how far each target, or each function without one, is from its source.

    `source` and `target` are as for `check`. `ranges` gives parameters their ends, as in
    `{"x": (0.5, 2)}` or `{"x": "0.5..2"}`. The other arguments mean what the options of
    `fpsem accuracy` do.

    Bad input raises `InputError`, and a function that is not modelled `UnsupportedError`.
    """
    loaded = load_spec(spec)
    options = Options(profile, _readings(policies), Settings(unroll=unroll), timeout)
    check_options(options, loaded)
    program = _program(jobs, tool, passes)
    if not isinstance(ranges or {}, Mapping):
        raise InputError('ranges must be a mapping, such as {"x": (0.5, 2)}')
    texts = {name: _range_text(name, ends) for name, ends in (ranges or {}).items()}
    selection = Selection(
        _several(functions),
        source_function,
        target_function,
        each=True,
        passes=passes,
        opt=program,
        mlir_opt=program,
        rounds_literals=Reading(loaded, profile).rounds_literals,
    )
    plan = AccuracyPlan(options, selection)
    _add(plan, source, target)
    plan.finish()
    _complain(plan.errors, plan.notices)
    results = []
    for answer in run_studies(plan, loaded, texts, metric, against, jobs):
        if isinstance(answer, FpsemError):
            raise answer
        results.append(answer)
    return results


def _range_text(name: str, ends: object) -> str:
    if isinstance(ends, tuple | list) and len(ends) == 2:
        return f"{ends[0]}..{ends[1]}"
    if not isinstance(ends, str):
        raise InputError(f"the range of {name} must be a pair of numbers, or a text LO..HI")
    return ends


def _readings(policies: Mapping[str, str] | None) -> dict[str, str]:
    if not isinstance(policies or {}, Mapping):
        raise InputError('policies must be a mapping, such as {"nsz": "inputs"}')
    return {name: str(value) for name, value in (policies or {}).items()}


def _program(jobs: int | None, tool: Path | None, passes: str | None) -> str | None:
    if jobs is not None and jobs < 1:
        raise InputError("jobs must be at least 1")
    if tool is not None and passes is None:
        raise InputError("a tool is for use with passes")
    return None if tool is None else os.fspath(tool)


def _several(words: str | Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def _add(plan: Plan, source: object, target: object) -> None:
    if target is None:
        if is_text(source):
            plan.add_text(source, "<source>")
        else:
            plan.add_paths(_paths(source))
    elif plan.selection.passes is not None:
        raise InputError("give a target or passes, not both")
    elif isinstance(source, str | os.PathLike) and isinstance(target, str | os.PathLike):
        before, after = (
            symbols_of(
                Text(given, name) if is_text(given) else load_ir(os.fspath(given), plan.selection),
                plan.selection,
            )
            for given, name in ((source, "<source>"), (target, "<target>"))
        )
        plan.add_versions(before, after.module)
    else:
        from fpsem.syntax.tvm import from_expressions

        functions = from_expressions(source, target)
        plan.add_modules(Module("<tvm>", "tvm", {side.name: side for side in functions}))
