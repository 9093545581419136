"""Puts to the checker the questions on which a reported precondition rests."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

from fpsem.checker.decide import Decision, decide, undecided
from fpsem.checker.goals import Side
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.ir.editing import mapped, value_names
from fpsem.ir.program import Annotation, Constant, Function, Local, Operand
from fpsem.ir.types import FloatType, IntType, Type
from fpsem.records import evolve
from fpsem.spec.reading import Reading
from fpsem.studies.preconditions.conditions import Clause, Point, Variable, Writer, exactly, written
from fpsem.studies.tasks import Task
from fpsem.syntax import read_text
from fpsem.syntax.llvm.spelling import format_constant

# An argument of a counterexample: a constant, or the position of the variable whose value it takes.
Input = Constant | int
_SIDES = ("fpsem.source", "fpsem.target")
_DEFINED = Annotation("llvm.noundef")


class Questions:
    def __init__(self, task: Task, reading: Reading, positions: Mapping[int, Variable]) -> None:
        """`positions` has the variables by their place among the parameters."""
        self._task, self._reading, self._positions = task, reading, positions
        self.variables = list(positions.values())
        self.premises: dict[str, None] = dict.fromkeys(task.options.premises)
        for at, variable in positions.items():
            # Any other value is poison in the source, and the proofs leave poison out.
            marks = task.source.function.parameters[at].annotations
            if marks and _DEFINED not in marks:
                self.premises[f"{variable} has a value that its attributes allow"] = None

    def _decide(
        self, source: Side, target: Side, deadline: Deadline, undef: bool | None = None
    ) -> Decision:
        """With `undef`, only the inputs of which some are undef, or only the others."""
        pair = make_pair(self._reading, source, target, self._task.options.settings)
        if undef and not pair.world.gives_undef:
            return Decision("valid")
        if undef is not None:
            pair = pair._replace(only_undef=True) if undef else pair.without_undef()
        try:
            deadline.check()
            decision = decide(pair, deadline)
        except UndecidedError as error:
            return undecided(error)
        self.premises.update(dict.fromkeys(decision.premises))
        return decision

    def at(self, point: Point, deadline: Deadline) -> Decision:
        """The pair with these constants in place of the parameters."""
        sides = self._task.source, self._task.target
        marks = (s.function.parameters[at].annotations for s in sides for at in self._positions)
        if any(mark != _DEFINED for each in marks for mark in each):  # they must still apply
            return self.under(
                tuple(map(exactly, self.variables, itertools.count(), point)), deadline
            )

        def fixed(function: Function) -> Function:
            values: dict[Operand, Operand] = {
                Local(variable.type, function.parameters[at].name): Constant(variable.type, (lane,))
                for (at, variable), lane in zip(self._positions.items(), point, strict=True)
            }
            return mapped(
                self._with_defined(function),
                lambda s: evolve(s, operands=tuple(values.get(o, o) for o in s.operands)),
            )

        source, target = ((side.module, fixed(side.function)) for side in sides)
        return self._decide(source, target, deadline)

    def _with_defined(self, function: Function) -> Function:
        """A constant is neither undef nor poison."""
        marked = (
            evolve(each, annotations=(*each.annotations, _DEFINED))
            if at in self._positions
            else each
            for at, each in enumerate(function.parameters)
        )
        return evolve(function, parameters=tuple(marked))

    def guard(self, clauses: Sequence[Clause]) -> list[str]:
        """The instructions that assume the condition, for the start of the source."""
        function = self._task.source.function
        writer = Writer([*value_names(function), *(block.label for block in function.blocks)])
        holds = written(clauses, writer)
        return [*writer.lines(), f"call void @llvm.assume(i1 {holds})"]

    def under(self, clause: Clause, deadline: Deadline, undef: bool | None = None) -> Decision:
        module, function = self._task.source
        parameters = ", ".join(variable.typed for variable in self.variables)
        text = "\n".join([f"define void @f({parameters}) {{", *self.guard([clause]), "ret void\n}"])
        *steps, _ = read_text(text, "<precondition>", "llvm").functions["f"].instructions()
        first, *rest = function.blocks
        first = evolve(first, instructions=(*steps, *first.instructions))
        guarded = evolve(self._with_defined(function), blocks=(first, *rest))
        return self._decide((module, guarded), self._task.target, deadline, undef)

    def point_of(self, decision: Decision) -> Point | None:
        """The values of the variables in a counterexample to the pair."""
        if decision.replay is None:
            return None
        lanes = [decision.replay.arguments[at].lanes[0] for at in self._positions]
        point = tuple(lane for lane in lanes if isinstance(lane, int))
        return point if len(point) == len(lanes) else None

    def agreement(
        self, clauses: Sequence[Clause], inputs: Sequence[Sequence[Input]], deadline: Deadline
    ) -> Decision:
        """Valid if, outside the clauses, the sides give different bits on one of these inputs.

        It asks whether a function that tests for agreement always gives false. Poison, undefined
        behaviour and any execution that does agree all count against that.
        """
        writer = Writer([variable.name for variable in self.variables])
        is_inside, tests = written(clauses, writer), []
        result = self._task.source.function.result
        for arguments in inputs:
            listed = ", ".join(self._argument(writer, *each) for each in enumerate(arguments))
            calls = (writer.value(n, f"call {result} @{n}({listed})") for n in _SIDES)
            tests.append(_same_bits(writer, result, *calls))
        every = writer.joined("and", tests)
        agree = writer.value("agree", f"select i1 {is_inside}, i1 false, i1 {every}")
        lines = writer.lines()
        types = ", ".join(str(each.type) for each in self._task.source.function.parameters)
        header = "(" + ", ".join(f"{v.type} noundef {v}" for v in self.variables) + ") {"
        text = [f"declare {result} @{name}({types})" for name in _SIDES]
        text += [f"define i1 @never{header}\nret i1 false\n}}", f"define i1 @agree{header}"]
        module = read_text("\n".join([*text, *lines, f"ret i1 {agree}\n}}"]), "<agreement>", "llvm")
        sides = {n: evolve(s.function, name=n) for n, s in zip(_SIDES, self._task[:2], strict=True)}
        library = {**self._task.source.module.functions, **self._task.target.module.functions}
        module = evolve(module, functions={**library, **module.functions, **sides})
        never, test = ((module, module.functions[name]) for name in ("never", "agree"))
        return self._decide(never, test, deadline)

    def _argument(self, writer: Writer, position: int, value: Input) -> str:
        if isinstance(value, Constant):
            return f"{value.type} {format_constant(value)}"
        variable, type = self.variables[value], self._task.source.function.parameters[position].type
        if type == variable.type:
            return variable.typed
        assert isinstance(type, FloatType)
        cast = "fptrunc" if type.width < variable.type.width else "fpext"
        return f"{type} {writer.value('cast', f'{cast} {variable.typed} to {type}')}"


def _same_bits(writer: Writer, type: Type, ours: str, theirs: str) -> str:
    assert isinstance(type, FloatType | IntType)
    bits = f"i{type.storage_width}"
    if isinstance(type, FloatType):
        ours, theirs = (
            writer.value("bits", f"bitcast {type} {v} to {bits}") for v in (ours, theirs)
        )
    return writer.value("same", f"icmp eq {bits} {ours}, {theirs}")
