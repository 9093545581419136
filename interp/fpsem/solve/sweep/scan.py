"""A compiled loop that finds the greatest score in a run of inputs, and joins their marks."""

from __future__ import annotations

import ctypes
from typing import NamedTuple

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.solve.sweep import host
from fpsem.solve.sweep.emit import Emitter
from fpsem.solve.sweep.kernel import Processor, assemble, lanes_for, link, this_processor
from fpsem.terms.term import Term, postorder, variable

_ENTRY = "scan"
_OFFSET_BITS = 20
LONGEST_RUN = 1 << _OFFSET_BITS
_Answer = ctypes.c_uint64 * 2
_SIGNATURE = ctypes.CFUNCTYPE(None, ctypes.c_uint64, ctypes.c_uint64, _Answer)

# A score is rounded up, and the input's offset takes its lowest bits. Lanes past the end are 0.
_LOOP = """
define void @{entry}(i64 %start, i64 %count, ptr %answer) nounwind {{
entry:
  %one_start = insertelement {wide} poison, i64 %start, i32 0
  %starts = shufflevector {wide} %one_start, {wide} poison, {words} zeroinitializer
  %one_count = insertelement {wide} poison, i64 %count, i32 0
  %counts = shufflevector {wide} %one_count, {wide} poison, {words} zeroinitializer
  br label %loop
loop:
  %done = phi i64 [0, %entry], [%next_done, %loop]
  %offset = phi {wide} [<{offsets}>, %entry], [%next_offset, %loop]
  %best = phi {wide} [zeroinitializer, %entry], [%next_best, %loop]
  %seen = phi {words} [zeroinitializer, %entry], [%next_seen, %loop]
  %index = add {wide} %starts, %offset
{body}
  %inside = icmp slt {wide} %offset, %counts
  %raised = add {wide} {score}, splat (i64 {mask})
  %coarse = and {wide} %raised, splat (i64 {high})
  %key = or {wide} %coarse, %offset
  %own_key = select {truths} %inside, {wide} %key, {wide} zeroinitializer
  %next_best = call {wide} @llvm.smax.v{lanes}i64({wide} %best, {wide} %own_key)
  %own_marks = select {truths} %inside, {words} {marks}, {words} zeroinitializer
  %next_seen = or {words} %seen, %own_marks
  %next_offset = add {wide} %offset, splat (i64 {lanes})
  %next_done = add i64 %done, {lanes}
  %more = icmp ult i64 %next_done, %count
  br i1 %more, label %loop, label %end
end:
  %greatest = call i64 @llvm.vector.reduce.smax.v{lanes}i64({wide} %next_best)
  store i64 %greatest, ptr %answer
  %joined = call i32 @llvm.vector.reduce.or.v{lanes}i32({words} %next_seen)
  %all_marks = zext i32 %joined to i64
  %second = getelementptr i64, ptr %answer, i32 1
  store i64 %all_marks, ptr %second
  ret void
}}
declare {wide} @llvm.smax.v{lanes}i64({wide}, {wide})
declare i64 @llvm.vector.reduce.smax.v{lanes}i64({wide})
declare i32 @llvm.vector.reduce.or.v{lanes}i32({words})
"""


def scan_index() -> Term:
    return variable(64, "scan index")


class Scanned(NamedTuple):
    score: float  # no score is greater
    at: int  # the index of an input whose score is that, to 32 bits
    marks: int


class _ScanEmitter(Emitter):
    def loop(self, score: Term, marks: Term) -> str:
        text = _LOOP.format(
            entry=_ENTRY,
            lanes=self.lanes,
            wide=self.type(64),
            words=self.type(32),
            truths=self.truths,
            offsets=", ".join(f"i64 {lane}" for lane in range(self.lanes)),
            body="\n".join([self.block(score), self.block(marks)]),
            score=self.values[score],
            marks=self.values[marks],
            mask=LONGEST_RUN - 1,
            high=-LONGEST_RUN,
        )
        return "\n".join([text, *self.helpers])


class Scanner:
    """Several threads may use one."""

    def __init__(
        self, score: Term, marks: Term, deadline: Deadline, processor: Processor | None = None
    ) -> None:
        """Both are functions of `scan_index`: a double that is not negative, and 32 bits."""
        processor = processor or this_processor()
        self._order = postorder([score, marks])  # keeps the tables alive
        self.calls = {term.data for term in self._order if term.op == "host_call"}
        emitter = _ScanEmitter(lanes_for(self._order, processor), processor.call_lanes)
        text = emitter.loop(score, marks)
        try:
            code = assemble(text, self._order, processor, deadline)
            self._library = link(code, _ENTRY)
        except RuntimeError as error:
            raise UndecidedError(f"the sweep did not compile: {error}") from error
        self.work = code.work
        self._run = _SIGNATURE(self._library[_ENTRY])

    def scan(self, start: int, end: int) -> Scanned:
        """Of at least one input, and at most `LONGEST_RUN`."""
        answer = _Answer()
        self._run(start, end - start, answer)
        key, marks = answer
        return Scanned(host.value_of(key & -LONGEST_RUN), start + key % LONGEST_RUN, marks)
