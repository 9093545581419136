version: 1
says: >-
  NaN is guarded, zeros are not. x = -0.0, y = +0.0: source +0.0, target may be -0.0 (by the
  definition of fmax; not run on a device).
made_by: mlir-opt 22.1.8 --convert-arith-to-spirv
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0", "0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @f(%x: f32, %y: f32) -> f32 {
    %r = arith.maximumf %x, %y : f32
    return %r : f32
  }
  }
target: |
  module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = spirv.CL.fmax %arg0, %arg1 : f32
      %1 = spirv.IsNan %arg0 : f32
      %2 = spirv.IsNan %arg1 : f32
      %3 = spirv.Select %1, %arg0, %0 : i1, f32
      %4 = spirv.Select %2, %arg1, %3 : i1, f32
      return %4 : f32
    }
  }
