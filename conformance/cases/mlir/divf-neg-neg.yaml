version: 1
says: The two negations cancel in the quotient's sign.
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32, %y: f32) -> f32 {
    %a = arith.negf %x : f32
    %b = arith.negf %y : f32
    %r = arith.divf %a, %b : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.divf %arg0, %arg1 : f32
      return %0 : f32
    }
  }
