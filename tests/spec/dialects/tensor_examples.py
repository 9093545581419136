"""Turns an example of a tensor op into a function."""

import re

from fpsem.errors import InputError
from fpsem.syntax.mlir.forms import FORMS, common
from fpsem.syntax.mlir.parser import Parser
from fpsem.syntax.mlir.records import Operation
from fpsem.syntax.mlir.scanner import Source


def arguments_of(example):
    """Each one's type, and its value."""
    return [re.split(r"(?<![,:]) ", text, maxsplit=1) for text in example.get("args", ())]


def result_of(op):
    """The type of its one result, or None."""
    text = f"%r = {op}"
    parser = Parser(Source(text, ""), 0, len(text), FORMS, common)
    parser.function = Operation("func.func", parser.location())
    try:
        return str(parser.operation().result_types[0])
    except InputError:
        return None


def function_of(example):
    """The text of `@f`, which returns what the op gives."""
    types = [type for type, _ in arguments_of(example)]
    parameters = ", ".join(f"%{name}: {type}" for name, type in zip("abcdef", types, strict=False))
    if "tvm" in example:
        size = re.fullmatch(r"memref<(\d+)xi8>", types[0])[1]
        return f'@T.prim_func\ndef f(a: T.Buffer(({size},), "int8")):\n    {example["tvm"]}\n'
    op = example["mlir"]
    if (result := result_of(op)) is None:
        return f"func.func @f({parameters}) {{\n{op}\nreturn\n}}"
    return f"func.func @f({parameters}) -> {result} {{\n%r = {op}\nreturn %r : {result}\n}}"
