licence: function.formula
summary: >-
  One call of a function may be computed by any formula that the other licences show equal to it.
source: LangRef 22, Rewrite-based flags
flags: [afn]
law: formula
identity: pow(x, 3) == x * x * x
grants: [reassoc, arcp, contract]
---
licence: function.narrow
summary: A call whose operands fit a narrower format may be made in that format.
source: LLVM 22, SimplifyLibCalls
flags: [afn]
law: narrow
identity: rounded(sin(x)) == sin(x)
---
licence: function.fold
summary: >-
  A call on constants may be folded to within one ulp, in its own format or one that it may be
  narrowed to.
source: LLVM 22, ConstantFolding
flags: [afn]
law: fold
identity: pow(2, 3) == 8
ulps: 1
