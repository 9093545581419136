"""Reads the body of a `prim_func` as it stands: loops, with loads and stores."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce

from fpsem.errors import Location
from fpsem.ir.program import (
    Attribute,
    Function,
    Instruction,
    Kind,
    Local,
    Operand,
    Parameter,
)
from fpsem.ir.types import VOID, IntType, Type, VectorType
from fpsem.records import NamedTuple, evolve
from fpsem.syntax.tvm import dtypes
from fpsem.syntax.tvm.dtypes import BOOL, DataType
from fpsem.syntax.tvm.expressions import Term
from fpsem.syntax.tvm.kernel import LAYOUT, LAYOUT_PREMISE, LOOPS, Buffer, Handle, Kernel, Size
from fpsem.syntax.tvm.nodes import Builder, Value
from fpsem.syntax.tvm.syntax import Script, items

_ALLOCATIONS = ("alloc_buffer", "sblock_alloc_buffer", "decl_buffer", "Buffer")
_IN_ORDER = ("serial", "unroll", "grid", "")
_AXES = {"spatial": "S", "S": "S", "reduce": "R", "R": "R", "opaque": "S", "scan": "S"}
_MOST_LANES = 4096


class NestBuilder(Builder):
    """Adds instructions that have regions, or no result."""

    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._numbers = itertools.count()

    def fresh_name(self) -> str:
        return str(next(self._numbers))

    def region(self, parameters: Sequence[Local], read: Callable[[], Sequence[Value]]) -> Function:
        outer, self.instructions, location = self.instructions, [], self.location
        results = read()
        region = self.function(
            "", location, (Parameter(x.name, x.type) for x in parameters), results
        )
        self.instructions, self.location = outer, location
        return region

    def step(
        self,
        op: str,
        operands: Sequence[Operand],
        type: Type = VOID,
        regions: Sequence[Function] = (),
        **attributes: Attribute,
    ) -> Local:
        """What the regions use from outside is passed to them."""
        used: dict[Local, None] = {}
        for region in regions:
            steps = list(region.instructions())
            own = {each.name for each in region.parameters} | {each.name for each in steps}
            inputs = (each for step in steps for each in step.operands)
            used |= {x: None for x in inputs if isinstance(x, Local) and x.name not in own}
        extra = tuple(Parameter(each.name, each.type) for each in used)
        local = Local(type, self.fresh_name())
        self.instructions.append(
            Instruction(
                Kind.OPERATION,
                op,
                self.location,
                (*operands, *used),
                None if type == VOID else local.name,
                type,
                attributes=attributes,
                regions=tuple(evolve(x, parameters=x.parameters + extra) for x in regions),
                captured=len(extra),
            )
        )
        return local


class _View(NamedTuple):
    whole: Local  # the parameter or the allocation whose elements it has, in row-major order
    sizes: list[Operand]


class Nest(Kernel):
    builder: NestBuilder

    def __init__(
        self, script: Script, definition: ast.FunctionDef, constants: Mapping[str, object]
    ) -> None:
        super().__init__(script, definition, constants)
        self.builder = NestBuilder(script.location(definition))
        self.views: dict[Buffer, _View] = {}
        self.shapes: dict[Buffer, list[ast.expr]] = {}
        self.sizes: set[str] = set()  # the names that a parameter's shape has bound
        self.starts: dict[Operand, Value] = {}  # of the loop of each counter
        self.reductions: list[tuple[Value, Value]] = []  # each axis of this block, and its start
        self._threads = 0  # loops around that are bound to threads
        self._inits: set[ast.stmt] = set()  # that stand where they run
        self.has_dynamic_sizes = self._is_in_call = False

    def read(self, name: str) -> Function:
        definition = self.definition
        self._signature()
        self._bind_sizes([x for x in self.parameters.values() if isinstance(x, Buffer)])
        self._statements(definition.body)
        parameters = list(self._parameters())
        count = sum(isinstance(each.type, VectorType) for each in parameters)
        if not any(
            isinstance(x, ast.Subscript) and isinstance(x.ctx, ast.Store)
            for x in ast.walk(definition)
        ):
            message = "only a function that either returns a value or writes buffers is modelled"
            raise self.script.unsupported(message, definition)
        function = self.builder.function(name, self.script.location(definition), parameters, [])
        premises = {
            "the kernel's buffers do not overlap": count > 1 and not self._promises_no_overlap(),
            LAYOUT_PREMISE: self.declares_layout,
            "the type of a buffer's sizes can count its elements": self.has_dynamic_sizes,
        }
        named = (premise for premise, is_needed in premises.items() if is_needed)
        return evolve(function, premises=(*named, *function.premises))

    def _promises_no_overlap(self) -> bool:
        for statement in self.definition.body:
            match statement:
                case ast.Expr(
                    value=ast.Call(args=[ast.Dict(keys=keys, values=values)]) as call
                ) if self.script.builtin(call) == "func_attr":
                    for key, value in zip(keys, values, strict=True):
                        if key and ast.unparse(key) in ("'tir.noalias'", "'tirx.noalias'"):
                            return ast.unparse(value) in ("True", "T.bool(True)")
        return False

    def _parameters(self) -> Iterator[Parameter]:
        for name, meaning in self.parameters.items():
            if isinstance(meaning, Handle):
                message = f"the handle '{name}' is not matched with a buffer"
                raise self.script.unsupported(message, self.definition)
            local = self.views[meaning].whole if isinstance(meaning, Buffer) else meaning.operand
            assert isinstance(local, Local)
            yield Parameter(local.name, local.type)

    # Buffers.

    def _buffer(self, name: str, call: ast.Call, leading: Sequence[str] = ()) -> Buffer:
        inert = (*LAYOUT, "elem_offset", *(() if leading else ("annotations", "data")))
        bound = self.script.arguments(call, (*leading, "shape", "dtype"), len(leading) + 1, inert)
        for keyword in call.keywords:
            if keyword.arg == "elem_offset" and self._extent(keyword.value, least=0) != 0:
                raise self.script.unsupported("a buffer with an offset is not modelled", call)
        is_parameter = bool(leading) or call.lineno < self.definition.body[0].lineno
        self.declares_layout |= is_parameter and any(x.arg in LAYOUT for x in call.keywords)
        dtype = self.dtype(bound.get("dtype", ast.copy_location(ast.Constant("float32"), call)))
        return self._shaped(name, items(bound["shape"]), dtype)

    def _shaped(self, name: str, shape: list[ast.expr], dtype: DataType) -> Buffer:
        def is_static(size: ast.expr) -> bool:
            names = (x.id for x in ast.walk(size) if isinstance(x, ast.Name))
            known = all(
                x in self.script.namespaces or type(self.scope.get(x)) is int for x in names
            )
            return known and not (isinstance(size, ast.Constant) and isinstance(size.value, str))

        buffer = Buffer(name, tuple(self._extent(x) if is_static(x) else "" for x in shape), dtype)
        self.shapes[buffer] = [self._parsed(size) for size in shape]
        return buffer

    def _parsed(self, size: ast.expr) -> ast.expr:
        """A signature may spell a size as a string."""
        if not (isinstance(size, ast.Constant) and isinstance(size.value, str)):
            return size
        try:
            tree = ast.parse(size.value[:1000], mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise self.script.error("this is not a size", size) from None
        for node in ast.walk(tree):
            ast.copy_location(node, size)
        return tree.body

    def _bind_sizes(self, buffers: Sequence[Buffer]) -> None:
        """A name takes its value from the first axis that has it alone."""
        wholes = [Local(evolve(each.type, layout=""), each.name) for each in buffers]
        for buffer, whole in zip(buffers, wholes, strict=True):
            for axis, size in enumerate(self.shapes[buffer]):
                if isinstance(size, ast.Name) and isinstance(
                    self.scope.get(size.id, Size("")), Size
                ):
                    dtype = self._declared_type(size)
                    self.at(size)
                    value = self.builder.step("tvm.size", [whole], dtype.scalar, axis=axis)
                    self.scope[size.id] = Value(value, dtype)
                    self.sizes.add(size.id)
        for buffer, whole in zip(buffers, wholes, strict=True):
            self.views[buffer] = view = _View(whole, self._sizes(buffer))
            if buffer.type.count is None:
                self.has_dynamic_sizes = True
                self.builder.step("tvm.match_sizes", [whole, *view.sizes])

    def _declared_type(self, size: ast.Name) -> DataType:
        for node in itertools.chain(ast.walk(self.definition), self.script.tree.body):
            if isinstance(node, ast.Assign):
                for target, value in zip(items(node.targets[0]), items(node.value), strict=False):
                    if ast.unparse(target) == size.id and isinstance(value, ast.Call):
                        is_typed = self.script.builtin(value) == "var" and value.args
                        dtype = self.dtype(value.args[0] if is_typed else value.func)
                        if not dtype.is_float and not dtype.is_unsigned:
                            return dtype
        raise self.script.unsupported(f"the type of the size '{size.id}' is not declared", size)

    def _sizes(self, buffer: Buffer) -> list[Operand]:
        return [self._integer(size).operand for size in self.shapes[buffer]]

    def _integer(self, node: ast.expr, like: DataType | None = None) -> Value:
        value = self.value(node, like)
        if value.dtype.is_float or value.shape is not None:
            raise self.script.unsupported("only a scalar integer is modelled here", node)
        if value.dtype.is_unsigned:
            return self.at(node).cast(value, DataType(IntType(value.dtype.width + 1)))
        return value

    def _assign(self, target: ast.expr, node: ast.expr) -> None:
        name = self.script.builtin(node)
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name() as base, attr="view"), keywords=[]):
                old = self._named_buffer(base)
                self._add_view(target, self._shaped("", node.args, old.dtype), old)
            case ast.Call() if name in _ALLOCATIONS:
                self._allocate(target, node)
            case ast.Call(args=[]) if (
                dtypes.NAME.fullmatch(name) and ast.unparse(target) in self.sizes
            ):
                pass
            case ast.Call() if name == "var" and ast.unparse(target) in self.sizes:
                pass
            case _:
                super()._assign(target, node)

    def _named_buffer(self, node: ast.expr) -> Buffer:
        buffer = self.look_up(node) if isinstance(node, ast.Name) else None
        if not isinstance(buffer, Buffer):
            raise self.script.unsupported("only a buffer is modelled here", node)
        return buffer

    def _add_view(self, target: ast.expr, buffer: Buffer, old: Buffer) -> None:
        if buffer.dtype.scalar != old.dtype.scalar:
            raise self.script.unsupported("a view of another type is not modelled", target)
        self.views[buffer] = _View(self.views[old].whole, self._sizes(buffer))
        self._bind(target, buffer)

    def _allocate(self, target: ast.expr, call: ast.Call) -> None:
        buffer = self._buffer(ast.unparse(target), call)
        scope = next((ast.unparse(x.value) for x in call.keywords if x.arg == "scope"), "'local'")
        if self._threads and scope != "'local'":
            raise self.script.unsupported("a buffer that threads may share is not modelled", call)
        match next((each.value for each in call.keywords if each.arg == "data"), None):
            case ast.Attribute(value=base, attr="data"):
                self._add_view(target, buffer, self._named_buffer(base))
            case None if self.script.builtin(call) != "Buffer":
                sizes, type = self._sizes(buffer), evolve(buffer.type, layout="")
                self.at(call)
                self.views[buffer] = _View(self.builder.step("memref.alloc", sizes, type), sizes)
                self._bind(target, buffer)
            case _:
                raise self.script.unsupported("a buffer over this data is not modelled", call)

    def _declare(self, target: ast.expr, call: ast.Call, is_match: bool) -> None:
        if len(self.scope.maps) > 2:
            raise self.script.unsupported("a buffer that is matched here is not modelled", call)
        super()._declare(target, call, is_match)
        self._bind_sizes([self._named_buffer(target)])

    def _access(
        self, node: ast.Subscript
    ) -> tuple[Buffer, list[Operand], dict[str, Attribute], int]:
        """The operands and attributes of a load or a store, and its lanes, or 0 for a scalar."""
        buffer, position = self._named_buffer(node.value), items(node.slice)
        if len(position) != len(buffer.shape):
            raise self.script.error(f"this buffer has {len(buffer.shape)} dimension(s)", node)
        one = ast.copy_location(ast.Constant(1), node)
        stride, lanes = one, 0
        match position[-1:]:
            case [ast.Slice(lower=ast.expr() as base, upper=ast.expr() as upper, step=None)]:
                (first, low), (second, high) = _less_constant(base), _less_constant(upper)
                if first != second or not 0 < high - low <= _MOST_LANES:
                    raise self.script.unsupported("the length of this slice is not plain", node)
                position, lanes = [*position[:-1], base], high - low
            case [ast.Call(args=[base, step, count]) as ramp] if (
                self.script.builtin(ramp) == "Ramp"
            ):
                position, stride, lanes = [*position[:-1], base], step, self._lanes(count)  # type: ignore[assignment]
        whole, sizes = self.views[buffer]
        indices = [self._integer(each).operand for each in (stride, *position)]
        self.at(node)
        segments = len(position), len(sizes)
        return buffer, [whole, *indices, *sizes], {"segments": segments}, lanes

    def _lanes(self, node: ast.expr) -> int:
        count = self._extent(node)
        if not isinstance(count, int) or count > _MOST_LANES:
            raise self.script.unsupported("this number of lanes is not modelled", node)
        return count

    def load(self, node: ast.Subscript) -> Value:
        buffer, operands, attributes, lanes = self._access(node)
        type = VectorType((lanes,), buffer.dtype.scalar) if lanes else buffer.dtype.scalar
        return Value(self.builder.step("tvm.load", operands, type, (), **attributes), buffer.dtype)

    def _store(self, target: ast.Subscript, node: ast.expr) -> None:
        buffer, operands, attributes, lanes = self._access(target)
        value = self.at(target).cast(self.value(node, buffer.dtype), buffer.dtype)
        if value.shape != ((lanes,) if lanes else None):
            raise self.script.unsupported(
                "a store of another number of lanes is not modelled", target
            )
        self.at(target)
        self.builder.step("tvm.store", [value.operand, *operands], VOID, (), **attributes)

    # Expressions.

    def dtype(self, node: ast.expr) -> DataType:
        """An op on vectors has the lanes of its operands."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            scalar, _, lanes = node.value.rpartition("x")
            if lanes.isdecimal() and self._is_in_call:
                node = ast.copy_location(ast.Constant(scalar), node)
        return super().dtype(node)

    def _call(self, call: ast.Call) -> Term:
        outer, self._is_in_call = self._is_in_call, True
        try:
            match self.script.builtin(call), call.args:
                case "Broadcast", [item, count]:
                    value = self.value(item)
                    type = VectorType((self._lanes(count),), value.dtype.scalar)
                    return self.at(call).broadcast(value, type)
                case "if_then_else", [test, first, second] if not call.keywords:
                    return self._either(self.term(test), first, second, call)
            return super()._call(call)
        finally:
            self._is_in_call = outer

    def _conditional(self, node: ast.IfExp) -> Term:
        test = self.term(node.test)
        if isinstance(test, bool):
            return self.term(node.body if test else node.orelse)
        return self._either(test, node.body, node.orelse, node)

    def _either(self, test: Term, first: ast.expr, second: ast.expr, node: ast.expr) -> Value:
        """A load in the arm that is not chosen may be out of bounds."""
        builder, condition = self.builder, self.typed(test, node)
        outer, terms, steps = builder.instructions, [], []
        for arm in (first, second):
            builder.instructions = []
            terms.append(self.term(arm))
            steps.append(builder.instructions)
        builder.instructions = outer
        if not any(step.op in ("tvm.load", "tvm.if") for arm in steps for step in arm):
            outer += [*steps[0], *steps[1]]
            return self._apply("if_then_else", [condition, *terms], node)
        own = [x.dtype if isinstance(x, Value) else self._own_type(x, node) for x in terms]
        dtype = self.at(node).common_type(own)

        def finished(arm: list[Instruction], term: Term) -> list[Value]:
            builder.instructions += arm
            return [builder.cast(self.typed(term, node, dtype), dtype)]

        arms = [builder.region([], partial(finished, *x)) for x in zip(steps, terms, strict=True)]
        return Value(self._branch(condition, arms, node), dtype)

    def _branch(
        self, condition: Value, arms: Sequence[Function], node: ast.expr | ast.stmt
    ) -> Local:
        if condition.dtype != BOOL:
            raise self.script.error("a condition must be a Boolean", node)
        if condition.shape is not None or arms[0].result != arms[1].result:
            raise self.script.unsupported("a branch with these lanes is not modelled", node)
        self.at(node)
        return self.builder.step("tvm.if", [condition.operand], arms[0].result, arms)

    # Statements.

    def _return(self, node: ast.expr) -> Value:
        raise self.script.unsupported("a return beside loops or stores is not modelled", node)

    def _nested(self, node: ast.stmt, statements: Sequence[ast.stmt]) -> list[Value]:
        with self._inner_scope(node):
            self._statements(statements)
        return []

    def _guarded(self, condition: Value, node: ast.stmt, *arms: Callable[[], list[Value]]) -> None:
        both: list[Callable[[], list[Value]]] = [*arms, list]
        self._branch(condition, [self.builder.region([], arm) for arm in both[:2]], node)

    def _if(self, statement: ast.If, siblings: Sequence[ast.stmt], following: int) -> None:
        test = self.term(statement.test)
        arms = [partial(self._nested, statement, x) for x in (statement.body, statement.orelse)]
        if isinstance(test, bool):
            arms[not test]()
        else:
            self._guarded(self.typed(test, statement.test), statement, *arms)

    def _statement(self, statement: ast.stmt) -> Value | None:
        match statement:
            case ast.With(items=[ast.withitem(context_expr=head, optional_vars=None)]):
                if self.script.builtin(head) in ("block", "sblock"):
                    self._block(statement)
                    return None
                if self.script.builtin(head) == "init":
                    self._init(statement)
                    return None
        return super()._statement(statement)

    def _block(self, block: ast.With) -> None:
        """Its `T.where` comes after its axes, and guards all the rest."""
        outer, self.reductions = self.reductions, []
        called = [
            self.script.builtin(x.value) if isinstance(x, ast.Expr) else "" for x in block.body
        ]
        at = called.index("where") if "where" in called else len(called)
        head, rest = block.body[:at], block.body[at:]
        body = list(itertools.dropwhile(_only_declares, block.body))
        values = (x.value for x in body if isinstance(x, ast.Assign))
        if not any(self.script.builtin(x).startswith("axis.") for x in values):
            self._inits.update(body[:1])
        with self._inner_scope(block):
            self._statements(head)
            match rest:
                case [ast.Expr(value=ast.Call(args=[test])), *body] if all(
                    map(_only_declares, head)
                ):
                    self._guarded(self.value(test), block, partial(self._nested, block, body))
                case [where, *_]:
                    raise self.script.unsupported("'where' is not modelled in this place", where)
        self.reductions = outer

    def _init(self, statement: ast.With) -> None:
        """As `LowerInitBlock` has it: where each reduction axis is at its start."""
        if statement not in self._inits:  # it runs first in its block, wherever it is written
            message = "'init' is modelled only after a block's axes and before its statements"
            raise self.script.unsupported(message, statement)
        builder = self.at(statement)
        tests = [builder.apply("eq", *pair) for pair in self.reductions]
        test = reduce(partial(builder.apply, "and"), tests) if tests else builder.number(1, BOOL)
        self._guarded(test, statement, partial(self._nested, statement, statement.body))

    def _axes(self, targets: Sequence[ast.expr], call: ast.Call, name: str) -> None:
        match name.removeprefix("axis."), call.args:
            case "remap", [ast.Constant(value=str() as kinds), bindings] if not kinds.strip("SR"):
                values = [self.value(each) for each in items(bindings)]
                starts = [self.starts.get(each.operand) for each in values]
            case kind, [domain, binding] if kind in _AXES:
                kinds, values = _AXES[kind], [self.value(binding)]
                low = (
                    items(domain)[0]
                    if items(domain)[1:]
                    else ast.copy_location(ast.Constant(0), call)
                )
                starts = [self.value(low, values[0].dtype)]
            case _:
                raise self.script.unsupported("this kind of axis is not modelled", call)
        if not len(targets) == len(values) == len(kinds):
            raise self.script.error(f"this needs {len(values)} variable(s)", call)
        for target, kind, value, start in zip(targets, kinds, values, starts, strict=True):
            if start is None and kind == "R":
                raise self.script.error("only a loop's variable can be remapped", call)
            self.reductions += [(value, start)] if start and kind == "R" else []
            self._bind(target, Value(value.operand, value.dtype))

    def _loop(self, loop: ast.For, call: ast.Call) -> None:
        script, name = self.script, self.script.builtin(call)
        zero = ast.copy_location(ast.Constant(0), call)
        ranges: list[tuple[ast.expr, ast.expr]]
        if name == "grid":
            ranges = [(zero, stop) for stop in call.args]
        elif name in LOOPS or (isinstance(call.func, ast.Name) and call.func.id == "range"):
            bound = script.arguments(call, ("start", "stop"), 1, ("annotations", "thread"))
            ranges = [
                (bound["start"], bound["stop"]) if "stop" in bound else (zero, bound["start"])
            ]
        else:
            raise script.unsupported("this kind of loop is not modelled", loop)
        if len(ranges) != len(items(loop.target)):
            raise script.error(f"this loop needs {len(ranges)} variable(s)", loop)
        ends = [[self._loop_end(x) for x in both] for both in ranges]  # before a variable is bound

        def body(depth: int, counter: Value | None) -> list[Value]:
            with self._inner_scope(loop):
                if counter:
                    self._bind(items(loop.target)[depth - 1], counter)
                if depth == len(ends):
                    self._statements(loop.body)
                    return []
                builder = self.at(items(loop.target)[depth])
                dtype = builder.common_type(each.dtype for each in ends[depth])
                start, stop = (builder.cast(each, dtype) for each in ends[depth])
                inner = Local(dtype.scalar, self.builder.fresh_name())
                self.starts[inner] = start
                region = self.builder.region([inner], lambda: body(depth + 1, Value(inner, dtype)))
                order = "serial" if name in _IN_ORDER else "parallel"
                self.builder.step(
                    "tvm.for", [start.operand, stop.operand], VOID, [region], order=order
                )
            return []

        self._threads += name == "thread_binding"
        body(0, None)
        self._threads -= name == "thread_binding"

    def _loop_end(self, node: ast.expr) -> Value:
        """The loop's variable may take its type, and so wrap where an int32 would not."""
        value = self.value(node)
        is_plain = not value.dtype.is_unsigned and value.dtype.width >= 32
        if value.dtype.is_float or value.shape is not None or not is_plain:
            message = "only a signed integer of 32 bits or more is modelled as a loop's bound"
            raise self.script.unsupported(message, node)
        return value


def _only_declares(statement: ast.stmt) -> bool:
    """Whether it neither loads nor stores."""
    is_simple = isinstance(statement, ast.Assign)
    has_access = any(isinstance(node, ast.Subscript) for node in ast.walk(statement))
    return isinstance(statement, ast.Expr) or (is_simple and not has_access)


def _less_constant(node: ast.expr) -> tuple[str, int]:
    """An expression as the text of one, plus a number."""
    match node:
        case (
            ast.Constant(value=int() as number)
            | ast.Call(args=[ast.Constant(value=int() as number)])
        ) if isinstance(node, ast.Constant) or ast.unparse(node).startswith("T.int"):
            return "", number
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
            text, number = _less_constant(right)
            if not text:
                return ast.dump(left), number if isinstance(op, ast.Add) else -number
    return ast.dump(node), 0
