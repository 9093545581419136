op: ieee.minNum
summary: The lesser operand, skipping a quiet NaN but not a signalling one.
source: IEEE 754-2008, 5.3.1
like: llvm.minnum
rules:
  - id: ieee.minNum.lesser
    says: A quiet NaN gives the other operand, a signalling one gives a NaN, and two zeros give either.
    gives: extremum("min", "skip-quiet", "either-operand", a, b)
examples:
  - {type: float, args: [1, 2], gives: [1]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [snan, 1], allows: [nan], forbids: [1]}
  - {type: float, args: [0.0, -0.0], gives: [0.0, -0.0]}
---
op: ieee.minimumNumber
summary: The lesser operand, skipping any NaN, with -0 below +0.
source: IEEE 754-2019, 9.6
like: llvm.minimumnum
---
op: ieee.minimum
summary: The lesser operand, or a NaN if there is one, with -0 below +0.
source: IEEE 754-2019, 9.6
like: llvm.minimum
---
op: ieee.select_min
summary: "The lesser operand as `a < b ? a : b` finds it."
source: IEEE 754-2019, 5.11
operands: {a: F, b: F}
result: F
traits: [elementwise, strict]
rules:
  - id: ieee.select_min.lesser
    says: A NaN, or two zeros, give the second operand.
    gives: extremum("min", "second", "second", a, b)
examples:
  - {type: float, args: [1, 2], gives: [1]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [1, snan], gives: [snan]}
  - {type: float, args: [-0.0, 0.0], gives: [0.0]}
---
op: ieee.maxNum
summary: The greater operand, skipping a quiet NaN but not a signalling one.
source: IEEE 754-2008, 5.3.1
like: llvm.maxnum
rules:
  - id: ieee.maxNum.greater
    says: A quiet NaN gives the other operand, a signalling one gives a NaN, and two zeros give either.
    gives: extremum("max", "skip-quiet", "either-operand", a, b)
examples:
  - {type: float, args: [1, 2], gives: [2]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [snan, 1], allows: [nan], forbids: [1]}
  - {type: float, args: [0.0, -0.0], gives: [0.0, -0.0]}
---
op: ieee.maximumNumber
summary: The greater operand, skipping any NaN, with -0 below +0.
source: IEEE 754-2019, 9.6
like: llvm.maximumnum
---
op: ieee.maximum
summary: The greater operand, or a NaN if there is one, with -0 below +0.
source: IEEE 754-2019, 9.6
like: llvm.maximum
---
op: ieee.select_max
summary: "The greater operand as `a > b ? a : b` finds it."
source: IEEE 754-2019, 5.11
operands: {a: F, b: F}
result: F
traits: [elementwise, strict]
rules:
  - id: ieee.select_max.greater
    says: A NaN, or two zeros, give the second operand.
    gives: extremum("max", "second", "second", a, b)
examples:
  - {type: float, args: [1, 2], gives: [2]}
  - {type: float, args: [nan, 1], gives: [1]}
  - {type: float, args: [1, snan], gives: [snan]}
  - {type: float, args: [-0.0, 0.0], gives: [0.0]}
