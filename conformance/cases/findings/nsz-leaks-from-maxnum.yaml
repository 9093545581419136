version: 1
says: >-
  The outer maximum orders the zeros and has no nsz. Where maxnum may give either zero, the rewrite
  is right, unless a broken nnan gives an ordinary value.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: invalid}
witnesses:
  - args: ["0.0", "-0.0"]
  - args: ["1.0", "nan"]
source: |
  define float @f(float %x, float %y) {
    %inner = call nnan nsz float @llvm.maxnum.f32(float %x, float %y)
    %r = call float @llvm.maxnum.f32(float %inner, float %x)
    ret float %r
  }
target: |
  define float @f(float %x, float %y) {
    %inner = call nnan nsz float @llvm.maxnum.f32(float %x, float %y)
    ret float %inner
  }
