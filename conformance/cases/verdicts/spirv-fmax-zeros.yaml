version: 1
says: >-
  FMax(+0, -0) is +0 in both MLIR (the first operand) and GLSL.std.450 (ordered zeros).
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  func.func @f() -> f32 {
    %a = spirv.Constant 0.0 : f32
    %b = spirv.Constant -0.0 : f32
    %r = spirv.GL.FMax %a, %b : f32
    return %r : f32
  }
target: |
  func.func @f() -> f32 {
    %r = spirv.Constant -0.0 : f32
    return %r : f32
  }
