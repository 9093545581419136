# AVX-512's forms under a mask of bits, and AVX's accesses under a mask of signs.
define: x86_masked
summary: For each of `kept`, what `compute` gives at that index if the mask has that bit, and otherwise that lane.
parameters: [mask, compute, kept]
is: >-
  [where_active(constant(i1, poison) if is_poison(mask) else bit(mask, i), lambda: compute(i), lane)
   for i, lane in enumerate(kept)]
---
op: x86.round.fraction
summary: Rounds to as many binary places as the upper half of a control byte says.
source: Intel SDM, volume 2, VRNDSCALEPS
operands: {a: F, control: i32}
result: F
traits: [elementwise, strict, math]
flags: [fast-math]
let:
  places: control >> 4 & 15
  scaled: scale(a, places, "nearest-even")
rules:
  - id: x86.round.fraction.large
    says: A number that the scaling would make infinite has no places to lose.
    when: is_infinite(scaled)
    gives: a
  - id: x86.round.fraction.places
    says: The sign is kept, even on a zero.
    gives: scale(round_to_integral(scaled, x86_rounding([control])), -places, "nearest-even")
examples:
  - {type: float, args: [1.3, 0x22], gives: [1.5]}
  - {type: float, args: [0x7F7FFFFF, 0xF0], gives: [0x7F7FFFFF]}
---
op: x86.rndscale
summary: Rounds the lanes that a mask selects to some binary places.
source: Intel SDM, volume 2, VRNDSCALEPS
intrinsics: ["llvm.x86.avx512.mask.rndscale.{ps,pd}.{128,256,512}"]
operands: {a: vector F, control: i32, kept: vector F, mask: I, "*quiet": i32}
result: vector F
traits: [carrier, call, compound]
flags: [fast-math]
rules:
  - id: x86.rndscale.lanes
    says: A lane whose bit is clear is taken from the third operand.
    gives: 'x86_masked(mask, lambda i: apply("x86.round.fraction", a[i], control), kept)'
examples:
  - {types: {F: float, I: i8}, args: ["<2.5, poison>", 2, "<7, 8>", 1], gives: ["<3, 8>"]}
---
family: x86-masked-unary
op: x86.$name.scalar
summary: $what of the second operand's first lane, or a value to keep if the mask's lowest bit is clear.
source: Intel SDM, volume 2, $instruction
intrinsics: ["llvm.x86.avx512.mask.$name.{ss,sd}"]
operands: {a: vector F, b: vector F, kept: vector F, mask: i8, control: i32, "*quiet": i32}
result: vector F
traits: [carrier, call, compound]
flags: [fast-math]
rules:
  - id: x86.$name.scalar.lanes
    says: The mask decides the first lane. The others are those of the first operand.
    gives: 'x86_masked(mask, lambda i: apply("$op", b[0], control), kept[:1]) + a[1:]'
examples:
  - {type: float, args: ["<poison, 4>", "<6.25, poison>", "<7, 8>", 1, 10], gives: ["<$result, 4>"]}
members:
  sqrt: {$what: The square root, $instruction: SQRTSS, $op: x86.sqrt, $result: 2.5}
  rndscale: {$what: The rounding, $instruction: VRNDSCALESS, $op: x86.round.fraction, $result: 7}
---
op: x86.cvt2dq.masked
summary: Converts the lanes that a mask selects to integers. Under `cvtt` it truncates.
source: Intel SDM, volume 2, CVTPS2DQ, CVTTPS2DQ and VCVTPS2UDQ
intrinsics: ["llvm.x86.avx512.mask.{form}{ps,pd}2{target}.512"]
operands: {a: vector F, kept: vector I, mask: J, control: i32}
result: vector I
traits: [compound]
attributes: {form: {values: [cvt, cvtt]}, target: {values: [dq, udq]}}
let:
  mode: 'constant(i32, 3) if form == "cvtt" else control'
  converted: 'lambda i: apply_as(I, "x86.to_signed" if target == "dq" else "x86.to_unsigned", a[i], mode)'
rules:
  - id: x86.cvt2dq.masked.lanes
    says: A lane whose bit is clear is taken from the second operand.
    gives: x86_masked(mask, converted, kept)
examples:
  - {types: {F: float, I: i32, J: i8}, args: ["<-1, 2>", "<7, 8>", 1, 4], attributes: {form: cvtt, target: udq}, gives: ["<-1, 8>"]}
---
op: x86.compare.masked
summary: Compares the first lanes, and gives 1 or 0 under the lowest bit of a mask.
source: Intel SDM, volume 2, CMPSS, in the EVEX encoding
intrinsics: ["llvm.x86.avx512.mask.cmp.{ss,sd}"]
operands: {a: vector F, b: vector F, code: i32, mask: i8, quiet: i32}
result: i8
traits: [compound]
let: {holds: 'apply_as(i1, "x86.compare", a[0], b[0], code, constant(i1, poison) if is_poison(mask) else bit(mask, 0))'}
rules:
  - id: x86.compare.masked.bit
    says: The result is 1 if the first lanes are so related and the bit is set.
    gives: poison if is_poison(holds) else zero_extend(holds, i8)
examples:
  - {type: float, args: ["<1, poison>", "<2, poison>", 1, -1, 4], gives: [1]}
---
op: x86.vcomi
summary: Compares the first lanes by one of 32 predicates, and gives 1 or 0.
source: Intel SDM, volume 2, CMPSS, in the EVEX encoding
intrinsics: ["llvm.x86.avx512.vcomi.{ss,sd}"]
operands: {a: vector F, b: vector F, code: i32, quiet: i32}
result: i32
traits: [compound]
let: {holds: 'apply_as(i1, "x86.compare", a[0], b[0], code, constant(i1, 1))'}
rules:
  - id: x86.vcomi.relation
    says: The result is 1 if the first lanes are so related.
    gives: poison if is_poison(holds) else zero_extend(holds, i32)
examples:
  - {type: float, args: ["<nan, poison>", "<2, poison>", 3, 4], gives: [1]}
---
op: x86.maskload
summary: Loads the lanes whose mask has its top bit set, at any alignment. The others are zero.
source: Intel SDM, volume 2, VMASKMOV and VPMASKMOV
intrinsics: ["llvm.x86.avx.maskload.{ps,pd}{,.256}", "llvm.x86.avx2.maskload.{d,q}{,.256}"]
like: llvm.masked.load
operands: {pointer: P, mask: vector I}
let:
  enabled: "[top_bit(settled(on)) for on in mask]"
  others: "[constant(T, 0)] * len(mask)"
examples:
  - {types: {P: ptr, I: i32}, args: [null, "<1, 0>"], result: <2 x float>, gives: ["<0.0, 0.0>"]}
  - {types: {P: ptr, I: i32}, args: [null, "<0, -2>"], result: <2 x float>, gives: [ub]}
---
op: x86.maskstore
summary: Stores the lanes whose mask has its top bit set, at any alignment.
source: Intel SDM, volume 2, VMASKMOV and VPMASKMOV
intrinsics: ["llvm.x86.avx.maskstore.{ps,pd}{,.256}", "llvm.x86.avx2.maskstore.{d,q}{,.256}"]
like: llvm.masked.store
operands: {pointer: P, mask: vector I, lanes: vector T}
let: {enabled: "[top_bit(settled(on)) for on in mask]"}
examples:
  - {types: {P: ptr, I: i32, T: float}, args: [null, "<1, 0>", "<1, 2>"], forbids: [ub]}
  - {types: {P: ptr, I: i32, T: float}, args: [null, "<0, -2>", "<1, 2>"], gives: [ub]}
