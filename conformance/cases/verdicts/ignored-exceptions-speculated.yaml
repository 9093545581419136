version: 1
says: >-
  Under fpexcept.ignore nobody reads the flags, so the division may run on both paths.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(i1 noundef %wanted, float noundef %y) strictfp {
  entry:
    br i1 %wanted, label %divide, label %skip
  divide:
    %q = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret float %q
  skip:
    ret float 0.0
  }
target: |
  define float @f(i1 noundef %wanted, float noundef %y) strictfp {
    %q = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    %r = select i1 %wanted, float %q, float 0.0
    ret float %r
  }
