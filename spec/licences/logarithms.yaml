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
---
licence: log.of-power
summary: The logarithm of a power is a multiple of that of its base.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
law: log-of-power
identity: log(pow(x, y)) == y * log(x)
---
licence: log.of-product
summary: >-
  Logarithms add up to that of the product, though two negative operands give a NaN on one side
  only.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
needs: [nnan]
law: log-of-product
identity: log(a) + log(b) == log(a * b)
---
licence: exp.of-log
summary: An exponential undoes a logarithm.
source: LLVM 22, InstSimplify
flags: [reassoc]
law: exp-of-log
identity: exp(y * log(x)) == pow(x, y)
