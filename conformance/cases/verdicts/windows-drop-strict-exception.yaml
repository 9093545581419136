version: 1
says: >-
  y=0: the source raises divide-by-zero, the target does not. (The function lacks strictfp, which
  opt accepts.)
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "0.0"]
source: |
  define float @f(float noundef %p0, float noundef %y) {
    %p1 = fadd float %p0, %y
    %p2 = fadd float %p1, %y
    %p3 = fadd float %p2, %y
    %p4 = fadd float %p3, %y
    %p5 = fadd float %p4, %y
    %p6 = fadd float %p5, %y
    %p7 = fadd float %p6, %y
    %p8 = fadd float %p7, %y
    %p9 = fadd float %p8, %y
    %p10 = fadd float %p9, %y
    %p11 = fadd float %p10, %y
    %d = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict")
    ret float %p11
  }
target: |
  define float @f(float noundef %p0, float noundef %y) {
    %p1 = fadd float %p0, %y
    %p2 = fadd float %p1, %y
    %p3 = fadd float %p2, %y
    %p4 = fadd float %p3, %y
    %p5 = fadd float %p4, %y
    %p6 = fadd float %p5, %y
    %p7 = fadd float %p6, %y
    %p8 = fadd float %p7, %y
    %p9 = fadd float %p8, %y
    %p10 = fadd float %p9, %y
    %p11 = fadd float %p10, %y
    ret float %p11
  }
