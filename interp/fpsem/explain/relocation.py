"""Moves a counterexample into small buffers that `fpsem run` can take, and replays it there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from fpsem.checker.goals import Goal
from fpsem.checker.replay import Replay, replay
from fpsem.explain.footprint import Footprint
from fpsem.ir.buffers import Buffer, Buffers, can_hold, size_of
from fpsem.ir.types import BLOCK_BITS, FloatType, PointerType, Scalar, lane_types
from fpsem.outcomes.memory import BYTE, QUALITIES, Cell, GivenMemory, cells_of, parts_of
from fpsem.outcomes.names import Names
from fpsem.semantics.inputs import World, any_value, argument
from fpsem.semantics.memory.pointers import BLOCK, block_numbered
from fpsem.solve.engines import Engines
from fpsem.terms.evaluate import Model
from fpsem.terms.term import variables_of

_MOST_BYTES = 1024  # of one buffer

Moves = dict[int, tuple[int, int]]  # for a block, its new number and how far it moves


def relocated(
    goal: Goal, found: Replay, footprints: Sequence[Footprint], names: Names, engines: Engines
) -> tuple[Replay, list[Buffer]] | None:
    """None if the fault needs more than buffers of numbers, such as a pointer in memory."""
    steps = (
        step
        for side in (goal.source, goal.target)
        for function in side.functions.values()
        for step in function.instructions()
    )
    wanted = [step.attributes.get("align") for step in steps]
    wanted += [
        mark.attributes.get(key)
        for side in (goal.source, goal.target)
        for parameter in side.entry.parameters
        for mark in parameter.annotations
        for key in ("align", "bytes")
    ]
    alignment = max(x for x in (1, *wanted) if isinstance(x, int) and x <= 256 and not x & x - 1)
    tried = []
    for keeps, by_bytes in ((1, False), (alignment, False), (alignment, True), (0, True)):
        layout = _layout(found, footprints, names, keeps, by_bytes)
        if layout is None or layout in tried:
            continue
        tried.append(layout)
        model = _moved(found, *layout, names)
        if again := replay(goal, model, engines, found.target.machine.chooser.bit):
            return again, layout[0]
    return None


def _pointers(found: Replay) -> Iterator[tuple[int, int, PointerType, int]]:
    """The position, the lane, the type and the value of each pointer among the arguments."""
    for position, value in enumerate(found.arguments):
        for index, (type, lane) in enumerate(zip(lane_types(value.type), value.lanes, strict=True)):
            if isinstance(type, PointerType) and isinstance(lane, int):
                yield position, index, type, lane


def _layout(
    found: Replay, footprints: Sequence[Footprint], names: Names, keeps: int, by_bytes: bool
) -> tuple[list[Buffer], Moves] | None:
    """A buffer has the bytes in use, from a multiple of `keeps`; with 0, it has the whole block."""
    platform, first = names.platform, footprints[0]
    parameters = found.source.machine.executor.program.entry.parameters
    buffers, moves = Buffers(platform.globals), Moves()
    for block, start, _ in platform.globals.values():
        moves[block] = block, start - names.extent(block)[0]
    cells = [cell for each in footprints for _, cell in each.accesses]
    cells += [cell for each in footprints for cell in each.written]
    read = set().union(*(each.read for each in footprints))
    if any(isinstance(cell.type, PointerType) and cell[:2] in read for cell in cells):
        return None
    for position, _, pointer, lane in _pointers(found):
        block = parts_of(lane, pointer)[0]
        if not block or block in moves:
            continue
        start, size = names.extent(block)
        own = [cell for cell in cells if cell.block == block]
        touched = {at for cell in own for at in range(cell.address, cell.address + cell.size)}
        touched |= {at for number, at in read if number == block}
        ends = [end for at in touched for end in (at, at + 1)]
        ends += [x.address for each in footprints for x in each.pointers if x.block == block]
        offsets = [
            at for end in ends if (at := (end - start) % (1 << pointer.storage_width)) <= size
        ]
        low, high = (min(offsets, default=0), max(offsets, default=0)) if keeps else (0, size)
        low -= (start + low) % (keeps or 1)
        type = BYTE if by_bytes else _usual_type(own or cells)
        if high - low > _MOST_BYTES:
            return None
        count = -((low - high) // size_of(type))
        old = Buffer("", block, (start + low) % (1 << pointer.storage_width), type, (0,) * count)
        lanes = tuple(first.at_entry(x) if _meets(x, read) else 0 for x in cells_of(old))
        qualities = frozenset(
            word
            for word, symbol in QUALITIES.items()
            for term in [platform.blocks.quality(symbol, block_numbered(block))]
            if first.model.evaluate(term) and _is_asked(found, symbol)
        )
        new = buffers.add(f"%{parameters[position].name}", type, lanes, qualities, pointer)
        moves[block] = new.block, new.start - old.start
    return list(buffers), moves


def _is_asked(found: Replay, symbol: object) -> bool:
    met = found.source.machine.met | found.target.machine.met
    return any(term.op == "function" and term.data._replace(sorts=()) == symbol for term in met)


def _meets(cell: Cell, places: set[tuple[int, int]]) -> bool:
    return any((cell.block, cell.address + at) in places for at in range(cell.size))


def _usual_type(cells: Sequence[Cell]) -> Scalar:
    """A float wherever there is one."""
    counts = Counter(
        x.type for x in cells if can_hold(x.type) and not isinstance(x.type, PointerType)
    )
    return max(counts, key=lambda type: (isinstance(type, FloatType), counts[type]), default=BYTE)


def _moved(found: Replay, buffers: list[Buffer], moves: Moves, names: Names) -> Model:
    """All that the environment says of the old places, such as what callees do, moves too."""
    platform, old = names.platform, found.environment
    width = platform.pointer.storage_width

    def place(block: int, address: int) -> tuple[int, int]:
        number, distance = moves.get(block, (block, 0))
        return number, (address + distance) % (1 << width)

    def key(sorts: Sequence[object], values: tuple[int, ...]) -> tuple[int, ...]:
        new = list(values)
        for index, sort in enumerate(sorts):
            if sort == platform.pointer.width:
                block, address = place(*parts_of(values[index], platform.pointer))
                new[index] = block << width | address
            elif sort == BLOCK_BITS and sorts[index + 1 : index + 2] == (64,):
                new[index : index + 2] = place(*values[index : index + 2])
            elif sort == BLOCK_BITS:
                new[index] = place(values[index], 0)[0]
        return tuple(new)

    model = Model(dict(old.values))
    for symbol, table in old.tables.items():
        model.tables[symbol] = {key(symbol.sorts[:-1], at): value for at, value in table.items()}
    for symbol, table in GivenMemory(platform, buffers).tables.items():
        model.tables.setdefault(symbol, {}).update(table)
    for position, index, type, lane in _pointers(found):
        whole = found.arguments[position].type
        lanes = any_value(argument(position), whole, World(False, False), platform.blocks.chooser)
        block, address = place(*parts_of(lane, type))
        for part in variables_of([lanes[index].term]):
            model.values[part] = block if part.data.options[-1] == BLOCK else address
    return model
