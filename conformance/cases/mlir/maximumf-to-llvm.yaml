version: 1
says: Both are IEEE 754-2019 maximum.
made_by: mlir-opt 22.1.8 --convert-arith-to-llvm
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maximumf %x, %y : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = llvm.intr.maximum(%arg0, %arg1) : (f32, f32) -> f32
      return %0 : f32
    }
  }
