"""Tries every input with every choice: in compiled code if it can, and otherwise one by one."""

from __future__ import annotations

import heapq
import itertools
import math
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from fpsem.deadline import Deadline, OutOfTimeError
from fpsem.errors import UndecidedError
from fpsem.solve.sweep import library
from fpsem.solve.sweep.native import table_size
from fpsem.solve.sweep.scan import LONGEST_RUN, Scanned, Scanner, scan_index
from fpsem.studies.accuracy import screening
from fpsem.studies.accuracy.choices import Window, dormant, narrowed
from fpsem.studies.accuracy.measuring import Meter, Sample
from fpsem.studies.accuracy.results import Progress
from fpsem.terms import bits
from fpsem.terms.term import FALSE, Term, constant, variables_of

MOST_INPUTS = 1 << 32
_MOST_EXECUTIONS = 1 << 36
_FEW = 20_000  # terms to evaluate, which takes less time than compiling
_ENTRIES_PER_EXECUTION = 4  # of a table, which take as long to compute
_MOST_ONE_BY_ONE = 1 << 22
_BLOCKS = 1024  # at least, for the curve
_BATCH = 512
_MOST_DOUBTS = 1 << 17
_MOST_STEPS, _STEPS_WHEN_CLOSE, _CLOSE = 3000, 100, 1e-6
_PATIENCE = 2  # seconds before the pace is judged
_HOPELESS = 20  # times the time that is left


class Swept(NamedTuple):
    covered: float
    bound: float = math.inf  # -1 if no input has finite values on both sides
    message: str = ""
    premises: tuple[str, ...] = ()


class _Block(NamedTuple):
    start: int
    end: int
    binade: int  # its position


class _CrampedError(Exception):
    """Some window holds more values than were tried."""


class _AwakeError(Exception):
    """A choice that was left out matters after all."""


def _heed(marks: int) -> None:
    if marks & screening.AWAKE:
        raise _AwakeError
    if marks & screening.CRAMPED:
        raise _CrampedError


def sweep(
    meter: Meter,
    windows: Sequence[Window],
    widths: Sequence[int],
    deadline: Deadline,
    jobs: int,
    progress: Progress,
) -> Swept:
    """`widths` guesses how many bits will count the values of each window."""
    asleep, awake = dormant(meter.output.roots())
    while True:
        offsets, cramped = narrowed(windows, widths)
        derived = {term: constant(term.sort, 0) for term in asleep if term not in offsets} | offsets
        alarms = bits.concatenate(awake, cramped)
        try:
            return _Sweep(meter, derived, alarms, deadline, jobs, progress).run()
        except _AwakeError:
            asleep, awake = [], FALSE
        except _CrampedError:
            widths = [width + 1 for width in widths]
        except UndecidedError as error:
            return Swept(0.0, message=f"no sweep: {error.message}")


class _Sweep:
    """An execution's index has the choices in its lowest bits, and the first input highest."""

    def __init__(
        self,
        meter: Meter,
        derived: Mapping[Term, Term],
        alarms: Term,
        deadline: Deadline,
        jobs: int,
        progress: Progress,
    ) -> None:
        self.meter, self.deadline, self.jobs, self.progress = meter, deadline, jobs, progress
        self.derived, self.alarms = derived, alarms
        self.domains = [meter.question.domain(term) for term in meter.inputs]
        offsets = variables_of(self.derived.values())
        taken = {*meter.inputs, *self.derived}
        self.choices = [
            term for term in dict.fromkeys(meter.choices + offsets) if term not in taken
        ]
        self.choice_bits = sum(term.width for term in self.choices)
        self.total = math.prod(domain.size for domain in self.domains) << self.choice_bits
        self.stride = self.total // self.domains[0].size if self.domains else self.total

    def run(self) -> Swept:
        if self.total > _MOST_EXECUTIONS:
            raise UndecidedError(f"each input has 2^{self.choice_bits} executions")
        entries = sum(map(table_size, self.meter.order))
        if self.total * self.meter.cost <= _FEW or self.total * _ENTRIES_PER_EXECUTION <= entries:
            return self._one_by_one()
        try:
            scanner = screening.scanner_for(
                self.meter, self._encodings(), self.derived, self.alarms, self.deadline
            )
        except UndecidedError as error:
            if self.total > _MOST_ONE_BY_ONE or isinstance(error, OutOfTimeError):
                raise
            return self._one_by_one()
        premises = (library.premise(scanner.calls),) if scanner.calls else ()
        return self._compiled(scanner)._replace(premises=premises)

    def _encodings(self) -> dict[Term, Term]:
        encodings, used = {}, 0
        for term in self.choices:
            encodings[term] = bits.extract(scan_index(), used, term.width)
            used += term.width
        rest = bits.resize(bits.extract(scan_index(), used, min(32, 64 - used)), 32)
        pairs = list(zip(self.meter.inputs, self.domains, strict=True))
        open_inputs = [term for term, domain in pairs if domain.size > 1]
        for term, domain in reversed(pairs):
            offset = rest if domain.size > 1 else constant(32, 0)
            if domain.size > 1 and term is not open_inputs[0]:
                size = constant(32, domain.size)
                rest = bits.unsigned_divide(rest, size)
                offset = bits.subtract(offset, bits.multiply(rest, size))
            encodings[term] = domain.encoding_at(offset)
        return encodings

    def _measure(self, indices: Sequence[int]) -> list[Sample]:
        columns, rest = {}, list(indices)
        for term in self.choices:
            columns[term] = [index % (1 << term.width) for index in rest]
            rest = [index >> term.width for index in rest]
        for term, domain in zip(self.meter.inputs[::-1], self.domains[::-1], strict=True):
            columns[term] = [domain.encoding(domain.low + index % domain.size) for index in rest]
            rest = [index // domain.size for index in rest]
        values = self.meter.with_derived(columns, self.derived, len(indices), self.alarms)
        _heed(max(values.pop(self.alarms), default=0))
        samples = self.meter.measure(values, len(indices))
        if self.domains:
            self.meter.chart([self._first(index) for index in indices], samples)
        return samples

    def _first(self, index: int) -> int:
        return self.domains[0].low + index // self.stride

    def _blocks(self, longest: int) -> list[_Block]:
        """None spans two binades of the first input. They are shuffled, to cover all evenly."""
        edges = [0, self.total]
        if self.domains:
            first = self.domains[0]
            edges = [0, *((part.high + 1 - first.low) * self.stride for part in first.binades())]
        size = max(1, min(longest, self.total // _BLOCKS))
        blocks = [
            _Block(start, min(start + size, end), binade)
            for binade, (low, end) in enumerate(itertools.pairwise(edges))
            for start in range(low, end, size)
        ]
        random.Random(0).shuffle(blocks)
        return blocks

    def _in_time(self, blocks: list[_Block], at_once: int) -> Iterator[list[_Block]]:
        """Groups of blocks, until the time is up or is plainly too short."""
        starts, began = range(0, len(blocks), at_once), time.monotonic()
        with self.progress(len(starts)) as advance:
            for done in starts:
                spent, left = time.monotonic() - began, self.deadline.remaining
                needed = spent * (len(blocks) - done) / max(done, 1)
                if left <= 0 or (spent > _PATIENCE and needed > _HOPELESS * left):
                    return
                yield blocks[done : done + at_once]
                advance()

    def _cut_off(self, count: int) -> Swept:
        share = count / self.total
        message = f"the sweep had time for {math.floor(share * 1000) / 10:g}% of the inputs"
        return Swept(share, message=f"{message}, spread over the range")

    def _plot(self, index: int, error: float) -> None:
        if self.domains:
            self.meter.curve.append((self.domains[0].number(self._first(index)), error))

    def _one_by_one(self) -> Swept:
        count = 0
        for (block,) in self._in_time(self._blocks(_BATCH), 1):
            errors = [sample.low for sample in self._measure(range(block.start, block.end))]
            if max(errors) >= 0:
                self._plot(block.start + errors.index(max(errors)), max(errors))
            count += block.end - block.start
        return self._finished(-1.0) if count == self.total else self._cut_off(count)

    def _finished(self, unmeasured: float) -> Swept:
        if self.meter.has_unsettled:
            cause = "pass the bound on loops, or have a reference that could not be settled"
            return Swept(0.0, message=f"some executions {cause}")
        return Swept(1.0, max(unmeasured, self.meter.ceiling))

    def _compiled(self, scanner: Scanner) -> Swept:
        found: dict[_Block, Scanned] = {}
        blocks = self._blocks(max(1 << 12, min(LONGEST_RUN, (1 << 29) // scanner.work)))
        with ThreadPoolExecutor(self.jobs) as pool:
            for group in self._in_time(blocks, 16 * self.jobs):
                answers = pool.map(lambda block: scanner.scan(block.start, block.end), group)
                found.update(zip(group, answers, strict=True))
                for block in group:
                    _heed(found[block].marks)
        compared = {block: each for block, each in found.items() if each.marks & screening.COMPARED}
        by_score = sorted(compared, key=lambda block: compared[block].score)
        leaders = {block.binade: compared[block].at for block in by_score}
        self._measure(list(leaders.values()))
        self._find_special(scanner, found)
        unmeasured = self._refine(scanner, compared)
        for each in compared.values():
            self._plot(each.at, min(each.score, self.meter.floor))
        if len(found) < len(blocks):
            return self._cut_off(sum(block.end - block.start for block in found))
        if not self._settle_doubts(scanner, found):
            sure = [block for block, each in found.items() if not each.marks & screening.DOUBT]
            share = sum(block.end - block.start for block in sure) / self.total
            return Swept(share, message="the sweep left too many inputs to exact arithmetic")
        return self._finished(unmeasured)

    def _marked(self, scanner: Scanner, start: int, end: int, mark: int) -> Iterator[int]:
        """Outward from zero."""
        if not scanner.scan(start, end).marks & mark:
            return
        if end - start == 1:
            yield start
            return
        halves = (start, (start + end) // 2), ((start + end) // 2, end)
        for half in sorted(halves, key=self._from_zero):
            yield from self._marked(scanner, *half, mark)

    def _from_zero(self, run: Sequence[int]) -> int:
        return abs(self._first(run[0])) if self.domains else 0

    def _find_special(self, scanner: Scanner, found: dict[_Block, Scanned]) -> None:
        first: dict[int, _Block] = {}
        for block in sorted(sorted(found), key=self._from_zero):
            for mark in screening.special_marks(found[block].marks):
                first.setdefault(mark, block)
        self._measure(
            [next(self._marked(scanner, *block[:2], mark)) for mark, block in first.items()]
        )

    def _settle_doubts(self, scanner: Scanner, found: dict[_Block, Scanned]) -> bool:
        doubtful = [block for block, each in found.items() if each.marks & screening.DOUBT]
        indices: list[int] = []
        for block in doubtful:
            for index in self._marked(scanner, block.start, block.end, screening.DOUBT):
                indices.append(index)
                if len(indices) > _MOST_DOUBTS or self.deadline.passed:
                    self._measure(indices[:: len(indices) // _BATCH + 1])
                    return False
        for start in range(0, len(indices), _BATCH):
            if self.deadline.passed:
                return False
            self._measure(indices[start : start + _BATCH])
        return True

    def _refine(self, scanner: Scanner, compared: dict[_Block, Scanned]) -> float:
        """Measure the executions that may be the worst. Give a bound for those that are left."""
        meter = self.meter
        heap = [(-each.score, each.at, *block[:2]) for block, each in compared.items()]
        heapq.heapify(heap)
        for step in range(_MOST_STEPS):
            if not heap or -heap[0][0] <= meter.ceiling:
                break
            margin = _CLOSE * max(meter.floor, meter.metric == "ulp")
            is_close = -heap[0][0] <= meter.floor + margin
            if step >= _STEPS_WHEN_CLOSE and (is_close or self.deadline.passed):
                break
            _, index, start, end = heapq.heappop(heap)
            self._measure([index])
            for low, high in ((start, index), (index + 1, end)):
                if low < high and (each := scanner.scan(low, high)).marks & screening.COMPARED:
                    heapq.heappush(heap, (-each.score, each.at, low, high))
        return -heap[0][0] if heap else -1.0
