version: 1
says: Rounding upward gives the next float.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 1.0; the source allows 1.0000001; with rounding = upward
source: |
  define float @f() strictfp {
    %r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 0x3E10000000000000, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret float %r
  }
target: |
  define float @f() strictfp {
    ret float 1.0
  }
