licence: tan.as-quotient
summary: The tangent is the sine over the cosine.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: tan(x) == sin(x) / cos(x)
---
licence: tanh.as-quotient
summary: The same holds of the hyperbolic functions.
source: LLVM 22, InstCombine
flags: [reassoc]
identity: tanh(x) == sinh(x) / cosh(x)
---
licence: tan.of-atan
summary: tan undoes atan.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: tan(atan(x)) == x
---
licence: sinh.of-asinh
summary: sinh undoes asinh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: sinh(asinh(x)) == x
---
licence: asinh.of-sinh
summary: asinh undoes sinh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: asinh(sinh(x)) == x
---
licence: atanh.of-tanh
summary: atanh undoes tanh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: atanh(tanh(x)) == x
---
licence: tanh.of-atanh
summary: tanh undoes atanh, though atanh is a NaN beyond 1 and -1.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
needs: [nnan]
identity: tanh(atanh(x)) == x
---
licence: cosh.of-acosh
summary: cosh undoes acosh, though acosh is a NaN below 1.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
needs: [nnan]
identity: cosh(acosh(x)) == x
---
licence: sin.of-asin
summary: sin undoes asin, though asin is a NaN beyond 1 and -1.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
needs: [nnan]
identity: sin(asin(x)) == x
---
licence: cos.of-acos
summary: cos undoes acos, though acos is a NaN beyond 1 and -1.
source: LangRef 22, Rewrite-based flags
flags: [reassoc]
needs: [nnan]
identity: cos(acos(x)) == x
---
licence: sin.odd
summary: A sign may move through sin.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: sin(-x) == -sin(x)
---
licence: sinh.odd
summary: A sign may move through sinh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: sinh(-x) == -sinh(x)
---
licence: asin.odd
summary: A sign may move through asin.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: asin(-x) == -asin(x)
---
licence: atan.odd
summary: A sign may move through atan.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: atan(-x) == -atan(x)
---
licence: asinh.odd
summary: A sign may move through asinh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: asinh(-x) == -asinh(x)
---
licence: atanh.odd
summary: A sign may move through atanh.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: atanh(-x) == -atanh(x)
---
licence: erf.odd
summary: A sign may move through erf.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: erf(-x) == -erf(x)
---
licence: cos.even
summary: cos ignores a negation.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: cos(-x) == cos(x)
---
licence: cosh.even
summary: cosh ignores a negation.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: cosh(-x) == cosh(x)
---
licence: cos.of-magnitude
summary: cos of a magnitude is cos of the value.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: cos(abs(x)) == cos(x)
---
licence: cosh.of-magnitude
summary: cosh of a magnitude is cosh of the value.
source: LLVM 22, SimplifyLibCalls
flags: [reassoc]
identity: cosh(abs(x)) == cosh(x)
