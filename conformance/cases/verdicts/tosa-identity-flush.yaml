version: 1
says: >-
  TOSA IDENTITY may flush a subnormal input.
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f() -> tensor<1xf32> {
    %a = "tosa.const"() <{values = dense<0x00000001> : tensor<1xf32>}> : () -> tensor<1xf32>
    %r = tosa.identity %a : (tensor<1xf32>) -> tensor<1xf32>
    return %r : tensor<1xf32>
  }
target: |
  func.func @f() -> tensor<1xf32> {
    %r = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
    return %r : tensor<1xf32>
  }
