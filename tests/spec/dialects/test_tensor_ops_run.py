"""The examples of the ops on loops, memrefs and vectors, as `mlir-runner` computes them."""

import ast
import itertools
import re
import subprocess
from pathlib import Path

import pytest

from tests.spec.dialects.support import spec
from tests.spec.dialects.tensor_examples import arguments_of, result_of
from tests.tools import require

DIALECTS = ("scf.", "affine.", "memref.", "vector.", "bufferization.")
PIPELINE = """--lower-vector-mask --one-shot-bufferize
--convert-bufferization-to-memref --scf-forall-to-for --convert-linalg-to-loops
--lower-vector-multi-reduction --convert-vector-to-scf=full-unroll --expand-strided-metadata
--affine-expand-index-ops --lower-affine --convert-scf-to-cf --convert-vector-to-llvm
--convert-to-llvm --reconcile-unrealized-casts""".split()  # noqa: SIM905


def parsed(text):
    return ast.literal_eval(text.replace("true", "1").replace("false", "0"))


def shape_of(value):
    return [len(value), *shape_of(value[0])] if isinstance(value, list) else []


def element_of(type):
    return re.search(r"(index|[if]\d+)(?=[>,]|$)", type)[1]


def given(name, type, text):
    """The lines that make an argument."""
    element = element_of(type)
    text = re.sub(r"(?<![.\d])(\d+)(?![.\d])", r"\1.0", text) if element[0] == "f" else text
    if "<" not in type:
        return [f"%{name} = arith.constant {text}" + f" : {type}" * (type != "i1")]
    if type.startswith("vector"):
        return [f"%{name} = arith.constant dense<{text}> : {type}"]
    known = "".join(f"{size}x" for size in shape_of(parsed(text))) + element
    known = known if "?" in type else type[7:-1]
    lines = [f"%{name}0 = arith.constant dense<{text}> : tensor<{known}>"]
    if type.startswith("tensor"):
        return [*lines, f"%{name} = tensor.cast %{name}0 : tensor<{known}> to {type}"]
    return [
        *lines,
        f"%{name}1 = memref.alloc() : memref<{known}>",
        f"bufferization.materialize_in_destination %{name}0 in writable %{name}1"
        f" : (tensor<{known}>, memref<{known}>) -> ()",
        f"%{name} = memref.cast %{name}1 : memref<{known}> to {type}",
    ]


def printed(value, type, shape):
    """The lines that print each element as a whole number."""
    element = element_of(type)
    cast = {"index": "index_cast", "i1": "extui"}.get(element, "extsi")
    for number, at in enumerate(itertools.product(*map(range, shape))):
        listed, name = ", ".join(f"%at{index}" for index in at), f"%out{number}"
        if type.startswith("vector"):
            yield f"{name} = vector.extract {value}{list(at)} : {element} from {type}"
        elif "<" in type:
            op = "tensor.extract" if type.startswith("tensor") else "memref.load"
            yield f"{name} = {op} {value}[{listed}] : {type}"
        else:
            name = value
        op = "fptosi" if element[0] == "f" else cast
        yield f"%w{number} = arith.{op} {name} : {element} to i64"
        yield f"vector.print %w{number} : i64"


def program(number, example):
    arguments, result = arguments_of(example), result_of(example["mlir"])
    shown = ("%r", result) if result else ("%a", arguments[0][0])
    lines = [f"%at{index} = arith.constant {index} : index" for index in range(4)]
    for name, argument in zip("abcdef", arguments, strict=False):
        lines += given(name, *argument)
    lines += ["%r = " * bool(result) + example["mlir"]]
    lines += printed(*shown, shape_of(parsed(example["gives"])))
    return "\n".join([f"func.func private @run{number}() {{", *lines, "return }"])


def test_mlir_computes_each_example():
    optimiser, runner = require("mlir-opt"), require("mlir-runner")
    library = next(Path(runner).resolve().parents[1].glob("lib/libmlir_c_runner_utils.*"), None)
    if library is None:
        pytest.skip("MLIR's run-time library is not installed")
    examples = [
        example
        for name, op in spec().tensor_ops.items()
        for example in op.examples
        if name.startswith(DIALECTS)
        and re.fullmatch(r"([-\d\[\], ]|true|false)+", example["gives"])
    ]
    calls = "\n".join(f"func.call @run{number}() : () -> ()" for number in range(len(examples)))
    texts = [
        *itertools.starmap(program, enumerate(examples)),
        f"func.func @main() {{\n{calls}\nreturn\n}}",
    ]
    lowered = subprocess.run(
        [optimiser, *PIPELINE], input="\n".join(texts), capture_output=True, text=True
    )
    assert not lowered.stderr
    command = [runner, "-O0", "--entry-point-result=void", f"--shared-libs={library}"]
    done = subprocess.run(command, input=lowered.stdout, capture_output=True, text=True)
    assert not done.stderr
    numbers = map(int, done.stdout.split())
    for example in examples:
        wanted = [*map(int, re.findall(r"-?\d+", str(parsed(example["gives"]))))]
        assert list(itertools.islice(numbers, len(wanted))) == wanted, example["mlir"]
    assert len(examples) >= 50
