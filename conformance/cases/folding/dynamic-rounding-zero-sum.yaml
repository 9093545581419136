version: 1
says: Rounding downward gives -0.0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 0.0; the source allows -0.0; with rounding = downward
source: |
  define float @f() strictfp {
    %r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float -1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret float %r
  }
target: |
  define float @f() strictfp {
    ret float 0.0
  }
