op: spirv.CL.fmin
summary: The lesser operand, skipping a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.fmin
like: spirv.GL.NMin
---
op: spirv.CL.fmax
summary: The greater operand, skipping a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.fmax
like: spirv.GL.NMax
---
op: spirv.CL.fabs
summary: Clears the sign bit.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.fabs
like: llvm.fabs
---
op: spirv.CL.fma
summary: A product and a sum with one rounding.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.fma
like: llvm.fma
---
op: spirv.CL.sqrt
summary: The square root.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.sqrt
like: llvm.sqrt
---
op: spirv.CL.rsqrt
summary: The reciprocal of the square root.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.rsqrt
like: math.rsqrt
---
op: spirv.CL.ceil
summary: Rounds up to a whole number.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.ceil
like: llvm.ceil
---
op: spirv.CL.floor
summary: Rounds down to a whole number.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.floor
like: llvm.floor
---
op: spirv.CL.rint
summary: Rounds to the nearest whole number, ties to even.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.rint
like: llvm.roundeven
---
op: spirv.CL.round
summary: Rounds to the nearest whole number, ties away from zero.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.round
like: llvm.round
---
op: spirv.CL.pow
summary: C's pow.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.pow
like: llvm.pow
---
op: spirv.CL.s_abs
summary: The magnitude of a signed integer.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.s_abs
like: math.absi
---
op: spirv.CL.s_max
summary: The greater of two signed integers.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.s_max
like: llvm.smax
---
op: spirv.CL.s_min
summary: The lesser of two signed integers.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.s_min
like: llvm.smin
---
op: spirv.CL.u_max
summary: The greater of two unsigned integers.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.u_max
like: llvm.umax
---
op: spirv.CL.u_min
summary: The lesser of two unsigned integers.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.u_min
like: llvm.umin
---
op: spirv.CL.acos
summary: The inverse cosine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.acos
like: llvm.acos
---
op: spirv.CL.acosh
summary: The inverse hyperbolic cosine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.acosh
like: c.acosh
---
op: spirv.CL.asin
summary: The inverse sine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.asin
like: llvm.asin
---
op: spirv.CL.asinh
summary: The inverse hyperbolic sine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.asinh
like: c.asinh
---
op: spirv.CL.atan
summary: The inverse tangent.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.atan
like: llvm.atan
---
op: spirv.CL.atan2
summary: The angle of a point, given y and then x.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.atan2
like: llvm.atan2
---
op: spirv.CL.atanh
summary: The inverse hyperbolic tangent.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.atanh
like: c.atanh
---
op: spirv.CL.cos
summary: The cosine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.cos
like: llvm.cos
---
op: spirv.CL.cosh
summary: The hyperbolic cosine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.cosh
like: llvm.cosh
---
op: spirv.CL.erf
summary: The error function.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.erf
like: c.erf
---
op: spirv.CL.exp
summary: The power of e.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.exp
like: llvm.exp
---
op: spirv.CL.log
summary: The natural logarithm.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.log
like: llvm.log
---
op: spirv.CL.sin
summary: The sine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.sin
like: llvm.sin
---
op: spirv.CL.sinh
summary: The hyperbolic sine.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.sinh
like: llvm.sinh
---
op: spirv.CL.tan
summary: The tangent.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.tan
like: llvm.tan
---
op: spirv.CL.tanh
summary: The hyperbolic tangent.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.tanh
like: llvm.tanh
---
op: spirv.CL.mix
summary: A linear blend of two floats.
source: MLIR 22, the spirv dialect's documentation of spirv.CL.mix
operands: {a: F, b: F, weight: F}
result: F
traits: [elementwise, strict, math]
rules:
  - id: spirv.CL.mix.undefined
    says: A weight outside the range from 0 to 1 gives poison.
    when: not 0 <= weight <= 1
    gives: poison
  - id: spirv.CL.mix.blend
    says: The result is a + (b - a)·weight, and may be fused.
    gives: apply("llvm.fmuladd", subtract(b, a, rounding), weight, a)
examples:
  - {type: float, args: [4, 8, 0.25], gives: [5]}
  - {type: float, args: [4, 8, 2], gives: [poison]}
