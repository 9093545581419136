version: 1
says: >-
  a has 1 element and b has 4: tosa broadcasts, but arith needs equal shapes.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
source: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %r = tosa.bitwise_and %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    return %r : tensor<?xi32>
  }
target: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %r = arith.andi %a, %b : tensor<?xi32>
    return %r : tensor<?xi32>
  }
