version: 1
says: "C's pow and sqrt differ at -0.0 and -inf. x = -inf: source +inf, target NaN."
made_by: mlir-opt 22.1.8 --test-math-algebraic-simplification
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  func.func @f(%x: f32) -> f32 {
    %c = arith.constant 0.5 : f32
    %r = math.powf %x, %c : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32) -> f32 {
      %0 = math.sqrt %arg0 : f32
      return %0 : f32
    }
  }
