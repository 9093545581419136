"""The suffixes with which an intrinsic's name gives its types, as in `llvm.powi.v2f32.i32`."""

from __future__ import annotations

import re
from collections.abc import Container

from fpsem.ir.types import PointerType, Type, VectorType, is_scalable

# A typed pointer goes on to name what it points to, as in `p0v4f32`.
_SUFFIX = r"(((nx)?v[0-9]+)?(i|f|bf|ppcf|p)[0-9]+(E[0-9]+M[0-9]+)?)+"
SHORT_NAMES = {  # MLIR's names for these formats too
    "half": "f16",
    "bfloat": "bf16",
    "float": "f32",
    "double": "f64",
    "x86_fp80": "f80",
    "fp128": "f128",
}


def type_suffix(type: Type) -> str:
    if isinstance(type, VectorType):
        return f"{'nx' * is_scalable(type)}v{type.count}{type_suffix(type.element)}"
    if isinstance(type, PointerType):
        return f"p{type.space}"
    return SHORT_NAMES.get(str(type), str(type))


def without_type_suffixes(name: str, known: Container[str] = ()) -> str:
    """It stops at a `known` name, which may itself end as a type does."""
    while name not in known:
        stem, _, last = name.rpartition(".")
        if not (stem and re.fullmatch(_SUFFIX, last)):
            break
        name = stem
    return name
