# What ops are over the reals. An op that is `like` a listed one, with the same rules, means the same.
meaning: same
summary: The operand itself.
kind: exact
ops: [llvm.phi, llvm.fpext, llvm.ssa.copy]
parameters: [x]
is: x
---
meaning: selection
summary: One of two values. A new region uses it where the old one has a phi, or keeps a lane.
kind: selection
ops: [llvm.select]
---
meaning: negation
summary: The opposite number.
kind: exact
ops: [llvm.fneg]
parameters: [x]
is: "-x"
---
meaning: magnitude
summary: The absolute value.
kind: exact
ops: [llvm.fabs]
parameters: [x]
is: abs(x)
---
meaning: sum
summary: The sum.
kind: arithmetic
ops: [llvm.fadd]
parameters: [a, b]
is: a + b
---
meaning: difference
summary: The difference.
kind: arithmetic
ops: [llvm.fsub]
parameters: [a, b]
is: a - b
---
meaning: product
summary: The product.
kind: arithmetic
ops: [llvm.fmul]
parameters: [a, b]
is: a * b
---
meaning: quotient
summary: The quotient.
kind: arithmetic
ops: [llvm.fdiv]
parameters: [a, b]
is: a / b
---
meaning: multiply-add
summary: A product and a sum that may be rounded together.
kind: arithmetic
ops: [llvm.fmuladd]
parameters: [a, b, c]
is: fma(a, b, c)
---
meaning: fused
summary: A product and a sum that are rounded together, or less accurately under afn.
source: LangRef 22, 'llvm.fma.*' Intrinsic
kind: function
ops: [llvm.fma]
parameters: [a, b, c]
is: fma(a, b, c)
---
meaning: total
summary: The lanes, added to a start one by one.
kind: arithmetic
ops: [llvm.vector.reduce.fadd]
parameters: [start, v]
is: sum(start, v)
---
meaning: total-product
summary: The lanes, multiplied into a start one by one.
kind: arithmetic
ops: [llvm.vector.reduce.fmul]
parameters: [start, v]
is: product(start, v)
---
meaning: masked-total
summary: The sum of an optional start and the lanes, of which none is masked off.
kind: arithmetic
ops: [vector.reduction]
attributes: {kind: add}
parameters: [v, mask, start]
masks: [mask]
is: sum(start, v)
---
meaning: masked-product
summary: The product of an optional start and the lanes, of which none is masked off.
kind: arithmetic
ops: [vector.reduction]
attributes: {kind: mul}
parameters: [v, mask, start]
masks: [mask]
is: product(start, v)
---
meaning: scaling
summary: A product with a power of 2.
kind: arithmetic
ops: [llvm.ldexp]
parameters: [x, n]
is: scale(x, signed(n))
---
meaning: narrowing
summary: The operand, rounded.
kind: conversion
ops: [llvm.fptrunc]
parameters: [x]
is: rounded(x)
---
meaning: signed-integer
summary: A signed integer, rounded.
kind: conversion
ops: [llvm.sitofp]
parameters: [n]
is: rounded(signed(n))
---
meaning: unsigned-integer
summary: An unsigned integer, rounded.
kind: conversion
ops: [llvm.uitofp]
parameters: [n]
is: rounded(unsigned(n))
---
meaning: powi
summary: A power with an integer exponent.
kind: function
ops: [llvm.powi]
parameters: [x, n]
is: pown(x, signed(n))
---
meaning: cabs
summary: The magnitude of a complex number.
kind: function
ops: [c.cabs.aggregate]
parameters: [z]
is: hypot(z[0], z[1])
---
meaning: pow
summary: The real function pow.
kind: function
ops: [llvm.pow]
parameters: [x, y]
is: pow(x, y)
---
meaning: atan2
summary: The real function atan2.
kind: function
ops: [llvm.atan2]
parameters: [x, y]
is: atan2(x, y)
---
meaning: hypot
summary: The real function hypot.
kind: function
ops: [c.hypot]
parameters: [x, y]
is: hypot(x, y)
---
meaning: sqrt
summary: The real function sqrt.
kind: function
ops: [llvm.sqrt]
parameters: [x]
is: sqrt(x)
---
meaning: exp
summary: The real function exp.
kind: function
ops: [llvm.exp]
parameters: [x]
is: exp(x)
---
meaning: exp2
summary: The real function exp2.
kind: function
ops: [llvm.exp2]
parameters: [x]
is: exp2(x)
---
meaning: exp10
summary: The real function exp10.
kind: function
ops: [llvm.exp10]
parameters: [x]
is: exp10(x)
---
meaning: log
summary: The real function log.
kind: function
ops: [llvm.log]
parameters: [x]
is: log(x)
---
meaning: log2
summary: The real function log2.
kind: function
ops: [llvm.log2]
parameters: [x]
is: log2(x)
---
meaning: log10
summary: The real function log10.
kind: function
ops: [llvm.log10]
parameters: [x]
is: log10(x)
---
meaning: sin
summary: The real function sin.
kind: function
ops: [llvm.sin]
parameters: [x]
is: sin(x)
---
meaning: cos
summary: The real function cos.
kind: function
ops: [llvm.cos]
parameters: [x]
is: cos(x)
---
meaning: tan
summary: The real function tan.
kind: function
ops: [llvm.tan]
parameters: [x]
is: tan(x)
---
meaning: asin
summary: The real function asin.
kind: function
ops: [llvm.asin]
parameters: [x]
is: asin(x)
---
meaning: acos
summary: The real function acos.
kind: function
ops: [llvm.acos]
parameters: [x]
is: acos(x)
---
meaning: atan
summary: The real function atan.
kind: function
ops: [llvm.atan]
parameters: [x]
is: atan(x)
---
meaning: sinh
summary: The real function sinh.
kind: function
ops: [llvm.sinh]
parameters: [x]
is: sinh(x)
---
meaning: cosh
summary: The real function cosh.
kind: function
ops: [llvm.cosh]
parameters: [x]
is: cosh(x)
---
meaning: tanh
summary: The real function tanh.
kind: function
ops: [llvm.tanh]
parameters: [x]
is: tanh(x)
---
meaning: cbrt
summary: The real function cbrt.
kind: function
ops: [c.cbrt]
parameters: [x]
is: cbrt(x)
---
meaning: expm1
summary: The real function expm1.
kind: function
ops: [c.expm1]
parameters: [x]
is: expm1(x)
---
meaning: log1p
summary: The real function log1p.
kind: function
ops: [c.log1p]
parameters: [x]
is: log1p(x)
---
meaning: asinh
summary: The real function asinh.
kind: function
ops: [c.asinh]
parameters: [x]
is: asinh(x)
---
meaning: acosh
summary: The real function acosh.
kind: function
ops: [c.acosh]
parameters: [x]
is: acosh(x)
---
meaning: atanh
summary: The real function atanh.
kind: function
ops: [c.atanh]
parameters: [x]
is: atanh(x)
---
meaning: erf
summary: The real function erf.
kind: function
ops: [c.erf]
parameters: [x]
is: erf(x)
---
meaning: erfc
summary: The real function erfc.
kind: function
ops: [c.erfc]
parameters: [x]
is: erfc(x)
---
meaning: tgamma
summary: The real function tgamma.
kind: function
ops: [c.tgamma]
parameters: [x]
is: tgamma(x)
---
meaning: sinpi
summary: The real function sinpi.
kind: function
ops: [c.sinpi]
parameters: [x]
is: sinpi(x)
---
meaning: cospi
summary: The real function cospi.
kind: function
ops: [c.cospi]
parameters: [x]
is: cospi(x)
---
meaning: rsqrt
summary: The reciprocal of the square root.
kind: function
ops: [math.rsqrt]
parameters: [x]
is: rsqrt(x)
---
meaning: inert
summary: These select, split or round a value, and rewrite flags permit nothing on them.
kind: inert
ops: [llvm.minnum, llvm.maxnum, llvm.minimum, llvm.maximum, llvm.minimumnum, llvm.maximumnum,
  llvm.frem, llvm.floor, llvm.ceil, llvm.intr.trunc, llvm.round, llvm.roundeven, llvm.rint,
  llvm.nearbyint, llvm.frexp, llvm.modf, llvm.canonicalize, llvm.vector.reduce.fmin,
  llvm.vector.reduce.fmax, llvm.vector.reduce.fminimum, llvm.vector.reduce.fmaximum, c.fmin,
  c.fmax, c.fdim, c.remainder, c.logb, c.nextafter,
  arith.minnumf, arith.maxnumf, math.clampf]
---
meaning: inert-instructions
summary: These instructions of targets select or round a value, and rewrite flags permit nothing on them.
kind: inert
ops: [x86.min, x86.max, x86.extremum.scalar, x86.round, x86.round.scalar, x86.rndscale,
  aarch64.fmin, aarch64.fmax, aarch64.fminnm, aarch64.fmaxnm, amdgcn.fmed3, amdgcn.frexp.mant,
  nvvm.fmin, nvvm.fmax, nvvm.floor, nvvm.ceil, nvvm.trunc, nvvm.round, nvvm.saturate]
---
meaning: fence
summary: No rewrite reaches across this op.
kind: barrier
ops: [llvm.arithmetic.fence]
