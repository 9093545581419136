version: 1
says: An exact non-zero sum is the same in every mode.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f() strictfp {
    %r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret float %r
  }
target: |
  define float @f() strictfp {
    ret float 3.0
  }
