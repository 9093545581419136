version: 1
says: Two non-negative exponents can add up to a negative one.
report: https://github.com/llvm/llvm-project/pull/199274
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1", "-1"]
    shows: the target gives 0.0; the source allows inf
source: |
  define float @f(float %v, i32 %m, i32 %n) {
    %e1 = and i32 %m, 2147483647
    %e2 = and i32 %n, 2147483647
    %mid = call float @llvm.ldexp.f32.i32(float %v, i32 %e1)
    %out = call float @llvm.ldexp.f32.i32(float %mid, i32 %e2)
    ret float %out
  }
  declare float @llvm.ldexp.f32.i32(float, i32)
target: |
  define float @f(float %v, i32 %m, i32 %n) {
    %e1 = and i32 %m, 2147483647
    %e2 = and i32 %n, 2147483647
    %e = add i32 %e1, %e2
    %out = call float @llvm.ldexp.f32.i32(float %v, i32 %e)
    ret float %out
  }
  declare float @llvm.ldexp.f32.i32(float, i32)
