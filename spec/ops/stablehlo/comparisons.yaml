op: stablehlo.compare
summary: Compares two floats, integers or Booleans.
source: StableHLO specification, compare
operands: {a: T, b: T}
result: i1
traits: [elementwise, strict, math]
attributes:
  comparison_direction: {values: [EQ, NE, GE, GT, LE, LT]}
  compare_type: {values: [NOTYPE, FLOAT, TOTALORDER, SIGNED, UNSIGNED], default: NOTYPE}
  unsigned: {type: boolean, default: false}
rules:
  - id: stablehlo.compare.total
    says: In the total order -0 is less than +0, and the NaNs of each sign lie beyond its infinity.
    when: is_float(T) and compare_type == "TOTALORDER"
    gives:
      let:
        place: "lambda x: ~to_bits(x) if sign(x) else to_bits(x) | 1 << width(T) - 1"
        equal: same_bits(a, b) if policy("stablehlo-total-order") == "bits" else a == b
        not_above: not unsigned_less(place(b), place(a))
        not_below: not unsigned_less(place(a), place(b))
      is: stablehlo_relation(comparison_direction, not_above and not equal, equal, not_below and not equal)
  - id: stablehlo.compare.float
    says: A NaN is unequal to everything and has no order, and the two zeros are equal.
    when: is_float(T)
    gives: stablehlo_relation(comparison_direction, a < b, a == b, a > b)
  - id: stablehlo.compare.integer
    says: Integers are ordered as their type says, and false is less than true.
    gives: stablehlo_relation(comparison_direction, stablehlo_less(a, b), a == b, stablehlo_less(b, a))
examples:
  - {type: float, args: [nan, nan], attributes: {comparison_direction: NE}, gives: [true]}
  - {type: float, args: [nan, 1], attributes: {comparison_direction: GE}, gives: [false]}
  - {type: float, args: [-0.0, 0.0], attributes: {comparison_direction: LT}, gives: [false]}
  - {type: float, args: [-0.0, 0.0], attributes: {comparison_direction: LT, compare_type: TOTALORDER}, gives: [true]}
  - type: float
    args: [-0.0, 0.0]
    attributes: {comparison_direction: LT, compare_type: TOTALORDER}
    policy: {stablehlo-total-order: quiet-equal}
    gives: [false]
  - {type: float, args: [nan, inf], attributes: {comparison_direction: GT, compare_type: TOTALORDER}, gives: [true]}
  - {type: i8, args: [-1, 1], attributes: {comparison_direction: LE}, gives: [true]}
  - {type: i8, args: [255, 1], attributes: {comparison_direction: LE, unsigned: true}, gives: [false]}
  - {type: i1, args: [true, false], attributes: {comparison_direction: GT}, gives: [true]}
---
define: stablehlo_relation
summary: A comparison's result, given which relations hold.
parameters: [direction, less, equal, greater]
cases:
  direction == "EQ": equal
  direction == "NE": not equal
  direction == "LT": less
  direction == "GT": greater
  direction == "LE": less or equal
  otherwise: greater or equal
---
op: stablehlo.select
summary: One of two values, by a condition.
source: StableHLO specification, select
like: llvm.select
flags: []
examples:
  - {type: float, args: [true, snan, 1], gives: [snan]}
  - {type: i32, args: [false, 1, 5], gives: [5]}
