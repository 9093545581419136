"""Decides a lowered goal by trying every input."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

from fpsem.deadline import CountedDeadline, Deadline
from fpsem.errors import UndecidedError
from fpsem.solve.eliminate import eliminate
from fpsem.solve.sweep import library, tables
from fpsem.solve.sweep.inputs import Inputs, index_variable
from fpsem.solve.sweep.kernel import Kernel, MissingCompilerError, this_processor
from fpsem.solve.sweep.native import Call, can_approximate, directed_call, may_hold
from fpsem.solve.sweep.screen import screen_for
from fpsem.terms.evaluate import Model
from fpsem.terms.floats import as_integer
from fpsem.terms.logic import and_
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import TRUE, Term, postorder, variables_of

MAX_BITS = 32
_CHEAP_BITS = 20  # so few inputs that eliminating flags would cost more than trying them
_UNSCREENED_BITS = 24
_SMALLEST_CHUNK_BITS = 8
_CHUNK_COUNT_BITS = 14
_CHUNK_WORK = 1 << 26  # instructions between two looks at the clock
_FEW_DOUBTS, _MOST_DOUBTS = 32, 20_000
_PATIENCE = 0.2  # seconds of sweeping before the pace is judged
_SCATTER = 0x9E3779B1  # odd, so that multiplying by it permutes the chunks


class _Plan(NamedTuple):
    formula: Term  # implies that the goal holds for some values of the flags
    is_exact: bool  # the converse holds too
    inputs: Inputs


class _ManyDoubtsError(Exception):
    """A larger kernel that has fewer doubts will be faster."""


def _beyond_tables(formula: Term) -> list[Term]:
    functions = filter(tables.is_real, postorder([formula]))
    return [term for term in functions if tables.index_bits(term) > tables.MAX_INDEX_BITS]


class Sweep:
    """A run that gives up can be taken up again by a later one, with more time."""

    def __init__(self, goal: Term, lower: Callable[[Term], Term]) -> None:
        self.goal = goal
        self.lower = lower
        self.note = ""  # what a user should know if the goal stays undecided
        self._plan: _Plan | None = None
        self._kernel: Kernel | None = None
        self._chunks_done = self._doubts = 0
        self._by_cases: Call | None = None
        self.premises: tuple[str, ...] = ()
        self._exact: Term | None = None  # by the index, if the kernel's goal only covers it

    def run(self, deadline: Deadline, most_bits: int = MAX_BITS) -> Model | None:
        """A model, confirmed by the evaluator, or None if there is none. Else UndecidedError."""
        if isinstance(deadline, CountedDeadline):  # a sweep plans by the speed that it measures
            raise UndecidedError("no engine applies")
        plan = self._plan = self._plan or self._make_plan(deadline, most_bits)
        if plan.inputs.bits > most_bits:
            raise UndecidedError("too many inputs to try them all")
        values = plan.inputs.in_terms_of(index_variable())
        if self._kernel is None:
            try:
                this_processor()
            except MissingCompilerError as error:
                self.note = error.message
                raise
            self._kernel = self._compile(plan, values, deadline)
        try:
            index = self._search(self._kernel, plan.inputs.bits, deadline)
        except _ManyDoubtsError:
            self._by_cases, self._kernel, self._chunks_done = directed_call(plan.formula), None, 0
            return self.run(deadline, most_bits)
        if index is not None:
            numbered = Model({index_variable(): index})
            model = Model({term: numbered.evaluate(value) for term, value in values.items()})
            return self._with_flags(model, deadline)
        if not plan.is_exact:
            raise UndecidedError("too many choices to try them all")
        return None

    def _compile(self, plan: _Plan, values: dict[Term, Term], deadline: Deadline) -> Kernel:
        is_long = plan.inputs.bits > _UNSCREENED_BITS
        if not _beyond_tables(plan.formula):
            goal = substitute(tables.tabulate(plan.formula, deadline), values)
            return Kernel(goal, deadline, screen=screen_for(goal, deadline) if is_long else TRUE)
        self._exact = substitute(plan.formula, values)
        screen = screen_for(self._exact, deadline) if is_long else TRUE
        encodings = {term: as_integer(value) for term, value in values.items()}
        abilities = this_processor().abilities
        goal = and_(screen, may_hold(plan.formula, encodings, abilities, deadline, self._by_cases))
        if calls := {term.data for term in postorder([goal]) if term.op == "host_call"}:
            self.premises = (library.premise(calls),)
        return Kernel(goal, deadline, screen=screen)

    def _first_model(self, kernel: Kernel, start: int, end: int, deadline: Deadline) -> int | None:
        """Where the C library stood in for a real function, the evaluator has the last word."""
        while start < end and (index := kernel.first_model(start, end)) is not None:
            if self._exact is None or Model({index_variable(): index}).evaluate(self._exact):
                return index
            self._doubts += 1
            if self._doubts == _FEW_DOUBTS and self._plan and directed_call(self._plan.formula):
                raise _ManyDoubtsError
            if self._doubts > _MOST_DOUBTS:
                raise UndecidedError("a real function is too often near a rounding boundary")
            deadline.check()
            start = index + 1
        return None

    def _make_plan(self, deadline: Deadline, most_bits: int) -> _Plan:
        order = postorder([self.goal])
        if any(term.op == "function" for term in order):
            raise UndecidedError("an unknown function cannot be swept")
        plan = whole = _Plan(self.goal, True, Inputs([self.goal]))
        flags = [term for term in order if term.op == "variable" and term.width == 1]
        if whole.inputs.bits - len(flags) > most_bits:
            raise UndecidedError("too many inputs to try them all")
        if flags and whole.inputs.bits > _CHEAP_BITS:
            formula, is_exact = eliminate(self.goal, flags, deadline)
            formula = self.lower(formula)
            if is_exact or whole.inputs.bits > MAX_BITS:
                plan = _Plan(formula, is_exact, Inputs([formula]))
        if not all(map(can_approximate, _beyond_tables(plan.formula))):
            raise UndecidedError("a real function has too many values to tabulate")
        return plan

    def _search(self, kernel: Kernel, bits: int, deadline: Deadline) -> int | None:
        """Chunks are taken from all over, so that the first few show the pace and find much."""
        affordable = (_CHUNK_WORK // kernel.work).bit_length()
        chunk_bits = min(bits, max(_SMALLEST_CHUNK_BITS, min(affordable, bits - _CHUNK_COUNT_BITS)))
        chunks = 1 << bits - chunk_bits
        began, before = time.thread_time(), self._chunks_done
        while self._chunks_done < chunks:
            spent, done = time.thread_time() - began, self._chunks_done
            # An early estimate is rough, so it must be far off to count.
            allowed = deadline.remaining * (1 + 2 * _PATIENCE / max(spent, _PATIENCE))
            is_slow = spent > _PATIENCE and spent * (chunks - done) > allowed * (done - before)
            if is_slow or deadline.passed:
                self.note = f"a sweep had time for only {done * 100 // chunks}% of 2^{bits} inputs"
                if is_slow:
                    self.note += f", and needs about {spent * chunks / (done - before):,.0f} s"
                raise UndecidedError("no time to try every input")
            start = done * _SCATTER % chunks << chunk_bits
            index = self._first_model(kernel, start, start + (1 << chunk_bits), deadline)
            if index is not None:
                return index
            self._chunks_done += 1
        self.note = ""
        return None

    def _with_flags(self, model: Model, deadline: Deadline) -> Model:
        """Find values for the eliminated flags, and confirm the whole."""
        if model.evaluate(self.goal):
            return model
        from fpsem.solve.solver import solve

        (rest,) = model.specialise(
            [self.goal], lambda term: term.width == 1 and term not in model.values
        )
        if variables_of([rest]) and (flags := solve(self.lower(rest), deadline)):
            model.values.update(flags.values)
        if not model.evaluate(self.goal):
            raise UndecidedError("the sweep gave a model that the evaluator rejects")
        return model
