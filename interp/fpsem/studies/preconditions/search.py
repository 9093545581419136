"""Finds a precondition: guesses a clause from samples, and keeps it only once it is proved."""

from __future__ import annotations

import contextlib
import statistics
import time
from collections.abc import Iterator, Sequence

from fpsem.checker.decide import Decision
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import InputError, UndecidedError, UnsupportedError, suggestion
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Constant, Function, SubnormalMode
from fpsem.ir.types import FloatType, IntType
from fpsem.records import NamedTuple
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.preconditions.conditions import (
    Clause,
    Point,
    Variable,
    covers,
    in_words,
    properties_of,
    variable_of,
)
from fpsem.studies.preconditions.learning import Box, Learner
from fpsem.studies.preconditions.questions import Input, Questions
from fpsem.studies.preconditions.samples import points_for
from fpsem.studies.tasks import Task
from fpsem.studies.variants import RIGHT

_MOST_CLAUSES = 5
_WORTH_BOUNDS = 4  # samples; bounds around fewer are kept only if they leave nothing out
_MOST_ROUNDS = 60
_MOST_INPUTS = 12
_UNDEF_SECONDS = 2.0
_SAMPLE_SHARE, _PROOF_SHARE = 0.03, 0.3  # of the time that is left


class Precondition(NamedTuple):
    """`answer` is always, found, none or unknown. `outside` is nothing, something or unknown."""

    answer: str = "unknown"
    clauses: tuple[str, ...] = ()  # in words; each is enough
    ir: tuple[str, ...] = ()
    verdict: str = ""  # under the condition: valid, or licensed if any clause is only that
    outside: str = "unknown"
    also_works: tuple[dict[str, str], ...] = ()
    fails: tuple[dict[str, str], ...] = ()
    tried: int = 0  # values outside the condition that were shown to fail
    unproved: tuple[str, ...] = ()  # clauses that fit every sample
    premises: tuple[str, ...] = ()
    seconds: float = 0.0


def positions_of(function: Function, names: Sequence[str]) -> dict[int, Variable]:
    known = [each.name for each in function.parameters]
    positions = {}
    for name in dict.fromkeys(name.removeprefix("%") for name in names):
        if name not in known:
            message = f"@{function.name} has no parameter %{name}{suggestion(name, known)}"
            raise InputError(message, function.location)
        parameter = function.parameters[known.index(name)]
        if (variable := variable_of(parameter)) is None:
            message = f"%{name} is a {parameter.type}; --for takes an integer or an IEEE float"
            raise UnsupportedError(message, function.location)
        positions[known.index(name)] = variable
    return positions


def preconditions(task: Task, spec: Spec, names: Sequence[str]) -> Iterator[Precondition]:
    """Better and better answers. Each is sound, so the last that arrives in time can be used."""
    search = _Search(task, Reading(spec, task.options.profile, task.options.policies), names)
    with contextlib.suppress(UndecidedError):
        for _ in search.steps():
            yield search.report()
    yield search.report()


class _Search:
    def __init__(self, task: Task, reading: Reading, names: Sequence[str]) -> None:
        self._start, self._deadline = time.perf_counter(), Deadline(task.options.timeout)
        self._task = task
        self._pair = pair = make_pair(reading, task.source, task.target, task.options.settings)
        if task.source.module.language != "llvm":
            raise UnsupportedError(
                "a precondition is written in LLVM IR, so the source must be too"
            )
        self._positions = positions_of(task.source.function, names)
        self._questions = Questions(task, reading, self._positions)
        self._variables = variables = self._questions.variables
        entry = pair.source.entry
        # Where a comparison may flush or a conversion round otherwise, its words would mislead.
        self._is_plain = "strictfp" not in entry.properties and all(
            mode == SubnormalMode() for mode in entry.subnormal_modes.values()
        )
        usable = [each for each in properties_of(variables) if each.is_bitwise or self._is_plain]
        has_bounds = self._is_plain or all(isinstance(each.type, IntType) for each in variables)
        self._learner = Learner(variables, usable, has_bounds)
        self._samples: dict[Point, Decision] = {}
        self._first: set[Point] = set()  # the good ones among the samples that no guess led to
        self._proof_times: list[float] = []  # of the samples, in processor time
        self._proved: list[tuple[Clause, str]] = []
        self._unproved: list[Clause] = []
        self._is_all = False  # it is proved that nothing outside works

    def steps(self) -> Iterator[None]:
        if self._prove((), self._deadline.share(_SAMPLE_SHARE * 3)):
            return
        self._unproved.clear()  # that was only a quick look
        functions = (self._task.source.function, self._task.target.function)
        operands = (o for each in functions for step in each.instructions() for o in step.operands)
        for point in points_for(self._variables, (o for o in operands if isinstance(o, Constant))):
            self._sample(point)
        self._first = set(self._learner.good)
        for _ in range(_MOST_ROUNDS):
            if not self._extend() and (self._left_out() or not self._look_outside()):
                return
            yield

    def _sample(self, point: Point) -> bool:
        if point not in self._samples:
            self._deadline.check()
            start = time.thread_time()
            self._note(point, self._questions.at(point, self._deadline.share(_SAMPLE_SHARE)))
            if self._samples[point].verdict in RIGHT:
                self._proof_times.append(time.thread_time() - start)
        return self._samples[point].verdict in RIGHT

    def _note(self, point: Point, decision: Decision) -> None:
        self._samples[point] = decision
        if decision.verdict != "unknown":
            (self._learner.good if decision.verdict in RIGHT else self._learner.bad).append(point)

    def _is_covered(self, point: Point) -> bool:
        return any(covers(clause, point) for clause, _ in self._proved)

    def _left_out(self) -> list[Point]:
        return [point for point in self._learner.good if not self._is_covered(point)]

    def _extend(self) -> bool:
        """Try one more clause, if there is one to try."""
        wanted = [p for p in self._left_out() if not any(covers(c, p) for c in self._unproved)]
        wanted = wanted or self._left_out()
        if not wanted or len(self._proved) == _MOST_CLAUSES:
            return False
        refused = set(map(in_words, self._unproved))
        for box, count in self._learner.boxes(wanted, self._deadline):
            clause = self._learner.clause_of(box)
            if in_words(clause) in refused or not self._is_worthwhile(box, clause, wanted, count):
                continue
            if not self._sharpen(box):
                self._prove(clause, self._deadline.share(_PROOF_SHARE))
            return True
        return False

    def _is_worthwhile(self, box: Box, clause: Clause, wanted: list[Point], count: int) -> bool:
        """Values that work by luck lie all over, and a range around a few tells nobody anything."""
        if box.size == 0 or len(wanted) <= count * (_MOST_CLAUSES - len(self._proved)) <= 10:
            return True
        first = sum(point in self._first and covers(clause, point) for point in wanted)
        return first >= _WORTH_BOUNDS or count == len(wanted)

    def _sharpen(self, box: Box) -> bool:
        """Find by bisection where each bound really lies. Tell whether anything was learnt."""
        known = len(self._learner.good) + len(self._learner.bad)
        for point, at, inside in list(self._learner.gaps(box)):
            variable = self._variables[at]
            outside = variable.rank(point[at])
            while abs(outside - inside) > 1:
                middle = (inside + outside) // 2
                trial = (*point[:at], variable.with_rank(point[at], middle), *point[at + 1 :])
                inside, outside = (middle, outside) if self._sample(trial) else (inside, middle)
        return len(self._learner.good) + len(self._learner.bad) > known

    def _prove(self, clause: Clause, deadline: Deadline) -> bool:
        cases = self._cases(clause)
        seconds = len(cases) * statistics.median(self._proof_times or [0.0])
        if cases and seconds < deadline.remaining / 8:
            return self._prove_each(clause, cases)
        decision = self._questions.under(clause, deadline, undef=False)
        with_undef = decision
        if decision.verdict in RIGHT:
            with_undef = self._questions.under(clause, deadline.within(_UNDEF_SECONDS), undef=True)
        if with_undef.verdict == "unknown" and cases and seconds < self._deadline.remaining / 2:
            return self._prove_each(clause, cases)
        if with_undef.verdict == "unknown" and decision.verdict in RIGHT:
            self._questions.premises["no argument is undef; with undef, it was not decided"] = None
        elif with_undef.verdict != "valid":
            decision = with_undef
        if decision.verdict in RIGHT:
            self._proved.append((clause, decision.verdict))
            return True
        point = self._questions.point_of(decision) if decision.verdict == "invalid" else None
        if point is None or point in self._learner.bad or self._sample(point):
            self._unproved.append(clause)
        return False

    def _cases(self, clause: Clause) -> list[Point]:
        """Every value that it admits, if they are few. Arithmetic by a constant is far easier."""
        lanes = next((each.lanes for each in clause if each.lanes), ())
        points = [(lane,) for lane in lanes] if len(self._variables) == 1 else []
        return [point for point in points if covers(clause, point)]

    def _prove_each(self, clause: Clause, cases: list[Point]) -> bool:
        verdicts = set()
        for point in cases:
            self._deadline.check()
            decision = self._samples.get(point) or self._questions.at(
                point, self._deadline.share(0.1)
            )
            if decision.verdict not in RIGHT:
                self._note(point, decision)
                self._unproved.append(clause)
                return False
            verdicts.add(decision.verdict)
        self._proved.append((clause, min(verdicts)))
        return True

    def _look_outside(self) -> bool:
        """Seek a value outside the condition that works. Tell whether one was found."""
        if not self._can_compare():
            return False
        clauses, inputs = [clause for clause, _ in self._proved], self._echoes()
        for _ in range(_MOST_INPUTS):
            decision = self._questions.agreement(clauses, inputs, self._deadline.share(0.1))
            self._is_all = decision.verdict == "valid"
            if decision.verdict != "invalid" or decision.replay is None:
                return False
            lanes = (each.lanes[0] for each in decision.replay.arguments)
            point = tuple(lane for lane in lanes if isinstance(lane, int))
            if self._is_covered(point):
                return False
            if self._sample(point):
                return True
            example = self._samples[point].replay
            if example is None or (more := self._input(example.arguments)) in inputs:
                return False
            inputs.append(more)
        return False

    def _can_compare(self) -> bool:
        """Whether different bits from one call of each side show that the pair is wrong."""
        programs = (self._pair.source, self._pair.target)
        flags = {f for step in self._pair.source.entry.instructions() for f in step.flags}
        types = [
            self._pair.source.entry.result,
            *(p.type for p in self._pair.source.entry.parameters),
        ]
        return (
            self._is_plain
            and self._task.target.module.language == "llvm"
            and all(len(each.functions) == 1 for each in programs)
            and all(isinstance(type, FloatType | IntType) for type in types)
            and not flags & self._pair.reading.spec.rewrite_flags
            and not self._task.options.settings.assume
        )

    def _input(self, arguments: Sequence[Input]) -> list[Input]:
        order = list(self._positions)
        return [order.index(at) if at in order else each for at, each in enumerate(arguments)]

    def _echoes(self) -> list[list[Input]]:
        """A fault often shows where an input equals the constant, which no fixed input can."""
        parameters = self._task.source.function.parameters
        inputs = []
        for index, variable in enumerate(self._variables):
            alike = [
                each.type == variable.type
                or (
                    isinstance(each.type, FloatType)
                    and isinstance(variable.type, FloatType)
                    and each.type.width != variable.type.width
                )
                for each in parameters
            ]
            zeros = (Constant(each.type, (0,)) for each in parameters)
            inputs.append(
                self._input([index if a else z for a, z in zip(alike, zeros, strict=True)])
            )
        return inputs

    def report(self) -> Precondition:
        clauses = [clause for clause, _ in self._proved]
        also = self._left_out()
        fails = [point for point in self._learner.bad if not self._is_covered(point)]
        is_always = () in clauses
        answer = "always" if is_always else "found" if clauses else "unknown"
        verdicts = {verdict for _, verdict in self._proved}
        unproved = (c for c in self._unproved if any(covers(c, point) for point in also))
        return Precondition(
            "none" if self._is_all and not clauses else answer,
            () if is_always else tuple(map(in_words, clauses)),
            tuple(self._questions.guard(clauses)) if answer == "found" else (),
            min(verdicts, default=""),
            "something" if also else "nothing" if self._is_all or is_always else "unknown",
            tuple(map(self._shown, also[:3])),
            tuple(map(self._shown, fails[:3])),
            len(fails),
            tuple(in_words(c) for c in unproved if not any(covers(c, p) for p in fails))[:1],
            tuple(self._questions.premises),
            round(time.perf_counter() - self._start, 6),
        )

    def _shown(self, point: Point) -> dict[str, str]:
        pairs = zip(self._variables, point, strict=True)
        return {str(variable): format_lane(variable.type, lane) for variable, lane in pairs}
