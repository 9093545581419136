version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y) {
    %t0 = call float @llvm.fabs.f32(float %x)
    %t1 = call float @llvm.fabs.f32(float %y)
    %t2 = fmul float %t0, %t1
    ret float %t2
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = fmul float %x, %y
    %t1 = call float @llvm.fabs.f32(float %t0)
    ret float %t1
  }
