version: 1
says: maximum propagates a NaN, maxnum skips it.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "nan"]
    shows: the target gives 1.0; the source allows NaN, either sign, payload 0
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.maximum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.maxnum.f32(float %x, float %y)
    ret float %r
  }
