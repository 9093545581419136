family: stablehlo-functions
op: stablehlo.$name
source: StableHLO specification, $name
more_traits: [stablehlo-math]
flags: []
examples:
  - {type: float, args: [$argument], gives: [$result]}
members:
  sqrt: {like: llvm.sqrt, summary: "The square root, correctly rounded.", $argument: 9, $result: 3}
  ceil: {like: llvm.ceil, summary: Rounds up to a whole number., $argument: -0.8, $result: -0.0}
  floor: {like: llvm.floor, summary: Rounds down to a whole number., $argument: -0.25, $result: -1}
  round_nearest_afz:
    {like: llvm.round, summary: "Rounds to the nearest whole number, ties away from zero.", $argument: -2.5, $result: -3}
  round_nearest_even:
    {like: llvm.roundeven, summary: "Rounds to the nearest whole number, ties to even.", $argument: -2.5, $result: -2}
  cbrt: {like: c.cbrt, summary: The cube root., $argument: 27, $result: 3}
  cosine: {like: llvm.cos, summary: The cosine., $argument: 0.0, $result: 1}
  sine: {like: llvm.sin, summary: The sine., $argument: 1, $result: 0x3F576AA4}
  tan: {like: llvm.tan, summary: The tangent., $argument: 1.5, $result: 0x41619F6B}
  tanh: {like: llvm.tanh, summary: The hyperbolic tangent., $argument: -inf, $result: -1}
  exponential: {like: llvm.exp, summary: The power of e., $argument: 1, $result: 0x402DF854}
  exponential_minus_one: {like: c.expm1, summary: "The power of e, minus one.", $argument: -inf, $result: -1}
  log: {like: llvm.log, summary: The natural logarithm., $argument: 2, $result: 0x3F317218}
  log_plus_one: {like: c.log1p, summary: The natural logarithm of one plus the operand., $argument: 1, $result: 0x3F317218}
---
op: stablehlo.atan2
summary: The angle of a point, given y and then x.
source: StableHLO specification, atan2
like: llvm.atan2
more_traits: [stablehlo-math]
flags: []
---
op: stablehlo.rsqrt
summary: The reciprocal of the square root.
source: StableHLO specification, rsqrt
operands: {a: F}
result: F
traits: [elementwise, strict, math, stablehlo-math]
rules:
  - id: stablehlo.rsqrt.function
    says: It is the library function, unless it may round twice and does.
    when: policy("stablehlo-rsqrt") == "function" or vary(i1)
    gives: library("rsqrt", [a])
  - id: stablehlo.rsqrt.two-steps
    says: It is then a square root and a division, each rounded.
    gives: divide(1, square_root(a, rounding), rounding)
examples:
  - {type: float, args: [4], gives: [0.5]}
  - {type: float, args: [1.5], gives: [0x3F5105EB, 0x3F5105EC]}
  - {type: float, args: [1.5], policy: {stablehlo-rsqrt: function}, gives: [0x3F5105EC]}
---
op: stablehlo.logistic
summary: The logistic function, 1 / (1 + exp(-x)).
source: StableHLO specification, logistic
operands: {a: F}
result: F
traits: [elementwise, strict, math, stablehlo-math]
rules:
  - id: stablehlo.logistic.steps
    says: The exponential, the sum and the quotient are each rounded.
    gives: divide(1, add(1, library("exp", [-a]), rounding), rounding)
examples:
  - {type: float, args: [0.0], gives: [0.5]}
  - {type: half, args: [-12], gives: [0.0]}
---
op: stablehlo.is_finite
summary: Whether a float is neither infinite nor a NaN.
source: StableHLO specification, is_finite
like: math.isfinite
flags: []
