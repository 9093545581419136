version: 1
says: >-
  TOSA SELECT may flush, and may give any NaN; arith.select may not.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<false>", "<1.0>", "<nan>"]
source: |
  func.func @f(%c: tensor<1xi1>, %a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
    %r = arith.select %c, %a, %b : tensor<1xi1>, tensor<1xf32>
    return %r : tensor<1xf32>
  }
target: |
  func.func @f(%c: tensor<1xi1>, %a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
    %r = tosa.select %c, %a, %b : (tensor<1xi1>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %r : tensor<1xf32>
  }
