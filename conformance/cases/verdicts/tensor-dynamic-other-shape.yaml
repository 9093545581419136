version: 1
says: >-
  a has 2 elements and b has 3, and no op relates them: the source returns 2 zeros, the target 3.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0", "poison"]
source: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %r = arith.xori %a, %a : tensor<?xi32>
    return %r : tensor<?xi32>
  }
target: |
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %r = arith.xori %b, %b : tensor<?xi32>
    return %r : tensor<?xi32>
  }
