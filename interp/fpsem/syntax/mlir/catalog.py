"""How MLIR spells structure, old names and enumerations. Only the spec lists the ops."""

from __future__ import annotations

FUNCTIONS = ("func.func", "llvm.func", "spirv.func", "util.func")
MODULES = ("builtin.module", "spirv.module")
RETURNS = ("func.return", "llvm.return", "spirv.Return", "spirv.ReturnValue", "util.return")
JUMPS = ("cf.br", "llvm.br", "spirv.Branch")
CONDITIONALS = ("cf.cond_br", "llvm.cond_br", "spirv.BranchConditional")
SWITCHES = ("cf.switch", "llvm.switch")
UNREACHABLES = ("ub.unreachable", "llvm.unreachable", "spirv.Unreachable")
YIELDS = (
    *("scf.yield", "vector.yield", "linalg.yield", "tensor.yield", "stablehlo.return"),
    *("affine.yield", "scf.reduce.return"),
)
CALLS = ("func.call", "llvm.call", "spirv.FunctionCall", "util.call")

RENAMED = {
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "tosa.div": "tosa.intdiv",
    "tosa.int_div": "tosa.intdiv",
    "tosa.reduce_prod": "tosa.reduce_product",
    "vector.splat": "vector.broadcast",
}

# The cases of each enumeration, in the order of their numbers in the generic form.
INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
)
ARITH_ROUNDINGS = {
    "to_nearest_even": "nearest-even",
    "downward": "downward",
    "upward": "upward",
    "toward_zero": "toward-zero",
    "to_nearest_away": "nearest-away",
}
LLVM_ROUNDINGS = {
    "towardzero": "toward-zero",
    "tonearest": "nearest-even",
    "upward": "upward",
    "downward": "downward",
    "tonearestaway": "nearest-away",
    "(5)": "",
    "(6)": "",
    "dynamic": "dynamic",
}
EXCEPTION_BEHAVIOURS = ("ignore", "maytrap", "strict")


def op_name(name: str) -> str:
    """The spec's name for an op. `trunc` keeps its `intr`, as an instruction has that name."""
    name = RENAMED.get(name, name)
    return name if name == "llvm.intr.trunc" else name.replace("llvm.intr.", "llvm.", 1)
