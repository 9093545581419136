version: 1
says: >-
  The selects discard FMax whenever an operand is NaN, and either zero is allowed (by the
  definitions; not run on a device).
made_by: mlir-opt 22.1.8 --convert-arith-to-spirv
language: mlir
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maxnumf %x, %y : f32
    return %r : f32
  }
  }
target: |
  module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = spirv.GL.FMax %arg0, %arg1 : f32
      %1 = spirv.IsNan %arg0 : f32
      %2 = spirv.IsNan %arg1 : f32
      %3 = spirv.Select %1, %arg1, %0 : i1, f32
      %4 = spirv.Select %2, %arg0, %3 : i1, f32
      return %4 : f32
    }
  }
