version: 1
says: >-
  a has 1 element and b has 4: the source returns 4 elements, the target 1.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
source: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %z = tosa.bitwise_xor %b, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %r = tosa.bitwise_or %a, %z : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    return %r : tensor<?xi32>
  }
target: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    return %a : tensor<?xi32>
  }
