version: 1
says: >-
  Three times x is rounded, and no flag permits that.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0xBFFFFFFF"]
source: |
  define float @f(float %x) {
    %r = call float @llvm.pow.f32(float 8.0, float %x)
    ret float %r
  }
target: |
  define float @f(float %x) {
    %mul = fmul float %x, 3.000000e+00
    %exp2 = call float @llvm.exp2.f32(float %mul)
    ret float %exp2
  }
