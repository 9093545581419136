"""ml_dtypes' casts, and JAX on the CPU. Each is imported only if it is asked for."""

from __future__ import annotations

import abc
import importlib
import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from fpsem.conform.adapters.base import Implementation, Reply, Skipped
from fpsem.conform.vectors import Form, Vector, by_form, hex_of
from fpsem.errors import InputError
from fpsem.ir.types import BOOLEAN, FloatType, IntType, Scalar, Type
from fpsem.tools import shell_script

_DTYPES = {"half": "float16", "bfloat": "bfloat16", "float": "float32", "double": "float64"}
_DTYPES |= {"i1": "bool"} | {f"i{width}": f"int{width}" for width in (8, 16, 32, 64)}
_CASTS = ("arith.extf", "arith.truncf", "arith.extf.scale", "arith.truncf.scale")
_SAME_IN_LAX = """
    abs sign clamp sqrt rsqrt cbrt ceil floor tan tanh atan2 logistic is_finite shift_left
    shift_right_logical shift_right_arithmetic acos acosh asin asinh atan atanh cosh sinh erf erfc
    lgamma square
"""
_LAX = {
    **{name: name for name in _SAME_IN_LAX.split()},
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "divide": "div",
    "remainder": "rem",
    "minimum": "min",
    "maximum": "max",
    "negate": "neg",
    "power": "pow",
    "sine": "sin",
    "cosine": "cos",
    "exponential": "exp",
    "exponential_minus_one": "expm1",
    "log": "log",
    "log_plus_one": "log1p",
    "popcnt": "population_count",
    "count_leading_zeros": "clz",
    **{name: f"bitwise_{name}" for name in ("and", "or", "xor", "not")},
    "next_after": "nextafter",
}
_ROUNDINGS = {"round_nearest_afz": "AWAY_FROM_ZERO", "round_nearest_even": "TO_NEAREST_EVEN"}


def _load(module: str, package: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(f"{package} is not installed; run `pip install {package}`") from None


def _is_unsigned(form: Form, is_result: bool) -> bool:
    key = "to_unsigned_type" if is_result and form.op == "stablehlo.convert" else "unsigned"
    return bool(dict(form.attributes).get(key))


def _dtype(form: Form, type: Type, is_result: bool = False) -> str:
    """Its name in NumPy or ml_dtypes, if it has one."""
    name = str(type)
    if isinstance(type, FloatType) and type.width <= 8:
        return f"float{name[1]}_{name[2:].lower()}"
    if form.op.endswith(".scale") and isinstance(type, IntType):
        return "float8_e8m0fnu"
    is_unsigned = isinstance(type, IntType) and type != BOOLEAN and _is_unsigned(form, is_result)
    return "u" * is_unsigned + _DTYPES[name] if name in _DTYPES else ""


def _bytes_in(type: Scalar) -> int:
    return (type.storage_width + 7) // 8


class _OnArrays(Implementation):
    """Answers all the vectors of a form with one Python expression over arrays `x[0]`, `x[1]`...

    The same text is the reproducer, so that the two cannot differ.
    """

    needs_bits = True
    preamble = "import ml_dtypes\nimport numpy as np\n"

    def __init__(self) -> None:
        self._numpy, self._types = _load("numpy", "numpy"), _load("ml_dtypes", "ml_dtypes")
        self._names: dict[str, Any] = {}
        exec(self.preamble, self._names)

    @abc.abstractmethod
    def expression(self, form: Form) -> str | None:
        """None for a form that it lacks."""

    def supports(self, form: Form) -> bool:
        types = (*form.operands, form.result)
        if form.flags or form.subnormals or not all(_dtype(form, type) for type in types):
            return False
        known = (self._numpy, self._types)
        has_types = all(any(hasattr(m, _dtype(form, type)) for m in known) for type in types)
        return has_types and self.expression(form) is not None

    def _arrays(self, form: Form, vectors: Sequence[Vector]) -> str:
        columns = zip(*(vector.args for vector in vectors), strict=True)
        arrays = (
            f"np.uint{8 * _bytes_in(type)}([0x{', 0x'.join(column)}]).view('{_dtype(form, type)}')"
            for type, column in zip(form.operands, columns, strict=True)
            if isinstance(type, Scalar)
        )
        return f"[{', '.join(arrays)}]"

    def answer(self, vectors: Sequence[Vector]) -> Iterator[tuple[Vector, Reply]]:
        for form, members in by_form(vectors).items():
            yield from zip(members, self._replies(form, members), strict=True)

    def _replies(self, form: Form, vectors: Sequence[Vector]) -> Sequence[Reply]:
        (result,) = form.lanes
        operands = eval(self._arrays(form, vectors), self._names)
        try:
            with self._numpy.errstate(all="ignore"):
                given = eval(self.expression(form) or "", self._names | {"x": operands})
                stored = self._numpy.asarray(given).view(f"uint{8 * _bytes_in(result)}")
        except (TypeError, ValueError, RuntimeError):
            return [Skipped("rejected by the tool")] * len(vectors)
        return [hex_of(result, int(bits)) for bits in stored]

    def reproducer(self, vector: Vector) -> str:
        form = vector.form
        script = (
            f"{self.preamble}x = {self._arrays(form, [vector])}\nprint({self.expression(form)})"
        )
        return shell_script(f"{shlex.quote(sys.executable)} -", script)


class MlDtypes(_OnArrays):
    name = "ml_dtypes"

    def __init__(self) -> None:
        super().__init__()
        self.version = self._types.__version__

    def expression(self, form: Form) -> str | None:
        is_cast = form.op in _CASTS and dict(form.attributes).get("rounding") in (
            None,
            "nearest-even",
        )
        return f"x[0].astype('{_dtype(form, form.result)}')" if is_cast else None


class Jax(_OnArrays):
    name = "jax"
    flushes = ("float", "double", "bfloat")  # as XLA does on a CPU
    preamble = (
        f"{_OnArrays.preamble}import jax\nfrom jax import lax\n"
        "jax.config.update('jax_enable_x64', True)\njax.config.update('jax_platforms', 'cpu')\n"
    )

    def __init__(self) -> None:
        self.version = _load("jax", "jax").__version__
        super().__init__()

    def expression(self, form: Form) -> str | None:
        dialect, _, name = form.op.partition(".")
        attributes, result = dict(form.attributes), _dtype(form, form.result, True)
        if form.op in (*_CASTS, "stablehlo.convert"):
            is_plain = attributes.get("rounding") in (None, "nearest-even")
            return f"jax.jit(lambda a: a.astype('{result}'))(*x)" if is_plain else None
        if dialect not in ("stablehlo", "chlo"):
            return None
        if name in _ROUNDINGS:
            return f"lax.round(*x, lax.RoundingMethod.{_ROUNDINGS[name]})"
        if name == "reduce_precision":
            sizes = attributes["exponent_size"], attributes["mantissa_size"]
            return f"lax.reduce_precision(*x, *{sizes})"
        if name == "compare" and attributes.get("compare_type") != "TOTALORDER":
            return f"lax.{str(attributes['comparison_direction']).lower()}(*x)"
        return f"lax.{_LAX[name]}(*x)" if name in _LAX else None
