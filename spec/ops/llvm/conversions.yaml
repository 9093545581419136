op: llvm.fptosi.sat
summary: Converts to a signed integer, toward zero, clamping what does not fit.
source: LangRef 22, 'llvm.fptosi.sat.*' Intrinsic
operands: {a: F}
result: I
traits: [elementwise, strict, math]
flags: [fast-math]
rules:
  - id: fptosi.sat.clamp
    says: The fraction is dropped, a value out of range gives the nearer end of the range, and a NaN gives 0.
    gives: to_signed(a, I)
examples:
  - {types: {F: float, I: i8}, args: [-23.9], gives: [-23]}
  - {types: {F: float, I: i8}, args: [128], gives: [127]}
  - {types: {F: half, I: i32}, args: [-inf], gives: [-2147483648]}
  - {types: {F: float, I: i8}, args: [nan], gives: [0]}
---
op: llvm.fptoui.sat
summary: Converts to an unsigned integer, toward zero, clamping what does not fit.
source: LangRef 22, 'llvm.fptoui.sat.*' Intrinsic
operands: {a: F}
result: I
traits: [elementwise, strict, math]
flags: [fast-math]
rules:
  - id: fptoui.sat.clamp
    says: The fraction is dropped, a value out of range gives the nearer end of the range, and a NaN gives 0.
    gives: to_unsigned(a, I)
examples:
  - {types: {F: float, I: i8}, args: [200.9], gives: [200]}
  - {types: {F: float, I: i8}, args: [-3], gives: [0]}
  - {types: {F: float, I: i8}, args: [256], gives: [255]}
  - {types: {F: float, I: i8}, args: [nan], gives: [0]}
---
op: llvm.fptrunc.round
summary: Converts to a narrower format in a rounding mode of its own.
description: Unlike that of a constrained op, this mode need not be the environment's.
source: LangRef 22, 'llvm.fptrunc.round' Intrinsic
like: llvm.fptrunc
attributes:
  rounding:
    values: [nearest-even, nearest-away, upward, downward, toward-zero]
examples:
  - {types: {F: float, G: half}, args: [2049], attributes: {rounding: upward}, gives: [2050]}
  - {types: {F: float, G: half}, args: [-2049], attributes: {rounding: nearest-away}, gives: [-2050]}
  - {types: {F: float, G: half}, args: [100000], attributes: {rounding: toward-zero}, gives: [65504]}
---
op: llvm.convert.to.fp16
summary: Converts to half, and returns the bits.
source: LangRef 22, 'llvm.convert.to.fp16' Intrinsic
operands: {a: F}
result: i16
traits: [elementwise, strict]
rules:
  - id: convert.to.fp16.bits
    says: The result is the encoding of what fptrunc gives.
    gives: to_bits(apply_as(half, "llvm.fptrunc", a))
examples:
  - {type: float, args: [1], gives: [0x3C00]}
  - {type: double, args: [65520], gives: [0x7C00]}
  - {type: float, args: [nan], gives: [0x7E00, 0xFE00]}
---
op: llvm.convert.from.fp16
summary: Reads bits as a half, and widens it.
source: LangRef 22, 'llvm.convert.from.fp16' Intrinsic
operands: {a: i16}
result: F
traits: [elementwise, strict]
flags: [fast-math]
rules:
  - id: convert.from.fp16.bits
    says: The result is what fpext makes of the half with this encoding.
    gives: apply_as(F, "llvm.fpext", from_bits(a, half))
examples:
  - {type: float, args: [0xC100], gives: [-2.5]}
  - {type: float, args: [0x0001], gives: [0x33800000]}
---
op: llvm.convert.from.arbitrary.fp
summary: Reads an integer as a float of a small format, and widens that.
source: LangRef trunk, 'llvm.convert.from.arbitrary.fp' Intrinsic
operands: {bits: I}
result: F
traits: [elementwise, strict, compound, delegates]
flags: [fast-math]
attributes:
  format:
    values: [
      Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E3M4,
      Float6E3M2FN, Float6E2M3FN, Float4E2M1FN]
let: {S: "small_format(format)"}
rules:
  - id: convert.from.arbitrary.fp.width
    says: An integer of another width than the format's is outside this spec.
    when: width(I) != width(S)
    gives: unmodelled
  - id: convert.from.arbitrary.fp.widen
    says: The value is kept, and a NaN follows the usual rules.
    gives: apply_as(F, "llvm.fpext", from_bits(bits, S))
examples:
  - {types: {I: i8, F: float}, args: [0x7E], attributes: {format: Float8E4M3FN}, gives: [448]}
  - {types: {I: i4, F: float}, args: [1], attributes: {format: Float8E5M2}, gives: [unmodelled]}
---
define: small_format
summary: The format that LLVM calls by a name such as `Float8E5M2`.
parameters: [name]
let:
  names: >-
    ["8E5M2", "8E5M2FNUZ", "8E4M3", "8E4M3FN", "8E4M3FNUZ", "8E4M3B11FNUZ", "8E3M4", "6E3M2FN", "6E2M3FN", "4E2M1FN"]
is: '[named_format("f" + each) for each in names if "Float" + each == name][0]'
---
op: llvm.convert.to.arbitrary.fp
summary: Narrows a float to a small format, and gives its bits.
source: LangRef trunk, 'llvm.convert.to.arbitrary.fp' Intrinsic
operands: {a: F, saturate: i1}
result: I
traits: [elementwise, strict, math]
attributes:
  format:
    values: [
      Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E3M4,
      Float6E3M2FN, Float6E2M3FN, Float4E2M1FN]
  rounding: {values: [nearest-even, nearest-away, upward, downward, toward-zero]}
let:
  S: small_format(format)
  is_too_large: is_infinite(a) or raised(convert(a, S, rounding)) & OVERFLOW != 0
rules:
  - id: convert.to.arbitrary.fp.width
    says: An integer of another width than the format's is outside this spec.
    when: width(I) != width(S)
    gives: unmodelled
  - id: convert.to.arbitrary.fp.saturate
    says: With saturation, an infinity or a value that overflows once rounded gives the largest of its sign.
    when: is_too_large and saturate
    gives: to_bits(with_sign(largest(S), sign(a)))
  - id: convert.to.arbitrary.fp.misfit
    says: An overflow in a format with no infinity gives poison, and so does a NaN in one with no NaN.
    when: is_too_large and not has_infinity(S) or is_nan(a) and not has_nan(S)
    gives: poison
  - id: convert.to.arbitrary.fp.overflow
    says: Any other overflow gives an infinity, in every rounding mode.
    when: is_too_large
    gives: to_bits(convert(with_sign(constant(a, inf), sign(a)), S, "nearest-even"))
  - id: convert.to.arbitrary.fp.narrow
    says: The value is rounded once, and a NaN follows the usual rules.
    gives: to_bits(apply_as(S, "llvm.fptrunc", a))
examples:
  - {types: {F: float, I: i8}, args: [-inf, true], attributes: {format: Float8E4M3FN, rounding: upward}, gives: [0xFE]}
  - {types: {F: float, I: i8}, args: [465, false], attributes: {format: Float8E4M3FN, rounding: nearest-even}, gives: [poison]}
  - {types: {F: float, I: i8}, args: [1e6, false], attributes: {format: Float8E5M2, rounding: toward-zero}, gives: [0x7C]}
  - {types: {F: float, I: i4}, args: [2.5, false], attributes: {format: Float4E2M1FN, rounding: upward}, gives: [5]}
  - {types: {F: float, I: i4}, args: [7, false], attributes: {format: Float4E2M1FN, rounding: nearest-even}, gives: [poison]}
  - {types: {F: float, I: i4}, args: [1, false], attributes: {format: Float8E5M2, rounding: upward}, gives: [unmodelled]}
