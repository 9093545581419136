licence: log.natural
summary: The laws of logarithms apply to log.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: log(x) == ln(x)
---
licence: log2.as-log
summary: A base-2 logarithm is a multiple of the natural one.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: log2(x) == ln(x) / ln(2)
---
licence: log10.as-log
summary: A base-10 logarithm is a multiple of the natural one.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: log10(x) == ln(x) / ln(10)
---
licence: log1p.expand
summary: log1p is the logarithm of one more than its operand.
source: C23, 7.12.6
flags: [reassoc]
identity: log1p(x) == ln(1 + x)
zero_sign: may-change
---
licence: log.of-power
summary: The logarithm of a power is a multiple of that of its base.
description: >-
  The logarithm of any power, root, exponential or repeated factor equals the exponent times the
  logarithm of the base, or of its magnitude for an even constant exponent.
gives_up: >-
  those on which the base of pow is negative or zero, if its exponent is neither a constant nor an
  integer operand
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
law: log-of-power
identity: log(pow(x, y)) == y * log(x)
zero_sign: may-change
---
licence: log.of-product
summary: >-
  Logarithms add up to that of the product, though two negative operands give a NaN on one side
  only.
description: >-
  The logarithm of a product or quotient of any number of factors equals the sum or difference of
  theirs.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
needs: [nnan]
law: log-of-product
identity: log(a) + log(b) == log(a * b)
zero_sign: may-change
---
licence: exp.of-log
summary: An exponential undoes a logarithm.
description: >-
  An exponential of a product that has `log(x)` as a factor equals `x` to the power of the other
  factors, in any base.
source: LLVM 22, InstSimplify
flags: [reassoc]
law: exp-of-log
identity: exp(y * log(x)) == pow(x, y)
zero_sign: may-change
