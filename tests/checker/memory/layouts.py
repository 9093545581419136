"""Brute force over placements of buffers. It compares bytes, and shares nothing with the checker's
comparison of memory.
"""

import itertools
import random

from fpsem.deadline import Deadline
from fpsem.machine.explore import explore
from fpsem.machine.state import End
from fpsem.machine.step import Machine
from fpsem.outcomes.given import Given
from fpsem.outcomes.memory import BYTE, Cell
from fpsem.solve.engines import Engines
from fpsem.terms.evaluate import Model
from fpsem.terms.term import variables_of
from tests.checker.memory.programs import OUTSIDER

# One callee that @outsider may be. It records what it reads, and then writes there.
CALLEE = """@log = global [2 x i32] zeroinitializer
define void @outsider(ptr %a) noinline {
%seen = load i32, ptr PLACE, align 1
%old = load i32, ptr @log
%moved = mul i32 %old, 31
%new = add i32 %moved, %seen
store i32 %new, ptr @log
WRITE
ret void
}"""
CALLEES = [
    CALLEE.replace("PLACE", place).replace("WRITE", write)
    for place, write in [
        ("%a", "store float 9.0, ptr %a, align 1"),
        ("%a", ""),
        ("@g", "store float 9.0, ptr @g"),
    ]
]
UB, POISON, ANY = "ub", "poison", "any"


def with_callee(text, seed):
    return text.replace(OUTSIDER, CALLEES[seed % len(CALLEES)])


def _buffer(choose, first, count, has_poison=True):
    elements = [str(first + index) for index in range(count)]
    for special in ["-0.0", *["poison"] * has_poison]:
        if elements and choose.random() < 0.2:
            elements[choose.randrange(count)] = special
    return f"float[{', '.join(elements)}]"


def layouts(seed, is_roomy=False):
    """Endless arguments: apart, at each overlap, on the global, in buffers that end early."""
    choose = random.Random(seed)
    others = [
        "apart",
        "%p",
        "%p + 4",
        "%p - 4",
        "apart",
        "%p + 8",
        "%p - 8",
        "%p + 2",
        "@g",
        "@g + 4",
    ]
    for turn, other in enumerate(itertools.cycle(others)):
        is_tight = not is_roomy and turn % 3 == 2
        sizes = [choose.randrange(5) if is_tight else 10 for _ in "pq"]
        offset = 0 if is_tight else choose.choice([8, 8, 12])
        p = f"{_buffer(choose, 10, sizes[0], not is_roomy)} + {offset}"
        q = _buffer(choose, 30, sizes[1], not is_roomy) if other == "apart" else other
        if "@" in other and choose.random() < 0.5:
            p, q = other, p
        yield [p, q, "5.0", choose.choice(["true", "false"]), str(choose.randrange(3))]


def _byte_values(lane, origins):
    """Its value, if it has one. Undef and the bits of a NaN give several."""
    open = [each for each in variables_of(lane) if each in origins]
    found = set()
    for filling in (0, -1, 0x55555555) if open else (0,):
        values = Model({x: filling % (1 << x.width) for x in open}).evaluate_all(lane)
        found.add(POISON if values[lane.poison] else values[lane.term])
    return POISON if POISON in found else found.pop() if len(found) == 1 else ANY


def outcome(pair, program, arguments):
    """UB, or the result and every byte outside; None if there are several executions."""
    contents = {"@g": "float[50, 51, 52, 53]", "@log": "i32[0, 0]"}
    used = {f"@{each.name}" for each in program.outside.globals} & contents.keys()
    stated = {each.split()[0] for each in arguments if "=" in each}
    globals = [f"{name} = {contents[name]}" for name in sorted(used - stated)]
    if "@g" not in used:
        arguments = [each.replace("@g", "float[50, 51, 52, 53]") for each in arguments]
    given = Given(program, [*arguments, *globals])
    memory = given.memory()
    machine = Machine(pair.reading, program, Engines(Deadline(60)), pair.world, memory)
    states = explore(machine, given.arguments)
    if any(each.end is End.UB for each in states):
        return UB
    (state, *others), origins = states, machine.chooser.origins
    if others or state.end is not End.RETURNED:
        return None
    found = {"result": _byte_values(state.result[0], origins)}
    for buffer in memory.buffers:
        for at in range(buffer.size):
            lane = memory.read(state.store.memory, Cell(buffer.block, buffer.start + at, BYTE))
            found[buffer.name, at] = _byte_values(lane, origins)
    return found


def difference(pair, arguments):
    """What the target does wrong on them, "" if nothing, or None if that says nothing."""
    allowed = outcome(pair, pair.source, arguments)
    given = allowed not in (UB, None) and outcome(pair, pair.target, arguments)
    if not given or given == UB:
        return given or None
    for place, ours in allowed.items():
        if ours not in (POISON, given[place]) and (ours != ANY or given[place] == POISON):
            return f"{place} is {given[place]}, and not {ours}"
    return ""
