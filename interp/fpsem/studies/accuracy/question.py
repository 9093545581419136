"""Executes both sides on symbolic inputs, and makes a question of each float that they return."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from fpsem.checker.goals import Goal
from fpsem.deadline import Deadline
from fpsem.errors import InputError, UnsupportedError
from fpsem.ir.program import Instruction
from fpsem.ir.types import BOOLEAN, FloatType, IntType, PointerType, Type, lane_types
from fpsem.machine.behaviour import Behaviour
from fpsem.machine.encode import encode
from fpsem.numerics.formats import Format
from fpsem.records import evolve
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.effects import Effects
from fpsem.semantics.executor import Executor, Observer
from fpsem.semantics.inputs import any_value, argument
from fpsem.spec.link import Program
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes
from fpsem.studies.accuracy import expressions
from fpsem.studies.accuracy.choices import as_numbers, nominal
from fpsem.studies.accuracy.domains import Domain, every_encoding, every_finite, parse_range
from fpsem.studies.accuracy.expressions import Reader, flushed_operand, without_rounding
from fpsem.terms.floats import is_subnormal, is_zero
from fpsem.terms.logic import and_, any_of, if_, not_, or_
from fpsem.terms.term import TRUE, Term, constant, fresh_variable, postorder, variables_of

# The IR holds an f8E8M0FNU as its byte, so no term shows that it is a float, or that it is rounded.
_TO_SCALE = "arith.truncf.scale"
_FROM_SCALE = ("arith.extf.scale", "arith.scaling_extf", "arith.scaling_truncf")


class Output(NamedTuple):
    """One lane of the result. All but `reference` are terms of the machine."""

    lane: int
    value: Term  # the target's
    is_void: Term  # the target is poison or UB
    reference: Term  # an expression
    reference_is_void: Term
    unfinished: Term

    @property
    def format(self) -> Format:
        return self.value.format

    def roots(self) -> list[Term]:
        """The terms of the machine that it needs."""
        leaves = [term.data for term in postorder([self.reference]) if term.op == "leaf"]
        return [self.value, self.is_void, self.reference_is_void, self.unfinished, *leaves]


class Question:
    def __init__(
        self, goal: Goal, ranges: Mapping[str, str], against: str, deadline: Deadline
    ) -> None:
        self.goal, self.deadline = goal, deadline
        self.world = goal.world._replace(gives_poison=False, gives_undef=False)
        self.chooser = Chooser(two_members_differ)  # the target's
        self.arguments: list[Lanes] = []
        self.domains: dict[Term, Domain] = {}
        self.ranges: dict[str, str] = {}
        self.premises: list[str] = []
        self._take_arguments(ranges)
        target = self._encode(goal.reading, goal.target, self.chooser)
        outputs = (
            self._against_reals(target) if against == "reals" else self._against_source(target)
        )
        if not outputs:
            entry = goal.source.entry
            raise InputError(f"@{entry.name} returns no float to measure", entry.location)
        self.outputs = list({self._shape(each): each for each in reversed(outputs)}.values())[::-1]

    def domain(self, variable: Term) -> Domain:
        if variable in self.domains:
            return self.domains[variable]
        if variable.data.kind == "setting":
            return Domain(variable.sort, 0, len(variable.data.options) - 1)
        return every_encoding(variable.sort)

    def name(self, variable: Term) -> str:
        position, lane = variable.data.number, variable.data.lane
        name = f"%{self.goal.source.entry.parameters[position].name}"
        return f"{name}[{lane}]" if len(self.arguments[position]) > 1 else name

    def _take_arguments(self, ranges: Mapping[str, str]) -> None:
        entry = self.goal.source.entry
        if self.goal.scalable:
            raise UnsupportedError("accuracy is not measured for scalable vectors", entry.location)
        for position, parameter in enumerate(entry.parameters):
            if _has(PointerType, [parameter.type]):
                raise UnsupportedError("accuracy is not measured through pointers", entry.location)
            lanes = any_value(argument(position), parameter.type, self.world, self.chooser)
            self.arguments.append(lanes)
            text = ranges.get(parameter.name)
            for sort in dict.fromkeys(lane.term.sort for lane in lanes):
                domain = parse_range(parameter.name, text, sort) if text else every_finite(sort)
                self.domains |= {lane.term: domain for lane in lanes if lane.term.sort == sort}
                self.ranges[parameter.name] = (
                    f"{domain.text(domain.low)}..{domain.text(domain.high)}"
                )
        takes_bytes = any(IntType(8) in lane_types(each.type) for each in entry.parameters)
        if takes_bytes and _ops_of(self.goal.source, self.goal.target).intersection(_FROM_SCALE):
            self.premises.append("in a range or a witness, an f8E8M0FNU is given as its byte")

    def _encode(
        self,
        reading: Reading,
        program: Program,
        chooser: Chooser | None = None,
        observer: Observer | None = None,
    ) -> Behaviour:
        chooser = chooser or Chooser(two_members_differ)
        executor = Executor(reading, program, self.world, chooser, observer=observer)
        behaviour = encode(executor, self.arguments, self.deadline)
        entry = program.entry
        if None not in behaviour.observations:
            message = f"@{entry.name} does not return within the bound on loops, or is always UB"
            raise UnsupportedError(message, entry.location)
        _leave_out_of_bounds(behaviour)
        for term in postorder(as_numbers([lane.term for lane in _returned(behaviour)])):
            if term.op not in ("variable", "function") or term in self.domains:
                continue
            if term.op == "function" or term.data.kind not in ("choice", "pick", "setting"):
                what = "what memory holds" if term.data.kind == "memory" else term.data
                message = f"the result of @{entry.name} depends on {what}, which is unknown"
                raise InputError(message, entry.location)
        return behaviour

    def _against_source(self, target: Behaviour) -> list[Output]:
        source = self._encode(self.goal.reading, self.goal.source)
        references = as_numbers([lane.term for lane in _returned(source)])
        voids = as_numbers(_voids(source))
        return _outputs(target, [*map(expressions.leaf, references)], voids, source.unfinished)

    def _against_reals(self, target: Behaviour) -> list[Output]:
        reading, program = self.goal.reading, self.goal.source
        if "libm" in reading.policies:
            reading = reading.with_policies({"libm": "rounded"})
        source = self._encode(reading, program)
        ideal = self._encode(reading, _without_flushing(program), observer=_HoldConstants())
        terms = [ideal.unfinished, *(lane.term for lane in _returned(ideal))]
        unfinished, *values = map(Reader(False).read, nominal(terms, without_rounding))
        references = [
            value if value.sort == 1 else expressions.unless(unfinished, value) for value in values
        ]
        *voids, cut_off = nominal([*_voids(source), source.unfinished])
        outputs = _outputs(target, references, voids, cut_off)
        has_meaning = all(expressions.has_real_meaning(output.reference) for output in outputs)
        if not has_meaning or _TO_SCALE in _ops_of(program):
            raise InputError(
                f"@{program.entry.name} has no meaning over the reals, since it uses the bits of a "
                "rounded value; give a source that has one, or use --against source",
                program.entry.location,
            )
        return outputs

    def _shape(self, output: Output) -> Hashable:
        """Equal for lanes that differ only in which variables they read."""
        roots = [*output.roots(), output.reference]
        numbers: dict[Term, int] = {}
        shape: list[Hashable] = []
        # Depth first, since the order of age tells lanes apart.
        stack = list(roots)
        while stack:
            term = stack.pop()
            if term in numbers:
                shape.append(numbers[term])
                continue
            numbers[term] = len(numbers)
            data = term.data
            if term.op == "variable":
                data = (term in self.domains, self.domain(term))
            elif term.op == "leaf":
                stack.append(data)
                data = None
            shape.append((term.op, term.sort, data, len(term.args)))
            stack += term.args
        return tuple(shape)

    def variables(self, output: Output) -> tuple[list[Term], list[Term]]:
        """The inputs that an output reads, and its choices."""
        found = variables_of(output.roots())
        inputs = [term for term in found if term in self.domains]
        inputs.sort(key=lambda term: (term.data.number, term.data.lane))
        return inputs, [term for term in found if term not in self.domains]


def _returned(behaviour: Behaviour) -> Lanes:
    return behaviour.observations[None].lanes


def _leave_out_of_bounds(behaviour: Behaviour) -> None:
    """Past the end of a constant table lies unknown memory. To read it is left unmodelled."""
    lanes = _returned(behaviour)
    roots = [term for lane in lanes for term in (lane.term, lane.poison)]
    new: dict[Term, Term] = {}
    reads: dict[Term, Term] = {}  # the condition that a term's value may turn on unknown memory
    for term in postorder(roots) if behaviour.blocks else ():
        if term.op == "function" and term.data.kind == "memory":
            new[term], reads[term] = constant(term.sort, 0), TRUE
            continue
        args, read = tuple([new[arg] for arg in term.args]), [reads[arg] for arg in term.args]
        new[term] = without_rounding(term, args)
        reads[term] = or_(read[0], if_(args[0], *read[1:])) if term.op == "if" else any_of(read)
    if reads and (strays := any_of(reads[root] for root in roots)) is not TRUE:
        behaviour.unmodelled = or_(behaviour.unmodelled, and_(strays, not_(behaviour.ub)))
        known = tuple(Lane(new[lane.term], new[lane.poison]) for lane in lanes)
        behaviour.observations[None].lanes = known


def _voids(behaviour: Behaviour) -> list[Term]:
    stops = or_(behaviour.ub, not_(behaviour.observations[None].happens))
    return [or_(stops, lane.poison) for lane in _returned(behaviour)]


def _outputs(
    target: Behaviour, references: Sequence[Term], voids: Sequence[Term], unfinished: Term
) -> list[Output]:
    values = as_numbers([lane.term for lane in _returned(target)])
    *own_voids, unfinished = as_numbers([*_voids(target), or_(unfinished, target.unfinished)])
    return [
        Output(lane, *parts, unfinished)
        for lane, parts in enumerate(zip(values, own_voids, references, voids, strict=True))
        if not isinstance(parts[0].sort, int)
    ]


def _without_flushing(program: Program) -> Program:
    if not any(function.subnormal_modes for function in program.functions.values()):
        return program
    functions = {name: evolve(each, subnormal_modes={}) for name, each in program.functions.items()}
    return program._replace(functions=functions, entry=functions[program.entry.name])


def _unflushed(lanes: Lanes, operands: Sequence[Lanes]) -> Lanes:
    """An op's results, without the flushing that it does in every mode, as NVPTX's `ftz` does."""
    new = {lane.term: lane.term for each in operands for lane in each}
    if all(isinstance(lane.term.sort, Format) for lane in lanes):  # so it is no test of a class
        given = [term for term in new if isinstance(term.sort, Format)]
        new |= {or_(is_zero(term), is_subnormal(term)): is_zero(term) for term in given}
    for term in postorder([lane.term for lane in lanes], new):
        value = flushed_operand(term) if term.op == "if" and isinstance(term.sort, Format) else None
        args = tuple([new[arg] for arg in term.args])
        new[term] = new[value] if value else without_rounding(term, args)
    return tuple(Lane(new[lane.term], lane.poison) for lane in lanes)


def _ops_of(*programs: Program) -> set[str]:
    functions = (each for program in programs for each in program.functions.values())
    return {step.op for each in functions for step in each.instructions()}


def _has(kind: type, types: Iterable[Type]) -> bool:
    return any(isinstance(lane, kind) for each in types for lane in lane_types(each))


class _HoldConstants:
    """Keeps an op from flushing, and from rounding its constant operands into a new constant."""

    def __init__(self) -> None:
        self._stand_ins: dict[Term, Term] = {}
        self._restored: dict[Term, Term] = {}

    def operate(
        self,
        executor: Executor,
        instruction: Instruction,
        operands: Sequence[Lanes],
        effects: Effects,
    ) -> Lanes:
        given = [each.type for each in instruction.operands]
        if _has(PointerType, given) or not _has(FloatType, [instruction.type, *given]):
            return executor.compute(instruction, operands, effects)
        if not _has(FloatType, [instruction.type]):  # it rounds nothing
            return _unflushed(executor.compute(instruction, operands, effects), operands)
        is_cast = len(operands) == 1 and not _has(FloatType, given)
        held = [tuple(self._hold(lane, is_cast) for lane in each) for each in operands]
        lanes = executor.compute(instruction, held, effects)
        if not any(BOOLEAN in lane_types(each) for each in given):  # a select is the source's own
            lanes = _unflushed(lanes, held)
        effects.ub, effects.unmodelled = (
            self._restore(effects.ub),
            self._restore(effects.unmodelled),
        )
        return tuple(Lane(self._restore(lane.term), self._restore(lane.poison)) for lane in lanes)

    def _hold(self, lane: Lane, is_cast: bool) -> Lane:
        term = lane.term
        if term.op != "constant" or (isinstance(term.sort, int) and not is_cast):
            return lane
        if term not in self._stand_ins:
            self._stand_ins[term] = fresh_variable(term.sort, "constant")
            self._restored[self._stand_ins[term]] = term
        return Lane(self._stand_ins[term], lane.poison)

    def _restore(self, root: Term) -> Term:
        restored = self._restored
        for term in postorder([root], restored):
            restored[term] = without_rounding(term, tuple([restored[arg] for arg in term.args]))
        return restored[root]
