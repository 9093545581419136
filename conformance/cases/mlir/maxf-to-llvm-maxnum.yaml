version: 1
says: "maxf propagates NaN, maxnum drops it. x = quiet NaN, y = 1.0: source NaN, target 1.0."
made_by: mlir-opt 16.0.6 --convert-arith-to-llvm
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan", "1.0"]
    shows: the target gives 1.0; the source allows NaN, either sign, payload 0
source: |
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maxf %x, %y : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = llvm.intr.maxnum(%arg0, %arg1)  : (f32, f32) -> f32
      return %0 : f32
    }
  }
