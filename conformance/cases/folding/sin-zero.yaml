version: 1
says: Needs the library's special values.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {libm: unknown, libm-promises: none}, verdict: invalid}
  - {policies: {libm: unknown, libm-promises: special-values}, verdict: valid}
witnesses:
  - args: []
    shows: under alive2, the target gives 0.0; the source allows 0.25; with sin(0.0, 1) = 0.25
source: |
  define float @f() {
    %r = call float @llvm.sin.f32(float 0.0)
    ret float %r
  }
target: |
  define float @f() {
    ret float 0.0
  }
