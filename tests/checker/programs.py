"""Seeded pairs of small programs in a five-bit format. The target is a mutant of the source."""

import random
from typing import NamedTuple

F = "f5E2M2"
# Bit patterns: the zeros, 1, -1, 2, a subnormal, infinity, and a quiet and a signalling NaN.
CONSTANTS = [f"bitcast (i5 {bits} to {F})" for bits in (0, 16, 4, 20, 8, 1, 12, 14, 13)]
BINARY = ["fadd", "fsub", "fmul", "fdiv", "frem"]
CALLED = ["minnum", "maxnum", "minimum", "maximumnum", "copysign"]
UNARY = ["fneg", "fabs", "sqrt", "freeze", "bits"]
PREDICATES = ["oeq", "olt", "uge", "une", "ord"]


class Line(NamedTuple):
    op: str
    flags: tuple
    operands: tuple  # a, b, and two more for a comparison
    predicate: str


class Program(NamedTuple):
    parameters: tuple
    lines: tuple
    result: str
    attributes: str


def _operand(generator, names):
    kind = generator.random()
    if kind < 0.72:
        return generator.choice(names[-2:] if generator.random() < 0.6 else names)
    return generator.choice(CONSTANTS) if kind < 0.9 else "undef" if kind < 0.97 else "poison"


def _flags(generator):
    return tuple(flag for flag in ("nnan", "ninf", "nsz") if generator.random() < 0.2)


def _line(generator, names):
    op = generator.choice([*BINARY, *CALLED, *UNARY, "freeze", "select", "select", "branch"])
    operands = tuple(_operand(generator, names) for _ in range(4))
    return Line(op, _flags(generator), operands, generator.choice(PREDICATES))


def _names(program, count):
    return [
        *(parameter.split()[-1] for parameter in program.parameters),
        *(f"%v{i}" for i in range(count)),
    ]


def _mutate(program, generator):
    lines = list(program.lines)
    index = generator.randrange(len(lines))
    line, names = lines[index], _names(program, index)
    kind = generator.randrange(8)
    if kind == 0:
        return program._replace(result=_operand(generator, _names(program, len(lines))))
    if kind in (1, 2):
        lines[index] = line._replace(flags=_flags(generator))
    elif kind == 3:
        lines[index] = line._replace(
            operands=(line.operands[1], line.operands[0], *line.operands[2:])
        )
    elif kind == 4:
        operands = list(line.operands)
        operands[generator.randrange(2)] = _operand(generator, names)
        lines[index] = line._replace(operands=tuple(operands))
    elif kind == 5:
        lines[index] = line._replace(op=_line(generator, names).op)
    elif kind == 6:
        lines[index] = line._replace(op="copy")
    else:
        last = Line(
            generator.choice(["freeze", "fmul"]), (), (program.result, CONSTANTS[2]) * 2, ""
        )
        return program._replace(lines=(*lines, last), result=f"%v{len(lines)}")
    return program._replace(lines=tuple(lines))


def _text(line, name):
    a, b, c, d = line.operands
    flags = " ".join(line.flags)
    label = name[1:]
    compare = f"{name}.c = fcmp {line.predicate} {F} {c}, {d}\n"
    if line.op in BINARY:
        return f"{name} = {line.op} {flags} {F} {a}, {b}"
    if line.op in CALLED:
        return f"{name} = call {flags} {F} @llvm.{line.op}.{F}({F} {a}, {F} {b})"
    return {
        "fneg": f"{name} = fneg {flags} {F} {a}",
        "fabs": f"{name} = call {flags} {F} @llvm.fabs.{F}({F} {a})",
        "sqrt": f"{name} = call {flags} {F} @llvm.sqrt.{F}({F} {a})",
        "freeze": f"{name} = freeze {F} {a}",
        "copy": f"{name} = bitcast {F} {a} to {F}",
        "bits": f"{name}.a = bitcast {F} {a} to i5\n{name}.b = bitcast {F} {b} to i5\n"
        f"{name}.x = xor i5 {name}.a, {name}.b\n{name} = bitcast i5 {name}.x to {F}",
        "select": f"{compare}{name} = select {flags} i1 {name}.c, {F} {a}, {F} {b}",
        "branch": f"{compare}br i1 {name}.c, label {name}.t, label {name}.f\n"
        f"{label}.t:\nbr label {name}.j\n{label}.f:\nbr label {name}.j\n"
        f"{label}.j:\n{name} = phi {flags} {F} [{a}, {name}.t], [{b}, {name}.f]",
    }[line.op]


def _function(name, program):
    body = "\n".join(_text(line, f"%v{i}") for i, line in enumerate(program.lines))
    head = f"define {F} @{name}({', '.join(program.parameters)}) {program.attributes}"
    return f"{head} {{\n{body}\nret {F} {program.result}\n}}\n"


def pair_text(seed, arguments=1, lengths=(1, 3), mutations=1):
    generator = random.Random(seed)
    parameters = tuple(
        f"{F} {'noundef ' * (generator.random() < 0.3)}%{name}" for name in "xy"[:arguments]
    )
    flushes = '"denormal-fp-math"="preserve-sign,positive-zero"' * (generator.random() < 0.15)
    source = Program(parameters, (), "", flushes)
    for count in range(generator.randint(*lengths)):
        line = _line(generator, _names(source, count))
        source = source._replace(lines=(*source.lines, line), result=f"%v{count}")
    target = source
    for _ in range(mutations):
        target = _mutate(target, generator)
    if generator.random() < 0.3:
        source, target = target, source
    return _function("src", source) + _function("tgt", target)
