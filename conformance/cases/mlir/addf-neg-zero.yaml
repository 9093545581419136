version: 1
says: x + -0.0 is x for every number, both zeros included; a NaN stays a NaN.
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant -0.0 : f32
    %r = arith.addf %x, %c : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32) -> f32 {
      return %arg0 : f32
    }
  }
