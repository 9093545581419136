"""Inputs for the commands that check one pair many times."""

import shutil

from fpsem.resources import data_folder


def pair(source, target, suffix="", parameters="float noundef %x, float noundef %y", type="float"):
    """Each side is its instructions, separated by semicolons, and then what it returns."""

    def side(name, text):
        *body, result = (part.strip() for part in text.split(";"))
        lines = "".join(f"  {line}\n" for line in [*body, f"ret {type} {result}"])
        return f"define {type} @{name}{suffix}({parameters}) {{\n{lines}}}\n"

    return side("src", source) + side("tgt", target)


DIVISION = pair("%r = fdiv float 1.0, 0.0; %r", "%x", "_division")


def edited_spec(folder):
    """A copy in which the two readings of fdiv-zero have changed places."""
    copy = shutil.copytree(data_folder("spec"), folder / "spec")
    file = copy / "ops/llvm/arithmetic.yaml"
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("fdiv-zero: ub", "fdiv-zero: ieee", 1), encoding="utf-8")
    return copy
