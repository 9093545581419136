version: 1
says: >-
  Under fpexcept.strict no new exception may be raised; the new division raises one.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
source: |
  define float @f(float noundef %x, float noundef %y) strictfp {
    %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
    ret float %a
  }
target: |
  define float @f(float noundef %x, float noundef %y) strictfp {
    %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
    %d = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 0.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret float %a
  }
