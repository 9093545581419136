"""Links a citation, such as `LangRef 22, 'fdiv' Instruction`, to the place that it names."""

from __future__ import annotations

import re
from collections.abc import Callable

from docutils.nodes import make_id

from . import markdown as md

_LLVM = "https://github.com/llvm/llvm-project"
_KHRONOS = "https://registry.khronos.org"
_PTX = "https://docs.nvidia.com/cuda/parallel-thread-execution/"
_FIRST_WITH_MINOR_RELEASE = 18  # from then on, LLVM's first release of a series is N.1.0
_MLIR_PAGES = {"arith": "ArithOps", "math": "MathOps", "spirv": "SPIR-V", "tosa": "TOSA"}
_MLIR_PAGES |= {"complex": "ComplexOps"}
_MLIR_PAGES |= {"vector": "Vector", "linalg": "Linalg", "tensor": "TensorOps", "memref": "MemRef"}
# An op's anchor ends in the name of its C++ class, which is mostly the op's own.
_MLIR_CLASSES = {
    "math.ctlz": "CountLeadingZeros",
    "math.cttz": "CountTrailingZeros",
    "vector.multi_reduction": "MultiDimReduction",
}
_LLVM_FILES = {
    "AMDGPUCodeGenPrepare": "Target/AMDGPU/AMDGPUCodeGenPrepare.cpp",
    "ConstantFolding": "Analysis/ConstantFolding.cpp",
    "InstCombine": "Transforms/InstCombine",
    "InstSimplify": "Analysis/InstructionSimplify.cpp",
    "SimplifyLibCalls": "Transforms/Utils/SimplifyLibCalls.cpp",
}
# LangRef's headings, where they are not what is cited.
_COMPARISONS = "'llvm.experimental.constrained.fcmp'", "'llvm.experimental.constrained.fcmps'"
_HEADINGS = {
    f"{name} Intrinsic": f"{' and '.join(_COMPARISONS)} Intrinsics" for name in _COMPARISONS
}
_HEADINGS['"denormal-fp-math"'] = "Function Attributes"


def _langref(release: str, heading: str) -> str:
    minor = int(int(release) >= _FIRST_WITH_MINOR_RELEASE)
    anchor = make_id(_HEADINGS.get(heading, heading))
    return f"https://releases.llvm.org/{release}.{minor}.0/docs/LangRef.html#{anchor}"


def _mlir(dialect: str, name: str) -> str:
    op = f"{dialect}.{name}"
    class_name = re.sub("[._]", "", _MLIR_CLASSES.get(op, name))
    anchor = f"{op.replace('.', '')}-{dialect}{class_name}op".lower()
    return f"https://mlir.llvm.org/docs/Dialects/{_MLIR_PAGES[dialect]}/#{anchor}"


def _tosa(release: str, operator: str | None) -> str:
    page = "_".join([*release.split("."), "0"][:3])
    anchor = f"#_{operator.lower()}" if operator else ""
    return f"https://www.mlplatform.org/tosa/tosa_spec_{page}.html{anchor}"


# The first that matches gives the address: a template for its groups, or a function of them.
_ADDRESSES: dict[str, str | Callable[..., str]] = {
    r"LangRef (\d+), (.+)": _langref,
    r"LangRef trunk, (.+)": lambda heading: (
        f"https://llvm.org/docs/LangRef.html#{make_id(heading)}"
    ),
    rf"MLIR \d+, .*?\b({'|'.join(_MLIR_PAGES)})\.([\w.]+).*": _mlir,
    r"TOSA ([\d.]+), (?:([A-Z_0-9]+)|.*)": _tosa,
    r"SPIR-V [\d.]+, (Op\w+)": _KHRONOS + "/SPIR-V/specs/unified1/SPIRV.html#{}",
    r"GLSL\.std\.450\b.*": _KHRONOS + "/SPIR-V/specs/unified1/GLSL.std.450.html",
    r"OpenCL 1\.2\b.*": _KHRONOS + "/OpenCL/specs/opencl-1.2.pdf",
    r"StableHLO, ChloOps\.td, .*": "https://openxla.org/stablehlo/generated/chlo",
    r"StableHLO[^,]*, (?:stablehlo\.)?(\w+)": "https://openxla.org/stablehlo/spec#{}",
    r"C23\b.*": "https://www.open-std.org/jtc1/sc22/wg14/www/docs/n3220.pdf",
    r"IEEE 754-2019\b.*": "https://doi.org/10.1109/IEEESTD.2019.8766229",
    r"IEEE 754-2008\b.*": "https://doi.org/10.1109/IEEESTD.2008.4610935",
    r"Intel SDM\b.*": "https://www.intel.com/sdm",
    r"Arm Architecture Reference Manual\b.*": "https://developer.arm.com/documentation/ddi0487",
    r"AMD RDNA3\b.*": "https://docs.amd.com/v/u/en-US/"
    "rdna3-shader-instruction-set-architecture-feb-2023_0",
    r"PTX ISA, (abs|add|div|fma|max|min|mul|rcp|sqrt)": _PTX + "#floating-point-instructions-{}",
    r"PTX ISA\b.*": _PTX,
    r"LLVM (\d+), (Intrinsics\w*\.td)": _LLVM + "/blob/release/{}.x/llvm/include/llvm/IR/{}",
    r"TVM [\d.]+,.*": "https://github.com/apache/tvm",
    r"LLVM review (D\d+)": "https://reviews.llvm.org/{}",
    rf"LLVM (\d+), ({'|'.join(_LLVM_FILES)})": lambda release, part: (
        f"{_LLVM}/tree/release/{release}.x/llvm/lib/{_LLVM_FILES[part]}"
    ),
}


def address_of(citation: str) -> str:
    """Nothing for a document that is not known."""
    for pattern, address in _ADDRESSES.items():
        if match := re.fullmatch(pattern, citation):
            return (address.format if isinstance(address, str) else address)(*match.groups())
    return ""


def cited(source: str) -> str:
    """An entry's `source`, whose citations are separated by semicolons."""
    return "; ".join(map(_linked, " ".join(source.split()).split("; ")))


def _linked(citation: str) -> str:
    text = md.prose(citation)
    if citation.startswith("llvm-project pull request"):
        return re.sub(r"\d+", rf"[\g<0>]({_LLVM}/pull/\g<0>)", text)
    address = address_of(citation)
    return f"[{text}]({address})" if address else text
