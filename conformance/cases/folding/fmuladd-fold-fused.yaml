version: 1
says: Fused gives 0xH0010, unfused gives zero.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {fmuladd: fused}, verdict: valid}
  - {policies: {fmuladd: unfused}, verdict: invalid}
  - {policies: {fmuladd: consistent}, verdict: invalid}
witnesses:
  - args: []
    shows: under fmuladd=unfused, the target gives 9.5e-07; the source allows 0.0
source: |
  define half @f() {
    %r = call half @llvm.fmuladd.f16(half 0xH3C01, half 0xH3C01, half 0xHBC02)
    ret half %r
  }
target: |
  define half @f() {
    ret half 0xH0010
  }
