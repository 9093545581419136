version: 1
says: >-
  x=y=1: src 2, tgt 42. opt accepts the source though it lacks strictfp.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    ret float 42.0
  }
