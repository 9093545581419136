"""NumPy's ufuncs, and the C library's mathematical functions."""

from __future__ import annotations

import ctypes
import ctypes.util
import platform
import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from fpsem.conform.adapters.base import Implementation, Reply, Skipped
from fpsem.conform.adapters.llvm_text import c_name
from fpsem.conform.vectors import Form, Vector, hex_of
from fpsem.errors import InputError
from fpsem.ir.types import FloatType, IntType, Scalar, Type, lane_types
from fpsem.spec.model import Spec
from fpsem.tools import shell_script

_SAME_NAME = """
    sqrt fabs copysign floor ceil rint sin cos tan sinh cosh tanh exp exp2 log log2 log10 ldexp
    frexp modf minimum maximum
"""
_UFUNCS = {
    **{f"llvm.{name}": name for name in _SAME_NAME.split()},
    **{f"llvm.a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "tan2")},
    **{f"c.a{name}": f"arc{name}" for name in ("sinh", "cosh", "tanh")},
    **{f"c.{name}": name for name in ("cbrt", "expm1", "log1p", "hypot", "nextafter")},
    "c.fmin": "fmin",
    "c.fmax": "fmax",
    "llvm.fadd": "add",
    "llvm.fsub": "subtract",
    "llvm.fmul": "multiply",
    "llvm.fdiv": "divide",
    "llvm.frem": "fmod",
    "llvm.fneg": "negative",
    "llvm.pow": "power",
    "llvm.intr.trunc": "trunc",
    "math.isnan": "isnan",
    "math.isinf": "isinf",
    "math.isfinite": "isfinite",
}
_CASTS = {f"llvm.{name}" for name in ("fptrunc", "fpext", "sitofp", "uitofp", "fptosi", "fptoui")}
_DTYPES = {"half": "float16", "float": "float32", "double": "float64", "i1": "bool"}
_DTYPES |= {f"i{width}": f"int{width}" for width in (8, 16, 32, 64)}


def _is_plain(form: Form) -> bool:
    return not form.modifiers and all(isinstance(t, IntType | FloatType) for t in form.operands)


class Numpy(Implementation):
    name, needs_bits = "numpy", True

    def __init__(self) -> None:
        try:
            import numpy
        except ImportError:
            raise InputError("NumPy is not installed; run `pip install numpy`") from None
        self._numpy: Any = numpy
        self.version = numpy.__version__

    def supports(self, form: Form) -> bool:
        is_known = form.op in _UFUNCS or form.op in _CASTS
        return is_known and _is_plain(form) and all(str(type) in _DTYPES for type in form.scalars)

    def _dtype(self, form: Form, type: Type) -> str:
        is_unsigned = form.op in ("llvm.uitofp", "llvm.fptoui") and str(type) != "i1"
        return "u" * (is_unsigned and isinstance(type, IntType)) + _DTYPES[str(type)]

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        for vector in vectors:
            is_truth = IntType(1) in vector.form.scalars and vector.form.op in _CASTS
            yield vector, Skipped() if is_truth else self._call(vector)

    def _call(self, vector: Vector) -> Reply:
        numpy, form = self._numpy, vector.form
        arrays = [
            numpy.array([int(bits, 16)], f"uint{len(bits) * 4}").view(self._dtype(form, type))
            for type, bits in zip(form.operands, vector.args, strict=True)
        ]
        with numpy.errstate(all="ignore"):
            if form.op in _CASTS:
                given = arrays[0].astype(self._dtype(form, form.result))
            else:
                given = getattr(numpy, _UFUNCS[form.op])(*arrays)
        parts = given if isinstance(given, tuple) else (given,)
        if [part.dtype.name for part in parts] != [self._dtype(form, t) for t in form.lanes]:
            return Skipped()
        bits = (int.from_bytes(part.tobytes(), sys.byteorder) for part in parts)
        return ",".join(map(hex_of, form.lanes, bits))

    def reproducer(self, vector: Vector) -> str:
        form = vector.form
        arrays = ", ".join(
            f"np.uint{len(bits) * 4}([0x{bits}]).view('{self._dtype(form, type)}')"
            for type, bits in zip(form.operands, vector.args, strict=True)
        )
        if form.op in _CASTS:
            call = f"{arrays}.astype('{self._dtype(form, form.result)}')"
        else:
            call = f"np.{_UFUNCS[form.op]}({arrays})"
        return f'{shlex.quote(sys.executable)} -c "import numpy as np; print({call})"'


# ctypes would turn a result of a plain type into a Python float, and so change a NaN's bits.
_C_TYPES: dict[str, Any] = {
    name: type(name, (base,), {})
    for name, base in {
        "float": ctypes.c_float,
        "double": ctypes.c_double,
        "x86_fp80": ctypes.c_longdouble,
        "i32": ctypes.c_int32,
        "i64": ctypes.c_int64,
    }.items()
}


def _c_value(type: Scalar, bits: str) -> Any:
    kind = _C_TYPES[str(type)]
    return kind.from_buffer_copy(int(bits, 16).to_bytes(ctypes.sizeof(kind), sys.byteorder))


class Libm(Implementation):
    name, needs_bits = "libm", True

    def __init__(self, spec: Spec, path: str | None = None) -> None:
        self._spec = spec
        found = path or ctypes.util.find_library("m")
        if found is None:
            raise InputError("cannot find the C library's libm; give its path with --libm")
        self._path = found
        try:
            self._library = ctypes.CDLL(found)
        except OSError as error:
            raise InputError(f"cannot load the library: {error}") from None
        self.version = path or " ".join(platform.libc_ver()).strip() or found

    def supports(self, form: Form) -> bool:
        if "x86_fp80" in form.signature and platform.machine() != "x86_64":
            return False
        name = c_name(self._spec.ops[form.op], form)
        return name is not None and _is_plain(form) and hasattr(self._library, name)

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        return ((vector, self._call(vector)) for vector in vectors)

    def _call(self, vector: Vector) -> str:
        form = vector.form
        function = getattr(self._library, c_name(self._spec.ops[form.op], form) or "")
        function.argtypes = [_C_TYPES[str(type)] for type in form.operands]
        function.restype = _C_TYPES[str(form.result)]
        types = [lane for type in form.operands for lane in lane_types(type)]
        given = int.from_bytes(bytes(function(*map(_c_value, types, vector.args))), sys.byteorder)
        return hex_of(form.lanes[0], given % (1 << form.lanes[0].storage_width))

    def reproducer(self, vector: Vector) -> str:
        form = vector.form
        name = c_name(self._spec.ops[form.op], form)
        types = [lane for type in form.operands for lane in lane_types(type)]
        values = [_c_value(type, bits) for type, bits in zip(types, vector.args, strict=True)]
        arguments = "".join(
            f"    {_in_ctypes(str(operand))}.from_buffer_copy("
            f"bytes.fromhex('{bytes(value).hex()}')),  # 0x{bits}\n"
            for operand, value, bits in zip(form.operands, values, vector.args, strict=True)
        )
        script = (
            f"import ctypes\nfunction = ctypes.CDLL({self._path!r}).{name}\n"
            f"function.restype = {_in_ctypes(str(form.result))}\nprint(function(\n{arguments}))"
        )
        return shell_script(f"{shlex.quote(sys.executable)} -", script)


def _in_ctypes(type: str) -> str:
    return f"ctypes.{_C_TYPES[type].__base__.__name__}"
