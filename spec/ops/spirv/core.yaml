family: spirv-core-counterparts
op: spirv.$name
source: SPIR-V 1.6, Op$name
members:
  FAdd: {like: llvm.fadd, summary: "The sum, correctly rounded."}
  FSub: {like: llvm.fsub, summary: "The difference, correctly rounded."}
  FMul: {like: llvm.fmul, summary: "The product, correctly rounded."}
  FDiv:
    like: llvm.fdiv
    summary: The quotient, correctly rounded.
    description: >-
      MLIR's copy of this text leaves the result undefined at a zero divisor. Khronos has since
      dropped that sentence, so the result is that of IEEE 754.
  IAdd: {like: llvm.add, summary: "The sum of two integers, wrapped."}
  ISub: {like: llvm.sub, summary: "The difference of two integers, wrapped."}
  IMul: {like: llvm.mul, summary: "The product of two integers, wrapped."}
  SDiv: {like: llvm.sdiv, summary: The quotient of two signed integers.}
  UDiv: {like: llvm.udiv, summary: The quotient of two unsigned integers.}
  SRem: {like: llvm.srem, summary: The remainder that has the dividend's sign.}
  UMod: {like: llvm.urem, summary: The remainder of two unsigned integers.}
  BitCount: {like: llvm.ctpop, summary: Counts the set bits.}
  BitReverse: {like: llvm.bitreverse, summary: Reverses the order of the bits.}
  BitwiseAnd: {like: llvm.and, summary: Bitwise and.}
  BitwiseOr: {like: llvm.or, summary: Bitwise or.}
  BitwiseXor: {like: llvm.xor, summary: Bitwise exclusive or.}
  LogicalAnd: {like: llvm.and, summary: Whether both operands are true.}
  LogicalOr: {like: llvm.or, summary: Whether either operand is true.}
  LogicalNot: {like: spirv.Not, summary: Whether the operand is false.}
  LogicalEqual: {like: spirv.IEqual, summary: Whether two Booleans are the same.}
  LogicalNotEqual: {like: spirv.INotEqual, summary: Whether two Booleans differ.}
  Select: {like: llvm.select, summary: "One of two values, by a condition."}
  ConvertSToF: {like: llvm.sitofp, summary: "Converts a signed integer, to nearest, ties to even."}
  ConvertUToF: {like: llvm.uitofp, summary: "Converts an unsigned integer, to nearest, ties to even."}
  FConvert: {like: llvm.fptrunc, summary: "Converts to another format, to nearest, ties to even."}
  SConvert: {like: arith.index_cast, summary: "Truncates an integer, or extends it with its sign."}
  UConvert: {like: arith.index_castui, summary: "Truncates an integer, or extends it with zeros."}
  Bitcast: {like: llvm.bitcast, summary: Reads the same bits as another type.}
---
op: spirv.FNegate
summary: Flips the sign. Unlike LLVM's fneg it is arithmetic, so it need not keep a NaN's bits.
source: SPIR-V 1.6, OpFNegate
like: llvm.fneg
more_traits: [math]
rules:
  - {id: spirv.FNegate.flip, says: A number changes its sign., gives: -a}
examples:
  - {type: float, args: [0.0], gives: [-0.0]}
  - {type: float, args: [nan], gives: [nan, -nan]}
---
family: spirv-to-integer
op: spirv.$name
summary: Converts to $what integer, toward zero.
description: MLIR's copy of this text is older, and does not speak of a value that does not fit.
source: SPIR-V 1.6, Op$name
like: $op
before:
  - id: spirv.$name.misfit
    says: A NaN, a value whose integer part does not fit, or poison is undefined behaviour.
    when: is_poison(a) or not $fits(a, I)
    gives: ub
rules:
  - {id: spirv.$name.truncate, says: The fraction is dropped., gives: "$convert(a, I)"}
examples:
  - {types: {F: float, I: i8}, args: [127.9], gives: [127]}
  - {types: {F: float, I: i8}, args: [256], gives: [ub]}
members:
  ConvertFToS: {$what: a signed, $op: llvm.fptosi, $fits: fits_signed, $convert: to_signed}
  ConvertFToU: {$what: an unsigned, $op: llvm.fptoui, $fits: fits_unsigned, $convert: to_unsigned}
---
op: spirv.FRem
summary: The remainder that has the dividend's sign.
source: SPIR-V 1.6, OpFRem
like: llvm.frem
before:
  - id: spirv.FRem.undefined
    says: A zero divisor gives poison.
    when: not is_poison(a) and not is_poison(b) and is_zero(b)
    gives: poison
rules:
  - id: spirv.FRem.remainder
    says: The result is what C's fmod gives, but a zero may have either sign.
    gives: with_zero_sign(truncated_remainder(a, b), vary(i1))
examples:
  - {type: float, args: [-5, 3], gives: [-2]}
  - {type: float, args: [6, 3], gives: [0.0, -0.0]}
  - {type: float, args: [1, 0.0], gives: [poison]}
  - {type: float, args: [1, poison], policy: {snan: ub}, gives: [ub]}
---
op: spirv.FMod
summary: The remainder that has the divisor's sign.
source: SPIR-V 1.6, OpFMod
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
op: spirv.SMod
summary: The remainder that has the divisor's sign.
source: SPIR-V 1.6, OpSMod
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
source: SPIR-V 1.6, OpSNegate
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
source: SPIR-V 1.6, OpNot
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
family: spirv-shift
op: spirv.$name
source: SPIR-V 1.6, Op$name
operands: {a: I, b: J}
result: I
traits: [elementwise, strict]
rules:
  - id: spirv.$name.too-far
    says: A shift by the width or more gives poison.
    when: not unsigned_less(zero_extend(b, width(J) + 16), width(I))
    gives: poison
  - id: spirv.$name.shift
    says: $filler end.
    gives: $shifted
examples:
  - {types: {I: i8, J: i32}, args: [-126, 2], gives: [$result]}
  - {types: {I: i8, J: i32}, args: [1, 256], gives: [poison]}
members:
  ShiftLeftLogical:
    summary: Shifts left.
    $filler: Zeros come in at the low
    $shifted: a << resize(b, I)
    $result: 8
  ShiftRightLogical:
    summary: Shifts right, as unsigned.
    $filler: Zeros come in at the high
    $shifted: a >> resize(b, I)
    $result: 32
  ShiftRightArithmetic:
    summary: Shifts right, as signed.
    $filler: Copies of the sign come in at the high
    $shifted: signed_shift_right(a, resize(b, I))
    $result: -32
---
op: spirv.Dot
summary: The sum of the products of two vectors' lanes.
description: >-
  SPIR-V gives no order and no precision. Beside the plain sum, it is an open question which other values
  can come out, and a pair that turns on the answer is `unknown`.
source: SPIR-V 1.6, OpDot
operands: {a: vector F, b: vector F}
result: F
traits: [strict, compound]
let:
  products: '[apply("llvm.fmul", x, y) for x, y in zip(a, b)]'
  other: vary(F)
rules:
  - id: spirv.Dot.sum
    says: The rounded products may be added in order.
    gives: >-
      other if vary(i1) and open_question("some way of computing a dot product gives a value", [other, *a, *b])
      else fold(lambda total, term: apply("llvm.fadd", total, term), products)
examples:
  - {type: half, args: ["<1, 2>", "<3, 4>"], allows: [11]}
---
op: spirv.VectorTimesScalar
summary: Each lane times a scalar, correctly rounded.
source: SPIR-V 1.6, OpVectorTimesScalar
operands: {lanes: vector F, factor: F}
result: vector F
traits: [compound]
rules:
  - id: spirv.VectorTimesScalar.lanes
    says: Each lane is multiplied on its own.
    gives: '[apply("llvm.fmul", x, y) for x, y in zip(lanes, picked_apart([factor], [0] * len(lanes)))]'
examples:
  - {type: half, args: ["<1, poison>", 3], gives: ["<3, poison>"]}
