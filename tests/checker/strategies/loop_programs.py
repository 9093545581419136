"""Generates loop nests over three square arrays, and rewrites them, rightly or not.

A statement is ("for", name, low, high, step, kind, body), ("if", a, b, body), ("set", array,
position, value) or ("sum", name, high, array, position, value): a loop that carries a scalar. An
index is a Python expression over counters and the size `n`. `run` is a second meaning for them,
which shares nothing with the spec.
"""

import ast
import itertools
import random
import re

ARRAYS = "ABC"
_OPS = {"addi": int.__add__, "subi": int.__sub__, "muli": int.__mul__, "xori": int.__xor__}


def _index(generator, names):
    name = generator.choice(names)
    odd = ["0", f"n - 1 - {name}", f"{name} // 2", f"min({name} + 1, n - 1)", f"max({name} - 1, 0)"]
    return name if generator.random() < 0.8 else generator.choice(odd)


def _position(generator, names):
    if len(names) > 1 and generator.random() < 0.7:
        return tuple(generator.sample(names, 2) if generator.random() < 0.4 else names[:2])
    return _index(generator, names), _index(generator, names)


def _value(generator, names, arrays, depth=1):
    if depth and generator.random() < 0.7:
        parts = (_value(generator, names, arrays, depth - 1) for _ in "ab")
        return (generator.choice([*_OPS]), *parts)
    if generator.random() < 0.1:
        return ("index", generator.choice(names))
    return ("get", generator.choice(arrays), _position(generator, names))


def _statement(generator, names):
    array, position = generator.choice("BC"), _position(generator, names)
    readable = ARRAYS if generator.random() < 0.25 else ARRAYS.replace(array, "")
    value, form = _value(generator, names, readable), generator.random()
    if form < 0.12:
        value = _value(generator, [*names, "s"], readable)
        return ("sum", "s", "n", array, position, value)
    if form < 0.55 or len(names) == 3:
        value = ("subi", value, ("get", array, position))  # so that the order matters
    plain = ("set", array, position, value)
    if form > 0.92:
        return ("if", generator.choice(names), generator.choice(["1", names[0]]), [plain])
    return plain


def program(generator):
    nests = []
    for _ in range(generator.choice((1, 1, 2))):
        names = list("ijk"[: generator.choice((1, 2, 2, 2, 3))])
        body = [_statement(generator, names) for _ in range(generator.choice((1, 1, 2)))]
        if len(names) > 1 and generator.random() < 0.25:  # a reduction that its first trip starts
            position, last = (names[0], names[-2]), names[-1]
            step = ("subi", _value(generator, names, "AB"), ("get", "C", position))
            first = ("if", last, "1", [("set", "C", position, ("index", names[0]))])
            body = [first, ("set", "C", position, step)]
        for name in reversed(names):
            low, step = generator.choice([("0", 1)] * 6 + [("1", 1), ("0", 2)])
            body = [("for", name, low, "n", step, generator.choice(("scf", "scf", "affine")), body)]
        nests += body
    return nests


def _renamed(part, name, new):
    if isinstance(part, str):
        return re.sub(rf"\b{name}\b", f"({new})", part)
    if isinstance(part, int):
        return part
    return type(part)(_renamed(each, name, new) for each in part)


def _rewrites(generator, statements, at):
    """What may replace a loop and the statement after it."""
    _, name, low, high, step, kind, body = loop = statements[at]
    rest, outer, size = statements[at + 1 : at + 2], f"{name}{name}t", generator.choice((2, 3))

    def made(name=name, low=low, high=high, step=step, kind=kind, body=body):
        return ("for", name, low, high, step, kind, body)

    tile = made(low=outer, high=f"min({outer} + {size * step}, {high})")
    yield from [[made(outer, step=size * step, body=[tile]), *rest]] * 3
    yield [made(body=_renamed(body, name, f"{high} - 1 - {name} + {low}")), *rest]
    yield [made(high=f"max({low}, {high} // 2)"), made(low=f"max({low}, {high} // 2)"), *rest]
    yield [
        made(low=f"{low} + 2", high=f"{high} + 2", body=_renamed(body, name, f"{name} - 2")),
        *rest,
    ]
    again = ("if", f"{name} + {step}", high, _renamed(body, name, f"{name} + {step}"))
    yield [made(step=2 * step, body=[*body, again]), *rest]
    yield [made(kind="parallel"), *rest]
    if body[0][:3] == ("if", name, "1"):
        yield from [[*_renamed(body[0][3], name, low), made(body=body[1:]), *rest]] * 12
    if len(body) > 1:
        yield from [[made(body=body[:1]), made(body=body[1:]), *rest]] * 3
    if rest and rest[0][:2] == loop[:2]:
        yield from [[made(body=body + rest[0][6])]] * 4
    if len(body) == 1 and body[0][0] == "for" and name not in str(body[0][2:4]):
        yield from [[(*body[0][:6], [made(body=body[0][6])]), *rest]] * 3
        flat = _renamed(_renamed(body[0][6], name, f"{outer} // n"), body[0][1], f"{outer} % n")
        yield [made(outer, "0", "n * n", 1, "scf", flat), *rest]
        count = "((n + 1) // 2)"  # of tiles, whose two loops are fused
        ends = [
            (f"{outer} {op} {count} * 2", f"min({outer} {op} {count} * 2 + 2, n)")
            for op in ("//", "%")
        ]
        inner = made(body[0][1], *ends[1], 1, "scf", body[0][6])
        yield [
            made(
                outer,
                "0",
                f"{count} * {count}",
                1,
                "scf",
                [made(name, *ends[0], 1, "scf", [inner])],
            ),
            *rest,
        ]


def rewritten(generator, statements):
    loops = [at for at, each in enumerate(statements) if each[0] == "for"]
    if not loops:
        return statements
    at = generator.choice(loops)
    *head, body = statements[at]
    if any(each[0] == "for" for each in body) and generator.random() < 0.5:
        return [*statements[:at], (*head, rewritten(generator, body)), *statements[at + 1 :]]
    new = generator.choice([*_rewrites(generator, statements, at)])
    return [*statements[:at], *new, *statements[at + 2 :]]


def mutated(generator, statements):
    text = repr(statements)
    swaps = [("'n'", "'n - 1'"), ("'n'", "'n + 1'"), ("'0'", "'1'"), ("('i', 'j')", "('j', 'i')")]
    swaps += [("'subi'", "'addi'"), ("'B'", "'C'"), ("min(", "max("), (" + 2,", " + 1,")]
    places = [(x.start(), a, b) for a, b in swaps for x in re.finditer(re.escape(a), text)]
    start, old, new = generator.choice(places)
    return ast.literal_eval(text[:start] + new + text[start + len(old) :])


def pair(seed):
    """Two programs, the size or None, and whether the arrays are tensors."""
    generator = random.Random(seed)
    source = program(generator)
    target, size = rewritten(generator, source), generator.choice((None, None, 3, 5, 7))
    if generator.random() < 0.3:
        target = rewritten(generator, target)
    if generator.random() < 0.25:
        target = mutated(generator, target)
    if generator.random() < 0.3:
        source, target = target, source
    if size == 3 and generator.random() < 0.5:
        target = unrolled(target, {"n": size})
    return (
        source,
        target,
        size,
        generator.random() < 0.3 and "parallel" not in str([source, target]),
    )


def unrolled(statements, known):
    found = []
    for each in statements:
        if each[0] == "for":
            _, name, low, high, step, _, body = each
            for value in range(eval(low, {}, known), eval(high, {}, known), step):
                found += unrolled(_renamed(body, name, value), known)
        else:
            found.append(each)
    return found


def run(statements, arrays, known, order=list):
    """Changes the arrays, which are dictionaries. Raise KeyError for an access out of bounds."""

    def place(position, known):
        return tuple(eval(each, {}, known) for each in position)

    def value(part, known):
        if part[0] == "get":
            return arrays[part[1]][place(part[2], known)]
        if part[0] == "index":
            return eval(part[1], {}, known) % 2**32
        return _OPS[part[0]](value(part[1], known), value(part[2], known)) % 2**32

    for form, *parts in statements:
        if form == "for":
            name, low, high, step, kind, body = parts
            counters = range(eval(low, {}, known), eval(high, {}, known), step)
            for counter in order(counters) if kind == "parallel" else counters:
                run(body, arrays, {**known, name: counter}, order)
        elif form == "if":
            if eval(parts[0], {}, known) < eval(parts[1], {}, known):
                run(parts[2], arrays, known, order)
        else:
            *_, array, position, part = parts
            new = value(part, known) if form == "set" else 1
            for counter in range(eval(parts[1], {}, known)) if form == "sum" else ():
                new = (value(part, {**known, parts[0]: counter}) - new) % 2**32
            at = place(position, known)
            arrays[array][at] += 0
            arrays[array][at] = new


class Printer:
    def __init__(self, size, on_tensors):
        self.size, self.on_tensors, self.lines = size, on_tensors, []
        self.type = f"{'tensor' if on_tensors else 'memref'}<{size or '?'}x{size or '?'}xi32>"
        self.numbers, self.arrays = itertools.count(), {each: f"%{each}" for each in ARRAYS}

    def function(self, statements):
        """Nothing but their use ties the other sizes to `n`."""
        size = self.emit(f"{self.type[:6]}.dim %A, {self.index('0', {})} : {self.type}")
        self.statements(statements, {"n": size})
        parameters = ", ".join(f"%{each}: {self.type}" for each in ARRAYS)
        lines = "\n".join([*self.lines, self.ending("return")])
        return f"func.func @f({parameters}) {self.results()} {{\n{lines}\n}}"

    def results(self):
        return f"-> ({', '.join([self.type] * 3)})" if self.on_tensors else ""

    def ending(self, op):
        listed = f" {', '.join(self.arrays.values())} : {self.results()[4:-1]}"
        return op + listed * self.on_tensors

    def emit(self, text):
        name = f"%v{next(self.numbers)}"
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, text, known):
        node = ast.parse(text, mode="eval").body if isinstance(text, str) else text
        if isinstance(node, ast.Name):
            return known[node.id]
        if isinstance(node, ast.Constant):
            return self.emit(f"arith.constant {node.value} : index")
        if isinstance(node, ast.Call):
            op, parts = f"{node.func.id}si", node.args
        else:
            names = {"Add": "addi", "Sub": "subi", "Mult": "muli", "FloorDiv": "floordivsi"}
            op, parts = names.get(type(node.op).__name__, "remsi"), (node.left, node.right)
        first, second = (self.index(each, known) for each in parts)
        return self.emit(f"arith.{op} {first}, {second} : index")

    def access(self, array, position, known):
        listed = ", ".join(self.index(each, known) for each in position)
        return f"{self.arrays[array]}[{listed}] : {self.type}"

    def value(self, part, known):
        if part[0] == "get":
            op = "tensor.extract" if self.on_tensors else "memref.load"
            return self.emit(f"{op} {self.access(*part[1:], known)}")
        if part[0] == "index":
            return self.emit(f"arith.index_cast {self.index(part[1], known)} : index to i32")
        first, second = (self.value(each, known) for each in part[1:])
        return self.emit(f"arith.{part[0]} {first}, {second} : i32")

    def statements(self, statements, known):
        for form, *parts in statements:
            getattr(self, f"_{form}")(known, *parts)

    def _set(self, known, array, position, part):
        new = part if isinstance(part, str) else self.value(part, known)
        if self.on_tensors:
            place = self.access(array, position, known)
            self.arrays[array] = self.emit(f"tensor.insert {new} into {place}")
        else:
            self.lines.append(f"memref.store {new}, {self.access(array, position, known)}")

    def _sum(self, known, name, high, array, position, part):
        low, high, step = (self.index(each, known) for each in ("0", high, "1"))
        one, own = self.emit("arith.constant 1 : i32"), f"%s{next(self.numbers)}"
        total = self.emit(
            f"scf.for {own} = {low} to {high} step {step} iter_args({own}t = {one}) -> (i32) {{"
        )
        new = self.emit(f"arith.subi {self.value(part, {**known, name: own})}, {own}t : i32")
        self.lines.append(f"scf.yield {new} : i32 }}")
        self._set(known, array, position, total)

    def _region(self, head, body, known, ending, otherwise=""):
        result = f"%r{next(self.numbers)}"
        self.lines.append(f"{result}:3 = " * self.on_tensors + f"{head} {self.results()} {{")
        self.statements(body, known)
        self.lines.append(f"{self.ending(ending)} }} {otherwise}")
        if self.on_tensors:
            self.arrays = {each: f"{result}#{n}" for n, each in enumerate(ARRAYS)}

    def _if(self, known, first, second, body):
        first, second = self.index(first, known), self.index(second, known)
        test = self.emit(f"arith.cmpi slt, {first}, {second} : index")
        otherwise = f"else {{ {self.ending('scf.yield')} }}"
        self._region(f"scf.if {test}", body, known, "scf.yield", otherwise)

    def _for(self, known, name, low, high, step, kind, body):
        own = f"%c{next(self.numbers)}"
        low, high, by = (self.index(each, known) for each in (low, high, str(step)))
        head, ending = {
            "scf": (f"scf.for {own} = {low} to {high} step {by}", "scf.yield"),
            "affine": (f"affine.for {own} = {low} to {high} step {step}", "affine.yield"),
            "parallel": (f"scf.parallel ({own}) = ({low}) to ({high}) step ({by})", "scf.reduce"),
        }[kind]
        if self.on_tensors:
            head += f" iter_args({', '.join(f'{own}{x} = {y}' for x, y in self.arrays.items())})"
            self.arrays = {each: own + each for each in ARRAYS}
        self._region(head, body, {**known, name: own}, ending)
