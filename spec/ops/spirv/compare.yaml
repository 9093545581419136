op: spirv.FOrdEqual
summary: Whether the first float equals the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdEqual.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a == b
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordEqual
summary: Whether the first float equals the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordEqual.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a == b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.FOrdNotEqual
summary: Whether the first float differs from the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdNotEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdNotEqual.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a < b or a > b
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordNotEqual
summary: Whether the first float differs from the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordNotEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordNotEqual.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a < b or a > b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.FOrdLessThan
summary: Whether the first float is less than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdLessThan
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdLessThan.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a < b
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordLessThan
summary: Whether the first float is less than the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordLessThan
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordLessThan.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a < b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.FOrdLessThanEqual
summary: Whether the first float is at most the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdLessThanEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdLessThanEqual.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a <= b
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordLessThanEqual
summary: Whether the first float is at most the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordLessThanEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordLessThanEqual.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a <= b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [true]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.FOrdGreaterThan
summary: Whether the first float is greater than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdGreaterThan
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdGreaterThan.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a > b
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordGreaterThan
summary: Whether the first float is greater than the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordGreaterThan
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordGreaterThan.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a > b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [false]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.FOrdGreaterThanEqual
summary: Whether the first float is at least the second.
source: MLIR 22, the spirv dialect's documentation of spirv.FOrdGreaterThanEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FOrdGreaterThanEqual.relation
    says: A NaN gives false, and the two zeros are equal.
    gives: a >= b
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [false]}
---
op: spirv.FUnordGreaterThanEqual
summary: Whether the first float is at least the second, or either is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.FUnordGreaterThanEqual
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.FUnordGreaterThanEqual.relation
    says: A NaN gives true, and the two zeros are equal.
    gives: a >= b or unordered(a, b)
examples:
  - {type: float, args: [1, 2], gives: [false]}
  - {type: float, args: [0.0, -0.0], gives: [true]}
  - {type: float, args: [nan, 1], gives: [true]}
---
op: spirv.Ordered
summary: Whether neither operand is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.Ordered
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.Ordered.relation
    says: Infinities are ordered.
    gives: not unordered(a, b)
examples:
  - {type: float, args: [inf, 1], gives: [true]}
  - {type: float, args: [1, nan], gives: [false]}
---
op: spirv.Unordered
summary: Whether either operand is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.Unordered
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
rules:
  - id: spirv.Unordered.relation
    says: Infinities are ordered.
    gives: unordered(a, b)
examples:
  - {type: float, args: [inf, 1], gives: [false]}
  - {type: float, args: [1, nan], gives: [true]}
---
op: spirv.IsNan
summary: Whether a float is a NaN.
source: MLIR 22, the spirv dialect's documentation of spirv.IsNan
like: math.isnan
---
op: spirv.IsInf
summary: Whether a float is infinite.
source: MLIR 22, the spirv dialect's documentation of spirv.IsInf
like: math.isinf
---
op: spirv.IsFinite
summary: Whether a float is finite.
source: MLIR 22, the spirv dialect's documentation of spirv.IsFinite
like: math.isfinite
---
op: spirv.IEqual
summary: Whether two integers are the same.
source: MLIR 22, the spirv dialect's documentation of spirv.IEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.IEqual.relation
    says: The bits are compared.
    gives: a == b
examples:
  - {type: i8, args: [3, 3], gives: [true]}
  - {type: i8, args: [3, 4], gives: [false]}
---
op: spirv.INotEqual
summary: Whether two integers differ.
source: MLIR 22, the spirv dialect's documentation of spirv.INotEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.INotEqual.relation
    says: The bits are compared.
    gives: a != b
examples:
  - {type: i8, args: [3, 3], gives: [false]}
  - {type: i8, args: [3, 4], gives: [true]}
---
op: spirv.SLessThan
summary: Whether the first signed integer is less than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.SLessThan
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.SLessThan.relation
    says: The operands are read as signed.
    gives: in_order(signed_less, "slt", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [true]}
  - {type: i8, args: [3, 3], gives: [false]}
---
op: spirv.ULessThan
summary: Whether the first unsigned integer is less than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.ULessThan
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.ULessThan.relation
    says: The operands are read as unsigned.
    gives: in_order(unsigned_less, "ult", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [false]}
  - {type: i8, args: [3, 3], gives: [false]}
---
op: spirv.SLessThanEqual
summary: Whether the first signed integer is at most the second.
source: MLIR 22, the spirv dialect's documentation of spirv.SLessThanEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.SLessThanEqual.relation
    says: The operands are read as signed.
    gives: in_order(signed_less, "sle", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [true]}
  - {type: i8, args: [3, 3], gives: [true]}
---
op: spirv.ULessThanEqual
summary: Whether the first unsigned integer is at most the second.
source: MLIR 22, the spirv dialect's documentation of spirv.ULessThanEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.ULessThanEqual.relation
    says: The operands are read as unsigned.
    gives: in_order(unsigned_less, "ule", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [false]}
  - {type: i8, args: [3, 3], gives: [true]}
---
op: spirv.SGreaterThan
summary: Whether the first signed integer is greater than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.SGreaterThan
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.SGreaterThan.relation
    says: The operands are read as signed.
    gives: in_order(signed_less, "sgt", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [false]}
  - {type: i8, args: [3, 3], gives: [false]}
---
op: spirv.UGreaterThan
summary: Whether the first unsigned integer is greater than the second.
source: MLIR 22, the spirv dialect's documentation of spirv.UGreaterThan
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.UGreaterThan.relation
    says: The operands are read as unsigned.
    gives: in_order(unsigned_less, "ugt", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [true]}
  - {type: i8, args: [3, 3], gives: [false]}
---
op: spirv.SGreaterThanEqual
summary: Whether the first signed integer is at least the second.
source: MLIR 22, the spirv dialect's documentation of spirv.SGreaterThanEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.SGreaterThanEqual.relation
    says: The operands are read as signed.
    gives: in_order(signed_less, "sge", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [false]}
  - {type: i8, args: [3, 3], gives: [true]}
---
op: spirv.UGreaterThanEqual
summary: Whether the first unsigned integer is at least the second.
source: MLIR 22, the spirv dialect's documentation of spirv.UGreaterThanEqual
operands: {a: I, b: I}
result: i1
traits: [elementwise, strict]
rules:
  - id: spirv.UGreaterThanEqual.relation
    says: The operands are read as unsigned.
    gives: in_order(unsigned_less, "uge", a, b)
examples:
  - {type: i8, args: [-1, 1], gives: [true]}
  - {type: i8, args: [3, 3], gives: [true]}
