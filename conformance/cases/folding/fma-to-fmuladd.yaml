version: 1
says: fma must fuse.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {fmuladd: fused}, verdict: valid}
witnesses:
  - args: ["-0.5", "1e-45", "0.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call float @llvm.fma.f32(float %x, float %y, float %z)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
    ret float %r
  }
