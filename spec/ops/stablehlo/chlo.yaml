family: chlo-functions
op: chlo.$name
source: StableHLO, ChloOps.td, chlo.$name
more_traits: [stablehlo-math]
flags: []
members:
  acos: {like: llvm.acos, summary: The inverse cosine.}
  acosh: {like: c.acosh, summary: The inverse hyperbolic cosine.}
  asin: {like: llvm.asin, summary: The inverse sine.}
  asinh: {like: c.asinh, summary: The inverse hyperbolic sine.}
  atan: {like: llvm.atan, summary: The inverse tangent.}
  atanh: {like: c.atanh, summary: The inverse hyperbolic tangent.}
  cosh: {like: llvm.cosh, summary: The hyperbolic cosine.}
  sinh: {like: llvm.sinh, summary: The hyperbolic sine.}
  tan: {like: llvm.tan, summary: The tangent.}
  erf: {like: c.erf, summary: The error function.}
  erfc: {like: c.erfc, summary: One minus the error function.}
  next_after: {like: c.nextafter, summary: The float next to the first operand in the direction of the second.}
---
op: chlo.lgamma
summary: The logarithm of the magnitude of the gamma function.
source: StableHLO, ChloOps.td, chlo.lgamma
operands: {a: F}
result: F
traits: [elementwise, strict, math, stablehlo-math]
rules:
  - id: chlo.lgamma.value
    says: The result is as accurate as the `libm` policy says.
    gives: library("lgamma", [a])
examples:
  - {type: float, args: [3], gives: [0x3F317218]}
  - {type: float, args: [-1], gives: [inf]}
---
op: chlo.square
summary: A float times itself.
source: StableHLO, ChloOps.td, chlo.square
operands: {a: F}
result: F
traits: [elementwise, strict, math, stablehlo-math]
rules:
  - {id: chlo.square.product, says: The exact square is rounded once., gives: "multiply(a, a, rounding)"}
examples:
  - {type: float, args: [-3], gives: [9]}
---
family: chlo-infinities
op: chlo.$name
summary: Whether a float is $what.
source: StableHLO, ChloOps.td, chlo.$name
operands: {a: F}
result: i1
traits: [elementwise, strict]
rules:
  - {id: chlo.$name.test, says: The result is true only for $what., gives: $test}
examples:
  - {type: float, args: [inf], gives: [$positive]}
  - {type: float, args: [-inf], gives: [$negative]}
  - {type: float, args: [nan], gives: [false]}
members:
  is_inf: {$what: an infinity, $test: is_infinite(a), $positive: true, $negative: true}
  is_pos_inf: {$what: the positive infinity, $test: is_infinite(a) and not sign(a), $positive: true, $negative: false}
  is_neg_inf: {$what: the negative infinity, $test: is_infinite(a) and sign(a), $positive: false, $negative: true}
