"""Turns an example of a tensor op into a function."""

import re

from fpsem.errors import InputError
from fpsem.syntax import read_text


def arguments_of(example):
    """Each one's type, and its value."""
    return [text.split(" ", 1) for text in example.get("args", ())]


def function_of(example):
    """The text of `@f`, which returns what the op gives."""
    types = [type for type, _ in arguments_of(example)]
    parameters = ", ".join(f"%{name}: {type}" for name, type in zip("abcdef", types, strict=False))
    op = example["mlir"]
    try:
        function = read_text(f"func.func @f({parameters}) {{\n%r = {op}\nreturn\n}}").functions["f"]
        *_, step, _ = function.instructions()
    except (InputError, ValueError):
        return f"func.func @f({parameters}) {{\n{op}\nreturn\n}}"
    result = _spelled(step.type)
    return (
        f"func.func @f({parameters}) -> {result} {{\n%r = {op}\nreturn %r : {result}\n}}".replace(
            "tensor<" if op.startswith("vector.") else "\0", "vector<"
        ).replace(
            "i64" if not re.search(r"\bi64\b|xi64", parameters) and _has_indices(op) else "\0",
            "index",
        )
    )


def _has_indices(op):
    return op.startswith(("affine.", "tensor.dim", "tensor.rank")) or "index>" in op


def _spelled(type):
    text = str(type).replace("float", "f32").replace("half", "f16").replace(" ", "")
    return f"tensor{text}" if text.startswith("<") else text
