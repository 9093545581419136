define: tvm_overflows
summary: Whether integer arithmetic overflows where TVM takes it not to, which is in types of 32 bits or more.
source: TVM 0.27, LLVM code generator
parameters: [operation, a, b, room]
is: width(a) >= 32 and wraps(operation, zero_extend if attribute("unsigned") else sign_extend, a, b, room)
---
define: tvm_cannot_divide
summary: Whether an integer division has a zero divisor, or overflows.
source: TVM 0.27, LLVM code generator
parameters: [a, b]
is: b == 0 or not attribute("unsigned") and a == signed_minimum(a) and b == -1
---
family: tvm-arithmetic
op: tvm.$name
summary: The $what of two floats or integers.
source: TVM 0.27, as its LLVM code generator compiles $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math]
attributes:
  unsigned: {type: boolean, default: false}
  folded: {type: boolean, default: false}
rules:
  - id: tvm.$name.float
    says: For floats, the exact $what is rounded once.
    when: is_float(T)
    gives: $operation(a, b, rounding)
  - id: tvm.$name.overflow
    says: Overflow in a type of 32 bits or more, signed or not, gives poison, unless the operands are constants that TVM folds.
    when: "not folded and tvm_overflows(lambda x, y: x $sign y, a, b, $room)"
    gives: poison
  - id: tvm.$name.integer
    says: Other integers wrap.
    gives: a $sign b
members:
  add:
    $what: sum
    $operation: add
    $sign: +
    $room: 1
    examples:
      - {type: float, args: [-0.0, 0.0], gives: [0.0]}
      - {type: half, args: [2048, 1], gives: [2048]}
      - {type: i8, args: [127, 1], gives: [-128]}
      - {type: i32, args: [2147483647, 1], gives: [poison]}
      - {type: i32, args: [-1, 1], attributes: {unsigned: true}, gives: [poison]}
      - {type: i32, args: [2147483647, 1], attributes: {unsigned: true}, gives: [-2147483648]}
  sub:
    $what: difference
    $operation: subtract
    $sign: "-"
    $room: 1
    examples:
      - {type: float, args: [inf, inf], gives: [nan, -nan]}
      - {type: float, args: [5, 3], gives: [2]}
      - {type: i8, args: [0, 1], gives: [-1]}
      - {type: i32, args: [-2147483648, 1], gives: [poison]}
      - {type: i32, args: [0, 1], attributes: {unsigned: true}, gives: [poison]}
  mul:
    $what: product
    $operation: multiply
    $sign: "*"
    $room: width(T)
    examples:
      - {type: float, args: [-3, 0.0], gives: [-0.0]}
      - {type: i8, args: [16, 17], gives: [16]}
      - {type: i32, args: [65536, 32768], gives: [poison]}
      - {type: i32, args: [65536, 65536], attributes: {folded: true}, gives: [0]}
---
family: tvm-division
op: tvm.$name
source: TVM 0.27, as its LLVM code generator compiles $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: tvm.$name.float
    says: For floats, $float_says.
    when: is_float(T)
    gives: $float
  - id: tvm.$name.by-zero
    says: An integer division by zero, or one that overflows, gives poison, which an unchosen arm may hold.
    when: tvm_cannot_divide(a, b)
    gives: poison
  - id: tvm.$name.integer
    says: For integers, $integer_says.
    gives: $unsigned(a, b) if unsigned else $signed(a, b)
examples:
  - {type: i8, args: [1, 0], gives: [poison]}
members:
  div:
    summary: The quotient. For integers it is rounded toward zero.
    $float_says: the exact quotient is rounded once
    $float: divide(a, b, rounding)
    $integer_says: the quotient is rounded toward zero
    $unsigned: unsigned_divide
    $signed: signed_divide
    examples:
      - {type: float, args: [5, 3], gives: [0x3FD55555]}
      - {type: i8, args: [-7, 2], gives: [-3]}
      - {type: i8, args: [-7, 2], attributes: {unsigned: true}, gives: [124]}
  mod:
    summary: The remainder that has the dividend's sign.
    $float_says: it is C's fmod
    $float: truncated_remainder(a, b)
    $integer_says: it is what div leaves
    $unsigned: unsigned_remainder
    $signed: signed_remainder
    examples:
      - {type: float, args: [-5, 3], gives: [-2]}
      - {type: i8, args: [-7, 2], gives: [-1]}
  floordiv:
    summary: The quotient, rounded down to a whole number.
    $float_says: it is the floor of the rounded quotient
    $float: round_to_integral(divide(a, b, rounding), "downward")
    $integer_says: the quotient is rounded down
    $unsigned: unsigned_divide
    $signed: floored_quotient
    examples:
      - {type: float, args: [-7, 2], gives: [-4]}
      - {type: i8, args: [-7, 2], gives: [-4]}
  floormod:
    summary: The remainder that has the divisor's sign.
    $float_says: it is a - floor(a / b)·b, with each step rounded
    $float: subtract(a, multiply(round_to_integral(divide(a, b, rounding), "downward"), b, rounding), rounding)
    $integer_says: it is what floordiv leaves
    $unsigned: unsigned_remainder
    $signed: floored_remainder
    examples:
      - {type: float, args: [-7, 2], gives: [1]}
      - {type: i8, args: [7, -2], gives: [-1]}
---
family: tvm-extremum
op: tvm.$name
summary: The $what operand, by a comparison and a selection.
source: TVM 0.27, as its LLVM code generator compiles $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: tvm.$name.float
    says: A NaN, or two zeros, give the second operand.
    when: is_float(T)
    gives: extremum("$name", "second", "second", a, b)
  - id: tvm.$name.integer
    says: Integers are ordered as their type says.
    gives: a if (unsigned_less($order) if unsigned else signed_less($order)) else b
examples:
  - {type: float, args: [1, 2], gives: [$number]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [1, snan], gives: [snan]}
  - {type: float, args: [-0.0, 0.0], gives: [0.0]}
  - {type: i8, args: [-1, 1], gives: [$signed]}
  - {type: i8, args: [-1, 1], attributes: {unsigned: true}, gives: [$unsigned]}
members:
  min: {$what: lesser, $order: "a, b", $number: 1, $signed: -1, $unsigned: 1}
  max: {$what: greater, $order: "b, a", $number: 2, $signed: 1, $unsigned: -1}
---
op: tvm.compare
summary: Compares two floats or integers.
source: TVM 0.27, as its LLVM code generator compiles compare
operands: {a: T, b: T}
result: i1
traits: [elementwise, strict, math]
attributes:
  unsigned: {type: boolean, default: false}
  predicate:
    values: [eq, ne, lt, le, gt, ge]
rules:
  - id: tvm.compare.equality
    says: A NaN differs from everything, itself included.
    when: predicate in ["eq", "ne"]
    gives: a == b if predicate == "eq" else a != b
  - id: tvm.compare.float
    says: A NaN is in no order with anything.
    when: is_float(T)
    gives:
      cases:
        predicate == "lt": a < b
        predicate == "le": a <= b
        predicate == "gt": a > b
        otherwise: a >= b
  - id: tvm.compare.integer
    says: Integers are ordered as their type says.
    gives: in_order(unsigned_less, "u" + predicate, a, b) if unsigned else in_order(signed_less, "s" + predicate, a, b)
examples:
  - {type: float, args: [nan, nan], attributes: {predicate: ne}, gives: [true]}
  - {type: float, args: [0.0, -0.0], attributes: {predicate: eq}, gives: [true]}
  - {type: float, args: [nan, 1], attributes: {predicate: le}, gives: [false]}
  - {type: float, args: [2, 1], attributes: {predicate: gt}, gives: [true]}
  - {type: i8, args: [-1, 1], attributes: {predicate: lt}, gives: [true]}
  - {type: i8, args: [-1, 1], attributes: {predicate: ge, unsigned: true}, gives: [true]}
---
family: tvm-nodes-counterparts
op: tvm.$name
source: TVM 0.27, as its LLVM code generator compiles $name
members:
  and: {like: llvm.and, summary: Whether both operands are true.}
  or: {like: llvm.or, summary: Whether either operand is true.}
  not: {like: spirv.Not, summary: Whether the operand is false.}
  select: {like: llvm.select, summary: "One of two values, by a condition."}
  if_then_else: {like: llvm.select, summary: "One of two values, by a condition. No TVM op has undefined behaviour, so computing both is harmless."}
  reinterpret: {like: arith.bitcast, summary: Reads the same bits as another type.}
  isnan: {like: math.isnan, summary: Whether a float is a NaN.}
  bitwise_and: {like: llvm.and, summary: Bitwise and.}
  bitwise_or: {like: llvm.or, summary: Bitwise or.}
  bitwise_xor: {like: llvm.xor, summary: Bitwise exclusive or.}
  bitwise_not: {like: spirv.Not, summary: Bitwise complement.}
  shift_left: {like: llvm.shl, summary: Shifts left.}
  clz:
    like: math.ctlz
    summary: Counts the zeros above the highest set bit.
    before:
      - {id: tvm.clz.zero, says: Zero gives poison., when: "operands[0] == 0", gives: poison}
    examples:
      - {type: i32, args: [1], gives: [31]}
      - {type: i32, args: [0], gives: [poison]}
  popcount: {like: llvm.ctpop, summary: Counts the set bits.}
---
op: tvm.same_index
summary: Whether two loads from a buffer surely have the same index.
source: TVM 0.27, as its LLVM code generator compiles a load
operands: {a: I, b: I}
result: i1
traits: [elementwise]
rules:
  - id: tvm.same_index.equal
    says: Poison equals no index, so a load that is not reached says nothing of another.
    gives: not is_poison(a) and not is_poison(b) and a == b
examples:
  - {type: i8, args: [1, 1], gives: [true]}
  - {type: i8, args: [1, 2], gives: [false]}
  - {type: i8, args: [poison, 0], gives: [false]}
---
op: tvm.indexed
summary: An element of a buffer, as it is loaded at an index.
source: TVM 0.27, as its LLVM code generator compiles a load
operands: {element: T, index: I}
result: T
traits: [elementwise, strict]
rules:
  - id: tvm.indexed.element
    says: It is the element, unless the index is poison.
    gives: element
examples:
  - {types: {T: float, I: i8}, args: [2, 1], gives: [2]}
  - {types: {T: float, I: i8}, args: [2, poison], gives: [poison]}
---
op: tvm.shift_right
summary: Shifts right, as the type's signedness says.
source: TVM 0.27, as its LLVM code generator compiles shift_right
operands: {a: I, b: I}
result: I
traits: [elementwise, strict]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: tvm.shift_right.shift
    says: A shift by the width or more gives poison.
    gives: apply("llvm.lshr" if unsigned else "llvm.ashr", a, b)
examples:
  - {type: i8, args: [-128, 1], gives: [-64]}
  - {type: i8, args: [-128, 1], attributes: {unsigned: true}, gives: [64]}
  - {type: i8, args: [1, 8], gives: [poison]}
---
op: tvm.cast
summary: Converts to another type.
source: TVM 0.27, as its LLVM code generator compiles cast
operands: {a: T}
result: U
traits: [elementwise, strict, math]
attributes:
  unsigned: {type: boolean, default: false}
  to_unsigned: {type: boolean, default: false}
rules:
  - id: tvm.cast.boolean
    says: A Boolean is true unless the operand is zero.
    when: U == i1
    gives: a != 0
  - id: tvm.cast.float
    says: A float is rounded to the new format.
    when: is_float(T) and is_float(U)
    gives: convert(a, U, rounding)
  - id: tvm.cast.truncate
    says: A float loses its fraction. A NaN, or a value that does not fit, gives poison.
    when: is_float(T)
    gives: apply_as(U, "llvm.fptoui" if to_unsigned else "llvm.fptosi", a)
  - id: tvm.cast.round
    says: An integer is rounded to the format.
    when: is_float(U)
    gives: from_unsigned(a, U, rounding) if unsigned else from_signed(a, U, rounding)
  - id: tvm.cast.resize
    says: An integer is truncated, or extended as its own signedness says.
    gives: resize(a, U) if unsigned else signed_resize(a, U)
examples:
  - {types: {T: float, U: half}, args: [2049], gives: [2048]}
  - {types: {T: float, U: i8}, args: [-1.5], gives: [-1]}
  - {types: {T: float, U: i8}, args: [200], gives: [poison]}
  - {types: {T: float, U: i8}, args: [200], attributes: {to_unsigned: true}, gives: [200]}
  - {types: {T: i8, U: float}, args: [-1], attributes: {unsigned: true}, gives: [255]}
  - {types: {T: i8, U: i32}, args: [-1], gives: [-1]}
  - {types: {T: float, U: i1}, args: [0.5], gives: [true]}
