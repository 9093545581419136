version: 1
says: Follows where exact results are promised.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {libm: unknown, libm-promises: none}, verdict: invalid}
  - {policies: {libm: unknown, libm-promises: exact-cases}, verdict: valid}
witnesses:
  - args: []
    shows: under alive2, the target gives 1.0; the source allows 2.0; with sinpi(0.5, 1) = 2.0
source: |
  define float @f() {
    %p = call {float, float} @llvm.sincospi.f32(float 0.5)
    %r = extractvalue {float, float} %p, 0
    ret float %r
  }
target: |
  define float @f() {
    ret float 1.0
  }
