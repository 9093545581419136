version: 1
says: >-
  GLSL.std.450: FSign of a NaN is one of +-1 and +-0.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  func.func @f() -> f32 {
    %a = spirv.Constant 0x7FC00000 : f32
    %r = spirv.GL.FSign %a : f32
    return %r : f32
  }
target: |
  func.func @f() -> f32 {
    %r = spirv.Constant 42.0 : f32
    return %r : f32
  }
