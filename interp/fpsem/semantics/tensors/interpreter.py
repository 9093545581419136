"""Follows a function's instructions, on values that are nodes and tensors."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import partial
from typing import Any

from fpsem import limits
from fpsem.errors import InputError, UndecidedError, UnsupportedError
from fpsem.ir.program import Constant, Function, Instruction, Kind, Operand
from fpsem.ir.types import (
    BOOLEAN,
    Scalar,
    StructType,
    Type,
    VectorType,
    element_type,
    holds_buffers,
    lane_types,
    members_of,
)
from fpsem.records import evolve
from fpsem.semantics.tensors.branches import both_arms
from fpsem.semantics.tensors.nodes import Buffer, Literal, Node, Position, Tensor, Value
from fpsem.semantics.tensors.rules import TensorApplication
from fpsem.semantics.tensors.run import MOST_OPEN_TRIPS, OpenLoopError, Run
from fpsem.spec.link import BRANCH_INDEX
from fpsem.spec.tensor_ops import operand_counts
from fpsem.spec.tensors import retyped, tensors_in
from fpsem.terms import indices

_MOST_ARMS = 64  # of branches on data, in one call of a function
_UNSIZED = "a constant whose dynamic sizes no other operand gives is not modelled"


class Interpreter:
    def __init__(self, run: Run) -> None:
        self.run, self.scalars, self.spec = run, run.scalars, run.scalars.reading.spec
        self._depth = 0

    def call(self, function: Function, arguments: Sequence[Value]) -> list[Value]:
        """The values that it returns."""
        if self._depth > 8 * limits.MAX_CALL_DEPTH:
            raise UndecidedError("the calls are nested too deeply")
        if len(arguments) != len(function.parameters):
            raise InputError("this region has the wrong number of arguments", function.location)
        values = {
            parameter.name: self.fitted(value, parameter.type)
            for parameter, value in zip(function.parameters, arguments, strict=True)
        }
        self._depth += 1
        older = set(self.run.heap) if function.name else None  # a region has no name
        try:
            return self._from(function, function.blocks[0].label, "", values, [])
        finally:
            self._depth -= 1
            for block in () if older is None else self.run.heap.keys() - older:
                if block.kind == "stack":
                    del self.run.heap[block]

    def _from(
        self, function: Function, label: str, before: str, values: dict[str, Value], arms: list[str]
    ) -> list[Value]:
        run, blocks = self.run, {block.label: block for block in function.blocks}
        decided: dict[str, int] = {}
        while True:
            run.paths.solver.deadline.check()
            *steps, last = blocks[label].instructions
            phis = [step for step in steps if step.kind is Kind.PHI]
            run.reached.update(phis)
            arriving = [self._read(x.operands[x.labels.index(before)], values) for x in phis]
            values.update(zip((phi.name or "" for phi in phis), arriving, strict=True))
            for step in (*steps[len(phis) :], last):
                run.location = step.location
                run.reached.add(step)
                operands = [self._read(operand, values, step) for operand in step.operands]
                if step is not last:
                    values[step.name or ""] = self._execute(step, operands)
            if last.kind is Kind.RETURN:
                return operands
            before, known = label, run.paths.condition
            nodes = [each for each in operands if isinstance(each, Node)]
            is_on_data = not all(map(self.scalars.can_lift, nodes))
            if run.hides_before < 0:
                run.branches.add((last, is_on_data))
            if is_on_data:
                return self._both_arms(function, before, last, nodes, values, arms)
            label = last.labels[self._taken(last, nodes)]
            if run.paths.condition is not known:
                decided[before] = decided.get(before, 0) + 1
                if decided[before] > 1:
                    run.trips[last.location] = max(
                        run.trips.get(last.location, 0), decided[before] - 1
                    )
                if decided[before] > MOST_OPEN_TRIPS:
                    raise OpenLoopError(f"the loop at line {last.location.line} has no bound")

    def _branch(self, branch: Instruction, operands: Sequence[Node]) -> Node:
        types = tuple(each.type for each in operands)
        return self.run.apply(branch, [[each] for each in operands], types, BRANCH_INDEX)[0]

    def _taken(self, branch: Instruction, operands: Sequence[Node]) -> int:
        known = [self.scalars.number(x.type, self.run.index(x)) for x in operands]  # type: ignore[arg-type]
        index = self.run.index(self._branch(branch, known))
        last = len(branch.labels) - 1
        return next(
            (n for n in range(last) if self.run.paths.decide(indices.equal(index, n))), last
        )

    def _both_arms(
        self,
        function: Function,
        label: str,
        branch: Instruction,
        operands: Sequence[Node],
        values: dict[str, Value],
        arms: list[str],
    ) -> list[Value]:
        """A branch on data becomes a selection between all that follows on either side."""
        arms.append(label)
        if [each.type for each in operands] != [BOOLEAN] or len(arms) > _MOST_ARMS:
            raise UndecidedError(f"line {branch.location.line} is a loop or a switch on data")
        self._branch(branch, operands)  # which is undefined for poison

        def arm(truth: int) -> list[Value]:
            taken = branch.labels[self._taken(branch, [self.scalars.literal(BOOLEAN, truth)])]
            return self._from(function, taken, label, dict(values), arms)

        return both_arms(self.run, branch.location, operands[0], [partial(arm, 1), partial(arm, 0)])

    def _read(
        self, operand: Operand, values: dict[str, Value], user: Instruction | None = None
    ) -> Value:
        if not isinstance(operand, Constant):
            return values[operand.name]
        type = operand.type
        if holds_buffers(type):
            raise UnsupportedError(
                f"a constant of the type {type} is not modelled", self.run.location
            )
        if isinstance(type, VectorType) and len(operand.lanes) == 1:
            splat = self.scalars.literal(type.element, operand.lanes[0])
            sizes = tuple(1 if size is None else size for size in type.shape)
            tensor = Tensor(sizes, type.element, lambda position: splat)
            tensor.splat = splat
            if type.count is None:
                op = self.spec.ops.get(user.op) if user else None
                if not (op and op.is_elementwise):
                    raise UnsupportedError(_UNSIZED, self.run.location)
                tensor.stretched = splat
            return tensor
        return self._shaped(type, [*map(self.scalars.literal, lane_types(type), operand.lanes)])

    def _shaped(self, type: Type, lanes: list[Node]) -> Value:
        """Takes its lanes from the front of the list."""
        if isinstance(type, Scalar):
            return lanes.pop(0)
        if isinstance(type, StructType):
            return tuple(self._shaped(member, lanes) for member in type.members)
        if not isinstance(type, VectorType):
            return tuple(self._shaped(type.element, lanes) for _ in range(type.count))
        own, lanes[: type.count] = lanes[: type.count], []
        sizes = tuple(size or 0 for size in type.shape)

        def read(position: Position) -> Node:
            return self.run.pick(own, indices.flattened(position, sizes))

        return Tensor(sizes, type.element, read)

    def lanes(self, value: Value) -> list[Node]:
        if isinstance(value, Node):
            return [value]
        if isinstance(value, tuple):
            return [lane for member in value for lane in self.lanes(member)]
        if isinstance(value, Buffer):
            raise UnsupportedError("a buffer has no lanes", self.run.location)
        return [self.run.element(value, at) for at in self.run.positions(value.sizes)]

    def fitted(self, value: Any, type: Type) -> Value:
        """The behaviour is undefined unless it has the static sizes of its type."""
        if isinstance(type, VectorType) and isinstance(value, Tensor | Buffer):
            wanted = type.element, len(type.shape), type.layout is None
            if (value.element, len(value.sizes), isinstance(value, Tensor)) == wanted:
                pairs = zip(value.sizes, type.shape, strict=True)
                sizes = tuple(own if size is None else size for own, size in pairs)
                if sizes == value.sizes:
                    return value
                self.run.require(indices.all_equal(sizes, value.sizes))
                if isinstance(value, Buffer):
                    return Buffer(value.block, sizes, value.element, value.forward, value.backward)
                same = Tensor(sizes, value.element, partial(self.run.element, value))
                same.bases = (value,)
                return same
        elif isinstance(type, StructType) and isinstance(value, tuple):
            if len(value) == len(type.members):
                return tuple(map(self.fitted, value, type.members))
        elif (
            value.type == type
            if isinstance(value, Node)
            else not isinstance(value, Tensor | Buffer | list)
        ):
            return value  # type: ignore[no-any-return]
        raise InputError(f"the types do not agree: this cannot be {type}", self.run.location)

    def _execute(self, step: Instruction, operands: list[Value]) -> Value:
        if step.kind is Kind.CALL:
            results = self.call(self.run.program.functions[step.callee or ""], operands)
        elif step.op in self.spec.tensor_ops:
            results = self._tensor_op(step, operands)
        else:
            return self._ordinary(step, operands)
        self.run.location = step.location
        is_one = len(results) == 1
        return self.fitted(results[0] if is_one else tuple(results), step.type)

    def _tensor_op(self, step: Instruction, operands: list[Value]) -> list[Value]:
        op, rest = self.spec.tensor_ops[step.op], iter(operands)
        groups = [list(itertools.islice(rest, count)) for count in operand_counts(op, step)]
        captured = list(rest)

        def region(function: Function, arguments: Sequence[Value]) -> list[Value]:
            return self.call(function, [*arguments, *captured])

        regions = [partial(region, function) for function in step.regions]
        results = TensorApplication(self.run, op, step).results(groups, regions)
        match step.type, operands, results:
            case VectorType(count=None), [Tensor(sizes=()) as one], [Tensor() as copies] if (
                step.op in self.spec.ops and "repeats" in self.spec.ops[step.op].traits
            ):
                copies.stretched = self.run.read(one, ())
        return results

    def _ordinary(self, step: Instruction, operands: list[Value]) -> Value:
        op, types = self.spec.ops[step.op], tuple(each.type for each in step.operands)
        if not any(any(tensors_in(type)) for type in (step.type, *types)):
            pass
        elif any(map(holds_buffers, (step.type, *types))):
            if "whole-members" not in op.traits:
                raise UnsupportedError(f"{step.op} on buffers is not modelled", step.location)
            return self._members(step, operands)
        elif op.is_elementwise and not any(isinstance(each, tuple) for each in operands):
            return self._elementwise(step, operands)
        elif "whole-members" in op.traits:
            return self._members(step, operands)
        lanes = [self.lanes(operand) for operand in operands]
        return self._shaped(step.type, self.run.apply(step, lanes, types, step.type))

    def _elementwise(self, step: Instruction, operands: list[Value]) -> Value:
        types = tuple(element_type(each.type) for each in step.operands)
        result = retyped(step.type, element_type)

        def body(scalars: Sequence[Any]) -> list[Node]:
            return self.run.apply(step, [[each] for each in scalars], types, result)

        if not step.broadcasts:
            operands = [(isinstance(x, Tensor) and x.stretched) or x for x in operands]
            if not any(isinstance(x, Tensor) for x in operands) and any(
                each.count is None for each in tensors_in(step.type)
            ):
                raise UnsupportedError(_UNSIZED, step.location)
        op = self.spec.tensor_ops[
            self.spec.roles["broadcasting" if step.broadcasts else "elementwise"]
        ]
        results = TensorApplication(self.run, op, evolve(step, attributes={})).results(
            [operands], [body]
        )
        return self.fitted(
            tuple(results) if isinstance(step.type, StructType) else results[0], step.type
        )

    def _members(self, step: Instruction, operands: list[Value]) -> Value:
        """Run it with a marker in place of each tensor, to see where they go."""
        markers: dict[Node, Value] = {}

        def marked(value: Value) -> list[Node]:
            if isinstance(value, tuple):
                return [lane for member in value for lane in marked(member)]
            marker = Node(value.element) if isinstance(value, Tensor | Buffer) else value
            markers[marker] = value
            return [marker]

        types = tuple(retyped(each.type, element_type) for each in step.operands)
        result = retyped(step.type, element_type)
        if any(any(_arrays(type)) for type in (*types, result)):
            lanes = [self.lanes(operand) for operand in operands]
            whole = tuple(each.type for each in step.operands)
            return self._shaped(step.type, self.run.apply(step, lanes, whole, step.type))
        moved = self.run.apply(step, [*map(marked, operands)], types, result)
        if not all(node in markers or isinstance(node, Literal) for node in moved):
            raise UnsupportedError(f"{step.op} does more than move members", step.location)
        return self.fitted(self._shaped(result, [markers.get(x, x) for x in moved]), step.type)  # type: ignore[misc]


def _arrays(type: Type) -> list[bool]:
    if isinstance(type, StructType):
        return [found for member in members_of(type) for found in _arrays(member)]
    return [not isinstance(type, Scalar | VectorType)]
