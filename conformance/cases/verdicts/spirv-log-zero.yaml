version: 1
says: >-
  GLSL.std.450 now gives log(0) = -inf.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  func.func @f() -> f32 {
    %a = spirv.Constant 0.0 : f32
    %r = spirv.GL.Log %a : f32
    return %r : f32
  }
target: |
  func.func @f() -> f32 {
    %r = spirv.Constant 42.0 : f32
    return %r : f32
  }
