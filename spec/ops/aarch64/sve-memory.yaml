op: aarch64.sve.ld1
summary: Loads the active lanes. The others are zero.
source: Arm Architecture Reference Manual, LD1W and LDNT1W of SVE
intrinsics: ["llvm.aarch64.sve.{ld1,ldnt1}"]
like: llvm.masked.load
operands: {mask: vector i1, pointer: P}
let:
  enabled: "[without_poison(settled(on)) for on in mask]"
  others: "[constant(T, 0)] * len(mask)"
examples:
  - {types: {P: ptr}, args: ["<false, false>", null], result: <2 x float>, gives: ["<0.0, 0.0>"]}
---
op: aarch64.sve.st1
summary: Stores the active lanes.
source: Arm Architecture Reference Manual, ST1W and STNT1W of SVE
intrinsics: ["llvm.aarch64.sve.{st1,stnt1}"]
like: llvm.masked.store
operands: {lanes: vector T, mask: vector i1, pointer: P}
examples:
  - {types: {P: ptr, T: float}, args: ["<1, 2>", "<false, true>", null], gives: [ub]}
---
define: indexed_addresses
summary: A pointer to the scalar at each index from a base, or poison if either is.
parameters: [base, indices, T]
is: >-
  [constant(base, poison) if is_poison(base) or is_poison(index) else moved(base, index * size_in_memory(T))
   for index in indices]
---
op: aarch64.sve.ld1.gather.index
summary: Loads each active lane from its index after a base. The others are zero.
source: Arm Architecture Reference Manual, LD1D (scalar plus vector)
intrinsics: [llvm.aarch64.sve.ld1.gather.index]
like: llvm.masked.gather
operands: {mask: vector i1, base: P, indices: vector i64}
let:
  enabled: "[without_poison(settled(on)) for on in mask]"
  pointers: indexed_addresses(base, indices, T)
  others: "[constant(T, 0)] * len(mask)"
examples:
  - {types: {P: ptr}, args: ["<false, false>", null, "<1, poison>"], result: <2 x double>, gives: ["<0.0, 0.0>"]}
---
op: aarch64.sve.st1.scatter.index
summary: Stores each active lane at its index after a base.
source: Arm Architecture Reference Manual, ST1D (scalar plus vector)
intrinsics: [llvm.aarch64.sve.st1.scatter.index]
like: llvm.masked.scatter
operands: {lanes: vector T, mask: vector i1, base: P, indices: vector i64}
let:
  enabled: "[without_poison(settled(on)) for on in mask]"
  pointers: indexed_addresses(base, indices, T)
examples:
  - {types: {P: ptr, T: double}, args: ["<1, 2>", "<true, false>", null, "<0, 1>"], gives: [ub]}
