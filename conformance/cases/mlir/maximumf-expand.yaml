version: 1
says: "The comparison does not order zeros. x = +0.0, y = -0.0: source +0.0, target -0.0."
made_by: mlir-opt 22.1.8 --arith-expand
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0", "-0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maximumf %x, %y : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.cmpf ugt, %arg0, %arg1 : f32
      %1 = arith.select %0, %arg0, %arg1 : f32
      %2 = arith.cmpf uno, %arg1, %arg1 : f32
      %3 = arith.select %2, %arg1, %1 : f32
      return %3 : f32
    }
  }
