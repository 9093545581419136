"""What a language asks of the way an op is written, beyond the op's signature in the spec."""

from __future__ import annotations

from fpsem.syntax.llvm.vocabulary import ANNOTATION_ORDER

# Ops of the spec that LLVM writes as attributes or as control flow, and never as an operation.
ANNOTATIONS = frozenset(f"llvm.{name}" for name in (*ANNOTATION_ORDER, "returned.check"))
CONTROL = frozenset(
    f"llvm.{name}" for name in ("phi", "call", "ret", "br", "jump", "switch", "unreachable")
)
CLAMP = "tosa.clamp"  # its bounds are constants, in order, and neither is a NaN
CLASS_TEST = "llvm.is.fpclass"  # its constant is a mask of classes
SAME_TYPES = "tosa.mul"  # on floats, its result has the type of its operands

# The rest are endings of names, and so serve an op's plain, constrained and C forms alike.
SAME_WIDTH = (".bitcast",)
GIVES_LONG = ("lrint", "lround")
TAKES_I32 = ("powi", "ldexp", "element")
SCALAR_EXPONENT = (".powi",)
ON_TRUTH_VALUES = (".and", ".or", ".xor", ".andi", ".ori", ".xori")


def needs_tensors(op: str) -> bool:
    return op.startswith("tosa.")
