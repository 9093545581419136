version: 1
says: "TOSA requires NaN for inf * 0 and for a NaN operand. x = +inf: source NaN, target 0.0."
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<-1.0, 0.0>"]
    shows: the target gives <0.0, 0.0>; the source allows <-0.0, 0.0>
source: |
  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %c = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %r = tosa.mul %x, %c, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  }
target: |
  module {
    func.func @f(%arg0: tensor<2xf32>) -> tensor<2xf32> {
      %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }
  }
