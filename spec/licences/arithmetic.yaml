licence: sum.regroup
summary: The terms of a sum may be added in any order.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: regroup-sum
identity: (a + b) - c == a + (b - c)
---
licence: product.regroup
summary: The factors of a product may be multiplied in any order.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: regroup-product
identity: (a * b) * c == a * (b * c)
---
licence: quotient.regroup
summary: A divisor may move through the product that it belongs to.
source: LLVM 22, InstCombine
flags: [reassoc]
law: regroup-quotient
identity: (a / b) * c == (a * c) / b
---
licence: sum.collect
summary: Multiples of one value may be added up, which can change the sign of a zero.
source: LLVM 22, InstCombine
flags: [reassoc]
needs: [nsz]
law: collect
identity: 3 * x - x == 2 * x
---
licence: product.distribute
summary: A factor may be taken into a sum or out of it, which can change the sign of a zero.
source: LLVM 22, InstCombine
flags: [reassoc]
needs: [nsz]
law: distribute
identity: a * c + b * c == (a + b) * c
---
licence: sum.cancel-term
summary: A term may vanish from a sum in which another remains.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nsz]
law: cancel-term
identity: (a + x) - x == a
---
licence: sum.cancel
summary: A whole sum may become zero, though it gives a NaN where a term is infinite.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nnan]
law: cancel-sum
identity: x - x == 0
---
licence: product.cancel
summary: A factor may cancel a divisor, though that gives a NaN at zero and at infinity.
source: LLVM 22, InstSimplify
flags: [reassoc]
needs: [nnan]
law: cancel-product
identity: (a * x) / x == a
---
licence: zero.sign
summary: >-
  Within another rewrite, a zero term may be dropped and a sum may be negated term by term.
source: LangRef 22, Fast-Math Flags
flags: []
needs: [nsz]
law: zero-sign
identity: "-(a - b) + 0 == b - a"
---
licence: quotient.reciprocal
summary: A division may become a multiplication by the reciprocal, and back.
source: LangRef 22, Rewrite-based flags
flags: [arcp]
law: reciprocal
identity: a / (b / c) == a * (c * (1 / b))
---
licence: operands.commute
summary: >-
  Operands may change places, and signs may move. That is exact, so this licence is cited only
  where no proof of refinement is found in time.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
law: commute
identity: a * -b == -(b * a)
