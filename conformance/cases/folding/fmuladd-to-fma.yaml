version: 1
says: fmuladd may fuse.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {fmuladd: unfused}, verdict: invalid}
witnesses:
  - args: ["-0.5", "1e-45", "0.0"]
    shows: under fmuladd=unfused, the target gives -0.0; the source allows 0.0
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call float @llvm.fma.f32(float %x, float %y, float %z)
    ret float %r
  }
