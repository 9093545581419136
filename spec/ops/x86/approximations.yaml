# Processors differ in these results, so each may be any within Intel's bound.
define: x86_is_close
summary: >-
  Whether `guess`, to the power `power` and times `x`, shows it to be within a relative error of
  1.5·2⁻¹² of the reciprocal of `x` or of its root. The wide format makes every step exact.
parameters: [guess, power, x]
let:
  W: ieee_format(11, 24 * (power + 1))
  product: 'lambda factors: fold(lambda p, q: multiply(p, q, "nearest-even"), factors)'
  scaled: product([convert(v, W, "nearest-even") for v in [guess] * power + [x]])
is: >-
  is_finite(x) and not sign(guess)
  and scaled >= product([constant(W, number("0.9996337890625"))] * power)
  and scaled <= product([constant(W, number("1.0003662109375"))] * power)
---
op: x86.rcp
summary: The reciprocal, to about 12 bits.
source: Intel SDM, volume 2, RCPPS
intrinsics: ["llvm.x86.{sse.rcp.ps,avx.rcp.ps.256}"]
operands: {a: float}
result: float
traits: [elementwise, strict, math]
flags: [fast-math]
let:
  guess: vary(float)
  size: guess if x86_is_close(guess, 1, absolute(a)) else divide(constant(a, 1), absolute(a), "nearest-even")
rules:
  - id: x86.rcp.pole
    says: A subnormal counts as a zero, and gives an infinity of its sign.
    when: is_zero(a) or is_subnormal(a)
    gives: with_sign(constant(a, inf), sign(a))
  - id: x86.rcp.close
    says: The relative error is at most 1.5·2⁻¹², and a result that would be subnormal is a zero.
    gives: with_sign(without_subnormal(size), sign(a))
examples:
  - {args: [1], allows: [0x3F7FE800, 1, 0x3F800C00], forbids: [0x3F7FE7FF, 0x3F800C01]}
  - {args: [0x80000001], gives: [-inf]}
  - {args: [nan], gives: [nan, -nan]}
---
op: x86.rsqrt
summary: The reciprocal of the square root, to about 12 bits.
source: Intel SDM, volume 2, RSQRTPS
intrinsics: ["llvm.x86.{sse.rsqrt.ps,avx.rsqrt.ps.256}"]
operands: {a: float}
result: float
traits: [elementwise, strict, math]
flags: [fast-math]
let: {guess: vary(float)}
rules:
  - id: x86.rsqrt.pole
    says: A subnormal counts as a zero, and gives an infinity of its sign.
    when: is_zero(a) or is_subnormal(a)
    gives: with_sign(constant(a, inf), sign(a))
  - id: x86.rsqrt.close
    says: The relative error is at most 1.5·2⁻¹². A negative operand gives a NaN.
    gives: guess if x86_is_close(guess, 2, a) else divide(constant(a, 1), square_root(a, "nearest-even"), "nearest-even")
examples:
  - {args: [inf], gives: [0.0]}
  - {args: [-0.0], gives: [-inf]}
  - {args: [nan], gives: [nan, -nan]}
---
op: x86.approximation.scalar
summary: An approximation in the first lane, and the operand in the others.
source: Intel SDM, volume 2, RCPSS and RSQRTSS
intrinsics: ["llvm.x86.sse.{operation}.ss"]
operands: {a: vector float}
result: vector float
traits: [carrier, call, compound]
flags: [fast-math]
attributes: {operation: {values: [rcp, rsqrt]}}
rules:
  - id: x86.approximation.scalar.lanes
    says: Only the first lane is computed.
    gives: '[apply("x86." + operation, a[0]), *a[1:]]'
examples:
  - {args: ["<0.0, 2>"], attributes: {operation: rcp}, gives: ["<inf, 2>"]}
