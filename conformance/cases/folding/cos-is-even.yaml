version: 1
says: Needs the library to be symmetric.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {libm: unknown, libm-promises: none}, verdict: invalid}
  - {policies: {libm: unknown, libm-promises: "special-values,symmetry"}, verdict: valid}
witnesses:
  - args: ["0.1"]
    shows: >-
      under alive2, the target gives 0.0; the source allows NaN, either sign, payload 0; with
      cos(-0.1, 1) = nan; with cos(0.1, 1) = 0.0
source: |
  define float @f(float noundef %x) {
    %n = fneg float %x
    %r = call float @llvm.cos.f32(float %n)
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = call float @llvm.cos.f32(float %x)
    ret float %r
  }
