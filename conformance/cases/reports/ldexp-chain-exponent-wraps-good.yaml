version: 1
says: Scaling up is exact until it overflows, and a saturated sum still overflows.
report: https://github.com/llvm/llvm-project/pull/199274
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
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
    %e = call i32 @llvm.sadd.sat.i32(i32 %e1, i32 %e2)
    %out = call float @llvm.ldexp.f32.i32(float %v, i32 %e)
    ret float %out
  }
  declare float @llvm.ldexp.f32.i32(float, i32)
  declare i32 @llvm.sadd.sat.i32(i32, i32)
