licence: sum.regroup
summary: The terms of a sum may be added in any order.
description: >-
  Any two bracketings and orders of one list of signed terms are equal, for a list of any length.
  Its constants may be added up. Like terms stay apart. A negated sum within it counts as its
  negated terms, so a zero result may change its sign.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: regroup-sum
identity: (a + b) - c == a + (b - c)
zero_sign: may-change
---
licence: product.regroup
summary: The factors of a product may be multiplied in any order.
description: >-
  Any two bracketings and orders of one list of factors are equal, for a list of any length. Its
  constants may be multiplied, and equal factors may become a power.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: regroup-product
identity: (a * b) * c == a * (b * c)
---
licence: quotient.regroup
summary: A divisor may move through the product that it belongs to.
description: >-
  Any two arrangements of one list of factors and one of divisors are equal. No factor meets a
  divisor, and a lone constant divisor is not turned over.
source: LLVM 22, InstCombine
flags: [reassoc]
law: regroup-quotient
identity: (a / b) * c == (a * c) / b
---
licence: sum.collect
summary: Multiples of one value may be added up, which can change the sign of a zero.
description: >-
  `c * t + d * t` equals `(c + d) * t`, for constants `c` and `d` and any product `t`.
source: LLVM 22, InstCombine
flags: [reassoc]
needs: [nsz]
law: collect
identity: 3 * x - x == 2 * x
---
licence: product.distribute
summary: A factor may be taken into a sum or out of it, which can change the sign of a zero.
description: >-
  A product of sums equals the sum of all the products of their terms, and a sum of fractions equals
  one fraction over the product of their divisors. LangRef does not ask for nsz here. It is needed
  because reassoc promises an algebraic equal and says nothing of zeros: with `a = 1`, `b = -1` and
  `c = -0`, the sides of the identity are +0 and -0. InstCombine asks for it too.
source: LLVM 22, InstCombine
flags: [reassoc]
needs: [nsz]
law: distribute
identity: a * c + b * c == (a + b) * c
---
licence: sum.cancel-term
summary: A term may vanish from a sum in which another remains.
description: >-
  A term whose coefficients add up to zero may be dropped, if some other term does not vanish.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nsz]
law: cancel-term
identity: (a + x) - x == a
---
licence: sum.cancel
summary: A whole sum may become zero, though it gives a NaN where a term is infinite.
description: >-
  A sum equals zero if the coefficients of each of its terms add up to zero.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nnan]
law: cancel-sum
identity: x - x == 0
---
licence: product.cancel
summary: A factor may cancel a divisor, though that gives a NaN at zero and at infinity.
description: >-
  A positive and a negative power of one factor equal the power with the sum of their exponents.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nnan]
law: cancel-product
identity: (a * x) / x == a
---
licence: zero.sign
summary: >-
  Within another rewrite, a zero term may be dropped and a sum may be negated term by term.
description: >-
  `0` equals `-0`, `a + 0` equals `a`, and the negation of a sum equals the sum of the negations.
  A negation or product of integers equals that of the floats that they convert to.
source: LangRef 22, Fast-Math Flags
flags: []
needs: [nsz]
law: zero-sign
identity: "-(a - b) + 0 == b - a"
---
licence: quotient.reciprocal
summary: A division may become a multiplication by the reciprocal, and back.
description: >-
  `a / b` equals `a * (1 / b)`, `1 / (b / c)` equals `c / b`, and the reciprocal of a constant may
  be rounded. Only the divisions need the flag.
source: LangRef 22, Rewrite-based flags
flags: [arcp]
law: reciprocal
identity: a / (b / c) == a * (c * (1 / b))
---
licence: operands.commute
summary: >-
  Operands may change places, and signs may move. That is exact, so this licence is cited only
  where no proof of refinement is found in time.
description: >-
  `a + b` equals `b + a`, `a * b` equals `b * a`, `a + a` equals `2 * a`, and a sign may stand on
  any factor or divisor. Operations on constants may be folded.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: commute
identity: a * -b == -(b * a)
