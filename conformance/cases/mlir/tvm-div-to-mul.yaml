version: 1
says: "1/3 is inexact. x = 5.0: source 0x3FD55555, target 0x3FD55556."
made_by: TVM's former a/c -> a*(1/c) simplifier rule, transcribed to arith
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["5.0"]
    shows: the target gives 1.6666667; the source allows 1.6666666
source: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant 3.0 : f32
    %r = arith.divf %x, %c : f32
    return %r : f32
  }
target: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant 0x3EAAAAAB : f32
    %r = arith.mulf %x, %c : f32
    return %r : f32
  }
