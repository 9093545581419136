"""Generated functions on memory, and mutants of their addresses, sizes, order and promises.

Each is `float @test(ptr %p, ptr %q, float %x, i1 %c, i2 %i)`. They hold no op that makes a NaN from
the small numbers of `layouts`, so nearly every execution has one outcome.
"""

import itertools
import random
import re

TYPES = {"float": 4, "i32": 4, "i16": 2, "i64": 8, "<2 x float>": 8}
TAGS = {"float": "!3", "i32": "!4", "i16": "!5"}
METADATA = """
!0 = !{!"root"}
!1 = !{!"float", !6, i64 0}
!2 = !{!"int", !6, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!6, !6, i64 0}
!6 = !{!"omnipotent char", !0, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
"""
PROMISES = [
    *["noalias"] * 4,
    *("readonly", "writeonly", "readnone", "nonnull", "noundef", "captures(none)", "align 8"),
    *("dereferenceable(4)", "dereferenceable(12)", "initializes((0, 4))", "dead_on_return"),
]
EFFECTS = [
    "argmem: readwrite",
    "read",
    "write",
    "read, argmem: readwrite",
    "readwrite, argmem: read",
]
OUTSIDER = "declare void @outsider(ptr)"
HELPER = """define internal void @helper(ptr {} %a, ptr {} %b) {{
%v = load float, ptr %a, align 2
%n = fneg float %v
store float %n, ptr %b, align 2
ret void
}}"""


class _Writer:
    def __init__(self, choose, features):
        self.choose, self.features = choose, features
        self.lines, self.count = [], 0
        self.values = {type: [] for type in TYPES} | {"float": ["%x"]}
        self.bases = ["%p", "%q", "%p", "%q", "%p", "%q"]
        self.bases += ["@g"] * ("global" in features) + ["%l", "%l"] * ("local" in features)

    def define(self, text, type=None):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        self.values.get(type, []).append(f"%v{self.count}")
        return f"%v{self.count}"

    def pointer(self):
        choose, base = self.choose, self.choose.choice(self.bases)
        if "indices" in self.features and choose.random() < 0.4:
            if choose.random() < 0.4:
                return self.define(f"select i1 %c, ptr {base}, ptr {choose.choice(self.bases)}")
            return self.define(f"getelementptr inbounds float, ptr {base}, i64 %index")
        offset = choose.choice([0, 0, 0, 4, 4, 8, *[2] * ("sizes" in self.features)])
        flags = choose.choice(["", "inbounds "])
        return self.define(f"getelementptr {flags}i8, ptr {base}, i64 {offset}") if offset else base

    def value(self, type):
        constants = {"float": ["-0.0", "0.0", "2.0"], "<2 x float>": ["<float 1.0, float -0.0>"]}
        known = self.values[type][-3:]
        return self.choose.choice(known * 3 + constants.get(type, ["0", "7"]))

    def access(self):
        """A type, and what follows the pointer."""
        choose = self.choose
        type = choose.choice(["float"] * 2 + list(TYPES) * bool({"sizes", "tags"} & self.features))
        rest = f", align {2 if 'sizes' in self.features else 4}"
        if "tags" in self.features and choose.random() < 0.8:
            rest += choose.choice(
                [f", !tbaa {TAGS.get(type, '!5')}"] * 3 + [", !alias.scope !9", ", !noalias !9"]
            )
        return type, rest

    def load(self):
        type, rest = self.access()
        value = self.define(f"load {type}, ptr {self.pointer()}{rest}", type)
        if "float" in type and self.choose.random() < 0.4:
            self.define(f"fneg {type} {value}", type)
        elif type == "i32":
            self.define(f"bitcast i32 {value} to float", "float")

    def store(self):
        type, rest = self.access()
        self.lines.append(f"store {type} {self.value(type)}, ptr {self.pointer()}{rest}")

    def spans(self):
        self.bulk(["%bytes", "%bytes", "%index"])

    def bulk(self, sizes=(4, 8)):
        to, size = self.pointer(), self.choose.choice(sizes)
        kind = self.choose.choice(["memcpy.p0", "memmove.p0", "memset"])
        origin = "i8 0" if kind == "memset" else f"ptr {self.pointer()}"
        self.lines.append(
            f"call void @llvm.{kind}.p0.i64(ptr {to}, {origin}, i64 {size}, i1 false)"
        )

    def lanes(self):
        mask = self.define("insertelement <2 x i1> <i1 true, i1 true>, i1 %c, i32 1")
        vector, pointer = (
            f"<2 x float> {self.value('<2 x float>')}",
            f"ptr align 4 {self.pointer()}",
        )
        kind = self.choose.randrange(3)
        if kind == 0:
            call = f"@llvm.masked.load.v2f32.p0({pointer}, <2 x i1> {mask}, {vector})"
            self.define(f"call <2 x float> {call}", "<2 x float>")
        elif kind == 1:
            call = f"@llvm.masked.store.v2f32.p0({vector}, {pointer}, <2 x i1> {mask})"
            self.lines.append(f"call void {call}")
        else:
            update = f"atomicrmw xchg ptr {self.pointer()}, float {self.value('float')} monotonic"
            self.define(f"{update}, align 4", "float")

    def outsider(self):
        self.lines.append(f"call void @outsider(ptr {self.pointer()})")

    def helper(self):
        self.lines.append(f"call void @helper(ptr {self.pointer()}, ptr {self.pointer()})")

    def branches(self):
        label, before = (
            f"b{self.count}.{len(self.lines)}",
            {t: [*v] for t, v in self.values.items()},
        )
        self.lines += [f"br i1 %c, label %{label}, label %{label}.end", f"{label}:"]
        for _ in range(self.choose.randint(1, 2)):
            self.choose.choice([self.load, self.store, self.store])()
        self.lines += [f"br label %{label}.end", f"{label}.end:"]
        self.values = before

    def loops(self):
        """A copy of one to three elements."""
        name, (to, origin) = f"k{len(self.lines)}", self.choose.sample(self.bases, 2)
        self.lines += [f"br label %{name}.in", f"{name}.in:", f"br label %{name}.on", f"{name}.on:"]
        self.lines.append(f"%{name} = phi i64 [0, %{name}.in], [%{name}.next, %{name}.on]")
        places = [
            self.define(f"getelementptr inbounds float, ptr {x}, i64 %{name}") for x in (origin, to)
        ]
        value = self.define(f"load float, ptr {places[0]}, align 4", "float")
        self.lines += [
            f"store float {value}, ptr {places[1]}, align 4",
            f"%{name}.next = add i64 %{name}, 1",
        ]
        again = self.define(f"icmp ult i64 %{name}, {self.choose.choice(['1', '%index'])}")
        self.lines += [f"br i1 {again}, label %{name}.on, label %{name}.out", f"{name}.out:"]


STATEMENTS = ["bulk", "spans", "lanes", "outsider", "helper", "branches", "loops"]
FEATURES = [*STATEMENTS, "global", "local", "indices", "sizes", "tags"]


def program(seed, without=()):
    choose = random.Random(seed)
    features = {FEATURES[seed % len(FEATURES)], *choose.sample(FEATURES, 2)} - set(without)
    writer = _Writer(choose, features)
    kinds = ["load", "store"] * 2 + [each for each in STATEMENTS if each in features]
    own = [
        each for each in STATEMENTS if each == FEATURES[seed % len(FEATURES)] and each in features
    ]
    chosen = [*own, "store", *choose.choices(kinds, k=choose.randint(2, 4))]
    for kind in choose.sample(chosen, len(chosen)):
        getattr(writer, kind)()

    def promise(odds):
        return choose.choice(PROMISES[:4] + PROMISES[7:13]) if choose.random() < odds else ""

    start = ["%index = zext i2 %i to i64", "%bytes = shl i64 %index, 2"]
    if "local" in features:
        start += ["%l = alloca [4 x float], align 16"]
        start += ["store <4 x float> splat (float 3.0), ptr %l"] * (choose.random() < 0.8)
    parameters = (
        f"ptr {promise(0.5)} %p, ptr {promise(0.3)} %q, float %x, i1 noundef %c, i2 noundef %i"
    )
    return "\n".join(
        [
            "@g = global [4 x float] zeroinitializer, align 16",
            OUTSIDER,
            HELPER.format(promise(0.4), promise(0.2)),
            f"define float @test({parameters}) {{",
            *start,
            *writer.lines,
            f"ret float {writer.values['float'][-1]}",
            "}",
            METADATA,
        ]
    )


def _replacing(pattern, options):
    def mutate(text, choose):
        if not (found := list(re.finditer(pattern, text, re.MULTILINE))):
            return text
        match = choose.choice(found)
        return text[: match.start()] + match.expand(choose.choice(options)) + text[match.end() :]

    return mutate


def _swapped(text, choose):
    """An access moves down past the next, if nothing that it passes needs its result."""
    lines = text.split("\n")
    accesses = [i for i, x in enumerate(lines) if re.search(r"\b(load|store|call|atomicrmw) ", x)]
    for first, second in choose.sample([*itertools.pairwise(accesses)], len(accesses[1:])):
        name = re.match(r" *(%\S+) =", lines[first])
        passed = "\n".join(lines[first + 1 : second + 1])
        is_needed = name and re.search(rf"{re.escape(name[1])}(?![\w.])", passed)
        if not is_needed and not re.search(r"^ *(br|ret|define) ", passed, re.MULTILINE):
            lines.insert(second, lines.pop(first))
            break
    return "\n".join(lines)


def _forwarded(text, choose):
    """A load gives what the last store of its type stored, or the last load gave."""
    pattern = r"^ *(?:store (?P<a>float|i32) (?P<v>[^,]+),|(?P<r>%\S+) = load (?P<b>float|i32),).*"
    found = list(re.finditer(pattern, text, re.MULTILINE))
    options = [
        (earlier, later)
        for index, later in enumerate(found)
        for earlier in found[:index]
        if later["r"] and later["b"] == (earlier["a"] or earlier["b"])
        if not re.search(r"^ *(br|ret) ", text[earlier.end() : later.start()], re.MULTILINE)
    ]
    if not options:
        return text
    earlier, later = choose.choice(options)
    copy = f"{later['r']} = bitcast {later['b']} {earlier['v'] or earlier['r']} to {later['b']}"
    return text[: later.start()] + copy + text[later.end() :]


def _repeated(text, choose):
    """A store of the entry block is made again at the end."""
    entry = re.split(r"^ *br ", text.partition("@test(")[2], flags=re.MULTILINE)[0]
    if not (stores := re.findall(r"^ *store .*\n", entry, re.MULTILINE)):
        return text
    return re.sub(r"^ *ret float", choose.choice(stores) + "ret float", text, flags=re.MULTILINE)


MUTATIONS = {
    "repetition": _repeated,
    "order": _swapped,
    "order again": _swapped,
    "forwarding": _forwarded,
    "deletion": _replacing(r"^ *(store|(tail )?call void) .*\n", [""]),
    "offset": _replacing(
        r"(getelementptr .*, i64 )\d+$", [r"\g<1>0", r"\g<1>4", r"\g<1>8", r"\g<1>2"]
    ),
    "base": _replacing(r"^(?!define)(.*ptr )%[pq]\b", [r"\1%p", r"\1%q", r"\1@g"]),
    "size": _replacing(
        r"i64 \S+, i1 false", [f"i64 {n}, i1 false" for n in (2, 4, 8, 12, "%bytes", "%index")]
    ),
    "width": _replacing(
        r"store (float 0\.0\S*|i\d+ \d+),", ["store i16 0,", "store i32 0,", "store i64 7,"]
    ),
    "new load": _replacing(
        r"^ *ret float", [f"%new{n} = load i{n}, ptr %p, align 1\nret float" for n in (8, 64)]
    ),
    "alignment": _replacing(
        r"^( *(?:%\S+ = load|store) .*align )\d+", [r"\g<1>1", r"\g<1>4", r"\g<1>8"]
    ),
    "bounds": _replacing(
        r"getelementptr (inbounds )?(nuw )?", ["getelementptr inbounds ", "getelementptr "]
    ),
    "copy": _replacing(r"(call void @llvm\.)mem(cpy|move)", [r"\1memcpy", r"\1memmove"]),
    "promise": _replacing(
        r"^(define .*?ptr .*?)(%[pa],|%[qb])", [rf"\1{each} \2" for each in PROMISES]
    ),
    "second promise": _replacing(r"^(define .*)(%[qb]\b)", [rf"\1{each} \2" for each in PROMISES]),
    "effects": _replacing(r"^(define .*%i\)).* \{", [rf"\1 memory({each}) {{" for each in EFFECTS]),
    "tag": _replacing(r"!tbaa ![345]$", ["!tbaa !3", "!tbaa !4", "!alias.scope !9", "!noalias !9"]),
}


def mutant(text, seed):
    """One or two changes. A few give text that LLVM refuses, such as an attribute twice."""
    choose = random.Random(seed)
    changed, names = text, list(MUTATIONS)
    for name in [names[seed % len(names)], *choose.sample(names, len(names))]:
        changed = MUTATIONS[name](changed, choose)
        if changed != text and choose.random() < 0.8:
            break
    return changed
