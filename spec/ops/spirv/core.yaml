op: spirv.FNegate
summary: Flips the sign bit.
source: MLIR 22, the spirv dialect's documentation of spirv.FNegate
like: llvm.fneg
---
op: spirv.FAdd
summary: The sum, correctly rounded.
source: MLIR 22, the spirv dialect's documentation of spirv.FAdd
like: llvm.fadd
---
op: spirv.FSub
summary: The difference, correctly rounded.
source: MLIR 22, the spirv dialect's documentation of spirv.FSub
like: llvm.fsub
---
op: spirv.FMul
summary: The product, correctly rounded.
source: MLIR 22, the spirv dialect's documentation of spirv.FMul
like: llvm.fmul
---
op: spirv.FDiv
summary: The quotient, correctly rounded.
source: MLIR 22, the spirv dialect's documentation of spirv.FDiv
like: llvm.fdiv
---
op: spirv.FRem
summary: The remainder that has the dividend's sign.
source: MLIR 22, the spirv dialect's documentation of spirv.FRem
like: llvm.frem
before:
  - id: spirv.FRem.undefined
    says: A zero divisor gives poison.
    when: is_zero(b)
    gives: poison
examples:
  - {type: float, args: [-5, 3], gives: [-2]}
  - {type: float, args: [1, 0.0], gives: [poison]}
---
op: spirv.FMod
summary: The remainder that has the divisor's sign.
source: MLIR 22, the spirv dialect's documentation of spirv.FMod
operands: {a: F, b: F}
result: F
traits: [elementwise, strict, math]
let: {left: "truncated_remainder(a, b)"}
rules:
  - id: spirv.FMod.undefined
    says: A zero divisor gives poison.
    when: is_zero(b)
    gives: poison
  - id: spirv.FMod.zero
    says: A zero may have either sign.
    when: is_zero(left)
    gives: with_zero_sign(left, vary(i1))
  - id: spirv.FMod.remainder
    says: A remainder of the other sign has the divisor added to it.
    gives: left if sign(left) == sign(b) else add(left, b, rounding)
examples:
  - {type: float, args: [-5, 3], gives: [1]}
  - {type: float, args: [5, -3], gives: [-1]}
  - {type: float, args: [6, 3], gives: [0.0, -0.0]}
---
op: spirv.IAdd
summary: The sum of two integers, wrapped.
source: MLIR 22, the spirv dialect's documentation of spirv.IAdd
like: llvm.add
---
op: spirv.ISub
summary: The difference of two integers, wrapped.
source: MLIR 22, the spirv dialect's documentation of spirv.ISub
like: llvm.sub
---
op: spirv.IMul
summary: The product of two integers, wrapped.
source: MLIR 22, the spirv dialect's documentation of spirv.IMul
like: llvm.mul
---
op: spirv.SDiv
summary: The quotient of two signed integers.
source: MLIR 22, the spirv dialect's documentation of spirv.SDiv
like: llvm.sdiv
---
op: spirv.UDiv
summary: The quotient of two unsigned integers.
source: MLIR 22, the spirv dialect's documentation of spirv.UDiv
like: llvm.udiv
---
op: spirv.SRem
summary: The remainder that has the dividend's sign.
source: MLIR 22, the spirv dialect's documentation of spirv.SRem
like: llvm.srem
---
op: spirv.UMod
summary: The remainder of two unsigned integers.
source: MLIR 22, the spirv dialect's documentation of spirv.UMod
like: llvm.urem
---
op: spirv.SMod
summary: The remainder that has the divisor's sign.
source: MLIR 22, the spirv dialect's documentation of spirv.SMod
like: llvm.srem
rules:
  - id: spirv.SMod.remainder
    says: The result is what a division that rounds down leaves.
    gives: floored_remainder(a, b)
examples:
  - {type: i8, args: [-7, 2], gives: [1]}
  - {type: i8, args: [7, -2], gives: [-1]}
  - {type: i8, args: [1, 0], gives: [ub]}
---
op: spirv.SNegate
summary: Zero minus an integer, wrapped.
source: MLIR 22, the spirv dialect's documentation of spirv.SNegate
operands: {a: I}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.SNegate.negation
    says: The least value stays as it is.
    gives: "-a"
examples:
  - {type: i8, args: [5], gives: [-5]}
  - {type: i8, args: [-128], gives: [-128]}
---
op: spirv.Not
summary: Bitwise complement.
source: MLIR 22, the spirv dialect's documentation of spirv.Not
operands: {a: I}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.Not.bits
    says: Every bit flips.
    gives: ~a
examples:
  - {type: i8, args: [5], gives: [-6]}
---
op: spirv.BitCount
summary: Counts the set bits.
source: MLIR 22, the spirv dialect's documentation of spirv.BitCount
like: llvm.ctpop
---
op: spirv.BitReverse
summary: Reverses the order of the bits.
source: MLIR 22, the spirv dialect's documentation of spirv.BitReverse
like: llvm.bitreverse
---
op: spirv.BitwiseAnd
summary: Bitwise and.
source: MLIR 22, the spirv dialect's documentation of spirv.BitwiseAnd
like: llvm.and
---
op: spirv.BitwiseOr
summary: Bitwise or.
source: MLIR 22, the spirv dialect's documentation of spirv.BitwiseOr
like: llvm.or
---
op: spirv.BitwiseXor
summary: Bitwise exclusive or.
source: MLIR 22, the spirv dialect's documentation of spirv.BitwiseXor
like: llvm.xor
---
op: spirv.LogicalAnd
summary: Whether both operands are true.
source: MLIR 22, the spirv dialect's documentation of spirv.LogicalAnd
like: llvm.and
---
op: spirv.LogicalOr
summary: Whether either operand is true.
source: MLIR 22, the spirv dialect's documentation of spirv.LogicalOr
like: llvm.or
---
op: spirv.LogicalNot
summary: Whether the operand is false.
source: MLIR 22, the spirv dialect's documentation of spirv.LogicalNot
like: spirv.Not
---
op: spirv.LogicalEqual
summary: Whether two Booleans are the same.
source: MLIR 22, the spirv dialect's documentation of spirv.LogicalEqual
like: spirv.IEqual
---
op: spirv.LogicalNotEqual
summary: Whether two Booleans differ.
source: MLIR 22, the spirv dialect's documentation of spirv.LogicalNotEqual
like: spirv.INotEqual
---
op: spirv.Select
summary: One of two values, by a condition.
source: MLIR 22, the spirv dialect's documentation of spirv.Select
like: llvm.select
---
op: spirv.ConvertFToS
summary: Converts to a signed integer, toward zero.
source: MLIR 22, the spirv dialect's documentation of spirv.ConvertFToS
like: llvm.fptosi
---
op: spirv.ConvertFToU
summary: Converts to an unsigned integer, toward zero.
source: MLIR 22, the spirv dialect's documentation of spirv.ConvertFToU
like: llvm.fptoui
---
op: spirv.ConvertSToF
summary: Converts a signed integer, to nearest, ties to even.
source: MLIR 22, the spirv dialect's documentation of spirv.ConvertSToF
like: llvm.sitofp
---
op: spirv.ConvertUToF
summary: Converts an unsigned integer, to nearest, ties to even.
source: MLIR 22, the spirv dialect's documentation of spirv.ConvertUToF
like: llvm.uitofp
---
op: spirv.FConvert
summary: Converts to another format, to nearest, ties to even.
source: MLIR 22, the spirv dialect's documentation of spirv.FConvert
like: llvm.fptrunc
---
op: spirv.SConvert
summary: Truncates an integer, or extends it with its sign.
source: MLIR 22, the spirv dialect's documentation of spirv.SConvert
like: arith.index_cast
---
op: spirv.UConvert
summary: Truncates an integer, or extends it with zeros.
source: MLIR 22, the spirv dialect's documentation of spirv.UConvert
like: arith.index_castui
---
op: spirv.Bitcast
summary: Reads the same bits as another type.
source: MLIR 22, the spirv dialect's documentation of spirv.Bitcast
like: llvm.bitcast
---
op: spirv.ShiftLeftLogical
summary: Shifts left.
source: MLIR 22, the spirv dialect's documentation of spirv.ShiftLeftLogical
operands: {a: I, b: J}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.ShiftLeftLogical.too-far
    says: A shift by the width or more gives poison.
    when: not unsigned_less(zero_extend(b, width(J) + 16), width(I))
    gives: poison
  - id: spirv.ShiftLeftLogical.shift
    says: Zeros come in at the low end.
    gives: a << resize(b, I)
examples:
  - {types: {I: i8, J: i32}, args: [-126, 2], gives: [8]}
  - {types: {I: i8, J: i32}, args: [1, 256], gives: [poison]}
---
op: spirv.ShiftRightLogical
summary: Shifts right, as unsigned.
source: MLIR 22, the spirv dialect's documentation of spirv.ShiftRightLogical
operands: {a: I, b: J}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.ShiftRightLogical.too-far
    says: A shift by the width or more gives poison.
    when: not unsigned_less(zero_extend(b, width(J) + 16), width(I))
    gives: poison
  - id: spirv.ShiftRightLogical.shift
    says: Zeros come in at the high end.
    gives: a >> resize(b, I)
examples:
  - {types: {I: i8, J: i32}, args: [-126, 2], gives: [32]}
  - {types: {I: i8, J: i32}, args: [1, 256], gives: [poison]}
---
op: spirv.ShiftRightArithmetic
summary: Shifts right, as signed.
source: MLIR 22, the spirv dialect's documentation of spirv.ShiftRightArithmetic
operands: {a: I, b: J}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.ShiftRightArithmetic.too-far
    says: A shift by the width or more gives poison.
    when: not unsigned_less(zero_extend(b, width(J) + 16), width(I))
    gives: poison
  - id: spirv.ShiftRightArithmetic.shift
    says: Copies of the sign come in at the high end.
    gives: signed_shift_right(a, resize(b, I))
examples:
  - {types: {I: i8, J: i32}, args: [-126, 2], gives: [-32]}
  - {types: {I: i8, J: i32}, args: [1, 256], gives: [poison]}
