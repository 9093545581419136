version: 1
says: >-
  Multiplying in half gives 0xH3C2A; pow gives 0xH3C2B. That reading is the exact power rounded
  once, whatever the library does.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {powi: pow}, verdict: valid}
  - {policies: {powi: any-order}, verdict: invalid}
  - {policies: {powi: square-multiply}, verdict: invalid}
witnesses:
  - args: []
    shows: under powi=any-order, the target gives 1.042; the source allows 1.041
source: |
  define half @f() {
    %r = call half @llvm.powi.f16.i32(half 0xH3C0E, i32 3)
    ret half %r
  }
target: |
  define half @f() {
    ret half 0xH3C2B
  }
