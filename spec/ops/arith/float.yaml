family: arith-float-counterparts
op: arith.$name
source: MLIR 22, ArithOps.td, arith.$name
members:
  addf: {like: llvm.fadd, summary: "The sum, rounded to nearest, ties to even."}
  subf: {like: llvm.fsub, summary: "The difference, rounded to nearest, ties to even."}
  mulf: {like: llvm.fmul, summary: "The product, rounded to nearest, ties to even."}
  divf: {like: llvm.fdiv, summary: "The quotient, rounded to nearest, ties to even."}
  remf: {like: llvm.frem, summary: "C's fmod, which is not the remainder of IEEE 754."}
  negf: {like: llvm.fneg, summary: Flips the sign bit.}
  cmpf: {like: llvm.fcmp, summary: Compares two floats.}
  select: {like: llvm.select, summary: "One of two values, by a condition."}
  minimumf: {like: llvm.minimum, summary: "The lesser operand, or a NaN if there is one. Release 16 calls it minf."}
  maximumf: {like: llvm.maximum, summary: "The greater operand, or a NaN if there is one. Release 16 calls it maxf."}
---
family: arith-rounded
op: arith.$name.rounded
summary: The $what, in a rounding mode that the instruction gives.
source: MLIR trunk, ArithOps.td, arith.$name
like: $op
attributes:
  rounding: {values: [nearest-even, nearest-away, upward, downward, toward-zero]}
examples:
  - {type: half, args: [2050, $b], attributes: {rounding: upward}, gives: [$result]}
members:
  addf: {$op: llvm.fadd, $what: sum, $b: 0.5, $result: 2052}
  subf: {$op: llvm.fsub, $what: difference, $b: 1.5, $result: 2050}
  mulf: {$op: llvm.fmul, $what: product, $b: 5, $result: 10256}
  divf: {$op: llvm.fdiv, $what: quotient, $b: 3, $result: 683.5}
---
op: arith.minnumf
summary: The lesser operand, skipping a quiet NaN. Two zeros give either.
source: MLIR 22, ArithOps.td, arith.minnumf
like: llvm.minnum
rules:
  - id: arith.minnumf.lesser
    says: A quiet NaN gives the other operand, and two zeros give either of them.
    gives: extremum("min", nans_of_minnum, "either-operand", a, b)
examples:
  - {type: float, args: [1, 2], gives: [1]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [snan, 1], allows: [1, nan]}
  - {type: float, args: [snan, 1], policy: {minnum-snan: number}, gives: [1]}
  - {type: float, args: [0.0, -0.0], gives: [0.0, -0.0]}
  - {type: float, args: [0.0, 0.0], gives: [0.0]}
---
op: arith.maxnumf
summary: The greater operand, skipping a quiet NaN. Two zeros give either.
source: MLIR 22, ArithOps.td, arith.maxnumf
like: llvm.maxnum
rules:
  - id: arith.maxnumf.greater
    says: A quiet NaN gives the other operand, and two zeros give either of them.
    gives: extremum("max", nans_of_minnum, "either-operand", a, b)
examples:
  - {type: float, args: [1, 2], gives: [2]}
  - {type: float, args: [1, nan], gives: [1]}
  - {type: float, args: [0.0, -0.0], gives: [0.0, -0.0]}
  - {type: f8E4M3FNUZ, args: [nan, -2], gives: [-2]}
---
define: nans_of_minnum
summary: The `nans` of `extremum` that the `minnum-snan` policy stands for.
cases:
  policy("minnum-snan") == "either": '"skip-quiet-or-all"'
  policy("minnum-snan") == "number": '"skip"'
  otherwise: '"skip-quiet"'
