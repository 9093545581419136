flag: assume-no-nan
kind: assumption
summary: Set on every instruction of the source by `--assume no-nan`.
source: fpsem's own definition
---
flag: assume-finite
kind: assumption
summary: Set on every instruction of the source by `--assume finite`.
source: fpsem's own definition
---
flag: assume-no-signed-zero
kind: assumption
summary: Set on every instruction of the source by `--assume no-signed-zero`.
source: fpsem's own definition
---
define: is_computed
summary: >-
  Whether a result is a value that the op has made. Moving a constant, such as the infinity that
  starts a maximum, makes nothing.
parameters: [operands, result]
is: >-
  not is_poison(result) and (
    trait("math") or trait("elementwise") and not trait("carrier") or len(floats(operands)) == 0)
---
stage: assume-no-nan
summary: Leaves out of the question every input on which the source can meet a NaN.
description: Undefined behaviour in the source allows the target anything, which is what leaving out means.
source: fpsem's own definition
at: result
flags: [assume-no-nan]
rules:
  - id: assume.no-nan
    says: The input is left out if the source takes in or computes a NaN.
    when: is_computed(operands, value) and is_nan(value)
    gives: ub
---
stage: assume-finite
summary: Leaves out of the question every input on which the source can meet a NaN or an infinity.
source: fpsem's own definition
at: result
flags: [assume-finite]
rules:
  - id: assume.finite
    says: The input is left out if the source takes in or computes a value that is not finite.
    when: is_computed(operands, value) and not is_finite(value)
    gives: ub
