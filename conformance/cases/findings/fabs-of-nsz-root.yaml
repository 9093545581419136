version: 1
says: >-
  The root may be -0.0, and the fabs that would clear its sign has no nsz.
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0"]
source: |
  define float @f(float %x) {
    %root = call nnan nsz float @llvm.sqrt.f32(float %x)
    %r = call float @llvm.fabs.f32(float %root)
    ret float %r
  }
target: |
  define float @f(float %x) {
    %root = call nnan nsz float @llvm.sqrt.f32(float %x)
    ret float %root
  }
