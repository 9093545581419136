op: arith.extf.scale
summary: Converts an f8E8M0FNU, which is held as its byte, to a wider format.
source: MLIR 22, ArithOps.td, arith.extf
operands: {a: i8}
result: G
traits: [elementwise, strict, math]
flags: [fast-math]
rules:
  - id: arith.extf.scale.power
    says: The byte 255 is a NaN, and any other is the exponent plus 127. The power may not fit the format.
    gives: convert(scale_value(a), G, "nearest-even")
examples:
  - {types: {G: float}, args: [130], gives: [8]}
  - {types: {G: float}, args: [0], gives: [0x00400000]}
  - {types: {G: float}, args: [255], gives: [nan, -nan]}
  - {types: {G: half}, args: [143], gives: [inf]}
---
op: arith.truncf.scale
summary: Converts a float to an f8E8M0FNU, which is held as its byte.
source: MLIR 22, ArithOps.td, arith.truncf
operands: {a: F}
result: i8
traits: [elementwise, strict, math]
flags: [fast-math]
attributes:
  rounding: {values: [nearest-even, nearest-away, upward, downward, toward-zero], default: nearest-even}
rules:
  - id: arith.truncf.scale.power
    says: A positive value is rounded to a power of two, and a tie goes up. A zero or a negative value gives any byte.
    gives: scale_byte(a, rounding)
examples:
  - {types: {F: float}, args: [3], gives: [129]}
  - {types: {F: float}, args: [3], attributes: {rounding: toward-zero}, gives: [128]}
  - {types: {F: float}, args: [2.5], attributes: {rounding: upward}, gives: [129]}
  - {types: {F: float}, args: [1e-45], gives: [0]}
  - {types: {F: float}, args: [3e38], gives: [255]}
  - {types: {F: float}, args: [3e38], attributes: {rounding: downward}, gives: [254]}
  - {types: {F: half}, args: [nan], gives: [255]}
  - {types: {F: half}, args: [-2], allows: [128, 255, 0]}
---
op: arith.scaling_extf
summary: Widens a float and multiplies it by a power of two.
source: MLIR 22, ArithOps.td, arith.scaling_extf
operands: {a: F, factor: T}
result: G
traits: [elementwise, strict, compound]
flags: [fast-math]
let:
  scaled: 'lambda byte: apply("arith.mulf", apply_as(G, "arith.extf", a), apply_as(G, "arith.extf.scale", byte))'
rules:
  - id: arith.scaling_extf.other-scale
    says: A scale of another type is first converted to f8E8M0FNU.
    when: is_float(T)
    gives: scaled(scale_byte(factor, "nearest-even"))
  - id: arith.scaling_extf.product
    says: Both operands are converted to the result's type and multiplied.
    gives: scaled(factor)
examples:
  - {types: {F: f4E2M1FN, T: i8, G: float}, args: [1.5, 130], gives: [12]}
  - {types: {F: f4E2M1FN, T: float, G: float}, args: [1.5, 7], gives: [12]}
---
op: arith.scaling_truncf
summary: Divides a float by a power of two and narrows it.
source: MLIR 22, ArithOps.td, arith.scaling_truncf
operands: {a: F, factor: T}
result: G
traits: [elementwise, strict, compound]
flags: [fast-math]
attributes:
  rounding: {values: [nearest-even, nearest-away, upward, downward, toward-zero], default: nearest-even}
let:
  # A step would take the op's rounding mode, which is only the narrowing's.
  quotient: 'lambda b: apply("arith.divf", a, b) if rounding == "nearest-even" else divide(a, b, "nearest-even")'
  scaled: 'lambda byte: apply_as(G, "arith.truncf", quotient(convert(scale_value(byte), F, "nearest-even")))'
rules:
  - id: arith.scaling_truncf.other-scale
    says: A scale of another type is first converted to f8E8M0FNU.
    when: is_float(T)
    gives: scaled(scale_byte(factor, "nearest-even"))
  - id: arith.scaling_truncf.quotient
    says: The division is done in the first operand's type, to nearest.
    gives: scaled(factor)
examples:
  - {types: {F: float, T: i8, G: f4E2M1FN}, args: [13, 129], gives: [3]}
  - {types: {F: float, T: float, G: f4E2M1FN}, args: [13, 4], attributes: {rounding: upward}, gives: [4]}
---
define: scale_value
summary: The float that the byte of an f8E8M0FNU stands for.
parameters: [byte]
cases:
  byte == 255: constant(float, nan)
  byte == 0: from_bits(constant(i32, 0x400000), float)
  otherwise: from_bits(zero_extend(byte, i32) << 23, float)
---
define: scale_byte
summary: The byte of the f8E8M0FNU that a float is rounded to.
parameters: [x, mode]
let:
  W: double if width(x) <= 64 else named_format("fp128")
  bits: to_bits(convert(x, W, "nearest-even"))
  fraction: extract(bits, 0, fraction_bits(W))
  is_down: mode in ["downward", "toward-zero"]
  goes_up: False if is_down else fraction != 0 if mode == "upward" else bit(fraction, fraction_bits(W) - 1)
  field: zero_extend(extract(bits, fraction_bits(W), exponent_bits(W)), i32)
  byte: (field + 1 if goes_up else field) - (max_exponent(W) - 127)
cases:
  is_nan(x) or x == inf: constant(i8, 255)
  not x > 0: vary(i8)
  signed_less(byte, 0): constant(i8, 0)
  signed_less(254, byte): constant(i8, 254 if is_down else 255)
  otherwise: resize(byte, i8)
