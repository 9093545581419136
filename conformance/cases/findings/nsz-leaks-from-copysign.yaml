version: 1
says: >-
  The outer copysign has no nsz, so it always gives +0.0. Where nsz covers only inputs, so does the
  fabs.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: valid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
source: |
  define float @f(float %x) {
    %inner = call nsz float @llvm.copysign.f32(float %x, float 0.0)
    %r = call float @llvm.copysign.f32(float %inner, float 0.0)
    ret float %r
  }
target: |
  define float @f(float %x) {
    %inner = call nsz float @llvm.fabs.f32(float %x)
    ret float %inner
  }
