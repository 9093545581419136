licence: fma.split
summary: A fused multiply-add may be read as a product and a sum.
source: LangRef 22, Rewrite-based flags
flags: [contract, reassoc]
identity: fma(a, b, c) == a * b + c
---
licence: fma.fuse
summary: The target may fuse more products than the source does.
source: LangRef 22, Rewrite-based flags
flags: [contract]
law: fuse
identity: a * b + c == fma(a, b, c)
---
licence: rounding.drop
summary: A result need not be rounded to a narrower format on its way to a wider one.
source: MLIR 22, the folders of arith.extf and arith.truncf
flags: [contract]
law: drop-rounding
identity: rounded(x) == x
---
licence: rsqrt.split
summary: A reciprocal root is a root and a division.
source: LLVM 22, AMDGPUCodeGenPrepare
flags: [contract, reassoc]
identity: rsqrt(x) == 1 / sqrt(x)
