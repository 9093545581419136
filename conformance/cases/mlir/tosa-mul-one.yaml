version: 1
says: x * 1.0 is x; TOSA permits, but does not require, flushing a subnormal x.
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %c = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %r = tosa.mul %x, %c, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  }
target: |
  module {
    func.func @f(%arg0: tensor<2xf32>) -> tensor<2xf32> {
      return %arg0 : tensor<2xf32>
    }
  }
