"""Reads `claims.txt`, a table of rewrites with the verdict that each reading should give.

A claim is `[TAGS] SOURCE => TARGET`, followed by indented lines `VERDICT: READING; READING`.
A side is instructions with `;` between them, and returns the last. `T` is the float type, `I` and
`B` are the integers and booleans of its shape, `#1.0` is a constant of that shape, and
`sin.nnan(%x)` calls an intrinsic. `{a,b}` makes one claim of each, and `{=}` repeats the first.
Only the parameters `%u` and `%v` may be undef or poison.
"""

import itertools
import re
from pathlib import Path
from typing import NamedTuple

WIDTHS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
_ATTRIBUTES = {
    "flush": '"denormal-fp-math"="preserve-sign,preserve-sign"',
    "flush-output": '"denormal-fp-math"="preserve-sign,ieee"',
    "dynamic": '"denormal-fp-math"="dynamic,dynamic"',
    "strict": "strictfp",
    "scalar": "",
}
_PARAMETERS = "T noundef %x, T noundef %y, T noundef %z, T %u, T %v, i1 noundef %c, i32 noundef %i"
_DECLARATIONS = "declare T @event(T)\ndeclare T @pure(T) memory(none) willreturn nounwind\n"


class Claim(NamedTuple):
    rewrite: str
    reading: str
    verdict: str

    @property
    def options(self):
        words = [word for word in self.reading.split() if word != "default"]
        profile = next((word for word in words if "=" not in word), None)
        return profile, dict(word.split("=") for word in words if "=" in word)

    def text(self, scalar, lanes=1):
        tags, source, target = re.fullmatch(r"(?:\[(.*?)\] )?(.*) => (.*)", self.rewrite).groups("")
        scalar = next((tag for tag in tags.split() if tag in WIDTHS), scalar)
        attributes = " ".join(_ATTRIBUTES[tag] for tag in tags.split() if tag not in WIDTHS)
        text = _DECLARATIONS + "".join(
            f"define T @{name}({_PARAMETERS}) {attributes} {{\n{_body(side)}\n}}\n"
            for name, side in (("src", source), ("tgt", target))
        )
        types = {"T": scalar, "I": f"i{WIDTHS[scalar]}", "B": "i1"}
        if lanes > 1 and "scalar" not in tags:
            text = text.replace("I #-1", f"I splat ({types['I']} -1)")
            text = re.sub(r"#([-+.\w]+(?:\(0x\w+\))?)", rf"splat ({scalar} \1)", text)
            types = {name: f"<{lanes} x {type}>" for name, type in types.items()}
        return re.sub(r"\b[TIB]\b", lambda name: types[name[0]], text.replace("#", ""))


def _body(side):
    *steps, last = map(_call, side.replace(": ", ":; ").split("; "))
    if last == "unreachable":
        return "\n".join([*steps, last])
    return "\n".join([*steps, f"%r = {last}\nret T %r" if " " in last else f"ret T {last}"])


def _call(step):
    match = re.fullmatch(r"(%\w+ = |)(constrained\.|)(\w+)([.\w]*)\((.*)\)", step)
    if not match:
        return step
    result, constrained, name, flags, given = match.groups()
    arguments = [each if " " in each else f"T {each}" for each in given.split(", ")]
    if constrained:
        name = f"experimental.constrained.{name}"
        rounding, exceptions = given.split(", ")[-2:]
        arguments[-2:] = f'metadata !"round.{rounding}"', f'metadata !"fpexcept.{exceptions}"'
    return f"{result}call{flags.replace('.', ' ')} T @llvm.{name}({', '.join(arguments)})"


def _expanded(line):
    parts = re.split(r"\{([^=T]*?)\}", line)
    choices = [re.split(r"(?<!\\),", part) if i % 2 else [part] for i, part in enumerate(parts)]
    for chosen in itertools.product(*choices):
        yield "".join(chosen).replace("\\,", ",").replace("{=}", "".join(chosen[1:2]))


def read_claims():
    rewrites = []
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if line.startswith("  "):
            verdict, readings = line.strip().split(": ")
            for rewrite, reading in itertools.product(rewrites, readings.split("; ")):
                yield Claim(rewrite, reading, verdict)
        elif line and not line.startswith("# "):
            rewrites = list(_expanded(line))
