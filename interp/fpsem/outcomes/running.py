"""`fpsem.run`: what may this function return?"""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from fpsem.deadline import Deadline
from fpsem.errors import FpsemError, InputError, InternalError, UndecidedError, suggestion
from fpsem.ir.program import Function, Module
from fpsem.ir.types import VOID
from fpsem.machine.state import End
from fpsem.outcomes.answering import Question, answer
from fpsem.outcomes.arguments import format_value, parse_arguments, parse_given
from fpsem.outcomes.membership import Observed
from fpsem.outcomes.results import Outcome, RunResult
from fpsem.records import evolve
from fpsem.semantics.load import load_spec
from fpsem.spec.errno import with_errno
from fpsem.spec.link import link
from fpsem.spec.reading import Reading
from fpsem.spec.tensor_ops import link_tensors, needs_whole_tensors
from fpsem.spec.tensors import one_element
from fpsem.syntax import read_source
from fpsem.workers.pool import map_limited

if TYPE_CHECKING:
    from fpsem.ir.buffers import Buffer
    from fpsem.outcomes.given import Given

__all__ = ["Outcome", "RunResult", "run"]

_GRACE_SECONDS = 0.5  # for the worker to stop by itself, and say what it was doing
_FAILURES = {"timeout": "out of time", "memory": "out of memory"}


def run(
    source: str | os.PathLike[str],
    arguments: Iterable[object] = (),
    *,
    function: str | None = None,
    profile: str | None = None,
    policies: Mapping[str, str] | None = None,
    spec: str | os.PathLike[str] | None = None,
    allows: object = None,
    trace: bool = False,
    timeout: float = 10.0,
    unroll: int = 8,
) -> RunResult:
    """List everything that a function may do on some arguments.

    Args:
        source: A path, or the text of a module in LLVM IR, MLIR or TVMScript.
        arguments: One for each parameter: text such as `"-0.0"`, `"snan"`, `"0x7fc00001"` or
            `"undef"`, a Python number, or a sequence of those for a vector. For a pointer:
            a buffer such as `"float[1, 2]"` or an `array.array`, `"%a + 4"`, or None. After them,
            text such as `"@g = float[1]"` says what a global holds.
        function: By default the only definition, or else `src`, or else the only one that no
            other calls.
        profile: A profile of the spec, by default `llvm-22`.
        policies: Readings that override the profile's.
        spec: A folder with an edited copy of the spec.
        allows: An observed result, or `"ub"`. The answer is in `allowed` and `because`. It may
            go on to what buffers hold afterwards: `"1.5; %a = float[2, 3]"`.
        trace: Whether to record executions step by step.
        timeout: Seconds, after which the result says that it is `undecided`.
        unroll: How many trips a loop may take while its exit is open.

    Raises:
        InputError: The source, an argument or an option is wrong.
        UnsupportedError: The function uses something that is not modelled.
    """
    if not 0 < timeout < math.inf:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    if unroll < 0:
        raise InputError(f"unroll must not be negative, but is {unroll}")
    if isinstance(arguments, str | bytes) or not isinstance(arguments, Iterable):
        raise InputError("`arguments` must be a sequence, with one item for each parameter")
    folder = None if spec is None else os.fspath(spec)
    reading = Reading(load_spec(folder), profile, policies)
    module = read_source(source, rounds_literals=reading.rounds_literals)
    chosen, arguments = _choose(module, function), list(arguments)
    if not any(map(_has_several_lanes, arguments)):
        module, chosen = one_element(reading.spec, module, chosen)
    overrides = {name: str(value) for name, value in (policies or {}).items()}
    if module.language != "llvm" and needs_whole_tensors(reading.spec, module, chosen):
        heading = RunResult(chosen.name, (), str(chosen.result), reading.profile, overrides)
        program = link_tensors(reading.spec, module, chosen)
        question = Question(heading, folder, program, (), None, trace, timeout, unroll)
        return _on_tensors(reading, question, arguments, allows)
    program = with_errno(reading, module, link(reading.spec, module, chosen))
    entry = program.entry
    given = None
    left: tuple[Buffer, ...] = ()
    if program.outside.has_pointers:
        from fpsem.outcomes.given import Given

        given = Given(program, arguments)
        if isinstance(allows, str):
            allows, left = given.observed(allows)
    values = given.arguments if given else parse_arguments(entry, arguments)
    heading = RunResult(
        entry.name,
        given.texts() if given else tuple(map(format_value, values)),
        str(entry.result),
        reading.profile,
        overrides,
    )
    observed = None if allows is None else _observed(entry, allows, given)
    question = Question(heading, folder, program, values, observed, trace, timeout, unroll)
    if given:
        question = question._replace(buffers=(*given.buffers, *given.globals), left=left)
    return _ask(question)


def _on_tensors(
    reading: Reading, question: Question, arguments: list[object], allows: object
) -> RunResult:
    from fpsem.outcomes.tensors import written_out

    heading, deadline = question.heading, Deadline(question.seconds)
    try:
        program, texts, is_all = written_out(reading, question.program, arguments, deadline)
    except UndecidedError as error:
        because = None if allows is None else error.message
        return evolve(heading, undecided=error.message, because=because)
    observed = None if allows is None else _observed(program.entry, allows, None)
    heading = evolve(heading, arguments=texts, type=str(program.entry.result))
    result = _ask(question._replace(heading=heading, program=program, observed=observed))
    if is_all:
        return result
    doubt = "an op allows other results too, which are not worked out"
    if result.allowed is False:
        result = evolve(result, allowed=None, because=doubt)
    return evolve(result, undecided=result.undecided or doubt)


def _has_several_lanes(argument: object) -> bool:
    return "," in argument if isinstance(argument, str) else isinstance(argument, Iterable)


def _choose(module: Module, name: str | None) -> Function:
    defined = module.definitions()
    if not defined:
        raise InputError(f"{module.file} defines no function")
    if name is not None:
        name = name if name in defined else name.removeprefix("@")
        name = module.aliases.get(name, name)
        if name not in defined:
            hint = suggestion(name, defined) or f"; it defines {_listed(defined)}"
            raise InputError(f"{module.file} does not define @{name}{hint}")
        return defined[name]
    called = {
        instruction.callee
        for function in defined.values()
        for instruction in function.instructions()
        if instruction.callee != function.name
    }
    for candidates in (
        list(defined),
        [name for name in defined if name == "src"],
        [name for name in defined if name.startswith("src") and f"tgt{name[3:]}" in defined],
        [name for name in defined if name not in called],
    ):
        if len(candidates) == 1:
            return defined[candidates[0]]
    raise InputError(f"{module.file} defines {_listed(defined)}; choose one with --func")


def _listed(functions: Mapping[str, Function]) -> str:
    shown = ", ".join(f"@{name}" for name in list(functions)[:8])
    return f"{shown} and {len(functions) - 8} more" if len(functions) > 8 else shown


def _observed(function: Function, value: object, given: Given | None) -> Observed:
    if isinstance(value, str) and value.strip().lower() == "ub":
        return End.UB
    if function.result == VOID and not (isinstance(value, str) and value == "void"):
        raise InputError(f"@{function.name} returns nothing, so it can allow only 'void' or 'ub'")
    return (given.parse if given else parse_given)(function.result, value, "the observed result")


def _ask(question: Question) -> RunResult:
    ((_, report),) = map_limited(answer, [question], lambda _: question.seconds + _GRACE_SECONDS, 1)
    if isinstance(report.answer, FpsemError):
        raise report.answer
    result: RunResult = report.answer or question.heading
    if report.failure in _FAILURES:
        result = evolve(result, undecided=_FAILURES[report.failure])
    elif report.failure:
        raise InternalError(f"the worker failed: {report.detail}")
    if question.observed is not None and result.because is None:
        return evolve(result, because=result.undecided)
    return result
