version: 1
says: 1/4 is exact, so both sides round the same real number once.
made_by: TVM's former a/c -> a*(1/c) simplifier rule, transcribed to arith
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant 4.0 : f32
    %r = arith.divf %x, %c : f32
    return %r : f32
  }
target: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant 0.25 : f32
    %r = arith.mulf %x, %c : f32
    return %r : f32
  }
