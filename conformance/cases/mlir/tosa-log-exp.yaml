version: 1
says: "exp overflows. x = 100.0: source +inf, target 100.0. The fold is gone in 22."
made_by: mlir-opt 19.1.7 --canonicalize
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<100.0, 0.0>"]
    shows: >-
      the target gives <100.0, 0.0>; the source allows <inf, (-0.0 | 0.0 | negative normal
      values, such as -1.1754944e-38 | negative subnormal values, such as -1e-45 | positive
      subnormal values, such as 1e-45 | positive normal values, such as 1.1754944e-38)>
source: |
  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %e = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
    %r = tosa.log %e : (tensor<2xf32>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  }
target: |
  module {
    func.func @f(%arg0: tensor<2xf32>) -> tensor<2xf32> {
      return %arg0 : tensor<2xf32>
    }
  }
