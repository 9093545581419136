"""Shrinks one wrong pair, or one function that a pipeline gets wrong, to its core."""

from __future__ import annotations

import contextlib
import itertools
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from fpsem.batch.jobs import Pipeline
from fpsem.batch.passes import Optimised
from fpsem.deadline import Deadline, OutOfTimeError
from fpsem.errors import FpsemError, UnsupportedError
from fpsem.explain.results import CheckResult
from fpsem.hunt import pipelines
from fpsem.hunt.cases import SOURCE
from fpsem.hunt.judge import Judge, fault_of
from fpsem.hunt.optimiser import HANG_SECONDS, Change
from fpsem.hunt.pair_cuts import Cut, Pair, cuts_of, tidied_pair
from fpsem.hunt.report import TARGET
from fpsem.hunt.shrink import simplifications
from fpsem.ir.calls import reachable
from fpsem.ir.program import Function, Global, Module
from fpsem.records import evolve
from fpsem.spec.library import is_intrinsic
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_text
from fpsem.syntax.llvm.printer import print_module
from fpsem.syntax.mlir.printer import print_function
from fpsem.tools import as_typed

T = TypeVar("T")
_TRIAL_SHARE = 0.2  # of a check's time limit; a fault that is slow to find makes a poor example


class Reduction(NamedTuple):
    text: str  # @src and @tgt
    language: str
    result: CheckResult  # of checking that very text
    is_finished: bool  # no cut is left to try
    command: str = ""  # turns @src into @tgt


def reduced_pair(task: Task, spec: Spec, judge: Judge, deadline: Deadline) -> Reduction:
    language = task.source.module.language
    if language == "tvm" or task.target.module.language != language:
        raise UnsupportedError("only a pair that is all LLVM IR, or all MLIR, can be reduced")
    modules = task.source.module, task.target.module
    trials = _Trials(judge, language, deadline)

    def text_of(pair: Pair) -> str:
        return _text(language, zip((SOURCE, TARGET), modules, pair, strict=True))

    def smaller(pair: Pair) -> Iterator[Pair]:
        untidy = [Cut(pair)] if text_of(tidied_pair(pair)) != text_of(pair) else []
        for cut in itertools.chain(untidy, cuts_of(spec, pair)):
            trial = tidied_pair(cut.pair)
            if trials.is_wrong(partial(text_of, trial), keeps_fault=True) and (
                cut.needs is None or trials.is_right(partial(text_of, cut.needs))
            ):
                yield trial

    pair = task.source.function, task.target.function
    trials.begin(text_of(pair))
    pair, is_finished = _smallest(pair, smaller)
    return Reduction(text_of(pair), language, trials.conclude(text_of(pair)), is_finished)


class _Run(NamedTuple):
    module: Module
    function: Function
    passes: list[str]


def reduced_pipeline(
    task: Task, pipeline: Pipeline, passes: str, spec: Spec, judge: Judge, deadline: Deadline
) -> Reduction:
    language, tool = pipeline.language, pipeline.command[0]
    heading = re.findall(r"(?m)^target (?:triple|datalayout).*\n", pipeline.text)
    trials = _Trials(judge, language, deadline)

    def optimised(run: _Run) -> Optimised:
        text = _text(language, [(SOURCE, run.module, run.function)], heading)
        source = read_text(text, "<reduced>", language)
        result = Optimised(source, text, ",".join(run.passes), tool, HANG_SECONDS)
        if SOURCE not in result.module.definitions():
            raise UnsupportedError("the passes removed the function")
        return result

    def text_of(run: _Run) -> str:
        result = optimised(run)
        modules = {SOURCE: result.source, TARGET: result.module}
        return _text(language, [(n, m, m.functions[SOURCE]) for n, m in modules.items()], heading)

    def candidates(run: _Run) -> Iterator[_Run]:
        yield from (run._replace(passes=each) for each in pipelines.shorter(run.passes))
        if len(run.passes) > 1:  # start from what the first pass makes of it
            with contextlib.suppress(FpsemError):
                module = optimised(run._replace(passes=run.passes[:1])).module
                yield _Run(module, module.functions[SOURCE], run.passes[1:])
        yield from (run._replace(function=each) for each in simplifications(spec, run.function))

    def smaller(run: _Run) -> Iterator[_Run]:
        return (each for each in candidates(run) if trials.is_wrong(partial(text_of, each)))

    run = _Run(*task.source, pipelines.passes_of(passes, language, list(pipeline.command)))
    if len(run.passes) > 1 and not trials.is_wrong(partial(text_of, run)):
        run = run._replace(passes=[passes])  # they do not act alike when taken apart
    trials.begin(text_of(run))
    run, is_finished = _smallest(run, smaller)
    text, command = text_of(run), [as_typed(tool), *optimised(run).command[1:]]
    return Reduction(text, language, trials.conclude(text), is_finished, shlex.join(command))


def _smallest(current: T, smaller: Callable[[T], Iterator[T]]) -> tuple[T, bool]:
    try:
        while (found := next(smaller(current), None)) is not None:
            current = found
    except OutOfTimeError:
        return current, False
    return current, True


def _text(
    language: str, entries: Iterable[tuple[str, Module, Function]], heading: Sequence[str] = ()
) -> str:
    """The functions under new names, and then what they call."""
    named: list[Function] = []
    called: dict[str, Function] = {}
    globals: dict[str, Global] = {}
    for name, module, function in entries:
        globals = {**module.globals, **globals}
        named.append(evolve(function, name=name))
        for each in reachable(module, function).values():
            if each is not function and not is_intrinsic(each.name):
                called.setdefault(each.name, each)
    if language == "mlir":
        return "\n".join(map(print_function, [*named, *called.values()]))
    text = print_module([*named, *called.values()], globals)
    text = re.sub(r"(?m)\n^declare [^@]*@llvm\..*\n", "", text)  # LLVM needs none of these
    if heading:
        text = "".join(heading) + "\n" + re.sub(r"(?m)^target datalayout.*\n+", "", text)
    return text


class _Trials:
    """Each is read back from text, so what is checked is what will be shown."""

    def __init__(self, judge: Judge, language: str, deadline: Deadline) -> None:
        self._judge, self._language, self._deadline = judge, language, deadline
        self._options, self._fault = judge.options, ""
        self._answers: dict[str, CheckResult] = {}

    def _check(self, text: str, options: Options, deadline: Deadline) -> CheckResult:
        module = read_text(text, "<reduced>", self._language)
        change = Change(side_of(module, SOURCE), side_of(module, TARGET))
        with contextlib.closing(self._judge.results([(change, options)], deadline)) as results:
            return next(results)

    def conclude(self, text: str) -> CheckResult:
        options = self._judge.options
        result = self._check(text, options, Deadline(options.timeout))
        if result.verdict != "invalid":
            raise UnsupportedError(f"printed by itself, the function is {result.verdict}")
        return result

    def begin(self, text: str) -> None:
        """A real fault must not shrink into one that needs undef, or a strict reading of flags."""
        lenient = self._judge.lenient._replace(explain=True)
        result = self._check(text, lenient, Deadline(lenient.timeout))
        if result.verdict == "invalid":
            self._options = lenient
        else:
            result = self.conclude(text)
        self._fault = fault_of(result)
        seconds = max(self._options.timeout * _TRIAL_SHARE, 3 * result.seconds)
        self._options = self._options._replace(timeout=seconds)

    def _answer(self, printed: Callable[[], str], explain: bool) -> CheckResult:
        self._deadline.check()
        try:
            if (text := printed()) not in self._answers:
                options = self._options._replace(explain=explain)
                self._answers[text] = self._check(text, options, self._deadline)
        except OutOfTimeError:
            raise
        except FpsemError:  # the cut made something that cannot be printed, read or optimised
            return CheckResult("", "unsupported")
        return self._answers[text]

    def is_wrong(self, printed: Callable[[], str], keeps_fault: bool = False) -> bool:
        result = self._answer(printed, keeps_fault)
        return result.verdict == "invalid" and (not keeps_fault or fault_of(result) == self._fault)

    def is_right(self, printed: Callable[[], str]) -> bool:
        return self._answer(printed, True).ok
