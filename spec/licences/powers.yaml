licence: pow.as-power
summary: The laws of powers apply to pow.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: pow(x, y) == power(x, y)
---
licence: powi.as-power
summary: The laws of powers apply to a power with an integer exponent.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: pown(x, n) == power(x, n)
---
licence: sqrt.as-power
summary: A square root is the power of one half.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: sqrt(x) == power(x, 1 / 2)
zero_sign: may-change
---
licence: cbrt.as-power
summary: A cube root is the power of one third.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: cbrt(x) == power(x, 1 / 3)
zero_sign: may-change
---
licence: exp.as-power
summary: The exponential is a power of e.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: exp(x) == power(e, x)
---
licence: exp2.as-power
summary: The base-2 exponential is a power of 2.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: exp2(x) == power(2, x)
---
licence: exp10.as-power
summary: The base-10 exponential is a power of 10.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: exp10(x) == power(10, x)
---
licence: ldexp.as-power
summary: Scaling multiplies by a power of 2.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: scale(x, n) == x * power(2, n)
---
licence: expm1.expand
summary: expm1 is one less than the exponential.
source: C23, 7.12.6
flags: [reassoc]
identity: expm1(x) == exp(x) - 1
zero_sign: may-change
---
licence: hypot.expand
summary: A hypotenuse, or a complex magnitude, is the root of a sum of squares.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: hypot(x, y) == sqrt(x * x + y * y)
---
licence: power.of-sum
summary: Powers of one base multiply by adding their exponents.
description: >-
  A power whose exponent is a sum of any length equals the product of the powers with its terms.
source: LLVM 22, InstCombine
flags: [reassoc]
law: power-of-sum
identity: pow(x, a) * pow(x, b) == pow(x, a + b)
zero_sign: may-change
---
licence: power.of-product
summary: Powers with one exponent multiply by multiplying their bases.
description: >-
  A power of a product or quotient equals the product or quotient of the powers of its factors.
gives_up: >-
  those on which the operand of a root is zero because one factor is, while the other factors have
  no root, as in `sqrt(x * x * y)` at x = 0, y = -1
source: LLVM 22, InstCombine
flags: [reassoc]
law: power-of-product
identity: pow(a, y) * pow(b, y) == pow(a * b, y)
zero_sign: may-change
---
licence: power.of-power
summary: Exponents multiply. A root of an even power is a power of the magnitude.
description: >-
  `pow(pow(x, a), b)` equals `pow(x, a * b)`, with `abs(x)` for `x` where the inner power drops its
  sign and the outer one is a root. If a negative `x` could tell the two apart, it does not apply.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
law: power-of-power
identity: sqrt(x * x) == abs(x)
zero_sign: may-change
---
licence: root.of-product
summary: Roots multiply, though two negative operands give a NaN on one side only.
description: >-
  An even root of a product of several factors that may be negative equals the product of their
  roots.
source: LLVM 22, InstCombine
flags: [reassoc]
needs: [nnan]
law: root-of-product
identity: sqrt(a) * sqrt(b) == sqrt(a * b)
---
licence: root.squared
summary: A square undoes a root, though not for a negative number or for -0.
description: >-
  Even roots of one operand that may be negative may be multiplied or raised until no root is left.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nnan, nsz]
law: square-of-root
identity: sqrt(x) * sqrt(x) == x
---
licence: root.for-power
summary: A root may replace a fractional power, though they differ at minus infinity.
description: >-
  A new region takes this licence if it has more roots than the old one, and fewer calls of pow.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
needs: [ninf]
law: root-for-power
identity: pow(x, 1 / 2) == abs(sqrt(x))
otherwise: finite
---
licence: root.signed
summary: Such a root need not have its sign cleared, though it keeps that of -0.
description: >-
  A new region takes this licence as well if one of its roots is not the operand of `abs`.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
needs: [nsz]
law: signed-root
identity: pow(x, 1 / 2) == sqrt(x)
