version: 1
says: >-
  Two non-negative factors can still be zero and infinity, whose product is a NaN of either
  sign.
report: https://github.com/llvm/llvm-project/issues/179613
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
    shows: the target gives -nan; the source allows nan
source: |
  define float @f(float %v) {
    %mag = call nnan float @llvm.fabs.f32(float %v)
    %big = fmul float %mag, 0x7FF0000000000000
    %out = call float @llvm.fabs.f32(float %big)
    ret float %out
  }
  declare float @llvm.fabs.f32(float)
target: |
  define float @f(float %v) {
    %mag = call nnan float @llvm.fabs.f32(float %v)
    %big = fmul float %mag, 0x7FF0000000000000
    ret float %big
  }
  declare float @llvm.fabs.f32(float)
