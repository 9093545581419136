licence: function.formula
summary: >-
  One call of a function may be computed by any formula that the other licences show equal to it.
description: >-
  The region is one call, with the conversions of its result and of its integer operands. It counts
  as having the flags in `grants`. An fma is such a call. An approximation that differs over the
  reals is not covered.
source: LangRef 22, Rewrite-based flags
flags: [afn]
law: formula
identity: pow(x, 3) == x * x * x
grants: [reassoc, arcp, contract]
---
licence: function.narrow
summary: A call whose operands fit a narrower format may be made in that format.
description: >-
  The arithmetic that replaces one call may be done in a narrower format if the result was rounded
  to that format anyway. No operand may be rounded for it.
source: LLVM 22, SimplifyLibCalls
flags: [afn]
law: narrow
identity: rounded(sin(x)) == sin(x)
---
licence: function.fold
summary: A call on constants may be folded to within one ulp.
description: >-
  The constant is at most `ulps` steps from the correctly rounded value, in the format of the call
  or in one that its result is converted to anyway. A zero keeps its sign, unless the call has nsz.
source: LLVM 22, ConstantFolding
flags: [afn]
law: fold
identity: pow(2, 3) == 8
ulps: 1
