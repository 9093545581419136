"""Links for the sources that the spec cites."""

from __future__ import annotations

import re

_LANGREF = "https://llvm.org/docs/LangRef.html"
_MLIR_PAGES = {"ArithOps": "ArithOps", "MathOps": "MathOps", "VectorOps": "Vector"}


def link_of(citation: str) -> str | None:
    """For one source, such as "LangRef 22, 'fadd' Instruction"."""
    if found := re.fullmatch(r"LangRef 22, (.+)", citation):
        if "constrained.fcmp" in found[1]:  # two intrinsics share that heading
            return f"{_LANGREF}#constrained-floating-point-intrinsics"
        if found[1].startswith('"'):  # an attribute, which has no heading of its own
            return f"{_LANGREF}#function-attributes"
        return f"{_LANGREF}#{re.sub('[^a-z0-9]+', '-', found[1].lower()).strip('-')}"
    if found := re.fullmatch(r"llvm-project pull request ([0-9]+)", citation):
        return f"https://github.com/llvm/llvm-project/pull/{found[1]}"
    if (found := re.match(r"MLIR[^,]*, (\w+)\.td", citation)) and found[1] in _MLIR_PAGES:
        return f"https://mlir.llvm.org/docs/Dialects/{_MLIR_PAGES[found[1]]}/"
    return None
