version: 1
says: >-
  bf16 REDUCE_SUM accumulates in fp32, so ksb is 1 (2 with a bias term) and the bound at most 0.125,
  not 0.5.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  func.func @f() -> tensor<1xbf16> {
    %a = "tosa.const"() <{values = dense<1.0> : tensor<8xbf16>}> : () -> tensor<8xbf16>
    %r = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<8xbf16>) -> tensor<1xbf16>
    return %r : tensor<1xbf16>
  }
target: |
  func.func @f() -> tensor<1xbf16> {
    %r = "tosa.const"() <{values = dense<8.5> : tensor<1xbf16>}> : () -> tensor<1xbf16>
    return %r : tensor<1xbf16>
  }
