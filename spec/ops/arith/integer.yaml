family: arith-integer-counterparts
op: arith.$name
source: MLIR 22, ArithOps.td, arith.$name
members:
  addi: {like: llvm.add, summary: "The sum of two integers, wrapped."}
  subi: {like: llvm.sub, summary: "The difference of two integers, wrapped."}
  muli: {like: llvm.mul, summary: "The product of two integers, wrapped."}
  divui: {like: llvm.udiv, summary: The quotient of two unsigned integers.}
  divsi: {like: llvm.sdiv, summary: "The quotient of two signed integers, toward zero."}
  remui: {like: llvm.urem, summary: The remainder of two unsigned integers.}
  remsi:
    like: llvm.srem
    summary: The remainder of two signed integers.
    description: >-
      ArithOps.td names only a zero divisor as undefined. The least integer by -1 is undefined here
      too, since MLIR lowers this op straight to LLVM's srem, and that traps on x86.
  andi: {like: llvm.and, summary: Bitwise and.}
  ori: {like: llvm.or, summary: Bitwise or.}
  xori: {like: llvm.xor, summary: Bitwise exclusive or.}
  shli: {like: llvm.shl, summary: Shifts left.}
  shrui: {like: llvm.lshr, summary: "Shifts right, as unsigned."}
  shrsi: {like: llvm.ashr, summary: "Shifts right, as signed."}
  cmpi: {like: llvm.icmp, summary: Compares two integers.}
  minsi: {like: llvm.smin, summary: The lesser of two signed integers.}
  maxsi: {like: llvm.smax, summary: The greater of two signed integers.}
  minui: {like: llvm.umin, summary: The lesser of two unsigned integers.}
  maxui: {like: llvm.umax, summary: The greater of two unsigned integers.}
---
op: arith.ceildivui
summary: The quotient of two unsigned integers, rounded up.
source: MLIR 22, ArithOps.td, arith.ceildivui
like: llvm.udiv
flags: []
rules:
  - id: arith.ceildivui.quotient
    says: A quotient that is not whole goes up.
    gives: 0 if a == 0 else unsigned_divide(a - 1, b) + 1
examples:
  - {type: i8, args: [255, 2], gives: [128]}
  - {type: i8, args: [1, 0], gives: [ub]}
---
op: arith.ceildivsi
summary: The quotient of two signed integers, rounded up.
source: MLIR 22, ArithOps.td, arith.ceildivsi
like: llvm.sdiv
flags: []
rules:
  - id: arith.ceildivsi.quotient
    says: A positive quotient that is not whole goes up.
    gives: signed_divide(a, b) + 1 if signed_divide(a, b) * b != a and signed_less(a, 0) == signed_less(b, 0) else signed_divide(a, b)
examples:
  - {type: i8, args: [7, 2], gives: [4]}
  - {type: i8, args: [7, -2], gives: [-3]}
  - {type: i8, args: [-128, -1], gives: [ub]}
---
op: arith.floordivsi
summary: The quotient of two signed integers, rounded down.
source: MLIR 22, ArithOps.td, arith.floordivsi
like: llvm.sdiv
flags: []
rules:
  - id: arith.floordivsi.quotient
    says: A negative quotient that is not whole goes down.
    gives: floored_quotient(a, b)
examples:
  - {type: i8, args: [7, 2], gives: [3]}
  - {type: i8, args: [7, -2], gives: [-4]}
---
define: floored_quotient
summary: The quotient of two signed integers, rounded down.
parameters: [a, b]
is: >-
  signed_divide(a, b) + -1 if signed_divide(a, b) * b != a and signed_less(a, 0) != signed_less(b, 0)
  else signed_divide(a, b)
---
define: floored_remainder
summary: What `floored_quotient` leaves. It has the divisor's sign.
parameters: [a, b]
is: signed_remainder(a, b) + (b if signed_remainder(a, b) != 0 and signed_less(a, 0) != signed_less(b, 0) else 0)
---
op: arith.addui_extended
summary: The wrapped sum of two unsigned integers, and its carry.
source: MLIR 22, ArithOps.td, arith.addui_extended
operands: {a: I, b: I}
result: [I, i1]
traits: [elementwise, strict]
rules:
  - id: arith.addui_extended.sum
    says: The second result says whether the sum wrapped.
    gives: "[a + b, unsigned_less(a + b, a)]"
examples:
  - {type: i8, args: [200, 100], gives: ["{44, true}"]}
---
op: arith.mulsi_extended
summary: The low and the high half of the product of two signed integers.
source: MLIR 22, ArithOps.td, arith.mulsi_extended
operands: {a: I, b: I}
result: [I, I]
traits: [elementwise, strict]
rules:
  - id: arith.mulsi_extended.halves
    says: The product is exact in twice the width.
    gives: "[a * b, extract(sign_extend(a, 2 * width(I)) * sign_extend(b, 2 * width(I)), width(I), width(I))]"
examples:
  - {type: i8, args: [-1, 2], gives: ["{-2, -1}"]}
---
op: arith.mului_extended
summary: The low and the high half of the product of two unsigned integers.
source: MLIR 22, ArithOps.td, arith.mului_extended
operands: {a: I, b: I}
result: [I, I]
traits: [elementwise, strict]
rules:
  - id: arith.mului_extended.halves
    says: The product is exact in twice the width.
    gives: "[a * b, extract(zero_extend(a, 2 * width(I)) * zero_extend(b, 2 * width(I)), width(I), width(I))]"
examples:
  - {type: i8, args: [255, 2], gives: ["{254, 1}"]}
