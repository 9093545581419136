family: stablehlo-arithmetic
op: stablehlo.$name
summary: The $what of two floats or integers.
source: StableHLO specification, $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.$name.float
    says: The exact $what of two floats is rounded to nearest, ties to even.
    when: is_float(T)
    gives: $name(a, b, "nearest-even")
  - id: stablehlo.$name.integer
    says: The $what of two integers is exact if it fits. $booleans
    gives: 'a $logical b if width(T) == 1 else stablehlo_integer(lambda x, y: x $operator y, [a, b])'
members:
  add:
    $what: sum
    $operator: +
    $logical: "|"
    $booleans: That of two Booleans is their or.
    examples:
      - {type: half, args: [2048, 1], gives: [2048]}
      - {type: float, args: [inf, -inf], gives: [nan, -nan]}
      - {type: float, args: [inf, -inf], policy: {stablehlo-nan: any}, allows: [nan(0x5), snan]}
      - {type: i8, args: [100, 100], gives: [-56]}
      - {type: i8, args: [100, 100], policy: {stablehlo-overflow: unspecified}, allows: [0, 127]}
      - {type: i8, args: [100, 100], attributes: {unsigned: true}, policy: {stablehlo-overflow: unspecified}, gives: [200]}
      - {type: i1, args: [true, true], gives: [true]}
  subtract:
    $what: difference
    $operator: "-"
    $logical: ^
    $booleans: StableHLO has none of Booleans.
    examples:
      - {type: float, args: [6, 5], gives: [1]}
      - {type: float, args: [-0.0, 0.0], gives: [-0.0]}
      - {type: i8, args: [-128, 1], gives: [127]}
  multiply:
    $what: product
    $operator: "*"
    $logical: "&"
    $booleans: That of two Booleans is their and.
    examples:
      - {type: float, args: [-1.5, 0.0], gives: [-0.0]}
      - {type: i8, args: [16, 17], gives: [16]}
      - {type: i1, args: [true, false], gives: [false]}
---
family: stablehlo-division
op: stablehlo.$name
summary: The $what of two floats or integers.
source: StableHLO specification, $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.$name.float
    says: $of_floats
    when: is_float(T)
    gives: $float
  - id: stablehlo.$name.by-zero
    says: An integer divisor of zero is an error.
    when: not is_float(T) and b == 0
    gives: stablehlo_error($by_zero)
  - id: stablehlo.$name.overflow
    says: So is the least signed integer divided by -1.
    when: not is_float(T) and not unsigned and a == signed_minimum(T) and b == -1
    gives: stablehlo_error($overflowed)
  - id: stablehlo.$name.integer
    says: The quotient of two integers is rounded toward zero.
    gives: unsigned_$name(a, b) if unsigned else signed_$name(a, b)
members:
  divide:
    $what: quotient
    $of_floats: The exact quotient of two floats is rounded to nearest, ties to even.
    $float: divide(a, b, "nearest-even")
    $by_zero: constant(T, -1)
    $overflowed: a
    examples:
      - {type: float, args: [1, -0.0], gives: [-inf]}
      - {type: i8, args: [-17, 3], gives: [-5]}
      - {type: i8, args: [239, 3], attributes: {unsigned: true}, gives: [79]}
      - {type: i8, args: [5, 0], allows: [0, 5, -1], forbids: [poison]}
      - {type: i8, args: [5, 0], policy: {stablehlo-integer-errors: xla}, gives: [-1]}
      - {type: i8, args: [5, 0], policy: {stablehlo-integer-errors: poison}, gives: [poison]}
      - {type: i8, args: [-128, -1], policy: {stablehlo-integer-errors: xla}, gives: [-128]}
  remainder:
    $what: remainder
    $of_floats: The remainder of two floats is exact and has the dividend's sign, as C's fmod.
    $float: truncated_remainder(a, b)
    $by_zero: a
    $overflowed: constant(T, 0)
    examples:
      - {type: float, args: [-17, 3], gives: [-2]}
      - {type: i8, args: [17, -3], gives: [2]}
      - {type: i8, args: [5, 0], policy: {stablehlo-integer-errors: xla}, gives: [5]}
      - {type: i8, args: [-128, -1], policy: {stablehlo-integer-errors: xla}, gives: [0]}
---
family: stablehlo-extrema
op: stablehlo.$name
summary: The $what of two floats, integers or Booleans.
source: StableHLO specification, $name
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.$name.$what
    says: A NaN gives a NaN, -0 is less than +0, and false is less than true.
    gives: stablehlo_extremum("$side", a, b)
examples:
  - {type: float, args: [nan, 1], gives: [nan, -nan]}
  - {type: float, args: [0.0, -0.0], gives: [$zero]}
  - {type: i8, args: [-1, 1], gives: [$signed]}
  - {type: i8, args: [255, 1], attributes: {unsigned: true}, gives: [$natural]}
  - {type: i1, args: [true, false], gives: [$truth]}
members:
  minimum: {$what: lesser, $side: min, $zero: -0.0, $signed: -1, $natural: 1, $truth: false}
  maximum: {$what: greater, $side: max, $zero: 0.0, $signed: 1, $natural: 255, $truth: true}
---
op: stablehlo.clamp
summary: Limits a value to a range.
source: StableHLO specification, clamp
operands: {low: T, a: T, high: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.clamp.extrema
    says: The maximum with the lower bound comes first, so the upper bound wins if the two cross.
    gives: stablehlo_extremum("min", stablehlo_extremum("max", a, low), high)
examples:
  - {type: i32, args: [5, 3, 10], gives: [5]}
  - {type: float, args: [2, 0, 1], gives: [1]}
  - {type: float, args: [0, nan, 1], gives: [nan, -nan]}
---
op: stablehlo.negate
summary: The opposite of a float or an integer.
source: StableHLO specification, negate
operands: {a: T}
result: T
traits: [elementwise, strict]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - {id: stablehlo.negate.float, says: "Only a float's sign bit changes.", when: is_float(T), gives: -a}
  - id: stablehlo.negate.integer
    says: An integer is negated as a signed one, whatever its type.
    gives: vary(T) if policy("stablehlo-overflow") != "wrap" and a == signed_minimum(T) else -a
examples:
  - {type: float, args: [snan(0x5)], gives: [-snan(0x5)]}
  - {type: i8, args: [2], attributes: {unsigned: true}, gives: [254]}
---
op: stablehlo.abs
summary: The magnitude of a float or a signed integer.
source: StableHLO specification, abs
operands: {a: T}
result: T
traits: [elementwise, strict]
rules:
  - {id: stablehlo.abs.float, says: "Only a float's sign bit changes.", when: is_float(T), gives: absolute(a)}
  - id: stablehlo.abs.integer
    says: A negative integer is negated.
    gives: 'stablehlo_integer(lambda x: -x if signed_less(x, 0) else x, [a])'
examples:
  - {type: float, args: [-nan(0x5)], gives: [nan(0x5)]}
  - {type: i8, args: [-2], gives: [2]}
  - {type: i8, args: [-128], gives: [-128]}
---
op: stablehlo.sign
summary: The sign of a float or a signed integer, as -1, 0 or 1.
source: StableHLO specification, sign
operands: {a: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
rules:
  - id: stablehlo.sign.float
    says: A zero keeps its sign, and a NaN gives a NaN.
    when: is_float(T)
    gives: a if is_nan(a) or is_zero(a) else with_sign(constant(T, 1), sign(a))
  - id: stablehlo.sign.integer
    says: An integer gives -1, 0 or 1.
    gives: constant(T, -1) if signed_less(a, 0) else a if a == 0 else constant(T, 1)
examples:
  - {type: double, args: [-0.0], gives: [-0.0]}
  - {type: double, args: [-7], gives: [-1]}
  - {type: double, args: [nan], gives: [nan, -nan]}
  - {type: i8, args: [9], gives: [1]}
---
op: stablehlo.power
summary: A float or an integer to a power.
source: StableHLO specification, power
operands: {a: T, b: T}
result: T
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.power.float
    says: The power of two floats is C's pow, as accurate as the `libm` policy says.
    when: is_float(T)
    gives: library("pow", [a, b])
  - id: stablehlo.power.overflow
    says: Which powers of integers overflow is not worked out.
    policy: {stablehlo-overflow: unspecified}
    when: not is_float(T)
    gives: unmodelled
  - id: stablehlo.power.zero
    says: Zero to a negative power divides by zero.
    when: not is_float(T) and not unsigned and a == 0 and signed_less(b, 0)
    gives: stablehlo_error(a)
  - id: stablehlo.power.fraction
    says: Any other negative power of an integer but 1 and -1 is 0.
    when: not is_float(T) and not unsigned and signed_less(b, 0) and a != 1 and a != -1
    gives: constant(T, 0)
  - id: stablehlo.power.integer
    says: The power of two integers wraps.
    gives: >-
      fold(lambda power, index: power * power * (a if bit(b, index) else 1),
           [constant(T, 1), *range(width(T))[::-1]])
examples:
  - {type: double, args: [-2, 2], gives: [4]}
  - {type: double, args: [-36, 1.1], gives: [nan, -nan]}
  - {type: i8, args: [3, 5], gives: [-13]}
  - {type: i8, args: [-1, -3], gives: [-1]}
  - {type: i8, args: [5, -1], gives: [0]}
  - {type: i8, args: [0, -1], policy: {stablehlo-integer-errors: xla}, gives: [0]}
  - {type: i8, args: [2, 2], policy: {stablehlo-overflow: unspecified}, gives: [unmodelled]}
---
family: stablehlo-bitwise
op: stablehlo.$name
source: StableHLO specification, $name
flags: []
attributes:
  unsigned: {type: boolean, default: false}
members:
  and: {like: llvm.and, summary: Bitwise and., examples: [{type: i8, args: [3, 6], gives: [2]}]}
  or: {like: llvm.or, summary: Bitwise or., examples: [{type: i8, args: [3, 6], gives: [7]}]}
  xor: {like: llvm.xor, summary: Bitwise exclusive or., examples: [{type: i8, args: [3, 6], gives: [5]}]}
  popcnt: {like: llvm.ctpop, summary: Counts the set bits., examples: [{type: i8, args: [127], gives: [7]}]}
  count_leading_zeros:
    like: math.ctlz
    summary: Counts the zeros above the highest set bit.
    examples: [{type: i64, args: [0], gives: [64]}]
---
op: stablehlo.not
summary: Flips every bit.
source: StableHLO specification, not
operands: {a: I}
result: I
traits: [elementwise, strict]
attributes:
  unsigned: {type: boolean, default: false}
rules:
  - {id: stablehlo.not.flip, says: Every bit flips., gives: ~a}
examples:
  - {type: i32, args: [1], gives: [-2]}
---
family: stablehlo-shifts
op: stablehlo.$name
summary: Shifts $how.
source: StableHLO specification, $name
operands: {a: I, b: I}
result: I
traits: [elementwise, strict]
attributes:
  unsigned: {type: boolean, default: false}
$emptied: constant(I, 0)
rules:
  - id: stablehlo.$name.too-far
    says: A count that is negative, or the width or more, is an error.
    when: not unsigned_less(b, width(I))
    gives: stablehlo_error($emptied)
  - {id: stablehlo.$name.shift, says: "The bits move $how.", gives: "$shifted"}
examples:
  - {type: i8, args: [-8, 1], gives: [$once]}
  - {type: i8, args: [-8, 8], allows: [0, -1, -8]}
  - {type: i8, args: [-8, 8], policy: {stablehlo-integer-errors: xla}, gives: [$out]}
members:
  shift_left: {$how: left, $shifted: a << b, $once: -16, $out: 0}
  shift_right_logical: {$how: "right, with zeros coming in", $shifted: a >> b, $once: 124, $out: 0}
  shift_right_arithmetic:
    $how: right, with copies of the sign coming in
    $shifted: signed_shift_right(a, b)
    $emptied: signed_shift_right(a, constant(I, width(I) - 1))
    $once: -4
    $out: -1
