"""What LLVM's code does on this machine is among the interpreter's outcomes, or is a finding.

FPSEM_NATIVE_SEED picks other programs and inputs, and FPSEM_NATIVE_RUNS how many for each program.
"""

import os
import platform
import random
import re

import pytest

from fpsem.errors import InputError
from fpsem.ir.literals import parse_type, parse_value
from fpsem.numerics.formats import OVERFLOW
from tests.native.findings import FINDINGS, explain
from tests.native.host import MODES, Request, can_run, run_natively
from tests.native.judge import default_reading, describe, fault_of
from tests.native.programs import arguments, programs
from tests.tools import require

SEED = int(os.environ.get("FPSEM_NATIVE_SEED", "1"))
RUNS = int(os.environ.get("FPSEM_NATIVE_RUNS", "4"))
# The files whose every op must be run, and the op in them that x86 lacks altogether.
COVERED = re.compile(
    r"/(arithmetic|bits|casts|compare|constrained|conversions|exact|integer|matrix|minmax|overflow"
    r"|parts|powi|reductions|rounding|sign)\.yaml"
)
NOT_RUN = {"llvm.fptrunc.round"}
# Only trunk has these.
NOT_RUN |= {"llvm.convert.from.arbitrary.fp", "llvm.convert.to.arbitrary.fp"}
NOT_RUN |= {"llvm.vector.reduce.fminimumnum", "llvm.vector.reduce.fmaximumnum"}

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"),
    reason="the types and the findings are those of x86-64 Linux",
)


@pytest.fixture(scope="module")
def runnable():
    return can_run(require("clang"), programs(SEED))


def _examples(finding, runnable):
    for program in runnable:
        if re.search(finding.pattern, program.body):
            pairs = zip(map(parse_type, program.parameters), finding.example, strict=False)
            try:
                lanes = [tuple(parse_value(type, text).expanded()) for type, text in pairs]
            except InputError:
                continue
            if len(lanes) == len(program.parameters):
                yield Request(program, lanes, MODES[0])


@pytest.fixture(scope="module")
def answers(runnable, tmp_path_factory):
    choose = random.Random(SEED)
    requests = [
        Request(
            program,
            arguments(program, choose),
            choose.choice(MODES if program.is_strict else MODES[:1]),
        )
        for program in runnable
        for _ in range(RUNS)
    ]
    requests += [request for finding in FINDINGS for request in _examples(finding, runnable)]
    found = run_natively(require("clang"), tmp_path_factory.mktemp("native"), requests)
    return list(zip(requests, found, strict=True))


def test_every_native_result_is_allowed_or_a_finding(answers):
    unexplained = [
        describe(request, answer)
        for request, answer in answers
        if fault_of(request, answer) and not explain(request, answer)
    ]
    assert not unexplained, "\n".join(unexplained[:20])


@pytest.mark.parametrize("finding", FINDINGS, ids=lambda finding: finding.summary)
def test_each_finding_still_happens(finding, runnable, answers):
    examples = list(_examples(finding, runnable))
    if not examples:
        pytest.skip("compiler-rt is not installed")
    assert any(
        fault_of(request, answer) and explain(request, answer) is finding
        for request, answer in answers
        if request in examples
    )


def test_wrong_values_and_flags_are_noticed(answers):
    sums = [
        (request, answer)
        for request, answer in answers
        if request.program.op in ("llvm.fadd", "llvm.experimental.constrained.fadd")
    ]
    assert len(sums) > 10
    for request, answer in sums:
        format = parse_type(request.program.result.strip("<>").split()[-1]).format
        first, *rest = answer.lanes
        wrong = format.one if format.is_nan(first) else first ^ 1
        assert fault_of(request, answer._replace(lanes=(wrong, *rest))) == "value"
        if request.program.is_strict:
            assert fault_of(request, answer._replace(status=answer.status ^ OVERFLOW)) == "flags"


def test_the_programs_cover_the_ops():
    wanted = {
        name
        for name, op in default_reading().spec.ops.items()
        if name.startswith(("llvm.", "c.")) and COVERED.search(op.location.file)
    }
    assert len(wanted) > 150
    assert wanted - {program.op for program in programs(SEED)} <= NOT_RUN
