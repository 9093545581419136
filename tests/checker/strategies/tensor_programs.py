"""Generates pairs of MLIR functions on matrices, whose steps are the same but are spelled apart."""

# ruff: noqa: E501

import random
import re

_MAPS = {
    "ij": "(i, j) -> (i, j)",
    "ji": "(i, j) -> (j, i)",
    "i": "(i, j) -> (i)",
    "j": "(i, j) -> (j)",
}
_INTEGER_OPS = ("addi", "muli", "subi", "divsi", "maxsi")
_FLOAT_OPS = ("addf", "mulf", "subf", "maximumf")
_NAMED = {"add": "add", "mul": "mul", "sub": "sub", "div": "div", "max": "max"}
_STABLEHLO = {"add": "add", "mul": "multiply", "sub": "subtract", "max": "maximum"}


class Writer:
    """`plan` settles what is computed, and `style` how it is written."""

    def __init__(self, plan, style, element, with_stablehlo):
        self.plan, self.style, self.element = plan, style, element
        self.with_stablehlo = with_stablehlo
        self.matrix, self.row = f"tensor<?x?x{element}>", f"tensor<?x{element}>"
        self.is_float = element.startswith("f")
        self.lines = [f"%c{n} = arith.constant {n} : index" for n in range(3)]
        self.count = 0

    def emit(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def sizes(self, x):
        return [self.emit(f"tensor.dim {x}, %c{axis} : {self.matrix}") for axis in (0, 1)]

    def index(self, expression, *operands):
        names = ", ".join("abc"[: len(operands)])
        return self.emit(
            f"affine.apply affine_map<({names}) -> ({expression})>({', '.join(operands)})"
        )

    def constant(self, number):
        return self.emit(
            f"arith.constant {float(number) if self.is_float else number} : {self.element}"
        )

    def empty(self, *sizes):
        return self.emit(
            f"tensor.empty({', '.join(sizes)}) : {self.matrix if sizes[1:] else self.row}"
        )

    def filled(self, value, *sizes):
        type = self.matrix if sizes[1:] else self.row
        if self.style.random() < 0.5:
            return self.emit(f"tensor.splat {value}[{', '.join(sizes)}] : {type}")
        return self.emit(
            f"linalg.fill ins({value} : {self.element}) outs({self.empty(*sizes)} : {type}) -> {type}"
        )

    def generic(self, operands, body, kinds=("parallel", "parallel")):
        """Each operand has its map. The last is the output, and the elements are %a, %b and %c."""
        maps = [_MAPS.get(map, map) for _, map in operands]
        types = [self.matrix if "," in map.split("->")[1] else self.row for map in maps]
        values = [value for value, _ in operands]
        elements = ", ".join(f"%{name}: {self.element}" for name in "abc"[: len(values)])
        listed = ", ".join(f"affine_map<{map}>" for map in maps)
        iterators = ", ".join(f'"{kind}"' for kind in kinds)
        return self.emit(
            f"linalg.generic {{indexing_maps = [{listed}], iterator_types = [{iterators}]}} "
            f"ins({', '.join(values[:-1])} : {', '.join(types[:-1])}) outs({values[-1]} : {types[-1]}) "
            f"{{ ^bb0({elements}): {body} linalg.yield %r : {self.element} }} -> {types[-1]}".replace(
                "linalg.yield %r", "linalg.yield %r" if body else "linalg.yield %a"
            )
        )

    def generated(self, x, sizes, position):
        return self.emit(
            f"tensor.generate {', '.join(sizes)} {{ ^bb0(%i: index, %j: index): "
            + " ".join(
                f"%{name} = affine.apply affine_map<(i, j)[n] -> ({each})>(%i, %j)[{sizes[0]}]"
                for name, each in zip("pq", position, strict=True)
            )
            + f" %r = tensor.extract {x}[%p, %q] : {self.matrix} tensor.yield %r : {self.element} }}"
            f" : {self.matrix}"
        )

    def op(self):
        return self.plan.choice(_FLOAT_OPS if self.is_float else _INTEGER_OPS)

    def binary(self, x, y):
        op, way, type = self.op(), self.style.randrange(3), self.matrix
        if way == 0:
            return self.emit(f"arith.{op} {x}, {y} : {type}")
        out = self.empty(*self.sizes(x))
        if way == 1:
            return self.emit(
                f"linalg.{_NAMED[op[:3]]} ins({x}, {y} : {type}, {type}) outs({out} : {type}) -> {type}"
            )
        map = self.style.choice(("ij", "ji"))
        return self.generic(
            [(x, map), (y, map), (out, map)], f"%r = arith.{op} %a, %b : {self.element}"
        )

    def transposed(self, x, _):
        sizes, way, type = self.sizes(x)[::-1], self.style.randrange(3), self.matrix
        if way == 0:
            return self.emit(
                f"linalg.transpose ins({x} : {type}) outs({self.empty(*sizes)} : {type}) permutation = [1, 0]"
            )
        if way == 1:
            return self.generic([(x, "ji"), (self.empty(*sizes), "ij")], "")
        return self.generated(x, sizes, ("j", "i"))

    def reduced(self, x, y):
        """Each row of one is folded, and the total joined with every element of a row of the other."""
        op, last, way = self.op(), self.op(), self.style.randrange(2 + self.with_stablehlo)
        number = self.plan.choice((0, 1))
        start = self.filled(self.constant(number), self.sizes(x)[0])
        if way == 2 and op[:3] in _STABLEHLO:
            one = f"tensor<{self.element}>"
            start = self.emit(f"tensor.from_elements {self.constant(number)} : {one}")
            rows = self.emit(
                f"stablehlo.reduce({x} init: {start}) applies stablehlo.{_STABLEHLO[op[:3]]} across "
                f"dimensions = [1] : ({self.matrix}, {one}) -> {self.row}"
            )
        elif way == 0:
            rows = self.emit(
                f"linalg.reduce {{ arith.{op} }} ins({x} : {self.matrix}) outs({start} : {self.row}) dimensions = [1]"
            )
        else:
            body = f"%r = arith.{op} %b, %a : {self.element}"
            rows = self.generic([(x, "ij"), (start, "i")], body, ("parallel", "reduction"))
        body = f"%r = arith.{last} %a, %b : {self.element}"
        return self.generic([(y, "ij"), (rows, "i"), (self.empty(*self.sizes(y)), "ij")], body)

    def shared(self, x, _):
        """The first column is computed on, and then broadcast. A fused form may choose for each copy."""
        op, sizes = self.op(), self.sizes(x)
        column = self.emit(
            f"tensor.extract_slice {x}[0, 0] [{sizes[0]}, 1] [1, 1] : {self.matrix} to {self.row}"
        )
        if self.style.random() < 0.3:
            return self.generic(
                [(column, "i"), (self.empty(*sizes), "ij")],
                f"%r = arith.{op} %a, %a : {self.element}",
            )
        once = self.emit(f"arith.{op} {column}, {column} : {self.row}")
        return self.generic([(once, "i"), (self.empty(*sizes), "ij")], "")

    def product(self, x, y):
        out, type = self.filled(self.constant(0), self.sizes(x)[0], self.sizes(y)[1]), self.matrix
        if self.style.random() < 0.4:
            return self.emit(
                f"linalg.matmul ins({x}, {y} : {type}, {type}) outs({out} : {type}) -> {type}"
            )
        loops, kind = self.style.sample("ijk", 3), "f" if self.is_float else "i"
        maps = [f"({', '.join(loops)}) -> ({each})" for each in ("i, k", "k, j", "i, j")]
        body = f"%p = arith.mul{kind} %a, %b : {self.element} %r = arith.add{kind} %c, %p : {self.element}"
        kinds = ["reduction" if loop == "k" else "parallel" for loop in loops]
        return self.generic(list(zip((x, y, out), maps, strict=True)), body, kinds)

    def sliced(self, x, _):
        (rows, columns), offset, stride = (
            self.sizes(x),
            self.plan.randrange(2),
            self.plan.randint(1, 2),
        )
        rows = self.index(f"(a - {offset}) ceildiv {stride}", rows)
        if self.style.random() < 0.5:
            return self.generated(x, (rows, columns), (f"i * {stride} + {offset}", "j"))
        return self.emit(
            f"tensor.extract_slice {x}[{offset}, 0] [{rows}, {columns}] [{stride}, 1] : {self.matrix} to {self.matrix}"
        )

    def inserted(self, part, whole, row):
        sizes = ", ".join(self.sizes(part))
        return self.emit(
            f"tensor.insert_slice {part} into {whole}[{row}, 0] [{sizes}] [1, 1] : {self.matrix} into {self.matrix}"
        )

    def padded(self, x, _):
        low, high, value = self.plan.randrange(2), self.plan.randrange(2), self.constant(2)
        if self.style.random() < 0.5:
            return self.emit(
                f"tensor.pad {x} low[{low}, 0] high[0, {high}] {{ ^bb0(%i: index, %j: index): "
                f"tensor.yield {value} : {self.element} }} : {self.matrix} to {self.matrix}"
            )
        sizes = [
            self.index(f"a + {n}", size) for n, size in zip((low, high), self.sizes(x), strict=True)
        ]
        return self.inserted(x, self.filled(value, *sizes), low)

    def joined(self, x, y):
        type = self.matrix
        if self.style.random() < 0.6:
            return self.emit(f"tensor.concat dim(0) {x}, {y} : ({type}, {type}) -> {type}")
        rows, columns = self.sizes(x)
        whole = self.empty(self.index("a + b", rows, self.sizes(y)[0]), columns)
        return self.inserted(y, self.inserted(x, whole, 0), rows)

    def reshaped(self, x, _):
        if self.style.random() < 0.5:
            return x
        flat = self.emit(f"tensor.collapse_shape {x} [[0, 1]] : {self.matrix} into {self.row}")
        return self.emit(
            f"tensor.expand_shape {flat} [[0, 1]] output_shape [{', '.join(self.sizes(x))}] : {self.row} into {self.matrix}"
        )

    def flattened(self, x, _):
        flat = self.emit(f"tensor.collapse_shape {x} [[0, 1]] : {self.matrix} into {self.row}")
        count, column = (
            self.emit(f"tensor.dim {flat}, %c0 : {self.row}"),
            f"tensor<?x1x{self.element}>",
        )
        tall = self.emit(
            f"tensor.expand_shape {flat} [[0, 1]] output_shape [{count}, 1] : {self.row} into {column}"
        )
        return self.emit(f"tensor.cast {tall} : {column} to {self.matrix}")

    def numbered(self, x, _):
        cast = f"%n = arith.index_cast %k : index to {'i8' if self.is_float else self.element}"
        cast += (
            f" %m = arith.sitofp %n : i8 to {self.element}"
            if self.is_float
            else " %m = arith.addi %n, %n : i8"
        )
        axis, op, flip = self.plan.randrange(2), self.op(), self.style.randrange(2)
        body = f"%k = linalg.index {axis ^ flip} : index {cast} %r = arith.{op} %a, %m : {self.element}"
        map = ("ij", "ji")[flip]
        return self.generic([(x, map), (self.empty(*self.sizes(x)), map)], body)

    def reversed(self, x, _):
        return self.generated(x, self.sizes(x), ("n - 1 - i", "j"))


_STEPS = "binary binary transposed reduced reduced shared product sliced padded joined reshaped flattened numbered reversed".split()  # noqa: SIM905
_MUTATIONS = [
    (r"%a, %b", "%b, %a"),
    (r"%b, %a", "%a, %b"),
    (r"-> \(i, j\)", "-> (j, i)"),
    (r"-> \(i\)", "-> (j)"),
    (r"arith\.add", "arith.sub"),
    (r"arith\.muli", "arith.divsi"),
    (r"arith.constant 0(?=(\.0)? : [if]\d)", "arith.constant 1"),
    (r", %c0 :", ", %c1 :"),
    (r", %c1 :", ", %c0 :"),
    (r"\[0, 0\]", "[0, 1]"),
    (r"n - 1 - i", "n - i"),
    (r"ceildiv", "floordiv"),
    (r"tensor.cast %y", "tensor.cast %x"),
    (r"linalg.yield %r", "linalg.yield %a"),
]


def function(seed, style, with_stablehlo=True):
    """`@f` of two square matrices of one type, or of two of any sizes."""
    plan = random.Random(seed)
    element = plan.choice(("i8", "f16"))
    given = plan.choice(("?x?", "?x?", "3x3", "?x2"))
    writer = Writer(plan, random.Random(f"{seed} {style}"), element, with_stablehlo)
    type = f"tensor<{given}x{element}>"
    values = [writer.emit(f"tensor.cast %{name} : {type} to {writer.matrix}") for name in "yx"]
    for _ in range(plan.randint(1, 3)):
        step = getattr(writer, plan.choice(_STEPS))
        values.append(step(plan.choice(values[-2:] + values[-1:] * 3), plan.choice(values)))
    header = f"func.func @f(%x: {type}, %y: {type}) -> {writer.matrix} {{"
    return "\n".join([header, *writer.lines, f"return {values[-1]} : {writer.matrix}", "}"])


def pair(seed):
    source, target, generator = (
        function(seed, "source"),
        function(seed, "target"),
        random.Random(-seed),
    )
    kinds = [(old, new) for old, new in _MUTATIONS if re.search(old, target)]
    if generator.random() < 0.6:
        old, new = generator.choice(kinds)
        match = generator.choice(list(re.finditer(old, target))[-3:])
        target = target[: match.start()] + new + target[match.end() :]
    return source, target
