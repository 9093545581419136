version: 1
says: maxnumf may return either zero, and a NaN operand yields the other operand on both sides.
made_by: mlir-opt 22.1.8 --arith-expand
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maxnumf %x, %y : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.cmpf ugt, %arg0, %arg1 : f32
      %1 = arith.select %0, %arg0, %arg1 : f32
      %2 = arith.cmpf uno, %arg0, %arg0 : f32
      %3 = arith.select %2, %arg1, %1 : f32
      return %3 : f32
    }
  }
