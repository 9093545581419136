version: 1
says: >-
  Folded as IEEE remainder though it lowers to fmod (which later documentation made the
  definition). Source 2.0, target -1.0. Fixed in 19.
made_by: mlir-opt 16.0.6 --canonicalize
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives -1.0; the source allows 2.0
source: |
  func.func @f() -> f32 {
    %c = arith.constant 5.0 : f32
    %d = arith.constant 3.0 : f32
    %r = arith.remf %c, %d : f32
    return %r : f32
  }
target: |
  module {
    func.func @f() -> f32 {
      %cst = arith.constant -1.000000e+00 : f32
      return %cst : f32
    }
  }
