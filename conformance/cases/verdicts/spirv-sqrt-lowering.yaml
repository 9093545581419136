version: 1
says: >-
  GLSL.std.450 now gives NaN for a negative operand.
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  func.func @f(%x: f32) -> f32 {
    %r = math.sqrt %x : f32
    return %r : f32
  }
target: |
  func.func @f(%x: f32) -> f32 {
    %r = spirv.GL.Sqrt %x : f32
    return %r : f32
  }
