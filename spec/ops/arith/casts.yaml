op: arith.truncf
summary: Converts to a narrower format, in the given rounding mode or to nearest, ties to even.
source: MLIR 22, ArithOps.td, arith.truncf
like: llvm.fptrunc
description: >-
  In a format with no infinity, what would be infinite is a NaN. If it has no NaN either, that is the
  largest number of the same sign.
before:
  - id: arith.truncf.no-nan
    says: A NaN becomes an arbitrary number in a format that has no NaN.
    when: not has_nan(G) and not flag("nnan") and not is_poison(a) and is_nan(a)
    gives: vary(G)
examples:
  - {types: {F: float, G: half}, args: [2049], gives: [2048]}
  - {types: {F: float, G: half}, args: [2049], attributes: {rounding: upward}, gives: [2050]}
  - {types: {F: float, G: half}, args: [1e9], attributes: {rounding: toward-zero}, gives: [65504]}
  - {types: {F: float, G: f8E4M3FN}, args: [464], gives: [448]}
  - {types: {F: float, G: f8E4M3FN}, args: [465], gives: [0x7F, 0xFF]}
  - {types: {F: float, G: f8E5M2FNUZ}, args: [-0.0], gives: [0x00]}
  - {types: {F: float, G: f8E5M2FNUZ}, args: [inf], gives: [0x80]}
  - {types: {F: float, G: f4E2M1FN}, args: [2.5], gives: [2]}
  - {types: {F: float, G: f4E2M1FN}, args: [-100], gives: [-6]}
  - {types: {F: float, G: f4E2M1FN}, args: [nan], allows: [0.0, 6]}
---
op: arith.extf
summary: Converts to a wider format.
source: MLIR 22, ArithOps.td, arith.extf
like: llvm.fpext
examples:
  - {types: {F: half, G: float}, args: [0x0001], gives: [0x33800000]}
  - {types: {F: f8E4M3FN, G: float}, args: [0x7E], gives: [448]}
  - {types: {F: f8E4M3FNUZ, G: float}, args: [0x80], gives: [nan, -nan]}
  - {types: {F: f6E3M2FN, G: half}, args: [0x1F], gives: [28]}
---
family: arith-casts-counterparts
op: arith.$name
source: MLIR 22, ArithOps.td, arith.$name
members:
  sitofp: {like: llvm.sitofp, summary: "Converts a signed integer, to nearest, ties to even."}
  uitofp: {like: llvm.uitofp, summary: "Converts an unsigned integer, to nearest, ties to even."}
  fptosi: {like: llvm.fptosi, summary: "Converts to a signed integer, toward zero."}
  fptoui: {like: llvm.fptoui, summary: "Converts to an unsigned integer, toward zero."}
  extui: {like: llvm.zext, summary: Widens an integer with zeros.}
  extsi: {like: llvm.sext, summary: Widens an integer with copies of its sign.}
  trunci: {like: llvm.trunc, summary: Keeps an integer's low bits.}
---
op: arith.index_cast
summary: Converts to or from an index, as signed. An index has 64 bits.
source: MLIR 22, ArithOps.td, arith.index_cast
operands: {a: I}
result: J
traits: [elementwise, strict]
rules:
  - id: arith.index_cast.resize
    says: The value is truncated, or extended with its sign.
    gives: signed_resize(a, J)
examples:
  - {types: {I: i8, J: i64}, args: [-1], gives: [-1]}
  - {types: {I: i64, J: i8}, args: [257], gives: [1]}
---
op: arith.index_castui
summary: Converts to or from an index, as unsigned. An index has 64 bits.
source: MLIR 22, ArithOps.td, arith.index_castui
operands: {a: I}
result: J
traits: [elementwise, strict]
rules:
  - id: arith.index_castui.resize
    says: The value is truncated, or extended with zeros.
    gives: resize(a, J)
examples:
  - {types: {I: i8, J: i64}, args: [-1], gives: [255]}
---
op: arith.bitcast
summary: Reads each element's bits as another type of the same width.
source: MLIR 22, ArithOps.td, arith.bitcast
operands: {a: T}
result: U
traits: [elementwise, strict]
rules:
  - id: arith.bitcast.non-canonical
    says: An x87 encoding that is not canonical is outside this spec.
    when: to_bits(from_bits(to_bits(a), U)) != to_bits(a)
    gives: unmodelled
  - id: arith.bitcast.same-bits
    says: No bit changes.
    gives: from_bits(to_bits(a), U)
examples:
  - {types: {T: float, U: i32}, args: [snan(0x5)], gives: [0x7F800005]}
  - {types: {T: i8, U: f8E4M3FN}, args: [0x38], gives: [1]}
  - {types: {T: i80, U: x86_fp80}, args: [0x3FFF0000000000000000], gives: [unmodelled]}
