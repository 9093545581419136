version: 1
says: >-
  strictfp: LLVM introduces no FP instruction that may trap, and plain ops may not mix with
  constrained ones.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["3.4028235e+38", "0.5"]
source: |
  define float @f(float noundef %x, float noundef %y) strictfp {
    %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
    ret float %a
  }
target: |
  define float @f(float noundef %x, float noundef %y) strictfp {
    %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
    %d = fdiv float %x, %y
    ret float %a
  }
