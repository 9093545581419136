version: 1
says: >-
  A square is never negative, but two uses of an undef argument may differ in sign.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {undef-arguments: never}, verdict: valid}
witnesses:
  - args: ["undef"]
source: |
  define half @f(half %x) {
    %r = call half @llvm.pow.f16(half %x, half 2.0)
    ret half %r
  }
target: |
  define half @f(half %x) {
    %square = fmul half %x, %x
    ret half %square
  }
