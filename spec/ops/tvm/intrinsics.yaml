op: tvm.acos
summary: The inverse cosine.
source: TVM 0.27, as its LLVM code generator compiles acos
like: llvm.acos
---
op: tvm.acosh
summary: The inverse hyperbolic cosine.
source: TVM 0.27, as its LLVM code generator compiles acosh
like: c.acosh
---
op: tvm.asin
summary: The inverse sine.
source: TVM 0.27, as its LLVM code generator compiles asin
like: llvm.asin
---
op: tvm.asinh
summary: The inverse hyperbolic sine.
source: TVM 0.27, as its LLVM code generator compiles asinh
like: c.asinh
---
op: tvm.atan
summary: The inverse tangent.
source: TVM 0.27, as its LLVM code generator compiles atan
like: llvm.atan
---
op: tvm.atan2
summary: The angle of a point, given y and then x.
source: TVM 0.27, as its LLVM code generator compiles atan2
like: llvm.atan2
---
op: tvm.atanh
summary: The inverse hyperbolic tangent.
source: TVM 0.27, as its LLVM code generator compiles atanh
like: c.atanh
---
op: tvm.cos
summary: The cosine.
source: TVM 0.27, as its LLVM code generator compiles cos
like: llvm.cos
---
op: tvm.cosh
summary: The hyperbolic cosine.
source: TVM 0.27, as its LLVM code generator compiles cosh
like: llvm.cosh
---
op: tvm.erf
summary: The error function.
source: TVM 0.27, as its LLVM code generator compiles erf
like: c.erf
---
op: tvm.exp
summary: The power of e.
source: TVM 0.27, as its LLVM code generator compiles exp
like: llvm.exp
---
op: tvm.exp2
summary: The power of two.
source: TVM 0.27, as its LLVM code generator compiles exp2
like: llvm.exp2
---
op: tvm.log
summary: The natural logarithm.
source: TVM 0.27, as its LLVM code generator compiles log
like: llvm.log
---
op: tvm.log10
summary: The logarithm to base ten.
source: TVM 0.27, as its LLVM code generator compiles log10
like: llvm.log10
---
op: tvm.log1p
summary: The natural logarithm of one plus the operand.
source: TVM 0.27, as its LLVM code generator compiles log1p
like: c.log1p
---
op: tvm.log2
summary: The logarithm to base two.
source: TVM 0.27, as its LLVM code generator compiles log2
like: llvm.log2
---
op: tvm.sin
summary: The sine.
source: TVM 0.27, as its LLVM code generator compiles sin
like: llvm.sin
---
op: tvm.sinh
summary: The hyperbolic sine.
source: TVM 0.27, as its LLVM code generator compiles sinh
like: llvm.sinh
---
op: tvm.tan
summary: The tangent.
source: TVM 0.27, as its LLVM code generator compiles tan
like: llvm.tan
---
op: tvm.tanh
summary: The hyperbolic tangent.
source: TVM 0.27, as its LLVM code generator compiles tanh
like: llvm.tanh
---
op: tvm.sqrt
summary: The square root, correctly rounded.
source: TVM 0.27, as its LLVM code generator compiles sqrt
like: llvm.sqrt
---
op: tvm.fma
summary: A product and a sum with one rounding.
source: TVM 0.27, as its LLVM code generator compiles fma
like: llvm.fma
---
op: tvm.ceil
summary: Rounds up to a whole number.
source: TVM 0.27, as its LLVM code generator compiles ceil
like: llvm.ceil
---
op: tvm.floor
summary: Rounds down to a whole number.
source: TVM 0.27, as its LLVM code generator compiles floor
like: llvm.floor
---
op: tvm.trunc
summary: Rounds toward zero to a whole number.
source: TVM 0.27, as its LLVM code generator compiles trunc
like: llvm.intr.trunc
---
op: tvm.copysign
summary: The first operand with the sign bit of the second.
source: TVM 0.27, as its LLVM code generator compiles copysign
like: llvm.copysign
---
op: tvm.exp10
summary: The power of ten.
source: TVM 0.27, as its LLVM code generator compiles exp10
like: llvm.exp10
---
op: tvm.pow
summary: C's pow.
source: TVM 0.27, as its LLVM code generator compiles pow
like: llvm.pow
---
op: tvm.hypot
summary: The length of a vector of two floats.
source: TVM 0.27, as its LLVM code generator compiles hypot
like: c.hypot
---
op: tvm.fabs
summary: Clears the sign bit.
source: TVM 0.27, as its LLVM code generator compiles fabs
like: llvm.fabs
---
op: tvm.fmod
summary: C's fmod.
source: TVM 0.27, as its LLVM code generator compiles fmod
like: llvm.frem
---
op: tvm.ldexp
summary: A float times a power of two.
source: TVM 0.27, as its LLVM code generator compiles ldexp
like: llvm.ldexp
---
op: tvm.nearbyint
summary: Rounds to the nearest whole number, ties to even.
source: TVM 0.27, as its LLVM code generator compiles nearbyint
like: llvm.roundeven
---
op: tvm.round
summary: Rounds to the nearest whole number, ties to even.
source: TVM 0.27, as its LLVM code generator compiles round
like: llvm.roundeven
---
op: tvm.rsqrt
summary: One divided by the square root.
source: TVM 0.27, as its LLVM code generator compiles rsqrt
operands: {a: F}
result: F
traits: [elementwise, strict, math]
rules:
  - id: tvm.rsqrt.two-steps
    says: The root and the quotient are each rounded.
    gives: divide(1, square_root(a, rounding), rounding)
examples:
  - {type: float, args: [4], gives: [0.5]}
  - {type: float, args: [-0.0], gives: [-inf]}
---
op: tvm.sigmoid
summary: The logistic function.
source: TVM 0.27, as its LLVM code generator compiles sigmoid
operands: {a: F}
result: F
traits: [elementwise, strict, math]
rules:
  - id: tvm.sigmoid.formula
    says: The result is 1 / (1 + exp(-a)), with each step rounded.
    gives: divide(1, add(1, library("exp", [-a]), rounding), rounding)
examples:
  - {type: float, args: [0.0], gives: [0.5]}
  - {type: float, args: [-inf], gives: [0.0]}
---
op: tvm.nextafter
summary: The float that follows the first operand in the direction of the second.
source: TVM 0.27, as its LLVM code generator compiles nextafter
operands: {a: F, b: F}
result: F
traits: [elementwise, strict, math]
rules:
  - id: tvm.nextafter.nan
    says: A NaN gives a NaN.
    when: unordered(a, b)
    gives: a if is_nan(a) else b
  - id: tvm.nextafter.equal
    says: Equal operands give the second.
    when: a == b
    gives: b
  - id: tvm.nextafter.from-zero
    says: A zero gives the least subnormal.
    when: is_zero(a)
    gives: with_sign(from_bits(1, F), sign(b))
  - id: tvm.nextafter.step
    says: Any other value moves by one.
    gives: from_bits(to_bits(a) + (1 if (a < b) != sign(a) else -1), F)
examples:
  - {type: half, args: [1, 2], gives: [0x3C01]}
  - {type: half, args: [-1, 2], gives: [0xBBFF]}
  - {type: half, args: [0.0, -1], gives: [0x8001]}
  - {type: half, args: [0.0, -0.0], gives: [-0.0]}
